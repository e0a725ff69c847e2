//! What staying and farkling are worth for two players, read from their table.

use std::ops::Range;

use super::board::{Board, Spot};
use crate::rules::{Ending, Next};
use crate::solver::kernel::{Row, steal};
use crate::solver::model::CAP;
use crate::solver::turn::{Start, Turn};

/// How many turns are solved side by side, in filling or checking a table.
pub(in crate::solver) const LANES: usize = 8;

/// A chance as a table holds it.
pub(in crate::solver) trait Stored: Copy {
    fn chance(self) -> f32;
}

impl Stored for f32 {
    fn chance(self) -> f32 {
        self
    }
}

/// Little-endian 65,535ths.
impl Stored for [u8; 2] {
    fn chance(self) -> f32 {
        f32::from(u16::from_le_bytes(self)) / 65_535.0
    }
}

/// One of the turns that are solved side by side.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub spot: Spot,
    /// What a win is worth; a loss is worth 1 less. Sums of values near 0 lose least to rounding.
    pub win: f32,
}

/// What to add to the table's value for the spot that a farkle in some lane leads to.
pub(in crate::solver) type Nudge<'a> = &'a dyn Fn(usize, Spot) -> f32;

/// A board with its values.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Leaves<'a, T> {
    pub board: &'a Board,
    pub values: &'a [T],
}

