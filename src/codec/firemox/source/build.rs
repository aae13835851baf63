//! From sources to a file.

use std::sync::Arc;

use super::card::{Keys, Numbers};
use super::extra::RecordExtra;
use super::loadable::Loadable;
use super::order::{self, Positions};
use super::rules::{self, Rules, is_rules};
use super::{TABLE, trees};
use crate::card::{self, Card, CardType, Field};
use crate::codec::firemox::check::{FieldFinding, Loader, overlong};
use crate::codec::firemox::codes::lookup_key;
use crate::codec::firemox::from_card::Unfit;
use crate::codec::firemox::layout::{Ability, CardRecord};
use crate::codec::firemox::layout::{MAX_OFFSET, Name};
use crate::codec::firemox::to_card::{Converter, PrintedProperty};
use crate::codec::firemox::write::{assemble, bytes_of};
use crate::codec::{Entry, LossReport, Sink, SourceTables};
use crate::report::{Finding, Place, RepeatedNames, Report};
use crate::text::TextFile;
use crate::text::toml::Table;
use crate::wire::Latin1;

/// Builds a database from all the TOML files of a source folder, the rules file among them, and
/// gives its cards to `sink`. `None` if the report has gained an error.
pub(crate) fn build(files: &[TextFile], report: &mut Report, sink: Sink) -> Option<Vec<u8>> {
    build_with(files, &SourceTables::default(), false, report, sink)
}

/// Like [`build`]. The `tables` of other formats are counted losses, and `skip_unfit` leaves out
/// each card whose name, cost, type or size no record can hold.
pub(super) fn build_with(
    files: &[TextFile],
    tables: &SourceTables,
    skip_unfit: bool,
    report: &mut Report,
    sink: Sink,
) -> Option<Vec<u8>> {
    let errors = report.errors();
    let (rules_files, card_files): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_rules(file));
    let rules_file = only(&rules_files, report)?;
    let rules = Rules::read(rules_file, report)?;
    let (loader, sections) = rules.compile(report);
    let converter = Arc::new(Converter::new(rules.tables.clone()));
    let losses = LossReport::new("a Firemox .mdb", skip_unfit, report);
    let mut compiler =
        Compiler { converter, loader, losses, repeats: RepeatedNames::default(), size: 0 };
    let cards: Vec<_> =
        card_files.iter().filter_map(|file| compiler.card(file, tables, sink)).collect();
    let Compiler { losses, repeats, .. } = compiler;
    repeats.finish(losses.report);
    if losses.report.errors() > errors {
        return None;
    }
    losses.finish();

    let (cards, index) = order::arrange(cards, rules.is_index_sorted);
    let (names, records): (Vec<_>, Vec<_>) = cards.into_iter().unzip();
    let cards: Vec<_> = names.iter().zip(records).collect();
    let refuse = |error: crate::wire::EncodeError| {
        let finding = Finding::error(error.fault.to_string()).help(MAKE_ROOM);
        report.push(finding.at(Place::file(Arc::clone(&rules_file.name))));
    };
    assemble(&rules.tables, &sections, &cards, &index).map_err(refuse).ok()
}

const MAKE_ROOM: &str = "remove cards, or debug texts, which the game does not need";

fn only<'a>(rules_files: &[&'a TextFile], report: &mut Report) -> Option<&'a TextFile> {
    report.push(match rules_files {
        [file] => return Some(file),
        [] => Finding::error(format!("a Firemox folder needs its {}", rules::FILE_NAME)),
        [first, second, ..] => Finding::error(format!("these are rules too, like {}", first.name))
            .at(Place::file(Arc::clone(&second.name)))
            .help("a Firemox folder has one rules file: move the other out"),
    });
    None
}

/// Turns card files into records.
struct Compiler<'a> {
    converter: Arc<Converter>,
    loader: Loader<'a>,
    losses: LossReport<'a>,
    repeats: RepeatedNames,
    /// The bytes of the records so far.
    size: usize,
}

