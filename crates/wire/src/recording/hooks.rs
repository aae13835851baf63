//! What `#[annotate]` expands to. It is no part of the API.

use std::io::{Read, Seek};

use binrw::{BinRead, BinResult, Endian};

use super::element::Element;
use super::recorder::{Recorder, Scope};
use super::session::{is_recording, position, set_recording, with_recorder};
use crate::integer::bytes_of_bits;
use crate::spans::Note;
use crate::{Integer, Label, Role, Shape, Slot};

/// What the declaration says of a field.
pub struct FieldInfo {
    /// Empty for the field of a newtype, which takes the name of the newtype's own field.
    pub name: &'static str,
    pub element: fn() -> Element,
    pub is_list: bool,
    pub flatten: bool,
    pub magic_size: usize,
    pub has_pointer: bool,
    /// Whether one pointer leads to all its items.
    pub points_to_list: bool,
    pub is_padded: bool,
    /// Whether it starts with a seek.
    pub seeks: bool,
    /// Whether the stream may be back at its start when it ends.
    pub comes_back: bool,
    pub magic_name: &'static str,
    pub padding_name: &'static str,
    pub pointer_name: &'static str,
}

impl FieldInfo {
    pub(super) const PLAIN: Self = Self {
        name: "",
        element: Element::of::<()>,
        is_list: false,
        flatten: false,
        magic_size: 0,
        has_pointer: false,
        points_to_list: false,
        is_padded: false,
        seeks: false,
        comes_back: false,
        magic_name: "",
        padding_name: "",
        pointer_name: "",
    };
}

/// What the declaration says of a struct or a variant.
pub struct RecordInfo {
    grouping: Grouping,
    magic_size: u64,
}

impl RecordInfo {
    pub const fn new(grouping: Grouping, magic_size: usize) -> Self {
        Self { grouping, magic_size: magic_size as u64 }
    }
}

pub enum Grouping {
    Group,
    /// One leaf of this size.
    Packed(usize),
    Newtype {
        is_list: bool,
    },
    /// The fields of a variant whose group is open already.
    Flat,
    Variant(TagInfo),
}

/// A variant's name, and the tag that stands for it. Its size is 0 if it has none.
pub struct TagInfo {
    pub name: &'static str,
    pub size: usize,
    pub number: Option<i128>,
}

impl TagInfo {
    fn describe(&self, endian: Endian, label: &mut Label) {
        self.number.into_iter().for_each(|number| label.number(number));
        label.endian(endian);
        label.symbol().push_str(self.name);
    }
}

/// A record that is being read. If it is dropped before it is finished, reading it has failed.
pub struct RecordGuard {
    /// `None` if nothing is recorded, or once it is finished.
    info: Option<&'static RecordInfo>,
    records_fields: bool,
    endian: Endian,
}

