//! Adding the cards of any inputs to a file, whose own rules and records stay as they are.

use std::collections::HashMap;
use std::sync::Arc;

use super::compile::{CardCompiler, Compiled};
use super::order;
use super::store::{Store, TARGET};
use crate::codec::firemox::codes::{identity_key, lookup_key};
use crate::codec::firemox::read::{Found, Outline};
use crate::codec::firemox::to_card::Converter;
use crate::codec::{Entry, LossReport, Merge, OnConflict, Sink, SourceTables};
use crate::report::wording::{all_of, counted};
use crate::report::{Finding, Kind, Place, Report};
use crate::wire::FileBytes;
use crate::wire::node::Family;

/// The file `name` with the cards of `job`. `None` if the report has gained an error.
pub(crate) fn merge(
    name: &Arc<str>,
    file: &FileBytes,
    other_tables: &SourceTables,
    job: Merge,
) -> Option<Vec<u8>> {
    let Merge { entries, on_conflict, unfit, report, sink } = job;
    let mut losses = LossReport::new(TARGET, unfit, report);
    let Merged { store, outline, is_index_sorted, conflicts } =
        add_cards((name, file), other_tables, entries, on_conflict, &mut losses, sink)?;
    losses.dropped.name_every_card();
    losses.finish();
    report_conflicts(&conflicts, on_conflict, report);
    let encoded =
        outline.sections.iter().map(|(it, range)| (it.id(), file[range.clone()].to_vec()));
    store.assemble(&outline.tables, &encoded.collect::<Vec<_>>(), is_index_sorted, name, report)
}

/// The cards of a file, with those that were added.
pub(crate) struct Merged {
    store: Store,
    outline: Outline,
    is_index_sorted: bool,
    /// The names that were taken.
    conflicts: Vec<String>,
}

/// Compiles `entries` for the file `name`, and gives each that is added to `sink`, with its record.
/// `None` if the report has gained an error.
pub(crate) fn add_cards(
    (name, file): (&Arc<str>, &FileBytes),
    other_tables: &SourceTables,
    entries: Vec<Entry>,
    on_conflict: OnConflict,
    losses: &mut LossReport,
    sink: Sink,
) -> Option<Merged> {
    let (errors, outline) = (losses.report.errors(), Outline::of(file));
    let Base { mut store, mut names, is_index_sorted } =
        Base::read(name, file, &outline, losses.report)?;
    let converter = Arc::new(Converter::new(outline.tables.clone()));
    let sections: Vec<_> = outline.sections.iter().map(|(section, _)| section).collect();
    let mut compiler = CardCompiler::new(&converter, &sections, other_tables.maker()());
    let mut conflicts = Vec::new();
    for mut entry in entries {
        entry.straighten_name();
        let key = identity_key(&entry.card.name);
        let earlier = names.get(&key);
        match (earlier, on_conflict) {
            (Some((_, place)), OnConflict::Refuse) => losses.report.push(conflict(&entry, place)),
            (Some(_), OnConflict::Keep) => conflicts.push(entry.card.name),
            _ => {
                let Some(Compiled { mut entry, mut stored, .. }) = compiler.entry(entry, losses)
                else {
                    continue;
                };
                if let Some(&(number, _)) = earlier {
                    // Decks find the card by the spelling that it has had.
                    if let Some(old) = store.name(number)
                        && lookup_key(&old.to_string()) != lookup_key(&entry.card.name)
                    {
                        (entry.card.name, stored.0) = (old.to_string(), old.clone());
                    }
                    store.replace(number, &entry, stored, losses.report);
                    conflicts.push(entry.card.name.clone());
                } else {
                    let number = store.add(&entry, Default::default(), stored, losses.report);
                    names.insert(key, (number, entry.place.clone()));
                }
                sink(entry);
            }
        }
    }
    drop(compiler);
    (losses.report.errors() == errors).then_some(Merged {
        store,
        outline,
        is_index_sorted,
        conflicts,
    })
}

/// Says what became of the cards with these `names`, which were taken.
pub(crate) fn report_conflicts(names: &[String], on_conflict: OnConflict, report: &mut Report) {
    if report.keeps_all() {
        let warning =
            |name| Some(conflict_warning(std::slice::from_ref(name), on_conflict)?.card(name));
        report.extend(names.iter().filter_map(warning));
    } else {
        report.extend(conflict_warning(names, on_conflict));
    }
}

fn conflict_warning(names: &[String], on_conflict: OnConflict) -> Option<Finding> {
    if names.is_empty() {
        return None;
    }
    let (cards, names) = (counted(names.len(), "card"), all_of(names));
    let message = match on_conflict {
        OnConflict::Keep => format!("left out {cards} whose name was taken: {names}"),
        _ => format!("replaced {cards} of the same name: {names}"),
    };
    Some(Finding::warning(message).kind(Kind::REPEATED_NAME))
}

pub(crate) fn conflict(entry: &Entry, earlier: &Place) -> Finding {
    let name = &entry.card.name;
    Finding::error(format!("the name `{name}` is taken by the card in {earlier}"))
        .kind(Kind::REPEATED_NAME)
        .card(name)
        .at(entry.place.clone())
        .help("remove one of them, or say which stays with --on-conflict keep|replace")
}

/// The cards that a file has already.
struct Base {
    store: Store,
    /// By its [`identity_key`], the number and place of the card that it finds.
    names: HashMap<String, (usize, Place)>,
    is_index_sorted: bool,
}

impl Base {
    fn read(
        name: &Arc<str>,
        file: &FileBytes,
        outline: &Outline,
        report: &mut Report,
    ) -> Option<Self> {
        let (mut faults, mut cards) = (outline.faults.clone(), Vec::new());
        outline.find_cards(file, &mut |found| match found {
            Found::Card { listing, range, .. } => cards.extend(listing.map(|it| (it, range))),
            Found::Damage(_, fault) | Found::Fault(fault) => faults.push(fault),
        });
        let help = "`unpack --salvage` makes a folder of its whole cards, which can be the base";
        report.extend(faults.iter().map(|fault| fault.finding(name).help(help)));
        if !faults.is_empty() {
            return None;
        }
        let titles: Vec<_> =
            cards.iter().map(|(at, _)| outline.listings[*at].name.to_string()).collect();
        let mut index: Vec<_> = (0..cards.len()).collect();
        index.sort_by_key(|&card| cards[card].0);
        let (is_index_sorted, positions) =
            order::describe(&titles, &index, outline.tables.revision);
        let found =
            |&card: &usize| (identity_key(&titles[card]), (card, Place::file(Arc::clone(name))));
        let names = index.iter().rev().map(found).collect();
        let stored = cards
            .into_iter()
            .map(|(at, range)| (outline.listings[at].name.clone(), file[range].to_vec()));
        let cards = titles.into_iter().zip(positions).zip(stored).map(|((a, b), c)| (a, b, c));
        Some(Self { store: Store::of(cards.collect()), names, is_index_sorted })
    }
}
