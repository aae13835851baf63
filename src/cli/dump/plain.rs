//! Plain hex, by hexyl.

use std::io::{self, Read, Write};

use hexyl::{BorderStyle, PrinterBuilder};

use crate::cli::support::Console;

/// Shows all of `bytes`, whose first stands at `offset` in its file.
pub(super) fn write(
    bytes: &mut dyn Read,
    offset: u64,
    width: usize,
    console: &Console,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = ShortWrites { buffer: Box::new([0; CAPACITY + LONGEST]), length: 0, out };
    // A piece of a file has no frame, so that pieces join up.
    let border = if offset == 0 { BorderStyle::Unicode } else { BorderStyle::None };
    let builder =
        PrinterBuilder::new(&mut out).show_color(console.has_color()).with_border_style(border);
    // Two panels of eight bytes take 80 columns, and one takes 45.
    let builder = builder.num_panels(if width < 80 { 1 } else { 2 }).show_char_panel(width >= 45);
    builder.enable_squeezing(false).build().display_offset(offset).print_all(bytes)?;
    out.flush()
}

const CAPACITY: usize = 32 << 10;
const LONGEST: usize = 8;

/// A buffer for writes of a few bytes each, as hexyl makes them. With `BufWriter`, the calls that
/// copy them take a sixth of the time.
struct ShortWrites<'a> {
    buffer: Box<[u8; CAPACITY + LONGEST]>,
    length: usize,
    out: &'a mut dyn Write,
}

impl ShortWrites<'_> {
    #[cold]
    fn empty(&mut self) -> io::Result<()> {
        self.out.write_all(&self.buffer[..std::mem::take(&mut self.length)])
    }

    #[inline(never)]
    fn write_long(&mut self, bytes: &[u8]) -> io::Result<()> {
        bytes.chunks(LONGEST).try_for_each(|piece| self.write_all(piece))
    }
}

impl Write for ShortWrites<'_> {
    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.length >= CAPACITY {
            self.empty()?;
        }
        let place = &mut self.buffer[self.length % CAPACITY..][..LONGEST];
        match *bytes {
            [one] => place[0] = one,
            [one, two] => place[..2].copy_from_slice(&[one, two]),
            [one, two, three] => place[..3].copy_from_slice(&[one, two, three]),
            [a, b, c, d, ..] if bytes.len() <= LONGEST => {
                place[..4].copy_from_slice(&[a, b, c, d]);
                place[bytes.len() - 4..][..4].copy_from_slice(&bytes[bytes.len() - 4..][..4]);
            }
            _ => return self.write_long(bytes),
        }
        self.length += bytes.len();
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.empty().and_then(|()| self.out.flush())
    }
}
