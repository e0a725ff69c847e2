//! Keys at a hosted table, where any of them may begin a line of chat.

use std::time::{Duration, Instant};

use super::TableView;
use crate::app::{Action, Context, GameAction, Input, Keys, Request, TableAction, TableScreen};
use crate::session::LiveGame;
use crate::table::Decision;

impl TableView {
    /// Remembers the dice as they are chosen, before digits that may prove to begin a word.
    pub fn note_choice(&mut self) {
        self.position.before_digits = Some(self.position.choosing.clone());
    }

    /// A key has begun to wait.
    pub fn hold(&mut self, key: char, table: &TableScreen, keys: &Keys, now: Instant) {
        self.position.waiting_key = Some((key, now));
        if self.shaking(table, &table.session().lock(), keys, now).is_some() {
            self.position.seen = None;
        }
    }

    /// Nothing has followed the key that waited. Returns whether it has a meaning here, or `None` if it
    /// is to be dropped.
    pub fn release(&mut self, key: char, table: &TableScreen, context: &Context) -> Option<bool> {
        let action = context.keys.action(key);
        // If the game has moved on since it was pressed, it was not meant for these dice.
        if self.position.waiting_key.take().is_none()
            && (key == ' ' || action.is_some_and(GameAction::needs_turn))
        {
            return None;
        }
        let commands = table.commands(context);
        let is_listed =
            commands.iter().any(|listed| listed.command.has_key(Input::Char(key), &context.keys));
        Some(
            (is_listed && !action.is_some_and(GameAction::is_entry))
                || self.cover.is_some()
                || self.dialog.is_some(),
        )
    }

    /// A line of chat has begun. Any digits that it begins with were no choice of dice.
    pub fn give_way_to_chat(&mut self, begins_with_digit: bool) -> Option<Request> {
        self.cover = None;
        self.dialog = None;
        self.position.waiting_key = None;
        self.position.choosing = self.position.before_digits.take_if(|_| begins_with_digit)?;
        Some(Action::from(TableAction::Mark(self.position.choosing.keep())).into())
    }

    /// For how long the dice have been shaking, if the key that waits would throw them.
    pub(super) fn shaking(
        &self,
        table: &TableScreen,
        live: &LiveGame,
        keys: &Keys,
        now: Instant,
    ) -> Option<Duration> {
        use GameAction::{Gods, Invoke, Roll, Take};
        let (key, since) = self.position.waiting_key?;
        let action =
            if key == ' ' && live.game().thrown().is_none() { Roll } else { keys.action(key)? };
        let moves = live.game().moves().into_iter();
        let mut decisions =
            moves.flat_map(|mv| [false, live.header().gods].map(|pray| Decision { mv, pray }));
        let throws = matches!(action, Roll | Invoke | Take | Gods)
            && decisions.any(|decision| GameAction::of(decision) == action);
        (throws && table.viewer().is_up(live) && self.cover.is_none() && self.dialog.is_none())
            .then(|| now.saturating_duration_since(since))
    }
}
