//! What the table could spell, and the game's engine would get wrong.

use super::branches::INSTEAD_IF;
use super::steps::is_target;
use super::terms::{has, mentions};
use crate::wire::node::Term;

/// The words that read a card's size as it is now.
const SIZES: &[&str] = &[
    "power",
    "toughness",
    "power-of",
    "toughness-of",
    "power-at-least",
    "power-at-most",
    "toughness-at-least",
    "toughness-at-most",
    "bolster",
    "greatest-power",
    "greatest-toughness",
    "total-power",
    "different-powers",
    "power-less-than-this's",
];

/// The words that count cards, or ask whether there is one.
const COUNTS: &[&str] = &[
    "count",
    "times-count",
    "controls",
    "controls-no",
    "controls-at-least",
    "controls-at-most",
    "there-are-at-least",
    "there-are-no",
    "four-card-types",
    "plus-count",
    "controls-more",
    "devotion",
    "greatest-power",
    "greatest-toughness",
    "greatest-mana-value",
    "total-power",
    "different-powers",
];

/// The words of a filter that can change without a card changing its zone, type or colour.
const STATES: &[&str] = &[
    "attacking",
    "blocking",
    "blocked",
    "unblocked",
    "with-a-+1/+1-counter",
    "power-at-least",
    "power-at-most",
    "toughness-at-least",
    "toughness-at-most",
    "defending-player-controls",
    "counters-on",
    "you-attacked",
    "that-much",
    "with-a-kind-of-counter",
    "power-less-than-this's",
    "greatest-power",
    "greatest-toughness",
    "greatest-mana-value",
    "total-power",
    "different-powers",
    "devotion",
];

/// The parts of an ability in the model's terms.
struct Parts<'t> {
    event: &'t Term<'t>,
    costs: &'t [Term<'t>],
    effects: &'t [Term<'t>],
    zone: &'t Term<'t>,
}

/// Why the game could not carry out `ability`, if one of its known limits stands in the way.
pub(super) fn beyond_the_game(ability: &Term) -> Option<&'static str> {
    let [event, costs, effects, zone] = ability.parts else { return None };
    let parts = Parts { event, costs: costs.parts, effects: effects.parts, zone };
    match event.word {
        "static" | "defining" => parts.of_static(),
        _ => (parts.of_costs())
            .or_else(|| parts.of_departed())
            .or_else(|| parts.of_targets())
            .or_else(|| parts.effects.split(|it| it.is("mode")).find_map(of_sequence)),
    }
    .or_else(|| parts.of_words())
}

/// The same for an ability together with those that it grants, which follow it in `abilities`.
pub(super) fn beyond_a_grant(abilities: &[Term]) -> Option<&'static str> {
    let (giver, granted) = abilities.split_first()?;
    let is_given_by_action =
        !giver.part(0).is("static") && mentions(giver.parts, &["gain-ability"]);
    (is_given_by_action && mentions(granted, &["power-of", "toughness-of"]))
        .then_some("the game asks for that size before a creature has the ability, and throws")
}

