//! One line of rules text as one ability. Its kind follows from its words and from the type line.

use super::changes::{actions, optional};
use super::clauses::clause;
use super::clean::{Cleaned, lacks_its_condition};
use super::effects::{Effects, fact_after};
use super::host::Host;
use super::idiom::{read, reword};
use super::resolve::resolve;
use crate::card::Mana;
use crate::card::ability::grammar;
use crate::card::ability::phrase::AbilityPart;
use crate::card::ability::scan::{Expectations, NO_MATCH, Parsed, longest, words};
use crate::card::ability::{
    Ability, Action, Change, Condition, Duration, Event, Fact, Instruction, KeywordAbility, Site,
    Subject, Trigger, Whose, Zone,
};
use crate::text::SyntaxError;

/// No card prints a longer ability, so a longer line is not looked at.
pub(super) const LONGEST_LINE: usize = 2_000;

/// What a line says.
pub(in crate::card::ability) struct Line {
    pub(in crate::card::ability) ability: Ability,
    /// The abilities that it has in quotes, which it refers to by number.
    pub(in crate::card::ability) granted: Vec<Ability>,
}

/// Reads `text`, whose quoted abilities are numbered from `listed + 1`. Finding the place of an
/// error is slow, so there is one only if it is `explained`.
pub(in crate::card::ability) fn read_line(
    text: &str,
    host: &Host,
    listed: usize,
    explained: bool,
) -> Result<Line, Option<SyntaxError>> {
    if text.len() > LONGEST_LINE {
        return Err(None);
    }
    if lacks_its_condition(text) {
        let word = text.split(|it: char| !it.is_alphabetic()).next().unwrap_or(text);
        let message = format!("`{word}` stands for a condition, and the line does not have it");
        let help = "spell it out, as in `... as long as seven or more cards are in your graveyard`";
        return Err(Some(SyntaxError::about(message, text, word).help(help)));
    }
    let cleaned = Cleaned::new(text, &host.names, listed);
    let line = read_cleaned(text, &cleaned, host, explained);
    // A name may also be a word of the rules: "Exile target creature", on a card called Exile.
    line.or_else(|error| match cleaned.names_card {
        true => read_cleaned(text, &Cleaned::new(text, &[], listed), host, false).or(Err(error)),
        false => Err(error),
    })
}

fn read_cleaned(
    text: &str,
    cleaned: &Cleaned,
    host: &Host,
    explained: bool,
) -> Result<Line, Option<SyntaxError>> {
    let refusal = |reason: &str| explained.then(|| SyntaxError::new(reason, 0..text.len()));
    let Some(mut ability) = ability(&cleaned.text, &Expectations::default().for_printed_text())
    else {
        let explain = || {
            Expectations::explain(&cleaned.text, true, |it| ability(&cleaned.text, it).is_some())
        };
        let mut error = explained.then(explain).flatten();
        error.iter_mut().for_each(|it| it.range = cleaned.original(text, it.range.clone()));
        return Err(error);
    };
    check_costs(&mut ability, &cleaned.text, host).map_err(refusal)?;
    resolve(&mut ability, host).map_err(refusal)?;
    if ability.is_spell() {
        settle_kind(&mut ability, host).map_err(refusal)?;
    }
    check_lasting(&ability).map_err(refusal)?;
    place(&mut ability, host, cleaned.is_from_graveyard).map_err(refusal)?;

    let mut granted = Vec::new();
    for &(start, quoted) in &cleaned.quoted {
        let inner = Cleaned::new(quoted, &host.names, 0);
        let is_own = ability.trigger.static_subject() == Some(&Subject::This {});
        if (inner.names_card && !is_own) || !inner.quoted.is_empty() {
            return Err(refusal(
                "a quoted ability that names the card, or quotes another, is not read",
            ));
        }
        let holder = Host {
            is_spell: Some(false),
            lacks_x: true,
            lacks_type_choice: host.lacks_type_choice,
            ..Host::default()
        };
        let shifted = |error: SyntaxError| SyntaxError {
            range: start + error.range.start..start + error.range.end,
            ..error
        };
        let line = read_cleaned(quoted, &inner, &holder, explained);
        let mut ability = line.map_err(|error| error.map(shifted))?.ability;
        if ability.provisos.site.replace(Site::Granted).is_some() {
            return Err(refusal("a quoted ability that works outside the battlefield is not read"));
        }
        granted.push(ability);
    }
    Ok(Line { ability, granted })
}

/// A line with no head is a spell for now.
fn ability(text: &str, expected: &Expectations) -> Option<Ability> {
    expected
        .calling(text, "a keyword, a cost, a trigger or an action", || any_ability(text, expected))
}

