//! Scenes: what is on the battlefield, read from TOML or JSON and checked against the cards.

mod check;
mod choice;
mod draft;
mod json;
mod link;
mod named;

use draft::Draft;

use super::entry::Entry;
use crate::card::{Card, CardType};
use crate::report::{Finding, Kind, Place, Report};
use crate::text::TextFile;
use crate::text::toml::TomlTable;

/// Permanents and resolved spells, oldest first, each matched with its card.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub(super) entries: Vec<Entry<'a>>,
}

impl<'a> Scene<'a> {
    /// The most entries that a scene may have.
    pub const MAX_ENTRIES: usize = 5_000;

    /// Room for that many entries, however they are written.
    const MAX_BYTES: usize = 4 << 20;

    /// Reads a scene in TOML or JSON, whose entries name `cards`. `name` is the file's name.
    ///
    /// Adds every fault to `report`, and a warning of the kind [`Kind::UNEVALUATED`] for each ability
    /// that cannot be evaluated, without which the board may be wrong. Returns `None` if there was a fault.
    pub fn read(name: &str, bytes: &[u8], cards: &'a [Card], report: &mut Report) -> Option<Self> {
        let errors = report.errors();
        if bytes.len() > Self::MAX_BYTES {
            let message =
                format!("the scene is larger than the limit of {} MiB", Self::MAX_BYTES >> 20);
            report.push(
                Finding::error(message)
                    .kind(Kind::LIMIT)
                    .at(Place::file(name))
                    .help("check that this is the right file"),
            );
            return None;
        }
        let file = TextFile::decode(name, bytes, None, report)?;
        let mut table = match json::is_json(file.text()) {
            true => json::parse(&file, report)?,
            false => TomlTable::parse(&file, report)?,
        };
        // Other keys are the author's own: a title, a source, the expected result.
        let Some(list) = table.take("battlefield") else {
            let finding = Finding::error("the scene has no `battlefield` list").at(table.place());
            report.push(
                finding
                    .help("start each permanent with `[[battlefield]]`, then `card = \"Forest\"`"),
            );
            return None;
        };
        let items = list.into_list();
        if let Some(extra) = items.get(Self::MAX_ENTRIES) {
            report.push(
                extra
                    .error(format!("a scene holds at most {} entries", Self::MAX_ENTRIES))
                    .kind(Kind::LIMIT)
                    .help("leave out the permanents that do not matter"),
            );
            return None;
        }
        let tables: Vec<_> = items.into_iter().filter_map(|item| item.into_table(report)).collect();
        let drafts: Vec<_> = tables.into_iter().map(|table| Draft::read(table, report)).collect();
        let entries = link::link(&drafts, cards, report);
        check::check(&entries, &drafts, report);
        let entries = entries.into_iter().collect::<Option<_>>()?;
        let scene = (report.errors() == errors).then_some(Self { entries })?;
        check::warn_of_unevaluated(&scene, &drafts, report);
        Some(scene)
    }

    /// The card of each entry, oldest first.
    pub fn cards(&self) -> impl Iterator<Item = &'a Card> {
        self.entries.iter().map(|entry| entry.card)
    }

    /// Those of its [`cards`](Self::cards) whose abilities count: no permanent that is face down,
    /// and no instant or sorcery that has not resolved.
    pub fn cards_at_work(&self) -> impl Iterator<Item = &'a Card> {
        let is_at_work = |entry: &&Entry| {
            let is_spell = entry.card.is(CardType::Instant) || entry.card.is(CardType::Sorcery);
            !entry.is_face_down && (entry.is_resolved || !is_spell)
        };
        self.entries.iter().filter(is_at_work).map(|entry| entry.card)
    }
}
