//! The state of a game, and how moves and throws change it.

use super::{
    AfterTurn, Dice, Entry, Event, Points, Refusal, Rules, Scorepad, Seat, SeatChange, Set,
    TurnEnd, as_score,
};

/// A player's choice. Keeping dice and what follows it are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Keep these dice and throw the rest. A turn's first throw keeps [`Dice::NONE`].
    Roll(Dice),
    /// Keep these dice and bank the pot.
    Stay(Dice),
    /// Throw for the pot on offer.
    Steal,
    /// Decline the pot on offer.
    Pass,
    /// Leave the game.
    Forfeit,
    /// Begin a turn with the pot and the dice that the last stay left, and throw those.
    Carry,
    /// Write on the scorepad by hand. At a table this is for its owner, through
    /// [`Table::write`](crate::table::Table::write), and for no player whose dice it throws.
    Write(Entry),
    /// Change who plays. At a table this is for its owner, through
    /// [`Table::change_seats`](crate::table::Table::change_seats), and for no player.
    Seating(SeatChange),
}

impl Move {
    /// The dice that the move puts aside. Only a roll or a stay can have any.
    pub(crate) fn keep(self) -> Dice {
        if let Self::Roll(keep) | Self::Stay(keep) = self { keep } else { Dice::NONE }
    }
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A move from this seat, through [`Game::play`].
    Choice(Seat),
    /// A throw of this many dice, through [`Game::throw`].
    Dice(usize),
    /// The game is over, or it [waits](Game::is_waiting) for a second player.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnPhase {
    Start,
    /// As `Start`, with the set and the pot that a stay has left.
    Carry(Set, Points),
    Rolling,
    /// The throw, and the set after its best legal keep. Nearly every caller needs that set, so it is cached.
    Thrown(Dice, Set),
    Offer {
        owner: Seat,
    },
    Stealing {
        owner: Seat,
    },
    Over {
        winner: Seat,
    },
}

/// A game in progress, or ended. See [the module](super) for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) rules: Rules,
    pub(super) pad: Scorepad,
    pub(super) phase: TurnPhase,
    pub(super) seat: Seat,
    pub(super) set: Set,
    /// The pot, including the value of the current set.
    pub(super) pot: Points,
    /// How often hot dice were picked up in this turn.
    pub(super) hot: u32,
    turns: u64,
    round: u64,
}

impl Game {
    /// A new game for 2 to 32 seats. Seat 0 starts, unless [another is chosen](Self::starting_with).
    pub fn new(rules: Rules, seats: usize) -> Result<Self, Refusal> {
        if seats > super::MAX_SEATS {
            return Err(Refusal::Seats(seats));
        }
        let head_start = &rules.settings().head_start;
        let start = |seat| head_start.get(seat).copied().map_or(0, as_score);
        let entries: Vec<_> = (0..seats).map(|seat| (start(seat), false)).collect();
        let pad = Scorepad::new(&entries)?;
        Self::from_scorepad(rules, pad)
    }

    /// A game that goes on from a scorepad. The first seat that takes turns starts.
    pub fn from_scorepad(rules: Rules, pad: Scorepad) -> Result<Self, Refusal> {
        let target = rules.settings().target_score();
        let seat = pad.in_order().find(|seat| pad.taking_turns().has(*seat)).unwrap_or(Seat::FIRST);
        let decided = pad.leader().is_some() || pad.after(seat) == seat;
        if decided || pad.scores().iter().any(|score| *score >= target) {
            return Err(Refusal::AlreadyWon);
        }
        let lowest = rules.settings().lowest_score;
        if pad.scores().iter().any(|score| *score < lowest) {
            return Err(Refusal::TooLow(lowest));
        }
        Ok(Self {
            rules,
            pad: pad.begun_by(seat),
            phase: TurnPhase::Start,
            seat,
            set: Set::default(),
            pot: 0,
            hot: 0,
            turns: 0,
            round: 1,
        })
    }

