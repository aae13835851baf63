//! Bars of colour, type and mana value over many packs.

use anstyle::{AnsiColor, Style};
use mdbtool::card::{Card, CardType, Color};

use crate::cli::support::{Console, counted};

/// The length of the longest bar of a chart.
const WIDTH: u64 = 40;

const COLORS: [(&str, Option<AnsiColor>); 7] = [
    ("white", Some(AnsiColor::Yellow)),
    ("blue", Some(AnsiColor::Blue)),
    ("black", Some(AnsiColor::Magenta)),
    ("red", Some(AnsiColor::Red)),
    ("green", Some(AnsiColor::Green)),
    ("gold", Some(AnsiColor::Cyan)),
    ("colourless", None),
];

/// A card counts as the first of these that it is.
const TYPES: [CardType; 8] = [
    CardType::Creature,
    CardType::Land,
    CardType::Instant,
    CardType::Sorcery,
    CardType::Enchantment,
    CardType::Artifact,
    CardType::Planeswalker,
    CardType::Battle,
];

const MANA_VALUES: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7 or more"];

#[derive(Default)]
pub(super) struct Stats {
    packs: usize,
    colors: [u64; COLORS.len()],
    types: [u64; TYPES.len()],
    mana_values: [u64; MANA_VALUES.len()],
}

impl Stats {
    pub(super) fn add(&mut self, pack: &[&Card]) {
        self.packs += 1;
        for card in pack {
            let single = Color::ALL.iter().position(|&color| card.colors == color.into());
            self.colors
                [single.unwrap_or(Color::ALL.len() + usize::from(card.colors.is_empty()))] += 1;
            TYPES.iter().position(|&it| card.is(it)).into_iter().for_each(|at| self.types[at] += 1);
            if !card.is(CardType::Land) {
                self.mana_values[(card.cost.mana_value() as usize).min(MANA_VALUES.len() - 1)] += 1;
            }
        }
    }

    /// With no console, the lines are not coloured.
    pub(super) fn lines(&self, console: Option<&Console>) -> Vec<String> {
        let style = |style: Style| console.map_or(Style::new(), |console| console.style(style));
        let colors = COLORS.iter().zip(self.colors).map(|(&(name, color), count)| {
            (name.to_owned(), count, style(Style::new().fg_color(color.map(Into::into))))
        });
        let types = TYPES.iter().zip(self.types).filter(|&(_, count)| count > 0);
        let types = types.map(|(name, count)| (name.name().to_lowercase(), count, Style::new()));
        let values = MANA_VALUES.iter().zip(self.mana_values);
        let values = values.map(|(&name, count)| (name.to_owned(), count, Style::new()));

        let mut lines = vec![counted(self.packs, "pack")];
        let bold = style(Style::new().bold());
        let charts: [(_, Vec<_>); 3] = [
            ("colour", colors.collect()),
            ("type", types.collect()),
            ("mana value of the spells", values.collect()),
        ];
        for (title, rows) in charts {
            lines.extend([String::new(), format!("{bold}{title}{bold:#}")]);
            let counts = || rows.iter().map(|&(_, count, _)| count);
            let (total, most) = (counts().sum::<u64>().max(1), counts().max().unwrap_or(0).max(1));
            for (name, count, style) in &rows {
                let share = 100.0 * *count as f64 / total as f64;
                let bar = "█".repeat((count * WIDTH).div_ceil(most) as usize);
                let line = format!("  {name:<12} {count:>7} {share:>5.1}%  {style}{bar}{style:#}");
                lines.push(line.trim_end().to_owned());
            }
        }
        lines
    }
}