#[inline]
pub fn enter_record<R>(
    _: &mut R,
    endian: Endian,
    (info,): (&'static RecordInfo,),
) -> BinResult<RecordGuard> {
    match is_recording() {
        // The group of such a variant is open already, and is closed by what opened it.
        true if matches!(info.grouping, Grouping::Flat) => {
            Ok(RecordGuard { info: Some(info), records_fields: true, endian })
        }
        true => RecordGuard::enter(info, endian),
        false => Ok(RecordGuard { info: None, records_fields: false, endian }),
    }
}

impl RecordGuard {
    fn enter(info: &'static RecordInfo, endian: Endian) -> BinResult<Self> {
        let entered = with_recorder(|recorder| {
            recorder.enter_declared(info, endian)?;
            // The fields of a packed record are skipped, unless details are wanted.
            BinResult::Ok(
                !matches!(info.grouping, Grouping::Packed(_)) || recorder.spans.is_detailed(),
            )
        });
        let Some(records_fields) = entered.transpose()? else {
            return Ok(Self { info: None, records_fields: false, endian });
        };
        set_recording(records_fields);
        Ok(Self { info: Some(info), records_fields, endian })
    }

    #[inline]
    pub fn records_fields(&self) -> bool {
        self.records_fields
    }

    pub fn start_field(&self, info: &'static FieldInfo, endian: Option<Endian>) {
        with_recorder(|recorder| {
            let slot =
                if info.name.is_empty() { recorder.own_slot() } else { Slot::field(info.name) };
            recorder.start_field(info, slot, info.element, endian.unwrap_or(self.endian));
        });
    }

    /// Ends the last field. Whatever fails from here on is a fault of the whole record.
    pub fn end_field(&self) {
        with_recorder(|recorder| {
            recorder.start_slot(recorder.own_slot(), Element::of::<()>, self.endian);
            recorder.field.start = recorder.records.last().map_or(0, |record| record.start);
        });
    }

    #[inline]
    pub fn describe(&self, describe: impl FnOnce(&mut Label)) -> bool {
        if self.info.is_some() {
            with_recorder(|recorder| {
                if let Some((_, index)) = recorder.records.last().and_then(|record| record.group) {
                    recorder.spans.describe(index, describe);
                }
            });
        }
        true
    }

    #[inline]
    pub fn finish(&mut self) -> bool {
        if let Some(info) = self.info.take()
            && !matches!(info.grouping, Grouping::Flat)
        {
            leave(info);
        }
        true
    }
}

fn leave(info: &RecordInfo) {
    with_recorder(|recorder| {
        if let Grouping::Packed(_) = info.grouping {
            set_recording(true);
            recorder.claim(position());
            let group = recorder.records.last().and_then(|record| record.group);
            group.into_iter().for_each(|(_, index)| recorder.spans.pack(index));
        }
        recorder.leave();
    });
}

impl Drop for RecordGuard {
    #[inline]
    fn drop(&mut self) {
        if let Some(info) = self.info {
            fail(info);
        }
    }
}

#[cold]
fn fail(info: &RecordInfo) {
    set_recording(true);
    with_recorder(|recorder| match info.grouping {
        Grouping::Packed(size) => recorder.fail_packed(size as u64),
        Grouping::Flat => recorder.note_fault(),
        _ => recorder.fail(),
    });
}

impl Recorder {
    /// Starts a record whose magic and tag binrw has just read.
    fn enter_declared(&mut self, info: &RecordInfo, endian: Endian) -> BinResult<()> {
        let (scope, tag) = match &info.grouping {
            Grouping::Group => (Scope::Group, None),
            Grouping::Packed(_) => (Scope::OwnGroup, None),
            Grouping::Newtype { is_list: true } => (Scope::List, None),
            Grouping::Newtype { is_list: false } | Grouping::Flat => (Scope::Flat, None),
            Grouping::Variant(tag) => (Scope::OwnGroup, Some(tag)),
        };
        let tag_size = tag.map_or(0, |tag| tag.size as u64);
        if self.fault.is_some() {
            // The variant before this one had read the enum's own magic too.
            self.unclaimed =
                self.unclaimed.min(position().saturating_sub(info.magic_size + tag_size));
        }
        self.enter(scope, self.start_of(info.magic_size + tag_size))?;
        if info.magic_size > 0 {
            self.magic("magic", info.magic_size);
        }
        match tag {
            Some(tag) if tag_size > 0 => self.mark("kind", tag_size, |label| {
                label.shape(Shape::Tag);
                tag.describe(endian, label);
            }),
            Some(tag) => {
                let index = self.records.last().map_or(0, |record| record.before.spans);
                self.spans.describe(index, |label| label.say(tag.name));
            }
            None => {}
        }
        Ok(())
    }

    /// The last leaf that was made of the field's unclaimed bytes.
    fn finished_leaf(&mut self) -> Option<usize> {
        self.end_field();
        self.field.leaf
    }
}

/// Adds a variant that has no fields.
pub fn unit_variant(info: &'static RecordInfo, endian: Option<Endian>) -> bool {
    if is_recording() {
        with_recorder(|recorder| {
            if recorder.enter_declared(info, endian.unwrap_or(recorder.field.endian)).is_ok() {
                recorder.leave();
            }
        });
    }
    true
}

/// Adds a struct that is nothing but its magic.
pub fn unit_struct(magic_size: usize) -> bool {
    if is_recording() && magic_size > 0 {
        with_recorder(|recorder| {
            let (start, file) = (recorder.start_of(magic_size as u64), recorder.file.clone());
            recorder.leaf(start, |label| {
                label.role(Role::Kind);
                super::unclaimed::describe_magic(file.at(start..position()), label);
            });
        });
    }
    true
}

/// Adds the variant `index` of an enum that has no fields.
pub fn named_number(tags: &[TagInfo], index: usize, endian: Option<Endian>) -> bool {
    let Some(tag) = tags.get(index).filter(|tag| tag.size > 0 && is_recording()) else {
        return true;
    };
    with_recorder(|recorder| {
        let (start, endian) =
            (recorder.start_of(tag.size as u64), endian.unwrap_or(recorder.field.endian));
        recorder.leaf(start, |label| {
            label.role(Role::Code);
            tag.describe(endian, label);
        });
        recorder.spans.answer_lookup(start, |symbol| {
            let named =
                tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(symbol) && tag.size <= 8)?;
            Some(bytes_of_bits(named.number? as u64, endian, named.size))
        });
    });
    true
}

