//! The text form of Rust's, binrw's and the toolkit's own types.

use std::io::Cursor;
use std::num::NonZero;

use binrw::{Endian, NullString, NullWideString};

use super::record::TextFields;
use super::{Choices, Printing, TextForm, document_fields, expected, parse_document};
use crate::inspect::{parse_bytes, parse_number};
use crate::node::{Arena, Form, ParseError, Term};
use crate::{
    At, Blob, Checksum, Compressed, Conditional, Counted, Covered, EarlyChecksum, I24, Integer,
    Last, Latin1, Length, List, Mark, MaybeAt, Nested, Node, Offset, OrUnknown, Padding, Prefixed,
    Slot, Tag, Tagged, Text, ToEnd, U24, Untagged, Varint, Within,
};

/// How many bytes stand in one word of hex digits. Such a word has a line of its own.
const BYTES_PER_WORD: usize = 32;

pub(super) fn print_hex<'t>(bytes: &[u8], printing: &Printing<'t>) -> Term<'t> {
    print_hex_words(bytes, BYTES_PER_WORD, printing)
}

fn print_hex_words<'t>(bytes: &[u8], per_word: usize, printing: &Printing<'t>) -> Term<'t> {
    let word = |bytes: &[u8]| {
        let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
        let digits: String =
            digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect();
        Term::word(printing.arena.str(&digits))
    };
    Term::call("hex", printing.arena.collect(bytes.chunks(per_word).map(word)))
}

/// Bytes as a string if they are UTF-8, and otherwise in hex.
fn print_text<'t>(bytes: &[u8], printing: &Printing<'t>) -> Term<'t> {
    match str::from_utf8(bytes) {
        Ok(text) => Term::text(printing.arena.str(text)),
        Err(_) => print_hex(bytes, printing),
    }
}

fn parse_text_or_hex(term: &Term) -> Result<Vec<u8>, ParseError> {
    if term.form == Form::Text {
        return Ok(term.word.into());
    }
    if !term.is("hex") {
        return Err(expected("text in double quotes, or `hex(...)`", term));
    }
    let word =
        |word: &Term| parse_bytes(word.word).ok_or_else(|| expected("pairs of hex digits", word));
    Ok(term.parts.iter().map(word).collect::<Result<Vec<_>, _>>()?.concat())
}

fn print_word<'t>(value: impl std::fmt::Debug, printing: &Printing<'t>) -> Term<'t> {
    Term::word(printing.arena.str(&format!("{value:?}")))
}

fn parse_integer<N: Integer>(term: &Term) -> Result<N, ParseError> {
    let number = parse_number(term.word).filter(|_| term.form == Form::Word).and_then(N::new);
    number.ok_or_else(|| expected(&format!("a number that fits in {} bits", 8 * N::SIZE), term))
}

macro_rules! integers {
    ($($ty:ty $({ $($item:item)+ })?),+) => {$(
        impl TextForm for $ty {
            fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
                printing.arena.number(Integer::get(*self))
            }

            fn parse(term: &Term) -> Result<Self, ParseError> {
                parse_integer(term)
            }

            fn generate(choices: &mut Choices) -> Option<Self> {
                Some(Self::from_bits(choices.number(<Self as Integer>::SIZE)))
            }

            $($($item)+)?
        }
    )+};
}

integers!(u16, u32, u64, i8, i16, i32, i64, U24, I24, u8 {
    fn print_items<'t>(items: &[u8], printing: &Printing<'t>) -> Term<'t> {
        let is_word = !items.is_empty() && items.iter().all(|byte| matches!(byte, b' '..=b'~'));
        if is_word { print_text(items, printing) } else { print_hex(items, printing) }
    }

    fn parse_items(term: &Term) -> Result<Vec<u8>, ParseError> {
        if term.is_absent() { Ok(Vec::new()) } else { parse_text_or_hex(term) }
    }
});

macro_rules! words {
    ($($ty:ty),+) => {$(
        impl TextForm for $ty {
            fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
                print_word(self, printing)
            }

            fn parse(term: &Term) -> Result<Self, ParseError> {
                term.as_number().ok_or_else(|| expected(concat!("a `", stringify!($ty), "`"), term))
            }

            fn generate(choices: &mut Choices) -> Option<Self> {
                let number = choices.number(0);
                let words = [number.to_string(), "1".to_owned(), (number > 1).to_string()];
                words.iter().find_map(|word| word.parse().ok())
            }
        }
    )+};
}

