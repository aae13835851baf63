//! The keys that every card source has, whatever it is built into.

use std::str::FromStr;

use super::ability::{Ability, keywords_of, parse_on_card, try_parse_on_card};
use super::{Card, CardType, Color, Colors, Field, Keyword, Places, Subtype, Supertype, TypeLine};
use crate::report::{Finding, Kind, Report, closest};
use crate::text::SyntaxError;
use crate::text::toml::{Item, TomlTable, Writer, quoted};

/// Takes the common keys from `table`, and leaves the rest. Reports every fault in them.
pub(crate) fn read(table: &mut TomlTable, report: &mut Report) -> Option<(Card, Places)> {
    let errors = report.errors();
    let is_list = |key: &&str| table.has(key) && !table.has("name");
    if let Some(cards) = ["card", "cards"].into_iter().find(is_list).and_then(|key| table.take(key))
    {
        let finding = Finding::error("each card has a file of its own, and this one has a list");
        let help = "put each card's keys at the top of a file, and give `build` their folder";
        report.push(finding.at(cards.key_place()).help(help));
        return None;
    }
    let front = read_face(table, report);
    let layout = table.take("layout").and_then(|item| item.parse(report));
    let is_outside_boosters =
        table.take("booster").and_then(|it| it.boolean(report)) == Some(false);
    let other_rarities = table.take("other_rarities").map(Item::into_list).unwrap_or_default();
    let other_rarities = other_rarities.iter().filter_map(|item| item.parse(report)).collect();
    let mut other_faces = Vec::new();
    for item in table.take("faces").map(Item::into_list).unwrap_or_default() {
        let Some(mut face) = item.into_table(report) else { continue };
        other_faces.extend(read_face(&mut face, report).map(|(face, _)| face));
        face.finish(report);
    }
    let (front, places) = front.filter(|_| report.errors() == errors)?;
    Some((Card { layout, is_outside_boosters, other_rarities, other_faces, ..front }, places))
}

fn read_face(table: &mut TomlTable, report: &mut Report) -> Option<(Card, Places)> {
    let errors = report.errors();
    let custom = table.take("custom").map(Item::into_list).unwrap_or_default();
    let custom =
        custom.iter().filter_map(|word| word.string(report)).map(str::to_lowercase).collect();
    let mut keys = Keys { table, report, custom, places: Places::default() };

    let name = keys.name();
    let cost = keys.parsed("cost", &[Field::Cost]).unwrap_or_default();
    let mut card = Card::new(name.unwrap_or_default(), cost, keys.type_line().unwrap_or_default());
    card.colors = keys.colors().unwrap_or(card.colors);
    keys.require_size_of(&card);
    card.size = keys.parsed("pt", &[Field::Power, Field::Toughness]);
    card.loyalty = keys.parsed("loyalty", &[Field::Loyalty]);
    card.defense = keys.parsed("defense", &[Field::Defense]);
    let (keywords, of_keywords) = keys.keywords(&card);
    card.abilities = [keys.abilities(&card), of_keywords].concat();
    let unlisted = keywords_of(&card.abilities).into_iter().filter(|it| !keywords.contains(it));
    card.keywords = keywords.iter().cloned().chain(unlisted).collect();
    card.rarity = keys.parsed("rarity", &[Field::Rarity]);
    if let Some(text) = keys.take("text", &[Field::Text]) {
        card.text = text.string(keys.report).unwrap_or_default().to_owned();
        keys.places.text = Some(text.passage());
    }
    let is_whole = !card.name.is_empty() && keys.places.get(Field::TypeLine, 0).is_some();
    (is_whole && keys.report.errors() == errors).then_some((card, keys.places))
}

