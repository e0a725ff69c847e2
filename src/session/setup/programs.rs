//! The commands of `exec:` bots, which are all that a record does not say about who plays.

use super::SetupError;
use crate::ai::{Bot, Kind};
use crate::record::Header;
use crate::rules::Seat;

/// The program of each seat that had one when its game was opened. None can come later.
#[derive(Clone, Debug, Default)]
pub(crate) struct Programs(pub(super) Vec<(Seat, Bot)>);

impl Programs {
    /// Checks that every AI of a saved game can be played. The `exec` seats take the programs among
    /// `given`, in order.
    pub fn for_game(header: &Header, given: &[Bot]) -> Result<Self, SetupError> {
        let mut given = given.iter().filter(|bot| matches!(bot, Bot::Exec(_)));
        let mut programs = Vec::new();
        for seat in header.all_seats() {
            let Some(kind) = &header.seats[seat].bot else { continue };
            if kind == "exec" || kind.starts_with("exec:") {
                let missing = || SetupError::NoCommand(header.name(seat).into());
                programs.push((seat, given.next().ok_or_else(missing)?.clone()));
            } else {
                kind.parse::<Kind>()?;
            }
        }
        Ok(Self(programs))
    }

    /// The bot that has a seat now. `None` for a person.
    pub fn bot_in(&self, header: &Header, seat: Seat) -> Option<Bot> {
        if let Ok(kind) = header.seats[seat].bot.as_ref()?.parse() {
            return Some(Bot::BuiltIn(kind));
        }
        let (_, program) = self.0.iter().find(|(own, _)| *own == seat)?;
        Some(program.clone())
    }

    /// How many seats a program has now.
    pub fn count_in(&self, header: &Header) -> usize {
        let has_one = |seat: &Seat| matches!(self.bot_in(header, *seat), Some(Bot::Exec(_)));
        header.all_seats().filter(has_one).count()
    }
}
