//! Where a table's throws come from.

use std::ops::DerefMut;

use super::{Decision, Throw, View};

/// What a table asks of its [`DiceSource`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ThrowRequest<'a> {
    /// The table once the move has been made, with its dice still to fall.
    pub view: &'a View,
    /// The decision that called for the throw. It has no prayer once its seat has had three.
    pub decision: Decision,
    /// How many dice to throw.
    pub count: usize,
}

/// Throws a table's dice. The usual one is the seeded [`Cup`](super::Cup).
///
/// A *layer* is a source that wraps another, and changes some of its throws. This one loads one
/// seat's dice:
///
/// ```
/// use farkle::ai::Kind;
/// use farkle::rules::{Dice, Game, Rules, Seat};
/// use farkle::table::{Cup, DiceSource, Seed, Table, Throw, ThrowRequest};
///
/// /// Turns each 2 that a cheat throws into a 1.
/// struct Loaded<S> {
///     honest: S,
///     cheat: Seat,
/// }
///
/// impl<S: DiceSource> DiceSource for Loaded<S> {
///     fn throw(&mut self, request: ThrowRequest) -> Throw {
///         let throw = self.honest.throw(request);
///         if request.view.game().seat() != self.cheat {
///             return throw;
///         }
///         let faces: Vec<u8> = throw.dice.faces().map(|face| if face == 2 { 1 } else { face }).collect();
///         Throw { dice: Dice::new(&faces).expect("these are faces"), ..throw }
///     }
///
///     fn takes_prayers(&self) -> bool {
///         self.honest.takes_prayers()
///     }
/// }
///
/// let start = Game::new(Rules::default(), 2)?;
/// let wins = (0..100).filter(|seed| {
///     let dice = Loaded { honest: Cup::new(&Seed::from(*seed)), cheat: Seat::SECOND };
///     let mut players = [Kind::Steady, Kind::Steady].map(Kind::player);
///     Table::with_source(start.clone(), dice).run(&mut players, 10_000) == Some(Seat::SECOND)
/// });
/// assert!(wins.count() > 90);
/// # Ok::<(), farkle::rules::Refusal>(())
/// ```
pub trait DiceSource: Send + Sync {
    /// Throws exactly `request.count` dice.
    fn throw(&mut self, request: ThrowRequest) -> Throw;

    /// Whether players may pray at this table. If so, each prayer must be blessed or cursed. A layer
    /// that answers none itself asks the source under it.
    fn takes_prayers(&self) -> bool;
}

/// A box or a borrow of a source is a source.
impl<Pointer: DerefMut<Target: DiceSource> + Send + Sync> DiceSource for Pointer {
    fn throw(&mut self, request: ThrowRequest) -> Throw {
        (**self).throw(request)
    }

    fn takes_prayers(&self) -> bool {
        (**self).takes_prayers()
    }
}