words!(u128, i128, usize, isize, bool, NonZero<u8>, NonZero<u16>, NonZero<u32>, NonZero<u64>);

/// There are many NaNs, so each is `nan(BITS)`.
macro_rules! floats {
    ($($ty:ty),+) => {$(
        impl TextForm for $ty {
            fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
                if !self.is_nan() {
                    return print_word(self, printing);
                }
                let bits = print_word(format_args!("{:#x}", self.to_bits()), printing);
                printing.arena.call("nan", &[bits])
            }

            fn parse(term: &Term) -> Result<Self, ParseError> {
                match term.parts {
                    [bits] if term.is("nan") => parse_integer(bits).map(Self::from_bits),
                    _ => term.as_number().ok_or_else(|| expected("a number", term)),
                }
            }

            fn generate(choices: &mut Choices) -> Option<Self> {
                Some(Self::from_bits(Integer::from_bits(choices.bits())))
            }
        }
    )+};
}

floats!(f32, f64);

/// Implements the trait with one expression for each of its functions.
macro_rules! forms {
    ($([$($generics:tt)*] $ty:ty: |$value:ident, $printing:pat_param| $print:expr, |$term:ident| $parse:expr, |$choices:pat_param| $generate:expr;)+) => {$(
        impl<$($generics)*> TextForm for $ty {
            fn print<'t>(&self, $printing: &Printing<'t>) -> Term<'t> {
                let $value = self;
                $print
            }

            fn parse($term: &Term) -> Result<Self, ParseError> {
                $parse
            }

            fn generate($choices: &mut Choices) -> Option<Self> {
                $generate
            }
        }
    )+};
}

// Strings and bytes.
forms! {
    [] String:
        |text, printing| print_text(text.as_bytes(), printing),
        |term| parse_string(term),
        |choices| Some(choices.letters());
    [] NullString:
        |text, printing| print_text(text, printing),
        |term| parse_text_or_hex(term).map(Self),
        |choices| Some(choices.letters().into());
    [] NullWideString:
        |text, printing| print_wide(text, printing),
        |term| parse_wide(term),
        |choices| Some(choices.letters().into());
    [] Text:
        |text, printing| print_text(text, printing),
        |term| parse_text_or_hex(term).map(Self::from),
        |choices| Some(choices.letters().as_str().into());
    [] Latin1:
        |text, printing| text.to_string().print(printing),
        |term| parse_latin1(term),
        |choices| choices.letters().as_str().try_into().ok();
    [] Blob:
        |bytes, printing| print_list(bytes, printing),
        |term| u8::parse_items(term).map(Self::from),
        |choices| Vec::generate(choices).map(Self::from);
    [] Padding:
        |bytes, printing| print_padding(bytes, printing),
        |term| u8::parse_items(term).map(Self::from),
        |_| Some(Self::default());
}

// Lists and optional values.
forms! {
    [T: TextForm] Vec<T>:
        |items, printing| print_list(items, printing),
        |term| parse_list(term),
        |choices| generate_list(choices);
    [T: TextForm, const N: usize] [T; N]:
        |items, printing| T::print_items(items, printing),
        |term| parse_array(term),
        |choices| generate_array(choices);
    [T: TextForm, C] List<T, C>:
        |items, printing| print_list(items, printing),
        |term| parse_list(term).map(Self::from),
        |choices| generate_list(choices).map(Self::from);
    [T: TextForm] Counted<T>:
        |items, printing| print_list(items, printing),
        |term| parse_list(term).map(Self),
        |choices| generate_list(choices).map(Self);
    [T: TextForm] ToEnd<T>:
        |items, printing| print_list(&items.0, printing),
        |term| parse_list(term).map(Self),
        |choices| generate_list(choices).map(Self);
    [T: TextForm] Option<T>:
        |value, printing| print_option(value.as_ref(), printing),
        |term| parse_option(term),
        |choices| generate_option(choices);
    [T: TextForm] Conditional<T>:
        |value, printing| value.0.print(printing),
        |term| parse_option(term).map(Self),
        |choices| generate_option(choices).map(Self);
    [T: TextForm] MaybeAt<T>:
        |value, printing| value.0.print(printing),
        |term| parse_option(term).map(Self),
        |choices| generate_option(choices).map(Self);
}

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

