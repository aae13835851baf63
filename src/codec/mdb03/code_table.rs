//! One table of names for the values of a byte.

use std::collections::HashMap;

use smol_str::{SmolStr, StrExt};

use crate::report::{Finding, Report};
use crate::text::toml::{Item, TomlTable};

/// Names for some of the values of a byte.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CodeTable {
    names: Vec<Option<SmolStr>>,
    /// Under their names in lower case.
    codes: HashMap<SmolStr, u8>,
}

impl CodeTable {
    #[inline]
    pub(crate) fn name(&self, code: u8) -> Option<&str> {
        self.names.get(usize::from(code))?.as_deref()
    }

    /// The code with this name, in any letter case. `#250` is the code 250 in every table.
    pub(crate) fn code(&self, name: &str) -> Option<u8> {
        match name.strip_prefix('#') {
            Some(number) => number.parse().ok(),
            None => self.codes.get(&name.to_lowercase_smolstr()).copied(),
        }
    }

    /// The code's name, or else `#250`.
    pub(crate) fn word(&self, code: u8) -> SmolStr {
        self.name(code).map_or_else(|| smol_str::format_smolstr!("#{code}"), SmolStr::new)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u8, &str)> {
        (0..=u8::MAX).filter_map(|code| Some((code, self.name(code)?)))
    }

    /// Adds `code = "name"` lines, which may stand in sections that name their ground.
    pub(super) fn add_all(&mut self, table: TomlTable, report: &mut Report) {
        for item in table.into_items() {
            if item.value().is_table() {
                item.into_table(report)
                    .into_iter()
                    .for_each(|section| self.add_all(section, report));
            } else if let Some(Err(finding)) = item.string(report).map(|name| self.add(&item, name))
            {
                report.push(*finding);
            }
        }
    }

    fn add(&mut self, item: &Item, name: &str) -> Result<(), Box<Finding>> {
        let refuse = |message: String, help: &str| {
            Err(Box::new(Finding::error(message).at(item.key_place()).help(help)))
        };
        let key = item.key();
        let Ok(code) =
            key.strip_prefix("0x").map_or_else(|| key.parse(), |hex| u8::from_str_radix(hex, 16))
        else {
            return refuse(
                format!("`{key}` is not a code"),
                "a line reads `3 = \"flying\"`, with a code from 0 to 255",
            );
        };
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ").replace('’', "'");
        if name.is_empty() || name.starts_with('#') || name.contains(char::is_control) {
            return refuse(
                format!("`{name}` cannot be a name"),
                "give a word that does not start with #",
            );
        }
        if let Some(earlier) = self.name(code) {
            return refuse(
                format!("the code {code} already means `{earlier}`"),
                "remove one of them",
            );
        }
        if let Some(earlier) = self.code(&name) {
            return refuse(
                format!("`{name}` already has the code {earlier}"),
                "rename one of them",
            );
        }
        self.codes.insert(name.to_lowercase_smolstr(), code);
        self.names.resize(256, None);
        self.names[usize::from(code)] = Some(name.into());
        Ok(())
    }
}
