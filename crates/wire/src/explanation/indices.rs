//! Gives each index the words of the item that it names. That waits until the whole file is read,
//! since a list may come after the indices into it.

use std::collections::{HashMap, HashSet};

use crate::spans::Note;
use crate::{Endian, Role, Span, Spans, Value, bytes_of_bits};

/// An item may itself be known by an index, as a class of Java is by that of its name. So many
/// indices in a row are followed.
const MOST_STEPS: usize = 3;
/// The words of an item are looked for in this many of its spans.
const MOST_SEARCHED: usize = 16;
/// An index shows this many characters of them.
const MOST_SHOWN: usize = 100;

/// Describes every index. Gives the offset of the item for the offset of each.
pub(super) fn resolve(spans: &mut Spans) -> HashMap<u64, u64> {
    let mut indices = Vec::new();
    for (leaf, note) in &spans.notes.list {
        if let Note::Index { list, first } = *note {
            indices.push(Index { leaf: *leaf, list, first });
        }
    }
    if indices.is_empty() {
        return HashMap::new();
    }
    let lists = Lists::new(spans, &indices);
    let (mut links, mut targets) = (Vec::new(), HashMap::new());
    for index in &indices {
        let Some(Span { value: Value::Number(number), offset, .. }) = spans.get(index.leaf) else {
            continue;
        };
        // A number before the first, such as 0, stands for no item.
        let Ok(position) = u64::try_from(number.saturating_sub(index.first)) else { continue };
        let items = lists.items_for(index);
        match items.binary_search_by_key(&position, |item| item.position) {
            Ok(found) => {
                let item = items[found].span;
                links.push((index.leaf, item));
                targets.extend(spans.get(item).map(|item| (offset, item.offset)));
            }
            Err(_) => spans.describe(index.leaf, |label| label.role(Role::Unknown)),
        }
    }
    let mut named = HashSet::new();
    for _ in 0..MOST_STEPS {
        for &(leaf, item) in &links {
            if !named.contains(&leaf)
                && let Some(words) = words_of(spans, item, &named)
            {
                spans.describe(leaf, |label| label.say(words));
                named.insert(leaf);
            }
        }
    }
    answer_lookup(spans, &indices, &lists, &named);
    targets
}

struct Index {
    leaf: usize,
    list: &'static str,
    first: i128,
}

/// One that takes no bytes has no span, so the positions of a list may have holes.
struct Item {
    position: u64,
    span: usize,
}

/// The lists that indices name.
struct Lists {
    parents: Vec<Option<usize>>,
    /// The items of each list, by its record and its name.
    items: HashMap<(Option<usize>, &'static str), Vec<Item>>,
    /// The record of the first list of each name.
    first_owners: HashMap<&'static str, Option<usize>>,
}

impl Lists {
    fn new(spans: &Spans, indices: &[Index]) -> Self {
        let wanted: HashSet<&str> = indices.iter().map(|index| index.list).collect();
        let mut lists =
            Self { parents: spans.parents(), items: HashMap::new(), first_owners: HashMap::new() };
        for (item, span) in spans.iter().enumerate() {
            let Some(position) = span.index.map(u64::from) else { continue };
            let (mut owner, mut name) = (lists.parents[item], span.name);
            // A list inside a `Prefixed` has the name of that field.
            if let Some(group) = owner.filter(|_| name == "value") {
                (owner, name) = (lists.parents[group], spans.get(group).map_or("", |it| it.name));
            }
            if wanted.contains(name) {
                lists.items.entry((owner, name)).or_default().push(Item { position, span: item });
                lists.first_owners.entry(name).or_insert(owner);
            }
        }
        lists
    }

    /// The list in the nearest record around the index, or else the first of that name.
    fn items_for(&self, index: &Index) -> &[Item] {
        let around = std::iter::successors(self.parents[index.leaf], |&at| self.parents[at]);
        let mut owners = around.map(Some).chain(self.first_owners.get(index.list).copied());
        owners.find_map(|owner| self.items.get(&(owner, index.list))).map_or(&[], Vec::as_slice)
    }
}

/// The summary of an item, or else its first string or its first index that is `named`.
fn words_of(spans: &Spans, item: usize, named: &HashSet<usize>) -> Option<String> {
    let depth = spans.get(item)?.depth;
    for at in item..item + MOST_SEARCHED {
        let span = spans.get(at).filter(|span| at == item || span.depth > depth)?;
        let words = match (span.value, span.symbol) {
            (Value::Text(text), _) => text,
            (_, Some(symbol)) if at == item || named.contains(&at) => symbol,
            (Value::Number(_) | Value::Float(_), None) if at == item => &span.value.to_string(),
            _ => continue,
        };
        return Some(words.chars().take(MOST_SHOWN).collect());
    }
    None
}

/// Lets `set` give an index the words of an item.
fn answer_lookup(spans: &mut Spans, indices: &[Index], lists: &Lists, named: &HashSet<usize>) {
    let Some(lookup) = spans.lookup.as_ref().filter(|it| it.streams.is_empty()) else { return };
    let answer = indices.iter().find_map(|index| {
        let leaf = spans.get(index.leaf).filter(|leaf| leaf.offset == lookup.offset)?;
        let is_wanted =
            |item: &&Item| words_of(spans, item.span, named).as_ref() == Some(&lookup.symbol);
        let number =
            i128::from(lists.items_for(index).iter().find(is_wanted)?.position) + index.first;
        let endian = if leaf.is_little_endian { Endian::Little } else { Endian::Big };
        let fits = (1..=8).contains(&leaf.length) && number >> (8 * leaf.length) == 0;
        fits.then(|| bytes_of_bits(number as u64, endian, leaf.length))
    });
    if let Some((lookup, answer)) = spans.lookup.as_mut().zip(answer) {
        lookup.found = Some(answer);
    }
}
