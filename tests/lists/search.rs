//! Searches.

use mdbtool::card::search::Search;

use crate::support::{cards, sample};

#[test]
fn searches_find_what_scryfall_would() {
    let cards = cards(sample("scryfall.json"));
    for (search, expected) in [
        ("", "Serra Giant Kitchen Nightmare Juzám Fire"),
        ("juzam", "Juzám"),
        ("spider GIANT", "Giant"),
        ("\"spider giant\"", ""),
        ("!fire", "Fire"),
        ("!fir", ""),
        ("t:instant or t:hors", "Nightmare Fire"),
        ("-t:creature", "Fire"),
        ("c:w", "Serra Kitchen"),
        ("c=w", "Serra"),
        ("c:wg", "Kitchen"),
        ("c<=gw", "Serra Giant Kitchen"),
        ("color:black", "Nightmare Juzám"),
        ("c:m", "Kitchen Fire"),
        ("c:c", ""),
        ("o:\"gain 2\"", "Kitchen"),
        ("o:\"~ deals\"", "Juzám Fire"),
        ("kw:flying -kw:vigilance", "Nightmare"),
        ("mv=4", "Giant Juzám Fire"),
        ("mv:3", "Kitchen"),
        ("mv!=4 and mv<5", "Kitchen"),
        ("pow>tou", "Kitchen"),
        ("pow>=4 tou<5", "Serra"),
        ("pow<1", "Nightmare"),
        ("tou=*", "Nightmare"),
        ("r>=rare", "Nightmare Juzám"),
        ("r:c", "Giant"),
        ("c:r or c:b pow>0", "Juzám Fire"),
        ("(c:r OR c:b) mv<5", "Juzám Fire"),
        ("-(c:r or (c:b))-c:g", "Serra"),
    ] {
        let parsed: Search = search.parse().unwrap();
        let found = cards.iter().filter(|card| parsed.matches(card));
        let found: Vec<_> = found.filter_map(|card| card.name.split(' ').next()).collect();
        assert_eq!(found.join(" "), expected, "{search}");
    }
}

#[test]
fn keywords_and_abilities_count_as_rules_text() {
    let cards = cards(sample("cards.txt"));
    let count = |search: &str| {
        let search: Search = search.parse().unwrap();
        cards.iter().filter(|card| search.matches(card)).count()
    };
    assert_eq!([count("o:flying"), count("o:\"add {G}\""), count("kw:reach")], [2, 2, 1]);
}

#[test]
fn a_fault_is_marked() {
    for (search, marked, message) in [
        ("c:r tipe:elf", "tipe", "`tipe` is not a search key"),
        ("mv>big", "big", "`big` is not a number"),
        ("c:purple", "purple", "`purple` is not a colour"),
        ("t>elf", "t", "`t` cannot be compared"),
        ("a (b or c", "(", "this `(` is not closed"),
        ("a) b", ")", "this `)` closes nothing"),
        ("o:\"draw", "\"", "this quote is not closed"),
        ("t: elf", " ", "a value is missing here"),
        ("a or", "", "something to search for is missing here"),
        (&"(".repeat(100_000), "(", "the search nests deeper than the limit of 64"),
    ] {
        let error = search.parse::<Search>().unwrap_err();
        assert_eq!((&search[error.range], &*error.message), (marked, message));
    }
}
