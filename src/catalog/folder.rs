//! Reading a folder in which each file is found to be in some format, or passed over.

use std::collections::HashMap;
use std::path::Path;

use super::detect::{Codecs, is_toml};
use super::foreign::Foreign;
use super::read::Manifests;
use super::{Format, InputError, Options};
use crate::codec::source::{TomlKind, other_toml_warning};
use crate::codec::{Codec, Folder, FolderReader, Opener, Sink, Stream, Unreadable, extension};
use crate::play::limited::RarityLists;
use crate::report::{Finding, Kind, Place, RepeatedNames, Report};
use crate::text::TextKind;

/// Extensions that card files have, besides those of the formats.
const ALSO_CARDS: [&str; 3] = ["gz", "zip", "mse-set"];

/// The one archive that is read inside a folder: it is where Forge keeps its scripts.
const SCRIPTS_ARCHIVE: &str = "cardsfolder.zip";

/// Text files with these names are notes, unless they are recognised as cards.
const NOTES: [&str; 9] =
    ["notes", "note", "todo", "changelog", "changes", "copying", "credits", "authors", "notice"];

/// Reads the files of a folder one by one, and knows what the earlier ones held.
pub(super) struct FolderFiles<'a> {
    codecs: &'a Codecs,
    named: Option<Format>,
    opener: Opener,
    readers: HashMap<Format, Option<Box<dyn FolderReader>>>,
    names: RepeatedNames,
    manifests: Manifests,
    /// Whether to report the faults that do not hinder reading too.
    is_check: bool,
    has_card_file: bool,
}

/// A file of a folder, with its format or the reason that it is passed over.
type Opened<'a> = Result<(Stream, Format, &'a dyn Codec), Foreign>;

impl<'a> FolderFiles<'a> {
    pub(super) fn new(codecs: &'a Codecs, options: &Options, is_check: bool) -> Self {
        let (readers, names, manifests) = Default::default();
        let (named, opener) = (options.format, options.opener());
        Self { codecs, named, opener, readers, names, manifests, is_check, has_card_file: false }
    }

    /// The format of the first file that holds cards.
    pub(super) fn first_format(&self, folder: &Folder) -> Format {
        let first = folder.files.iter().find_map(|path| self.open(path).ok()?.ok());
        first.map_or(Format::SOURCES, |(_, format, _)| format)
    }

    /// Gives each card of the files that `is_left` picks to `sink`.
    pub(super) fn read(
        &mut self,
        folder: &Folder,
        is_left: impl Fn(&Path) -> bool,
        report: &mut Report,
        sink: Sink,
    ) -> Result<(), InputError> {
        for path in &folder.loops {
            let finding = Finding::warning("passed over a link to a folder that it stands in");
            report.push(finding.kind(Kind::SKIPPED).at(place(path)));
        }
        for path in &folder.special_files {
            let help = "name it on the command line to read it";
            report.extend(skipped(path, Foreign::new("a pipe or a device", help)));
        }
        for path in folder.files.iter().filter(|path| is_left(path)) {
            match self.open(path)? {
                Ok((stream, ..))
                    if is_toml(path) && self.codecs.toml_kind(path, &stream) == TomlKind::Other =>
                {
                    report.push(other_toml_warning(path));
                }
                Ok(file) => self.read_file(path, file, report, sink)?,
                Err(reason) => report.extend(skipped(path, reason)),
            }
        }
        for (format, _) in self.codecs.iter() {
            match self.readers.get_mut(&format) {
                Some(Some(reader)) if self.is_check => reader.check(report, sink),
                Some(Some(reader)) => reader.finish(report, sink),
                _ => {}
            }
        }
        std::mem::take(&mut self.names).finish(report);
        Ok(())
    }

    /// Reads the whole folder, which must hold some cards.
    pub(super) fn read_all(
        mut self,
        folder: &Folder,
        report: &mut Report,
        sink: Sink,
    ) -> Result<Manifests, InputError> {
        self.read(folder, |_| true, report, sink)?;
        if !self.has_card_file {
            let finding = Finding::error("this folder holds no cards").kind(Kind::EMPTY);
            let help = "a card source is a file whose name ends in .toml";
            report.push(finding.at(place(&folder.root)).help(help));
        }
        Ok(self.manifests)
    }

