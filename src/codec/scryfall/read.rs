//! From JSON text to card objects.

use std::io;
use std::sync::Arc;

use super::frame::{Frame, FrameError, Framer, without_position};
use super::layout::Object;
use super::printings::Printings;
use super::utf8;
use crate::codec::{Sink, Stream};
use crate::report::{Finding, Place, Report};

pub(super) fn read(stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
    let file = Arc::clone(&stream.name);
    let mut framer = Framer::new(utf8::reader(stream)?);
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
    let text = match str::from_utf8(frame.json) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(frame.json).0,
    };
    if !text.starts_with('{') {
        let finding = Finding::error("this is not a card object").at(place(frame, file, 1, 0));
        return Err(Box::new(
            finding.help("give a result of Scryfall's card search, or its bulk cards"),
        ));
    }
    serde_json::from_str(&text).map_err(|error| {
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
