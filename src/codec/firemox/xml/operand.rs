//! Operands: an attribute that is a number or a name, or a child that holds an expression.

use super::draft::Draft;
use super::element::{Element, Value};
use super::expression::EXPRESSIONS;
use super::table::Elements;
use super::words::SPELLINGS;
use crate::codec::firemox::codes::{Bank, NEGATIVE, Table};
use crate::codec::firemox::layout::{Expression::*, *};
use crate::report::{Finding, Kind};
use crate::wire::Node;

/// The position in a list that stands for none, and the one that stands for the last.
const NO_INDEX: u16 = NEGATIVE | 1;
const LAST_INDEX: u16 = 0xffff;

/// A field that holds an expression.
pub(super) trait Operand: From<Expression> + From<Node<Expression>> {
    /// What names its constants.
    const TABLE: Table;

    /// Its number, if it is a constant.
    fn number(&self) -> Option<u16>;

    /// Its expression, unless it is a constant.
    fn formula(&self) -> Option<&Expression>;
}

macro_rules! operands {
    ($($operand:ident in $table:ident),+) => {$(
        impl Operand for $operand {
            const TABLE: Table = Table::$table;

            fn number(&self) -> Option<u16> {
                self.constant()
            }

            fn formula(&self) -> Option<&Expression> {
                self.expression()
            }
        }
    )+};
}

operands! {
    Amount in Signed, ListIndex in ListIndex, Hop in Hop, PositionValue in Position,
    TypesValue in Types, ColorsValue in Colors, ManaValue in Mana, PropertyValue in Property,
    DamageValue in Damage, PhaseValue in Phase, CardIndex in CardRegister, AnyIndex in AnyRegister
}

impl Operand for Node<Expression> {
    const TABLE: Table = Table::Signed;

    fn number(&self) -> Option<u16> {
        if let IntValue { value } = &**self { Some(value.0) } else { None }
    }

    fn formula(&self) -> Option<&Expression> {
        self.number().is_none().then_some(self)
    }
}

/// An expression that is yet to become an [`Operand`].
pub(super) enum PendingOperand {
    Number(u16),
    Node(Node<Expression>),
}

impl PendingOperand {
    pub(super) fn into_operand<T: Operand>(self) -> T {
        match self {
            Self::Number(number) => IntValue { value: Constant(number) }.into(),
            Self::Node(node) => node.into(),
        }
    }
}

impl Value<'_> {
    /// A value of the game, a subject or a number.
    fn term(&self) -> PendingOperand {
        let words = self.unit.words.borrow();
        let is_word = !self.starts_with(|it: char| it.is_ascii_digit());
        let code = |table| is_word.then(|| words.code(table, self)).flatten().map(|it| it as u8);
        if let Some(value) = code(Table::AbstractValue) {
            PendingOperand::Node(AbstractValue { value: GameValue(value) }.into())
        } else if let Some(subject) = code(Table::Subject) {
            PendingOperand::Node(TestOn { subject: Subject(subject) }.into())
        } else {
            let others = [Table::Plain, Table::AbstractValue, Table::Subject];
            PendingOperand::Number(self.try_number().unwrap_or_else(|| self.unknown_alias(&others)))
        }
    }
}

impl<'a> Element<'a> {
    /// The attribute `name`, or else the child of that name.
    pub(super) fn operand<T: Operand>(self, name: &'static str) -> T {
        self.term(name).into_operand()
    }

    /// An operand that becomes an attribute of the element if it is missing.
    pub(super) fn operand_or<T: Operand>(self, name: &'static str, default: &'static str) -> T {
        if !self.has(name) {
            self.edit().set_attribute(self.id, name, default.into());
        }
        self.operand(name)
    }

    fn term(self, name: &'static str) -> PendingOperand {
        match self.attribute(name) {
            Some(value) => self.attribute_term(name, &value),
            None => self.child(name).map_or_else(|| self.missing_operand(name), Self::inner_term),
        }
    }

    fn attribute_term(self, name: &str, value: &Value) -> PendingOperand {
        let tree = self.tree();
        let is_class = |&it: &usize| tree.attributes[it].name.strip_suffix("-class") == Some(name);
        let class = tree.items[self.id].attributes.iter().copied().find(is_class);
        drop(tree);
        let class = class.map(|id| self.take_attribute(id));
        PendingOperand::Node(self.boxed(
            match class.filter(|it| !matches!(&**it, "int" | "java.lang.Integer")) {
                Some(class) => {
                    ObjectValue { class: Name(class.latin1()), value: Str(value.latin1()) }
                }
                None if value.starts_with('%') => RefValue { name: Name(value.latin1()) },
                None => return value.term(),
            },
        ))
    }