fn any_ability(text: &str, expected: &Expectations) -> Option<Ability> {
    // Errors count their place from the end of the text, which stays as it is.
    let reworded = reword("opening", text, expected).map(|(rest, opening)| opening + rest);
    let text = reworded.as_deref().unwrap_or(text);
    if let Ok((rest, ours)) = reword("line", text, expected) {
        let (rest, _) = optional(rest, words(rest, expected, &["."]));
        let mut ability = grammar::parse(&ours, &Expectations::default())?;
        let limits = Effects::read(rest, expected).filter(|more| more.actions.is_empty());
        if rest.trim().is_empty() || limits.is_some() {
            ability.costs.extend(limits.into_iter().flat_map(|more| more.limits));
            return Some(ability);
        }
    }
    if let Some(ability) = keyword_ability(text, expected) {
        return Some(ability);
    }
    let heads = [triggered, activated, additional_cost, condition];
    let head = heads.into_iter().find_map(|head| head(text, expected).ok());
    let (text, mut ability) = head.unwrap_or_else(|| {
        let (text, _) = optional(text, words(text, expected, &["spell:"]));
        (text, Ability::new(Event::Spell {}, Vec::new(), Vec::new()))
    });
    let is_only_a_cost = ability.is_spell() && !ability.costs.is_empty();
    if !(is_only_a_cost && text.trim().is_empty()) {
        let effects = Effects::read(text, expected)?;
        ability.costs.extend(effects.limits);
        ability.effects.extend(effects.actions);
    }
    Some(ability)
}

/// "Bushido 1", "Echo {2}{R}", "Ward - Pay 3 life."
fn keyword_ability(text: &str, expected: &Expectations) -> Option<Ability> {
    let (mut text, keyword) = read::<KeywordAbility>("keyword_ability", text, expected).ok()?;
    let mut paid = Vec::new();
    if keyword.takes_cost() {
        let (rest, _) = optional(text, words(text, expected, &["-", ":"]));
        (text, paid) = costs(rest, expected).ok()?;
    }
    let (text, _) = optional(text, words(text, expected, &["."]));
    expected.want(text, "the end");
    text.trim().is_empty().then(|| Ability::new(Event::Keyword { keyword }, paid, Vec::new()))
}

fn triggered<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Ability> {
    let (text, event) = read("event", text, expected)?;
    if matches!(
        event,
        Event::Spell {} | Event::Activated {} | Event::Static { .. } | Event::Defining { .. }
    ) || Trigger::Known(event.clone()).needs_no_effects()
    {
        return Err(NO_MATCH);
    }
    let (text, limit) = optional(text, reword("trigger_limit", text, expected));
    let mut limits = limit.map_or(Some(Vec::new()), |it| actions(&it, false)).ok_or(NO_MATCH)?;
    let (text, ()) = words(text, expected, &[","])?;
    let condition = fact_after("if", text, expected)
        .and_then(|(rest, fact)| Ok((words(rest, expected, &[","])?.0, Instruction::If { fact })));
    let (text, condition) = optional(text, condition);
    limits.extend(condition.map(Action::Once));
    Ok((text, Ability::new(event, limits, Vec::new())))
}

fn activated<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Ability> {
    if !text.contains(':') {
        return Err(NO_MATCH);
    }
    let (text, limit) = optional(text, reword("limit_word", text, expected));
    let (text, mut costs) = costs(text, expected)?;
    costs.extend(limit.and_then(|ours| actions(&ours, false)).unwrap_or_default());
    Ok((words(text, expected, &[":"])?.0, Ability::new(Event::Activated {}, costs, Vec::new())))
}

fn additional_cost<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Ability> {
    let leads = ["as an additional cost to cast this ,", "as an additional cost to play this ,"];
    let (text, costs) = costs(words(text, expected, &leads)?.0, expected)?;
    let (text, _) = optional(text, words(text, expected, &["."]));
    Ok((text, Ability::new(Event::Spell {}, costs, Vec::new())))
}

/// "As long as you control a Swamp,". It goes first until the pronouns after it are resolved.
fn condition<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Ability> {
    let (text, fact) = read("while", text, expected)?;
    let effects = vec![Action::Once(Instruction::While { fact })];
    Ok((words(text, expected, &[","])?.0, Ability::new(Event::Spell {}, Vec::new(), effects)))
}

