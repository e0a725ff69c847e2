//! What is written on the scorepad by hand, when the dice are real and nobody types their faces.

use super::game::TurnPhase;
use super::{Event, Game, Points, Refusal, Score, Seat, TurnEnd};

/// A line on the scorepad that no throw accounts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Entry {
    /// The turn banked these points, whatever was thrown in it so far.
    Banked(Points),
    /// The turn ended in a farkle. Its dice and its pot are not known, so it is not farkling out,
    /// and nothing is offered.
    Farkle,
    /// A seat's score is put right. One above 0 puts the seat in. The turn goes on.
    Score(Seat, Score),
    /// As `Score`, and the seat is not in.
    NotIn(Seat, Score),
}

impl Game {
    /// Holds an entry to those rules that need no dice.
    pub(super) fn check_entry(&self, entry: Entry) -> Result<(), Refusal> {
        let (rules, pad) = (self.rules.settings(), &self.pad);
        match (entry, self.phase) {
            (Entry::Score(..) | Entry::NotIn(..), TurnPhase::Thrown(..)) => Err(Refusal::MidThrow),
            (Entry::Score(seat, score) | Entry::NotIn(seat, score), _) => {
                match score {
                    _ if !pad.is_playing(seat) => Err(Refusal::NotPlaying),
                    score if score < rules.lowest_score => Err(Refusal::TooLow(rules.lowest_score)),
                    // A turn of the last round that is over can have reached the target.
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

    pub(super) fn write(&mut self, entry: Entry, tell: &mut impl FnMut(Event)) {
        match entry {
            Entry::Banked(pot) => self.end(TurnEnd::Written(pot), tell),
            Entry::Farkle => self.end(TurnEnd::Farkle { owner: self.seat, pot: 0, dice: 0 }, tell),
            Entry::Score(seat, score) | Entry::NotIn(seat, score) => {
                let before = self.pad.score(seat);
                let is_in =
                    matches!(entry, Entry::Score(..)) && (score > 0 || self.pad.is_in(seat));
                tell(Event::Corrected { seat, before, score });
                self.pad.correct(seat, score, is_in);
                if before.max(score) >= self.rules.settings().target_score() {
                    self.pad.reconsider_last_round(self.rules.settings(), self.seat);
                }
            }
        }
    }
}
