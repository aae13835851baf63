//! The elements that are modifiers.

use super::element::{Element, Elements};
use super::hidden_state::DefaultSubject::Tested;
use crate::codec::firemox::codes::Table;
use crate::codec::firemox::layout::{Modifier::*, *};
use crate::report::Finding;
use crate::wire::Node;

const MODIFIERS: Elements<Modifier> = &[
    ("ability-modifier", |e| AbilityModifier {
        shared: head(e),
        operation: {
            let said = ["remove", "clear"].into_iter().find(|it| e.says("operation", it));
            Operation(e.code(Table::Operation, said.unwrap_or("add")))
        },
        abilities: match e.has_attribute("ref") {
            true => vec![e.boxed(e.referenced_ability())].into(),
            false => e.children_of("abilities").map(Element::ability).collect(),
        },
    }),
    ("additional-cost-modifier", |e| AdditionalCostModifier {
        shared: head(e),
        test: e.test_in("test"),
        cost: e.actions_in("cost"),
    }),
    ("color-modifier", |e| ColorModifier {
        shared: head(e),
        operation: e.operation("or"),
        colors: if e.says("operation", "clear") { 0.into() } else { e.operand("color") },
    }),
    ("controller-modifier", |e| ControllerModifier {
        shared: head(e),
        player: e.subject("player"),
    }),
    ("idcard-modifier", |e| IdcardModifier {
        shared: head(e),
        operation: e.operation("or"),
        types: if e.says("operation", "clear") { 0.into() } else { e.operand("idcard") },
    }),
    ("object", |e| ObjectModifier { object: e.name("name") }),
    ("playable-zone-modifier", |e| PlayableZoneModifier {
        shared: head(e),
        add: FlagOn((!e.says("lose", "true")).into()),
        playable_from: e.zone("zone"),
    }),
    ("property-modifier", |e| PropertyModifier {
        shared: head(e),
        add: FlagOn((!e.says("operation", "remove")).into()),
        property: e.operand("property"),
    }),
    ("register-indirection", register_indirection),
    ("register-modifier", register_modifier),
    ("static-modifier", static_modifier),
];

pub(super) fn head(e: Element) -> ModifierHead {
    ModifierHead {
        name: e.name("name"),
        live_update: FlagOn(e.flag("live-update", true)),
        zone: e.home("activation-zone"),
        condition: e.about(Tested, || e.test_in("while")),
        linked: FlagOff(e.flag("linked", false)),
        until: e.until(),
        layer: Layer(e.word_or("layer", Table::Layer, "normal")),
    }
}

pub(super) fn register_indirection(e: Element) -> Modifier {
    RegisterIndirection {
        shared: head(e),
        index: e.operand("index"),
        value: e.operand("value"),
        operation: e.operation("set"),
    }
}

fn register_modifier(e: Element) -> Modifier {
    if let Some(word) = e.attribute("operation").filter(|it| matches!(&**it, "set" | "clear")) {
        let message = format!("a `<register-modifier>` cannot `{}`", word.text);
        word.report(Finding::error(message).help("write `<register-indirection>`"));
    }
    RegisterModifier {
        shared: head(e),
        index: e.operand("index"),
        value: e.operand("value"),
        operation: e.operation("any"),
    }
}

pub(super) fn static_modifier(e: Element) -> Modifier {
    fn linked(e: Element) -> Element {
        e.edit().set_attribute(e.id, "linked", "true".into());
        e
    }
    StaticModifier {
        shared: head(linked(e)),
        filter_zone: e.home("filter-zone"),
        modifiers: e.part("modifiers").children().filter_map(|it| linked(it).modifier()).collect(),
    }
}

impl Element<'_> {
    pub(super) fn modifier(self) -> Option<Node<Modifier>> {
        self.node("modifier", MODIFIERS)
    }
}
