//! The program that [`run`] is: its arguments, and how it ends.

mod commands;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use binrw::BinRead;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::commands::{Format, Session};
use super::{Diff, Dump, Failure, Find, Problem, Screen, Set};
use crate::text::printable;
use crate::{Annotated, TextForm};

/// Explain, search, change and rebuild the files of one binary format
#[derive(Parser)]
#[command(
    max_term_width = 100,
    after_help = "`-` is standard input or output.
Exit status: 0 fine, 1 faults in the input, differences or no match, 2 wrong usage or an unusable file."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; auto also heeds NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", alias = "colour")]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    /// Show the bytes: plain, or with every field explained
    ///
    /// A damaged file is explained as far as it can be, and the rest is shown raw.
    Dump {
        #[command(flatten)]
        dump: Dump,
        #[command(flatten)]
        names: PartNames,
    },
    /// Browse fields and bytes, linked both ways; ? shows the keys
    View {
        /// The file
        file: PathBuf,
    },
    /// List the fields that have a name, a symbol, a value or certain bytes
    Find {
        #[command(flatten)]
        find: Find,
        #[command(flatten)]
        names: PartNames,
    },
    /// Change fields; lengths, offsets and checksums that were right follow
    ///
    /// It refuses a change that would alter another field, or after which the file would not read back.
    Set {
        #[command(flatten)]
        set: Set,
        #[command(flatten)]
        names: PartNames,
    },
    /// Compare two files, field by field
    Diff(Diff),
    /// Report damage and wrong checksums, each with its field and offset
    Check {
        /// The files
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Write the file as text that `build` turns into the same bytes; it also serves as git's textconv
    Unpack {
        /// The file
        file: PathBuf,
        /// The text to write
        #[arg(short, long, value_name = "OUT", default_value = "-")]
        output: PathBuf,
        /// Replace OUT if it exists, though it may have edits
        #[arg(long)]
        force: bool,
    },
    /// Make a file from its text; lengths, offsets and checksums follow any edit
    Build {
        /// The text, from `unpack`
        text: PathBuf,
        /// The file to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Replace OUT even if it is not a whole file of this format
        #[arg(long)]
        force: bool,
    },
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
struct PartNames {
    /// Only the item of a list that has this name in its heading; may be given more than once
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    item: Vec<String>,

    /// Only this section, or the items of this list; may be given more than once
    #[arg(long, value_name = "NAME")]
    section: Vec<String>,
}

/// Runs the command that the program was given, on files that hold a `T`.
///
/// `T` sets its own byte order with `#[brw(big)]` or `#[brw(little)]`. Without one, it is little-endian.
pub fn run<T>() -> ExitCode
where
    T: Annotated + TextForm + 'static,
    for<'a> <T as BinRead>::Args<'a>: Clone + Default,
{
    let path = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    let program = &*path.file_stem().unwrap_or_default().to_string_lossy();
    let matches = Cli::command().bin_name(program).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    ExitCode::from(execute(cli, Format::of::<T>(), program))
}

/// Gives the exit status.
fn execute(cli: Cli, format: Format, program: &str) -> u8 {
    let screen = &Screen::new(cli.color);
    let mut session = Session { format, program, screen, problems: Vec::new(), differences: 0 };
    let outcome = match cli.command {
        Command::Dump { dump, names } => session.dump(&dump, &names),
        Command::View { file } => session.view(&file),
        Command::Find { find, names } => session.find(&find, &names),
        Command::Set { set, names } => session.set(&set, &names),
        Command::Diff(diff) => session.diff(&diff),
        Command::Check { files } => files.iter().try_for_each(|file| session.check(file)),
        Command::Unpack { file, output, force } => session.unpack(&file, &output, force),
        Command::Build { text, output, force } => session.build(&text, &output, force),
        Command::Completions { shell } => {
            screen.print_completions(shell, Cli::command(), program).map_err(Failure::from)
        }
    };
    let Session { mut problems, differences, .. } = session;
    let is_unusable = matches!(outcome, Err(Failure::Unusable(_) | Failure::Unreadable(..)));
    match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => {}
        Err(Failure::Faulty(found)) => problems.extend(found),
        Err(Failure::Unusable(problem)) => problems.push(problem),
        Err(Failure::Unreadable(file, cause)) => {
            problems.push(Problem::new(format!("cannot read {file}: {cause}")));
        }
    }
    problems.iter().for_each(|problem| print_problem(problem, screen));
    if is_unusable { 2 } else { u8::from(!problems.is_empty() || differences > 0) }
}

fn print_problem(problem: &Problem, screen: &Screen) {
    let red = AnsiColor::Red.on_default().bold();
    let style = if screen.colors_messages() { red } else { Style::new() };
    let mut text = format!("{style}error{style:#}: {}\n", printable(&problem.message));
    if let Some(help) = &problem.help {
        text += &format!("  = help: {}\n", printable(help));
    }
    // If standard error is closed, the failure cannot be reported.
    let _ = io::stderr().write_all(text.as_bytes());
}
