//! The news from outside the game.

use super::denial;
use crate::session::{Halt, Notice};
use crate::table::TURN_CAP;
use crate::text::{self, commas};

pub(crate) fn notice(notice: &Notice) -> String {
    use Notice::*;
    match notice {
        LongGame(target) => format!(
            "Warning: resets can make a game to {} last for thousands of turns.",
            commas(*target)
        ),
        Unsaved(error) => format!("This game is not being saved, but play goes on. {error}"),
        SavedAgain(path) => {
            format!("The game is saved again, with nothing missing, in {}", text::path(path))
        }
        Rewritten(path) => format!(
            "The saved game was deleted, moved or changed, so all of it is written again, in {}",
            text::path(path)
        ),
        HalfWritten => "The last decision was only half written, and has been dropped.".into(),
        Studying(name) => format!(
            "{name} is solving these rules, once, so that this game repeats. Enter, or --estimate, skips that."
        ),
        MustForfeit { name, complaint } => format!("{name} must forfeit: {complaint}"),
        Sealed(hash) => {
            format!("The dice are sealed now, and can be checked at the end. Seed hash: {hash}")
        }
        Revealed(seed) => format!("Seed: {seed}"),
        // The marks keep chat from passing for the game's own lines.
        Chat { name, words } => format!("<{name}> {words}"),
        SitsDown(name) => format!("{name} sits down."),
        Watches(name) => format!("{name} is watching."),
        Leaves(name) => format!("{name} leaves."),
        Away(name, None) => format!("{name} is away."),
        Away(name, Some(wait)) => {
            format!("{name} is away. An AI minds the seat after {} s.", wait.as_secs_f32())
        }
        Back(name) => format!("{name} is back."),
        Minded(name) => format!("An AI minds {name}'s seat until they return."),
        TimeUp(name) => format!("Time is up: an AI finishes {name}'s turn."),
        Removed(name) => format!("{name} is removed from the table."),
        Rematch(name) => format!("{name} calls a rematch."),
        TableRestored => "The saved table is back, with its own seats and any game as it was. \
            To give it up, host again and start anew (--fresh)."
            .into(),
        TableUnsaved(error) => format!("This table could not be saved: {error}"),
    }
}

pub(crate) fn halt(halt: &Halt) -> String {
    match halt {
        Halt::AiPanicked => "An AI has failed, so the game stops here. It can be resumed.".into(),
        Halt::AiRefused(reason) => {
            format!("An AI's move was refused, so the game stops here: {}.", denial(reason))
        }
        Halt::Closed => "The table has closed.".into(),
        Halt::TurnCap => {
            format!("Stopped without a winner: AIs alone play at most {} turns.", commas(TURN_CAP))
        }
    }
}
