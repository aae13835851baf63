//! A card whose fields were typed by a person or an exporter, as in a sheet or in Cockatrice's XML.
//!
//! Each field is a text. Faces share it, with ` // ` between their parts.

use std::ops::Range;
use std::str::FromStr;

use super::{Entry, Flaw, LossReport};
use crate::card::{Card, CardType, Colors, Field, Layout, Rarity, Size, Stat, Supertype, TypeLine};
use crate::report::{Finding, Kind, Report, did_you_mean};
use crate::text::{Passage, SyntaxError, TextFile};

const BETWEEN_FACES: &str = " // ";
const BETWEEN_TEXTS: &str = "\n\n---\n\n";

/// The most that a real card has is five.
const MAX_FACES: usize = 64;

/// What stands in a field that does not apply, in lower case.
const PLACEHOLDERS: [&str; 12] =
    ["", "-", "--", "–", "—", "na", "n/a", "nan", "none", "null", "undefined", "no cost"];

/// Colour columns also sort cards into these, which leave the colours to the cost.
const COLOR_GROUPS: [&str; 12] = [
    "a",
    "artifact",
    "gold",
    "hybrid",
    "l",
    "land",
    "m",
    "multi",
    "multicolor",
    "multicolour",
    "multicolored",
    "multicoloured",
];

/// Stands in the rules text for what a card does that cannot be put into words. No grammar reads it.
const UNWRITTEN: &str = "It has further abilities that could not be converted.";

/// The text of a field, and where it stands in its file.
#[derive(Clone, Default)]
pub(crate) struct Typed {
    pub(crate) text: String,
    pub(crate) span: Range<usize>,
}

impl Typed {
    /// Its part for each face, or one for all.
    fn parts(&self) -> Vec<&str> {
        self.text.splitn(MAX_FACES, "//").map(str::trim).collect()
    }

    pub(crate) fn is_placeholder(&self) -> bool {
        is_placeholder(&self.text)
    }
}

/// Also `/` and `NA/NA`, for a size.
fn is_placeholder(text: &str) -> bool {
    let is_one = |part: &str| PLACEHOLDERS.iter().any(|it| it.eq_ignore_ascii_case(part.trim()));
    is_one(text) || text.split('/').all(is_one)
}

/// The fields of one card. One that its file lacks is empty.
#[derive(Default)]
pub(crate) struct TypedCard {
    pub(crate) name: Typed,
    pub(crate) cost: Typed,
    pub(crate) type_line: Typed,
    pub(crate) text: Typed,
    pub(crate) size: Typed,
    pub(crate) loyalty: Typed,
    pub(crate) defense: Typed,
    pub(crate) colors: Typed,
    pub(crate) rarity: Typed,
    pub(crate) layout: Typed,
}

impl TypedCard {
    /// The card, unless a field that it needs cannot be read.
    pub(crate) fn entry(&self, file: &TextFile, report: &mut Report) -> Option<Entry> {
        let (errors, name) = (report.errors(), self.name.text.trim());
        let mut reader = Reader { file, name, report };
        let mut faces = self.faces(&mut reader);
        let layout = Layout::from_name(&self.layout.text.trim().replace("aftermath", "split"));
        self.add_costs(&mut faces, layout, &mut reader);
        self.add_numbers(&mut faces, &mut reader);
        for (face, text) in faces.iter_mut().zip(texts(&self.text.text, name)) {
            face.text = text;
            face.keywords = face.printed_keywords();
        }
        let rarity = reader.rarity(&self.rarity);
        if report.errors() > errors {
            return None;
        }
        let front = faces.remove(0);
        let card = Card { other_faces: faces, layout, rarity, ..front };
        let mut entry = Entry::new(card, file.place(self.name.span.clone()));
        for (field, typed) in [
            (Field::Cost, &self.cost),
            (Field::TypeLine, &self.type_line),
            (Field::Power, &self.size),
            (Field::Text, &self.text),
        ] {
            if !typed.span.is_empty() {
                entry.places.push(field, file.place(typed.span.clone()));
            }
        }
        entry.places.text = Some(Passage::new(file, self.text.span.clone()));
        Some(entry)
    }

