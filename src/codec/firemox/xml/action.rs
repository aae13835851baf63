//! The elements that are actions.

use super::ability::stand_in;
use super::element::{Element, Elements};
use super::hidden_state::DefaultSubject::{Tested, This};
use super::list_action::{INT_LIST, PRIVATE_OBJECT, TARGET_LIST};
use super::log::{LOST_REGISTERS, MISWRITTEN};
use super::values::latin1;
use crate::codec::firemox::Revision;
use crate::codec::firemox::codes::{Bank, Table};
use crate::codec::firemox::layout::{Action::*, *};
use crate::report::{Finding, Kind};
use crate::wire::{Nested, Node};

type AddActions = fn(Element, &mut Vec<Node<Action>>);

/// The elements that may stand for more than one action, or for none.
const EXPANSIONS: &[(&str, AddActions)] = &[
    ("action", |e, out| e.call(out)),
    ("choice", choice),
    ("insert-ability", |e, out| e.insert_ability(out)),
    ("macro", |e, out| e.next_block(out)),
    ("repeat", |e, out| {
        if e.attribute("value").as_deref() != Some("1") {
            out.push(e.boxed(RepeatAction { shared: e.caption(), times: e.operand("value") }));
        }
    }),
];

const ACTIONS: Elements<Action> = &[
    ("abort", |_| Abort {}),
    ("add-ability", |e| AddAbility {
        shared: e.caption(),
        ability: match e.has_attribute("ref") {
            true => e.boxed(e.referenced_ability()),
            false => {
                e.first_child("a `ref`, or an ability").map_or(stand_in().into(), Element::ability)
            }
        },
        until: e.until(),
    }),
    ("add-modifier", |e| AddModifier {
        shared: e.caption(),
        modifiers: e.children().filter_map(Element::modifier).collect(),
    }),
    ("add-object", |e| AddObject { shared: e.caption(), object: e.name("object-name") }),
    ("assign-damage", |e| match e.has_attribute("from") || e.has_attribute("to") {
        true => damage_from_to(e),
        false => AssignDamageTarget {
            shared: e.caption(),
            amount: e.operand("value"),
            damage: damage(e),
        },
    }),
    ("assign-damage-from-to", damage_from_to),
    ("assign-damage-list", |e| AssignDamageSourceDest {
        shared: e.caption(),
        amount: e.operand("value"),
        damage: damage(e),
    }),
    ("attach", |e| Attach { shared: e.caption(), from: e.on("from"), to: e.on("to") }),
    ("attach-list", |e| AttachList { shared: e.caption(), test: e.test_in("valid-attachment") }),
    ("copy-card", copy_card),
    ("create-ability", create_ability),
    ("create-card", create_card),
    ("create-modifier", |e| {
        let (shared, modifier) =
            (e.caption(), e.first_child("a modifier").and_then(Element::modifier));
        modifier.map_or(Abort {}, |modifier| CreateModifier { shared, modifier })
    }),
    ("detach-me", |_| DetachMe {}),
    ("face-down", |e| face(e, false)),
    ("face-up", |e| face(e, true)),
    ("force-play", |e| ForcePlay {
        shared: e.caption(),
        hop: e.operand("hop"),
        must_be_played: Flag(1 - e.flag("must-be-played", false)),
        card_test: e.about(Tested, || e.test_in("card-test")),
        ability_test: e.about(Tested, || e.test_in("ability-test")),
    }),
    ("generate-event", generate_event),
    ("give-mana", give_mana),
    ("hide-zone", zone_visibility),
    ("hop", |e| Action::Hop { shared: e.caption(), hop: e.operand("value") }),
    ("if-then-hop", |e| IfThenElse {
        shared: e.caption(),
        test: e.test_in("test"),
        else_hop: e.operand("elsehop"),
    }),
    ("input-color", |e| InputColor {
        shared: message(e),
        store: store(e),
        allowed: e.value_list("values"),
        colorless: FlagOff(e.flag("colorless", false)),
        several: FlagOff(e.flag("multiselect", false)),
    }),
    ("input-number", |e| InputNumber {
        shared: message(e),
        store: store(e),
        minimum: e.operand("minimum"),
        maximum: e.operand("maximum"),
        default: e.operand_or("default", "%maximum"),
        strict_maximum: FlagOn(e.flag("strict-max", true)),
    }),
    ("input-property", |e| InputProperty {
        shared: message(e),
        store: store(e),
        allowed: e.value_list("values"),
    }),
    ("input-zone", |e| InputZone {
        shared: message(e),
        store: store(e),
        allowed: e.value_list("values"),
    }),
    ("int-list", |e| e.by_operation(INT_LIST).map_or(Abort {}, |operation| IntList { operation })),
    ("lethal-damage", |_| LethalDamage {}),
    ("lose-game", |e| LoseGame { shared: e.caption(), player: e.subject("player") }),
    ("modify-register", |e| modify_register(e, true)),
    ("move-card", |e| MoveCard {
        shared: e.caption(),
        controller: e.subject("controller"),
        to: e.zone("destination"),
        position: e.position("position"),
        silent: FlagOff(e.flag("silent", false)),
    }),
    ("move-object", |e| MoveObject {
        shared: e.caption(),
        object: e.name("object-name"),
        from: e.subject("from"),
        to: e.subject("to"),
    }),
    ("move-player-card", |e| MovePlayerCard {
        shared: e.caption(),
        controller: e.subject("controller"),
        from: e.zone("from"),
        to: e.zone("to"),
        position: e.position("position"),
    }),
    ("msg", |e| Msg {
        shared: message(e),
        buttons: MessageBox(e.word_or("type", Table::MessageBox, "ok")),
    }),
    ("next-current-player", |e| NextCurrentPlayer {
        shared: e.caption(),
        player: e.subject("player"),
    }),
    ("next-phase", |e| {
        let (shared, (filter, phase)) = (e.caption(), e.phase());
        NextPhase { shared, filter, phase }
    }),
    ("pay-mana", |e| {
        let (shared, player, (source, card)) = (e.caption(), e.actor("controller"), mana_source(e));
        let mana = card.is_none().then(|| Values(e.amounts(Bank::Cost)));
        PayMana { shared, player, source, card, mana }
    }),
    ("pile", |e| {
        if e.unit.revision == Revision::Y2007 {
            e.error("revision 2007 has no `<pile>`", "write `<move-card>`");
        }
        Pile { shared: e.caption(), to: e.zone("destination"), position: e.position("position") }
    }),
    ("private-object", |e| {
        e.by_operation(PRIVATE_OBJECT).map_or(Abort {}, |operation| ObjectMap { operation })
    }),
    ("remove-object", |e| RemoveObject {
        shared: e.caption(),
        object: e.name("object-name"),
        test: e.test_in("test"),
    }),
    ("resolve-hidden", |_| ResolveHidden {}),
    ("restore-card", |e| RestoreCard { shared: e.caption(), card: e.subject("card") }),
    ("rot0", tap),
    ("rot90", tap),
    ("set-id-card", |e| SetIdCard {
        shared: e.caption(),
        types: e.misnamed_operand("idcard", None).into_operand(),
    }),
    ("show-zone", zone_visibility),
    ("shuffle", |e| Shuffle { shared: e.caption(), zone: e.zone("zone") }),
    ("skip-phase", |e| SkipPhase { shared: e.caption(), phase: e.operand("phase") }),
    ("sound", |e| Sound { shared: e.caption(), file: e.string("file") }),
    ("tap", tap),
    ("target", target),
    ("target-list", |e| {
        e.by_operation(TARGET_LIST).map_or(Abort {}, |operation| TargetList { operation })
    }),
    ("unregister-this", |_| UnregisterThis {}),
    ("untap", tap),
    ("update-life", |_| UpdateLife {}),
    ("update-toughness", |_| UpdateToughness {}),
];

