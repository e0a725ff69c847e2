//! From the next event to a request: the keys that hold everywhere, the chat, and then the screen on top.

use std::time::Instant;

use super::hold::{Hold, Typed};
use super::table::Released;
use super::{Tui, scorepad};
use crate::app::{
    Action, Argument, Command, Content, Exit, Input, Request, ScorepadAction, ScorepadModel,
    ScreenView, TableAction, words,
};

impl Tui {
    pub(super) fn next_event(&mut self, view: &ScreenView) -> Option<Request> {
        let now = (self.clock)();
        self.is_going_to_chat &= view.has_chat() && !view.has_chat_on_top();
        match &view.content {
            _ if self.window.is_gone => return Some(Action::Quit.into()),
            _ if self.is_going_to_chat => return Some(Action::Back.into()),
            Content::Table(model) if model.room.is_none() => {
                return Some(Action::from(TableAction::Leave(Exit::MovedOn)).into());
            }
            Content::Scorepad(model) if model.room.is_none() => {
                return Some(Action::from(ScorepadAction::MovedOn).into());
            }
            Content::Scorepad(model) if self.is_waiting_for_ai(model) => {
                self.window.wait(self.timeout);
                return None;
            }
            _ => {}
        }
        let holds_keys = view.has_chat() && !self.takes_text(view);
        if !holds_keys {
            self.hold = Hold::default();
        }
        if let Some(left) = self.hold.time_left(now) {
            // A letter that has arrived behind some news still follows the key.
            self.window.collect();
            let Some(typed) = self
                .hold
                .settle(self.window.ahead().next(), now, |key, next| stands_alone(view, key, next))
            else {
                self.window.wait(Some(self.timeout.map_or(left, |timeout| timeout.min(left))));
                return None;
            };
            return self.typed(typed, view, now);
        }
        let Some(input) = self.window.next_input() else {
            self.window.wait(self.timeout);
            self.window.throttle();
            return None;
        };
        self.warning = None;
        let keys = &view.context.keys;
        let quits = input.letter().is_some_and(|letter| keys.means(letter, "quit"));
        match input {
            Input::Interrupt => return Some(Action::Quit.into()),
            Input::Suspend => {
                self.warning = (!self.window.console.suspend()).then(|| words::STAYS_AWAKE.into());
            }
            Input::Redraw => self.window.clear(),
            // No key plays at a table that cannot be seen.
            Input::Enter if self.window.is_too_small() => return Some(Action::UseLineMode.into()),
            Input::Char(_) | Input::Pasted(_) | Input::Backspace if self.takes_text(view) => {
                return self.key(input, view, now);
            }
            _ if self.window.is_too_small() => return quits.then(|| Action::Quit.into()),
            Input::Char(typed) | Input::Pasted(typed) if closes_page(view, typed) => {
                // As a paste it is text, and no key that acts at once.
                self.window.put_back(Input::Pasted(typed));
                return Some(Action::Back.into());
            }
            // A scorepad has a field of its own, so only a letter that is a command waits.
            Input::Char(_) | Input::Pasted(_) if is_scorepad_text(view, input) => {
                return self.key(input, view, now);
            }
            Input::Pasted(_) if holds_keys => {
                self.window.put_back(input);
                return self.typed(Typed::Words(String::new()), view, now);
            }
            Input::Char(digit) if holds_keys && keys.plain(digit).is_ascii_digit() => {
                self.hold.pass_digit(digit, now);
                if self.hold.is_first_digit()
                    && let Content::Table(model) = view.content
                {
                    self.screens.get_mut(&view.id)?.table.note_choice(model);
                }
                return self.key(input, view, now);
            }
            Input::Char(key) if holds_keys && self.hold.may_be_chat(key, now) => {
                self.hold.hold(key, view.id, now);
                if let Content::Table(model) = view.content {
                    self.screens.get_mut(&view.id)?.table.hold(key, model, keys, now);
                }
            }
            input => return self.key(input, view, now),
        }
        None
    }

    fn is_waiting_for_ai(&self, model: &ScorepadModel) -> bool {
        let is_interrupted = self.window.ahead().any(|input| input == Input::Interrupt);
        !is_interrupted
            && self.window.ahead().next().is_some_and(|input| scorepad::waits_for_ai(input, model))
    }

