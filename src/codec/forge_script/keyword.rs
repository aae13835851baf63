//! The keyword of a `K:` line.

use super::names::NAMES;
use crate::card::{CardType, Color, Keyword};

/// These look like keywords, but are Forge's own way to script something.
const NO_KEYWORDS: [&str; 5] = ["Chapter", "Class", "Dungeon", "Visit", "Prize"];

/// After `Partner:`, these name a kind of partner. Anything else names a card.
const PARTNER_KINDS: [&str; 4] =
    ["Friends forever", "Survivors", "Father & son", "Character select"];

pub(super) fn keyword(line: &str) -> Option<Keyword> {
    let mut parts = line.split(':');
    let head = parts.next()?;
    let full_name = match (head, parts.next(), parts.next()) {
        ("Landwalk", Some(land), _) => match land.split_once('.') {
            Some(("Land", quality)) => format!("{} landwalk", quality.to_lowercase()),
            Some((land, quality)) => format!("{quality} {land}walk").to_lowercase(),
            None => format!("{land}walk"),
        },
        // The line before this one describes both.
        ("Hexproof", Some(kind), Some("Secondary")) => format!("Hexproof from {}", quality(kind)),
        ("Hexproof", Some("Card.Artifact"), _) => "Hexproof from artifacts".to_owned(),
        ("Protection" | "Hexproof", _, Some(description)) => format!("{head} from {description}"),
        ("Protection" | "Hexproof", Some(kind), None) => format!("{head} from {}", quality(kind)),
        ("Partner", Some(kind), _) if !PARTNER_KINDS.contains(&kind) => "Partner with".to_owned(),
        ("For Mirrodin", None, _) => "For Mirrodin!".to_owned(),
        ("Trample", Some(kind), _) => format!("Trample over {}", quality(kind)),
        _ => {
            let is_forge_keyword = NAMES.keywords.has(head) && head.contains(' ');
            return (Keyword::from_line(line).or_else(|| Keyword::from_detailed_line(line)))
                .or_else(|| {
                    Keyword::from_plain_words(head).filter(|_| !NO_KEYWORDS.contains(&head))
                })
                .or_else(|| is_forge_keyword.then(|| Keyword::new(head)));
        }
    };
    Some(Keyword::new(&full_name))
}

/// A colour or type as rules text has it: `black`, `artifacts`, `Goblins`, `Elves`.
fn quality(kind: &str) -> String {
    let kind = kind.strip_prefix("Card.").unwrap_or(kind);
    match kind.strip_suffix("lf") {
        Some(stem) => format!("{stem}lves"),
        None if Color::from_name(kind).is_some() => kind.to_lowercase(),
        None if CardType::from_name(kind).is_some() => format!("{}s", kind.to_lowercase()),
        None => format!("{kind}s"),
    }
}
