//! Where the bytes of a file go.

use std::cmp::Reverse;
use std::fmt::Write;

use foldhash::HashMap;

use crate::text::printable;
use crate::{Part, Shape};

/// The bytes of a file, by section and by the name of the leaf that owns them.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    /// In file order. The items of one noun are one section.
    sections: Vec<Share>,
    section_at: HashMap<String, usize>,
    fields: HashMap<&'static str, Share>,
}

/// The parts or the leaves that have one name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// That name.
    pub name: String,
    /// How many there are.
    pub count: u64,
    /// How many bytes they take.
    pub bytes: u64,
    /// Where the first of them starts.
    pub first_offset: u64,
}

impl Share {
    fn starting_at(first_offset: u64, name: &str) -> Self {
        Self { name: name.to_owned(), count: 0, bytes: 0, first_offset }
    }

    fn add(&mut self, bytes: usize) {
        self.count += 1;
        self.bytes += bytes as u64;
    }
}

impl Statistics {
    /// Counts `part`.
    pub fn add(&mut self, part: &Part) {
        let name = part.heading.section();
        let at = self.section_at.get(&*name).copied().unwrap_or_else(|| {
            self.section_at.insert(name.to_string(), self.sections.len());
            self.sections.push(Share::starting_at(part.heading.range.start, &name));
            self.sections.len() - 1
        });
        self.sections[at].add(part.bytes.len());
        for leaf in part.spans.iter().filter(|span| span.is_leaf()) {
            let name = if leaf.shape == Shape::Count { "count" } else { leaf.name };
            let first = || Share::starting_at(leaf.offset, name);
            self.fields.entry(name).or_insert_with(first).add(leaf.length);
        }
    }

    /// The sections in file order. Their bytes add up to those of the parts.
    pub fn sections(&self) -> &[Share] {
        &self.sections
    }

    /// The leaves by the last step of their path, largest first. Their bytes add up to those of the parts.
    pub fn fields(&self) -> Vec<Share> {
        let mut fields: Vec<_> = self.fields.values().cloned().collect();
        fields.sort_by_cached_key(|share| (Reverse(share.bytes), share.name.clone()));
        fields
    }

    /// A table of the sections and one of the fields, with bars, at most `width` columns wide.
    pub fn to_tables(&self, width: usize) -> String {
        let (fields, mut out) = (self.fields(), String::new());
        let total: u64 = self.sections.iter().map(|it| it.bytes).sum();
        let shares = || self.sections.iter().chain(&fields);
        let digits = total.to_string().len().max("bytes".len());
        let figures = 2 * digits + "    100.0%  ".len() + 2;
        let names = shares().map(|it| it.name.chars().count()).max().unwrap_or(0);
        let names = names.max("section".len()).min(width.saturating_sub(figures));
        let bars = width.saturating_sub(names + figures).min(40) as u64;
        // Writing to a string cannot fail.
        for (title, rows) in [("section", &self.sections), ("field", &fields)] {
            let _ =
                writeln!(out, "{title:names$}  {:>digits$}  {:>digits$}   share", "count", "bytes");
            for Share { name, count, bytes, .. } in rows {
                let (name, share) = (printable(name), 100.0 * *bytes as f64 / total.max(1) as f64);
                let bar = bar(8 * bars * bytes / total.max(1));
                let line = format!(
                    "{name:names$.names$}  {count:digits$}  {bytes:digits$}  {share:5.1}%  {bar}"
                );
                let _ = writeln!(out, "{}", line.trim_end());
            }
            let _ = writeln!(out, "{:names$}  {:digits$}  {total:digits$}\n", "total", "");
        }
        out.pop();
        out
    }
}

fn bar(eighths: u64) -> String {
    let end = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][(eighths % 8) as usize];
    "█".repeat((eighths / 8) as usize) + end
}
