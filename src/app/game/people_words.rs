//! A change of who plays as a person types it: `join Dee after Ann`, `replace Bo with steady`.

use crate::ai::{Bot, Kind};
use crate::app::ChangeWord;
use crate::app::{Command, PeopleAction};
use crate::record::{Header, Occupant, PeopleChange};
use crate::rules::{MAX_POINTS, Score, Seat};
use crate::session::setup::Entrant;
use crate::text::{self, NameError, NumberError, commas, list, parse_score, quote};

#[derive(Debug, thiserror::Error)]
pub(crate) enum PeopleWordsError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("say it as in {}", .0.examples())]
    Shape(ChangeWord),
    #[error("nobody here is called {}; the players are {}", quote(name), list(players, "and"))]
    NotHere { name: String, players: Vec<String> },
    #[error("a score is at most {}", commas(MAX_POINTS))]
    HugeScore,
}

impl ChangeWord {
    pub const ALL: [Self; 4] = [Self::Join, Self::Rename, Self::Sit, Self::Replace];

    pub fn command(self) -> Command {
        Command::new(PeopleAction::Typed(self), self.word())
            .words(&[self.word()])
            .about(self.about())
            .takes_text()
    }

    fn word(self) -> &'static str {
        match self {
            Self::Join => "join",
            Self::Rename => "rename",
            Self::Sit => "sit",
            Self::Replace => "replace",
        }
    }

    fn about(self) -> String {
        let purpose = match self {
            Self::Join => "seat a latecomer",
            Self::Rename => "put a name right",
            Self::Sit => "take a break, or come back",
            Self::Replace => "hand a seat over",
        };
        format!("{purpose}, as in {}", self.examples())
    }

    fn examples(self) -> &'static str {
        match self {
            Self::Join => "join Dee, join Dee 1500 or join Dee after Ann",
            Self::Rename => "rename Bo to Bob",
            Self::Sit => "sit out Bo or sit in Bo",
            Self::Replace => "replace Bo with Dee or replace Bo with steady",
        }
    }

    /// Reads the text that follows the word.
    pub fn parse(self, header: &Header, text: &str) -> Result<PeopleChange, PeopleWordsError> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let is = |word: &str, wanted: &str| word.eq_ignore_ascii_case(wanted);
        Ok(match (self, &words[..]) {
            (Self::Join, [_, ..]) => join(header, &words)?,
            (Self::Sit, [way, name @ ..]) if is(way, "out") && !name.is_empty() => {
                PeopleChange::SitOut(seat(header, name)?)
            }
            (Self::Sit, [way, name @ ..]) if is(way, "in") && !name.is_empty() => {
                PeopleChange::SitIn(seat(header, name)?)
            }
            (Self::Rename | Self::Replace, _) => {
                let link = if self == Self::Rename { "to" } else { "with" };
                // A name may itself hold the linking word, so the first split that names a player is taken.
                let mut splits =
                    (1..words.len().saturating_sub(1)).filter(|at| is(words[*at], link));
                let named = splits.clone().find(|at| seat(header, &words[..*at]).is_ok());
                let at = named.or(splits.next()).ok_or(PeopleWordsError::Shape(self))?;
                let seat = seat(header, &words[..at])?;
                let name = words[at + 1..].join(" ");
                match self {
                    Self::Rename => PeopleChange::Rename(seat, text::name(&name)?),
                    _ => PeopleChange::Replace(seat, newcomer(header, &name)?.into()),
                }
            }
            _ => return Err(PeopleWordsError::Shape(self)),
        })
    }
}

fn seat(header: &Header, words: &[&str]) -> Result<Seat, PeopleWordsError> {
    let name = words.join(" ");
    header.seat_called(&name).ok_or_else(|| PeopleWordsError::NotHere {
        name,
        players: header.seats.iter().map(|seat| seat.name.clone()).collect(),
    })
}

pub(super) fn ai(header: &Header, kind: Kind) -> Occupant {
    Entrant::ai(Bot::BuiltIn(kind)).occupant_among(&header.seats)
}

/// An AI's word in small letters is that AI. Anything else is a person's name, such as Todd.
fn newcomer(header: &Header, name: &str) -> Result<Occupant, NameError> {
    match Kind::BY_STRENGTH.iter().find(|kind| kind.word() == name) {
        Some(kind) => Ok(ai(header, *kind)),
        None => text::name(name).map(Occupant::person),
    }
}

pub(super) fn starting_score(text: &str) -> Result<Score, PeopleWordsError> {
    Some(parse_score(text)?)
        .filter(|score| score.unsigned_abs() <= MAX_POINTS)
        .ok_or(PeopleWordsError::HugeScore)
}

/// The score may follow either name.
fn join(header: &Header, words: &[&str]) -> Result<PeopleChange, PeopleWordsError> {
    let is_number =
        |word: &str| word.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
    let mut score = None;
    let mut without_score = |words: &[&str]| match words {
        [name @ .., last] if !name.is_empty() && is_number(last) && score.is_none() => {
            score = Some(starting_score(last));
            name.strip_suffix(&["with"]).unwrap_or(name).len()
        }
        _ => words.len(),
    };
    let link = words.iter().rposition(|word| word.eq_ignore_ascii_case("after"));
    let (name, neighbour) = link.map_or((words, None), |at| (&words[..at], Some(&words[at + 1..])));
    if name.is_empty() || neighbour.is_some_and(<[_]>::is_empty) {
        return Err(PeopleWordsError::Shape(ChangeWord::Join));
    }
    let name = name[..without_score(name)].join(" ");
    // "Player 2" is a name, and not a score of 2.
    let after = neighbour
        .map(|words| seat(header, words).or_else(|_| seat(header, &words[..without_score(words)])));
    let after = after.transpose()?;
    Ok(PeopleChange::Join {
        who: newcomer(header, &name)?.into(),
        score: score.transpose()?.unwrap_or(0),
        after,
    })
}
