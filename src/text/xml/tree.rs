//! The elements of one or more files in one arena, such as a game's rules and one of its cards.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use crate::report::Place;
use crate::text::TextFile;

/// A position in one of the two lists of a [`Tree`].
pub(crate) type Id = usize;

/// A stretch of a file.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) file: &'a TextFile,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl<'a> Span<'a> {
    /// No file that is held whole has 4 GiB.
    pub(crate) fn new(file: &'a TextFile, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn place(self) -> Place {
        self.file.place(self.range())
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        std::ptr::eq(self.file, other.file) && (self.start..self.end).contains(&other.start)
    }

    /// The first stretch of it that reads `text`, or else all of it.
    pub(crate) fn narrowed_to(self, text: &str) -> Self {
        let found = self.file.text().get(self.range()).and_then(|whole| whole.find(text));
        let start = found.filter(|_| !text.is_empty()).map(|at| self.start as usize + at);
        start.map_or(self, |start| Self::new(self.file, start..start + text.len()))
    }
}

/// An element, or a run of text. The tag of that is empty, and its one attribute holds the text.
pub(crate) struct Item<'a> {
    pub(crate) tag: &'a str,
    /// From the start tag to the end tag.
    pub(crate) span: Span<'a>,
    pub(crate) parent: Option<Id>,
    pub(crate) attributes: SmallVec<[Id; 4]>,
    /// Without the blanks between elements.
    pub(crate) children: SmallVec<[Id; 4]>,
    /// Whether it has ever held anything, be it only blanks.
    pub(crate) has_content: bool,
    pub(crate) starts_with_text: bool,
    /// Whether the compiler has taken it from its parent.
    pub(crate) is_taken: Cell<bool>,
    /// Whether the compiler has looked inside it.
    pub(crate) is_entered: Cell<bool>,
}

pub(crate) struct Attribute<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: Cow<'a, str>,
    /// From its name to its closing quote.
    pub(crate) span: Span<'a>,
    pub(crate) owner: Id,
    pub(crate) is_taken: Cell<bool>,
}

#[derive(Default)]
pub(crate) struct Tree<'a> {
    pub(crate) items: Vec<Item<'a>>,
    pub(crate) attributes: Vec<Attribute<'a>>,
    /// How much outlives the card that is being compiled.
    kept: Mark,
    /// Whether something that is kept has come to point into that card.
    holds_card: bool,
}

/// The lengths of the two lists of a [`Tree`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    pub(crate) items: usize,
    pub(crate) attributes: usize,
}

impl<'a> Tree<'a> {
    /// Adds an empty item, which `parent` does not list yet.
    pub(crate) fn add(&mut self, tag: &'a str, span: Span<'a>, parent: Option<Id>) -> Id {
        let (attributes, children, is_taken, is_entered) = Default::default();
        let (has_content, starts_with_text) = (false, false);
        self.items.push(Item {
            tag,
            span,
            parent,
            attributes,
            children,
            has_content,
            starts_with_text,
            is_taken,
            is_entered,
        });
        self.items.len() - 1
    }

    /// An empty tree with room for the elements that a file of this length usually has.
    pub(crate) fn for_length(length: usize) -> Self {
        let count = (length / 32).min(1024);
        let (items, attributes) = (Vec::with_capacity(count), Vec::with_capacity(count));
        Self { items, attributes, ..Self::default() }
    }

    /// Moves all of `other` to the end of this tree, and gives the new id of its item `root`.
    pub(crate) fn graft(&mut self, mut other: Self, root: Id) -> Id {
        let Mark { items, attributes } = self.mark();
        for item in &mut other.items {
            item.parent.iter_mut().chain(&mut item.children).for_each(|id| *id += items);
            item.attributes.iter_mut().for_each(|id| *id += attributes);
        }
        other.attributes.iter_mut().for_each(|attribute| attribute.owner += items);
        self.items.append(&mut other.items);
        self.attributes.append(&mut other.attributes);
        root + items
    }

    /// Makes `child` the last child of `parent`.
    pub(crate) fn append(&mut self, parent: Id, child: Id) {
        self.items[parent].children.push(child);
        self.items[parent].has_content = true;
    }

    /// Adds a last attribute to `owner`.
    pub(crate) fn add_attribute(
        &mut self,
        owner: Id,
        name: &'a str,
        value: Cow<'a, str>,
        span: Span<'a>,
    ) -> Id {
        let id = self.attributes.len();
        self.attributes.push(Attribute { name, value, span, owner, is_taken: false.into() });
        self.items[owner].attributes.push(id);
        id
    }

    pub(crate) fn attribute(&self, element: Id, name: &str) -> Option<Id> {
        let mut attributes = self.items[element].attributes.iter().copied();
        attributes.find(|&it| self.attributes[it].name == name)
    }

    pub(crate) fn value(&self, element: Id, name: &str) -> Option<&str> {
        Some(&self.attributes[self.attribute(element, name)?].value)
    }

    /// The first child with this tag.
    pub(crate) fn child(&self, element: Id, tag: &str) -> Option<Id> {
        self.items[element].children.iter().copied().find(|&it| self.items[it].tag == tag)
    }

    /// The start of the start tag, up to the end of its name.
    pub(crate) fn head(&self, element: Id) -> Span<'a> {
        let Item { tag, span, .. } = self.items[element];
        Span { end: span.end.min(span.start + 1 + tag.len() as u32), ..span }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { items: self.items.len(), attributes: self.attributes.len() }
    }

    /// Keeps all that has been added so far.
    pub(crate) fn keep(&mut self) {
        (self.kept, self.holds_card) = (self.mark(), false);
    }

    /// To be called once an element has been edited, since it may now point into the card.
    pub(crate) fn note_edit(&mut self, element: Id) {
        let (Item { attributes, children, .. }, kept) = (&self.items[element], self.kept);
        self.holds_card |= element < kept.items
            && (attributes.iter().any(|&it| it >= kept.attributes)
                || children.iter().any(|&it| it >= kept.items));
    }

    /// Makes room for the next card.
    pub(crate) fn forget_card(&mut self) {
        if self.holds_card {
            self.keep();
        }
        self.items.truncate(self.kept.items);
        self.attributes.truncate(self.kept.attributes);
    }
}

/// What Java's `trim` leaves.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|it| it <= ' ')
}
