//! The parts of a file that `--card` and `--section` name.

use mdbtool::wire::cli::{NameFilter, Wording};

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

const OF_CARDS: Wording = Wording {
    program: "mdbtool",
    item: "card",
    items_have_names: true,
    list_command: "list",
    can_unpack: true,
};

impl PartNames {
    pub(crate) fn of_cards(&self) -> NameFilter<'_> {
        NameFilter::new(&self.card, &self.section, OF_CARDS)
    }

    /// For a file that holds no cards.
    pub(crate) fn of_other_file(&self) -> NameFilter<'_> {
        let wording = Wording { items_have_names: false, can_unpack: false, ..OF_CARDS };
        NameFilter::new(&self.card, &self.section, wording)
    }
}
