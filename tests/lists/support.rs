//! Reading and converting text through the library.

use std::fs;

use mdbtool::card::Card;
use mdbtool::catalog::diff::{Scope, diff};
use mdbtool::catalog::{Format, Input, Options, Output, Target, Unfit, convert};
use mdbtool::codec::SourceFile;
use mdbtool::report::Report;

use crate::common::repository;

pub(crate) fn sample(name: &str) -> String {
    fs::read_to_string(repository("samples/lists").join(name)).unwrap()
}

/// An input called `f`, whose format is found from its content.
pub(crate) fn open(bytes: impl AsRef<[u8]>) -> Input {
    Input::from_bytes("f", bytes.as_ref(), &Options::default()).unwrap()
}

pub(crate) fn open_as(format: Format, bytes: impl AsRef<[u8]>) -> Input {
    let mut options = Options::default();
    options.format = Some(format);
    Input::from_bytes("f", bytes.as_ref(), &options).unwrap()
}

pub(crate) fn read(input: Input) -> (Vec<Card>, Report) {
    let mut report = Report::new();
    let entries = input.entries(&mut report).unwrap();
    (entries.into_iter().map(|entry| entry.card).collect(), report)
}

/// The cards of a file that has no errors.
#[track_caller]
pub(crate) fn cards(bytes: impl AsRef<[u8]>) -> Vec<Card> {
    let (cards, report) = read(open(bytes));
    assert!(!report.has_errors(), "{report}");
    cards
}

/// Each card as `Name: cost  types  P/T`.
pub(crate) fn summaries(cards: &[Card]) -> Vec<String> {
    cards.iter().map(|card| format!("{}: {}", card.name, card.summary())).collect()
}

pub(crate) fn words(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

pub(crate) fn check(bytes: impl AsRef<[u8]>) -> Report {
    let mut report = Report::new();
    open(bytes).check(&mut report).unwrap();
    report
}

/// Asserts that `check` finds this one error and no other.
#[track_caller]
pub(crate) fn has_one_error(bytes: impl AsRef<[u8]>, start: &str) {
    let report = check(bytes);
    let found = report.to_string().lines().any(|line| line.starts_with(start));
    assert!(found && report.errors() == 1, "expected only `{start}` in:\n{report}");
}

pub(crate) fn try_convert(
    inputs: Vec<Input>,
    target: Target,
    unfit: Unfit,
) -> (Option<Output>, Report) {
    let mut report = Report::new();
    (convert(inputs, target, unfit, &mut report).unwrap(), report)
}

/// The converted file, with unfit cards left out, and the warnings.
#[track_caller]
pub(crate) fn to_file(inputs: Vec<Input>, target: Target) -> (Vec<u8>, String) {
    match try_convert(inputs, target, Unfit::Skip) {
        (Some(Output::File(bytes)), report) => (bytes, report.to_string()),
        (_, report) => unreachable!("{report}"),
    }
}

#[track_caller]
pub(crate) fn to_sources(input: Input) -> Vec<String> {
    match try_convert(vec![input], Target::Toml, Unfit::Skip) {
        (Some(Output::Folder(files)), _) => {
            files.into_iter().map(|SourceFile { text, .. }| text).collect()
        }
        (_, report) => unreachable!("{report}"),
    }
}

#[track_caller]
pub(crate) fn from_sources(sources: &[impl AsRef<[u8]>], target: Target) -> (Vec<u8>, String) {
    to_file(sources.iter().map(|source| open_as(Format::Toml, source)).collect(), target)
}

/// The file of a source that contradicts itself, with `--keep-partial`, and the warnings.
#[track_caller]
pub(crate) fn from_edited_source(source: &str, target: Target) -> (Vec<u8>, String) {
    let convert = |unfit| try_convert(vec![open_as(Format::Toml, source)], target, unfit);
    assert_eq!(convert(Unfit::Refuse).0, None);
    match convert(Unfit::KeepPartial) {
        (Some(Output::File(bytes)), report) => (bytes, report.to_string()),
        (_, report) => unreachable!("{report}"),
    }
}

/// Each difference as `card field: left -> right`.
pub(crate) fn differences(left: Input, right: Input, scope: Scope) -> Vec<String> {
    let differences = diff(left, right, scope, &mut Report::new()).unwrap();
    let lines = differences.into_iter().map(|it| {
        let [left, right] =
            [it.left, it.right].map(|side| side.value.map_or("-".into(), |it| it.to_string()));
        format!("{} {}: {left} -> {right}", it.card, it.field)
    });
    lines.collect()
}

/// The rows of a Manalink.csv as another reader sees them, each filled up to the header's width.
pub(crate) fn grid(bytes: impl AsRef<[u8]>) -> Vec<Vec<String>> {
    let bytes = bytes.as_ref();
    let text = str::from_utf8(bytes).map_or(encoding_rs::WINDOWS_1252.decode(bytes).0, Into::into);
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(b';').has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows: Vec<Vec<_>> =
        reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect();
    let width = rows[0].len();
    rows.iter_mut().for_each(|row| row.resize(width, String::new()));
    rows
}

pub(crate) fn sheet(rows: &[Vec<String>], separator: u8, quotes: csv::QuoteStyle) -> String {
    let mut writer = csv::WriterBuilder::new();
    let mut writer =
        writer.delimiter(separator).quote_style(quotes).flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

pub(crate) fn plain_sheet(rows: &[Vec<String>]) -> String {
    sheet(rows, b';', csv::QuoteStyle::Necessary)
}

/// The cell under `header` on `line`, from 1.
pub(crate) fn cell<'a>(rows: &'a mut [Vec<String>], line: usize, header: &str) -> &'a mut String {
    let column = rows[0].iter().position(|name| name == header).unwrap();
    &mut rows[line - 1][column]
}
