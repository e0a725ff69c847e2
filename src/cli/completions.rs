//! Completions for the shells. A shell's script runs the program again to ask what may be typed.

use std::ffi::OsStr;

use anyhow::{Context, Result};
use clap::builder::Str;
use clap::{Arg, Command};
use clap_complete::engine::ValueCompleter;
use clap_complete::env::Shells;
use clap_complete::{
    ArgValueCandidates, ArgValueCompleter, CompleteEnv, CompletionCandidate, PathCompleter, Shell,
};

use super::{output, parsing};
use crate::ai::Kind;
use crate::house;

/// The environment variable in which a script names its shell.
const VARIABLE: &str = "FARKLE_COMPLETE";

/// Zsh first loads a file of its `fpath` at a Tab, which must be answered too.
const ZSH_FIRST_TAB: &str = "[[ $funcstack[1] != _farkle ]] || $_comps[farkle] \"$@\"\n";

/// Prints the script for a shell.
pub(super) fn script(shell: Shell) -> Result<()> {
    let shells = Shells::builtins();
    let completer =
        shells.completer(&shell.to_string()).context("that shell has no completions")?;
    let mut script = Vec::new();
    completer.write_registration(VARIABLE, "farkle", "farkle", "farkle", &mut script)?;
    if shell == Shell::Zsh {
        script.extend(ZSH_FIRST_TAB.bytes());
    }
    output::print(script)
}

/// If a script has run the program, answers it and ends the process.
pub(super) fn answer_if_asked() {
    CompleteEnv::with_factory(|| with_suggestions(parsing::command())).var(VARIABLE).complete();
}

fn with_suggestions(command: Command) -> Command {
    let suggest = |arg: Arg| match arg.get_value_names().and_then(<[_]>::first).map(Str::as_str) {
        Some("KIND") => arg.add(ArgValueCandidates::new(ais)),
        Some("NAME|FILE") => arg.add(ArgValueCompleter::new(presets_and_files)),
        _ => arg,
    };
    command.mut_args(suggest).mut_subcommands(with_suggestions)
}

fn ais() -> Vec<CompletionCandidate> {
    Kind::ALL.iter().map(|kind| CompletionCandidate::new(kind.word())).collect()
}

fn presets_and_files(typed: &OsStr) -> Vec<CompletionCandidate> {
    let presets = house::preset_names().filter(|name| name.starts_with(&*typed.to_string_lossy()));
    presets.map(CompletionCandidate::new).chain(PathCompleter::file().complete(typed)).collect()
}
