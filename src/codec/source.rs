//! Writing a folder of card sources.

use super::Entry;
use crate::card;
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

/// A file for each entry. Their names sort in the order given, so no two can collide.
pub(crate) fn write(entries: &[Entry]) -> Vec<SourceFile> {
    let digits = entries.len().to_string().len().max(4);
    let file = |(entry, number): (&Entry, usize)| {
        let mut out = Writer::default();
        card::source::write(&entry.card, &mut out);
        entry.extras.iter().for_each(|extra| extra.write_source(&entry.card, &mut out));
        SourceFile {
            path: format!("{number:0digits$}-{}.toml", slug(&entry.card.name)),
            text: out.finish(),
        }
    };
    entries.iter().zip(1..).map(file).collect()
}
