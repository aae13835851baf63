//! `mdbtool deck`

use std::io::{self, Write};
use std::iter::repeat_n;

use mdbtool::card::{Color, Colors};
use mdbtool::play::limited::{Deck, Mode};
use mdbtool::report::Finding;
use mdbtool::text::{SyntaxError, printable};

use super::booster::pool::{self, PoolArgs};
use super::booster::write_json;
use super::support::{Console, Failure, InputFlags, Outcome, counted};

/// Generate a deck of two colours from any card list
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool deck samples/db03a-50cards.mdb --mode constructed --colors WU
  mdbtool deck samples/db03a-50cards.mdb --mode sealed --seed 7 --to forge > sealed.dck")]
pub(super) struct Args {
    #[command(flatten)]
    pool: PoolArgs,

    /// Which cards the deck may take
    #[arg(long, value_enum, default_value = "constructed", ignore_case = true)]
    mode: ModeName,

    /// Two colours, such as WU [default: two that the cards are good for]
    #[arg(long, value_name = "COLORS", alias = "colours", value_parser = two_colors)]
    colors: Option<[Color; 2]>,

    /// The kind of deck file
    #[arg(long, value_enum, value_name = "FORMAT", default_value = "text", ignore_case = true)]
    to: DeckFile,

    /// Write a line of JSON, with every copy spelt out
    #[arg(long, conflicts_with = "to")]
    json: bool,

    #[command(flatten)]
    flags: InputFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ModeName {
    /// 60 cards, with up to four of each
    Constructed,
    /// 40 cards from six packs
    Sealed,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DeckFile {
    /// `4 Lightning Bolt`, which deck sites import
    Text,
    /// Forge's .dck
    Forge,
    /// Firemox's deck list
    Firemox,
}

fn two_colors(text: &str) -> Result<[Color; 2], String> {
    let colors: Colors =
        text.parse().map_err(|error: SyntaxError| error.message + "; use W, U, B, R and G")?;
    <[Color; 2]>::try_from(colors.iter().collect::<Vec<_>>())
        .map_err(|_| "a deck has two different colours, such as WU".to_owned())
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let is_sealed = self.mode == ModeName::Sealed;
        let Some(pool) = self.pool.read(&self.flags, is_sealed, console)? else {
            return Ok(Outcome::Faults);
        };
        let seed = self.pool.seed(console);
        if is_sealed {
            pool::warn_of_gaps(&pool, &pool.boosters(seed).map_err(pool::too_thin)?, console);
        }
        let (mode, mode_name) =
            if is_sealed { (Mode::Sealed, "Sealed") } else { (Mode::Constructed, "Constructed") };
        let deck = pool.deck(mode, self.colors, seed).map_err(pool::too_thin)?;
        if deck.pools_set_aside > 0 {
            let pools = counted(deck.pools_set_aside, "pool");
            let finding =
                Finding::warning(format!("set aside {pools} of six packs with too few spells"));
            console.finding(&finding.help("the deck comes from the six packs after them"));
        }
        let letters: String = deck.colors.iter().map(|color| color.letter()).collect();
        let title = format!("{mode_name} {letters} {seed}");

        let mut out = console.data();
        match self.to {
            _ if self.json => {
                write_json(deck.lines().flat_map(|(n, name)| repeat_n(name, n)), &mut out)
            }
            DeckFile::Text => write_lines(&deck, &mut out),
            DeckFile::Forge => writeln!(out, "[metadata]\nName={title}\n[Main]")
                .and_then(|()| write_lines(&deck, &mut out)),
            DeckFile::Firemox => write_firemox(&deck, &title, &mut out, console),
        }?;
        out.flush()?;
        Ok(Outcome::Fine)
    }
}

fn write_lines(deck: &Deck, out: &mut impl Write) -> io::Result<()> {
    deck.lines().try_for_each(|(copies, name)| writeln!(out, "{copies} {}", printable(name)))
}

/// `Name;4`, in the ISO-8859-1 of the game's own decks and databases.
fn write_firemox(
    deck: &Deck,
    title: &str,
    out: &mut impl Write,
    console: &Console,
) -> io::Result<()> {
    writeln!(out, "# {title}")?;
    for (copies, name) in deck.lines() {
        let line = format!("{};{copies}\n", printable(name));
        let bytes: Option<Vec<u8>> =
            line.chars().map(|character| character.try_into().ok()).collect();
        if bytes.is_none() || name.contains(';') || name.contains("  ") || name.starts_with('#') {
            let help = "its lists are ISO-8859-1, and give `;`, `#` and two spaces a meaning";
            console.finding(&Finding::warning(format!("Firemox will misread `{name}`")).help(help));
        }
        out.write_all(bytes.as_deref().unwrap_or(line.as_bytes()))?;
    }
    Ok(())
}
