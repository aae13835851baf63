//! A card's keyword lines as they were written, scripts included.

use std::collections::HashMap;

use super::grammar::{self, KeywordLine};
use super::layout::is_one_line;
use super::printed;
use crate::card::{Abilities, Ability, Card};
use crate::codec::Extra;
use crate::report::{Finding, Kind, Losses, Report};
use crate::text::toml::{Item, TomlTable, Writer};

/// The `[forge]` table of a card source.
#[derive(Clone, Debug, Default)]
pub(super) struct KeywordLines(Vec<String>);

/// The keyword lines to write for a card, and what has none.
#[derive(Debug, Default)]
pub(super) struct Merged {
    pub(super) lines: Vec<String>,
    pub(super) lost_keywords: Vec<String>,
    pub(super) lost_abilities: Vec<String>,
    /// The index of each stored line that disagrees with the card.
    stale: Vec<usize>,
}

impl KeywordLines {
    pub(super) const TABLE: &str = "forge";

    pub(super) fn new<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        Self(lines.into_iter().map(str::to_owned).collect())
    }

    pub(super) fn read(mut table: TomlTable, card: &Card, report: &mut Report) -> Self {
        let mut items = table.take("lines").map(Item::into_list).unwrap_or_default();
        items.retain(|item| match item.string(report) {
            Some(line) if !is_one_line(line) => {
                let finding = item.error("this cannot be a line of a cards.txt");
                report.push(finding.help("give each line its own quotes, and leave none empty"));
                false
            }
            line => line.is_some(),
        });
        table.finish(report);
        let kept = Self::new(items.iter().filter_map(|item| item.value().as_str()));
        for item in kept.merge(card).stale.into_iter().filter_map(|index| items.get(index)) {
            let finding =
                Finding::warning("this line says what the card does not").kind(Kind::CONTRADICTED);
            let help = "remove it, or add its meaning to `keywords`, `abilities` or `colors`";
            report.push(finding.card(&card.name).at(item.place()).help(help));
        }
        kept
    }

    /// The card decides the content. These lines only give the wording, the order and the scripts.
    pub(super) fn merge(&self, card: &Card) -> Merged {
        let keywords = card.keywords.iter().map(ToString::to_string);
        let abilities = card.abilities.iter().map(ToString::to_string);
        let mut unwritten = Counts::of(keywords.chain(abilities));
        let parsed: Vec<_> = self.0.iter().map(|line| KeywordLine::of(line, &card.name)).collect();
        let color_lines = parsed.iter().filter_map(|meaning| match meaning {
            KeywordLine::Color(color) => Some(*color),
            _ => None,
        });
        let colors_agree = grammar::colors(&card.cost, color_lines) == card.colors;

        let (mut merged, mut kept) = (Merged::default(), Vec::new());
        for (index, (line, meaning)) in self.0.iter().zip(&parsed).enumerate() {
            let agrees = match meaning {
                KeywordLine::Keyword(word) => unwritten.take(word.as_str()),
                // A source may call plainscycling by the broader name `cycling`.
                KeywordLine::Detailed(word) => {
                    unwritten.take(word.as_str()) || unwritten.take(word.family().as_str())
                }
                KeywordLine::Mana(ability) => unwritten.take(&ability.to_string()),
                KeywordLine::Color(_) => colors_agree,
                KeywordLine::Script => true,
            };
            if agrees { kept.push(line.clone()) } else { merged.stale.push(index) }
        }
        if !colors_agree {
            merged.lines = grammar::write_colors(&card.cost, card.colors);
        }
        for keyword in card.keywords.iter().filter(|keyword| unwritten.take(keyword.as_str())) {
            match grammar::write_keyword(keyword) {
                Some(line) => merged.lines.push(line.to_owned()),
                None => merged.lost_keywords.push(keyword.to_string()),
            }
        }
        for ability in card.abilities.iter().filter(|ability| unwritten.take(&ability.to_string()))
        {
            match grammar::write_ability(ability) {
                Some(line) => merged.lines.push(line),
                None => merged.lost_abilities.push(ability.to_string()),
            }
        }
        merged.lines.append(&mut kept);
        merged
    }
}

impl Extra for KeywordLines {
    /// Leaves out the leading lines that follow from the card's own keys, unless they must show that
    /// its `abilities` are only its `tap:` lines, and that its text is still to be read.
    fn write_source(&self, card: &Card, out: &mut Writer) {
        let lines = self.merge(card).lines;
        let derived = Self::default().merge(card).lines;
        let implied = lines.iter().zip(&derived).take_while(|(line, other)| line == other).count();
        let rest = Self(lines.iter().skip(implied).cloned().collect());
        let mut unsaid = printed::read(card, &rest.0);
        unsaid.read.retain(|it| !card.abilities.contains(it));
        let says_more = !card.abilities.is_empty() && unsaid != Abilities::default();
        let needed = if rest.merge(card).lines == lines && !says_more { rest.0 } else { lines };
        if !needed.is_empty() {
            out.table(Self::TABLE);
            out.strings("lines", needed);
        }
    }

    fn abilities(&self, card: &Card) -> Option<Abilities> {
        Some(printed::read(card, &self.0))
    }

    fn gave_abilities(&self, card: &Card) -> bool {
        let meanings: Vec<_> = self.0.iter().map(|it| KeywordLine::of(it, &card.name)).collect();
        let has_line = |it: &Ability| meanings.contains(&KeywordLine::Mana(it.clone()));
        !card.abilities.is_empty() && card.abilities.iter().all(has_line)
    }

    fn note_losses(&self, card: &Card, losses: &mut Losses) {
        for line in &self.0 {
            match KeywordLine::of(line, &card.name) {
                KeywordLine::Script => {
                    let head = line.split(':').next().unwrap_or(line);
                    losses.note("Forge script lines", &card.name, head);
                }
                KeywordLine::Detailed(_) => {
                    losses.note("the details of keywords", &card.name, line)
                }
                _ => {}
            }
        }
    }

    fn details(&self, card: &Card) -> Vec<(String, String)> {
        let says_more = |line: &&String| {
            matches!(
                KeywordLine::of(line, &card.name),
                KeywordLine::Script | KeywordLine::Detailed(_)
            )
        };
        let field = format!("{}.lines", Self::TABLE);
        self.0.iter().filter(says_more).map(|line| (field.clone(), line.clone())).collect()
    }
}

/// How many lines each keyword or ability still needs. A keyword may be meant twice.
struct Counts(HashMap<String, usize>);

impl Counts {
    fn of(words: impl Iterator<Item = String>) -> Self {
        let mut counts = HashMap::new();
        words.for_each(|word| *counts.entry(word).or_default() += 1);
        Self(counts)
    }

    fn take(&mut self, word: &str) -> bool {
        self.0.get_mut(word).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    }
}
