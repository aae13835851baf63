//! The keys of a script, and their order.

use super::findings::{Findings, SPELLING, suggest};
use crate::codec::forge_script::layout::{CARD_KEYS, Face, ScriptLine};
use crate::codec::forge_script::names::NAMES;
use crate::codec::forge_script::to_card::LAYOUTS;
use crate::report::{Finding, Kind, closest, did_you_mean};

/// These concern the card as a whole, so Forge takes them before it has a face.
const FACELESS_KEYS: [&str; 9] = [
    "AI",
    "AlternateMode",
    "CopyFaceFrom",
    "DeckHas",
    "DeckHints",
    "DeckNeeds",
    "HandLifeModifier",
    "MeldPair",
    "SETCOLORID",
];

pub(super) fn check(face: &Face, findings: &mut Findings) {
    let mut seen = [false; CARD_KEYS.len()];
    for line in &face.lines {
        let card_key = CARD_KEYS.iter().position(|key| line.is(key)).filter(|_| !line.is("K"));
        if card_key.is_some_and(|key| std::mem::replace(&mut seen[key], true)) {
            let finding = Finding::warning(format!("`{}` is given twice", line.key));
            let help = "remove one of them; the last is the one that is read";
            findings.add(line, line.key, finding.kind(Kind::REPEATED).help(help));
        }
        let line = line.variant().unwrap_or(*line);
        if let Some(finding) = key_fault(&line, findings.strict) {
            findings.add(&line, line.key, finding);
        }
    }
    if findings.strict {
        check_name(face, findings);
    }
}

/// A typo of a key of the card is reported by every command: without `ManaCost` it has no cost.
fn key_fault(line: &ScriptLine, strict: bool) -> Option<Finding> {
    let key = line.key;
    if !strict
        && (CARD_KEYS.iter().any(|known| line.is(known)) || closest(key, CARD_KEYS).is_none())
    {
        return None;
    }
    let known = NAMES.keys.iter().find(|known| line.is(known));
    let Some(known) = known else {
        let is_of_card = !line.value.contains('$') && closest(key, CARD_KEYS).is_some();
        let kind = if is_of_card { Kind::IGNORED_PART } else { Kind::UNKNOWN };
        let finding = Finding::warning(format!("unknown key `{key}`")).kind(kind);
        let help = match line.value.contains('$') {
            true => format!("Forge ignores the line; to define a variable, write `SVar:{key}:`"),
            false => "Forge ignores the line".to_owned(),
        };
        return Some(finding.help(help).help(suggest(NAMES.keys.closest(key))));
    };
    let why = match (known == key, line.has_colon()) {
        (false, _) => "letter case counts in a key",
        (_, false) => "a colon must follow the key",
        _ => return None,
    };
    let message = format!("Forge ignores this `{key}` line: {why}");
    let is_needed = ["Name", "Types"].contains(&known);
    let finding = if is_needed { Finding::error(message) } else { Finding::warning(message) };
    strict.then(|| finding.kind(SPELLING).help(format!("did you mean `{known}:`?")))
}

/// Forge makes a face at its `Name` line, and has nowhere to put what comes before.
fn check_name(face: &Face, findings: &mut Findings) {
    if face.has_name() {
        let needs_face =
            |line: &&ScriptLine| NAMES.keys.has(line.key) && !FACELESS_KEYS.contains(&line.key);
        if let Some(line) = face.lines.iter().take_while(|line| !line.is("Name")).find(needs_face) {
            let finding = Finding::error(format!("`{}` stands before `Name`", line.key));
            let help = "move the `Name` line up: Forge throws an exception here";
            findings.add(line, line.key, finding.kind(Kind::SYNTAX).help(help));
        }
    } else if let Some(opening) = face.opening.filter(|_| face.get("CopyFaceFrom").is_none()) {
        let finding = Finding::error("this face has no `Name:` line").kind(Kind::MISSING);
        let place = findings.file.place(opening.start..opening.start + opening.text.len());
        findings.add_at(place, finding.help("add one right after this line"));
    }
}

/// `AlternateMode` and a further face need each other.
pub(super) fn check_layout(faces: &[Face], findings: &mut Findings) {
    let mode = faces.iter().flat_map(|face| &face.lines).rfind(|line| line.is("AlternateMode"));
    match (mode, faces.get(1).and_then(|back| back.opening)) {
        (Some(mode), back) => {
            let names = LAYOUTS.map(|(name, _)| name);
            // Forge keeps adding modes, so only a typo counts.
            let typo = did_you_mean(mode.value, names).filter(|_| !names.contains(&mode.value));
            let finding = if typo.is_some() {
                Finding::error(format!("unknown mode `{}`", mode.value))
                    .kind(Kind::UNKNOWN)
                    .help(typo)
            } else if back.is_none() && mode.value != "Meld" {
                let finding =
                    Finding::error("the card has an `AlternateMode`, but no further face");
                finding.kind(Kind::MISSING).help("add a line `ALTERNATE`, and the face after it")
            } else {
                return;
            };
            findings.add(mode, mode.value, finding);
        }
        (None, Some(opening)) => {
            let finding =
                Finding::warning("Forge ignores this face: the card has no `AlternateMode:` line");
            let finding =
                finding.kind(Kind::MISSING).help("add one such as `AlternateMode:DoubleFaced`");
            findings.add_at(
                findings.file.place(opening.start..opening.start + opening.text.len()),
                finding,
            );
        }
        (None, None) => {}
    }
}
