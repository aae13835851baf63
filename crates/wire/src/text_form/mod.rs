//! A file as text that builds back, in the notation of [`node`](crate::node).

/// Implements [`TextForm`] with one expression for each of its functions.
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

#[allow(missing_docs, reason = "only the attribute uses these")]
pub(crate) mod bits;
mod fields;
mod generate;
mod lists;
mod numbers;
#[allow(missing_docs, reason = "only the attribute uses these")]
pub(crate) mod record;
mod strings;

use std::cell::{Cell, RefCell};

use binrw::{BinRead, Endian};
use thiserror::Error;

pub use self::generate::{Choices, generate};
use self::record::TextFields;
use crate::node::{Arena, Form, ParseError, Term};
use crate::{Annotated, Blob, DecodeError, Document, EncodeError, EncodeFault};

/// A value that has a text form. `#[annotate]` implements it.
pub trait TextForm: Sized {
    /// The value as text. [`Term::ABSENT`] leaves its field out.
    fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t>;

    /// The value that `term` stands for. A field that is left out is [`Term::ABSENT`].
    fn parse(term: &Term) -> Result<Self, ParseError>;

    /// Makes up a value, for [`generate`](fn@generate). `None` if the type cannot.
    fn generate(_choices: &mut Choices) -> Option<Self> {
        None
    }

    /// A list of such values. Bytes have a shorter form than numbers have.
    #[doc(hidden)]
    fn print_items<'t>(items: &[Self], printing: &Printing<'t>) -> Term<'t> {
        let term = |item: &Self| match item.print(printing) {
            absent if absent.is_absent() => Term::word(NOTHING),
            term => term,
        };
        Term::list(printing.arena.collect(items.iter().map(term)))
    }

    /// Undoes [`print_items`](Self::print_items).
    #[doc(hidden)]
    fn parse_items(term: &Term) -> Result<Vec<Self>, ParseError> {
        if term.form != Form::List {
            return Err(expected("a list in `[` and `]`", term));
        }
        let item =
            |it: &Term| Self::parse(if *it == Term::word(NOTHING) { &Term::ABSENT } else { it });
        term.parts.iter().map(item).collect()
    }
}

/// In a list, an item that would be left out as a field.
const NOTHING: &str = "_";

/// What [`TextForm::print`] needs.
#[derive(Debug)]
pub struct Printing<'t> {
    /// Holds the terms.
    pub arena: &'t Arena,
    /// The value of every offset in ascending order, if they are printed as their rank among those.
    ranks: Option<Vec<u64>>,
    offsets: RefCell<Vec<u64>>,
    /// The first field whose type has no text form.
    formless: Cell<Option<&'static str>>,
    /// Whether all that moves or is compressed anew on writing is left out.
    is_for_comparing: bool,
}

/// Why a file cannot be made text, or a text a file.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextError {
    /// The file is damaged.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// The declaration does not allow for it.
    #[error("{0}")]
    Unsupported(String),
    /// The text is wrong.
    #[error("line {line}: {message}")]
    Text {
        /// The number of the line, from 1.
        line: usize,
        /// What is wrong there.
        message: String,
        /// How to mend it.
        help: Option<String>,
    },
}

/// The text form of `file`. It is tested to [`build`] the same bytes.
///
/// It has no lengths, no checksums that are right, and for each offset only the order of its data,
/// so a small edit makes a small difference. A file whose data overlaps or has gaps keeps its offsets.
pub fn unpack<T>(file: &[u8], endian: Endian) -> Result<String, TextError>
where
    T: Annotated + TextForm,
    for<'a> <T as BinRead>::Args<'a>: Default,
{
    let (document, arena) = (Document::<T>::decode(file, endian)?, Arena::new());
    let mut printing = Printing::new(&arena);
    let with_offsets = print_document(&document, &printing);
    if let Some(field) = printing.formless.get() {
        // No text form would help a type that cannot be written.
        write_document(&document, endian).map_err(|it| TextError::Unsupported(it.to_string()))?;
        let fault = format!(
            "the type of the field `{field}` has no text form: add `#[annotate]` to it, or implement `TextForm`"
        );
        return Err(TextError::Unsupported(fault));
    }
    let mut offsets = printing.offsets.take();
    offsets.sort_unstable();
    printing.ranks = Some(offsets).filter(|offsets| !offsets.is_empty());
    let with_ranks = printing.ranks.is_some().then(|| print_document(&document, &printing));
    let builds_back = |text: &String| build::<T>(text, endian).is_ok_and(|bytes| bytes == file);
    if let Some(text) = with_ranks.into_iter().chain([with_offsets]).find(builds_back) {
        return Ok(text);
    }
    let why = match write_document(&document, endian) {
        Ok(bytes) if bytes == file => "its text would read back as something else".to_owned(),
        Ok(bytes) => {
            let offset = bytes.iter().zip(file).take_while(|(new, old)| new == old).count();
            format!("the first difference is at offset {offset} ({offset:#x})")
        }
        Err(error) => error.to_string(),
    };
    let what = "the declaration does not write this file back byte for byte";
    Err(TextError::Unsupported(format!("{what}: {why}")))
}

fn print_document<T: TextForm>(document: &Document<T>, printing: &Printing) -> String {
    printing.call("", &document_fields(document, "file", printing)).to_lines()
}

