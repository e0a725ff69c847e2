//! All that can be seen at a table.

use super::play_styles::PlayStyles;
use super::prayers::Prayers;
use super::{Decision, Spell, TableError};
use crate::rules::{Entry, Event, Game, Move, Seat, SeatChange, SeatSet};

/// What a player may know: the game, and what everyone has seen happen in it. It holds nothing of
/// the dice to come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(super) game: Game,
    pub(super) prayers: Prayers,
    pub(super) styles: PlayStyles,
    /// The seats that throw real dice. `None` at a table that has none, whoever joins it.
    by_hand: Option<SeatSet>,
    pub(super) throws: u64,
    /// The throws that the turn in play has had.
    pub(super) throws_in_turn: u64,
    pub(super) handovers: u64,
}

/// A game with plain dice, of whose players nothing is known yet.
impl From<Game> for View {
    fn from(game: Game) -> Self {
        Self::new(game, false, None)
    }
}

impl View {
    pub(crate) fn new(game: Game, takes_prayers: bool, by_hand: Option<SeatSet>) -> Self {
        let prayers = Prayers::new(takes_prayers);
        Self {
            game,
            prayers,
            styles: PlayStyles::default(),
            by_hand,
            throws: 0,
            throws_in_turn: 0,
            handovers: 0,
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many throws have been made, not counting real dice. A source that picks its throw by
    /// this number gives the same dice again after an undo or a resume.
    pub fn throws(&self) -> u64 {
        self.throws
    }

    /// How many times play has moved from one seat to another.
    pub fn handovers(&self) -> u64 {
        self.handovers
    }

    pub(crate) fn prayers(&self) -> &Prayers {
        &self.prayers
    }

    /// The same position at a table that takes prayers, with a spell on the seat to act. `left` has
    /// the prayers of the first seats, and any others have all of theirs.
    pub(crate) fn with_prayers(mut self, spell: Option<Spell>, left: &[usize]) -> Self {
        self.prayers = Prayers::new(true);
        self.prayers.spell = spell;
        for (seat, left) in self.game.scorepad().seats().zip(left) {
            self.prayers.set_left(seat, *left);
        }
        self
    }

    /// The same position at a table that takes no prayers.
    pub(crate) fn without_prayers(self) -> Self {
        Self { prayers: Prayers::new(false), ..self }
    }

    /// Follows up a step that was made while `up` was to act.
    #[inline]
    pub(super) fn finish_step(&mut self, up: Seat) {
        self.handovers += u64::from(self.game.seat() != up);
        // With no throw left to keep from, the turn or the steal is over.
        if self.game.thrown().is_none() {
            self.prayers.spell = None;
            self.throws_in_turn = 0;
        }
    }

    /// The seats that seem to play by rule of thumb.
    pub(crate) fn casual(&self) -> SeatSet {
        self.styles.casual()
    }

    /// Whether the seat to act throws real dice.
    pub(crate) fn by_hand(&self) -> bool {
        self.by_hand.is_some_and(|seats| seats.has(self.game.seat()))
    }

    /// The same table, at which nobody throws real dice.
    pub(crate) fn without_real_dice(self) -> Self {
        Self { by_hand: None, ..self }
    }

    /// Changes who plays. Nothing is known yet of how a newcomer plays.
    pub(super) fn change_seats(
        &mut self,
        change: SeatChange,
        on_event: &mut impl FnMut(Event),
    ) -> Result<(), TableError> {
        let up = self.game.seat();
        let seats = self.game.scorepad().scores().len();
        self.game.play_with(Move::Seating(change), on_event)?;
        self.finish_step(up);
        let (seat, is_ai) = match change {
            SeatChange::Join { is_ai, .. } => (Seat::new(seats), is_ai),
            SeatChange::Replace { seat, is_ai } => (seat, is_ai),
            SeatChange::SitOut(_) | SeatChange::SitIn(_) | SeatChange::Remove(_) => return Ok(()),
        };
        self.styles = self.styles.without(seat);
        self.by_hand =
            self.by_hand.map(|seats| if is_ai { seats.without(seat) } else { seats.with(seat) });
        Ok(())
    }

    /// Writes on the scorepad, whoever throws the dice.
    pub(super) fn write(
        &mut self,
        entry: Entry,
        on_event: &mut impl FnMut(Event),
    ) -> Result<(), TableError> {
        let up = self.game.seat();
        self.game.play_with(Move::Write(entry), on_event)?;
        self.finish_step(up);
        Ok(())
    }

    /// The checks that the table adds to those of the rules.
    #[inline]
    pub(super) fn check_own(&self, decision: Decision) -> Result<(), TableError> {
        match decision.mv {
            Move::Write(_) if !self.by_hand() => Err(TableError::NotByHand),
            Move::Seating(_) => Err(TableError::NotAMove),
            mv if decision.pray => self.prayers.check(decision, self.game.check(mv)?),
            _ => Ok(()),
        }
    }

    /// Whether a player's decision would be taken, and if so how many dice it would throw.
    ///
    /// ```
    /// use farkle::rules::{Dice, Game, Move, Rules};
    /// use farkle::table::{Decision, TableError, View};
    ///
    /// let view = View::from(Game::new(Rules::default(), 2)?);
    /// let roll = Move::Roll(Dice::NONE);
    /// assert_eq!(view.check(roll.into()), Ok(6));
    /// assert_eq!(view.check(Decision::new(roll, true)), Err(TableError::NoPrayers));
    /// # Ok::<(), farkle::rules::Refusal>(())
    /// ```
    #[inline]
    pub fn check(&self, decision: Decision) -> Result<usize, TableError> {
        self.check_own(decision)?;
        Ok(self.game.check(decision.mv)?)
    }
}
