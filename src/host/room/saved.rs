//! Saving a table to its state file, and restoring it.

use std::time::Duration;

use super::{LastGame, Member, OWN_TABLE, Room, SharedRoom};
use crate::ai::{Bot, Kind};
use crate::coach::Analysis;
use crate::files::FileError;
use crate::host::error::RestoreError;
use crate::host::state::{FORMAT, SavedGame, SavedMember, SavedTable};
use crate::notice::Notice;
use crate::record::{Record, Resumed};
use crate::session::{LiveGame, Session};
use crate::setup::{Entrant, Programs};
use crate::solver::WaitForSolver;
use crate::table::Seed;
use crate::text;

/// How often a save that failed is tried again.
const RETRY: Duration = Duration::from_millis(250);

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
            seats: member.seats,
        };
        let game = |game: &Session| {
            let live = game.lock();
            let record = self.service.to_saved(live.path()?)?;
            Some(SavedGame { record, seed: live.header().seed?.to_string() })
        };
        let table = SavedTable {
            format: FORMAT,
            members: self.members.iter().map(member).collect(),
            bots: self.setup.bots().iter().map(|bot| bot.word().to_owned()).collect(),
            choice: self.choice.clone(),
            hints: self.hints,
            guarded: self.needs_approval,
            game: self.game.as_deref().and_then(game),
            series: self.series.clone(),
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
            self.save().and(unsaved.map_or(Ok(()), Err))?;
        }
        Ok(playing)
    }

    /// Fills a new room from its saved state. Every member starts as away.
    pub fn restore(&mut self, saved: SavedTable) -> Result<(), RestoreError> {
        let now = self.service.clock.now();
        for SavedMember { names, code, later_codes, seats } in saved.members {
            // A watcher has no place to come back to, as after any lost connection.
            if saved.game.is_some() && seats.is_empty() && !self.is_owner(self.members.len()) {
                continue;
            }
            let names =
                names.iter().map(|name| text::stored_name(name)).collect::<Result<_, _>>()?;
            let codes = [code].into_iter().chain(later_codes).map(Into::into).collect();
            self.members.push(Member::restored(names, codes, seats, now));
        }
        let given = self.setup.bots();
        let mut commands = given.iter().filter(|bot| matches!(bot, Bot::Exec(_))).cloned();
        let bot =
            |kind: &String| kind.parse::<Kind>().map(Bot::BuiltIn).ok().or_else(|| commands.next());
        self.setup.seats = saved.bots.iter().filter_map(bot).map(Entrant::ai).collect();
        (self.hints, self.needs_approval) = (saved.hints, saved.guarded);
        self.adopt(saved.choice)?;
        self.series = saved.series;
        // The table can go on without a record that has since been deleted.
        self.last_game = saved.last_game.and_then(|saved| {
            let path = self.service.saved_record(&saved);
            let analysis = Analysis::new(Record::open(&path).ok()?, false, WaitForSolver::No);
            Some(LastGame { analysis, path: Some(path) })
        });
        saved.game.map_or(Ok(()), |game| self.resume(&game, &given))
    }

    /// Resumes the table's saved game. `given` supplies the commands of any `exec:` bots.
    fn resume(&mut self, game: &SavedGame, given: &[Bot]) -> Result<(), RestoreError> {
        let resumed = Resumed::open(&self.service.saved_record(&game.record))?;
        let seed = game.seed.parse::<Seed>()?;
        if resumed.record.header.hash != Some(seed.hash()) {
            return Err(RestoreError::WrongRecord(resumed.path().into()));
        }
        let programs = Programs::for_game(&resumed.record.header, given)?;
        let (mut record, saver, torn) = resumed.begin()?;
        // A record that was begun by release 2 does not hold its series.
        record.header.series = self.series.winners();
        let revealed = record.header.seed.replace(seed).is_some();
        let first = if revealed { String::new() } else { record.closing_lines() };
        self.start_session(
            record,
            Ok(saver),
            programs,
            &first,
            torn.then_some(Notice::HalfWritten),
        );
        Ok(())
    }
}
