//! The commands on files, by their exit status and by what they write.

use std::fs;

use binrw::{NullString, binrw};
use tempfile::TempDir;

use super::*;
use crate::annotate;

#[annotate]
#[binrw]
#[brw(magic = b"N")]
struct Note {
    title: NullString,
    pages: u8,
}

const NOTE: &[u8] = b"NPlan\0\x02";

/// A folder with the file `note`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("note", NOTE);
        folder
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// `@` stands for the folder.
    fn status(&self, line: &str) -> u8 {
        let folder = format!("{}/", self.0.path().display());
        let words = line.split(' ').map(|word| word.replace('@', &folder));
        let cli = Cli::parse_from(["note".to_owned()].into_iter().chain(words));
        execute(cli, Format::of::<Note>(), "note")
    }
}

#[test]
fn the_arguments_are_declared_rightly() {
    Cli::command().debug_assert();
}

#[test]
fn a_field_is_set_directly_or_through_the_text() {
    let folder = Folder::new();
    assert_eq!(folder.status("set @note title=Longer -o @set"), 0);
    assert_eq!(folder.read("set"), b"NLonger\0\x02");
    assert_eq!(folder.status("unpack @note -o @text"), 0);
    let text = String::from_utf8(folder.read("text")).unwrap();
    folder.write("text", text.replace("Plan", "Longer").as_bytes());
    assert_eq!(folder.status("build @text -o @note"), 0);
    assert_eq!(folder.status("diff @note @set"), 0);
}

#[test]
fn the_status_tells_faults_from_unusable_files() {
    let folder = Folder::new();
    folder.write("cut", &NOTE[..3]);
    folder.write("other", b"NPlan\0\x03");
    let lines = [
        "check @note",
        "check @cut",
        "check @missing",
        "diff @note @other",
        "diff @note @other --ignore pages",
        "find @note pages=9",
        "dump @note --range 99..",
        "set @note pages=256 --in-place",
    ];
    assert_eq!(lines.map(|line| folder.status(line)), [0, 1, 2, 1, 0, 1, 1, 1]);
    assert_eq!(folder.read("note"), NOTE);
}

#[test]
fn a_file_of_another_kind_is_replaced_only_by_force() {
    let folder = Folder::new();
    folder.write("letter", b"Dear Ada");
    assert_eq!(folder.status("set @note pages=3 -o @letter"), 2);
    assert_eq!(folder.status("unpack @note -o @letter"), 2);
    assert_eq!(folder.read("letter"), b"Dear Ada");
    assert_eq!(folder.status("set @note pages=3 -o @letter --force"), 0);
}

#[cfg(unix)]
#[test]
fn no_edit_in_place_that_reports_success_is_lost() {
    for _ in 0..5 {
        let folder = &Folder::new();
        let lines = ["set @note pages=3 --in-place", "set @note title=Done --in-place"];
        let [pages, title] = std::thread::scope(|scope| {
            lines.map(|line| scope.spawn(move || folder.status(line))).map(|it| it.join().unwrap())
        });
        let note = folder.read("note");
        assert_eq!((pages == 0, title == 0), (note[6] == 3, &note[1..5] == b"Done"));
    }
}