fn costs<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    let cost = |text| {
        let loyalty = words(text, expected, &["["])
            .and_then(|(rest, ())| reword("loyalty", rest, expected))
            .and_then(|(rest, ours)| Ok((words(rest, expected, &["]"])?.0, ours)))
            .or_else(|_| reword("loyalty", text, expected));
        match loyalty {
            Ok((rest, ours)) => Ok((rest, actions(&ours, false).ok_or(NO_MATCH)?)),
            Err(_) => longest(text, expected, "a cost such as `{T}`", &[clause, typed_symbol]),
        }
    };
    let (mut text, mut all) = cost(text)?;
    if let Ok((rest, other)) = words(text, expected, &["or"]).and_then(|(rest, ())| cost(rest))
        && (all.len(), other.len()) == (1, 1)
    {
        return Ok((rest, [all, vec![Action::Once(Instruction::OrElse {})], other].concat()));
    }
    while let Ok((rest, more)) =
        words(text, expected, &[",", "and"]).and_then(|(rest, ())| cost(rest))
    {
        all.extend(more);
        text = rest;
    }
    Ok((text, all))
}

/// The tap or untap symbol, as people type it.
fn typed_symbol<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    let (rest, ours) = reword("symbol", text, expected)?;
    Ok((rest, actions(&ours, false).ok_or(NO_MATCH)?))
}

fn check_costs(ability: &mut Ability, text: &str, host: &Host) -> Result<(), &'static str> {
    // Without braces, no mana looks like no loyalty.
    if let [Action::Once(cost @ Instruction::Loyalty { .. })] = &mut ability.costs[..]
        && host.lacks_loyalty
        && grammar::words_of(cost) == "loyalty +0"
    {
        *cost = Instruction::PayMana { mana: Mana::default() };
    }
    let is_payment = |cost: &Action| cost.instruction().is_some_and(Instruction::is_payment);
    // Equip and cycling get further costs and limits after the printed one.
    let is_spelt_out = ["Equip", "Cycling"].iter().any(|it| text.starts_with(it));
    let printed = &ability.costs[..ability.costs.len().min(1)];
    if (ability.trigger.needs_no_effects() && !ability.costs.iter().all(is_payment))
        || (is_spelt_out
            && ability.trigger.known() == Some(&Event::Activated {})
            && !printed.iter().all(is_payment))
    {
        return Err("the words after this keyword are no cost");
    }
    // "Add 2 G" may be two green mana, or two colourless and one green.
    let is_mixed = |mana: &Mana| mana.generic > 0 && mana.colored != [0; 5];
    let adds_mixed =
        |it: &Action| matches!(it, Action::Once(Instruction::AddMana { mana }) if is_mixed(mana));
    if ability.effects.iter().any(adds_mixed) {
        return Err("mana that is added has a symbol for each unit, as in `{C}{G}` or `{G}{G}`");
    }
    let is_limit = |cost: &Action| cost.instruction().is_some_and(Instruction::is_connective);
    if ability.is_spell() && ability.effects.is_empty() && ability.costs.iter().all(is_limit) {
        return Err("this limit has no ability before it");
    }
    Ok(())
}

/// Refuses a change without an end that is no lasting effect, though it is worded like one.
fn check_lasting(ability: &Ability) -> Result<(), &'static str> {
    let Some(at) = ability.effects.iter().position(|action| {
        matches!(
            action,
            Action::Once(Instruction::Select { duration: Duration::Indefinitely {}, .. })
        )
    }) else {
        return Ok(());
    };
    let mut changes = ability.effects[at + 1..].iter().take_while(|it| it.may_last());
    if changes.any(|it| *it == Action::Lasting(Change::CannotBeRegenerated {})) {
        return Err("it is not clear for how long it can't be regenerated");
    }
    match &ability.effects[at] {
        Action::Once(Instruction::Select { subject: Subject::This {}, .. })
            if ability.is_spell() =>
        {
            Err("a change to the spell itself would come too late as it resolves")
        }
        _ => Ok(()),
    }
}

