//! The values of a row as the keys of a TOML table, by name wherever a name says them.

use super::escapes;
use super::layout::{Codes, Column, Edition, Kind};
use super::value::{Value, Values, set_rarities};
use crate::report::{Report, did_you_mean};
use crate::text::toml::{Item, TomlTable, Writer, quoted};

const OTHER_COLUMNS: &str = "other_columns";
const EDITION: &str = "edition";
const HEADERS: &str = "headers";

pub(super) fn write_edition(edition: Edition, out: &mut Writer) {
    if edition.is_3() {
        out.value(EDITION, 3);
    }
}

pub(super) fn read_edition(table: &mut TomlTable, report: &mut Report) -> Edition {
    let number = table.take(EDITION).and_then(|item| item.integer(3..=3, report));
    number.map_or(Edition::Of2010, |_: u8| Edition::Manalink3)
}

/// A hex cell may have more or fewer zeros than usual, but not absurdly many.
const MAX_DIGITS: usize = 64;

/// The key that keeps how many digits a hex cell has.
fn digits_key(kind: &Kind) -> &'static str {
    if *kind == Kind::SetRarities { "exp_rarity_digits" } else { "expansion_digits" }
}

/// Writes each column that has a value and is `wanted`.
pub(super) fn write(values: &Values, wanted: impl Fn(Column) -> bool, out: &mut Writer) {
    for column in values.edition.columns().filter(|&column| wanted(column)) {
        let (key, kind) = (column.key(), column.kind());
        match values.get(column) {
            None => {}
            Some(Value::Text(cell)) if *kind == Kind::Text => {
                out.string(key, escapes::to_source(cell, values.edition))
            }
            Some(Value::Text(cell)) if *kind == Kind::Name => out.string(key, cell),
            Some(Value::Text(cell)) => {
                out.value(key, format_args!("{{ cell = {} }}", quoted(cell)))
            }
            Some(value @ &(Value::Number(number) | Value::Hex { number, .. })) => {
                // The subtypes of Manalink 3 are not all those of our table.
                let has_names = !(values.edition.is_3() && Column::SUBTYPES.contains(&column));
                out.value(
                    key,
                    named(number, kind)
                        .filter(|_| has_names)
                        .unwrap_or_else(|| plain(number, kind)),
                );
                if let Value::Hex { digits, .. } = value
                    && *value != Value::of(number, kind)
                {
                    out.value(digits_key(kind), digits.min(&MAX_DIGITS));
                }
            }
        }
    }
    if !values.others.is_empty() {
        let pair =
            |(header, cell): &(String, String)| format!("[{}, {}]", quoted(header), quoted(cell));
        out.values(OTHER_COLUMNS, values.others.iter().map(pair));
    }
    out.strings(HEADERS, &values.headers);
}

fn plain(number: i32, kind: &Kind) -> String {
    if kind.is_hex() { format!("{number:#x}") } else { number.to_string() }
}

fn named(number: i32, kind: &Kind) -> Option<String> {
    match kind {
        Kind::Flag => (0..=1).contains(&number).then(|| (number == 1).to_string()),
        Kind::Code(codes) | Kind::Hex(codes) => codes.name(number).map(quoted),
        Kind::Bits(codes) => {
            let (bits, names): (Vec<_>, Vec<_>) = codes
                .iter()
                .filter(|(bit, _)| number & bit != 0)
                .map(|(bit, name)| (bit, quoted(name)))
                .unzip();
            (bits.iter().sum::<i32>() == number).then(|| format!("[{}]", names.join(", ")))
        }
        Kind::SetRarities if number != 0 => {
            let sets = set_rarities(number)?.into_iter();
            let sets: Vec<_> =
                sets.map(|(set, rarity)| format!("{set} = {}", quoted(rarity))).collect();
            Some(format!("{{ {} }}", sets.join(", ")))
        }
        _ => None,
    }
}