fn message(e: Element) -> Message {
    let (Caption { name, debug }, text) = (e.caption(), e.child("text").and_then(Element::text));
    let text = Str(text.map(|it| it.latin1()).unwrap_or_default());
    Message { name, debug, player: e.actor("controller"), text }
}

/// The choice, and then its branches, with a hop past the others after each but the last.
fn choice(e: Element, out: &mut Vec<Node<Action>>) {
    let (shared, hop) = (message(e), e.operand_or("hop", "0"));
    let position = Byte(e.unit.hidden.list_position.get() as u8);
    let in_effects = Flag(e.unit.hidden.in_effects.get().into());
    let compile = |either: Element| {
        let mut branch = Vec::new();
        either.children().for_each(|action| action.add_actions(&mut branch));
        branch
    };
    let lists: Vec<_> = e.children_named("either").map(compile).collect();
    if lists.is_empty() {
        e.lacks("an `<either>`", "add one for each branch");
    }
    let branches = lists.iter().map(|list| Byte(list.len() as u8)).collect();
    let cancel = FlagOff(e.flag("cancel", false));
    out.push(e.boxed(Choice { shared, cancel, hop, position, in_effects, branches }));
    // The game's compiler counts each hop that is passed as two actions.
    let mut left: usize = lists.iter().map(|list| list.len() + 2).sum();
    for list in lists {
        left -= list.len() + 2;
        out.extend(list);
        out.extend((left > 0).then(|| implicit_hop(e, left - 1)));
    }
}

