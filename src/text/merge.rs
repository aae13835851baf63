//! What an unfinished merge leaves in a text file.

use crate::report::{Finding, Kind};

/// An error, yet without a place, if `line` is a conflict marker.
pub(crate) fn merge_marker(line: &str) -> Option<Finding> {
    let is_marker =
        ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|it| line.starts_with(it));
    is_marker.then(|| {
        Finding::error("a merge conflict marker was left in the file")
            .kind(Kind::SYNTAX)
            .help("finish the merge and remove this line: the game reads it as part of a card")
    })
}