    /// What an element such as `<left>` holds: a register, or an expression.
    pub(super) fn inner_term(self) -> PendingOperand {
        let node = if self.has_attribute("register") {
            self.descend(1, || {
                let is_base = self.flag("base", false) == 1;
                let (register, index) = (self.register("register"), self.operand("index"));
                Node::from(match is_base {
                    true => BaseRegisterIntValue { register, index },
                    false => RegisterAccess { register, index },
                })
            })
        } else {
            let first = self.first_child("a `register`, or an expression inside it");
            first.and_then(|it| it.node("expression", EXPRESSIONS))
        };
        node.map_or(PendingOperand::Number(0), PendingOperand::Node)
    }

    /// A macro's action that has no `value` expects one from the call.
    #[cold]
    fn missing_operand(self, name: &str) -> PendingOperand {
        let help = format!("add `{name}=\"...\"`, or a child `<{name}>`");
        if name == "value" && self.unit.origin(self.head()).call.is_some() {
            let message = format!("this call gives no `value`, which `<{}>` needs", self.tag());
            self.report_at_call(Finding::error(message).kind(Kind::MISSING).help(help));
        } else {
            self.lacks(&format!("its `{name}`"), &help);
        }
        PendingOperand::Number(0)
    }

    /// The operand that the value of the attribute `name` is the name of. The game's compiler
    /// looks two operands up this way, by mistake. `read` reads an attribute.
    pub(super) fn misnamed_operand<T: Operand>(self, name: &'static str, read: Option<Table>) -> T {
        self.misnamed_term(name, read).into_operand()
    }

    fn misnamed_term(self, name: &'static str, read: Option<Table>) -> PendingOperand {
        let Some(key) = self.required(name) else { return PendingOperand::Number(0) };
        let attribute = self.tree().attribute(self.id, &key);
        let child = self.tree().child(self.id, &key).filter(|_| !key.is_empty());
        match (attribute.map(|id| self.take_attribute(id)), child, read) {
            (Some(value), _, Some(table)) => PendingOperand::Number(value.word(table)),
            (Some(value), _, None) => self.attribute_term(&key, &value),
            (None, Some(child), _) => self.take(child).inner_term(),
            (None, None, _) => {
                let message = "the game's compiler takes this for the name of another attribute";
                key.report(Finding::error(message).help(format!("add `{0}=\"{0}\"`", key.text)));
                PendingOperand::Number(0)
            }
        }
    }

    /// A position in a list. It is -1 if it is missing, and `-1` means the last.
    pub(super) fn list_index(self, name: &'static str) -> ListIndex {
        match self.attribute(name) {
            Some(value) if &*value == "-1" => LAST_INDEX.into(),
            _ if self.has(name) => self.operand(name),
            _ => NO_INDEX.into(),
        }
    }

    pub(super) fn list(self) -> ListIndex {
        self.list_index("list-index")
    }

    /// An amount of each kind of mana in `bank`.
    pub(super) fn amounts(self, bank: Bank) -> Vec<Amount> {
        let names = SPELLINGS.mana().iter().take(bank.len(self.unit.revision).into());
        names.map(|name| if self.has(name) { self.operand(name) } else { 0.into() }).collect()
    }

    /// The index of one of the registers of a register.
    pub(super) fn index_of<T: Operand>(self, name: &'static str, _: Register) -> T {
        self.operand(name)
    }

    /// Whether a phase is given by its `phase-index` in the turn, or else by its `phase`.
    pub(super) fn phase_filter(self) -> PhaseFilter {
        PhaseFilter((!self.has("phase-index")).into())
    }

    pub(super) fn phase(self, filter: u8) -> Node<Expression> {
        self.operand(phase_operand(filter))
    }

    /// An attribute such as `1..5` or `1 2 3`, or a child that holds `<value>`s.
    /// The table names its numbers when they are written.
    pub(super) fn value_list(self, name: &'static str, _: Table) -> Node<ValueList> {
        let Some(list) = self.attribute(name) else {
            let values = self.child(name).into_iter().flat_map(|it| it.children_named("value"));
            let values = values.map(|it| it.inner_term().into_operand::<Amount>()).collect();
            return ValueList::Collection { values }.into();
        };
        let values =
            |by| list.parts(by).iter().map(|it| it.term().into_operand::<Amount>()).collect();
        Node::from(match list.contains("..") {
            true => ValueList::Range { values: values("..") },
            false => ValueList::Collection { values: values(" ") },
        })
    }

