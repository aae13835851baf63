//! The kinds of text file that are held whole: how large each may be, and what its encoding is.

use std::sync::Arc;

use super::{Encoding, TextFile};
use crate::report::{Finding, Kind, Report};

/// What holds for every text file of one kind. Each limit is far above the largest real file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextKind {
    /// What a message calls such a file.
    pub(crate) name: &'static str,
    pub(crate) max_bytes: u64,
    /// Whether the format leaves its encoding open. Otherwise it is UTF-8.
    has_open_encoding: bool,
}

impl TextKind {
    pub(crate) const TOML: Self =
        Self { name: "a TOML file", max_bytes: 8 << 20, has_open_encoding: false };
    pub(crate) const FIREMOX_XML: Self =
        Self { name: "a file of Firemox XML", max_bytes: 4 << 20, has_open_encoding: false };
    /// All of Forge's scripts may be joined into one file.
    pub(crate) const FORGE_SCRIPT: Self =
        Self { name: "a Forge script", max_bytes: 64 << 20, has_open_encoding: false };
    /// A sheet, a `cards.txt`, a `Manalink.csv`, a deck or a rarity list.
    pub(crate) const OLD_LIST: Self =
        Self { name: "a card list", max_bytes: 128 << 20, has_open_encoding: true };
    pub(crate) const PLAIN: Self = Self {
        name: "a scene, a code table or a rarity list",
        max_bytes: 8 << 20,
        has_open_encoding: false,
    };

    /// `bytes` as lines of text, or `None` if the report says why they are not that. `given` is the
    /// encoding that the user named. A byte order mark overrides it.
    pub(crate) fn read_lines(
        self,
        name: impl Into<Arc<str>>,
        bytes: &[u8],
        given: Option<Encoding>,
        report: &mut Report,
    ) -> Option<TextFile> {
        let is_guessed = given.is_none() && self.has_open_encoding;
        let encoding = if is_guessed { Some(Encoding::guess(bytes)) } else { given };
        let file = TextFile::decode(name, bytes, encoding, report)?;
        if !file.has_few_lines(report) || !file.has_short_lines(report) {
            return None;
        }
        if is_guessed && file.encoding.is_legacy() {
            if let Some(error) = garbled_word(&file, bytes) {
                report.push(error);
                return None;
            }
            report.push(guess_warning(&file));
        }
        Some(file)
    }
}

/// An error if `file`, which was decoded from `bytes`, has a word such as `JuzÃ¡m`. The file mixes
/// encodings then, and no guess can be right.
fn garbled_word(file: &TextFile, bytes: &[u8]) -> Option<Finding> {
    let words = bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let mut in_utf8 = words.filter(|it| !it.is_ascii()).filter_map(|it| str::from_utf8(it).ok());
    // A replacement character was lost before the file was saved, in any encoding.
    let word = in_utf8.find(|it| !it.contains(char::REPLACEMENT_CHARACTER))?;
    let (encoding, flag) = (file.encoding, file.encoding.to_string().to_lowercase());
    let garbled = encoding.decode(word.as_bytes()).text;
    let message = format!(
        "these bytes are not UTF-8, and in {encoding} the file's `{word}` would be `{garbled}`"
    );
    let help = format!("retype the character; if `{garbled}` is right, add `--encoding {flag}`");
    let at = str::from_utf8(bytes).err()?.valid_up_to();
    let lossy =
        TextFile::new(file.name.clone(), Encoding::UTF8, String::from_utf8_lossy(bytes).into());
    Some(Finding::error(message).kind(Kind::ENCODING).at(lossy.place(at..at + 3)).help(help))
}

/// Names the guessed encoding, at the first character that depends on it.
fn guess_warning(file: &TextFile) -> Finding {
    let first = file.text().char_indices().find(|(_, character)| !character.is_ascii());
    let range = first.map_or(0..0, |(at, character)| at..at + character.len_utf8());
    let (encoding, flag) = (file.encoding, file.encoding.to_string().to_lowercase());
    Finding::warning(format!("the file is not UTF-8, and is read as {encoding}"))
        .kind(Kind::ENCODING)
        .at(file.place(range))
        .help(format!("if this letter is right, `--encoding {flag}` says so; if not, name another"))
}