fn implicit_hop(choice: Element, distance: usize) -> Node<Action> {
    let shared = Caption { name: Name::default(), debug: DebugText(latin1("implicit-choice-hop")) };
    choice.boxed(Action::Hop { shared, hop: (distance as u16).into() })
}

fn target(e: Element) -> Action {
    const ABORT: u16 = 0xffff;
    let register = e.register("type");
    let Caption { name, debug } = if register.is_global() { e.caption() } else { no_caption() };
    let candidates = || {
        let is_preemptable = &e.unit.hidden.is_preemptable;
        is_preemptable.set(true);
        let test = e.about(Tested, || e.test_in("test"));
        (test, e.restriction(), FlagOn(is_preemptable.get().into()))
    };
    let (mode, raise_event) = (e.attribute("mode"), e.has_attribute("raise-event"));
    let raises = e.flag("raise-event", false) == 1;
    let is_automatic = !raises && matches!(mode.as_deref(), Some("all" | "random"));
    if is_automatic && !register.is_global() {
        e.error("one fixed target has no `mode`", "remove it, or write `type=\"card\"`");
    } else if is_automatic && register.is_chosen() {
        let (shared, (test, zone, preemptable)) = (Caption { name, debug }, candidates());
        return match mode.as_deref() {
            Some("all") => TargetAll { shared, register, test, zone, preemptable },
            _ => TargetRandom { shared, register, test, zone, preemptable },
        };
    }
    let options = register.is_chosen().then(|| {
        let event = if raises { 0x10 } else { 0x20 * u8::from(raise_event) };
        let mode = e.word_or("mode", Table::TargetOptions, "choose");
        TargetOptions(mode | event | e.flag("cancel", false) << 3)
    });
    let hop = options.map(|_| {
        let hop = e.attribute("hop");
        if let Some(zero) = hop.as_ref().filter(|it| it.try_number() == Some(0)) {
            let help = "write 1 to go on with the next action, or remove `hop` to abort";
            zero.report(Finding::error("a target cannot hop by 0").help(help));
        }
        hop.map_or(ABORT, |it| it.number()).into()
    });
    let (test, zone, preemptable) = match options.map(|_| candidates()) {
        Some((test, zone, preemptable)) => (Some(test), Some(zone), Some(preemptable)),
        None => (None, None, None),
    };
    let (name, debug) = register.is_global().then_some((name, debug)).unzip();
    Target { register, options, name, debug, hop, test, zone, preemptable }
}

fn no_caption() -> Caption {
    Caption { name: Name::default(), debug: DebugText::default() }
}

