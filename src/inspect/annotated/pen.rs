//! Where the offset, bytes, label and value stand on a line of the dump, and in which colour.

use super::cells::{Cells, Escape, REACH, Sheet};
use crate::inspect::palette::color_of;
use crate::inspect::rows::{Row, SimpleRow};
use crate::inspect::wrap::split_line;
use crate::wire::Role;

/// The width of an offset and the gap after it.
const OFFSET_WIDTH: usize = 10;

/// A value starts this far into the tree, or this far after its label starts, whichever is later.
const VALUE_COLUMN: usize = 11;
const LABEL_WIDTH: usize = 9;

/// A value that takes several lines has at least this many columns.
pub(super) const LEAST_ROOM: usize = 20;

/// No value starts further right, which keeps all before it within the reach of [`Cells`].
const LAST_VALUE_COLUMN: usize = 120;

/// `└` and `…`.
const ITEM: [u8; 3] = [0xe2, 0x94, 0x94];
const MORE: [u8; 3] = [0xe2, 0x80, 0xa6];

/// What stands on one line: some bytes of a field, and some of its label and value.
#[derive(Clone, Copy)]
pub(super) struct DumpLine<'a> {
    /// The role of a leaf. A group has none.
    pub(super) role: Option<Role>,
    pub(super) offset: u64,
    pub(super) bytes: &'a [u8],
    /// Whether the field has more bytes that are not shown.
    pub(super) is_folded: bool,
    pub(super) label: &'a str,
    pub(super) label_width: usize,
    pub(super) label_column: usize,
    pub(super) words: &'a str,
    pub(super) words_column: usize,
}

/// What a [`Pen`] is made from.
#[derive(Clone, Copy, Debug)]
pub(super) struct PenStyle {
    pub(super) is_colored: bool,
    pub(super) favors_tree: bool,
    pub(super) width: usize,
}

#[derive(Debug)]
pub(super) struct Pen {
    pub(super) style: PenStyle,
    pub(super) bytes_per_row: usize,
    tree_column: usize,
    /// The deepest level that is indented further than the one above.
    deepest: usize,
    /// The ink of each role, in the order of [`Role::ALL`].
    inks: [Escape; Role::ALL.len()],
    bold: Escape,
    reset: Escape,
    /// The same, and the end of the line.
    last_reset: Escape,
}

impl Pen {
    pub(super) fn new(style: PenStyle) -> Self {
        let escape = |code: &str| Escape::new(if style.is_colored { code } else { "" });
        let ink = |at: usize| escape(&format!("\x1b[38;5;{}m", color_of(Role::ALL[at])));
        let bytes_per_row = match style.width {
            124.. => 16,
            100.. if !style.favors_tree => 16,
            72.. => 8,
            _ => 4,
        };
        let tree_column = OFFSET_WIDTH + 3 * bytes_per_row + 1;
        Self {
            style,
            bytes_per_row,
            tree_column,
            deepest: ((style.width - tree_column).saturating_sub(29) / 2).clamp(2, 16),
            inks: std::array::from_fn(ink),
            bold: escape("\x1b[1m"),
            reset: escape("\x1b[m"),
            last_reset: Escape::new(if style.is_colored { "\x1b[m\n" } else { "\n" }),
        }
    }

    /// Whether a row at this level is indented no further, and is labelled with its level instead.
    #[inline]
    pub(super) fn is_too_deep(&self, level: usize) -> bool {
        level > self.deepest
    }

    /// Where the label and the value of a row start. An item of the list above has no `label`.
    #[inline(always)]
    fn columns(&self, level: usize, label: Option<usize>) -> (usize, usize) {
        // Two columns for each of the first levels, and one for each of the later ones.
        let label_column = self.tree_column + level.min(self.deepest / 2) + level.min(self.deepest);
        let after = |label: usize| {
            (label_column + LABEL_WIDTH.max(label + 1)).max(self.tree_column + VALUE_COLUMN)
        };
        (label_column, label.map_or(label_column + 2, after))
    }

