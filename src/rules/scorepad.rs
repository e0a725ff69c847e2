//! Banked scores, and all that changes them.

use super::{
    AfterTurn, Event, MAX_SEATS, Points, Refusal, Score, Seat, SeatSet, Settings, Shortfall,
    as_score,
};

/// Each seat's banked score, who is in, and who has left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scorepad {
    scores: [Score; MAX_SEATS],
    farkles: [u8; MAX_SEATS],
    seats: usize,
    /// The seat after each one, round the table.
    neighbours: [Seat; MAX_SEATS],
    /// The seat that begins each round.
    pub(super) first: Seat,
    marked_in: SeatSet,
    /// Those who have not forfeited.
    playing: SeatSet,
    sitting_out: SeatSet,
    /// In a last round, those whose turn is still to come or to finish.
    owed_a_turn: SeatSet,
    /// Once the target is reached, the seat to beat.
    leader: Option<Seat>,
}

impl Scorepad {
    /// A scorepad with a score and whether the player is in, for each of 2 to 32 seats.
    pub fn new(entries: &[(Score, bool)]) -> Result<Self, Refusal> {
        match entries.len() {
            2..=MAX_SEATS => Ok(Self::of(entries.iter().map(|&(score, is_in)| (score, is_in, 0)))),
            seats => Err(Refusal::Seats(seats)),
        }
    }

    /// Takes each seat's score, whether it is in, and its farkles in a row. The number of seats is not checked.
    pub(crate) fn of(entries: impl ExactSizeIterator<Item = (Score, bool, u8)>) -> Self {
        let mut pad = Self {
            scores: [0; MAX_SEATS],
            farkles: [0; MAX_SEATS],
            seats: entries.len(),
            neighbours: [Seat::FIRST; MAX_SEATS],
            first: Seat::FIRST,
            marked_in: SeatSet::NONE,
            playing: Seat::all(entries.len()).collect(),
            sitting_out: SeatSet::NONE,
            owed_a_turn: SeatSet::NONE,
            leader: None,
        };
        for (seat, (score, is_in, farkles)) in pad.seats().zip(entries) {
            pad.correct(seat, score, is_in);
            pad.farkles[seat] = farkles;
            pad.neighbours[seat] = Seat::new((seat.index() + 1) % pad.seats);
        }
        pad
    }

    /// The same seats, each with the score and the in-mark that `entry` gives, and no farkles in a row.
    pub(super) fn rewritten(&self, entry: impl Fn(Seat) -> (Score, bool)) -> Self {
        let mut pad = Self { farkles: [0; MAX_SEATS], ..self.clone() };
        for seat in self.seats() {
            let (score, is_in) = entry(seat);
            pad.correct(seat, score, is_in);
        }
        pad
    }

    pub(super) fn begun_by(self, first: Seat) -> Self {
        Self { first, ..self }
    }

    /// Every seat, by index, whether or not it is still playing.
    pub fn seats(
        &self,
    ) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone + use<> {
        Seat::all(self.seats)
    }

    /// The banked scores, in seat order.
    #[inline]
    pub fn scores(&self) -> &[Score] {
        &self.scores[..self.seats]
    }

    /// A seat's banked score. A seat that is not at the table has 0.
    #[inline]
    pub fn score(&self, seat: Seat) -> Score {
        self.scores[seat]
    }

    /// How many farkles in a row count against a seat, where [three](Settings::three_farkles) cost something.
    pub fn farkles(&self, seat: Seat) -> usize {
        self.farkles[seat].into()
    }

    /// The points that a seat needs to reach `score`, or 0 if it is there already.
    #[inline]
    pub(crate) fn short_of(&self, seat: Seat, score: Score) -> Points {
        if score > self.scores[seat] { score.abs_diff(self.scores[seat]) } else { 0 }
    }

    /// The score to reach: the target, or in a last round one more than the leader's.
    pub(crate) fn goal(&self, rules: &Settings) -> Score {
        self.leader.map_or(rules.target_score(), |leader| self.scores[leader].saturating_add(1))
    }

    /// Whether a seat is "in", which it becomes by banking a first pot of at least [`Settings::opening`].
    pub fn is_in(&self, seat: Seat) -> bool {
        self.marked_in.has(seat)
    }

    /// Whether a seat is at the table and has not forfeited.
    pub fn is_playing(&self, seat: Seat) -> bool {
        self.playing.has(seat)
    }

    /// Whether a seat gets no turns for now. It still counts as playing.
    pub fn is_sitting_out(&self, seat: Seat) -> bool {
        self.sitting_out.has(seat)
    }

    pub(crate) fn has_anyone_sitting_out(&self) -> bool {
        !self.sitting_out.is_empty()
    }

    #[inline]
    pub(crate) fn taking_turns(&self) -> SeatSet {
        self.playing.minus(self.sitting_out)
    }

    /// The other seats that take turns, in turn order after `seat`.
    pub fn others(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.round_from(seat, self.taking_turns().without(seat))
    }

