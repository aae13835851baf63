//! The members of Scryfall's objects that are read.

use serde::Deserialize;

/// A card, one of its faces, or an error.
#[derive(Debug, Deserialize)]
pub(super) struct Object {
    pub(super) object: Option<String>,
    /// What went wrong, in an `error` object.
    pub(super) details: Option<String>,
    pub(super) layout: Option<String>,
    pub(super) set_type: Option<String>,
    pub(super) name: Option<String>,
    pub(super) mana_cost: Option<String>,
    pub(super) type_line: Option<String>,
    pub(super) oracle_text: Option<String>,
    pub(super) power: Option<String>,
    pub(super) toughness: Option<String>,
    pub(super) loyalty: Option<String>,
    pub(super) rarity: Option<String>,
    pub(super) colors: Option<Vec<String>>,
    pub(super) color_indicator: Option<Vec<String>>,
    pub(super) keywords: Option<Vec<String>>,
    pub(super) card_faces: Option<Vec<Object>>,
}
