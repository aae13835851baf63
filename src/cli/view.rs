//! `mdbtool view`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::SystemTime;

use mdbtool::catalog::Input;
use mdbtool::inspect::{RawBytes, Viewer};
use mdbtool::report::Finding;
use mdbtool::wire::Atlas;

use super::support::{
    Console, Described, Failure, InputFlags, LayoutFlags, Outcome, Subject, findings_by_offset,
    hidden_if_for_text,
};

/// Browse a file: fields and bytes, linked both ways
///
/// Press ? for the keys, and q to leave. A layout is read again whenever it is saved.
#[derive(clap::Args)]
#[command(after_help = "Example:
  mdbtool view samples/db03a-50cards.mdb")]
#[command(mut_args = hidden_if_for_text)]
pub(super) struct Args {
    /// An .mdb, or any other file
    file: PathBuf,

    #[command(flatten)]
    layout: LayoutFlags,

    #[command(flatten)]
    flags: InputFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let subject = self.layout.open(&self.file, &self.flags, console)?;
        if !io::stdout().is_terminal() {
            let finding = Finding::error("`view` needs a terminal");
            return Err(Failure::unusable(
                finding.help("`mdbtool dump --annotate` writes to a file or a pipe"),
            ));
        }
        let raw =
            |name: String, bytes| Viewer::new(&name, Box::new(RawBytes::new(bytes))).interpreting();
        let viewer = match subject {
            Subject::Cards(input) if input.format().is_binary() => self.of_cards(input, console)?,
            Subject::Cards(list) => raw(list.name().to_owned(), list.into_bytes()?),
            Subject::Described(file) => self.of_described(file),
            Subject::Unknown(file, _) => raw(file.name().to_owned(), file.into_bytes()?),
        };
        viewer
            .colored(console.screen().has_color())
            .run()
            .map_err(|error| Failure::usage(format!("cannot use the terminal: {error}")))?;
        Ok(Outcome::Fine)
    }

    fn of_cards(&self, input: Input, console: &Console) -> Result<Viewer, Failure> {
        let (name, bytes) = (input.name().to_owned(), input.into_bytes()?);
        let open =
            || Ok::<_, Failure>(Input::from_bytes(&name, &*bytes, self.flags.options(console)?)?);
        let unchecked = open()?;
        Ok(Viewer::new(&name, open()?.atlas()?).checked_by(|| findings_by_offset(unchecked)))
    }

    /// Reads the file again whenever the layout or one of its imports is saved.
    fn of_described(&self, file: Described) -> Viewer {
        let (flags, bytes) = (self.layout.clone(), file.reading.bytes().to_vec());
        let mut paths = file.layout.files().to_vec();
        let mut seen = versions(&paths);
        Viewer::new(&file.name, Box::new(file.reading)).reloading(move || {
            if versions(&paths) == seen {
                return None;
            }
            seen = versions(&paths);
            let loaded = flags.load(&paths[0]);
            let others = match &loaded {
                Ok(layout) => layout.files(),
                Err(error) => std::slice::from_ref(&error.file),
            };
            for path in others {
                if !paths.contains(path) {
                    paths.push(path.clone());
                    seen.extend(versions(std::slice::from_ref(path)));
                }
            }
            Some(loaded.map_err(|error| error.to_string()).and_then(|layout| {
                let reading = layout.read(bytes.clone()).map_err(|error| error.to_string())?;
                Ok(Box::new(reading) as Box<dyn Atlas>)
            }))
        })
    }
}

/// What tells one state of each file from the next.
fn versions(paths: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let version = |path: &PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    paths.iter().map(version).collect()
}
