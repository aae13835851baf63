//! The command line as a user meets it: its contract, its care for files, and its manual.

#![allow(clippy::unwrap_used)]

#[path = "../common/mod.rs"]
mod common;

mod any_file;
mod comparing;
mod contract;
mod dump;
mod editing;
mod incomplete;
mod inputs;
mod inspecting;
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod neighbours;
#[cfg(unix)]
mod replacing;
#[cfg(unix)]
mod saving;

use std::fs;

use common::{Scratch, repository};

const SAMPLE: &str = "samples/db03a-50cards.mdb";

/// A folder that holds a copy of `samples/`.
fn with_samples() -> Scratch {
    let scratch = Scratch::new();
    for entry in walkdir::WalkDir::new(repository("samples")) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(repository("")).unwrap();
            scratch.write(common::arg(name), fs::read(&path).unwrap());
        }
    }
    scratch
}

/// The arguments of a command line that has no quotes.
fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// The source of a card that has nothing but a name.
fn plain_card(name: &str) -> String {
    format!("name = {}\ncost = \"1\"\ntype = \"Artifact\"\n", serde_json::json!(name))
}