/// Without `has_value`, it stores a player's answer.
fn modify_register(e: Element, has_value: bool) -> Action {
    let (shared, register) = (e.caption(), e.required("register"));
    let (index, operation) = (e.operand::<Node<Expression>>("index"), e.operation("any"));
    let has_value = has_value && !e.says("operation", "clear") && !e.says("operation", "counter");
    let value = if has_value { e.operand("value") } else { 0.into() };
    let Some(register) = register else { return Abort {} };
    let index = *index.0;
    match &*register {
        "required-mana" => ModifyRequiredMana { shared, index: index.into(), operation, value },
        "target" => ModifyTargetListRegister { shared, index: index.into(), operation, value },
        "ability" => ModifyAbilityRegister { shared, index: index.into(), operation, value },
        "stack" => ModifyStackRegister { shared, index: index.into(), operation, value },
        "game.static" => ModifyStaticRegister { shared, index: index.into(), operation, value },
        _ => {
            let on = Register(register.word(Table::Register));
            if on.is_global() {
                let help = "name a subject, such as `this`, or `target` for the targets";
                register.report(Finding::error("these registers cannot be modified").help(help));
            }
            let on = Subject(if on.is_global() { 0 } else { on.0 as u8 });
            ModifyTargetableRegister { shared, index: index.into(), operation, value, on }
        }
    }
}

fn store(e: Element) -> Node<Action> {
    modify_register(e, false).into()
}

fn damage(e: Element) -> DamageValue {
    e.operand_or("type", "damage-normal")
}

fn damage_from_to(e: Element) -> Action {
    let (shared, amount, damage) = (e.caption(), e.operand("value"), damage(e));
    AssignDamageFromTo { shared, amount, damage, from: e.subject("from"), to: e.subject("to") }
}

/// With any `value`, the mana is the cost of a card.
fn mana_source(e: Element) -> (ManaSource, Option<Subject>) {
    e.attribute("value").map_or((ManaSource(0), None), |_| (ManaSource(0xff), Some(e.on("card"))))
}

fn give_mana(e: Element) -> Action {
    let (shared, restriction, player) = (e.caption(), e.test_in("restriction"), e.actor("to"));
    if e.has("color") {
        let (color, amount) = (e.operand("color"), e.operand("value"));
        return GiveManaBasic { shared, restriction, player, color, amount };
    }
    let (source, card) = mana_source(e);
    let mana = card.is_none().then(|| Values(e.amounts(Bank::Pool)));
    GiveManaMulti { shared, restriction, player, source, card, mana }
}

fn tap(e: Element) -> Action {
    if e.tag() == "rot90" {
        let finding = Finding::error("the game's compiler writes `<rot90>` as `<untap>`");
        e.report(finding.kind(MISWRITTEN).help("write `<tap>`"));
    }
    Tap { shared: e.caption(), tapped: Flag((e.tag() == "tap").into()) }
}

fn face(e: Element, is_up: bool) -> Action {
    let viewer = Viewer(e.word_or("for", Table::Viewer, "everyone"));
    Face { shared: e.caption(), up: Flag(is_up.into()), viewer }
}

fn zone_visibility(e: Element) -> Action {
    ZoneVisibility {
        shared: e.caption(),
        zone: e.zone("zone"),
        visible: Flag((e.tag() == "show-zone").into()),
        viewer: Viewer(e.word("for", Table::Viewer)),
    }
}

fn copy_card(e: Element) -> Action {
    let excludes = e.child("excludes");
    let none = || ValueList::Collection { values: Default::default() }.into();
    CopyCard {
        shared: e.caption(),
        from: e.subject("card"),
        to: e.subject("to"),
        except_name: FlagOff(excludes.map_or(0, |it| it.flag("name", false))),
        except_colors: excludes.map_or_else(none, |it| it.value_list("colors")),
        except_types: excludes.map_or_else(none, |it| it.value_list("idcards")),
    }
}

