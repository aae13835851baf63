//! Several inputs, of which some may be pages of one list.

use std::collections::HashMap;

use super::incomplete::refuse_incomplete;
use super::{Format, Input, InputError, Unfit};
use crate::codec::{Entry, FolderReader, Purpose};
use crate::report::Report;

/// The pages of one list are read as they are in a folder, so that a reprint is no conflict.
/// The cards come in the order of their files.
pub(super) fn read_together(
    inputs: Vec<Input>,
    unfit: Unfit,
    report: &mut Report,
) -> Result<Vec<Entry>, InputError> {
    let ranks = ranks(&inputs);
    let mut entries = Vec::new();
    let rank = |entry: &Entry| ranks.get(entry.place.file_name()).copied();
    let mut lists: Vec<(Format, Box<dyn FolderReader>)> = Vec::new();
    for input in inputs {
        let (format, name) = (input.format(), input.name().to_owned());
        if lists.iter().all(|(it, _)| *it != format) {
            lists.extend(input.codec().capabilities().folder_reader.map(|new| (format, new())));
        }
        let own = ranks.get(&name).copied();
        // The cards of a game's rules stand in files that are not named.
        let sink = &mut |entry| entries.push((rank(&entry).or(own), entry));
        match lists.iter_mut().find(|(it, _)| *it == format && input.files().is_none()) {
            Some((_, list)) => list
                .read(input.into_stream()?, report, sink)
                .map_err(InputError::unreadable(name))?,
            None => drop(input.read(Purpose::Read, unfit, report, sink)?),
        }
    }
    for (_, list) in &mut lists {
        list.finish(report, &mut |entry| entries.push((rank(&entry), entry)));
    }
    // A list gives its cards only at its end.
    entries.sort_by_key(|&(rank, _)| rank);
    let mut entries = Vec::from_iter(entries.into_iter().map(|(_, entry)| entry));
    refuse_incomplete(&mut entries, unfit, report);
    Ok(entries)
}

/// The position of each file among those of `inputs`, by its name. Of a folder, those below it.
fn ranks(inputs: &[Input]) -> HashMap<String, usize> {
    let mut ranks = HashMap::new();
    for input in inputs {
        let below = input.files().unwrap_or_default().iter().map(|it| it.to_string_lossy());
        for name in below.chain([input.name().into()]) {
            let next = ranks.len();
            ranks.entry(name.into_owned()).or_insert(next);
        }
    }
    ranks
}
