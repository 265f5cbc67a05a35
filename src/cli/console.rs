//! All that the judge prints. Colour reaches only a terminal, and never under `NO_COLOR`.

use std::io::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::exam::{Change, Observer};
use crate::grade::Progress;
use crate::model::text::visible;
use crate::report::terminal;

/// Prints a report from `report::terminal`. A reader that has gone, such as `head`, is no error.
pub fn report(styled: &str) {
    let _ = anstream::stdout().lock().write_all(styled.as_bytes());
}

/// Prints whose grades changed.
pub fn change(change: &Change) {
    change.summary.iter().for_each(say);
    report(&terminal::changes(&change.before, &change.after));
}

/// Prints a line that may hold a student's text.
pub fn say(line: impl AsRef<str>) {
    report(&format!("{}\n", visible(line.as_ref())));
}

/// Prints data for another program, exactly as it is.
pub fn data(bytes: &[u8]) -> std::io::Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

pub fn note(message: impl AsRef<str>) {
    labelled(Style::new(), "note", message.as_ref());
}

pub fn warn(message: impl AsRef<str>) {
    labelled(AnsiColor::Yellow.on_default(), "warning", message.as_ref());
}

pub fn error(error: &anyhow::Error) {
    labelled(AnsiColor::Red.on_default(), "error", &format!("{error:#}"));
}

fn labelled(style: Style, label: &str, message: &str) {
    let style = style.bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", visible(message));
}

/// Tells the terminal how an exam's work goes.
pub struct Console;

impl Observer for Console {
    fn note(&self, message: &str) {
        note(message);
    }

    fn warn(&self, message: &str) {
        warn(message);
    }

    fn progress(&self) -> Box<dyn Progress> {
        Box::new(Bar::new())
    }
}

/// Shown only on a terminal, and cleared when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg} [{bar:40}] {pos}/{len} {elapsed}").expect("valid");
        Self(
            ProgressBar::new(0)
                .with_style(style.progress_chars("=> "))
                .with_finish(ProgressFinish::AndClear),
        )
    }
}

impl Progress for Bar {
    fn begin(&self, what: &'static str, steps: usize) {
        self.0.set_message(what);
        self.0.set_position(0);
        self.0.set_length(steps as u64);
        if !self.0.is_hidden() {
            self.0.enable_steady_tick(Duration::from_millis(500));
        }
    }

    fn step(&self) {
        self.0.inc(1);
    }
}
