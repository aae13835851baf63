//! The characteristics of permanents under rule 613 of the Comprehensive Rules.
//!
//! Nothing here looks at a card's name. Dependencies between effects are not declared, but found
//! by trying one effect and seeing what that does to another.
//!
//! ```
//! use mdbtool::card::Card;
//! use mdbtool::play::board::Scene;
//! use mdbtool::report::Report;
//!
//! let mut bears = Card::new("Grizzly Bears", "1G".parse()?, "Creature - Bear".parse()?);
//! bears.size = Some("2/2".parse()?);
//! let mut anthem = Card::new("Glorious Anthem", "1WW".parse()?, "Enchantment".parse()?);
//! anthem.abilities.push("static: each creature you control gets +1/+1".parse()?);
//! let cards = [bears, anthem];
//!
//! let scene = br#"battlefield = [{ card = "Grizzly Bears" }, { card = "Glorious Anthem" }]"#;
//! let scene = Scene::read("scene.toml", scene, &cards, &mut Report::new()).expect("a sound scene");
//! assert_eq!(scene.evaluate().permanents[0].now.size, Some("3/3".parse()?));
//! # Ok::<(), mdbtool::text::SyntaxError>(())
//! ```

mod dependency;
mod effect;
mod engine;
mod entry;
mod evaluable;
mod layer;
mod loops;
mod object;
mod order;
mod permanent;
mod scene;
mod step;
mod trials;
mod types;
mod view;
mod wording;

use std::collections::HashSet;

use crate::card::Card;

pub use dependency::Cause;
use engine::Engine;
pub use layer::Layer;
pub use permanent::{Characteristics, Permanent};
pub use scene::Scene;
pub use step::{Note, Step};

/// A [`Scene`] with every continuous effect applied, before state-based actions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The permanents, in the order of the scene.
    pub permanents: Vec<Permanent>,
    /// Each effect's turn in each layer, in the order taken.
    pub steps: Vec<Step>,
}

impl<'a> Scene<'a> {
    /// Those of its [`cards`](Self::cards) whose printed abilities no object has in the end.
    pub fn cards_that_lose_abilities(&self) -> Vec<&'a Card> {
        let engine = Engine::run(&self.entries);
        let faces = engine.objects.iter().filter(|it| it.has_rules_text).filter_map(|it| it.face);
        let kept: HashSet<_> = faces.map(|face| &self.entries[face].card.name).collect();
        self.cards().filter(|card| !kept.contains(&card.name)).collect()
    }

    /// Works out the characteristics of every permanent.
    pub fn evaluate(&self) -> Board {
        let entries = &self.entries[..];
        let engine = Engine::run(entries);
        let objects = engine.objects.iter().enumerate();
        let permanents = objects.filter(|&(index, _)| entries[index].is_permanent());
        Board {
            permanents: permanents
                .map(|(index, object)| Permanent::new(index, object, entries))
                .collect(),
            steps: Step::all(&engine),
        }
    }
}
