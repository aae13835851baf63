//! What the game's loader would make of records that are well formed.

use std::any::Any;
use std::collections::{HashMap, HashSet};

use crate::codec::firemox::Revision;
use crate::codec::firemox::codes::{Bank, CODES, Table};
use crate::codec::firemox::layout::*;
use crate::codec::firemox::tables::Tables;
use crate::codec::firemox::values::{Coded, MAX_STRING, Name};
use crate::report::{Finding, did_you_mean};
use crate::wire::node::{Family, Inspector, Path, Walk};
use crate::wire::{Latin1, Slot};

/// The most objections to one card or section. One would do to stop the game.
const MOST_OBJECTIONS: usize = 1000;
/// How many objections get a suggestion, each of which costs a search.
const MOST_SUGGESTIONS: usize = 1000;
/// The registers of an ability that an action creates.
const ABILITY_REGISTERS: usize = 2;

/// A reason why the game cannot load a card or a section.
pub(crate) struct Objection {
    /// The path of the field within it.
    pub(crate) path: String,
    pub(crate) finding: Finding,
}

impl Objection {
    /// An objection to a card's name, which is no field of its record.
    pub(crate) fn to_name(reason: String) -> Self {
        Self { path: String::new(), finding: Finding::error(reason).help("shorten the name") }
    }
}

/// Goes through a file in its order, as the loader does: a name counts only once it is defined.
pub(crate) struct Loader<'a> {
    tables: &'a Tables,
    /// Whether it is shown every section, and so can tell that a name is not defined.
    sees_all_rules: bool,
    /// How many values each Java enum has, in the order of [`Table`].
    enum_sizes: Vec<u16>,
    tests: HashSet<Latin1>,
    objects: HashSet<Latin1>,
    abilities: HashMap<Latin1, Class>,
    deck_constraints: HashSet<String>,
    objections: Vec<Objection>,
    suggestions: usize,
}

