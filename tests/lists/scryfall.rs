//! Scryfall's JSON.

use std::fs;

use mdbtool::card::Rarity;
use mdbtool::card::search::Search;
use mdbtool::catalog::Format;
use mdbtool::catalog::diff::Scope;
use mdbtool::play::limited::CardPool;

use crate::common::{Scratch, corpus};
use crate::support::*;

const ORB: &str = r#"{"object":"card","name":"Orb","mana_cost":"{2}","type_line":"Artifact"}"#;

#[test]
fn a_name_is_taken_once_and_by_its_front_face() {
    let cards = cards(sample("scryfall.json"));
    assert_eq!(cards.len(), 6);
    assert_eq!(cards[0].rarity, Some(Rarity::Uncommon));
    assert_eq!(summaries(&cards[5..]), ["Fire: {1}{R}  Instant"]);
    assert_eq!(cards[5].colors.to_string(), "red");
}

#[test]
fn a_keyword_of_the_back_face_is_not_the_cards() {
    let card = r#"{"object":"card","name":"A // B","keywords":["Flying","Transform"],"card_faces":[
        {"name":"A","mana_cost":"{U}","type_line":"Creature","power":"1","toughness":"1","oracle_text":"Transform A."},
        {"name":"B","mana_cost":"","type_line":"Creature","power":"3","toughness":"2","oracle_text":"Flying"}]}"#;
    let cards = cards(card);
    assert_eq!(
        (cards[0].summary(), words(&cards[0].keywords)),
        ("{U}  Creature  1/1".into(), "Transform".into())
    );
}

#[test]
fn a_card_is_not_hidden_by_its_token_or_its_art() {
    let other = |layout| format!(r#"{{"name":"Orb","layout":"{layout}","type_line":"Card"}}"#);
    let cards = cards(format!("[{},{},{ORB}]", other("art_series"), other("token")));
    assert_eq!(summaries(&cards), ["Orb: {2}  Artifact"]);
}

#[test]
fn a_keyword_that_the_front_only_grants_is_not_the_cards() {
    let card = r#"{"object":"card","name":"A // B","keywords":["Lifelink","Haste"],"card_faces":[
        {"name":"A","type_line":"Artifact","oracle_text":"Haste (It is fast.)\nIt gains lifelink."},
        {"name":"B","type_line":"Artifact","oracle_text":"Haste, lifelink"}]}"#;
    assert_eq!(words(&cards(card)[0].keywords), "Haste");
}

#[test]
fn a_playtest_card_does_not_hide_the_real_one() {
    let playtest =
        r#"{"name":"Orb // Sceptre","set_type":"funny","type_line":"Instant // Sorcery"}"#;
    assert_eq!(summaries(&cards(format!("[{playtest}]"))), ["Orb: Instant"]);
    assert_eq!(summaries(&cards(format!("[{playtest},{ORB}]"))), ["Orb: {2}  Artifact"]);
}

#[test]
fn odd_costs_sizes_and_types_read_as_printed_and_survive_sources() {
    for (cost, types, power, toughness) in [
        ("{HW}", "Creature — Human Child", ".5", ".5"),
        ("{8}{C/P}{C/P}", "Legendary Creature — Phyrexian Eldrazi", "∞", "?"),
        ("{X}{Y}{Z}{R}", "Host Creature — Cat", "1+*", "7-*"),
        ("", "Creature — Monkey", "+2", "+0"),
        ("{1000000}", "Summon Dragon", "*²", "-1"),
        ("{G/U/P}{C/W}{S}", "Token Creature — Time Lord", "2.5", "*+1"),
    ] {
        let json = serde_json::json!({
            "name": "A", "mana_cost": cost, "type_line": types, "power": power, "toughness": toughness,
        });
        let read = cards(json.to_string());
        let (line, size) = (read[0].type_line.with_em_dash(), read[0].size.as_ref().unwrap());
        assert_eq!((&*read[0].cost.to_string(), &*line), (cost, types));
        assert_eq!(size.to_string(), format!("{power}/{toughness}"));
        assert_eq!(cards(&to_sources(open(json.to_string()))[0]), read);
    }
}

