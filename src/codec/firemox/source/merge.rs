//! Adding the cards of any inputs to a file, whose own rules and records stay as they are.

use std::collections::HashMap;
use std::sync::Arc;

use super::compile::{CardCompiler, Compiled};
use super::order;
use super::store::{Store, TARGET};
use crate::codec::firemox::codes::lookup_key;
use crate::codec::firemox::read::{Found, Outline};
use crate::codec::firemox::to_card::Converter;
use crate::codec::{Entry, LossReport, Merge, OnConflict, SourceTables};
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
    let Merge { entries, on_conflict, skip_unfit, report, sink } = job;
    let (errors, outline) = (report.errors(), Outline::of(file));
    let Base { mut store, mut names, is_index_sorted } = Base::read(name, file, &outline, report)?;
    let converter = Arc::new(Converter::new(outline.tables.clone()));
    let sections: Vec<_> = outline.sections.iter().map(|(section, _)| section).collect();
    let mut compiler = CardCompiler::new(&converter, &sections, other_tables.maker()());
    let mut losses = LossReport::new(TARGET, skip_unfit, report);
    let mut conflicts = Vec::new();
    for entry in entries {
        let key = lookup_key(&entry.card.name);
        let earlier = names.get(&key);
        match (earlier, on_conflict) {
            (Some((_, place)), OnConflict::Refuse) => losses.report.push(conflict(&entry, place)),
            (Some(_), OnConflict::Keep) => conflicts.push(entry.card.name),
            _ => {
                let Some(Compiled { entry, stored, .. }) = compiler.entry(entry, &mut losses)
                else {
                    continue;
                };
                if let Some(&(number, _)) = earlier {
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
    if losses.report.errors() > errors {
        return None;
    }
    losses.dropped.name_every_card();
    losses.finish();
    if !conflicts.is_empty() {
        let (cards, names) = (counted(conflicts.len(), "card"), all_of(&conflicts));
        let message = match on_conflict {
            OnConflict::Keep => format!("left out {cards} whose name was taken: {names}"),
            _ => format!("replaced {cards} of the same name: {names}"),
        };
        report.push(Finding::warning(message).kind(Kind::REPEATED_NAME));
    }
    let encoded =
        outline.sections.iter().map(|(it, range)| (it.id(), file[range.clone()].to_vec()));
    store.assemble(&outline.tables, &encoded.collect::<Vec<_>>(), is_index_sorted, name, report)
}

fn conflict(entry: &Entry, earlier: &Place) -> Finding {
    let name = &entry.card.name;
    Finding::error(format!("the name `{name}` is taken by the card in {earlier}"))
        .kind(Kind::REPEATED_NAME)
        .card(name)
        .at(entry.place.clone())
        .help("remove one of them, or give `build --base` the flag --on-conflict keep|replace")
}

/// The cards that a file has already.
struct Base {
    store: Store,
    /// By the key that the game looks it up with, the number and place of the card that it finds.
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
        outline.scan(file, &mut |found| match found {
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
        let (is_index_sorted, positions) = order::describe(&titles, &index);
        let found =
            |&card: &usize| (lookup_key(&titles[card]), (card, Place::file(Arc::clone(name))));
        let names = index.iter().rev().map(found).collect();
        let stored = cards
            .into_iter()
            .map(|(at, range)| (outline.listings[at].name.clone(), file[range].to_vec()));
        let cards = titles.into_iter().zip(positions).zip(stored).map(|((a, b), c)| (a, b, c));
        Some(Self { store: Store::of(cards.collect()), names, is_index_sorted })
    }
}
