//! `dump --html`

use std::io::Write;
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use super::render;
use super::selection::Selection;
use crate::Atlas;
use crate::cli::Failure;
use crate::inspect::{Block, Page};

/// What a page shows beside the parts, which takes the whole file to know.
pub struct PageNotes {
    atlas: Box<dyn Atlas>,
    findings: Vec<(u64, String)>,
}

impl PageNotes {
    /// `atlas` says where references lead. Each of the `findings` is an offset and a message.
    pub fn new(atlas: Box<dyn Atlas>, findings: Vec<(u64, String)>) -> Self {
        Self { atlas, findings }
    }

    pub(super) fn has_offset(&self, offset: u64) -> bool {
        self.atlas.headings().last().is_some_and(|last| offset < last.range.end)
    }

    pub(super) fn write_page(
        &self,
        file: &Path,
        opens_at: Option<u64>,
        selection: &mut Selection,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let (name, mut text) = (file.file_name().unwrap_or_default().to_string_lossy(), Vec::new());
        let mut page = Page::start(&name, opens_at, &mut text);
        out.write_all(&text)?;
        if !selection.is_whole_file() {
            page.mark_as_excerpt();
        }
        for (offset, message) in &self.findings {
            page.mark_fault(*offset, message);
        }
        thread::scope(|scope| {
            // Compressing is a quarter of the work, so it has a thread of its own.
            let (full_blocks, waiting) = mpsc::sync_channel::<Block>(2);
            let (done, compressed) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || {
                waiting.into_iter().for_each(|block| _ = done.send(block.into_html()));
            })?;
            render::each_part(selection, |part| {
                if let Some(block) = page.gather(part, &|leaf| self.atlas.definition(part, leaf)) {
                    _ = full_blocks.send(block);
                }
                compressed.try_iter().try_for_each(|html| out.write_all(&html))
            })?;
            drop(full_blocks);
            compressed.iter().try_for_each(|html| out.write_all(&html)).map_err(Failure::from)
        })?;
        text.clear();
        page.finish(&mut text);
        out.write_all(&text)?;
        Ok(out.flush()?)
    }
}
