//! Finding the files of a game, and reading them.
//!
//! `tbs/mtg.xml` is the rules of the game `mtg`, whose cards are the files of `tbs/mtg/recycled/`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::codec::firemox::codes::identity_key;
use crate::codec::parallel::in_batches;
use crate::codec::{Opener, Stream, Unreadable};
use crate::report::{Finding, Kind, Place, Report};
use crate::text::xml::{Tree, decode, parse, root_tag};
use crate::text::{TextFile, TextKind};

pub(super) const CARDS: &str = "recycled";
/// The children of the rules that may have files of their own.
pub(super) const PARTS: [&str; 3] = ["aliases", "deck-constraints", "references"];

/// The texts of one game.
pub(super) struct Game {
    pub(super) rules: TextFile,
    /// The file of each of [`PARTS`], if it has one.
    pub(super) parts: [Option<TextFile>; 3],
    /// How a card's name becomes that of its file.
    pub(super) translation: Option<TextFile>,
    /// In the order of the database.
    pub(super) cards: Vec<TextFile>,
    /// Whether those are all its cards, and not only one.
    pub(super) is_whole: bool,
    /// Whether its rules have the mana symbols of revision B.
    pub(super) has_hybrid_mana: bool,
    /// Where the game keeps its database.
    pub(super) database: PathBuf,
    folder: PathBuf,
}

/// Rules that are too damaged to show their root are known by the cards beside them.
pub(super) fn is_rules(path: &Path, stream: &Stream) -> bool {
    let root = stream.head().text.as_deref().and_then(root_tag);
    root.map_or_else(|| path.with_extension("").join(CARDS).is_dir(), |tag| tag == "tbs")
}

fn is_rules_file(path: &Path, opener: &Opener) -> bool {
    path.is_file() && opener.peek(path).is_ok_and(|stream| is_rules(path, &stream))
}

/// The folder that `path` is in, spelt as much like it as can be.
fn above(path: &Path) -> PathBuf {
    let parent = path.parent().filter(|_| path.file_name().is_some());
    parent.map_or_else(|| path.join(".."), Path::to_owned)
}

