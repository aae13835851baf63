//! A hex inspector for your [binrw] structs. Add [`#[annotate]`](annotate), and every byte of a
//! file has a name, a value and a place in each of the [views](inspect).
//!
//! ```
//! use mdbtool_wire::binrw::{self, NullString, binrw};
//! use mdbtool_wire::inspect::Annotator;
//! use mdbtool_wire::{Document, Endian, Explanation, annotate};
//!
//! #[annotate]
//! #[binrw]
//! #[brw(magic = b"HI")]
//! struct Scores {
//!     #[bw(try_calc = u8::try_from(players.len()))]
//!     count: u8,
//!     #[br(count = count)]
//!     players: Vec<Player>,
//! }
//!
//! #[annotate]
//! #[binrw]
//! struct Player {
//!     name: NullString,
//!     points: u32,
//! }
//!
//! let file = b"HI\x01Ada\0\0\0\0\x2a";
//! let (mut annotator, mut dump) = (Annotator::new(), Vec::new());
//! for part in Explanation::of::<Scores>(file, Endian::Big).parts() {
//!     annotator.render(part, &mut dump);
//! }
//! assert!(String::from_utf8(dump)?.contains("points     42"));
//!
//! let mut scores = Document::<Scores>::decode(file, Endian::Big)?;
//! scores.root.players[0].points += 1;
//! assert_eq!(scores.encode()?, b"HI\x01Ada\0\0\0\0\x2b");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Annotating is decoding: binrw's own derive reads the file, and each field records its [`Span`]
//! on the way, so an explanation cannot drift from the codec.
//!
//! | To | Start at |
//! |---|---|
//! | Give a format a whole command line | `cli::run`, with the feature `cli` |
//! | Turn a file into text, and back | [`unpack`], [`build`] |
//! | Test a declaration | [`check_promises`], [`generate`] |
//! | Explain a file | [`Explanation`] |
//! | Show, search, change or compare its fields | [`inspect`] |
//! | Edit a file, and keep the bytes that no field owns | [`Document`] |
//! | Declare offsets, lengths and lists that follow on writing | [`At`], [`Within`], [`List`] |
//! | Give spans to a `BinRead` of your own | [`recording`] |
//! | Read a large file a record at a time | [`FileBytes`], [`Part`] |

// The attribute names this crate in what it generates.
#[cfg(test)]
extern crate self as mdbtool_wire;

#[cfg(feature = "cli")]
pub mod cli;
mod document;
mod edit;
mod encoding;
mod error;
mod explanation;
mod fields;
mod file_bytes;
pub mod inspect;
mod integer;
#[cfg(feature = "ksy")]
pub mod ksy;
mod label;
pub mod node;
mod part;
mod promises;
pub mod recording;
mod slot;
mod span;
mod spans;
mod stream;
pub mod text;
mod text_form;

#[doc(no_inline)]
pub use binrw::{self, Endian};
pub use document::Document;
pub use edit::{Edit, EditError};
pub use encoding::encode;
pub use encoding::session::{write_field, write_item};
pub use error::{DecodeError, DecodeFault, EncodeError, EncodeFault};
pub use explanation::{Annotated, Explanation};
pub use fields::{
    At, Blob, Checksum, Compressed, Conditional, Count, Counted, Coverage, Covered, Decoder,
    EarlyChecksum, Encoder, Extent, Last, Latin1, Length, List, MAX_NESTING, MAX_UNPACKED, Mark,
    MaybeAt, Measured, Method, Nested, Node, Offset, OrUnknown, Padding, Prefixed, StoredIn, Tag,
    Tagged, Target, Text, Times, ToEnd, Untagged, Varint, When, Within, aligned, at, compressed_by,
    deflate, exactly, fit, nul_padded, read_nested, read_tagged, since, times, to_end, until_nul,
    when, within, write_nested, zlib,
};
pub use file_bytes::{FileBytes, try_decode};
pub(crate) use integer::bytes_of_bits;
pub use integer::{I24, Integer, U24};
pub use label::Label;
pub(crate) use label::{Entry, Stored};
#[doc = include_str!("annotate.md")]
pub use mdbtool_wire_derive::annotate;
pub use part::{Atlas, Heading, InOrder, Part, PartKind, Parts};
pub use promises::{BrokenPromise, check_promises};
pub use slot::Slot;
pub use span::{Role, Shape, Span, Value};
pub(crate) use spans::SymbolLookup;
pub use spans::{Leaves, Spans};
pub use text_form::{Choices, Printing, TextError, TextForm, build, generate, unpack};

/// The example of the README is a test.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../README.md")]
struct Readme;

/// What `#[annotate]` expands to. It is no part of the API.
#[doc(hidden)]
pub mod __private {
    pub use mdbtool_wire_derive::annotate_beside_binrw;

    pub use crate::encoding::Output;
    pub use crate::encoding::session::{
        enter_written_record, leave_written_record, start_written_field,
    };
    pub use crate::fields::bits::{
        BitField, BitFields, NameByDebug, NameNothing, NameProbe, map_bits, try_map_bits,
    };
    pub use crate::fields::{count_fault, presence_fault, to_count, unknown_tag};
    pub use crate::recording::element::Element;
    pub use crate::recording::hooks::{
        FieldInfo, Grouping, RecordGuard, RecordInfo, TagInfo, call, describe_number, enter_record,
        mark_indices, named_number, note_input, note_type, number_parser, read_as, set_role,
        unit_struct, unit_variant,
    };
    pub use crate::recording::shown::{Probe, ShowNothing, ShowValue, Shown};
    pub use crate::text_form::bits::{generate_bits, parse_bits, print_bits};
    pub use crate::text_form::record::{
        FieldForm, FormProbe, HasBytes, HasForm, HasNoForm, TextFields, generate_as_bytes,
        parse_as_bytes, print_as_bytes, print_field, variant_index,
    };
}
