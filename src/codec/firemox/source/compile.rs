//! From one card to its record: a source, or a card of any other input.

use std::sync::Arc;

use super::card::{Keys, Numbers};
use super::extra::{RecordExtra, UnparsedExtra};
use super::loadable::Loadable;
use super::order::Positions;
use super::translate::Translator;
use super::{TABLE, trees};
use crate::card::{self, Card, CardType, Field, Keyword};
use crate::codec::firemox::ability::{self, Unwritten};
use crate::codec::firemox::check::{FieldFinding, Loader, NEGATIVE_SIZE, overlong};
use crate::codec::firemox::from_card::Unfit;
use crate::codec::firemox::layout::{Ability, CardRecord, Name, Section};
use crate::codec::firemox::to_card::{Converter, PrintedProperty};
use crate::codec::firemox::write::bytes_of;
use crate::codec::{Entry, LossReport, SourceTables};
use crate::report::{Finding, Kind, Report};
use crate::text::TextFile;
use crate::text::toml::Table;
use crate::wire::Latin1;
use crate::wire::node::Node;

const UNWRITTEN: Kind = Kind::new("unwritten").grouped_as("have an ability that has no tree");

/// A card that is ready to be stored.
pub(super) struct Compiled {
    pub(super) entry: Entry,
    /// Its name in the index, and the bytes of its record.
    pub(super) stored: (Name, Vec<u8>),
    pub(super) positions: Positions,
}

/// Makes records for one set of rules. A method that gives `None` has reported why.
pub(super) struct CardCompiler<'a> {
    converter: &'a Arc<Converter>,
    /// Whether each entry gets its record. Otherwise that is dropped at once, which is faster.
    pub(super) keeps_records: bool,
    loader: Loader<'a>,
    other_tables: SourceTables,
    translator: Translator<'a>,
}

impl<'a> CardCompiler<'a> {
    /// The `other_tables` of a source are those of other formats, which are counted losses.
    pub(super) fn new(
        converter: &'a Arc<Converter>,
        sections: &[&Section],
        other_tables: SourceTables,
    ) -> Self {
        let mut loader = Loader::new(&converter.tables, sections.iter().copied());
        sections.iter().for_each(|section| drop(loader.load_section(section)));
        Self {
            converter,
            keeps_records: true,
            loader,
            other_tables,
            translator: Translator::new(converter),
        }
    }

    /// Compiles a source, and reports each fault at its line.
    pub(super) fn source(&mut self, file: &TextFile, losses: &mut LossReport) -> Option<Compiled> {
        let (report, tables) = (&mut *losses.report, &self.converter.tables);
        let errors = report.errors();
        let mut table = Table::parse(file, report)?;
        let common = card::source::read(&mut table, report);
        let mut record = self.converter.blank_record();
        let (mut keys, mut positions, mut loadable) =
            (Keys::default(), Positions::default(), Loadable::default());
        let mut has_abilities = false;
        if let Some(mut own) = table.take(TABLE).and_then(|item| item.into_table(report)) {
            has_abilities = own.has("abilities");
            (positions, loadable) =
                (Positions::read(&mut own, report), Loadable::read(&mut own, file, report));
            keys = Keys::read(&mut own, &mut record, (tables, false), report);
            own.finish(report);
        }
        let mut entry = common.map(|(card, places)| {
            let place = places.get(Field::Name, 0).cloned().unwrap_or_else(|| file.place(0..0));
            Entry { places, ..Entry::new(card, place) }
        });
        self.other_tables.read(&mut table, entry.as_mut(), report);
        table.finish(report);

        let mut entry = entry?;
        if !has_abilities {
            record.abilities.extend(self.way_to_cast(&entry.card));
        }
        self.add_abilities(&mut entry, &mut record, losses);
        let given = Numbers::of(&record);
        let name = self.fit(&entry, &mut record, losses);
        // Warnings about a card that was read only in part would be false.
        let is_read = losses.report.errors() == errors && name.is_some();
        let mut findings = self.load(name.as_ref(), &record);
        findings.extend(keys.contradictions(&given, &record));
        findings.retain(|it| is_read || it.stops_loader());
        let subject = format!("`{}`", entry.card.name);
        loadable.apply(&mut findings, &subject);
        let needless = loadable.finish(&subject).filter(|_| is_read);
        losses.report.extend(needless.map(|finding| finding.card(&entry.card.name)));
        let bytes = bytes_of(&record, tables)
            .map_err(|error| findings.push(trees::refusal(error, &subject)));
        findings.iter_mut().for_each(|it| it.finding.card = Some((*entry.card.name).into()));
        let sizes = findings.extract_if(.., |it| {
            it.finding.kind == NEGATIVE_SIZE && it.path.starts_with("registers")
        });
        let field =
            |path: &str| if path.ends_with("loyalty") { Field::Loyalty } else { Field::Power };
        losses.report.extend(sizes.map(|it| it.finding.at(entry.place_of(field(&it.path)))));
        if !findings.is_empty() {
            keys = self.located_keys(file).unwrap_or(keys);
        }
        keys.report(&findings, &entry.place, losses.report);
        let (name, bytes) = name.zip(bytes.ok()).filter(|_| losses.report.errors() == errors)?;
        Some(Compiled {
            entry: self.finish(entry, record, losses),
            stored: (name, bytes),
            positions,
        })
    }

