//! What can be asked of a table.

use super::exit::Exit;
use crate::rules::Dice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TableAction {
    /// Carries out a command, with the request's text as its argument.
    Run(CommandId),
    /// A whole line from the line mode: a command, or the answer to the prompt.
    Line,
    Yes,
    /// Drops the prompt.
    No,
    /// Answers the prompt with the request's text: faces, or what was typed in a field.
    Fill,
    /// Says yes to the page that asks about a change, a reset or an end.
    CarryOut,
    /// Chooses the die in this place, or lets it go.
    Toggle(usize),
    CursorLeft,
    CursorRight,
    /// Chooses these dice, which need not make a keep.
    Choose(Dice),
    /// Has the AIs go on without waiting for the moment on show.
    SkipMoment,
    /// Has them play without pauses, until a person's turn.
    HurryAis,
    Leave(Exit),
}

/// Names one of the commands in `table/commands`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CommandId(pub(in crate::app) usize);
