//! The abilities of a face: their types, their parameters, and the SVars that they name.

use std::collections::{HashMap, HashSet};

use super::findings::{Findings, SPELLING, suggest};
use crate::codec::forge_script::layout::{Face, ScriptLine, parameters};
use crate::codec::forge_script::names::NAMES;
use crate::report::{Finding, Kind, closest};

const UNDEFINED_SVAR: Kind = Kind::new("undefined-svar");

/// The parameters whose value is the type of an ability.
const TYPE_PARAMETERS: [&str; 4] = ["AB", "SP", "ST", "DB"];

/// For these types, `Choices` names SVars. For others it describes cards.
const MODAL_TYPES: [&str; 4] = ["Charm", "GenericChoice", "AssignGroup", "VillainousChoice"];

/// A search for a typo reads every name, so a run makes only so many.
const MAX_SUGGESTIONS: usize = 1_000;

struct Abilities<'f, 'r, 'a> {
    findings: &'f mut Findings<'r>,
    svars: HashSet<&'a str>,
    /// Variables that an ability sets while it resolves.
    stored: HashSet<&'a str>,
}

pub(super) fn check(face: &Face, findings: &mut Findings) {
    let mut checker = Abilities { findings, svars: HashSet::new(), stored: HashSet::new() };
    let (mut abilities, mut definitions) = (Vec::new(), HashMap::new());
    for own in &face.lines {
        let line = own.variant().unwrap_or(*own);
        match (line.key, line.value.split_once(':')) {
            ("A" | "T" | "S" | "R", _) => abilities.push((line, line.value)),
            ("SVar", Some((name, body))) => {
                checker.svars.insert(name);
                let variant = own.variant().and(own.value.split(':').next());
                if let Some(first) =
                    definitions.insert((variant, name.to_lowercase()), line.line.number)
                {
                    let message =
                        format!("the SVar `{name}` is defined twice: the first is on line {first}");
                    let finding = Finding::warning(message).kind(Kind::REPEATED);
                    checker.findings.add(
                        &line,
                        name,
                        finding.help("Forge keeps the last: rename or remove one"),
                    );
                }
                let is_head = |(name, _)| {
                    TYPE_PARAMETERS.contains(&name) || ["Mode", "Event"].contains(&name)
                };
                abilities.extend(parameters(body).any(is_head).then_some((line, body)));
            }
            ("SVar", None) => {
                let finding = Finding::warning("this SVar has no value").kind(Kind::MISSING);
                checker.findings.add(&line, line.value, finding.help("write `SVar:Name:value`"));
            }
            _ => {}
        }
    }
    let all = abilities.iter().flat_map(|(_, body)| parameters(body));
    let stores =
        |name: &str| name == "Announce" || (name.contains("SVar") && !NAMES.amounts.has(name));
    checker.stored.extend(
        all.filter(|(name, _)| stores(name))
            .flat_map(|(_, value)| names(value.unwrap_or_default())),
    );
    // `RollDice<1/8/X>` stores its result in X.
    let rolls = abilities.iter().flat_map(|(_, body)| body.split("RollDice<").skip(1));
    checker.stored.extend(rolls.filter_map(|roll| roll.split(['/', '>']).nth(2)));
    // Flipping several coins counts the heads or the tails in X.
    let counts_coins =
        |body| value_of(body, &["NoCall"]).is_some() && value_of(body, &["Amount"]).is_some();
    checker.stored.extend(abilities.iter().any(|&(_, body)| counts_coins(body)).then_some("X"));
    for (line, body) in &abilities {
        checker.head(line, body);
        checker.parameters(line, body);
    }
    face.lines.iter().filter(|line| line.key == "K").for_each(|line| checker.keyword(line));
}

/// The names of a list, which some parameters separate with commas and some with `&`.
fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', '&']).map(str::trim).filter(|name| !name.is_empty())
}

fn value_of<'a>(body: &'a str, wanted: &[&str]) -> Option<&'a str> {
    parameters(body).find(|(name, _)| wanted.contains(name))?.1
}

