//! A file as parts: each section of the rules, each card, and the index.

use std::collections::HashMap;
use std::io;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::ability;
use super::database::Database;
use super::layout::{CardRecord, Content, IndexEntry, Offset, Section};
use super::read::{FileFault, Found, Outline, Piece};
use super::to_card::Converter;
use crate::codec::parallel::BATCH_BYTES;
use crate::text::counted;
use crate::wire::binrw::BinRead;
use crate::wire::{
    Atlas, DecodeError, DecodeFault, Edit, EditError, Endian, FileBytes, Heading, Part, PartKind,
    Parts, Role, Slot, Untagged,
};

/// Explains any part of a file that is held in memory.
pub(super) struct Explained {
    file: FileBytes,
    converter: Converter,
    headings: Vec<Heading>,
    /// For each heading, what it holds and the first fault that the reader found there.
    pieces: Vec<(Option<Content>, Option<Box<FileFault>>)>,
    listed: usize,
    definitions: OnceLock<Definitions>,
}

/// For a section and a name, the offset at which that section defines the name.
type Definitions = HashMap<(&'static str, String), u64>;

/// The sections that define things, each with the end of the path of a name that it defines.
const DEFINING: [(&str, &str); 3] = [
    ("shared-tests", "].name"),
    ("shared-abilities", "].name"),
    ("objects", ".parts[0].modifier.name"),
];

impl Explained {
    pub(super) fn new(file: FileBytes) -> Self {
        let outline = Outline::of(&file);
        let (mut cards, mut index_faults) = (Vec::new(), Vec::new());
        outline.find_cards(&file, &mut |found| match found {
            Found::Card { listing, range, .. } => cards.push((Piece::card(range, listing), None)),
            Found::Damage(piece, fault) => cards.push((piece, Some(Box::new(fault)))),
            Found::Fault(fault) => index_faults.push(fault),
        });
        let mut pieces: Vec<_> = outline.front.iter().map(|piece| (piece.clone(), None)).collect();
        pieces.extend(cards);
        let mut faults = [&outline.faults[..], &index_faults].concat();
        if outline.cards.end < file.len() {
            pieces.push((Piece::new(outline.cards.end..file.len(), Content::Index), None));
        }
        // The other faults are those of the rules, the offsets or the index, and never of a card.
        let others = pieces.iter_mut().filter(|(piece, _)| piece.content != Some(Content::Cards));
        let mut others: Vec<_> = others.collect();
        faults.sort_by_key(|fault| fault.at);
        for fault in faults {
            let at = others.partition_point(|(piece, _)| piece.range.end <= fault.at);
            let last = others.len().saturating_sub(1);
            if let Some((_, first)) = others.get_mut(at.min(last)) {
                first.get_or_insert_with(|| Box::new(fault));
            }
        }
        let mut cards = 0;
        let heading = |(Piece { range, content, listing }, _): &(Piece, _)| {
            let (kind, name) = match content {
                Some(Content::Cards) => {
                    cards += 1;
                    (
                        PartKind::Item { noun: "card", number: cards },
                        outline.card_name(*listing, range.start),
                    )
                }
                Some(content) => (PartKind::Section, content.slot().name.to_owned()),
                None => (PartKind::Unread, "unread".to_owned()),
            };
            Heading { kind, name, range: range.start as u64..range.end as u64 }
        };
        Self {
            headings: pieces.iter().map(heading).collect(),
            pieces: pieces.into_iter().map(|(piece, fault)| (piece.content, fault)).collect(),
            listed: outline.listings.len(),
            converter: Converter::new(outline.tables),
            definitions: OnceLock::new(),
            file,
        }
    }

    fn find_definitions(&self) -> Definitions {
        let (mut definitions, mut rules) = (Definitions::new(), Part::default());
        for (section, field) in DEFINING {
            let is_section = |it: &Heading| it.kind == PartKind::Section && it.name == section;
            let Some(index) = self.headings.iter().position(is_section) else { continue };
            self.explain(index, &mut rules);
            let mut leaves = rules.spans.leaves();
            while let Some((leaf, path)) = leaves.next_leaf() {
                // The depth tells the name of a definition from the names inside it.
                if path.ends_with(field) && leaf.depth <= 1 + field.matches('.').count() {
                    definitions.entry((section, leaf.value.to_string())).or_insert(leaf.offset);
                }
            }
        }
        definitions
    }

    /// Fills `part` with the one at `index`. `file` is the bytes, as this thread holds them.
    fn fill(&self, file: &FileBytes, index: usize, part: &mut Part) {
        let (Some(heading), Some((content, fault))) =
            (self.headings.get(index), self.pieces.get(index))
        else {
            part.begin(PartKind::Unread, 0);
            return;
        };
        let range = &heading.range;
        part.begin(heading.kind, range.start);
        part.heading.name.push_str(&heading.name);
        let content = content.filter(|_| part.wants_spans() || fault.is_some());
        let error =
            content.and_then(|content| self.read_piece(file, content, range.end, part).err());
        // The reader decides where the fault is. Reading the part again only adds the field's path.
        part.damage = fault.as_ref().map(|fault| {
            let (offset, fault) = (fault.at as u64, DecodeFault::Invalid(fault.message.clone()));
            error.filter(|error| error.offset == offset).unwrap_or_else(|| DecodeError {
                offset,
                path: String::new(),
                fault,
            })
        });
        part.advice = Some("`mdbtool unpack --salvage` saves the whole cards");
        part.finish(self.file.get(range.start as usize..range.end as usize).unwrap_or_default());
    }

    /// Adds the spans of a `T` to those of `part`, whose bytes end at `end`.
    fn read<'a, T: BinRead<Args<'a>: Clone>>(
        file: &FileBytes,
        (root, args): (Slot, T::Args<'a>),
        end: u64,
        part: &mut Part,
    ) -> Result<T, DecodeError> {
        let room = part.spans.end().unwrap_or(part.heading.range.start) as usize..end as usize;
        let read = file.decode(room, root, Endian::Big, args, Some(&mut part.spans));
        read.map(|(value, _)| value)
    }

    fn read_piece(
        &self,
        file: &FileBytes,
        content: Content,
        end: u64,
        part: &mut Part,
    ) -> Result<(), DecodeError> {
        let (slot, tables) = (content.slot(), (&self.converter.tables,));
        match content {
            Content::Section(id) => {
                if let Untagged(Section::Header { name, .. }) =
                    Self::read::<Untagged<Section>>(file, (slot, (id, tables)), end, part)?
                {
                    part.summary =
                        format!("{name}  Firemox revision {}", self.converter.tables.revision);
                }
            }
            Content::CardsOffset | Content::IndexOffset => {
                _ = Self::read::<Offset>(file, (slot, ()), end, part)?
            }
            Content::Cards => {
                let index = part.heading.kind.numbered().map_or(0, |(_, number)| number - 1);
                let record: CardRecord = Self::read(file, (slot.item(index), tables), end, part)?;
                part.summary = self.converter.to_card(String::new(), &record).summary();
                if part.wants_summaries() {
                    ability::add_sentences(&record, &self.converter.tables, &mut part.spans);
                }
            }
            Content::Index => {
                part.summary = counted(self.listed, "card");
                // The entry after the last whole one is read too, to show how far it goes.
                for entry in 0..=self.listed {
                    if part.spans.end() != Some(end) {
                        Self::read::<IndexEntry>(file, (slot.item(entry), tables), end, part)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Atlas for Explained {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn explain(&self, index: usize, part: &mut Part) {
        self.fill(&self.file, index, part);
    }

    fn definition(&self, part: &Part, leaf: usize) -> Option<u64> {
        let name = part.spans.get(leaf).filter(|span| span.role == Role::Name)?;
        let before = part.spans.get(leaf.checked_sub(1)?)?;
        let section = match (before.symbol, name.name) {
            (Some("referenced-test"), _) => "shared-tests",
            (Some("referenced-ability"), _) => "shared-abilities",
            (_, "object") => "objects",
            _ => return None,
        };
        let definitions = self.definitions.get_or_init(|| self.find_definitions());
        definitions.get(&(section, name.value.to_string())).copied()
    }

    fn edited(&self, edits: &[Edit]) -> Result<Vec<u8>, EditError> {
        let was_sorted = Database::recover(&self.file).0.is_index_sorted();
        let (mut database, faults) = Database::recover(&self.file.edited(edits));
        if was_sorted {
            database.sort_index();
        }
        match faults.into_iter().next() {
            Some(fault) => {
                Err(EditError::Refused(format!("the file would not read back: {}", fault.message)))
            }
            None => Ok(database.encode()?),
        }
    }
}

/// Explains some of the parts of a file, from front to back.
pub(super) struct InFileOrder {
    explained: Arc<Explained>,
    file: FileBytes,
    /// The indexes of the parts that are left.
    left: Range<usize>,
}

impl InFileOrder {
    pub(super) fn new(file: FileBytes) -> Self {
        let explained = Arc::new(Explained::new(file.clone()));
        Self { left: 0..explained.headings.len(), explained, file }
    }
}

impl Parts for InFileOrder {
    fn next_part(&mut self, part: &mut Part) -> io::Result<bool> {
        self.next_wanted(part, &|_| true)
    }

    fn next_batch(&mut self) -> io::Result<Option<Box<dyn Parts + Send>>> {
        let headings = &self.explained.headings[self.left.clone()];
        let Some(first) = headings.first() else { return Ok(None) };
        let end = first.range.start + BATCH_BYTES as u64;
        let start = self.left.start;
        self.left.start += headings.partition_point(|heading| heading.range.start < end);
        let (explained, file) = (Arc::clone(&self.explained), self.file.for_another_thread());
        Ok(Some(Box::new(Self { explained, file, left: start..self.left.start })))
    }

    fn next_wanted(
        &mut self,
        part: &mut Part,
        wanted: &dyn Fn(&Heading) -> bool,
    ) -> io::Result<bool> {
        let found = self.left.find(|&index| wanted(&self.explained.headings[index]));
        let Some(index) = found else { return Ok(false) };
        self.explained.fill(&self.file, index, part);
        Ok(true)
    }
}
