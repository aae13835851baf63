//! Changing a field by its path.

use std::ops::Range;

use thiserror::Error;

use super::fields::{
    each_field, ends_with_steps, is_same_name, parse_bytes, parse_number, shown_value,
    without_index,
};
use crate::text::did_you_mean;
use crate::text::{counted, printable};
use crate::{Atlas, Edit, Endian, Part, Role, Shape, Span, SymbolLookup, Value, bytes_of_bits};

/// A new value for one field of a file. [`Atlas::edited`] applies its [`edit`](Self::edit).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assignment {
    /// The field's whole path.
    pub path: String,
    /// What it holds now, in a form that is safe to print.
    pub old: String,
    /// The change to its bytes.
    pub edit: Edit,
    part: usize,
    /// The offsets of the field before the change.
    range: Range<u64>,
    number: Option<i128>,
    is_string: bool,
}

/// Why a field cannot be given a value.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetError {
    /// No field has the path.
    #[error("no field has the path `{path}`")]
    NoField {
        /// The path that was given.
        path: String,
        /// A question that names a field like it, if there is one.
        suggestion: Option<String>,
    },
    /// Several fields end with the path.
    #[error("`{path}` could be any of {} fields", .found.len())]
    Ambiguous {
        /// The path that was given.
        path: String,
        /// Their whole paths.
        found: Vec<String>,
    },
    /// The field cannot hold the value.
    #[error("{path} cannot be set to that: {reason}")]
    Unfit {
        /// The field's whole path.
        path: String,
        /// What it takes.
        reason: String,
    },
    /// The change would alter another field.
    #[error(
        "the bytes after the change would be read as other fields: {path} would go from {old} to {new}"
    )]
    Disturbs {
        /// The whole path of the first such field.
        path: String,
        /// What it holds now.
        old: String,
        /// What it would hold.
        new: String,
    },
}

impl Assignment {
    /// Gives a field in one of the `parts` of `file` a number, a symbol, a string or hex bytes.
    ///
    /// `path` is the last steps of the field's path. Where several fields end so, it is the one
    /// that it names from the top of the file or of its part, or else the only one that stands in no list.
    pub fn new(
        file: &dyn Atlas,
        parts: &[usize],
        path: &str,
        value: &str,
    ) -> Result<Self, SetError> {
        let (index, path) = locate(file, parts, path)?;
        let mut part = Part::detailed().for_leaves();
        file.explain(index, &mut part);
        let unfit = |reason| SetError::Unfit { path: path.clone(), reason };
        let span = field_at(&part, &path).ok_or_else(|| unfit("it is gone".to_owned()))?;
        let (edit, number) = match file.edit_for(index, &path, value) {
            Some(edit) => edit.map(|edit| (edit, None)),
            None => edit(&span, value, || look_up(file, index, &part, span.offset, value)),
        }
        .map_err(unfit)?;
        // A bit field changes bytes that the leaf before it owns.
        let start = match edit {
            Edit::Bytes(offset, _) => offset.min(span.offset),
            _ => span.offset,
        };
        let into_stream = |edit, &offset| Edit::InStream(offset, Box::new(edit));
        let edit = part.unpacked_from.iter().rfold(edit, into_stream);
        Ok(Self {
            is_string: matches!(span.value, Value::Text(_)),
            old: shown_value(&part, &span),
            path,
            edit,
            part: index,
            range: start..span.range().end,
            number,
        })
    }

    /// Whether both would change one byte, so that they cannot be applied together.
    pub fn overlaps(&self, other: &Self) -> bool {
        let ((streams, one), (other_streams, other)) =
            (self.edit.innermost(), other.edit.innermost());
        let is_on_same_bytes = match (one, other) {
            (Edit::Bytes(start, bytes), Edit::Bytes(other_start, other_bytes)) => {
                *start < other_start + other_bytes.len() as u64
                    && *other_start < start + bytes.len() as u64
            }
            // Bit fields and empty strings share an offset with the next field.
            (Edit::Text(offset, slot, _), Edit::Text(other_offset, other_slot, _)) => {
                (offset, slot) == (other_offset, other_slot)
            }
            _ => false,
        };
        is_on_same_bytes && streams == other_streams
    }

