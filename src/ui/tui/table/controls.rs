//! What each key does at the table.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::view::TableView;
use crate::app::{
    Action, ActionError, Awaited, CommandId, Gravity, Input, Keys, ListedCommand, Prompt, Question,
    Request, TableAction, TableModel, Timing,
};
use crate::record::{Importance, MomentKind};
use crate::rules::Refusal;
use crate::ui::tui::typing::{Keystroke, LetterKind};
use crate::ui::tui::window::Window;

/// For this long after one player's turn ends, a key at the same keyboard is taken to be theirs.
const HANDOVER: Duration = Duration::from_millis(800);

/// What a key asks of the table, if anything. An error is shown to the person, who goes on.
type KeyResult = Result<Option<Request>>;

fn request(action: impl Into<Action>) -> Option<Request> {
    Some(action.into().into())
}

/// One key, with the table at which it was pressed.
#[derive(Clone, Copy)]
struct Press<'a> {
    input: Input,
    model: &'a TableModel,
    keys: &'a Keys,
    now: Instant,
}

impl<'a> Press<'a> {
    /// The key as it would be on a US keyboard.
    fn plain(&self) -> Input {
        self.input.letter().map_or(self.input, |letter| Input::Char(self.keys.plain(letter)))
    }

    fn command(&self) -> Option<&'a ListedCommand> {
        self.model.command_for(self.input, self.keys)
    }

    /// Whether it is a letter whose command has this timing.
    fn is_letter_for(&self, timing: Timing) -> bool {
        self.input.letter().is_some()
            && self.command().is_some_and(|listed| listed.timing == timing)
    }
}

impl TableView {
    pub fn key(
        &mut self,
        input: Input,
        model: &TableModel,
        keys: &Keys,
        window: &Window,
        now: Instant,
    ) -> Option<Request> {
        self.turn_at_key = (model.game().seat(), model.game().turns());
        self.position.refusal = None;
        match self.route(Press { input, model, keys, now }, window) {
            Ok(request) => request,
            Err(error) => {
                self.refuse(&error);
                None
            }
        }
    }

    /// Gives a key to whatever is on top: a field, the log or the scores, a prompt, or the table.
    fn route(&mut self, press: Press, window: &Window) -> KeyResult {
        let Press { input, model, .. } = press;
        if self.takes_text(model) {
            return Ok(self.field_key(input));
        }
        match (input, &model.prompt) {
            (Input::Pasted(digit @ '0'..='9'), Some(Prompt::Faces { count, .. })) => {
                return self.type_face(Input::Char(digit), *count);
            }
            (Input::Pasted(_), _) | (Input::Edit(_) | Input::EndOfFile, None) => return Ok(None),
            _ => {}
        }
        if let Some(overlay) = &mut self.overlay {
            if !overlay.key(input, model) {
                self.overlay = None;
            }
            return Ok(None);
        }

        // An entry may take the place of a throw of which no face has been typed.
        let prompt = match &model.prompt {
            Some(Prompt::Faces { .. })
                if self.draft.faces.is_empty()
                    && press.command().is_some_and(|listed| listed.opens_field) =>
            {
                None
            }
            prompt => prompt.as_ref(),
        };
        // At a hosted table a key has already waited to see whether it begins a word.
        let keystroke = if model.is_hosted {
            Keystroke::Key { deliberate: true }
        } else {
            self.typing.classify(input, press.now, window.ahead(), |letter| {
                kind_of(letter, press, prompt.is_some())
            })
        };
        match (keystroke, prompt) {
            (Keystroke::Words, None) => Ok(self.hurry(press)),
            // Faces half typed are not thrown away for a stray letter.
            (Keystroke::Words, Some(_)) if !self.draft.faces.is_empty() => Ok(None),
            (Keystroke::Words, Some(_)) => Ok(request(TableAction::No)),
            (Keystroke::Key { deliberate }, Some(Prompt::Question(question))) => {
                self.question_key(press, question, deliberate)
            }
            (Keystroke::Key { .. }, Some(Prompt::Faces { count, .. })) => {
                self.faces_key(press, *count)
            }
            (Keystroke::Key { .. }, Some(Prompt::Field(_)) | None) => self.table_key(press),
        }
    }