    /// At least one, with its name and types. One type line holds for every face.
    fn faces(&self, reader: &mut Reader) -> Vec<Card> {
        let lines = self.type_line.parts();
        let names = reader.name.splitn(MAX_FACES, BETWEEN_FACES).map(str::trim);
        let face = |(at, name)| {
            let line = reader.parsed(
                &self.type_line,
                lines.get(at).copied().unwrap_or(lines[0]),
                type_line,
            );
            Card::new(name, Default::default(), line.unwrap_or_default())
        };
        names.enumerate().map(face).collect()
    }

    fn add_costs(&self, faces: &mut [Card], layout: Option<Layout>, reader: &mut Reader) {
        let (costs, colors) = (self.cost.parts(), self.colors.parts());
        if costs.len() > faces.len() {
            let finding = Finding::error("it has more costs than its name has faces");
            reader.push(&self.cost, finding.kind(Kind::SYNTAX).help("name it as `Fire // Ice`"));
        }
        // Cockatrice gives a cost that both halves have only once.
        let is_shared = matches!(layout, Some(Layout::Split | Layout::Adventure | Layout::Prepare));
        let is_one_face = faces.len() == 1;
        for (at, face) in faces.iter_mut().enumerate() {
            let cost = match costs[..] {
                [_] if is_shared && !is_one_face && face.is(CardType::Land) => "",
                [cost] if is_shared => cost,
                _ => costs.get(at).copied().unwrap_or_default(),
            };
            let is_needless = is_placeholder(cost) || (cost == "0" && face.is(CardType::Land));
            if !is_needless {
                face.cost = reader.parsed(&self.cost, cost, FromStr::from_str).unwrap_or_default();
            }
            // The colours of all faces together say nothing about one that has a cost.
            let given = match colors[..] {
                [all] if is_one_face || face.cost.is_empty() => all,
                [_] => "",
                _ => colors.get(at).copied().unwrap_or_default(),
            };
            face.colors = reader.colors(&self.colors, given).unwrap_or(face.cost.colors());
        }
    }

    fn add_numbers(&self, faces: &mut [Card], reader: &mut Reader) {
        for (at, size) in reader.numbers(&self.size, faces, has_size, size) {
            faces[at].size = Some(size);
        }
        let has_loyalty =
            |face: &Card| face.is(CardType::Planeswalker) || face.is(CardType::Battle);
        for (at, stat) in reader.numbers(&self.loyalty, faces, has_loyalty, stat) {
            // Lists without a field for a battle's defense give it as its loyalty.
            let face = &mut faces[at];
            *(if face.is(CardType::Battle) { &mut face.defense } else { &mut face.loyalty }) =
                Some(stat);
        }
        for (at, stat) in reader.numbers(&self.defense, faces, |it| it.is(CardType::Battle), stat) {
            faces[at].defense = Some(stat);
        }
    }

    /// The fields of the `faces` of one card. [`entry`](Self::entry) reads them back.
    pub(crate) fn of(faces: &[Card]) -> Self {
        let typed = |text| Typed { text, span: 0..0 };
        let each = |part: fn(&Card) -> String| typed(join_faces(faces, part));
        let number = |number: fn(&Card) -> Option<String>| {
            typed(join_faces(faces, |face| number(face).unwrap_or_default()))
        };
        let texts: Vec<_> = faces.iter().map(|face| face.text.as_str()).collect();
        let has_text = texts.iter().any(|text| !text.is_empty());
        Self {
            name: each(|face| face.name.clone()),
            cost: each(|face| face.cost.to_string()),
            type_line: each(written_type_line),
            text: typed(if has_text { texts.join(BETWEEN_TEXTS) } else { String::new() }),
            size: number(|face| face.size.as_ref().map(Size::to_string)),
            loyalty: number(|face| face.loyalty.as_ref().map(Stat::to_string)),
            defense: number(|face| face.defense.as_ref().map(Stat::to_string)),
            colors: each(written_colors),
            ..Self::default()
        }
    }
}

/// One text with the `part` of each face. It is empty if they all are.
pub(crate) fn join_faces(faces: &[Card], part: impl Fn(&Card) -> String) -> String {
    let parts: Vec<_> = faces.iter().map(part).collect();
    if parts.iter().all(String::is_empty) {
        return String::new();
    }
    parts.join(BETWEEN_FACES).trim().to_owned()
}

/// In the order `WUBRG`.
pub(crate) fn color_letters(colors: Colors) -> String {
    let letters = colors.letters();
    "WUBRG".chars().filter(|letter| letters.contains(letter)).collect()
}

