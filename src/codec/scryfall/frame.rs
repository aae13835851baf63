//! Splits a stream of JSON into the text of each card, in constant memory.
//!
//! Cards stand in an array, in the `data` array of a result page, or on their own; any number of
//! these may follow each other. `serde_json` parses every value, and finds its end. Only the commas
//! and brackets between cards are read here, because its streaming reader cannot give a card's line,
//! go on after a faulty card, or limit a card's size.

use std::io::{self, Read};

use serde::de::{DeserializeOwned, IgnoredAny};

/// The most bytes that one card may take.
const MAX_CARD: usize = 1 << 20;

/// The most white space in one run. Indenting takes a few bytes.
const MAX_BLANKS: usize = 1 << 20;

/// Why the stream cannot be followed any further.
#[derive(Debug, thiserror::Error)]
pub(super) enum FrameError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file ends inside the JSON")]
    Cut,
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("not valid JSON: {}", without_position(.0))]
    Syntax(serde_json::Error),
    #[error("this card is longer than the limit of {MAX_CARD} bytes")]
    TooLong,
    #[error("this run of white space is longer than the limit of {MAX_BLANKS} bytes")]
    TooBlank,
}

/// The message of `error`, whose own position counts from the start of a value.
pub(super) fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message).to_owned()
}

/// One JSON value, and the line that it starts on.
pub(super) struct Frame<'a> {
    pub(super) json: &'a [u8],
    pub(super) line: usize,
    /// For a result page, which comes without its `data`, how many cards that held.
    pub(super) page_length: Option<usize>,
}

pub(super) struct Framer<R> {
    reader: R,
    /// Holds [`MAX_CARD`] bytes from `at` on, or all that are left.
    window: Vec<u8>,
    at: usize,
    is_exhausted: bool,
    /// The line of `at`, from 1.
    pub(super) line: usize,
}

#[derive(serde::Deserialize)]
struct MaybePage {
    data: Option<IgnoredAny>,
}

