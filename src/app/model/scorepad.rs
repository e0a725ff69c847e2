//! A scorepad, described for a front end.

use super::draft::Draft;
use crate::app::words::Ending;
use crate::app::{Action, Awaited, Command, Input, Keys, RoomState, ScoreSheet, TurnId};

/// All that a front end knows of a scorepad. It is brought up to date before each frame.
pub(crate) struct ScorepadModel {
    pub position: Position,
    /// The rules in a few words, and in fewer.
    pub about: [String; 2],
    /// What is kept in sight in a corner, such as the series.
    pub status: String,
    pub is_unsaved: bool,
    pub awaited: Awaited,
    pub draft: Draft,
    /// What to do now, or what Enter will do.
    pub prompt: String,
    /// A question that must be answered first. Its answers are then the only commands.
    pub question: Option<String>,
    pub commands: Vec<PadCommand>,
    /// What the line mode says on coming to the game.
    pub welcome: Vec<String>,
    /// Every sentence of the game since it was opened. Those from `latest` on tell the last entry.
    pub log: Vec<String>,
    pub latest: usize,
    /// `None` once a hosted table no longer has the viewer in this game. The front end then leaves,
    /// when it has told all that there is to tell.
    pub room: Option<RoomState>,
    pub is_hosted: bool,
}

/// The part of the model that changes only with the game.
pub(crate) struct Position {
    /// Goes up whenever the game moves or is rewritten.
    pub version: u64,
    /// How many entries have been changed or taken back since the game was opened.
    pub rewrites: usize,
    pub round: u64,
    pub turn: TurnId,
    pub sheet: ScoreSheet,
    /// The scores, as a sentence for each seat.
    pub standings: String,
    /// What the player to act should know before throwing.
    pub stakes: Option<String>,
    /// The line mode's prompt for a turn.
    pub spoken_prompt: String,
    /// Once the game is over, its end for the full screen and its result for the line mode.
    pub ending: Option<Ending>,
    pub result: Vec<String>,
}

impl ScorepadModel {
    /// The turn that the viewer may write.
    pub fn turn(&self) -> Option<TurnId> {
        (self.awaited == Awaited::Viewer).then_some(self.position.turn)
    }

    pub fn offered(&self) -> impl Iterator<Item = &PadCommand> {
        self.commands.iter().filter(|listed| listed.is_offered)
    }

    /// The command that a key carries out at once. Any other key is text, or moves over the sheet.
    pub fn command_for(&self, input: Input, keys: &Keys) -> Option<Action> {
        let draft = &self.draft;
        let is_for_draft = match input {
            _ if self.question.is_some() => false,
            Input::Char(_) => !draft.is_fresh(),
            Input::Esc => !draft.text().is_empty() || draft.selected.is_some(),
            _ => false,
        };
        let listed = self.offered().find(|listed| listed.command.has_key(input, keys))?;
        (listed.acts_at_once && !is_for_draft).then(|| listed.command.action.clone())
    }
}

/// A command that is not offered is still understood, so that its refusal can say why.
pub(crate) struct PadCommand {
    pub command: Command,
    pub is_offered: bool,
    /// Whether its key acts by itself while nothing is typed. Any other letter is text until Enter.
    pub acts_at_once: bool,
    pub is_in_menu: bool,
}
