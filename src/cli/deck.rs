//! `mdbtool deck`

use std::io::{self, Write};
use std::iter::repeat_n;
use std::path::PathBuf;

use mdbtool::card::{Color, Colors};
use mdbtool::catalog::{self, Output};
use mdbtool::play::limited::{Deck, Mode};
use mdbtool::report::{Finding, Report};
use mdbtool::text::{SyntaxError, printable};

use super::booster::pool::{self, PoolArgs};
use super::booster::write_json;
use super::support::{Console, Failure, InputFlags, Outcome, counted, save};

/// Generate a deck of two colours from any card list
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool deck samples/db03a-50cards.mdb --mode constructed --colors WU
  mdbtool deck samples/db03a-50cards.mdb --mode sealed --seed 7 --to forge -o sealed.dck")]
pub(super) struct Args {
    #[command(flatten)]
    pool: PoolArgs,

    /// Which cards the deck may take
    #[arg(long, value_enum, default_value = "constructed", ignore_case = true)]
    mode: ModeName,

    /// Two colours, such as WU [default: two that the cards are good for]
    #[arg(long, value_name = "COLORS", alias = "colours", value_parser = two_colors)]
    colors: Option<[Color; 2]>,

    /// The kind of deck file [default: firemox for a Firemox database, and otherwise text]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    to: Option<DeckFile>,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT", default_value = "-", hide_default_value = true)]
    output: PathBuf,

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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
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
        let mut input = self.flags.open(&self.pool.input, console)?;
        let usual =
            if input.has_rules() && !self.json { DeckFile::Firemox } else { DeckFile::Text };
        let (to, mut game) = (self.to.unwrap_or(usual), None);
        if to == DeckFile::Firemox && input.has_rules() {
            let database;
            (input, database) = input.split()?;
            // Its faults are reported when its cards are read.
            game = catalog::deck_checker(database, &mut Report::new())?;
        }
        let Some(pool) = self.pool.read(input, &self.flags, is_sealed, console)? else {
            return Ok(Outcome::Faults);
        };
        let seed = self.pool.seed(console);
        if is_sealed {
            pool::warn_of_gaps(&pool, &pool.boosters(seed).map_err(pool::too_thin)?, console);
        }
        let (mode, mode_name) =
            if is_sealed { (Mode::Sealed, "Sealed") } else { (Mode::Constructed, "Constructed") };
        let mut deck = pool.deck(mode, self.colors, seed).map_err(pool::too_thin)?;
        // The pool changes only if it must, so that a seed keeps any deck that the game loads.
        let loadable;
        let is_unloadable = |name: &str| {
            (to == DeckFile::Firemox && is_misread_by_firemox(name))
                || game.as_ref().is_some_and(|it| it.is_unloadable(name))
        };
        if deck.lines().any(|(_, name)| is_unloadable(name)) {
            loadable = pool.without(|card| is_unloadable(&card.name));
            deck = loadable.deck(mode, self.colors, seed).map_err(pool::too_thin)?;
        }
        if deck.pools_set_aside > 0 {
            let pools = counted(deck.pools_set_aside, "pool");
            let finding =
                Finding::warning(format!("set aside {pools} of six packs with too few spells"));
            console.finding(&finding.help("the deck comes from the six packs after them"));
        }
        let letters: String = deck.colors.iter().map(|color| color.letter()).collect();
        let title = format!("{mode_name} {letters} {seed}");

        let mut out = Vec::new();
        match to {
            _ if self.json => {
                write_json(deck.lines().flat_map(|(n, name)| repeat_n(name, n)), &mut out)
            }
            DeckFile::Text => write_lines(&deck, &mut out),
            DeckFile::Forge => writeln!(out, "[metadata]\nName={title}\n[Main]")
                .and_then(|()| write_lines(&deck, &mut out)),
            DeckFile::Firemox => write_firemox(&deck, &title, &mut out),
        }?;
        save(&Output::File(out), &self.output, self.flags.options(console)?, false, console)?;
        Ok(Outcome::Fine)
    }
}

fn write_lines(deck: &Deck, out: &mut impl Write) -> io::Result<()> {
    deck.lines().try_for_each(|(copies, name)| writeln!(out, "{copies} {}", printable(name)))
}

/// `Name;4`, in the encoding of the system, which is what the game reads.
fn write_firemox(deck: &Deck, title: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# {title}")?;
    for (copies, name) in deck.lines() {
        // The game takes the two for the same, and this reads alike on every system.
        let line = format!("{};{copies}\n", printable(name).replace('Æ', "AE"));
        let latin1: Option<Vec<u8>> =
            line.chars().map(|character| u8::try_from(character).ok()).collect();
        out.write_all(latin1.as_deref().filter(|_| cfg!(windows)).unwrap_or(line.as_bytes()))?;
    }
    Ok(())
}

/// The game's names are ISO-8859-1, and its decks give `;`, `#` and two spaces a meaning.
fn is_misread_by_firemox(name: &str) -> bool {
    name.contains(|it| it == ';' || u8::try_from(it).is_err())
        || name.contains("  ")
        || name.starts_with('#')
}
