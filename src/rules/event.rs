//! The events that a game reports as it is played.

use super::{Dice, Points, Score, Seat};

/// Something that happened. Each concerns the `seat` that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence describes its fields")]
pub enum Event {
    /// `seat` begins an ordinary turn.
    #[non_exhaustive]
    Turn { seat: Seat },
    /// `dice` were thrown. `steal` is true if the throw was an attempt to steal.
    #[non_exhaustive]
    Threw { seat: Seat, dice: Dice, steal: bool },
    /// `dice` were put aside. The set is now `held`, and its value rose from `before` to `worth`.
    #[non_exhaustive]
    Kept { seat: Seat, dice: Dice, held: Dice, before: Points, worth: Points },
    /// Hot dice were picked up again, and with the `bonus` the pot is `pot`.
    #[non_exhaustive]
    HotDice { seat: Seat, bonus: Points, pot: Points },
    /// `pot` was banked, making `score`. `got_in` is true if this stay put the player in.
    #[non_exhaustive]
    Stayed { seat: Seat, pot: Points, score: Score, got_in: bool },
    /// A throw had nothing to keep, and `pot` is not banked.
    #[non_exhaustive]
    Farkled { seat: Seat, pot: Points },
    /// A throw scored, but every keep would pass the target, so it is a farkle or a failed steal.
    #[non_exhaustive]
    Overshot { seat: Seat },
    /// A third farkle in a row cost `paid` banked points.
    #[non_exhaustive]
    ThirdFarkle { seat: Seat, paid: Points },
    /// A farkle with all the dice cost `paid` banked points.
    #[non_exhaustive]
    FarkledOut { seat: Seat, paid: Points },
    /// Another player's shortfall moved this score by `change`, from `before` to `score`.
    #[non_exhaustive]
    Shortfall { seat: Seat, before: Score, score: Score, change: Score },
    /// The `pot` that the last player banked is taken up, with the dice that they left.
    #[non_exhaustive]
    Carried { seat: Seat, pot: Points },
    /// `seat` may try to steal `pot`, by throwing this number of `dice`.
    #[non_exhaustive]
    Offered { seat: Seat, pot: Points, dice: usize },
    /// A farkled `pot` is not offered, because `seat` (its owner or the next player) is not in.
    #[non_exhaustive]
    NoOffer { seat: Seat, pot: Points },
    /// The offer of `pot` was declined, and the pot died.
    #[non_exhaustive]
    Passed { seat: Seat, pot: Points },
    /// A steal banked `pot`, making `score`.
    #[non_exhaustive]
    Stole { seat: Seat, pot: Points, score: Score },
    /// A steal scored nothing, and cost the turn.
    #[non_exhaustive]
    StealFailed { seat: Seat },
    /// Everyone failed to steal the farkle of `seat`, so all scores are now 0. They were `before`.
    #[non_exhaustive]
    Reset { seat: Seat, before: Vec<Score> },
    /// The score of `seat` was put right by hand, from `before` to `score`.
    #[non_exhaustive]
    Corrected { seat: Seat, before: Score, score: Score },
    /// What `seat` scored in `round` was changed by `change`, and its score is now `score`. If that round
    /// `is_wiped` by a reset, the score is as it was.
    #[non_exhaustive]
    Amended { seat: Seat, round: u64, change: Score, score: Score, is_wiped: bool },
    /// A latecomer sat down in the new `seat`, with `score`.
    #[non_exhaustive]
    Joined { seat: Seat, score: Score },
    /// `seat` gets no turns until it sits in.
    #[non_exhaustive]
    SatOut { seat: Seat },
    /// `seat` takes turns again.
    #[non_exhaustive]
    SatIn { seat: Seat },
    /// Another player took over `seat`.
    #[non_exhaustive]
    Replaced { seat: Seat },
    /// `seat` was [removed](super::SeatChange::Remove), and so left the game.
    #[non_exhaustive]
    Removed { seat: Seat },
    /// `seat` left the game.
    #[non_exhaustive]
    Forfeited { seat: Seat },
    /// `seat` leads with `score`, at or past the target, and others have one more turn to beat it.
    #[non_exhaustive]
    LastRound { seat: Seat, score: Score },
    /// The game was stopped where it stood, with `seat` on the highest score. Its win follows.
    #[non_exhaustive]
    Ended { seat: Seat },
    /// The game is over.
    #[non_exhaustive]
    Won { seat: Seat, score: Score },
}
