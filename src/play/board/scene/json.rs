//! JSON as a TOML table, so that one reader serves both and every value keeps its place.

use std::borrow::Cow;

use jsonc_parser::ast::{ObjectPropName, Value};
use jsonc_parser::common::Ranged;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::report::{Finding, Kind, Report};
use crate::text::TextFile;
use crate::text::toml::TomlTable;

/// What people put around JSON, and what to say about it. None of it can start TOML.
const NOT_JSON: [(&str, &str); 3] = [
    ("//", "JSON has no comments: remove this one, or write the scene in TOML"),
    ("/*", "JSON has no comments: remove this one, or write the scene in TOML"),
    ("```json", "this line is a fence of Markdown: remove it"),
];

/// TOML cannot start with `{`, nor with `[` and then `{` or `]`.
pub(super) fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let list = text.strip_prefix('[').map(str::trim_start);
    let has_wrapper = NOT_JSON.iter().any(|(start, _)| text.starts_with(start));
    has_wrapper || text.starts_with('{') || list.is_some_and(|list| list.starts_with(['{', ']']))
}

/// Reads an object, or a bare list, which stands for its `battlefield`. `null` is a key left out.
pub(super) fn parse<'a>(file: &'a TextFile, report: &mut Report) -> Option<TomlTable<'a>> {
    // serde_json refuses the extensions of JSONC, and nesting deeper than 128. jsonc-parser then
    // gives the places.
    if let Err(error) = serde_json::from_str::<serde_json::Value>(file.text()) {
        report.push(syntax_finding(file, &error));
        return None;
    }
    let ast = jsonc_parser::parse_to_ast(file.text(), &Default::default(), &Default::default());
    let ast = ast.map_err(|error| {
        let place = file.place(error.range().start..error.range().end);
        report.push(Finding::error(format!("not valid JSON: {}", error.kind())).at(place));
    });
    let root = to_toml(ast.ok()?.value?, file, report)?;
    let span = root.span();
    let table = match root.into_inner() {
        DeValue::Table(table) => table,
        list => {
            let key = Spanned::new(span.clone(), Cow::Borrowed("battlefield"));
            DeTable::from_iter([(key, Spanned::new(span.clone(), list))])
        }
    };
    Some(TomlTable::new(file, span, table))
}

fn syntax_finding(file: &TextFile, error: &serde_json::Error) -> Finding {
    let lines_before = file.text().split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    if message.contains("recursion") {
        let finding =
            Finding::error("the JSON nests deeper than the limit of 128").kind(Kind::LIMIT);
        return finding
            .at(file.place(at..at + 1))
            .help("check that this is a scene, which needs 4 levels");
    }
    let rest = file.text().get(at..).unwrap_or_default();
    let help = NOT_JSON
        .iter()
        .find(|(start, _)| rest.starts_with(start))
        .map(|&(_, help)| help.to_owned());
    Finding::error(format!("not valid JSON: {message}")).at(file.place(at..at + 1)).help(help)
}

/// `None` for `null`.
fn to_toml<'a>(
    json: Value<'a>,
    file: &'a TextFile,
    report: &mut Report,
) -> Option<Spanned<DeValue<'a>>> {
    let span = json.start()..json.end();
    let value = match json {
        Value::NullKeyword(_) => return None,
        Value::StringLit(text) => DeValue::String(text.value),
        Value::BooleanLit(boolean) => DeValue::Boolean(boolean.value),
        Value::NumberLit(number) => DeValue::parse(number.value).ok()?.into_inner(),
        Value::Array(array) => DeValue::Array(
            array.elements.into_iter().filter_map(|item| to_toml(item, file, report)).collect(),
        ),
        Value::Object(object) => {
            let mut table = DeTable::new();
            for member in object.properties {
                let ObjectPropName::String(key) = member.name else { continue };
                let Some(value) = to_toml(member.value, file, report) else { continue };
                let span = key.start()..key.end();
                if table.insert(Spanned::new(span.clone(), key.value.clone()), value).is_some() {
                    let finding = Finding::error(format!("`{}` is given twice", key.value));
                    report.push(finding.at(file.place(span)).help("remove one of them"));
                }
            }
            DeValue::Table(table)
        }
    };
    Some(Spanned::new(span, value))
}
