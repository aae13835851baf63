//! Makes up files of a declared format.
//!
//! A declaration ties its fields together with counts, conditions and assertions, which a generator
//! cannot see. So it makes up a value, and tries to write it and read it back. If that fails, it
//! chooses anew only at the path of the fault, and keeps the rest.

use std::collections::{HashMap, HashSet};

use binrw::{BinRead, Endian};

use super::{Printing, TextError, TextForm, write_document};
use crate::node::{Arena, Term};
use crate::{Annotated, Document, EncodeError, EncodeFault, Slot};

const MOST_ATTEMPTS: usize = 2000;
/// After this many faults at one path, the record around it is chosen anew.
const MOST_RETRIES: u64 = 6;
/// A list or a string is shorter than this, unless the declaration asks for more.
const USUAL_LIMIT: usize = 5;
/// The longest list or string that the declaration may ask for.
const MOST_ITEMS: usize = 4096;
/// From this depth on, lists and options are empty, and an enum has its first variant.
const SHALLOW: usize = 12;
const MAX_DEPTH: usize = 48;

/// Makes up a file that `T` can read. The same `seed` gives the same file.
///
/// With [`check_promises`](crate::check_promises), that is a property test or a fuzz target which
/// needs no sample files. It fails for a declaration whose assertions it cannot meet by chance.
pub fn generate<T>(seed: u64, endian: Endian) -> Result<Vec<u8>, TextError>
where
    T: Annotated + TextForm,
    for<'a> <T as BinRead>::Args<'a>: Default,
{
    let (mut choices, mut fault) = (Choices::default(), String::new());
    for attempt in 0..MOST_ATTEMPTS {
        // Smaller numbers and lists are more likely to agree.
        choices.limit = USUAL_LIMIT - USUAL_LIMIT * attempt / MOST_ATTEMPTS;
        // The first round only notes the tags, which earlier fields may have to repeat.
        choices.root::<T>(seed);
        let Some(root) = choices.root::<T>(seed) else {
            fault = format!("the type of `{}` has no generator", choices.failed_at);
            choices.retry(&choices.failed_at.clone());
            continue;
        };
        let document = Document::new(root, endian);
        let bytes = match write_document(&document, endian) {
            Ok(bytes) => bytes,
            Err(error) => {
                choices.mend(&error);
                fault = error.to_string();
                continue;
            }
        };
        let (path, message) = match Document::<T>::decode(&*bytes, endian) {
            Ok(again) => match other_shape_at(&document.root, &again.root) {
                None => return Ok(bytes),
                Some(path) => (path.clone(), format!("{path} reads back with other fields")),
            },
            Err(error) => (error.path.clone(), error.to_string()),
        };
        choices.retry_around(&path, attempt);
        fault = message;
    }
    Err(TextError::Unsupported(format!("no file could be made up; the last fault was: {fault}")))
}

/// The path at which two values have other fields or items. That means that a count or a condition
/// was not met. Other differences are faults of the declaration, and are left for a test to find.
fn other_shape_at<T: TextForm>(one: &T, other: &T) -> Option<String> {
    let arena = Arena::new();
    let printing = Printing::for_comparing(&arena);
    other_shape_of_terms(&one.print(&printing), &other.print(&printing))
}

fn other_shape_of_terms(one: &Term, other: &Term) -> Option<String> {
    if !one.parts.iter().map(|it| it.field).eq(other.parts.iter().map(|it| it.field)) {
        return Some(String::new());
    }
    one.parts.iter().zip(other.parts).enumerate().find_map(|(index, (one, other))| {
        let rest = other_shape_of_terms(one, other)?;
        Some(match one.field {
            "" => format!("[{index}]{rest}"),
            field => format!(".{field}{rest}"),
        })
    })
}

/// What [`TextForm::generate`] takes its choices from.
#[derive(Debug, Default)]
pub struct Choices {
    /// That of the generator of random numbers. Each field has its own, so choosing one anew leaves
    /// the others as they were.
    state: u64,
    /// What small numbers and lengths stay below.
    limit: usize,
    path: String,
    /// The length of `path` before each of its steps.
    steps: Vec<usize>,
    /// The paths of the value that was made last.
    made: HashSet<String>,
    failed_at: String,
    retries: HashMap<String, u64>,
    /// The lengths that the declaration has asked for.
    lengths: HashMap<String, usize>,
    /// For the path of a record, the tag of its `Untagged` field, high byte first.
    tags: HashMap<String, Vec<u8>>,
}

