//! Banked scores, and all that changes them.

use super::{Event, Next, Points, Refusal, Settings, Shortfall};

/// The most seats at a table.
pub const MAX_SEATS: usize = 32;

/// Each seat's banked score, who is in, and who has left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scorepad {
    scores: [Points; MAX_SEATS],
    seats: usize,
    // Sets of seats, one bit each.
    marked_in: u32,
    playing: u32,
    owed_a_turn: u32,
    /// Once the target is reached, the seat to beat.
    leader: Option<usize>,
}

impl Scorepad {
    /// A scorepad with a score and whether the player is in, for each of 2 to 32 seats.
    pub fn new(entries: &[(Points, bool)]) -> Result<Self, Refusal> {
        match entries.len() {
            2..=MAX_SEATS => Ok(Self::of(entries)),
            seats => Err(Refusal::Seats(seats)),
        }
    }

    /// As [`Self::new`], for a count of seats that is known to be right.
    pub(crate) fn of(entries: &[(Points, bool)]) -> Self {
        let seats = entries.len();
        let playing = u32::MAX >> (MAX_SEATS - seats);
        let mut pad = Self {
            scores: [0; MAX_SEATS],
            seats,
            marked_in: 0,
            playing,
            owed_a_turn: 0,
            leader: None,
        };
        for (seat, &(score, is_in)) in entries.iter().enumerate() {
            pad.scores[seat] = score;
            pad.marked_in |= u32::from(is_in) << seat;
        }
        pad
    }

    /// The banked scores, in seat order.
    pub fn scores(&self) -> &[Points] {
        &self.scores[..self.seats]
    }

    /// Whether a seat is in.
    pub fn is_in(&self, seat: usize) -> bool {
        seat < self.seats && self.marked_in >> seat & 1 == 1
    }

    /// Whether a seat is at the table and has not forfeited.
    pub fn is_playing(&self, seat: usize) -> bool {
        seat < self.seats && self.playing >> seat & 1 == 1
    }

    /// The other seats still playing, in turn order after `seat`.
    pub fn others(&self, seat: usize) -> impl Iterator<Item = usize> + Clone {
        let later = seat.saturating_add(1)..self.seats;
        later.chain(0..seat.min(self.seats)).filter(|other| self.is_playing(*other))
    }

    /// The seat to beat, once someone has reached the target.
    pub fn leader(&self) -> Option<usize> {
        self.leader
    }

    /// Whether a seat still has its turn of the last round to come or to finish.
    pub(crate) fn is_owed_a_turn(&self, seat: usize) -> bool {
        self.owed_a_turn >> seat & 1 == 1
    }

    pub(crate) fn after(&self, seat: usize) -> usize {
        self.others(seat).next().unwrap_or(seat)
    }

    pub(super) fn bank(&mut self, seat: usize, pot: Points) {
        self.scores[seat] = self.scores[seat].saturating_add(pot);
        self.marked_in |= 1 << seat;
    }

    /// Charges the penalty, and deals out what the player cannot pay.
    pub(super) fn farkle_out(
        &mut self,
        rules: &Settings,
        seat: usize,
        tell: &mut impl FnMut(Event),
    ) {
        if rules.penalty == 0 {
            return;
        }
        let paid = rules.penalty.min(self.scores[seat]);
        self.scores[seat] -= paid;
        tell(Event::FarkledOut { seat, paid });
        let (short, share) = (rules.penalty - paid, rules.shortfall_share);
        if short == 0 || rules.shortfall == Shortfall::Forgiven {
            return;
        }
        let others = Points::from(self.playing.count_ones() - 1);
        let (rounds, extra) = (short / share / others, short / share % others);
        let mut other = seat;
        for place in 0..others {
            other = self.after(other);
            let last = if place == extra { short % share } else { 0 };
            let part = share * (rounds + Points::from(place < extra)) + last;
            let before = self.scores[other];
            let gain = rules.shortfall == Shortfall::Gain;
            let score =
                if gain { before.saturating_add(part) } else { before.saturating_sub(part) };
            self.scores[other] = score;
            if score != before {
                tell(Event::Shortfall { seat: other, before, score });
            }
        }
    }

    pub(super) fn reset(&mut self, rules: &Settings) {
        let playing = self.playing;
        let scores = self.scores.iter_mut().enumerate();
        scores.filter(|(seat, _)| playing >> seat & 1 == 1).for_each(|(_, score)| *score = 0);
        if !rules.reset_leaves_in {
            self.marked_in &= !playing;
        }
    }

    pub(super) fn forfeit(&mut self, seat: usize) {
        self.playing &= !(1 << seat);
    }

    /// Ends the turn of `seat`: looks for a winner or a last round, and says who plays next.
    #[inline]
    pub(super) fn end_turn(
        &mut self,
        rules: &Settings,
        seat: usize,
        tell: &mut impl FnMut(Event),
    ) -> Next {
        if self.playing.is_power_of_two() {
            return Next::Won(self.playing.trailing_zeros() as usize);
        }
        if self.leader.is_none() && self.scores().iter().all(|score| *score < rules.target) {
            return Next::Turn(self.after(seat));
        }
        // The first of equals leads: the one who led already, or else the next after `seat`.
        let order = self.leader.into_iter().chain(self.others(seat)).chain([seat]);
        let playing = order.filter(|seat| self.is_playing(*seat));
        let best = playing.min_by_key(|seat| std::cmp::Reverse(self.scores[*seat])).unwrap_or(seat);
        if self.leader.replace(best).is_some() {
            self.owed_a_turn &= !(1 << seat);
        } else if rules.last_round {
            self.owed_a_turn = self.playing & !(1 << best);
            tell(Event::LastRound { seat: best, score: self.scores[best] });
        }
        let mut order = self.others(seat).chain([seat]);
        order.find(|seat| self.is_owed_a_turn(*seat)).map_or(Next::Won(best), Next::Turn)
    }
}
