//! What the full screen keeps of a live table, and how it keeps up with the model.

use std::time::Instant;

use super::overlay::Overlay;
use super::stage::Stage;
use crate::app::{
    Input, Keys, Prompt, Question, Reply, ScreenView, TableModel, TableReply, TextField,
};
use crate::rules::{Dice, Seat};
use crate::text::{MAX_CHAT, capital};
use crate::ui::tui::typing::Typing;
use crate::ui::tui::window::Window;

#[derive(Default)]
pub(in crate::ui::tui) struct TableView {
    pub(super) position: PositionState,
    /// What has been typed for the model's prompt.
    pub(super) draft: Draft,
    pub(super) overlay: Option<Overlay>,
    pub(super) typing: Typing,
    /// The seat to act and the number of turns played, when the last key came.
    pub(super) turn_at_key: (Seat, u64),
    /// The seat whose turn a key here last ended, and when.
    pub(super) handed_over: Option<(Seat, Instant)>,
    /// A digit that has begun a throw of real dice, and is its first face.
    pub(super) first_face: Option<Input>,
}

/// All that belongs to one position of the game, and goes when it moves.
#[derive(Default)]
pub(super) struct PositionState {
    /// `None` until the game has been looked at.
    version: Option<u64>,
    steps: usize,
    /// When the step that led to it was first seen, until a key cuts its moment short.
    pub seen: Option<Instant>,
    /// At a hosted table, the key that waits to see whether a word follows, and since when.
    pub waiting_key: Option<(char, Instant)>,
    /// The dice that were chosen before the last digits, which may yet prove to begin a word.
    pub before_digits: Option<Dice>,
    pub refusal: Option<String>,
}

pub(super) struct Draft {
    pub words: TextField,
    pub faces: Vec<u8>,
}

impl Default for Draft {
    fn default() -> Self {
        Self { words: TextField::new("", MAX_CHAT), faces: Vec::new() }
    }
}

impl TableView {
    /// Catches up with the game, and with what came of the last request.
    pub fn sync(
        &mut self,
        model: &TableModel,
        view: &ScreenView,
        window: &mut Window,
        now: Instant,
    ) {
        if self.position.version != Some(model.version) {
            // Neither an undo nor the position that the table opens on is a moment.
            let is_moment = self.position.version.is_some() && model.steps > self.position.steps;
            self.position = PositionState {
                version: Some(model.version),
                steps: model.steps,
                seen: is_moment.then_some(now),
                ..PositionState::default()
            };
        }
        match &view.reply {
            Some(Reply::Refused(error)) => self.refuse(error),
            Some(Reply::Table(reply)) => self.follow(reply, model, window, &view.context.keys, now),
            Some(Reply::Done | Reply::Note(_)) | None => {}
        }
        if let (Some(face), Some(Prompt::Faces { .. })) = (self.first_face.take(), &model.prompt) {
            window.put_back(face);
        }
        if let Some(overlay) = &mut self.overlay {
            overlay.sync(model);
        }
    }

    fn follow(
        &mut self,
        reply: &TableReply,
        model: &TableModel,
        window: &mut Window,
        keys: &Keys,
        now: Instant,
    ) {
        let (seat, turns) = self.turn_at_key;
        match reply {
            // Keys meant for this turn must not be played in the next, which may be someone else's. With
            // real dice no single key plays a turn, and whoever keeps the score types straight on.
            TableReply::Moved if model.game().turns() != turns && !model.view.by_hand() => {
                self.handed_over = Some((seat, now));
                window.drop_keys(|input| {
                    input.letter().is_some_and(|letter| keys.means(letter, "quit"))
                });
            }
            TableReply::Rewritten => self.handed_over = None,
            TableReply::Asked => {
                self.draft = Draft::default();
                match model.prompt {
                    // Keys that are on their way are no answer to a doubt about a move.
                    Some(Prompt::Question(Question { is_about_a_move: true, .. })) => {
                        window.drop_keys(|_| false);
                    }
                    Some(Prompt::Field(_)) => self.typing.hand_over(),
                    _ => {}
                }
            }
            TableReply::ShowScores => self.overlay = Some(Overlay::scores()),
            TableReply::ShowLog => self.overlay = Some(Overlay::Log(None)),
            TableReply::Moved
            | TableReply::Chosen(_)
            | TableReply::Said(_)
            | TableReply::OpenChat => {}
        }
    }

    pub(super) fn refuse(&mut self, reason: &anyhow::Error) {
        self.position.refusal = Some(capital(&format!("{reason:#}")));
    }

    /// Whether dice are shown in the air that have made it the viewer's turn.
    pub fn hides_a_throw(&self, model: &TableModel, now: Instant) -> bool {
        self.overlay.is_none()
            && model.is_up()
            && self.stage(model, now).is_some_and(|stage| stage.steps < model.steps)
    }

    pub fn takes_text(&self, model: &TableModel) -> bool {
        self.overlay.is_none() && matches!(model.prompt, Some(Prompt::Field(_)))
    }

    pub(super) fn stage<'a>(&self, model: &'a TableModel, now: Instant) -> Option<Stage<'a>> {
        let stage = Stage::new(&model.scene.as_ref()?.record, model.steps);
        Some(match self.position.seen {
            Some(seen) => stage.after(now - seen, model.pace.speed),
            None => stage,
        })
    }
}
