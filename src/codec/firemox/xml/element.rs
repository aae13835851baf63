//! An element as the compiler sees it. It notes what is taken from it, so the rest can be named.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::ops::Deref;

use foldhash::HashMap;

use super::hidden_state::HiddenState;
use super::log::{Log, Origin};
use super::words::Vocabulary;
use crate::codec::firemox::Revision;
use crate::report::{Finding, Kind};
use crate::text::xml::{Id, Span, Tree};
use crate::wire::{MAX_NESTING, Node};

/// The most that the macros of one file may grow to: bytes of debug text, and [`NODE_SIZE`] for
/// each element that is compiled.
pub(super) const MAX_GROWTH: usize = 16 << 20;
const NODE_SIZE: usize = 64;

/// What the compiler knows of one game.
pub(super) struct Compilation<'a> {
    pub(super) revision: Revision,
    pub(super) tree: RefCell<Tree<'a>>,
    pub(super) words: RefCell<Vocabulary>,
    pub(super) hidden: HiddenState,
    pub(super) log: RefCell<Log<'a>>,
    pub(super) shared: RefCell<Definitions<'a>>,
    pub(super) progress: Progress<'a>,
    /// Whether the rules are done, and cards have begun.
    pub(super) in_cards: Cell<bool>,
}

/// What has a `reference-name`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Defined {
    Macro,
    Test,
    Ability,
    Attachment,
}

/// For each kind of [`Defined`], by name.
pub(super) type Definitions<'a> = [HashMap<Cow<'a, str>, Element<'a>>; 4];

/// How far the compiler has got with one file.
#[derive(Default)]
pub(super) struct Progress<'a> {
    /// The card's own macros and abilities, which hide those of the rules.
    pub(super) own: RefCell<Definitions<'a>>,
    /// Each call that is being expanded, with what it calls.
    pub(super) calls: RefCell<Vec<(Span<'a>, Span<'a>)>>,
    /// For each of those that takes `<actions>` blocks, the ones that are left, last first.
    pub(super) blocks: RefCell<Vec<Vec<Element<'a>>>>,
    pub(super) counter_test: Cell<Option<Element<'a>>>,
    pub(super) in_attachment_test: Cell<bool>,
    /// Whether a limit has been passed, after which nothing more is compiled.
    pub(super) is_abandoned: Cell<bool>,
    pub(super) growth: Cell<usize>,
    depth: Cell<usize>,
}

impl Progress<'_> {
    /// Calls and depth unwind by themselves.
    pub(super) fn begin_card(&self) {
        self.own.take();
        self.growth.take();
        self.is_abandoned.take();
    }
}

impl<'a> Compilation<'a> {
    pub(super) fn new(revision: Revision, words: Vocabulary) -> Self {
        let (tree, hidden, log, shared, progress, in_cards) = Default::default();
        Self { revision, tree, words: words.into(), hidden, log, shared, progress, in_cards }
    }

    /// `span`, with the outermost call that has led to it.
    pub(super) fn origin(&self, span: Span<'a>) -> Origin<'a> {
        let calls = self.progress.calls.borrow();
        let call = calls.iter().rfold(None, |inner, &(call, definition)| {
            if definition.contains(inner.unwrap_or(span)) { Some(call) } else { inner }
        });
        Origin { span, call }
    }

    #[cold]
    pub(super) fn report(&self, span: Span<'a>, finding: Finding) {
        if !self.progress.is_abandoned.get() {
            self.log.borrow_mut().push(span, finding, &|it| self.origin(span).locate(it));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub(super) unit: &'a Compilation<'a>,
    pub(super) id: Id,
}

/// The value of an attribute, a run of text, or a word of either.
#[derive(Clone)]
pub(super) struct Value<'a> {
    pub(super) unit: &'a Compilation<'a>,
    pub(super) text: Cow<'a, str>,
    span: Span<'a>,
}

impl Deref for Value<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Value<'_> {
    /// A part of its text.
    pub(super) fn part(&self, text: &str) -> Self {
        Self { text: text.to_owned().into(), ..*self }
    }

    pub(super) fn report(&self, finding: Finding) {
        self.unit.report(self.span.narrowed_to(self), finding);
    }

    /// Reports that it is none of the `known` names of a `noun`.
    #[cold]
    pub(super) fn unknown<'k>(&self, noun: &str, known: impl IntoIterator<Item = &'k str>) {
        let help = match self.contains(['\n', '\t']) {
            true => Some("put a space between two words, and no tab or line break".to_owned()),
            false => self.unit.log.borrow_mut().suggest(self, known),
        };
        let finding = Finding::error(format!("unknown {noun} `{}`", self.text)).kind(Kind::UNKNOWN);
        self.report(finding.help(format!("name another {noun}")).help(help));
    }
}

