//! What each key does at the table.

use std::sync::mpsc;

use super::{Cover, Dialog, Table, log};
use crate::console::{Action, Input};
use crate::rules::{Dice, Move};
use crate::session::Denial;
use crate::session::Exit;
use crate::table::{Decision, View};
use crate::text::MAX_CHAT;
use crate::tui::field;
use crate::tui::pager::Pager;
use crate::tui::screen::Screen;
use crate::words;

impl Table<'_> {
    pub(super) fn input(&mut self, screen: &mut Screen, input: Input) -> Option<Exit> {
        let live = self.session.lock();
        self.catch_up(&live);
        let (view, up, over, steps) =
            (live.view().clone(), self.viewer.is_up(&live), live.is_over(), live.steps());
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
            _ if self.dialog.is_some() => self.answer(screen, &view, input, action),
            (_, Some(Action::Chat)) if self.viewer.company.is_some() => {
                self.ask(Dialog::Chat(String::new()))
            }
            (_, Some(Action::Remove)) if self.viewer.company.is_some() && self.viewer.leads() => {
                self.ask(Dialog::Remove(String::new()))
            }
            (_, Some(Action::Undo)) => self.session.update(|live| live.undo()),
            (_, Some(Action::Again)) if over && self.viewer.leads() => return Some(Exit::Again),
            (_, Some(Action::Review)) if over => self.review(screen),
            _ if up => self.turn(screen, &view, input, action),
            _ => {
                self.session.hurry();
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
        view: &View,
        input: Input,
        action: Option<Action>,
    ) -> Result<(), Denial> {
        let (game, keep) = (view.game(), self.keep());
        let fresh = game.thrown().is_none() && game.offer().is_none();
        let decision = match (input, action) {
            (_, Some(Action::Roll)) => Move::Roll(keep).into(),
            (Input::Enter | Input::Char(' '), _) if fresh => Move::Roll(keep).into(),
            (_, Some(Action::Invoke)) => Decision::new(Move::Roll(keep), true),
            (_, Some(Action::Stay)) => Move::Stay(keep).into(),
            (_, Some(Action::Take)) => Move::Steal.into(),
            (_, Some(Action::Gods)) => Decision::new(Move::Steal, true),
            (_, Some(Action::Pass)) => Move::Pass.into(),
            (_, Some(Action::Forfeit)) => return self.ask(Dialog::Forfeit),
            (_, Some(Action::Hint)) => return self.give_hint(view),
            (Input::Char('0'..='9'), _) if fresh && view.by_hand() => {
                return self.type_faces(
                    screen,
                    view,
                    Move::Roll(keep).into(),
                    String::new(),
                    input,
                );
            }
            (Input::Char(digit @ '1'..='6'), _) if game.thrown().is_some() => {
                // With real dice, a digit that chooses nothing was most likely meant as a face.
                let roll = screen.look.keys.letter(Action::Roll);
                let meant = |reason| {
                    if view.by_hand() { Denial::DigitsChoose(roll) } else { reason }
                };
                return self.choosing.toggle(game, digit as usize - '1' as usize).map_err(meant);
            }
            (Input::Char(' '), _) => {
                return self.choosing.cursor.map_or(Ok(()), |at| self.choosing.toggle(game, at));
            }
            (Input::Left | Input::Right, _) => {
                self.choosing.step(input == Input::Right);
                return Ok(());
            }
            (Input::Esc, _) => {
                self.hint.clear();
                return Ok(());
            }
            _ => return Ok(()),
        };
        view.check(decision)?;
        match self.viewer.tutor.then(|| words::tutor(&mut self.advisor, view, decision)).flatten() {
            Some(warning) => {
                screen.drop_keys(|_| false);
                self.ask(Dialog::Tutor(warning, decision))
            }
            None => self.decide(screen, view, decision),
        }
    }

    fn give_hint(&mut self, view: &View) -> Result<(), Denial> {
        if !self.viewer.hints {
            return Err(Denial::HintsOff);
        }
        let advice = self.advisor.advise(view);
        self.choosing.choose(advice.keep());
        self.hint = words::hint(view.game(), &advice);
        Ok(())
    }

    fn decide(
        &mut self,
        screen: &mut Screen,
        view: &View,
        decision: Decision,
    ) -> Result<(), Denial> {
        match view.check(decision) {
            Ok(1..) if view.by_hand() => self.ask(Dialog::Faces(decision, String::new())),
            _ => self.play(screen, view, decision, None),
        }
    }

    fn play(
        &mut self,
        screen: &mut Screen,
        before: &View,
        decision: Decision,
        faces: Option<Dice>,
    ) -> Result<(), Denial> {
        self.session.play(self.viewer, decision, faces)?;
        let live = self.session.lock();
        // Keys meant for this turn must not be played in the next, which may be someone else's.
        let ended = live.game().turns() != before.game().turns();
        self.catch_up(&live);
        drop(live);
        if ended {
            let keys = screen.look.keys;
            screen.drop_keys(|input| matches!(input, Input::Char(letter) if keys.action(letter) == Some(Action::Quit)));
        }
        Ok(())
    }

    fn answer(
        &mut self,
        screen: &mut Screen,
        view: &View,
        input: Input,
        action: Option<Action>,
    ) -> Result<(), Denial> {
        let yes = matches!(input, Input::Char('y' | 'Y'));
        match self.dialog.take() {
            Some(Dialog::Forfeit) if yes => self.play(screen, view, Move::Forfeit.into(), None),
            Some(Dialog::Tutor(_, decision)) if yes => self.decide(screen, view, decision),
            Some(Dialog::Tutor(..)) if action == Some(Action::Hint) => self.give_hint(view),
            Some(tutor @ Dialog::Tutor(..))
                if !matches!(input, Input::Esc | Input::Char('n' | 'N')) =>
            {
                self.ask(tutor)
            }
            Some(Dialog::Faces(decision, typed))
                if input != Input::Esc && action != Some(Action::Undo) =>
            {
                self.type_faces(screen, view, decision, typed, input)
            }
            _ => Ok(()),
        }
    }

    /// The last digit of a throw enters it.
    fn type_faces(
        &mut self,
        screen: &mut Screen,
        view: &View,
        decision: Decision,
        mut typed: String,
        input: Input,
    ) -> Result<(), Denial> {
        let refused = match input {
            Input::Char(digit @ ('0' | '7'..='9')) => {
                Err(crate::rules::Refusal::NoSuchFace(digit as u8 - b'0').into())
            }
            Input::Char('1'..='6') | Input::Backspace | Input::ClearLine => {
                Ok(field::edit(&mut typed, input, 6))
            }
            _ => Ok(false),
        };
        if view.check(decision) == Ok(typed.len()) {
            return self.play(screen, view, decision, typed.parse().ok());
        }
        self.dialog = Some(Dialog::Faces(decision, typed));
        refused.map(drop)
    }

    fn type_words(&mut self, input: Input) -> Result<(), Denial> {
        let Some(company) = &self.viewer.company else { return Ok(()) };
        match (&mut self.dialog, input) {
            (Some(Dialog::Chat(text)), Input::Enter) => company.say(text),
            (Some(Dialog::Remove(name)), Input::Enter) => company.remove(name)?,
            (Some(Dialog::Chat(text) | Dialog::Remove(text)), _) if input != Input::Esc => {
                field::edit(text, input, MAX_CHAT);
                return Ok(());
            }
            _ => {}
        }
        self.dialog = None;
        Ok(())
    }
}