/// Makes a static ability of a line with no head, where it is one.
fn settle_kind(ability: &mut Ability, host: &Host) -> Result<(), &'static str> {
    use Instruction::{Enchant, If, Select, UnlessTrue, Where, While};
    let is_condition = |action: &Action| matches!(action, Action::Once(While { .. } | If { .. }));
    let mut effects = ability.effects.clone();
    if effects.first().is_some_and(is_condition) {
        effects.rotate_left(1);
    }
    if let [Action::Once(Select { subject, duration: Duration::Indefinitely {} }), rest @ ..] =
        &effects[..]
    {
        let (changes, tail) = rest.split_at(rest.iter().take_while(|it| it.may_last()).count());
        let is_about_casting = changes.iter().all(is_about_casting) && *subject == Subject::This {};
        let is_fixed = matches!(
            subject,
            Subject::This {}
                | Subject::You {}
                | Subject::Pair {}
                | Subject::Each { .. }
                | Subject::Enchanted { .. }
                | Subject::Equipped { .. }
        );
        let tail = match tail {
            [Action::Once(If { fact })] => Some(vec![Action::Once(While { fact: fact.clone() })]),
            [] | [Action::Once(While { .. } | UnlessTrue { .. } | Where { .. })] => {
                Some(tail.to_vec())
            }
            _ => None,
        };
        let is_defining = *subject == Subject::This {} && rest.iter().all(is_defining);
        let is_static =
            is_about_casting || is_defining || (is_fixed && host.is_spell != Some(true));
        if let Some(tail) = tail.filter(|_| is_static && ability.costs.is_empty()) {
            let subject = subject.clone();
            let event =
                if is_defining { Event::Defining { subject } } else { Event::Static { subject } };
            *ability = Ability::new(event, Vec::new(), [changes, &tail].concat());
            ability.provisos.site = is_about_casting.then_some(Site::In(Zone::Stack {}));
            return Ok(());
        }
    }
    match &ability.effects[..] {
        [] | [Action::Once(Enchant { .. })] => Ok(()),
        _ if effects.iter().any(|it| matches!(it, Action::Once(While { .. }))) => {
            Err("`as long as` is read only on a static ability with one subject")
        }
        _ if host.is_spell == Some(false) => Err(
            "only an instant or a sorcery does this as it resolves; a permanent needs a cost or a trigger",
        ),
        _ => Ok(()),
    }
}

fn is_about_casting(action: &Action) -> bool {
    use Change::{CannotBeCountered, CostsLess, CostsMore};
    matches!(action, Action::Lasting(CannotBeCountered {} | CostsLess { .. } | CostsMore { .. }))
}

/// Whether, said of the card itself and with no condition, it defines a characteristic (rule 604.3).
fn is_defining(action: &Action) -> bool {
    use Change::{AddTypes, EveryCreatureType, SetColors};
    matches!(action, Action::Lasting(SetColors { .. } | EveryCreatureType {} | AddTypes { .. }))
}

fn asks_for_graveyard(action: &Action) -> bool {
    use Instruction::{If, OnlyIf, While};
    let Action::Once(If { fact } | OnlyIf { fact } | While { fact }) = action else { return false };
    let graveyard = Condition::In { whose: Whose::Your {}, zone: Zone::Graveyard {} };
    matches!(fact, Fact::Is { what: Subject::This {}, filter } if filter.conditions() == [graveyard])
}

/// Says where the ability works, where its words imply a zone (rule 113.6).
fn place(ability: &mut Ability, host: &Host, is_from_graveyard: bool) -> Result<(), &'static str> {
    use Subject::This;
    let unplaced = Err("it is not clear in which zone this ability works");
    let mut is_about_this = false;
    if let Trigger::Known(event) = &mut ability.trigger {
        // In a graveyard, an Aura or an Equipment is on nothing.
        event.visit(&mut |part| {
            is_about_this |= matches!(
                part.downcast_ref(),
                Some(This {} | Subject::Enchanted { .. } | Subject::Equipped { .. })
            );
        });
    }
    // The zone says "if this card is in your graveyard", which is never true on the battlefield.
    let conditions = match ability.trigger.static_subject() {
        Some(_) => &mut ability.effects,
        None => &mut ability.costs,
    };
    let is_from_graveyard =
        conditions.pop_if(|it| asks_for_graveyard(it)).is_some() || is_from_graveyard;
    let zone = match ability.trigger.known() {
        Some(Event::Spell {}) if is_from_graveyard => return unplaced,
        _ if is_from_graveyard && is_about_this => return unplaced,
        _ if is_from_graveyard => Zone::Graveyard {},
        Some(Event::Spell {} | Event::Defining { .. }) => return Ok(()),
        _ if ability.trigger.needs_no_effects() => return Ok(()),
        Some(
            Event::Casts { what: This {}, .. }
            | Event::CastsOrCopies { what: This {}, .. }
            | Event::Cast { what: This {} },
        ) => Zone::Stack {},
        Some(
            Event::Cycles { what: This {}, .. }
            | Event::Discards { what: This {}, .. }
            | Event::CyclesOrDiscards { what: This {} }
            | Event::PutInGraveyard {
                what: This {}, zone: Zone::Anywhere {} | Zone::Library {}, ..
            },
        ) => Zone::Anywhere {},
        Some(Event::LeavesGraveyard { what: This {} }) => return unplaced,
        _ if ability.effects == [Action::Lasting(Change::StartsInPlay {})] => Zone::Hand {},
        _ if ability.costs.contains(&Action::Once(Instruction::DiscardThis {})) => Zone::Hand {},
        _ if host.is_spell == Some(true) && ability.provisos.site.is_none() => return unplaced,
        _ => return Ok(()),
    };
    ability.provisos.site = Some(Site::In(zone));
    Ok(())
}
