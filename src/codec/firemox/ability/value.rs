//! One plain form for nodes, for parts of an ability, and for the patterns of both.

use smol_str::SmolStr;

use crate::wire::node::{Argument, Form, Term};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shape {
    /// A field that has its usual value.
    #[default]
    Absent,
    Word,
    Text,
    List,
    Call,
    /// In a pattern, any one value.
    Hole,
    /// In a pattern, any number of values.
    Splice,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Value {
    pub(super) shape: Shape,
    /// The word, the text, or what is called.
    pub(super) word: SmolStr,
    /// Its name in the call that holds it, unless it is given by position.
    pub(super) field: SmolStr,
    pub(super) parts: Vec<Value>,
}

pub(super) static ABSENT: Value = Value {
    shape: Shape::Absent,
    word: SmolStr::new_static(""),
    field: SmolStr::new_static(""),
    parts: Vec::new(),
};

/// Its own field name does not count, since that belongs to its place.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        let fields = self.parts.iter().zip(&other.parts);
        (self.shape, &self.word, &self.parts) == (other.shape, &other.word, &other.parts)
            && fields.into_iter().all(|(own, other)| own.field == other.field)
    }
}

impl Value {
    pub(super) fn new(shape: Shape, word: impl Into<SmolStr>, parts: Vec<Self>) -> Self {
        Self { shape, word: word.into(), field: SmolStr::default(), parts }
    }

    pub(super) fn word(word: impl Into<SmolStr>) -> Self {
        Self::new(Shape::Word, word, Vec::new())
    }

    pub(super) fn text(text: impl Into<SmolStr>) -> Self {
        Self::new(Shape::Text, text, Vec::new())
    }

    pub(super) fn number(number: impl itoa::Integer) -> Self {
        Self::word(itoa::Buffer::new().format(number))
    }

    pub(super) fn call(word: &str, parts: impl Into<Vec<Self>>) -> Self {
        Self::new(Shape::Call, word, parts.into())
    }

    pub(super) fn list(items: Vec<Self>) -> Self {
        Self::new(Shape::List, "", items)
    }

    pub(super) fn named(self, field: &str) -> Self {
        Self { field: field.into(), ..self }
    }

    #[inline]
    pub(super) fn has_word_of(&self, other: &Self) -> bool {
        *self.word == *other.word
    }

    /// Whether it is this word, or a call of it.
    #[inline]
    pub(super) fn is(&self, word: &str) -> bool {
        self.word == word && self.shape != Shape::Text
    }

    pub(super) fn as_number(&self) -> Option<i16> {
        self.word.parse().ok().filter(|_| self.shape == Shape::Word)
    }

    pub(super) fn get(&self, field: &str) -> &Self {
        self.parts.iter().find(|part| part.field == field).unwrap_or(&ABSENT)
    }

    pub(super) fn part(&self, index: usize) -> &Self {
        self.parts.get(index).unwrap_or(&ABSENT)
    }

    /// Whether `test` holds for it, or for anything inside it.
    pub(super) fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts.iter().any(|part| part.any(test))
    }

    /// Whether it is a field that names or orders a node, and has no part in what the node does.
    #[inline]
    pub(super) fn is_caption(&self) -> bool {
        matches!(&*self.field, "name" | "text" | "layer" | "credits" | "tags")
    }

    /// Gives `replace` each operand of a call of `word`.
    pub(super) fn replace_operands(
        &mut self,
        word: &str,
        replace: &mut dyn FnMut(&Self) -> Option<Self>,
    ) -> Option<()> {
        let is_called = self.is(word);
        self.parts.iter_mut().try_for_each(|part| match is_called {
            true => replace(part).map(|new| *part = new),
            false => part.replace_operands(word, replace),
        })
    }
}

impl From<Term> for Value {
    fn from(term: Term) -> Self {
        match term.form {
            Form::Absent => Self::default(),
            Form::Word(word) => Self::word(word),
            Form::Text(text) => Self::text(text),
            Form::List(items) => Self::list(items.into_iter().map(Self::from).collect()),
            Form::Call(word, arguments) => {
                let mut parts = Vec::with_capacity(arguments.len());
                let (is_and, is_choice) = (word == "and", word == "choice");
                for Argument { name, value } in arguments {
                    let field = name.map(|(name, _)| name).unwrap_or_default();
                    let part = Self { field, ..value.into() };
                    // A choice's place follows from where it stands.
                    let is_place = is_choice && matches!(&*part.field, "position" | "in_effects");
                    if is_and && part.is("and") {
                        parts.extend(part.parts);
                    } else if !is_place && part.shape != Shape::Absent {
                        parts.push(part);
                    }
                }
                Self::new(Shape::Call, word, parts)
            }
        }
    }
}

impl From<&Value> for Term {
    fn from(value: &Value) -> Self {
        let argument = |part: &Value| Argument {
            name: (!part.field.is_empty()).then(|| (part.field.clone(), 0..0)),
            value: part.into(),
        };
        let mut arguments: Vec<Argument> = value.parts.iter().map(argument).collect();
        Self::from(match value.shape {
            Shape::Text => Form::Text(value.word.to_string()),
            Shape::List => Form::List(arguments.into_iter().map(|it| it.value).collect()),
            Shape::Call => {
                arguments.sort_by_key(|argument| argument.name.is_some());
                Form::Call(value.word.clone(), arguments)
            }
            _ => Form::Word(value.word.clone()),
        })
    }
}
