//! Whom and what an ability is about.

use std::any::Any;

use super::counter::CounterKind;
use super::operand::Words;
use super::phrase::{AbilityPart, Sink, Source, phrases, stored_as};
use super::scan::{Expectations, NO_MATCH, Parsed, consumed, words};
use super::sentence::Sentence;
use crate::card::{CardType, Color, Keyword, Subtype, Supertype};

phrases! {
    /// One or more objects or players.
    enum Subject in Subject as "a subject such as `this`, `target ...` or `each ...`" {
        This("this") = "this" | "this creature" | "this permanent" | "this artifact"
            | "this enchantment" | "this land" | "this Aura" | "this card" | "this spell"
            | "this Equipment" | "this Vehicle" | "this token" | "this planeswalker";
        You("you") = "you";
        AnyTarget("any target") = "any target";
        Target("target") = "target" <filter: Filter>;
        Each("each") = "each" | "all" <filter: Filter>;
        /// One that a player picks, or any one that sets off a trigger.
        One("one") = "a(n)" <filter: Filter>;
        /// What the Aura is on.
        Enchanted("enchanted") = "enchanted" <filter: Filter>;
        /// The one that was picked as this arrived.
        Chosen("chosen") = "the chosen" <filter: Filter>;
        /// The one that the trigger or an earlier action named.
        That("that") = "that" <filter: Filter>;
        It("it") = "it";
        ItsController("its controller") = "its controller";
        ItsOwner("its owner") = "its owner";
        /// What the Equipment is on.
        Equipped("equipped") = "equipped" <filter: Filter>;
        /// A target other than the object that was named before it, or else than this.
        AnotherTarget("another target") = "another target" <filter: Filter>;
        Targets("targets") = <count: i16> "target" <filter: Filter>;
        XTargets("X targets") = "X target" <filter: Filter>;
        UpToTargets("up to targets") = "up to" | "each of up to" <count: i16> "target" <filter: Filter>;
        UpToOtherTargets("up to other targets") =
            "up to" | "each of up to" <count: i16> "other target" <filter: Filter>;
        AnyTargets("any number of targets") = "any number of target" <filter: Filter>;
        /// So many that a player picks.
        Several("several") = <count: i16> <filter: Filter>;
        UpTo("up to") = "up to" <count: i16> <filter: Filter>;
        AnyNumber("any number") = "any number of" <filter: Filter>;
        /// Any that set off a trigger together.
        OneOrMore("one or more") = "one or more" <filter: Filter>;
        ThisOrAnother("this or another") = "this or another" | "this creature or another" <filter: Filter>;
        /// The ones that an earlier action named.
        Them("them") = "them" | "they" | "those creatures" | "those cards" | "those tokens" | "each of them";
        OfThem("of them") = <count: i16> "of them" | "of those cards";
        TheRest("the rest") = "the rest";
        Sacrificed("sacrificed") = "the sacrificed" <filter: Filter>;
        Exiled("exiled") = "the exiled" <filter: Filter>;
        DefendingPlayer("defending player") = "defending player";
        EnchantedController("enchanted's controller") = "the controller of enchanted" <filter: Filter>;
        TopCard("top card") = "the top card of" <whose: Whose> "library";
        TopCards("top cards") = "the top" <count: i16> "cards of" <whose: Whose> "library";
        TopXCards("top X cards") = "the top X cards of" <whose: Whose> "library";
        UpToX("up to X") = "up to X" <filter: Filter>;
        UpToXTargets("up to X targets") = "up to X target" | "each of up to X target" <filter: Filter>;
        SomeTargets("one or more targets") = "between 1 and" <most: i16> "target" <filter: Filter>;
        Random("random") = "a random" <filter: Filter>;
        Discarded("discarded") = "the discarded" <filter: Filter>;
        /// This and the creature that it is paired with.
        Pair("pair") = "the paired creatures";
    }

    /// One word of a [`Filter`].
    enum Condition in Condition as "a description such as `creature` or `you control`" {
        /// Either of its neighbours will do.
        Or("or") = "or";
        Permanent("permanent") = "permanent" | "permanents";
        Spell("spell") = "spell" | "spells";
        Card("card") = "card" | "cards";
        Player("player") = "player" | "players";
        Opponent("opponent") = "opponent" | "opponents";
        Token("token") = "token" | "tokens";
        Nontoken("nontoken") = "nontoken";
        Type("type") = <card_type: CardType>;
        NotType("not type") = "non~" | "non-~" <card_type: CardType>;
        Supertype("supertype") = <supertype: Supertype>;
        NotSupertype("not supertype") = "non~" | "non-~" <supertype: Supertype>;
        Color("colour") = <color: Color>;
        NotColor("not colour") = "non~" | "non-~" <color: Color>;
        Colorless("colourless") = "colourless" | "colorless";
        Multicolored("multicoloured") = "multicoloured" | "multicolored";
        Subtype("subtype") = <subtype: Subtype>;
        NotSubtype("not subtype") = "non-~" | "non~" <subtype: Subtype>;
        ChosenColor("chosen colour") = "of the chosen colour" | "of the chosen color";
        ChosenType("chosen type") = "of the chosen creature type" | "of the chosen type";
        With("with") = "with" <keyword: Keyword>;
        Without("without") = "without" <keyword: Keyword>;
        YouControl("you control") = "you control";
        OpponentControls("opponent controls") =
            "an opponent controls" | "your opponents control" | "you don't control";
        Other("other") = "other";
        Tapped("tapped") = "tapped";
        Untapped("untapped") = "untapped";
        Attacking("attacking") = "attacking";
        Blocking("blocking") = "blocking";
        OnBattlefield("on the battlefield") = "on the battlefield" | "in play";
        In("in") = "in" | "from" <whose: Whose> <zone: Zone>;
        CastFrom("cast from") = "that is cast from" <whose: Whose> <zone: Zone>;
        PowerAtMost("power at most") = "with power" <most: i16> "or less";
        PowerAtLeast("power at least") = "with power" <least: i16> "or greater";
        ToughnessAtMost("toughness at most") = "with toughness" <most: i16> "or less";
        ToughnessAtLeast("toughness at least") = "with toughness" <least: i16> "or greater";
        ManaValueAtMost("mana value at most") =
            "with mana value" | "with converted mana cost" <most: i16> "or less";
        ManaValueAtLeast("mana value at least") =
            "with mana value" | "with converted mana cost" <least: i16> "or greater";
        WithPlusCounter("with a +1/+1 counter") = "with a +1/+1 counter on it" | "with +1/+1 counters on them";
        Monocolored("monocoloured") = "monocoloured" | "monocolored";
        Historic("historic") = "historic";
        Blocked("blocked") = "blocked";
        Unblocked("unblocked") = "unblocked";
        YouOwn("you own") = "you own";
        YouCast("you cast") = "you cast";
        OpponentCasts("opponent casts") = "your opponents cast";
        ThatPlayerControls("that player controls") = "that player controls" | "they control";
        DefenderControls("defending player controls") = "defending player controls";
        TargetPlayerControls("target player controls") = "target player controls";
        TargetOpponentControls("target opponent controls") = "target opponent controls";
        TargetsThis("that targets this") = "that targets this" | "that targets this creature"
            | "that target this";
        AmongThem("from among them") = "from among them" | "from among the milled cards"
            | "from among the cards milled this way" | "from among the revealed cards";
        /// A creature, a player, a planeswalker or a battle, as in "any target".
        Damageable("damageable") = "damageable";
        Ability("ability") = "stacked ability";
        ActivatedAbility("activated ability") = "activated ability";
        TriggeredAbility("triggered ability") = "triggered ability";
        Source("source") = "source";
        Commander("commander") = "commander";
        Outlaw("outlaw") = "outlaw" | "outlaws";
        Modified("modified") = "modified";
        FaceDown("face-down") = "face-down";
        Kicked("kicked") = "kicked";
        OpponentOwns("opponent owns") = "an opponent owns";
        EnchantedPlayerControls("enchanted player controls") = "enchanted player controls";
        ManaValue("mana value") = "with mana value" <number: i16>;
        ManaValueX("mana value X") = "with mana value X";
        ManaValueAtMostX("mana value at most X") = "with mana value X or less";
        PowerAtMostX("power at most X") = "with power X or less";
        Weaker("power less than this's") = "with power less than this's power";
        WithCounter("with a counter") = "with a counter on it" | "with counters on them" | "with counters on it";
        WithCounterOf("with a kind of counter") = "with some" | "with a(n)" | "with" <kind: CounterKind>
            "counter on it" | "counters on them" | "counters on it";
        IsEnchanted("that is enchanted") = "that is enchanted" | "that are enchanted" | "that's enchanted";
        IsEquipped("that is equipped") = "that is equipped" | "that are equipped" | "that's equipped";
        NamedAsThis("named as this") = "named as this" | "named this";
        ExiledWithThis("exiled with this") = "exiled with this";
        AttachedToThis("attached to this") = "attached to this";
        AttachedToIt("attached to it") = "attached to it";
        BlockingThis("blocking this") = "that is blocking this";
        BlockingIt("blocking it") = "that is blocking it";
        TargetsCreature("that targets a creature") = "that targets some creature" | "that targets a creature";
        CastElsewhere("not cast from your hand") = "from anywhere other than your hand";
        WasDamaged("was dealt damage") = "that was dealt damage this turn";
        DamagedByThis("dealt damage by this") = "dealt damage by this this turn";
        HasDied("died this turn") = "that died this turn";
        HasEntered("entered this turn") = "that entered this turn" | "that entered the battlefield this turn";
        HasAttacked("attacked this turn") = "that attacked this turn";
        DestroyedThisWay("destroyed this way") = "destroyed this way";
        DiscardedThisWay("discarded this way") = "discarded this way";
        ExiledThisWay("exiled this way") = "exiled this way";
        MilledThisWay("milled this way") = "milled this way";
        RevealedThisWay("revealed this way") = "revealed this way";
        SacrificedThisWay("sacrificed this way") = "sacrificed this way";
        TappedThisWay("tapped this way") = "tapped this way";
        DealtDamageThisWay("dealt damage this way") = "dealt damage this way";
    }

    /// A place where cards can be.
    enum Zone in Zone as "a zone such as `graveyard`" {
        Battlefield("battlefield") = "battlefield";
        Hand("hand") = "hand" | "hands";
        Graveyard("graveyard") = "graveyard" | "graveyards";
        Library("library") = "library" | "libraries";
        Exile("exile") = "exile";
        Stack("stack") = "stack";
        Anywhere("anywhere") = "any zone" | "anywhere";
    }

    /// Which player's zone or step is meant.
    enum Whose in Whose as "`your`" {
        Unsaid("unsaid") = ;
        The("the") = "the";
        Your("your") = "your";
        Each("each") = "each" | "each player's" | "all";
        Any("any") = "a(n)";
        Owners("its owner's") = "its owner's" | "their owners'" | "their owner's";
        Opponents("an opponent's") = "an opponent's";
        EachOpponents("each opponent's") = "each opponent's";
        /// That of the player who carries out the action.
        Their("their") = "their" | "his or her";
        ThatPlayers("that player's") = "that player's";
        TargetPlayers("target player's") = "target player's";
        TargetOpponents("target opponent's") = "target opponent's";
        EnchantedControllers("enchanted's controller's") = "enchanted permanent's controller's";
        Single("a single") = "a single";
        Defenders("defending player's") = "defending player's";
        EnchantedPlayers("enchanted player's") = "enchanted player's";
        ChosenPlayers("the chosen player's") = "the chosen player's";
    }
}

