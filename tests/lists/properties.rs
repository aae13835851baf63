//! What holds for any list.

use mdbtool::card::search::Search;
use mdbtool::card::{Card, Keyword, Size, Stat};
use mdbtool::catalog::{Format, Input, Options, Output, Target, Unfit, write};
use mdbtool::codec::Entry;
use mdbtool::report::{Place, Report};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::common::seeded;
use crate::support::*;

/// A card that every list format can hold.
fn card() -> impl Strategy<Value = Card> {
    let types =
        ["Instant", "Legendary Creature - Elf Druid", "Artifact Creature", "Enchantment - Aura"];
    let keywords = vec!["flying", "first strike", "swampwalk", "protection from red", "reach"];
    let words = r#"[A-Za-zá=+@'][a-z ;,"'é—{}#-]{0,12}[a-z.]"#;
    let cost = "([1-9]|X)?W{0,2}U?G{1,2}";
    let parts = (
        "[A-Za-zá][a-z ;,\"'é—{}#-]{0,12}[a-z.]",
        cost,
        select(types.to_vec()),
        (-1..20, 0..20),
        subsequence(keywords, 0..4),
        vec(words, 0..3),
    );
    parts.prop_map(|(name, cost, types, (power, toughness), keywords, text)| {
        let cost = cost.parse::<mdbtool::card::ManaCost>().unwrap().normalized();
        let mut card = Card::new(name, cost, types.parse().unwrap());
        card.size = types.contains("Creature").then(|| Size::new(power, toughness));
        card.keywords = keywords.into_iter().map(Keyword::new).collect();
        card.text = text.join("\n");
        card
    })
}

fn written(cards: &[Card], target: Target) -> Vec<u8> {
    let entries: Vec<_> =
        cards.iter().map(|card| Entry::new(card.clone(), Place::file("f"))).collect();
    let mut report = Report::new();
    match write(&entries, target, &Default::default(), Unfit::Refuse, &mut report) {
        Some(Output::File(bytes)) => bytes,
        _ => unreachable!("{report}"),
    }
}

fn as_script(card: &Card) -> String {
    let cost = card.cost.to_string().replace('{', "").replace('}', " ");
    let size = card.size.iter().map(|size| format!("PT:{size}\n"));
    let lines: String = size.chain(card.keywords.iter().map(|it| format!("K:{it}\n"))).collect();
    let (name, types, text) = (&card.name, &card.type_line, card.text.replace('\n', "\\n"));
    format!("Name:{name}\nManaCost:{cost}\nTypes:{types}\n{lines}Oracle:{text}\n")
}

fn as_json(card: &Card) -> serde_json::Value {
    let stat = |half: fn(&Size) -> &Stat| card.size.as_ref().map(|size| half(size).to_string());
    serde_json::json!({
        "object": "card", "name": card.name, "mana_cost": card.cost.to_string(),
        "type_line": card.type_line.with_em_dash(), "oracle_text": card.text,
        "power": stat(|size| &size.power), "toughness": stat(|size| &size.toughness),
        "keywords": card.keywords.iter().map(Keyword::as_str).collect::<Vec<_>>(),
    })
}

/// A sample with a few stretches overwritten.
fn damaged(name: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let pieces =
        vec!["", "\n", "\r", ";", "\"", "|", "\\", "{", "]", ":", "0", "-1", "40", "é", "End", "#"];
    vec((any::<Index>(), 0..3_usize, select(pieces)), 1..4).prop_map(move |edits| {
        let mut bytes = sample(name).into_bytes();
        for (at, length, piece) in edits {
            let at = at.index(bytes.len() - length);
            bytes.splice(at..at + length, piece.bytes());
        }
        bytes
    })
}

