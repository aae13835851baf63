//! One web page that explains a whole file, and needs nothing else.
//!
//! The page holds a line of data for each part. Its script parses only the part that is open and
//! draws only the rows that are on screen, so the size of the file does not slow it.

use super::Rows;
use super::buffer::{push_hex_string, push_number, push_string};
use crate::text::printable;
use crate::wire::{Part, PartKind, Role};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// Of a long string a row shows only the start. The script reads the rest from the bytes.
const MAX_VALUE: usize = 240;

/// Writes a page in three steps: [`start`](Self::start), each part, and [`finish`](Self::finish).
#[derive(Debug)]
#[must_use = "a page is not whole until it is finished"]
pub struct Page {
    scratch: String,
}

impl Page {
    /// Appends the top of the page for the file called `name`. It opens at the byte `offset`.
    pub fn start(name: &str, offset: Option<u64>, out: &mut Vec<u8>) -> Self {
        let title = printable(name).replace('&', "&amp;").replace('<', "&lt;");
        let roles: Vec<_> = Role::ALL.iter().map(|role| role.name()).collect();
        let page = PAGE.replace("{style}", STYLE).replace("{roles}", &roles.join(" "));
        let page =
            page.replace("{offset}", &offset.map(|offset| offset.to_string()).unwrap_or_default());
        // The user's text goes in last, so that it is never taken for a placeholder.
        out.extend_from_slice(page.replace("{title}", &title).as_bytes());
        Self { scratch: String::new() }
    }

    /// Appends `part`: its heading, a tab, and its bytes and rows.
    pub fn add(&mut self, part: &Part, out: &mut Vec<u8>) {
        let heading = &part.heading;
        out.push(b'[');
        let number = if let PartKind::Card(number) = heading.kind { number as u64 } else { 0 };
        push_numbers([number, heading.range.start, heading.range.end], out);
        let damage = part.damage.as_ref().map(ToString::to_string).unwrap_or_default();
        for text in [&heading.name, &part.summary, &damage] {
            push_string(&printable(text), out);
            out.push(b',');
        }
        out.pop();
        out.extend_from_slice(b"]\t[");
        push_hex_string(&part.bytes, out);
        for row in Rows::new(part) {
            out.extend_from_slice(b",[");
            let own_bytes = if row.span.is_leaf() { row.span.length as u64 } else { 0 };
            let start = row.extent.start.saturating_sub(heading.range.start);
            push_numbers(
                [
                    row.level as u64,
                    start,
                    own_bytes,
                    row.extent.end - row.extent.start,
                    row.span.role as u64,
                ],
                out,
            );
            push_string(row.step(&mut self.scratch), out);
            out.push(b',');
            let value = row.value(&mut self.scratch);
            match value.char_indices().nth(MAX_VALUE).filter(|_| row.span.symbol.is_none()) {
                Some((end, _)) => push_string(&format!("{}…", &value[..end]), out),
                None => push_string(value, out),
            }
            out.extend_from_slice(if row.is_counted_item() { b",1]" } else { b"]" });
        }
        out.extend_from_slice(b"]\n");
    }

    /// Appends the end of the page.
    pub fn finish(self, out: &mut Vec<u8>) {
        for piece in ["</script>\n<script>\n", SCRIPT, "</script>\n</body>\n</html>\n"] {
            out.extend_from_slice(piece.as_bytes());
        }
    }
}

/// Each number, and a comma after it.
fn push_numbers<const N: usize>(numbers: [u64; N], out: &mut Vec<u8>) {
    for number in numbers {
        push_number(number, out);
        out.push(b',');
    }
}
