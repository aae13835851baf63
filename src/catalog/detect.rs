//! Finding a file's format from its content.

use std::path::Path;

use super::error::EMPTY;
use super::foreign::Foreign;
use super::{Format, Options};
use crate::codec::source::TomlKind;
use crate::codec::{Codec, Head, ManifestReader, Opener, Stream, extension};
use crate::text::Encoding;

/// The codec of every format, in the order that they are tried on a file.
pub(super) struct Codecs(Vec<(Format, Box<dyn Codec>)>);

impl Codecs {
    pub(super) fn new(options: &Options) -> Self {
        Self(Format::ALL.iter().map(|&format| (format, format.codec(options))).collect())
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (Format, &dyn Codec)> + Clone {
        self.0.iter().map(|(format, codec)| (*format, &**codec))
    }

    /// The format of a file that the user named.
    pub(super) fn format_of(&self, stream: &Stream) -> Result<Format, Foreign> {
        let head = stream.head();
        if let Some(foreign) = Foreign::of(&head).or_else(|| self.list_with_nul(&head)) {
            return Err(foreign);
        }
        // Too little may be left of a file to recognise it. Its name then says which errors will
        // help. Any note ends in .txt, so that says nothing.
        let name = stream.name.strip_suffix(".gz").unwrap_or(&stream.name);
        let extension = extension(Path::new(name)).filter(|extension| extension != "txt");
        let named =
            self.iter().rfind(|(format, _)| Some(format.extension()) == extension.as_deref());
        let (binary, text) = match named {
            Some((format, codec)) if codec.capabilities().binary.is_some() => (Some(format), None),
            named => (None, named.map(|(format, _)| format)),
        };
        if head.bytes.is_empty() {
            return binary.ok_or(Self::EMPTY);
        }
        // A binary file that is cut within its first name looks like a short line of text.
        let is_cut_name =
            head.lines().count() == 1 && !head.bytes.ends_with(b"\n") && head.bytes.len() < 256;
        let cut = || self.recognise(&Head { text: None, ..head }).filter(|_| is_cut_name);
        let found = self.recognise(&head).map(|(format, _)| format);
        if found != Some(Format::SOURCES) && is_toml(Path::new(name)) && self.are_rules(&head) {
            return Err(Self::RULES);
        }
        let found = found.or(text).or_else(|| cut().map(|(format, _)| format));
        found.ok_or_else(|| Foreign::of_unknown_text(&stream.head()).unwrap_or(Self::UNKNOWN_TEXT))
    }

    /// The text format of a file in a folder, or why it has none.
    pub(super) fn list_format_of(&self, head: &Head) -> Result<(Format, &dyn Codec), Foreign> {
        self.recognise_text(head).ok_or_else(|| {
            let otherwise = match head.text {
                _ if head.bytes.is_empty() => Self::EMPTY,
                Some(_) => Self::UNKNOWN_TEXT,
                None => Foreign::new("not text", "move it out of the folder if it holds no cards"),
            };
            Foreign::of(head).or_else(|| self.list_with_nul(head)).unwrap_or(otherwise)
        })
    }

    /// The format whose manifest has this file's name.
    pub(super) fn manifest_of(&self, path: &Path) -> Option<(Format, &dyn ManifestReader)> {
        let name = path.file_name()?;
        self.iter()
            .filter_map(|(format, codec)| Some((format, codec.capabilities().manifest?)))
            .find(|(_, reader)| name.eq_ignore_ascii_case(reader.manifest_name()))
    }

    /// Whether a file in a folder is a card source, or the rules or manifest that go with them.
    pub(super) fn is_source(&self, path: &Path, opener: &Opener) -> bool {
        let is_card = |stream: Stream| self.toml_kind(path, &stream) == TomlKind::Card;
        is_toml(path) && opener.peek(path).ok().is_none_or(is_card)
    }

    /// Rules and manifests count as cards here.
    pub(super) fn toml_kind(&self, path: &Path, stream: &Stream) -> TomlKind {
        let head = stream.head();
        let is_foreign = || self.manifest_of(path).is_none() && !self.are_rules(&head);
        Some(TomlKind::of(head.lines()))
            .filter(|it| *it != TomlKind::Card && is_foreign())
            .unwrap_or(TomlKind::Card)
    }

    fn are_rules(&self, head: &Head) -> bool {
        self.iter()
            .filter_map(|(_, codec)| codec.capabilities().compiler)
            .any(|it| it.is_rules(head))
    }

    const RULES: Foreign = Foreign::new(
        "the rules of a folder of sources",
        "name that folder, or add other cards to it with `build --base FOLDER`",
    );
    pub(super) const EMPTY: Foreign =
        Foreign::new(EMPTY, "if it was saved or downloaded, do that again");
    const UNKNOWN_TEXT: Foreign = Foreign::new(
        "text, but in no format that mdbtool knows",
        "name its format with --from to see what is wrong with it",
    );

    fn recognise(&self, head: &Head) -> Option<(Format, &dyn Codec)> {
        self.iter().find(|(_, codec)| codec.recognises(head))
    }

    fn recognise_text(&self, head: &Head) -> Option<(Format, &dyn Codec)> {
        self.iter()
            .find(|(_, codec)| codec.capabilities().binary.is_none() && codec.recognises(head))
    }

    /// Says so if only its zero bytes keep a file from being a list.
    fn list_with_nul(&self, head: &Head) -> Option<Foreign> {
        const UTF16: [&str; 2] =
            ["read it with `--encoding utf-16le`", "read it with `--encoding utf-16be`"];
        if head.text.is_some() || head.first_zipped_file().is_some() {
            return None;
        }
        let is_list = |head: Head| self.recognise_text(&head).is_some();
        let start = head.bytes.get(..16 << 10).unwrap_or(head.bytes);
        let mut unmarked = Encoding::UTF16.into_iter().zip(UTF16);
        if let Some((_, help)) = unmarked.find(|(it, _)| is_list(Head::new(start, Some(*it)))) {
            return Some(Foreign::with_cards("UTF-16 without a byte order mark", help));
        }
        // A binary file has other control bytes too.
        if head.bytes.iter().any(|byte| byte.is_ascii_control() && !b"\0\t\r\n".contains(byte)) {
            return None;
        }
        let bytes: Vec<_> = head.bytes.iter().copied().filter(|&byte| byte != 0).collect();
        let head = Head::new(&bytes, None);
        let help = "remove that byte with a text editor";
        (head.lines().count() > 2 && is_list(head))
            .then_some(Foreign::with_cards("a card list with a NUL byte in it", help))
    }
}

pub(super) fn is_toml(path: &Path) -> bool {
    extension(path).as_deref() == Some(Format::SOURCES.extension())
}
