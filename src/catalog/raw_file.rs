//! Any file as it is stored, whether or not it holds cards.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use super::{Format, Input, InputError, Options};
use crate::codec::Stream;
use crate::wire::Part;

/// A file whose bytes are taken as they are: gzip is not unpacked.
pub struct RawFile {
    name: Arc<str>,
    head: Vec<u8>,
    rest: Box<dyn Read>,
}

impl RawFile {
    /// Opens the file at `path`, so that no output under `options` replaces it.
    pub fn open(path: &Path, options: &Options) -> Result<Self, InputError> {
        let name: Arc<str> = path.to_string_lossy().into();
        options.opener().opened().push(path.to_owned());
        let opened = File::open(path).and_then(|file| Self::new(Arc::clone(&name), file));
        opened.map_err(InputError::unreadable(name))
    }

    /// Reads standard input.
    pub fn stdin(options: &Options) -> Result<Self, InputError> {
        const NAME: &str = "<stdin>";
        options.opener().opened().push("/dev/stdin".into());
        Self::new(NAME.into(), io::stdin()).map_err(InputError::unreadable(NAME))
    }

    fn new(name: Arc<str>, mut source: impl Read + 'static) -> io::Result<Self> {
        let mut head = Vec::new();
        // Detection would take fewer bytes than these for a whole file.
        source.by_ref().take(Stream::HEAD as u64).read_to_end(&mut head)?;
        // A terminal that has given its end must not be asked again.
        let rest: Box<dyn Read> =
            if head.len() < Stream::HEAD { Box::new(io::empty()) } else { Box::new(source) };
        Ok(Self { name, head, rest })
    }

    /// The name that findings use for it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format of its cards, or what it is instead.
    ///
    /// A 0.3a file has no signature, and [`Input`] takes whatever is not text for one. Here it must
    /// also have the extension, or start with cards.
    pub fn card_format(&self, options: &Options) -> Result<Format, InputError> {
        let input = Input::from_bytes(&self.name, &*self.head, options)?;
        let (format, name) = (input.format(), self.name.to_lowercase());
        let is_named = name.trim_end_matches(".gz").ends_with(".mdb");
        if format != Format::Mdb03 || is_named || starts_with_cards(input) {
            return Ok(format);
        }
        Err(InputError::Foreign {
            file: Arc::clone(&self.name),
            kind: "in no format that mdbtool knows",
            help: "if it is a damaged 0.3a database, say so with `--from mdb03`",
        })
    }

    /// Reads it as cards after all.
    pub fn into_input(self, options: &Options) -> Result<Input, InputError> {
        Input::from_reader(&Arc::clone(&self.name), self.into_reader(), options)
    }

    /// Its bytes, from its start.
    pub fn into_reader(self) -> impl Read {
        Cursor::new(self.head).chain(self.rest)
    }

    /// Its bytes, up to the limit for a file that is held whole.
    pub fn into_bytes(mut self) -> Result<Vec<u8>, InputError> {
        self.hold().map(|_| self.head)
    }

    /// Reads all of it into memory, up to that limit, and gives its size.
    pub fn hold(&mut self) -> Result<u64, InputError> {
        let rest = std::mem::replace(&mut self.rest, Box::new(io::empty()));
        let size = match rest.take(Stream::MAX_WHOLE).read_to_end(&mut self.head) {
            Ok(_) if self.head.len() as u64 > Stream::MAX_WHOLE => Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                "it is larger than the limit of 256 MiB for a file that is held whole",
            )),
            read => read.map(|_| self.head.len() as u64),
        };
        size.map_err(InputError::unreadable(Arc::clone(&self.name)))
    }
}

impl std::fmt::Debug for RawFile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("RawFile").field(&self.name).finish()
    }
}

/// Whether the first two records are cards with names of text. The second may be cut, or absent.
fn starts_with_cards(input: Input) -> bool {
    let Ok(mut parts) = input.parts() else { return false };
    let (mut part, mut cards) = (Part::default(), 0);
    while cards < 2 && parts.next_part(&mut part).unwrap_or(false) {
        if part.heading.kind.numbered().is_none() && part.damage.is_none() {
            continue;
        }
        let name = &part.heading.name;
        let is_text = !name.is_empty() && !name.contains(char::is_control);
        match &part.damage {
            None if is_text => cards += 1,
            Some(damage) if damage.fault.is_cut() && part.bytes.len() < 512 => break,
            _ => return false,
        }
    }
    cards > 0
}
