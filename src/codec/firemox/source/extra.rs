//! What only this format holds of a card: its record or, without the rules, its `[firemox]` table.

use std::fmt;
use std::sync::Arc;

use super::TABLE;
use super::card::write;
use crate::card::{Abilities, Card};
use crate::codec::firemox::ability;
use crate::codec::firemox::layout::{Ability, CardRecord};
use crate::codec::firemox::to_card::Converter;
use crate::codec::{Entry, Extra};
use crate::report::{Losses, Place, Report};
use crate::text::TextFile;
use crate::text::toml::{Item, TomlTable, Writer, quoted};
use crate::wire::node::{Arena, Printer};

/// The record of a card that came from a Firemox database or its sources.
pub(crate) struct RecordExtra {
    pub(crate) record: CardRecord,
    pub(crate) converter: Arc<Converter>,
}

impl RecordExtra {
    pub(crate) fn into_entry(self, card: Card, place: Place) -> Entry {
        Entry::new(card, place).with_extra(self)
    }
}

impl Extra for RecordExtra {
    fn write_source(&self, card: &Card, out: &mut Writer) {
        write(
            &self.record,
            card,
            &self.converter,
            Printer::new(&self.converter.tables, &Arena::new()),
            out,
            |_| (),
        );
    }

    fn abilities(&self, _: &Card) -> Option<Abilities> {
        Some(ability::read(&self.record, &self.converter.tables))
    }

    /// The game's cards make some static abilities of hidden triggers, so those may matter.
    fn waits_to_be_played(&self, unread: &str) -> bool {
        let index = unread.strip_prefix("abilities[").and_then(|it| it.strip_suffix(']'));
        let ability = index.and_then(|it| self.record.abilities.get(it.parse::<usize>().ok()?));
        match ability.map(|it| &**it) {
            Some(Ability::ActivatedAbility { .. } | Ability::ActivatedAbilityPlayer { .. }) => true,
            Some(Ability::TriggeredAbility { shared, .. }) => shared.priority.is_shown(),
            _ => false,
        }
    }

    fn note_lost_abilities(&self, card: &Card, losses: &mut Losses) {
        if ability::has_own_trees(&self.record) {
            losses.note("Firemox abilities and modifiers", &card.name, &card.name);
        }
    }

    fn note_losses(&self, card: &Card, losses: &mut Losses) {
        let CardRecord { credits, tags, .. } = &self.record;
        if !credits.0.as_bytes().is_empty() || !tags.is_empty() {
            losses.note("Firemox credits and tags", &card.name, &card.name);
        }
    }
}

impl fmt::Debug for RecordExtra {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("RecordExtra").finish_non_exhaustive()
    }
}

/// The table of a card that is read without its rules, as TOML, to be written back as it was.
#[derive(Debug)]
pub(crate) struct UnparsedExtra {
    text: String,
    file: TextFile,
    /// Whether it has any besides a shared ability that casts the card.
    has_trees: bool,
}

impl UnparsedExtra {
    pub(crate) fn read(table: TomlTable, report: &mut Report) -> Self {
        let (mut out, file) = (Writer::default(), table.file().clone());
        let (tables, values): (Vec<_>, _) =
            table.into_items().into_iter().partition(|item| item.value().is_table());
        let has_trees = values.iter().any(|item: &Item| {
            let trees = item.value().as_str().unwrap_or_default().trim();
            ["abilities", "modifiers", "attachment"].contains(&item.key())
                && !["", "\"cast-spell\"", "\"cast-land\""].contains(&trees)
        });
        copy(values, &mut out, report);
        for item in tables {
            out.table(format_args!("{TABLE}.{}", quoted(item.key())));
            copy(
                item.into_table(report).map(TomlTable::into_items).unwrap_or_default(),
                &mut out,
                report,
            );
        }
        Self { text: out.finish(), file, has_trees }
    }

    /// The whole source, to be compiled once there are rules.
    pub(super) fn file(&self) -> &TextFile {
        &self.file
    }
}

fn copy(items: Vec<Item>, out: &mut Writer, report: &mut Report) {
    for item in items {
        let key = item.key().to_owned();
        if let Some(flag) = item.value().as_bool() {
            out.value(&key, flag);
        } else if item.value().is_integer() {
            item.integer(0..=u32::MAX, report).iter().for_each(|number| out.value(&key, number));
        } else if item.value().is_array() {
            out.values(
                &key,
                item.into_list().iter().filter_map(|item| item.string(report)).map(quoted),
            );
        } else if let Some(text) = item.string(report) {
            let is_block = text.ends_with('\n')
                && !text.contains("'''")
                && !text.contains(|it: char| it.is_control() && it != '\n');
            out.value(&key, if is_block { format!("'''\n{text}'''") } else { quoted(text) });
        }
    }
}

impl Extra for UnparsedExtra {
    fn write_source(&self, _: &Card, out: &mut Writer) {
        out.table(TABLE);
        self.text.lines().for_each(|line| out.line(line));
    }

    /// Without the rules, no tree can be read.
    fn abilities(&self, _: &Card) -> Option<Abilities> {
        let unread = vec![format!("[{TABLE}]")];
        self.has_trees.then(|| Abilities { unread, ..Abilities::default() })
    }

    fn note_losses(&self, card: &Card, losses: &mut Losses) {
        losses.note("a `[firemox]` table, which needs its rules.toml,", &card.name, &card.name);
    }
}
