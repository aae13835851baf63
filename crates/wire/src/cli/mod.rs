//! A whole command line for a declared format: see [`run`].
//!
//! The rest is for a program that adds commands or flags of its own, as `mdbtool` does. It flattens
//! [`Dump`], [`Find`], [`Set`] and [`Diff`] into its own arguments, opens the files, and prints the
//! [`Problem`]s that come back.

mod diff;
mod dump;
mod files;
mod find;
mod names;
mod pager;
mod plain;
mod problem;
mod program;
mod range;
mod screen;
mod set;
mod table;

pub use self::diff::{Diff, shown_side};
pub use self::dump::{Dump, PageNotes, Source};
pub use self::find::Find;
pub use self::names::{NameFilter, Wording};
pub use self::plain::{PlainStyle, write_plain};
pub use self::problem::{Failure, Problem};
pub use self::program::run;
pub use self::range::RangeFlag;
pub use self::screen::{Screen, json_line};
pub use self::set::{Edited, Set};
pub use self::table::{Align, TextTable};
