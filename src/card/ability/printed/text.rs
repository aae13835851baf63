//! A card's whole rules text.

use super::clean::{without_ability_word, without_reminders};
use super::host::Host;
use super::keywords::keyword_line;
use super::line::{LONGEST_LINE, Line, read_line};
use crate::card::ability::Abilities;
use crate::card::{Card, CardType};

/// One ability's lines: a line, and the modes below it.
struct Paragraph<'a> {
    lines: Vec<&'a str>,
    /// `None` for a paragraph that is unread.
    read: Option<Line>,
}

impl Card {
    /// Reads its rules text. Every word of a line is accounted for, or the line is unread. An
    /// instant or a sorcery is read whole or not at all.
    ///
    /// ```
    /// use mdbtool::card::Card;
    ///
    /// let mut card = Card::new("Seer", "1U".parse()?, "Creature - Wizard".parse()?);
    /// card.text = "Flying\nWhen Seer enters, draw a card.\nYou can't lose the game.".into();
    /// let abilities = card.read_text();
    /// assert_eq!(abilities.read[0].to_string(), "when this enters: draw a card");
    /// assert_eq!(abilities.keywords[0].as_str(), "Flying");
    /// assert_eq!(abilities.unread, ["You can't lose the game."]);
    /// # Ok::<(), mdbtool::text::SyntaxError>(())
    /// ```
    pub fn read_text(&self) -> Abilities {
        let (host, mut abilities) = (Host::of(self), Abilities::default());
        let mut paragraphs = Vec::new();
        let mut is_readable = self.works_as_printed();
        for lines in self::paragraphs(&self.text) {
            let text = lines.join(" ");
            if text.len() > LONGEST_LINE {
                paragraphs.push(Paragraph { lines, read: None });
                continue;
            }
            let bare = without_reminders(&text);
            is_readable &= !starts_section(&bare);
            let read = |text: &str| read_line(text, &host, 0, false).ok();
            if bare.is_empty() {
                // A basic land type's mana ability is printed as a reminder.
                let reminder = text.strip_prefix("({T}: ").and_then(|it| it.strip_suffix(')'));
                let read = reminder.and_then(|it| read(&format!("{{T}}: {it}")));
                let read =
                    read.filter(|line| line.ability.is_mana_ability() && self.is(CardType::Land));
                paragraphs
                    .extend(read.map(|line| Paragraph { lines: Vec::new(), read: Some(line) }));
                continue;
            }
            let keywords = keyword_line(without_ability_word(&bare), &self.keywords);
            // These three keywords stand for an ability that the model can say.
            let may_be_ability =
                ["Enchant ", "Equip ", "Cycling "].iter().any(|it| bare.starts_with(it));
            let is_tried = is_readable && (keywords.is_none() || may_be_ability);
            match (is_tried.then(|| read(&text)).flatten(), keywords) {
                (None, Some(keywords)) if is_readable => abilities.keywords.extend(keywords),
                (None, Some(_)) if !self.works_as_printed() => {}
                (read, _) => paragraphs.push(Paragraph { lines, read }),
            }
        }
        if host.is_spell == Some(true) {
            join_spell(&mut paragraphs, &host);
        }
        abilities.add(paragraphs);
        abilities
    }

    /// Planes, schemes and the like work from zones that the model does not have.
    fn works_as_printed(&self) -> bool {
        use CardType::*;
        [Artifact, Battle, Creature, Enchantment, Instant, Land, Planeswalker, Sorcery]
            .into_iter()
            .any(|card_type| self.is(card_type))
    }
}

impl Abilities {
    fn add(&mut self, paragraphs: Vec<Paragraph>) {
        let listed = paragraphs.iter().filter(|paragraph| paragraph.read.is_some()).count();
        let mut all_granted = Vec::new();
        for Paragraph { lines, read } in paragraphs {
            let Some(Line { mut ability, granted }) = read else {
                self.unread.extend(lines.into_iter().map(str::to_owned));
                continue;
            };
            ability.renumber_grants(&mut |number| number + listed + all_granted.len());
            self.read.push(ability);
            all_granted.extend(granted);
        }
        self.read.extend(all_granted);
    }
}

fn paragraphs(text: &str) -> Vec<Vec<&str>> {
    let mut paragraphs: Vec<Vec<&str>> = Vec::new();
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        match paragraphs.last_mut().filter(|_| line.starts_with('•')) {
            Some(paragraph) => paragraph.push(line),
            None => paragraphs.push(vec![line]),
        }
    }
    paragraphs
}

/// Whether the lines after this one hold only at some level, or are another face's.
fn starts_section(line: &str) -> bool {
    let is_class_level =
        line.rsplit_once(": Level ").is_some_and(|(_, it)| it.parse::<u8>().is_ok());
    let is_threshold = line.split_once("+ |").is_some_and(|(it, _)| it.parse::<u8>().is_ok());
    is_class_level
        || is_threshold
        || ["LEVEL ", "STATION ", "//", "--"].iter().any(|it| line.starts_with(it))
}

/// Makes one ability of the paragraphs that a spell carries out, since a later one may refer to an
/// earlier. If any is unread, so are all.
fn join_spell(paragraphs: &mut Vec<Paragraph>, host: &Host) {
    let is_carried_out =
        |paragraph: &Paragraph| paragraph.read.as_ref().is_none_or(|line| line.ability.is_spell());
    let parts: Vec<_> = paragraphs.iter().filter(|it| is_carried_out(it)).collect();
    if let [others @ .., _] = &parts[..]
        && !others.is_empty()
    {
        let lines: Vec<_> = parts.iter().flat_map(|part| part.lines.iter().copied()).collect();
        let text = Vec::from_iter(lines.iter().map(|line| without_ability_word(line))).join(" ");
        // A line after the modes would read as part of the last one.
        let is_sound =
            others.iter().all(|part| part.lines.len() == 1 && !part.lines[0].contains("; or"));
        let read = read_line(&text, host, 0, false).ok().filter(|_| is_sound);
        if read.is_some() {
            let first = paragraphs.iter().position(is_carried_out).unwrap_or(0);
            paragraphs.retain(|it| !is_carried_out(it));
            paragraphs.insert(first, Paragraph { lines, read });
        } else {
            paragraphs.iter_mut().for_each(|paragraph| paragraph.read = None);
        }
    }
    if paragraphs.iter().any(|paragraph| paragraph.read.is_none()) {
        paragraphs.iter_mut().for_each(|paragraph| paragraph.read = None);
    }
}
