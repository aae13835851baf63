//! `mdbtool.toml`: the reading and header of an unpacked file, so that it builds the same again.

use super::{ByteOrder, Codes, EventSize, Reading};
use crate::codec::SourceFile;
use crate::report::{Kind, Report};
use crate::text::TextFile;
use crate::text::toml::{Item, TomlTable, Writer};

/// How a folder of sources is to be laid out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Manifest {
    pub(super) reading: Reading,
    /// The bytes before the first card.
    pub(super) header: Vec<u8>,
}

impl Manifest {
    pub(super) const FILE_NAME: &str = "mdbtool.toml";

    pub(super) fn read(file: &TextFile, report: &mut Report) -> Option<Self> {
        let mut table = TomlTable::parse(file, report)?;
        let mut reading = Reading::default();
        if let Some(item) = table.take("byte_order") {
            match item.string(report) {
                Some("little") => reading.byte_order = ByteOrder::Little,
                Some("big") | None => {}
                Some(_) => report.push(
                    item.error("this is not a byte order").help("write \"big\" or \"little\""),
                ),
            }
        }
        if table.take("event_size").and_then(|item| item.integer(18..=19, report)) == Some(18) {
            reading.event_size = EventSize::Eighteen;
        }
        for (key, mask) in
            [("land_mask", &mut reading.land_mask), ("creature_mask", &mut reading.creature_mask)]
        {
            *mask = table
                .take(key)
                .and_then(|item| item.integer(0..=u16::MAX, report))
                .unwrap_or(*mask);
        }
        let header = table.take("header").map(Item::into_list).unwrap_or_default();
        if let Some(byte) = header.get(usize::from(u16::MAX)) {
            report.push(
                byte.error(format!("a header has at most {} bytes", u16::MAX))
                    .kind(Kind::LIMIT)
                    .help("shorten it"),
            );
        }
        let header: Vec<_> =
            header.iter().filter_map(|byte| byte.integer(0..=u8::MAX, report)).collect();
        reading.header = u16::try_from(header.len()).unwrap_or(u16::MAX);
        if let Some(codes) = table.take("codes").and_then(|item| item.into_table(report)) {
            reading.codes = Codes::read(codes, report);
        }
        table.finish(report);
        Some(Self { reading, header })
    }

    pub(super) fn write(&self) -> SourceFile {
        let Self { reading, header } = self;
        let mut out = Writer::default();
        out.line("# How `mdbtool build` lays out the cards of this folder.");
        out.string(
            "byte_order",
            if reading.byte_order == ByteOrder::Big { "big" } else { "little" },
        );
        out.value("event_size", if reading.has_skipped_byte() { 19 } else { 18 });
        out.value("land_mask", format_args!("{:#06x}", reading.land_mask));
        out.value("creature_mask", format_args!("{:#06x}", reading.creature_mask));
        out.values("header", header.iter().map(|byte| format!("{byte:#04x}")));
        reading.codes.write("codes", &mut out);
        SourceFile { path: Self::FILE_NAME.to_owned(), text: out.finish() }
    }
}
