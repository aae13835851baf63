//! Kinds of file that people hand us by mistake.

use crate::codec::Head;

/// What a file is instead of a card file, and what to do about it.
#[derive(Clone, Copy)]
pub(super) struct Foreign {
    pub(super) kind: &'static str,
    pub(super) help: &'static str,
    /// Whether it holds cards all the same, or stands in for them.
    pub(super) has_cards: bool,
}

const NO_CARDS: &str = "give an .mdb, a card list or a folder of card sources";
const SAVE_AS_CSV: &str = "save the sheet as CSV, or unpack the archive";

/// Each kind, with the offset of its signature and the forms that it takes.
const SIGNATURES: [(Foreign, usize, &[&[u8]]); 11] = [
    (
        Foreign::new(
            "a Microsoft Access database, which shares only its extension with a magic data base",
            "open it with Access, LibreOffice Base or the mdbtools package",
        ),
        4,
        &[b"Standard Jet DB", b"Standard ACE DB"],
    ),
    (Foreign::new("a zip archive or a spreadsheet", SAVE_AS_CSV), 0, &[b"PK\x03\x04"]),
    (Foreign::new("an Excel or Word file", SAVE_AS_CSV), 0, &[b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"]),
    (
        Foreign::new("a compressed archive", "unpack it first"),
        0,
        &[
            b"\x1f\x8b\x08",
            b"7z\xbc\xaf\x27\x1c",
            b"Rar!\x1a\x07",
            b"\xfd7zXZ\0",
            b"\x28\xb5\x2f\xfd",
            b"BZh91AY&SY",
        ],
    ),
    (Foreign::new("a tar archive", "unpack it first"), 257, &[b"ustar\x0000", b"ustar  \0"]),
    (
        Foreign::new("a program", NO_CARDS),
        0,
        &[
            b"\x7fELF",
            b"MZ\x90\0",
            b"MZP\0\x02",
            b"MZx\0\x01",
            b"\xca\xfe\xba\xbe",
            b"\xcf\xfa\xed\xfe",
            b"\0asm\x01",
        ],
    ),
    (
        Foreign::new("a picture", NO_CARDS),
        0,
        &[b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0", b"\xff\xd8\xff\xe1", b"GIF87a", b"GIF89a"],
    ),
    (Foreign::new("a PDF document", NO_CARDS), 0, &[b"%PDF-1.", b"%PDF-2."]),
    (Foreign::new("an SQLite database", NO_CARDS), 0, &[b"SQLite format 3\0"]),
    (Foreign::new("rich text", "save it as plain text"), 0, &[b"{\\rtf1"]),
    (
        Foreign::with_cards(
            "a Git LFS pointer: text that stands in for the real file",
            "fetch the real file with `git lfs pull`",
        ),
        0,
        &[b"version https://git-lfs."],
    ),
];

const WEB_PAGE: Foreign =
    Foreign::new("a web page", "if it is a download, fetch the raw file and not the page about it");

const MTGJSON: Foreign = Foreign::with_cards(
    "MTGJSON, which mdbtool does not read",
    "give Scryfall's JSON of the same cards instead: its bulk file, or the pages of a search such as `set:mid`",
);

const SET_EDITOR: Foreign = Foreign::with_cards(
    "a set of Magic Set Editor, which mdbtool does not read",
    "export it from there as Cockatrice XML or as CSV, with File > Export > HTML, and give that file",
);

const COCKATRICE_DECK: Foreign = Foreign::new(
    "a deck of Cockatrice, which only names its cards",
    "save it there as a text list, and give that to `check DECK --db INPUT`",
);

const DECK: Foreign = Foreign::new(
    "a deck, which only names its cards",
    "`check DECK --db INPUT` holds it against the cards of a database",
);

impl Foreign {
    pub(super) const fn new(kind: &'static str, help: &'static str) -> Self {
        Self { kind, help, has_cards: false }
    }

    pub(super) const fn with_cards(kind: &'static str, help: &'static str) -> Self {
        Self { kind, help, has_cards: true }
    }

    /// The kind of a text that is in no format: a deck has `Name;4` or `4 Name` on most lines.
    pub(super) fn of_unknown_text(head: &Head) -> Option<Self> {
        let is_count = |text: &str| text.trim().trim_end_matches('x').parse::<u8>().is_ok();
        let is_entry = |line: &str| {
            line.split(';').nth(1).is_some_and(is_count)
                || line.split_once(' ').is_some_and(|(count, _)| is_count(count))
        };
        let lines: Vec<_> =
            head.lines().filter(|it| !it.is_empty() && !it.starts_with('#')).collect();
        let entries = lines.iter().filter(|line| is_entry(line)).count();
        (entries * 2 > lines.len()).then_some(DECK)
    }

    /// The kind that a file which starts this way plainly is.
    pub(super) fn of(head: &Head) -> Option<Self> {
        match head.first_zipped_file() {
            // Forge's scripts are read from an archive.
            Some(name) if name.ends_with(b".txt") => return None,
            // Magic Set Editor numbers its pictures, and gives its files no extension.
            Some(name) if name == b"set" || name.starts_with(b"image") => return Some(SET_EDITOR),
            _ => {}
        }
        let signed = SIGNATURES.iter().find(|(_, offset, forms)| {
            let rest = head.bytes.get(*offset..).unwrap_or_default();
            forms.iter().any(|form| rest.starts_with(form))
        });
        let first = head.lines().find(|line| !line.is_empty()).unwrap_or_default();
        let is_page = ["<!doctype html", "<html"]
            .iter()
            .any(|tag| first.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag)));
        signed
            .map(|(foreign, ..)| *foreign)
            .or(is_page.then_some(WEB_PAGE))
            .or_else(|| Self::of_program(head, first))
    }

    /// The text file of another program for cards, whose `first` line this is.
    fn of_program(head: &Head, first: &str) -> Option<Self> {
        let text = head.text.as_deref()?;
        let has = |key: &&str| text.contains(&format!("\"{key}\""));
        if first.starts_with("mse version:") || first.starts_with("mse_version:") {
            Some(SET_EDITOR)
        } else if first.starts_with('<') && text.contains("<cockatrice_deck") {
            Some(COCKATRICE_DECK)
        } else if first.starts_with(['{', '[']) && !["object", "type_line"].iter().any(has) {
            let is_mtgjson =
                ["manaCost", "manaValue", "convertedManaCost", "baseSetSize"].iter().any(has)
                    || ["meta", "data"].iter().all(has);
            is_mtgjson.then_some(MTGJSON)
        } else {
            None
        }
    }
}
