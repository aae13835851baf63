//! Writing cards in another format, or in their own.

use super::formats::Reading;
use super::incomplete::{refuse_incomplete, refuse_missing_cards};
use super::pages::read_together;
use super::read::{Contents, Manifests};
use super::{Format, Input, InputError, Options, Target, Unfit};
use crate::codec::{CardWriter, Codec, Entry, LossReport, Purpose, SourceFile, source};
use crate::report::{Finding, Place, Report};

/// What a conversion made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// The bytes of one file.
    File(Vec<u8>),
    /// The files of a folder.
    Folder(Vec<SourceFile>),
}

/// Converts the cards of `inputs`, in order. A single file in the target's own format comes back
/// byte for byte. What the target has no place for is dropped, with one counted warning per kind.
///
/// Returns `None` if the report gained an error.
pub fn convert(
    mut inputs: Vec<Input>,
    target: Target,
    unfit: Unfit,
    report: &mut Report,
) -> Result<Option<Output>, InputError> {
    let errors = report.errors();
    let is_alone = inputs.len() == 1;
    let keeps_every_byte = |input: &Input| match target.format() {
        Format::SOURCES => input.format().is_binary(),
        _ => target.keeps(input.format()),
    };
    if let Some(input) =
        inputs.pop_if(|it| is_alone && it.files().is_none() && keeps_every_byte(it))
    {
        let output = rewrite(input, target, report)?;
        refuse_missing_cards(unfit, report);
        return Ok(output.filter(|_| report.errors() == errors));
    }
    let options = inputs.first().map(|input| input.options().clone()).unwrap_or_default();
    let format = target.format();
    let is_other_database =
        |it: &Input| it.files().is_none() && it.format().is_binary() && it.format() != format;
    if let Some(writer) = format
        .codec(&options)
        .capabilities()
        .writer
        .and_then(|it| it.card_writer())
        .filter(|_| inputs.iter().all(is_other_database))
    {
        return write_as_read(inputs, writer, format, unfit, report);
    }
    let (mut entries, mut manifests, mut is_refused) = (Vec::new(), Manifests::default(), false);
    let is_page =
        |it: &Input| it.files().is_none() && it.codec().capabilities().folder_reader.is_some();
    if inputs.len() > 1 && inputs.iter().all(is_page) {
        entries = read_together(std::mem::take(&mut inputs), unfit, report)?;
    }
    for input in inputs {
        let (name, format) = (input.name().to_owned(), input.format());
        // Card sources that are converted to card sources keep the keys that no database holds.
        let unpacks = is_alone && target.format() == Format::SOURCES && format != Format::SOURCES;
        let wants_database = target.takes_any_database() || unpacks;
        let keeps_cards = !(wants_database && input.is_compiled());
        let purpose = if wants_database { Purpose::Build } else { Purpose::Read };
        match input.read(purpose, unfit, report, &mut |entry| {
            entries.extend(keeps_cards.then_some(entry))
        })? {
            Contents::Cards(found) => manifests.append(found, report),
            Contents::Database(_) if !wants_database => {}
            Contents::Database(bytes) if is_alone => {
                refuse_incomplete(&mut entries, unfit, report);
                return match bytes.filter(|_| report.errors() == errors) {
                    Some(bytes) if unpacks => {
                        let database = Input::from_database(&name, bytes, &options)?;
                        Ok(database.unpack(report)?.map(Output::Folder))
                    }
                    bytes => Ok(bytes.map(Output::File)),
                };
            }
            Contents::Database(_) => {
                let finding =
                    Finding::error("these sources have rules, and are built on their own");
                let help = format!("add the other cards to them with `build --base {name}`");
                report.push(finding.at(Place::file(name)).help(help));
                is_refused = true;
            }
        }
    }
    refuse_incomplete(&mut entries, unfit, report);
    if is_refused {
        return Ok(None);
    }
    // Sources hold any card, so no writer counts them.
    if format == Format::SOURCES && report.cards.unfit > 0 {
        report.cards.whole = entries.len();
    }
    let codec = manifests.take_writer(format, &options);
    Ok(write_with(&*codec, &entries, format, unfit, report).filter(|_| report.errors() == errors))
}

/// Converts without holding the cards, which take many times the bytes of a database.
fn write_as_read(
    inputs: Vec<Input>,
    mut writer: Box<dyn CardWriter>,
    format: Format,
    unfit: Unfit,
    report: &mut Report,
) -> Result<Option<Output>, InputError> {
    let (errors, mut writing) = (report.errors(), Report::new());
    let mut losses = LossReport::new(format.phrase(), unfit, &mut writing);
    for input in inputs {
        input.for_each(report, |entry| writer.add(&entry, &mut losses))?;
    }
    let is_sound = report.errors() == errors && !losses.report.has_errors();
    let bytes = is_sound.then(|| writer.finish(losses.report));
    if is_sound {
        losses.finish();
    }
    report.append(writing);
    Ok(bytes.filter(|_| report.errors() == errors).map(Output::File))
}

/// Gives a file again in its own format, or as the sources that build it.
fn rewrite(
    input: Input,
    target: Target,
    report: &mut Report,
) -> Result<Option<Output>, InputError> {
    if target.format() == Format::SOURCES {
        return Ok(input.unpack(report)?.map(Output::Folder));
    }
    let (codec, name) = (input.codec(), input.name().to_owned());
    let Some(rewriter) = codec.capabilities().rewriter else { return Ok(None) };
    let bytes =
        rewriter.rewrite(input.into_stream()?, report).map_err(InputError::unreadable(name))?;
    Ok(bytes.map(Output::File))
}

/// Writes `entries`, under the same rules as [`convert`]. An `.mdb` is a 0.3a one, in `reading`.
pub fn write(
    entries: &[Entry],
    target: Target,
    reading: &Reading,
    unfit: Unfit,
    report: &mut Report,
) -> Option<Output> {
    let format = target.format();
    write_with(&*format.codec(&Options::with_reading(reading)), entries, format, unfit, report)
}

fn write_with(
    codec: &dyn Codec,
    entries: &[Entry],
    format: Format,
    unfit: Unfit,
    report: &mut Report,
) -> Option<Output> {
    if format == Format::SOURCES {
        return Some(Output::Folder(source::write(entries, true)));
    }
    let errors = report.errors();
    let mut losses = LossReport::new(format.phrase(), unfit, report);
    let bytes = codec.capabilities().writer.map(|writer| writer.write(entries, &mut losses));
    // A run that writes nothing has lost nothing.
    if losses.report.errors() > errors {
        return None;
    }
    losses.finish();
    bytes.map(Output::File)
}
