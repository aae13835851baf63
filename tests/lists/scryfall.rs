//! Scryfall's JSON.

use mdbtool::card::Rarity;
use mdbtool::codec::Format;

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
