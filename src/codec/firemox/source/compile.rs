//! From one card to its record: a source, or a card of any other input.

use std::sync::Arc;

use super::card::{Keys, Numbers};
use super::extra::{RecordExtra, UnparsedExtra};
use super::loadable::Loadable;
use super::order::Positions;
use super::translate::Translator;
use super::{TABLE, trees};
use crate::card::{self, Card, CardType, Field};
use crate::codec::firemox::ability::{self, Unwritten};
use crate::codec::firemox::check::{FieldFinding, Loader, NEGATIVE_SIZE, UNCASTABLE, overlong};
use crate::codec::firemox::from_card::Unfit;
use crate::codec::firemox::layout::{Ability, CardRecord, Name, Section};
use crate::codec::firemox::to_card::{Converter, PrintedProperty};
use crate::codec::firemox::write::bytes_of;
use crate::codec::{Entry, Flaw, LossReport, SourceTables};
use crate::report::{Finding, Report};
use crate::text::TextFile;
use crate::text::toml::TomlTable;
use crate::wire::Latin1;
use crate::wire::node::Node;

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
        let mut table = TomlTable::parse(file, report)?;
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
        entry.straighten_name();
        if !has_abilities {
            record.abilities.extend(self.way_to_cast(&entry.card));
        }
        // Such a source, as `unpack` writes it, says just what its record holds.
        let is_spelt_out = ability::has_own_trees(&record)
            || (has_abilities && entry.card.abilities.is_empty() && entry.card.text.is_empty());
        let mut flaws = match is_spelt_out {
            true => beside_trees(&entry),
            false => self.add_abilities(&mut entry, &mut record),
        };
        let given = Numbers::of(&record);
        let name = self.fit(&entry, &mut record, &mut flaws);
        // Warnings about a card that was read only in part would be false.
        let is_read = losses.report.errors() == errors && name.is_some();
        let mut findings = self.load(name.as_ref(), &record);
        if !is_spelt_out && name.is_some() {
            take_misplays(&entry, &mut findings, &mut flaws);
        }
        let is_admitted = losses.admits(&entry, flaws);
        findings.extend(keys.contradictions(&given, &record));
        findings.retain(|it| (is_read && is_admitted) || it.stops_loader());
        let subject = format!("`{}`", entry.card.name);
        loadable.apply(&mut findings, &subject);
        let needless = loadable.finish(&subject).filter(|_| is_read);
        losses.report.extend(needless.map(|finding| finding.card(&entry.card.name)));
        let bytes = bytes_of(&record, tables)
            .map_err(|error| findings.push(trees::refusal(error, &subject)));
        findings.iter_mut().for_each(|it| it.finding.card = Some((*entry.card.name).into()));
        losses.report.extend(take_negative_sizes(&entry, &mut findings));
        if !findings.is_empty() {
            keys = self.located_keys(file).unwrap_or(keys);
        }
        keys.report(&findings, &entry.place, losses.report);
        let (name, bytes) =
            name.zip(bytes.ok()).filter(|_| is_admitted && losses.report.errors() == errors)?;
        Some(Compiled {
            entry: self.finish(entry, record, losses),
            stored: (name, bytes),
            positions,
        })
    }

    /// Reads the trees of a source again, to learn where their fields stand.
    fn located_keys<'f>(&self, file: &'f TextFile) -> Option<Keys<'f>> {
        let (ignored, mut record) = (&mut Report::new(), self.converter.blank_record());
        let mut table = TomlTable::parse(file, ignored)?.take(TABLE)?.into_table(ignored)?;
        Some(Keys::read(&mut table, &mut record, (&self.converter.tables, true), ignored))
    }

    /// Compiles a card that was read without these rules. One that the game could not load with
    /// them does not fit.
    pub(super) fn entry(&mut self, mut entry: Entry, losses: &mut LossReport) -> Option<Compiled> {
        if let Some(table) = entry.extra::<UnparsedExtra>() {
            return self.source(table.file(), losses);
        }
        let stored = entry.extra::<RecordExtra>().map(|stored| self.translator.record(stored));
        let is_stored = stored.is_some();
        let (mut record, mut flaws) = match stored {
            Some(Ok(record)) => (record, Vec::new()),
            Some(Err(lacking)) => {
                let help = "add what it needs to the `rules.toml` of the unpacked base";
                losses.admits(&entry, vec![unloadable(&entry, lacking, Some(help.into()))]);
                return None;
            }
            None => {
                let mut record = self.converter.blank_record();
                record.abilities.extend(self.way_to_cast(&entry.card));
                let flaws = self.add_abilities(&mut entry, &mut record);
                (record, flaws)
            }
        };
        let Some(name) = self.fit(&entry, &mut record, &mut flaws) else {
            losses.admits(&entry, flaws);
            return None;
        };
        let (faults, mut warnings): (Vec<_>, _) =
            self.load(Some(&name), &record).into_iter().partition(FieldFinding::stops_loader);
        let bytes = bytes_of(&record, &self.converter.tables);
        if bytes.is_err() || !faults.is_empty() {
            let help = faults.first().and_then(|it| it.finding.help.clone());
            let reasons = faults.into_iter().map(|it| it.finding.message);
            let reasons = reasons.chain(bytes.as_ref().err().map(|it| it.to_string()));
            flaws.push(unloadable(&entry, reasons.collect(), help));
        }
        if !is_stored {
            take_misplays(&entry, &mut warnings, &mut flaws);
        }
        if !losses.admits(&entry, flaws) {
            return None;
        }
        let bytes = bytes.ok()?;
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

    /// Gives a card that has no trees of its own those of its keywords, and of its `abilities` or
    /// else its text. Returns what it lacks then.
    fn add_abilities(&mut self, entry: &mut Entry, record: &mut CardRecord) -> Vec<Flaw> {
        let (mut abilities, mut flaws) = entry.to_store(&|_| false);
        let mut fault = |record: &CardRecord| {
            let mut findings = self.loader.load_card(record).into_iter();
            let is_in_tree = |it: &FieldFinding| {
                it.path.contains(['.', '[']) && !it.path.starts_with("registers")
            };
            findings.find(is_in_tree).map(|it| it.finding.message)
        };
        let tables = &self.converter.tables;
        let properties =
            |record: &CardRecord| self.converter.to_card(String::new(), record).keywords;
        let had = properties(record);
        let unwritten = ability::write(&entry.card, &mut abilities, record, tables, &mut fault);
        flaws.extend(unwritten.into_iter().map(|unwritten| match unwritten {
            Unwritten::Ability(ability, reason) => {
                let help =
                    "write its tree in the table `[firemox]`, or add what it needs to the rules";
                Flaw::ability(
                    entry,
                    &ability,
                    "an ability that has no tree",
                    Finding::error(reason).help(help),
                )
            }
            Unwritten::Keyword(keyword, reason) => Flaw::keyword(entry, &keyword, &reason),
        }));
        // "This can't block" is a property, and the card must show it to keep it.
        abilities.keywords.extend(properties(record).into_iter().filter(|it| !had.contains(it)));
        // A keyword that became a tree is no property.
        entry.card.keywords.clear();
        entry.card.adopt(abilities);
        flaws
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

    /// Puts the common keys into `record`, and gives the name for the index. What does not fit
    /// goes to `flaws`.
    fn fit(&self, entry: &Entry, record: &mut CardRecord, flaws: &mut Vec<Flaw>) -> Option<Name> {
        const UNNAMED: &str = "the rules do not name it";
        let card = &entry.card;
        for lacking in self.converter.unnamed_properties(card) {
            match lacking {
                PrintedProperty::Keyword(it) => flaws.push(Flaw::keyword(entry, &it, UNNAMED)),
                PrintedProperty::Supertype(it) => {
                    let finding = Finding::error(format!("it is {it}, and {UNNAMED}"));
                    let finding = finding.at(entry.place_of(Field::TypeLine));
                    flaws.push(Flaw::new(format!("the supertype `{it}`"), finding));
                }
                PrintedProperty::Subtype(it) => {
                    let help = "add it to the properties of the rules";
                    flaws.push(Flaw::subtype(entry, &it, UNNAMED, help));
                }
            }
        }
        let name =
            Latin1::try_from(&*card.name).map_err(|fault| Unfit(Field::Name, fault.to_string()));
        let name =
            name.and_then(|name| self.converter.write_card(card, record).map(|()| Name(name)));
        name.map_err(|Unfit(field, reason)| flaws.push(Flaw::fatal(entry, field, reason))).ok()
    }

    /// What the game would make of the card.
    fn load(&mut self, name: Option<&Name>, record: &CardRecord) -> Vec<FieldFinding> {
        let mut findings = self.loader.load_card(record);
        findings.extend(name.and_then(|name| overlong(&name.0)).map(FieldFinding::in_name));
        findings
    }

    /// Counts what the record has no place for.
    fn finish(&self, mut entry: Entry, record: CardRecord, losses: &mut LossReport) -> Entry {
        entry.remove_extra::<RecordExtra>();
        losses.lose_extras_but::<RecordExtra>(&entry);
        losses.lose_fields(&entry, &[Field::Rarity]);
        if !self.keeps_records {
            return entry;
        }
        self.converter.show_variables(&record, &mut entry.card);
        entry.with_extra(RecordExtra { record, converter: Arc::clone(self.converter) })
    }
}

/// The flaws of a source that has its own trees, and says more in other keys.
fn beside_trees(entry: &Entry) -> Vec<Flaw> {
    let flaw = |ability| {
        let reason = Finding::error("the card has trees of its own, which say all that it does");
        let help = "write its tree in the table `[firemox]`, or remove the trees there";
        Flaw::ability(entry, ability, "an ability beside trees", reason.help(help))
    };
    entry.card.abilities.iter().map(flaw).chain(entry.lost_faces()).collect()
}

/// The flaw of a card that the game could not load, with each of the `reasons` once.
fn unloadable(entry: &Entry, mut reasons: Vec<String>, help: Option<String>) -> Flaw {
    reasons.sort_unstable();
    reasons.dedup();
    let reason = Finding::error(reasons.join("; ")).at(entry.place.clone()).help(help);
    Flaw { is_fatal: true, ..Flaw::new("the game could not load it", reason) }
}

/// Turns the `findings` that the game would play a card wrongly into its `flaws`.
fn take_misplays(entry: &Entry, findings: &mut Vec<FieldFinding>, flaws: &mut Vec<Flaw>) {
    let uncastable = findings.extract_if(.., |it| it.finding.kind == UNCASTABLE).last();
    // Any other flaw is the likely reason why it cannot be cast.
    if let Some(FieldFinding { finding, .. }) = uncastable.filter(|_| flaws.is_empty()) {
        let help = "give it a `text` or `abilities` that say what it does or enchants";
        flaws.push(Flaw::new("it cannot be cast", finding.at(entry.place.clone()).help(help)));
    }
    let sizes = take_negative_sizes(entry, findings).into_iter();
    flaws.extend(sizes.map(|finding| Flaw::new("a size that the game misreads", finding)));
}

/// Takes out the `findings` about the card's own size, and points them at its key.
fn take_negative_sizes(entry: &Entry, findings: &mut Vec<FieldFinding>) -> Vec<Finding> {
    let sizes = findings
        .extract_if(.., |it| it.finding.kind == NEGATIVE_SIZE && it.path.starts_with("registers"));
    let field = |path: &str| if path.ends_with("loyalty") { Field::Loyalty } else { Field::Power };
    sizes.map(|it| it.finding.at(entry.place_of(field(&it.path)))).collect()
}
