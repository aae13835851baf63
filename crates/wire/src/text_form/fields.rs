//! The text form of the toolkit's wrappers, offsets, lengths and checksums.

use std::io::Cursor;

use binrw::Endian;

use super::numbers::parse_integer;
use super::record::TextFields;
use super::strings::print_hex_words;
use super::{Choices, Printing, TextForm, document_fields, expected, parse_document};
use crate::node::{Form, ParseError, Term};
use crate::{
    At, Checksum, Compressed, Covered, EarlyChecksum, Integer, Last, Length, Mark, Nested, Node,
    Offset, OrUnknown, Prefixed, Slot, Tag, Tagged, Untagged, Varint, Within,
};

// Wrappers that add nothing to the text.
forms! {
    [T: TextForm] Box<T>:
        |value, printing| T::print(value, printing),
        |term| T::parse(term).map(Self::new),
        |choices| T::generate(choices).map(Self::new);
    [T: TextForm] Node<T>:
        |value, printing| T::print(value, printing),
        |term| T::parse(term).map(Self::from),
        |choices| T::generate(choices).map(Self::from);
    [T: TextForm] Nested<T>:
        |value, printing| T::print(value, printing),
        |term| T::parse(term).map(Self::from),
        |choices| T::generate(choices).map(Self::from);
    [T: TextForm] At<T>:
        |value, printing| value.0.print(printing),
        |term| T::parse(term).map(Self),
        |choices| T::generate(choices).map(Self);
    [T: TextForm] Last<T>:
        |value, printing| value.0.print(printing),
        |term| T::parse(term).map(Self),
        |choices| T::generate(choices).map(Self);
    [T: TextForm] Within<T>:
        |value, printing| value.0.print(printing),
        |term| T::parse(term).map(Self),
        |choices| T::generate(choices).map(Self);
    [T: Tagged + TextForm] Untagged<T>:
        |value, printing| value.0.print(printing),
        |term| T::parse(term).map(Self),
        |choices| generate_untagged(choices);
    [T: TextForm, C: Integer] Prefixed<T, C>:
        |value, printing| value.0.print(printing),
        |term| T::parse(term).map(Self::from),
        |choices| T::generate(choices).map(Self::from);
}

// Fields that are worked out on writing.
forms! {
    [] Mark:
        |_mark, _| Term::ABSENT,
        |term| left_out(term),
        |_| Some(Self::default());
    [N: Integer] Covered<N>:
        |_end, _| Term::ABSENT,
        |term| left_out(term),
        |_| Some(Self::default());
    [N: Integer] EarlyChecksum<N>:
        |checksum, printing| checksum.get().print(printing),
        |term| Checksum::parse(term).map(Self::from),
        |_| Some(Self::default());
    [N: Integer] Length<N>:
        |_length, _| Term::ABSENT,
        |term| left_out(term),
        |_| Some(Self::default());
}

fn left_out<T: Default>(term: &Term) -> Result<T, ParseError> {
    if term.is_absent() {
        Ok(T::default())
    } else {
        Err(expected("nothing, since it is worked out", term))
    }
}

fn generate_untagged<K: Tagged + TextForm>(choices: &mut Choices) -> Option<Untagged<K>> {
    let (value, mut tag) = (K::generate(choices)?, Cursor::new(Vec::new()));
    value.tag().write_tag(&mut tag, Endian::Big).ok()?;
    choices.note_tag(tag.into_inner());
    Some(Untagged(value))
}

/// Its value; or as `nth(3)`, only the rank of its data.
impl<N: Integer> TextForm for Offset<N> {
    fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
        let Some(ranks) = &printing.ranks else {
            printing.offsets.borrow_mut().push(self.get());
            return printing.arena.number(self.get());
        };
        let rank = ranks.partition_point(|&other| other < self.get());
        printing.arena.call("nth", &[printing.arena.number(rank)])
    }

    fn parse(term: &Term) -> Result<Self, ParseError> {
        match term.form {
            Form::Absent => Ok(Self::ranked(u64::MAX - 1)),
            Form::Call if term.is("nth") => parse_integer(term.part(0))
                .map(Self::ranked)
                .map_err(|_| expected("`nth(NUMBER)`", term)),
            _ => parse_integer(term).map(Self::new),
        }
    }

    fn generate(choices: &mut Choices) -> Option<Self> {
        Some(Self::ranked(choices.below(4) as u64))
    }
}

