//! Opening an input, and finding its format.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::detect::{Codecs, is_toml};
use super::folder::FolderFiles;
use super::foreign::Foreign;
use super::{Format, Input, InputError, Options};
use crate::codec::{Folder, Sources, Stream, UNFINISHED};

impl Input {
    /// Opens a file, or a folder with every card file below it. Gzip is unpacked as it is read.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, InputError> {
        Self::open_through(path, options, |file| file)
    }

    /// Like [`open`](Self::open), but reads a single file from what `wrap` makes of it, such as
    /// a reader that shows progress.
    pub fn open_through<R: Read + 'static>(
        path: impl AsRef<Path>,
        options: &Options,
        wrap: impl FnOnce(File) -> R,
    ) -> Result<Self, InputError> {
        let path = path.as_ref();
        if !path.is_dir() {
            if is_toml(path) {
                refuse_unfinished(path, &path.with_file_name(UNFINISHED), options)?;
            }
            return Self::from_stream(options.opener().open_through(path, wrap)?, options);
        }
        let (folder, codecs) = (Folder::list(path)?, Codecs::new(options));
        folder.unfinished.iter().try_for_each(|mark| refuse_unfinished(path, mark, options))?;
        let format = FolderFiles::new(&codecs, options, false).first_format(&folder);
        Ok(Self::new(
            path.to_string_lossy().into(),
            format,
            Sources::Folder(folder),
            options,
            &codecs,
        ))
    }

    /// Reads standard input.
    pub fn stdin(options: &Options) -> Result<Self, InputError> {
        Self::from_stream(options.opener().stdin()?, options)
    }

    /// Reads from `reader`, which findings will call `name`.
    pub fn from_reader(
        name: &str,
        reader: impl Read + 'static,
        options: &Options,
    ) -> Result<Self, InputError> {
        let stream = Stream::new(name, reader, options.encoding);
        Self::from_stream(stream.map_err(InputError::unreadable(name))?, options)
    }

    /// Reads from `bytes`, which findings will call `name`.
    pub fn from_bytes(
        name: &str,
        bytes: impl Into<Vec<u8>>,
        options: &Options,
    ) -> Result<Self, InputError> {
        Self::from_reader(name, io::Cursor::new(bytes.into()), options)
    }

    /// What a compiler made of the input `name`, whose format the options may name.
    pub(super) fn from_database(
        name: &str,
        bytes: Vec<u8>,
        options: &Options,
    ) -> Result<Self, InputError> {
        let mut options = options.clone();
        (options.format, options.encoding) = (None, None);
        Self::from_bytes(name, bytes, &options)
    }

    fn from_stream(stream: Stream, options: &Options) -> Result<Self, InputError> {
        let (name, codecs) = (Arc::clone(&stream.name), Codecs::new(options));
        match options.format.map_or_else(|| codecs.format_of(&stream), Ok) {
            Ok(format) => Ok(Self::new(name, format, Sources::File(stream), options, &codecs)),
            Err(Foreign { kind, help, .. }) => Err(InputError::Foreign { file: name, kind, help }),
        }
    }

    /// Offers the input to the compilers.
    fn new(
        name: Arc<str>,
        format: Format,
        source: Sources,
        options: &Options,
        codecs: &Codecs,
    ) -> Self {
        let (opener, is_folder) = (options.opener(), matches!(source, Sources::Folder(_)));
        let claimant =
            codecs.iter().filter(|(it, _)| is_folder || *it == format).find(|(it, codec)| {
                let is_named = options.format == Some(*it);
                codec
                    .capabilities()
                    .compiler
                    .is_some_and(|compiler| compiler.claims(&source, &opener, is_named))
            });
        let format = match claimant {
            Some((_, codec)) if codec.capabilities().binary.is_some() => Format::SOURCES,
            Some((format, _)) => format,
            None => format,
        };
        let compiled_by = claimant.map(|(format, _)| format);
        Self { name, format, options: options.clone(), source, compiled_by }
    }
}

/// Refuses `input` if the file `mark` is there to say that it is unfinished.
fn refuse_unfinished(input: &Path, mark: &Path, options: &Options) -> Result<(), InputError> {
    let Ok(mark) = options.opener().peek(mark) else { return Ok(()) };
    let backup = mark.head().text.unwrap_or_default().trim_end().into();
    Err(InputError::Unfinished { file: input.to_string_lossy().into(), backup })
}
