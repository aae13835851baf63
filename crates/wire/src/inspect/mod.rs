//! Views of an explained file, for any format that is declared with [`wire`](crate).
//!
//! They are made from [parts](crate::Part) and their spans, and know no format.
//!
//! | To | Use |
//! |---|---|
//! | Show each field beside its bytes | [`Annotator`] |
//! | Write JSON Lines, or a web page | [`write_json`], [`Page`] |
//! | Browse in a terminal | `Viewer`, with the feature `viewer` |
//! | See where the bytes go | [`Statistics`] |
//! | Find fields, or change them | [`Search`], [`Assignment`], [`side_effects()`] |
//! | Compare two files | [`diff`], [`diff_parts`] |
//! | Look at a file that has no layout | [`RawBytes`], [`interpretations`] |
//! | Make a view of your own | [`Rows`], [`color_of`] |

mod annotated;
mod buffer;
mod diff;
mod fields;
mod find;
mod html;
mod json;
mod offset;
mod palette;
mod raw;
mod rows;
mod set;
mod side_effects;
mod statistics;
#[cfg(feature = "viewer")]
mod viewer;
mod wrap;

pub use annotated::Annotator;
pub use diff::{FieldDifference, FieldValue, Offsets, Side, diff, diff_parts};
pub(crate) use fields::{parse_bytes, parse_number};
pub use find::{Match, Search, Term};
#[cfg(feature = "cli")]
pub(crate) use html::Block;
pub use html::Page;
pub use json::write_json;
pub use offset::{InvalidOffset, parse_offset};
pub use palette::color_of;
pub use raw::{RawBytes, interpretations};
pub use rows::{Row, Rows};
pub use set::{Assignment, SetError};
pub use side_effects::{SideEffect, side_effects};
pub use statistics::{Share, Statistics};
#[cfg(feature = "viewer")]
pub use viewer::Viewer;
