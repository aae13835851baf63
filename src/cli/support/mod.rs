//! What the subcommands share.

mod console;
mod conversion;
mod findings;
mod flags;
mod outcome;
mod part_names;
mod progress;
mod save;
mod subject;

pub(super) use console::Console;
pub(super) use conversion::{ConversionFlags, summarise};
pub(super) use findings::findings_by_offset;
pub(super) use flags::{InputFlags, hidden_if_for_text, number, one_stdin_at_most};
pub(super) use mdbtool::wire::cli::{Align, TextTable, json_line};
pub(super) use mdbtool::wire::text::counted;
pub(super) use outcome::{Failure, Outcome};
pub(super) use part_names::PartNames;
pub(super) use save::{save, save_without, write_to};
pub(super) use subject::{Described, LayoutFlags, Subject, needs_layout};
