//! Checking an entry that is written by hand, and what it does to a game.

use super::game::TurnPhase;
use super::{
    AfterTurn, Amendment, Entry, Event, Game, Points, Refusal, Score, Seat, TurnEnd, as_score,
};

impl Game {
    /// Checks an entry against the rules that can be applied without knowing the dice.
    pub(super) fn check_entry(&self, entry: Entry) -> Result<(), Refusal> {
        let rules = self.rules.settings();
        let pad = &self.pad;
        match (entry, self.phase) {
            (Entry::End(winner), _) => self.check_end(winner),
            (
                Entry::Score(..)
                | Entry::NotIn(..)
                | Entry::Amend(_)
                | Entry::Reset
                | Entry::ResetFor(_),
                TurnPhase::Thrown(..),
            ) => Err(Refusal::MidThrow),
            (Entry::Stole(_), TurnPhase::Thrown(..)) => Err(Refusal::NoOffer),
            (Entry::Stole(pot), _) => self.check_steal(pot),
            (Entry::Score(seat, score) | Entry::NotIn(seat, score), _) => {
                self.check_correction(seat, score)
            }
            (Entry::Reset | Entry::Amend(_), TurnPhase::Offer { .. }) => {
                Err(Refusal::AnswerTheOffer)
            }
            (Entry::FarkledOut, _) if rules.penalty == 0 => {
                Err(Refusal::NoSuchRule("penalty for farkling out"))
            }
            (Entry::Reset | Entry::ResetFor(_), _) if !rules.has_resets() => {
                Err(Refusal::NoSuchRule("resets"))
            }
            (Entry::Reset | Entry::ResetFor(_), _) if pad.leader().is_some() => {
                Err(Refusal::NoStealsInLastRound)
            }
            (Entry::ResetFor(owner), _) if !pad.taking_turns().has(owner) => {
                Err(Refusal::NotPlaying)
            }
            (Entry::Farkle | Entry::FarkledOut | Entry::Reset | Entry::ResetFor(_), _) => Ok(()),
            (Entry::Amend(amendment), _) => self.check_amendment(amendment),
            (Entry::Banked(pot), _) => {
                self.check_written_pot(pot)?;
                self.check_bank(pot, rules.dice)
            }
        }
    }

    fn check_steal(&self, pot: Points) -> Result<(), Refusal> {
        if !self.rules.settings().steal {
            Err(Refusal::NoSuchRule("steals"))
        } else if self.pad.leader().is_some() {
            Err(Refusal::NoStealsInLastRound)
        } else if !self.pad.is_in(self.seat) {
            Err(Refusal::ThiefNotIn)
        } else {
            self.check_written_pot(pot)
        }
    }

    /// A pot must hold something, and must not pass a target that has to be hit exactly.
    fn check_written_pot(&self, pot: Points) -> Result<(), Refusal> {
        if let Some(need) = self.pad.room(self.rules.settings(), self.seat)
            && pot > need
        {
            return Err(Refusal::PastTarget { pot, need });
        }
        if pot == 0 {
            return Err(Refusal::PotTooSmall { pot, need: 1 });
        }
        Ok(())
    }

    fn check_correction(&self, seat: Seat, score: Score) -> Result<(), Refusal> {
        let rules = self.rules.settings();
        // In a last round, a seat that has had its turn may really have reached the target.
        let has_had_last_turn = self.pad.leader().is_some() && !self.pad.is_owed_a_turn(seat);
        if !self.pad.is_playing(seat) {
            Err(Refusal::NotPlaying)
        } else if score < rules.lowest_score {
            Err(Refusal::TooLow(rules.lowest_score))
        } else if score >= rules.target_score() && !has_had_last_turn {
            Err(Refusal::AtTarget)
        } else {
            Ok(())
        }
    }

