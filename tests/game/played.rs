//! The scenarios, in the game.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cards::{path, pattern_files};
use crate::common::{Run, Scratch, arg, corpus, repository};
use crate::pinned::{assert_pinned, trees, with_cards};

pub(crate) fn game() -> PathBuf {
    repository(&std::env::var("MDBTOOL_FIREMOX").unwrap())
}

/// The game's own database.
pub(crate) fn database() -> PathBuf {
    game().join("tbs/mtg/mtg.mdb")
}

/// The verdict and the transcript of each of the `scenarios` that does not pass.
pub(crate) fn failures(database: &Path, scenarios: &[PathBuf]) -> Vec<String> {
    failures_with(&[], database, scenarios)
}

fn failures_with(flags: &[&str], database: &Path, scenarios: &[PathBuf]) -> Vec<String> {
    let run: Run = Command::new(path("driver/run"))
        .arg(game())
        .arg(database)
        .args(flags)
        .args(scenarios)
        .output()
        .unwrap()
        .into();
    assert!(run.stdout.ends_with("scenarios passed\n"), "{}{}", run.stdout, run.stderr);
    let mut verdicts = Vec::<String>::new();
    for line in run.stdout.lines() {
        match verdicts.last_mut().filter(|_| line.starts_with(' ')) {
            Some(transcript) => *transcript += &format!("\n{line}"),
            None => verdicts.push(line.to_owned()),
        }
    }
    verdicts.pop();
    verdicts.retain(|verdict| !verdict.starts_with("PASS"));
    verdicts
}

/// Adds the cards of `inputs` that the game lacks and that are whole, as `built.mdb`.
pub(crate) fn build_whole_cards(scratch: &Scratch, inputs: &[&str]) -> PathBuf {
    let base = database();
    let flags = ["--base", arg(&base), "--on-conflict", "keep", "--skip-unfit", "-o", "built.mdb"];
    scratch.run(&[&["build"], inputs, &flags[..]].concat()).exits(0);
    scratch.path("built.mdb")
}

/// Unpacks the corpus's Forge scripts into the folder `scripts`.
pub(crate) fn unpack_scripts(scratch: &Scratch) {
    fs::create_dir(scratch.path("scripts")).unwrap();
    let mut tar = Command::new("tar");
    tar.arg("-xzf").arg(corpus("forge-scripts.tar.gz")).current_dir(scratch.path("scripts"));
    assert!(tar.status().unwrap().success());
}

#[test]
#[cfg_attr(not(firemox), ignore = "needs MDBTOOL_FIREMOX")]
fn the_driver_plays_the_games_own_cards() {
    assert_eq!(failures(&database(), &[path("scenarios/stock.txt")]), [""; 0]);
}

#[test]
#[cfg_attr(not(firemox), ignore = "needs MDBTOOL_FIREMOX")]
fn every_pattern_plays_as_printed_from_both_seats() {
    let scratch = with_cards();
    scratch.run(&["build", "cards", "--base", arg(&database()), "-o", "built.mdb"]).exits(0);
    for seat in [&[][..], &["-r"]] {
        let failures = failures_with(seat, &scratch.path("built.mdb"), &pattern_files());
        assert!(failures.is_empty(), "{seat:?}\n{}", failures.join("\n"));
    }
    // Only trees that have passed are pinned.
    let trees = trees(&scratch, "built.mdb");
    if std::env::var_os("MDBTOOL_BLESS").is_some() {
        fs::write(path("played.txt"), &trees).unwrap();
    }
    assert_pinned(&trees);
}

#[test]
#[cfg_attr(not(all(firemox, corpus)), ignore = "needs MDBTOOL_FIREMOX and MDBTOOL_CORPUS")]
fn real_cards_play_as_printed_or_are_unfit() {
    let scratch = Scratch::new();
    unpack_scripts(&scratch);
    let pages = ["scryfall/mid-1.json", "scryfall/mid-2.json"].map(corpus);
    let database = build_whole_cards(&scratch, &[arg(&pages[0]), arg(&pages[1]), "scripts"]);
    let (unfit, wrong): (Vec<_>, Vec<_>) = (failures(&database, &[path("scenarios/printed.txt")])
        .into_iter())
    .partition(|transcript| transcript.contains("! the database has no "));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(unfit.len() <= 20, "{}", unfit.join("\n"));
}