impl Compiler<'_> {
    fn card(
        &mut self,
        file: &TextFile,
        other_tables: &SourceTables,
        sink: Sink,
    ) -> Option<(String, Positions, (Name, Vec<u8>))> {
        let (report, tables) = (&mut *self.losses.report, &self.converter.tables);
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
            keys = Keys::read(&mut own, &mut record, tables, report);
            own.finish(report);
        }
        let mut entry = common.map(|(card, places)| {
            let place = places.get(Field::Name, 0).cloned().unwrap_or_else(|| file.place(0..0));
            Entry { places, ..Entry::new(card, place) }
        });
        other_tables.read(&mut table, entry.as_mut(), report);
        table.finish(report);

        let mut entry = entry?;
        if !has_abilities {
            record.abilities.extend(self.way_to_cast(&entry.card));
        }
        let given = Numbers::of(&record);
        let name = self.fit(&entry, &mut record);
        // Warnings about a card that was read only in part would be false.
        let is_read = self.losses.report.errors() == errors && name.is_some();
        let mut findings = self.loader.load_card(&record);
        findings
            .extend(name.as_ref().and_then(|name| overlong(&name.0)).map(FieldFinding::in_name));
        findings.extend(keys.contradictions(&given, &record));
        findings.retain(|it| is_read || it.stops_loader());
        let subject = format!("`{}`", entry.card.name);
        loadable.apply(&mut findings, &subject);
        let needless = loadable.finish(&subject).filter(|_| is_read);
        self.losses.report.extend(needless.map(|finding| finding.card(&entry.card.name)));
        let bytes = self.encode(&entry, &record, &keys, findings);
        self.converter.show_variables(&record, &mut entry.card);
        let stored = name.zip(bytes).filter(|_| self.losses.report.errors() == errors)?;
        let name = entry.card.name.clone();
        self.repeats.note(lookup_key(&name).as_bytes(), &name, &entry.place, self.losses.report);
        sink(entry.with_extra(RecordExtra { record, converter: Arc::clone(&self.converter) }));
        Some((name, positions, stored))
    }

    /// A card without an ability to cast it could never leave a hand. The game's rules for Magic
    /// share one for lands and one for other permanents.
    fn way_to_cast(&self, card: &Card) -> Option<crate::wire::node::Node<Ability>> {
        let needs_effects = card.is(CardType::Instant)
            || card.is(CardType::Sorcery)
            || card.type_line.subtypes.iter().any(|subtype| subtype.as_str() == "Aura");
        let name = Name(
            Latin1::try_from(if card.is(CardType::Land) { "cast-land" } else { "cast-spell" })
                .ok()?,
        );
        (!needs_effects && self.loader.has_ability(&name))
            .then(|| Ability::ReferencedAbility { name }.into())
    }

    /// Puts the common keys into `record`, and gives the name for the index.
    fn fit(&mut self, entry: &Entry, record: &mut CardRecord) -> Option<Name> {
        let card = &entry.card;
        let name =
            Latin1::try_from(&*card.name).map_err(|fault| Unfit(Field::Name, fault.to_string()));
        let name =
            name.and_then(|name| self.converter.write_card(card, record).map(|()| Name(name)));
        let name =
            name.map_err(|Unfit(field, reason)| self.losses.unfit(entry, field, &reason)).ok()?;
        for lacking in self.converter.unnamed_properties(card) {
            let kind = match lacking {
                PrintedProperty::Supertype(_) => "supertypes that the rules do not name",
                PrintedProperty::Subtype(_) => "subtypes that the rules do not name",
                PrintedProperty::Keyword(_) => "keywords that the rules do not name",
            };
            self.losses.dropped.note(kind, &card.name, lacking.as_str());
        }
        self.losses.lose_extras_but::<RecordExtra>(entry);
        self.losses.lose_fields(entry, &[Field::Text, Field::Rarity, Field::Abilities]);
        Some(name)
    }

    /// The bytes of `record`. Reports `findings`, and why it cannot be written, at their keys.
    fn encode(
        &mut self,
        entry: &Entry,
        record: &CardRecord,
        keys: &Keys,
        mut findings: Vec<FieldFinding>,
    ) -> Option<Vec<u8>> {
        let subject = format!("`{}`", entry.card.name);
        let bytes = bytes_of(record, &self.converter.tables)
            .map_err(|error| findings.push(trees::refusal(error, &subject)));
        findings.iter_mut().for_each(|it| it.finding.card = Some((*entry.card.name).into()));
        keys.report(&findings, &entry.place, self.losses.report);

        let bytes = bytes.ok()?;
        let before = self.size;
        self.size = before.saturating_add(bytes.len());
        if before <= MAX_OFFSET && self.size > MAX_OFFSET {
            let message = format!(
                "with {subject} the cards pass 16 MiB, where the file's offsets of three bytes stop"
            );
            self.losses
                .report
                .push(Finding::error(message).at(entry.place.clone()).help(MAKE_ROOM));
        }
        // Past the limit nothing will be written, so nothing need be kept.
        Some(if self.size > MAX_OFFSET { Vec::new() } else { bytes })
    }
}
