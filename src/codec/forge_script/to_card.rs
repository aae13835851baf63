//! One face of a script, as a card.

use std::str::FromStr;

use super::extra::ScriptLines;
use super::layout::{Face, ScriptLine, key_and_value};
use crate::card::{
    Card, CardType, Color, Colors, Field, Keyword, ManaCost, ManaSymbol, Supertype, TypeLine,
};
use crate::codec::Entry;
use crate::report::{Finding, Report, did_you_mean};
use crate::text::{SyntaxError, TextFile};

/// The keys that make a card. Each stands once in a face, but for `K`.
const KEYS: [&str; 8] = ["Name", "ManaCost", "Types", "PT", "Loyalty", "Colors", "Oracle", "K"];

/// Forge's `K:` lines that look like keywords, but are its own way to script something.
const NO_KEYWORDS: [&str; 4] = ["Chapter", "Class", "Dungeon", "Visit"];

pub(super) fn entry(file: &TextFile, faces: &[Face], report: &mut Report) -> Option<Entry> {
    let (front, others) = faces.split_first()?;
    let entry = front.entry(file, report);
    // Further faces are read only for their faults.
    others.iter().filter(|face| face.has_name()).for_each(|face| drop(face.entry(file, report)));
    let unread = ScriptLines {
        lines: front.unread_lines().collect(),
        faces: others.iter().map(|face| face.all_lines().collect()).collect(),
    };
    Some(entry?.with_extra(unread))
}

impl Face<'_> {
    fn all_lines(&self) -> impl Iterator<Item = String> {
        self.lines.iter().map(ScriptLine::text)
    }

    /// Each line that says more than the card holds.
    fn unread_lines(&self) -> impl Iterator<Item = String> {
        let is_read = |line: &&ScriptLine| match line.is("K") {
            true => Keyword::from_line(line.value).is_some(),
            false => KEYS.iter().any(|key| line.is(key)),
        };
        self.lines.iter().filter(move |line| !is_read(line)).map(ScriptLine::text)
    }

    fn entry(&self, file: &TextFile, report: &mut Report) -> Option<Entry> {
        let errors = report.errors();
        let mut reader = Reader { face: self, file, report };
        if let (None, Some(copied)) = (self.get("Name"), self.get("CopyFaceFrom")) {
            let message = format!("passed over a card whose front is a copy of `{}`", copied.value);
            reader.report.push(Finding::warning(message).at(copied.place(file, copied.value)));
            return None;
        }
        let name = reader.required("Name", "Serra Angel");
        reader.required("Types", "Creature Angel");
        reader.check_repeats();
        let cost = reader.parsed("ManaCost", cost).unwrap_or_default();
        let types = reader.parsed("Types", type_line).unwrap_or_default();
        let mut card = Card::new(name.map_or("", |name| name.value), cost, types);
        if card.is(CardType::Creature) {
            reader.required("PT", "4/4");
        }
        card.size = reader.parsed("PT", FromStr::from_str);
        card.loyalty = reader.parsed("Loyalty", FromStr::from_str);
        let lines = self.lines.iter().filter(|line| line.is("K"));
        card.keywords = lines.filter_map(|line| keyword(line.value)).collect();
        let is_devoid = card.keywords.iter().any(|keyword| keyword.as_str() == "Devoid");
        let colors = reader.parsed("Colors", Colors::from_str);
        let mut statics = self.lines.iter().filter(|line| line.is("S"));
        let defined = statics.find_map(|line| defined_colors(line.value));
        card.colors =
            colors.or(defined).or(is_devoid.then_some(Colors::NONE)).unwrap_or(card.colors);
        card.text = self.get("Oracle").map_or("", |line| line.value).replace("\\n", "\n");

        let name = name.filter(|_| report.errors() == errors)?;
        let mut entry = Entry::new(card, name.place(file, name.value));
        for (field, key) in
            [(Field::Cost, "ManaCost"), (Field::TypeLine, "Types"), (Field::Power, "PT")]
        {
            self.get(key)
                .into_iter()
                .for_each(|it| entry.places.push(field, it.place(file, it.value)));
        }
        Some(entry)
    }
}

struct Reader<'r, 'a> {
    face: &'r Face<'a>,
    file: &'r TextFile,
    report: &'r mut Report,
}

