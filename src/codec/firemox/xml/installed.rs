//! A game that is installed: what its XML compiles to, and what of a database it would erase.
//!
//! Its files are opened apart from the inputs, since a new card may replace one of them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::build::{Unloadable, build, replacements, root};
use super::element::Compilation;
use super::game::{CARDS, Game, rules_near};
use super::words::{Codes, Vocabulary};
use super::write::difference;
use super::{revision, rules};
use crate::codec::firemox::codes::identity_key;
use crate::codec::firemox::{Database, Revision};
use crate::codec::{Job, Opener, Purpose, SourceFile, Unfit, Unreadable, extension};
use crate::report::wording::{counted, first_few};
use crate::report::{Finding, Kind, Place, Report, Severity};

const ERASED: Kind = Kind::new("erased");

/// What a game's XML says about names, and its database does not.
pub(super) struct Names {
    pub(super) aliases: Codes,
    /// What turns a card's name into that of its file.
    pub(super) replacements: Option<Vec<(String, String)>>,
}

impl Names {
    /// `None` if the report has gained an error.
    pub(super) fn of(game: &Game, report: &mut Report) -> Option<Self> {
        let unit = Compilation::new(Revision::A, Vocabulary::new());
        let mut parsed = |file| root(&unit, file).map_err(|error| report.push(*error)).ok();
        let aliases = match &game.parts[0] {
            Some(file) => parsed(file)?,
            None => parsed(&game.rules)?.part("aliases"),
        };
        rules::aliases(aliases);
        let replacements = match &game.translation {
            Some(file) => Some(replacements(parsed(file)?)),
            None => None,
        };
        let aliases = unit.words.borrow().aliases.clone();
        Some(Self { aliases, replacements })
    }
}

/// The database that the game with these `rules` would make. It is of the `likely` revision if its
/// XML leaves that open. Only errors are reported.
pub(super) fn compile_game(
    rules: &Path,
    asked: Option<Revision>,
    likely: Revision,
    report: &mut Report,
) -> Result<Option<Vec<u8>>, Unreadable> {
    let (opener, mut findings) = (&Opener::default(), Report::new());
    let game = Game::read((rules, opener.open(rules)?), None, opener, &mut findings)?;
    let bytes = game.and_then(|game| {
        let (purpose, report, sink) = (Purpose::Read, &mut findings, &mut drop);
        let job = Job { opener, purpose, unfit: Unfit::Refuse, report, sink };
        let revision = revision::revision(&game, asked, likely, &job).unwrap_or_else(|finding| {
            job.report.push(*finding);
            likely
        });
        build(&game, revision, Unloadable::Keep, job)
    });
    report.extend(findings.findings().iter().filter(|it| it.severity == Severity::Error).cloned());
    Ok(bytes.filter(|_| !findings.has_errors()))
}

/// An error if `path` is the database of a game, and `bytes`, which were made from `sources`, hold
/// cards that its XML does not.
pub(super) fn erased(path: &Path, bytes: &[u8], sources: &[PathBuf]) -> Option<Finding> {
    let opener = Opener::default();
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_own = |path: &Path| {
        let game = rules_near(path, &opener)?;
        let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        let database = Game::database_of(&game);
        let is_named = path.file_name() == database.file_name();
        (is_named && real(folder) == real(&game.with_extension(""))).then_some(game)
    };
    let game = is_own(path).or_else(|| is_own(&real(path)))?;
    let is_its_xml = |source: &PathBuf| {
        let is_xml = source.is_file() && extension(source).as_deref() == Some("xml");
        let parts = [game.clone(), game.with_extension(""), game.with_extension("").join(CARDS)];
        let is_card = is_xml && real(source).parent() == Some(&real(&parts[2]));
        is_card || parts.iter().any(|part| real(part) == real(source))
    };
    if sources.iter().all(is_its_xml) {
        return None;
    }
    let new = Database::decode("", bytes, &mut Report::new())?;
    let lost = not_in_xml(&new, &game);
    if lost.is_empty() {
        return None;
    }
    let shown = first_few(lost.iter().map(String::as_str), lost.len());
    let message = format!(
        "the game compiles its XML over this file, and would erase {}: {shown}",
        counted(lost.len(), "card")
    );
    let inputs: Vec<_> = sources.iter().filter(|it| !is_its_xml(it)).map(|it| quoted(it)).collect();
    let help = format!(
        "write the cards as its XML: `mdbtool convert {} --to firemox-xml -o {}`",
        inputs.join(" "),
        quoted(&game.with_extension("").join(CARDS))
    );
    Some(Finding::error(message).kind(ERASED).at(Place::file(path.to_string_lossy())).help(help))
}

/// An error if `folder` holds the cards of a game, and its database has cards that have no file
/// there or among the `added` ones.
pub(super) fn erased_by_adding(folder: &Path, added: &[SourceFile]) -> Option<Finding> {
    if added.is_empty() || !Game::is_card_folder(folder) {
        return None;
    }
    let opener = Opener::default();
    let game = rules_near(folder, &opener)?;
    let database = Game::database_of(&game);
    let bytes = opener.peek(&database).ok()?.into_bytes().ok()?;
    let stored = Database::decode("", &bytes, &mut Report::new())?;
    let mut files = Game::card_keys(&game);
    files.extend(added.iter().map(|it| identity_key(it.path.trim_end_matches(".xml"))));
    let names = stored.records().map(|(name, _)| name.to_string());
    let lost = Vec::from_iter(names.filter(|name| !files.contains(&identity_key(name))));
    if lost.is_empty() {
        return None;
    }
    let shown = first_few(lost.iter().map(String::as_str), lost.len());
    let message = format!(
        "a new file here makes the game erase {} that it has no XML for: {shown}",
        counted(lost.len(), "card")
    );
    let help = format!(
        "to keep them, first run `mdbtool convert {} --to firemox-xml -o {} --on-conflict keep`; \
         --force gives them up",
        quoted(&database),
        quoted(folder)
    );
    let place = Place::file(database.to_string_lossy());
    Some(Finding::error(message).kind(ERASED).at(place).help(help))
}

/// The cards of `database` that the XML of `game` lacks, or has in another form.
fn not_in_xml(database: &Database, game: &Path) -> Vec<String> {
    let (revision, ignored) = (database.revision(), &mut Report::new());
    let compiled = compile_game(game, None, revision, ignored).ok().flatten();
    let compiled = compiled.and_then(|bytes| Database::decode("", &bytes, ignored));
    let records = compiled.iter().flat_map(Database::records);
    let records: HashMap<_, _> =
        records.map(|(name, it)| (identity_key(&name.to_string()), it)).collect();
    // If the XML has errors, only the names of its files are known.
    let files = Game::card_keys(game);
    let cards = database.records().map(|(name, record)| (name.to_string(), record));
    let lost = cards.filter(|(name, record)| {
        let key = identity_key(name);
        match records.get(&key) {
            Some(own) => own != record && difference(own, record, database.tables()).is_some(),
            None => !files.contains(&key),
        }
    });
    lost.map(|(name, _)| name).collect()
}

/// A path as a word of a command.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = |it: char| it.is_alphanumeric() || "/._-+:".contains(it);
    if text.chars().all(is_plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', "'\\''"))
    }
}