    fn field_key(&mut self, input: Input) -> Option<Request> {
        match input {
            Input::Enter => Some(Action::from(TableAction::Fill).with(self.draft.words.text())),
            Input::Esc => request(TableAction::No),
            _ => {
                self.draft.words.edit(input);
                None
            }
        }
    }

    fn question_key(
        &mut self,
        press: Press,
        question: &Question,
        is_deliberate: bool,
    ) -> KeyResult {
        // The rest of a throw of real dice may be on its way, and is no answer.
        if question.is_about_a_move && matches!(press.plain(), Input::Char('0'..='9')) {
            return Ok(None);
        }
        if let Some(answer) =
            question.answers.iter().find(|answer| answer.has_key(press.input, press.keys))
        {
            let is_hasty = answer.action == TableAction::Yes.into()
                && !is_deliberate
                && question.gravity != Gravity::Advice;
            return Ok(if is_hasty { None } else { request(answer.action.clone()) });
        }
        // Another move answers a doubt about this one. Any other key is a no.
        let is_command =
            press.input.letter().is_some_and(|letter| press.keys.command(letter).is_some())
                && press.plain() != Input::Char('n');
        let is_quit = question.is_about_a_move && press.is_letter_for(Timing::Last);
        let other = if is_quit || (is_command && question.gravity != Gravity::Final) {
            self.table_key(press)?
        } else {
            None
        };
        Ok(other.or(request(TableAction::No)))
    }

    fn faces_key(&mut self, press: Press, count: usize) -> KeyResult {
        if press.is_letter_for(Timing::Last) {
            self.table_key(press)
        } else if press.input == Input::Esc || press.is_letter_for(Timing::Rewrite) {
            Ok(request(TableAction::No))
        } else {
            self.type_face(press.plain(), count)
        }
    }

    /// The last digit of a throw enters it.
    fn type_face(&mut self, input: Input, count: usize) -> KeyResult {
        let faces = &mut self.draft.faces;
        match input {
            Input::Char(digit @ '1'..='6') => faces.push(digit as u8 - b'0'),
            Input::Char('0') => bail!(ActionError::PointsForFaces),
            Input::Char(digit @ '7'..='9') => bail!(Refusal::NoSuchFace(digit as u8 - b'0')),
            Input::Backspace => {
                faces.pop();
            }
            Input::Edit(_) => faces.clear(),
            _ => {}
        }
        if faces.len() < count {
            return Ok(None);
        }
        let text: String = faces.drain(..).map(|face| face.to_string()).collect();
        Ok(Some(Action::from(TableAction::Fill).with(text)))
    }

    /// A key with nothing over the table.
    fn table_key(&mut self, press: Press) -> KeyResult {
        let model = press.model;
        let command = press.command();
        let timing = command.map(|listed| listed.timing);
        let run = command.map(|listed| Request::from(listed.command.action.clone()));
        // These look at the game or leave it, and so do not hurry it.
        if matches!(timing, Some(Timing::AnyTime | Timing::Urgent | Timing::Last)) {
            return Ok(run);
        }
        let showing = self.stage(model, press.now).and_then(|stage| Some(stage.playing()?.kind));
        let is_deceived =
            self.stage(model, press.now).is_some_and(|stage| stage.false_throw().is_some());
        let hurry = self.hurry(press);
        match model.awaited {
            // The key that ends the last moment does not also leave the game's story.
            Awaited::Nobody if showing.is_some() || timing == Some(Timing::OnTurn) => Ok(None),
            _ if timing == Some(Timing::Rewrite) => Ok(run),
            Awaited::Ai | Awaited::Solver => Ok(hurry),
            // The table says why a move cannot be made.
            Awaited::Nobody | Awaited::AnotherPerson | Awaited::SecondPlayer => Ok(run),
            // The same pot is on offer to the next seat, so a second press must not spend that seat's turn.
            Awaited::Viewer
                if showing == Some(MomentKind::StealFailed) && self.has_just_handed_over(model) =>
            {
                Ok(None)
            }
            // A key that answers a throw which did not stand only brings out the one that did.
            Awaited::Viewer if is_deceived => Ok(None),
            Awaited::Viewer if self.was_meant_for_another(press) => Ok(None),
            Awaited::Viewer if run.is_some() => Ok(run),
            Awaited::Viewer => self.dice_key(press.plain(), model),
        }
    }

