//! A decoded text file that can point at its own lines.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Encoding;
use crate::report::{Finding, Kind, Place};

/// A text file in any encoding, with any line ends.
#[derive(Clone, Debug)]
pub(crate) struct TextFile {
    pub(crate) name: Arc<str>,
    pub(crate) encoding: Encoding,
    text: String,
    line_starts: Vec<usize>,
    with_line_feeds: OnceLock<String>,
}

/// One line of a [`TextFile`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextLine<'a> {
    /// Its number, from 1.
    pub(crate) number: usize,
    /// Where it starts in the file's text.
    pub(crate) start: usize,
    /// The line without its line end.
    pub(crate) text: &'a str,
}

impl TextFile {
    /// The longest line of any text format but JSON, in bytes.
    pub(crate) const MAX_LINE: usize = 1 << 20;

    /// Decodes `bytes`. Fails only if they break the encoding that they announce.
    pub(crate) fn decode(name: impl Into<Arc<str>>, bytes: &[u8]) -> Result<Self, Box<Finding>> {
        let encoding = Encoding::of(bytes);
        let (text, replaced) = encoding.decode(bytes);
        let file = Self::new(name, encoding, text);
        let Some(at) = replaced.then(|| file.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0))
        else {
            return Ok(file);
        };
        let message = format!("the file starts as {}, but these bytes are not", encoding.name());
        let finding = Finding::error(message).kind(Kind::ENCODING).at(file.place(at..at + 3));
        Err(Box::new(finding.help("retype the character, and save the file as UTF-8")))
    }

    pub(crate) fn new(name: impl Into<Arc<str>>, encoding: Encoding, text: String) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
        let line_starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        Self { name: name.into(), encoding, text, line_starts, with_line_feeds: OnceLock::new() }
    }

    /// The whole text, line ends as they were saved.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The text for parsers that refuse a lone CR: each is LF here, so offsets stay the same.
    pub(crate) fn text_with_line_feeds(&self) -> &str {
        let ends_in_cr = |&start: &usize| self.text[..start].ends_with('\r');
        if !self.line_starts.iter().any(ends_in_cr) {
            return &self.text;
        }
        self.with_line_feeds.get_or_init(|| {
            self.text
                .split("\r\n")
                .map(|run| run.replace('\r', "\n"))
                .collect::<Vec<_>>()
                .join("\r\n")
        })
    }

    /// The lines, whether they end in LF, CRLF or CR. A final line end starts no further line.
    pub(crate) fn lines(&self) -> impl Iterator<Item = TextLine<'_>> {
        (0..self.line_starts.len())
            .map(|index| self.line(index))
            .filter(|line| line.start < self.text.len())
    }

    fn line(&self, index: usize) -> TextLine<'_> {
        let start_of = |index| self.line_starts.get(index).copied().unwrap_or(self.text.len());
        let text = self.text[start_of(index)..start_of(index + 1)].trim_end_matches(['\n', '\r']);
        TextLine { number: index + 1, start: start_of(index), text }
    }

    /// The place of the bytes `range` of the text. The mark ends with its first line.
    pub(crate) fn place(&self, range: Range<usize>) -> Place {
        let line = self.line(
            self.line_starts.partition_point(|&start| start <= range.start).saturating_sub(1),
        );
        let mark = range.start.saturating_sub(line.start)..range.end.saturating_sub(line.start);
        Place::line(&self.name, line.number, line.text, mark)
    }

    /// Refuses the first line over [`Self::MAX_LINE`].
    pub(crate) fn check_line_lengths(&self) -> Result<(), Box<Finding>> {
        let Some(line) = self.lines().find(|line| line.text.len() > Self::MAX_LINE) else {
            return Ok(());
        };
        let message = format!("this line is longer than the limit of {} bytes", Self::MAX_LINE);
        let finding =
            Finding::error(message).kind(Kind::LIMIT).at(self.place(line.start..line.start + 1));
        Err(Box::new(
            finding.help("check that this is the right file, and that it has its line ends"),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_ends_a_line() {
        let file = TextFile::decode("f", b"a\r\nb\rc\n\nd\n").unwrap();
        let lines: Vec<_> = file.lines().map(|line| (line.number, line.text)).collect();
        assert_eq!(lines, [(1, "a"), (2, "b"), (3, "c"), (4, ""), (5, "d")]);
        assert_eq!(file.place(5..6).to_string(), "f:3");
    }
}
