//! What a line typed at a table asks for.

use crate::app::{
    Action, Argument, Command, GameAction, HostAction, Keys, Request, TableAction, TableFacts,
    WordError, find_word, split_word,
};
use crate::rules::{Dice, Refusal};

/// Why a line is no command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CommandError {
    #[error(transparent)]
    Faces(#[from] Refusal),
    #[error(transparent)]
    Word(#[from] WordError),
    #[error("name the faces to keep, as in keep 1 5")]
    KeepWhat,
}

/// Reads lines by the words of a table's commands.
pub(crate) struct CommandParser<'a> {
    commands: Vec<Command>,
    keys: &'a Keys,
}

/// Whether a line would wait for its turn at a table.
pub(super) fn is_move(line: &str, keys: &Keys) -> bool {
    CommandParser::new(keys)
        .parse(line)
        .is_ok_and(|request| request.is_some_and(|request| request.action.waits_for_turn()))
}

impl<'a> CommandParser<'a> {
    /// Every word is known at every table, which then says why if it cannot be obeyed.
    pub fn new(keys: &'a Keys) -> Self {
        let listed = TableFacts::default().commands(keys);
        Self { commands: listed.into_iter().map(|listed| listed.command).collect(), keys }
    }

    /// `None` for an empty line.
    pub fn parse(&self, line: &str) -> Result<Option<Request>, CommandError> {
        use TableAction::{Do, Enter, Faces, Keep};
        let line = line.trim();
        let faces = |text: &str| text.parse::<Dice>().map_err(CommandError::Faces);
        if line.is_empty() {
            return Ok(None);
        }
        let find = |word| find_word(self.commands.iter(), word, self.keys);
        if line.starts_with(|c: char| c.is_ascii_digit()) && find(line).is_err() {
            return Ok(Some(Action::from(Faces(faces(line)?)).into()));
        }
        let (word, rest) = split_word(line);
        if word == "farkle" && rest.is_empty() {
            return Ok(Some(Action::from(Enter(GameAction::Write)).with(word)));
        }
        let command = find(&word)?;
        let request = match command.action {
            Action::Table(Do(GameAction::Chat, _)) => Action::Host(HostAction::Chat).with(rest),
            Action::Table(Do(GameAction::Remove, _)) => Action::Host(HostAction::Remove).with(rest),
            Action::Table(Do(action, _)) if action.is_entry() => {
                Action::from(Enter(action)).with(rest)
            }
            Action::Table(Do(action @ (GameAction::Roll | GameAction::Take), _))
                if !rest.is_empty() =>
            {
                Action::from(Do(action, Some(faces(rest)?))).into()
            }
            Action::Table(Keep(_)) if rest.is_empty() => return Err(CommandError::KeepWhat),
            Action::Table(Keep(_)) if rest.eq_ignore_ascii_case("all") => {
                Action::from(Keep(None)).into()
            }
            Action::Table(Keep(_)) => Action::from(Keep(Some(faces(rest)?))).into(),
            _ if rest.is_empty() || command.argument != Argument::None => {
                command.action.clone().with(rest)
            }
            Action::Table(Do(GameAction::Quit | GameAction::Forfeit, _)) => {
                return Err(WordError::OnlyForOneself(word).into());
            }
            _ => return Err(WordError::TakesNothing(command.words[0].into()).into()),
        };
        Ok(Some(request))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Query;

    #[test]
    fn letters_words_and_faces_all_read() {
        let keys = Keys::default();
        let parse = |line| CommandParser::new(&keys).parse(line);
        let asks = |request: TableAction| Ok(Some(Action::from(request).into()));
        let dice = "15".parse().ok();
        for line in ["keep 1 5", "K 5,1", "k15"] {
            assert_eq!(parse(line), asks(TableAction::Keep(dice)));
        }
        assert_eq!(parse(" ROLL "), asks(TableAction::Do(GameAction::Roll, None)));
        assert_eq!(parse("t 1 5"), asks(TableAction::Do(GameAction::Take, dice)));
        assert_eq!(parse("odds?"), asks(TableAction::Ask(Query::Odds)));
        assert_eq!(
            parse("say Good luck"),
            Ok(Some(Action::Host(HostAction::Chat).with("Good luck")))
        );
        assert_eq!(
            parse("rol").unwrap_err().to_string(),
            "`rol` is no command; did you mean `roll`?"
        );
        assert_eq!(parse("keep 7"), Err(Refusal::NoSuchFace(7).into()));
    }
}