    /// Whether characters go into a field.
    fn takes_text(&self, view: &ScreenView) -> bool {
        let screen_state = &self.screens[&view.id];
        match &view.content {
            _ if self.chat.field.is_some() && view.has_chat_on_top() => true,
            Content::Page(page) => screen_state.page.takes_text(page),
            Content::Table(model) => screen_state.table.takes_text(model),
            Content::Scorepad(model) => !model.draft.is_fresh() || model.question.is_some(),
            Content::Replay(..) | Content::Busy(_) | Content::Printout(_) => false,
        }
    }

    /// Acts on a character that has waited to see whether a word follows it.
    fn typed(&mut self, typed: Typed, view: &ScreenView, now: Instant) -> Option<Request> {
        let screen_state = self.screens.get_mut(&view.id)?;
        let keys = &view.context.keys;
        let words = match typed {
            // A game has begun or ended since it was pressed.
            Typed::Released(_, screen) if screen != view.id => return None,
            Typed::Released(key, _) => {
                let is_key = match &view.content {
                    Content::Table(model) => match screen_state.table.release(key, model, keys) {
                        Released::Key => true,
                        Released::Text => false,
                        Released::Outdated => return None,
                    },
                    Content::Page(page) if view.has_chat_on_top() => {
                        page.commands.iter().any(|command| command.has_key(Input::Char(key), keys))
                    }
                    _ => true,
                };
                if is_key || !key.is_alphabetic() {
                    return self.key(Input::Char(key), view, now);
                }
                key.into()
            }
            Typed::Words(words) => words,
        };
        if let Content::Scorepad(_) = view.content {
            // As a paste they are text, whichever letter they begin with.
            for letter in words.chars().rev() {
                self.window.put_back(Input::Pasted(letter));
            }
            return None;
        }
        self.chat.open(&words);
        self.is_going_to_chat = true;
        let Content::Table(model) = view.content else { return None };
        let begins_with_digit = words.starts_with(|first| keys.plain(first).is_ascii_digit());
        screen_state.table.give_way_to_chat(model, begins_with_digit)
    }

    /// Gives a key to a line of chat, or to the screen on top.
    fn key(&mut self, input: Input, view: &ScreenView, now: Instant) -> Option<Request> {
        if self.chat.field.is_some() && view.has_chat_on_top() {
            return self.chat.key(input);
        }
        let screen_state = self.screens.get_mut(&view.id)?;
        let keys = &view.context.keys;
        let opens_chat =
            |command: &Command| command.argument == Argument::Chat && command.has_key(input, keys);
        Some(match &view.content {
            Content::Page(page)
                if !screen_state.page.takes_text(page) && page.commands.iter().any(opens_chat) =>
            {
                self.chat.open("");
                return None;
            }
            Content::Page(page) => screen_state.page.key(input, page, keys)?,
            Content::Scorepad(model) => scorepad::request(input, model, keys)?,
            Content::Table(model) => {
                screen_state.table.key(input, model, keys, &self.window, now)?
            }
            Content::Replay(_, commands) => {
                commands.iter().find(|command| command.has_key(input, keys))?.action.clone().into()
            }
            Content::Printout(_) if input == Input::Enter => Action::Back.into(),
            Content::Busy(_) | Content::Printout(_) => {
                (input == Input::Esc).then_some(Action::Back)?.into()
            }
        })
    }
}

/// Whether `key` is still a command, and not the start of chat, when `next` follows it. It is if `next` is
/// a number for it, as in `j1`, or the same key again on a page that is being scrolled or stepped through.
fn stands_alone(view: &ScreenView, key: char, next: char) -> bool {
    (next.is_ascii_digit() && takes_number(view, key)) || (next == key && !view.has_chat_on_top())
}

fn takes_number(view: &ScreenView, key: char) -> bool {
    let keys = &view.context.keys;
    let page = match &view.content {
        Content::Page(page) => page,
        Content::Scorepad(_) => return true,
        _ => return keys.means(key, "remove"),
    };
    let command = page.commands.iter().find(|command| command.has_key(Input::Char(key), keys));
    command.is_some_and(|command| matches!(command.argument, Argument::Asked(_)))
}

fn is_scorepad_text(view: &ScreenView, input: Input) -> bool {
    matches!(&view.content, Content::Scorepad(model) if model.command_for(input, &view.context.keys).is_none())
}

fn closes_page(view: &ScreenView, typed: char) -> bool {
    let Content::Page(page) = &view.content else { return false };
    let is_its_key = |command: &Command| command.has_key(Input::Char(typed), &view.context.keys);
    let mut commands = page.commands.iter().chain(page.rows().iter().map(|row| &row.command));
    page.closes_on_typing && typed.is_alphanumeric() && !commands.any(is_its_key)
}