/// A description that an object or a player meets or does not: "other red creature you control".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Filter(Words<Condition>);

impl Filter {
    /// A filter of these words, if every [`Condition::Or`] stands between two others.
    pub fn new(conditions: Vec<Condition>) -> Option<Self> {
        Words::new(conditions).map(Self).filter(Self::is_sound)
    }

    /// Every word, [`Condition::Or`] included.
    pub fn conditions(&self) -> &[Condition] {
        &self.0
    }

    /// Whether something meets the filter, given which single conditions it meets.
    pub(crate) fn admits(&self, mut meets: impl FnMut(&Condition) -> bool) -> bool {
        let mut choices = self.0.chunk_by(|left, right| left.is_or() || right.is_or());
        choices.all(|choice| choice.iter().step_by(2).any(&mut meets))
    }

    /// The same filter, with its words in one fixed order, and no card type that another word implies.
    pub(super) fn sorted(&self) -> Self {
        let all = || self.0.chunk_by(|left, right| left.is_or() || right.is_or());
        let is_implied = |choice: &[Condition]| {
            let [Condition::Type { card_type }] = choice else { return false };
            all().any(|other| {
                other.iter().step_by(2).all(|it| it.implied_type() == Some(*card_type))
            })
        };
        let mut choices = Vec::new();
        for choice in all().filter(|choice| !is_implied(choice)) {
            let mut words = Vec::from_iter(choice.iter().step_by(2));
            words.sort_by_cached_key(|word| format!("{word:?}"));
            choices.push(Vec::from_iter(
                words.into_iter().flat_map(|it| [Condition::Or {}, it.clone()]).skip(1),
            ));
        }
        choices.sort_by_cached_key(|choice| format!("{choice:?}"));
        Words::new(choices.concat()).map_or_else(|| self.clone(), Self)
    }

