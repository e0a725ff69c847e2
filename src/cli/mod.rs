//! Arguments, and the wiring of each command.

mod args;
mod config;
mod games;
#[cfg(feature = "net")]
mod host;
mod look;
mod output;
mod planning;
mod play;
mod reference;
mod study;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::store::Folders;
use crate::text::FileError;
use args::{Args, Command};
use config::Config;

/// What every command may need to know about the user.
struct Home {
    folders: Option<Folders>,
    /// The config file, if a flag names one.
    config: Option<PathBuf>,
}

impl Home {
    fn folders(&self) -> Result<&Folders, FileError> {
        self.folders
            .as_ref()
            .ok_or_else(|| FileError::new("~".as_ref(), "there is no home folder to keep games in"))
    }

    /// The record that was named, or else the newest in the data folder.
    fn record(&self, named: Option<&PathBuf>) -> Result<PathBuf, String> {
        let newest = || {
            crate::session::archive::all(self.folders()?)?
                .into_iter()
                .next()
                .ok_or_else(|| "there are no saved games yet".into())
        };
        named.cloned().map_or_else(newest, Ok)
    }

    fn config(&self) -> Result<Config, String> {
        let usual = || {
            self.folders
                .as_ref()
                .map(|folders| folders.config.join("config.toml"))
                .filter(|path| path.exists())
        };
        self.config
            .clone()
            .or_else(usual)
            .map_or_else(|| Ok(Config::default()), |path| Config::open(&path))
    }
}

/// Runs the `farkle` command with this process's arguments.
pub fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) => return output::usage(&error),
    };
    // A file that reaches its size limit is then an error like a full disk, and not a death.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false)),
    );
    let home = Home { folders: Folders::find(), config: args.config };
    if let Some(folders) = &home.folders {
        crate::solver::cache_in(folders.cache.clone());
    }
    let done = match args.command {
        None => play::play(&home, &args.play),
        Some(Command::Learn(look)) => play::learn(&home, &look),
        Some(Command::Replay(args)) => games::replay(&home, &args),
        Some(Command::Games) => games::list(&home),
        Some(Command::Stats) => games::stats(&home),
        Some(Command::Review(args)) => study::review(&home, &args),
        Some(Command::Hint(args)) => study::hint(&args),
        Some(Command::Solve(args)) => study::solve(&home, &args),
        Some(Command::Arena(args)) => study::arena(&home, &args),
        Some(Command::Rules(args)) => reference::rules(&home, &args),
        Some(Command::Score(args)) => reference::score(&home, &args),
        Some(Command::Completions { shell }) => reference::completions(shell),
        Some(Command::Man) => reference::man(),
        #[cfg(feature = "net")]
        Some(Command::Host(args)) => host::host(&home, &args),
    };
    match done.and_then(|()| output::judge(crate::console::output_failure())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            output::warn(&reason);
            ExitCode::FAILURE
        }
    }
}
