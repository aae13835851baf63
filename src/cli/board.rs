//! `mdbtool board`

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::ptr;

use anstyle::Style;
use mdbtool::card::ability::Abilities;
use mdbtool::card::{Keyword, Subtype, SubtypeKind};
use mdbtool::catalog::PlainFile;
use mdbtool::codec::Entry;
use mdbtool::play::board::{Board, Characteristics, Permanent, Scene, Step};
use mdbtool::report::{Kind, Report};
use mdbtool::text::printable;

use super::support::{Align, Console, Failure, InputFlags, Outcome, TextTable, counted, json_line};

/// Work out the characteristics of the permanents in a scene, under rule 613
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool board samples/layers/all-red.toml --db samples/layers/cards --explain")]
pub(super) struct Args {
    /// A TOML or JSON file whose `battlefield` lists permanents and resolved spells, oldest first
    scene: PathBuf,

    /// The cards that the scene names, in any format. Their rules text or trees are read
    #[arg(long, value_name = "INPUT")]
    db: PathBuf,

    /// Write JSON Lines, one for each permanent
    #[arg(long)]
    json: bool,

    /// Show which effect applied to what in each layer, and why in that order
    ///
    /// With --json, this goes to standard error.
    #[arg(long)]
    explain: bool,

    /// Answer even if an ability that may change the result cannot be read or evaluated
    #[arg(long)]
    keep_partial: bool,

    #[command(flatten)]
    flags: InputFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        if self.scene == Path::new("-") && self.db == self.scene {
            return Err(Failure::usage("the scene and --db cannot both be standard input"));
        }
        let PlainFile { name, bytes, .. } = self.flags.read(&self.scene, console)?;
        let input = self.flags.open(&self.db, console)?;
        let mut report = Report::new();
        let entries = input.entries(&mut report)?;
        let mut cards: Vec<_> = entries.iter().map(|entry| entry.card.clone()).collect();
        // A card that could not be read would only be reported again, as unknown.
        if !report.has_errors() {
            // Reading abilities is slow, so it is done only for the cards that the scene names.
            let scene = Scene::read(&name, &bytes, &cards, &mut Report::new());
            let named: HashSet<_> =
                scene.iter().flat_map(Scene::cards).map(ptr::from_ref).collect();
            let mut partly_read = Vec::new();
            for (card, entry) in cards.iter_mut().zip(&entries) {
                if named.contains(&ptr::from_ref(card)) {
                    let abilities = entry.abilities();
                    if !abilities.unread.is_empty() {
                        partly_read.push((entry, abilities.clone()));
                    }
                    card.adopt(abilities);
                }
            }
            let scene = Scene::read(&name, &bytes, &cards, &mut report);
            if let Some(scene) = scene.as_ref().filter(|_| !partly_read.is_empty()) {
                warn_of_unread(scene, &partly_read, &mut report);
            }
            if !self.keep_partial {
                report.refuse(Kind::UNEVALUATED, "--keep-partial answers without it");
            }
            if let Some(scene) = scene.filter(|_| !report.has_errors()) {
                self.write(&scene.evaluate(), console)?;
            }
        }
        console.report(&report);
        Ok(Outcome::of(&report))
    }

    fn write(&self, board: &Board, console: &Console) -> io::Result<()> {
        let mut out = console.data();
        let heading = console.style(Style::new().bold());
        match (self.explain, self.json) {
            (true, true) => explain(&board.steps, Style::new(), &mut io::stderr().lock())?,
            (true, false) => explain(&board.steps, heading, &mut out)?,
            (false, _) => {}
        }
        if self.json {
            board
                .permanents
                .iter()
                .try_for_each(|permanent| json_line(&mut out, &Line::of(permanent)))?;
        } else {
            write_table(&board.permanents, &mut out, console)?;
        }
        out.flush()
    }
}

/// A warning for each of the `cards`, of the kind `unevaluated` if the board may depend on it.
fn warn_of_unread(scene: &Scene, cards: &[(&Entry, Abilities)], report: &mut Report) {
    let at_work: HashSet<_> = scene.cards_at_work().map(|card| &card.name).collect();
    let losers: HashSet<_> =
        scene.cards_that_lose_abilities().into_iter().map(|card| &card.name).collect();
    for (entry, abilities) in cards {
        let name = &entry.card.name;
        let matters =
            at_work.contains(name) && entry.may_change_a_board(abilities, losers.contains(name));
        let kind = if matters { Kind::UNEVALUATED } else { Kind::UNREAD };
        report.extend(entry.unread_warning(abilities).map(|it| it.kind(kind)));
    }
}

