//! Writing cards as the files that a game compiles its database from.

use std::path::{Path, PathBuf};

use super::incomplete::refuse_incomplete;
use super::pages::read_together;
use super::read::Contents;
use super::{Format, Input, InputError, OnConflict, Options, Output, Unfit};
use crate::codec::{Export, LossReport, Purpose, Rules, SourceFile};
use crate::report::{Finding, Place, Report, Severity};

/// The cards of `inputs` as Firemox card XML, a file for each, to be
/// [added](super::Destination::add) to `folder`.
///
/// The rules are those of `base`, or else of the game that `folder` lies in, or else of the first
/// input that has any. Cards become trees as in [`merge`](super::merge()). With
/// [`OnConflict::Keep`], a card that those rules have already is left out. Returns `None` if the
/// report gained an error.
pub fn export(
    mut inputs: Vec<Input>,
    base: Option<Input>,
    folder: &Path,
    on_conflict: OnConflict,
    unfit: Unfit,
    report: &mut Report,
) -> Result<Option<Vec<SourceFile>>, InputError> {
    let (errors, format) = (report.errors(), Format::GAME_FILES);
    let options = inputs.first().map(|input| input.options().clone()).unwrap_or_default();
    let codec = format.codec(&options);
    let Some(exporter) = codec.capabilities().exporter else { return Ok(None) };
    let mut rules = None;
    if let Some(base) = base {
        if !base.has_rules() {
            let (name, what) = (base.name(), base.format());
            let finding =
                Finding::error(format!("{name} is {what}, and has no rules to be a base"));
            report.push(finding.at(Place::file(name)).help("name the game's `tbs/mtg/mtg.mdb`"));
            return Ok(None);
        }
        rules = rules_of(base, false, report)?;
    } else if exporter.game_around(folder).is_none()
        && let Some(at) = inputs.iter().position(Input::has_rules)
    {
        let (input, again) = inputs.remove(at).split()?;
        inputs.insert(at, input);
        rules = rules_of(again, true, report)?;
    }
    if report.errors() > errors {
        return Ok(None);
    }
    let entries = read_together(inputs, unfit, report)?;
    // Sources with rules of their own have been counted as they were read.
    report.cards.whole = 0;
    let mut losses = LossReport::new(format.phrase(), unfit, report);
    let job = Export { entries, folder, rules, on_conflict, losses: &mut losses };
    let files = exporter.export(job)?;
    // A source with trees of its own shows a contradiction only when it is compiled.
    refuse_incomplete(&mut Vec::new(), unfit, losses.report);
    let files = files.filter(|_| losses.report.errors() == errors);
    if files.is_some() {
        losses.dropped.name_every_card();
        losses.finish();
    }
    Ok(files)
}

/// An error if `path` is the database of a Firemox game, and `output` holds cards that the game
/// would erase when it compiles its XML again. `sources` are the paths that it was made from.
pub fn erased_by_game(output: &Output, path: &Path, sources: &[PathBuf]) -> Option<Finding> {
    let Output::File(bytes) = output else { return None };
    Format::GAME_FILES
        .codec(&Options::default())
        .capabilities()
        .exporter?
        .refuse_database(path, bytes, sources)
}

/// An error if `folder` holds the cards of a Firemox game whose database has cards that neither it
/// nor `files` have. Adding the files makes the game compile its XML again, which erases those.
pub fn erased_by_adding(files: &[SourceFile], folder: &Path) -> Option<Finding> {
    Format::GAME_FILES
        .codec(&Options::default())
        .capabilities()
        .exporter?
        .refuse_files(folder, files)
}

/// Only errors are reported, since the cards of the base are not what is written.
pub(super) fn rules_of(
    base: Input,
    is_input: bool,
    report: &mut Report,
) -> Result<Option<Rules>, InputError> {
    let name = base.name().into();
    if !base.is_compiled() {
        return Ok(Some(Rules { name, bytes: base.into_bytes()?, is_input }));
    }
    let (opener, mut findings) = (base.options().opener(), Report::new());
    let opened = opener.opened().len();
    let contents = base.read(Purpose::Read, Unfit::Skip, &mut findings, &mut drop)?;
    // A new card may replace the file of one of the base's.
    opener.opened().truncate(opened);
    report.extend(findings.findings().iter().filter(|it| it.severity == Severity::Error).cloned());
    Ok(match contents {
        Contents::Database(Some(bytes)) => Some(Rules { name, bytes, is_input }),
        _ => None,
    })
}
