//! From the faces of a script to a card.

use std::str::FromStr;

use super::extra::ScriptLines;
use super::keyword::keyword;
use super::layout::{CARD_KEYS, Face, ScriptLine, parameters};
use crate::card::{
    Card, CardType, Color, Colors, Field, Keyword, Layout, ManaCost, ManaSymbol, Supertype,
    TypeLine,
};
use crate::codec::Entry;
use crate::report::{Finding, Kind, Report, did_you_mean};
use crate::text::{Passage, SyntaxError, TextFile};

/// The values of `AlternateMode`. `DoubleFaced` is the older name of `Transform`.
pub(super) const LAYOUTS: [(&str, Layout); 10] = [
    ("Split", Layout::Split),
    ("Flip", Layout::Flip),
    ("DoubleFaced", Layout::Transform),
    ("Transform", Layout::Transform),
    ("Modal", Layout::ModalDfc),
    ("Meld", Layout::Meld),
    ("Adventure", Layout::Adventure),
    ("Omen", Layout::Adventure),
    ("Prepare", Layout::Prepare),
    ("Specialize", Layout::Specialize),
];

const READ_TOGETHER: &str = "read it together with that script, or with Forge's `cardsfolder.zip`";

/// `None` if the front cannot be read. A face without a name is a copy of the one that `find_face`
/// gives. Failing that, a further face stays a list of lines.
pub(super) fn entry(
    file: &TextFile,
    faces: &[Face],
    find_face: &dyn Fn(&str) -> Option<Card>,
    report: &mut Report,
) -> Option<Entry> {
    let (front, others) = faces.split_first()?;
    let copied_front = front.get("CopyFaceFrom").filter(|_| !front.has_name());
    let card = match copied_front {
        Some(copied) => {
            let found = find_face(copied.value);
            if found.is_none() {
                let message = format!(
                    "passed over a card whose front is `{}`, whose script is not here",
                    copied.value
                );
                let finding = Finding::warning(message).kind(Kind::UNREAD_CARDS);
                report.push(finding.help(READ_TOGETHER).at(copied.place(file, copied.value)));
            }
            found
        }
        None => FaceReader { face: front, file, report }.card(),
    };
    let (mut other_faces, mut extra) = (Vec::new(), ScriptLines::default());
    for face in others {
        let card = face.has_name().then(|| FaceReader { face, file, report }.card()).flatten();
        extra.faces.push(match card {
            Some(_) => unread_lines(face),
            None => face.lines.iter().map(ScriptLine::text).collect(),
        });
        other_faces.extend(card);
        if let Some(copied) = face.get("CopyFaceFrom").filter(|_| !face.has_name()) {
            let found = find_face(copied.value);
            if let (None, Some(name)) = (&found, front.get("Name").or(copied_front)) {
                let message = format!("the script of its face `{}` is not here", copied.value);
                let finding = Finding::warning(message).kind(Kind::IGNORED_PART).card(name.value);
                report.push(finding.help(READ_TOGETHER).at(copied.place(file, copied.value)));
            }
            other_faces.extend(found);
        }
    }
    extra.lines = unread_lines(front);
    let mut modes = faces.iter().flat_map(|face| &face.lines).filter(|it| it.is("AlternateMode"));
    let layout = modes.next_back().and_then(|mode| layout(mode.value));

    // Forge repeats the front's cost on the half of a flip card that has none printed.
    if layout == Some(Layout::Flip) {
        other_faces.iter_mut().for_each(|face| face.cost = ManaCost::default());
    }

    let place = |key| front.get(key).map(|line| line.place(file, line.value));
    let start = place("Name").or_else(|| place("CopyFaceFrom"))?;
    let mut entry = Entry::new(Card { other_faces, layout, ..card? }, start);
    for (field, key) in [
        (Field::Cost, "ManaCost"),
        (Field::TypeLine, "Types"),
        (Field::Power, "PT"),
        (Field::Text, "Oracle"),
    ] {
        place(key).into_iter().for_each(|place| entry.places.push(field, place));
    }
    let oracle = front.get("Oracle").map(|it| it.line.start..it.line.start + it.line.text.len());
    entry.places.text = oracle.map(|range| Passage::new(file, range));
    Some(entry.with_extra(extra))
}