/// Empty if they follow from its cost.
fn written_colors(face: &Card) -> String {
    match face.colors {
        colors if colors == face.cost.colors() => String::new(),
        colors if colors.is_empty() => "C".to_owned(),
        colors => color_letters(colors),
    }
}

fn written_type_line(face: &Card) -> String {
    let text = face.type_line.with_em_dash();
    // Without a dash after it, an unknown type may be read as a subtype.
    if type_line(&text).is_ok_and(|read| read != face.type_line) && !text.contains('—') {
        return text + " —";
    }
    text
}

fn has_size(face: &Card) -> bool {
    let is_vehicle = |it: &&str| ["Vehicle", "Spacecraft"].contains(it);
    face.is(CardType::Creature) || face.type_line.subtypes.iter().any(|it| is_vehicle(&it.as_str()))
}

/// Reads the fields of the card `name`.
struct Reader<'a> {
    file: &'a TextFile,
    name: &'a str,
    report: &'a mut Report,
}

impl Reader<'_> {
    fn push(&mut self, field: &Typed, mut finding: Finding) {
        finding.message = format!("`{}`: {}", self.name, finding.message);
        self.report.push(finding.card(self.name).at(self.file.place(field.span.clone())));
    }

    fn parsed<T>(&mut self, field: &Typed, part: &str, parse: Parse<T>) -> Option<T> {
        let refuse = |error: SyntaxError| {
            self.push(field, Finding::error(error.message).kind(Kind::SYNTAX).help(error.help));
        };
        parse(part).map_err(refuse).ok()
    }

    /// Like [`parsed`](Self::parsed), for a value that the card can do without.
    fn optional<T>(&mut self, field: &Typed, part: &str, parse: Parse<T>) -> Option<T> {
        self.or_warn(Kind::UNKNOWN, field, part, parse)
    }

    fn or_warn<T>(&mut self, kind: Kind, field: &Typed, part: &str, parse: Parse<T>) -> Option<T> {
        let ignore = |error: SyntaxError| {
            let finding = Finding::warning(format!("{}, and is ignored", error.message));
            self.push(field, finding.kind(kind).help(error.help));
        };
        parse(part).map_err(ignore).ok()
    }

    fn colors(&mut self, field: &Typed, part: &str) -> Option<Colors> {
        if is_placeholder(part) || COLOR_GROUPS.iter().any(|it| it.eq_ignore_ascii_case(part)) {
            return None;
        }
        // Some exporters take every letter of the cost for a colour.
        let is_letters = part.chars().all(|it| "WUBRGCXSP/".contains(it));
        let letters = part.replace(['C', 'X', 'S', 'P'], "");
        let part = if is_letters { &letters } else { part };
        self.or_warn(Kind::IGNORED_PART, field, part, FromStr::from_str)
    }

    fn rarity(&mut self, field: &Typed) -> Option<Rarity> {
        let parse: Parse<_> = Rarity::from_list;
        self.optional(field, if field.is_placeholder() { "" } else { &field.text }, parse)?
    }

    /// Each number with the position of its face. A single one is for the first face that it
    /// `applies` to. On another face, a zero is a placeholder.
    fn numbers<T>(
        &mut self,
        field: &Typed,
        faces: &[Card],
        applies: fn(&Card) -> bool,
        parse: Parse<T>,
    ) -> Vec<(usize, T)> {
        let parts = field.parts();
        let first = faces.iter().position(applies).filter(|_| parts.len() == 1).unwrap_or(0);
        let mut numbers = Vec::new();
        for ((at, face), part) in faces.iter().enumerate().skip(first).zip(parts) {
            let number = match applies(face) {
                _ if is_placeholder(part) => None,
                true => self.parsed(field, part, parse),
                false if part.split('/').all(|it| it.trim() == "0") => None,
                false => self.optional(field, part, parse),
            };
            numbers.extend(number.map(|number| (at, number)));
        }
        numbers
    }
}

type Parse<T> = fn(&str) -> Result<T, SyntaxError>;

/// A spreadsheet may save 2 as `2.0`.
fn stat(text: &str) -> Result<Stat, SyntaxError> {
    let text = text.trim();
    let whole = text.split_once(['.', ',']).filter(|(_, zeros)| zeros.bytes().all(|it| it == b'0'));
    whole.map_or(text, |(whole, _)| whole).parse()
}

