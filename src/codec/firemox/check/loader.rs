//! What the game's loader would make of records that are well formed.

use std::any::Any;

use encoding_rs::mem::decode_latin1;
use foldhash::{HashMap, HashSet};

use super::broken::{broken, needs_attachment, unoffered_equip};
use super::evaluation::{early_repeats, needs_game, unknown_class, unknown_method};
use super::finding::{DEFINED_TWICE, FieldFinding, Findings, SHORTEN, UNDEFINED_OBJECT};
use super::misread::misread;
use super::play::{self, RecordCheck};
use super::positions::out_of_range;
use super::tokens::Tokens;
use crate::codec::firemox::casting::{Casts, HAND, HandAbility};
use crate::codec::firemox::codes::CODES;
use crate::codec::firemox::layout::*;
use crate::codec::firemox::tables::Tables;
use crate::codec::firemox::values::{Coded, MAX_STRING, Name};
use crate::report::{Finding, Severity, did_you_mean};
use crate::wire::node::{Family, Inspector, Node, Path, Walk};
use crate::wire::{Latin1, Slot};

/// How many findings get a suggestion, each of which costs a search.
const MOST_SUGGESTIONS: usize = 1000;
/// The registers of an ability that an action creates.
const ABILITY_REGISTERS: usize = 2;

/// Goes through a file in its order, as the loader does: a name counts only once it is defined.
/// The same walk finds what goes wrong in play.
#[derive(Clone)]
pub(crate) struct Loader<'a> {
    tables: &'a Tables,
    /// Whether it is shown every section, and so can tell that a name is not defined.
    sees_all_rules: bool,
    /// How many values each Java enum has, in the order of their tables.
    enum_sizes: Vec<u16>,
    /// For each shared test, whether it holds only for a card that is attached.
    tests: HashMap<Latin1, bool>,
    objects: HashSet<Latin1>,
    /// Also those that are defined further on.
    all_objects: HashSet<Latin1>,
    abilities: HashMap<Latin1, (Class, Casts)>,
    deck_constraints: HashSet<String>,
    phases: usize,
    /// What the rules give to cards in a hand, as some games do in place of an ability on each.
    granted: Casts,
    records: RecordCheck<'a>,
    /// The tokens of the cards so far, if they are compared.
    tokens: Option<Tokens>,
    findings: Findings,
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

/// An ability that cannot be looked at gets the benefit of the doubt.
const UNKNOWN: (Class, Casts) = (Class::Unknown, Casts::AnyCard);

