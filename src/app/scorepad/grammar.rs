//! What is typed at a scorepad, on the screen or in the line mode.

use crate::app::game::{Act, parse_change, parse_correction};
use crate::app::{
    Action, ActionError, Argument, Keys, Request, ScorepadAction, ScorepadModel, WordError,
    Writing, find_word, split_word,
};
use crate::record::{Change, Part, Place, Record, Written, parse_entry, parse_steal, parse_turn};
use crate::rules::{Entry, Move};
use crate::table::Step;
use crate::text::{MINUS_SIGNS, is_same};

/// The command that some text names, and the text for it. Text that begins as a number is a turn.
pub(super) fn request(
    text: &str,
    model: &ScorepadModel,
    keys: &Keys,
) -> Result<Request, WordError> {
    let text = text.trim();
    if text.starts_with(|c: char| c.is_ascii_digit() || c == '+' || MINUS_SIGNS.contains(&c)) {
        return Ok(Action::from(Writing::Turn).with(text));
    }
    let (word, rest) = split_word(text);
    let is_a_name = model.position.sheet.columns.iter().any(|seat| is_same(&seat.name, &word));
    let command = match find_word(model.commands.iter().map(|listed| &listed.command), &word, keys)
    {
        Err(_) if word == "r" => return Err(WordError::RollOrReset),
        Err(_) if parse_turn(rest).is_ok() && is_a_name => {
            return Err(WordError::PointsAlone);
        }
        found => found?,
    };
    if rest.is_empty() || command.argument != Argument::None {
        Ok(command.action.clone().with(rest))
    } else if [ScorepadAction::Quit.into(), Writing::Forfeit.into()].contains(&command.action) {
        Err(WordError::OnlyForOneself(word))
    } else {
        Err(WordError::TakesNothing(command.words[0].into()))
    }
}

impl ScorepadModel {
    /// The action of the command that a line names.
    pub fn action_of(&self, line: &str, keys: &Keys) -> Option<Action> {
        request(line, self, keys).ok().map(|request| request.action)
    }
}

/// What is to be written. While an earlier entry is `selected`, a turn or a steal is its new value.
pub(super) fn act(
    writing: Writing,
    text: &str,
    selected: Option<Place>,
    record: &Record,
) -> Result<Act, ActionError> {
    let turn = |turn: &str| match selected {
        Some(place) => Ok(Act::Change(Change::of(place, turn)?)),
        None => Ok(Act::Write(parse_turn(turn)?.into())),
    };
    let written = match writing {
        // `write` also takes a steal or a reset, as it does where faces are typed.
        Writing::Turn => match parse_entry(text) {
            Ok(Entry::Reset) => Written::Reset(None),
            Ok(steal @ Entry::Stole(_)) if selected.is_none() => steal.into(),
            _ => return turn(text),
        },
        Writing::Farkle if text.is_empty() => return turn("farkle"),
        Writing::Farkle if text.eq_ignore_ascii_case("out") => return turn("out"),
        Writing::Farkle => return Err(WordError::TakesNothing("farkle".into()).into()),
        Writing::Out => return turn("out"),
        Writing::Steal => match selected {
            None => parse_steal(text)?.into(),
            Some(Place { part: Part::Steal(_), .. }) => return turn(text),
            Some(_) => return Err(ActionError::NotASteal),
        },
        Writing::Reset if text.is_empty() => Written::Reset(None),
        Writing::Reset => {
            Written::Reset(Some(record.header.seat_called(text).ok_or(ActionError::WhosePot)?))
        }
        Writing::Change => return Ok(Act::Change(parse_change(&record.header, text)?)),
        Writing::Correct => parse_correction(record, text)?,
        Writing::End => Written::End,
        Writing::Forfeit => Written::Step(Step::of(Move::Forfeit)),
    };
    Ok(Act::Write(written))
}
