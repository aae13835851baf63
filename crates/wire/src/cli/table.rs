//! Rows of text in aligned columns.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::Screen;
use crate::text::printable;

/// Where the cells of a column stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// For text.
    Left,
    /// For numbers.
    Right,
}

/// A table with a bold heading. Its cells may hold any text.
#[derive(Debug)]
pub struct TextTable<const N: usize> {
    aligns: [Align; N],
    rows: Vec<[String; N]>,
}

impl<const N: usize> TextTable<N> {
    /// A longer cell pushes the rest of its own row along, and does not widen its column.
    const MAX_WIDTH: usize = 44;

    /// A table whose columns have these titles.
    pub fn new(columns: [(&str, Align); N]) -> Self {
        Self {
            aligns: columns.map(|(_, align)| align),
            rows: vec![columns.map(|(title, _)| title.to_owned())],
        }
    }

    /// Adds a row.
    pub fn row(&mut self, cells: [String; N]) {
        self.rows.push(cells.map(|cell| printable(&cell).into_owned()));
    }

    /// Writes the heading and every row.
    pub fn write(&self, out: &mut impl Write, screen: &Screen) -> io::Result<()> {
        let widest = |column: usize| {
            self.rows
                .iter()
                .map(|row| row[column].width())
                .filter(|&width| width <= Self::MAX_WIDTH)
                .max()
        };
        let widths: [usize; N] = std::array::from_fn(|column| widest(column).unwrap_or(0));
        let mut style = screen.style(Style::new().bold());
        for row in &self.rows {
            let mut line = String::new();
            for ((cell, width), align) in row.iter().zip(widths).zip(self.aligns) {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                line.extend(if align == Align::Left {
                    [cell, &padding, "  "]
                } else {
                    [&padding, cell, "  "]
                });
            }
            writeln!(out, "{style}{}{style:#}", line.trim_end())?;
            style = Style::new();
        }
        Ok(())
    }
}