    /// The same game, in which `first` starts and begins each round. No turn may have begun.
    ///
    /// ```
    /// use farkle::rules::{Dice, Game, Move, Need, Refusal, Rules, Seat};
    ///
    /// let mut game = Game::new(Rules::default(), 3)?.starting_with(Seat::new(2))?;
    /// assert_eq!(game.need(), Need::Choice(Seat::new(2)));
    /// assert_eq!(game.clone().starting_with(Seat::new(3)), Err(Refusal::NotPlaying));
    ///
    /// game.play(Move::Roll(Dice::NONE))?;
    /// assert_eq!(game.starting_with(Seat::FIRST), Err(Refusal::Begun));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn starting_with(self, first: Seat) -> Result<Self, Refusal> {
        let has_begun = self.turns > 0
            || self.round > 1
            || self.phase != TurnPhase::Start
            || self.pad.leader().is_some();
        if has_begun {
            return Err(Refusal::Begun);
        }
        if !self.pad.taking_turns().has(first) {
            return Err(Refusal::NotPlaying);
        }
        Ok(self.begun_by(first))
    }

    /// Makes `first` the seat that starts. The game must not have begun.
    pub(crate) fn begun_by(self, first: Seat) -> Self {
        Self { seat: first, pad: self.pad.begun_by(first), ..self }
    }

    /// The same turn with other scores and in-marks, and no farkles in a row. No last round must have begun.
    pub(crate) fn with_scores(&self, entry: impl Fn(Seat) -> (super::Score, bool)) -> Self {
        Self { pad: self.pad.rewritten(entry), ..self.clone() }
    }

    /// Whether the scorepad is as it is in a new game.
    pub(crate) fn is_blank(&self) -> bool {
        Self::new(self.rules.clone(), self.pad.scores().len())
            .is_ok_and(|new| new.pad.begun_by(self.pad.first) == self.pad)
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The banked scores.
    pub fn scorepad(&self) -> &Scorepad {
        &self.pad
    }

    /// What the game is waiting for.
    pub fn need(&self) -> Need {
        if self.is_waiting() {
            return Need::Nothing;
        }
        match self.phase {
            TurnPhase::Start
            | TurnPhase::Carry(..)
            | TurnPhase::Thrown(..)
            | TurnPhase::Offer { .. } => Need::Choice(self.seat),
            TurnPhase::Rolling | TurnPhase::Stealing { .. } => Need::Dice(self.free()),
            TurnPhase::Over { .. } => Need::Nothing,
        }
    }

    /// The seat to act.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The winning seat, once there is one.
    pub fn winner(&self) -> Option<Seat> {
        if let TurnPhase::Over { winner } = self.phase { Some(winner) } else { None }
    }

    /// The points kept so far this turn, or on offer. A throw not yet kept is not counted.
    pub fn pot(&self) -> Points {
        self.pot
    }

    /// The dice of this set already put aside.
    pub fn held(&self) -> Dice {
        self.set.held
    }

    /// The throw from which the seat to act must keep.
    pub fn thrown(&self) -> Option<Dice> {
        if let TurnPhase::Thrown(throw, _) = self.phase { Some(throw) } else { None }
    }

    /// The seat whose farkled pot is on offer to the seat to act. `None` if there is no offer.
    pub fn offer(&self) -> Option<Seat> {
        if let TurnPhase::Offer { owner } = self.phase { Some(owner) } else { None }
    }

    /// While the seat to act may [carry on](Move::Carry), the pot and the held dice that it would begin with.
    pub fn carry(&self) -> Option<(Points, Dice)> {
        if let TurnPhase::Carry(set, pot) = self.phase { Some((pot, set.held)) } else { None }
    }

    /// A copy of the game after `mv` is made, and before any dice fall.
    pub(crate) fn after(&self, mv: Move) -> Result<Self, Refusal> {
        let mut game = self.clone();
        game.play_with(mv, &mut drop)?;
        Ok(game)
    }

    /// How many turns have ended. A failed steal is one.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The round, counted from 1. A new one begins when play comes round the table.
    pub fn round(&self) -> u64 {
        self.round
    }

    pub(crate) fn set(&self) -> Set {
        self.set
    }

    /// How many dice are not held.
    pub(crate) fn free(&self) -> usize {
        self.set.free(&self.rules)
    }

    pub(crate) fn hot(&self) -> u32 {
        self.hot
    }

    /// Makes a move for the seat to act.
    pub fn play(&mut self, mv: Move) -> Result<Vec<Event>, Refusal> {
        let mut events = Vec::new();
        self.play_with(mv, &mut |event| events.push(event))?;
        Ok(events)
    }

    /// Gives the faces that fell after a roll or a steal.
    pub fn throw(&mut self, dice: Dice) -> Result<Vec<Event>, Refusal> {
        let mut events = Vec::new();
        self.throw_with(dice, &mut |event| events.push(event))?;
        Ok(events)
    }

    #[inline]
    pub(crate) fn play_with(
        &mut self,
        mv: Move,
        on_event: &mut impl FnMut(Event),
    ) -> Result<(), Refusal> {
        let set = self.set_after(mv)?;
        let seat = self.seat;
        if set != self.set {
            self.keep(set, on_event);
        }
        match (mv, self.phase) {
            (Move::Roll(_), _) => {
                if set.is_hot(&self.rules) {
                    let bonus = self.bonus();
                    self.pot = self.pot.saturating_add(bonus);
                    self.set = Set::default();
                    self.hot = self.hot.saturating_add(1);
                    on_event(Event::HotDice { seat, bonus, pot: self.pot });
                }
                self.phase = TurnPhase::Rolling;
            }
            (Move::Stay(_), _) => self.end(TurnEnd::Stay(self.pot), on_event),
            (Move::Carry, TurnPhase::Carry(set, pot)) => {
                self.set = set;
                self.pot = pot;
                self.phase = TurnPhase::Rolling;
                on_event(Event::Carried { seat, pot });
            }
            (Move::Carry, _) => return Err(Refusal::NoCarry),
            (Move::Steal, TurnPhase::Offer { owner }) => self.phase = TurnPhase::Stealing { owner },
            (Move::Steal | Move::Pass, _) => {
                on_event(Event::Passed { seat, pot: self.pot });
                self.begin(seat, on_event);
            }
            (Move::Write(entry), _) => self.write(entry, on_event),
            (Move::Seating(change), _) => self.change_seats(change, on_event),
            (Move::Forfeit, _) => self.end(TurnEnd::Forfeit, on_event),
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn throw_with(
        &mut self,
        dice: Dice,
        on_event: &mut impl FnMut(Event),
    ) -> Result<(), Refusal> {
        let seat = self.seat;
        let free = self.free();
        let stolen_from = match self.phase {
            TurnPhase::Rolling => None,
            TurnPhase::Stealing { owner } => Some(owner),
            TurnPhase::Over { .. } => return Err(Refusal::GameOver),
            _ => return Err(Refusal::ChoiceDue),
        };
        if dice.len() != free {
            return Err(Refusal::WrongCount { free, thrown: dice.len() });
        }
        on_event(Event::Threw { seat, dice, steal: stolen_from.is_some() });
        match (self.best(dice), stolen_from) {
            (Some(best), None) => self.phase = TurnPhase::Thrown(dice, best),
            (Some(set), Some(_)) => {
                self.keep(set, on_event);
                self.end(TurnEnd::Steal(self.pot), on_event);
            }
            (None, owner) => {
                let pot = self.pot;
                let overshot = self.set.best(&self.rules, dice).is_some();
                if overshot {
                    on_event(Event::Overshot { seat });
                }
                let ending = match owner {
                    None if overshot => TurnEnd::Overshot { pot, dice: free },
                    _ => TurnEnd::Farkle { owner: owner.unwrap_or(seat), pot, dice: free },
                };
                self.end(ending, on_event);
            }
        }
        Ok(())
    }

    #[inline]
    fn keep(&mut self, set: Set, on_event: &mut impl FnMut(Event)) {
        let Set { held, worth } = set;
        on_event(Event::Kept {
            seat: self.seat,
            dice: held.minus(self.set.held),
            held,
            before: self.set.worth,
            worth,
        });
        self.pot = self.pot_with(set);
        self.set = set;
    }

    #[inline]
    pub(super) fn end(&mut self, ending: TurnEnd, on_event: &mut impl FnMut(Event)) {
        let next = self.pad.settle(self.rules.settings(), self.seat, ending, on_event);
        // A successful steal does not count as a turn if the thief's own turn follows it.
        if !matches!(ending, TurnEnd::Steal(_)) || next != AfterTurn::Turn(self.seat) {
            self.turns += 1;
            if !matches!(next, AfterTurn::Won(_)) {
                self.count_round(next.seat());
            }
        }
        match (next, ending) {
            (AfterTurn::Offer(seat), TurnEnd::Farkle { owner, .. }) => {
                self.seat = seat;
                self.phase = TurnPhase::Offer { owner };
            }
            (AfterTurn::Carry(seat), _) => {
                let left = if self.free() == 0 { Set::default() } else { self.set };
                let carry = TurnPhase::Carry(left, self.pot);
                self.begin(seat, on_event);
                self.phase = carry;
            }
            _ => self.go_on(next, on_event),
        }
    }

    /// Ends the game, or begins an ordinary turn.
    #[inline]
    pub(super) fn go_on(&mut self, next: AfterTurn, on_event: &mut impl FnMut(Event)) {
        match next {
            AfterTurn::Won(winner) => {
                self.set = Set::default();
                self.pot = 0;
                self.hot = 0;
                self.phase = TurnPhase::Over { winner };
                on_event(Event::Won { seat: winner, score: self.pad.scores()[winner] });
            }
            _ => self.begin(next.seat(), on_event),
        }
    }

    /// Begins a new round if play comes round the table on its way to `next`.
    #[inline]
    pub(super) fn count_round(&mut self, next: Seat) {
        self.round += u64::from(self.pad.place(next) <= self.pad.place(self.seat));
    }

    #[inline]
    pub(super) fn begin(&mut self, seat: Seat, on_event: &mut impl FnMut(Event)) {
        self.set = Set::default();
        self.pot = 0;
        self.hot = 0;
        self.seat = seat;
        self.phase = TurnPhase::Start;
        on_event(Event::Turn { seat });
    }
}
