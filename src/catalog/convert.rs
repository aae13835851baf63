//! Writing cards in another format, or in their own.

use super::{Input, InputError};
use crate::codec::mdb03::{Manifest, Reading};
use crate::codec::{Codec, Entry, Format, LossReport, SourceFile, source};
use crate::report::{Finding, Place, Report};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A Firemox `.mdb` from a Firemox file or its sources, and a 0.3a one from anything else.
    Mdb,
    /// A 0.3a `.mdb`, whatever the input.
    Mdb03,
    /// A folder of card sources.
    Toml,
    /// Forge's `cards.txt`.
    Forge,
    /// `Manalink.csv`.
    Manalink,
}

impl Target {
    fn format(self) -> Format {
        match self {
            Self::Mdb | Self::Mdb03 => Format::Mdb03,
            Self::Toml => Format::Toml,
            Self::Forge => Format::Forge,
            Self::Manalink => Format::Manalink,
        }
    }
}

/// What to do with a card whose name, cost, card type or size the target would change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unfit {
    /// Report an error by its name, and write nothing.
    #[default]
    Refuse,
    /// Leave it out, with a warning by its name.
    Skip,
}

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
    if let Some(input) = inputs.pop_if(|input| {
        is_alone && input.files().is_none() && keeps_every_byte(input.format(), target)
    }) {
        if target == Target::Toml {
            return Ok(input.unpack(report)?.map(Output::Folder));
        }
        let (codec, name) = (input.codec(), input.name().to_owned());
        let bytes =
            codec.rewrite(input.into_stream()?, report).map_err(InputError::unreadable(name))?;
        return Ok(bytes.filter(|_| report.errors() == errors).map(Output::File));
    }
    let given = inputs.first().map(|input| input.options().reading.clone()).unwrap_or_default();
    let (mut entries, mut manifest) = (Vec::new(), None::<Manifest>);
    for input in inputs {
        let place = Place::file(input.name());
        let contents = input.read(unfit, report, &mut |entry| entries.push(entry))?;
        match (contents.firemox, target) {
            (Some(bytes), Target::Mdb) if is_alone => {
                return Ok((report.errors() == errors).then_some(Output::File(bytes)));
            }
            (Some(_), Target::Mdb) => {
                let finding = Finding::error("a Firemox folder is built on its own").at(place);
                report.push(finding.help(
                    "move the other cards into it, or make a 0.3a file with `convert --to mdb03`",
                ));
            }
            _ if manifest.is_some()
                && contents.manifest.is_some()
                && manifest != contents.manifest =>
            {
                report.push(Manifest::conflict().at(place));
            }
            _ => manifest = manifest.or(contents.manifest),
        }
    }
    let output = match manifest.filter(|_| target.format() == Format::Mdb03) {
        Some(manifest) => {
            let reading = manifest.reading.overlaid_with(&given);
            write_with(&manifest.codec(&reading), &entries, Format::Mdb03, unfit, report)
        }
        None => write(&entries, target, &given, unfit, report),
    };
    Ok(output.filter(|_| report.errors() == errors))
}

/// Writes `entries`, under the same rules as [`convert`]. An `.mdb` is a 0.3a one, in `reading`.
pub fn write(
    entries: &[Entry],
    target: Target,
    reading: &Reading,
    unfit: Unfit,
    report: &mut Report,
) -> Option<Output> {
    match target.format() {
        Format::Toml => Some(Output::Folder(source::write(entries))),
        format => write_with(&*format.codec(reading), entries, format, unfit, report),
    }
}

fn write_with(
    codec: &dyn Codec,
    entries: &[Entry],
    format: Format,
    unfit: Unfit,
    report: &mut Report,
) -> Option<Output> {
    let errors = report.errors();
    let mut losses = LossReport::new(format, unfit == Unfit::Skip, report);
    let bytes = codec.write(entries, &mut losses);
    // A run that writes nothing has lost nothing.
    if losses.report.errors() > errors {
        return None;
    }
    losses.finish();
    bytes.map(Output::File)
}

fn keeps_every_byte(from: Format, target: Target) -> bool {
    match target {
        Target::Mdb | Target::Toml => from.is_mdb(),
        _ => from == target.format(),
    }
}