impl Parts<'_> {
    fn of_words(&self) -> Option<&'static str> {
        let says = |words: &[&str]| mentions(self.effects, words) || mentions(self.costs, words);
        let is_sorcery_speed = mentions(self.costs, &["as-a-sorcery"]);
        let is_seen = self
            .effects
            .iter()
            .any(|it| (it.is("look") || it.is("reveal")) && mentions(it.parts, &["top-cards"]));
        if says(&["loyalty"]) {
            Some("the game has no loyalty abilities that can be relied on")
        } else if says(&["shield", "stun", "finality"]) {
            Some("the game gives that kind of counter no effect")
        } else if says(&["lose-all-abilities"]) {
            Some("the game cannot take away keywords and static abilities")
        } else if says(&["a-creature-died"]) {
            Some("the game does not count the tokens that die")
        } else if has(self.effects, discards_several_at_random) && says(&["may", "unless"]) {
            Some("the game cannot check that so many cards can be discarded")
        } else if says(&["prevent-damage"]) {
            Some("the game cannot keep count of the damage that is prevented")
        } else if says(&["add-mana"]) && is_sorcery_speed {
            Some("the game lets whatever adds mana be played at any time")
        } else if says(&["add-mana"]) && says(&[INSTEAD_IF]) {
            Some("the game would put that mana ability on the stack")
        } else if self.effects.iter().skip_while(|it| !it.is(INSTEAD_IF)).any(has_target) {
            Some("the game would ask for that target even where the other action is done")
        } else if says(&["from-among-them", "of-them", "the-rest", "reorder"]) && !is_seen {
            Some("the game can pick only among cards on top of the library")
        } else {
            None
        }
    }

    fn of_static(&self) -> Option<&'static str> {
        let is_entering = self
            .effects
            .first()
            .is_some_and(|it| it.word.starts_with("enters") || it.is("costs-less"));
        let is_watched = |it: &Term| {
            it.is("attacking") || it.is("with-a-+1/+1-counter") || !mentions(&[*it], STATES)
        };
        let is_unwatched = |effect: &Term| match effect.word {
            "as-long-as" if effect.part(0).is("counts-as") => {
                let fact = effect.part(0);
                match fact.part(1).parts {
                    [word] if word.is("attacking") || !fact.part(0).is("this") => !is_watched(word),
                    [word] => mentions(&[*word], STATES),
                    _ => true,
                }
            }
            // A block is checked when it is declared.
            word if word.contains("block") || word == "gain-ability" => false,
            _ => mentions(effect.parts, STATES) || has(effect.parts, |it| it.word.ends_with("-of")),
        };
        let is_stale = !self.event.part(0).part(0).parts.iter().all(is_watched)
            || self.effects.iter().any(is_unwatched);
        if is_stale && !is_entering {
            Some("the game would not notice when that changes")
        } else if self.event.part(0).is("each") && mentions(self.effects, &["four-card-types"]) {
            Some("the game would count each card type for each permanent at every move, and stall")
        } else if mentions(self.effects, &["X", "-X"])
            && !self.effects[0].is("enters-with-counters")
        {
            Some("the game forgets X once the spell has resolved")
        } else {
            None
        }
    }

    fn of_costs(&self) -> Option<&'static str> {
        let is_checked = |cost: &Term| match cost.word {
            "remove-counters" | "put-counters" => {
                cost.part(2).is("this") && cost.part(0).is("number")
            }
            "discard" => cost.part(1).is("number"),
            "sacrifice" | "tap" | "exile" | "move" => {
                let is_picked = cost.parts.iter().any(|it| it.is("this") || it.is("one"));
                let are_several = !cost.is("move") && cost.parts.iter().any(|it| it.is("several"));
                let is_in_play = !mentions(cost.parts, &["card"]);
                is_picked || (are_several && cost.is("exile") != is_in_play)
            }
            word => {
                matches!(
                    word,
                    "pay-mana" | "tap-symbol" | "pay-life" | "discard-this" | "discard-some"
                ) || matches!(word, "only" | "only-if" | "if" | "loyalty")
            }
        };
        let moves_to_play = self.costs.iter().any(|it| it.is("move") && !it.part(2).is("hand"));
        (!self.costs.iter().all(is_checked) || moves_to_play)
            .then_some("the game cannot check that such a cost can be paid")
    }

    /// The game keeps no last known information.
    fn of_departed(&self) -> Option<&'static str> {
        let has_left = matches!(self.event.word, "dies" | "leaves");
        let spends_this = |it: &Term| {
            matches!(it.word, "sacrifice" | "exile" | "move")
                && it.parts.iter().any(|it| it.is("this"))
        };
        let is_spent = self.zone.is("usual") && self.costs.iter().any(spends_this);
        let is_this_gone = is_spent || (has_left && !self.event.part(0).is("one"));
        let asks = |subject: &str| {
            let is_about = |it: &Term| {
                matches!(
                    it.word,
                    "power-of"
                        | "toughness-of"
                        | "counters-on"
                        | "counts-as"
                        | "is-equipped"
                        | "is-enchanted"
                        | "was-kicked"
                ) && it.parts.iter().any(|it| it.is(subject))
            };
            has(self.effects, is_about) || has(self.costs, |it| it.is("if") && it.any(&is_about))
        };
        let asks_for_size =
            has(self.effects, |it| it.parts.is_empty() && (it.is("power") || it.is("toughness")));
        let compares = mentions(self.effects, &["power-less-than-this's"]);
        if (is_this_gone && (asks("this") || compares))
            || (has_left && (asks("it") || asks_for_size))
        {
            Some("the game forgets what a permanent was like once it has left the battlefield")
        } else if !self.zone.is("usual")
            && !self.event.is("activated")
            && self.event.part(0).is("this")
        {
            Some("the game would not see this card's own move")
        } else if self.event.is("dies") && has(self.effects, may_target_the_dead) {
            Some("the game looks for that target before the card that dies is in the graveyard")
        } else if self.event.is("dies")
            && self.effects.iter().any(|it| it.is("exile"))
            && mentions(self.effects, &["battlefield"])
        {
            Some("the game loses track of a card that moves twice")
        } else {
            None
        }
    }

    fn of_targets(&self) -> Option<&'static str> {
        let is_split = self.event.is("spell");
        let modes = self.effects.split(|it| is_split && it.is("mode"));
        modes.into_iter().find_map(|mode| {
            let targets =
                Vec::from_iter(mode.iter().flat_map(|it| it.parts).filter(|it| is_target(it)));
            let are_apart = |one: &Term, other: &Term| {
                other.part(0).is("1")
                    && mentions(one.parts, &["you-control"])
                    && mentions(other.parts, &["opponent-controls"])
            };
            let fights = mode.iter().any(|it| it.is("fight") || it.is("damage-by"));
            match targets[..] {
                [] if fights => Some("the game can only have a target fought"),
                [_, ..] if mentions(mode, &["mode"]) => {
                    Some("the game cannot choose a mode before the targets of an ability")
                }
                [] | [_] => None,
                [one, other] if are_apart(one, other) => None,
                _ if mentions(mode, &["up-to-targets", "up-to-other-targets", "targets"]) => {
                    Some("the game cannot tell those targets apart")
                }
                _ => None,
            }
        })
    }
}

