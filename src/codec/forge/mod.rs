//! The `cards.txt` of early Forge. `formats/forge/README.md` describes it.

mod check;
mod extra;
mod from_card;
mod grammar;
mod layout;
mod printed;
mod read;
mod to_card;
mod write;

use std::io;
use std::sync::Arc;

use self::extra::KeywordLines;
use self::layout::PaddedLine;
use super::{
    Capabilities, Codec, Entry, Extra, FileWriter, Head, LossReport, Quirk, Rewriter, Sink,
    SourceTable, Stream,
};
use crate::card::{Card, CardType, Field, Keyword, Stat};
use crate::report::Report;
use crate::text::TextKind;
use crate::text::toml::TomlTable;

pub(crate) struct Forge;

impl Codec for Forge {
    /// Any card near the start will do, since the first may be the faulty one.
    fn recognises(&self, head: &Head) -> bool {
        let lines: Vec<_> = head.lines().filter(|line| !line.is_empty()).take(200).collect();
        lines == [grammar::END]
            || lines.iter().any(|text| [grammar::NO_COST, grammar::NO_TEXT].contains(text))
            || lines.windows(3).any(|three| layout::starts_card([three[0], three[1], three[2]]))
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

    fn quirks(&self) -> &'static [Quirk] {
        &[Quirk::PartialText]
    }

    fn holds(&self, field: Field, card: &Card) -> bool {
        let holds_stat = |stat: Option<&Stat>| {
            card.is(CardType::Creature) && stat.is_none_or(|stat| stat.number().is_some())
        };
        match field {
            Field::Power => holds_stat(card.size.as_ref().map(|size| &size.power)),
            Field::Toughness => holds_stat(card.size.as_ref().map(|size| &size.toughness)),
            Field::Rarity | Field::Loyalty | Field::Defense | Field::Faces => false,
            _ => true,
        }
    }

    fn holds_item(&self, field: Field, item: &str) -> bool {
        match field {
            Field::Keywords => {
                let keyword = Keyword::new(item);
                keyword.needs_detail() || grammar::write_keyword(&keyword).is_some()
            }
            Field::Abilities => item.parse().is_ok_and(|it| grammar::write_ability(&it).is_some()),
            _ => true,
        }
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

impl FileWriter for Forge {
    fn write(&self, entries: &[Entry], losses: &mut LossReport) -> Vec<u8> {
        write::write(entries, losses).into_bytes()
    }
}

impl Rewriter for Forge {
    fn rewrite(&self, stream: Stream, report: &mut Report) -> io::Result<Option<Vec<u8>>> {
        stream.rewritten(report, |file, report| {
            read::read(file, false, report, &mut drop);
            let mut text = String::with_capacity(file.text().len());
            PaddedLine::all(file).for_each(|line| line.write(&mut text));
            text
        })
    }
}

impl SourceTable for Forge {
    fn table_name(&self) -> &'static str {
        KeywordLines::TABLE
    }

    fn read_extra(
        &self,
        table: TomlTable,
        card: &Card,
        report: &mut Report,
    ) -> Option<Arc<dyn Extra>> {
        Some(Arc::new(KeywordLines::read(table, card, report)))
    }
}
