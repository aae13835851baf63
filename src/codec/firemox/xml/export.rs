//! Cards of any format as files for a game's folder of cards.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::FiremoxXml;
use super::game::{CARDS, Game, rules_near};
use super::installed::{Names, compile_game, erased, erased_by_adding};
use super::spelling::Spelling;
use super::write::CardWriter;
use crate::card::Field;
use crate::codec::firemox::codes::{Table, identity_key, name_replacements};
use crate::codec::firemox::layout::{MAX_OFFSET, Section, Tables};
use crate::codec::firemox::source::{RecordExtra, add_cards, conflict, report_conflicts};
use crate::codec::firemox::{Database, Revision};
use crate::codec::{
    Entry, Export, Exporter, Flaw, LossReport, OnConflict, Opener, Rules, SourceFile, Unreadable,
};
use crate::report::{Finding, Kind, Place, Report};

/// How the name of the game's Magic rules starts.
const MAGIC: &str = "Magic The Gathering";

impl Exporter for FiremoxXml {
    fn game_around(&self, path: &Path) -> Option<PathBuf> {
        rules_near(path, &Opener::default())
    }

    fn export(&self, job: Export) -> Result<Option<Vec<SourceFile>>, Unreadable> {
        let Export { mut entries, folder, rules, on_conflict, losses } = job;
        let errors = losses.report.errors();
        let game = self.game_around(folder);
        let rules = match (rules, &game) {
            (Some(rules), _) => Some(rules),
            (None, Some(game)) => self.rules_of_game(game, &entries, losses.report)?,
            (None, None) => {
                let message = "card XML is written for the rules of a game, and none were found";
                let help =
                    "write into the game's `tbs/mtg/recycled`, or add `--base tbs/mtg/mtg.mdb`";
                let finding = Finding::error(message).kind(Kind::MISSING).help(help);
                losses.report.push(finding.at(Place::file(folder.to_string_lossy())));
                None
            }
        };
        let Some(rules) = rules else { return Ok(None) };
        let Some(base) = Database::decode(&rules.name, &rules.bytes, losses.report) else {
            return Ok(None);
        };
        let Some(writer) = self.writer(&base, &rules, game.as_deref(), losses.report)? else {
            return Ok(None);
        };
        entries.iter_mut().for_each(Entry::straighten_name);
        let cards = self.records(entries, (&base, &rules), on_conflict, losses);
        let files = write_files(&cards, (&base, &rules), &writer, losses);
        if let Some(game) = game {
            losses.report.extend(misplaced(&game, folder));
        }
        Ok((losses.report.errors() == errors).then_some(files))
    }

    fn refuse_database(&self, path: &Path, bytes: &[u8], sources: &[PathBuf]) -> Option<Finding> {
        erased(path, bytes, sources)
    }

    fn refuse_files(&self, folder: &Path, files: &[SourceFile]) -> Option<Finding> {
        erased_by_adding(folder, files)
    }
}

impl FiremoxXml {
    /// What the XML of the game compiles to now. Its database may be out of date.
    fn rules_of_game(
        &self,
        game: &Path,
        entries: &[Entry],
        report: &mut Report,
    ) -> Result<Option<Rules>, Unreadable> {
        let stored = entries.iter().find_map(|entry| entry.extra::<RecordExtra>());
        let likely = stored.map(|it| it.converter.tables.revision).filter(|&it| it != Revision::B);
        let bytes = compile_game(game, self.revision, likely.unwrap_or(Revision::Y2007), report)?;
        Ok(bytes.map(|bytes| Rules { name: game.to_string_lossy().into(), bytes, is_input: false }))
    }

    /// Takes the aliases from the XML of the `game` that is written into, or else from the XML
    /// beside the base, or else from what the base shows.
    fn writer(
        &self,
        base: &Database,
        rules: &Rules,
        game: Option<&Path>,
        report: &mut Report,
    ) -> Result<Option<CardWriter>, Unreadable> {
        let (tables, opener) = (base.tables(), Opener::default());
        let mut aliases = Spelling::exported_aliases(tables);
        let mut replacements = name_replacements(tables.revision).to_vec();
        let beside_base = self.game_around(Path::new(&*rules.name));
        if let Some(path) = game.or(beside_base.as_deref()) {
            let Some(xml) = Game::read_rules((path, opener.open(path)?), &opener, report)? else {
                return Ok(None);
            };
            let Some(names) = Names::of(&xml, report) else { return Ok(None) };
            let is_same_game = xml.has_hybrid_mana == tables.is_revision_b()
                && aliases
                    .iter()
                    .all(|(name, code)| names.aliases.get(name).is_none_or(|it| it == code));
            if is_same_game {
                aliases = names.aliases;
                replacements = names.replacements.unwrap_or(replacements);
            } else if game.is_some() {
                let message = format!("its numbers are not those of the game {}", path.display());
                let help = "leave `--base` out, and the game's own rules are used";
                report.push(Finding::error(message).at(Place::file(rules.name.clone())).help(help));
                return Ok(None);
            }
        } else if is_magic(base.sections()) {
            aliases.extend(Spelling::magic_aliases(tables));
        }
        Ok(Some(CardWriter::new(Spelling::new(tables, aliases), base.sections(), replacements)))
    }

