//! Putting words together: spaces, plurals and articles.

use std::fmt::{self, Write};

/// A sentence being appended to a buffer.
pub(crate) struct Sentence<'a> {
    out: &'a mut String,
    start: usize,
    gap: Gap,
    takes_s: bool,
}

/// What stands between the last word and the next.
#[derive(Clone, Copy)]
enum Gap {
    None,
    Space,
    /// The last word is "a", and may yet become "an" or "another".
    Article,
}

impl<'a> Sentence<'a> {
    pub(crate) fn new(out: &'a mut String) -> Self {
        Self { start: out.len(), out, gap: Gap::None, takes_s: false }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.out.len() == self.start
    }

    /// Adds `word` as it is.
    #[inline]
    pub(super) fn word(&mut self, word: &str) {
        match self.gap {
            Gap::None => {}
            Gap::Article if word == "other" => self.out.push('n'),
            Gap::Article if word.starts_with(|c| "aeiouAEIOUX".contains(c)) => {
                self.out.push_str("n ");
            }
            Gap::Space | Gap::Article => self.out.push(' '),
        }
        self.attach(word);
    }

    /// Adds `word` with its first letter in lower case.
    pub(super) fn uncapitalized(&mut self, word: &str) {
        self.word(word);
        let start = self.out.len() - word.len();
        self.out.get_mut(start..=start).into_iter().for_each(str::make_ascii_lowercase);
    }

    pub(super) fn display(&mut self, word: impl fmt::Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.next_word(), "{word}");
    }

    /// Lends the buffer to append a word to.
    pub(super) fn next_word(&mut self) -> &mut String {
        self.word("");
        self.out
    }

    /// Adds `text` without a space before it.
    #[inline]
    pub(super) fn attach(&mut self, text: &str) {
        self.out.push_str(text);
        self.gap = Gap::Space;
    }

    /// Adds two hexadecimal digits without a space before them.
    pub(super) fn hex(&mut self, byte: u8) {
        let digits = [byte >> 4, byte & 0xf].map(|digit| char::from_digit(digit.into(), 16));
        self.out.extend(digits.into_iter().flatten());
    }

    /// Leaves no space before the next word.
    #[inline]
    pub(super) fn join(&mut self) {
        self.gap = Gap::None;
    }

    /// Adds "a", "an" or the start of "another", as the next word calls for.
    pub(super) fn article(&mut self) {
        self.word("a");
        self.gap = Gap::Article;
    }

    /// Says whether the next word written with `(s)` takes it.
    pub(super) fn agree(&mut self, takes_s: bool) {
        self.takes_s = takes_s;
    }

    /// Templates are constants, so once this is inlined only the words are left.
    #[inline(always)]
    pub(super) fn template(&mut self, template: Template) {
        if template.joins_last_word {
            self.join();
        }
        if !template.stem.is_empty() {
            self.word(template.stem);
        }
        match template.ending {
            Ending::Plain => {}
            Ending::Joined => self.join(),
            Ending::Article => self.gap = Gap::Article,
            Ending::Agrees { then } => {
                self.attach(if self.takes_s { "s" } else { "" });
                self.attach(then);
            }
        }
    }
}

/// Words in the notation of `phrases!`, taken apart while compiling.
#[derive(Clone, Copy)]
pub(super) struct Template {
    joins_last_word: bool,
    stem: &'static str,
    ending: Ending,
}

#[derive(Clone, Copy)]
enum Ending {
    Plain,
    Joined,
    Article,
    Agrees { then: &'static str },
}

impl Template {
    /// The first of `synonyms`, or no words at all.
    pub(super) const fn first(synonyms: &[&'static str]) -> Self {
        let words = if let [first, ..] = synonyms { *first } else { "" };
        let joins_last_word = matches!(words.as_bytes(), [b'~', ..]);
        let words = words.split_at(joins_last_word as usize).1;
        let mut at = 0;
        loop {
            let Some((stem, rest)) = words.split_at_checked(at) else {
                at += 1;
                continue;
            };
            let ending = match rest.as_bytes() {
                [] => Ending::Plain,
                [b'~'] => Ending::Joined,
                [b'(', b'n', b')'] => Ending::Article,
                [b'(', b's', b')', ..] => Ending::Agrees { then: rest.split_at(3).1 },
                _ => {
                    at += 1;
                    continue;
                }
            };
            return Self { joins_last_word, stem, ending };
        }
    }
}
