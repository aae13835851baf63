//! Numbers that name an item of a list.

use binrw::binrw;
use mdbtool_wire::{Atlas, Endian, Explanation, Latin1, List, Role, annotate};

use crate::{leaves, set};

#[annotate]
#[binrw]
struct Module {
    #[annotate(index_of = classes)]
    main: u8,
    classes: List<Class>,
    names: List<Latin1>,
}

#[annotate]
#[binrw]
struct Class {
    #[annotate(index_of = names, counts_from = 1)]
    name: u16,
}

const MODULE: &[u8] = b"\0\x03\0\x02\0\0\0\x03\x02Ada\0Bob\0";

#[test]
fn an_index_shows_its_item_even_through_another_and_before_its_list() {
    assert_eq!(
        leaves::<Module>(MODULE)[..5],
        [
            "0..1 main = 0 (Bob)",
            "1..2 classes.count = 3",
            "2..4 classes[0].name = 2 (Bob)",
            "4..6 classes[1].name = 0",
            "6..8 classes[2].name = 3"
        ]
    );
}

#[test]
fn it_links_to_its_item_and_one_past_the_end_is_unknown() {
    let file = Explanation::of::<Module>(MODULE, Endian::Big);
    let of_leaf = |offset| {
        let part = file.parts().iter().find(|it| it.heading.range.contains(&offset)).unwrap();
        let leaf = part.spans.leaf_at(offset).unwrap();
        (part.spans.get(leaf).unwrap().role, file.definition(part, leaf))
    };
    assert_eq!(
        [2, 4, 6].map(of_leaf),
        [(Role::Number, Some(13)), (Role::Number, None), (Role::Unknown, None)]
    );
}

#[test]
fn it_is_set_by_the_words_of_an_item() {
    assert_eq!(set::<Module>(MODULE, "classes[1].name", "Ada").unwrap()[4..6], [0, 1]);
    assert!(set::<Module>(MODULE, "classes[1].name", "Eve").is_err());
    assert!(set::<Module>(MODULE, "names[1]", "Robert").unwrap().ends_with(b"Robert\0"));
}
