//! What a table's file holds.
//!
//! During a game, the record says who has each seat. The file adds only who may connect as each player.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::game_options::GameOptions;
use crate::ai::{Bot, Kind};
use crate::rules::{MAX_SEATS, Points, SeatSet};
use crate::session::setup::{Entrant, First, GameSetup, Series};
use crate::text::{self, NameError};

pub(super) const FORMAT: u32 = 4;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTable {
    pub format: u32,
    pub members: Vec<SavedMember>,
    #[serde(default)]
    pub choice: GameOptions,
    pub hints: bool,
    #[serde(default)]
    pub guarded: bool,
    pub game: Option<SavedGame>,
    /// The players of the next game, if there is no `game`.
    pub next: Option<SavedPlayers>,
    /// The path of the previous game's record, in the same form as [`SavedGame::record`].
    pub last_game: Option<PathBuf>,
    /// Up to format 3: the kinds of the AIs, who sat after all the members.
    #[serde(default, skip_serializing)]
    pub bots: Vec<String>,
    /// Up to format 3: the results of the games before `game`.
    #[serde(default, skip_serializing)]
    pub series: EarlierSeries,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedMember {
    /// The record has the last word on the names of someone who has `tenures`.
    pub names: Vec<String>,
    pub code: String,
    /// The codes of the people who were let into the seat by name, oldest first.
    #[serde(default)]
    pub later_codes: Vec<String>,
    /// Which of the record's players they are, counted from 0 in the order in which those sat down.
    #[serde(default)]
    pub tenures: Vec<usize>,
    /// Up to format 3: their seats in the game, as a number with one bit each.
    #[serde(default, skip_serializing)]
    pub seats: SeatSet,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedGame {
    /// The record's path: relative to the state folder, or absolute. In format 1 it is always absolute.
    pub record: PathBuf,
    pub seed: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedPlayers {
    seats: Vec<SavedSeat>,
    /// Who throws first. `None` leaves that to the server's flags.
    first: Option<String>,
    series: Series,
}

#[derive(Serialize, Deserialize)]
struct SavedSeat {
    name: String,
    /// The kind of AI.
    bot: Option<String>,
    head_start: Option<Points>,
}

#[derive(Default, Deserialize)]
pub(super) struct EarlierSeries {
    pub winners: Vec<String>,
    /// Who throws first.
    next: Option<String>,
}

impl SavedTable {
    /// The players of the next game, in any format. A file never holds a command, so programs come from the
    /// server's `usual` game, and one that is not given again loses its seat.
    pub fn players(&self, usual: &GameSetup) -> Result<GameSetup, NameError> {
        let mut programs = usual.bots().into_iter().filter(|bot| matches!(bot, Bot::Exec(_)));
        let mut bot =
            |kind: &str| kind.parse::<Kind>().map(Bot::BuiltIn).ok().or_else(|| programs.next());
        let mut seats = Vec::new();
        let (first, winners) = if let Some(next) = &self.next {
            for seat in &next.seats {
                let entrant = Entrant {
                    bot: seat.bot.as_deref().and_then(&mut bot),
                    head_start: seat.head_start,
                    ..Entrant::person(text::stored_name(&seat.name)?)
                };
                if entrant.is_person() == seat.bot.is_none() {
                    seats.push(entrant);
                }
            }
            (&next.first, &next.series.winners)
        } else {
            let ais: Vec<Entrant> =
                self.bots.iter().filter_map(|kind| bot(kind)).map(Entrant::ai).collect();
            let names = self.members.iter().flat_map(|member| &member.names);
            for name in names.take(MAX_SEATS.saturating_sub(ais.len())) {
                seats.push(Entrant::person(text::stored_name(name)?));
            }
            seats.extend(ais);
            (&self.series.next, &self.series.winners)
        };
        let first = first.as_deref().map(text::stored_name).transpose()?;
        let winners =
            winners.iter().map(|name| text::stored_name(name)).collect::<Result<_, _>>()?;
        Ok(GameSetup {
            seats,
            first: first.map_or(usual.first.clone(), First::Named),
            series: Series { winners },
            ..usual.clone()
        })
    }
}

impl SavedPlayers {
    pub fn of(setup: &GameSetup) -> Self {
        let seat = |entrant: &Entrant| SavedSeat {
            name: entrant.name.clone(),
            bot: entrant.bot.as_ref().map(|bot| bot.word().into()),
            head_start: entrant.head_start,
        };
        Self {
            seats: setup.seats.iter().map(seat).collect(),
            first: if let First::Named(name) = &setup.first { Some(name.clone()) } else { None },
            series: setup.series.clone(),
        }
    }
}