fn size(text: &str) -> Result<Size, SyntaxError> {
    if let [power, toughness] = text.split('/').collect::<Vec<_>>()[..] {
        return Ok(Size { power: stat(power)?, toughness: stat(toughness)? });
    }
    let error = SyntaxError::new(format!("`{text}` is not a power and toughness"), 0..0);
    let is_date = text.contains(|it: char| it.is_ascii_digit()) && text.contains(['/', '-', '.']);
    Err(error.help(match is_date {
        true => "if a spreadsheet has made a date of it, give power and toughness a column each",
        false => "write both with a slash, as in 4/4",
    }))
}

/// People invent card types, so only a typo of a known word is refused.
fn type_line(text: &str) -> Result<TypeLine, SyntaxError> {
    let mut line = TypeLine::lenient(if is_placeholder(text) { "" } else { text });
    if line.types.is_empty() && line.unknown_types.is_empty() && !line.subtypes.is_empty() {
        line.unknown_types.push(line.subtypes.remove(0).to_string());
    }
    for word in &line.unknown_types {
        if let Some(help) = did_you_mean(word, CardType::names().chain(Supertype::names())) {
            return Err(SyntaxError::new(format!("`{word}` is not a card type"), 0..0).help(help));
        }
    }
    Ok(line)
}

/// The rules text of each face of the card `name`, without padding. A line `---` or `//` parts them.
fn texts(text: &str, name: &str) -> Vec<String> {
    let faces = name.matches(BETWEEN_FACES).count() + 1;
    let mut texts = vec![String::new()];
    let is_dash = text.trim().chars().all(|it| "-–—".contains(it));
    for line in text.replace("\r\n", "\n").split(['\n', '\r']).map(str::trim).filter(|_| !is_dash) {
        if matches!(line, "---" | "//") && texts.len() < faces {
            texts.push(String::new());
        } else if let Some(text) = texts.last_mut() {
            text.extend([line, "\n"]);
        }
    }
    texts.iter().map(|text| text.trim().to_owned()).collect()
}

impl Entry {
    /// Its faces, for a list that says what a card does only in its rules text. `None` if the card
    /// does not fit. `is_allowed` says which characters the list can hold.
    pub(crate) fn typed_faces(
        &self,
        is_allowed: fn(char) -> bool,
        losses: &mut LossReport,
    ) -> Option<Vec<Card>> {
        let mut faces: Vec<_> = self.card.faces().cloned().collect();
        faces[0].other_faces.clear();
        if self.card.text.is_empty() {
            let abilities = self.abilities();
            let mut lines: Vec<_> = abilities.read.iter().map(ToString::to_string).collect();
            if !abilities.unread.is_empty() {
                losses.dropped.note("unread abilities", &self.card.name, &self.card.name);
                lines.push(UNWRITTEN.to_owned());
            }
            faces[0].text = lines.join("\n");
        }
        let mut flaws = Vec::new();
        for face in &mut faces {
            let lower = face.text.to_lowercase();
            let is_said = |word: &&str| lower.contains(&word.to_lowercase());
            let has_text = !self.card.text.is_empty();
            // Scryfall also lists labels such as `Landwalk`, which no text has.
            let unsaid = face.keywords.iter().filter(|it| !has_text || it.stands_alone());
            let unsaid: Vec<_> = unsaid.map(|it| it.as_str()).filter(|it| !is_said(it)).collect();
            face.text =
                [unsaid.join("\n"), std::mem::take(&mut face.text)].join("\n").trim().to_owned();
            if face.name.contains(BETWEEN_FACES) || !face.name.chars().all(is_allowed) {
                flaws.push(Flaw::fatal(self, Field::Name, "its name would be read as another"));
            } else if !face.text.chars().chain(face.type_line.to_string().chars()).all(is_allowed) {
                flaws.push(Flaw::fatal(self, Field::Text, "it has a control character"));
            }
        }
        losses.admits(self, flaws).then_some(faces)
    }
}

/// Whether such a list has a place for this field. Keywords are only lines of its rules text.
pub(crate) fn holds(field: Field, card: &Card) -> bool {
    match field {
        Field::Abilities => false,
        Field::Keywords if !card.text.is_empty() => {
            let printed = card.printed_keywords();
            card.keywords.iter().all(|keyword| printed.contains(keyword))
        }
        _ => true,
    }
}
