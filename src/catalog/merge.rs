//! Adding cards to a database that has rules of its own.

use super::incomplete::refuse_incomplete;
use super::pages::read_together;
use super::read::Contents;
use super::{Input, InputError, OnConflict, Output, Unfit};
use crate::codec::{Merge, Purpose};
use crate::report::{Finding, Place, Report};

/// A database with the rules and cards of `base`, and the cards of `inputs` in any format.
///
/// `base` is a Firemox file or its sources. A card that needs what its rules lack does not fit.
/// The report names each card that is left out, replaced or changed. Returns `None` if it gained
/// an error.
pub fn merge(
    base: Input,
    inputs: Vec<Input>,
    on_conflict: OnConflict,
    unfit: Unfit,
    report: &mut Report,
) -> Result<Option<Output>, InputError> {
    let (errors, name, options) = (report.errors(), base.name().to_owned(), base.options().clone());
    let base = match base.is_compiled() {
        false => Some(base),
        true => match base.read(Purpose::Build, unfit, report, &mut |_| ())? {
            Contents::Database(Some(bytes)) => Some(Input::from_database(&name, bytes, &options)?),
            _ => None,
        },
    };
    if let Some(base) = base
        .as_ref()
        .filter(|it| it.files().is_some() || it.codec().capabilities().merger.is_none())
    {
        let what = base.files().map_or(base.format().phrase(), |_| "a folder without a rules.toml");
        let finding = Finding::error(format!("{name} is {what}, and has no rules to be a base"));
        let help = format!("`mdbtool build {name} SOURCE...` joins its cards with others");
        report.push(finding.at(Place::file(name)).help(help));
        return Ok(None);
    }
    let entries = read_together(inputs, unfit, report)?;
    let Some(base) = base else { return Ok(None) };
    // The cards of the base are not among those that are counted.
    report.cards.whole = 0;
    let bytes = base.merge(Merge { entries, on_conflict, unfit, report, sink: &mut |_| () })?;
    // A source with trees of its own shows a contradiction only when it is compiled.
    refuse_incomplete(&mut Vec::new(), unfit, report);
    Ok(bytes.filter(|_| report.errors() == errors).map(Output::File))
}
