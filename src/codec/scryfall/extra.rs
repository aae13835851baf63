//! The `[scryfall]` table, in which the sources of version 0.1 keep further faces.

use std::iter::zip;

use crate::card::Card;
use crate::codec::Extra;
use crate::report::{Losses, Report};
use crate::text::toml::{Item, TomlTable, Writer};

const MEMBERS: [&str; 7] =
    ["name", "mana_cost", "type_line", "power", "toughness", "loyalty", "oracle_text"];

/// The text of each of [`MEMBERS`].
type Face = [Option<String>; MEMBERS.len()];

#[derive(Debug)]
pub(super) struct OtherFaces(Vec<Face>);

impl OtherFaces {
    pub(super) const TABLE: &str = "scryfall";

    pub(super) fn read(mut table: TomlTable, report: &mut Report) -> Self {
        let mut faces = Vec::new();
        for item in table.take("faces").map(Item::into_list).unwrap_or_default() {
            let Some(mut face) = item.into_table(report) else { continue };
            faces.push(MEMBERS.map(|key| face.take(key)?.string(report).map(str::to_owned)));
            face.finish(report);
        }
        table.finish(report);
        Self(faces)
    }
}

fn members(face: &Face) -> impl Iterator<Item = (&str, &str)> {
    zip(MEMBERS, face).filter_map(|(key, text)| Some((key, text.as_deref()?)))
}

impl Extra for OtherFaces {
    fn write_source(&self, _: &Card, out: &mut Writer) {
        for face in &self.0 {
            out.table(format_args!("[{}.faces]", Self::TABLE));
            members(face).for_each(|(key, text)| out.string(key, text));
        }
    }

    fn note_losses(&self, card: &Card, losses: &mut Losses) {
        for [name, ..] in &self.0 {
            losses.note("further faces", &card.name, name.as_ref().unwrap_or(&card.name));
        }
    }

    fn details(&self, _: &Card) -> Vec<(String, String)> {
        let faces = self.0.iter().enumerate().flat_map(|(index, face)| {
            let field = move |key| format!("{}.faces[{index}].{key}", Self::TABLE);
            members(face).map(move |(key, text)| (field(key), text.to_owned()))
        });
        faces.collect()
    }
}