impl<'a> Reader<'_, 'a> {
    fn required(&mut self, key: &str, example: &str) -> Option<ScriptLine<'a>> {
        let line = self.face.get(key).filter(|line| !line.value.is_empty());
        if line.is_none() {
            let first = self.face.lines.first();
            let place = first.map_or(self.file.place(0..0), |it| it.place(self.file, it.value));
            let finding = Finding::error(format!("the card has no `{key}:` line")).at(place);
            self.report.push(finding.help(format!("add one such as `{key}:{example}`")));
        }
        line
    }

    /// Also warns of a typo of a key, since a card without `ManaCost` has no cost.
    fn check_repeats(&mut self) {
        let mut seen = [false; KEYS.len()];
        for line in self.face.lines.iter().filter(|line| !line.is("K")) {
            let finding = match KEYS.iter().position(|key| line.is(key)) {
                Some(known) if std::mem::replace(&mut seen[known], true) => {
                    Finding::warning(format!("`{}` is given twice", line.key))
                        .help("remove one of them; the last is the one that is read")
                }
                Some(_) => continue,
                None => match did_you_mean(line.key, KEYS) {
                    None => continue,
                    help => Finding::warning(format!("unknown key `{}`", line.key)).help(help),
                },
            };
            self.report.push(finding.at(line.place(self.file, line.key)));
        }
    }

    fn parsed<T>(&mut self, key: &str, parse: fn(&str) -> Result<T, SyntaxError>) -> Option<T> {
        let line = self.face.get(key).filter(|line| !line.value.is_empty())?;
        let refuse = |error: SyntaxError| {
            let part = line.value.get(error.range.clone()).unwrap_or(line.value);
            self.report.push(error.at(line.place(self.file, part)));
        };
        parse(line.value).map_err(refuse).ok()
    }
}

/// Each word is one symbol: `GU` is hybrid, and so is `2W`.
fn cost(text: &str) -> Result<ManaCost, SyntaxError> {
    if text.eq_ignore_ascii_case("no cost") {
        return Ok(ManaCost::default());
    }
    let symbol = |word| {
        ManaSymbol::from_token(word).ok_or_else(|| {
            SyntaxError::about(format!("`{word}` is not a mana symbol"), text, word)
                .help("a cost reads `3 W W`, `X GU` for hybrid mana, or `no cost`")
        })
    };
    text.split_whitespace().map(symbol).collect()
}

/// New card types keep coming, so only a typo of a known word is refused.
fn type_line(text: &str) -> Result<TypeLine, SyntaxError> {
    let mut line = TypeLine::lenient(text);
    if line.types.is_empty() && line.unknown_types.is_empty() {
        let refuse = |message| SyntaxError::new(message, 0..text.len());
        if line.subtypes.is_empty() {
            return Err(refuse(format!("`{text}` has no card type")).help("add one, such as Land"));
        }
        let word = line.subtypes.remove(0).to_string();
        if let Some(help) = did_you_mean(&word, CardType::names().chain(Supertype::names())) {
            return Err(refuse(format!("`{word}` is not a card type")).help(help));
        }
        line.unknown_types.push(word);
    }
    Ok(line)
}

/// The colours that a static ability gives its own card everywhere, as Ghostfire's does.
fn defined_colors(script: &str) -> Option<Colors> {
    let parameters = || script.split('|').filter_map(key_and_value);
    let value = |wanted| parameters().find(|&(key, _)| key == wanted).map(|(_, value)| value);
    match (value("CharacteristicDefining")?, value("SetColor")?) {
        ("True", "All") => Some(Color::ALL.into_iter().collect()),
        ("True", "Colorless") => Some(Colors::NONE),
        _ => None,
    }
}

fn keyword(line: &str) -> Option<Keyword> {
    let mut parts = line.split(':');
    let head = parts.next()?;
    let words = match (head, parts.next(), parts.next()) {
        ("Landwalk", Some(land), _) => match land.strip_prefix("Land.") {
            Some(quality) => format!("{quality} landwalk"),
            None => format!("{land}walk"),
        },
        ("Protection", _, Some(description)) => format!("Protection from {description}"),
        ("Protection", Some(kind), None) => format!("Protection from {}", plural(kind)),
        _ => line.to_owned(),
    };
    (Keyword::from_line(&words).or_else(|| Keyword::from_detailed_line(line)))
        .or_else(|| Keyword::from_plain_words(head).filter(|_| !NO_KEYWORDS.contains(&head)))
}

/// A type as rules text has it: `artifacts`, `Goblins`, `Elves`.
fn plural(kind: &str) -> String {
    match kind.strip_suffix("lf") {
        Some(stem) => format!("{stem}lves"),
        None if CardType::from_name(kind).is_some() => format!("{}s", kind.to_lowercase()),
        None => format!("{kind}s"),
    }
}