fn explain(steps: &[Step], heading: Style, out: &mut impl Write) -> io::Result<()> {
    if steps.is_empty() {
        writeln!(out, "no continuous effect applies\n")?;
    }
    for steps in steps.chunk_by(|one, next| one.layer == next.layer) {
        for (index, step) in steps.iter().enumerate() {
            if index == 0 {
                writeln!(out, "{heading}{}{heading:#}", step.layer)?;
            }
            let Step { name, source, timestamp, action, .. } = step;
            writeln!(
                out,
                "  {}",
                printable(&format!("{name} ({source}, timestamp {timestamp}): {action}"))
            )?;
            let outcome = match step.applied_to.as_deref() {
                None => "does not apply, because its ability is gone".to_owned(),
                Some([]) => "applies to nothing".to_owned(),
                Some(ids) => format!("applies to {}", ids.join(", ")),
            };
            let mut lines = step.notes.iter().map(ToString::to_string).chain([outcome]);
            lines.try_for_each(|line| writeln!(out, "    {}", printable(&line)))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_table(
    permanents: &[Permanent],
    out: &mut impl Write,
    console: &Console,
) -> io::Result<()> {
    let titles = ["id", "name", "controller", "colours", "type", "P/T", "abilities"];
    let mut table = TextTable::new(titles.map(|title| (title, Align::Left)));
    let mut any_changed = false;
    for Permanent { id, printed, now, .. } in permanents {
        let (before, mut row) = (cells(id, printed), cells(id, now));
        let is_reworded = printed.other_abilities != now.other_abilities;
        for ((cell, before), title) in row.iter_mut().zip(before).zip(titles) {
            if *cell != before || (title == "abilities" && is_reworded) {
                cell.push_str(if cell.is_empty() { "none *" } else { " *" });
                any_changed = true;
            }
        }
        table.row(row);
    }
    table.write(out, console.screen())?;
    if any_changed {
        writeln!(out, "\n* changed by a continuous effect")?;
    }
    Ok(())
}

fn cells(id: &str, it: &Characteristics) -> [String; 7] {
    let mut type_line = it.type_line.clone();
    if it.has_every_creature_type {
        type_line.subtypes.retain(|subtype| subtype.kind() != Some(SubtypeKind::Creature));
        type_line.subtypes.push(Subtype::new("(every creature type)"));
    }
    let others = Some(it.other_abilities.len()).filter(|&count| count > 0);
    let abilities: Vec<_> =
        abilities(it).chain(others.map(|count| counted(count, "other"))).collect();
    [
        id.to_owned(),
        it.name.clone(),
        it.controller.clone(),
        it.colors.iter().map(|color| color.letter()).collect(),
        type_line.to_string(),
        it.size.as_ref().map(ToString::to_string).unwrap_or_default(),
        abilities.join(", "),
    ]
}

fn abilities(it: &Characteristics) -> impl Iterator<Item = String> {
    it.keywords.iter().map(Keyword::uncapitalized).chain(it.mana_abilities.iter().cloned())
}

/// A line of `board --json`.
#[derive(serde::Serialize)]
struct Line<'a> {
    id: &'a str,
    card: &'a str,
    name: &'a str,
    controller: &'a str,
    colors: Vec<char>,
    supertypes: BTreeSet<String>,
    types: BTreeSet<String>,
    subtypes: BTreeSet<String>,
    abilities: Vec<String>,
    other_abilities: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    power: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    toughness: Option<i32>,
}

impl<'a> Line<'a> {
    fn of(Permanent { id, printed, now, .. }: &'a Permanent) -> Self {
        fn words(words: &[impl ToString]) -> BTreeSet<String> {
            words.iter().map(|word| word.to_string().to_lowercase()).collect()
        }
        Self {
            id,
            card: &printed.name,
            name: &now.name,
            controller: &now.controller,
            colors: now.colors.letters(),
            supertypes: words(&now.type_line.supertypes),
            types: words(&now.type_line.types),
            subtypes: words(&now.type_line.subtypes),
            abilities: abilities(now).collect(),
            other_abilities: &now.other_abilities,
            power: now.size.as_ref().and_then(|size| size.power.number()),
            toughness: now.size.as_ref().and_then(|size| size.toughness.number()),
        }
    }
}
