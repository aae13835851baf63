//! What the viewer shows, and the moves that change it.

use super::scroll::Scroll;
use super::tree::Tree;
use crate::inspect::find::{Search, Term};
use crate::text::fold_name;
use crate::{Atlas, Heading, Part};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pane {
    Parts,
    Fields,
    Bytes,
}

/// What the keys are for at the moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Browsing,
    Help,
    /// Typing a name or terms. Cancelling goes back to the part `from`.
    Searching {
        from: usize,
    },
    TypingOffset(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Back,
}

/// Finds the offset and message of each fault.
type Check = Box<dyn FnOnce() -> Vec<(u64, String)>>;

/// Gives the file explained anew, or why it cannot be, if anything has changed.
type Reload = Box<dyn FnMut() -> Option<Result<Box<dyn Atlas>, String>>>;

/// Something that is wrong with the file, at its offset.
struct PlacedFault {
    offset: u64,
    message: String,
}

pub(super) struct State {
    pub(super) name: String,
    atlas: Box<dyn Atlas>,
    /// The index of the open part. It is the only one that is decoded.
    pub(super) open: usize,
    pub(super) tree: Tree,
    pub(super) focus: Pane,
    pub(super) mode: Mode,
    pub(super) query: String,
    /// A line for the user, until the next key.
    pub(super) message: Option<String>,
    pub(super) has_color: bool,
    pub(super) has_quit: bool,
    /// In the order of [`Pane`].
    pub(super) scrolls: [Scroll; 3],
    pub(super) bytes_per_row: usize,
    /// Finds the file's faults, until the first search for one.
    pub(super) check: Option<Check>,
    pub(super) reload: Option<Reload>,
    pub(super) interprets: bool,
    faults: Option<Vec<PlacedFault>>,
    /// The offsets that jumps have started from.
    jumps: Vec<u64>,
}

impl State {
    pub(super) fn new(name: &str, atlas: Box<dyn Atlas>) -> Self {
        let first_item = atlas.headings().iter().position(|it| it.kind.numbered().is_some());
        let mut state = Self {
            name: name.to_owned(),
            atlas,
            open: 0,
            tree: Tree::default(),
            focus: Pane::Parts,
            mode: Mode::Browsing,
            query: String::new(),
            message: None,
            has_color: false,
            has_quit: false,
            scrolls: Default::default(),
            bytes_per_row: 16,
            check: None,
            reload: None,
            interprets: false,
            faults: None,
            jumps: Vec::new(),
        };
        state.open_part(first_item.unwrap_or(0));
        state
    }

    pub(super) fn headings(&self) -> &[Heading] {
        self.atlas.headings()
    }

    /// Takes a new explanation if there is one, and keeps the place. Says whether anything changed.
    pub(super) fn refresh(&mut self) -> bool {
        let Some(reloaded) = self.reload.as_mut().and_then(|reload| reload()) else { return false };
        self.message = Some(match reloaded {
            Ok(atlas) => {
                let byte = self.tree.byte;
                (self.atlas, self.faults) = (atlas, None);
                self.open_part(self.headings().partition_point(|it| it.range.end <= byte));
                self.go_to_byte(byte);
                match self.all_faults().first() {
                    Some(fault) => format!("read the layout again: {}", fault.message),
                    None => "read the layout again".to_owned(),
                }
            }
            Err(error) => error,
        });
        true
    }

    /// The bytes from the cursor on, which may go on in the next part.
    pub(super) fn bytes_ahead(&self) -> Vec<u8> {
        let (wanted, mut next) = (self.tree.byte..self.tree.byte + 128, Part::bare());
        if self.open + 1 < self.headings().len() && self.tree.part.heading.range.end < wanted.end {
            self.atlas.explain(self.open + 1, &mut next);
        }
        [self.tree.part.bytes_at(wanted.clone()), next.bytes_at(wanted)].concat()
    }

    pub(super) fn size(&self) -> u64 {
        self.headings().last().map_or(0, |heading| heading.range.end)
    }

    pub(super) fn open_part(&mut self, index: usize) {
        let Some(last) = self.headings().len().checked_sub(1) else { return };
        let mut part = Part::detailed();
        self.open = index.min(last);
        self.atlas.explain(self.open, &mut part);
        self.tree = Tree::new(part);
    }

    /// Goes to a byte in any part; past the end, to the last.
    pub(super) fn go_to_byte(&mut self, offset: u64) {
        let offset = offset.min(self.size().saturating_sub(1));
        if !self.tree.part.heading.range.contains(&offset) {
            self.open_part(self.headings().partition_point(|heading| heading.range.end <= offset));
        }
        self.tree.go_to_byte(offset);
    }

    /// Moves the cursor of `pane` down by `rows`, or up if they are negative.
    pub(super) fn step(&mut self, pane: Pane, rows: isize) {
        match pane {
            Pane::Parts => self.open_part(self.open.saturating_add_signed(rows)),
            Pane::Fields => self.tree.go_to_row(self.tree.row().saturating_add_signed(rows)),
            Pane::Bytes => self.step_bytes((rows as i64).saturating_mul(self.bytes_per_row as i64)),
        }
    }

