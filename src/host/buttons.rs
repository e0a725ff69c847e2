//! What the lobby and the waiting room let a person do.
//!
//! Moves that a script sends early are queued until the game starts. So a new line-mode button must not use
//! the letter of a move.

use std::sync::LazyLock;

use crate::ai::Kind;
use crate::app::{Button, HostCommand};

const fn button(
    command: HostCommand,
    key: char,
    word: &'static str,
    label: &'static str,
) -> Button {
    Button { command, key: Some(key), word: Some(word), label, asks: None }
}

const fn asking(question: &'static str, button: Button) -> Button {
    Button { asks: Some(question), ..button }
}

/// A command of the line mode alone, which takes words after it.
const fn command(command: HostCommand, word: &'static str, label: &'static str) -> Button {
    Button { command, key: None, word: Some(word), label, asks: Some("") }
}

pub(super) const OPEN: Button = button(HostCommand::Open, 'o', "open", "open a table");
pub(super) const JOIN: Button =
    asking("Which table?", button(HostCommand::Join, 'j', "join", "join or watch one"));
pub(super) const ADMIT: Button = button(HostCommand::Admit, 'y', "admit", "let them in");
pub(super) const REFUSE: Button = button(HostCommand::Refuse, 'n', "refuse", "refuse");
pub(super) const START: Button = button(HostCommand::Start, 's', "start", "start");
pub(super) const REMOVE: Button =
    asking("Remove which name or number?", button(HostCommand::Remove, 'x', "remove", "remove"));
pub(super) const HINTS: Button = button(HostCommand::Hints, 'h', "hints", "hints");
pub(super) const SETUP: Button =
    Button { word: None, ..button(HostCommand::Setup, 'r', "", "rules") };
pub(super) const RULES: Button =
    command(HostCommand::Rules, "rules", "a preset, as in rules classic");
pub(super) const TARGET: Button = command(HostCommand::Target, "target", "as in target 5000");
pub(super) const GODS: Button = command(HostCommand::Gods, "gods", "on or off");
pub(super) const NUDGE: Button = button(HostCommand::Nudge, '!', "nudge", "nudge the host");
pub(super) const REVIEW: Button =
    button(HostCommand::Review, 'v', "review", "review the last game");
pub(super) const RECORD: Button = button(HostCommand::Record, 'd', "record", "its record");
pub(super) const CHAT: Button = asking("Say:", button(HostCommand::Chat, 'c', "chat", "chat"));
pub(super) const BACK: Button = button(HostCommand::Back, 'b', "back", "lobby");
pub(super) const QUIT: Button = button(HostCommand::Quit, 'q', "quit", "quit");

pub(super) fn add() -> Button {
    static QUESTION: LazyLock<String> = LazyLock::new(|| format!("{}? [todd]", Kind::choices()));
    asking(&QUESTION, button(HostCommand::Add, 'a', "add", "add an AI"))
}
