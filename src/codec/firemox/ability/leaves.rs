//! The holes that no section of the table fills: numbers, mana, and words of open sets.

use super::table::Direction::{self, Read, Write};
use super::value::{Shape, Value};
use crate::card::{Color, Colors, Keyword, Mana, Subtype};

/// `value` on the other side, if it is a leaf of this `kind`.
pub(super) fn translate(kind: &str, direction: Direction, value: &Value) -> Option<Value> {
    let (word, is_word) = (value.word.as_str(), value.shape == Shape::Word);
    // A register or an amount of mana that is 0 is left out.
    let number = || if value.shape == Shape::Absent { Some(0) } else { value.as_number() };
    let plus = |step| Some(Value::number(number().filter(|it| *it >= 0)?.checked_add(step)?));
    match (kind, direction) {
        ("NUMBER", _) => plus(0),
        ("POSITIVE", _) => number().filter(|it| *it > 0).map(Value::number),
        ("SUCCESSOR", Write) | ("PREDECESSOR", Read) => plus(1),
        ("SUCCESSOR", Read) | ("PREDECESSOR", Write) => plus(-1),
        ("NEGATED", Read) => number().filter(|it| *it > 0).map(|it| Value::number(-it)),
        ("NEGATED", Write) => number()?.checked_neg().filter(|it| *it > 0).map(Value::number),
        ("COUNTER", Read) => (value.shape == Shape::Text).then(|| Value::word(word)),
        ("COUNTER", Write) => Some(Value::text(word)),
        ("KEYWORD", Read) => {
            let keyword = Keyword::new(&word.replace('-', " "));
            (is_word && keyword.is_known()).then(|| Value::text(keyword.as_str()))
        }
        ("SUBTYPE", Read) => {
            let subtype = Subtype::new(word);
            (is_word && subtype.kind().is_some()).then(|| Value::text(subtype.as_str()))
        }
        ("KEYWORD" | "SUBTYPE", Write) => Some(Value::word(word.to_lowercase().replace(' ', "-"))),
        ("COLORS", _) if value.shape == Shape::Absent => Some(Value::word("colorless")),
        ("COLORS", _) => colors(value).map(of_colors),
        ("COLOR", _) => colors(value).filter(|it| it.len() == 1).map(of_colors),
        ("COST" | "COST_AND_X" | "MANA", Read) => read_mana(kind, value),
        ("COST" | "COST_AND_X" | "MANA", Write) => write_mana(kind, mana(value)?),
        _ => None,
    }
}

pub(super) fn of_colors(colors: Colors) -> Value {
    let names = Vec::from_iter(colors.iter().map(Color::name));
    Value::word(if names.is_empty() { "colorless".to_owned() } else { names.join("+") })
}

pub(super) fn colors(value: &Value) -> Option<Colors> {
    let names = value.word.split('+').filter(|name| *name != "colorless");
    names.map(Color::from_name).collect::<Option<Vec<_>>>().map(|it| it.into_iter().collect())
}

pub(super) fn of_mana(mana: Mana) -> Value {
    let mut symbols = String::new();
    mana.push_to(&mut symbols);
    Value::text(symbols)
}

pub(super) fn mana(value: &Value) -> Option<Mana> {
    Mana::count(&value.word.parse().ok()?).ok()
}

/// The registers that count mana. `colorless` is generic mana in a cost, and {C} in a pool.
fn registers<'a>(
    kind: &str,
    mana: &'a mut Mana,
) -> impl Iterator<Item = (&'static str, &'a mut u8)> {
    let colorless = if kind == "MANA" { &mut mana.colorless } else { &mut mana.generic };
    let colored = Color::STORED.map(Color::name).into_iter().zip(&mut mana.colored);
    [("colorless", colorless)].into_iter().chain(colored)
}

fn read_mana(kind: &str, row: &Value) -> Option<Value> {
    let mut mana = Mana { x: (kind == "COST_AND_X").into(), ..Mana::default() };
    for part in &row.parts {
        let (_, count) = registers(kind, &mut mana).find(|(name, _)| part.field == *name)?;
        *count = part.as_number()?.try_into().ok()?;
    }
    (kind != "MANA" || !row.parts.is_empty()).then(|| of_mana(mana))
}

fn write_mana(kind: &str, mut mana: Mana) -> Option<Value> {
    let counts = registers(kind, &mut mana).map(|(name, count)| (name, std::mem::take(count)));
    let parts = counts.filter(|(_, count)| *count > 0);
    let parts: Vec<_> = parts.map(|(name, count)| Value::number(count).named(name)).collect();
    (mana == Mana { x: (kind == "COST_AND_X").into(), ..Mana::default() })
        .then(|| Value::call("", parts))
}