/// The empty path, which is above a bare name, cannot be opened.
fn openable(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// The rules of the game whose folder is `folder`.
fn rules_beside(folder: &Path, opener: &Opener) -> Option<PathBuf> {
    let name = folder.file_name().map(Into::into);
    let mut name =
        name.or_else(|| Some(openable(folder).canonicalize().ok()?.file_name()?.to_owned()))?;
    name.push(".xml");
    Some(above(folder).join(name)).filter(|rules| is_rules_file(rules, opener))
}

/// The rules that a card's file belongs to, by its place.
pub(super) fn rules_of_card(card: &Path, opener: &Opener) -> Option<PathBuf> {
    let folders = std::iter::successors(Some(above(card)), |folder| Some(above(folder)));
    folders.take(3).find_map(|folder| rules_beside(&folder, opener))
}

/// The rules of the game that a file or folder lies in, or is the rules of. It need not exist.
pub(super) fn rules_near(path: &Path, opener: &Opener) -> Option<PathBuf> {
    if path.extension() == Some("xml".as_ref()) && is_rules_file(path, opener) {
        return Some(path.to_owned());
    }
    rules_beside(path, opener).or_else(|| rules_of_card(path, opener))
}

/// The rules of each game that `folder` may stand for: it is the game's, its cards', or `tbs`.
pub(super) fn rules_of_folder(folder: &Path, files: &[PathBuf], opener: &Opener) -> Vec<PathBuf> {
    let is_cards = || folder.canonicalize().is_ok_and(|it| it.ends_with(CARDS));
    let of_cards = || is_cards().then(|| rules_beside(&above(folder), opener))?;
    if let Some(rules) = rules_beside(folder, opener).or_else(of_cards) {
        return vec![rules];
    }
    let (tbs, is_xml) =
        (folder.join("tbs"), |it: &&PathBuf| it.extension() == Some("xml".as_ref()));
    let near = |it: &&PathBuf| it.parent().is_some_and(|parent| parent == folder || parent == tbs);
    let games =
        files.iter().filter(is_xml).filter(near).filter(|it| it.with_extension("").is_dir());
    games.filter(|it| is_rules_file(it, opener)).cloned().collect()
}

impl Game {
    /// Reads the game whose rules are at `path`, with all its cards or with only `card`.
    /// `None` if the rules cannot be read; the report then says why.
    pub(super) fn read(
        rules: (&Path, Stream),
        card: Option<Stream>,
        opener: &Opener,
        report: &mut Report,
    ) -> Result<Option<Self>, Unreadable> {
        let Some(mut game) = Self::read_rules(rules, opener, report)? else { return Ok(None) };
        game.is_whole = card.is_none();
        match card {
            Some(card) => game.cards.extend(text(card, report)?),
            None => {
                let paths = card_files(&game.folder.join(CARDS), report)?;
                in_batches(
                    &paths,
                    || |paths| texts(paths, opener),
                    |(cards, findings)| {
                        report.append(findings);
                        cards.map(|cards| game.cards.extend(cards))
                    },
                )?;
            }
        }
        Ok(Some(game))
    }

    /// Like [`read`](Self::read), with no card.
    pub(super) fn read_rules(
        (path, rules): (&Path, Stream),
        opener: &Opener,
        report: &mut Report,
    ) -> Result<Option<Self>, Unreadable> {
        let (errors, folder) = (report.errors(), path.with_extension(""));
        let Some(rules) = text(rules, report)? else { return Ok(None) };
        let mut tree = Tree::default();
        let Ok(root) = parse(&rules, &mut tree).map_err(|error| report.push(*error)) else {
            return Ok(None);
        };
        let mut parts = [None, None, None];
        for (part, tag) in parts.iter_mut().zip(PARTS) {
            let Some(file) = tree.child(root, tag).and_then(|it| tree.attribute(it, "file")) else {
                continue;
            };
            match included(&above(path), &tree.attributes[file].value) {
                Ok(path) => *part = text(opener.open(&path)?, report)?,
                Err(finding) => report.push(finding.at(tree.attributes[file].span.place())),
            }
        }
        let symbols = tree.child(root, "mana-symbols");
        let has = |tag| symbols.and_then(|it| tree.child(it, tag)).is_some();
        let has_hybrid_mana = has("hybrid") || has("phyrexian");
        drop(tree);
        if report.errors() > errors {
            return Ok(None);
        }
        let translation = Some(folder.join("deck-translation.xml")).filter(|it| it.is_file());
        let translation =
            translation.map(|it| text(opener.open(&it)?, report)).transpose()?.flatten();
        let (is_whole, cards, database) = (false, Vec::new(), Self::database_of(path));
        Ok(Some(Self {
            rules,
            parts,
            translation,
            cards,
            is_whole,
            has_hybrid_mana,
            database,
            folder,
        }))
    }

    /// Where the game with these `rules` keeps its database.
    pub(super) fn database_of(rules: &Path) -> PathBuf {
        rules.with_extension("").join(rules.with_extension("mdb").file_name().unwrap_or_default())
    }

    /// Whether a folder that lies in a game is the one for its cards. It need not exist.
    pub(super) fn is_card_folder(folder: &Path) -> bool {
        folder.ends_with(CARDS) || folder.canonicalize().is_ok_and(|it| it.ends_with(CARDS))
    }

    /// The [`identity_key`] of each card that the game with these `rules` has a file for.
    pub(super) fn card_keys(rules: &Path) -> HashSet<String> {
        let paths = card_files(&rules.with_extension("").join(CARDS), &mut Report::new());
        let stem = |path: &PathBuf| Some(identity_key(&path.file_stem()?.to_string_lossy()));
        paths.unwrap_or_default().iter().filter_map(stem).collect()
    }

    /// Each of its cards that can be read, for a look at them.
    pub(super) fn peek_cards(&self, opener: &Opener) -> impl Iterator<Item = TextFile> {
        let paths = card_files(&self.folder.join(CARDS), &mut Report::new()).unwrap_or_default();
        paths.into_iter().filter_map(|it| text(opener.peek(&it).ok()?, &mut Report::new()).ok()?)
    }
}

/// The text of each file that has one, and why the others have none.
fn texts(paths: &[PathBuf], opener: &Opener) -> (Result<Vec<TextFile>, Unreadable>, Report) {
    let mut report = Report::keeping_all();
    let texts = paths.iter().map(|path| text(opener.open(path)?, &mut report));
    (texts.filter_map(Result::transpose).collect(), report)
}

fn text(stream: Stream, report: &mut Report) -> Result<Option<TextFile>, Unreadable> {
    let (file, encoding) = (stream.name.clone(), stream.encoding);
    match stream.into_bytes_of(TextKind::FIREMOX_XML) {
        Ok(bytes) => Ok(decode(file, &bytes, encoding).map_err(|error| report.push(*error)).ok()),
        Err(cause) => Err(Unreadable { file, cause }),
    }
}

/// The path of a `file=`, which starts at the folder above `tbs`, and must lead back into it.
fn included(tbs: &Path, file: &str) -> Result<PathBuf, Box<Finding>> {
    let refuse = |message: &str, kind| {
        let help = "name a file below `tbs/`, such as `tbs/mtg/fragment-aliases.xml`";
        Box::new(Finding::error(format!("`{file}` {message}")).kind(kind).help(help))
    };
    let outside = || refuse("is outside the game's folder", Kind::INVALID);
    let inner = Path::new(file).strip_prefix("tbs").map_err(|_| outside())?;
    let path = tbs.join(inner);
    match (path.canonicalize(), openable(tbs).canonicalize()) {
        (Ok(real), Ok(tbs)) if !real.starts_with(&tbs) => Err(outside()),
        (Ok(real), Ok(_)) if real.is_file() => Ok(path),
        _ => Err(refuse("is not there", Kind::MISSING)),
    }
}

/// The files that the game takes for cards, in its order.
fn card_files(folder: &Path, report: &mut Report) -> Result<Vec<PathBuf>, Unreadable> {
    let mut skip = |path: &Path, message: &str, help: &str| {
        let finding = Finding::warning(message).kind(Kind::SKIPPED).help(help);
        report.push(finding.at(Place::file(path.to_string_lossy())));
    };
    if !folder.is_dir() {
        skip(
            folder,
            "the game has no folder of cards",
            "make it, and put a file in it for each card",
        );
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries: Vec<_> = (entries.map_err(Unreadable::at(folder))?.into_iter())
        .map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry))
        .filter(|(name, _)| !name.starts_with('.'))
        .collect();
    entries.sort_unstable_by(|(a, first), (b, second)| {
        a.cmp(b).then_with(|| first.file_name().cmp(&second.file_name()))
    });
    let mut files = Vec::with_capacity(entries.len());
    for (name, entry) in entries {
        let path = entry.path();
        let ends_with = |end: &str| path.as_os_str().as_encoded_bytes().ends_with(end.as_bytes());
        let is_file = entry.file_type().is_ok_and(|it| it.is_file()) || path.is_file();
        if is_file && ends_with("xml") && !ends_with("database.xml") {
            files.push(path);
        } else if path.is_dir() {
            skip(&path, "the game does not look into this folder", "move its cards up");
        } else if name.ends_with(".toml") {
            skip(
                &path,
                "the game takes only XML for a card",
                "write it as that with `convert --to firemox-xml`",
            );
        } else if name.ends_with(".xml") && name != "database.xml" {
            let help = "make it a file whose name ends in `.xml`, and not in `database.xml`";
            skip(&path, "the game does not take this for a card", help);
        }
    }
    Ok(files)
}
