//! A card as it was found in a file.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use super::Flaw;
use crate::card::ability::{Abilities, MayChange};
use crate::card::{Card, CardType, Field, Places};
use crate::report::{Finding, Kind, Losses, Place};
use crate::text::toml::Writer;

/// What only one format holds of a card, such as Manalink's AI values.
///
/// It travels with the card, so that it is written back to its own format, kept in a card source,
/// and counted as lost anywhere else.
pub(crate) trait Extra: Any + Debug + Send + Sync {
    /// Adds its table to a card source, heading included, unless it has nothing to say.
    fn write_source(&self, card: &Card, out: &mut Writer);

    /// Notes what is lost when `card` is written to another format.
    fn note_losses(&self, card: &Card, losses: &mut Losses);

    /// Notes the loss of what it says that `card` does.
    fn note_lost_abilities(&self, _card: &Card, _losses: &mut Losses) {}

    /// What it holds, as fields and their items, for `diff` to compare with an extra of the same
    /// type. A field may repeat.
    fn details(&self, _card: &Card) -> Vec<(String, String)> {
        Vec::new()
    }

    /// What it says that `card` does, if it has a say.
    fn abilities(&self, _card: &Card) -> Option<Abilities> {
        None
    }

    /// Why its [`abilities`](Self::abilities) are unread, if that is no fault of their wording.
    fn why_unread(&self, _card: &Card) -> Option<Flaw> {
        None
    }

    /// Whether `unread`, which its [`abilities`](Self::abilities) name, is known to do nothing
    /// until it is activated or triggers.
    fn waits_to_be_played(&self, _unread: &str) -> bool {
        false
    }

    /// Whether the `abilities` of `card` come from this, and so are not all that the card does.
    fn gave_abilities(&self, _card: &Card) -> bool {
        false
    }
}

/// Receives each card as it is read.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Entry);

/// A card, where it was found, and whatever else its format says about it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The card.
    pub card: Card,
    /// Its first line in a text file, or its bytes in a binary one.
    pub place: Place,
    pub(crate) places: Places,
    pub(crate) extras: Vec<Arc<dyn Extra>>,
}

impl Entry {
    /// An entry for `card`. Findings about it will point to `place`.
    pub fn new(card: Card, place: Place) -> Self {
        Self { card, place, places: Places::default(), extras: Vec::new() }
    }

    /// What the card does: its own `abilities`, or else what can be read of its Firemox trees, or
    /// else of its rules text. The reading is done at each call.
    pub fn abilities(&self) -> Abilities {
        if self.lists_abilities() {
            return Abilities { read: self.card.abilities.clone(), ..Abilities::default() };
        }
        let of_extra = self.extras.iter().find_map(|extra| extra.abilities(&self.card));
        let mut abilities = of_extra.unwrap_or_else(|| self.card.read_text());
        let own = self.card.abilities.iter().filter(|it| !abilities.read.contains(it));
        abilities.read.extend(Vec::from_iter(own.cloned()));
        abilities
    }

    /// A warning that names what is unread among its `abilities`, if anything is.
    pub fn unread_warning(&self, abilities: &Abilities) -> Option<Finding> {
        let unread = Some(&abilities.unread).filter(|it| !it.is_empty())?.join("`, `");
        let name = &self.card.name;
        let message = format!("`{name}` has abilities that are unread, and left out: `{unread}`");
        let finding = Finding::warning(message).kind(Kind::UNREAD).card(name);
        Some(
            finding
                .at(self.place_of(Field::Text))
                .help("a card source can give its `abilities` in other words"),
        )
    }

    /// Whether anything unread among its `abilities` may change what is on a battlefield, while it
    /// is there itself or, as a spell, has resolved. If it `loses_abilities` there, it does so
    /// before any could change a size.
    pub fn may_change_a_board(&self, abilities: &Abilities, loses_abilities: bool) -> bool {
        let is_spell = self.card.is(CardType::Instant) || self.card.is(CardType::Sorcery);
        abilities.unread.iter().any(|unread| {
            let waits = self.extras.iter().any(|extra| extra.waits_to_be_played(unread));
            let may_change = match MayChange::of(unread) {
                MayChange::Nothing => false,
                MayChange::Sizes => !loses_abilities,
                MayChange::Anything => true,
            };
            is_spell || (may_change && !waits)
        })
    }

    /// Whether the card has `abilities`, even an empty list of them in a source. The costs of its
    /// `keywords` are no such list.
    pub(crate) fn lists_abilities(&self) -> bool {
        let is_listed = self.card.abilities.iter().any(|it| it.keyword().is_none())
            || self.places.get(Field::Abilities, 0).is_some();
        is_listed && !self.extras.iter().any(|extra| extra.gave_abilities(&self.card))
    }

    /// Gives its name the plain quotes that both `.mdb` formats have, in place of curly ones.
    pub(crate) fn straighten_name(&mut self) {
        self.card.name = self.card.name.replace(['’', '‘'], "'").replace(['“', '”'], "\"");
    }

    pub(crate) fn with_extra(mut self, extra: impl Extra) -> Self {
        self.extras.push(Arc::new(extra));
        self
    }

    pub(crate) fn remove_extra<T: Extra>(&mut self) {
        self.extras.retain(|extra| !(&**extra as &dyn Any).is::<T>());
    }

    pub(crate) fn extra<T: Extra>(&self) -> Option<&T> {
        self.extras.iter().find_map(|extra| (&**extra as &dyn Any).downcast_ref())
    }

    /// Where a field was written; failing that, where the card was.
    pub(crate) fn place_of(&self, field: Field) -> Place {
        self.place_of_item(field, 0)
    }

    /// Where the bytes `mark` of a `line` of its rules text were written, or else the text.
    pub(crate) fn place_in_text(&self, line: &str, mark: Range<usize>) -> Place {
        let found = self.places.text.as_ref().and_then(|passage| passage.find(line, mark));
        found.unwrap_or_else(|| self.place_of(Field::Text))
    }

    /// Where item number `index` of a list was written; failing that, where the card was.
    pub(crate) fn place_of_item(&self, field: Field, index: usize) -> Place {
        self.places.get(field, index).unwrap_or(&self.place).clone()
    }
}
