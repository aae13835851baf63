//! From JSON text to card objects.

use std::io;
use std::sync::Arc;

use super::frame::{Frame, FrameError, Framer, without_position};
use super::layout::Object;
use super::pages::Pages;
use super::printings::Printings;
use crate::codec::{FolderReader, Sink, Stream};
use crate::report::{Finding, Kind, Place, Report};

/// Reads one file, or the files of a folder as one list.
#[derive(Default)]
pub(super) struct Reader {
    printings: Printings,
    pages: Pages,
}

impl FolderReader for Reader {
    fn read(&mut self, stream: Stream, report: &mut Report, _: Sink) -> io::Result<()> {
        let file = Arc::clone(&stream.name);
        let mut framer = Framer::new(stream.into_utf8());
        let outcome = framer.run(&mut |frame| {
            let start = || place(&frame, &file, 1, 0);
            match (parse(&frame, &file), frame.page_length) {
                (Ok(page), Some(cards)) => {
                    self.pages.add(&page, cards, Place::line(&file, frame.line, "", 0..0), report);
                }
                (Ok(mut object), None) => {
                    object.split_faces();
                    self.printings.add(&object, start, report);
                }
                (Err(finding), _) => report.push(*finding),
            }
        });
        match outcome {
            Ok(()) => {}
            Err(FrameError::Io(error)) => return Err(error),
            Err(fault) => {
                let kind = match fault {
                    FrameError::TooLong | FrameError::TooBlank => Kind::LIMIT,
                    _ => Kind::SYNTAX,
                };
                let finding = Finding::error(fault.to_string()).kind(kind);
                let help = "nothing after this was read; if it is a download, fetch it again";
                report.push(finding.at(Place::line(&file, framer.line, "", 0..0)).help(help));
            }
        }
        Ok(())
    }

    fn finish(&mut self, report: &mut Report, sink: Sink) {
        let Self { printings, pages } = std::mem::take(self);
        pages.finish(report);
        printings.finish(report, sink);
    }
}

fn parse(frame: &Frame, file: &Arc<str>) -> Result<Object, Box<Finding>> {
    let text = str::from_utf8(frame.json).map_err(|error| {
        let before = &frame.json[..error.valid_up_to()];
        let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        let finding = Finding::error("the file is read as UTF-8, but these bytes are not");
        let help = "retype the character, or name the file's encoding with --encoding";
        Box::new(finding.kind(Kind::ENCODING).at(place(frame, file, line, column)).help(help))
    })?;
    if !text.starts_with('{') {
        let finding = Finding::error("this is not a card object").at(place(frame, file, 1, 0));
        return Err(Box::new(
            finding.help("give a result of Scryfall's card search, or its bulk cards"),
        ));
    }
    serde_json::from_str(text).map_err(|error| {
        let message = without_position(&error);
        let place = place(frame, file, error.line(), error.column().saturating_sub(1));
        Box::new(Finding::error(format!("not a valid card: {message}")).at(place))
    })
}

/// The place of a byte on a line of the frame, both counted from the frame's start.
fn place(frame: &Frame, file: &Arc<str>, line: usize, byte: usize) -> Place {
    let below = line.saturating_sub(1);
    let text = frame.json.split(|&byte| byte == b'\n').nth(below).unwrap_or_default();
    let text = String::from_utf8_lossy(text);
    Place::line(
        file,
        frame.line + below,
        text.split('\r').next().unwrap_or_default(),
        byte..byte + 1,
    )
}
