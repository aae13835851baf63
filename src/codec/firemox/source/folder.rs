//! Finding a source folder, and reading its files.

use std::path::Path;

use super::build::build_with;
use super::rules::is_rules;
use crate::codec::source::is_other_toml;
use crate::codec::{Compiler, Folder, Job, Opener, SourceTables, Sources, Unreadable, extension};
use crate::report::Report;

/// Builds a folder of TOML files, of which one holds the rules.
pub(crate) struct SourceCompiler(pub(crate) SourceTables);

impl SourceCompiler {
    fn files<'a>(&self, folder: &'a Folder) -> impl Iterator<Item = &'a Path> {
        folder.files.iter().map(|path| &**path).filter(|path| self.owns(path))
    }
}

impl Compiler for SourceCompiler {
    /// Unless the format is named, only a file with `rules` in its name is looked into.
    fn claims(&self, sources: &Sources, opener: &Opener, is_named: bool) -> bool {
        let Sources::Folder(folder) = sources else { return false };
        let is_named_as_rules = |path: &Path| {
            path.file_name().is_some_and(|it| it.to_string_lossy().to_lowercase().contains("rules"))
        };
        self.files(folder)
            .filter(|path| is_named || is_named_as_rules(path))
            .filter_map(|path| opener.text(path, &mut Report::new()).ok()?)
            .any(|file| is_rules(&file))
    }

    fn owns(&self, path: &Path) -> bool {
        extension(path).as_deref() == Some("toml")
    }

    fn compile(&self, sources: Sources, job: Job) -> Result<Option<Vec<u8>>, Unreadable> {
        let Sources::Folder(folder) = sources else { return Ok(None) };
        let errors = job.report.errors();
        let files =
            self.files(&folder).filter_map(|path| job.opener.text(path, job.report).transpose());
        let mut files: Vec<_> = files.collect::<Result<_, _>>()?;
        files.retain(|file| is_rules(file) || !is_other_toml(file.lines().map(|line| line.text)));
        let bytes = build_with(&files, &self.0, job.skip_unfit, job.report, job.sink);
        Ok(bytes.filter(|_| job.report.errors() == errors))
    }
}
