//! The parts that the flags ask for, and the damage that is met on the way.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::ops::Range;

use crate::cli::{Failure, NameFilter, Problem};
use crate::{Heading, Part, Parts};

pub(super) struct Selection<'a> {
    file: String,
    parts: Box<dyn Parts>,
    part: Part,
    /// The offset after the last byte that has been given out through `Read`.
    read_to: u64,
    names: RefCell<NameFilter<'a>>,
    offsets: Option<Range<u64>>,
    /// The offset after the last part that was met.
    end: Cell<u64>,
    is_found: bool,
    /// Whether `part` was read ahead, and is yet to be given out.
    is_ahead: bool,
    problems: Vec<Problem>,
}

impl<'a> Selection<'a> {
    /// Fills `part` with each of `parts` that has one of the names, and a byte at `offsets`.
    pub(super) fn new(
        file: String,
        parts: Box<dyn Parts>,
        part: Part,
        names: NameFilter<'a>,
        offsets: Option<Range<u64>>,
    ) -> Self {
        let names = RefCell::new(names);
        let (read_to, end, is_found, is_ahead, problems) = Default::default();
        Self { file, parts, part, read_to, names, offsets, end, is_found, is_ahead, problems }
    }

    pub(super) fn has_names(&self) -> bool {
        !self.names.borrow().is_empty()
    }

    pub(super) fn offsets(&self) -> Range<u64> {
        self.offsets.clone().unwrap_or(0..u64::MAX)
    }

    /// Whether neither names nor offsets were asked for.
    pub(super) fn is_whole_file(&self) -> bool {
        self.offsets.is_none() && !self.has_names()
    }

    /// A part that is filled in as much detail as those of the selection.
    pub(super) fn blank_part(&self) -> Part {
        self.part.clone()
    }

    /// The next few parts of the whole file, for another thread. Their damage is to be
    /// [noted](Self::note_damage).
    pub(super) fn next_batch(&mut self) -> Result<Option<Box<dyn Parts + Send>>, Failure> {
        self.parts.next_batch().map_err(|cause| Failure::Unreadable(self.file.clone(), cause))
    }

    pub(super) fn note_damage(&mut self, part: &Part) {
        self.problems.extend(Problem::of_part(part, &self.file));
    }

    /// Whether names or offsets were asked for, and no part has them. Ask it before anything else.
    pub(super) fn is_empty(&mut self) -> Result<bool, Failure> {
        if self.is_whole_file() {
            return Ok(false);
        }
        self.is_ahead = self.next_part()?.is_some();
        Ok(!self.is_ahead)
    }

    pub(super) fn next_part(&mut self) -> Result<Option<&Part>, Failure> {
        if std::mem::take(&mut self.is_ahead) {
            return Ok(Some(&self.part));
        }
        let has_part =
            self.advance().map_err(|cause| Failure::Unreadable(self.file.clone(), cause))?;
        Ok(has_part.then_some(&self.part))
    }

    fn advance(&mut self) -> io::Result<bool> {
        let Self { parts, part, names, offsets, end, problems, file, is_found, .. } = self;
        if offsets.is_none() && names.get_mut().is_empty() {
            let has_part = parts.next_part(part)?;
            if has_part && part.damage.is_some() {
                problems.extend(Problem::of_part(part, file));
            }
            return Ok(has_part);
        }
        let is_wanted = |heading: &Heading| {
            end.set(heading.range.end);
            names.borrow_mut().wants(heading)
                && offsets
                    .as_ref()
                    .is_none_or(|it| it.start < heading.range.end && heading.range.start < it.end)
        };
        let is_past =
            || names.borrow().is_empty() && offsets.as_ref().is_some_and(|it| it.end <= end.get());
        while !is_past() && parts.next_wanted(part, &is_wanted)? {
            problems.extend(Problem::of_part(part, file));
            if is_wanted(&part.heading) {
                *is_found = true;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes on to the end only to find any damage, since nobody reads the output any more.
    pub(super) fn drain(&mut self) -> Result<(), Failure> {
        self.part = Part::bare();
        while self.next_part()?.is_some() {}
        Ok(())
    }

    /// Every damage that was met, and an error for whatever was not found.
    pub(super) fn finish(self) -> Vec<Problem> {
        let Self { mut problems, file, names, .. } = self;
        let (damage, end) = (problems.len(), self.end.get());
        problems.extend(names.borrow().missing(&file));
        if let Some(Range { start, .. }) =
            self.offsets.filter(|_| !self.is_found && problems.len() == damage)
        {
            let item = names.borrow().wording.item;
            problems.push(Problem::new(match start >= end {
                true => format!("{file} has no offset {start}: it has {end} bytes"),
                false => format!("offset {start} is not in any {item} or section of that name"),
            }));
        }
        problems
    }
}

/// The bytes at the offsets that are wanted, one after another.
impl Read for Selection<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Range { start, end } = self.offsets();
        loop {
            let from = self.read_to.max(start).max(self.part.heading.range.start);
            let filled = self.part.bytes_at(from..end).read(buffer)?;
            self.read_to = from + filled as u64;
            if filled > 0 || buffer.is_empty() {
                return Ok(filled);
            }
            if !self.advance()? {
                self.part.bytes.clear();
                return Ok(0);
            }
        }
    }
}
