//! What a player picked for a card: a colour, a type, a word, X, or what to copy.

use super::named::Named;
use crate::card::{Amount, Change, Color, Colors, Condition, Subject, Subtype, SubtypeKind};
use crate::play::board::entry::Choice;
use crate::play::board::evaluable::amounts;
use crate::play::board::wording::Swap;
use crate::report::{Report, did_you_mean};
use crate::text::toml::{Item, TomlTable};

/// A choice whose `copy_of` is still a name.
#[derive(Default)]
pub(super) struct DraftChoice {
    pub(super) copy_of: Option<Named>,
    pub(super) rest: Choice,
}

/// A choice that an ability calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Original,
    Color,
    CreatureType,
    LandWords,
    ColorWords,
    X,
}

impl DraftChoice {
    pub(super) fn read(mut table: TomlTable, report: &mut Report) -> Self {
        let copy_of = table.take("copy_of").and_then(|item| Named::read(&item, report));
        let color = table.take("color").or_else(|| table.take("colour"));
        let rest = Choice {
            copy_of: None,
            color: color.and_then(|item| one_color(&item, report)),
            creature_type: table
                .take("creature_type")
                .and_then(|item| creature_type(&item, report)),
            swap: table
                .take("from")
                .zip(table.take("to"))
                .and_then(|(from, to)| swap(&from, &to, report)),
            x: table.take("x").and_then(|item| item.integer(0..=i16::MAX, report)),
        };
        table.finish(report);
        Self { copy_of, rest }
    }
}

fn one_color(item: &Item, report: &mut Report) -> Option<Color> {
    let colors: Colors = item.parse(report)?;
    if colors.len() != 1 {
        report.push(item.error("choose exactly one colour").help("write it as \"red\" or \"R\""));
    }
    colors.iter().next()
}

fn creature_type(item: &Item, report: &mut Report) -> Option<Subtype> {
    let subtype = Subtype::new(&Named::read(item, report)?.name);
    let known =
        Subtype::known().filter(|known| Subtype::new(known).kind() == Some(SubtypeKind::Creature));
    let suggestion =
        subtype.kind().is_none().then(|| did_you_mean(subtype.as_str(), known)).flatten();
    if suggestion.is_some() || subtype.kind().is_some_and(|kind| kind != SubtypeKind::Creature) {
        report.push(item.error(format!("`{subtype}` is not a creature type")).help(suggestion));
    }
    Some(subtype)
}

fn swap(from: &Item, to: &Item, report: &mut Report) -> Option<Swap> {
    let [from_word, to_word] = [from, to].map(|item| {
        let word = item.string(report)?.trim();
        let meanings = (Subtype::new(word).mana_color(), Color::from_name(word));
        if meanings == (None, None) {
            let lands = Color::ALL.map(Subtype::basic_land);
            let words = lands.iter().map(Subtype::as_str).chain(Color::ALL.map(Color::name));
            let finding = item.error(format!("`{word}` is neither a basic land type nor a colour"));
            report.push(finding.help(did_you_mean(word, words)));
            return None;
        }
        Some(meanings)
    });
    match (from_word?, to_word?) {
        ((Some(from), _), (Some(to), _)) => Some(Swap::Land { from, to }),
        ((_, Some(from)), (_, Some(to))) => Some(Swap::Color { from, to }),
        _ => {
            report.push(to.error("`from` and `to` must be two basic land types, or two colours"));
            None
        }
    }
}

impl Need {
    /// The choices that a subject and its changes call for. Some may come twice.
    pub(super) fn of(subject: &Subject, changes: &[&Change]) -> Vec<Self> {
        let mut needs = Self::of_subject(subject);
        for change in changes {
            match change {
                Change::Copy { of } | Change::MayCopy { of } => needs.extend(Self::of_subject(of)),
                Change::SetChosenColor {} => needs.push(Self::Color),
                Change::SetChosenType {} | Change::AddChosenType {} => {
                    needs.push(Self::CreatureType)
                }
                Change::ReplaceLandWord {} => needs.push(Self::LandWords),
                Change::ReplaceColorWord {} => needs.push(Self::ColorWords),
                _ => {}
            }
            for amount in amounts(change) {
                match amount {
                    Amount::X {} | Amount::MinusX {} => needs.push(Self::X),
                    Amount::Count { filter } => {
                        needs.extend(Self::of_conditions(filter.conditions()))
                    }
                    _ => {}
                }
            }
        }
        needs
    }

    fn of_subject(subject: &Subject) -> Vec<Self> {
        match subject {
            Subject::Chosen { .. } => vec![Self::Original],
            Subject::Each { filter } => Self::of_conditions(filter.conditions()).collect(),
            _ => Vec::new(),
        }
    }

    fn of_conditions(conditions: &[Condition]) -> impl Iterator<Item = Self> {
        conditions.iter().filter_map(|condition| match condition {
            Condition::ChosenColor {} => Some(Self::Color),
            Condition::ChosenType {} => Some(Self::CreatureType),
            _ => None,
        })
    }

    pub(super) fn is_met(self, DraftChoice { copy_of, rest }: &DraftChoice) -> bool {
        match self {
            Self::Original => copy_of.is_some(),
            Self::Color => rest.color.is_some(),
            Self::CreatureType => rest.creature_type.is_some(),
            Self::LandWords => matches!(rest.swap, Some(Swap::Land { .. })),
            Self::ColorWords => matches!(rest.swap, Some(Swap::Color { .. })),
            Self::X => rest.x.is_some(),
        }
    }

    /// Its keys, and an example of them.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Original => ("`copy_of`", "copy_of = \"ogre\""),
            Self::Color => ("`color`", "color = \"red\""),
            Self::CreatureType => ("`creature_type`", "creature_type = \"Zombie\""),
            Self::LandWords => {
                ("`from` and `to`, two basic land types", "from = \"Forest\", to = \"Island\"")
            }
            Self::ColorWords => ("`from` and `to`, two colours", "from = \"red\", to = \"blue\""),
            Self::X => ("`x`", "x = 3"),
        }
    }
}
