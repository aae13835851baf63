//! The rules: the sections that stand before the cards.

use super::*;
use crate::wire::Slot;
use crate::wire::node::Family;

pub type PlayerRegisters = Values<RegisterValue, { Bank::PlayerRegisters as u8 }>;

tagged! {
    with tables: Tables, also tree;

    /// Each stands once, in this order, and has no id byte. Number 6 is the offset of the cards.
    #[non_exhaustive]
    pub enum Section: u8 as "section" {
        1 Header { name: Name, version: Str, author: Str, comment: Str },
        2 DatabaseProperties { properties: List<DatabaseProperty> },
        3 Art { url: Str, back_picture: Str, damage_picture: Str, licence: Prose },
        4 ColoredMana { url: Str, big_url: Str, pictures: Vec<ColorPictures> => times(5) },
        5 OtherMana {
            url: Str,
            big_url: Str,
            unknown_picture: Str,
            pictures: List<AmountPicture>,
            hybrid: Option<HybridMana> => when(tables.is_revision_b()),
        },
        7 DeckConstraints {
            lowest_property: PropertyValue,
            highest_property: PropertyValue,
            master: Amount,
            constraints: List<DeckConstraint>,
        },
        8 Zones { zones: List<ExtraZone> },
        9 DefaultZone { zone: Zone },
        10 SharedTests { tests: List<SharedTest> },
        11 Actions { url: Str, pictures: List<ActionPicture>, constraints: List<ActionConstraint> },
        12 Objects { objects: List<Object> },
        13 SharedAbilities { abilities: List<SharedAbility> },
        14 DamageTypes { types: List<NamedCode> },
        15 Display { states: List<StatePicture>, tooltips: List<Tooltip> },
        16 Names {
            types: List<NamedCode>,
            properties: List<PropertyName, u16>,
            pictures: List<PropertyPicture, u16>,
        },
        17 Players {
            first_player: PlayerRegisters,
            second_player: PlayerRegisters,
            abort_zone: Zone,
            additional_costs: List<AdditionalCost>,
        },
        18 Phases { phases: List<PhaseType> },
        19 Turn { phases: List<Phase>, first_position: Byte },
        20 System { abilities: List<Node<Ability>>, modifiers: List<Node<Modifier>> },
        21 TaskPane { items: List<Node<Task>> },
        22 PlaySectors { sectors: List<Sector> },
    }

    /// An item of the panel that shows a card's details.
    #[non_exhaustive]
    pub enum Task: u8 as "task pane item" {
        0 Element { title: Str, items: List<Node<Task>> },
        1 Attribute { style: Name, title: Str, property: Name },
    }
}

record! {
    with tables: Tables, also tree;

    pub struct DatabaseProperty { storage: PropertyType, name: Name }
    pub struct ColorPictures { color: ManaKind, picture: Str, big_picture: Str }
    pub struct AmountPicture { amount: Byte, picture: Str }
    pub struct ManaPicture { mana: ManaKind, picture: Str }

    pub struct HybridMana {
        url: Str,
        pictures: Vec<ManaPicture> => times(15),
        phyrexian_url: Str,
        phyrexian_pictures: Vec<ManaPicture> => times(5),
    }

    pub struct DeckConstraint { name: Name, parent: Name, test: Node<Test> }

    /// The first has the number 2.
    pub struct ExtraZone { name: Name, layout_class: Str, your_place: Str, opponent_place: Str }

    pub struct SharedTest { name: Name, test: Node<Test> }
    pub struct ActionPicture { action: Name, picture: Str }

    /// A test that joins the event of every ability whose cost has this action.
    pub struct ActionConstraint { action: Node<Action>, operation: Operation, test: Node<Test> }

    /// Something that can be put on a card, such as a counter. It has its first modifier's name.
    pub struct Object { parts: Chain<ObjectPart> }
    pub struct ObjectPart { modifier: Node<Modifier>, painted: FlagOn }

    pub struct SharedAbility { name: Name, ability: Node<Ability> }
    pub struct NamedCode { name: Name, code: Word }
    pub struct PropertyName { code: Word, name: Name }
    pub struct PropertyPicture { property: Property, picture: Str }

    pub struct StatePicture {
        picture: Str,
        name: Name,
        state: Word,
        index: CardRegister,
        x: Signed,
        y: Signed,
        width: Signed,
        height: Signed,
        test: Node<Test>,
    }

    /// What the tooltip of a card that passes the test shows.
    pub struct Tooltip {
        size: FlagOff,
        states: FlagOff,
        types: FlagOff,
        colors: FlagOff,
        properties: FlagOff,
        damage: FlagOff,
        test: Node<Test>,
    }

    pub struct AdditionalCost { test: Node<Test>, cost: Actions }

    /// A phase, and what each player may play in it: on an empty stack, and in response.
    pub struct PhaseType {
        name: Name,
        code: Byte,
        you_start: Types,
        opponent_starts: Types,
        you_respond: Types,
        opponent_responds: Types,
    }

    pub struct Sector { test: Node<Test>, place: Str }
}

impl Section {
    pub(crate) const NAMES: u8 = 16;
    /// The sections that define names, each after those whose names it uses.
    pub(crate) const NAMING: [u8; 4] = [Self::NAMES, 8, 14, 18];

    /// The number of each, in file order.
    pub(crate) fn all() -> impl Iterator<Item = u8> {
        Self::kinds().iter().map(|kind| kind.id)
    }

    /// The place of the section `id` in the file.
    pub(crate) fn slot(id: u8) -> Slot {
        Slot::field(Self::kind_of(id).name())
    }
}
