//! The state behind a session's lock.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::attendance::Attendance;
use super::notes::Notes;
use super::saving::Saving;
use super::{AbsenceLimits, Clock, Halt, NewNames, News, Note, Pace, PlayError, Presence, Told};
use crate::files::FileError;
use crate::record::{
    Assist, Change, ChangeError, Header, PeopleChange, PeopleError, Record, Saver, WriteError,
    Written,
};
use crate::rules::{Dice, Game, Refusal, Seat, SeatSet};
use crate::session::{Notice, Waker};
use crate::store::Speed;
use crate::table::{Decision, DiceSource, Seed, Step, Table, TableError, View};

/// The most steps in a hosted game, which bounds its record.
const HOSTED_STEPS: usize = 100_000;

/// An event that a hosted game sends to its server. The game's lock is held, so the receiver must not block
/// or take the room's lock.
pub(crate) enum GameUpdate<'a> {
    Won(&'a str),
    /// The record has been saved after a failure or the loss of its file, perhaps at another path.
    Resaved,
}

type Listener = Box<dyn Fn(GameUpdate) + Send>;

pub(crate) struct LiveGame {
    /// A full screen draws from a handle on this, so the next step may have to copy it.
    record: Arc<Record>,
    dice: Box<dyn DiceSource>,
    /// Whether the game ends here, though nobody has won.
    ends_early: Box<dyn Fn(&Record) -> bool + Send>,
    saving: Saving,
    new_names: Option<NewNames>,
    notes: Notes,
    pub(super) attendance: Attendance,
    pub(super) clock: Clock,
    pub(super) pace: Pace,
    pub(super) wakers: Vec<Waker>,
    pub(super) halted: Option<Halt>,
    server: Option<Listener>,
    /// How many steps the record had when the session began.
    resumed_at: usize,
    /// Goes up with every step, change and undo, and when the game is ended early. A rename does not change it.
    version: u64,
}

impl LiveGame {
    /// A game that is not saved. A record with no seed, such as a finished or a posed one, gets a fixed seed.
    pub fn new(record: Record) -> Self {
        Self {
            dice: record.dice(&record.header.seed.unwrap_or(Seed::from(0))),
            ends_early: Box::new(|_| false),
            saving: Saving::default(),
            new_names: None,
            notes: Notes::default(),
            attendance: Attendance::default(),
            clock: Clock::default(),
            pace: Pace::new(Speed::Instant),
            wakers: Vec::new(),
            halted: None,
            server: None,
            resumed_at: record.history.len(),
            version: 0,
            record: Arc::new(record),
        }
    }

    /// Gives the game a file to save to, or the reason that it has none. The lines in `first` are written
    /// at once.
    pub fn saved(mut self, saver: Result<Saver, FileError>, first: &str) -> Self {
        self.saving = Saving::new(saver);
        self.note(self.unsaved().cloned().map(Notice::Unsaved));
        self.save(first, false);
        self
    }

    /// For a record that has been given new names, which its file does not have.
    pub fn with_new_names(self, new_names: NewNames) -> Self {
        Self { new_names: Some(new_names), ..self }
    }

    /// Makes this a hosted game. `server` is called with each `GameUpdate`.
    pub fn hosted(
        mut self,
        absence_limits: AbsenceLimits,
        clock: Clock,
        server: impl Fn(GameUpdate) + Send + 'static,
    ) -> Self {
        self.attendance.absence_limits = Some(absence_limits);
        self.pace.since = clock.now();
        self.clock = clock;
        self.server = Some(Box::new(server));
        // The server's state files will refer to the record, so the record must reach the disk first.
        self.save("", true);
        self
    }

    /// A scorepad has nothing to show between two entries, so it is always instant.
    pub fn set_speed(&mut self, speed: Speed) {
        self.pace.speed = if self.header().is_scorepad() { Speed::Instant } else { speed };
    }

    pub fn at_speed(mut self, speed: Speed) -> Self {
        self.set_speed(speed);
        self
    }

