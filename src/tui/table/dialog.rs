//! Questions at the table, and the keys that answer them.

use super::choices::Row;
use super::controls::KeyResult;
use super::{Cover, TableScreen};
use crate::app::{ActionError, Exit, HostCommand, PendingQuestion};
use crate::console::{Input, Keys, TableAction, TextField};
use crate::rules::{Dice, Refusal};
use crate::session::LiveGame;
use crate::tui::chat;
use crate::tui::screen::Screen;
use crate::words;
use crate::words::Question;

pub(super) enum Dialog {
    /// The controller's question, with any faces of real dice as far as they are typed.
    Question(PendingQuestion, Vec<u8>),
    /// Whether to leave a hosted table, in these words.
    Leave(&'static str),
    /// A line of chat, the name of a guest to remove, or an entry on the scorepad.
    Words(TableAction, TextField),
}

impl Dialog {
    pub fn awaits_first_face(&self) -> bool {
        matches!(self, Self::Question(PendingQuestion { question: Question::Faces(_), .. }, typed) if typed.is_empty())
    }
    /// What to put on the felt: the question, and its answers.
    pub fn question(&self, live: &LiveGame, keys: &Keys) -> Option<(String, Vec<Row>)> {
        let yes_or_no = |yes, no| {
            vec![Row::new(Input::Press('y'), yes, ""), Row::new(Input::Press('n'), no, "")]
        };
        let asking = match self {
            Self::Question(asking, _) => *asking,
            Self::Leave(words) => {
                return Some(((*words).into(), yes_or_no("Yes, leave", "No, play on")));
            }
            Self::Words(..) => return None,
        };
        let answers = match asking.question {
            Question::Forfeit => yes_or_no("Yes, forfeit", "No, play on"),
            Question::RollAwayWin => vec![
                Row::new(Input::Press(keys.letter(TableAction::Stay)), "Stay, and win", ""),
                Row::new(Input::Press('y'), "Yes, roll", ""),
            ],
            // Its answers are in the footer, since its words need the room.
            Question::Tutor { .. } | Question::Faces(_) => Vec::new(),
        };
        Some((words::question(live.header(), live.view(), asking.question), answers))
    }
}

impl TableScreen<'_> {
    /// A key while a field for words is open.
    pub(super) fn type_words(
        &mut self,
        screen: &mut Screen,
        action: TableAction,
        mut field: TextField,
        input: Input,
    ) -> KeyResult {
        match (input, action) {
            (Input::Enter, TableAction::Chat) => {
                let sent = self.viewer.send_command(HostCommand::Chat, field.text());
                sent.inspect_err(|_| self.dialog = Some(Dialog::Words(action, field)))?;
            }
            (Input::Enter, TableAction::Remove) => {
                self.viewer.send_command(HostCommand::Remove, field.text())?
            }
            (Input::Enter, _) => match self.controller.enter(action, field.text()) {
                Ok(outcome) => return self.follow(screen, outcome),
                Err(refusal) => {
                    self.dialog = Some(Dialog::Words(action, field));
                    return Err(refusal.into());
                }
            },
            (Input::Esc, _) => {}
            _ => {
                if action == TableAction::Chat && chat::looks_back(input) {
                    self.cover =
                        Some(Cover::HostPage(chat::history(&self.room_state.chat_log).into()));
                }
                field.edit(input);
                self.dialog = Some(Dialog::Words(action, field));
            }
        }
        Ok(None)
    }

    /// A key while a question stands. A yes that cannot be undone must be `deliberate`.
    pub(super) fn answer(
        &mut self,
        screen: &mut Screen,
        dialog: Dialog,
        input: Input,
        deliberate: bool,
    ) -> KeyResult {
        let keys = screen.look.keys;
        let letter = input.letter().map(|letter| keys.plain(letter));
        let action = letter.and_then(|letter| keys.action(letter));
        let question =
            if let Dialog::Question(asking, _) = dialog { Some(asking.question) } else { None };
        let is_tutor = matches!(question, Some(Question::Tutor { .. }));
        match (question, letter) {
            (Some(Question::Faces(_)), _)
                if input != Input::Esc
                    && !matches!(action, Some(TableAction::Undo | TableAction::Quit)) =>
            {
                return self.type_face(screen, dialog, letter.map_or(input, Input::Char));
            }
            (None, Some('y')) if deliberate => return Ok(Some(Exit::Quit)),
            (Some(_), Some('y')) if deliberate || is_tutor => {
                let outcome = self.controller.confirm_pending(None)?;
                return self.follow(screen, outcome);
            }
            (_, Some('y')) => self.dialog = Some(dialog),
            // Another move answers a doubt about this one.
            (Some(Question::Tutor { .. } | Question::RollAwayWin), _)
                if action.is_some() && letter != Some('n') =>
            {
                return self.game_key(screen, input);
            }
            _ if action == Some(TableAction::Quit) && question.is_some() => {
                return self.game_key(screen, input);
            }
            _ => self.controller.cancel_pending(),
        }
        Ok(None)
    }

    /// The last digit of a throw enters it.
    pub(super) fn type_face(
        &mut self,
        screen: &mut Screen,
        mut dialog: Dialog,
        input: Input,
    ) -> KeyResult {
        let Dialog::Question(PendingQuestion { question: Question::Faces(count), .. }, typed) =
            &mut dialog
        else {
            self.dialog = Some(dialog);
            return Ok(None);
        };
        let mut refusal = None;
        match input {
            Input::Char(digit @ '1'..='6') => typed.push(digit as u8 - b'0'),
            Input::Char('0') => refusal = Some(ActionError::PointsForFaces),
            Input::Char(digit @ '7'..='9') => {
                refusal = Some(Refusal::NoSuchFace(digit as u8 - b'0').into())
            }
            Input::Backspace => _ = typed.pop(),
            Input::Edit(_) => typed.clear(),
            _ => {}
        }
        if typed.len() == *count {
            let outcome = self.controller.confirm_pending(Some(Dice::new(typed)?))?;
            return self.follow(screen, outcome);
        }
        self.dialog = Some(dialog);
        Ok(refusal.map_or(Ok(None), Err)?)
    }
}
