//! What a line that is typed at a table asks for.

use anyhow::Result;

use super::TableScreen;
use crate::app::{
    Action, ActionError, Argument, Command, CommandId, Context, Keys, Next, TableAction,
    TableReply, Timing, WordError, find_word, split_word,
};
use crate::rules::Dice;
use crate::text::parse_number;

#[derive(Debug, PartialEq)]
pub(crate) enum Line<'a> {
    Empty,
    /// Faces with no word before them, which roll real dice.
    Faces(Dice),
    /// A command, and its argument.
    Command(CommandId, &'a str),
}

/// Every word is known at every table, which then says why if it cannot be obeyed.
pub(crate) fn parse_line<'a>(line: &'a str, keys: &Keys) -> Result<Line<'a>, ActionError> {
    let line = line.trim();
    if line.is_empty() {
        return Ok(Line::Empty);
    }
    let mut commands: Vec<Command> = CommandId::all().map(|id| id.to_command(keys)).collect();
    // A line that is just `n` is a no, and must not start the next game.
    for command in commands.iter_mut().filter(|command| command.words.contains(&"next")) {
        command.keys.clear();
    }
    let find = |word: &str| find_word(commands.iter(), word, keys);
    if line.starts_with(|c: char| c.is_ascii_digit()) && find(line).is_err() {
        return Ok(Line::Faces(line.parse()?));
    }
    let (word, rest) = split_word(line);
    let (command, rest) = if word == "farkle" && rest.is_empty() {
        (find("write")?, line)
    } else {
        (find(&word)?, rest)
    };
    let Action::Table(TableAction::Run(id)) = command.action else {
        unreachable!("a table's commands are all run by their definitions");
    };
    if rest.is_empty() || command.argument != Argument::None {
        Ok(Line::Command(id, rest))
    } else if matches!(id.word(), "quit" | "forfeit") {
        Err(WordError::OnlyForOneself(word).into())
    } else {
        Err(WordError::TakesNothing(id.word().into()).into())
    }
}

/// When the command on a line is meant to be given. `None` if the line has no command.
pub(crate) fn timing_of(line: &str, keys: &Keys) -> Option<Timing> {
    match parse_line(line, keys).ok()? {
        Line::Empty => None,
        Line::Faces(_) => Some(Timing::OnTurn),
        Line::Command(id, _) => Some(id.definition().timing),
    }
}

impl TableScreen {
    pub(super) fn obey_line(&mut self, line: &str, context: &mut Context) -> Result<Next> {
        let is_points =
            self.model.view.by_hand() && line.ends_with('0') && parse_number(line).is_ok();
        match parse_line(line, &context.keys) {
            Ok(Line::Empty) if self.model.pace.is_waiting_for_solver => {
                self.session.engine.skip();
                Ok(Next::Stay)
            }
            Ok(Line::Empty) => Ok(context.reply_with(TableReply::Said(Vec::new()))),
            Ok(Line::Faces(faces)) => self.roll_faces(faces, context),
            Ok(Line::Command(id, argument)) => self.run(id, argument, context),
            Err(_) if is_points => Err(ActionError::PointsForFaces.into()),
            Err(error) => Err(error.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_words_and_faces_all_read() {
        let keys = Keys::default();
        for (line, word, argument) in [
            ("keep 1 5", "keep", "1 5"),
            ("K 5,1", "keep", "5,1"),
            ("k15", "keep", "15"),
            (" ROLL ", "roll", ""),
            ("t 1 5", "take", "1 5"),
            ("odds?", "odds", ""),
            ("farkle", "write", "farkle"),
            ("say Good luck", "chat", "Good luck"),
        ] {
            assert_eq!(
                parse_line(line, &keys).unwrap(),
                Line::Command(CommandId::named(word).unwrap(), argument)
            );
        }
        let refusal = |line| parse_line(line, &keys).unwrap_err().to_string();
        assert_eq!(refusal("rol"), "`rol` is no command; did you mean `roll`?");
        assert!(refusal("n").starts_with("`n` is no command"));
        assert_eq!(refusal("127"), "no die shows 7");
    }
}
