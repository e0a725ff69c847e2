//! Printing that survives a closed pipe, and progress that shows only on a terminal.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::{FileError, io_reason};
use crate::text;

/// Where prose is wrapped, to fit a terminal of 80 columns.
pub(super) const LINE_CELLS: usize = 79;
/// A line of a usage error is cut to this, since it may quote an argument of any length.
const MAX_ERROR_CELLS: usize = 400;
const USAGE_ERROR: u8 = 2;

pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    check_write_error(out.write_all(bytes.as_ref()).and_then(|()| out.flush()).err())
}

/// Turns a write error into the command's result. A closed pipe, as after `| head`, is not a failure.
pub(super) fn check_write_error(error: Option<io::Error>) -> Result<()> {
    let Some(error) = error else { return Ok(()) };
    match error.kind() {
        ErrorKind::BrokenPipe => Ok(()),
        ErrorKind::StorageFull => bail!("cannot write the output: no space left"),
        _ => bail!("cannot write the output: {}", io_reason(&error)),
    }
}

pub(super) fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    print(lines.into_iter().map(|line| format!("{}\n", line.as_ref())).collect::<String>())
}

pub(super) fn warn(message: &str) {
    _ = writeln!(io::stderr(), "farkle: {message}");
}

/// Names each file that was passed over, and why.
pub(super) fn warn_of(skipped: &[FileError]) {
    for error in skipped {
        warn(&format!("skipped {error}"));
    }
}

/// Prints clap's help or error. An error quotes what was typed, so its control characters are made harmless
/// first.
pub(super) fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        return match print(error.render().to_string()) {
            Ok(()) => ExitCode::SUCCESS,
            Err(reason) => {
                warn(&reason.to_string());
                ExitCode::FAILURE
            }
        };
    }
    for line in error.render().to_string().lines() {
        let line = crate::app::cells::fit(&text::replace_controls(line), MAX_ERROR_CELLS);
        _ = writeln!(io::stderr(), "{line}");
    }
    ExitCode::from(USAGE_ERROR)
}

/// A bar on standard error, if that is a terminal. It is wiped when it is dropped.
pub(super) fn progress_bar(what: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:20}] {percent}%")
        .expect("the template is well formed")
        .progress_chars("= ");
    ProgressBar::new(length).with_style(style).with_message(what)
}

/// A function that moves a bar, given how much is done and how much there is to do.
pub(super) fn moving(bar: &ProgressBar) -> impl Fn(usize, usize) + Sync {
    |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    }
}

/// Rounds a chance to six decimal places, so that JSON shows no false precision.
pub(super) fn rounded(chance: f32) -> f64 {
    // Adding 0 turns the -0.0 that rounding can leave into 0.0.
    (f64::from(chance) * 1e6).round() / 1e6 + 0.0
}
