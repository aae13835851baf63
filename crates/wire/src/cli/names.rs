//! The parts of a file that are asked for by name.

use super::problem::Problem;
use crate::Heading;
use crate::text::{did_you_mean, fold_name};

/// The words that a program's messages use.
#[derive(Clone, Copy, Debug)]
pub struct Wording<'a> {
    /// The name of the program.
    pub program: &'a str,
    /// What a record of the file is called. The flag that names one is called the same.
    pub item: &'a str,
    /// Whether each such record is known by its name.
    pub items_have_names: bool,
    /// The command that lists them.
    pub list_command: &'a str,
    /// Whether `unpack` and `build` serve this file.
    pub can_unpack: bool,
}

/// Picks parts by name, and remembers what a user who found nothing may have meant.
#[derive(Debug)]
pub struct NameFilter<'a> {
    wanted: Vec<Wanted<'a>>,
    pub(super) wording: Wording<'a>,
}

#[derive(Debug)]
struct Wanted<'a> {
    name: &'a str,
    folded: String,
    is_item: bool,
    is_found: bool,
    similar: Vec<String>,
}

/// The most similar names that are kept, and listed.
const KEPT: usize = 200;
const LISTED: usize = 20;

impl<'a> NameFilter<'a> {
    /// Wants the `items` and `sections` of these names, or with no names every part. Letter case
    /// and accents do not count.
    pub fn new(items: &'a [String], sections: &'a [String], wording: Wording<'a>) -> Self {
        let wanted = |name: &'a String, is_item| Wanted {
            name,
            folded: fold_name(name),
            is_item,
            is_found: false,
            similar: Vec::new(),
        };
        let items = items.iter().map(|name| wanted(name, true));
        let sections = sections.iter().map(|name| wanted(name, false));
        Self { wanted: items.chain(sections).collect(), wording }
    }

    /// Whether no name was given, so that every part is wanted.
    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub(super) fn wants(&mut self, heading: &Heading) -> bool {
        let mut is_wanted = self.is_empty();
        for wanted in
            self.wanted.iter_mut().filter(|it| !it.is_item || heading.kind.numbered().is_some())
        {
            let name =
                if wanted.is_item { heading.name.as_str().into() } else { heading.section() };
            let folded = fold_name(&name);
            if folded == wanted.folded {
                (wanted.is_found, is_wanted) = (true, true);
            } else if !wanted.is_found
                && wanted.similar.len() < KEPT
                && wanted.similar.last().is_none_or(|last| *last != name)
            {
                let is_similar = || {
                    folded.contains(&wanted.folded)
                        || did_you_mean(&wanted.folded, [&*folded]).is_some()
                };
                wanted.similar.extend((!wanted.is_item || is_similar()).then(|| name.into_owned()));
            }
        }
        is_wanted
    }

    /// An error for each name that no part of `file` had.
    pub(super) fn missing(&self, file: &str) -> impl Iterator<Item = Problem> {
        let Wording { program, item, list_command, .. } = self.wording;
        self.wanted.iter().filter(|it| !it.is_found).map(
            move |Wanted { name, folded, is_item, similar, .. }| {
                let similar = || similar.iter().map(String::as_str);
                let containing: Vec<_> =
                    similar().filter(|it| fold_name(it).contains(folded)).collect();
                let help = match containing[..] {
                    [] => did_you_mean(name, similar()).unwrap_or_else(|| match is_item {
                        true => format!("`{program} {list_command}` shows its {item}s"),
                        false => format!(
                            "its sections are `{}`",
                            similar().collect::<Vec<_>>().join("`, `")
                        ),
                    }),
                    [only] => format!("did you mean `{only}`?"),
                    _ => {
                        let more = if containing.len() > LISTED { ", and more" } else { "" };
                        format!(
                            "these names contain it: `{}`{more}",
                            containing[..containing.len().min(LISTED)].join("`, `")
                        )
                    }
                };
                let noun = if *is_item { item } else { "section" };
                Problem::new(format!("{file} has no {noun} named `{name}`")).help(help)
            },
        )
    }
}
