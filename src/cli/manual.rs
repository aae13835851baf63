//! `mdbtool completions` and `mdbtool man`, both made from the command line's own definition.

use std::io::Write;

use clap::Command;
use clap_complete::Shell;

use super::support::{Console, Failure, Outcome};

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:
  mdbtool completions bash > ~/.local/share/bash-completion/completions/mdbtool")]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, command: Command, console: &Console) -> Result<Outcome, Failure> {
        console.screen().print_completions(self.shell, command, "mdbtool")?;
        Ok(Outcome::Fine)
    }
}

/// Print the man page, with a section for each command
#[derive(clap::Args)]
#[command(after_help = "Example:
  mdbtool man > ~/.local/share/man/man1/mdbtool.1")]
pub(super) struct Man {}

impl Man {
    pub(super) fn run(self, command: Command, console: &Console) -> Result<Outcome, Failure> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let mut page = Vec::new();
        let top = clap_mangen::Man::new(command.clone());
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        writeln!(page, ".SH DESCRIPTION\n{}", verbatim(&command.render_long_help().to_string()))?;
        for subcommand in command.get_subcommands_mut() {
            let title = subcommand.get_name().to_uppercase();
            writeln!(
                page,
                ".SH \"MDBTOOL {title}\"\n{}",
                verbatim(&subcommand.render_help().to_string())
            )?;
        }
        console.screen().print(&page)?;
        Ok(Outcome::Fine)
    }
}

/// `text` as roff that keeps its lines.
fn verbatim(text: &str) -> String {
    let lines =
        text.lines().map(|line| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-")));
    format!(".nf\n{}.fi", lines.collect::<String>())
}