    /// The cards that are to be written, each with its record under the rules of `base`.
    fn records(
        &self,
        entries: Vec<Entry>,
        (base, rules): (&Database, &Rules),
        on_conflict: OnConflict,
        losses: &mut LossReport,
    ) -> Vec<Entry> {
        let mut taken = Vec::new();
        let mut entries = one_of_each_name(entries, on_conflict, &mut taken, losses.report);
        if on_conflict == OnConflict::Keep && !rules.is_input {
            let names: HashSet<_> =
                base.records().map(|it| identity_key(&it.0.to_string())).collect();
            let left_out =
                entries.extract_if(.., |it| names.contains(&identity_key(&it.card.name)));
            taken.extend(left_out.map(|entry| entry.card.name));
        }
        report_conflicts(&taken, on_conflict, losses.report);

        // A card of this very game is written as it is, even one that the game cannot load.
        let mut alike = HashMap::new();
        let (mut cards, foreign): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| {
            entry.extra::<RecordExtra>().is_some_and(|RecordExtra { converter, .. }| {
                let is_alike = || have_same_names(&converter.tables, base.tables());
                *alike.entry(std::sync::Arc::as_ptr(converter)).or_insert_with(is_alike)
            })
        });
        for entry in cards.iter().filter(|it| it.place.file_name().ends_with(".xml")) {
            let name = &entry.card.name;
            losses.dropped.note("comments and the names of macros", name, name);
        }
        losses.report.cards.whole += cards.len();
        if !foreign.is_empty() {
            let base = (&rules.name, &rules.bytes.clone().into());
            let sink = &mut |entry| cards.push(entry);
            add_cards(base, &self.source_tables, foreign, OnConflict::Replace, losses, sink);
            losses.dropped.forget("rules text");
        }
        cards
    }
}

fn is_magic(sections: &[Section]) -> bool {
    sections.iter().any(|section| match section {
        Section::Header { name, .. } => name.to_string().starts_with(MAGIC),
        _ => false,
    })
}

fn have_same_names(one: &Tables, other: &Tables) -> bool {
    let named = [Table::Types, Table::Property, Table::Damage, Table::Phase, Table::Zone];
    one.revision == other.revision && named.iter().all(|&it| one.entries(it).eq(other.entries(it)))
}

/// A folder holds one file of each name. Adds the names of the others to `taken`.
fn one_of_each_name(
    entries: Vec<Entry>,
    on_conflict: OnConflict,
    taken: &mut Vec<String>,
    report: &mut Report,
) -> Vec<Entry> {
    let (mut cards, mut positions) = (Vec::<Entry>::new(), HashMap::new());
    for entry in entries {
        match (positions.entry(identity_key(&entry.card.name)), on_conflict) {
            (Vacant(slot), _) => {
                slot.insert(cards.len());
                cards.push(entry);
            }
            (Occupied(at), OnConflict::Refuse) => {
                report.push(conflict(&entry, &cards[*at.get()].place))
            }
            (Occupied(_), OnConflict::Keep) => taken.push(entry.card.name),
            (Occupied(at), OnConflict::Replace) => {
                taken.push(entry.card.name.clone());
                cards[*at.get()] = entry;
            }
        }
    }
    cards
}

/// A card that XML cannot say does not fit.
fn write_files(
    cards: &[Entry],
    (base, rules): (&Database, &Rules),
    writer: &CardWriter,
    losses: &mut LossReport,
) -> Vec<SourceFile> {
    let known: HashSet<_> =
        base.records().map(|(name, _)| identity_key(&name.to_string())).collect();
    let (mut files, mut size) = (Vec::new(), rules.bytes.len());
    for entry in cards {
        let Some(RecordExtra { record, .. }) = entry.extra() else { continue };
        match (writer.file_name(&entry.card.name), writer.write(entry, record)) {
            (Err(reason), _) => refuse(entry, Flaw::fatal(entry, Field::Name, reason), losses),
            (_, Err(reason)) => {
                let cause = "XML cannot say one of its trees".to_owned();
                refuse(entry, Flaw { cause, ..Flaw::fatal(entry, Field::Text, reason) }, losses);
            }
            (Ok(path), Ok(written)) => {
                if !known.contains(&identity_key(&entry.card.name)) {
                    size += written.size;
                }
                files.push(SourceFile { path, text: written.text });
            }
        }
    }
    if size > MAX_OFFSET {
        let message = "with these cards the game's database would pass its limit of 16 MiB";
        losses.report.push(Finding::error(message).kind(Kind::LIMIT).help("add fewer cards"));
    }
    files
}

/// Finds a card unfit that has been counted as written.
fn refuse(entry: &Entry, flaw: Flaw, losses: &mut LossReport) {
    let is_partial =
        |it: &Finding| it.kind == Kind::PARTIAL && it.card.as_deref() == Some(&entry.card.name);
    let was_partial = losses.report.findings().iter().any(is_partial);
    let cards = &mut losses.report.cards;
    let count = if was_partial { &mut cards.partial } else { &mut cards.whole };
    *count = count.saturating_sub(1);
    losses.admits(entry, vec![flaw]);
}

/// A warning if `folder`, which lies in a game, is not where that game keeps its cards.
fn misplaced(game: &Path, folder: &Path) -> Option<Finding> {
    if Game::is_card_folder(folder) {
        return None;
    }
    let finding = Finding::warning("the game does not look for cards in this folder");
    let help = format!("move the files into {}", game.with_extension("").join(CARDS).display());
    Some(finding.kind(Kind::SKIPPED).at(Place::file(folder.to_string_lossy())).help(help))
}