    pub(super) fn step_bytes(&mut self, bytes: i64) {
        self.go_to_byte(self.tree.byte.saturating_add_signed(bytes));
    }

    /// The indices of all parts, starting beside `from` and going round the end.
    fn round_from(&self, from: usize, direction: Direction) -> impl Iterator<Item = usize> + use<> {
        let count = self.headings().len();
        (1..=count).map(move |step| {
            (from + if direction == Direction::Forward { step } else { count - step }) % count
        })
    }

    /// Opens the first part after `from` whose name holds the query. Says whether there is one.
    pub(super) fn find_name(&mut self, from: usize, direction: Direction) -> bool {
        let query = fold_name(&self.query);
        let found = self
            .round_from(from, direction)
            .find(|&index| fold_name(&self.headings()[index].name).contains(&query));
        found.inspect(|&index| self.open_part(index)).is_some()
    }

    /// Goes to the next part whose name holds the query, or field that matches its terms.
    pub(super) fn find(&mut self, direction: Direction) {
        // A space may stand between terms, or within a value.
        let words = Search::new(self.query.split_whitespace().map(Term::new), &*self.atlas);
        let whole =
            self.query.contains(' ').then(|| Search::new([Term::new(&self.query)], &*self.atlas));
        let searches: Vec<_> = whole.into_iter().chain([words]).collect();
        let nearest = |part: &Part, is_ahead: &dyn Fn(u64) -> bool| {
            let offsets = searches
                .iter()
                .flat_map(|it| it.matches(part))
                .map(|it| it.offset())
                .filter(|&it| is_ahead(it));
            if direction == Direction::Forward { offsets.min() } else { offsets.max() }
        };
        let here = self.tree.byte;
        let mut found = nearest(&self.tree.part, &|offset| {
            offset != here && (offset > here) == (direction == Direction::Forward)
        });
        let (query, mut part) = (fold_name(&self.query), Part::detailed());
        let mut others = self.round_from(self.open, direction);
        while let (None, Some(index)) = (found, others.next()) {
            if fold_name(&self.headings()[index].name).contains(&query) {
                return self.open_part(index);
            }
            self.atlas.explain(index, &mut part);
            found = nearest(&part, &|_| true);
        }
        match found {
            Some(offset) => {
                self.go_to_byte(offset);
                self.focus = Pane::Fields;
            }
            None => self.message = Some(format!("no name or field matches `{}`", self.query)),
        }
    }

    /// Goes to what the cursor's field refers to, if it refers to something. Says whether it does.
    pub(super) fn jump(&mut self) -> bool {
        let (part, leaf) = (&self.tree.part, self.tree.current().map_or(0, |field| field.span));
        let pointed_to = part.spans.get(leaf).and_then(|span| span.points_to());
        let Some(target) = self.atlas.definition(part, leaf).or(pointed_to) else { return false };
        self.jumps.push(self.tree.byte);
        self.go_to_byte(target);
        self.tree.unfold_around();
        true
    }

    /// Undoes the last jump.
    pub(super) fn go_back(&mut self) {
        match self.jumps.pop() {
            Some(offset) => self.go_to_byte(offset),
            None => self.message = Some("there is no jump to go back from".to_owned()),
        }
    }

    /// Goes to the nearest fault on that side of the cursor, going round the end.
    pub(super) fn find_fault(&mut self, direction: Direction) {
        let faults = self.faults.take().unwrap_or_else(|| self.all_faults());
        let (count, here) = (faults.len(), self.tree.byte);
        let after = match direction {
            Direction::Forward => faults.partition_point(|fault| fault.offset <= here),
            Direction::Back => {
                (faults.partition_point(|fault| fault.offset < here) + count).saturating_sub(1)
            }
        };
        self.message = Some(after.checked_rem(count).map_or("no faults".to_owned(), |at| {
            self.go_to_byte(faults[at].offset);
            format!("fault {} of {count}: {}", at + 1, faults[at].message)
        }));
        self.faults = Some(faults);
    }

    /// The faults in file order, with one for each offset.
    fn all_faults(&mut self) -> Vec<PlacedFault> {
        let found = self.check.take().map(|check| check()).unwrap_or_else(|| {
            let (mut found, mut part) = (Vec::new(), Part::bare());
            for index in 0..self.headings().len() {
                self.atlas.explain(index, &mut part);
                if let Some(damage) = &part.damage {
                    found.push((damage.offset, format!("{}: {damage}", part.heading)));
                }
            }
            found
        });
        let last = self.size().saturating_sub(1);
        let placed = found
            .into_iter()
            .map(|(offset, message)| PlacedFault { offset: offset.min(last), message });
        let mut faults: Vec<_> = placed.collect();
        faults.sort_by_key(|fault| fault.offset);
        faults.dedup_by_key(|fault| fault.offset);
        faults
    }
}