/// Gives every leaf of the field that was just read this role.
pub fn set_role(role: Role) {
    with_recorder(|recorder| {
        recorder.end_field();
        recorder.spans.set_role(recorder.field.first_span, recorder.field.slot.name, role);
    });
}

/// Says that each number of the field that was just read names an item of `list`.
pub fn mark_indices(list: &'static str, first: i128) {
    with_recorder(|recorder| {
        recorder.end_field();
        let spans = &mut recorder.spans;
        for leaf in recorder.field.first_span..spans.len() {
            if spans
                .entry(leaf)
                .is_some_and(|it| it.shape == Shape::Leaf && it.role == Role::Number)
            {
                spans.notes.list.push((leaf, Note::Index { list, first }));
            }
        }
    });
}

/// Describes the number that was just read.
pub fn describe_number<N: Integer>(number: N, describe: impl Fn(N, &mut Label)) {
    with_recorder(|recorder| {
        let index = recorder.finished_leaf()?;
        recorder.spans.describe(index, |label| describe(number, label));
        let start = recorder.spans.entry(index).filter(|it| it.length == N::SIZE)?.offset;
        recorder.spans.look_up_number(start, recorder.field.endian, describe);
        Some(())
    });
}

/// Reads and describes a number.
#[inline]
pub fn number_parser<N: Integer, R: Read + Seek, D: Fn(N, &mut Label)>(
    describe: D,
) -> impl FnOnce(&mut R, Endian, ()) -> BinResult<N> {
    move |reader, endian, ()| super::number(reader, endian, describe)
}

/// Runs a field's `describe`. Going through here gives the closure its parameter types.
#[inline]
pub fn call<N>(number: N, label: &mut Label, describe: impl FnOnce(N, &mut Label)) {
    describe(number, label);
}

/// Notes which type the function of a `map` is given, and returns that function. A closure around
/// it would hold its borrows up to the end of the record, which binrw alone does not.
#[inline]
pub fn note_input<I, O, F: FnMut(I) -> O>(map: F) -> F {
    note_type::<I>();
    map
}

/// Says that the unclaimed bytes of the field hold a `T`.
#[inline]
pub fn note_type<T>() -> bool {
    if is_recording() {
        with_recorder(|recorder| {
            (recorder.field.element, recorder.field.is_converted) = (Element::of::<T>, true);
        });
    }
    true
}

/// Reads the hidden struct of a variant, and makes the variant of it.
#[inline]
pub fn read_as<F: BinRead, T>(
    reader: &mut (impl Read + Seek),
    endian: Endian,
    args: F::Args<'_>,
    convert: impl FnOnce(F) -> T,
) -> BinResult<T> {
    F::read_options(reader, endian, args).map(convert)
}