    /// Whether the field has a byte at these offsets of the old file. Those of a stream do not count.
    pub(super) fn covers(&self, offsets: &Range<u64>) -> bool {
        let is_in_file = !matches!(self.edit, Edit::InStream(..));
        is_in_file && self.range.start < offsets.end && offsets.start < self.range.end
    }

    /// Whether the field may need another length.
    pub(super) fn may_resize(&self) -> bool {
        !matches!(self.edit, Edit::Bytes(..))
    }

    /// The string that it gives, if it gives one.
    pub(super) fn text(&self) -> Option<&str> {
        match self.edit.innermost() {
            (_, Edit::Text(_, _, text)) => Some(text),
            _ => None,
        }
    }

    /// What the field holds in the `edited` file, unless that is not the number that was given.
    pub fn read_back(&self, edited: &dyn Atlas) -> Result<String, SetError> {
        let unfit = |reason| SetError::Unfit { path: self.path.clone(), reason };
        if let Some(text) = self.text().filter(|_| self.is_string) {
            // A string is stored as it is given or refused, and a new name may have moved its entry.
            return Ok(format!("\"{}\"", printable(text)));
        }
        let mut part = Part::detailed().for_leaves();
        edited.explain(self.part, &mut part);
        let span = field_at(&part, &self.path)
            .ok_or_else(|| unfit("the record would no longer have it".to_owned()))?;
        match (self.number, span.value) {
            (Some(given), Value::Number(held)) if given != held => {
                Err(unfit(format!("{given} would read back as {held}")))
            }
            _ => Ok(shown_value(&part, &span)),
        }
    }
}

/// How well the path that was given names a field, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    WholePath,
    PathInPart,
    InNoList,
    InList,
}

/// The part and the whole path of the field that `wanted` names.
fn locate(file: &dyn Atlas, parts: &[usize], wanted: &str) -> Result<(usize, String), SetError> {
    let (mut part, mut found, mut suggestion) = (Part::detailed().for_leaves(), Vec::new(), None);
    for &index in parts {
        file.explain(index, &mut part);
        let mut names = Vec::new();
        each_field(&part, &mut |field| {
            let alias =
                field.alias.filter(|_| !field.is_constant_tag && field.span.shape != Shape::Count);
            if let Some(path) =
                [field.path].into_iter().chain(alias).find(|it| ends_with_steps(it, wanted))
            {
                let below_top = path.split_once('.').map_or("", |(_, rest)| rest);
                let is_wanted = |path: &str| is_same_name(path.as_bytes(), wanted.as_bytes());
                let rank = if is_wanted(path) {
                    Rank::WholePath
                } else if is_wanted(below_top) {
                    Rank::PathInPart
                } else if !below_top.contains('[') {
                    Rank::InNoList
                } else {
                    Rank::InList
                };
                found.push((rank, index, field.path.to_owned()));
            } else if parts.len() == 1 {
                names.push(
                    without_index(alias.unwrap_or(field.path))
                        .rsplit('.')
                        .next()
                        .unwrap_or_default()
                        .to_owned(),
                );
            }
        });
        let last_step = wanted.rsplit('.').next().unwrap_or_default();
        let others = names.iter().map(String::as_str).filter(|&name| name != last_step);
        suggestion = suggestion.or_else(|| did_you_mean(last_step, others));
    }
    if let ([index], "name") = (parts, wanted)
        && found.iter().all(|&(rank, ..)| rank > Rank::PathInPart)
        && let Some(entry) = index_entry(file, *index)
    {
        return Ok(entry);
    }
    let best = found.iter().map(|&(rank, ..)| rank).min();
    found.retain(|&(rank, ..)| Some(rank) == best);
    let path = wanted.to_owned();
    match <[_; 1]>::try_from(found) {
        Ok([(_, index, path)]) => Ok((index, path)),
        Err(none) if none.is_empty() => Err(SetError::NoField { path, suggestion }),
        Err(several) => {
            Err(SetError::Ambiguous { path, found: several.into_iter().map(|it| it.2).collect() })
        }
    }
}

