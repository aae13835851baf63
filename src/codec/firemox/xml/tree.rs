//! The elements of the rules and of one card, in one arena.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use crate::report::Place;
use crate::text::TextFile;
use crate::wire::MAX_NESTING;

/// A position in one of the two lists of a [`Tree`].
pub(super) type Id = usize;

/// A stretch of a file.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub(super) file: &'a TextFile,
    pub(super) start: u32,
    pub(super) end: u32,
}

impl<'a> Span<'a> {
    /// No file that is held whole has 4 GiB.
    pub(super) fn new(file: &'a TextFile, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn place(self) -> Place {
        self.file.place(self.range())
    }

    pub(super) fn contains(self, other: Self) -> bool {
        std::ptr::eq(self.file, other.file) && (self.start..self.end).contains(&other.start)
    }

    /// The first stretch of it that reads `text`, or else all of it.
    pub(super) fn narrowed_to(self, text: &str) -> Self {
        let found = self.file.text().get(self.range()).and_then(|whole| whole.find(text));
        let start = found.filter(|_| !text.is_empty()).map(|at| self.start as usize + at);
        start.map_or(self, |start| Self::new(self.file, start..start + text.len()))
    }
}

/// An element, or a run of text. The tag of that is empty, and its one attribute holds the text.
pub(super) struct Item<'a> {
    pub(super) tag: &'a str,
    /// From the start tag to the end tag.
    pub(super) span: Span<'a>,
    pub(super) parent: Option<Id>,
    pub(super) attributes: SmallVec<[Id; 4]>,
    /// Without the blanks between elements.
    pub(super) children: SmallVec<[Id; 4]>,
    /// Whether it has ever held anything, be it only blanks.
    pub(super) has_content: bool,
    pub(super) starts_with_text: bool,
    /// Whether the compiler has taken it from its parent.
    pub(super) is_taken: Cell<bool>,
    /// Whether the compiler has looked inside it.
    pub(super) is_entered: Cell<bool>,
}

pub(super) struct Attribute<'a> {
    pub(super) name: &'a str,
    pub(super) value: Cow<'a, str>,
    /// From its name to its closing quote.
    pub(super) span: Span<'a>,
    pub(super) owner: Id,
    pub(super) is_taken: Cell<bool>,
}

#[derive(Default)]
pub(super) struct Tree<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) attributes: Vec<Attribute<'a>>,
    /// How much outlives the card that is being compiled.
    kept: Mark,
    /// Whether something that is kept has come to point into that card.
    holds_card: bool,
}

/// The lengths of the two lists of a [`Tree`].
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub(super) items: usize,
    pub(super) attributes: usize,
}

impl<'a> Tree<'a> {
    /// Adds an empty item, which `parent` does not list yet.
    pub(super) fn add(&mut self, tag: &'a str, span: Span<'a>, parent: Option<Id>) -> Id {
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

    /// Makes `child` the last child of `parent`.
    pub(super) fn append(&mut self, parent: Id, child: Id) {
        self.items[parent].children.push(child);
        self.items[parent].has_content = true;
    }

    /// Adds a last attribute to `owner`.
    pub(super) fn add_attribute(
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

    pub(super) fn attribute(&self, element: Id, name: &str) -> Option<Id> {
        let mut attributes = self.items[element].attributes.iter().copied();
        attributes.find(|&it| self.attributes[it].name == name)
    }

    pub(super) fn value(&self, element: Id, name: &str) -> Option<&str> {
        Some(&self.attributes[self.attribute(element, name)?].value)
    }

    /// The first child with this tag.
    pub(super) fn child(&self, element: Id, tag: &str) -> Option<Id> {
        self.items[element].children.iter().copied().find(|&it| self.items[it].tag == tag)
    }

    /// The start of the start tag, up to the end of its name.
    pub(super) fn head(&self, element: Id) -> Span<'a> {
        let Item { tag, span, .. } = self.items[element];
        Span { end: span.end.min(span.start + 1 + tag.len() as u32), ..span }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { items: self.items.len(), attributes: self.attributes.len() }
    }

    /// Keeps all that has been added so far.
    pub(super) fn keep(&mut self) {
        (self.kept, self.holds_card) = (self.mark(), false);
    }

    /// To be called once an element has been edited, since it may now point into the card.
    pub(super) fn note_edit(&mut self, element: Id) {
        let (Item { attributes, children, .. }, kept) = (&self.items[element], self.kept);
        self.holds_card |= element < kept.items
            && (attributes.iter().any(|&it| it >= kept.attributes)
                || children.iter().any(|&it| it >= kept.items));
    }

    /// Makes room for the next card.
    pub(super) fn forget_card(&mut self) {
        if self.holds_card {
            self.keep();
        }
        self.items.truncate(self.kept.items);
        self.attributes.truncate(self.kept.attributes);
    }

    /// Adds the debug text of an element to `out`. `None` if that passes `limit` bytes, or is
    /// nested too deeply.
    pub(super) fn print(&self, id: Id, depth: u16, limit: usize, out: &mut String) -> Option<()> {
        let Item { tag, attributes, children, has_content, .. } = &self.items[id];
        let attributes = attributes.iter().map(|&it| &self.attributes[it]);
        if out.len() > limit || depth > 2 * MAX_NESTING {
            return None;
        }
        if tag.is_empty() {
            attributes.for_each(|text| escape(trim(&text.value), out));
            return Some(());
        }
        let open = |bracket, out: &mut String| {
            (0..depth).for_each(|_| out.push('\t'));
            out.push_str(bracket);
            out.push_str(tag);
        };
        open("<", out);
        for Attribute { name, value, .. } in attributes {
            out.push(' ');
            out.push_str(name);
            out.push_str("=\"");
            escape(value, out);
            out.push('"');
        }
        if *has_content {
            out.push_str(">\n");
            children.iter().try_for_each(|&child| self.print(child, depth + 1, limit, out))?;
            open("</", out);
        } else {
            out.push('/');
        }
        out.push_str(">\n");
        Some(())
    }
}

/// What Java's `trim` leaves.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|it| it <= ' ')
}

fn escape(text: &str, out: &mut String) {
    if !text.bytes().any(|byte| matches!(byte, b'&' | b'\'' | b'<' | b'>' | b'"')) {
        return out.push_str(text);
    }
    for character in text.chars() {
        match character {
            '&' => out.push('`'),
            '\'' => out.push_str("&#39;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            _ => out.push(character),
        }
    }
}
