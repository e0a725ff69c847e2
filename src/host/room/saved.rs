//! Saving a table to its state file, and restoring it.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::{LastGame, Member, OWN_TABLE, Room, SharedRoom};
use crate::coach::Analysis;
use crate::files::FileError;
use crate::host::error::RestoreError;
use crate::host::table_file::{FORMAT, SavedGame, SavedMember, SavedPlayers, SavedTable};
use crate::record::{Record, Resumed, Tenure};
use crate::rules::SeatSet;
use crate::session::setup::{Programs, Series, SetupError};
use crate::session::{LiveGame, Notice, Session};
use crate::solver::WaitForSolver;
use crate::table::Seed;
use crate::text;

/// How often a save that failed is tried again.
const RETRY: Duration = Duration::from_millis(250);
/// The first format in which the record says who has each seat.
const FORMAT_WITH_TENURES: u32 = 4;

impl Room {
    /// Saves the table, and returns whether it could. If not, the table is told once, and a thread
    /// tries until it succeeds.
    pub fn keep_saved(&mut self) -> bool {
        if self.closed {
            return false;
        }
        let Err(reason) = self.save() else { return true };
        if !std::mem::replace(&mut self.is_retrying, true) {
            self.announce(Notice::TableUnsaved(reason));
            self.wake();
            let room = self.itself.clone();
            std::thread::spawn(move || {
                while room.upgrade().is_some_and(|room| SharedRoom(room).lock().retry()) {
                    std::thread::sleep(RETRY);
                }
            });
        }
        false
    }

    /// Tries once more to save the game's record and the table. Returns whether to go on trying.
    fn retry(&mut self) -> bool {
        if self.closed || self.service.is_closing() {
            return false;
        }
        let has_record = self.game.as_ref().is_none_or(|game| game.update(LiveGame::save_again));
        self.is_retrying = !(self.save().is_ok() && has_record);
        if !self.is_retrying {
            self.announce(Notice::TableSavedAgain);
            self.wake();
        }
        self.is_retrying
    }

    fn save(&self) -> Result<(), FileError> {
        let member = |member: &Member| SavedMember {
            names: member.names.clone(),
            code: member.codes()[0].text.clone(),
            later_codes: member.codes()[1..].iter().map(|code| code.text.clone()).collect(),
            tenures: member.tenures.clone(),
            seats: SeatSet::NONE,
        };
        let game = |game: &Session| {
            let live = game.lock();
            let record = self.service.to_saved(live.path()?)?;
            Some(SavedGame { record, seed: live.header().seed?.to_string() })
        };
        let saved_game = self.game.as_deref().and_then(game);
        let next = match (&self.game, &saved_game) {
            (None, _) => Some(self.setup.clone()),
            // A game that has no file is lost in a restart, but its players are not.
            (Some(game), None) => Some(self.setup_after(game)),
            (Some(_), Some(_)) => None,
        };
        let table = SavedTable {
            format: FORMAT,
            members: self.members.iter().map(member).collect(),
            choice: self.choice.clone(),
            hints: self.hints,
            guarded: self.needs_approval,
            game: saved_game,
            next: next.as_ref().map(SavedPlayers::of),
            bots: Vec::new(),
            series: Default::default(),
            last_game: self
                .last_game
                .as_ref()
                .and_then(|last| self.service.to_saved(last.path.as_ref()?)),
        };
        self.service.state.save_table(self.number, &table)
    }

    /// Saves the table and closes its record, as the server stops. Returns whether a game is unfinished.
    pub fn save_and_close(&self) -> Result<bool, FileError> {
        let playing = self.is_playing();
        let unsaved = self.game.as_ref().and_then(|game| {
            game.close();
            game.lock().unsaved().cloned()
        });
        if self.number == OWN_TABLE && !playing && self.members.len() == 1 {
            self.service.state.forget_table(OWN_TABLE);
        } else {
            self.save()?;
            if let Some(error) = unsaved {
                return Err(error);
            }
        }
        Ok(playing)
    }

