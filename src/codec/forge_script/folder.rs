//! Scripts and editions that are read together, since one may say something about another.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::io;

use super::edition::{Editions, is_edition};
use super::read::{self, Context};
use super::{archive, is_script};
use crate::card::Card;
use crate::codec::{Entry, FolderReader, Sink, Stream};
use crate::report::{Finding, Kind, Place, RepeatedNames, Report};
use crate::text::{TextFile, TextKind};

/// Holds the text of every file until the last has come.
#[derive(Default)]
pub(super) struct Reader {
    scripts: Vec<TextFile>,
    /// Those of `cardsfolder.zip`. A loose script takes the place of one of the same name.
    zipped: Vec<TextFile>,
    editions: Vec<TextFile>,
}

impl FolderReader for Reader {
    fn read(&mut self, stream: Stream, report: &mut Report, _: Sink) -> io::Result<()> {
        let head = stream.head();
        if !archive::is_archive(&head) {
            let is_edition = is_edition(&head) && !is_script(&head);
            let files = if is_edition { &mut self.editions } else { &mut self.scripts };
            files.extend(stream.into_text(TextKind::FORGE_SCRIPT, report)?);
            return Ok(());
        }
        archive::unpack(stream, |script| {
            if is_script(&script.head()) {
                self.zipped.extend(script.into_text(TextKind::FORGE_SCRIPT, report)?);
            } else {
                let finding = Finding::warning("passed over this file, which is no card script");
                report.push(
                    finding
                        .kind(Kind::UNREAD_CARDS)
                        .at(Place::file(script.name))
                        .help("unpack it to read it"),
                );
            }
            Ok(())
        })
    }

    fn finish(&mut self, report: &mut Report, sink: Sink) {
        std::mem::take(self).read_all(false, report, sink);
    }

    fn check(&mut self, report: &mut Report, sink: Sink) {
        std::mem::take(self).read_all(true, report, sink);
    }
}

impl Reader {
    fn read_all(self, strict: bool, report: &mut Report, sink: Sink) {
        let mut editions = Editions::default();
        self.editions.iter().for_each(|file| editions.add(file, strict, report));
        let files = || self.scripts.iter().chain(&self.zipped);
        if let (Some(edition), None) = (self.editions.first(), files().next()) {
            let finding = Finding::warning("an edition only lists cards, and no script was given");
            let help = "name the folder that holds both `cards` and `editions`";
            return report
                .push(finding.kind(Kind::EMPTY).at(Place::file(edition.name.clone())).help(help));
        }
        // Few scripts copy a face, so the faces are indexed only then.
        let faces = OnceCell::new();
        let find_face = |name: &str| faces.get_or_init(|| index(files())).get(name).cloned();
        let context = Context { strict, types: &editions.types, find_face: &find_face };
        let (mut repeats, mut names, mut loose) =
            (RepeatedNames::default(), Vec::new(), HashSet::new());
        for (number, file) in files().enumerate() {
            let mut entries: Vec<Entry> = Vec::new();
            read::read(file, &context, report, &mut |entry| entries.push(entry));
            for mut entry in entries {
                // `Bind` is another card than `Bind // Liberate`, which copies its front.
                let name = &entry.card.full_name();
                if number >= self.scripts.len() && loose.contains(name) {
                    continue;
                } else if number < self.scripts.len() && !self.zipped.is_empty() {
                    loose.insert(name.clone());
                }
                repeats.note(name.as_bytes(), name, &entry.place, report);
                editions.rate(&mut entry.card);
                sink(entry);
            }
            if strict && !self.editions.is_empty() {
                names.extend(read::face_names(file).map(str::to_owned));
            }
        }
        repeats.finish(report);
        if strict {
            editions.check(&names, report);
        }
    }
}

/// The first face of each name that some script copies.
fn index<'a>(files: impl Iterator<Item = &'a TextFile> + Clone) -> HashMap<String, Card> {
    let wanted: HashSet<_> = files.clone().flat_map(read::copied_names).collect();
    let context = Context { strict: false, types: &HashSet::new(), find_face: &|_| None };
    let mut faces = HashMap::new();
    for file in files.filter(|file| read::face_names(file).any(|name| wanted.contains(name))) {
        read::read(file, &context, &mut Report::new(), &mut |Entry { mut card, .. }| {
            let others = std::mem::take(&mut card.other_faces);
            for face in [Card { layout: None, ..card }].into_iter().chain(others) {
                faces.entry(face.name.clone()).or_insert(face);
            }
        });
    }
    faces
}
