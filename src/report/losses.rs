//! What a conversion had to drop, gathered into one counted warning per kind.

use std::collections::HashMap;

use super::wording::{counted, first_few};
use super::{Finding, Kind, Report};

/// Counts what the target format has no place for.
#[derive(Debug, Default)]
pub(crate) struct Losses {
    kinds: Vec<Loss>,
}

#[derive(Debug)]
struct Loss {
    kind: &'static str,
    cards: usize,
    last_card: String,
    examples: HashMap<String, usize>,
}

impl Losses {
    const EXAMPLE_LENGTH: usize = 40;

    /// Notes that `card` lost something of this `kind`, such as "rules text". `example` is what
    /// the warning may quote: the lost word, or else the card's name.
    pub(crate) fn note(&mut self, kind: &'static str, card: &str, example: &str) {
        if !self.kinds.iter().any(|loss| loss.kind == kind) {
            self.kinds.push(Loss {
                kind,
                cards: 0,
                last_card: String::new(),
                examples: HashMap::new(),
            });
        }
        for loss in self.kinds.iter_mut().filter(|loss| loss.kind == kind) {
            if loss.cards == 0 || loss.last_card != card {
                loss.cards += 1;
                card.clone_into(&mut loss.last_card);
            }
            *loss
                .examples
                .entry(example.chars().take(Self::EXAMPLE_LENGTH).collect())
                .or_default() += 1;
        }
    }

    /// Adds a warning for each kind. `target` names the format, such as "a 0.3a .mdb".
    pub(crate) fn report(self, target: &str, report: &mut Report) {
        for loss in self.kinds {
            let mut examples: Vec<_> = loss.examples.into_iter().collect();
            examples.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
            let shown = first_few(examples.iter().map(|(example, _)| &**example), examples.len());
            let cards = counted(loss.cards, "card");
            let message = format!("dropped {} from {cards}: {shown}", loss.kind);
            report.push(
                Finding::warning(message)
                    .kind(Kind::DROPPED)
                    .help(format!("{target} has no place for them")),
            );
        }
    }
}