/// The kinds of ability that the loader tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Triggered,
    Activated,
    System,
    Unknown,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(tables: &'a Tables, sees_all_rules: bool) -> Self {
        let enums = CODES.codes.iter().filter(|(table, _)| table.is_enum());
        let this = Latin1::try_from("this").map(|this| (this, Class::Unknown));
        Self {
            tables,
            sees_all_rules,
            enum_sizes: enums.map(|(_, listed)| listed.entries().len() as u16).collect(),
            tests: HashSet::new(),
            objects: HashSet::new(),
            abilities: this.into_iter().collect(),
            deck_constraints: HashSet::from(["none".to_owned()]),
            objections: Vec::new(),
            suggestions: 0,
        }
    }

    pub(crate) fn load_section(&mut self, section: &Section) -> Vec<Objection> {
        Walk::new(self.tables, self).node(Slot::field(""), section, ());
        std::mem::take(&mut self.objections)
    }

    pub(crate) fn load_card(&mut self, record: &CardRecord) -> Vec<Objection> {
        Walk::new(self.tables, self).row(Slot::field(""), record);
        std::mem::take(&mut self.objections)
    }

    pub(crate) fn has_ability(&self, name: &Name) -> bool {
        self.abilities.contains_key(&name.0)
    }

    #[cold]
    fn object(&mut self, (path, field): (&Path, &'static str), finding: Finding) {
        if self.objections.len() < MOST_OBJECTIONS {
            self.objections.push(Objection { path: path.spell(field), finding });
        }
    }

    fn refuse(&mut self, path: &Path, field: &'static str, message: impl Into<String>) {
        self.object((path, field), Finding::error(message));
    }

    /// A kind of node that the compiler writes one way and the loader reads another, or not at all.
    fn misread<K: Family<Tables>>(&mut self, node: &K, path: &Path, how: &str) {
        let message = format!("`{}` is misread: the loader {how}", node.kind().name());
        self.object((path, ""), Finding::error(message).help("say it with other nodes"));
    }

    #[cold]
    fn undefined(
        &mut self,
        at: (&Path, &'static str),
        noun: &str,
        name: &Name,
        known: fn(&Self) -> Vec<&Latin1>,
    ) {
        if !self.sees_all_rules && !name.is_empty() {
            return;
        }
        let message = match name.is_empty() {
            true => format!("the name of the {noun} is empty"),
            false => format!("the {noun} `{name}` is not defined"),
        };
        self.suggestions += 1;
        let known = if self.suggestions <= MOST_SUGGESTIONS { known(self) } else { Vec::new() };
        let mut known: Vec<_> = known.into_iter().map(Latin1::to_string).collect();
        known.sort();
        let finding = Finding::error(message)
            .help(format!("the rules must define each {noun} before it is used"));
        self.object(
            at,
            finding.help(did_you_mean(&name.to_string(), known.iter().map(String::as_str))),
        );
    }

    fn need_object(&mut self, path: &Path, name: &Name) {
        if !self.objects.contains(&name.0) {
            self.undefined((path, "object"), "object", name, |loader| {
                loader.objects.iter().collect()
            });
        }
    }

    fn class(&self, ability: &Ability) -> Class {
        match ability {
            Ability::ActivatedAbility { .. } | Ability::ActivatedAbilityPlayer { .. } => {
                Class::Activated
            }
            Ability::SystemAbility { .. } => Class::System,
            Ability::ReferencedAbility { name } => {
                self.abilities.get(&name.0).copied().unwrap_or(Class::Unknown)
            }
            _ => Class::Triggered,
        }
    }

    fn ability(&mut self, ability: &Ability, path: &Path) {
        let Ability::ReferencedAbility { name } = ability else { return };
        match self.abilities.get(&name.0) {
            Some(Class::System) => self.refuse(
                path,
                "name",
                format!("`{name}` is a system ability, which cannot be referred to"),
            ),
            Some(_) => {}
            None => self.undefined((path, "name"), "shared ability", name, |loader| {
                loader.abilities.keys().collect()
            }),
        }
    }

    fn action(&mut self, action: &Action, path: &Path) {
        use Action::*;
        match action {
            AddObject { object, .. } => self.need_object(path, object),
            AttachList { .. } => {
                self.misread(action, path, "does not read the test that the compiler writes")
            }
            Pile { .. } => self.misread(
                action,
                path,
                "expects a player and a text that the compiler does not write",
            ),
            CreateAbility { registers, ability, .. } => {
                if registers.len() > ABILITY_REGISTERS {
                    self.refuse(
                        path,
                        "registers",
                        format!("an ability has only {ABILITY_REGISTERS} registers"),
                    );
                }
                if matches!(self.class(ability), Class::Activated | Class::System) {
                    self.refuse(
                        path,
                        "ability",
                        "only a triggered or replacement ability can be created",
                    );
                }
            }
            InputNumber { store, .. }
            | InputColor { store, .. }
            | InputZone { store, .. }
            | InputProperty { store, .. }
                if !store.kind().name().starts_with("modify-") =>
            {
                self.refuse(
                    path,
                    "store",
                    "the answer must be stored by an action that modifies a register",
                );
            }
            _ => {}
        }
    }

    fn test(&mut self, test: &Test, path: &Path) {
        match test {
            Test::ReferencedTest { name } if !self.tests.contains(&name.0) => {
                self.undefined((path, "name"), "shared test", name, |loader| {
                    loader.tests.iter().collect()
                });
            }
            Test::Xor { .. } => self.misread(
                test,
                path,
                "expects two tests where the compiler writes two expressions",
            ),
            Test::HasAction { name, .. } if name.is_empty() => {
                self.refuse(path, "name", "the name of the action is empty")
            }
            _ => {}
        }
    }

    fn event(&mut self, event: &Event, path: &Path) {
        match event {
            Event::ArrangedZone { .. } => {
                self.misread(event, path, "expects a test that the compiler does not write")
            }
            Event::ModifiedOwner { .. } | Event::AttachedTo { .. } => {
                self.misread(event, path, "does not know that event")
            }
            _ => {}
        }
    }

    /// Numbers that the loader uses as positions in its arrays.
    fn section(&mut self, section: &Section, path: &Path) {
        let known_phases = self.tables.entries(Table::Phase).count();
        let mut within = |field, mut numbers: Vec<u8>, limit: usize| {
            numbers.retain(|&number| usize::from(number) >= limit);
            if let Some(number) = numbers.first() {
                self.refuse(
                    path,
                    field,
                    format!(
                        "{number} is out of range: the game has room only for numbers below {limit}"
                    ),
                );
            }
        };
        match section {
            Section::ColoredMana { pictures, .. } => {
                within(
                    "pictures",
                    pictures.iter().map(|it| it.color.0).collect(),
                    Bank::Pool.len(Revision::A).into(),
                );
            }
            Section::OtherMana { pictures, hybrid, .. } => {
                within("pictures", pictures.iter().map(|it| it.amount.0).collect(), pictures.len());
                let hybrid =
                    hybrid.iter().flat_map(|it| it.pictures.iter().chain(&it.phyrexian_pictures));
                within(
                    "hybrid",
                    hybrid.map(|it| it.mana.0).collect(),
                    Bank::Cost.len(Revision::B).into(),
                );
            }
            Section::Phases { phases } => {
                within("phases", phases.iter().map(|it| it.code.0).collect(), phases.len());
            }
            Section::Turn { phases, first_position } => {
                within("phases", phases.iter().map(|it| it.0).collect(), known_phases);
                within("first_position", vec![first_position.0], phases.len());
            }
            _ => {}
        }
    }
}

impl Inspector for Loader<'_> {
    #[inline]
    fn enter<T: Any>(&mut self, value: &T, path: &Path) {
        let value: &dyn Any = value;
        if let Some(&Coded(table, code)) = value.downcast_ref() {
            if self.enum_sizes.get(table as usize).is_some_and(|&size| code >= size) {
                self.refuse(path, "", format!("{code} is not a value that the game knows here"));
            }
        } else if let Some(text) = value.downcast_ref::<Latin1>() {
            if let Some(message) = overlong(text) {
                self.object((path, ""), Finding::error(message).help("shorten it"));
            }
        } else if let Some(ability) = value.downcast_ref() {
            self.ability(ability, path);
        } else if let Some(action) = value.downcast_ref() {
            self.action(action, path);
        } else if let Some(test) = value.downcast_ref() {
            self.test(test, path);
        } else if let Some(event) = value.downcast_ref() {
            self.event(event, path);
        } else if let Some(Modifier::ObjectModifier { object }) = value.downcast_ref() {
            self.need_object(path, object);
        } else if let Some(
            half @ (Expression::AddRounded { .. } | Expression::AddTruncated { .. }),
        ) = value.downcast_ref()
        {
            self.misread(half, path, "expects two operands where the compiler writes one");
        } else if let Some(minus @ IntListAction::Minus { .. }) = value.downcast_ref() {
            self.misread(minus, path, "does not know that operation on number lists");
        } else if let Some(remove @ ObjectMapAction::Remove { .. }) = value.downcast_ref() {
            self.misread(
                remove,
                path,
                "takes the object that the compiler writes for the start of the key",
            );
        } else if let Some(Until { lost: lost @ 1.., .. }) = value.downcast_ref() {
            let counted = u16::from(*lost) + 1;
            self.refuse(
                path,
                "",
                format!(
                    "{counted} events are counted, but the game's compiler wrote only the first"
                ),
            );
        } else if let Some(SharedAbility { name, .. }) = value.downcast_ref() {
            // A shared ability may refer to itself.
            self.abilities.insert(name.0.clone(), Class::Unknown);
        } else if let Some(ObjectPart { modifier, .. }) = value.downcast_ref() {
            if modifier.object_name().is_none() {
                self.refuse(
                    path,
                    "modifier",
                    format!("an object cannot hold a `{}`", modifier.kind().name()),
                );
            }
        } else if let Some(DeckConstraint { name, parent, .. }) = value.downcast_ref() {
            if !parent.is_empty()
                && !self.deck_constraints.contains(&parent.to_string().to_lowercase())
            {
                self.undefined((path, "parent"), "deck constraint", parent, |_| Vec::new());
            }
            self.deck_constraints.insert(name.to_string().to_lowercase());
        } else if let Some(Task::Attribute { style, .. }) = value.downcast_ref() {
            if !matches!(
                style.as_bytes(),
                b"link" | b"string" | b"text" | b"Link" | b"String" | b"Text"
            ) {
                self.refuse(
                    path,
                    "style",
                    format!("the style `{style}` is none of `link`, `string` and `text`"),
                );
            }
        } else if let Some(section) = value.downcast_ref() {
            self.section(section, path);
        }
    }

    #[inline]
    fn leave<T: Any>(&mut self, value: &T, _: &Path) {
        let value: &dyn Any = value;
        if let Some(SharedTest { name, .. }) = value.downcast_ref() {
            self.tests.insert(name.0.clone());
        } else if let Some(SharedAbility { name, ability }) = value.downcast_ref() {
            self.abilities.insert(name.0.clone(), self.class(ability));
        } else if let Some(Object { parts }) = value.downcast_ref() {
            let name = parts.0.first().and_then(|part| part.modifier.object_name());
            self.objects.extend(name.map(|name| name.0.clone()));
        }
    }
}

/// Why the loader would refuse this string, if it would.
pub(crate) fn overlong(text: &Latin1) -> Option<String> {
    let length = text.as_bytes().len();
    (length > MAX_STRING).then(|| {
        format!("this string has {length} bytes, and the game's loader takes at most {MAX_STRING}")
    })
}