fn has_target(action: &Term) -> bool {
    action.parts.iter().any(is_target)
}

fn discards_several_at_random(term: &Term) -> bool {
    term.is("discard-at-random") && !term.part(1).part(0).is("1")
}

/// Whether `term` is a target in a graveyard that could be a permanent which has just died.
fn may_target_the_dead(term: &Term) -> bool {
    term.is("target")
        && mentions(term.parts, &["graveyard"])
        && !mentions(term.parts, &["Instant", "Sorcery", "Land", "other"])
}

/// The game destroys, changes sizes, and puts cards onto the battlefield only after the last action.
fn of_sequence(actions: &[Term]) -> Option<&'static str> {
    let after = |is_late: fn(&Term) -> bool| {
        actions.iter().position(is_late).map_or(&[][..], |at| &actions[at + 1..])
    };
    let after_resizing = after(|it| {
        it.is("put-counters")
            || it.is("remove-counters")
            || (it.is("select") && mentions(it.parts, &["boost", "set-size"]))
    });
    // A fight waits for the new sizes, and a target was chosen beforehand.
    let reads_size = |it: &Term| {
        !it.is("fight")
            && !it.is("damage-by")
            && it.parts.iter().any(|it| !is_target(it) && mentions(&[*it], SIZES))
    };
    let after_destruction = after(|it| it.is("destroy") || it.is("bury"));
    let after_arrival = after(|it| it.is("move") && it.part(2).is("battlefield"));
    let picks_dead =
        |it: &Term| matches!(it.word, "one" | "each") && mentions(it.parts, &["graveyard"]);
    let changes_all = |it: &Term| it.is("each") && !super::names::is_player(it);
    let is_early = after_resizing.iter().any(reads_size)
        || mentions(after_destruction, COUNTS)
        || has(after_destruction, picks_dead)
        || mentions(after_arrival, COUNTS)
        || has(after_arrival, changes_all);
    is_early.then_some("the game would do that before the action ahead of it has taken effect")
}

/// Whether `modifier` grants an ability under a condition that can end while both cards stay. The
/// game does not take the ability away then.
pub(super) fn grants_for_good(modifier: &Term) -> bool {
    let grants = |it: &Term| it.is("ability-modifier");
    let is_passing = |it: &Term| it.is("register-access") || it.word.starts_with("play-");
    match modifier.is("static-modifier") {
        true => {
            let inner = modifier.get("modifiers").parts;
            inner.iter().any(grants_for_good)
                || (inner.iter().any(grants) && modifier.get("condition").any(&is_passing))
        }
        false => grants(modifier) && !modifier.get("condition").is_absent(),
    }
}