fn layout(mode: &str) -> Option<Layout> {
    LAYOUTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(mode)).map(|&(_, layout)| layout)
}

/// Each line that says more than the card holds.
fn unread_lines(face: &Face) -> Vec<String> {
    let is_read = |line: &&ScriptLine| match line.is("K") {
        true => Keyword::from_line(line.value).is_some(),
        false => {
            CARD_KEYS.iter().any(|key| line.is(key))
                || (line.is("AlternateMode")
                    && line.value != "Omen"
                    && layout(line.value).is_some())
        }
    };
    face.lines.iter().filter(|line| !is_read(line)).map(ScriptLine::text).collect()
}

struct FaceReader<'r, 'a> {
    face: &'r Face<'a>,
    file: &'r TextFile,
    report: &'r mut Report,
}

impl<'a> FaceReader<'_, 'a> {
    fn card(&mut self) -> Option<Card> {
        let (face, errors) = (self.face, self.report.errors());
        let name = self.required("Name", "Serra Angel");
        self.required("Types", "Creature Angel");
        let cost = self.parsed("ManaCost", cost).unwrap_or_default();
        let types = self.parsed("Types", type_line).unwrap_or_default();
        let mut card = Card::new(name.map_or("", |name| name.value), cost, types);
        if card.is(CardType::Creature) {
            self.required("PT", "4/4");
        }
        card.size = self.parsed("PT", FromStr::from_str);
        card.loyalty = self.parsed("Loyalty", FromStr::from_str);
        card.defense = self.parsed("Defense", FromStr::from_str);
        let lines = face.lines.iter().filter(|line| line.is("K"));
        card.keywords = lines.filter_map(|line| keyword(line.value)).collect();
        let is_devoid = card.keywords.iter().any(|keyword| keyword.as_str() == "Devoid");
        let colors = self.parsed("Colors", Colors::from_str);
        let mut statics = face.lines.iter().filter(|line| line.is("S"));
        let defined = statics.find_map(|line| defined_colors(line.value));
        card.colors =
            colors.or(defined).or(is_devoid.then_some(Colors::NONE)).unwrap_or(card.colors);
        card.text = face.get("Oracle").map_or("", |line| line.value).replace("\\n", "\n");
        (self.report.errors() == errors).then_some(card)
    }

    fn push(&mut self, finding: Finding) {
        let name = self.face.get("Name");
        self.report.push(name.into_iter().fold(finding, |finding, name| finding.card(name.value)));
    }

    fn required(&mut self, key: &str, example: &str) -> Option<ScriptLine<'a>> {
        let line = self.face.get(key).filter(|line| !line.value.is_empty());
        if line.is_none() {
            let first = self.face.lines.first();
            let place = first.map_or(self.file.place(0..0), |it| it.place(self.file, it.value));
            let finding = Finding::error(format!("the card has no `{key}:` line"))
                .kind(Kind::MISSING)
                .at(place);
            self.push(finding.help(format!("add one such as `{key}:{example}`")));
        }
        line
    }

    fn parsed<T>(&mut self, key: &str, parse: fn(&str) -> Result<T, SyntaxError>) -> Option<T> {
        let line = self.face.get(key).filter(|line| !line.value.is_empty())?;
        let refuse = |error: SyntaxError| {
            let part = line.value.get(error.range.clone()).unwrap_or(line.value);
            self.push(error.at(line.place(self.file, part)));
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
    let value = |wanted| parameters(script).find(|&(name, _)| name == wanted)?.1;
    match (value("CharacteristicDefining")?, value("SetColor")?) {
        ("True", "All") => Some(Color::ALL.into_iter().collect()),
        ("True", "Colorless") => Some(Colors::NONE),
        _ => None,
    }
}
