//! Several inputs, of which some may be pages of one list.

use super::{Format, Input, InputError, Unfit};
use crate::codec::{Entry, FolderReader, Purpose};
use crate::report::Report;

/// The pages of one list are read as they are in a folder, so that a reprint is no conflict.
pub(super) fn read_together(
    inputs: Vec<Input>,
    unfit: Unfit,
    report: &mut Report,
) -> Result<Vec<Entry>, InputError> {
    let mut entries = Vec::new();
    let sink = &mut |entry| entries.push(entry);
    let mut lists: Vec<(Format, Box<dyn FolderReader>)> = Vec::new();
    for input in inputs {
        let (format, name) = (input.format(), input.name().to_owned());
        if lists.iter().all(|(it, _)| *it != format) {
            lists.extend(input.codec().folder_reader().map(|reader| (format, reader)));
        }
        match lists.iter_mut().find(|(it, _)| *it == format && input.files().is_none()) {
            Some((_, list)) => list
                .read(input.into_stream()?, report, sink)
                .map_err(InputError::unreadable(name))?,
            None => drop(input.read(Purpose::Read, unfit, report, sink)?),
        }
    }
    lists.iter_mut().for_each(|(_, list)| list.finish(report, sink));
    Ok(entries)
}
