//! What a card must keep to play as its source does, and each way in which it would not.

use super::{Entry, Flaw};
use crate::card::{Abilities, Ability, Card, Field, Keyword, Subtype, keywords_of};
use crate::report::Finding;
use crate::text::SyntaxError;

/// Explaining a line is slow, and no card has more.
const MOST_EXPLAINED: usize = 20;

/// How many characters of a line a message quotes.
const QUOTED: usize = 200;

impl Flaw {
    /// The format cannot hold this `field` of the card, which is no card without it.
    pub(crate) fn fatal(entry: &Entry, field: Field, reason: impl Into<String>) -> Self {
        let what = match field {
            Field::Cost => "mana cost",
            Field::TypeLine => "type line",
            Field::Power | Field::Toughness => "size",
            Field::Text => "text",
            other => other.name(),
        };
        let reason = Finding::error(reason).at(entry.place_of(field));
        Self { cause: format!("the format cannot hold the {what}"), reason, is_fatal: true }
    }

    /// The format cannot say `keyword`, because of `why`.
    pub(crate) fn keyword(entry: &Entry, keyword: &Keyword, why: &str) -> Self {
        let name = keyword.uncapitalized();
        let index = entry.card.keywords.iter().position(|it| it == keyword);
        let place = index.and_then(|index| entry.places.get(Field::Keywords, index).cloned());
        let place = place.unwrap_or_else(|| entry.place_in_text(keyword.as_str(), 0..name.len()));
        let finding = Finding::error(format!("the keyword `{name}` is not stored: {why}"));
        let help = match keyword.family().as_str() {
            "Enchant" | "Equip" | "Cycling" => "write it as printed, in `text` or `abilities`",
            _ if keyword.needs_detail() => {
                "give it as printed, such as `echo {2}{R}` or `bushido 1`"
            }
            _ => "spell out what it does",
        };
        Self::new(format!("the keyword `{name}`"), finding.at(place).help(help))
    }

    /// The format cannot say `subtype`, because of `why`.
    pub(crate) fn subtype(entry: &Entry, subtype: &Subtype, why: &str, help: &str) -> Self {
        let finding = Finding::error(format!("the subtype `{subtype}` is not stored: {why}"));
        let finding = finding.at(entry.place_of(Field::TypeLine)).help(help);
        Self::new(format!("the subtype `{subtype}`"), finding)
    }

    /// The format cannot say `ability`, because of `reason`.
    pub(crate) fn ability(entry: &Entry, ability: &Ability, cause: &str, reason: Finding) -> Self {
        let index = entry.card.abilities.iter().position(|it| it == ability);
        let place = index.and_then(|index| entry.places.get(Field::Abilities, index).cloned());
        let message = format!("`{ability}` is not stored: {}", reason.message);
        let reason = Finding { message, ..reason };
        let cause = ability
            .keyword()
            .map(|it| format!("the keyword `{}`", it.uncapitalized()))
            .unwrap_or_else(|| cause.to_owned());
        Self::new(cause, reason.at(place.unwrap_or_else(|| entry.place_of(Field::Text))))
    }
}

impl Entry {
    /// What an `.mdb` must store of the card, and the flaws that it has in any such format. The
    /// keywords are all those that stand alone: its own and those of its text. One that the
    /// card lists beside its `abilities` stays if it `has_code`, even where they spell it out.
    pub(crate) fn to_store(&self, has_code: &dyn Fn(&Keyword) -> bool) -> (Abilities, Vec<Flaw>) {
        let mut abilities = self.abilities();
        let mut flaws = self.unread_flaws(&abilities);
        flaws.extend(self.lost_faces());
        let with_details = keywords_of(&abilities.read);
        let mut keywords = self.card.keywords.clone();
        // A 0.3a record may have the property `morph` besides its cost, and then lists it twice.
        for keyword in &with_details {
            if let Some(at) = keywords.iter().rposition(|it| it == keyword) {
                keywords.remove(at);
            }
        }
        let text =
            if self.lists_abilities() { String::new() } else { self.card.text.to_lowercase() };
        keywords.retain(|it| (text.is_empty() && has_code(it)) || !is_label(it, &text, &abilities));
        for keyword in &abilities.keywords {
            if keyword.needs_detail() && !with_details.contains(keyword) {
                keywords.retain(|it| it != keyword);
                flaws.push(Flaw::keyword(self, keyword, "its cost or number is not known"));
            } else if !keyword.needs_detail() && !keywords.contains(keyword) {
                keywords.push(keyword.clone());
            }
        }
        abilities.keywords = keywords;
        (abilities, flaws)
    }

