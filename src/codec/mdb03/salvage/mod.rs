//! Saving the whole cards of a damaged file.
//!
//! There is no index and there are no lengths, so damage shows only some way after it happened:
//! the card that it hit may still decode, with the wrong end. Salvage follows the cards while they
//! are credible, [searches](search) for the next sure one, and then judges the card before the gap.

mod search;

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::Arc;

use self::search::{DamagedFile, Trial};
use super::Reading;
use super::layout::Record;
use super::plausible::{Letter, has_short_lists, has_usual_head};
use crate::report::{Finding, Kind, Place, Report};
use crate::text::counted;

/// A card is believed if this many more decode after it, for each way in which it looks odd.
const CHAIN: usize = 4;

/// The bytes of a land with a name of three letters, and nothing in its lists.
const SHORTEST_CARD: usize = 9;

/// Gives each whole card to `keep`, and reports each range of bytes that is given up.
pub(super) fn salvage(
    file: &Arc<str>,
    bytes: &[u8],
    reading: &Reading,
    report: &mut Report,
    keep: &mut dyn FnMut(Record, Place),
) {
    let cards = whole_cards(DamagedFile { bytes, reading });
    let place = |range: Range<usize>| Place::bytes(file, range.start as u64..range.end as u64);
    let mut give_up = |range: Range<usize>, next: Option<&Record>| {
        let Range { start, end } = range;
        if start < end {
            let message = format!(
                "gave up {}: offsets {start}..{end} ({start:#x}..{end:#x})",
                counted(end - start, "byte")
            );
            let help = next.map(|next| {
                format!(
                    "the next card, `{}`, was found by trial: check that its name is whole",
                    next.name
                )
            });
            report.push(Finding::warning(message).at(place(range)).help(help));
        }
    };
    let (mut end, is_empty) = (usize::from(reading.header), cards.is_empty());
    for Trial { record, range } in cards {
        give_up(end..range.start, Some(&record));
        end = range.end;
        keep(record, place(range));
    }
    give_up(end..bytes.len(), None);
    if is_empty && bytes.len() != end {
        let finding = Finding::error("found no whole card").at(Place::file(Arc::clone(file)));
        report.push(finding.help(
            "the file may be laid out another way: `mdbtool probe` finds the reading that fits",
        ));
    }
}

/// An error if `record`, whose bytes these are, decodes only because a wrong count took in other cards.
#[inline]
pub(super) fn swallowed_cards(record: &Record, bytes: &[u8], reading: &Reading) -> Option<Finding> {
    let has_room = record.properties.len().max(record.types.len()) >= SHORTEST_CARD;
    let inner = (has_room || !has_short_lists(record)).then(|| {
        DamagedFile { bytes, reading }.find_card(record.name.as_bytes().len() + 1..bytes.len())
    })??;
    let message = format!(
        "card `{}` holds what looks like another card, `{}`",
        record.name, inner.record.name
    );
    Some(
        Finding::error(message)
            .kind(Kind::DAMAGED)
            .help("one of its counts is damaged: `mdbtool unpack --salvage` parts them"),
    )
}

fn whole_cards(file: DamagedFile) -> Vec<Trial> {
    let mut cards: Vec<Trial> = Vec::new();
    let mut at = usize::from(file.reading.header);
    let is_whole = LazyCell::new(move || file.has_chain_at(at, file.bytes.len()));
    while at < file.bytes.len() {
        let is_believed =
            |card: &Trial| (!file.is_noise(card) || *is_whole) && is_credible(file, card);
        if let Some(card) = file.card_at(at).filter(is_believed) {
            at = card.range.end;
            cards.push(card);
            continue;
        }
        let last = cards.pop_if(|last| last.range.end == at);
        let from = last.as_ref().map_or(at, Trial::body);
        let next = file
            .find_cards(from..file.bytes.len())
            .find(|next| next.range.start != at && !file.hides_a_card(next));
        let gap_end = next.as_ref().map_or(file.bytes.len(), |next| next.range.start);
        let last = last
            .filter(|last| at < gap_end && ends_where_it_seems(file, last, &cards, at..gap_end));
        at = next.as_ref().map_or(file.bytes.len(), |next| next.range.end);
        cards.extend(last.into_iter().chain(next));
    }
    cards
}

fn is_credible(file: DamagedFile, card: &Trial) -> bool {
    let oddities = [has_usual_head(&card.record, file.reading), has_short_lists(&card.record)]
        .into_iter()
        .filter(|usual| !usual);
    file.has_chain_at(card.range.end, CHAIN * oddities.count()) && !file.hides_a_card(card)
}

/// Whether `gap` is something else than the lost end of `last`, which follows `earlier`.
fn ends_where_it_seems(
    file: DamagedFile,
    last: &Trial,
    earlier: &[Trial],
    gap: Range<usize>,
) -> bool {
    let gap = &file.bytes[gap];
    let start = gap.iter().take_while(|&&byte| byte != 0).take(2).map(|&byte| Letter::of(byte));
    if [Letter::Capital, Letter::Small].starts_with(&start.collect::<Vec<_>>()) && gap[0] != 0 {
        return true;
    }
    let names_every_code = earlier.iter().rev().take(8).all(|card| file.has_no_unknown_codes(card));
    if names_every_code && !earlier.is_empty() && !file.has_no_unknown_codes(last) {
        return false;
    }
    // A card that ends early takes its last counts from the zeros of an operand block, and leaves more.
    let zeros = gap.iter().filter(|&&byte| byte == 0).count();
    let is_padding = zeros == gap.len() && last.range.end + zeros == file.bytes.len() && zeros > 64;
    !last.record.types.is_empty() || is_padding || zeros * 2 < gap.len() || !names_every_code
}
