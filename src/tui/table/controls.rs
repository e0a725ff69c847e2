//! What each key does at the table.

use std::sync::mpsc;

use super::{Cover, Dialog, Table, log};
use crate::console::{Action, Field, Input};
use crate::rules::Refusal;
use crate::session::Denial;
use crate::session::{Asking, Exit, Outcome, Question};

use crate::text::MAX_CHAT;

use crate::tui::pager::Pager;
use crate::tui::screen::Screen;
use crate::words;

impl Table<'_> {
    pub(super) fn input(&mut self, screen: &mut Screen, input: Input) -> Option<Exit> {
        let live = self.session.lock();
        self.catch_up(&live);
        let (up, over, steps) = (self.viewer.is_up(&live), live.is_over(), live.steps());
        drop(live);
        self.refusal = None;
        let action =
            if let Input::Char(letter) = input { screen.look.keys.action(letter) } else { None };
        if let Some(Dialog::Chat(_) | Dialog::Remove(_)) = self.dialog {
            self.refusal = self.type_words(input).err();
            return None;
        }
        let stays_covered = match &mut self.cover {
            _ if action == Some(Action::Quit) => return Some(Exit::Quit),
            Some(Cover::Page(pager)) => pager.key(input),
            Some(Cover::Log(end)) => log::scroll(end, input, steps),
            Some(Cover::Scores) | None => false,
        };
        let covered = self.cover.take_if(|_| !stays_covered);
        let done = match (input, action) {
            _ if stays_covered => Ok(()),
            (Input::Char('?'), _) if !matches!(covered, Some(Cover::Page(_))) => self.help(screen),
            (_, Some(Action::Log)) | (Input::PageUp | Input::WheelUp, _)
                if !matches!(covered, Some(Cover::Log(_))) =>
            {
                self.show(Cover::Log(None))
            }
            _ if covered.is_some() => Ok(()),
            (Input::Tab, _) => self.show(Cover::Scores),
            _ if self.dialog.is_some() => self.answer(screen, input, action),
            (_, Some(Action::Again)) if over && self.viewer.leads() => return Some(Exit::Again),
            (_, Some(action @ (Action::Chat | Action::Remove)))
                if self.viewer.company.is_some() =>
            {
                self.act(screen, action)
            }
            (_, Some(Action::Undo)) => self.act(screen, Action::Undo),
            (_, Some(Action::Review)) if over => self.act(screen, Action::Review),
            _ if up => self.turn(screen, input, action),
            _ => {
                self.session.hurry(true);
                Ok(())
            }
        };
        self.refusal = done.err();
        None
    }

    fn show(&mut self, cover: Cover) -> Result<(), Denial> {
        self.cover = Some(cover);
        Ok(())
    }

    fn ask(&mut self, dialog: Dialog) -> Result<(), Denial> {
        self.dialog = Some(dialog);
        Ok(())
    }

    fn help(&mut self, screen: &Screen) -> Result<(), Denial> {
        let notices = self.viewer.company.as_ref().map(|company| company.notices());
        let page = Pager::help(
            self.session.lock().header(),
            &screen.look.keys,
            self.viewer.hints,
            notices,
        );
        self.show(Cover::Page(Box::new(page)))
    }

    /// A long game takes seconds to review, so it is done on a thread of its own.
    fn review(&mut self, screen: &Screen) -> Result<(), Denial> {
        if self.reviewing.is_some() {
            return Err(Denial::ReviewUnderWay);
        }
        let (session, waker) = (self.session.clone(), screen.waker());
        let (sender, receiver) = mpsc::channel();
        self.reviewing = Some(receiver);
        std::thread::spawn(move || {
            let (record, review) = session.review();
            _ = sender.send(Pager::review(&record, &review));
            waker.wake();
        });
        Ok(())
    }

    /// A key on the viewer's own turn.
    fn turn(
        &mut self,
        screen: &mut Screen,
        input: Input,
        action: Option<Action>,
    ) -> Result<(), Denial> {
        let view = self.controller.view().clone();
        let game = view.game();
        let fresh = game.thrown().is_none() && game.offer().is_none();
        match (input, action) {
            (_, Some(action)) if action.needs_turn() => return self.act(screen, action),
            (Input::Enter | Input::Char(' '), _) if fresh => return self.act(screen, Action::Roll),
            (Input::Char('0'..='9'), _) if fresh && view.by_hand() => {
                self.act(screen, Action::Roll)?;
                return self.answer(screen, input, None);
            }
            (Input::Char(digit @ '1'..='6'), _) if game.thrown().is_some() => {
                // With real dice, a digit that chooses nothing was most likely meant as a face.
                let roll = screen.look.keys.letter(Action::Roll);
                let meant =
                    |reason| if view.by_hand() { Denial::DigitsChoose(roll) } else { reason };
                self.choosing.toggle(game, digit as usize - '1' as usize).map_err(meant)?;
            }
            (Input::Char(' '), _) => {
                self.choosing.cursor.map_or(Ok(()), |at| self.choosing.toggle(game, at))?
            }
            (Input::Left | Input::Right, _) => self.choosing.step(input == Input::Right),
            (Input::Esc, _) => self.hint.clear(),
            _ => {}
        }
        self.controller.choose(self.choosing.keep());
        Ok(())
    }

    fn act(&mut self, screen: &mut Screen, action: Action) -> Result<(), Denial> {
        let outcome = self.controller.act(action, None)?;
        self.follow(screen, outcome)
    }

    fn follow(&mut self, screen: &mut Screen, outcome: Outcome) -> Result<(), Denial> {
        match outcome {
            Outcome::Played => {
                let live = self.session.lock();
                // Keys meant for this turn must not be played in the next, which may be someone else's.
                let ended = live.game().turns() != self.controller.view().game().turns();
                self.catch_up(&live);
                drop(live);
                if ended {
                    let keys = screen.look.keys;
                    screen.drop_keys(|input| matches!(input, Input::Char(letter) if keys.action(letter) == Some(Action::Quit)));
                }
            }
            Outcome::Ask(asking) => {
                if matches!(asking.question, Question::Tutor { .. }) {
                    screen.drop_keys(|_| false);
                }
                self.dialog = Some(Dialog::Question(asking, String::new()));
            }
            Outcome::Hint(advice) => {
                self.choosing.choose(self.controller.keep());
                self.hint = words::hint(self.controller.view().game(), &advice);
            }
            Outcome::Open(Action::Chat) => {
                self.dialog = Some(Dialog::Chat(Field::new("", MAX_CHAT)))
            }
            Outcome::Open(Action::Remove) => {
                self.dialog = Some(Dialog::Remove(Field::new("", MAX_CHAT)))
            }
            Outcome::Open(_) => return self.review(screen),
            Outcome::Undone | Outcome::Leave(_) => {}
        }
        Ok(())
    }

    fn answer(
        &mut self,
        screen: &mut Screen,
        input: Input,
        action: Option<Action>,
    ) -> Result<(), Denial> {
        let Some(Dialog::Question(asking, typed)) = self.dialog.take() else { return Ok(()) };
        match (asking.question, input) {
            (Question::Faces(dice), _) if input != Input::Esc && action != Some(Action::Undo) => {
                self.type_faces(screen, asking, dice, typed, input)
            }
            (
                Question::Forfeit | Question::RollAwayWin | Question::Tutor { .. },
                Input::Char('y' | 'Y'),
            ) => {
                let outcome = self.controller.go_on(None)?;
                self.follow(screen, outcome)
            }
            (Question::Tutor { .. }, _) if action == Some(Action::Hint) => {
                self.act(screen, Action::Hint)
            }
            (Question::Tutor { .. }, _)
                if !matches!(input, Input::Esc | Input::Char('n' | 'N')) =>
            {
                self.ask(Dialog::Question(asking, typed))
            }
            _ => {
                self.controller.think_again();
                Ok(())
            }
        }
    }

    /// The last digit of a throw enters it.
    fn type_faces(
        &mut self,
        screen: &mut Screen,
        asking: Asking,
        dice: usize,
        mut typed: String,
        input: Input,
    ) -> Result<(), Denial> {
        let refused = match input {
            Input::Char(digit @ ('0' | '7'..='9')) => {
                Err(Refusal::NoSuchFace(digit as u8 - b'0').into())
            }
            Input::Char(digit @ '1'..='6') => {
                typed.push(digit);
                Ok(())
            }
            Input::Backspace => {
                typed.pop();
                Ok(())
            }
            _ => Ok(()),
        };
        if typed.len() == dice {
            let outcome = self.controller.go_on(typed.parse().ok())?;
            return self.follow(screen, outcome);
        }
        self.dialog = Some(Dialog::Question(asking, typed));
        refused
    }

    fn type_words(&mut self, input: Input) -> Result<(), Denial> {
        let Some(company) = &self.viewer.company else { return Ok(()) };
        match (&mut self.dialog, input) {
            (Some(Dialog::Chat(text)), Input::Enter) => company.say(text.text()),
            (Some(Dialog::Remove(name)), Input::Enter) => company.remove(name.text())?,
            (Some(Dialog::Chat(text) | Dialog::Remove(text)), _) if input != Input::Esc => {
                text.edit(input);
                return Ok(());
            }
            _ => {}
        }
        self.dialog = None;
        Ok(())
    }
}