    /// Whether only players can meet it.
    pub(crate) fn is_of_players(&self) -> bool {
        let is_player =
            |it: &Condition| matches!(it, Condition::Player {} | Condition::Opponent {});
        self.0.iter().any(is_player) && self.0.iter().all(|it| is_player(it) || !it.is_noun())
    }

    /// Whether every "or" stands between two other conditions, and it does not begin with "target",
    /// which would read as part of the subject. "That targets this creature" is one condition.
    fn is_sound(&self) -> bool {
        use Condition::{TargetOpponentControls, TargetPlayerControls};
        let targets_this_creature =
            [Condition::TargetsThis {}, Condition::Type { card_type: CardType::Creature }];
        !matches!(self.0.first(), Some(TargetPlayerControls {} | TargetOpponentControls {}))
            && !self.0.windows(2).any(|pair| pair == targets_this_creature)
            && self.0.split(Condition::is_or).all(|between| !between.is_empty())
    }
}

impl Subject {
    /// Whether it is one or more targets.
    pub(crate) fn is_target(&self) -> bool {
        use Subject::*;
        matches!(
            self,
            AnyTarget {}
                | Target { .. }
                | AnotherTarget { .. }
                | Targets { .. }
                | XTargets { .. }
                | UpToXTargets { .. }
                | SomeTargets { .. }
                | UpToTargets { .. }
                | UpToOtherTargets { .. }
                | AnyTargets { .. }
        )
    }