impl<'a> Loader<'a> {
    /// A loader that is yet to be shown `sections`, which are all that the file has.
    pub(crate) fn new<'s>(
        tables: &'a Tables,
        sections: impl IntoIterator<Item = &'s Section>,
    ) -> Self {
        let (mut count, mut all_objects) = (0, HashSet::default());
        for section in sections {
            count += 1;
            if let Section::Objects { objects } = section {
                all_objects.extend(objects.iter().filter_map(name_of).cloned());
            }
        }
        let enums = CODES.codes.iter().filter(|(table, _)| table.is_enum());
        let this = Latin1::try_from("this").map(|this| (this, UNKNOWN));
        Self {
            tables,
            sees_all_rules: count == Section::all().count(),
            all_objects,
            enum_sizes: enums.map(|(_, listed)| listed.entries().len() as u16).collect(),
            tests: HashMap::default(),
            tokens: None,
            objects: HashSet::default(),
            abilities: this.into_iter().collect(),
            deck_constraints: HashSet::from_iter(["none".to_owned()]),
            phases: 0,
            granted: Casts::Nothing,
            records: RecordCheck::new(tables),
            findings: Findings::default(),
            suggestions: 0,
        }
    }

    /// Makes it warn of a token that differs from one of the same name on an earlier card.
    pub(super) fn compare_tokens(&mut self) {
        self.tokens = Some(Tokens::default());
    }

    pub(crate) fn load_section(&mut self, section: &Section) -> Vec<FieldFinding> {
        Walk::new(self.tables, self).node(Slot::field(""), section, ());
        self.findings.take()
    }

    pub(crate) fn load_card(&mut self, record: &CardRecord) -> Vec<FieldFinding> {
        Walk::new(self.tables, self).row(Slot::field(""), record);
        let mut own = record.abilities.iter().map(|ability| self.casts(ability));
        // Most cards are cast by their first ability.
        let casts = own.try_fold(self.granted, |best, it| {
            Some(best.max(it)).filter(|&it| it < Casts::AnyCard)
        });
        let casts = casts.unwrap_or(Casts::AnyCard);
        if let Some(finding) = play::uncastable(record, casts).filter(|_| self.sees_all_rules) {
            self.findings.add(finding, &|it| FieldFinding::new("abilities", it));
        }
        if record
            .attachment
            .0
            .as_ref()
            .is_some_and(|it| self.needs_attachment(&it.valid_attachment))
            && let Some(finding) = record.abilities.iter().find_map(|it| unoffered_equip(it))
        {
            self.findings.add(finding, &|it| FieldFinding::new("abilities", it));
        }
        self.findings.take()
    }

    /// The findings and the tokens of a card, with no regard to other cards. `None` if it has a
    /// name that is not defined: only the first of those in a file get suggestions.
    pub(super) fn load_card_alone(
        &mut self,
        record: &CardRecord,
    ) -> Option<(Vec<FieldFinding>, Tokens)> {
        self.suggestions = MOST_SUGGESTIONS;
        self.compare_tokens();
        let (findings, tokens) = (self.load_card(record), self.tokens.take()?);
        (self.suggestions == MOST_SUGGESTIONS).then_some((findings, tokens))
    }

    /// Whether none of `tokens` differs from an earlier one of its name.
    pub(super) fn agrees_with(&self, tokens: &Tokens) -> bool {
        self.tokens.as_ref().is_none_or(|earlier| earlier.agree_with(tokens))
    }

    /// Notes the tokens of a card that was loaded alone.
    pub(super) fn add_tokens(&mut self, tokens: Tokens) {
        if let Some(earlier) = &mut self.tokens {
            earlier.append(tokens);
        }
    }

    pub(crate) fn has_ability(&self, name: &Name) -> bool {
        self.abilities.contains_key(&name.0)
    }

    fn needs_attachment(&self, test: &Test) -> bool {
        needs_attachment(test, &|name| self.tests.get(&name.0) == Some(&true))
    }

    /// Cards get the later of two definitions, and the rules between them the earlier.
    fn defined_twice(&mut self, noun: &str, name: &Name, path: &Path) {
        let message = format!("the {noun} `{name}` is defined twice, and cards get only this one");
        let finding = Finding::warning(message).kind(DEFINED_TWICE);
        self.findings.push(path, "name", finding.help("remove or rename one of the two"));
    }

    fn refuse(&mut self, path: &Path, field: &'static str, message: impl Into<String>, help: &str) {
        self.findings.push(path, field, Finding::error(message).help(help));
    }

    /// An expression that the loader works out as soon as it has read it.
    fn evaluate(&mut self, path: &Path, field: &'static str, expression: Option<&Expression>) {
        if let Some(finding) = needs_game(expression, self.tables) {
            self.findings.push(path, field, finding);
        }
    }

    /// `None` if the name may be in a section that is lost.
    #[cold]
    fn undefined(
        &mut self,
        noun: &str,
        name: &Name,
        known: fn(&Self) -> Vec<&Latin1>,
    ) -> Option<Finding> {
        if !self.sees_all_rules && !name.is_empty() {
            return None;
        }
        let message = match name.is_empty() {
            true => format!("the name of the {noun} is empty"),
            false => format!("the {noun} `{name}` is not defined"),
        };
        self.suggestions += 1;
        let known = if self.suggestions <= MOST_SUGGESTIONS { known(self) } else { Vec::new() };
        let mut known: Vec<_> = known.iter().map(|it| decode_latin1(it.as_bytes())).collect();
        known.sort_unstable();
        let name = name.to_string();
        let closest = did_you_mean(&name, known.iter().map(|it| &**it));
        let shared_start =
            |it: &str| it.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
        let best = known.iter().map(|it| shared_start(it)).max();
        known.retain(|it| Some(shared_start(it)) == best);
        let examples: String = known.iter().take(3).map(|it| format!(" `{it}`,")).collect();
        let such_as = if examples.is_empty() { "" } else { " such as" };
        let help = format!(
            "name another {noun},{such_as}{examples} or define it in the rules before it is used"
        );
        Some(Finding::error(message).help(help).help(closest))
    }

    fn need(
        &mut self,
        (path, field): (&Path, &'static str),
        noun: &str,
        name: &Name,
        known: fn(&Self) -> Vec<&Latin1>,
    ) {
        if let Some(finding) = self.undefined(noun, name, known) {
            self.findings.push(path, field, finding);
        }
    }

    /// The loader looks up an object that is added. Others are only compared by name in play.
    fn object(&mut self, path: &Path, name: &Name, severity: Severity) {
        let defined = if severity == Severity::Error { &self.objects } else { &self.all_objects };
        if !defined.contains(&name.0)
            && let Some(mut finding) =
                self.undefined("object", name, |loader| loader.all_objects.iter().collect())
        {
            if severity == Severity::Warning {
                finding.message.push_str(", so no card ever has one");
                (finding.severity, finding.kind) = (severity, UNDEFINED_OBJECT);
            }
            self.findings.push(path, "object", finding);
        }
    }

    fn casts(&self, ability: &Ability) -> Casts {
        match ability {
            Ability::ReferencedAbility { name } => self.shared(name).1,
            _ => HandAbility::of(ability).map_or(Casts::Nothing, |ability| ability.casts()),
        }
    }

    /// The best of the abilities that these modifiers add to every card in a hand.
    fn granted_by(&self, modifiers: &[Node<Modifier>]) -> Casts {
        let granted = |modifier: &Node<Modifier>| match &**modifier {
            Modifier::AbilityModifier { abilities, .. } => {
                abilities.iter().map(|ability| self.casts(ability)).max()
            }
            Modifier::StaticModifier { shared, filter_zone, modifiers }
                if filter_zone.0 == HAND && matches!(*shared.condition, Test::True) =>
            {
                Some(self.granted_by(modifiers))
            }
            _ => None,
        };
        modifiers.iter().filter_map(granted).max().unwrap_or(Casts::Nothing)
    }

    fn shared(&self, name: &Name) -> (Class, Casts) {
        self.abilities.get(&name.0).copied().unwrap_or(UNKNOWN)
    }

    fn class(&self, ability: &Ability) -> Class {
        match ability {
            Ability::ActivatedAbility { .. } | Ability::ActivatedAbilityPlayer { .. } => {
                Class::Activated
            }
            Ability::SystemAbility { .. } => Class::System,
            Ability::ReferencedAbility { name } => self.shared(name).0,
            _ => Class::Triggered,
        }
    }

    fn ability(&mut self, ability: &Ability, path: &Path) {
        use Ability::*;
        if let Some((field, finding)) = broken(ability) {
            self.findings.push(path, field, finding);
        }
        let (cost, effects) = match ability {
            ReferencedAbility { name } => return self.reference(name, path),
            SystemAbility { effects, .. } => (None, effects),
            TriggeredAbility { cost, effects, .. }
            | TriggeredAbilitySet { cost, effects, .. }
            | ActivatedAbility { cost, effects, .. }
            | ActivatedAbilityPlayer { cost, effects, .. }
            | ReplacementAbility { cost, effects, .. } => (Some(cost), effects),
        };
        if let Some(cost) = cost {
            for (at, finding) in early_repeats(cost, self.tables) {
                self.findings.push_action(path, (format!("cost[{at}].times"), &cost[at]), finding);
            }
            play::hops(cost, effects.len(), (path, "cost"), &mut self.findings);
        }
        play::hops(effects, 0, (path, "effects"), &mut self.findings);
    }

    fn reference(&mut self, name: &Name, path: &Path) {
        match self.abilities.get(&name.0) {
            Some((Class::System, _)) => {
                let message = format!("`{name}` is a system ability, which cannot be referred to");
                self.refuse(path, "name", message, "make it a triggered ability");
            }
            Some(_) => {}
            None => self.need((path, "name"), "shared ability", name, |loader| {
                loader.abilities.keys().collect()
            }),
        }
    }

    fn expression(&mut self, expression: &Expression, path: &Path) {
        use Expression::*;
        let (field, finding) = match expression {
            Counter { object, on: Some(_), .. } => {
                return self.object(path, object, Severity::Warning);
            }
            StringMethod { method, .. } => ("method", unknown_method(method)),
            ObjectValue { class, .. } => ("class", unknown_class(class)),
            _ => return,
        };
        finding.into_iter().for_each(|finding| self.findings.push(path, field, finding));
    }

    fn action(&mut self, action: &Action, path: &Path) {
        use Action::*;
        match action {
            AddObject { object, .. } => self.object(path, object, Severity::Error),
            RemoveObject { object, .. } | MoveObject { object, .. } => {
                self.object(path, object, Severity::Warning)
            }
            CreateCard { card_name, card, .. } => {
                let clash =
                    self.tokens.as_mut().and_then(|it| it.add(card_name, &card.0, self.tables));
                clash
                    .into_iter()
                    .for_each(|finding| self.findings.push(path, "card_name", finding));
            }
            Target { hop: Some(hop), .. } => self.evaluate(path, "hop", hop.expression()),
            CreateAbility { registers, ability, .. } => {
                if registers.len() > ABILITY_REGISTERS {
                    self.refuse(
                        path,
                        "registers",
                        format!("an ability has only {ABILITY_REGISTERS} registers"),
                        "keep only the registers 0 and 1",
                    );
                }
                if matches!(self.class(ability), Class::Activated | Class::System) {
                    self.refuse(
                        path,
                        "ability",
                        "only a triggered or replacement ability can be created",
                        "add any other with `add-ability`",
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
                    "write one such as `modify-stack-register(0, set, 0)`",
                );
            }
            _ => {}
        }
    }

    fn test(&mut self, test: &Test, path: &Path) {
        match test {
            Test::ReferencedTest { name } if !self.tests.contains_key(&name.0) => {
                self.need((path, "name"), "shared test", name, |loader| {
                    loader.tests.keys().collect()
                });
            }
            Test::HasAction { name, .. } if name.is_empty() => self.refuse(
                path,
                "name",
                "the name of the action is empty",
                "write the `name` that the action has",
            ),
            _ => {}
        }
    }

    fn section(&mut self, section: &Section, path: &Path) {
        match section {
            Section::DeckConstraints { lowest_property, highest_property, master, .. } => {
                self.evaluate(path, "lowest_property", lowest_property.expression());
                self.evaluate(path, "highest_property", highest_property.expression());
                self.evaluate(path, "master", master.expression());
            }
            Section::Phases { phases } => self.phases = phases.len(),
            Section::System { modifiers, .. } => self.granted = self.granted_by(modifiers),
            _ => {}
        }
        let phases = if self.sees_all_rules { self.phases } else { usize::MAX };
        for (field, finding) in out_of_range(section, phases) {
            self.findings.push(path, field, finding);
        }
    }

    #[cold]
    fn unknown_code(&mut self, table: Table, code: u16, path: &Path) {
        let names: Vec<_> = self.tables.entries(table).map(|(_, name)| name).take(3).collect();
        let help = format!("write a name, such as `{}`", names.join("`, `"));
        self.refuse(path, "", format!("{code} is not a value that the game knows here"), &help);
    }
}

impl Inspector for Loader<'_> {
    #[inline]
    fn enter<T: Any>(&mut self, value: &T, path: &Path) {
        let value: &dyn Any = value;
        if let Some(finding) = misread(value) {
            self.findings.push(path, "", finding);
        } else if let Some(&Coded(table, code)) = value.downcast_ref() {
            if self.enum_sizes.get(table as usize).is_some_and(|&size| code >= size) {
                self.unknown_code(table, code, path);
            }
        } else if let Some(text) = value.downcast_ref::<Latin1>() {
            if let Some(message) = overlong(text) {
                self.findings.push(path, "", Finding::error(message).help(SHORTEN));
            }
        } else if let Some(ability) = value.downcast_ref() {
            self.ability(ability, path);
        } else if let Some(action) = value.downcast_ref() {
            self.action(action, path);
        } else if let Some(test) = value.downcast_ref() {
            self.test(test, path);
        } else if let Some(Event::CanCastCard { timing, .. }) = value.downcast_ref() {
            self.evaluate(path, "timing", timing.expression());
        } else if let Some(Modifier::ObjectModifier { object }) = value.downcast_ref() {
            self.object(path, object, Severity::Error);
        } else if let Some(expression) = value.downcast_ref() {
            self.expression(expression, path);
        } else if let Some(record) = value.downcast_ref() {
            self.records.run(record, path, &mut self.findings);
        } else if let Some(Until { lost: lost @ 1.., .. }) = value.downcast_ref() {
            let counted = u16::from(*lost) + 1;
            self.refuse(
                path,
                "",
                format!(
                    "{counted} events are counted, but the game's compiler wrote only the first"
                ),
                "keep only one event",
            );
        } else if let Some(SharedAbility { name, .. }) = value.downcast_ref() {
            // A shared ability may refer to itself.
            if self.abilities.insert(name.0.clone(), UNKNOWN).is_some() {
                self.defined_twice("shared ability", name, path);
            }
        } else if let Some(ObjectPart { modifier, .. }) = value.downcast_ref() {
            if modifier.object_name().is_none() {
                self.refuse(
                    path,
                    "modifier",
                    format!("an object cannot hold a `{}`", modifier.kind().name()),
                    "use a register, idcard, property, color or ability modifier",
                );
            }
        } else if let Some(DeckConstraint { name, parent, .. }) = value.downcast_ref() {
            if !parent.is_empty()
                && !self.deck_constraints.contains(&parent.to_string().to_lowercase())
            {
                self.need((path, "parent"), "deck constraint", parent, |_| Vec::new());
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
                    "write one of those",
                );
            }
        } else if let Some(section) = value.downcast_ref() {
            self.section(section, path);
        }
    }

    #[inline]
    fn leave<T: Any>(&mut self, value: &T, path: &Path) {
        let value: &dyn Any = value;
        if let Some(SharedTest { name, test }) = value.downcast_ref() {
            if self.tests.insert(name.0.clone(), self.needs_attachment(test)).is_some() {
                self.defined_twice("shared test", name, path);
            }
        } else if let Some(SharedAbility { name, ability }) = value.downcast_ref() {
            self.abilities.insert(name.0.clone(), (self.class(ability), self.casts(ability)));
        } else if let Some(object) = value.downcast_ref() {
            self.objects.extend(name_of(object).cloned());
        }
    }
}

fn name_of(object: &Object) -> Option<&Latin1> {
    Some(&object.parts.0.first()?.modifier.object_name()?.0)
}

/// Why the loader would refuse this string, if it would.
pub(crate) fn overlong(text: &Latin1) -> Option<String> {
    let length = text.as_bytes().len();
    (length > MAX_STRING).then(|| {
        format!("this string has {length} bytes, and the game's loader takes at most {MAX_STRING}")
    })
}
