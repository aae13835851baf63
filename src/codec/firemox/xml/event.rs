//! The elements that are events.

use super::element::{Element, Elements};
use super::log::MISWRITTEN;
use crate::codec::firemox::codes::Table;
use crate::codec::firemox::layout::{Event::*, *};
use crate::report::Finding;
use crate::wire::Node;

const EVENTS: Elements<Event> = &[
    ("arranged-zone", |e| ArrangedZone { zone: home(e), arranged: e.zone("zone") }),
    ("assigned-damage", |e| DealtingDamage {
        shared: trigger(e, "test"),
        damage: e.operand_or("type", "damage-any"),
        source_test: e.test_in("source-test"),
        destination_test: e.test_in("destination-test"),
    }),
    ("attached-to", |e| AttachedTo {
        shared: trigger(e, "attached-test"),
        by_test: e.test_in("by-test"),
    }),
    ("become-tapped", |e| BecomingTapped { shared: trigger(e, "test") }),
    ("become-untapped", |e| BecomingUntapped { shared: trigger(e, "test") }),
    ("before-phase", |e| {
        let (shared, (filter, phase)) = (trigger(e, "test"), e.phase());
        BeforePhase { shared, filter, phase }
    }),
    ("beginning-of-phase", |e| {
        let (shared, (filter, phase)) = (trigger(e, "test"), e.phase());
        BeginningPhase { shared, filter, phase }
    }),
    ("casting", |e| Casting { shared: trigger(e, "test") }),
    ("catch-exception", |e| Exception { shared: trigger(e, "test"), name: e.name("name") }),
    ("declared-attacking", |e| DeclaredAttacking { shared: trigger(e, "test") }),
    ("declared-blocking", |e| DeclaredBlocking {
        shared: trigger(e, "blocking-test"),
        attacker_test: e.test_in("attacking-test"),
    }),
    ("detached", |e| DetachedCard {
        shared: trigger(e, "detached-test"),
        from_test: e.test_in("from-test"),
    }),
    ("end-of-phase", |e| {
        let (shared, (filter, phase)) = (trigger(e, "test"), e.phase());
        Eop { shared, filter, phase }
    }),
    ("faced-down", |e| FacedDown { shared: trigger(e, "test") }),
    ("faced-up", |e| FacedUp { shared: trigger(e, "test") }),
    ("given-mana", |e| GivenMana {
        shared: trigger(e, "source-test"),
        player_test: e.test_in("player-test"),
        color: e.operand("color"),
    }),
    ("lethal-damage", |e| LethalDamage { shared: trigger(e, "test") }),
    ("losing-game", |e| LosingGame { shared: trigger(e, "test") }),
    ("modified-color", |e| ModifiedIdcolor {
        shared: trigger(e, "test"),
        colors: e.misnamed_operand("color", Some(Table::Colors)).into_operand(),
    }),
    ("modified-controller", |e| ModifiedController { shared: trigger(e, "test") }),
    ("modified-idcard", |e| ModifiedIdcard {
        shared: trigger(e, "test"),
        types: e.operand("idcard"),
    }),
    ("modified-owner", |e| ModifiedOwner { shared: trigger(e, "test") }),
    ("modified-property", |e| ModifiedProperty {
        shared: trigger(e, "test"),
        property: e.operand("property"),
    }),
    ("modified-register", modified_register),
    ("moved-card", |e| MovingCard {
        shared: trigger(e, "source-test"),
        destination_test: e.test_in("destination-test"),
    }),
    ("targeted", |e| Targeted {
        shared: trigger(e, "source-test"),
        destination_test: e.test_in("destination-test"),
    }),
    ("update-life", |e| UpdateLife { shared: trigger(e, "test") }),
    ("update-toughness", |e| UpdateToughness { shared: trigger(e, "test") }),
];

/// An event has the zone of its ability.
fn home(e: Element) -> Home {
    Home(e.parent().map_or(0, |ability| ability.zone("zone").0))
}

fn trigger(e: Element, test: &'static str) -> Trigger {
    Trigger { zone: home(e), test: e.test_in(test) }
}

fn modified_register(e: Element) -> Event {
    let (shared, destination_test) = (trigger(e, "source-test"), e.test_in("destination-test"));
    let (operation, register) = (e.operation("any"), e.register("register"));
    let index = e.operand("index");
    if !e.has_attribute("index-sup") {
        return ModifiedRegister { shared, destination_test, operation, register, index };
    }
    let last_index = e.operand("index-sup");
    ModifiedRegisterRange { shared, destination_test, operation, register, index, last_index }
}

impl Element<'_> {
    /// The event that is its first child, not counting a `<text>` if it `may_have_text`.
    pub(super) fn event(self, may_have_text: bool) -> Node<Event> {
        let first = self.peek_children().find(|it| !may_have_text || it.tag() != "text");
        if first.is_none() {
            self.lacks("an event", "write one as its first child, such as `<end-of-phase>`");
        }
        let event = first.and_then(|it| self.take(it.id).node("event", EVENTS));
        event.unwrap_or_else(|| NeverActivated {}.into())
    }

    /// Its child `<until>`. The game's compiler counts every child of that, and writes the first.
    pub(super) fn until(self) -> Until {
        let Some(until) = self.child("until") else { return Until { first: None, lost: 0 } };
        self.edit().set_attribute(until.id, "zone", "play".into());
        let count = until.children().count();
        let lost = u8::try_from(count.saturating_sub(1)).unwrap_or_else(|_| {
            let finding = Finding::error("a count of more than 255 wraps around").kind(MISWRITTEN);
            until.report(finding.help("keep only one event"));
            u8::MAX
        });
        Until { first: (count > 0).then(|| until.event(true)), lost }
    }
}
