//! Why the game rejects a move or a throw.

use super::{Dice, MAX_SEATS, Points, Score, commas};

/// Why an input was rejected. The message is written for players. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A face outside 1 to 6.
    #[error("no die shows {0}")]
    NoSuchFace(u8),
    /// Text that is not digits.
    #[error("faces are the digits 1 to 6")]
    NotFaces,
    /// More than six dice.
    #[error("there are only six dice")]
    TooManyDice,
    /// Too few or too many seats.
    #[error("a game has 2 to {MAX_SEATS} seats, not {0}")]
    Seats(usize),
    /// A starting scorepad on which the game is already decided.
    #[error("a starting score must be below the target")]
    AlreadyWon,
    /// A choice of who starts, once play has begun.
    #[error("the game has begun, so it is too late to choose who starts")]
    Begun,
    /// A score below the lowest that the rules allow.
    #[error("no score is below {} under these rules", commas(*.0))]
    TooLow(Score),
    /// The game has a winner.
    #[error("the game is over")]
    GameOver,
    /// A move was given while dice were due.
    #[error("the dice must fall first")]
    DiceDue,
    /// Dice were given while a move was due.
    #[error("nobody has chosen to throw")]
    ChoiceDue,
    /// A throw with a different number of dice than are free.
    #[error("the throw is of {free} {}, not {thrown}", if *free == 1 { "die" } else { "dice" })]
    #[non_exhaustive]
    WrongCount {
        /// The dice to throw.
        free: usize,
        /// The dice given.
        thrown: usize,
    },
    /// A keep or a stay before the turn's first throw.
    #[error("nothing has been thrown yet, so roll first")]
    NothingThrown,
    /// A keep of no dice.
    #[error("at least one die that scores must be kept")]
    NothingKept,
    /// A keep of dice that are not in this throw.
    #[error("only dice that were thrown can be kept, and the throw is {0}")]
    NotThrown(Dice),
    /// A keep with a die of this face that adds nothing.
    #[error("every die kept must score, and the {0} does not")]
    DoesNotScore(u8),
    /// A keep of less than these dice, where all that score must be kept.
    #[error("at this table all that score must be kept: {0}")]
    MustKeepAll(Dice),
    /// A stay with too few dice held.
    #[error("held {held}, need {need} dice to stay")]
    #[non_exhaustive]
    TooFewDice {
        /// The dice that would be held.
        held: usize,
        /// The dice that a stay needs.
        need: usize,
    },
    /// A first stay with too small a pot, under rules that have an opening.
    #[error("{} of {} to get in", commas(*pot), commas(*need))]
    #[non_exhaustive]
    NotIn {
        /// The pot that would be banked.
        pot: Points,
        /// The pot that gets a player in.
        need: Points,
    },
    /// A stay below the minimum for every stay.
    #[error("{} of {} needed to stay", commas(*pot), commas(*need))]
    #[non_exhaustive]
    PotTooSmall {
        /// The pot that would be banked.
        pot: Points,
        /// The smallest pot that may be banked.
        need: Points,
    },
    /// A stay with every die held, where hot dice must be rolled.
    #[error("hot dice must be rolled")]
    MustRoll,
    /// A keep that would pass a target that must be hit exactly.
    #[error("{} would pass the {} needed", commas(*pot), commas(*need))]
    #[non_exhaustive]
    PastTarget {
        /// The pot that it would make.
        pot: Points,
        /// The pot that hits the target.
        need: Points,
    },
    /// A carry with no pot left to carry on.
    #[error("no stay has left a pot to carry on")]
    NoCarry,
    /// A steal or a pass in place of a carry or a roll.
    #[error("carry the pot on, or roll afresh")]
    CarryOrRoll,
    /// A score correction while the player has yet to choose dice from a throw.
    #[error("a score is corrected between turns")]
    MidThrow,
    /// A correction or a change of a seat that has forfeited, or does not exist.
    #[error("that seat is not playing")]
    NotPlaying,
    /// A score correction that would reach the target, which only a turn may do.
    #[error("only a turn can reach the target; write it down, or undo it")]
    AtTarget,
    /// An entry for something that the rules in force do not have.
    #[error("these rules have no {0}")]
    NoSuchRule(&'static str),
    /// A steal that is written down for a seat that is not in.
    #[error("only a player who is in can steal")]
    ThiefNotIn,
    /// A steal or a reset that is written down in a last round.
    #[error("a last round has no steals or resets")]
    NoStealsInLastRound,
    /// An amendment of a round that is still to come.
    #[error("that round has not been played")]
    NoSuchRound,
    /// An early end to a game in which no score is above 0.
    #[error("nobody has more than 0, so nobody would win")]
    NobodyHasScored,
    /// An early end whose winner does not have the highest score.
    #[error("only the highest score wins a game that is ended early")]
    NotTheHighest,
    /// A change of seats after a turn's first throw, or while a pot is on offer.
    #[error("people come and go between turns, so finish this one first")]
    MidTurn,
    /// A seat that would join or sit out once someone has reached the target.
    #[error("nobody joins or sits out during a last round")]
    LastRound,
    /// A seat that would sit out twice.
    #[error("that player is sitting out already")]
    SittingOut,
    /// A seat that would sit in, and is not sitting out.
    #[error("that player is not sitting out")]
    NotSittingOut,
    /// A move while fewer than two seats take turns.
    #[error("the game waits until two are playing: someone must sit in or join")]
    Waiting,
    /// A roll or a stay while a pot is on offer.
    #[error("a pot is on offer: steal it or pass")]
    AnswerTheOffer,
    /// A steal or a pass with no pot on offer.
    #[error("no pot is on offer")]
    NoOffer,
}
