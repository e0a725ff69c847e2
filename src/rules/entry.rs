//! What is written on the scorepad by hand, when the dice are real and nobody types their faces.

use super::{Points, Score, Seat};

/// A line on the scorepad that no throw accounts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Entry {
    /// The turn banked these points, whatever was thrown in it so far.
    Banked(Points),
    /// The turn ended in a farkle. Its dice and its pot are not known, so there is no penalty for
    /// farkling with all the dice, and no pot is offered to the next player.
    Farkle,
    /// The turn ended in a farkle with all the dice, which costs the penalty. No pot is offered.
    FarkledOut,
    /// The seat to act stole these points, and its own turn follows.
    Stole(Points),
    /// Nobody could steal a pot, so all scores become 0. The seat to act goes on to take its turn.
    Reset,
    /// Nobody could steal this seat's pot, so all scores become 0, and it plays next.
    ResetFor(Seat),
    /// The game stops here, and this seat wins. No seat that is playing may have a higher score.
    End(Seat),
    /// Adds to what a seat scored in an earlier round. The game is not played again from there.
    Amend(Amendment),
    /// Corrects a seat's score. A score above 0 also marks the seat as in. The current turn goes on.
    Score(Seat, Score),
    /// Corrects a seat's score, and marks the seat as not in.
    NotIn(Seat, Score),
}

impl Entry {
    /// Whether it is the whole turn of the seat to act. Such an entry passes on any pot that is on offer.
    pub(crate) fn is_turn(self) -> bool {
        matches!(self, Self::Banked(_) | Self::Farkle | Self::FarkledOut)
    }
}

/// A change to one cell of the scorepad.
///
/// ```
/// use farkle::rules::{Amendment, Entry, Game, Move, Rules, Seat};
///
/// let mut game = Game::new(Rules::default(), 2)?;
/// game.play(Move::Write(Entry::Banked(500)))?;
///
/// // That turn was really 550.
/// game.play(Move::Write(Entry::Amend(Amendment::new(Seat::FIRST, 1, 50))))?;
/// assert_eq!(game.scorepad().scores(), [550, 0]);
/// # Ok::<(), farkle::rules::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Amendment {
    /// Whose cell it is.
    pub seat: Seat,
    /// Its round, or 0 for a starting score.
    pub round: u32,
    /// The points that are added to it.
    pub change: i32,
    /// Whether a reset has come since, so that the seat's score stays as it is.
    pub is_wiped: bool,
    /// Whether the seat turns out never to have got in.
    pub leaves_out: bool,
}

impl Amendment {
    /// Adds `change` to what `seat` scored in `round`. Both of the flags are false, and can be set afterwards.
    pub fn new(seat: Seat, round: u32, change: i32) -> Self {
        Self { seat, round, change, is_wiped: false, leaves_out: false }
    }
}
