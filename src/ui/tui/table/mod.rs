//! The table: draws a live game, and turns keys into requests to it.

mod card;
mod chatting;
mod choices;
mod choosing;
mod controls;
mod cover;
mod dialog;
mod ending;
mod felt;
mod footer;
mod grid;
mod layout;
mod log;
mod lying_dice;
mod paint;
mod replay;
mod scorepad;
mod stage;
mod surround;
#[cfg(test)]
mod tests;
mod tray;

use std::time::Instant;

use super::typing::Typing;
use super::window::Window;
use crate::app::words::{self, Question};
use crate::app::{
    GameAction, Input, Keys, Outcome, Query, Reply, ScreenView, TableScreen, TextField,
};
use crate::rules::Seat;
use crate::session::LiveGame;
use crate::text::{MAX_CHAT, capital};
use choosing::Choosing;
use cover::Cover;
use dialog::Dialog;
use ending::GameEnd;
use felt::{Felt, FeltScene};
use layout::TableLayout;
pub(super) use replay::ReplayView;
use stage::{Phase, Stage};

/// What the full screen keeps of a live table.
#[derive(Default)]
pub(super) struct TableView {
    position: PositionState,
    /// What takes the keys in the table's place, if anything does.
    dialog: Option<Dialog>,
    cover: Option<Cover>,
    typing: Typing,
    /// The seat to act and the number of turns played, when the last key came.
    turn_at_key: (Seat, u64),
    /// The seat whose turn a key here last ended, and when.
    handed_over: Option<(Seat, Instant)>,
    /// A digit that has begun a throw of real dice, and is its first face.
    first_face: Option<Input>,
    /// Whether the last frame showed dice in the air that have made it the viewer's turn.
    hides_a_throw: bool,
}

/// All that belongs to one position of the game, and goes when it moves.
#[derive(Default)]
struct PositionState {
    /// `None` until the game has been looked at.
    version: Option<u64>,
    steps: usize,
    /// When the step that led to it was first seen, until a key cuts its moment short.
    seen: Option<Instant>,
    choosing: Choosing,
    /// At a hosted table, the key that waits to see whether a word follows, and since when.
    waiting_key: Option<(char, Instant)>,
    /// The dice as they were chosen before the last digits, which may yet prove to begin a word.
    before_digits: Option<Choosing>,
    hint: Vec<String>,
    refusal: Option<String>,
    ending: Option<GameEnd>,
}

impl TableView {
    /// Catches up with the game, and with what came of the last request.
    pub fn sync(
        &mut self,
        table: &TableScreen,
        view: &ScreenView,
        window: &mut Window,
        now: Instant,
    ) {
        self.catch_up(&table.session().lock(), now);
        let first_face = self.first_face.take();
        match &view.reply {
            Some(Reply::Refused(error)) => self.refuse(error),
            Some(Reply::Table(outcome)) => {
                self.dialog = None;
                self.show(outcome, table, window, &view.context.keys, now);
            }
            Some(Reply::Done) => {
                _ = self.dialog.take_if(|dialog| matches!(dialog, Dialog::Words(..)));
            }
            Some(Reply::Note(_)) | None => {}
        }
        if self.dialog.as_ref().is_some_and(Dialog::awaits_first_face) {
            first_face.inspect(|face| window.put_back(*face));
        }
    }

    pub fn hides_a_throw(&self) -> bool {
        self.hides_a_throw
    }

    pub fn takes_text(&self) -> bool {
        self.cover.is_none() && matches!(self.dialog, Some(Dialog::Words(..)))
    }

    fn refuse(&mut self, reason: &anyhow::Error) {
        self.position.refusal = Some(capital(&format!("{reason:#}")));
    }

    fn show(
        &mut self,
        outcome: &Outcome,
        table: &TableScreen,
        window: &mut Window,
        keys: &Keys,
        now: Instant,
    ) {
        let view = table.controller.view();
        match outcome {
            // Keys meant for this turn must not be played in the next, which may be someone else's. With
            // real dice no single key plays a turn, and whoever keeps the score types straight on.
            Outcome::Played if view.game().turns() != self.turn_at_key.1 && !view.by_hand() => {
                self.handed_over = Some((self.turn_at_key.0, now));
                window.drop_keys(|input| {
                    input.letter().and_then(|letter| keys.action(letter)) == Some(GameAction::Quit)
                });
            }
            Outcome::Rewritten => self.handed_over = None,
            Outcome::Ask(asking) => {
                if !matches!(asking.question, Question::Faces(_)) {
                    window.drop_keys(|_| false);
                }
                self.dialog = Some(Dialog::Question(*asking, Vec::new()));
            }
            Outcome::AskToLeave(words) => self.dialog = Some(Dialog::Leave(words)),
            Outcome::Hint(advice) => {
                self.position.choosing.choose(table.controller.keep());
                self.position.hint = words::hint(view, advice);
            }
            Outcome::Answer(Query::Scores) => self.cover = Some(Cover::Scores(None)),
            Outcome::Open(GameAction::Log) => self.cover = Some(Cover::Log(None)),
            Outcome::Open(GameAction::Chat) => {}
            Outcome::Open(action) => {
                self.typing.hand_over();
                self.dialog = Some(Dialog::Words(*action, TextField::new("", MAX_CHAT)));
            }
            Outcome::Played | Outcome::Kept | Outcome::Answer(_) | Outcome::Leave(_) => {}
        }
    }

    fn catch_up(&mut self, live: &LiveGame, now: Instant) {
        if self.position.version != Some(live.version()) {
            // Neither an undo nor the position that the table opens on is a moment.
            let is_moment = self.position.version.is_some() && live.steps() > self.position.steps;
            self.position = PositionState {
                version: Some(live.version()),
                steps: live.steps(),
                seen: is_moment.then_some(now),
                choosing: Choosing::new(live.game()),
                ..PositionState::default()
            };
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Question(..)));
        }
    }

    fn stage<'a>(&self, live: &'a LiveGame, now: Instant) -> Stage<'a> {
        let stage = Stage::new(live.record(), live.steps());
        match self.position.seen {
            Some(seen) => stage.after(now - seen, live.pace().speed),
            None => stage,
        }
    }
}
