//! Rules text as it is compared: without reminder text, and with `~` for the card itself.

use super::{Card, Supertype};

/// How many words of a type line are looked for after `this`.
const MAX_SELF_NAMES: usize = 16;

/// `text` without what stands in parentheses.
pub(crate) fn without_reminders(text: &str) -> String {
    let (mut kept, mut depth) = (String::with_capacity(text.len()), 0_usize);
    for character in text.chars() {
        match character {
            '(' if depth == 0 => {
                kept.truncate(kept.trim_end_matches(' ').len());
                depth = 1;
            }
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            '\n' => {
                kept.push(character);
                depth = 0;
            }
            _ if depth == 0 => kept.push(character),
            _ => {}
        }
    }
    kept
}

/// `text` with `~` wherever `face` refers to itself: by its name, by a legend's short name, or as
/// `this creature`.
pub(crate) fn with_tilde(text: &str, face: &Card) -> String {
    let line = &face.type_line;
    // Arena's rebalanced cards have a prefix that their text leaves out.
    let name = face.name.strip_prefix("A-").unwrap_or(&face.name);
    let is_legend = line.supertypes.contains(&Supertype::Legendary);
    let separators: &[_] = if is_legend { &[", ", " the ", " of ", " "] } else { &[", "] };
    let short = separators.iter().find_map(|it| Some(name.split_once(it)?.0));
    let short = short.filter(|short| !["The", "A"].contains(short));
    let names = [Some(&*face.name), Some(name), short, Some("CARDNAME"), Some("NICKNAME")];
    let kinds = (["card", "spell", "token", "permanent", "creature"].into_iter())
        .chain(line.types.iter().map(|card_type| card_type.name()))
        .chain(line.subtypes.iter().map(|subtype| subtype.as_str()))
        .take(MAX_SELF_NAMES);
    let text = names.into_iter().flatten().fold(text.to_owned(), |text, name| {
        let ranges = whole_words(&text, name);
        replaced(&text, ranges, name.len())
    });
    kinds.fold(text, |text, kind| {
        let (lower, phrase) =
            (text.to_ascii_lowercase(), format!("this {kind}").to_ascii_lowercase());
        replaced(&text, whole_words(&lower, &phrase), phrase.len())
    })
}

/// Where `phrase` stands in `text`, with no letter or digit next to it.
pub(crate) fn whole_words<'a>(text: &'a str, phrase: &'a str) -> impl Iterator<Item = usize> + 'a {
    text.match_indices(phrase).map(|(at, _)| at).filter(move |&at| {
        !phrase.is_empty()
            && !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + phrase.len()..].starts_with(char::is_alphanumeric)
    })
}

fn replaced(text: &str, starts: impl Iterator<Item = usize>, length: usize) -> String {
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for start in starts {
        out.extend([&text[copied..start], "~"]);
        copied = start + length;
    }
    out + &text[copied..]
}