/// The part and the path of the name that an index gives the item at `item`, beside its offset.
fn index_entry(file: &dyn Atlas, item: usize) -> Option<(usize, String)> {
    let heading = file.headings().get(item).filter(|it| it.kind.numbered().is_some())?;
    let entry = [Value::Text(&heading.name), Value::Number(heading.range.start.into())];
    let mut part = Part::default();
    (0..file.headings().len()).filter(|&at| file.headings()[at].kind.numbered().is_none()).find_map(
        |at| {
            file.explain(at, &mut part);
            let mut pairs = part.spans.iter().zip(part.spans.iter().skip(1));
            let name = pairs.position(|(name, offset)| [name.value, offset.value] == entry)?;
            Some((at, part.spans.path(name)))
        },
    )
}

fn field_at<'a>(part: &'a Part, path: &str) -> Option<Span<'a>> {
    let mut found = None;
    each_field(part, &mut |field| found = found.or((field.path == path).then_some(field.span)));
    found
}

/// The bytes that make the field at `offset` say `symbol`, if any do.
fn look_up(
    file: &dyn Atlas,
    index: usize,
    of: &Part,
    offset: u64,
    symbol: &str,
) -> Option<Vec<u8>> {
    let (mut part, streams) = (Part::detailed().for_leaves(), of.unpacked_from.clone());
    part.spans.lookup =
        Some(Box::new(SymbolLookup { offset, streams, symbol: symbol.to_owned(), found: None }));
    file.explain(index, &mut part);
    part.spans.lookup?.found
}

/// The edit that gives `span` this value, and the number that it must then hold, if one was given.
fn edit(
    span: &Span,
    value: &str,
    look_up: impl Fn() -> Option<Vec<u8>>,
) -> Result<(Edit, Option<i128>), String> {
    let endian = if span.is_little_endian { Endian::Little } else { Endian::Big };
    let bits = |bits| Edit::Bytes(span.offset, bytes_of_bits(bits, endian, span.length));
    let by_symbol = || look_up().map(|bytes| (Edit::Bytes(span.offset, bytes), None));
    let length = counted(span.length, "byte");
    match span.value {
        _ if !span.is_leaf() => Err("it is a group; name one of its fields".to_owned()),
        _ if matches!(span.role, Role::Count | Role::Offset | Role::Computed) => {
            Err("it is worked out from what it leads to".to_owned())
        }
        _ if matches!(span.role, Role::Shared | Role::Damage) => {
            Err("it has no bytes that can be written".to_owned())
        }
        Value::Text(_) => {
            let text =
                value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value);
            Ok((Edit::Text(span.offset, span.slot(), text.to_owned()), None))
        }
        _ if value.trim().is_empty() => Err("only a string can be empty".to_owned()),
        Value::Number(_) if span.takes_text => {
            let number = parse_number(value);
            let text = number.map_or_else(|| value.to_owned(), |number| number.to_string());
            Ok((Edit::Text(span.offset, span.slot(), text), number))
        }
        Value::Number(_) if (1..=8).contains(&span.length) => {
            let number = parse_number(value);
            // A format may store a negative number in its own way, and then has a symbol for it.
            if let Some(named) = number.is_none_or(|number| number < 0).then(by_symbol).flatten() {
                return Ok(named);
            }
            let number = number
                .ok_or_else(|| format!("`{value}` is neither a number nor one of its symbols"))?;
            let half = 1_i128 << (8 * span.length - 1);
            match (-half..2 * half).contains(&number) {
                true => Ok((bits(number as u64), Some(number))),
                false => Err(format!("{number} does not fit in {length}")),
            }
        }
        Value::Float(_) if matches!(span.length, 4 | 8) => {
            let not_a_number = |_| format!("`{value}` is not a number");
            let new = match span.length {
                4 => value.parse::<f32>().map_err(not_a_number)?.to_bits().into(),
                _ => value.parse::<f64>().map_err(not_a_number)?.to_bits(),
            };
            Ok((bits(new), None))
        }
        _ => by_symbol()
            .or_else(|| {
                let bytes = parse_bytes(value).filter(|bytes| bytes.len() == span.length)?;
                Some((Edit::Bytes(span.offset, bytes), None))
            })
            .ok_or_else(|| {
                format!("it takes a symbol, or {length} in hex; or name a field inside it")
            }),
    }
}
