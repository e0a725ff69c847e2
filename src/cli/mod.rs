//! Arguments, and the wiring of each command.

mod args;
mod coach;
mod config;
mod daily;
mod games;
mod home;
#[cfg(feature = "net")]
mod host;
mod look;
mod output;
mod planning;
mod play;
mod practice;
mod reference;
mod study;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::record::Record;
use crate::solver::Patience;
use crate::store::Folders;
use crate::text::FileError;
use args::{Args, Command};
pub(crate) use config::Config;

/// What every command may need to know about the user.
struct User {
    folders: Option<Folders>,
    /// The config file, if a flag names one.
    config: Option<PathBuf>,
    /// For whatever must come out the same each time.
    patience: Patience,
}

impl User {
    fn folders(&self) -> Result<&Folders, FileError> {
        self.folders
            .as_ref()
            .ok_or_else(|| FileError::new("~".as_ref(), "there is no home folder to keep games in"))
    }

    /// The record that was named, with `-` for standard input, or else the newest in the data folder.
    fn record(&self, named: Option<&Path>) -> Result<(PathBuf, Record), String> {
        let path = match named {
            Some(path) if path == "-" => {
                let name = PathBuf::from("standard input");
                return Ok((name.clone(), Record::read(std::io::stdin(), &name)?));
            }
            Some(path) => path.to_owned(),
            None => self
                .folders()?
                .saved_games()?
                .into_iter()
                .next()
                .ok_or("there are no saved games yet")?,
        };
        Ok((path.clone(), Record::open(&path)?))
    }

    fn config_file(&self) -> Option<PathBuf> {
        let usual =
            || Some(self.folders.as_ref()?.config.join("config.toml")).filter(|path| path.exists());
        self.config.clone().or_else(usual)
    }

    fn config(&self) -> Result<Config, String> {
        self.config_file().map_or_else(|| Ok(Config::default()), |path| Config::open(&path))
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
    let patience = if args.estimate { Patience::Never } else { Patience::Wait };
    let user = User { folders: Folders::find(), config: args.config, patience };
    if let Some(folders) = &user.folders {
        crate::solver::cache_in(folders.cache.clone());
    }
    let done = match args.command {
        None => play::play(&user, &args.play),
        Some(Command::Learn(look)) => play::learn(&user, &look),
        Some(Command::Replay(args)) => games::replay(&user, &args),
        Some(Command::Games) => games::list(&user),
        Some(Command::Stats(args)) => games::stats(&user, &args),
        Some(Command::Daily(args)) => daily::daily(&user, &args),
        Some(Command::Practice(args)) => practice::practice(&user, &args),
        Some(Command::Review(args)) => coach::review(&user, &args),
        Some(Command::Hint(args)) => coach::hint(&user, &args),
        Some(Command::Card(args)) => coach::card(&user, &args),
        Some(Command::Solve(args)) => study::solve(&user, &args),
        Some(Command::Arena(args)) => study::arena(&user, &args),
        Some(Command::Rules(args)) => reference::rules(&user, &args),
        Some(Command::Score(args)) => reference::score(&user, &args),
        Some(Command::Completions { shell }) => reference::completions(shell),
        Some(Command::Man) => reference::man(),
        #[cfg(feature = "net")]
        Some(Command::Host(args)) => host::host(&user, &args),
    };
    match done.and_then(|()| output::judge(crate::console::output_failure())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            output::warn(&reason);
            ExitCode::FAILURE
        }
    }
}