fn create_ability(e: Element) -> Action {
    if let Some(lost) = e.child("registers") {
        let finding = Finding::warning("`<create-ability>` loses its `<registers>`");
        lost.report_at_call(finding.kind(LOST_REGISTERS).help("rename them `<setregister>`"));
    }
    let registers = e.child("setregister").into_iter().flat_map(|it| it.children_named("register"));
    let assignment =
        |it: Element| Assignment { index: it.operand("index"), value: it.operand("value") };
    let (save, this) = (e.child("save"), Subject(e.code(Table::Subject, "this")));
    let kinds = ["triggered-ability", "replacement-ability", "ability"];
    let ability = kinds.into_iter().find_map(|tag| e.child(tag));
    if ability.is_none() {
        e.lacks("an ability", "add a `<triggered-ability>` or a `<replacement-ability>`");
    }
    CreateAbility {
        shared: e.caption(),
        registers: registers.map(assignment).collect(),
        saved: save.map_or(this, |it| it.on("target")),
        saved2: save.map_or(this, |it| it.subject_or("target2", "this")),
        ability: ability.map_or_else(|| stand_in().into(), Element::ability),
        until: e.until(),
    }
}

fn create_card(e: Element) -> Action {
    if !e.unit.in_cards.get() {
        e.error("the game's compiler fails on a token in the rules", "create it from a macro");
    }
    let (shared, card) = (e.caption(), e.part("card"));
    let card_name = Name(card.card_name().map(|it| it.latin1()).unwrap_or_default());
    CreateCard { shared, card_name, card: Nested(Box::new(card.record())) }
}

fn generate_event(e: Element) -> Action {
    const EVENTS: [&str; 2] = ["declared-attacking", "declared-blocking"];
    let (shared, name, attacker) = (e.caption(), e.required("name"), e.subject("attacking"));
    if let Some(name) = name.as_ref().filter(|it| !EVENTS.contains(&&***it)) {
        name.unknown("event", EVENTS);
    }
    let event = match name.as_deref() == Some(EVENTS[1]) {
        true => GeneratedEvent::DeclaredBlocking { attacker, blocker: e.subject("blocking") },
        false => GeneratedEvent::DeclaredAttacking { attacker },
    };
    GenerateEvent { shared, event: event.into() }
}

impl Element<'_> {
    pub(super) fn caption(self) -> Caption {
        Caption { name: self.name("name"), debug: self.debug_text() }
    }

    /// Adds the actions that it stands for.
    pub(super) fn add_actions(self, out: &mut Vec<Node<Action>>) {
        // An action that stores no name may have one as a label.
        self.attribute("name");
        let exact = EXPANSIONS.iter().find(|row| row.0 == self.tag()).map(|row| row.1);
        let action = exact.is_none().then(|| self.row(ACTIONS)).flatten();
        if let Some(compile) = action {
            self.descend(1, || out.push(self.boxed(compile(self))));
        } else if let Some(expand) = exact.or_else(|| self.row(EXPANSIONS)) {
            self.descend(1, || expand(self, out));
        } else {
            self.excuse_contents();
            let names = ACTIONS.iter().map(|row| row.0);
            self.unknown("action", names.chain(EXPANSIONS.iter().map(|row| row.0)));
        }
    }

    /// Adds the actions of its children.
    pub(super) fn add_list(self, out: &mut Vec<Node<Action>>) {
        let position = &self.unit.hidden.list_position;
        for child in self.children() {
            let before = out.len();
            child.add_actions(out);
            position.set(position.get() + out.len() - before);
        }
    }

    /// The actions of its child `tag`.
    pub(super) fn actions_in(self, tag: &'static str) -> Actions {
        let mut actions = Vec::new();
        self.unit.hidden.list_position.set(0);
        if let Some(list) = self.child(tag) {
            self.about(This, || list.add_list(&mut actions));
            if actions.len() > u8::MAX.into() {
                let message =
                    format!("this list has {} actions, and the limit is 255", actions.len());
                list.report(Finding::error(message).kind(Kind::LIMIT).help("split the ability"));
            }
        }
        actions.into()
    }
}
