//! What may be true of the game: the words after "if", "unless" and "as long as".

use super::amount::Amount;
use super::phrase::phrases;
use super::subject::{Filter, Player, Subject, Whose, Zone};
use crate::card::Color;

phrases! {
    /// Something that is true or false at a given moment.
    enum Fact in Fact as "a fact such as `you control a Swamp`" {
        Controls("controls") = <who: Player> "control(s)" <what: Subject>;
        ControlsNo("controls no") = <who: Player> "control(s) no" <filter: Filter>;
        ControlsAtLeast("controls at least") =
            <who: Player> "control(s)" <least: i16> "or more" <filter: Filter>;
        ControlsAtMost("controls at most") =
            <who: Player> "control(s)" <most: i16> "or fewer" <filter: Filter>;
        AtLeast("there are at least") = "there are" <least: i16> "or more" <filter: Filter>;
        ThereAreNo("there are no") = "there are no" <filter: Filter>;
        Is("counts as") = <what: Subject> "counts as" <filter: Filter>;
        /// As it last was, before it left its zone.
        Was("counted as") = <what: Subject> "counted as" <filter: Filter>;
        IsEquipped("is equipped") = <what: Subject> "is equipped";
        IsEnchanted("is enchanted") = <what: Subject> "is enchanted";
        IsMonstrous("is monstrous") = <what: Subject> "is monstrous";
        Kicked("was kicked") = <what: Subject> "was kicked";
        LifeAtLeast("life at least") = "you have" <least: i16> "or more life";
        LifeAtMost("life at most") = "you have" <most: i16> "or less life";
        YourTurn("your turn") = "it's your turn";
        Morbid("a creature died") = "a creature died this turn";
        Raid("you attacked") = "you attacked this turn" | "you attacked with a creature this turn";
        GainedLife("you gained life") = "you gained life this turn";
        OpponentLostLife("an opponent lost life") = "an opponent lost life this turn";
        Revolt("a permanent left") = "a permanent you controlled left the battlefield this turn";
        Delirium("four card types") = "there are four or more card types among cards in your graveyard";
        Monarch("you are the monarch") = "you're the monarch";
        Blessing("the city's blessing") = "you have the city's blessing";
        WonFlip("you win the flip") = "you win the flip";
        LostFlip("you lose the flip") = "you lose the flip";
        AmountAtLeast("amount at least") = <amount: Amount> "is at least" <least: i16>;
        AmountAtMost("amount at most") = <amount: Amount> "is at most" <most: i16>;
        IsNot("does not count as") = <what: Subject> "doesn't count as" <filter: Filter>;
        Targets("targets") = <what: Subject> "targets" <target: Subject>;
        IsSaddled("is saddled") = <what: Subject> "is saddled";
        IsRenowned("is renowned") = <what: Subject> "is renowned";
        IsPaired("is paired") = <what: Subject> "is paired";
        Bargained("was bargained") = <what: Subject> "was bargained";
        YouCast("you cast it") = "you had cast" | "you cast" <what: Subject>;
        CastFrom("was cast from") = <what: Subject> "was cast from" <whose: Whose> <zone: Zone>;
        CastInMainPhase("cast in your main phase") = "you cast this during your main phase";
        ManaSpent("mana was spent") = "at least" <least: i16> <color: Color> "mana was spent to cast this";
        PlayerLifeAtMost("player's life at most") = <who: Subject> "is at" <most: i16> "or less life";
        Poisoned("poison at least") = <who: Subject> "has" <least: i16> "or more poison counters";
        ControlsMore("controls more") = <who: Subject> "controls more" <filter: Filter> "than you";
        HasMoreLife("has more life") = <who: Subject> "has more life than you";
        Opponents("opponents at least") = "you have" <least: i16> "or more opponents";
        NotYourTurn("not your turn") = "it's not your turn";
        Coven("different powers") = "you control three or more creatures with different powers";
        Celebration("two nonland permanents entered") =
            "two or more nonland permanents entered the battlefield under your control this turn";
        Landfall("a land entered") = "you had a land enter under your control this turn";
        Descended("you descended") = "you descended this turn";
        Crime("you committed a crime") = "you've committed a crime this turn";
        Dungeon("you completed a dungeon") = "you've completed a dungeon";
        Initiative("you have the initiative") = "you have the initiative";
        TributeUnpaid("tribute was not paid") = "tribute wasn't paid";
        WonClash("you win the clash") = "you win the clash";
        Attacked("you have been attacked") = "you've been attacked this step";
        Resolved("resolved so often") = "this ability is resolving for time" <number: i16> "this turn";
    }
}
