//! Cards of any format as a cards.txt.

use std::collections::HashSet;

use super::extra::KeywordLines;
use super::from_card;
use super::grammar::END;
use crate::card::Field;
use crate::codec::{Entry, LossReport};
use crate::report::Finding;

pub(super) fn write(entries: &[Entry], losses: &mut LossReport) -> String {
    let (mut out, mut names) = (String::new(), HashSet::new());
    for entry in entries {
        let card = &entry.card;
        let extra = entry.extra::<KeywordLines>();
        let merged = extra.unwrap_or(&KeywordLines::default()).merge(card);
        let lines = match from_card::record(card, merged.lines) {
            Ok(lines) => lines,
            Err((field, reason)) => {
                losses.unfit(entry, field, &reason);
                continue;
            }
        };
        if !names.insert(&card.name) {
            let finding = Finding::warning(format!("`{}` is written twice", card.name));
            let help = "remove one of them: Forge refuses a file with a repeated name";
            losses.report.push(finding.at(entry.place.clone()).help(help));
        }
        lines.iter().for_each(|line| out.extend([line, "\n"]));
        out.push('\n');
        for keyword in &merged.lost_keywords {
            losses.dropped.note("keywords that have no line", &card.name, keyword);
        }
        for ability in &merged.lost_abilities {
            losses.dropped.note("abilities other than tapping for mana", &card.name, ability);
        }
        losses.lose_fields(entry, &[Field::Rarity, Field::Loyalty]);
        losses.lose_abilities_of_extras(entry);
        losses.lose_extras_but::<KeywordLines>(entry);
    }
    out + END + "\n"
}
