//! Firemox databases: the real ones of the corpus, our sample, and generated ones.

#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "../common/mod.rs"]
mod common;

mod check;
mod corpus;
mod damage;
mod limits;
mod merge;
mod play;
mod properties;
mod revision;
mod sources;
mod support;