fn parse_string(term: &Term) -> Result<String, ParseError> {
    String::from_utf8(parse_text_or_hex(term)?).map_err(|_| expected("UTF-8", term))
}

/// UTF-16 as a string, or if it has a lone surrogate as a list of numbers.
fn print_wide<'t>(units: &[u16], printing: &Printing<'t>) -> Term<'t> {
    String::from_utf16(units).map_or_else(|_| print_list(units, printing), |it| it.print(printing))
}

fn parse_wide(term: &Term) -> Result<NullWideString, ParseError> {
    match term.form {
        Form::List => parse_list(term).map(NullWideString),
        _ => parse_string(term).map(NullWideString::from),
    }
}

fn parse_latin1(term: &Term) -> Result<Latin1, ParseError> {
    Latin1::try_from(&*parse_string(term)?).map_err(|fault| ParseError {
        range: term.range(),
        message: fault.to_string(),
        help: None,
    })
}

fn print_padding<'t>(bytes: &[u8], printing: &Printing<'t>) -> Term<'t> {
    if bytes.iter().all(|&byte| byte == 0) { Term::ABSENT } else { print_hex(bytes, printing) }
}

fn print_list<'t, T: TextForm>(items: &[T], printing: &Printing<'t>) -> Term<'t> {
    if items.is_empty() { Term::ABSENT } else { T::print_items(items, printing) }
}

fn parse_list<T: TextForm>(term: &Term) -> Result<Vec<T>, ParseError> {
    if term.is_absent() { Ok(Vec::new()) } else { T::parse_items(term) }
}

fn parse_array<T: TextForm, const N: usize>(term: &Term) -> Result<[T; N], ParseError> {
    T::parse_items(term)?.try_into().map_err(|_| expected(&format!("{N} items"), term))
}

fn generate_list<T: TextForm>(choices: &mut Choices) -> Option<Vec<T>> {
    let count = choices.length();
    choices.items(count)
}

fn generate_array<T: TextForm, const N: usize>(choices: &mut Choices) -> Option<[T; N]> {
    // Only an array of bytes parses a tag, which is given as hex.
    let arena = Arena::new();
    let tag =
        choices.tag(N).and_then(|tag| parse_array(&print_hex(&tag, &Printing::new(&arena))).ok());
    tag.or_else(|| choices.items(N)?.try_into().ok())
}

fn generate_option<T: TextForm>(choices: &mut Choices) -> Option<Option<T>> {
    if choices.below(2) == 0 { Some(None) } else { T::generate(choices).map(Some) }
}

fn generate_untagged<K: Tagged + TextForm>(choices: &mut Choices) -> Option<Untagged<K>> {
    let (value, mut tag) = (K::generate(choices)?, Cursor::new(Vec::new()));
    value.tag().write_tag(&mut tag, Endian::Big).ok()?;
    choices.note_tag(tag.into_inner());
    Some(Untagged(value))
}

/// A value that is there but has no text of its own, such as an empty list.
const PRESENT: Term = Term::word("present");

fn print_option<'t, T: TextForm>(value: Option<&T>, printing: &Printing<'t>) -> Term<'t> {
    match value.map(|value| value.print(printing)) {
        Some(term) if term.is_absent() => PRESENT,
        term => term.unwrap_or_default(),
    }
}

fn parse_option<T: TextForm>(term: &Term) -> Result<Option<T>, ParseError> {
    match term.form {
        Form::Absent => Ok(None),
        _ if *term == PRESENT => T::parse(&Term::ABSENT).or_else(|_| T::parse(term)).map(Some),
        _ => T::parse(term).map(Some),
    }
}

impl<A: TextForm, B: TextForm> TextForm for (A, B) {
    fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
        printing.call("", &[self.0.print(printing).named("0"), self.1.print(printing).named("1")])
    }

    fn parse(term: &Term) -> Result<Self, ParseError> {
        let fields = TextFields::new(term, &["0", "1"])?;
        Ok((fields.parse("0", A::parse)?, fields.parse("1", B::parse)?))
    }

    fn generate(choices: &mut Choices) -> Option<Self> {
        Some((A::generate(choices)?, B::generate(choices)?))
    }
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
