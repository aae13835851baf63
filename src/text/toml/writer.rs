//! The layout of the TOML that we write. `toml_writer` spells its keys and strings.
//!
//! The `toml` serializer cannot write comments, hexadecimal numbers or lists wrapped at a width.
//! `toml_edit` can, but builds a tree for each of thousands of files.

use std::fmt::{Display, Write};

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use crate::text::escape_as_unicode;

/// A TOML file that is written from top to bottom.
#[derive(Debug, Default)]
pub(crate) struct Writer(String);

impl Writer {
    /// A list that would make a longer line gets a line for each item.
    const WIDTH: usize = 100;

    /// Adds a line as it is: a comment, or nothing.
    pub(crate) fn line(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{line}");
    }

    /// Starts the table `[name]`.
    pub(crate) fn table(&mut self, name: impl Display) {
        self.line(format_args!("\n[{name}]"));
    }

    /// Adds `key = value`, where `value` is already TOML, such as a number.
    pub(crate) fn value(&mut self, key: &str, value: impl Display) {
        let bare = TomlKeyBuilder::new(key).as_unquoted();
        let key = bare.map_or_else(|| quoted(key), |key| key.to_toml_key());
        self.line(format_args!("{key} = {value}"));
    }

    pub(crate) fn string(&mut self, key: &str, text: impl Display) {
        self.value(key, quoted(&text.to_string()));
    }

    /// Adds an array of values that are already TOML.
    pub(crate) fn values(&mut self, key: &str, values: impl IntoIterator<Item: Display>) {
        let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        let in_a_row = values.join(", ");
        if key.len() + in_a_row.len() + " = []".len() <= Self::WIDTH {
            self.value(key, format_args!("[{in_a_row}]"));
        } else {
            self.value(key, format_args!("[\n    {},\n]", values.join(",\n    ")));
        }
    }

    /// Adds an array of strings, unless it is empty.
    pub(crate) fn strings(&mut self, key: &str, texts: impl IntoIterator<Item: Display>) {
        let texts: Vec<_> = texts.into_iter().map(|text| quoted(&text.to_string())).collect();
        if !texts.is_empty() {
            self.values(key, texts);
        }
    }

    pub(crate) fn finish(self) -> String {
        self.0
    }
}

/// `text` as a TOML string on one line. What could act on a terminal is escaped too.
pub(crate) fn quoted(text: &str) -> String {
    escape_as_unicode(&TomlStringBuilder::new(text).as_basic().to_toml_value()).into_owned()
}

/// Like [`quoted`], but between triple quotes if that spares escaping those of `text`.
pub(crate) fn with_bare_quotes(text: &str) -> String {
    match quoted(text) {
        plain if text.contains("\"\"") || !text.contains('"') => plain,
        plain => format!("\"\"\"{}\"\"\"", plain[1..plain.len() - 1].replace("\\\"", "\"")),
    }
}

#[cfg(test)]
mod tests {
    use super::with_bare_quotes;

    #[test]
    fn text_with_bare_quotes_reads_back() {
        assert_eq!(with_bare_quotes("<a b=\"c\"/>\n"), r#""""<a b="c"/>\n""""#);
        for text in ["", "\"", "\"a\"", "\"\"\"", "a\\\"", "\"\\", "\n\"\r\n", "\"\u{9b}'\t"] {
            let table: toml::Table = format!("key = {}", with_bare_quotes(text)).parse().unwrap();
            assert_eq!(table["key"].as_str(), Some(text));
        }
    }
}
