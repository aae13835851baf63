//! Standard output for data, and standard error for messages.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::Style;
use mdbtool::report::{Finding, Line, Place, Report, Severity};
use mdbtool::text::printable;
use mdbtool::wire::cli::Screen;
use mdbtool::wire::text::counted;

use super::progress::Progress;

/// The toolkit's screen, with findings and the progress line.
pub(crate) struct Console {
    screen: Screen,
    /// Whether the command lists each finding if it is given `--json`.
    offers_json: AtomicBool,
    pub(super) progress: Progress,
}

impl Console {
    pub(crate) fn new(choice: clap::ColorChoice) -> Self {
        let screen = Screen::new(choice);
        Self { screen, offers_json: AtomicBool::new(false), progress: Progress::start() }
    }

    /// Standard output, which is about to be written.
    pub(crate) fn screen(&self) -> &Screen {
        if io::stdout().is_terminal() {
            self.progress.stop();
        }
        &self.screen
    }

    /// See [`Screen::style`].
    pub(crate) fn style(&self, style: Style) -> Style {
        self.screen.style(style)
    }

    /// See [`Screen::data`]. Once its reader has gone, only errors are shown.
    pub(crate) fn data(&self) -> impl Write + use<> {
        self.screen().data()
    }

    /// Prints a line of our own on standard error.
    pub(crate) fn note(&self, line: impl Display) {
        if !self.screen.is_closed() {
            self.message(&printable(&line.to_string()));
        }
    }

    /// Prints every finding, and a count if there are several errors.
    pub(crate) fn report(&self, report: &Report) {
        self.findings(report);
        self.count_errors(report);
    }

    /// Lets a finding that stands for many say that `--json` lists them.
    pub(crate) fn offer_json(&self) {
        self.offers_json.store(true, Ordering::Relaxed);
    }

    pub(crate) fn count_errors(&self, report: &Report) {
        if report.errors() > 1 {
            self.note(format_args!(
                "{}, {}",
                counted(report.errors(), "error"),
                counted(report.warnings(), "warning")
            ));
        }
    }

    pub(crate) fn findings(&self, report: &Report) {
        self.findings_with(report, |_| false);
    }

    /// Prints every finding, and one that `is_brief` on a single line.
    pub(crate) fn findings_with(&self, report: &Report, is_brief: impl Fn(&Finding) -> bool) {
        for mut finding in report.grouped() {
            let stands_for_many = matches!(finding, Cow::Owned(_));
            if stands_for_many && self.offers_json.load(Ordering::Relaxed) {
                let mend = finding.help.iter().map(|help| format!("{help}; "));
                let help = mend.chain(["add --json to list each one".to_owned()]).collect();
                finding.to_mut().help = Some(help);
            }
            match (is_brief(&finding), finding.severity) {
                (true, Severity::Error) => self.message(&format!("error: {finding}")),
                (true, Severity::Warning) => self.note(format_args!("warning: {finding}")),
                (false, _) => self.finding(&finding),
            }
        }
        if let unshown @ 1.. = report.omitted() {
            self.note(format_args!("... and {unshown} more"));
        }
    }

    pub(crate) fn finding(&self, finding: &Finding) {
        if finding.severity == Severity::Warning && self.screen.is_closed() {
            return;
        }
        let level = if finding.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(printable(&finding.message)));
        group = match &finding.place {
            Some(place @ Place::Text { line, .. }) => group.element(snippet(place, line)),
            Some(place) => group.element(Origin::path(place.to_string())),
            None => group,
        };
        group =
            group.elements(finding.help.iter().map(|help| Level::HELP.message(printable(help))));
        let renderer =
            if self.screen.colors_messages() { Renderer::styled() } else { Renderer::plain() };
        self.message(&renderer.render(&[group]));
    }

    fn message(&self, text: &str) {
        self.progress.stop();
        // If standard error is closed, the failure cannot be reported.
        let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
    }
}

/// The line with its fault underlined, and anything that could act on a terminal spelt out.
fn snippet<'a>(place: &'a Place, line: &Line) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let shown = |range: std::ops::Range<usize>| {
        printable(&line.text.get(range).unwrap_or_default().replace('\t', " ")).into_owned()
    };
    let mark = shown(0..line.mark.start).len()..shown(0..line.mark.end).len();
    let snippet = Snippet::source(shown(0..line.text.len())).line_start(line.number);
    snippet.path(printable(place.file_name())).annotation(AnnotationKind::Primary.span(mark))
}
