//! Notices about things other than moves: saving, chat, and people coming and going.

use crate::record::{Loss, Record};
use crate::session::setup::Programs;
use crate::session::{Alert, BellRequest, Halt, LiveGame, Notice};
use crate::table::TURN_CAP;
use crate::text::{self, commas};

pub(crate) fn notice(notice: &Notice) -> String {
    use Notice::{
        AsksForSeat, AsksRematch, AsksToJoin, Awaited, Away, Back, Chat, Daily, DailyAgain,
        FirstIsAbsent, HalfWritten, Leads, Leaves, LongGame, MustForfeit, Nudge, PlayedByAi,
        Rematch, Removed, Renamed, Rewrite, Rewritten, SavedAgain, SitsDown, StillHere,
        TableRestored, TableSavedAgain, TableUnsaved, TakenBack, TimeUp, TurnedAway, Unsaved,
        WaitsForSolver, Warning, Watches, YourTurn,
    };
    match notice {
        LongGame(target) => format!(
            "Warning: resets can make a game to {} last for thousands of turns.",
            commas(*target)
        ),
        Daily(day) => super::daily::welcome(*day),
        DailyAgain(line) => format!("This try does not count. The first was: {line}"),
        FirstIsAbsent { name, instead } => {
            format!("{name} was to throw first, but is not playing. {instead} begins.")
        }
        Unsaved(error) => format!("This game is not being saved, but play goes on. {error}"),
        SavedAgain(path) => {
            format!("The game is saved again, with nothing missing, in {}", text::path(path))
        }
        Rewritten(path, Loss::DiskError) => format!(
            "The disk reported an error, so all of the game is written again, in {}",
            text::path(path)
        ),
        Rewritten(path, Loss::FileChanged) => format!(
            "The saved game was deleted, moved or changed, so all of it is written again, in {}",
            text::path(path)
        ),
        HalfWritten(lines) => format!(
            "The last decision was only half written, and has been dropped: {}",
            text::quote(&text::clean(lines))
        ),
        WaitsForSolver(name) => format!(
            "{name} is solving these rules, once, so that this game repeats. Enter, or --estimate, skips that."
        ),
        MustForfeit { name, complaint } => format!("{name} must forfeit: {complaint}"),
        Rewrite(words) | Warning(words) => words.clone(),
        Renamed { old, new } => format!("{old} is now called {new}."),
        // The angle brackets keep chat from being mistaken for the game's own lines.
        Chat { name, words } => format!("<{name}> {words}"),
        Nudge { name, whom } => format!("{name} nudges {whom}."),
        YourTurn => "Your turn!".into(),
        SitsDown(name) => format!("{name} sits down."),
        Watches(name) => format!("{name} is watching."),
        Leaves(name) => format!("{name} leaves."),
        Away(name, None) => format!("{name} is away."),
        Away(name, Some(wait)) => {
            format!("{name} is away. An AI minds the seat after {} s.", wait.as_secs_f32())
        }
        Awaited { name, command } => format!("{name} comes back with: {command}"),
        AsksForSeat(name) => format!("{name} asks for their seat back."),
        StillHere(name) => format!("{name} is still connected, and keeps the seat."),
        AsksToJoin(name) => format!("{name} asks to come in."),
        TurnedAway(name) => format!("The answer to {name} is no."),
        Back(name) => format!("{name} is back."),
        Leads(name) => format!("{name} is the host now."),
        PlayedByAi(name) => format!("An AI minds {name}'s seat until they return."),
        TimeUp(name) => format!("Time is up: an AI finishes {name}'s turn."),
        Removed(name) => format!("{name} is removed from the table."),
        TakenBack(name) => format!(
            "Whoever came in as {name} is removed. The seat waits for its first code, unless it is removed too."
        ),
        AsksRematch(name) => format!("{name} asks the host for a rematch."),
        Rematch(name) => format!("{name} calls a rematch."),
        TableRestored => "The saved table is back, with its own seats and any game as it was. \
            To give it up, host again and start anew (--fresh)."
            .into(),
        TableUnsaved(error) => format!("This table could not be saved: {error}"),
        TableSavedAgain => "This table is saved again.".into(),
    }
}

pub(crate) const COPY: &str =
    "Scroll up and copy that to a file, for `farkle replay`. Enter goes back.";
pub(crate) const STAYS_AWAKE: &str = "Ctrl-Z would freeze your guests.";

/// The window title, and the title to show with the bell if `call` asks for one. `is_up` is true on
/// the person's turn.
pub(crate) fn alert(call: Option<BellRequest>, is_up: bool) -> Alert {
    let title = |news: &Notice| format!("{} - Farkle", notice(news).trim_end_matches('.'));
    Alert {
        call: call.map(|call| (call.at, title(&call.notice))),
        title: if is_up { title(&Notice::YourTurn) } else { "Farkle".into() },
    }
}

/// The lines that let anyone verify a hosted game's dice: the seed's hash, and the seed once the game is over.
pub(crate) fn seed_lines(record: &Record) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(hash) = &record.header.hash {
        lines.push(format!(
            "The dice were sealed at the start, to be checked at the end. Seed hash: {hash}"
        ));
    }
    if let Some(seed) = record.revealed() {
        lines.push(format!("Seed: {seed}"));
    }
    lines
}

pub(crate) fn halt(halt: &Halt) -> String {
    match halt {
        Halt::AiPanicked => "An AI has failed, so the game stops here. It can be resumed.".into(),
        Halt::AiRefused(reason) => {
            format!("An AI's move was refused, so the game stops here: {reason}.")
        }
        Halt::TooLong(most) => format!(
            "Stopped without a winner: a hosted game has at most {} moves.",
            commas(*most as u64)
        ),
        Halt::Finished => "That is all of it.".into(),
        Halt::Closed => "The table has closed.".into(),
        Halt::TurnCap => {
            format!("Stopped without a winner: AIs alone play at most {} turns.", commas(TURN_CAP))
        }
    }
}

/// What is said on leaving a game at this keyboard: whether it is saved, and how to come back to it.
pub(crate) fn saved(live: &LiveGame, programs: &Programs) -> String {
    let commands = " --ai exec:COMMAND".repeat(programs.count_in(live.header()));
    let path = live.path().map(text::shell_word).unwrap_or_default();
    match (live.unsaved(), live.game().winner()) {
        (Some(error), _) => format!("This game could not be saved. {error}"),
        (None, Some(_)) => format!("Saved. To look back on it: farkle review {path}"),
        (None, None) => format!("Saved. To go on: farkle --resume {path}{commands}"),
    }
}

/// For a finished game that is not in the games folder.
pub(crate) fn outside_league(path: &std::path::Path) -> String {
    format!("To count it in the league: farkle import {}", text::shell_word(path))
}

/// `aside` is where the game has been moved to.
pub(crate) fn deleted(aside: &std::path::Path) -> String {
    format!("The game is deleted. To get it back: {}", restoring(aside))
}

/// The command that puts a deleted game back.
pub(crate) fn restoring(aside: &std::path::Path) -> String {
    let name = text::shell_word(aside.file_name().unwrap_or_default().as_ref());
    format!("farkle games --restore {name}")
}
