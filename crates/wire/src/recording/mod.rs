//! Spans for a type whose `BinRead` is written by hand.
//!
//! While a file is explained, a recorder follows what binrw reads. `#[annotate]` tells it where
//! each field starts, and bytes that nothing else claims become a leaf with that field's name. The
//! functions here say more. At any other time they only run what they are given.
//!
//! ```
//! use mdbtool_wire::binrw::{BinRead, BinResult, Endian, binread, io};
//! use mdbtool_wire::{Explanation, Value, annotate, recording};
//!
//! /// A byte that counts tens.
//! struct Tens(u32);
//!
//! impl BinRead for Tens {
//!     type Args<'a> = ();
//!
//!     fn read_options<R: io::Read + io::Seek>(reader: &mut R, endian: Endian, (): ()) -> BinResult<Self> {
//!         let read = || Ok(Self(10 * u32::from(u8::read_options(reader, endian, ())?)));
//!         recording::leaf(read, |tens, label| label.number(tens.0))
//!     }
//! }
//!
//! #[annotate]
//! #[binread]
//! struct Sign {
//!     limit: Tens,
//! }
//!
//! let file = Explanation::of::<Sign>([5], Endian::Big);
//! assert_eq!(file.parts()[0].spans.get(0).map(|it| it.value), Some(Value::Number(50)));
//! ```

mod bit_fields;
pub(crate) mod element;
mod fault;
#[allow(missing_docs, reason = "only the attribute uses these")]
pub(crate) mod hooks;
mod recorder;
mod session;
#[allow(missing_docs, reason = "only the attribute uses these")]
pub(crate) mod shown;
mod unclaimed;
mod unpacking;

use std::io::{Read, Seek};
use std::ops::Range;

use binrw::{BinResult, Endian};

pub(crate) use self::bit_fields::bit_fields;
pub(crate) use self::element::Element;
use self::recorder::{Scope, describe_count};
pub(crate) use self::session::{Session, Trace, note_cut, note_position, note_seek, pause};
use self::session::{is_recording, position, with_recorder};
pub(crate) use self::unpacking::Unpacking;
use crate::{Integer, Label, Slot, Spans};

/// Reads a field that owns its bytes: `read` takes them, and `describe` says what they mean.
#[inline]
pub fn leaf<T>(
    read: impl FnOnce() -> BinResult<T>,
    describe: impl FnOnce(&T, &mut Label),
) -> BinResult<T> {
    let start = position();
    let value = read()?;
    if is_recording() {
        with_recorder(|recorder| recorder.leaf(start, |label| describe(&value, label)));
    }
    Ok(value)
}

/// Reads a leaf that is one number. `describe` can give it a role and a name, and
/// [`Assignment`](crate::inspect::Assignment) can then set the field by that name.
#[inline]
pub fn number<N: Integer>(
    reader: &mut (impl Read + Seek),
    endian: Endian,
    describe: impl Fn(N, &mut Label),
) -> BinResult<N> {
    let number = N::read_from(reader, endian)?;
    if is_recording() {
        with_recorder(|recorder| recorder.number(number, endian, describe));
    }
    Ok(number)
}

/// Reads the number that counts the items of the field. Its path ends in `.count`.
#[inline]
pub fn count<N: Integer>(reader: &mut (impl Read + Seek), endian: Endian) -> BinResult<N> {
    number(reader, endian, describe_count)
}

/// Like [`list`], for items that follow their [`count`]. `read` is given that.
#[inline]
pub fn counted<R: Read + Seek, N: Integer, T>(
    reader: &mut R,
    endian: Endian,
    read: impl FnOnce(&mut R, N) -> BinResult<T>,
) -> BinResult<T> {
    let count = N::read_from(reader, endian)?;
    let is_entered = is_recording()
        && with_recorder(|recorder| recorder.enter_counted(count, endian)).unwrap_or(Ok(false))?;
    let value = read(reader, count);
    if is_entered {
        end_scope(value.is_ok());
    }
    value
}

/// Reads a field that has fields of its own. `read` calls [`next_field`] before each.
#[inline]
pub fn group<T>(read: impl FnOnce() -> BinResult<T>) -> BinResult<T> {
    within(Scope::Group, read)
}

