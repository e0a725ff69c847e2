//! Keys at a hosted table, where any of them may begin a line of chat.

use std::time::{Duration, Instant};

use super::{Dialog, TableScreen};
use crate::app::Exit;
use crate::console::{Input, Keys, TableAction, TextField};
use crate::session::LiveGame;
use crate::table::Decision;
use crate::text::MAX_CHAT;
use crate::tui::hold::Typed;
use crate::tui::screen::{Screen, ScreenEvent};

impl TableScreen<'_> {
    pub(super) fn next(&mut self, screen: &mut Screen, timeout: Option<Duration>) -> ScreenEvent {
        let has_field = self.cover.is_none() && matches!(self.dialog, Some(Dialog::Words(..)));
        if has_field || self.viewer.hosted.is_none() {
            screen.hold = Default::default();
            return screen.next(timeout);
        }
        let keys = screen.look.keys;
        let event =
            screen.next_in_company(timeout, |key| keys.action(key) == Some(TableAction::Remove));
        if matches!(event, ScreenEvent::Input(Input::Char(_))) && screen.hold.is_first_digit() {
            self.position.before_digits = Some(self.position.choosing.clone());
        }
        event
    }

    pub(super) fn typed(
        &mut self,
        screen: &mut Screen,
        typed: Typed,
        now: Instant,
    ) -> Option<Exit> {
        self.now = now;
        self.catch_up(&self.session.lock());
        let keys = screen.look.keys;
        let was_pressed_here = self.position.held.take().is_some();
        match typed {
            Typed::Held(key) => {
                self.position.held = Some((key, now));
                if self.shaking(&self.session.lock(), &keys).is_some() {
                    self.position.seen = None;
                }
            }
            // The game has moved on since it was pressed, so it was not meant for these dice.
            Typed::Released(key)
                if !was_pressed_here
                    && (key == ' ' || keys.action(key).is_some_and(TableAction::needs_turn)) => {}
            Typed::Released(key) if self.is_stray(key, &keys) => self.begin_chat(&key.to_string()),
            Typed::Released(key) => return self.input(screen, Input::Char(key), now),
            Typed::Words(words) => {
                let begins_with_digit =
                    words.starts_with(|first| keys.plain(first).is_ascii_digit());
                if let Some(choosing) = self.position.before_digits.take_if(|_| begins_with_digit) {
                    self.controller.choose(choosing.keep());
                    self.position.choosing = choosing;
                }
                self.begin_chat(&words);
            }
        }
        None
    }

    /// Whether a letter has no meaning here but as a word.
    fn is_stray(&self, key: char, keys: &Keys) -> bool {
        let answers = self.room_state.has_join_request() && matches!(keys.plain(key), 'y' | 'n');
        let acts = keys.action(key).is_some_and(|action| !action.is_entry());
        key.is_alphabetic() && !acts && !answers && self.is_in_view() && self.dialog.is_none()
    }

    fn begin_chat(&mut self, words: &str) {
        self.controller.cancel_pending();
        (self.cover, self.menu, self.replay) = (None, None, None);
        self.dialog = Some(Dialog::Words(TableAction::Chat, TextField::new(words, MAX_CHAT)));
    }

    /// For how long the dice have been shaking, if the key that waits would throw them.
    pub(super) fn shaking(&self, live: &LiveGame, keys: &Keys) -> Option<Duration> {
        let (key, since) = self.position.held?;
        let action = match key {
            ' ' if live.game().thrown().is_none() => TableAction::Roll,
            key => keys.action(key)?,
        };
        let mut decisions = live
            .game()
            .moves()
            .into_iter()
            .flat_map(|mv| [false, live.header().gods].map(|pray| Decision { mv, pray }));
        let throws = matches!(
            action,
            TableAction::Roll | TableAction::Invoke | TableAction::Take | TableAction::Gods
        ) && decisions.any(|decision| TableAction::of(decision) == action);
        (throws && self.viewer.is_up(live) && self.is_in_view() && self.dialog.is_none())
            .then(|| self.now.saturating_duration_since(since))
    }
}
