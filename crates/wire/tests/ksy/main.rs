//! Layouts of Kaitai Struct, read at run time.
#![allow(clippy::unwrap_used, clippy::panic, clippy::print_stdout)]

mod language;
mod limits;
mod suite;

use std::path::Path;

use mdbtool_wire::ksy::{Layout, LayoutError, Reading};
use mdbtool_wire::{Atlas, Part, Value};

fn load(body: &str) -> Result<Layout, LayoutError> {
    let text = format!("meta: {{id: test, endian: be, encoding: UTF-8}}\n{body}");
    Layout::parse(&text, Path::new("test.ksy"), &[])
}

fn read(body: &str, file: &[u8]) -> Reading {
    load(body).unwrap().read(file.to_vec()).unwrap()
}

/// The path and value of each leaf. It asserts that they cover the file and each stream.
fn leaves(reading: &Reading) -> Vec<(String, String)> {
    let (mut part, mut found, mut end) = (Part::default(), Vec::new(), 0);
    for index in 0..reading.headings().len() {
        reading.explain(index, &mut part);
        end = add_leaves(&part, end, &mut found);
    }
    assert_eq!(end, reading.bytes().len() as u64);
    for index in 0..reading.stream_headings().len() {
        reading.explain(reading.headings().len() + index, &mut part);
        add_leaves(&part, 0, &mut found);
    }
    found
}

fn add_leaves(part: &Part, mut end: u64, found: &mut Vec<(String, String)>) -> u64 {
    let mut leaves = part.spans.leaves();
    while let Some((leaf, path)) = leaves.next_leaf() {
        assert_eq!(leaf.offset, end, "{path}");
        end = leaf.range().end;
        let value = match leaf.value {
            Value::Bytes => part.bytes_of(&leaf).iter().map(|it| format!("{it:02x}")).collect(),
            Value::Missing => format!("<{}>", leaf.symbol.unwrap()),
            other => other.to_string(),
        };
        found.push((path.to_owned(), value));
    }
    assert_eq!(end, part.heading.range.end);
    end
}

/// Every leaf as `path=value`, with spaces between.
fn shown(reading: &Reading) -> String {
    Vec::from_iter(leaves(reading).iter().map(|(path, value)| format!("{path}={value}"))).join(" ")
}

fn faults(reading: &Reading) -> String {
    Vec::from_iter(reading.faults().map(ToString::to_string)).join("\n")
}
