//! What each key does at the table.

use std::time::{Duration, Instant};

use super::{Dialog, TableView};
use crate::app::{
    Action, ActionError, Context, GameAction, Input, Request, TableAction, TableScreen,
};
use crate::record::Importance;
use crate::ui::tui::typing::{Heard, Letter};
use crate::ui::tui::window::Window;

/// For this long after one player's turn ends, a key at the same keyboard is taken to be theirs.
const HANDOVER: Duration = Duration::from_millis(800);

/// What a key asks of the table, if anything. An error is shown to the person, who goes on.
pub(super) type KeyResult = anyhow::Result<Option<Request>>;

pub(super) fn request(action: impl Into<Action>) -> KeyResult {
    Ok(Some(action.into().into()))
}

/// One key, with the table at which it was pressed.
#[derive(Clone, Copy)]
pub(super) struct Press<'a> {
    pub input: Input,
    pub table: &'a TableScreen,
    pub context: &'a Context,
    pub now: Instant,
}

impl Press<'_> {
    /// The letter, as it would be on a US keyboard.
    pub fn letter(&self) -> Option<char> {
        self.input.letter().map(|letter| self.context.keys.plain(letter))
    }

    pub fn bound_action(&self) -> Option<GameAction> {
        self.context.keys.action(self.letter()?)
    }

    /// The action of the table's command that has this key.
    pub fn command(&self) -> Option<Action> {
        let enabled =
            self.table.commands(self.context).into_iter().filter(|listed| listed.is_enabled);
        let mut commands = enabled.map(|listed| listed.command);
        commands
            .find(|command| command.has_key(self.input, &self.context.keys))
            .map(|command| command.action)
    }
}

impl TableView {
    pub fn key(
        &mut self,
        input: Input,
        table: &TableScreen,
        context: &Context,
        window: &Window,
        now: Instant,
    ) -> Option<Request> {
        let game = table.controller.view().game();
        self.turn_at_key = (game.seat(), game.turns());
        self.position.refusal = None;
        self.route(Press { input, table, context, now }, window)
            .map_err(|error| self.refuse(&error))
            .ok()?
    }

    /// Gives a key to whatever is on top.
    fn route(&mut self, press: Press, window: &Window) -> KeyResult {
        let Press { input, table, context, now } = press;
        match input {
            _ if self.takes_text() => return Ok(self.type_words(input)),
            Input::Pasted(digit @ '0'..='9') => return self.type_face(Input::Char(digit)),
            Input::Pasted(_) => return Ok(None),
            Input::Edit(_) | Input::EndOfFile if self.dialog.is_none() => return Ok(None),
            _ => {}
        }
        if let Some(cover) = &mut self.cover {
            let stays = cover.key(input, &table.session().lock());
            self.cover.take_if(|_| !stays);
            return Ok(None);
        }
        // At a hosted table a key has already waited to see whether it begins a word.
        if table.viewer().hosted.is_some() {
            return if self.dialog.is_some() {
                self.answer(press, true)
            } else {
                self.game_key(press)
            };
        }

        // An entry may take the place of a throw of which no face has been typed.
        let is_entry = press.bound_action().is_some_and(GameAction::is_entry);
        self.dialog.take_if(|dialog| is_entry && dialog.awaits_first_face());
        let keys = &context.keys;
        let asking = self.dialog.is_some();
        let by_hand = table.controller.view().by_hand();
        let has_next = table.controller.next_opponent(&table.session().lock()).is_some();
        let sort = |letter: char| match (keys.action(letter), keys.plain(letter)) {
            (Some(action), _) if action.is_entry() && by_hand && !asking => Letter::Opens,
            (Some(action), _) if action.is_entry() => Letter::Stray,
            (None, 'y' | 'n') if asking => Letter::Key,
            (None, 'n') if has_next => Letter::Key,
            (None, 'j') => Letter::Key,
            (None, letter) if letter.is_alphabetic() => Letter::Stray,
            _ => Letter::Key,
        };
        match self.typing.hear(input, now, window.ahead(), sort) {
            Heard::Key { deliberate } if asking => self.answer(press, deliberate),
            Heard::Key { .. } => self.game_key(press),
            Heard::Words => {
                // Faces half typed are not thrown away for a stray letter.
                self.dialog.take_if(
                    |dialog| !matches!(dialog, Dialog::Question(_, typed) if !typed.is_empty()),
                );
                self.hurry(press);
                Ok(None)
            }
        }
    }