    /// Whether it is one or more players, and no object.
    pub(crate) fn is_player(&self) -> bool {
        use Subject::*;
        match self {
            You {}
            | ItsController {}
            | ItsOwner {}
            | DefendingPlayer {}
            | EnchantedController { .. } => true,
            Target { filter }
            | Each { filter }
            | One { filter }
            | Enchanted { filter }
            | Chosen { filter }
            | That { filter }
            | AnotherTarget { filter }
            | Targets { filter, .. }
            | UpToTargets { filter, .. }
            | AnyTargets { filter } => filter.is_of_players(),
            _ => false,
        }
    }
}

impl Condition {
    /// The card type of all that meets it.
    fn implied_type(&self) -> Option<CardType> {
        match self {
            Self::Attacking {} | Self::Blocking {} => Some(CardType::Creature),
            Self::Subtype { subtype } => subtype.mana_color().map(|_| CardType::Land),
            _ => None,
        }
    }

    pub(super) fn is_or(&self) -> bool {
        matches!(self, Self::Or {})
    }

    /// Whether it is a card type or a subtype.
    pub(super) fn is_type(&self) -> bool {
        matches!(self, Self::Type { .. } | Self::Subtype { .. })
    }

    pub(super) fn is_noun(&self) -> bool {
        use Condition::*;
        self.is_type()
            || matches!(
                self,
                Permanent {} | Spell {} | Card {} | Player {} | Opponent {} | Token {}
            )
            || matches!(self, Damageable {} | Source {} | Outlaw {})
            || matches!(self, Ability {} | ActivatedAbility {} | TriggeredAbility {})
    }