impl Choices {
    /// Any number. This is SplitMix64.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from zero to just below `limit`. Deep in a value it is zero, so that the value ends.
    pub fn below(&mut self, limit: usize) -> usize {
        let number = (self.bits() % limit.max(1) as u64) as usize;
        if self.steps.len() < SHALLOW { number } else { 0 }
    }

    /// Makes up the field or item `slot`.
    pub fn field<T>(&mut self, slot: Slot, make: fn(&mut Self) -> Option<T>) -> Option<T> {
        let (own, outer) = (self.bits(), self.state);
        self.steps.push(self.path.len());
        slot.extend_path(&mut self.path);
        self.made.insert(self.path.clone());
        self.state = own.wrapping_add(self.retries.get(&self.path).copied().unwrap_or(0));
        let value = if self.steps.len() < MAX_DEPTH { make(self) } else { None };
        if value.is_none() && self.failed_at.is_empty() {
            self.failed_at.clone_from(&self.path);
        }
        let length = self.steps.pop().unwrap_or(0);
        self.path.truncate(length);
        self.state = outer;
        value
    }

    /// Mostly a small number, since it may be a count or a length.
    pub(super) fn number(&mut self, size: usize) -> u64 {
        // Another number of the record may have the size of its tag, and must be free to differ.
        match self.tag(size).filter(|_| self.below(4) < 3) {
            Some(tag) => tag.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)),
            None if self.below(4) < 3 => self.below(self.limit) as u64,
            None => self.bits(),
        }
    }

    pub(super) fn length(&mut self) -> usize {
        let usual = self.below(self.limit);
        self.lengths.get(&self.path).copied().unwrap_or(usual)
    }

    pub(super) fn letters(&mut self) -> String {
        (0..self.length()).map(|_| char::from(b'a' + (self.bits() % 26) as u8)).collect()
    }

    pub(super) fn items<T: TextForm>(&mut self, count: usize) -> Option<Vec<T>> {
        (0..count).map(|index| self.field(Slot::field("").item(index), T::generate)).collect()
    }

    /// The tag of this record, if it has `size` bytes.
    pub(super) fn tag(&self, size: usize) -> Option<Vec<u8>> {
        self.tags.get(self.record()).filter(|tag| tag.len() == size).cloned()
    }

    pub(super) fn note_tag(&mut self, tag: Vec<u8>) {
        self.tags.insert(self.record().to_owned(), tag);
    }

    /// The path of the record that the field belongs to.
    fn record(&self) -> &str {
        &self.path[..self.steps.last().copied().unwrap_or(0)]
    }

    fn root<T: TextForm>(&mut self, seed: u64) -> Option<T> {
        self.state = seed;
        self.made.clear();
        self.failed_at.clear();
        self.field(Slot::field(""), T::generate)
    }

    fn mend(&mut self, error: &EncodeError) {
        if let EncodeFault::WrongCount { expected: length @ ..=MOST_ITEMS, .. } = error.fault
            && let Some(path) = self.paths_to(&error.path).pop()
            && self.lengths.insert(path, length) != Some(length)
        {
            return;
        }
        self.retry(&error.path);
    }

    /// Chooses anew at `path`, and now and then at the records around it.
    fn retry(&mut self, path: &str) {
        for path in self.paths_to(path).into_iter().rev() {
            let retries = self.retries.entry(path).or_default();
            *retries += 1;
            if !retries.is_multiple_of(MOST_RETRIES) {
                break;
            }
        }
    }

    /// Reading often fails far behind the field that is to blame, so any record on the path may be
    /// chosen anew.
    fn retry_around(&mut self, path: &str, attempt: usize) {
        let mut paths = self.paths_to(path);
        self.state = attempt as u64;
        let chosen = paths.swap_remove(self.below(paths.len()));
        *self.retries.entry(chosen).or_default() += 1;
    }

    /// The paths that were made on the way to that of a fault, from the root on. A fault's path may
    /// have further steps, such as the `value` of a `Prefixed`.
    fn paths_to(&self, path: &str) -> Vec<String> {
        let (mut paths, mut reached) = (vec![String::new()], String::new());
        for step in path.replace('[', ".[").split('.').filter(|step| !step.is_empty()) {
            let dot = if reached.is_empty() || step.starts_with('[') { "" } else { "." };
            let longer = format!("{reached}{dot}{step}");
            if self.made.contains(&longer) {
                reached = longer;
                paths.push(reached.clone());
            }
        }
        paths
    }
}
