//! `mdbtool list`

use std::io::{self, Write};
use std::path::PathBuf;

use mdbtool::card::search::Search;
use mdbtool::card::{Ability, Card, Keyword};
use mdbtool::codec::Entry;
use mdbtool::report::{Place, Report};
use mdbtool::text::SyntaxError;

use super::support::{Align, Console, Failure, InputFlags, Outcome, TextTable, json_line};

/// List the cards of any input, or those that a search finds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool list samples/db03a-50cards.mdb
  mdbtool list samples/lists/cards.txt 't:creature c:r pow>=4 -kw:flying' --json")]
pub(super) struct Args {
    /// A file or folder of cards, in any format
    input: PathBuf,

    /// A search in Scryfall's syntax, in quotes: name words, t:, c:, id:, m:, o:, kw:, is:, mv, pow, -, or
    #[arg(allow_hyphen_values = true)]
    search: Option<String>,

    /// Write JSON Lines, with Scryfall's field names
    #[arg(long)]
    json: bool,

    /// Read each card's rules text or trees, and give its abilities and what is unread
    #[arg(long)]
    abilities: bool,

    #[command(flatten)]
    flags: InputFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let search = parse_search(self.search.as_deref().unwrap_or_default())?;
        let read = |entry: &mut Entry| self.abilities.then(|| read_abilities(entry));
        let input = self.flags.open(&self.input, console)?;
        let mut report = Report::new();
        if self.json {
            let (mut out, mut written) = (console.data(), Ok(()));
            input.search(&search, &mut report, |mut entry| {
                if written.is_ok() {
                    let unread = read(&mut entry);
                    written = write_json(&entry, unread, &mut out);
                }
            })?;
            written.and_then(|()| out.flush())?;
        } else {
            let last = if self.abilities { "abilities" } else { "keywords" };
            let mut table = TextTable::new(
                ["name", "cost", "type", "P/T", last].map(|title| (title, Align::Left)),
            );
            input.search(&search, &mut report, |mut entry| {
                let unread = read(&mut entry);
                table.row(cells(entry.card, unread))
            })?;
            let mut out = console.data();
            table.write(&mut out, console.screen()).and_then(|()| out.flush())?;
        }
        console.report(&report);
        Ok(Outcome::of(&report))
    }
}

fn parse_search(text: &str) -> Result<Search, Failure> {
    if text.starts_with("--") {
        return Err(Failure::usage(format!(
            "`list` has no flag `{text}`; see `mdbtool list --help`"
        )));
    }
    text.parse().map_err(|error: SyntaxError| Failure::unusable(error.finding("search", text)))
}

/// Gives the card of `entry` what can be read of its text or trees, and returns what cannot.
fn read_abilities(entry: &mut Entry) -> Vec<String> {
    let mut abilities = entry.abilities();
    let unread = std::mem::take(&mut abilities.unread);
    entry.card.adopt(abilities);
    unread
}

fn cells(card: Card, unread: Option<Vec<String>>) -> [String; 5] {
    let size = card.size.map(|size| size.to_string()).unwrap_or_default();
    let (with_details, others): (Vec<_>, Vec<_>) =
        card.abilities.into_iter().partition(|it| it.keyword().is_some());
    let has_details =
        |it: &Keyword| with_details.iter().any(|own| own.keyword().as_ref() == Some(it));
    let plain = card.keywords.iter().filter(|it| !has_details(it)).map(Keyword::uncapitalized);
    let keywords: Vec<_> = plain.chain(sentences(&with_details)).collect();
    let mut last = Vec::from_iter((!keywords.is_empty()).then(|| keywords.join(", ")));
    if let Some(unread) = unread {
        last.extend(sentences(&others));
        last.extend((!unread.is_empty()).then(|| format!("{} unread", unread.len())));
    }
    [card.name, card.cost.to_string(), card.type_line.to_string(), size, last.join(" | ")]
}

/// A line of `list --json`.
#[derive(Default, serde::Serialize)]
struct Listed<'a> {
    name: &'a str,
    mana_cost: String,
    colors: Vec<char>,
    type_line: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    power: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    toughness: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loyalty: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    defense: Option<String>,
    keywords: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    abilities: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unread: Option<Vec<String>>,
    #[serde(skip_serializing_if = "str::is_empty")]
    oracle_text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    rarity: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<&'a str>,
    /// Every face, the front too, of a card that has several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    card_faces: Vec<Listed<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
}

impl<'a> Listed<'a> {
    fn face(card: &'a Card) -> Self {
        Self {
            name: &card.name,
            mana_cost: card.cost.to_string(),
            colors: card.colors.letters(),
            type_line: card.type_line.with_em_dash(),
            power: card.size.as_ref().map(|size| size.power.to_string()),
            toughness: card.size.as_ref().map(|size| size.toughness.to_string()),
            loyalty: card.loyalty.as_ref().map(ToString::to_string),
            keywords: card.keywords.iter().map(Keyword::as_str).collect(),
            abilities: (!card.abilities.is_empty()).then(|| sentences(&card.abilities)),
            oracle_text: &card.text,
            defense: card.defense.as_ref().map(ToString::to_string),
            ..Self::default()
        }
    }
}

fn sentences(abilities: &[Ability]) -> Vec<String> {
    abilities.iter().map(ToString::to_string).collect()
}

fn write_json(
    Entry { card, place, .. }: &Entry,
    unread: Option<Vec<String>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let range = if let Place::Bytes { range, .. } = place { Some(range) } else { None };
    let faces = card.faces().filter(|_| !card.other_faces.is_empty());
    let listed = Listed {
        abilities: (unread.is_some() || !card.abilities.is_empty())
            .then(|| sentences(&card.abilities)),
        unread,
        rarity: card.rarity.map(|rarity| rarity.name()),
        layout: card.layout.map(|layout| layout.name()),
        card_faces: faces.map(Listed::face).collect(),
        offset: range.map(|range| range.start),
        length: range.map(|range| range.end - range.start),
        ..Listed::face(card)
    };
    json_line(out, &listed)
}
