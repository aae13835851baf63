//! A file as parts: each section of the rules, each card, and the index.

use super::layout::{CardRecord, IndexEntry, Section};
use super::survey::{Content, Piece, Survey};
use super::tables::Tables;
use super::to_card::Converter;
use super::values::Offset;
use crate::wire::{Atlas, DecodeError, DecodeFault, Field, Heading, Part, PartKind, Slot, decode};

/// Explains any part of a file that is held in memory.
pub(super) struct Explained {
    file: Vec<u8>,
    converter: Converter,
    pieces: Vec<Piece>,
    headings: Vec<Heading>,
    /// What the survey found wrong, by offset.
    faults: Vec<(usize, String)>,
    listed: usize,
}

impl Explained {
    pub(super) fn new(file: Vec<u8>) -> Self {
        let survey = Survey::of(&file);
        let (pieces, faults) = survey.pieces(&file);
        let mut cards = 0;
        let heading = |Piece { range, content }: &Piece| {
            let (kind, name) = match *content {
                Content::Card { listing } => {
                    cards += 1;
                    (PartKind::Card(cards), survey.card_name(listing, range.start))
                }
                Content::Unread => (PartKind::Unread, "unread".to_owned()),
                _ => (PartKind::Section, slot(content).name.to_owned()),
            };
            Heading { kind, name, range: range.start as u64..range.end as u64 }
        };
        let headings = pieces.iter().map(heading).collect();
        let faults = survey.faults.into_iter().chain(faults);
        let mut faults: Vec<_> = faults.map(|fault| (fault.at, fault.message)).collect();
        faults.sort_by_key(|&(at, _)| at);
        let listed = survey.listings.len();
        Self { file, converter: Converter::new(survey.tables), pieces, headings, faults, listed }
    }

    /// Adds the spans of a `T` to those of `part`, whose bytes are `bytes`.
    fn read<T: Field<Tables, Args = ()>>(
        &self,
        slot: Slot,
        bytes: &[u8],
        part: &mut Part,
    ) -> Result<T, DecodeError> {
        let start = part.heading.range.start;
        let at = part.spans.end().unwrap_or(start);
        let rest = bytes.get((at - start) as usize..).unwrap_or_default();
        decode(rest, at, slot, self.converter.tables.layout(), Some(&mut part.spans))
            .map(|(value, _)| value)
    }

    fn read_piece(
        &self,
        content: &Content,
        bytes: &[u8],
        part: &mut Part,
    ) -> Result<(), DecodeError> {
        let slot = slot(content);
        match (content, part.heading.kind) {
            (Content::Section(_), _) => {
                if let Section::Header { name, .. } = self.read(slot, bytes, part)? {
                    part.summary =
                        format!("{name}  Firemox revision {}", self.converter.tables.revision);
                }
            }
            (Content::CardsOffset | Content::IndexOffset, _) => {
                _ = self.read::<Offset>(slot, bytes, part)?
            }
            (_, PartKind::Card(number)) => {
                let record: CardRecord = self.read(slot.item(number - 1), bytes, part)?;
                part.summary = self.converter.to_card(String::new(), &record).summary();
            }
            (Content::Index, _) => {
                part.summary = crate::text::counted(self.listed, "card");
                let end = part.heading.range.start + bytes.len() as u64;
                // The entry after the last whole one is read too, to show how far it goes.
                for entry in 0..=self.listed {
                    if part.spans.end() != Some(end) {
                        self.read::<IndexEntry>(slot.item(entry), bytes, part)?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// What is wrong with a part whose fields all read, if anything is.
    fn blemish(&self, piece: &Piece, part: &Part) -> Option<DecodeError> {
        let first = self.faults.get(self.faults.partition_point(|&(at, _)| at < piece.range.start));
        let explained = part.spans.end().map_or(piece.range.start, |end| end as usize);
        let (at, message) = match first.filter(|(at, _)| {
            piece.range.contains(at) || *at == self.file.len() && *at == piece.range.end
        }) {
            Some((at, message)) => (*at, message.clone()),
            None if explained < piece.range.end => {
                (explained, "no field owns the bytes from here on".to_owned())
            }
            None => return None,
        };
        Some(DecodeError {
            offset: at as u64,
            path: String::new(),
            fault: DecodeFault::Invalid(message),
        })
    }
}

impl Atlas for Explained {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn explain(&self, index: usize, part: &mut Part) {
        let (Some(heading), Some(piece)) = (self.headings.get(index), self.pieces.get(index))
        else {
            return part.begin(PartKind::Unread, 0);
        };
        let bytes = self.file.get(piece.range.clone()).unwrap_or_default();
        part.begin(heading.kind, heading.range.start);
        part.heading.name.push_str(&heading.name);
        part.damage = self
            .read_piece(&piece.content, bytes, part)
            .err()
            .or_else(|| self.blemish(piece, part));
        part.finish(bytes);
    }
}

/// The first step of the paths of a piece's fields.
fn slot(content: &Content) -> Slot {
    Slot::field(match *content {
        Content::Section(id) => return Section::slot(id),
        Content::CardsOffset => "cards-offset",
        Content::IndexOffset => "index-offset",
        Content::Card { .. } => "cards",
        Content::Index => "index",
        Content::Unread => "unread",
    })
}