/// Its number; or if it has more bytes than it needs, `padded(NUMBER, LENGTH)`.
impl TextForm for Varint {
    fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
        match self.padded_to {
            0 => self.value.print(printing),
            length => {
                printing.arena.call("padded", &[self.value.print(printing), length.print(printing)])
            }
        }
    }

    fn parse(term: &Term) -> Result<Self, ParseError> {
        match term.parts {
            [value, length] if term.is("padded") => {
                Ok(Self { value: parse_integer(value)?, padded_to: parse_padding(length)? })
            }
            _ => parse_integer::<u64>(term).map(Self::from),
        }
    }

    fn generate(choices: &mut Choices) -> Option<Self> {
        u64::generate(choices).map(Self::from)
    }
}

/// Its value; or if its length has more bytes than it needs, `padded(value: ..., length_size: 5)`.
impl<T: TextForm> TextForm for Prefixed<T, Varint> {
    fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
        match self.1.padded_to {
            length if length == 0 || printing.is_for_comparing => self.0.print(printing),
            length => printing.call(
                "padded",
                &[
                    self.0.print(printing).named("value"),
                    length.print(printing).named("length_size"),
                ],
            ),
        }
    }

    fn parse(term: &Term) -> Result<Self, ParseError> {
        if !term.is("padded") || term.get("length_size").is_absent() {
            return T::parse(term).map(Self::from);
        }
        let fields = TextFields::of_call(term, &["value", "length_size"])?;
        let padded_to = fields.parse("length_size", parse_padding)?;
        Ok(Self(fields.parse("value", T::parse)?, Varint { value: 0, padded_to }))
    }

    fn generate(choices: &mut Choices) -> Option<Self> {
        T::generate(choices).map(Self::from)
    }
}

fn parse_padding(term: &Term) -> Result<u8, ParseError> {
    let length = parse_integer(term).ok().filter(|&length| length <= Varint::MAX_LENGTH);
    length.ok_or_else(|| expected("a length of at most 10", term))
}

/// Nothing if it is right, and otherwise `wrong(NUMBER)`.
impl<N: Integer> TextForm for Checksum<N> {
    fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
        match self {
            Self::Right => Term::ABSENT,
            Self::Wrong(stored) => {
                printing.arena.call("wrong", &[printing.arena.number(stored.get())])
            }
        }
    }

    fn parse(term: &Term) -> Result<Self, ParseError> {
        match term.parts {
            [stored] if term.is("wrong") => parse_integer(stored).map(Self::Wrong),
            _ => left_out(term),
        }
    }

    fn generate(_: &mut Choices) -> Option<Self> {
        Some(Self::Right)
    }
}

/// Its value, and the compressed bytes, which are used as long as they still unpack to that.
impl<T: TextForm> TextForm for Compressed<T> {
    fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
        if printing.is_for_comparing {
            return self.unpacked.root.print(printing);
        }
        let [value, gaps, skipped] = document_fields(&self.unpacked, "value", printing);
        // One word is one line, so that an edit makes a small difference.
        let stored = print_hex_words(&self.stored, self.stored.len().max(1), printing);
        printing.call("", &[value, gaps, skipped, stored.named("stored")])
    }

    fn parse(term: &Term) -> Result<Self, ParseError> {
        let fields = TextFields::new(term, &["value", "gaps", "skipped", "stored"])?;
        let unpacked = parse_document(&fields, "value", Endian::Big)?;
        Ok(Self::of(unpacked, fields.parse("stored", u8::parse_items)?))
    }

    fn generate(choices: &mut Choices) -> Option<Self> {
        T::generate(choices).map(Self::from)
    }
}

impl<K: Tagged<Tag: TextForm> + TextForm, T: TextForm> TextForm for OrUnknown<K, T> {
    fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
        match self {
            Self::Known(known) => known.print(printing),
            Self::Unknown(tag, value) => printing.call(
                "unknown",
                &[tag.print(printing).named("kind"), value.print(printing).named("value")],
            ),
        }
    }

    fn parse(term: &Term) -> Result<Self, ParseError> {
        if !term.is("unknown") || term.get("kind").is_absent() {
            return K::parse(term).map(Self::Known);
        }
        let fields = TextFields::of_call(term, &["kind", "value"])?;
        Ok(Self::Unknown(fields.parse("kind", K::Tag::parse)?, fields.parse("value", T::parse)?))
    }

    fn generate(choices: &mut Choices) -> Option<Self> {
        if choices.below(4) < 3 {
            return K::generate(choices).map(Self::Known);
        }
        // As a field of its own, it does not take the tag that it gave this record the last time.
        let tag = choices.field(Slot::field("kind"), K::Tag::generate)?;
        Some(Self::Unknown(tag, T::generate(choices)?))
    }
}
