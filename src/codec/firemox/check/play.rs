//! What the game loads, and then gets wrong in play.

use super::finding::{
    BAD_TYPE_MASK, FieldFinding, Findings, NEGATIVE_SIZE, NO_TYPE, STRAY_HOP, UNCASTABLE,
    UNSORTED_PROPERTIES,
};
use crate::card::TypeMask;
use crate::codec::firemox::casting::Casts;
use crate::codec::firemox::codes::{Table, signed};
use crate::codec::firemox::layout::{Action, Actions, CardRecord};
use crate::codec::firemox::tables::Tables;
use crate::report::Finding;
use crate::wire::node::Path;

const SIZES: [&str; 3] = ["power", "toughness", "loyalty"];
/// The hop that ends the ability.
const ABORT: u16 = 0xffff;

/// Checks the numbers at the top of a record, a token's too.
#[derive(Clone)]
pub(super) struct RecordCheck<'a> {
    tables: &'a Tables,
    /// The masks that the rules name.
    types: Vec<u16>,
    /// The position of each of [`SIZES`] among the registers.
    sizes: [Option<u16>; 3],
}

impl<'a> RecordCheck<'a> {
    pub(super) fn new(tables: &'a Tables) -> Self {
        let named =
            tables.entries(Table::Types).filter(|(_, name)| !["none", "this"].contains(name));
        Self {
            tables,
            types: named.map(|(mask, _)| mask).collect(),
            sizes: SIZES.map(|name| tables.code(Table::CardRegister, name)),
        }
    }

    pub(super) fn run(&self, record: &CardRecord, path: &Path, findings: &mut Findings) {
        if let Some(finding) = self.type_mask(record.idcard.0) {
            findings.push(path, "idcard", finding);
        }
        if let Some(pair) = record.properties.windows(2).find(|pair| pair[0].0 > pair[1].0) {
            let [first, second] = [0, 1].map(|at| self.tables.word(Table::Property, pair[at].0));
            let message = "its properties are out of order, so the game may not find them";
            let help = format!("write `{second}` before `{first}`: they go by ascending number");
            let finding = Finding::warning(message).kind(UNSORTED_PROPERTIES).help(help);
            findings.push(path, "properties", finding);
        }
        for (name, at) in SIZES.into_iter().zip(self.sizes) {
            let register = at.and_then(|at| record.registers.0.get(usize::from(at)));
            if let Some(register) = register.filter(|register| register.number() < 0) {
                let (meant, read) = (register.number(), register.0);
                let message = format!("its {name} is {meant}, which the game reads as {read}");
                let help = format!(
                    "write 0, and add `register-modifier(index: {name}, value: {meant}, operation: add)` to its modifiers"
                );
                let finding = Finding::warning(message).kind(NEGATIVE_SIZE).help(help);
                findings.add(finding, &|it| FieldFinding {
                    holders: path.addresses().collect(),
                    ..FieldFinding::new(format!("{}.{name}", path.spell("registers")), it)
                });
            }
        }
    }

    fn type_mask(&self, mask: u16) -> Option<Finding> {
        if self.types.is_empty() {
            return None;
        }
        if mask == 0 {
            let help = "give it one, such as `Artifact`: without, no phase lets it be played";
            return Some(Finding::warning("it has no card type").kind(NO_TYPE).help(help));
        }
        let named = self.types.iter().filter(|&bits| bits & !mask == 0).fold(0, |all, it| all | it);
        let has = |other| TypeMask(mask).has(other);
        // A property that is given as a type often sets every bit of some types. Nothing is both a permanent and a sorcery.
        let is_mix = named == mask && !(has(TypeMask::PERMANENT) && has(TypeMask(0x0008)));
        (!is_mix).then(|| {
            let words = self.tables.word(Table::Types, mask);
            Finding::warning(format!("its type mask {mask:#06x} is no mix of types: `{words}`"))
                .kind(BAD_TYPE_MASK)
                .help("write only card types there; a subtype or supertype is a property")
        })
    }
}

/// A warning if the best of a card's abilities, which `casts` that much, leaves it in the hand.
pub(super) fn uncastable(record: &CardRecord, casts: Casts) -> Option<Finding> {
    let is_permanent = TypeMask(record.idcard.0).has(TypeMask::PERMANENT);
    let needed = if is_permanent { Casts::AnyCard } else { Casts::Spells };
    (casts < needed).then(|| {
        let help = match way_to_cast(record) {
            Some(name) => format!("add the shared ability \"{name}\" to its abilities"),
            None => "add `activated-ability(event: can-cast-card(zone: hand, timing: this), \
                     cost: [pay-mana(source: mana-cost, card: this)], effects: [...])`"
                .to_owned(),
        };
        Finding::warning("no ability casts or plays it from a hand").kind(UNCASTABLE).help(help)
    })
}

/// The shared ability of the game's rules for Magic that casts a card of these types, if one does.
fn way_to_cast(record: &CardRecord) -> Option<&'static str> {
    let mask = TypeMask(record.idcard.0);
    let names = [
        (TypeMask::LAND, "cast-land"),
        (TypeMask::AURA, "cast-enchant"),
        (TypeMask::PERMANENT, "cast-spell"),
    ];
    names.into_iter().find(|&(types, _)| mask.has(types)).map(|(_, name)| name)
}

/// Warns of each action of the list `field` that leads outside it. A cost may also hop into the
/// `following` actions, which are its effects.
pub(super) fn hops(
    actions: &Actions,
    following: usize,
    (path, field): (&Path, &'static str),
    findings: &mut Findings,
) {
    for (at, action) in actions.iter().enumerate() {
        let finding = match &**action {
            Action::Choice { position, branches, .. } => {
                let lengths = branches.iter().map(|length| usize::from(length.0) + 1);
                stray_branches(at.max(position.0.into()), lengths.sum(), actions.len())
            }
            Action::Hop { hop, .. }
            | Action::IfThenElse { else_hop: hop, .. }
            | Action::ForcePlay { hop, .. }
            | Action::Target { hop: Some(hop), .. } => {
                hop.constant().and_then(|hop| stray_hop(at, hop, actions.len() + following))
            }
            _ => None,
        };
        if let Some(finding) = finding {
            findings.push_action(path, (format!("{field}[{at}]"), action), finding.kind(STRAY_HOP));
        }
    }
}

/// `length` counts the choice at `start`, its branches and the hops between them.
fn stray_branches(start: usize, length: usize, actions: usize) -> Option<Finding> {
    (start + length > actions).then(|| {
        let last = start + length;
        Finding::warning(format!("the branches of a choice end at action {last} of {actions}"))
            .help("set `position` to the choice's place from 0, and `branches` to their lengths")
    })
}

/// A hop of 1 is the next action. One to just after the last ends the list, as it should.
fn stray_hop(at: usize, hop: u16, actions: usize) -> Option<Finding> {
    let distance = signed(hop);
    let is_inside = at.checked_add_signed(distance as isize).is_some_and(|to| to <= actions);
    (hop != ABORT && !is_inside).then(|| {
        let (number, most) = (at + 1, actions - at);
        Finding::warning(format!("action {number} hops by {distance}, which leaves its list")).help(
            format!("write a hop from {} to {most}, where 1 is the next action", -(at as i64)),
        )
    })
}