    /// Takes the game's dice from `source` instead of from its seed.
    pub fn with_dice(self, source: impl DiceSource + 'static) -> Self {
        Self { dice: Box::new(source), ..self }
    }

    /// Has the game [finish](Self::finish) after the first step at which `ends` holds.
    pub fn until(self, ends: impl Fn(&Record) -> bool + Send + 'static) -> Self {
        Self { ends_early: Box::new(ends), ..self }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The record as it is now, to read without the lock.
    pub fn shared_record(&self) -> Arc<Record> {
        self.record.clone()
    }

    fn record_mut(&mut self) -> &mut Record {
        Arc::make_mut(&mut self.record)
    }

    pub fn header(&self) -> &Header {
        &self.record.header
    }

    pub fn view(&self) -> &View {
        self.record.view()
    }

    pub fn game(&self) -> &Game {
        self.record.game()
    }

    pub fn steps(&self) -> usize {
        self.record.history.len()
    }

    pub fn is_hosted(&self) -> bool {
        self.attendance.absence_limits.is_some()
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// Ends the game where it stands, with no winner.
    pub fn finish(&mut self) {
        self.halted = Some(Halt::Finished);
        self.moved();
    }

    /// The game's file. It holds the whole game only if [`Self::unsaved`] is `None`.
    pub fn path(&self) -> Option<&Path> {
        self.saving.path()
    }

    /// Why the game is not being saved.
    pub fn unsaved(&self) -> Option<&FileError> {
        self.saving.failure()
    }

    pub fn halted(&self) -> Option<&Halt> {
        self.halted.as_ref()
    }

    /// Whether nothing more will be played.
    pub fn is_over(&self) -> bool {
        self.game().winner().is_some() || self.halted.is_some()
    }

    /// Whether the game is waiting for a move from a person who is present and has not run out of time.
    pub fn awaits_person(&self) -> bool {
        let game = self.game();
        !self.is_over()
            && !game.is_waiting()
            && self.header().is_person(game.seat())
            && self.is_attended()
    }

    /// No AI can throw someone's real dice, so their seat is always waited for.
    fn is_attended(&self) -> bool {
        self.view().by_hand() || self.attendance.attends(self.game())
    }

    /// Whether a hosted game waits, and costs nothing meanwhile, because its people have all gone. If only
    /// AIs are left in it, they play for whoever watches.
    pub fn is_deserted(&self) -> bool {
        if !self.is_hosted() {
            false
        } else if self.header().people().any(|seat| self.game().scorepad().is_playing(seat)) {
            self.header().people().all(|seat| self.presence(seat) != Presence::Here)
        } else {
            !self.attendance.is_watched
        }
    }

    pub fn set_watched(&mut self, is_watched: bool) {
        self.attendance.is_watched = is_watched;
    }

    pub fn presence(&self, seat: Seat) -> Presence {
        self.attendance.of(seat)
    }

    pub fn set_presence(&mut self, seats: SeatSet, presence: Presence) {
        self.attendance.set(seats, presence);
        // A turn timer starts afresh for someone who has just come back to their turn.
        if seats.has(self.game().seat()) {
            self.pace.restart(self.clock.now());
        }
    }

    /// How long until an AI plays for the person in `seat`, because they are away or the turn timer is
    /// running. `None` if no such countdown is running.
    pub fn time_left(&self, seat: Seat) -> Option<Duration> {
        let absence_limits = self.attendance.absence_limits?;
        if self.is_over() || self.game().is_waiting() || self.header().dice.is_real() {
            return None;
        }
        let is_up = seat == self.game().seat() && self.awaits_person();
        Some(self.clock.until(match self.presence(seat) {
            Presence::Away(since) => since + absence_limits.away,
            _ => self.pace.since + absence_limits.turn.filter(|_| is_up)?,
        }))
    }

    /// Hands the seat to act to an AI, and tells the table.
    pub(super) fn stand_in(&mut self) {
        let seat = self.game().seat();
        let notice =
            if self.presence(seat) == Presence::Here { Notice::TimeUp } else { Notice::PlayedByAi };
        self.note(notice(self.header().name(seat).into()));
        self.attendance.stand_in(self.record.game());
    }

    pub fn note(&mut self, notice: impl Into<Option<Notice>>) {
        if let Some(notice) = notice.into() {
            self.notes.push(self.steps(), notice);
        }
    }

    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Note> + Clone {
        self.notes.iter()
    }

    /// Where to begin telling the game to someone who has just come. At this keyboard an AI may have
    /// moved already, so only what was in the file counts as having happened before.
    pub fn recap(&self) -> Told {
        self.notes.recap(if self.is_hosted() { self.steps() } else { self.resumed_at })
    }

    /// What has not been told yet, with at most `most` moments. It then counts as told.
    pub fn news(&self, told: &mut Told, most: usize) -> Vec<News> {
        self.notes.news(&self.record.history, told, most)
    }

    pub(super) fn wake_all(&self) {
        self.wakers.iter().for_each(Waker::wake);
    }

    /// Plays a decision and saves it. In a game with real dice, `typed` holds the faces that were thrown.
    pub fn play(&mut self, decision: Decision, typed: Option<Dice>) -> Result<(), PlayError> {
        let dice = self.view().check(decision)?;
        let step = match (typed, self.view().by_hand()) {
            (Some(throw), true) => Step::new(decision.mv, throw),
            (Some(_), false) => return Err(PlayError::ProgramThrows),
            (None, true) if dice > 0 => return Err(PlayError::FacesNeeded),
            (None, _) => Table::resume(self.view().clone(), &mut *self.dice).play(decision)?,
        };
        let lines = self.record.lines_for(step);
        let before = self.game().clone();
        self.record_mut().push(step)?;
        self.follow(&before, &lines);
        Ok(())
    }

    /// Writes on the scorepad, and saves that.
    pub fn write(&mut self, written: Written) -> Result<(), WriteError> {
        let before = self.game().clone();
        self.record_mut().write(written)?;
        self.follow(&before, &written.lines(&before));
        Ok(())
    }

    /// Changes an earlier entry, and saves that. The table is told in these `words`.
    pub fn change(&mut self, change: Change, words: String) -> Result<(), ChangeError> {
        let changed = self.record.changed(change)?;
        let before = std::mem::replace(&mut self.record, Arc::new(changed));
        self.notes.push_rewrite(before.history.len(), self.steps(), Notice::Rewrite(words));
        self.follow(before.game(), &change.line());
        Ok(())
    }

    /// Takes back the last `count` steps and changes, and saves that. The table is told in these `words`.
    /// Anyone who was removed from a hosted table meanwhile stays removed.
    pub fn take_back(&mut self, count: usize, words: String) {
        let before = self.game().clone();
        let steps = self.steps();
        let removed = self.record.removed_since(steps.saturating_sub(count));
        let taken = (0..count).take_while(|_| self.record_mut().take_back()).count();
        self.notes.push_rewrite(steps, self.steps(), Notice::Rewrite(words));
        let mut lines = "undo\n".repeat(taken);
        if self.is_hosted() {
            for removal in removed.into_iter().map(PeopleChange::Remove) {
                // It is refused if the seat is out already, or the game is over.
                if self.record_mut().change_people(&removal).is_ok() {
                    lines += &removal.line();
                }
            }
        }
        self.follow(&before, &lines);
    }

    /// Saves the lines that have led from the game `before` to this one, and does all that follows.
    fn follow(&mut self, before: &Game, lines: &str) {
        let has_just_ended = before.winner().is_none() && self.game().winner().is_some();
        if has_just_ended {
            self.record_mut().header.ended = Some(crate::text::precise_local_time());
        }
        let closing = if has_just_ended { self.record.closing_lines() } else { String::new() };
        self.save(&format!("{lines}{closing}"), false);
        self.moved();
        if (self.ends_early)(&self.record) {
            self.finish();
        }
        let among_bots = self.header().people().next().is_none();
        if self.awaits_person() || (among_bots && self.game().seat() != before.seat()) {
            self.pace.hurried = false;
        }
        if self.is_hosted() && self.steps() >= HOSTED_STEPS && !self.is_over() {
            self.halted = Some(Halt::TooLong(HOSTED_STEPS));
        }
        let new_winner = self.game().winner().filter(|winner| Some(*winner) != before.winner());
        if let Some((winner, server)) = new_winner.zip(self.server.as_ref()) {
            server(GameUpdate::Won(self.header().name(winner)));
        }
    }

    /// Changes who plays, and saves the change.
    pub fn change_people(&mut self, change: &PeopleChange) -> Result<(), PeopleError> {
        if self.halted.is_some() {
            return Err(TableError::from(Refusal::GameOver).into());
        }
        if let PeopleChange::Join { .. } | PeopleChange::Replace(..) | PeopleChange::Rename(..) =
            change
            && let Some(new_names) = self.new_names.take()
        {
            let lines = new_names.write_into(self.record_mut());
            self.save(&lines, false);
            if self.unsaved().is_none() {
                (new_names.on_written)();
            }
        }
        let old_names: Vec<String> = self.record.names().map(String::from).collect();
        let before = self.game().clone();
        self.record_mut().change_people(change)?;
        match *change {
            PeopleChange::Rename(seat, ref new) => {
                self.save(&change.line(), false);
                self.note(Notice::Renamed { old: old_names[seat].clone(), new: new.clone() });
            }
            PeopleChange::EarlierWins { .. } => self.save(&change.line(), false),
            PeopleChange::Join { .. }
            | PeopleChange::Replace(..)
            | PeopleChange::SitOut(_)
            | PeopleChange::SitIn(_)
            | PeopleChange::Remove(_) => self.follow(&before, &change.line()),
        }
        match *change {
            PeopleChange::Join { .. } => self.attendance.arrive(Seat::new(old_names.len())),
            PeopleChange::Replace(seat, _) => self.attendance.arrive(seat),
            _ => {}
        }
        if self.is_hosted() {
            // The server's file for the table is written next, and counts on this.
            self.save("", true);
        }
        Ok(())
    }

    /// Writes any seed that has been held back, now that the game is being left.
    fn reveal_seed(&mut self) {
        if self.record.holds_seed_back {
            self.record_mut().holds_seed_back = false;
            let seed = self.record.revealed().map(|seed| format!("seed {seed}\n"));
            self.save(&seed.unwrap_or_default(), false);
        }
    }

    /// Notes in the record that the seat to act was shown advice, unless that seat has no choice to make.
    pub fn assist(&mut self, assist: Assist) {
        let has_choice = self.game().has_choice() || self.view().has_a_prayer();
        if has_choice && self.record_mut().assist(assist) {
            self.save(assist.line(), false);
        }
    }

    fn moved(&mut self) {
        self.version += 1;
        self.pace.restart(self.clock.now());
    }

    fn save(&mut self, lines: &str, sync: bool) {
        let notice = self.saving.save(lines, sync);
        if let (Some(Notice::Rewritten(..) | Notice::SavedAgain(_)), Some(server)) =
            (&notice, &self.server)
        {
            server(GameUpdate::Resaved);
        }
        self.note(notice);
    }

    /// Tries again to write whatever could not be saved. Returns whether the file holds the whole game.
    pub fn save_again(&mut self) -> bool {
        self.save("", false);
        self.unsaved().is_none()
    }

    pub(super) fn close(&mut self) -> Option<Notice> {
        self.reveal_seed();
        self.halted = Some(Halt::Closed);
        self.saving.close()
    }

    pub(super) fn is_closed(&self) -> bool {
        self.halted == Some(Halt::Closed)
    }
}