    /// Reads the trees of a source again, to learn where their fields stand.
    fn located_keys<'f>(&self, file: &'f TextFile) -> Option<Keys<'f>> {
        let (ignored, mut record) = (&mut Report::new(), self.converter.blank_record());
        let mut table = Table::parse(file, ignored)?.take(TABLE)?.into_table(ignored)?;
        Some(Keys::read(&mut table, &mut record, (&self.converter.tables, true), ignored))
    }

    /// Compiles a card that was read without these rules. One that the game could not load with
    /// them does not fit.
    pub(super) fn entry(&mut self, mut entry: Entry, losses: &mut LossReport) -> Option<Compiled> {
        if let Some(table) = entry.extra::<UnparsedExtra>() {
            return self.source(table.file(), losses);
        }
        let mut refuse = |reasons: Vec<String>| {
            let help = "add what it needs to the `rules.toml` of the unpacked base";
            losses.unfit_at(
                &entry,
                Finding::error(listed(reasons)).at(entry.place.clone()).help(help),
            );
        };
        let mut record = match entry.extra::<RecordExtra>() {
            Some(stored) => self.translator.record(stored).map_err(&mut refuse).ok()?,
            None => {
                let mut record = self.converter.blank_record();
                record.abilities.extend(self.way_to_cast(&entry.card));
                self.add_abilities(&mut entry, &mut record, losses);
                record
            }
        };
        let name = self.fit(&entry, &mut record, losses)?;
        let (faults, warnings): (Vec<_>, _) =
            self.load(Some(&name), &record).into_iter().partition(FieldFinding::stops_loader);
        let bytes = match bytes_of(&record, &self.converter.tables) {
            Ok(bytes) if faults.is_empty() => bytes,
            written => {
                let help = faults.first().and_then(|it| it.finding.help.clone());
                let reasons = faults.into_iter().map(|it| it.finding.message);
                let reasons =
                    listed(reasons.chain(written.err().map(|it| it.to_string())).collect());
                losses.unfit_at(&entry, Finding::error(reasons).at(entry.place.clone()).help(help));
                return None;
            }
        };
        losses.report.extend(warnings.into_iter().map(|FieldFinding { finding, .. }| {
            let (name, place) = (&entry.card.name, entry.place.clone());
            Finding { message: format!("`{name}`: {}", finding.message), ..finding }
                .card(name)
                .at(place)
        }));
        let positions = Positions::default();
        Some(Compiled {
            entry: self.finish(entry, record, losses),
            stored: (name, bytes),
            positions,
        })
    }

    /// Gives a card that has no trees of its own those of its `abilities`, or else of its text.
    fn add_abilities(
        &mut self,
        entry: &mut Entry,
        record: &mut CardRecord,
        losses: &mut LossReport,
    ) {
        let (is_listed, name) = (entry.lists_abilities(), &entry.card.name);
        if entry.card.abilities.is_empty() && (is_listed || entry.card.text.is_empty()) {
            return;
        } else if ability::has_own_trees(record) {
            if is_listed {
                losses.dropped.note("`abilities` that stand beside trees", name, name);
            }
            return;
        }
        let mut abilities = entry.abilities();
        let mut fault = |record: &CardRecord| {
            let mut findings = self.loader.load_card(record).into_iter();
            let is_in_tree = |it: &FieldFinding| {
                it.path.contains(['.', '[']) && !it.path.starts_with("registers")
            };
            findings.find(is_in_tree).map(|it| it.finding.message)
        };
        let tables = &self.converter.tables;
        let keywords = abilities.keywords.clone();
        let properties =
            |record: &CardRecord| self.converter.to_card(String::new(), record).keywords;
        let had = properties(record);
        let unwritten = ability::write(&entry.card, &mut abilities, record, tables, &mut fault);
        // Enchant, equip and cycling are read as abilities, and so have become trees.
        let is_ability = |it: &Keyword| {
            ["Enchant", "Equip", "Cycling"].contains(&it.as_str()) && !keywords.contains(it)
        };
        let is_whole = unwritten.is_empty() && abilities.unread.is_empty();
        for Unwritten { ability, reason } in unwritten {
            let index = entry.card.abilities.iter().position(|it| *it == ability);
            let place = index.map_or(entry.place_of(Field::Text), |at| {
                entry.place_of_item(Field::Abilities, at)
            });
            let finding =
                Finding::warning(format!("`{name}` is built without `{ability}`: {reason}"));
            let help = "write its tree in the table `[firemox]`, or add what it needs to the rules";
            losses.report.push(finding.kind(UNWRITTEN).card(name).at(place).help(help));
        }
        if !is_listed {
            losses.note_reading(entry, &abilities);
            // A keyword that became a tree is no property.
            let is_tree = |it: &Keyword| keywords.contains(it) && !abilities.keywords.contains(it);
            entry.card.keywords.retain(|it| !(is_tree(it) || (is_whole && is_ability(it))));
        }
        // "This can't block" is a property, and the card must show it to keep it.
        abilities.keywords.extend(properties(record).into_iter().filter(|it| !had.contains(it)));
        entry.card.adopt(abilities);
    }

    /// A card without an ability to cast it could never leave a hand. The game's rules for Magic
    /// share one for lands and one for other permanents.
    fn way_to_cast(&self, card: &Card) -> Option<Node<Ability>> {
        let needs_effects = card.is(CardType::Instant)
            || card.is(CardType::Sorcery)
            || card.type_line.subtypes.iter().any(|subtype| subtype.as_str() == "Aura");
        let name = if card.is(CardType::Land) { "cast-land" } else { "cast-spell" };
        let name = Name(Latin1::try_from(name).ok()?);
        (!needs_effects && self.loader.has_ability(&name))
            .then(|| Ability::ReferencedAbility { name }.into())
    }

    /// Puts the common keys into `record`, and gives the name for the index.
    fn fit(&self, entry: &Entry, record: &mut CardRecord, losses: &mut LossReport) -> Option<Name> {
        let card = &entry.card;
        let name =
            Latin1::try_from(&*card.name).map_err(|fault| Unfit(Field::Name, fault.to_string()));
        let name =
            name.and_then(|name| self.converter.write_card(card, record).map(|()| Name(name)));
        name.map_err(|Unfit(field, reason)| losses.unfit(entry, field, &reason)).ok()
    }

    /// What the game would make of the card.
    fn load(&mut self, name: Option<&Name>, record: &CardRecord) -> Vec<FieldFinding> {
        let mut findings = self.loader.load_card(record);
        findings.extend(name.and_then(|name| overlong(&name.0)).map(FieldFinding::in_name));
        findings
    }

    /// Counts what the record has no place for.
    fn finish(&self, mut entry: Entry, record: CardRecord, losses: &mut LossReport) -> Entry {
        for lacking in self.converter.unnamed_properties(&entry.card) {
            let kind = match lacking {
                PrintedProperty::Supertype(_) => "supertypes that the rules do not name",
                PrintedProperty::Subtype(_) => "subtypes that the rules do not name",
                PrintedProperty::Keyword(_) => "keywords that the rules do not name",
            };
            losses.dropped.note(kind, &entry.card.name, lacking.as_str());
        }
        entry.remove_extra::<RecordExtra>();
        losses.lose_extras_but::<RecordExtra>(&entry);
        losses.lose_fields(&entry, &[Field::Text, Field::Rarity]);
        if !self.keeps_records {
            return entry;
        }
        self.converter.show_variables(&record, &mut entry.card);
        entry.with_extra(RecordExtra { record, converter: Arc::clone(self.converter) })
    }
}

/// Each reason once.
fn listed(mut reasons: Vec<String>) -> String {
    reasons.sort_unstable();
    reasons.dedup();
    reasons.join("; ")
}
