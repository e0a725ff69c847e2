//! Printing that survives a closed pipe, and progress that shows only on a terminal.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::text::{self, io_reason};

pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<(), String> {
    let mut out = io::stdout().lock();
    judge(out.write_all(bytes.as_ref()).and_then(|()| out.flush()).err())
}

/// A reader that has seen enough, as `head` has, is no failure. A full disk is.
pub(super) fn judge(error: Option<io::Error>) -> Result<(), String> {
    match error.map(|error| (error.kind(), error)) {
        None | Some((ErrorKind::BrokenPipe, _)) => Ok(()),
        Some((ErrorKind::StorageFull, _)) => Err("cannot write the output: no space left".into()),
        Some((_, error)) => Err(format!("cannot write the output: {}", io_reason(&error))),
    }
}

pub(super) fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), String> {
    print(lines.into_iter().map(|line| format!("{}\n", line.as_ref())).collect::<String>())
}

pub(super) fn warn(message: &str) {
    _ = writeln!(io::stderr(), "farkle: {message}");
}

/// Prints clap's help or complaint. A complaint quotes what was typed, so it is cleaned first.
pub(super) fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        return print(error.render().to_string())
            .map_err(|reason| warn(&reason))
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    for line in error.render().to_string().lines() {
        _ = writeln!(io::stderr(), "{}", text::fit(&text::harmless(line), 400));
    }
    ExitCode::from(2)
}

/// A bar on standard error, if that is a terminal. It is wiped when it is dropped.
pub(super) struct Progress {
    what: &'static str,
    percent: AtomicUsize,
}

impl Progress {
    pub fn new(what: &'static str) -> Self {
        Self { what, percent: 0.into() }
    }

    /// Takes how much is done, from 0 to 1.
    pub fn show(&self, done: f32) {
        let percent = ((done * 100.0) as usize).clamp(1, 100);
        if percent > self.percent.fetch_max(percent, Relaxed) {
            self.draw(&format!("{} [{:20}] {percent}%", self.what, "=".repeat(percent / 5)));
        }
    }

    fn draw(&self, line: &str) {
        if io::stderr().is_terminal() {
            _ = io::stderr().write_all(format!("{line:38}\r").as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if *self.percent.get_mut() > 0 {
            self.draw("");
        }
    }
}

/// A chance with no more digits than it can claim.
pub(super) fn rounded(chance: f32) -> f64 {
    (f64::from(chance) * 1e6).round() / 1e6 + 0.0
}

/// A path as a shell would need it typed.
pub(super) fn shell_word(path: &std::path::Path) -> String {
    let path = text::path(path);
    let plain = path
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-:+@".contains(c) || (cfg!(windows) && c == '\\'));
    match plain {
        true => path,
        false if cfg!(windows) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', "'\\''")),
    }
}