/// The root under the name `root`, and the bytes that no field owns.
fn document_fields<'t, T: TextForm>(
    document: &Document<T>,
    root: &'static str,
    printing: &Printing<'t>,
) -> [Term<'t>; 3] {
    let gaps: Vec<_> =
        document.gaps.iter().map(|(at, bytes)| (*at, Blob::from(bytes.clone()))).collect();
    let skipped =
        document.skipped.iter().map(|((path, _), bytes)| (path.clone(), Blob::from(bytes.clone())));
    [
        document.root.print(printing).named(root),
        gaps.print(printing).named("gaps"),
        skipped.collect::<Vec<_>>().print(printing).named("skipped"),
    ]
}

/// The file that a text from [`unpack`] stands for. Lengths, offsets and checksums follow any edit.
pub fn build<T>(text: &str, endian: Endian) -> Result<Vec<u8>, TextError>
where
    T: Annotated + TextForm,
    for<'a> <T as BinRead>::Args<'a>: Default,
{
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let at_line = |ParseError { range, message, help }| {
        let line =
            1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..range.start.min(text.len())]).count();
        TextError::Text { line, message, help }
    };
    let arena = Arena::new();
    let term = Term::read(text, Form::Call, &arena).map_err(at_line)?;
    let fields = TextFields::new(&term, &["file", "gaps", "skipped"]).map_err(at_line)?;
    let document = parse_document::<T>(&fields, "file", endian).map_err(at_line)?;
    let at_path = |path: &str, message| {
        at_line(ParseError { range: follow(term.get("file"), path).range(), message, help: None })
    };
    let bytes = write_document(&document, endian)
        .map_err(|error| at_path(&error.path, error.to_string()))?;
    // A count or a condition that the declaration does not work out may contradict its field.
    let again = Document::<T>::decode(&*bytes, endian)
        .map_err(|error| at_path(&error.path, format!("the file would not read back: {error}")))?;
    let printing = Printing::for_comparing(&arena);
    let mut path = String::new();
    if differs(&document.root.print(&printing), &again.root.print(&printing), &mut path) {
        return Err(at_path(
            &path,
            format!(
                "{path} would read back as something else: a count, a length or a condition before it disagrees"
            ),
        ));
    }
    Ok(bytes)
}

fn write_document<T>(document: &Document<T>, endian: Endian) -> Result<Vec<u8>, EncodeError>
where
    T: Annotated,
    for<'a> <T as BinRead>::Args<'a>: Default,
{
    document.encode_by(Default::default(), |output| {
        let refusal =
            EncodeFault::Invalid("the type is only read, and cannot be written".to_owned());
        let written = document.root.write_back(output, endian, Default::default());
        written.unwrap_or_else(|| Err(refusal.at(output)))
    })
}

/// Undoes [`document_fields`].
fn parse_document<T: TextForm>(
    fields: &TextFields,
    root: &str,
    endian: Endian,
) -> Result<Document<T>, ParseError> {
    let mut document = Document::new(fields.parse(root, T::parse)?, endian);
    let gaps: Vec<(u64, Blob)> = fields.parse("gaps", TextForm::parse)?;
    document.gaps = gaps.into_iter().map(|(at, bytes)| (at, bytes.to_vec())).collect();
    let skipped: Vec<(String, Blob)> = fields.parse("skipped", TextForm::parse)?;
    document.skipped = skipped
        .into_iter()
        .map(|(path, bytes)| ((path, bytes.len() as u64), bytes.to_vec()))
        .collect();
    Ok(document)
}

/// Whether two terms differ. If so, `path` is led to the first difference.
fn differs(one: &Term, other: &Term, path: &mut String) -> bool {
    if one == other {
        return false;
    }
    let first = one
        .parts
        .iter()
        .zip(other.parts)
        .position(|(one, other)| one.field != other.field || one != other);
    if let Some(at) = first.filter(|_| one.has_word_of(other)) {
        match one.part(at).field {
            "" => path.push_str(&format!("[{at}]")),
            field => path.extend([if path.is_empty() { "" } else { "." }, field]),
        }
        differs(one.part(at), other.part(at), path);
    }
    true
}

/// The innermost term on a path such as `chunks[3].body`. Steps that the text lacks are passed over.
fn follow<'t>(root: &'t Term<'t>, path: &str) -> &'t Term<'t> {
    let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
    steps.fold(root, |term, step| {
        let inner = step.parse().map_or_else(|_| term.get(step), |index| term.part(index));
        if inner.is_absent() { term } else { inner }
    })
}

impl<'t> Printing<'t> {
    fn new(arena: &'t Arena) -> Self {
        let (offsets, formless) = Default::default();
        Self { arena, ranks: None, offsets, formless, is_for_comparing: false }
    }

    /// Prints every offset alike.
    fn for_comparing(arena: &'t Arena) -> Self {
        Self { ranks: Some(Vec::new()), is_for_comparing: true, ..Self::new(arena) }
    }

    /// A variant, or with an empty name a struct, with those of its fields that are not absent.
    pub fn call(&self, name: &'t str, fields: &[Term<'t>]) -> Term<'t> {
        match self.arena.collect(fields.iter().copied().filter(|field| !field.is_absent())) {
            [] if !name.is_empty() => Term::word(name),
            fields => Term::call(name, fields),
        }
    }
}

fn expected(wanted: &str, found: &Term) -> ParseError {
    let message = format!("expected {wanted}, found {}", found.describe());
    ParseError { range: found.range(), message, help: None }
}
