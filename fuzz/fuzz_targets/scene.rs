//! Any bytes are refused with an error, or are a scene whose evaluation keeps to the rules
//! that hold for every board.

#![no_main]

use std::collections::HashSet;
use std::sync::LazyLock;

use mdbtool::card::{Card, CardType};
use mdbtool::catalog::{Input, Options};
use mdbtool::play::board::{Board, Scene};
use mdbtool::report::Report;

static CARDS: LazyLock<Vec<Card>> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../samples/layers/cards");
    let input = Input::open(folder, &Options::default()).unwrap();
    input.entries(&mut Report::new()).unwrap().into_iter().map(|entry| entry.card).collect()
});

fn assert_sound(Board { permanents, steps, .. }: &Board) {
    assert!(steps.is_sorted_by_key(|step| step.layer));
    let ids: HashSet<_> = permanents.iter().map(|it| it.id.as_str()).collect();
    assert_eq!(ids.len(), permanents.len());
    let reached = steps.iter().flat_map(|step| step.applied_to.iter().flatten());
    let reached: HashSet<_> = reached.map(|id| &**id).collect();
    assert!(reached.is_subset(&ids));
    for permanent in permanents {
        let (now, printed) = (&permanent.now, &permanent.printed);
        assert_eq!(now.size.is_some(), now.type_line.types.contains(&CardType::Creature));
        assert!(
            reached.contains(&*permanent.id) || now == printed,
            "no step explains {permanent:?}"
        );
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut report = Report::new();
    let scene = Scene::read("scene", bytes, &CARDS, &mut report);
    assert_eq!(scene.is_none(), report.has_errors());
    assert!(report.findings().iter().all(|finding| finding.place.is_some()), "{report}");
    if let Some(scene) = scene {
        let board = scene.evaluate();
        assert_sound(&board);
        assert!(board.permanents.len() <= scene.cards().count());
        assert_eq!(board, scene.evaluate(), "the order of a hash map shows");
    }
});
