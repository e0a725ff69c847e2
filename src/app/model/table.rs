//! A table, described for a front end.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use super::choosing::Choosing;
use crate::app::document::Chart;
use crate::app::words::{self, Ending, Situation};
use crate::app::{Awaited, Command, Input, Keys, RoomState};
use crate::record::{Header, Record, SheetRow};
use crate::rules::{Game, Refusal, Seat};
use crate::session::{Note, Pace, Presence};
use crate::table::View;

/// How many of the latest rounds [`Figures`] has. No window is taller.
const ROUNDS_KEPT: u64 = 80;

/// All that a front end knows of a table. It is brought up to date before each frame.
pub(crate) struct TableModel {
    /// Goes up whenever the game moves or is rewritten.
    pub version: u64,
    pub steps: usize,
    pub header: Header,
    pub view: View,
    /// Whether the last step ended a turn, or none has been made.
    pub is_between_turns: bool,
    pub awaited: Awaited,
    pub pace: Pace,
    /// The thrown dice, and which of them the viewer has chosen.
    pub choosing: Choosing,
    /// The lines of a hint, until the game moves.
    pub hint: Vec<String>,
    /// The tutor's words, until the viewer has chosen the dice that it would keep.
    pub tip: Option<String>,
    /// What must be answered first.
    pub prompt: Option<Prompt>,
    pub commands: Vec<ListedCommand>,
    pub exercise: Option<ExerciseText>,
    pub end: Option<GameEnd>,
    /// What the full screen draws from. The line mode has `speech` in its place.
    pub scene: Option<Scene>,
    pub speech: Speech,
    /// `None` once a hosted table no longer has the viewer in this game. The front end then leaves,
    /// when it has told all that there is to tell.
    pub room: Option<RoomState>,
    pub is_hosted: bool,
}

pub(crate) enum Prompt {
    Question(Question),
    /// The faces of so many real dice.
    Faces {
        text: String,
        count: usize,
    },
    /// A command's argument.
    Field(&'static str),
}

pub(crate) struct Question {
    pub text: String,
    pub answers: Vec<Command>,
    /// The question with its answers, for the line mode.
    pub spoken: String,
    pub gravity: Gravity,
    pub is_about_a_move: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gravity {
    /// It is only advice. Any yes will do, and so will another move.
    Advice,
    /// A yes must be deliberate, and another move will do.
    Doubt,
    /// A yes must be deliberate, and anything else is a no.
    Final,
}

/// The words of a lesson or a drill.
pub(crate) struct ExerciseText {
    /// A short label, and its detail.
    pub brief: String,
    pub title: String,
    /// What the lesson's coach says now, or the drill's problem until it is answered.
    pub guidance: String,
    pub is_lesson: bool,
    pub has_next: bool,
}

pub(crate) struct GameEnd {
    pub ending: Ending,
    /// What can be done next.
    pub offers: Vec<Command>,
    /// Both of those, for the line mode.
    pub spoken: Vec<String>,
}

pub(crate) struct Scene {
    pub record: Arc<Record>,
    pub notes: Vec<Note>,
    /// The viewer's seat, if they have just one.
    pub own_seat: Option<Seat>,
    /// As they were before the last step, and as they are after it.
    pub figures: [Figures; 2],
    /// The rules in a few words, or the exercise's heading.
    pub about: String,
    pub status: Status,
    /// The status while the last dice are in the air, when it must not give away a win.
    pub early_status: Status,
    /// By seat.
    pub absences: Vec<Absence>,
    /// Whether a countdown or a solve is changing the words by the second.
    pub is_ticking: bool,
}

/// What a game adds up to after some of its steps.
pub(crate) struct Figures {
    pub steps: usize,
    pub race: Chart,
    /// The latest rounds of the sheet.
    pub rounds: Vec<SheetRow>,
}

/// The most pressing thing to keep in sight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    None,
    Unsaved,
    /// How a hosted table stands, or that this is the daily game.
    Notable(String),
    Aside(String),
    Gods,
}

#[derive(Clone, Copy)]
pub(crate) struct Absence {
    pub presence: Presence,
    /// How long until an AI plays for the seat, while that is counted down.
    pub time_left: Option<Duration>,
}

/// What the line mode says without being asked.
#[derive(Default)]
pub(crate) struct Speech {
    /// The welcome and the game's sentences, until the line mode takes them to say.
    pub unsaid: RefCell<Vec<String>>,
    /// Whether those have reached the last step.
    pub is_caught_up: bool,
}

impl TableModel {
    pub fn game(&self) -> &Game {
        self.view.game()
    }

    pub fn is_up(&self) -> bool {
        self.awaited == Awaited::Viewer
    }

    pub fn is_over(&self) -> bool {
        self.awaited == Awaited::Nobody
    }

    /// The pot and the choices, with the dice as they are chosen.
    pub fn situation(&self) -> Situation {
        Situation::new(&self.header, &self.view, self.choosing.keep())
    }

    pub(in crate::app) fn situation_in_play(&self) -> Result<Situation, Refusal> {
        if self.game().winner().is_some() { Err(Refusal::GameOver) } else { Ok(self.situation()) }
    }

    /// Whether a letter is a game key here, though its command may not be offered just now.
    pub fn has_letter(&self, letter: char, keys: &Keys) -> bool {
        let is_its = |listed: &ListedCommand| {
            listed.timing == Timing::AnyTime && listed.command.has_key(Input::Char(letter), keys)
        };
        keys.is_always_a_key(letter) || self.commands.iter().any(is_its)
    }

    /// The command that a key carries out just now.
    pub fn command_for(&self, input: Input, keys: &Keys) -> Option<&ListedCommand> {
        self.commands.iter().find(|listed| listed.key_works && listed.command.has_key(input, keys))
    }
}

impl Scene {
    pub fn figures_after(&self, steps: usize) -> &Figures {
        let [before, after] = &self.figures;
        if steps < after.steps { before } else { after }
    }
}

impl Figures {
    pub fn after(record: &Record, steps: usize) -> Self {
        let round = record.history.view_at(steps).game().round();
        Self {
            steps,
            race: words::race(record, steps),
            rounds: record.sheet(steps, round.saturating_sub(ROUNDS_KEPT)..=u64::MAX),
        }
    }
}

/// What came of a request, where the model alone does not show it.
pub(crate) enum TableReply {
    Moved,
    /// An entry has been changed or taken back.
    Rewritten,
    /// The model's prompt has been put, or put again.
    Asked,
    /// The chosen dice are others now. The line mode says these lines, and then the choices afresh.
    Chosen(Vec<String>),
    /// The line mode says these lines, and prompts again.
    Said(Vec<String>),
    ShowLog,
    ShowScores,
    OpenChat,
}

/// A command as it is offered just now.
pub(crate) struct ListedCommand {
    pub command: Command,
    pub timing: Timing,
    pub key_works: bool,
    /// Whether its key opens a field, which takes whatever is typed next.
    pub opens_field: bool,
    pub(in crate::app) is_in_help: bool,
    pub(in crate::app) is_in_menu: bool,
    pub(in crate::app) is_in_ending: bool,
}

/// When a command is meant to be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    AnyTime,
    OnTurn,
    /// It undoes or changes an entry. Typed ahead, it waits for the turn, but it works after the end too.
    Rewrite,
    /// It answers someone who is waiting.
    Urgent,
    AtEnd,
    /// It leaves or ends the game, and so never jumps a queue of lines.
    Last,
}
