//! The leaves that the layout is made of, and the few shapes that only this format has.

#![allow(missing_docs, reason = "formats/firemox/README.md lists each with its table")]

mod bank;
mod numbers;
mod shapes;
mod strings;

pub use bank::*;
pub use numbers::*;
pub use shapes::*;
pub use strings::*;