#[test]
fn every_container_reads_alike() {
    let page = format!(r#"{{"data":[{ORB}],"object":"list","has_more":false}}"#);
    for json in
        [ORB.to_owned(), format!("[{ORB}]"), format!("{ORB}\n{ORB}\n"), page.repeat(2), page]
    {
        assert_eq!(summaries(&cards(json)), ["Orb: {2}  Artifact"]);
    }
    assert_eq!(cards("[ ]"), []);
}

#[test]
fn a_fault_has_its_line_and_earlier_cards_are_kept() {
    for (faulty, error) in [
        (r#"{"name":"#.to_owned(), "f:3: the file ends inside the JSON"),
        ("{\n\"name\":\"A\",\n\"power\":[]}]".to_owned(), "f:5: not a valid card: invalid type"),
        (ORB.replace("Orb", "A").replace("{2}", "{Q}") + "]", "f:3: `A`: `Q` is not a mana symbol"),
        (r#"{"name":"A"}]"#.to_owned(), "f:3: `A`: it has no `type_line`"),
        (r#"{"object":"set","name":"A"}]"#.to_owned(), "f:3: this is a Scryfall `set`, not a card"),
        ("7]".to_owned(), "f:3: this is not a card object"),
        ("[".repeat(100_000), "f:3: the file ends inside the JSON"),
        (
            format!("{{\"name\":\"{}", "a".repeat(2 << 20)),
            "f:3: this card is longer than the limit",
        ),
    ] {
        let json = format!("[\n{ORB},\n{faulty}");
        has_one_error(&json, error);
        assert_eq!(read(open(&json)).0.len(), 1);
    }
}

#[test]
fn a_failed_request_and_an_empty_file_are_named() {
    has_one_error(
        r#"{"object":"error","details":"No cards"}"#,
        "f:1: this is an error from Scryfall: No cards",
    );
    assert!(
        read(open_as(Format::Scryfall, "")).1.to_string().starts_with("f:1: expected `[` or `{`")
    );
}

#[test]
fn every_face_is_read_with_its_own_keywords_and_survives_a_source() {
    let json = r#"{"object":"card","name":"A // B","layout":"transform","keywords":["Flying"],"card_faces":[
        {"name":"A","mana_cost":"{U}","type_line":"Battle — Siege","defense":"5"},
        {"name":"B","type_line":"Creature","power":"3","toughness":"2","oracle_text":"Flying","colors":["U"]}]}"#;
    let read = cards(json);
    let back = &read[0].other_faces[0];
    assert_eq!(read[0].defense.as_ref().unwrap().number(), Some(5));
    assert_eq!(
        format!("{} {} {}", back.summary(), back.colors, words(&back.keywords)),
        "Creature  3/2 blue Flying"
    );
    assert_eq!(cards(&to_sources(open(json))[0]), read);

    let script = "Name:A\nManaCost:U\nTypes:Battle Siege\nDefense:4\nAlternateMode:DoubleFaced\nALTERNATE\n\
        Name:B\nManaCost:no cost\nColors:blue\nTypes:Creature\nPT:4/2\nK:Flying\nOracle:Flying";
    let expected = ["A defense: 5 -> 4", "A card_faces[1].power: 3 -> 4"];
    assert_eq!(differences(open(json), open(script), Scope::All), expected);
}

#[test]
fn joined_members_make_faces() {
    let json = r#"{"name":"A // B","mana_cost":"{1}{R} // {W}","type_line":"Instant // Sorcery"}"#;
    let card = &cards(json)[0];
    assert_eq!(summaries(&card.other_faces), ["B: {W}  Sorcery"]);
    assert_eq!((card.mana_value(), card.card_colors().len()), (3.0, 2));
}

#[test]
fn what_reading_drops_is_named() {
    let with = |members: &str| format!("{{{members},{}", &ORB[1..]);
    for (json, warning) in [
        (with(r#""power":"3""#), "f:1: `Orb`: dropped the power 3: it has no `toughness`"),
        (with(r#""rarity":"comon""#), "f:1: `Orb`: dropped the rarity: `comon` is not a rarity"),
        (with(r#""colors":["Pink"]"#), "f:1: `Orb`: dropped the colours: `Pink` is not a colour"),
        (ORB.replace("Orb", "Orb // B"), "f:1: `Orb`: dropped the face `B`: it has no `type_line`"),
        (
            format!("{ORB}\n{}", ORB.replace('2', "3")),
            "f:2: dropped `Orb`: the card at f:1 is also",
        ),
        (
            format!("{}\n{ORB}", with(r#""promo_types":["playtest"],"oracle_id":"a""#)),
            "f:1: dropped `Orb`",
        ),
        (
            format!("{}\n{ORB}", with(r#""layout":"front_card","oracle_id":"a""#)),
            "f:1: dropped `Orb`",
        ),
    ] {
        let (cards, report) = read(open(&json));
        assert!(report.to_string().starts_with(warning), "{json}: {report}");
        assert_eq!((cards.len(), report.findings().len()), (1, 1), "{json}: {report}");
        let kind = match warning {
            _ if warning.contains("is also") => "unread-cards",
            _ if warning.contains("dropped `Orb`") || warning.contains("rarity") => "dropped",
            _ => "ignored-part",
        };
        assert_eq!(report.findings()[0].kind.as_str(), kind, "{json}");
    }
    assert_eq!(cards(with(r#""colors":["Green"]"#))[0].colors.to_string(), "green");
    let keywords = with(&format!(r#""keywords":{:?}"#, ["a"; 257]));
    has_one_error(keywords, "f:1: `Orb`: it has more than the limit of 256 keywords");
}

#[test]
fn missing_pages_and_the_warnings_of_a_page_are_shown() {
    let page = |more: &str| {
        format!(r#"{{"object":"list","total_cards":2,"has_more":{more},"data":[{ORB}]}}"#)
    };
    let missing = "f:1: pages are missing: 1 of 2 cards are here, and the last page has `has_more`";
    assert!(check(page("true")).to_string().starts_with(missing));
    assert_eq!(check(page("false") + &page("true")).to_string(), "");
    let warned = check(page("true") + &page(r#"false,"warnings":["Bad key"]"#));
    assert_eq!(warned.to_string(), "f:1: Scryfall warned of this search: Bad key\n");

    let scratch = Scratch::new();
    scratch.write("pages/1.json", page("true")).write("pages/2.json", page("false"));
    assert_eq!(scratch.run(&["check", "pages", "--json"]).exits(0).json().len(), 0);
}

#[test]
fn a_card_is_drawn_if_any_of_its_printings_is_in_boosters() {
    let printing = |name: &str, booster: bool| {
        format!(r#"{{"name":"{name}","type_line":"Artifact","rarity":"rare","booster":{booster}}}"#)
    };
    let json = [printing("A", false), printing("A", true), printing("B", false)].concat();
    let from_sources: Vec<_> = to_sources(open(&json)).iter().flat_map(cards).collect();
    assert_eq!(from_sources, cards(&json));
    let pool = CardPool::new(from_sources.into_iter().map(|mut card| {
        card.rarity = None;
        card
    }));
    assert_eq!(pool.without_rarity().map(|card| &card.name).collect::<Vec<_>>(), ["A"]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn a_keyword_of_a_back_face_is_found_in_a_real_set() {
    let pages =
        ["scryfall/mid-1.json", "scryfall/mid-2.json"].map(|page| fs::read(corpus(page)).unwrap());
    let search: Search = "kw:nightbound".parse().unwrap();
    assert_eq!(cards(pages.concat()).iter().filter(|card| search.matches(card)).count(), 21);
}

fn with_two_faces(layout: &str) -> String {
    let faces = r#"[{"name": "Scholar", "mana_cost": "{W}", "type_line": "Enchantment"},
        {"name": "Note", "mana_cost": "{U}", "type_line": "Instant"}]"#;
    format!(
        r#"{{"object": "card", "name": "Scholar // Note", "layout": "{layout}",
            "colors": ["W"], "card_faces": {faces}}}"#
    )
}

#[test]
fn each_face_has_its_own_colours_also_in_a_layout_that_we_do_not_know() {
    for (layout, warnings) in [("prepare", 0), ("origami", 1)] {
        let (cards, report) = read(open(with_two_faces(layout)));
        let colors = cards[0].faces().flat_map(|face| face.colors.letters());
        assert_eq!(String::from_iter(colors), "WU");
        assert_eq!(report.findings().len(), warnings, "{report}");
    }
}

#[test]
fn the_result_of_a_meld_is_in_no_booster() {
    let card = r#"{"object": "card", "name": "Horror", "layout": "meld", "type_line": "Artifact",
        "booster": true, "all_parts": [{"component": "meld_result", "name": "Horror"}]}"#;
    assert!(cards(card)[0].is_outside_boosters);
}

#[test]
fn a_card_has_the_rarity_of_each_of_its_printings() {
    let printing = |rarity| {
        format!(
            r#"{{"object": "card", "oracle_id": "1", "name": "Idea", "type_line": "Instant",
                "rarity": "{rarity}"}}"#
        )
    };
    let [card] = &cards(printing("uncommon") + &printing("common"))[..] else { panic!() };
    let finds = |it: &str| it.parse::<mdbtool::card::search::Search>().unwrap().matches(card);
    assert_eq!(["r:c", "r:u", "r:r"].map(finds), [true, true, false]);
}

#[test]
fn files_of_other_programs_are_named() {
    let scratch = crate::common::Scratch::new();
    scratch.write("set.json", r#"{"meta": {}, "data": {"cards": [{"manaCost": "{U}"}]}}"#);
    scratch.run(&["list", "set.json"]).exits(1).says("MTGJSON").says("Scryfall's JSON");
    scratch.write("set", "mse version: 0.3.8\ngame: magic\n");
    scratch.run(&["list", "set"]).exits(1).says("Magic Set Editor").says("export");
}