    /// As [`Self::others`], with those that are sitting out.
    pub(crate) fn other_scorers(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.round_from(seat, self.playing.without(seat))
    }

    /// Every seat, in order round the table from [`Seat::FIRST`].
    pub fn in_order(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.round_from(Seat::FIRST, SeatSet::ALL)
    }

    /// Those of `wanted` that are at the table, in order round it from `start`.
    #[inline]
    fn round_from(
        &self,
        start: Seat,
        wanted: SeatSet,
    ) -> impl Iterator<Item = Seat> + Clone + use<> {
        let neighbours = self.neighbours;
        let round = std::iter::successors(Some(start), move |seat| Some(neighbours[*seat]));
        round.take(self.seats).filter(move |seat| wanted.has(*seat))
    }

    /// The next seat round the table, whether or not it is playing.
    pub(crate) fn neighbour(&self, seat: Seat) -> Seat {
        self.neighbours[seat]
    }

    /// How many seats come before this one in a round.
    #[inline]
    pub(crate) fn place(&self, seat: Seat) -> usize {
        self.round_from(self.first, SeatSet::ALL).take_while(|other| *other != seat).count()
    }

    /// The highest score of the other seats that take turns.
    pub(crate) fn best_other(&self, seat: Seat) -> Score {
        self.others(seat).map(|other| self.score(other)).max().unwrap_or(0)
    }

    /// Those with the highest score, of the seats that have not forfeited. None, unless that is above 0.
    pub(crate) fn highest(&self) -> SeatSet {
        let top = self.playing.iter().map(|seat| self.score(seat)).fold(1, Score::max);
        self.playing.iter().filter(|seat| self.score(*seat) == top).collect()
    }

    /// How far a seat is ahead of the best of the others.
    pub(crate) fn lead(&self, seat: Seat) -> Score {
        self.score(seat).saturating_sub(self.best_other(seat))
    }

    /// The seat to beat, once someone has reached the target.
    pub fn leader(&self) -> Option<Seat> {
        self.leader
    }

    /// Whether a seat still has its turn of the last round to come or to finish.
    pub(crate) fn is_owed_a_turn(&self, seat: Seat) -> bool {
        self.owed_a_turn.has(seat)
    }

    pub(crate) fn after(&self, seat: Seat) -> Seat {
        self.others(seat).next().unwrap_or(seat)
    }

    #[inline]
    pub(super) fn bank(&mut self, seat: Seat, pot: Points) {
        self.scores[seat] = self.scores[seat].saturating_add_unsigned(pot);
        self.marked_in = self.marked_in.with(seat);
        self.farkles[seat] = 0;
    }

    pub(super) fn correct(&mut self, seat: Seat, score: Score, is_in: bool) {
        self.scores[seat] = score;
        self.marked_in =
            if is_in { self.marked_in.with(seat) } else { self.marked_in.without(seat) };
    }

    /// Recomputes the last round after a score is corrected during the turn of `to_act`. The last
    /// round is cancelled if nobody has reached the target now. If the first to reach it turns out
    /// to be a later player, those who played before that player are owed a turn again.
    pub(super) fn reconsider_last_round(&mut self, rules: &Settings, to_act: Seat) {
        let (owed, played): (Vec<Seat>, Vec<Seat>) =
            self.other_scorers(to_act).chain([to_act]).partition(|seat| self.is_owed_a_turn(*seat));
        let has_reached = |seat: &Seat| self.score(*seat) >= rules.target_score();
        let too_early: Vec<Seat> =
            played.iter().copied().take_while(|seat| !has_reached(seat)).collect();
        let finishers = played.into_iter().chain(owed).filter(has_reached);
        self.leader = finishers.min_by_key(|seat| std::cmp::Reverse(self.score(*seat)));
        self.owed_a_turn = match self.leader {
            Some(_) if rules.equal_turns => self.owed_a_turn,
            Some(_) => too_early.into_iter().fold(self.owed_a_turn, SeatSet::with),
            None => SeatSet::NONE,
        };
    }

    /// Deducts `cost`, without going below the lowest score allowed. Returns the points deducted.
    fn pay(&mut self, rules: &Settings, seat: Seat, cost: Points) -> Points {
        let paid = self.scores[seat].abs_diff(rules.lowest_score).min(cost);
        self.scores[seat] -= as_score(paid);
        paid
    }