/// Whatever reads without errors comes back byte for byte, and as the same cards through sources.
fn survives(format: Format, target: Target, bytes: &[u8]) -> Result<(), TestCaseError> {
    let (cards, report) = read(open_as(format, bytes));
    if !report.has_errors() {
        prop_assert_eq!(to_file(vec![open_as(format, bytes)], target).0, bytes);
        let sources = to_sources(open_as(format, bytes));
        let inputs = sources.iter().map(|source| open_as(Format::Toml, source)).collect();
        // A list that its game would refuse, as for a repeated ID, is not written.
        match try_convert(inputs, target, Unfit::Refuse) {
            (Some(Output::File(back)), _) => prop_assert_eq!(read(open_as(format, back)).0, cards),
            (_, report) => prop_assert!(report.has_errors()),
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_written_list_reads_as_its_cards(mut list in vec(card(), 1..4)) {
        // Forge refuses a repeated name.
        list.iter_mut().zip(0..).for_each(|(card, number)| card.name += &format!("{number}"));
        for target in [Target::Forge, Target::Manalink] {
            // A few odd words are too little to guess the game's Windows-1252 from.
            let mut options = Options::default();
            options.encoding = (target == Target::Manalink).then(|| "windows-1252".parse().unwrap());
            let input = Input::from_bytes("f", written(&list, target), &options).unwrap();
            prop_assert_eq!(&read(input).0, &list);
            let input = Input::from_bytes("f", written(&list, target), &options).unwrap();
            let mut report = Report::new();
            input.check(&mut report).unwrap();
            prop_assert!(target == Target::Forge || !report.has_errors(), "{}", report);
        }
    }

    #[test]
    fn a_written_sheet_or_cockatrice_file_reads_as_its_cards(mut list in vec(card(), 1..4)) {
        // These formats have keywords only in their rules text.
        for (number, card) in list.iter_mut().enumerate() {
            card.name += &number.to_string();
            card.text = format!("{}\n{}", words(&card.keywords), card.text).trim().to_owned();
        }
        for target in [Target::Csv, Target::Cockatrice] {
            prop_assert_eq!(&cards(written(&list, target)), &list);
            prop_assert_eq!(check(written(&list, target)).to_string(), "");
        }
    }

    #[test]
    fn a_script_and_a_scryfall_object_read_as_their_card(card in card()) {
        let expected = std::slice::from_ref(&card);
        prop_assert_eq!(cards(as_script(&card)), expected);
        prop_assert_eq!(cards(format!("[{:#}]", as_json(&card))), expected);
    }

    #[test]
    fn any_manalink_cells_survive_sources(
        cells in vec((any::<Index>(), prop_oneof!["-?[1-9][0-9]?", "0{1,3}[1-9A-F]{1,3}h", r#"[ a;"|{\\\nT=]{0,5}"#]), 1..20)
    ) {
        let mut rows = grid(sample("Manalink.csv"));
        for (at, value) in cells {
            // The first 15 columns, the size and the type decide whether the row is a card at all.
            let at = 15 + at.index(94);
            if !["Power", "Toughness", "Type Text"].contains(&&*rows[0][at]) {
                rows[1][at] = value;
            }
        }
        let (back, _) = from_sources(&to_sources(open(plain_sheet(&rows))), Target::Manalink);
        rows[1].iter_mut().filter(|it| it.trim_start().starts_with('=')).for_each(|it| it.insert(0, '\''));
        prop_assert_eq!(grid(back), rows);
    }

    #[test]
    fn a_damaged_cards_txt_is_refused_or_survives(bytes in damaged("cards.txt")) {
        survives(Format::Forge, Target::Forge, &bytes)?;
    }

    #[test]
    fn a_damaged_manalink_csv_is_refused_or_survives(bytes in damaged("Manalink.csv")) {
        survives(Format::Manalink, Target::Manalink, &bytes)?;
    }

    #[test]
    fn a_damaged_sheet_is_refused_or_survives(bytes in damaged("sheet.csv")) {
        if !read(open_as(Format::Csv, &bytes)).1.to_string().contains("has no column") {
            survives(Format::Csv, Target::Csv, &bytes)?;
        }
    }

    #[test]
    fn a_damaged_cockatrice_file_is_refused_or_survives(bytes in damaged("cockatrice.xml")) {
        survives(Format::Cockatrice, Target::Cockatrice, &bytes)?;
    }

    #[test]
    fn json_that_another_reader_refuses_is_refused(bytes in damaged("scryfall.json")) {
        let text = String::from_utf8_lossy(&bytes);
        let mut values = serde_json::Deserializer::from_str(&text).into_iter::<serde_json::Value>();
        let (_, report) = read(open_as(Format::Scryfall, &bytes));
        prop_assert!(report.has_errors() || values.all(|value| value.is_ok()));
    }

    #[test]
    fn negation_and_grouping_follow_logic(card in card(), terms in vec("(t:elf|c:w|c<=wg|mv>3|pow<tou|kw:reach|a)", 2)) {
        let matches = |search: String| search.parse::<Search>().unwrap().matches(&card);
        let (a, b) = (&terms[0], &terms[1]);
        prop_assert_eq!(matches(format!("{a} {b}")), matches(a.clone()) && matches(b.clone()));
        prop_assert_eq!(matches(format!("-({a} or {b})")), matches(format!("-{a} -{b}")));
    }

    #[test]
    fn any_search_parses_or_is_marked(search in r#"([-()":<=!* é]|or|t|mv|c|3){0,10}"#) {
        if let Err(error) = search.parse::<Search>() {
            prop_assert!(search.get(error.range).is_some());
        }
    }
}