impl<T: Stored> Leaves<'_, T> {
    /// The chance that the player to act wins.
    #[inline]
    pub fn chance(self, spot: Spot) -> f32 {
        let (board, [mine, theirs]) = (self.board, spot);
        let chase = |from: usize, past: usize, is_in| {
            board.model.chase(past.saturating_add(1).saturating_sub(from), is_in)
        };
        match board.model.rules.settings().last_round {
            _ if board.is_open(spot) => self.values[board.index(spot)].chance(),
            false => f32::from(mine.score >= board.size),
            true if theirs.score >= board.size => chase(mine.score, theirs.score, mine.is_in),
            true => 1.0 - chase(theirs.score, mine.score, theirs.is_in),
        }
    }

    /// Plans a turn from each of some spots, and fills in their leaves.
    pub(super) fn prepare<const L: usize>(
        self,
        turn: &mut Turn<L>,
        lanes: [Lane; L],
        start: Start,
        nudge: Nudge,
    ) {
        let (model, [mine, theirs]) = (&*self.board.model, lanes[0].spot);
        if !self.board.is_open(lanes[0].spot) {
            let need = theirs.score.saturating_add(1).saturating_sub(mine.score);
            return turn.chase(model, start, need, mine.is_in);
        }
        let base = model.units(start.pot).min(usize::MAX / 4);
        let enough = lanes.iter().map(|lane| self.enough(lane.spot, base)).max().unwrap_or(0);
        turn.plan(model, start, enough, lanes.map(|lane| lane.spot[0].is_in));
        for (at, Lane { spot: [mine, theirs], win }) in lanes.into_iter().enumerate() {
            let row = turn.stay_leaves().as_chunks_mut::<L>().0;
            self.banking(row, at, win, [theirs, mine.banking(base)], 1);
        }
        self.farkling(turn, lanes, base, 1..model.fresh(), nudge);
        self.farkling(turn, lanes, base, model.fresh()..model.fresh() + 1, nudge);
    }

    /// Fills the farkle leaves of some kinds: all those with dice held, or the fresh set.
    fn farkling<const L: usize>(
        self,
        turn: &mut Turn<L>,
        lanes: [Lane; L],
        base: usize,
        kinds: Range<usize>,
        nudge: Nudge,
    ) {
        let (board, model) = (self.board, &*self.board.model);
        let (rules, all_dice) = (model.rules.settings(), kinds.start == model.fresh());
        let farkle = Ending::Farkle { owner: 0, pot: 1, dice: if all_dice { 6 } else { 1 } };
        // The value if the pot dies, and if a steal fails. Where there is no offer, none is tried.
        let (mut passed, mut failed, mut stolen) = ([0.0; L], [1e9; L], Vec::new());
        for (at, lane) in lanes.into_iter().enumerate() {
            let mut pad = board.pad(lane.spot);
            let next = pad.settle(rules, 0, farkle, &mut |_| ());
            let [thief, owner] = board.spot(&pad, 1);
            passed[at] = lane.win - self.chance([thief, owner]) - nudge(at, [thief, owner]);
            if next == Next::Offer(1) {
                pad.settle(rules, 1, farkle, &mut |_| ());
                failed[at] = self.chance(board.spot(&pad, 0)) + (lane.win - 1.0);
                stolen.resize(turn.span(), [0.0; L]);
                self.banking(&mut stolen, at, lane.win, [thief.banking(base), owner], 0);
            }
        }
        for index in kinds {
            let (kind, leaves) = (&model.kinds[index], turn.farkle_leaves(model, index));
            if stolen.is_empty() {
                leaves.as_chunks_mut().0.fill(passed);
                continue;
            }
            steal::<L>(kind, stolen.as_flattened(), leaves);
            for values in leaves.as_chunks_mut::<L>().0 {
                let tried = |at: usize| values[at] + kind.farkle * failed[at];
                *values = std::array::from_fn(|at| {
                    if tried(at) < passed[at] { tried(at) } else { passed[at] }
                });
            }
            // An empty pot is offered to nobody.
            if all_dice && base == 0 {
                leaves[..L].copy_from_slice(&passed);
            }
        }
    }

    /// The pot, counted from `base`, from which staying is always best.
    fn enough(self, [mine, theirs]: Spot, base: usize) -> usize {
        let (model, wins) =
            (&self.board.model, (self.board.size - mine.score).saturating_sub(base));
        if !model.rules.settings().last_round {
            return wins;
        }
        // Rolling on loses at least the safest throw's farkles, so a stay that beats that is best.
        let safest = model.kinds[1..].iter().map(|kind| kind.farkle).fold(1.0, f32::min);
        let bound = 1.0 - safest * self.chance([theirs, mine]);
        // One that is nearly as good will do, at a pot that is hardly ever reached.
        let is_enough = |pot: &usize| {
            let staying = 1.0 - self.chance([theirs, mine.banking(base + pot)]);
            staying >= bound || (bound - staying) * model.chase(*pot, true) < 1e-8
        };
        (wins..CAP).step_by(4).find(is_enough).unwrap_or(CAP)
    }

    /// Fills one lane of a row with the waiting player's value at a spot, once `side` has banked
    /// each pot.
    #[inline]
    fn banking<const L: usize>(
        self,
        row: &mut Row<L>,
        lane: usize,
        win: f32,
        spot: Spot,
        side: usize,
    ) {
        let board = self.board;
        let room = if board.is_open(spot) { board.size - spot[side].score } else { 0 };
        let (open, past) = row.split_at_mut(room.min(row.len()));
        let (first, step) = (board.index(spot), [board.width(), 1][side]);
        for (pot, slots) in open.iter_mut().enumerate() {
            slots[lane] = win - self.values[first + pot * step].chance();
        }
        let after = |pot: usize| {
            let mut spot = spot;
            spot[side] = spot[side].banking(pot);
            win - self.chance(spot)
        };
        let won = Some(after(room)).filter(|_| !board.model.rules.settings().last_round);
        for (pot, slots) in (room..).zip(past) {
            slots[lane] = won.unwrap_or_else(|| after(pot));
        }
    }
}

impl Leaves<'_, f32> {
    /// How much more than the table says a turn is worth, from each of up to [`LANES`] spots, to so
    /// many sets.
    pub fn gaps(
        self,
        turn: &mut Turn<LANES>,
        spots: &[Spot],
        depth: usize,
        nudge: Nudge,
    ) -> [f32; LANES] {
        let lanes = std::array::from_fn(|at| {
            let spot = spots[at.min(spots.len() - 1)];
            Lane { spot, win: 1.0 - self.chance(spot) }
        });
        self.prepare(turn, lanes, Start::fresh(depth), nudge);
        turn.solve(&self.board.model);
        let values = turn.value(&self.board.model);
        std::array::from_fn(|at| values[at] + (1.0 - lanes[at].win - self.chance(lanes[at].spot)))
    }
}
