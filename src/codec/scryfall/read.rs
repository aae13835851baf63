//! From JSON text to card objects.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;

use super::frame::{Frame, FrameError, Framer, without_position};
use super::layout::Object;
use super::printings::Printings;
use crate::codec::{FolderReader, Sink, Stream};
use crate::report::{Finding, Kind, Place, Report};

/// The pages of a folder, over which the printings of one card are taken once.
#[derive(Default)]
pub(super) struct Pages {
    names: HashSet<String>,
}

impl FolderReader for Pages {
    fn read(&mut self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        read(stream, report, &mut |entry| {
            if self.names.insert(entry.card.name.clone()) {
                sink(entry);
            }
        })
    }
}

pub(super) fn read(stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
    let file = Arc::clone(&stream.name);
    let mut framer = Framer::new(stream.into_utf8(report));
    let mut printings = Printings::default();
    let outcome = framer.run(&mut |frame| match parse(&frame, &file) {
        Ok(_) if frame.is_page => {}
        Ok(object) => printings.add(&object, || place(&frame, &file, 1, 0), report),
        Err(finding) => report.push(*finding),
    });
    match outcome {
        Ok(()) => {}
        Err(FrameError::Io(error)) => return Err(error),
        Err(fault) => {
            let finding =
                Finding::error(fault.to_string()).at(Place::line(&file, framer.line, "", 0..0));
            report.push(
                finding.help("nothing after this was read; if it is a download, fetch it again"),
            );
        }
    }
    printings.finish(report, sink);
    Ok(())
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
