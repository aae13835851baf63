//! What the fuzz targets share.

pub mod ksy;

use std::io::Read;

use flate2::Compression;
use flate2::read::GzEncoder;
use mdbtool::card::Card;
use mdbtool::catalog::{self, Format, Input, Options, Output, Target, Unfit};
use mdbtool::codec::mdb03::Reading;
use mdbtool::report::Report;

/// `bytes` as an input in `format`, whatever they look like.
pub fn open(bytes: &[u8], format: Format) -> Input {
    open_with(bytes, format, Reading::default())
}

/// Like [`open`], in another reading.
pub fn open_with(bytes: &[u8], format: Format, reading: Reading) -> Input {
    let mut options = Options::default();
    (options.format, options.reading) = (Some(format), reading);
    Input::from_bytes("fuzz", literally(bytes), &options).expect("a named format is never refused")
}

/// What opens as exactly `bytes`. If they start as gzip does, that is them compressed.
pub fn literally(bytes: &[u8]) -> Vec<u8> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return bytes.to_vec();
    }
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::fast())
        .read_to_end(&mut packed)
        .expect("memory can be read");
    packed
}

/// The bytes that `inputs` convert to, or the report that says why there are none.
pub fn convert(inputs: Vec<Input>, target: Target) -> Result<Vec<u8>, Report> {
    convert_with(inputs, target, Unfit::Refuse)
}

fn convert_with(inputs: Vec<Input>, target: Target, unfit: Unfit) -> Result<Vec<u8>, Report> {
    let mut report = Report::new();
    match catalog::convert(inputs, target, unfit, &mut report).expect("memory can be read") {
        Some(Output::File(bytes)) => Ok(bytes),
        _ => Err(report),
    }
}

/// Asserts that a 0.3a file which reads without errors unpacks, and builds the same bytes again.
pub fn assert_unpacks_and_builds(bytes: &[u8]) {
    let Some(files) =
        open(bytes, Format::Mdb03).unpack(&mut Report::new()).expect("memory can be read")
    else {
        return assert!(read(open(bytes, Format::Mdb03)).1.has_errors(), "a sound file is refused");
    };
    let cards = files.iter().filter(|file| file.path != "mdbtool.toml");
    let inputs = cards.map(|file| open(file.text.as_bytes(), Format::Toml)).collect();
    assert_eq!(convert(inputs, Target::Mdb), Ok(bytes.to_vec()), "{files:#?}");
}

/// The cards of `input`, with the faults that reading it found.
pub fn read(input: Input) -> (Vec<Card>, Report) {
    let mut report = Report::new();
    let entries = input.entries(&mut report).expect("memory can be read");
    (entries.into_iter().map(|entry| entry.card).collect(), report)
}

/// Asserts that `check` finds all that reading does, and that a list which reads without errors
/// comes back byte for byte.
pub fn assert_list_comes_back(bytes: &[u8], format: Format, target: Target) {
    let (cards, reading) = read(open(bytes, format));
    let mut checking = Report::new();
    let checked = open(bytes, format).check(&mut checking).expect("memory can be read");
    assert_eq!(checked, cards.len());
    assert!(checking.errors() >= reading.errors());
    let expected = (!reading.has_errors()).then_some(bytes);
    // Skipping lets a list pass that lacks its end mark.
    let converted = convert_with(vec![open(bytes, format)], target, Unfit::Skip);
    assert_eq!(converted.as_deref().ok(), expected);
}

/// Asserts that a list converts to card sources unless it has errors, and that each source reads
/// as its card.
pub fn assert_cards_survive_sources(bytes: &[u8], format: Format) {
    let (cards, report) = read(open(bytes, format));
    let inputs = vec![open(bytes, format)];
    let output =
        catalog::convert(inputs, Target::Toml, Unfit::KeepPartialOrSkip, &mut Report::new());
    let Some(Output::Folder(files)) = output.expect("memory can be read") else {
        return assert!(report.has_errors());
    };
    assert_eq!(files.len(), cards.len());
    for (file, card) in files.iter().zip(cards) {
        let (again, report) = read(open(file.text.as_bytes(), Format::Toml));
        assert_eq!(again, [card], "{}\n{report}", file.text);
    }
}

/// `bytes` behind one 0.3a card, whose name is so long that the first 64 KiB, which the reader takes
/// at once, end in the middle of them. The card is the same in either byte order.
pub fn across_the_window(bytes: &[u8]) -> Vec<u8> {
    const WINDOW: usize = 64 << 10;
    // The name's NUL, an id, colours, a cost, and three empty lists.
    const REST: [u8; 16] = [0; 16];
    let name = vec![b'x'; WINDOW - REST.len() - (bytes.len() / 2).min(WINDOW / 2)];
    [&name, &REST[..], bytes].concat()
}
