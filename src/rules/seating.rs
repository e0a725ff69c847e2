//! Checking a change of seats, and what it does to a game.

use super::game::TurnPhase;
use super::{AfterTurn, Event, Game, MAX_SEATS, Refusal, Seat, SeatChange, TurnEnd};

impl Game {
    /// Whether fewer than two seats take turns, so that nothing can be played until one joins or sits in.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.pad.taking_turns().len() < 2 && self.winner().is_none()
    }

    /// The same game with nobody sitting out.
    pub(crate) fn with_all_sitting_in(mut self) -> Self {
        for seat in self.pad.seats() {
            self.pad.sit_in(seat);
        }
        self
    }

    pub(super) fn check_seat_change(&self, change: SeatChange) -> Result<(), Refusal> {
        let rules = self.rules.settings();
        let pad = &self.pad;
        let is_between_turns = matches!(self.phase, TurnPhase::Start | TurnPhase::Carry(..));
        // A removal can leave the game waiting in the middle of a turn.
        if !is_between_turns && !self.is_waiting() && !matches!(change, SeatChange::Remove(_)) {
            return Err(Refusal::MidTurn);
        }
        match change {
            SeatChange::Join { .. } | SeatChange::SitOut(_) if pad.leader().is_some() => {
                Err(Refusal::LastRound)
            }
            SeatChange::Join { after, score, .. } => {
                if pad.scores().len() == MAX_SEATS {
                    Err(Refusal::Seats(MAX_SEATS + 1))
                } else if after.is_some_and(|seat| !pad.is_playing(seat)) {
                    Err(Refusal::NotPlaying)
                } else if score >= rules.target_score() {
                    Err(Refusal::AlreadyWon)
                } else if score < rules.lowest_score {
                    Err(Refusal::TooLow(rules.lowest_score))
                } else {
                    Ok(())
                }
            }
            SeatChange::SitOut(seat)
            | SeatChange::SitIn(seat)
            | SeatChange::Replace { seat, .. }
            | SeatChange::Remove(seat)
                if !pad.is_playing(seat) =>
            {
                Err(Refusal::NotPlaying)
            }
            SeatChange::SitOut(seat) if pad.is_sitting_out(seat) => Err(Refusal::SittingOut),
            SeatChange::SitIn(seat) if !pad.is_sitting_out(seat) => Err(Refusal::NotSittingOut),
            SeatChange::SitOut(_)
            | SeatChange::SitIn(_)
            | SeatChange::Replace { .. }
            | SeatChange::Remove(_) => Ok(()),
        }
    }

    pub(super) fn change_seats(&mut self, change: SeatChange, on_event: &mut impl FnMut(Event)) {
        let event = match change {
            SeatChange::Join { after, score, .. } => {
                Event::Joined { seat: self.pad.join(after, score), score }
            }
            SeatChange::SitOut(seat) => {
                self.pad.sit_out(seat);
                Event::SatOut { seat }
            }
            SeatChange::SitIn(seat) => {
                self.pad.sit_in(seat);
                Event::SatIn { seat }
            }
            SeatChange::Replace { seat, .. } => {
                self.pad.sit_in(seat);
                Event::Replaced { seat }
            }
            SeatChange::Remove(seat) => return self.remove(seat, on_event),
        };
        on_event(event);
        // While the game waits, the turn stays where it is, so that a break costs nobody a turn.
        if !self.pad.taking_turns().has(self.seat) && !self.is_waiting() {
            let next = self.pad.after(self.seat);
            self.count_round(next);
            self.begin(next, on_event);
        }
    }

    fn remove(&mut self, seat: Seat, on_event: &mut impl FnMut(Event)) {
        on_event(Event::Removed { seat });
        self.pad.forfeit(seat);
        let left: Vec<Seat> = self.pad.other_scorers(seat).collect();
        if let [last] = left[..] {
            return self.go_on(AfterTurn::Won(last), on_event);
        }
        if self.pad.leader() == Some(seat) {
            self.pad.reconsider_last_round(self.rules.settings(), self.seat);
        }
        if seat == self.seat {
            self.end(TurnEnd::Removed, on_event);
        } else if self.offer() == Some(seat) {
            self.begin(self.seat, on_event);
        }
    }
}