    fn open(&self, path: &Path) -> Result<Opened<'a>, Unreadable> {
        const NAME_IT: &str = "name it on the command line to take its cards too";
        let extension = extension(path);
        let mut formats = self.codecs.iter();
        let has_extension = |format: Format| Some(format.extension()) == extension.as_deref();
        if formats
            .clone()
            .any(|(format, codec)| has_extension(format) && codec.capabilities().binary.is_some())
        {
            // It is often the folder's own output, which the next build may replace.
            let stream = self.opener.peek(path)?;
            if self.codecs.list_format_of(&stream.head()).is_err() {
                return Ok(Err(Foreign::new("an .mdb inside a folder", NAME_IT)));
            }
        }
        // It is often a backup of a file beside it.
        let compressed = Foreign::new("a compressed file inside a folder", NAME_IT);
        let is_scripts =
            path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(SCRIPTS_ARCHIVE));
        if matches!(extension.as_deref(), Some("gz" | "zip")) && !is_scripts {
            return Ok(Err(compressed));
        }
        let stream = self.opener.open(path)?;
        if stream.is_compressed {
            return Ok(Err(compressed));
        }
        // A file of one card may be too faulty to recognise, so its name decides where it can.
        let by_name = formats.find(|&(format, codec)| {
            let is_expected = format == Format::SOURCES || Some(format) == self.named;
            is_expected && has_extension(format) && codec.capabilities().has_file_per_card
        });
        let found = by_name.map_or_else(|| self.codecs.list_format_of(&stream.head()), Ok);
        Ok(found.map(|(format, codec)| (stream, format, codec)))
    }

    fn read_file(
        &mut self,
        path: &Path,
        (stream, format, codec): (Stream, Format, &dyn Codec),
        report: &mut Report,
        sink: Sink,
    ) -> Result<(), Unreadable> {
        // Sources that need a compiler give no cards here.
        self.has_card_file |= codec.capabilities().compiler.is_none();
        if let Some((format, owner)) = self.codecs.manifest_of(path) {
            let file = stream.into_text(TextKind::TOML, report).map_err(Unreadable::at(path))?;
            if let Some(manifest) = file.and_then(|file| owner.read_manifest(&file, report)) {
                self.manifests.add(format, place(path), manifest, report);
            }
            return Ok(());
        }
        if stream.is_empty() {
            let Foreign { kind, help, .. } = Codecs::EMPTY;
            let finding = Finding::error(format!("this file is {kind}")).kind(Kind::EMPTY);
            report.push(finding.at(place(path)).help(help));
            return Ok(());
        }
        if let Some(reader) = self
            .readers
            .entry(format)
            .or_insert_with(|| codec.capabilities().folder_reader.map(|new| new()))
        {
            return reader.read(stream, report, sink).map_err(Unreadable::at(path));
        }
        // A check reports all that reading does, so then only the cards are taken from reading.
        let mut ignored = Report::new();
        let (stream, findings) = if self.is_check && format != Format::SOURCES {
            let [stream, again] = stream.split().map_err(Unreadable::at(path))?;
            codec.check(stream, report).map_err(Unreadable::at(path))?;
            (again, &mut ignored)
        } else {
            (stream, &mut *report)
        };
        // A list warns of its own repeats.
        if !codec.capabilities().has_file_per_card {
            return codec.read(stream, findings, sink).map_err(Unreadable::at(path));
        }
        let mut entries = Vec::new();
        codec.read(stream, findings, &mut |it| entries.push(it)).map_err(Unreadable::at(path))?;
        for entry in entries {
            let name = &entry.card.name;
            self.names.note(name.as_bytes(), name, &entry.place, report);
            sink(entry);
        }
        Ok(())
    }
}

/// The warning for a file that was passed over, if its name is that of a card file.
fn skipped(path: &Path, Foreign { kind, help, has_cards }: Foreign) -> Option<Finding> {
    let (extension, name) = (extension(path)?, path.file_name()?);
    let mut extensions = Format::ALL.iter().map(|format| format.extension()).chain(ALSO_CARDS);
    let is_note = extension == "txt"
        && path
            .file_stem()
            .is_some_and(|stem| NOTES.iter().any(|it| stem.eq_ignore_ascii_case(it)));
    let is_rarity_list = RarityLists::FILES.iter().any(|(_, list)| name.eq_ignore_ascii_case(list));
    (extensions.any(|it| it == extension) && !is_note && !is_rarity_list).then(|| {
        let finding = Finding::warning(format!("passed over this file, which is {kind}"));
        let kind = if has_cards { Kind::UNREAD_CARDS } else { Kind::SKIPPED };
        finding.kind(kind).at(place(path)).help(help)
    })
}

fn place(path: &Path) -> Place {
    Place::file(path.to_string_lossy())
}
