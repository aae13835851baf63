//! What a card does, beyond its keywords.
//!
//! An [`Ability`] is an [`Event`] and two flat lists of [`Action`]s. Printed rules text, 0.3a
//! capacities and Firemox trees are all read into it. Each phrase is declared once: that
//! declaration is its grammar, its wording and the order of its stored values.

mod abilities;
mod amount;
mod change;
mod counter;
mod event;
mod fact;
mod from_str;
mod grammar;
mod instruction;
mod keyword;
mod meaning;
mod model;
mod operand;
mod paraphrase;
pub(crate) mod phrase;
mod print;
mod printed;
mod proviso;
mod qualifier;
mod scan;
mod sentence;
mod slips;
mod subject;

pub use abilities::Abilities;
pub(crate) use abilities::keywords_of;
pub use amount::{Amount, Signed, Tally};
pub use change::{Change, TypeWord};
pub use counter::CounterKind;
pub use event::{Event, Step};
pub use fact::Fact;
pub(crate) use from_str::{parse_on_card, try_parse_on_card};
pub use instruction::Instruction;
pub use keyword::KeywordAbility;
pub use model::{Ability, Action, Raw, Trigger};
pub use operand::{ManaChoice, Words};
pub(crate) use printed::MayChange;
pub use proviso::{Provisos, Site};
pub use qualifier::{Detail, Duration, KeywordAction, Modes, Moment, Timing, TokenKind};
pub(crate) use sentence::Sentence;
pub use subject::{Actor, Condition, Filter, Player, Subject, Whose, Zone};