    pub(super) fn is_negation(&self) -> bool {
        use Condition::*;
        matches!(
            self,
            NotType { .. }
                | NotSubtype { .. }
                | NotSupertype { .. }
                | NotColor { .. }
                | Nontoken {}
        )
    }
}

/// A filter as cards print it, with lists: "nonartifact, nonblack creature", "artifact, creature,
/// or land", "artifacts and enchantments".
fn printed_filter<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Filter> {
    let (mut rest, first) = Condition::parse(text, expected)?;
    let mut is_plural = consumed(text, rest).ends_with('s');
    let mut conditions = vec![first];
    // A list counts only once its "or" or "and" has come.
    let (mut complete, mut is_in_list) = ((rest, 1), false);
    while conditions.len() < Words::<Condition>::MOST {
        let joints = ["or", "and/or", ", or", ", and/or", "and", ", and", ","];
        let start =
            words(rest, &Expectations::default(), &joints).map_or(rest, |(start, ())| start);
        let joint = consumed(rest, start);
        let (Ok((after, next)), Some(last)) =
            (Condition::parse(start, expected), conditions.last())
        else {
            break;
        };
        let next_is_plural = consumed(start, after).ends_with('s');
        let are_types = last.is_type() && next.is_type();
        let names_several = || {
            let kinds = ["spell(s)", "card(s)", "creatures"];
            (is_plural && next_is_plural) || words(after, &Expectations::default(), &kinds).is_ok()
        };
        match joint {
            "" if !is_in_list => {}
            "," if last.is_negation() && next.is_negation() => {}
            "," if are_types => is_in_list = true,
            "or" | "and/or" => is_in_list = false,
            ", or" | ", and/or" if is_in_list => is_in_list = false,
            "and" | ", and" if are_types && is_in_list == (joint != "and") && names_several() => {
                is_in_list = false;
            }
            _ => break,
        }
        if !joint.is_empty() && (joint != "," || is_in_list) {
            conditions.push(Condition::Or {});
        }
        conditions.push(next);
        (rest, is_plural) = (after, next_is_plural);
        if !is_in_list {
            complete = (rest, conditions.len());
        }
    }
    conditions.truncate(complete.1);
    Filter::new(conditions).map(|filter| (complete.0, filter)).ok_or(NO_MATCH)
}

impl AbilityPart for Filter {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        if expected.is_printed() {
            return printed_filter(text, expected);
        }
        let (rest, words) = Words::parse(text, expected)?;
        Some(Self(words))
            .filter(Self::is_sound)
            .map(|filter| (rest, filter))
            .ok_or_else(|| expected.want(rest, "a word on each side of every `or`"))
    }

    fn print(&self, out: &mut Sentence) {
        self.0.print(out);
    }

    fn visit(&mut self, visit: &mut dyn FnMut(&mut dyn Any)) {
        visit(self);
        self.0.visit(visit);
    }

    fn store(&self, sink: &mut impl Sink) {
        self.0.store(sink);
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        Words::load(source).map(Self).filter(Self::is_sound)
    }
}

/// The player who carries out an action. "You" goes without saying: "draw a card".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Actor(pub Subject);

impl AbilityPart for Actor {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let (rest, subject) = Subject::parse(text, expected).unwrap_or((text, Subject::You {}));
        Ok((rest, Self(subject)))
    }

    fn print(&self, out: &mut Sentence) {
        let is_another = self.0 != Subject::You {};
        if is_another {
            self.0.print(out);
        }
        out.agree(is_another);
    }

    fn label(&self, out: &mut Sentence) {
        self.0.print(out);
    }

    stored_as!(Subject);
}

/// The player in a trigger or a fact, whose verb agrees: "you cast", "an opponent casts".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Player(pub Subject);

impl AbilityPart for Player {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        Subject::parse(text, expected).map(|(rest, subject)| (rest, Self(subject)))
    }

    fn print(&self, out: &mut Sentence) {
        self.0.print(out);
        out.agree(self.0 != Subject::You {});
    }

    stored_as!(Subject);
}
