//! Who acts after a turn, and how.

use super::Seat;

/// What follows the end of a turn, and for whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AfterTurn {
    Turn(Seat),
    /// The farkled pot is on offer. If it is passed, this seat takes a turn.
    Offer(Seat),
    /// A turn, which may begin with the pot and the dice that the stay left.
    Carry(Seat),
    Won(Seat),
}

impl AfterTurn {
    pub fn seat(self) -> Seat {
        let (Self::Turn(seat) | Self::Offer(seat) | Self::Carry(seat) | Self::Won(seat)) = self;
        seat
    }
}
