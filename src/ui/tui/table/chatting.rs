//! Keys at a hosted table, where any of them may begin a line of chat.

use std::time::{Duration, Instant};

use super::view::TableView;
use crate::app::{Action, GameAction, Input, Keys, Request, TableAction, TableModel, Timing};
use crate::table::Decision;

/// What becomes of a key that has waited, when nothing has followed it.
pub(in crate::ui::tui) enum Released {
    Key,
    /// It has no meaning here, and so may begin a line of chat.
    Text,
    /// It was a move, and the game has moved on since it was pressed.
    Outdated,
}

impl TableView {
    /// Remembers the chosen dice, before digits that may prove to begin a word.
    pub fn note_choice(&mut self, model: &TableModel) {
        self.position.before_digits = Some(model.choosing.keep());
    }

    /// A key has begun to wait.
    pub fn hold(&mut self, key: char, model: &TableModel, keys: &Keys, now: Instant) {
        self.position.waiting_key = Some((key, now));
        if self.shaking(model, keys, now).is_some() {
            self.position.seen = None;
        }
    }

    pub fn release(&mut self, key: char, model: &TableModel, keys: &Keys) -> Released {
        let command = model.command_for(Input::Char(key), keys);
        let is_move = key == ' ' || command.is_some_and(|listed| listed.timing == Timing::OnTurn);
        // A field for a move would take the rest of a word that is typed slowly.
        let has_meaning =
            command.map_or(model.has_letter(key, keys), |listed| !(listed.opens_field && is_move));
        if self.position.waiting_key.take().is_none() && is_move {
            Released::Outdated
        } else if has_meaning || self.overlay.is_some() || model.prompt.is_some() {
            Released::Key
        } else {
            Released::Text
        }
    }

    /// A line of chat has begun. Any digits that it begins with were no choice of dice.
    pub fn give_way_to_chat(
        &mut self,
        model: &TableModel,
        begins_with_digit: bool,
    ) -> Option<Request> {
        self.overlay = None;
        self.position.waiting_key = None;
        let action = match self.position.before_digits.take() {
            Some(keep) if begins_with_digit => TableAction::Choose(keep),
            _ if model.prompt.is_some() => TableAction::No,
            _ => return None,
        };
        Some(Action::from(action).into())
    }

    /// For how long the dice have been shaking, if the key that waits would throw them.
    pub(super) fn shaking(
        &self,
        model: &TableModel,
        keys: &Keys,
        now: Instant,
    ) -> Option<Duration> {
        let (key, since) = self.position.waiting_key?;
        let is_meant = |action: GameAction| {
            let is_first_roll =
                key == ' ' && action == GameAction::Roll && model.game().thrown().is_none();
            action.throws() && (is_first_roll || keys.means(key, action.word()))
        };
        let throws = model.game().moves().into_iter().any(|mv| {
            [false, model.header.gods]
                .into_iter()
                .any(|pray| is_meant(GameAction::of(Decision { mv, pray })))
        });
        let is_on_top = self.overlay.is_none() && model.prompt.is_none();
        (throws && model.is_up() && is_on_top).then(|| now.saturating_duration_since(since))
    }
}
