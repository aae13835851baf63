//! The elements that are modifiers.

use super::draft::Draft;
use super::element::Element;
use super::operand::{Operand, PendingOperand};
use super::table::{Elements, Row, row};
use crate::codec::firemox::codes::Table;
use crate::codec::firemox::layout::{Modifier::*, *};
use crate::report::Finding;
use crate::wire::{List, Node};

const MODIFIERS: Elements<Modifier> = &[
    row!("ability-modifier" => AbilityModifier {
        shared: modifier_head(),
        operation: ability_operation(),
        abilities: granted_abilities(),
    }),
    row!("additional-cost-modifier" => AdditionalCostModifier {
        shared: modifier_head(),
        test: test_in("test"),
        cost: actions_in("cost"),
    }),
    row!("color-modifier" => ColorModifier {
        shared: modifier_head(),
        operation: operation("or"),
        colors: operand_unless_cleared("color"),
    }),
    row!("controller-modifier" => ControllerModifier {
        shared: modifier_head(),
        player: subject("player"),
    }),
    row!("idcard-modifier" => IdcardModifier {
        shared: modifier_head(),
        operation: operation("or"),
        types: operand_unless_cleared("idcard"),
    }),
    row!("object" => ObjectModifier { object: name("name") }),
    row!("playable-zone-modifier" => PlayableZoneModifier {
        shared: modifier_head(),
        add: unless("lose", "true") as FlagOn,
        playable_from: zone("zone"),
    }),
    row!("property-modifier" => PropertyModifier {
        shared: modifier_head(),
        add: unless("operation", "remove") as FlagOn,
        property: operand("property"),
    }),
    REGISTER_INDIRECTION,
    row!("register-modifier" => RegisterModifier {
        shared: modifier_head(),
        index: operand("index"),
        value: operand("value"),
        operation: relative_operation(),
    }),
    STATIC_MODIFIER,
];

pub(super) const REGISTER_INDIRECTION: Row<Modifier> = row!("register-indirection" => RegisterIndirection {
    shared: modifier_head(),
    index: operand("index"),
    value: operand("value"),
    operation: operation("set"),
});

pub(super) const STATIC_MODIFIER: Row<Modifier> = row!("static-modifier" => StaticModifier {
    shared: linked_head(),
    filter_zone: home("filter-zone"),
    modifiers: linked_modifiers(),
});

impl Element<'_> {
    pub(super) fn modifier(self) -> Option<Node<Modifier>> {
        self.node("modifier", MODIFIERS)
    }

    /// Its children.
    pub(super) fn modifier_list(self) -> List<Node<Modifier>> {
        self.children().filter_map(Self::modifier).collect()
    }

    pub(super) fn modifier_head(self) -> ModifierHead {
        ModifierHead {
            name: self.name("name"),
            live_update: FlagOn(self.flag("live-update", true)),
            zone: self.home("activation-zone"),
            condition: self.filter_in("while"),
            linked: FlagOff(self.flag("linked", false)),
            until: self.until(),
            layer: Layer(self.word_or("layer", Table::Layer, "normal")),
        }
    }

    /// A static modifier and those inside it are linked, whatever they say.
    fn linked(self) -> Self {
        self.edit().set_attribute(self.id, "linked", "true".into());
        self
    }

    fn linked_head(self) -> ModifierHead {
        self.linked().modifier_head()
    }

    fn linked_modifiers(self) -> List<Node<Modifier>> {
        self.part("modifiers").children().filter_map(|it| it.linked().modifier()).collect()
    }

    fn ability_operation(self) -> Operation {
        let said = ["remove", "clear"].into_iter().find(|it| self.says("operation", it));
        Operation(self.code(Table::Operation, said.unwrap_or("add")))
    }

    fn granted_abilities(self) -> List<Node<Ability>> {
        match self.has_attribute("ref") {
            true => vec![self.boxed(self.referenced_ability())].into(),
            false => self.children_of("abilities").map(Self::ability).collect(),
        }
    }

    fn operand_unless_cleared<T: Operand>(self, name: &'static str) -> T {
        if self.says("operation", "clear") {
            PendingOperand::Number(0).into_operand()
        } else {
            self.operand(name)
        }
    }

    fn relative_operation(self) -> Operation {
        let word = self.attribute("operation");
        if let Some(word) = word.filter(|it| matches!(&**it, "set" | "clear")) {
            let message = format!("a `<register-modifier>` cannot `{}`", word.text);
            word.report(Finding::error(message).help("write `<register-indirection>`"));
        }
        self.operation("any")
    }
}

impl Draft<'_> {
    pub(super) fn modifier(&mut self, modifier: &Modifier) {
        self.node(MODIFIERS, modifier);
    }

    pub(super) fn modifier_list(&mut self, modifiers: &[Node<Modifier>]) {
        modifiers.iter().for_each(|modifier| self.modifier(modifier));
    }

    fn modifier_head(&mut self, head: &ModifierHead) {
        self.name("name", &head.name);
        self.flag("live-update", true, &head.live_update.0);
        self.home("activation-zone", &head.zone);
        self.filter_in("while", &head.condition);
        self.flag("linked", false, &head.linked.0);
        self.until(&head.until);
        self.word_or("layer", Table::Layer, "normal", &head.layer.0);
    }

    fn linked_head(&mut self, head: &ModifierHead) {
        self.modifier_head(head);
    }

    fn linked_modifiers(&mut self, modifiers: &[Node<Modifier>]) {
        self.part("modifiers", |list| list.modifier_list(modifiers));
    }

    fn ability_operation(&mut self, operation: &Operation) {
        self.operation("add", operation);
    }

    fn granted_abilities(&mut self, abilities: &[Node<Ability>]) {
        self.child("abilities", |list| abilities.iter().for_each(|it| list.ability(it)));
    }

    fn operand_unless_cleared<T: Operand>(&mut self, name: &'static str, operand: &T) {
        if !self.says("operation", "clear") {
            self.operand(name, operand);
        }
    }

    fn relative_operation(&mut self, operation: &Operation) {
        self.operation("any", operation);
    }
}
