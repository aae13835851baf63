//! Telling a Firemox file from any other.

use super::index::{entry_at, offset_at, starts_cards};
use super::rules::{Rules, read_front};
use crate::codec::firemox::Revision;
use crate::codec::firemox::layout::Section;
use crate::wire::FileBytes;

/// Whether a file that starts with `head` is a Firemox database. There is no magic number, so any
/// of several signs will do: damage to one leaves the others.
pub(crate) fn recognise(head: &[u8], is_whole: bool) -> bool {
    // This sign needs no copy of the bytes, and most files have it.
    if has_mana_pictures(head) {
        return true;
    }
    let head = &FileBytes::from(head.to_vec());
    let is_words = |text: &[u8]| text.len() >= 2 && text.iter().all(|byte| *byte >= b' ');
    let fronts = [Revision::A, Revision::B].map(|revision| read_front(head, revision));
    let has_opening = match &fronts[0].sections[..] {
        [
            (Section::Header { name, version, .. }, _),
            (Section::DatabaseProperties { properties }, _),
            ..,
        ] => {
            is_words(name.as_bytes())
                && is_words(version.0.as_bytes())
                && !properties.is_empty()
                && properties.iter().all(|it| it.storage.0 < 4 && is_words(it.name.as_bytes()))
        }
        _ => false,
    };
    let has_colors = fronts[0].sections.iter().any(|(section, _)| match section {
        Section::ColoredMana { pictures, .. } => (1..=5).all(|color| {
            pictures.iter().any(|it| it.color.0 == color && is_words(it.picture.0.as_bytes()))
        }),
        _ => false,
    });
    let has_offsets = |front: &Rules| {
        front.stated.is_some_and(|(_, to)| to > front.end && starts_cards(head, to))
    };
    has_opening || has_colors || fronts.iter().any(has_offsets) || is_whole && ends_in_index(head)
}

/// Whether an offset leads to an index that runs to the end, with plain names and rising offsets.
fn ends_in_index(file: &FileBytes) -> bool {
    const TRIES: usize = 16;
    let is_plain = |name: &[u8]| name.len() >= 3 && name.iter().all(|&byte| byte >= b' ');
    let is_index = |start: usize| {
        let (mut at, mut last) = (start, 0);
        while at < file.len() {
            match entry_at(file, at..file.len()) {
                Ok((entry, end))
                    if is_plain(entry.name.as_bytes())
                        && (last + 1..start).contains(&entry.offset) =>
                {
                    (at, last) = (end, entry.offset);
                }
                _ => return false,
            }
        }
        last > 0
    };
    let starts = (0..file.len()).filter(|&at| starts_cards(file, at));
    starts.take(TRIES).filter_map(|at| offset_at(file, at)).any(is_index)
}

/// The file names of the mana symbols stand close together near the start, each after its number.
fn has_mana_pictures(head: &[u8]) -> bool {
    const NEAR: usize = 4096;
    const ENOUGH: usize = 8;
    let is_name_end =
        |end: &&[u8]| matches!(end, [b'.', b'g', b'i', b'f', 0, 1..0x20, b'!'..=b'~']);
    head[..head.len().min(NEAR)].windows(7).filter(is_name_end).count() >= ENOUGH
}
