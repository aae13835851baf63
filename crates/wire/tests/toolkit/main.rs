//! The toolkit, through its public API alone.

#![allow(clippy::unwrap_used, dead_code, reason = "most fields are seen only through their spans")]

mod bit_fields;
mod checksums;
mod compressed;
mod directives;
mod editing;
mod enums;
mod examples;
mod faults;
mod generator;
mod indices;
mod offsets;
mod shapes;
mod text_form;

use mdbtool_wire::inspect::{Assignment, side_effects};
use mdbtool_wire::{Annotated, Atlas, Endian, Explanation, Value};

/// Each leaf as `range path = value (symbol)`. Asserts that the leaves cover the file.
fn leaves<T: Annotated<Args<'static>: Clone + Default> + 'static>(file: &[u8]) -> Vec<String> {
    leaves_of(&Explanation::of::<T>(file, Endian::Big), file.len())
}

fn leaves_of(file: &Explanation, length: usize) -> Vec<String> {
    let (mut seen, mut covered) = (Vec::new(), 0);
    for part in file.parts() {
        let mut leaves = part.spans.leaves();
        while let Some((leaf, path)) = leaves.next_leaf() {
            assert_eq!(leaf.offset, covered, "{path} after {seen:#?}");
            covered = leaf.range().end;
            let value = if leaf.value == Value::Bytes {
                String::new()
            } else {
                format!(" = {}", leaf.value)
            };
            let symbol = leaf.symbol.map(|symbol| format!(" ({symbol})")).unwrap_or_default();
            seen.push(format!("{:?} {path}{value}{symbol}", leaf.range()));
        }
        assert_eq!(covered, part.heading.range.end);
    }
    assert_eq!(covered, length as u64);
    seen
}

/// The message for a file that cannot be read.
fn damage<T: Annotated<Args<'static>: Clone + Default> + 'static>(file: &[u8]) -> String {
    Explanation::of::<T>(file, Endian::Big).damage().unwrap().to_string()
}

/// The file after the field `path` is set to `value`.
fn set<T: Annotated<Args<'static>: Clone + Default> + 'static>(
    file: &[u8],
    path: &str,
    value: &str,
) -> Result<Vec<u8>, String> {
    set_all::<T>(file, &[(path, value)])
}

fn set_all<T: Annotated<Args<'static>: Clone + Default> + 'static>(
    file: &[u8],
    values: &[(&str, &str)],
) -> Result<Vec<u8>, String> {
    let old = Explanation::of::<T>(file, Endian::Big);
    let (parts, mut assignments) = (Vec::from_iter(0..old.every_heading().count()), Vec::new());
    for (path, value) in values {
        let next = Assignment::new(&old, &parts, path, value).map_err(|it| it.to_string())?;
        assert!(!assignments.iter().any(|earlier| next.overlaps(earlier)));
        assignments.push(next);
    }
    let edits = Vec::from_iter(assignments.iter().map(|it| it.edit.clone()));
    let bytes = old.edited(&edits).map_err(|it| it.to_string())?;
    let new = Explanation::of::<T>(&*bytes, Endian::Big);
    for assignment in &assignments {
        assignment.read_back(&new).map_err(|it| it.to_string())?;
    }
    side_effects(&old, &new, &assignments).map_err(|it| it.to_string())?;
    Ok(bytes)
}