    fn check_amendment(&self, amendment: Amendment) -> Result<(), Refusal> {
        let Amendment { seat, round, change, is_wiped, .. } = amendment;
        let rules = self.rules.settings();
        if !self.pad.is_playing(seat) {
            return Err(Refusal::NotPlaying);
        }
        if u64::from(round) > self.round() {
            return Err(Refusal::NoSuchRound);
        }
        if is_wiped {
            return Ok(());
        }
        if self.pad.score(seat).saturating_add(change.into()) < rules.lowest_score {
            return Err(Refusal::TooLow(rules.lowest_score));
        }
        if let Some(need) = self.pad.room(rules, seat)
            && Score::from(change) > as_score(need)
        {
            return Err(Refusal::PastTarget { pot: change.unsigned_abs().into(), need });
        }
        Ok(())
    }

    fn check_end(&self, winner: Seat) -> Result<(), Refusal> {
        let highest = self.pad.highest();
        if highest.is_empty() {
            Err(Refusal::NobodyHasScored)
        } else if !highest.has(winner) {
            Err(Refusal::NotTheHighest)
        } else {
            Ok(())
        }
    }

    fn reset_for(&mut self, owner: Seat, on_event: &mut impl FnMut(Event)) {
        on_event(Event::Reset { seat: owner, before: self.pad.scores().to_vec() });
        self.pad.reset(self.rules.settings());
        // Those between have failed to steal, and so have had their turns.
        if owner != self.seat {
            self.count_round(owner);
        }
        self.begin(owner, on_event);
    }

    /// A score that now reaches the target counts as if the turn before this one had reached it.
    fn amend(&mut self, amendment: Amendment, on_event: &mut impl FnMut(Event)) {
        let Amendment { seat, round, change, is_wiped, leaves_out } = amendment;
        let rules = self.rules.settings();
        let before = self.pad.score(seat);
        let pad = &mut self.pad;
        let score = if is_wiped { before } else { before.saturating_add(change.into()) };
        let is_in = !leaves_out && (pad.is_in(seat) || (score > before && score > 0));
        pad.correct(seat, score, is_in);
        on_event(Event::Amended {
            seat,
            round: round.into(),
            change: change.into(),
            score,
            is_wiped,
        });
        if pad.leader().is_some() {
            pad.reconsider_last_round(rules, self.seat);
        } else if score >= rules.target_score() {
            let next = pad.end_turn(rules, pad.before(self.seat), on_event);
            if next.seat() != self.seat && !matches!(next, AfterTurn::Won(_)) {
                self.count_round(next.seat());
            }
            self.go_on(next, on_event);
        }
    }

    pub(super) fn write(&mut self, entry: Entry, on_event: &mut impl FnMut(Event)) {
        if entry.is_turn() && self.offer().is_some() {
            on_event(Event::Passed { seat: self.seat, pot: self.pot });
        }
        match entry {
            Entry::Banked(pot) => self.end(TurnEnd::Written(pot), on_event),
            Entry::Farkle => {
                self.end(TurnEnd::Farkle { owner: self.seat, pot: 0, dice: 0 }, on_event);
            }
            Entry::FarkledOut => {
                let dice = self.rules.settings().dice;
                self.end(TurnEnd::Farkle { owner: self.seat, pot: 0, dice }, on_event);
            }
            Entry::Stole(pot) => self.end(TurnEnd::Steal(pot), on_event),
            Entry::Reset => self.reset_for(self.seat, on_event),
            Entry::ResetFor(owner) => self.reset_for(owner, on_event),
            Entry::End(winner) => {
                on_event(Event::Ended { seat: winner });
                self.go_on(AfterTurn::Won(winner), on_event);
            }
            Entry::Amend(amendment) => self.amend(amendment, on_event),
            Entry::Score(seat, score) | Entry::NotIn(seat, score) => {
                let before = self.pad.score(seat);
                let is_in =
                    matches!(entry, Entry::Score(..)) && (score > 0 || self.pad.is_in(seat));
                on_event(Event::Corrected { seat, before, score });
                self.pad.correct(seat, score, is_in);
                if before.max(score) >= self.rules.settings().target_score() {
                    self.pad.reconsider_last_round(self.rules.settings(), self.seat);
                }
            }
        }
    }
}