impl<R: Read> Framer<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, window: Vec::new(), at: 0, is_exhausted: false, line: 1 }
    }

    /// Calls `each` with every card and page, to the end of the stream.
    pub(super) fn run(&mut self, each: &mut impl FnMut(Frame)) -> Result<(), FrameError> {
        loop {
            match self.peek()? {
                Some(b'[') => _ = self.cards(each)?,
                Some(b'{') => match self.parse() {
                    Ok((MaybePage { data: None }, length)) => self.emit(length, each),
                    _ => self.page(each)?,
                },
                _ => return Err(FrameError::Expected("`[` or `{`")),
            }
            if self.peek()?.is_none() {
                return Ok(());
            }
        }
    }

    /// Returns how many there are.
    fn cards(&mut self, each: &mut impl FnMut(Frame)) -> Result<usize, FrameError> {
        let mut count = 0;
        self.items(b']', "`,` or `]`", |this| {
            count += 1;
            this.value::<IgnoredAny>().map(|(_, length)| this.emit(length, each))
        })?;
        Ok(count)
    }

    /// A page may be longer than the window, so it is read a member at a time.
    fn page(&mut self, each: &mut impl FnMut(Frame)) -> Result<(), FrameError> {
        let (line, mut page_length, mut members, mut size) = (self.line, None, Vec::new(), 0);
        self.items(b'}', "`,` or `}`", |this| {
            let (key, length) = this.value::<String>()?;
            let quoted_key = this.take(length).to_vec();
            this.expect(b':', "`:`")?;
            if key == "data" && this.peek()? == Some(b'[') {
                page_length = Some(this.cards(each)?);
                return Ok(());
            }
            let (IgnoredAny, length) = this.value()?;
            members.push([&quoted_key, &b":"[..], this.take(length)].concat());
            size += quoted_key.len() + length;
            if size > MAX_CARD { Err(FrameError::TooLong) } else { Ok(()) }
        })?;
        each(Frame { json: &[b"{", &members.join(&b',')[..], b"}"].concat(), line, page_length });
        Ok(())
    }

    /// Calls `item` at each item between the bracket that comes next and `close`.
    fn items(
        &mut self,
        close: u8,
        expected: &'static str,
        mut item: impl FnMut(&mut Self) -> Result<(), FrameError>,
    ) -> Result<(), FrameError> {
        self.at += 1;
        if self.peek()? != Some(close) {
            item(self)?;
            while self.peek()? == Some(b',') {
                self.at += 1;
                item(self)?;
            }
        }
        self.expect(close, expected)
    }

    fn expect(&mut self, byte: u8, expected: &'static str) -> Result<(), FrameError> {
        let next = self.peek()?.ok_or(FrameError::Cut)?;
        self.at += 1;
        if next == byte { Ok(()) } else { Err(FrameError::Expected(expected)) }
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<(T, usize), FrameError> {
        let json = &self.window[self.at..self.window.len().min(self.at + MAX_CARD)];
        let mut values = serde_json::Deserializer::from_slice(json).into_iter();
        match values.next() {
            Some(Ok(value)) => Ok((value, values.byte_offset())),
            Some(Err(error)) if !error.is_eof() => Err(FrameError::Syntax(error)),
            _ if json.len() == MAX_CARD => Err(FrameError::TooLong),
            _ => Err(FrameError::Cut),
        }
    }

    /// The next value and its length. After an error, `line` is that of the fault.
    fn value<T: DeserializeOwned>(&mut self) -> Result<(T, usize), FrameError> {
        self.peek()?;
        self.parse().inspect_err(|error| match error {
            FrameError::Syntax(error) => self.line += error.line().saturating_sub(1),
            FrameError::Cut => _ = self.take(self.window.len() - self.at),
            _ => {}
        })
    }

    fn emit(&mut self, length: usize, each: &mut impl FnMut(Frame)) {
        let line = self.line;
        each(Frame { json: self.take(length), line, page_length: None });
    }

    /// Passes white space, refills the window, and gives the next byte.
    fn peek(&mut self) -> Result<Option<u8>, FrameError> {
        let (line, mut passed) = (self.line, 0);
        loop {
            if !self.is_exhausted && self.window.len() - self.at < MAX_CARD {
                self.window.drain(..std::mem::take(&mut self.at));
                let wanted = 2 * MAX_CARD;
                let mut more = self.reader.by_ref().take(wanted as u64);
                self.is_exhausted = more.read_to_end(&mut self.window)? < wanted;
            }
            let rest = &self.window[self.at..];
            let blanks = rest.len() - rest.trim_ascii_start().len();
            passed += blanks;
            if passed > MAX_BLANKS {
                self.line = line;
                return Err(FrameError::TooBlank);
            } else if blanks == 0 {
                return Ok(rest.first().copied());
            }
            self.take(blanks);
        }
    }

    /// Passes `length` bytes, and counts their line ends: LF, CRLF or CR.
    fn take(&mut self, length: usize) -> &[u8] {
        let rest = &self.window[self.at..];
        let ends = memchr::memchr2_iter(b'\n', b'\r', &rest[..length]);
        self.line += ends.filter(|&at| !rest[at..].starts_with(b"\r\n")).count();
        self.at += length;
        &rest[..length]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(json: &str) -> Result<Vec<(usize, String)>, String> {
        let mut framer = Framer::new(json.as_bytes());
        let mut cards = Vec::new();
        let mut each = |frame: Frame| {
            if frame.page_length.is_none() {
                cards.push((frame.line, String::from_utf8_lossy(frame.json).into_owned()));
            }
        };
        framer.run(&mut each).map_err(|fault| format!("{}: {fault}", framer.line))?;
        Ok(cards)
    }

    #[test]
    fn cards_are_found_in_arrays_in_pages_and_alone() {
        let cards =
            frames("[{\"a\":\"]\\\"\"},\r\n{}]\r{\"data\":[{\"b\":[1]}],\"x\":1}\n{\"c\":2}");
        let expected = [(1, r#"{"a":"]\""}"#), (2, "{}"), (3, r#"{"b":[1]}"#), (4, r#"{"c":2}"#)];
        assert_eq!(cards.unwrap(), expected.map(|(line, json)| (line, json.to_owned())));
    }

    #[test]
    fn a_page_may_be_longer_than_the_window() {
        let cards = vec![format!("{{\"a\":\"{}\"}}", "x".repeat(9_999)); 500].join(",\n");
        let found = frames(&format!("{{\"data\":[{cards}]}}")).unwrap();
        assert_eq!((found.len(), found[499].0), (500, 500));
    }

    #[test]
    fn broken_framing_has_a_line() {
        assert_eq!(frames("[{}\n{}]").unwrap_err(), "2: expected `,` or `]`");
        assert_eq!(frames("[{},\n]").unwrap_err(), "2: not valid JSON: expected value");
        assert_eq!(frames("[{},\n{\"a\":").unwrap_err(), "2: the file ends inside the JSON");
    }
}
