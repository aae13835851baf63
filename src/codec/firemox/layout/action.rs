//! Actions: the steps of a cost or an effect.

use super::*;
use crate::wire::node::{Arena, Term};

/// Actions run in order. Some hop over those after them, by a count.
pub type Actions = List<Node<Action>>;

record! {
    with tables: Tables, also tree;

    /// What most actions begin with.
    pub struct Caption {
        name: Name,
        debug: DebugText,
    }

    /// What the actions that speak to a player begin with.
    pub struct Message {
        name: Name,
        debug: DebugText,
        player: Actor,
        text: Str,
    }

    /// A register that a new ability starts with.
    pub struct Assignment {
        index: Amount,
        value: Amount,
    }
}

tagged! {
    with tables: Tables, also tree;

    /// The ids 17, 18, 35, 38 and 39 exist only while a game runs.
    #[non_exhaustive]
    pub enum Action: u8 as "action" {
        0 PayMana(Caption) {
            player: Actor,
            source: ManaSource,
            card: Option<Subject> => when(source.is_card()),
            mana: Option<CostAmounts> => when(!source.is_card()),
        },
        1 MovePlayerCard(Caption) { controller: Subject, from: Zone, to: Zone, position: Position },
        2 GiveManaBasic(Caption) { restriction: Node<Test>, player: Actor, color: ManaValue, amount: Amount },
        3 Target {
            register: Register,
            options: Option<TargetOptions> => when(register.is_chosen()),
            name: Option<Name> => when(register.is_global()),
            debug: Option<DebugText> => when(register.is_global()),
            hop: Option<Hop> => when(register.is_chosen()),
            test: Option<Node<Test>> => when(register.is_chosen()),
            zone: Option<Restriction> => when(register.is_chosen()),
            preemptable: Option<FlagOn> => when(register.is_chosen()),
        },
        4 AssignDamageTarget(Caption) { amount: Amount, damage: DamageValue },
        5 AssignDamageFromTo(Caption) { amount: Amount, damage: DamageValue, from: Subject, to: Subject },
        6 Tap(Caption) { tapped: Flag },
        7 Shuffle(Caption) { zone: Zone },
        /// `position` is its own place in its list, and `branches` how many actions each has. They
        /// follow it there, with a `hop` between two branches.
        8 Choice(Message) {
            cancel: FlagOff,
            hop: Hop,
            position: Byte,
            in_effects: Flag,
            branches: List<Byte>,
        },
        9 Msg(Message) { buttons: MessageBox },
        10 CreateCard(Caption) { card_name: Name, card: Nested<CardRecord> },
        11 SkipPhase(Caption) { phase: PhaseValue },
        /// The game's compiler writes `must_be_played` inverted. Sources may call it `optional`.
        12 ForcePlay(Caption) { hop: Hop, must_be_played: Flag, card_test: Node<Test>, ability_test: Node<Test> },
        13 LoseGame(Caption) { player: Subject },
        14 Hop(Caption) { hop: Hop },
        15 MoveCard(Caption) { controller: Subject, to: Zone, position: Position, silent: FlagOff },
        16 AssignDamageSourceDest(Caption) { amount: Amount, damage: DamageValue },
        19 UpdateLife,
        20 UpdateToughness,
        21 LethalDamage,
        22 UnregisterThis,
        23 AttachList(Caption) { test: Node<Test> },
        24 Attach(Caption) { from: Subject, to: Subject },
        25 Abort,
        26 AddObject(Caption) { object: Name },
        27 MoveObject(Caption) { object: Name, from: Subject, to: Subject },
        28 RemoveObject(Caption) { object: Name, test: Node<Test> },
        /// Repeats the action after it.
        29 RepeatAction(Caption) { times: Amount },
        30 IfThenElse(Caption) { test: Node<Test>, else_hop: Hop },
        31 ModifyTargetableRegister(Caption) { index: AnyIndex, operation: Operation, value: Amount, on: Subject },
        32 ZoneVisibility(Caption) { zone: Zone, visible: Flag, viewer: Viewer },
        33 ModifyStackRegister(Caption) { index: Amount, operation: Operation, value: Amount },
        34 ModifyStaticRegister(Caption) { index: Amount, operation: Operation, value: Amount },
        36 AddModifier(Caption) { modifiers: List<Node<Modifier>> },
        37 SetIdCard(Caption) { types: TypesValue },
        40 DetachMe,
        41 NextCurrentPlayer(Caption) { player: Subject },
        42 NextPhase(Caption) { filter: PhaseFilter, phase: Node<Expression> => filter.values() },
        43 CreateAbility(Caption) {
            registers: List<Assignment>,
            saved: Subject,
            saved2: Subject,
            ability: Node<Ability>,
            until: Until,
        },
        44 CreateModifier(Caption) { modifier: Node<Modifier> },
        45 Sound(Caption) { file: Str },
        46 ModifyAbilityRegister(Caption) { index: Amount, operation: Operation, value: Amount },
        47 ModifyTargetListRegister(Caption) { index: AnyIndex, operation: Operation, value: Amount },
        48 AddAbility(Caption) { ability: Node<Ability>, until: Until },
        49 ResolveHidden,
        /// `store`, here and below, is an action that modifies a register: it takes the answer.
        50 InputNumber(Message) {
            store: Node<Action>,
            minimum: Amount,
            maximum: Amount,
            default: Amount,
            strict_maximum: FlagOn,
        },
        51 InputColor(Message) { store: Node<Action>, allowed: Node<ValueList>, colorless: FlagOff, several: FlagOff },
        52 InputZone(Message) { store: Node<Action>, allowed: Node<ValueList> },
        53 InputProperty(Message) { store: Node<Action>, allowed: Node<ValueList> },
        54 TargetList { operation: Node<TargetListAction> },
        55 IntList { operation: Node<IntListAction> },
        56 GenerateEvent(Caption) { event: Node<GeneratedEvent> },
        57 GiveManaMulti(Caption) {
            restriction: Node<Test>,
            player: Actor,
            source: ManaSource,
            card: Option<Subject> => when(source.is_card()),
            mana: Option<PoolAmounts> => when(!source.is_card()),
        },
        58 TargetAll(Caption) { register: Register, test: Node<Test>, zone: Restriction, preemptable: FlagOn },
        59 Face(Caption) { up: Flag, viewer: Viewer },
        60 ObjectMap { operation: Node<ObjectMapAction> },
        61 TargetRandom(Caption) { register: Register, test: Node<Test>, zone: Restriction, preemptable: FlagOn },
        62 ModifyRequiredMana(Caption) { index: CardIndex, operation: Operation, value: Amount },
        63 CopyCard(Caption) {
            from: Subject,
            to: Subject,
            except_name: FlagOff,
            except_colors: Node<ValueList>,
            except_types: Node<ValueList>,
        },
        64 RestoreCard(Caption) { card: Subject },
        65 Pile(Caption) { to: Zone, position: Position },
    } + {
        const SHORTHAND: Shorthand = Shorthand { abridge: |term, _| term, expand: rename_old_fields };
    }

    /// The ids are those of events.
    #[non_exhaustive]
    pub enum GeneratedEvent: u8 as "event that an action can generate" {
        16 DeclaredBlocking { attacker: Subject, blocker: Subject },
        18 DeclaredAttacking { attacker: Subject },
    }

    /// The ids are those of operations.
    #[non_exhaustive]
    pub enum ObjectMapAction: u8 as "operation on private objects" {
        0 Add(Caption) { object: Subject, key: Name },
        2 Clear(Caption),
        21 Save(Caption) { object: Subject, key: Name },
        25 Remove(Caption) { object: Subject, key: Name },
        /// Only the loader knows it.
        26 Minus(Caption) { key: Name },
    }
}

/// Gives a field that released sources spell another way its present name.
fn rename_old_fields<'t>(term: Term<'t>, arena: &'t Arena) -> Term<'t> {
    if !term.is("force-play") {
        return term;
    }
    let renamed =
        |it: &Term<'t>| if it.field == "optional" { it.named("must_be_played") } else { *it };
    term.with_parts(arena.collect(term.parts.iter().map(renamed)))
}