    /// Fills a new room from its saved state. Every member starts as away.
    pub fn restore(&mut self, saved: SavedTable) -> Result<(), RestoreError> {
        let now = self.service.clock.now();
        for member in &saved.members {
            let names = member
                .names
                .iter()
                .map(|name| text::stored_name(name))
                .collect::<Result<_, _>>()?;
            let codes = [&member.code].into_iter().chain(&member.later_codes);
            let codes = codes.map(|code| code.clone().into()).collect();
            self.members.push(Member::restored(names, codes, member.tenures.clone(), now));
        }
        self.setup = saved.players(&self.service.policy.setup)?;
        self.hints = saved.hints;
        self.needs_approval = saved.guarded;
        self.adopt(saved.choice.clone())?;
        // The table can go on without a record that has since been deleted.
        self.last_game = saved.last_game.as_ref().and_then(|saved| {
            let path = self.service.saved_record(saved);
            let analysis = Analysis::new(Record::open(&path).ok()?, false, WaitForSolver::No);
            Some(LastGame { analysis, path: Some(path) })
        });
        let Some(game) = &saved.game else {
            self.follow_record();
            return Ok(());
        };
        let series = self.setup.series.clone();
        let session = self.resume(game)?;
        if saved.format < FORMAT_WITH_TENURES {
            self.take_up_earlier_format(&session, &saved, &series);
        }
        // The server may have stopped after the record got a removal, and before the table's file did.
        let removed = session.lock().record().removed_since(0);
        self.members.retain(|member| !removed.iter().any(|seat| member.seats().has(*seat)));
        self.needs_approval |= !removed.is_empty();
        self.drop_absent_watchers();
        Ok(())
    }

    /// Resumes the table's saved game.
    fn resume(&mut self, game: &SavedGame) -> Result<Arc<Session>, RestoreError> {
        let resumed = Resumed::open(&self.service.saved_record(&game.record))?;
        let seed = game.seed.parse::<Seed>()?;
        if resumed.record.header.hash != Some(seed.hash()) {
            return Err(RestoreError::WrongRecord(resumed.path().into()));
        }
        let programs =
            Programs::for_game(&resumed.record.header, &self.service.policy.setup.bots())?;
        let (mut record, saver, torn) = resumed.begin()?;
        let is_revealed = record.header.seed.replace(seed).is_some();
        record.holds_seed_back = record.header.dice.is_real() && !is_revealed;
        let first = if is_revealed { String::new() } else { record.closing_lines() };
        let mut live = LiveGame::new(record).saved(Ok(saver), &first);
        if is_revealed {
            // With real dice a win can be taken back, and the dice to come must not be known then.
            let dice = live.record().dice(&Seed::or_random(None).map_err(SetupError::from)?);
            live = live.with_dice(dice);
        }
        live.note(torn.map(Notice::HalfWritten));
        Ok(self.start_session(live, programs))
    }

    /// Up to format 3, a table's file had the last word on the seats, the removals and the series. This
    /// gives the members their tenures, and writes the rest in the record.
    fn take_up_earlier_format(&mut self, game: &Session, saved: &SavedTable, series: &Series) {
        let header = game.lock().header().clone();
        let tenures = header.tenures();
        let mut unheld: SeatSet = header.people().collect();
        for (member, SavedMember { seats, .. }) in self.members.iter_mut().zip(&saved.members) {
            let is_theirs = |tenure: &Tenure| tenure.is_current && seats.has(tenure.seat);
            member.tenures = tenures.iter().positions(is_theirs).collect();
            unheld = unheld.minus(*seats);
        }
        self.follow_record();
        self.forfeit(unheld);
        for name in series.winners.iter().chain(&header.series) {
            self.set_earlier_wins(name, series.wins(name));
        }
    }
}
