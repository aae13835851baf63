//! An ability as a value, through the same calls that store it in a 0.3a file.
//!
//! It is `ability(EVENT, [COST...], [EFFECT...], ZONE)`. A phrase is a call of its name, with
//! hyphens for spaces. A filter is `words(...)`, and a selection holds its changes as a list.

use smol_str::StrExt;

use super::leaves;
use super::value::{Shape, Value};
use crate::card::phrase::{Phrase, Sink, Source, Table, Term, Visitor};
use crate::card::{
    Ability, Action, Change, Colors, Event, Instruction, Keyword, Mana, Provisos, Site, Subtype,
    Supertype, Zone,
};

/// The zone of an ability that works where its kind usually does.
pub(super) const USUAL: &str = "usual";

/// `None` for an ability with raw numbers, or a proviso other than its zone.
pub(super) fn to_value(ability: &Ability) -> Option<Value> {
    let zone = match &ability.provisos.site {
        Some(Site::In(zone)) => stored(zone),
        None | Some(Site::Granted) => Value::word(USUAL),
        Some(Site::Raw(_)) => return None,
    };
    (Provisos { site: None, ..ability.provisos.clone() } == Provisos::default()).then_some(())?;
    let (costs, effects) = (actions(&ability.costs)?, actions(&ability.effects)?);
    Some(Value::call("ability", [stored(ability.trigger.known()?), costs, effects, zone]))
}

fn actions(actions: &[Action]) -> Option<Value> {
    let mut values: Vec<Value> = Vec::new();
    for action in actions {
        match (action, values.last_mut().filter(|last| last.is("select"))) {
            (Action::Once(select @ Instruction::Select { .. }), _) => {
                let mut select = stored(select);
                select.parts.push(Value::list(Vec::new()));
                values.push(select);
            }
            (Action::Once(instruction), _) => values.push(stored(instruction)),
            (Action::Lasting(change), Some(select)) => {
                select.parts.last_mut()?.parts.push(stored(change))
            }
            (Action::Lasting(change), None) => values.push(stored(change)),
            (Action::Raw(_), _) => return None,
        }
    }
    Some(Value::list(values))
}

fn stored(term: &impl Term) -> Value {
    let mut recorder = Recorder::default();
    term.store(&mut recorder);
    if !recorder.is_list {
        return recorder.values.pop().unwrap_or_default();
    }
    // "or" stands between its neighbours, and becomes a call of them.
    let (mut words, mut values) = (Vec::<Value>::new(), recorder.values.into_iter());
    while let Some(word) = values.next() {
        match words.last_mut().filter(|_| word.is("or")) {
            Some(last) if last.is("or") => last.parts.extend(values.next()),
            Some(last) => {
                *last = Value::call("or", [last.clone(), values.next().unwrap_or_default()])
            }
            None => words.push(word),
        }
    }
    Value::call("words", words)
}

#[derive(Default)]
struct Recorder {
    values: Vec<Value>,
    is_list: bool,
}

impl Visitor for Recorder {
    fn operand<T: Term>(&mut self, _: &'static str, value: &T) {
        if let Some(phrase) = self.values.last_mut() {
            phrase.shape = Shape::Call;
            phrase.parts.push(stored(value));
        }
    }
}

impl Sink for Recorder {
    fn name(&mut self, _: Table, name: &str) {
        self.values.push(Value::word(name.replace_smolstr(" ", "-")));
    }

    fn count(&mut self, _: usize) {
        self.is_list = true;
    }

    fn number(&mut self, number: i16) {
        self.values.push(Value::number(number));
    }

    fn colors(&mut self, colors: Colors) {
        self.values.push(leaves::of_colors(colors));
    }

    fn mana(&mut self, mana: Mana) {
        self.values.push(leaves::of_mana(mana));
    }

    fn keyword(&mut self, keyword: &Keyword) {
        self.values.push(Value::text(keyword.as_str()));
    }

    fn subtype(&mut self, subtype: &Subtype) {
        self.values.push(Value::text(subtype.as_str()));
    }

    fn supertype(&mut self, supertype: Supertype) {
        self.values.push(Value::word(supertype.name()));
    }
}

/// The ability that `value` is, unless it has a name that the model lacks.
pub(super) fn to_ability(value: &Value) -> Option<Ability> {
    let [event, costs, effects, zone] = &value.parts[..] else { return None };
    let mut lists = [Vec::new(), Vec::new()];
    for (list, values) in lists.iter_mut().zip([costs, effects]) {
        for value in &values.parts {
            let changes = value.parts.last().filter(|last| last.shape == Shape::List);
            for value in [value].into_iter().chain(changes.iter().flat_map(|it| &it.parts)) {
                let once = loaded::<Instruction>(value).map(Action::Once);
                list.push(once.or_else(|| loaded::<Change>(value).map(Action::Lasting))?);
            }
        }
    }
    let [costs, effects] = lists;
    let mut ability = Ability::new(loaded::<Event>(event)?, costs, effects);
    if !zone.is(USUAL) {
        ability.provisos.site = Some(Site::In(loaded::<Zone>(zone)?));
    }
    Some(ability)
}

fn loaded<P: Phrase + Term>(value: &Value) -> Option<P> {
    let mut words = Vec::with_capacity(12);
    flatten(value, &mut words);
    let mut replayer = Replayer(words.iter());
    P::load(&mut replayer).filter(|_| replayer.0.next().is_none())
}

/// The values in the order in which they are stored.
fn flatten(value: &Value, out: &mut Vec<Value>) {
    match &*value.word {
        _ if value.shape == Shape::List => return,
        "words" => out.push(Value::number(value.parts.iter().map(word_count).sum::<usize>())),
        "or" => {}
        // `-X` and `-1/-1` have hyphens of their own.
        word if value.shape == Shape::Text || word.starts_with('-') || !word.contains('-') => {
            out.push(Value::word(value.word.clone()))
        }
        word => out.push(Value::word(word.replace_smolstr("-", " "))),
    }
    for (index, part) in value.parts.iter().enumerate() {
        out.extend((index > 0 && value.is("or")).then(|| Value::word("or")));
        flatten(part, out);
    }
}

fn word_count(word: &Value) -> usize {
    match word.is("or") {
        true => word.parts.iter().map(|part| word_count(part) + 1).sum::<usize>().saturating_sub(1),
        false => 1,
    }
}

struct Replayer<'t>(std::slice::Iter<'t, Value>);

impl<'t> Source<'t> for Replayer<'t> {
    fn operand<T: Term>(&mut self) -> Option<T> {
        T::load(self)
    }

    fn name(&mut self, _: Table) -> Option<&'t str> {
        self.0.next().map(|value| value.word.as_str())
    }

    fn count(&mut self) -> Option<usize> {
        // A sentence with more words in a row would not read back.
        self.number()?.try_into().ok().filter(|count| *count <= 64)
    }

    fn number(&mut self) -> Option<i16> {
        self.0.next()?.as_number()
    }

    fn colors(&mut self) -> Option<Colors> {
        leaves::colors(self.0.next()?)
    }

    fn mana(&mut self) -> Option<Mana> {
        leaves::mana(self.0.next()?)
    }

    fn keyword(&mut self) -> Option<Keyword> {
        self.0.next().map(|value| Keyword::new(&value.word))
    }

    fn subtype(&mut self) -> Option<Subtype> {
        self.0.next().map(|value| Subtype::new(&value.word))
    }

    fn supertype(&mut self) -> Option<Supertype> {
        Supertype::from_name(&self.0.next()?.word)
    }
}