/// Writes the common keys, so that [`read`] gives `card` back. If it `lists_abilities`, its text
/// will not be read.
pub(crate) fn write(card: &Card, lists_abilities: bool, out: &mut Writer) {
    write_face(card, lists_abilities, out);
    out.strings("other_rarities", &card.other_rarities);
    card.layout.iter().for_each(|layout| out.string("layout", layout));
    if card.is_outside_boosters {
        out.value("booster", false);
    }
    for face in &card.other_faces {
        out.table("[faces]");
        write_face(face, false, out);
    }
}

fn write_face(card: &Card, lists_abilities: bool, out: &mut Writer) {
    out.string("name", &card.name);
    if !card.cost.is_empty() {
        out.string("cost", &card.cost);
    }
    if card.colors != card.cost.colors() {
        out.values("colors", card.colors.iter().map(Color::name).map(quoted));
    }
    let line = &card.type_line;
    // Without its dash, an unknown type would be read as a subtype.
    out.string(
        "type",
        format_args!(
            "{line}{}",
            if line.subtypes.is_empty() && !line.unknown_types.is_empty() { " -" } else { "" }
        ),
    );
    match &card.size {
        Some(size) => out.string("pt", size),
        None if card.is(CardType::Creature) => out.string("pt", NO_SIZE),
        None => {}
    }
    card.loyalty.iter().for_each(|loyalty| out.string("loyalty", loyalty));
    card.defense.iter().for_each(|defense| out.string("defense", defense));
    let (keywords, abilities) = keywords_and_abilities(card);
    out.strings("keywords", keywords);
    out.strings("abilities", abilities);
    if lists_abilities && abilities.is_empty() && !card.text.is_empty() {
        out.value("abilities", "[]");
    }
    if !card.text.is_empty() {
        out.string("text", &card.text);
    }
    card.rarity.iter().for_each(|rarity| out.string("rarity", rarity));
    let keywords = card
        .keywords
        .iter()
        .filter(|it| keyword_typo(it).is_some() || with_details(it.as_str(), card).is_some())
        .map(Keyword::uncapitalized);
    let subtypes = line
        .subtypes
        .iter()
        .filter(|subtype| subtype_typo(subtype).is_some())
        .map(Subtype::to_string);
    out.strings("custom", line.unknown_types.iter().cloned().chain(subtypes).chain(keywords));
}

/// The two lists of a source. The card's last abilities stand in place of the keywords that they
/// give the costs of, where that reads back the same.
fn keywords_and_abilities(card: &Card) -> (Vec<String>, &[Ability]) {
    let others = card.abilities.iter().rposition(|it| it.keyword().is_none());
    let (others, mut last) = card.abilities.split_at(others.map_or(0, |at| at + 1));
    let mut keywords = Vec::new();
    for (index, keyword) in card.keywords.iter().enumerate() {
        let is_last_of_its_name = || !card.keywords[index + 1..].contains(keyword);
        let is_next = |it: &&Ability| {
            it.keyword().as_ref() == Some(keyword) && with_details(&it.to_string(), card).is_some()
        };
        match last.iter().take_while(is_next).count() {
            count if count > 0 && is_last_of_its_name() => {
                keywords.extend(last[..count].iter().map(Ability::to_string));
                last = &last[count..];
            }
            _ => keywords.push(keyword.uncapitalized()),
        }
    }
    match last {
        [] => (keywords, others),
        _ => (card.keywords.iter().map(Keyword::uncapitalized).collect(), &card.abilities),
    }
}

/// The ability that `text` is, if it is a keyword with a cost or a number.
fn with_details(text: &str, card: &Card) -> Option<Ability> {
    if Keyword::new(text).is_known() || !text.contains([' ', '—', '-']) {
        return None;
    }
    try_parse_on_card(text, card).filter(|it| it.keyword().is_some())
}

/// The `pt` of a creature that a card list gives none, which is otherwise refused.
const NO_SIZE: &str = "none";

/// Each word is looked for among the others, and among the known ones.
const MAX_TYPE_WORDS: usize = 1_000;