/// Reads a field whose spans stand beside one another, with no group above them. `read` calls
/// [`next_item`] before each item.
#[inline]
pub fn list<T>(read: impl FnOnce() -> BinResult<T>) -> BinResult<T> {
    within(Scope::List, read)
}

/// Inside a [`group`] or a [`list`], says that the field `slot` is read next, as a `T`.
#[inline]
pub fn next_field<T>(slot: Slot, endian: Endian) {
    if is_recording() {
        with_recorder(|recorder| recorder.start_slot(slot, Element::of::<T>, endian));
    }
}

/// Inside a [`list`], says that the item `index` is read next, as a `T`.
#[inline]
pub fn next_item<T>(index: usize, endian: Endian) {
    if is_recording() {
        with_recorder(|recorder| recorder.start_item(index, Element::of::<T>, endian));
    }
}

/// Lets a field whose last `length` bytes were taken in one piece add its own spans. `add` is
/// given the field's slot and those file offsets, and must cover them with leaves.
#[inline]
pub fn add_spans(length: usize, add: impl FnOnce(&mut Spans, Slot, Range<u64>)) {
    if is_recording() {
        with_recorder(|recorder| recorder.add_spans(length as u64, add));
    }
}

/// Like [`leaf`], for a string. If an edit gives it a new text, `replace` makes the value of that.
#[inline]
pub(crate) fn text_leaf<T>(
    read: impl FnOnce() -> BinResult<T>,
    replace: impl FnOnce(&str) -> BinResult<T>,
    describe: impl FnOnce(&T, &mut Label),
) -> BinResult<T> {
    let start = position();
    let mut value = read()?;
    if is_recording() {
        let record = |recorder: &mut recorder::Recorder| {
            if let Some(text) = recorder.new_text(start) {
                value = replace(text)?;
            }
            recorder.leaf(start, |label| describe(&value, label));
            Ok(())
        };
        with_recorder(record).unwrap_or(BinResult::Ok(()))?;
    }
    Ok(value)
}

/// What stood at these file offsets before the edits, if a file is read to be edited.
pub(crate) fn unedited(offsets: Range<u64>) -> Option<Vec<u8>> {
    is_recording().then(|| with_recorder(|it| it.file.unedited(offsets).map(Vec::from)))??
}

/// The index of the span that was added last, for [`describe_again`].
pub(crate) fn last_span() -> Option<usize> {
    is_recording().then(|| with_recorder(|recorder| recorder.spans.len().checked_sub(1)))??
}

/// Describes an earlier span anew.
pub(crate) fn describe_again(index: usize, describe: impl FnOnce(&mut Label)) {
    if is_recording() {
        with_recorder(|recorder| recorder.spans.describe(index, describe));
    }
}

/// Runs `read` at the target of an offset.
pub(crate) fn elsewhere<T>(read: impl FnOnce() -> BinResult<T>) -> BinResult<T> {
    let first = is_recording().then(|| with_recorder(|it| it.start_following())).flatten();
    let value = read();
    if let Some(first) = first {
        with_recorder(|recorder| recorder.end_following(first, value.is_ok()));
    }
    value
}

/// Runs `read`, which comes after the tag of `size` bytes that starts its group.
#[inline]
pub(crate) fn tagged<T>(
    size: usize,
    describe: impl FnOnce(&mut Label),
    read: impl FnOnce() -> BinResult<T>,
) -> BinResult<T> {
    let is_recorded = is_recording();
    if is_recorded {
        with_recorder(|recorder| recorder.enter_tagged(size as u64, describe)).transpose()?;
    }
    let value = read();
    if is_recorded {
        end_scope(value.is_ok());
    }
    value
}

#[inline]
fn within<T>(scope: Scope, read: impl FnOnce() -> BinResult<T>) -> BinResult<T> {
    let is_recorded = is_recording();
    if is_recorded {
        start_scope(scope)?;
    }
    let value = read();
    if is_recorded {
        end_scope(value.is_ok());
    }
    value
}

fn start_scope(scope: Scope) -> BinResult<()> {
    with_recorder(|recorder| recorder.enter(scope, position())).unwrap_or(Ok(()))
}

fn end_scope(is_whole: bool) {
    with_recorder(|recorder| if is_whole { recorder.leave() } else { recorder.fail() });
}