/// Reads what [`write`] writes.
pub(super) fn read(mut table: TomlTable, edition: Edition, report: &mut Report) -> Values {
    let mut values = Values::new(edition);
    for column in edition.columns() {
        let kind = column.kind();
        let mut value =
            table.take(column.key()).and_then(|item| value(item, kind, edition, report));
        let width = kind.is_hex().then(|| table.take(digits_key(kind))).flatten();
        if let (Some(Value::Hex { digits, .. }), Some(width)) = (&mut value, width) {
            *digits = width.integer(1..=MAX_DIGITS, report).unwrap_or(*digits);
        }
        value.into_iter().for_each(|value| values.set(column, value));
    }
    for item in table.take(OTHER_COLUMNS).map(Item::into_list).unwrap_or_default() {
        values.others.extend(other_column(item, edition, report));
    }
    let headers = edition.is_3().then(|| table.take(HEADERS)).flatten().map(Item::into_list);
    values
        .headers
        .extend(headers.iter().flatten().filter_map(|it| it.string(report)).map(str::to_owned));
    table.finish(report);
    values
}

fn other_column(item: Item, edition: Edition, report: &mut Report) -> Option<(String, String)> {
    let refusal = item.error("this is not another column's header and cell");
    let refusal = refusal.help(r#"write other_columns = [["Artist", "Douglas Shuler"]]"#);
    let pair = item.into_list();
    let texts: Option<Vec<_>> = pair.iter().map(|item| item.value().as_str()).collect();
    match texts.as_deref() {
        Some(&[header, cell]) if edition.column(header).is_none() => {
            Some((header.to_owned(), cell.to_owned()))
        }
        _ => {
            report.push(refusal);
            None
        }
    }
}

fn value(item: Item, kind: &Kind, edition: Edition, report: &mut Report) -> Option<Value> {
    let number = match kind {
        Kind::Name => return item.string(report).map(|text| Value::Text(text.to_owned())),
        Kind::Text => {
            return item.string(report).map(|it| Value::Text(escapes::from_source(it, edition)));
        }
        _ if item.value().is_table() => return from_table(item.into_table(report)?, kind, report),
        Kind::Flag if !item.value().is_integer() => item.boolean(report)?.into(),
        Kind::Code(codes) | Kind::Hex(codes) if item.value().is_str() => {
            code(&item, *codes, report)?
        }
        Kind::Bits(codes) if !item.value().is_integer() => {
            let bits = item.into_list();
            bits.iter().filter_map(|bit| code(bit, *codes, report)).fold(0, |all, bit| all | bit)
        }
        _ => item.integer(if kind.is_hex() { 0 } else { i32::MIN }..=i32::MAX, report)?,
    };
    Some(Value::of(number, kind))
}

/// `{ cell = "..." }` for a cell that is no number, or the rarity in each set.
fn from_table(mut table: TomlTable, kind: &Kind, report: &mut Report) -> Option<Value> {
    let value = if *kind == Kind::SetRarities && !table.has("cell") {
        let digits = Codes::SET.iter().filter_map(|(place, set)| {
            Some(code(&table.take(set)?, Codes::SET_RARITY, report)? << (4 * place))
        });
        Some(Value::of(digits.sum(), kind))
    } else {
        let cell = table.require("cell", "\"n/a\"", report);
        cell.and_then(|cell| cell.string(report).map(|cell| Value::parse(cell, kind)))
    };
    table.finish(report);
    value
}

fn code(item: &Item, codes: Codes, report: &mut Report) -> Option<i32> {
    let name = item.string(report)?;
    let code = codes.code(name);
    if code.is_none() {
        let names: Vec<_> = codes.iter().map(|(_, name)| name).collect();
        let some = names.iter().take(12).copied().collect::<Vec<_>>().join(", ");
        let finding = item.error(format!("`{}` has no code called `{name}`", item.key()));
        let finding = finding.help(format!("give a number, or a name such as {some}"));
        report.push(finding.help(did_you_mean(name, names)));
    }
    code
}