    /// The node that `table` makes for its `operation`.
    pub(super) fn by_operation<K>(self, table: Elements<K>) -> Option<Node<K>> {
        let operation = self.required("operation")?;
        let row = table.iter().find(|row| row.name == &*operation);
        if row.is_none() {
            operation.unknown("operation", table.iter().map(|row| row.name));
            // Which attributes it takes depends on the operation.
            self.excuse_contents();
        }
        row.map(|row| (row.read)(self).into())
    }
}

impl Draft<'_> {
    pub(super) fn operand<T: Operand>(&mut self, name: &'static str, operand: &T) {
        self.operand_in(name, T::TABLE, operand);
    }

    pub(super) fn operand_or<T: Operand>(&mut self, name: &'static str, _: &str, operand: &T) {
        self.operand(name, operand);
    }

    /// An operand whose constants `table` names.
    pub(super) fn operand_in(&mut self, name: &'static str, table: Table, operand: &impl Operand) {
        match (self.as_attribute(table, operand), operand.formula()) {
            (Some(text), _) => self.attribute(name, text),
            (None, Some(RefValue { name: reference })) => self.attribute(name, reference),
            (None, Some(ObjectValue { class, value })) => {
                self.attribute(name, value);
                self.attribute(&format!("{name}-class"), class);
            }
            (None, Some(formula)) => self.part(name, |child| child.inner_term(formula)),
            (None, None) => {}
        }
    }

    /// The word for a number, a value of the game or a subject.
    fn as_attribute(&self, table: Table, operand: &impl Operand) -> Option<String> {
        let spelling = self.spelling;
        match operand.formula() {
            None => Some(spelling.number(table, operand.number()?)),
            Some(AbstractValue { value }) => {
                Some(spelling.word(Table::AbstractValue, value.0.into()))
            }
            Some(TestOn { subject }) => Some(spelling.word(Table::Subject, subject.0.into())),
            Some(_) => None,
        }
    }

    fn inner_term(&mut self, formula: &Expression) {
        let (RegisterAccess { register, index } | BaseRegisterIntValue { register, index }) =
            formula
        else {
            return self.node(EXPRESSIONS, formula);
        };
        self.register("register", register);
        self.index_of("index", *register, index);
        self.flag("base", false, &matches!(formula, BaseRegisterIntValue { .. }).into());
    }

    /// The index of one of the registers of `register`.
    pub(super) fn index_of(
        &mut self,
        name: &'static str,
        register: Register,
        index: &impl Operand,
    ) {
        self.operand_in(name, register.indices(&self.spelling.tables), index);
    }

    /// The attribute `name` holds the name `value`, and the operand has that name.
    pub(super) fn misnamed_operand<T: Operand>(
        &mut self,
        name: &'static str,
        words: Option<Table>,
        operand: &T,
    ) {
        self.attribute(name, "value");
        match words.zip(operand.number()) {
            Some((table, code)) => self.attribute("value", self.spelling.word(table, code)),
            None => self.operand("value", operand),
        }
    }

    pub(super) fn list_index(&mut self, name: &'static str, index: &ListIndex) {
        match index.constant() {
            Some(NO_INDEX) => {}
            Some(LAST_INDEX) => self.attribute(name, -1),
            _ => self.operand(name, index),
        }
    }

    pub(super) fn list(&mut self, list: &ListIndex) {
        self.list_index("list-index", list);
    }

    pub(super) fn amounts(&mut self, amounts: &[Amount]) {
        for (name, amount) in SPELLINGS.mana().iter().zip(amounts) {
            if amount.constant() != Some(0) {
                self.operand(name, amount);
            }
        }
    }

    /// The name of the operand says it.
    pub(super) fn phase_filter(&mut self, _: &PhaseFilter) {}

    pub(super) fn phase(&mut self, filter: u8, phase: &Node<Expression>) {
        self.operand_in(phase_operand(filter), PhaseFilter(filter).values(), phase);
    }

    pub(super) fn value_list(&mut self, name: &'static str, table: Table, list: &ValueList) {
        let (values, separator) = match list {
            ValueList::Range { values } => (values, ".."),
            ValueList::Collection { values } => (values, " "),
        };
        let words: Option<Vec<_>> = values.iter().map(|it| self.as_attribute(table, it)).collect();
        match words {
            Some(words) if words.is_empty() => {}
            Some(words) => self.attribute(name, words.join(separator)),
            None => self.part(name, |list| {
                for formula in values.iter().filter_map(Amount::expression) {
                    list.part("value", |value| value.inner_term(formula));
                }
            }),
        }
    }
}

fn phase_operand(filter: u8) -> &'static str {
    if filter == 0 { "phase-index" } else { "phase" }
}
