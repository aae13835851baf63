//! An ability as a term, through the same calls that store it in a 0.3a file.
//!
//! It is `ability(EVENT, [COST...], [EFFECT...], ZONE)`. A phrase is a call of its name, with
//! hyphens for spaces. A filter is `words(...)`, and a selection holds its changes as a list.

use smallvec::SmallVec;

use super::leaves;
use crate::card::phrase::{AbilityPart, NameSet, Phrase, Sink, Source, Visitor};
use crate::card::{
    Ability, Action, Change, Colors, Event, Instruction, Keyword, Mana, Provisos, Site, Subtype,
    Supertype, Zone,
};
use crate::wire::node::{Arena, Form, Term};

/// The zone of an ability that works where its kind usually does.
pub(super) const USUAL: &str = "usual";

/// `None` for an ability with raw numbers, or a proviso other than its zone.
pub(super) fn to_term<'t>(ability: &Ability, arena: &'t Arena) -> Option<Term<'t>> {
    let ability = &ability.in_basic_words();
    let zone = match &ability.provisos.site {
        Some(Site::In(zone)) => stored(zone, arena),
        None | Some(Site::Granted) => Term::word(USUAL),
        Some(Site::Raw(_)) => return None,
    };
    if (Provisos { site: None, ..ability.provisos.clone() }) != Provisos::default() {
        return None;
    }
    let (costs, effects) = (actions(&ability.costs, arena)?, actions(&ability.effects, arena)?);
    Some(arena.call("ability", &[stored(ability.trigger.known()?, arena), costs, effects, zone]))
}

fn actions<'t>(mut actions: &[Action], arena: &'t Arena) -> Option<Term<'t>> {
    let term = |action: &Action| match action {
        Action::Once(instruction) => Some(stored(instruction, arena)),
        Action::Lasting(change) => Some(stored(change, arena)),
        Action::Raw(_) => None,
    };
    let mut terms = Vec::new();
    while let Some(action) = actions.split_off_first() {
        let mut first = term(action)?;
        if first.is("select") {
            let changes;
            (changes, actions) =
                actions.split_at(actions.iter().take_while(|it| it.may_last()).count());
            let changes: Vec<_> = changes.iter().map(term).collect::<Option<_>>()?;
            first = arena.extended(first, &[arena.list(&changes)]);
        }
        terms.push(first);
    }
    Some(arena.list(&terms))
}

fn stored<'t>(operand: &impl AbilityPart, arena: &'t Arena) -> Term<'t> {
    let mut recorder = Recorder { arena, terms: Vec::new(), is_list: false };
    operand.store(&mut recorder);
    recorder.finish()
}

struct Recorder<'t> {
    arena: &'t Arena,
    terms: Vec<Term<'t>>,
    is_list: bool,
}

impl<'t> Recorder<'t> {
    fn finish(mut self) -> Term<'t> {
        if !self.is_list {
            return self.terms.pop().unwrap_or_default();
        }
        // "or" stands between its neighbours, and becomes a call of them.
        let (mut words, mut terms) = (Vec::<Term>::new(), self.terms.into_iter());
        while let Some(word) = terms.next() {
            match words.last_mut().filter(|_| word.is("or")) {
                Some(last) if last.is("or") => {
                    *last = self.arena.extended(*last, terms.next().as_slice())
                }
                Some(last) => {
                    *last = self.arena.call("or", &[*last, terms.next().unwrap_or_default()])
                }
                None => words.push(word),
            }
        }
        self.arena.call("words", &words)
    }

    fn add_operand(&mut self, operand: Term<'t>) {
        if let Some(phrase) = self.terms.last_mut() {
            *phrase = self.arena.extended(Term::call(phrase.word, phrase.parts), &[operand]);
        }
    }
}

impl Visitor for Recorder<'_> {
    fn operand<T: AbilityPart>(&mut self, _: &'static str, value: &T) {
        self.add_operand(stored(value, self.arena));
    }
}

