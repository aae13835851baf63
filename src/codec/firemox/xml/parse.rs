//! From bytes to a [`Tree`]. What the game's XML parser refuses is refused here too.

use std::borrow::Cow;
use std::error::Error;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::attributes::{AttrError, Attributes};
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::tree::{Id, Span, Tree, trim};
use crate::report::{Finding, Kind, Place};
use crate::text::{Encoding, TextFile};

type Parsed<T> = Result<T, Box<Finding>>;

const ENTITIES: &str =
    "write the character itself, or `&amp;`, `&lt;` or a number such as `&#198;`";

/// The text of a file: in `given`, or else in the encoding that it declares, or else in UTF-8.
pub(super) fn decode(name: Arc<str>, bytes: &[u8], given: Option<Encoding>) -> Parsed<TextFile> {
    let declared = declared_encoding(bytes).filter(|_| given.is_none());
    // The Encoding Standard takes both for Windows-1252, and Java does not.
    let (is_latin1, is_ascii) = match declared.as_deref() {
        Some("iso-8859-1" | "latin1") => (true, false),
        label => (false, matches!(label, Some("us-ascii" | "ascii"))),
    };
    let encoding = match declared.map(|label| label.parse::<Encoding>()).transpose() {
        Ok(declared) => given.or(declared).unwrap_or(Encoding::UTF8),
        Err(unknown) => {
            let finding = Finding::error(unknown.to_string()).kind(Kind::ENCODING);
            return Err(finding.at(Place::line(&name, 1, "", 0..0)).into());
        }
    };
    if is_latin1 {
        return Ok(TextFile::new(name, encoding, encoding_rs::mem::decode_latin1(bytes).into()));
    }
    let decoded = encoding.decode(bytes);
    let file = TextFile::new(name, decoded.encoding, decoded.text);
    let (stray, encoding) = match decoded.is_malformed {
        _ if is_ascii => (file.text().find(|it: char| !it.is_ascii()), "US-ASCII".to_owned()),
        true => (file.text().find(char::REPLACEMENT_CHARACTER), file.encoding.to_string()),
        false => return Ok(file),
    };
    let Some(at) = stray else { return Ok(file) };
    let message = format!("the file is read as {encoding}, but these bytes are not");
    let help =
        r#"start it with the right one, as in `<?xml version="1.0" encoding="ISO-8859-1"?>`"#;
    Err(Finding::error(message).kind(Kind::ENCODING).at(file.place(at..at + 3)).help(help).into())
}

/// In lower case.
fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let declaration = bytes.starts_with(b"<?xml").then(|| memchr::memchr(b'>', bytes))??;
    match Reader::from_str(str::from_utf8(&bytes[..=declaration]).ok()?).read_event() {
        Ok(Event::Decl(it)) => Some(it.encoding()?.ok()?.to_ascii_lowercase()),
        _ => None,
    }
}

/// The tag of the root element of a file that starts with `text`.
pub(super) fn root_tag(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(it) | Event::Empty(it) => {
                return Some(it.local_name().into_inner().into());
            }
            Event::Text(text) if is_blank(&text) => {}
            Event::Decl(_) | Event::Comment(_) | Event::PI(_) | Event::DocType(_) => {}
            _ => return None,
        }
    }
}

fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| byte <= b' ')
}

/// Adds the elements of `file` to `tree`, and gives its root.
pub(super) fn parse<'a>(file: &'a TextFile, tree: &mut Tree<'a>) -> Parsed<Id> {
    let (open, text, prefixes, used_prefixes) = Default::default();
    Parser { file, tree, root: None, open, text, prefixes, used_prefixes }.run()
}