impl<'a> Element<'a> {
    /// Stands in for a missing element. It holds nothing, and nothing more is said about it.
    const MISSING: &'static str = "?";

    pub(super) fn tree(self) -> Ref<'a, Tree<'a>> {
        self.unit.tree.borrow()
    }

    /// The tree, for one edit.
    pub(super) fn edit(self) -> RefMut<'a, Tree<'a>> {
        self.unit.tree.borrow_mut()
    }

    pub(super) fn with(self, id: Id) -> Self {
        Self { id, ..self }
    }

    pub(super) fn tag(self) -> &'a str {
        self.tree().items[self.id].tag
    }

    pub(super) fn head(self) -> Span<'a> {
        self.tree().head(self.id)
    }

    pub(super) fn parent(self) -> Option<Self> {
        self.tree().items[self.id].parent.map(|id| self.with(id))
    }

    pub(super) fn report(self, finding: Finding) {
        if self.tag() != Self::MISSING {
            self.unit.report(self.head(), finding);
        }
    }

    /// Like [`report`](Self::report), but if it is in a macro, at each call of that.
    #[cold]
    pub(super) fn report_at_call(self, finding: Finding) {
        let origin = self.unit.origin(self.head());
        if !self.unit.progress.is_abandoned.get() {
            let mut log = self.unit.log.borrow_mut();
            log.push(origin.call.unwrap_or(origin.span), finding, &|it| origin.locate_at_call(it));
        }
    }

    /// Keeps what it holds from being reported as ignored.
    pub(super) fn excuse_contents(self) {
        self.tree().items[self.id].is_entered.set(false);
    }

    #[cold]
    pub(super) fn error(self, message: impl Into<String>, help: &str) {
        self.report(Finding::error(message).help(help));
    }

    /// Reports that it needs `what`.
    #[cold]
    pub(super) fn lacks(self, what: &str, help: &str) {
        let message = format!("`<{}>` needs {what}", self.tag());
        self.report(Finding::error(message).kind(Kind::MISSING).help(help));
    }

    /// Looks inside it for `name`.
    fn ask(self, name: &'static str, find: impl FnOnce(&Tree) -> Option<Id>) -> Option<Id> {
        let tree = self.tree();
        tree.items[self.id].is_entered.set(true);
        let found = find(&tree);
        if found.is_none() {
            self.unit.log.borrow_mut().misses.push((self.id, name));
        }
        found
    }

    pub(super) fn has_attribute(self, name: &'static str) -> bool {
        self.ask(name, |tree| tree.attribute(self.id, name)).is_some()
    }

    /// Whether it has this operand, as an attribute or as a child.
    pub(super) fn has(self, name: &'static str) -> bool {
        self.ask(name, |tree| tree.attribute(self.id, name).or(tree.child(self.id, name))).is_some()
    }

    pub(super) fn attribute(self, name: &'static str) -> Option<Value<'a>> {
        self.ask(name, |tree| tree.attribute(self.id, name)).map(|id| self.take_attribute(id))
    }

    pub(super) fn take_attribute(self, id: Id) -> Value<'a> {
        let attribute = &self.tree().attributes[id];
        attribute.is_taken.set(true);
        let mut span = attribute.span;
        span.start = span.end.min(span.start + attribute.name.len() as u32);
        Value { unit: self.unit, text: attribute.value.clone(), span }
    }

    /// An attribute that it must have.
    pub(super) fn required(self, name: &'static str) -> Option<Value<'a>> {
        let value = self.attribute(name);
        if value.is_none() {
            self.lacks(&format!("the attribute `{name}`"), &format!("add `{name}=\"...\"`"));
        }
        value
    }

    pub(super) fn take(self, child: Id) -> Self {
        self.tree().items[child].is_taken.set(true);
        self.with(child)
    }

    /// The first child with this tag.
    pub(super) fn child(self, tag: &'static str) -> Option<Self> {
        self.ask(tag, |tree| tree.child(self.id, tag)).map(|id| self.take(id))
    }

    /// A child that it must have.
    pub(super) fn part(self, tag: &'static str) -> Self {
        self.child(tag).unwrap_or_else(|| {
            self.lacks(&format!("a `<{tag}>`"), &format!("add `<{tag}>...</{tag}>` inside it"));
            let head = self.head();
            self.with(self.edit().add(Self::MISSING, head, None))
        })
    }

    /// Its child elements, none of which is taken yet.
    pub(super) fn peek_children(self) -> impl Iterator<Item = Self> {
        self.tree().items[self.id].is_entered.set(true);
        let ids = (0..).map_while(move |at| self.tree().items[self.id].children.get(at).copied());
        ids.map(move |id| self.with(id)).filter(|child| !child.tag().is_empty())
    }

    /// Its child elements. Each is taken when it is reached.
    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.peek_children().map(move |child| self.take(child.id))
    }

    pub(super) fn children_named(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.ask(tag, |_| None);
        self.peek_children().filter(move |it| it.tag() == tag).map(move |it| self.take(it.id))
    }

    /// The children of its child `tag`, if it has that.
    pub(super) fn children_of(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.child(tag).into_iter().flat_map(Self::children)
    }

    /// Its first child, which must be `what`.
    pub(super) fn first_child(self, what: &str) -> Option<Self> {
        let first = self.children().next();
        if first.is_none() {
            self.lacks(what, "write one as its first child");
        }
        first
    }

    /// Its first run of text.
    pub(super) fn text(self) -> Option<Value<'a>> {
        self.child("")?.attribute("")
    }

    /// Whether its tag is `name` as the game reads tags, which does not mind hyphens.
    pub(super) fn is_called(self, name: &str) -> bool {
        let letters = |tag: &str| -> Vec<u8> {
            let letters = tag.bytes().filter(|&byte| byte != b'-').enumerate();
            letters.map(|(at, it)| if at == 0 { it.to_ascii_lowercase() } else { it }).collect()
        };
        letters(self.tag()) == letters(name)
    }

    /// Reports that its tag is none of the `known` ones of a family.
    #[cold]
    pub(super) fn unknown<'k>(self, family: &str, known: impl IntoIterator<Item = &'k str>) {
        let (text, span) = (self.tag().into(), self.head());
        Value { unit: self.unit, text, span }.unknown(family, known);
    }

    /// Makes a node, and notes that it came from this element.
    pub(super) fn boxed<K>(self, kind: K) -> Node<K> {
        let (node, call) = (Node::from(kind), self.unit.origin(self.head()).call);
        self.unit.log.borrow_mut().nodes.push(((&raw const *node).addr(), self.id, call));
        node
    }

    /// Runs `compile` some `levels` further down, unless that passes a limit.
    pub(super) fn descend<T>(self, levels: usize, compile: impl FnOnce() -> T) -> Option<T> {
        let depth = &self.unit.progress.depth;
        self.tree().items[self.id].is_entered.set(true);
        if depth.get() + levels > MAX_NESTING.into() {
            self.abandon(format!("this is nested more than {MAX_NESTING} deep"), "split it up");
        }
        self.grow(NODE_SIZE)?;
        depth.set(depth.get() + levels);
        let compiled = compile();
        depth.set(depth.get() - levels);
        Some(compiled)
    }

    /// Counts `bytes` towards [`MAX_GROWTH`]. `None` once the file is given up.
    pub(super) fn grow(self, bytes: usize) -> Option<()> {
        let Progress { growth, is_abandoned, .. } = &self.unit.progress;
        growth.set(growth.get().saturating_add(bytes));
        if growth.get() > MAX_GROWTH && !is_abandoned.get() {
            let message = format!("here the file grows past the limit of {} MiB", MAX_GROWTH >> 20);
            self.abandon(message, "call fewer macros from inside macros");
        }
        (!is_abandoned.get()).then_some(())
    }

    /// Reports that a limit is passed, and gives the file up.
    #[cold]
    pub(super) fn abandon(self, message: String, help: &str) {
        self.report(Finding::error(message).kind(Kind::LIMIT).help(help));
        self.unit.progress.is_abandoned.set(true);
    }
}
