//! What must hold for any bytes, in one call for a property test or a fuzz target.

use binrw::{BinRead, Endian};

use crate::inspect::{Annotator, Assignment};
use crate::{Annotated, Atlas, Explanation, TextError, TextForm, Value, unpack};

/// Tests a declaration on any `bytes`, and says which promise it breaks.
///
/// - The leaves cover the bytes, and can be shown.
/// - If they can be read, they come back through the text form.
/// - If a string of theirs can be made longer, the edited file can be read.
///
/// Give it the input of a fuzzer, or what [`generate`](crate::generate) makes up.
pub fn check_promises<T>(bytes: &[u8], endian: Endian) -> Result<(), BrokenPromise>
where
    T: Annotated + TextForm + 'static,
    for<'a> <T as BinRead>::Args<'a>: Clone + Default,
{
    let (file, mut covered, mut strings) =
        (Explanation::of::<T>(bytes, endian), Vec::new(), Vec::new());
    let mut annotator = Annotator::new();
    for (index, part) in file.parts().iter().chain(file.streams()).enumerate() {
        annotator.render(part, &mut Vec::new());
        let mut leaves = part.spans.leaves();
        while let Some((leaf, path)) = leaves.next_leaf() {
            covered.extend_from_slice(part.bytes_of(&leaf));
            strings.extend(matches!(leaf.value, Value::Text(_)).then(|| (index, path.to_owned())));
        }
    }
    let unpacked = file.streams().iter().flat_map(|part| &part.bytes);
    if !covered.iter().eq(bytes.iter().chain(unpacked)) {
        return Err(BrokenPromise::NotCovered);
    }
    if let Some((index, path)) = strings.get(bytes.len() % strings.len().max(1))
        && let Ok(assignment) = Assignment::new(&file, &[*index], path, "a longer text")
        && let Ok(edited) = file.edited(&[assignment.edit])
        && Explanation::of::<T>(edited, endian).damage().is_some()
    {
        return Err(BrokenPromise::EditDamages(path.clone()));
    }
    match file.damage() {
        Some(_) => Ok(()),
        None => unpack::<T>(bytes, endian).map(drop).map_err(BrokenPromise::DoesNotComeBack),
    }
}

/// What [`check_promises`] found.
#[derive(Clone, Debug, thiserror::Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BrokenPromise {
    /// The leaves have a gap or an overlap.
    #[error("the leaves do not cover the file")]
    NotCovered,
    /// After the string with this path was set, the file could not be read.
    #[error("setting {0} damages the file")]
    EditDamages(String),
    /// The file can be read, but not be written as it was.
    #[error(transparent)]
    DoesNotComeBack(TextError),
}
