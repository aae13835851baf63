//! `mdbtool find`

use mdbtool::inspect::RawBytes;
use mdbtool::wire::Atlas;
use mdbtool::wire::cli::Find;

use super::support::{
    Console, Failure, InputFlags, LayoutFlags, Outcome, PartNames, Subject, hidden_if_for_text,
    needs_layout,
};

/// List the fields that have a name, a symbol, a value or certain bytes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool find samples/db03a-50cards.mdb flying power=4
  mdbtool find samples/firemox/small.mdb name=cast-spell --json
  mdbtool find samples/firemox/small.mdb --bytes 'ff fc'

Exit status: 0 a match, 1 none, or damage in the file.")]
#[command(mut_args = hidden_if_for_text)]
#[command(mut_arg("file", |arg| arg.help("An .mdb; with --layout or --bytes, any file")))]
pub(super) struct Args {
    #[command(flatten)]
    find: Find,

    #[command(flatten)]
    names: PartNames,

    #[command(flatten)]
    layout: LayoutFlags,

    #[command(flatten)]
    flags: InputFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let (name, file, has_cards): (_, Box<dyn Atlas>, _) =
            match self.layout.open(&self.find.file, &self.flags, console)? {
                Subject::Cards(input)
                    if input.format().is_binary() || !self.find.terms.is_empty() =>
                {
                    (input.name().to_owned(), input.atlas()?, true)
                }
                Subject::Cards(list) => {
                    (list.name().to_owned(), Box::new(RawBytes::new(list.into_bytes()?)), false)
                }
                Subject::Described(file) => (file.name, Box::new(file.reading), false),
                Subject::Unknown(_, why) if !self.find.terms.is_empty() => {
                    return Err(needs_layout(why));
                }
                Subject::Unknown(file, _) => {
                    (file.name().to_owned(), Box::new(RawBytes::new(file.into_bytes()?)), false)
                }
            };
        let names = if has_cards { self.names.of_cards() } else { self.names.of_other_file() };
        Ok(Outcome::after(self.find.list(&*file, &name, names, console.screen())?, console))
    }
}