    /// Ends the moment on show. A key that has none to end, or only a minor one of an AI's, hurries the AIs.
    fn hurry(&mut self, Press { model, now, .. }: Press) -> Option<Request> {
        let stage = self.stage(model, now)?;
        let ends_a_moment = stage.playing().is_some_and(|moment| {
            model.header.is_person(moment.seat()) || moment.importance() == Importance::High
        });
        self.position.seen = None;
        let has_seat = model.room.as_ref().is_some_and(|room| !room.seats.is_empty());
        if model.awaited.is_ai() && has_seat {
            request(if ends_a_moment { TableAction::SkipMoment } else { TableAction::HurryAis })
        } else {
            None
        }
    }

    /// Whether the turn before this one was ended at this keyboard, for another seat.
    fn has_just_handed_over(&self, model: &TableModel) -> bool {
        let last =
            model.scene.as_ref().and_then(|scene| scene.record.history.last_moment(model.steps));
        self.handed_over.zip(last).is_some_and(|((seat, _), last)| seat == last.seat())
    }

    /// Whether the hot seat changed hands too lately for this key to be the new player's.
    fn was_meant_for_another(&self, Press { input, model, now, .. }: Press) -> bool {
        let is_click = matches!(input, Input::Press(_) | Input::Pick(_));
        !is_click
            && self
                .handed_over
                .is_some_and(|(last, at)| last != model.game().seat() && now < at + HANDOVER)
    }

    /// A key that is no command, on the viewer's own turn.
    fn dice_key(&mut self, input: Input, model: &TableModel) -> KeyResult {
        let game = model.game();
        let roll = CommandId::named("roll").map(TableAction::Run);
        let action = match input {
            Input::Enter | Input::Char(' ') if game.thrown().is_none() => roll,
            // With real dice a digit is always a face, as it is in the line mode.
            Input::Char('0'..='9') if model.view.by_hand() => {
                ensure!(game.carry().is_none(), ActionError::TakeOrRoll);
                self.first_face = Some(input);
                roll
            }
            _ if game.thrown().is_none() => None,
            Input::Char(digit @ '1'..='6') => {
                Some(TableAction::Toggle(digit as usize - '1' as usize))
            }
            Input::Pick(place) => Some(TableAction::Toggle(place)),
            Input::Char(' ') => model.choosing.cursor.map(TableAction::Toggle),
            Input::Left => Some(TableAction::CursorLeft),
            Input::Right => Some(TableAction::CursorRight),
            _ => None,
        };
        Ok(action.and_then(request))
    }
}

/// Whether a character is a key just now, or a sign that words are being typed.
fn kind_of(letter: char, Press { model, keys, .. }: Press, is_asking: bool) -> LetterKind {
    match model.command_for(Input::Char(letter), keys) {
        Some(listed) if listed.opens_field && is_asking => LetterKind::Stray,
        Some(listed) if listed.opens_field => LetterKind::Opens,
        Some(_) => LetterKind::Key,
        None if is_asking && matches!(keys.plain(letter), 'y' | 'n') => LetterKind::Key,
        None if model.has_letter(letter, keys) || !keys.plain(letter).is_alphabetic() => {
            LetterKind::Key
        }
        None => LetterKind::Stray,
    }
}