impl Abilities<'_, '_, '_> {
    fn may_suggest(&self) -> bool {
        self.findings.report.errors() + self.findings.report.warnings() < MAX_SUGGESTIONS
    }

    /// The type of an ability, or the mode of a trigger, static ability or replacement.
    fn head(&mut self, line: &ScriptLine, body: &str) {
        let needed: &[_] = match line.key {
            "A" => &TYPE_PARAMETERS,
            "R" => &["Event"],
            "T" | "S" => &["Mode"],
            _ => &[],
        };
        let has =
            |wanted: &&str| parameters(body).any(|(name, _)| name.eq_ignore_ascii_case(wanted));
        let missing = match needed.first() {
            Some(first) if !needed.iter().any(has) => Some(*first),
            _ if line.key == "A" && has(&"AB") && !has(&"Cost") => Some("Cost"),
            _ => None,
        };
        if let Some(missing) = missing {
            let finding =
                Finding::error(format!("this ability has no `{missing}$`")).kind(Kind::MISSING);
            self.findings.add(
                line,
                line.key,
                finding.help("add it: Forge throws an exception here"),
            );
        }
        let (name, finding) =
            match (value_of(body, &TYPE_PARAMETERS), value_of(body, &["Mode", "Event"])) {
                (Some(name), _) if !NAMES.ability_types.has(name) => {
                    let known = NAMES.ability_types.closest(name);
                    let finding = match known.filter(|known| known.eq_ignore_ascii_case(name)) {
                        Some(_) => Finding::warning(format!(
                            "the ability type `{name}` is in the wrong case"
                        ))
                        .kind(SPELLING),
                        None => Finding::error(format!("unknown ability type `{name}`"))
                            .kind(Kind::UNKNOWN),
                    };
                    (name, finding.help("Forge throws an exception here").help(suggest(known)))
                }
                // Forge keeps adding modes, and takes them in any case, so only a typo counts.
                (None, Some(name)) if !NAMES.modes.has(name) => {
                    let Some(known) =
                        NAMES.modes.closest(name).filter(|it| !it.eq_ignore_ascii_case(name))
                    else {
                        return;
                    };
                    (
                        name,
                        Finding::error(format!("unknown mode `{name}`"))
                            .kind(Kind::UNKNOWN)
                            .help(suggest(Some(known))),
                    )
                }
                _ => return,
            };
        self.findings.add(line, name, finding);
    }

    fn parameters(&mut self, line: &ScriptLine, body: &str) {
        let is_modal = value_of(body, &TYPE_PARAMETERS).is_some_and(|it| MODAL_TYPES.contains(&it));
        let mut seen = HashMap::new();
        for (name, value) in parameters(body) {
            if let Some(finding) = self.name_fault(name, value) {
                self.findings.add(line, name, finding);
            }
            let Some(value) = value else { continue };
            if let Some(first) = seen.insert(name.to_ascii_lowercase(), value) {
                let finding = Finding::warning(format!("the parameter `{name}` is given twice"));
                let help = match first == value {
                    true => "remove one of them".to_owned(),
                    false => format!("Forge ignores the first, `{first}`: remove one of them"),
                };
                self.findings.add(line, name, finding.kind(Kind::REPEATED).help(help));
            }
            if NAMES.required_references.has(name) && value != "True" {
                self.reference(line, value, Finding::error);
            } else if NAMES.references.has(name) || (is_modal && name == "Choices") {
                names(value).for_each(|it| self.reference(line, it, Finding::warning));
            } else if name == "ResultSubAbilities" {
                let results = names(value).filter_map(|result| result.split_once(':'));
                results.for_each(|(_, it)| self.reference(line, it, Finding::warning));
            } else if NAMES.amounts.has(name) {
                self.amount(line, value.trim_start_matches(['+', '-']));
            }
        }
    }

    fn name_fault(&self, name: &str, value: Option<&str>) -> Option<Finding> {
        let sets = NAMES.parameter_sets();
        if sets.iter().any(|set| set.has(name)) {
            return None;
        }
        if value.is_none() {
            let finding = Finding::warning("Forge ignores this part: it is not `Name$ value`");
            return Some(
                finding
                    .kind(Kind::SYNTAX)
                    .help("add the parameter's name and `$`, or remove the `|`"),
            );
        }
        // Forge has more parameters than are listed, and many differ by a digit or a short word.
        let is_near = |known: &&str| {
            let [name, known] =
                [name, known].map(|it| it.trim_end_matches(char::is_numeric).to_lowercase());
            strsim::osa_distance(&name, &known) <= 1 + usize::from(name.len() > 15)
        };
        let is_numbered = sets.iter().any(|set| set.has(name.trim_end_matches(char::is_numeric)));
        let known = closest(name, sets.iter().flat_map(|set| set.iter()))
            .filter(is_near)
            .filter(|_| !is_numbered)?;
        let finding = Finding::warning(format!("unknown parameter `{name}`"));
        Some(finding.kind(Kind::UNKNOWN).help(suggest(Some(known))))
    }

    /// Words such as `All` mean something to one type of ability, so only these count as names.
    fn amount(&mut self, line: &ScriptLine, value: &str) {
        if ["X", "Y", "Z"].contains(&value) && !self.stored.contains(value) {
            self.reference(line, value, Finding::warning);
        }
    }

    fn keyword(&mut self, line: &ScriptLine) {
        let parts: Vec<_> = line.value.split(':').collect();
        if let ["Chapter" | "ETBReplacement", _, list, ..]
        | ["Haunt" | "Dungeon" | "Visit", list, ..] = parts[..]
        {
            names(list).for_each(|name| self.reference(line, name, Finding::error));
        }
    }

    fn reference(&mut self, line: &ScriptLine, name: &str, finding: fn(String) -> Finding) {
        if self.svars.contains(name) {
            return;
        }
        let suggestion = self.may_suggest().then(|| {
            let mut svars: Vec<_> = self.svars.iter().copied().collect();
            svars.sort_unstable();
            let bare =
                |name: &str| name.trim_start_matches("DB").trim_start_matches("Trig").to_owned();
            closest(name, svars.iter().copied())
                .or_else(|| svars.into_iter().find(|it| bare(it) == bare(name)))
        });
        let finding = finding(format!("the SVar `{name}` is not defined")).kind(UNDEFINED_SVAR);
        let finding = finding.help(format!("add a line `SVar:{name}:` to this face"));
        self.findings.add(line, name, finding.help(suggest(suggestion.flatten())));
    }
}
