//! From text to faces and cards.

use std::collections::HashSet;

use super::check::check;
use super::layout::{Face, ScriptLine, key_and_value};
use super::to_card;
use crate::card::Card;
use crate::codec::Sink;
use crate::report::{Finding, Kind, Report};
use crate::text::{TextFile, merge_marker};

/// What a script is read with.
pub(super) struct Context<'a> {
    /// Whether to report what only Forge rejects or ignores, too.
    pub(super) strict: bool,
    /// The types that editions add.
    pub(super) types: &'a HashSet<String>,
    /// Finds the face that a `CopyFaceFrom` names.
    pub(super) find_face: &'a dyn Fn(&str) -> Option<Card>,
}

/// Reads the card of a script, or of each script that was joined into the file.
pub(super) fn read(file: &TextFile, context: &Context, report: &mut Report, sink: Sink) {
    for (index, faces) in scripts(file, report).iter().enumerate() {
        let entry = to_card::entry(file, faces, context.find_face, report);
        let card = entry.as_ref().map(|entry| &entry.card);
        check(file, index, faces, card, (context.strict, context.types), report);
        entry.into_iter().for_each(&mut *sink);
    }
}

/// The name of each face in a file, be it readable or not.
pub(super) fn face_names(file: &TextFile) -> impl Iterator<Item = &str> {
    values(file, "Name")
}

/// The name of each face that a file copies.
pub(super) fn copied_names(file: &TextFile) -> impl Iterator<Item = &str> {
    values(file, "CopyFaceFrom")
}

fn values<'a>(file: &'a TextFile, key: &'a str) -> impl Iterator<Item = &'a str> {
    let value = move |line: &'a str| line.trim_start().strip_prefix(key)?.strip_prefix(':');
    file.lines().filter_map(move |line| value(line.text)).map(str::trim)
}

/// The faces of each card.
fn scripts<'a>(file: &'a TextFile, report: &mut Report) -> Vec<Vec<Face<'a>>> {
    let mut cards: Vec<Vec<Face>> = vec![vec![Face::default()]];
    for line in file.lines() {
        // Each of the files that were joined may have had a byte order mark.
        let text = line.text.trim_start_matches('\u{feff}').trim();
        let pair = key_and_value(text).map(|(key, value)| ScriptLine { key, value, line });
        // The scripts of 2011 close with `End`.
        let says_nothing = text.is_empty() || text.starts_with('#') || text == "End";
        let Some(faces) = cards.last_mut().filter(|_| !says_nothing) else { continue };
        if text == "ALTERNATE" || pair.is_some_and(|pair| pair.is("SPECIALIZE")) {
            faces.push(Face::after(line));
        } else if let Some((pair, face)) = pair.zip(faces.last_mut()) {
            match pair.is("Name") && face.has_name() {
                true => cards.push(vec![Face::starting_with(pair)]),
                false => face.push(pair),
            }
        } else {
            let place = file.place(line.start..line.start + line.text.len());
            let name = faces.first().and_then(|front| front.get("Name"));
            let finding = stray_line(text).at(place);
            report.push(name.into_iter().fold(finding, |finding, name| finding.card(name.value)));
        }
    }
    cards
}

fn stray_line(text: &str) -> Finding {
    merge_marker(text).unwrap_or_else(|| {
        Finding::warning("this line is not `Key:value`, and is not read")
            .kind(Kind::IGNORED_PART)
            .help("join it to the line before, or start a comment with #")
    })
}
