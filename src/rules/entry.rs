//! What is written on the scorepad by hand, when the dice are real and nobody types their faces.

use super::game::TurnPhase;
use super::{Event, Game, Points, Refusal, Score, Seat, TurnEnd};

/// A line on the scorepad that no throw accounts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Entry {
    /// The turn banked these points, whatever was thrown in it so far.
    Banked(Points),
    /// The turn ended in a farkle. Its dice and its pot are not known, so there is no penalty for
    /// farkling with all the dice, and no pot is offered to the next player.
    Farkle,
    /// Corrects a seat's score. A score above 0 also marks the seat as in. The current turn goes on.
    Score(Seat, Score),
    /// Corrects a seat's score, and marks the seat as not in.
    NotIn(Seat, Score),
}

impl Game {
    /// Checks an entry against the rules that can be applied without knowing the dice.
    pub(super) fn check_entry(&self, entry: Entry) -> Result<(), Refusal> {
        let (rules, pad) = (self.rules.settings(), &self.pad);
        match (entry, self.phase) {
            (Entry::Score(..) | Entry::NotIn(..), TurnPhase::Thrown(..)) => Err(Refusal::MidThrow),
            (Entry::Score(seat, score) | Entry::NotIn(seat, score), _) => {
                match score {
                    _ if !pad.is_playing(seat) => Err(Refusal::NotPlaying),
                    score if score < rules.lowest_score => Err(Refusal::TooLow(rules.lowest_score)),
                    // In a last round, a seat that has had its turn may really have reached the target.
                    _ if pad.leader().is_some() && !pad.is_owed_a_turn(seat) => Ok(()),
                    score if score >= rules.target_score() => Err(Refusal::AtTarget),
                    _ => Ok(()),
                }
            }
            (_, TurnPhase::Offer { .. }) => Err(Refusal::AnswerTheOffer),
            (Entry::Farkle, _) => Ok(()),
            (Entry::Banked(pot), _) => match pad.room(rules, self.seat) {
                Some(need) if pot > need => Err(Refusal::PastTarget { pot, need }),
                _ if pot == 0 => Err(Refusal::PotTooSmall { pot, need: 1 }),
                _ => self.check_bank(pot, rules.dice),
            },
        }
    }

    pub(super) fn write(&mut self, entry: Entry, on_event: &mut impl FnMut(Event)) {
        match entry {
            Entry::Banked(pot) => self.end(TurnEnd::Written(pot), on_event),
            Entry::Farkle => {
                self.end(TurnEnd::Farkle { owner: self.seat, pot: 0, dice: 0 }, on_event)
            }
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
