//! The released game's revision, which only its cards tell from A.

use mdbtool::codec::firemox::{Database, Revision};
use mdbtool::report::Report;

use crate::support::{Sources, assert_readers_agree, check, each_part, leaf, names};

fn released(cards: usize) -> Sources {
    let sources = Sources::sample().edit("rules.toml", "revision = \"A\"", "revision = \"2007\"");
    (0..cards).fold(sources, |sources, number| {
        let test = "idposition(on: tested, value: bottom)";
        let tree = format!("attachment = 'valid_target: {test}'");
        sources.with(
            &format!("{number}.toml"),
            format!("name = 'Aa {number}'\ntype = 'Artifact'\n[firemox]\n{tree}"),
        )
    })
}

fn revision_of(bytes: &[u8]) -> Revision {
    Database::decode("", bytes, &mut Report::new()).unwrap().revision()
}

#[test]
fn one_card_is_enough_to_tell_2007_from_a() {
    let bytes = released(1).build();
    assert_eq!(revision_of(&bytes), Revision::Y2007);
    let sources = Sources::of(&bytes);
    assert!(sources.0["rules.toml"].contains("firemox-revision = \"2007\""));
    assert_eq!(sources.build(), bytes);
}

#[test]
fn a_file_that_fits_both_is_a() {
    assert_eq!(revision_of(&released(0).build()), Revision::A);
}

#[test]
fn the_revision_is_found_in_spite_of_damage() {
    let whole = released(3).build();
    let mut damaged = whole.clone();
    damaged[leaf(&whole, "cards[0].attachment.valid_target.kind").start] = 200;
    let without_index = &whole[..leaf(&whole, "index[0].name").start];
    let with_short_index = &whole[..leaf(&whole, "index[1].name").start];
    for (bytes, cards) in [(&damaged[..], 9), (without_index, 10), (with_short_index, 10)] {
        let mut header = String::new();
        each_part(bytes, |part| {
            header.extend((part.heading.name == "header").then_some(&*part.summary))
        });
        assert!(header.ends_with("revision 2007"), "{header}: {} bytes", bytes.len());
        assert_eq!(names(bytes).len(), cards, "{}", check(bytes));
        assert_readers_agree(bytes);
    }
}

#[test]
fn any_attachment_flag_but_zero_is_kept() {
    let mut bytes = Sources::sample().build();
    let flag = leaf(&bytes, "cards[3].attachment.count").start;
    bytes[flag] = 6;
    assert_eq!(check(&bytes).errors(), 0);
    assert_eq!(Sources::of(&bytes).build(), bytes);
}

#[test]
fn the_released_spellings_build_the_same_bytes() {
    let with = |action: &str| {
        let tree =
            format!("abilities = 'activated-ability(event: never-activated, effects: [{action}])'");
        Sources::sample().with_probe(&tree).build()
    };
    let bytes = with("force-play(hop: abort, must_be_played: true)");
    assert_eq!(bytes, with("force-play(hop: all, optional: true)"));
    assert!(Sources::of(&bytes).0["cards/probe.toml"].contains("hop: abort, must_be_played: true"));
}
