//! Arguments, and the wiring of each command.

mod args;
mod coach;
mod completions;
mod display;
mod games;
#[cfg(feature = "net")]
mod host;
#[cfg(feature = "net")]
mod hosting;
mod output;
mod parsing;
mod people;
mod play;
mod reference;
mod setup_flags;
mod solving;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::app::Config;
use crate::files::FileError;
use crate::record::Record;
use crate::solver::WaitForSolver;
use crate::store::{Folders, Ledger, saved_games};
use args::{CliCommand, DisplayArgs};

/// What every command may need to know about the user.
#[derive(Clone)]
struct User {
    folders: Option<Folders>,
    display: DisplayArgs,
    /// The config file, if a flag names one.
    config: Option<PathBuf>,
    /// Whether work whose result must be reproducible waits for the solver: `Yes`, unless `--estimate` was given.
    wait_for_solver: WaitForSolver,
}

impl User {
    fn folders(&self) -> Result<&Folders, FileError> {
        self.folders.as_ref().ok_or_else(|| Folders::missing("games"))
    }

    /// The saved games, with a bar while many new ones are read.
    fn ledger(&self) -> Result<Ledger, FileError> {
        let bar = output::progress_bar("Reading the games", 0);
        Ledger::counted_with_progress(self.folders()?, output::moving(&bar))
    }

    /// The record that was named, with `-` for standard input, or else the newest in the data folder.
    fn record(&self, named: Option<&Path>) -> Result<(PathBuf, Record)> {
        let path = match named {
            Some(path) if path == "-" => {
                let name = PathBuf::from("standard input");
                return Ok((name.clone(), Record::read(std::io::stdin(), &name)?));
            }
            Some(path) => path.to_owned(),
            None => self.ledger()?.newest.context("there are no saved games yet")?,
        };
        let mut record = Record::open(&path)?;
        if let Some(folders) = &self.folders {
            saved_games::bring_up_to_date(folders, &path, &mut record);
        }
        Ok((path, record))
    }

    fn config_file(&self) -> Option<PathBuf> {
        let usual = || Some(self.folders.as_ref()?.config_file()).filter(|path| path.exists());
        self.config.clone().or_else(usual)
    }

    fn config(&self) -> Result<Config> {
        match self.config_file() {
            Some(path) => Ok(Config::open(&path)?),
            None => Ok(Config::default()),
        }
    }
}

/// Runs the `farkle` command with this process's arguments.
pub fn main() -> ExitCode {
    completions::answer_if_asked();
    let args = match parsing::parse() {
        Ok(args) => args,
        Err(error) => return output::usage(&error),
    };
    // With SIGXFSZ caught, a write past the file size limit fails like a full disk, instead of killing the
    // process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false)),
    );
    let wait_for_solver = if args.estimate { WaitForSolver::No } else { WaitForSolver::Yes };
    let user = User {
        folders: Folders::find(),
        display: args.display,
        config: args.config,
        wait_for_solver,
    };
    if let Some(folders) = &user.folders {
        crate::solver::cache_in(folders.cache.clone());
    }
    if let Some(zone) = crate::text::unknown_zone() {
        output::warn(&format!(
            "TZ is {}, which cannot be read, so dates are in UTC; name a zone, as in Pacific/Honolulu",
            crate::text::quote(&zone)
        ));
    }
    let done = match args.command {
        None => play::play(&user, &args.play),
        Some(CliCommand::Learn) => play::learn(&user),
        Some(CliCommand::Replay(args)) => games::replay(&user, &args),
        Some(CliCommand::Games(args)) => games::games(&user, &args),
        Some(CliCommand::Backup { file }) => games::backup(&user, &file),
        Some(CliCommand::Import { files }) => games::import(&user, &files),
        Some(CliCommand::Stats(args)) => people::stats(&user, &args),
        Some(CliCommand::People { change }) => people::people(&user, change),
        Some(CliCommand::Daily(args)) => play::daily(&user, &args),
        Some(CliCommand::Practice(args)) => play::practice(&user, &args),
        Some(CliCommand::Review(args)) => coach::review(&user, &args),
        Some(CliCommand::Hint(args)) => coach::hint(&user, &args),
        Some(CliCommand::Card(args)) => coach::card(&user, &args),
        Some(CliCommand::Solve(args)) => solving::solve(&user, &args),
        Some(CliCommand::Arena(args)) => solving::arena(&user, &args),
        Some(CliCommand::Rules(args)) => reference::rules(&user, &args),
        Some(CliCommand::Score(args)) => reference::score(&user, &args),
        Some(CliCommand::Completions { shell }) => completions::script(shell),
        Some(CliCommand::Man) => reference::man(),
        #[cfg(feature = "net")]
        Some(CliCommand::Host(args)) => host::host(&user, &args),
    };
    match done.and_then(|()| output::check_write_error(crate::ui::console::output_failure())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            output::warn(&format!("{reason:#}"));
            ExitCode::FAILURE
        }
    }
}
