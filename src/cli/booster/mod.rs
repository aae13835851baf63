//! `mdbtool booster`

pub(super) mod pool;
mod stats;

use std::io::{self, Write};

use mdbtool::card::Card;

use self::pool::PoolArgs;
use self::stats::Stats;
use super::support::{Align, Console, Failure, InputFlags, Outcome, TextTable, json_line};

/// Open booster packs of any card list
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool booster samples/db03a-50cards.mdb --seed 1
  mdbtool booster samples/db03a-50cards.mdb --count 2000 --stats

A pack has 1 rare, 3 uncommons and 11 commons, of which 9 are creatures. Rarities come from the
list itself, or from common.txt, uncommon.txt and rare.txt beside it.")]
pub(super) struct Args {
    #[command(flatten)]
    pool: PoolArgs,

    /// How many packs
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,

    /// Draw bars of colour, type and mana value instead of listing the packs
    #[arg(long)]
    stats: bool,

    /// Write a line of JSON for each pack; the bars of --stats then go to standard error
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: InputFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let input = self.flags.open(&self.pool.input, console)?;
        let Some(pool) = self.pool.read(input, &self.flags, true, console)? else {
            return Ok(Outcome::Faults);
        };
        let packs = pool.boosters(self.pool.seed(console)).map_err(pool::too_thin)?;
        pool::warn_of_gaps(&pool, &packs, console);
        let (mut out, mut stats) = (console.screen().stream(), Stats::default());
        for (number, pack) in (1..=self.count).zip(packs) {
            stats.add(&pack);
            if self.json {
                write_json(pack.iter().map(|card| card.name.as_str()), &mut out)?;
            } else if !self.stats {
                write_pack(number, &pack, &mut out, console)?;
            }
        }
        if self.stats && !self.json {
            stats.lines(Some(console)).iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        out.flush()?;
        if self.stats && self.json {
            stats.lines(None).iter().for_each(|line| console.note(line));
        }
        Ok(Outcome::Fine)
    }
}

fn write_pack(
    number: u32,
    pack: &[&Card],
    out: &mut impl Write,
    console: &Console,
) -> io::Result<()> {
    if number > 1 {
        writeln!(out)?;
    }
    let title = format!("pack {number}");
    let mut table =
        TextTable::new([&title, "name", "cost", "type", "P/T"].map(|it| (it, Align::Left)));
    for card in pack {
        let rarity = card.rarity.map(|rarity| rarity.to_string()).unwrap_or_default();
        let size = card.size.as_ref().map(ToString::to_string).unwrap_or_default();
        table.row([
            rarity,
            card.name.clone(),
            card.cost.to_string(),
            card.type_line.to_string(),
            size,
        ]);
    }
    table.write(out, console.screen())
}

/// The line of `--json` for a pack or a deck.
pub(super) fn write_json<'a>(
    names: impl Iterator<Item = &'a str>,
    out: &mut impl Write,
) -> io::Result<()> {
    json_line(out, &serde_json::json!({ "cards": names.collect::<Vec<_>>() }))
}