    /// Charges the penalty for a farkle with all the dice. The others share any part that the seat cannot pay.
    pub(super) fn farkle_out(
        &mut self,
        rules: &Settings,
        seat: Seat,
        on_event: &mut impl FnMut(Event),
    ) {
        if rules.penalty == 0 {
            return;
        }
        let paid = self.pay(rules, seat, rules.penalty);
        on_event(Event::FarkledOut { seat, paid });
        let short = rules.penalty - paid;
        let share = rules.shortfall_share;
        if short == 0 || rules.shortfall == Shortfall::Forgiven {
            return;
        }
        let others = self.playing.len() as Points - 1;
        let rounds = short / share / others;
        let extra = short / share % others;
        for (place, other) in (0..).zip(self.other_scorers(seat)) {
            let last = if place == extra { short % share } else { 0 };
            let part = share * (rounds + Points::from(place < extra)) + last;
            let before = self.scores[other];
            if rules.shortfall == Shortfall::Lose {
                self.pay(rules, other, part);
            } else if self.room(rules, other).is_none_or(|room| part <= room) {
                self.scores[other] = before.saturating_add_unsigned(part);
            }
            let score = self.scores[other];
            let change = self.scores[other] - before;
            if change != 0 {
                on_event(Event::Shortfall { seat: other, before, score, change });
            }
        }
    }

    /// Counts a farkle, and charges for the third in a row.
    pub(super) fn count_farkle(
        &mut self,
        rules: &Settings,
        seat: Seat,
        on_event: &mut impl FnMut(Event),
    ) {
        if rules.three_farkles > 0 {
            self.farkles[seat] = (self.farkles[seat] + 1) % 3;
            if self.farkles[seat] == 0 {
                on_event(Event::ThirdFarkle {
                    seat,
                    paid: self.pay(rules, seat, rules.three_farkles),
                });
            }
        }
    }

    /// The most that a seat may gain under an exact finish. `None` if the target may be passed.
    #[inline]
    pub(crate) fn room(&self, rules: &Settings, seat: Seat) -> Option<Points> {
        rules.exact_finish.then(|| self.short_of(seat, rules.target_score()))
    }

    pub(super) fn reset(&mut self, rules: &Settings) {
        for seat in self.playing.iter() {
            self.scores[seat] = 0;
            self.farkles[seat] = 0;
        }
        if !rules.reset_leaves_in {
            self.marked_in = self.marked_in.minus(self.playing);
        }
    }

    pub(super) fn forfeit(&mut self, seat: Seat) {
        self.playing = self.playing.without(seat);
    }

    /// Adds a seat, and returns it. There must be room.
    pub(super) fn join(&mut self, after: Option<Seat>, score: Score) -> Seat {
        let seat = Seat::new(self.seats);
        let before = after.unwrap_or(self.before(Seat::FIRST));
        self.neighbours[seat] = std::mem::replace(&mut self.neighbours[before], seat);
        self.seats += 1;
        self.playing = self.playing.with(seat);
        self.correct(seat, score, score > 0);
        seat
    }

    /// The previous seat round the table, whether or not it is playing.
    pub(crate) fn before(&self, seat: Seat) -> Seat {
        self.seats().find(|other| self.neighbours[*other] == seat).unwrap_or(seat)
    }

    pub(super) fn sit_out(&mut self, seat: Seat) {
        self.sitting_out = self.sitting_out.with(seat);
    }

    pub(super) fn sit_in(&mut self, seat: Seat) {
        self.sitting_out = self.sitting_out.without(seat);
    }

    /// Ends the turn of `seat`: looks for a winner or a last round, and says who plays next.
    #[inline]
    pub(super) fn end_turn(
        &mut self,
        rules: &Settings,
        seat: Seat,
        on_event: &mut impl FnMut(Event),
    ) -> AfterTurn {
        if self.playing.len() == 1 {
            return AfterTurn::Won(self.other_scorers(seat).next().unwrap_or(seat));
        }
        if self.leader.is_none() && self.scores().iter().all(|score| *score < rules.target_score())
        {
            return AfterTurn::Turn(self.after(seat));
        }
        // A tie goes to the current leader, or else to the first tied seat after `seat`.
        let order = self.leader.into_iter().chain(self.other_scorers(seat)).chain([seat]);
        let playing = order.filter(|seat| self.is_playing(*seat));
        let best = playing.min_by_key(|seat| std::cmp::Reverse(self.score(*seat))).unwrap_or(seat);
        let former = self.leader.replace(best);
        let owed = match former {
            Some(former) if rules.last_round_repeats && former != best => self.playing,
            Some(_) => self.owed_a_turn.without(seat),
            None if rules.equal_turns => self
                .other_scorers(seat)
                .filter(|other| self.place(*other) > self.place(seat))
                .collect(),
            None if rules.has_last_round() => self.playing,
            None => SeatSet::NONE,
        };
        let is_new = former.is_none() || (rules.last_round_repeats && former != Some(best));
        self.owed_a_turn = if is_new { owed.without(best) } else { owed };
        // Whoever is still sitting out when the others have played goes without a last turn.
        let next = self
            .others(seat)
            .chain([seat])
            .find(|seat| self.is_owed_a_turn(*seat) && self.taking_turns().has(*seat));
        if is_new && next.is_some() {
            on_event(Event::LastRound { seat: best, score: self.scores[best] });
        }
        next.map_or(AfterTurn::Won(best), AfterTurn::Turn)
    }
}
