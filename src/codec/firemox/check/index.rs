//! Whether the game can look up each name of the index.

use std::cmp::Ordering;
use std::sync::Arc;

use super::finding::{SHORTEN, UNLOADABLE, UNSORTED_INDEX};
use super::loader::overlong;
use crate::codec::firemox::codes::lookup_key;
use crate::codec::firemox::read::Listing;
use crate::report::{Finding, Kind, Place, Report};

/// The game reads the index from the top, and gives up at the first name past the one it wants.
pub(super) fn check(file: &Arc<str>, listings: &[Listing], report: &mut Report) {
    let mut before: Option<(String, &Listing)> = None;
    for listing in listings {
        let name = &listing.name;
        let key = lookup_key(&encoding_rs::mem::decode_latin1(name.as_bytes()));
        let mut note = |finding: Finding| {
            let (start, length) = (listing.at as u64, name.as_bytes().len() as u64);
            let message = format!("card `{name}`: {}", finding.message);
            report.push(
                Finding { message, ..finding }
                    .card(name)
                    .at(Place::bytes(file, start..start + length)),
            );
        };
        if let Some(reason) = overlong(&name.0) {
            note(Finding::error(format!("{reason}, in its name")).kind(UNLOADABLE).help(SHORTEN));
        }
        match before.map(|(earlier_key, earlier)| (earlier_key.cmp(&key), &earlier.name)) {
            Some((Ordering::Greater, earlier)) => {
                let message = format!("the index is out of order: it stands after `{earlier}`");
                let help = "the game cannot find it: unpack the file, remove `sorted-index` from rules.toml, and build it again";
                note(Finding::error(message).kind(UNSORTED_INDEX).help(help));
            }
            Some((Ordering::Equal, earlier)) => {
                let message = format!("the name is repeated: the game takes it for `{earlier}`");
                note(
                    Finding::warning(message)
                        .kind(Kind::REPEATED_NAME)
                        .help("rename or remove one: the game finds only the first"),
                );
            }
            _ => {}
        }
        before = Some((key, listing));
    }
}
