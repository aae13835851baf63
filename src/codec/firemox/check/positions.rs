//! Numbers in the rules that the loader uses as positions in its arrays.

use crate::codec::firemox::Revision;
use crate::codec::firemox::codes::Bank;
use crate::codec::firemox::layout::Section;
use crate::report::Finding;

/// Each field of `section` that has a number past the end, in a game with `phase_count` phases.
pub(super) fn out_of_range(section: &Section, phase_count: usize) -> Vec<(&'static str, Finding)> {
    let fields: Vec<(_, Vec<u8>, usize)> = match section {
        Section::ColoredMana { pictures, .. } => {
            let colors = pictures.iter().map(|it| it.color.0).collect();
            vec![("pictures", colors, Bank::Pool.len(Revision::A).into())]
        }
        Section::OtherMana { pictures, hybrid, .. } => {
            let hybrid =
                hybrid.iter().flat_map(|it| it.pictures.iter().chain(&it.phyrexian_pictures));
            vec![
                ("pictures", pictures.iter().map(|it| it.amount.0).collect(), pictures.len()),
                (
                    "hybrid",
                    hybrid.map(|it| it.mana.0).collect(),
                    Bank::Cost.len(Revision::B).into(),
                ),
            ]
        }
        Section::Phases { phases } => {
            vec![("phases", phases.iter().map(|it| it.code.0).collect(), phases.len())]
        }
        Section::Turn { phases, first_position } => vec![
            ("phases", phases.iter().map(|it| it.0).collect(), phase_count),
            ("first_position", vec![first_position.0], phases.len()),
        ],
        _ => Vec::new(),
    };
    let past_the_end = |(field, numbers, limit): (_, Vec<u8>, usize)| {
        let number = numbers.into_iter().find(|&number| usize::from(number) >= limit)?;
        let message =
            format!("{number} is out of range: the game has room only for numbers below {limit}");
        Some((field, Finding::error(message).help(format!("write a number below {limit}"))))
    };
    fields.into_iter().filter_map(past_the_end).collect()
}
