//! The differences between two inputs, by card and field.
//!
//! ```
//! use mdbtool::catalog::diff::{Scope, diff};
//! use mdbtool::catalog::{Input, Options};
//! use mdbtool::report::Report;
//!
//! let open = |name, text: &str| Input::from_bytes(name, text, &Options::default());
//! let list = open("cards.txt", "Grizzly Bears\n1 G\nCreature Bear\nno text\n2/2\n")?;
//! let script = open("bears.txt", "Name:Grizzly Bears\nManaCost:G 1\nTypes:Creature Bear\nPT:2/3")?;
//! let differences = diff(list, script, Scope::All, &mut Report::new())?;
//! assert_eq!(differences.iter().map(|it| &it.field).collect::<Vec<_>>(), ["toughness"]);
//! # Ok::<(), mdbtool::catalog::InputError>(())
//! ```

mod bytes;
mod difference;
mod fields;
mod pairing;

pub use self::difference::{Difference, Scope};
use self::fields::Comparer;
use self::pairing::{Key, Pair, pair};
use super::{Input, InputError};
use crate::codec::Entry;
pub use crate::inspect::{FieldValue as Value, Side};
use crate::report::Report;

/// Compares two inputs in any formats, in the order of the left one's cards.
///
/// Spelling does not count, nor does what either format cannot hold. Between two `.mdb` files of
/// one format every byte counts. Faults in either input go to the report.
pub fn diff(
    left: Input,
    right: Input,
    scope: Scope,
    report: &mut Report,
) -> Result<Vec<Difference>, InputError> {
    let comparer = Comparer::new(&left, &right);
    let is_file = |input: &Input| input.files().is_none();
    if left.format() == right.format()
        && left.format().is_binary()
        && is_file(&left)
        && is_file(&right)
    {
        return bytes::diff([left, right], &comparer, scope, report);
    }
    by_card([left, right], &comparer, scope, report)
}

/// Like [`diff`], but it reads the cards' rules text or trees and compares what they do. An ability
/// that one side lacks is a difference only if that side has nothing unread. Bytes do not count.
pub fn diff_with_abilities(
    left: Input,
    right: Input,
    scope: Scope,
    report: &mut Report,
) -> Result<Vec<Difference>, InputError> {
    let mut comparer = Comparer::new(&left, &right);
    comparer.reads_abilities = true;
    by_card([left, right], &comparer, scope, report)
}

fn by_card(
    [left, right]: [Input; 2],
    comparer: &Comparer,
    scope: Scope,
    report: &mut Report,
) -> Result<Vec<Difference>, InputError> {
    let (left, right) = (left.entries(report)?, right.entries(report)?);
    let keys =
        |entries: &[Entry]| entries.iter().map(|it| Key::of_card(&it.card)).collect::<Vec<_>>();
    let mut differences = Vec::new();
    for Pair { left: at_left, right: at_right } in pair(&keys(&left), &keys(&right)) {
        match [at_left.and_then(|at| left.get(at)), at_right.and_then(|at| right.get(at))] {
            [Some(left), Some(right)] => {
                differences.extend(comparer.cards([&left.card, &right.card]).map(|(_, it)| it));
                differences.extend(comparer.faces([&left.card, &right.card]));
                if comparer.reads_abilities {
                    differences.extend(fields::abilities([left, right]));
                }
                differences.extend(fields::details([left, right]));
            }
            _ if scope == Scope::Shared => {}
            entries => differences.push(Difference::of_presence(
                entries.map(|entry| entry.map(|entry| entry.card.name.as_str())),
            )),
        }
    }
    Ok(differences)
}