struct Keys<'k, 'a> {
    table: &'k mut TomlTable<'a>,
    report: &'k mut Report,
    /// Words in lower case that the author says are no typos.
    custom: Vec<String>,
    places: Places,
}

impl<'a> Keys<'_, 'a> {
    fn take(&mut self, key: &'static str, fields: &[Field]) -> Option<Item<'a>> {
        let item = self.table.take(key)?;
        fields.iter().for_each(|&field| self.places.push(field, item.place()));
        Some(item)
    }

    fn parsed<T: FromStr<Err = SyntaxError>>(
        &mut self,
        key: &'static str,
        fields: &[Field],
    ) -> Option<T> {
        let item = self.take(key, fields)?;
        (item.value().as_str() != Some(NO_SIZE)).then(|| item.parse(self.report))?
    }

    fn list(&mut self, key: &'static str, field: Field) -> Vec<Item<'a>> {
        let items = self.table.take(key).map(Item::into_list).unwrap_or_default();
        items.iter().for_each(|item| self.places.push(field, item.place()));
        items
    }

    fn name(&mut self) -> Option<String> {
        let item = self.table.require("name", "\"Serra Angel\"", self.report)?;
        self.places.push(Field::Name, item.place());
        let name = item.string(self.report)?;
        if name.is_empty() {
            self.report.push(item.error("the name is empty").help("give the card a name"));
        }
        Some(name.to_owned())
    }

    fn type_line(&mut self) -> Option<TypeLine> {
        let item = self.table.require("type", "\"Creature - Angel\"", self.report)?;
        self.places.push(Field::TypeLine, item.place());
        let text = item.string(self.report)?;
        if text.len() > MAX_TYPE_WORDS && TypeLine::words(text).count() > MAX_TYPE_WORDS {
            let finding = item.error(format!("a type line has at most {MAX_TYPE_WORDS} words"));
            self.report.push(finding.kind(Kind::LIMIT).help("rules text goes in `text`"));
            return None;
        }
        let line = TypeLine::lenient(text);
        let is_known = |subtype: &Subtype| subtype.kind().is_some();
        if !line.types.is_empty()
            && line.unknown_types.is_empty()
            && line.subtypes.iter().all(is_known)
        {
            return Some(line);
        }
        if line.unknown_types.is_empty()
            || !line.unknown_types.iter().all(|word| self.is_custom(word))
        {
            item.parse::<TypeLine>(self.report);
        }
        // Without a card type or a dash, every word counts as a subtype, and the first was refused.
        let refused = usize::from(line.types.is_empty() && line.unknown_types.is_empty());
        let subtypes = line.subtypes.get(refused..).unwrap_or_default();
        for word in TypeLine::words(text) {
            let subtype = Subtype::new(word);
            if subtypes.contains(&subtype)
                && let Some(meant) = subtype_typo(&subtype)
            {
                let range = SyntaxError::about("", text, word).range;
                self.refuse_typo("subtype", subtype.as_str(), meant, item.place_within(range));
            }
        }
        Some(line)
    }

    fn colors(&mut self) -> Option<Colors> {
        let key = if self.table.has("colours") { "colours" } else { "colors" };
        let items = self.take(key, &[Field::Colors])?.into_list();
        Some(
            items
                .iter()
                .filter_map(|item| item.parse(self.report))
                .fold(Colors::NONE, |all, some| all | some),
        )
    }

    fn require_size_of(&mut self, card: &Card) {
        if card.is(CardType::Creature) && !self.table.has("pt") {
            let finding = Finding::error("a creature needs a power and toughness");
            let place =
                self.places.get(Field::TypeLine, 0).cloned().unwrap_or_else(|| self.table.place());
            self.report.push(finding.at(place).help("add a line such as `pt = \"2/2\"`"));
        }
    }

    /// The abilities that the listed ones have in quotes come after them all.
    fn abilities(&mut self, card: &Card) -> Vec<Ability> {
        let has_key = self.table.has("abilities");
        let items = self.list("abilities", Field::Abilities);
        // `abilities = []` keeps the rules text from being read.
        if has_key && items.is_empty() {
            self.places.push(Field::Abilities, self.table.place());
        }
        let (mut abilities, mut granted) = (Vec::new(), Vec::new());
        for item in &items {
            let Some(text) = item.string(self.report) else { continue };
            match parse_on_card(text, card, items.len() + granted.len()) {
                Ok((ability, quoted)) => {
                    abilities.push(ability);
                    granted.extend(quoted);
                }
                Err(_) if Keyword::from_line(text).is_some_and(|it| it.stands_alone()) => {
                    let keyword = quoted(text.trim().trim_end_matches('.'));
                    let finding = item.error(format!("{keyword} is a keyword"));
                    self.report.push(finding.help(format!("move it to `keywords = [{keyword}]`")));
                }
                Err(errors) => {
                    let at = |it: &SyntaxError| it.at(item.place_within(it.range.clone()));
                    self.report.extend(errors.iter().map(at));
                }
            }
        }
        abilities.extend(granted);
        abilities
    }

    /// The keywords, and an ability for each that has a cost or a number.
    fn keywords(&mut self, card: &Card) -> (Vec<Keyword>, Vec<Ability>) {
        let (mut keywords, mut abilities) = (Vec::new(), Vec::<Ability>::new());
        for item in self.list("keywords", Field::Keywords) {
            let Some(text) = item.string(self.report) else { continue };
            let keyword = Keyword::new(text);
            if let Some(ability) = with_details(text, card).filter(|_| !self.is_custom(text))
                && let Some(keyword) = ability.keyword()
            {
                if !abilities.iter().any(|it| it.keyword().as_ref() == Some(&keyword)) {
                    keywords.push(keyword);
                }
                abilities.push(ability);
                continue;
            }
            if keyword.as_str().is_empty() {
                self.report.push(item.error("this keyword is empty").help("remove it"));
            } else if text.contains(',')
                && text.split(',').all(|part| Keyword::new(part).is_known())
            {
                let finding = item.error("these are several keywords in one string");
                self.report.push(
                    finding.help("give each its own quotes, as in [\"flying\", \"vigilance\"]"),
                );
            } else if let Some(meant) = keyword_typo(&keyword) {
                self.refuse_typo(
                    "keyword",
                    &keyword.uncapitalized(),
                    meant,
                    item.place_within(0..text.len()),
                );
            }
            keywords.push(keyword);
        }
        (keywords, abilities)
    }

    fn is_custom(&self, word: &str) -> bool {
        self.custom.contains(&word.to_lowercase())
    }

    fn refuse_typo(&mut self, kind: &str, word: &str, meant: &str, place: crate::report::Place) {
        if !self.is_custom(word) {
            let help = format!("did you mean `{meant}`? If not, add `custom = [{}]`", quoted(word));
            self.report
                .push(Finding::error(format!("unknown {kind} `{word}`")).at(place).help(help));
        }
    }
}

/// The known keyword that an unknown one is a typo of. `rampage 2` is no typo of `rampage`.
fn keyword_typo(keyword: &Keyword) -> Option<&'static str> {
    let has_amount =
        keyword.as_str().contains(|character: char| character.is_ascii_digit() || character == '{');
    (!keyword.is_known() && !has_amount).then(|| closest(keyword.as_str(), Keyword::known()))?
}

/// The known word that an unknown subtype is a typo of.
fn subtype_typo(subtype: &Subtype) -> Option<&'static str> {
    let words = Subtype::known().chain(CardType::names()).chain(Supertype::names());
    let meant = (subtype.kind().is_none() && !subtype.as_str().starts_with('#'))
        .then(|| closest(subtype.as_str(), words))?;
    meant.filter(|meant| !meant.eq_ignore_ascii_case(subtype.as_str()))
}
