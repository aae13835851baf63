//! The parts of a file that `--card` and `--section` name.

use mdbtool::report::{Finding, did_you_mean};
use mdbtool::text::fold_name;
use mdbtool::wire::Heading;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct PartNames {
    /// Only this card; letter case and accents do not count; may be given more than once
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    card: Vec<String>,

    /// Only this section, such as shared-tests, index or cards; may be given more than once
    #[arg(long, value_name = "NAME")]
    section: Vec<String>,
}

impl PartNames {
    pub(crate) fn filter(&self) -> NameFilter<'_> {
        let names = self
            .card
            .iter()
            .map(|name| (name, true))
            .chain(self.section.iter().map(|name| (name, false)));
        let wanted = names.map(|(name, is_card)| Wanted {
            name,
            folded: fold_name(name),
            is_card,
            is_found: false,
            similar: Vec::new(),
        });
        NameFilter(wanted.collect())
    }
}

/// Picks parts by name, and remembers what a user who found nothing may have meant.
pub(crate) struct NameFilter<'a>(Vec<Wanted<'a>>);

struct Wanted<'a> {
    name: &'a str,
    folded: String,
    is_card: bool,
    is_found: bool,
    similar: Vec<String>,
}

/// The most similar names that are kept, and listed.
const KEPT: usize = 200;
const LISTED: usize = 20;

impl NameFilter<'_> {
    /// Whether no name was given, so that every part is wanted.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn wants(&mut self, heading: &Heading) -> bool {
        let mut is_wanted = self.is_empty();
        for wanted in
            self.0.iter_mut().filter(|it| !it.is_card || heading.kind.numbered().is_some())
        {
            let name =
                if wanted.is_card { heading.name.as_str().into() } else { heading.section() };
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
                wanted.similar.extend((!wanted.is_card || is_similar()).then(|| name.into_owned()));
            }
        }
        is_wanted
    }

    /// An error for each name that no part of `file` had.
    pub(crate) fn missing(&self, file: &str) -> impl Iterator<Item = Finding> {
        self.0.iter().filter(|it| !it.is_found).map(
            move |Wanted { name, folded, is_card, similar, .. }| {
                let similar = || similar.iter().map(String::as_str);
                let containing: Vec<_> =
                    similar().filter(|it| fold_name(it).contains(folded)).collect();
                let help = match containing[..] {
                    [] => did_you_mean(name, similar()).unwrap_or_else(|| match is_card {
                        true => "`mdbtool list` shows its cards".to_owned(),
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
                let noun = if *is_card { "card" } else { "section" };
                Finding::error(format!("{file} has no {noun} named `{name}`")).help(help)
            },
        )
    }
}
