//! Printing that survives a closed pipe, and progress that shows only on a terminal.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::io_reason;
use crate::text;

pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    check_write_error(out.write_all(bytes.as_ref()).and_then(|()| out.flush()).err())
}

/// Turns a write error into the command's result. A closed pipe, as after `| head`, is not a failure.
pub(super) fn check_write_error(error: Option<io::Error>) -> Result<()> {
    match error.map(|error| (error.kind(), error)) {
        None | Some((ErrorKind::BrokenPipe, _)) => Ok(()),
        Some((ErrorKind::StorageFull, _)) => bail!("cannot write the output: no space left"),
        Some((_, error)) => bail!("cannot write the output: {}", io_reason(&error)),
    }
}

pub(super) fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    print(lines.into_iter().map(|line| format!("{}\n", line.as_ref())).collect::<String>())
}

pub(super) fn warn(message: &str) {
    _ = writeln!(io::stderr(), "farkle: {message}");
}

/// Prints clap's help or error. An error quotes what was typed, so its control characters are made harmless
/// first.
pub(super) fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        return print(error.render().to_string())
            .map_err(|reason| warn(&reason.to_string()))
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    for line in error.render().to_string().lines() {
        _ = writeln!(
            io::stderr(),
            "{}",
            crate::app::cells::fit(&text::replace_controls(line), 400)
        );
    }
    ExitCode::from(2)
}

/// A bar on standard error, if that is a terminal. It is wiped when it is dropped.
pub(super) fn progress_bar(what: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:20}] {percent}%")
        .expect("the template is well formed")
        .progress_chars("= ");
    ProgressBar::new(length).with_style(style).with_message(what)
}

/// Rounds a chance to six decimal places, so that JSON shows no false precision.
pub(super) fn rounded(chance: f32) -> f64 {
    (f64::from(chance) * 1e6).round() / 1e6 + 0.0
}