    /// Ends the moment on show. A key that has none to end, or only a minor one of an AI's, hurries the AIs.
    fn hurry(&mut self, Press { table, now, .. }: Press) {
        let live = table.session().lock();
        let ends_a_moment = self.stage(&live, now).playing().is_some_and(|moment| {
            live.header().is_person(moment.seat()) || moment.importance() == Importance::High
        });
        let waiting = !live.awaits_person() && !table.viewer().seats.is_empty();
        drop(live);
        self.position.seen = None;
        if waiting {
            table.session().hurry(!ends_a_moment);
        }
    }

    /// A key with nothing over the table.
    pub(super) fn game_key(&mut self, press: Press) -> KeyResult {
        let action = match press.command() {
            Some(Action::Table(TableAction::Do(action, _)))
                if !matches!(action, GameAction::Quit | GameAction::Log) =>
            {
                Some(action)
            }
            Some(Action::Table(TableAction::NextOpponent)) | None => None,
            // These look at the game or leave it, and so do not hurry it.
            Some(other) => return request(other),
        };
        let viewer = press.table.viewer();
        let live = press.table.session().lock();
        let up = viewer.is_up(&live);
        let over = live.is_over();
        let person = live.awaits_person();
        let is_waiting = live.game().is_waiting();
        let showing = self.stage(&live, press.now).playing().is_some();
        drop(live);
        self.hurry(press);
        match action {
            // The key that ends the last moment does not also leave the game's story.
            _ if over && showing => Ok(None),
            None if over => Ok(press.command().map(Request::from)),
            // Out of turn, a move hurries an AI, and is told to wait for a person.
            Some(action) if !action.needs_turn() || (person && !up) || is_waiting => {
                request(action)
            }
            _ if !up || self.was_meant_for_another(press) => Ok(None),
            Some(action) => request(action),
            None => self.dice_key(press.letter().map_or(press.input, Input::Char), press.table),
        }
    }

    /// Whether the hot seat changed hands too lately for this key to be the new player's.
    fn was_meant_for_another(&self, Press { input, table, now, .. }: Press) -> bool {
        let seat = table.controller.view().game().seat();
        let typed = !matches!(input, Input::Press(_) | Input::Pick(_));
        typed && self.handed_over.is_some_and(|(last, at)| last != seat && now < at + HANDOVER)
    }

    /// A key that is no command, on the viewer's own turn.
    fn dice_key(&mut self, input: Input, table: &TableScreen) -> KeyResult {
        let view = table.controller.view();
        let choosing = &mut self.position.choosing;
        let game = view.game();
        match input {
            Input::Enter | Input::Char(' ') if game.thrown().is_none() => {
                return request(GameAction::Roll);
            }
            // With real dice a digit is always a face, as it is in the line mode.
            Input::Char('0'..='9') if view.by_hand() => {
                anyhow::ensure!(game.carry().is_none(), ActionError::TakeOrRoll);
                self.first_face = Some(input);
                return request(GameAction::Roll);
            }
            _ if game.thrown().is_none() => return Ok(None),
            Input::Char(digit @ '1'..='6') => {
                choosing.toggle(game, digit as usize - '1' as usize)?;
            }
            Input::Pick(place) => choosing.toggle(game, place)?,
            Input::Char(' ') => {
                choosing.cursor.map_or(Ok(()), |place| choosing.toggle(game, place))?;
            }
            Input::Left | Input::Right => choosing.step(input == Input::Right),
            _ => return Ok(None),
        }
        request(TableAction::Mark(choosing.keep()))
    }
}
