//! A folder of card sources: writing one, and telling its files from other TOML.

use std::path::Path;

use super::Entry;
use crate::card;
use crate::report::{Finding, Kind, Place, closest};
use crate::text::slug;
use crate::text::toml::Writer;

/// One file of a folder of sources.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile {
    /// Its path within the folder, with `/` between its parts. It never leaves the folder, and
    /// differs from every other path by more than letter case.
    pub path: String,
    /// Its contents.
    pub text: String,
}

/// A file for each entry. Numbered, their names sort in the order given, and no two can collide.
pub(crate) fn write(entries: &[Entry], is_numbered: bool) -> Vec<SourceFile> {
    let digits = entries.len().to_string().len().max(4);
    let file = |(entry, number): (&Entry, usize)| {
        let mut out = Writer::default();
        card::source::write(&entry.card, &mut out);
        entry.extras.iter().for_each(|extra| extra.write_source(&entry.card, &mut out));
        let prefix = if is_numbered { format!("{number:0digits$}-") } else { String::new() };
        SourceFile { path: format!("{prefix}{}.toml", slug(&entry.card.name)), text: out.finish() }
    };
    entries.iter().zip(1..).map(file).collect()
}

/// Whether these lines of TOML are plainly no card, as those of a `Cargo.toml` or a scene are not:
/// they have keys, but none that is like a card's before the first table.
pub(crate) fn is_other_toml<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    const CARD_KEYS: [&str; 7] = ["name", "cost", "type", "pt", "keywords", "abilities", "text"];
    let mut has_keys = false;
    for line in lines.map(str::trim_start).filter(|line| !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[') {
            // Cards in a table are a mistake, which reading them explains.
            return !heading.trim_start_matches('[').to_lowercase().starts_with("card");
        }
        if let Some((key, _)) = line.split_once('=') {
            let key = key.trim_matches([' ', '\t', '"', '\'']);
            if CARD_KEYS.contains(&key) || closest(key, CARD_KEYS).is_some() {
                return false;
            }
            has_keys = true;
        }
    }
    has_keys
}

/// The warning for such a file in a folder.
pub(crate) fn other_toml_warning(path: &Path) -> Finding {
    Finding::warning("passed over this file, which is TOML, but no card source")
        .kind(Kind::SKIPPED)
        .at(Place::file(path.to_string_lossy()))
        .help("a card source starts with a line such as `name = \"Serra Angel\"`")
}