struct Parser<'a, 't> {
    file: &'a TextFile,
    tree: &'t mut Tree<'a>,
    root: Option<Id>,
    /// Each element whose end tag is yet to come, with its whole name.
    open: Vec<(Id, &'a str)>,
    /// The pieces of text since the last tag, and where each starts.
    text: Vec<(Cow<'a, str>, usize)>,
    /// The prefixes of namespaces that have been declared.
    prefixes: HashSet<&'a str>,
    /// Those that the tag at hand uses.
    used_prefixes: Vec<&'a str>,
}

impl<'a> Parser<'a, '_> {
    fn run(mut self) -> Parsed<Id> {
        self.refuse_control_characters()?;
        let mut reader = Reader::from_str(self.file.text());
        let config = reader.config_mut();
        (config.check_comments, config.check_end_names, config.allow_unmatched_ends) =
            (true, false, true);
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                let at = reader.error_position() as usize;
                let help = "mend the XML here; in text, write `&` as `&amp;` and `<` as `&lt;`";
                self.error(at..at + 1, error.source().unwrap_or(&error).to_string(), help)
            })?;
            let range = start..reader.buffer_position() as usize;
            match event {
                Event::Start(tag) => self.start(&tag, range)?,
                Event::Empty(tag) => self.start(&tag, range).map(|()| _ = self.open.pop())?,
                Event::End(tag) => self.end(&tag, range)?,
                // Most text is indentation, which is dropped without a look at its line ends.
                Event::Text(it) if is_blank(&it) => self.text.push((it.into_inner(), start)),
                Event::Text(it) => self.text.push((it.xml10_content(), start)),
                Event::CData(it) => self.text.push((it.xml10_content(), start)),
                Event::GeneralRef(it) => self.text.push((self.reference(&it, range)?, start)),
                Event::Decl(_) if start > 0 => {
                    let message = "the XML declaration is not at the very start of the file";
                    return Err(self.error(range, message, "remove what stands before it"));
                }
                Event::DocType(it) if it.contains('[') => {
                    let message = "a DTD is not read, so its entities are not expanded";
                    return Err(self.error(range, message, "remove it, and write the text itself"));
                }
                Event::Eof => return self.finish(start),
                _ => {}
            }
        }
    }

    fn error(&self, range: Range<usize>, message: impl Into<String>, help: &str) -> Box<Finding> {
        Finding::error(message).kind(Kind::SYNTAX).at(self.file.place(range)).help(help).into()
    }

    fn refuse_control_characters(&self) -> Parsed<()> {
        let is_control = |byte: u8| (byte < b' ') & (byte != 9) & (byte != 10) & (byte != 13);
        let mut bytes = self.file.text().bytes();
        // Without an early exit, the compiler vectorises this.
        if !bytes.clone().fold(false, |found, byte| found | is_control(byte)) {
            return Ok(());
        }
        let at = bytes.position(is_control).unwrap_or(0);
        Err(self.error(at..at + 1, "XML cannot hold this control character", "remove it"))
    }

    fn reference(&self, reference: &BytesRef, range: Range<usize>) -> Parsed<Cow<'a, str>> {
        let character = reference.resolve_char_ref().ok().flatten().map(|it| it.to_string().into());
        let message = || format!("`&{};` stands for no character", &**reference);
        let text = character.or_else(|| resolve_xml_entity(reference).map(Cow::Borrowed));
        text.ok_or_else(|| self.error(range, message(), ENTITIES))
    }

    /// Where a part of the file's text starts.
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().saturating_sub(self.file.text().as_ptr().addr())
    }

    fn start(&mut self, tag: &BytesStart, range: Range<usize>) -> Parsed<()> {
        self.end_text(range.start, false)?;
        let at = self.offset(tag);
        let inside = self.file.text().get(at..at + tag.len()).unwrap_or_default();
        let name = inside.get(..tag.name().0.len()).unwrap_or_default();
        let (local, parent) = (self.local_name(name)?, self.open.last().map(|&(id, _)| id));
        let id = self.tree.add(local, Span::new(self.file, range.clone()), parent);
        match parent {
            Some(parent) => self.tree.append(parent, id),
            None if self.root.replace(id).is_none() => {}
            None => return Err(self.error(range, "a second root element", "give it its own file")),
        }
        self.open.push((id, name));
        if inside.len() > name.len() {
            self.attributes(id, inside, name.len())?;
        }
        // A tag may use a prefix before it declares it.
        while let Some(prefix) = self.used_prefixes.pop() {
            if !["xml", "xmlns"].contains(&prefix) && !self.prefixes.contains(prefix) {
                let at = self.offset(prefix);
                let help = format!("remove it, or declare it with `xmlns:{prefix}=\"...\"`");
                return Err(self.error(
                    at..at + prefix.len(),
                    "this prefix is not declared",
                    &help,
                ));
            }
        }
        Ok(())
    }

    fn attributes(&mut self, owner: Id, tag: &'a str, name_length: usize) -> Parsed<()> {
        for attribute in Attributes::new(tag, name_length) {
            let attribute = attribute.map_err(|error| self.attribute_error(tag, error))?;
            let (name, start) = (attribute.key.0, self.offset(attribute.key.0));
            let range = start..self.offset(&attribute.value) + attribute.value.len() + 1;
            self.local_name(name)?;
            if self.file.text().as_bytes().get(start.wrapping_sub(1)).is_none_or(|&it| it > b' ') {
                return Err(self.error(range, "two attributes touch", "put a space before this"));
            }
            let value =
                match attribute.value.bytes().find(|&it| it < b' ' || it == b'&' || it == b'<') {
                    None => Some(attribute.value),
                    Some(_) if attribute.value.contains('<') => None,
                    Some(_) => attribute.normalized_value(XmlVersion::Implicit1_0).ok(),
                };
            let Some(value) = value else {
                return Err(self.error(range, "this value has a stray `&` or `<`", ENTITIES));
            };
            match name.strip_prefix("xmlns:") {
                Some(prefix) => drop(self.prefixes.insert(prefix)),
                None if name == "xmlns" => {}
                None => {
                    self.tree.add_attribute(owner, name, value, Span::new(self.file, range));
                }
            }
        }
        Ok(())
    }

    fn attribute_error(&self, tag: &str, error: AttrError) -> Box<Finding> {
        use AttrError::*;
        let (at, message) = match error {
            Duplicated(at, _) => (at, "this attribute is given twice"),
            ExpectedName(at) | ExpectedEq(at) => (at, "an attribute needs a name, and then `=`"),
            ExpectedValue(at) | UnquotedValue(at) | ExpectedQuote(at, _) => {
                (at, "an attribute needs a value in quotes")
            }
        };
        let at = self.offset(tag) + at;
        self.error(at..at + 1, message, "write each attribute once, as `name=\"value\"`")
    }

    /// A name without its prefix, if it is a name.
    fn local_name(&mut self, name: &'a str) -> Parsed<&'a str> {
        let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte == b'-';
        if name.bytes().all(is_plain) && name.as_bytes().first().is_some_and(|&it| it != b'-') {
            return Ok(name);
        }
        let is_start = |it: char| it.is_alphabetic() || it == '_';
        let is_later = |it: char| is_start(it) || it.is_numeric() || it == '-' || it == '.';
        let is_name = |part: &str| part.starts_with(is_start) && part.chars().all(is_later);
        let (prefix, local) = name.split_once(':').map_or((None, name), |it| (Some(it.0), it.1));
        if !prefix.is_none_or(is_name) || !is_name(local) {
            let (at, help) = (self.offset(name), "look for a missing `>` or quote before it");
            return Err(self.error(
                at..at + name.len(),
                format!("`{name}` is not a name in XML"),
                help,
            ));
        }
        self.used_prefixes.extend(prefix);
        Ok(local)
    }

    fn end(&mut self, name: &str, range: Range<usize>) -> Parsed<()> {
        self.end_text(range.start, true)?;
        match self.open.pop() {
            Some((id, open)) if open == name => {
                self.tree.items[id].span.end = range.end as u32;
                Ok(())
            }
            Some((id, _)) if self.open.iter().any(|&(_, outer)| outer == name) => {
                Err(self.unclosed(id, &format!("`</{name}>` at {}", self.file.place(range))))
            }
            innermost => {
                let help = innermost.map_or("remove it".to_owned(), |(id, open)| {
                    format!("remove it, or write `</{open}>` for {}", self.tree.head(id).place())
                });
                Err(self.error(range, format!("`</{name}>` closes nothing"), &help))
            }
        }
    }

    fn unclosed(&self, id: Id, before: &str) -> Box<Finding> {
        let (tag, head) = (self.tree.items[id].tag, self.tree.head(id));
        let line = if let Place::Text { line, .. } = head.place() { line.number } else { 1 };
        let message = format!("`<{tag}>` of line {line} is not closed before {before}");
        self.error(head.range(), message, &format!("end its tag with `/>`, or add `</{tag}>`"))
    }

    /// Gives the open element the text before the tag at `end`.
    fn end_text(&mut self, end: usize, is_last: bool) -> Parsed<()> {
        let Some(&(_, start)) = self.text.first() else { return Ok(()) };
        let stray = self.text.iter().find(|(text, _)| !is_blank(text));
        if let Some(&(parent, _)) = self.open.last() {
            let element = &mut self.tree.items[parent];
            let is_first = element.children.is_empty();
            (element.has_content, element.starts_with_text) =
                (true, element.starts_with_text || is_first);
            if stray.is_some() || (is_first && is_last) {
                let mut text = Cow::Borrowed("");
                for (piece, _) in self.text.drain(..) {
                    let has_raw_line_ends = piece.contains('\r') && is_blank(&piece);
                    text += if has_raw_line_ends { piece.replace('\r', "").into() } else { piece };
                }
                let span = Span::new(self.file, start..end);
                let id = self.tree.add("", span, Some(parent));
                self.tree.add_attribute(id, "", text, span);
                self.tree.append(parent, id);
            }
        } else if let Some((text, at)) = stray {
            let range = Span::new(self.file, *at..end).narrowed_to(trim(text)).range();
            return Err(self.error(range, "text outside the root element", "remove it"));
        }
        self.text.clear();
        Ok(())
    }

    fn finish(mut self, end: usize) -> Parsed<Id> {
        self.end_text(end, true)?;
        if let Some(&(id, _)) = self.open.last() {
            return Err(self.unclosed(id, "the end of the file"));
        }
        let help = "write a `<card>` in it, or remove it";
        self.root.ok_or_else(|| self.error(0..0, "this file holds no element", help))
    }
}