    /// All of a row, as if it fitted one line.
    pub(super) fn lay_out<'a>(
        &self,
        row: &Row,
        bytes: &'a [u8],
        label: &'a str,
        words: &'a str,
    ) -> DumpLine<'a> {
        // A label is ASCII, but for the `└` that ends an item's.
        let is_item = row.is_counted_item();
        let label_width = if is_item { label.len() + 1 - '└'.len_utf8() } else { label.len() };
        let (label_column, words_column) =
            self.columns(row.level, (!is_item).then_some(label_width));
        let words_column = words_column.max(label_column + label_width + 1);
        let (role, offset) = (row.role(), row.extent.start);
        DumpLine {
            role,
            offset,
            bytes,
            is_folded: false,
            label,
            label_width,
            label_column,
            words,
            words_column,
        }
    }

    /// Types `row`, which has these `bytes`, if its words fit one line. Says whether they do.
    #[inline(always)]
    pub(super) fn simple_row(
        &self,
        row: &SimpleRow,
        bytes: &[u8],
        folds_text: bool,
        sheet: &mut Sheet,
    ) -> bool {
        let (label_column, words_column) = self.columns(row.level, row.label.map(str::len));
        let words = row.kind.len()
            + usize::from(!row.kind.is_empty())
            + row.words.len()
            + 2 * usize::from(row.is_text);
        let is_long = bytes.len() > self.bytes_per_row;
        if words_column + words > self.style.width.min(REACH / 2) || self.is_too_deep(row.level) {
            return false;
        }
        let (ink, is_folded) = (self.ink(row.role), is_long && row.is_text && folds_text);
        sheet.write(|cells| {
            self.bytes(
                row.offset,
                if is_long { &bytes[..self.bytes_per_row] } else { bytes },
                is_folded,
                ink,
                cells,
            );
            cells.move_to(label_column);
            match row.label {
                Some(label) => cells.text(label.as_bytes(), label.len()),
                None => cells.character(ITEM),
            }
            cells.move_to(words_column);
            cells.escape(ink);
            if !row.kind.is_empty() {
                cells.text(row.kind, row.kind.len());
                cells.character([b' ']);
            }
            if row.is_text {
                cells.character([b'"']);
                cells.text(row.words, row.words.len());
                cells.character([b'"']);
            } else {
                cells.text(row.words, row.words.len());
            }
            cells.escape(&self.last_reset);
        });
        if is_long && !is_folded {
            self.further_bytes(row.offset, bytes, ink, sheet);
        }
        true
    }

    /// Types all but the first line of `bytes`.
    #[inline(never)]
    fn further_bytes(&self, mut offset: u64, bytes: &[u8], ink: &Escape, sheet: &mut Sheet) {
        for bytes in bytes.chunks(self.bytes_per_row).skip(1) {
            offset += self.bytes_per_row as u64;
            sheet.write(|cells| {
                self.bytes(offset, bytes, false, ink, cells);
                cells.character([b'\n']);
            });
        }
    }

    #[inline(always)]
    fn bytes(&self, offset: u64, bytes: &[u8], is_folded: bool, ink: &Escape, cells: &mut Cells) {
        if !bytes.is_empty() {
            cells.offset(offset);
            cells.move_to(OFFSET_WIDTH);
            cells.escape(ink);
            cells.hex(bytes);
            if is_folded {
                cells.character(MORE);
            }
            cells.escape(&self.reset);
        }
    }

    /// How many columns a value can have.
    pub(super) fn widest_value(&self) -> usize {
        self.style.width - self.tree_column
    }

    /// How many columns the value has.
    pub(super) fn room(&self, line: &DumpLine) -> usize {
        self.style.width.saturating_sub(line.words_column)
    }

    /// Moves a value that has too little room to the left. Says whether it must then start below its label.
    pub(super) fn make_room(&self, line: &mut DumpLine) -> bool {
        let last = (self.style.width - LEAST_ROOM).clamp(self.tree_column, LAST_VALUE_COLUMN);
        if line.words_column <= last
            || (line.words.len() <= self.room(line) && line.words_column <= LAST_VALUE_COLUMN)
        {
            return false;
        }
        line.words_column = last;
        let most = self.style.width.min(LAST_VALUE_COLUMN + 12) - line.label_column;
        if let Some(label) = line.label.get(..most) {
            (line.label, line.label_width) = (label, most);
        }
        line.label_column + line.label_width >= last
    }

    pub(super) fn line(&self, line: &DumpLine, out: &mut Vec<u8>) {
        let ink = self.ink(line.role);
        Sheet::after(out).write(|cells| {
            self.bytes(line.offset, line.bytes, line.is_folded, ink, cells);
            if !line.label.is_empty() {
                cells.move_to(line.label_column);
                cells.text(line.label.as_bytes(), line.label_width);
            }
            if !line.words.is_empty() {
                cells.move_to(line.words_column);
                cells.escape(ink);
            }
        });
        self.end_with(line.words, out);
    }

    /// A line that points at byte number `index` of the line above, and says `words` of it.
    pub(super) fn caret(&self, index: usize, words: &str, out: &mut Vec<u8>) {
        let column = OFFSET_WIDTH + 3 * index;
        self.indented(format!("^^ {words}").trim_end(), column, None, out);
    }

    /// `text` across the whole width, in the colour of `role` or else in bold.
    #[inline]
    pub(super) fn paragraph(&self, text: &str, role: Option<Role>, out: &mut Vec<u8>) {
        self.indented(text, 0, role, out);
    }

    fn indented(&self, mut text: &str, column: usize, role: Option<Role>, out: &mut Vec<u8>) {
        while !text.is_empty() {
            let words;
            (words, text) = split_line(text, self.style.width - column);
            out.resize(out.len() + column, b' ');
            out.extend_from_slice(self.ink(role).code());
            self.end_with(words, out);
        }
    }

    #[inline(always)]
    fn ink(&self, role: Option<Role>) -> &Escape {
        role.map_or(&self.bold, |role| &self.inks[role as usize])
    }

    #[inline(always)]
    fn end_with(&self, words: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(words.as_bytes());
        if self.style.is_colored && !words.is_empty() {
            out.extend_from_slice(b"\x1b[m\n");
        } else {
            out.push(b'\n');
        }
    }
}
