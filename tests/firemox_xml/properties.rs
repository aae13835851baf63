//! Whatever is done to a card, it is refused at a line or builds a whole file.

use mdbtool::catalog::{Input, Options, Output, Target, Unfit, convert};
use mdbtool::codec::firemox::{Database, Revision};
use mdbtool::report::{Place, Report};
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;

/// The fixture with every element, cut at each tag and each value.
fn pieces() -> Vec<String> {
    let text = fs::read_to_string(repository("tests/fixtures/Every_Element.xml")).unwrap();
    text.split_inclusive(['>', '"']).map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn an_edited_card_is_refused_at_a_line_or_reads_back(
        edits in prop::collection::vec(any::<(Index, Index)>(), 1..3),
    ) {
        let mut pieces = pieces();
        for (to, from) in edits {
            // A piece of the same shape mostly keeps the XML well formed.
            let to = to.index(pieces.len());
            let shape = |it: &str| (it.contains('<'), it.contains('/'), it.contains('='), it.ends_with('>'));
            let alike: Vec<_> = pieces.iter().filter(|it| shape(it) == shape(&pieces[to])).collect();
            pieces[to] = (*from.get(&alike)).clone();
        }
        let (game, mut options, mut report) = (game(), Options::default(), Report::new());
        (options.keep_unloadable, options.revision) = (true, Some(Revision::A));
        let input = Input::open(game.add("Every_Element", pieces.concat()).path("tbs/duel.xml"), &options);
        let output = convert(vec![input.unwrap()], Target::Mdb, Unfit::Refuse, &mut report).unwrap();
        prop_assert_eq!(output.is_none(), report.has_errors());
        for finding in report.findings() {
            prop_assert!(matches!(finding.place, Some(Place::Text { .. })) && finding.help.is_some(), "{}", finding);
        }
        if let Some(Output::File(bytes)) = output {
            let database = Database::decode("", &bytes, &mut report).unwrap();
            prop_assert!(database.cards().len() == 4 && database.encode().unwrap() == bytes);
        }
    }
}
