//! What a record says beyond its card.

use super::layout::{Element, PROP};
use crate::card::Card;
use crate::codec::Extra;
use crate::report::{Losses, Report};
use crate::text::toml::{Item, TomlTable, Writer, quoted};

/// The keys of the list of each side.
const SIDES: [&str; 2] = ["elements", "back"];

/// The `[cockatrice]` table of a card source: the other elements of its front, and of its back.
#[derive(Debug)]
pub(super) struct Elements(pub(super) Vec<Vec<Element>>);

impl Elements {
    pub(super) const TABLE: &str = "cockatrice";

    pub(super) fn read(mut table: TomlTable, report: &mut Report) -> Self {
        let sides = SIDES.map(|key| {
            let items = table.take(key).map(Item::into_list).unwrap_or_default();
            items.into_iter().filter_map(|item| element(item, report)).collect()
        });
        table.finish(report);
        Self(sides.into())
    }
}

/// An element is a list of strings: its tag, its text, and then `name=value` for each attribute.
fn element(item: Item, report: &mut Report) -> Option<Element> {
    let error = item.error("an element is a tag, a text, and then any attributes");
    let words: Vec<_> =
        item.into_list().into_iter().filter_map(|it| it.into_string(report)).collect();
    let attribute =
        |word: &String| word.split_once('=').map(|(name, it)| (name.into(), it.to_owned()));
    if let [tag, text, rest @ ..] = &words[..]
        && let Some(attributes) = rest.iter().map(attribute).collect()
    {
        return Some(Element { attributes, ..Element::new(tag, text) });
    }
    report.push(error.help(r#"write one such as `["set", "FNL", "rarity=common"]`"#));
    None
}

fn words(element: &Element) -> String {
    let attributes = element.attributes.iter().map(|(name, value)| format!("{name}={value}"));
    let words = [element.tag.to_string(), element.text.clone()].into_iter().chain(attributes);
    format!("[{}]", words.map(|word| quoted(&word)).collect::<Vec<_>>().join(", "))
}

impl Extra for Elements {
    fn write_source(&self, _: &Card, out: &mut Writer) {
        if self.0.iter().any(|side| !side.is_empty()) {
            out.table(Self::TABLE);
        }
        for (key, side) in SIDES.into_iter().zip(&self.0).filter(|(_, side)| !side.is_empty()) {
            out.values(key, side.iter().map(words));
        }
    }

    fn note_losses(&self, card: &Card, losses: &mut Losses) {
        for element in self.0.iter().flatten() {
            losses.note("Cockatrice's elements", &card.name, element.tag.trim_start_matches(PROP));
        }
    }

    /// What the file says about its sets moves with its first card, so that is left out.
    fn details(&self, _: &Card) -> Vec<(String, String)> {
        let own = self.0.iter().flatten().filter(|it| !it.is_header());
        own.map(|it| (format!("{}.{}", Self::TABLE, it.tag.replace('/', ".")), words(it))).collect()
    }
}
