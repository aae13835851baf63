//! What a script says beyond its card.

use super::layout::key_and_value;
use crate::card::{Abilities, Card};
use crate::codec::Extra;
use crate::report::{Losses, Report};
use crate::text::toml::{Item, TomlTable, Writer};

/// The `[forge_script]` table of a card source.
#[derive(Debug, Default)]
pub(super) struct ScriptLines {
    /// Those of the front face.
    pub(super) lines: Vec<String>,
    /// Those of each further face. Older sources have all its lines here, and no `[[faces]]`.
    pub(super) faces: Vec<Vec<String>>,
}

impl ScriptLines {
    pub(super) const TABLE: &str = "forge_script";

    pub(super) fn read(mut table: TomlTable, report: &mut Report) -> Self {
        let mut faces = Vec::new();
        for face in table.take("faces").map(Item::into_list).unwrap_or_default() {
            faces.extend(face.into_table(report).map(|face| lines(face, report)));
        }
        Self { lines: lines(table, report), faces }
    }
}

fn lines(mut table: TomlTable, report: &mut Report) -> Vec<String> {
    let items = table.take("lines").map(Item::into_list).unwrap_or_default();
    table.finish(report);
    items.iter().filter_map(|item| item.string(report)).map(str::to_owned).collect()
}

impl Extra for ScriptLines {
    fn write_source(&self, _: &Card, out: &mut Writer) {
        if !self.lines.is_empty() {
            out.table(Self::TABLE);
            out.strings("lines", &self.lines);
        }
        let needed =
            self.faces.iter().rposition(|face| !face.is_empty()).map_or(0, |last| last + 1);
        for face in &self.faces[..needed] {
            out.table(format_args!("[{}.faces]", Self::TABLE));
            out.strings("lines", face);
        }
    }

    /// The script itself is never read, so without an `Oracle:` line its abilities are unread.
    fn abilities(&self, card: &Card) -> Option<Abilities> {
        let is_ability = |line: &&String| {
            key_and_value(line).is_some_and(|(key, _)| ["A", "K", "R", "S", "T"].contains(&key))
        };
        let unread: Vec<_> = self.lines.iter().filter(is_ability).cloned().collect();
        (card.text.is_empty() && !unread.is_empty())
            .then(|| Abilities { unread, ..Abilities::default() })
    }

    fn note_losses(&self, card: &Card, losses: &mut Losses) {
        for lines in [&self.lines].into_iter().chain(&self.faces) {
            if let Some(name) = lines.iter().find_map(|line| line.strip_prefix("Name:")) {
                losses.note("further faces", &card.name, name);
                continue;
            }
            for (key, _) in lines.iter().filter_map(|line| key_and_value(line)) {
                losses.note("Forge script lines", &card.name, key);
            }
        }
    }

    fn details(&self, _: &Card) -> Vec<(String, String)> {
        let front = self.lines.iter().map(|line| ("lines", line));
        let lines = front.chain(self.faces.iter().flatten().map(|line| ("faces", line)));
        lines.map(|(key, line)| (format!("{}.{key}", Self::TABLE), line.clone())).collect()
    }
}
