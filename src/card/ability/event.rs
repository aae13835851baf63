//! What sets an ability off.

use super::counter::CounterKind;
use super::fact::Fact;
use super::keyword::KeywordAbility;
use super::operand::Words;
use super::phrase::phrases;
use super::subject::{Filter, Player, Subject, Whose, Zone};
use crate::card::Subtype;

phrases! {
    /// The kind of an ability and, for a triggered one, its trigger.
    enum Event in Event as "`spell`, `static:`, a trigger such as `when this enters`" {
        Spell("spell") = "spell";
        /// Goes without saying when there is a cost.
        Activated("activated") = "activated";
        /// Always on. The ability's changes apply to the subject.
        Static("static") = "static:" <subject: Subject>;
        /// A static ability that defines a characteristic of its own card (rule 604.3).
        Defining("defining") = "defining:" <subject: Subject>;
        /// A keyword with the ability's costs, and no effects.
        Keyword("keyword") = <keyword: KeywordAbility>;
        /// Where a 0.3a file keeps the subtypes of a card that its list of types has no code for.
        MoreSubtypes("more subtypes") = "more subtypes" <subtypes: Words<Subtype>>;
        /// The ability's costs may be paid in place of the card's mana cost.
        AlternativeCost("alternative cost") = "alternative cost";
        Enters("enters") = "when" | "whenever" <what: Subject>
            "enters" | "enters the battlefield" | "comes into play" | "enter";
        Leaves("leaves") = "when" | "whenever" <what: Subject>
            "leaves the battlefield" | "leaves play";
        Dies("dies") = "when" | "whenever" <what: Subject> "dies" | "die"
            | "is put into a graveyard from the battlefield" | "is put into a graveyard from play";
        YouAttack("you attack") = "whenever you attack";
        Attacks("attacks") = "whenever" | "when" <what: Subject> "attacks" | "attack";
        Blocks("blocks") = "whenever" | "when" <what: Subject> "blocks";
        Blocked("becomes blocked") = "whenever" | "when" <what: Subject> "becomes blocked";
        Tapped("becomes tapped") = "whenever" | "when" <what: Subject> "becomes tapped";
        Damages("deals damage") =
            "whenever" | "when" <what: Subject> "deals damage to" <to: Subject>;
        DamagesInCombat("deals combat damage") =
            "whenever" | "when" <what: Subject> "deals combat damage to"
            | "deal combat damage to" <to: Subject>;
        Damaged("is dealt damage") = "whenever" | "when" <what: Subject> "is dealt damage";
        Cast("is cast") = "whenever" | "when" <what: Subject> "is cast";
        Begins("step begins") = "at the beginning of" <whose: Whose> <step: Step>;
        /// The effects happen as part of entering, and do not use the stack (rule 614.12).
        AsEnters("as enters") = "as" <what: Subject> "enters" | "enters the battlefield" | "comes into play";
        EntersOrAttacks("enters or attacks") = "whenever" | "when" <what: Subject>
            "enters or attacks" | "enters the battlefield or attacks";
        EntersOrDies("enters or dies") = "whenever" | "when" <what: Subject>
            "enters or dies" | "enters the battlefield or dies"
            | "enters or is put into a graveyard from the battlefield";
        EntersOrLeaves("enters or leaves") = "whenever" | "when" <what: Subject>
            "enters or leaves the battlefield";
        AttacksOrBlocks("attacks or blocks") = "whenever" | "when" <what: Subject> "attacks or blocks";
        AttacksAlone("attacks alone") = "whenever" | "when" <what: Subject> "attacks alone";
        Unblocked("is not blocked") = "whenever" | "when" <what: Subject>
            "attacks and isn't blocked";
        BlocksOrBlocked("blocks or becomes blocked") = "whenever" | "when" <what: Subject> "blocks or becomes blocked";
        BlocksOther("blocks another") = "whenever" | "when" <what: Subject>
            "blocks" <other: Subject>;
        BlockedBy("becomes blocked by") = "whenever" | "when" <what: Subject>
            "becomes blocked by" <other: Subject>;
        BlocksOrBlockedBy("blocks or becomes blocked by") = "whenever" | "when" <what: Subject>
            "blocks or becomes blocked by" <other: Subject>;
        Untapped("becomes untapped") = "whenever" | "when" <what: Subject> "becomes untapped";
        Targeted("becomes the target") = "whenever" | "when" <what: Subject>
            "becomes the target of a spell or ability";
        DamagesAny("deals any damage") = "whenever" | "when" <what: Subject> "deals damage";
        DamagesAnyInCombat("deals any combat damage") = "whenever" | "when" <what: Subject>
            "deals combat damage";
        TurnedUp("is turned face up") = "whenever" | "when" <what: Subject> "is turned face up";
        TappedForMana("is tapped for mana") = "whenever" | "when" <what: Subject> "is tapped for mana";
        Mutates("mutates") = "whenever" | "when" <what: Subject> "mutates";
        Monstrous("becomes monstrous") = "whenever" | "when" <what: Subject> "becomes monstrous";
        Exploits("exploits a creature") = "whenever" | "when" <what: Subject> "exploits a creature";
        Casts("casts") = "whenever" | "when" <who: Player> "cast(s)" <what: Subject>;
        CastsSecond("casts a second spell") = "whenever" | "when" <who: Player>
            "cast(s) a second spell in a turn";
        Cycles("cycles") = "whenever" | "when" <who: Player> "cycle(s)" <what: Subject>;
        Sacrifices("sacrifices") = "whenever" | "when" <who: Player>
            "sacrifice(s)" <what: Subject>;
        Discards("discards") = "whenever" | "when" <who: Player> "discard(s)" <what: Subject>;
        Draws("draws") = "whenever" | "when" <who: Player> "draw(s) a card";
        DrawsSecond("draws a second card") = "whenever" | "when" <who: Player>
            "draw(s) a second card in a turn";
        GainsLife("gains life") = "whenever" | "when" <who: Player> "gain(s) life";
        LosesLife("loses life") = "whenever" | "when" <who: Player> "lose(s) life";
        Plays("plays") = "whenever" | "when" <who: Player> "play(s)" <what: Subject>;
        CommitsCrime("commits a crime") = "whenever" | "when" <who: Player>
            "commit(s) a crime";
        /// The effects happen as part of declaring attackers.
        AsAttacks("as attacks") = "as" <what: Subject> "attacks";
        AttacksPlayer("attacks a player") = "whenever" | "when" <what: Subject> "attacks" <whom: Subject>;
        AttacksYouOrYours("attacks you or yours") = "whenever" | "when" <what: Subject>
            "attacks either you or your planeswalker" | "attacks you or a planeswalker you control";
        AttacksTogether("attacks with others") = "whenever this and at least" <least: i16>
            "other creatures attack" | "other creature attack";
        YouAttackWith("you attack with") = "whenever you attack with" <least: i16> "or more" <filter: Filter>;
        EntersOrTurnedUp("enters or is turned face up") = "whenever" | "when" <what: Subject>
            "enters or is turned face up";
        EntersOrHits("enters or deals combat damage") = "whenever" | "when" <what: Subject>
            "enters or deals combat damage to a player";
        DiesOrExiled("dies or is exiled") = "whenever" | "when" <what: Subject>
            "dies or is put into exile from the battlefield";
        PutInGraveyard("is put into a graveyard") = "whenever" | "when" <what: Subject>
            "goes to" <whose: Whose> "graveyard from" <zone: Zone>;
        LeavesGraveyard("leaves your graveyard") = "whenever" | "when" <what: Subject>
            "leaves your graveyard" | "leave your graveyard";
        TargetedBy("becomes the target of") = "whenever" | "when" <what: Subject>
            "is targeted by" <by: Subject>;
        CountersPut("counters are put") = "whenever one or more" <kind: CounterKind>
            "counters are put on" <on: Subject>;
        CastsOrCopies("casts or copies") = "whenever you cast or copy" <what: Subject>;
        CyclesOrDiscards("cycles or discards") = "whenever you cycle or discard" <what: Subject>;
        TapsForMana("taps for mana") = "whenever" | "when" <who: Player> "tap(s)" <what: Subject> "for mana";
        Expends("you expend") = "whenever you expend" <mana: i16>;
        Scries("you scry") = "whenever you scry";
        Surveils("you surveil") = "whenever you surveil";
        Proliferates("you proliferate") = "whenever you proliferate";
        Exerts("you exert") = "whenever you exert a creature";
        /// Triggers on a state of the game (rule 603.8).
        ///
        /// It is last, so that words which are also an event, as "when you cast this" is, are read as that.
        State("state") = "when" <fact: Fact>;
    }

    /// A part of a turn.
    enum Step in Step as "a step such as `upkeep`" {
        Upkeep("upkeep") = "upkeep";
        Draw("draw step") = "draw step";
        Main("main phase") = "main phase";
        Combat("combat") = "combat";
        End("end step") = "end step";
        FirstMain("first main phase") = "first main phase" | "precombat main phase";
        SecondMain("second main phase") = "second main phase" | "postcombat main phase";
        EndOfCombat("end of combat step") = "end of combat step";
    }
}
