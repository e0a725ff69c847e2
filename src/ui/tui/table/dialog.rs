//! Questions at the table, and the keys that answer them.

use super::TableView;
use super::choices::ChoiceRow;
use super::controls::{KeyResult, Press, request};
use crate::app::words::{self, Question};
use crate::app::{
    Action, ActionError, Exit, GameAction, HostAction, Input, Keys, PendingQuestion, Request,
    TableAction, TextField,
};
use crate::rules::{Dice, Refusal};
use crate::session::LiveGame;

pub(super) enum Dialog {
    /// The controller's question, with any faces of real dice as far as they are typed.
    Question(PendingQuestion, Vec<u8>),
    /// Whether to leave a hosted table, in these words.
    Leave(&'static str),
    /// The name of a guest to remove, or an entry on the scorepad.
    Words(GameAction, TextField),
}

impl Dialog {
    pub fn awaits_first_face(&self) -> bool {
        matches!(self, Self::Question(PendingQuestion { question: Question::Faces(_), .. }, typed) if typed.is_empty())
    }

    /// What to put on the felt: the question, and its answers.
    pub fn question(&self, live: &LiveGame, keys: &Keys) -> Option<(String, Vec<ChoiceRow>)> {
        let yes_or_no = |yes, no| {
            vec![
                ChoiceRow::new(Input::Press('y'), yes, ""),
                ChoiceRow::new(Input::Press('n'), no, ""),
            ]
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
            // A config may have given the stay one of the letters that answer.
            Question::RollAwayWin if matches!(keys.letter(GameAction::Stay), 'y' | 'n') => {
                yes_or_no("Yes, roll", "No, go back")
            }
            Question::RollAwayWin => vec![
                ChoiceRow::new(Input::Press(keys.letter(GameAction::Stay)), "Stay, and win", ""),
                ChoiceRow::new(Input::Press('y'), "Yes, roll", ""),
            ],
            // Its answers are in the footer, since its words need the room.
            Question::Tutor { .. } | Question::Faces(_) => Vec::new(),
        };
        Some((words::question(live.header(), live.view(), asking.question), answers))
    }
}

impl TableView {
    /// A key while a field for words is open. It stays open until its text is accepted.
    pub(super) fn type_words(&mut self, input: Input) -> Option<Request> {
        let Some(Dialog::Words(action, field)) = &mut self.dialog else { return None };
        match (input, *action) {
            (Input::Enter, GameAction::Remove) => {
                return Some(Action::Host(HostAction::Remove).with(field.text()));
            }
            (Input::Enter, action) => {
                return Some(Action::from(TableAction::Enter(action)).with(field.text()));
            }
            (Input::Esc, _) => self.dialog = None,
            _ => _ = field.edit(input),
        }
        None
    }

    /// A key while a question stands. A yes that cannot be undone must be `deliberate`.
    pub(super) fn answer(&mut self, press: Press, deliberate: bool) -> KeyResult {
        let input = press.input;
        let letter = press.letter();
        let action = press.bound_action();
        let question = if let Some(Dialog::Question(asking, _)) = self.dialog {
            Some(asking.question)
        } else {
            None
        };
        let is_tutor = matches!(question, Some(Question::Tutor(_)));
        let is_faces = matches!(question, Some(Question::Faces(_)));
        if is_faces
            && input != Input::Esc
            && !matches!(action, Some(GameAction::Undo | GameAction::Quit))
        {
            return self.type_face(letter.map_or(input, Input::Char));
        }
        // The rest of a throw of real dice may be on its way, and is no answer.
        let is_a_face = question.is_some() && letter.is_some_and(|letter| letter.is_ascii_digit());
        if is_a_face || (letter == Some('y') && !deliberate && !is_tutor) {
            return Ok(None);
        }
        self.dialog = None;
        match (question, letter) {
            (None, Some('y')) => request(TableAction::Leave(Exit::Quit)),
            (Some(_), Some('y')) => request(TableAction::Confirm(None)),
            // Another move answers a doubt about this one.
            (Some(Question::Tutor(_) | Question::RollAwayWin), _)
                if action.is_some() && letter != Some('n') =>
            {
                self.game_key(press)
            }
            (Some(_), _) if action == Some(GameAction::Quit) => self.game_key(press),
            _ => Ok(None),
        }
    }

    /// The last digit of a throw enters it.
    pub(super) fn type_face(&mut self, input: Input) -> KeyResult {
        let Some(Dialog::Question(PendingQuestion { question: Question::Faces(count), .. }, typed)) =
            &mut self.dialog
        else {
            return Ok(None);
        };
        match input {
            Input::Char(digit @ '1'..='6') => typed.push(digit as u8 - b'0'),
            Input::Char('0') => return Err(ActionError::PointsForFaces.into()),
            Input::Char(digit @ '7'..='9') => {
                return Err(Refusal::NoSuchFace(digit as u8 - b'0').into());
            }
            Input::Backspace => _ = typed.pop(),
            Input::Edit(_) => typed.clear(),
            _ => {}
        }
        if typed.len() < *count {
            return Ok(None);
        }
        let faces = Dice::new(typed)?;
        self.dialog = None;
        request(TableAction::Confirm(Some(faces)))
    }
}
