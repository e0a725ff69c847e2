//! What a typed line asks for.

use crate::app::HostCommand;
use crate::console::{Keys, TableAction};
use crate::rules::{Dice, Refusal};
use crate::text::{quote, suggestion};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Nothing,
    /// With real dice, a roll or a take may carry the faces that fell.
    Do(TableAction, Option<Dice>),
    Keep(Option<Dice>),
    /// Faces alone.
    Faces(Dice),
    /// Something for the others at a hosted table, with its words.
    Host(HostCommand, String),
    /// A turn to write down or a score to correct.
    Enter(TableAction, String),
    Ask(Query),
    /// These three are for a person, and mean nothing to a pipe at this keyboard.
    Options,
    Home,
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    Scores,
    Pot,
    Odds,
    Rules,
    Help,
    Record,
    /// The chat so far.
    History,
    Seed,
    /// Turns the telling of other seats' every throw on or off.
    Detail,
}

const QUERIES: [(&str, Query); 12] = [
    ("scores", Query::Scores),
    ("score", Query::Scores),
    ("pot", Query::Pot),
    ("dice", Query::Pot),
    ("odds", Query::Odds),
    ("rules", Query::Rules),
    ("help", Query::Help),
    ("?", Query::Help),
    ("record", Query::Record),
    ("history", Query::History),
    ("seed", Query::Seed),
    ("detail", Query::Detail),
];

const ALIASES: [(&str, TableAction); 8] = [
    ("carry", TableAction::Take),
    ("steal", TableAction::Take),
    ("pray", TableAction::Invoke),
    ("bank", TableAction::Stay),
    ("say", TableAction::Chat),
    ("rematch", TableAction::Again),
    ("exit", TableAction::Quit),
    ("leave", TableAction::Quit),
];

/// Why a line is no command, or is not one for this moment. A `String` is the line's first word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CommandError {
    #[error(transparent)]
    Faces(#[from] Refusal),
    #[error("{} is no command{}", quote(.0), help_with(.0))]
    Unknown(String),
    #[error("{0} takes nothing after it")]
    TakesNothing(String),
    #[error("name the faces to keep, as in keep 1 5")]
    KeepWhat,
    #[error("to choose dice, type keep and their faces")]
    FacesWithoutKeep,
    #[error("that is for a person at a terminal")]
    NotAttended,
    #[error("the next opponent comes once you have beaten an AI")]
    NoNextOpponent,
    #[error("to leave a hosted table, quit")]
    NoHomeWhileHosted,
    /// Until then it holds the seed, and so the dice to come.
    #[error("the record is shown when the game is over")]
    RecordHidden,
}

fn help_with(unknown: &str) -> String {
    let known = TableAction::words().chain(QUERIES.map(|query| query.0)).chain(["keep", "steal"]);
    Some(suggestion(unknown, known))
        .filter(|near| !near.is_empty())
        .unwrap_or("; help lists them".into())
}

impl Command {
    pub fn parse(line: &str, keys: &Keys) -> Result<Self, CommandError> {
        let line = line.trim();
        let faces = |text: &str| text.parse::<Dice>().map_err(CommandError::Faces);
        let lettered = |word: &str| word.parse().ok().and_then(|letter| keys.action(letter));
        if line.is_empty() {
            return Ok(Self::Nothing);
        }
        if line.starts_with(|c: char| c.is_ascii_digit()) && lettered(line).is_none() {
            return faces(line).map(Self::Faces);
        }
        // "k15" is as good as "k 1 5".
        let end =
            line.char_indices().skip(1).find(|(_, c)| c.is_whitespace() || c.is_ascii_digit());
        let (word, rest) = line.split_at(end.map_or(line.len(), |(at, _)| at));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let alias = || ALIASES.iter().find(|alias| alias.0 == word).map(|alias| alias.1);
        let query =
            QUERIES.iter().find(|query| query.0 == word || word.strip_suffix('?') == Some(query.0));
        let alone = |command| match rest {
            "" => Ok(command),
            _ => Err(CommandError::TakesNothing(word.clone())),
        };
        match (lettered(&word).or_else(|| TableAction::named(&word)).or_else(alias), query) {
            (Some(TableAction::Chat), _) => Ok(Self::Host(HostCommand::Chat, rest.into())),
            (Some(TableAction::Remove), _) => Ok(Self::Host(HostCommand::Remove, rest.into())),
            (Some(action), _) if action.is_entry() => Ok(Self::Enter(action, rest.into())),
            _ if word == "farkle" && rest.is_empty() => Ok(Self::Enter(TableAction::Write, word)),
            (Some(action), _) if rest.is_empty() => Ok(Self::Do(action, None)),
            (Some(action @ (TableAction::Roll | TableAction::Take)), _) => {
                Ok(Self::Do(action, Some(faces(rest)?)))
            }
            (Some(action), _) => Err(CommandError::TakesNothing(action.word().into())),
            _ if word == "nudge" || word == "!" => Ok(Self::Host(HostCommand::Nudge, rest.into())),
            _ if word == "admit" => alone(Self::Host(HostCommand::Admit, String::new())),
            _ if word == "refuse" => alone(Self::Host(HostCommand::Refuse, String::new())),
            _ if word == "options" => alone(Self::Options),
            _ if word == "home" || word == "setup" => alone(Self::Home),
            _ if word == "next" => alone(Self::Next),
            (None, Some(query)) => Ok(Self::Ask(query.1)),
            _ if word == "keep" || word == "k" => match rest {
                "" => Err(CommandError::KeepWhat),
                _ if rest.eq_ignore_ascii_case("all") => Ok(Self::Keep(None)),
                _ => faces(rest).map(|keep| Self::Keep(Some(keep))),
            },
            _ => Err(CommandError::Unknown(word)),
        }
    }

    /// Whether, typed out of turn, it waits for the turn.
    pub fn needs_turn(&self) -> bool {
        match self {
            Self::Do(action, _) => action.needs_turn() || *action == TableAction::Undo,
            command => matches!(command, Self::Keep(_) | Self::Faces(_) | Self::Enter(..)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_words_and_faces_all_read() {
        let parse = |line| Command::parse(line, &Keys::default());
        let dice = "15".parse().ok();
        for line in ["keep 1 5", "K 5,1", "k15"] {
            assert_eq!(parse(line), Ok(Command::Keep(dice)));
        }
        assert_eq!(parse(" ROLL "), Ok(Command::Do(TableAction::Roll, None)));
        assert_eq!(parse("t 1 5"), Ok(Command::Do(TableAction::Take, dice)));
        assert_eq!(parse("odds?"), Ok(Command::Ask(Query::Odds)));
        assert_eq!(
            parse("say Good luck"),
            Ok(Command::Host(HostCommand::Chat, "Good luck".into()))
        );
        assert_eq!(
            parse("rol").unwrap_err().to_string(),
            "`rol` is no command; did you mean `roll`?"
        );
        assert_eq!(parse("keep 7"), Err(Refusal::NoSuchFace(7).into()));
    }
}
