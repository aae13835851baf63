//! The compiler for Firemox's card XML. It makes the bytes that the game's own compiler makes,
//! and its inverse writes that XML.
//!
//! `game` finds the files, whose elements are parsed into one tree. Each file that is named
//! like one of [`layout`](super::layout) is a `table` of elements and the nodes declared there.
//! `build` has those checked and written. `hidden_state` holds what the XML does not say.
//! `export` finds the rules and records of cards, and `write` turns each into XML.

mod ability;
mod action;
mod action_list;
mod build;
mod card;
mod debug_text;
mod draft;
mod element;
mod event;
mod export;
mod expression;
mod game;
mod hidden_state;
mod ignored;
mod installed;
mod list_action;
mod log;
mod macros;
mod modifier;
mod modify_register;
mod operand;
mod origins;
mod revision;
mod rules;
mod spelling;
mod table;
mod target;
mod test;
mod values;
mod words;
mod write;

use std::io;
use std::sync::Arc;

use self::build::{Unloadable, build};
use self::game::{Game, is_rules, rules_of_card, rules_of_folder};
use super::{Revision, from_card};
use crate::card::{Card, Field};
use crate::codec::{
    Capabilities, Codec, Compiler, Head, Job, Opener, Sink, SourceTables, Sources, Stream,
    Unreadable,
};
use crate::report::{Finding, Kind, Place, Report};
use crate::text::xml::root_tag;

/// A game's rules, its folder, or one of its cards.
pub(crate) struct FiremoxXml {
    pub(crate) revision: Option<Revision>,
    pub(crate) keep_unloadable: bool,
    /// For the tables of other formats, in a card source that is written as XML.
    pub(crate) source_tables: SourceTables,
}

impl Codec for FiremoxXml {
    fn recognises(&self, head: &Head) -> bool {
        let root = head.text.as_deref().and_then(root_tag);
        matches!(root.as_deref(), Some("tbs" | "card"))
    }

    /// Only a file in a folder that is no game's comes here.
    fn read(&self, stream: Stream, report: &mut Report, _: Sink) -> io::Result<()> {
        let message = "passed over this card XML, which is only read as part of its game";
        let finding =
            Finding::warning(message).kind(Kind::UNREAD_CARDS).at(Place::file(stream.name));
        report.push(finding.help("name the game's rules, such as `tbs/mtg.xml`, or this file"));
        Ok(())
    }

    fn holds(&self, field: Field, card: &Card) -> bool {
        from_card::holds(field, card)
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { compiler: Some(self), exporter: Some(self), ..Capabilities::default() }
    }
}

impl Compiler for FiremoxXml {
    fn claims(&self, sources: &Sources, opener: &Opener, _: bool) -> bool {
        let Sources::Folder(folder) = sources else { return true };
        !rules_of_folder(&folder.root, &folder.files, opener).is_empty()
    }

    fn compile(&self, sources: Sources, job: Job) -> Result<Option<Vec<u8>>, Unreadable> {
        let errors = job.report.errors();
        let Some(game) = open(sources, job.opener, job.report)? else { return Ok(None) };
        let revision =
            revision::revision(&game, self.revision, Revision::A, &job).unwrap_or_else(|finding| {
                job.report.push(*finding);
                if game.has_hybrid_mana { Revision::B } else { Revision::A }
            });
        let unloadable = match (job.unfit.skips(), self.keep_unloadable) {
            (_, true) => Unloadable::Keep,
            (true, _) => Unloadable::Skip,
            _ => Unloadable::Refuse,
        };
        let is_sound = job.report.errors() == errors;
        Ok(build(&game, revision, unloadable, job).filter(|_| is_sound))
    }
}

/// The game that the user named, or `None` if the report says why there is none.
fn open(
    sources: Sources,
    opener: &Opener,
    report: &mut Report,
) -> Result<Option<Game>, Unreadable> {
    let mut refuse = |name: Arc<str>, message: &str, help: String| {
        report.push(Finding::error(message).kind(Kind::MISSING).at(Place::file(name)).help(help));
        Ok(None)
    };
    let (rules, card) = match sources {
        Sources::Folder(folder) => {
            match &rules_of_folder(&folder.root, &folder.files, opener)[..] {
                [rules] => (rules.clone(), None),
                games => {
                    let games: Vec<_> = games.iter().map(|it| it.to_string_lossy()).collect();
                    let help = format!("name one of `{}`", games.join("`, `"));
                    return refuse(
                        folder.root.to_string_lossy().into(),
                        "this folder holds several games",
                        help,
                    );
                }
            }
        }
        Sources::File(stream) => {
            if let Some(path) = stream.path.clone().filter(|it| is_rules(it, &stream)) {
                return Game::read((&path, stream), None, opener, report);
            }
            let root = stream.head().text.as_deref().and_then(root_tag);
            if let Some(root) = root.filter(|it| it != "card" && it != "tbs") {
                let message = format!("this XML has the root `<{root}>`, so it is no Firemox card");
                let help = "if it is a part of a game's rules, name those, such as `tbs/mtg.xml`";
                return refuse(stream.name, &message, help.to_owned());
            }
            let Some(rules) = stream.path.as_ref().and_then(|it| rules_of_card(it, opener)) else {
                let help =
                    "name it in its place: the cards of `tbs/mtg.xml` are in `tbs/mtg/recycled/`";
                return refuse(stream.name, "no rules were found for this XML", help.to_owned());
            };
            (rules, Some(stream))
        }
    };
    Game::read((&rules, opener.open(&rules)?), card, opener, report)
}
