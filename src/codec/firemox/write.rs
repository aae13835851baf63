//! Putting encoded sections and cards together, with the offsets and the index.

use super::layout::{Content, IndexEntry, MAX_OFFSET, Name, OFFSET_SIZE, Offset, Section, Tables};
use crate::wire::node::Family;
use crate::wire::{
    self, EncodeError, EncodeFault, Field, Integer, U24, Untagged, encode, encode_with,
};

/// A file, from its sections with their numbers and its records in file order. `index` lists
/// positions in `cards`.
pub(super) fn assemble(
    tables: &Tables,
    sections: &[(u8, Vec<u8>)],
    cards: &[(&Name, Vec<u8>)],
    index: &[usize],
) -> Result<Vec<u8>, EncodeError> {
    let rules_end = OFFSET_SIZE + sections.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
    let index_start =
        rules_end + OFFSET_SIZE + cards.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
    if index_start > MAX_OFFSET {
        let fault = format!(
            "the rules and cards take {index_start} bytes, but an offset has three bytes and stops at 16 MiB ({})",
            MAX_OFFSET
        );
        return Err(EncodeError { path: String::new(), fault: EncodeFault::Invalid(fault) });
    }
    let offset = |at: usize| -> Offset { wire::Offset(U24::from_bits(at as u64)) };
    let (mut file, mut entries) =
        (Vec::with_capacity(index_start), Vec::with_capacity(cards.len()));
    for content in Content::all() {
        match content {
            Content::Section(id) => {
                sections
                    .iter()
                    .filter(|(it, _)| *it == id)
                    .for_each(|(_, bytes)| file.extend(bytes));
            }
            Content::CardsOffset => encode(&offset(rules_end), tables.layout(), &mut file)?,
            Content::IndexOffset => encode(&offset(index_start), tables.layout(), &mut file)?,
            Content::Cards => {
                for &(name, ref bytes) in cards {
                    entries.push(IndexEntry { name: name.clone(), offset: offset(file.len()) });
                    file.extend(bytes);
                }
            }
            Content::Index => {
                for entry in index.iter().filter_map(|&card| entries.get(card)) {
                    encode(entry, tables.layout(), &mut file)?;
                }
            }
        }
    }
    Ok(file)
}

/// The bytes of one record.
pub(super) fn bytes_of<T: Field<Tables, Args = ()>>(
    value: &T,
    tables: &Tables,
) -> Result<Vec<u8>, EncodeError> {
    let mut bytes = Vec::with_capacity(128);
    encode(value, tables.layout(), &mut bytes).map(|()| bytes)
}

/// The bytes of one section, which has no id byte.
pub(super) fn section_bytes(section: &Section, tables: &Tables) -> Result<Vec<u8>, EncodeError> {
    encode_with(&Untagged(section.clone()), section.id(), 0, tables.layout())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::firemox::Revision;

    #[test]
    fn the_index_may_start_at_the_last_offset_and_no_later() {
        let (tables, name) = (Tables::bare(Revision::A), Name::default());
        let with = |length| assemble(&tables, &[], &[(&name, vec![0; length])], &[0]);
        let room = MAX_OFFSET - 2 * OFFSET_SIZE;
        assert_eq!(with(room).unwrap()[..6], [0, 0, 3, 0xff, 0xff, 0xff]);
        assert!(with(room + 1).unwrap_err().to_string().contains("16 MiB"));
    }
}
