//! Reads the command line, with what clap's derive cannot say: which flags go with which command.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{ArgMatches, Command, CommandFactory, FromArgMatches};

use super::args::Args;

/// Each flag that every command takes, and the commands to which it matters. Only their help shows it.
const MATTERS_TO: [(&str, &[&str]); 6] = [
    ("speed", &["learn", "daily", "host"]),
    ("plain", &["learn", "daily", "practice", "host", "replay", "review", "stats", "card"]),
    ("ascii", &["learn", "daily", "practice", "host", "replay", "review"]),
    ("theme", &["learn", "daily", "practice", "host", "replay", "review"]),
    (
        "config",
        &[
            "learn", "daily", "practice", "host", "replay", "review", "rules", "score", "backup",
            "import", "hint", "card", "solve", "arena",
        ],
    ),
    ("estimate", &["daily", "practice", "stats", "review", "hint", "card", "arena"]),
];

/// The flags that take one value, and are given again for each further one.
const REPEATED: [&str; 2] = ["--player", "--ai"];

pub(super) fn command() -> Command {
    let top = Args::command();
    let everywhere: Vec<_> =
        top.get_arguments().filter(|flag| flag.is_global_set()).cloned().collect();
    top.mut_subcommands(|mut command| {
        for flag in &everywhere {
            let matters = MATTERS_TO.iter().any(|(id, commands)| {
                flag.get_id() == id && commands.contains(&command.get_name())
            });
            command = command.arg(flag.clone().hide(!matters));
        }
        command
    })
}

pub(super) fn parse() -> Result<Args, clap::Error> {
    let mut command = command();
    let matches = match command.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => matches,
        Err(error) => {
            let tip = second_value(&error);
            return Err(tip.map_or(error, |tip| command.error(ErrorKind::TooManyValues, tip)));
        }
    };
    match misplaced_flag(&command, &matches) {
        Some(message) => Err(command.error(ErrorKind::ArgumentConflict, message)),
        None => Args::from_arg_matches(&matches),
    }
}

/// What to say if a game's flag stands before a command, which would never see it.
fn misplaced_flag(command: &Command, matches: &ArgMatches) -> Option<String> {
    let name = matches.subcommand_name()?;
    let flag = command.get_arguments().find(|flag| {
        let id = flag.get_id().as_str();
        !flag.is_global_set()
            && matches.try_contains_id(id).is_ok()
            && matches.value_source(id) == Some(ValueSource::CommandLine)
    })?;
    let long = flag.get_long()?;
    let is_its_own =
        command.find_subcommand(name)?.get_arguments().any(|own| own.get_long() == Some(long));
    Some(if is_its_own {
        format!("put --{long} after `{name}`")
    } else {
        format!("--{long} is for starting a game, and does not go with `{name}`")
    })
}

/// What to say if the word that clap stumbled on is a second value, as in `--player Ann Bo`.
fn second_value(error: &clap::Error) -> Option<String> {
    let kind = match error.kind() {
        ErrorKind::InvalidSubcommand => ContextKind::InvalidSubcommand,
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        _ => return None,
    };
    let Some(ContextValue::String(stray)) = error.get(kind) else { return None };
    let words: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into()).collect();
    words.array_windows().find_map(|[flag, first, second]| {
        let is_second = REPEATED.contains(&flag.as_str()) && second == stray && !second.starts_with('-');
        is_second.then(|| {
            format!("give {flag} once for each, as in {flag} {first} {flag} {second}, and put quotes round a value that has a space")
        })
    })
}
