//! Which revision a game is compiled for.

use memchr::memmem::Finder;

use super::game::Game;
use super::parse::parse;
use super::tree::Tree;
use crate::codec::Opener;
use crate::codec::firemox::Revision;
use crate::codec::firemox::read::Outline;
use crate::report::{Finding, Kind, Place};

pub(super) const AMBIGUOUS: Kind = Kind::new("ambiguous-revision");

/// By the rules if they are B's, or else `asked`, or else by the game's database, or else by what
/// the XML allows. An error says that more than one is left, or none.
pub(super) fn revision(
    game: &Game,
    asked: Option<Revision>,
    opener: &Opener,
) -> Result<Revision, Box<Finding>> {
    let refuse = |message: String| {
        let finding = Finding::error(message).at(Place::file(game.rules.name.clone()));
        Err(finding.help("leave `--revision` out").into())
    };
    match (game.has_hybrid_mana, asked) {
        (true, None | Some(Revision::B)) => return Ok(Revision::B),
        (true, Some(asked)) => {
            return refuse(format!("revision {asked} has no hybrid mana, and these rules do"));
        }
        (false, Some(Revision::B)) => {
            return refuse("revision B needs `<hybrid>` in `<mana-symbols>`".into());
        }
        (false, Some(asked)) => return Ok(asked),
        (false, None) => {}
    }
    let Signs { only_a, only_2007, either } = Signs::of(game);
    if !only_a && !only_2007 && either.is_none() {
        return Ok(Revision::A);
    }
    match (of_database(game, opener), either) {
        (Some(revision @ (Revision::A | Revision::Y2007)), _) => Ok(revision),
        (_, Some(place)) if !only_a && !only_2007 => {
            let message =
                "this game fits revisions 2007 and A, which write `<position>` differently";
            let help = "add `--revision 2007` for the released game, 0.95.52, or `--revision A`";
            Err(Finding::error(message).kind(AMBIGUOUS).at(place).help(help).into())
        }
        _ => Ok(if only_a { Revision::A } else { Revision::Y2007 }),
    }
}

fn of_database(game: &Game, opener: &Opener) -> Option<Revision> {
    let stream = game.database.is_file().then(|| opener.peek(&game.database).ok())??;
    let outline = Outline::of(&stream.into_bytes().ok()?.into());
    outline.faults.is_empty().then_some(outline.tables.revision)
}

/// What the XML has of the two elements in which 2007 and A differ.
#[derive(Default)]
struct Signs {
    only_a: bool,
    only_2007: bool,
    /// The first that both take.
    either: Option<Place>,
}

impl Signs {
    fn of(game: &Game) -> Self {
        let (mut signs, tags) = (Self::default(), ["<position", "<pile"].map(Finder::new));
        let files = [&game.rules].into_iter().chain(game.parts.iter().flatten()).chain(&game.cards);
        for file in
            files.filter(|it| tags.iter().any(|tag| tag.find(it.text().as_bytes()).is_some()))
        {
            let mut tree = Tree::default();
            if parse(file, &mut tree).is_ok() {
                (0..tree.items.len()).for_each(|id| signs.note(&tree, id));
            }
            if signs.only_a {
                break;
            }
        }
        signs
    }

    fn note(&mut self, tree: &Tree, id: usize) {
        let is_constant =
            |it: &str| matches!(it, "top" | "bottom" | "all") || it.parse::<i32>().is_ok();
        match (tree.items[id].tag, tree.value(id, "position")) {
            ("pile", _) => self.only_a = true,
            ("position", _) if tree.value(id, "min").or(tree.value(id, "max")).is_some() => {
                self.only_a = true;
            }
            ("position", Some(value)) if is_constant(value) => {
                self.either.get_or_insert_with(|| tree.head(id).place());
            }
            ("position", value) => {
                self.only_2007 |= value.is_some() || tree.child(id, "position").is_some();
            }
            _ => {}
        }
    }
}
