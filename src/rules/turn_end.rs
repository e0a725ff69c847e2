//! What follows the end of a turn. The game, the solvers, the AIs and the narration all ask here.

use super::{AfterTurn, Event, Points, Scorepad, Seat, Settings};

/// How a turn, or a steal, ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnEnd {
    Stay(Points),
    /// A stay whose dice are not known, so that nobody can carry on with them.
    Written(Points),
    Steal(Points),
    /// A throw of this many `dice` had nothing to keep. If the `owner` of the `pot` is another
    /// seat, the throw was a failed steal.
    Farkle {
        owner: Seat,
        pot: Points,
        dice: usize,
    },
    /// A farkle in which dice scored, but every keep would pass an exact target. The pot is not offered.
    Overshot {
        pot: Points,
        dice: usize,
    },
    Forfeit,
    /// The seat has been taken out of the game already.
    Removed,
}

impl Scorepad {
    /// Updates the scorepad for the way that `seat` ended its turn or steal, and returns who acts next.
    #[inline]
    pub(crate) fn settle(
        &mut self,
        rules: &Settings,
        seat: Seat,
        ending: TurnEnd,
        on_event: &mut impl FnMut(Event),
    ) -> AfterTurn {
        match ending {
            TurnEnd::Stay(pot) | TurnEnd::Written(pot) => {
                let got_in = !self.is_in(seat);
                self.bank(seat, pot);
                on_event(Event::Stayed { seat, pot, score: self.scores()[seat], got_in });
                let next = self.end_turn(rules, seat, on_event);
                let is_in = self.is_in(next.seat()) || !rules.being_in_matters();
                let open =
                    rules.piggyback && ending == TurnEnd::Stay(pot) && self.leader().is_none();
                return match next {
                    AfterTurn::Turn(seat) if open && is_in => AfterTurn::Carry(seat),
                    next => next,
                };
            }
            TurnEnd::Steal(pot) => {
                self.bank(seat, pot);
                on_event(Event::Stole { seat, pot, score: self.scores()[seat] });
                if self.scores()[seat] < rules.target_score() {
                    return AfterTurn::Turn(seat);
                }
            }
            TurnEnd::Farkle { owner, pot, dice } => {
                on_event(if seat == owner {
                    Event::Farkled { seat, pot }
                } else {
                    Event::StealFailed { seat }
                });
                return self.farkle(rules, seat, owner, pot, dice, on_event);
            }
            TurnEnd::Overshot { pot, dice } => {
                on_event(Event::Farkled { seat, pot });
                return self.farkle(rules, seat, seat, 0, dice, on_event);
            }
            TurnEnd::Forfeit => {
                self.forfeit(seat);
                on_event(Event::Forfeited { seat });
            }
            TurnEnd::Removed => {}
        }
        self.end_turn(rules, seat, on_event)
    }

    /// Settles a farkle, in this order: the penalties, the check for a winner, then the offer or the reset.
    fn farkle(
        &mut self,
        rules: &Settings,
        seat: Seat,
        owner: Seat,
        pot: Points,
        dice: usize,
        on_event: &mut impl FnMut(Event),
    ) -> AfterTurn {
        if dice == rules.dice {
            self.farkle_out(rules, seat, on_event);
        }
        if seat == owner {
            self.count_farkle(rules, seat, on_event);
        }
        let next = self.end_turn(rules, seat, on_event);
        let open = rules.steal && pot > 0 && self.leader().is_none();
        match next {
            AfterTurn::Turn(seat) if open && seat == owner && rules.reset => {
                on_event(Event::Reset { seat, before: self.scores().to_vec() });
                self.reset(rules);
            }
            AfterTurn::Turn(seat) if open && seat != owner => {
                let Some(out) = [owner, seat].into_iter().find(|seat| !self.is_in(*seat)) else {
                    on_event(Event::Offered { seat, pot, dice });
                    return AfterTurn::Offer(seat);
                };
                on_event(Event::NoOffer { seat: out, pot });
            }
            _ => {}
        }
        next
    }
}