impl Sink for Recorder<'_> {
    fn name(&mut self, _: NameSet, name: &str) {
        self.terms.push(Term::word(self.arena.str(&name.replace(' ', "-"))));
    }

    fn count(&mut self, _: usize) {
        self.is_list = true;
    }

    fn number(&mut self, number: i16) {
        self.terms.push(self.arena.number(number));
    }

    fn colors(&mut self, colors: Colors) {
        self.terms.push(leaves::of_colors(colors, self.arena));
    }

    fn mana(&mut self, mana: Mana) {
        self.terms.push(leaves::of_mana(mana, self.arena));
    }

    fn keyword(&mut self, keyword: &Keyword) {
        self.terms.push(Term::text(self.arena.str(keyword.as_str())));
    }

    fn subtype(&mut self, subtype: &Subtype) {
        self.terms.push(Term::text(self.arena.str(subtype.as_str())));
    }

    fn supertype(&mut self, supertype: Supertype) {
        self.terms.push(Term::word(supertype.name()));
    }
}

/// The ability that `term` is, unless it has a name that the model lacks.
pub(super) fn to_ability(term: &Term, arena: &Arena) -> Option<Ability> {
    let [event, costs, effects, zone] = term.parts else { return None };
    let mut lists = [Vec::new(), Vec::new()];
    for (list, terms) in lists.iter_mut().zip([costs, effects]) {
        for term in terms.parts {
            let changes = term.parts.last().filter(|last| last.form == Form::List);
            for term in [term].into_iter().chain(changes.iter().flat_map(|it| it.parts)) {
                let words = flat(term, arena);
                let once = loaded::<Instruction>(&words).map(Action::Once);
                list.push(once.or_else(|| loaded::<Change>(&words).map(Action::Lasting))?);
            }
        }
    }
    let [costs, effects] = lists;
    let mut ability = Ability::new(loaded::<Event>(&flat(event, arena))?, costs, effects);
    if !zone.is(USUAL) {
        ability.provisos.site = Some(Site::In(loaded::<Zone>(&flat(zone, arena))?));
    }
    Some(ability)
}

fn loaded<P: Phrase + AbilityPart>(words: &[&str]) -> Option<P> {
    let mut replayer = Replayer(words.iter());
    P::load(&mut replayer).filter(|_| replayer.0.next().is_none())
}

type WordList<'t> = SmallVec<[&'t str; 16]>;

/// The words of `term` in the order in which they are stored.
fn flat<'t>(term: &Term<'t>, arena: &'t Arena) -> WordList<'t> {
    let mut words = WordList::new();
    flatten(term, arena, &mut words);
    words
}

fn flatten<'t>(term: &Term<'t>, arena: &'t Arena, out: &mut WordList<'t>) {
    match term.word {
        _ if term.form == Form::List => return,
        "words" => out.push(arena.number(term.parts.iter().map(word_count).sum::<usize>()).word),
        "or" => {}
        // `-X` and `-1/-1` have hyphens of their own.
        word if term.form == Form::Text || word.starts_with('-') || !word.contains('-') => {
            out.push(word)
        }
        word => out.push(arena.str(&word.replace('-', " "))),
    }
    for (index, part) in term.parts.iter().enumerate() {
        out.extend((index > 0 && term.is("or")).then_some("or"));
        flatten(part, arena, out);
    }
}

fn word_count(word: &Term) -> usize {
    match word.is("or") {
        true => word.parts.iter().map(|part| word_count(part) + 1).sum::<usize>().saturating_sub(1),
        false => 1,
    }
}

struct Replayer<'t>(std::slice::Iter<'t, &'t str>);

impl<'t> Source<'t> for Replayer<'t> {
    fn operand<T: AbilityPart>(&mut self) -> Option<T> {
        T::load(self)
    }

    fn name(&mut self, _: NameSet) -> Option<&'t str> {
        self.0.next().copied()
    }

    fn count(&mut self) -> Option<usize> {
        // A sentence with more words in a row would not read back.
        self.number()?.try_into().ok().filter(|count| *count <= 64)
    }

    fn number(&mut self) -> Option<i16> {
        self.0.next()?.parse().ok()
    }

    fn colors(&mut self) -> Option<Colors> {
        leaves::colors(self.0.next()?)
    }

    fn mana(&mut self) -> Option<Mana> {
        leaves::mana(self.0.next()?)
    }

    fn keyword(&mut self) -> Option<Keyword> {
        self.0.next().map(|word| Keyword::new(word))
    }

    fn subtype(&mut self) -> Option<Subtype> {
        self.0.next().map(|word| Subtype::new(word))
    }

    fn supertype(&mut self) -> Option<Supertype> {
        Supertype::from_name(self.0.next()?)
    }
}
