//! What the lobby and the waiting room let a person do.
//!
//! Moves that a script sends early are queued until the game starts. So a new command of the line mode
//! must not use the letter of a move.

use std::sync::LazyLock;

use crate::ai::Kind;
use crate::app::{Action, Argument, Command, HostAction, Input};

pub(in crate::host) fn command(command: HostAction) -> Command {
    use HostAction::{
        Add, Admit, Again, Back, Chat, Gods, Hints, Introduce, Join, Nudge, Open, Quit, Record,
        Refuse, Remove, Review, Rules, Setup, Start, Target,
    };
    static WHICH_AI: LazyLock<String> = LazyLock::new(|| format!("{}? [todd]", Kind::choices()));
    let keyed =
        |key, word, label: &'static str| Command::new(command, label).letter(key).words(&[word]);
    let worded =
        |word, label: &'static str| Command::new(command, label).words(&[word]).takes_text();
    match command {
        Introduce => Command::new(command, "").asks("Your name?"),
        Open => keyed('o', "open", "open a table"),
        Join => keyed('j', "join", "join or watch one").asks("Which table?"),
        Admit => keyed('y', "admit", "let them in").words(&["yes"]),
        Refuse => keyed('n', "refuse", "refuse").words(&["no"]),
        Start => keyed('s', "start", "start"),
        Add => keyed('a', "add", "add an AI").asks(&WHICH_AI),
        Remove => keyed('x', "remove", "remove").asks("Remove which name or number?"),
        Hints => keyed('h', "hints", "hints").takes_text(),
        Setup => Command::new(command, "rules").letter('r'),
        Rules => worded("rules", "a preset, as in rules classic"),
        Target => worded("target", "as in target 5000"),
        Gods => worded("gods", "on or off"),
        Nudge => keyed('!', "nudge", "nudge the host").takes_text(),
        Again => worded("again", "a rematch"),
        Review => keyed('v', "review", "review the last game"),
        Record => keyed('d', "record", "its record"),
        Chat => Command { argument: Argument::Chat, ..keyed('c', "chat", "chat").words(&["say"]) },
        Back => keyed('b', "back", "lobby"),
        Quit => keyed('q', "quit", "quit"),
    }
}

pub(in crate::host) fn history() -> Command {
    Command::new(Action::OpenChatHistory, "the chat so far").words(&["history"])
}

pub(in crate::host) fn options() -> Command {
    Command::new(Action::OpenOptions, "options").key(Input::Esc).words(&["options"])
}