    /// Its card with the keywords and the abilities that tap for mana which stand only in its text
    /// or trees. A card list has places for those, and keeps the rest as text.
    pub(crate) fn card_for_list(&self) -> Card {
        let (mut card, abilities) = (self.card.clone(), self.abilities());
        card.keywords.retain(|it| !is_family_of_another(it, &abilities.keywords));
        for keyword in abilities.keywords {
            if !keyword.needs_detail() && !card.keywords.contains(&keyword) {
                card.keywords.push(keyword);
            }
        }
        if !self.lists_abilities() {
            card.abilities.extend(abilities.read.iter().flat_map(Ability::simple_mana_abilities));
        }
        card
    }

    fn unread_flaws(&self, abilities: &Abilities) -> Vec<Flaw> {
        if !abilities.unread.is_empty()
            && let Some(flaw) = self.extras.iter().find_map(|it| it.why_unread(&self.card))
        {
            return vec![Flaw { reason: flaw.reason.at(self.place.clone()), ..flaw }];
        }
        let explained = abilities.faults.iter().take(MOST_EXPLAINED).flat_map(|line| {
            self.card.explain_unread(line).into_iter().map(|error| self.unread_flaw(line, &error))
        });
        let mut flaws: Vec<_> = explained.collect();
        let others = match &abilities.faults[..] {
            [] => &abilities.unread[..],
            faults => faults.get(MOST_EXPLAINED..).unwrap_or_default(),
        };
        if !others.is_empty() {
            let finding = Finding::error(format!("cannot read `{}`", others.join("`, `")));
            let help = "say what it does in the `abilities` of a card source";
            let finding = finding.at(self.place.clone()).help(help);
            flaws.push(Flaw::new("a tree or a script that is not read", finding));
        }
        flaws
    }

    fn unread_flaw(&self, line: &str, error: &SyntaxError) -> Flaw {
        let word = line.get(error.range.clone()).unwrap_or_default();
        let cause = match word.contains(' ') || word.is_empty() {
            true => format!("unread text: {}", error.message.split(", found").next().unwrap_or("")),
            false => format!("unread text at `{}`", word.to_lowercase()),
        };
        let quoted = match line.char_indices().nth(QUOTED) {
            Some((end, _)) => format!("{}...", &line[..end]),
            None => line.to_owned(),
        };
        let finding = Finding::error(format!("cannot read `{quoted}`: {}", error.message));
        let finding = finding.at(self.place_in_text(line, error.range.clone()));
        Flaw::new(cause, finding.help("say it in other words").help(error.help.clone()))
    }

    /// The flaw of a card that has more than its front.
    pub(crate) fn lost_faces(&self) -> Option<Flaw> {
        let names = self.card.other_faces.iter().map(|face| format!("`{}`", face.name));
        let lost = match Vec::from_iter(names).join(", ") {
            names if names.is_empty() => format!("those of its layout `{}`", self.card.layout?),
            names => names,
        };
        let finding = Finding::error(format!("a record has no place for further faces: {lost}"));
        Some(Flaw::new("further faces", finding.at(self.place.clone())))
    }
}

/// Whether a listed `keyword` only labels what the `abilities` say, or the `text`, which is in lower
/// case. Scryfall lists `Mill` and `Protection`, and Forge `Equip` and `Monstrosity`.
fn is_label(keyword: &Keyword, text: &str, abilities: &Abilities) -> bool {
    if abilities.keywords.contains(keyword) {
        return false;
    }
    let name = keyword.as_str().to_lowercase();
    let word = ["walk", "cycling"].into_iter().find(|it| name.ends_with(it)).unwrap_or(&name);
    is_family_of_another(keyword, &abilities.keywords)
        || (!keyword.stands_alone() && text.contains(word))
        || abilities.read.iter().any(|ability| ability.is_spelt_out(keyword))
}

/// Whether `keyword` is `Hexproof`, and the card prints only `Hexproof from black`.
fn is_family_of_another(keyword: &Keyword, printed: &[Keyword]) -> bool {
    !printed.contains(keyword) && printed.iter().any(|it| it.family() == *keyword)
}
