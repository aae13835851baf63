//! From the path of a field, which is all that `check` knows, to the XML that it came from.

use std::any::Any;
use std::collections::HashMap;

use super::element::Element;
use super::log::Origin;
use super::tree::Span;
use crate::codec::firemox::check::{
    BAD_TYPE_MASK, FieldFinding, NEGATIVE_SIZE, NO_TYPE, STRAY_HOP, UNCASTABLE,
};
use crate::codec::firemox::layout::Tables;
use crate::report::Finding;
use crate::wire::node::{Inspector, Path, Walk};

/// Finds the path of each node whose element is known, by its address.
pub(super) struct Origins<'a> {
    by_address: HashMap<usize, (Element<'a>, Option<Span<'a>>)>,
    by_path: HashMap<String, (Element<'a>, Option<Span<'a>>)>,
    root: Element<'a>,
}

impl Inspector for Origins<'_> {
    fn enter<T: Any>(&mut self, value: &T, path: &Path) {
        self.note((&raw const *value).addr(), path);
    }

    fn leave<T: Any>(&mut self, _: &T, _: &Path) {}
}

impl<'a> Origins<'a> {
    /// `walk` goes through the record or section that was made from `root`.
    pub(super) fn new(
        root: Element<'a>,
        tables: &Tables,
        walk: &dyn Fn(&mut Walk<Tables, Self>),
    ) -> Self {
        let log = root.unit.log.borrow();
        let by_address =
            log.nodes.iter().map(|&(at, id, call)| (at, (root.with(id), call))).collect();
        let mut origins = Self { by_address, by_path: HashMap::new(), root };
        walk(&mut Walk::new(tables, &mut origins));
        origins
    }

    fn note(&mut self, address: usize, path: &Path) {
        if let Some(origin) = self.by_address.remove(&address) {
            self.by_path.insert(path.spell(""), origin);
        }
    }

    /// Places a finding at the innermost element on its path, with help in terms of XML.
    pub(super) fn locate(&self, FieldFinding { path, finding }: FieldFinding) -> Finding {
        let ends = [path.len()].into_iter().chain(path.rmatch_indices('.').map(|(at, _)| at));
        let mut known = ends.filter_map(|end| Some((*self.by_path.get(&path[..end])?, end)));
        let ((element, call), end) = known.next().unwrap_or(((self.root, None), 0));
        let span = part(element, path[end..].trim_start_matches('.'));
        let help = xml_help(&finding, element.tag());
        Origin { span, call }.locate_at_call(finding.help(help))
    }
}

/// The attribute or descendant of `element` that `field` was made from.
fn part<'a>(element: Element<'a>, field: &str) -> Span<'a> {
    let tree = element.tree();
    let descendant =
        |id, tags: &[&str]| tags.iter().fold(id, |id, tag| tree.child(id, tag).unwrap_or(id));
    let (id, field) = match field.strip_prefix("card.") {
        Some(of_token) => (descendant(element.id, &["card"]), of_token),
        None => (element.id, field),
    };
    let attributes: &[&str] = match field.split_once('.').unwrap_or((field, "")) {
        ("abilities", _) => return tree.head(descendant(id, &["abilities"])),
        ("idcard", _) => return tree.head(descendant(id, &["init", "idcards"])),
        ("credits", _) => return tree.head(descendant(id, &["rules-author-comment"])),
        ("until", _) | ("shared", "until") => return tree.head(descendant(id, &["until"])),
        ("registers", name) => {
            let list = descendant(id, &["init", "registers"]);
            let mut registers = tree.items[list].children.iter().copied();
            return tree.head(
                registers.rfind(|&it| tree.value(it, "index") == Some(name)).unwrap_or(list),
            );
        }
        ("object", _) => &["object-name", "name"],
        ("name", _) => &["ref", "name"],
        ("timing", _) => &["playable"],
        (field, _) => &[field],
    };
    let attribute = attributes.iter().find_map(|name| tree.attribute(id, name));
    attribute.map_or_else(|| tree.head(id), |it| tree.attributes[it].span)
}

/// The help of `check` speaks of card sources.
fn xml_help(finding: &Finding, tag: &str) -> Option<String> {
    Some(match finding.kind {
        UNCASTABLE => match finding.help.as_deref()?.split('"').nth(1) {
            Some(name) => format!("add `<ability ref=\"{name}\"/>` to `<abilities>`"),
            None => {
                "add `<activated-ability playable=\"this\" zone=\"hand\">`, whose `<cost>` has \
                     `<pay-mana value=\"manacost\"/>`"
                    .to_owned()
            }
        },
        BAD_TYPE_MASK => "move each subtype and supertype to `<properties>`".to_owned(),
        NO_TYPE => "add one to `<init>`, such as `<idcards>artifact</idcards>`".to_owned(),
        NEGATIVE_SIZE => "write 0, and add a modifier such as \
                          `<register-modifier index=\"power\" operation=\"add\" value=\"-1\"/>`"
            .to_owned(),
        STRAY_HOP if tag == "choice" => {
            "the game's compiler hops too far in a choice of three or more: nest choices of two"
                .to_owned()
        }
        _ => return None,
    })
}
