//! GNU gettext's `.mo` catalogue, declared once. Every view and the writer come from that.
//!
//! ```text
//! cargo run --example gettext_mo -- FILE [--json | --html | --view | --rewrite OUT]
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use mdbtool::inspect::{Annotator, Page, write_json};
use mdbtool::wire::{
    At, ByteOrderMark, Document, EndedBy, Endian, Explanation, Offset, Text, at, exactly, number,
    record, times, when,
};

record! {
    /// The header. All else is reached through its offsets.
    struct Catalogue {
        magic: ByteOrderMark => [b"\x95\x04\x12\xde", b"\xde\x12\x04\x95"],
        revision: Revision,
        count: u32 = originals.len(),
        originals_at: Offset<u32>,
        translations_at: Offset<u32>,
        hash_size: u32 = hash_table.len(),
        hash_table_at: Offset<u32>,
        system: Option<SystemDependent> => when(revision.minor() >= 1),
        originals: At<Vec<Message>> => at(&originals_at).with(times(count)),
        translations: At<Vec<Message>> => at(&translations_at).with(times(count)),
        hash_table: At<Vec<Bucket>> => at(&hash_table_at).with(times(hash_size)),
    }

    /// A string, whose length leaves out the NUL after it. A NUL within it separates plural forms.
    struct Message {
        length: u32 = text.len(),
        offset: Offset<u32>,
        text: At<Text> => at(&offset).with(exactly(length).then_nul()),
    }

    /// Messages with a format such as `%<PRIu64>`, which each system fills in for itself.
    struct SystemDependent {
        macro_count: u32 = macros.len(),
        macros_at: Offset<u32>,
        count: u32 = originals.len(),
        originals_at: Offset<u32>,
        translations_at: Offset<u32>,
        macros: At<Vec<Macro>> => at(&macros_at).with(times(macro_count)),
        originals: At<Vec<TemplateOffset>> => at(&originals_at).with(times(count)),
        translations: At<Vec<TemplateOffset>> => at(&translations_at).with(times(count)),
    }

    /// The name of a macro. Here the length counts the NUL.
    struct Macro {
        length: u32 = name.len(),
        offset: Offset<u32>,
        name: At<Text> => at(&offset).with(exactly(length)),
    }

    struct TemplateOffset {
        offset: Offset<u32>,
        template: At<Template> => at(&offset),
    }

    /// A string with places for macros. Its pieces stand back to back.
    struct Template {
        offset: Offset<u32>,
        segments: EndedBy<Segment> => |segment| segment.then == MacroIndex::END,
        text: At<Text> => at(&offset).with(exactly(segments.0.iter().map(|it| u64::from(it.length)).sum::<u64>())),
    }

    /// A piece of the string, and the macro after it.
    struct Segment { length: u32, then: MacroIndex }
}

number! {
    struct Revision(u32) as Code => |both, label| label.say(format_args!("{}.{}", both >> 16, both & 0xffff));

    /// The number of a message, from 1.
    struct Bucket(u32) as Number => |message, label| if message == 0 { label.say("empty") };

    struct MacroIndex(u32) as Number => |index, label| if MacroIndex(index) == MacroIndex::END { label.say("end") };
}

impl Revision {
    fn minor(self) -> u32 {
        self.0 & 0xffff
    }
}

impl MacroIndex {
    const END: Self = Self(u32::MAX);
}

fn run(arguments: &[&str], out: &mut dyn Write) -> Result<(), Box<dyn Error>> {
    let usage = "usage: gettext_mo FILE [--json | --html | --view | --rewrite OUT]";
    let (name, flags) = arguments.split_first().ok_or(usage)?;
    let bytes = fs::read(name).map_err(|error| format!("cannot read {name}: {error}"))?;
    // The magic number sets the byte order, so the one that is given here does not count.
    if let ["--rewrite", path] = flags {
        return Ok(fs::write(
            path,
            Document::<Catalogue>::decode(bytes, Endian::Little)?.encode()?,
        )?);
    }
    let file = Explanation::of::<Catalogue>(bytes, Endian::Little);
    let (damage, mut text) = (file.damage().cloned(), Vec::new());
    match flags {
        [] => {
            let mut annotator = Annotator::new();
            file.parts().iter().for_each(|part| annotator.render(part, &mut text));
        }
        ["--json"] => file.parts().iter().for_each(|part| write_json(part, .., &mut text)),
        ["--html"] => {
            let mut page = Page::start(name, None, &mut text);
            file.parts().iter().for_each(|part| page.add(part, &mut text));
            page.finish(&mut text);
        }
        #[cfg(feature = "viewer")]
        ["--view"] => mdbtool::inspect::Viewer::new(name, Box::new(file)).colored(true).run()?,
        _ => return Err(usage.into()),
    }
    out.write_all(&text)?;
    damage.map_or(Ok(()), |damage| Err(damage.into()))
}

fn main() -> ExitCode {
    let arguments: Vec<_> =
        env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>(), &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
#[path = "../tests/wire/gettext_mo.rs"]
mod tests;
