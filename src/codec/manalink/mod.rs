//! `Manalink.csv`. `formats/manalink/README.md` describes it.

mod check;
mod compiler;
mod escapes;
mod extra;
mod from_card;
mod header;
mod layout;
mod read;
mod row;
mod source;
mod to_card;
mod value;
mod write;

use std::io;
use std::sync::Arc;

use self::extra::RowExtra;
use self::layout::{Column, Edition};
use super::{
    Capabilities, CardWriter, Codec, Entry, Extra, FileWriter, Head, LossReport, Rewriter, Sink,
    SourceTable, Stream,
};
use crate::card::{Card, CardType, Field, Rarity, Stat};
use crate::report::Report;
use crate::text::TextKind;
use crate::text::sheet::{Rows, SEMICOLON};
use crate::text::toml::TomlTable;

pub(crate) struct Manalink;

impl Codec for Manalink {
    /// A row of the right width will do too, so that a missing header is named as that.
    fn recognises(&self, head: &Head) -> bool {
        let is_row = |line: &str| {
            (Column::COUNT_2010 - 10..Column::COUNT_2010 + 10).contains(&line.matches(';').count())
        };
        head.text.as_deref().and_then(header::find).is_some() || head.lines().take(1).any(is_row)
    }

    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        if let Some(file) = stream.into_text(TextKind::OLD_LIST, report)? {
            read::read(&file, false, report, sink);
        }
        Ok(())
    }

    fn check(&self, stream: Stream, report: &mut Report) -> io::Result<usize> {
        let mut cards = 0;
        if let Some(file) = stream.into_text(TextKind::OLD_LIST, report)? {
            read::read(&file, true, report, &mut |_| cards += 1);
        }
        Ok(cards)
    }

    fn holds(&self, field: Field, card: &Card) -> bool {
        let holds_stat = |stat: Option<&Stat>| {
            card.is(CardType::Creature)
                && stat.is_none_or(|stat| from_card::stat_code(stat).is_some())
        };
        match field {
            Field::Power => holds_stat(card.size.as_ref().map(|size| &size.power)),
            Field::Toughness => holds_stat(card.size.as_ref().map(|size| &size.toughness)),
            Field::Rarity => !matches!(card.rarity, Some(Rarity::Mythic | Rarity::Bonus)),
            Field::Abilities | Field::Loyalty | Field::Defense | Field::Faces => false,
            _ => true,
        }
    }

    fn holds_item(&self, field: Field, item: &str) -> bool {
        field != Field::Keywords || from_card::keyword_code(item, Edition::Of2010).is_some()
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities {
            writer: Some(self),
            rewriter: Some(self),
            source_table: Some(self),
            ..Capabilities::default()
        }
    }
}

impl FileWriter for Manalink {
    fn write(&self, entries: &[Entry], losses: &mut LossReport) -> Vec<u8> {
        write::write(entries, losses)
    }

    fn card_writer(&self) -> Option<Box<dyn CardWriter>> {
        Some(Box::new(write::SheetWriter::for_new_cards()))
    }
}

impl Rewriter for Manalink {
    fn rewrite(&self, stream: Stream, report: &mut Report) -> io::Result<Option<Vec<u8>>> {
        stream.rewritten(report, |file, report| {
            read::read(file, false, report, &mut drop);
            let separator =
                header::find(file.text()).map_or(SEMICOLON, |(separator, ..)| separator);
            let mut text = String::with_capacity(file.text().len());
            Rows::new(file.text(), separator).for_each(|row| row.write(separator, &mut text));
            text
        })
    }
}

impl SourceTable for Manalink {
    fn table_name(&self) -> &'static str {
        RowExtra::TABLE
    }

    fn read_extra(
        &self,
        table: TomlTable,
        card: &Card,
        report: &mut Report,
    ) -> Option<Arc<dyn Extra>> {
        Some(Arc::new(RowExtra::read(table, card, report)))
    }
}
