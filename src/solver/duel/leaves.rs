//! What staying and farkling are worth for two players, read from their solution.

use std::ops::Range;

use super::board::{Board, NEGLIGIBLE, Side, Spot};
use crate::rules::{AfterTurn, Seat, TurnEnd};
use crate::solver::model::CAP;
use crate::solver::turn::{Finish, LaneRow, Start, Turn, each_lane, steal, steal_within};

/// How many turns are solved side by side, in filling or checking a solution. A pot's values fill one cache line.
pub(in crate::solver) const LANES: usize = 16;
/// Stands for the value of a failed steal where there is no offer. It is far above any chance.
const NO_OFFER: f32 = 1e9;

/// A chance as a solution holds it.
pub(in crate::solver) trait Stored: Copy {
    fn chance(self) -> f32;
}

impl Stored for f32 {
    fn chance(self) -> f32 {
        self
    }
}

/// A little-endian `u16`, in which 65,535 is a chance of 1.
impl Stored for [u8; 2] {
    fn chance(self) -> f32 {
        f32::from(u16::from_le_bytes(self)) / super::CERTAIN
    }
}

/// One of the turns that are solved side by side.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub spot: Spot,
    /// The value of a win. A loss is worth `win - 1`. The offset keeps sums near 0, where rounding is smallest.
    pub win: f32,
}

/// Given a lane and the spot that its farkle leads to, returns a correction to the solution's value for that spot.
pub(in crate::solver) type Correction<'a> = &'a dyn Fn(usize, Spot) -> f32;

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
        let board = self.board;
        let [mine, theirs] = spot;
        let chase = |from: usize, past: usize, is_in| {
            board.model.chase(past.saturating_add(1).saturating_sub(from), is_in)
        };
        if board.is_open(spot) {
            self.values[board.index(spot)].chance()
        } else if !board.model.rules.settings().last_round {
            f32::from(mine.score >= board.size)
        } else if theirs.score >= board.size {
            chase(mine.score, theirs.score, mine.is_in)
        } else {
            1.0 - chase(theirs.score, mine.score, theirs.is_in)
        }
    }

    /// Plans one turn for each lane's spot, and fills in the turns' leaves.
    pub(super) fn prepare<const L: usize>(
        self,
        turn: &mut Turn<L>,
        lanes: [Lane; L],
        start: Start,
        correction: Correction,
    ) {
        let model = &*self.board.model;
        let [mine, theirs] = lanes[0].spot;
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
        turn.stay_leaves_by_kind(model, |kind, row| {
            for (at, Lane { spot: [mine, theirs], win }) in lanes.into_iter().enumerate() {
                for (pot, values) in (base..).zip(row.iter_mut()) {
                    let carried = self.carrying([theirs, mine.banking(pot)], pot, kind);
                    values[at] = carried.map_or(values[at], |chance| values[at].min(win - chance));
                }
            }
        });
        let kinds = [1..model.fresh(), model.fresh()..model.fresh() + 1];
        let overshot = kinds.map(|kinds| self.farkling(turn, lanes, base, kinds, correction));
        turn.finish = model.rules.settings().exact_finish.then(|| Finish {
            room: lanes.map(|lane| self.room(lane.spot[0], base)),
            won: lanes.map(|lane| lane.win),
            overshot,
        });
    }

    /// The chance that the player to act wins by carrying `pot` on. `None` if they may not carry it.
    pub fn carrying(self, spot: Spot, pot: usize, kind: usize) -> Option<f32> {
        self.values[self.board.carries(spot)]
            .get(self.board.carry(pot, kind))
            .map(|value| value.chance())
    }

    /// The units that a side may add to `pot` without passing the target. `None` if `pot` passes it already.
    fn room(self, side: Side, pot: usize) -> Option<usize> {
        self.board.size.checked_sub(side.banking(pot).score)
    }

    /// Fills the farkle leaves of `kinds`, which is either every kind with dice held or only the
    /// fresh set. Returns each lane's value of a farkle whose pot nobody steals.
    fn farkling<const L: usize>(
        self,
        turn: &mut Turn<L>,
        lanes: [Lane; L],
        base: usize,
        kinds: Range<usize>,
        correction: Correction,
    ) -> [f32; L] {
        let board = self.board;
        let model = &*self.board.model;
        let rules = model.rules.settings();
        let all_dice = kinds.start == model.fresh();
        let farkle = TurnEnd::Farkle {
            owner: Seat::FIRST,
            pot: 1,
            dice: if all_dice { rules.dice } else { 1 },
        };
        // `passed` is the value if nobody tries to steal, and `failed` the value if a steal fails.
        // With no offer, `failed` stays huge, so that the steal is never chosen.
        let mut passed = [0.0; L];
        let mut failed = [NO_OFFER; L];
        let mut stolen = Vec::new();
        let mut exact_thieves = Vec::new();
        for (at, lane) in lanes.into_iter().enumerate() {
            let mut pad = board.pad(lane.spot);
            let next = pad.settle(rules, Seat::FIRST, farkle, &mut drop);
            let [thief, owner] = board.spot(&pad, Seat::SECOND);
            passed[at] = lane.win - self.chance([thief, owner]) - correction(at, [thief, owner]);
            if next == AfterTurn::Offer(Seat::SECOND) {
                pad.settle(rules, Seat::SECOND, farkle, &mut drop);
                failed[at] = self.chance(board.spot(&pad, Seat::FIRST)) + (lane.win - 1.0);
                stolen.resize(turn.span(), [0.0; L]);
                self.banking(&mut stolen, at, lane.win, [thief.banking(base), owner], 0);
                if rules.exact_finish {
                    exact_thieves.push((at, thief));
                }
            }
        }
        for index in kinds {
            let kind = &model.kinds[index];
            let leaves = turn.farkle_leaves(model, index);
            if stolen.is_empty() {
                leaves.as_chunks_mut().0.fill(passed);
                continue;
            }
            steal::<L>(kind, stolen.as_flattened(), leaves);
            for &(at, thief) in &exact_thieves {
                for (pot, values) in leaves.as_chunks_mut::<L>().0.iter_mut().enumerate() {
                    let room = self.room(thief, base + pot);
                    if room < kind.steals.last().map(|steal| steal.0) {
                        values[at] =
                            steal_within(kind, room, |gain| stolen[pot + gain][at], failed[at]);
                    }
                }
            }
            for values in leaves.as_chunks_mut::<L>().0 {
                let tried = |at: usize| values[at] + kind.farkle * failed[at];
                *values =
                    each_lane(|at| if tried(at) < passed[at] { tried(at) } else { passed[at] });
            }
            // An empty pot is offered to nobody.
            if all_dice && base == 0 {
                leaves[..L].copy_from_slice(&passed);
            }
        }
        passed
    }

    /// The pot, counted from `base`, from which staying is always best.
    fn enough(self, [mine, theirs]: Spot, base: usize) -> usize {
        let model = &self.board.model;
        let rules = self.board.model.rules.settings();
        let wins = self.room(mine, base).unwrap_or(0);
        if rules.hot_dice_must_roll {
            // Past both players' targets, a larger pot does not change the value of a farkle either.
            let robbed = self.room(theirs, base).unwrap_or(0);
            return if rules.last_round { CAP } else { wins.max(robbed) };
        }
        if !rules.last_round {
            return wins;
        }
        // Rolling on farkles at least as often as the safest throw does, which bounds its value. A
        // stay that reaches the bound is best.
        let safest = model.kinds[1..].iter().map(|kind| kind.farkle).fold(1.0, f32::min);
        let bound = 1.0 - safest * self.chance([theirs, mine]);
        // A stay just below the bound will do too, if its pot is hardly ever reached.
        let is_enough = |pot: &usize| {
            let staying = 1.0 - self.chance([theirs, mine.banking(base + pot)]);
            staying >= bound || (bound - staying) * model.chase(*pot, true) < NEGLIGIBLE
        };
        (wins..CAP).step_by(4).find(is_enough).unwrap_or(CAP)
    }

    /// Fills one lane of `row` with the waiting player's value at `spot`, after `spot[side]` banks each pot.
    #[inline]
    fn banking<const L: usize>(
        self,
        row: &mut LaneRow<L>,
        lane: usize,
        win: f32,
        spot: Spot,
        side: usize,
    ) {
        let board = self.board;
        let room = if board.is_open(spot) { board.size - spot[side].score } else { 0 };
        let (open, past) = row.split_at_mut(room.min(row.len()));
        let first = board.index(spot);
        let step = if side == 0 { board.width() } else { 1 };
        for (pot, slots) in open.iter_mut().enumerate() {
            slots[lane] = win - self.values[first + pot * step].chance();
        }
        let after = |pot: usize| {
            let mut spot = spot;
            spot[side] = spot[side].banking(pot);
            win - self.chance(spot)
        };
        // Without a last round, every pot that reaches the target is worth the same.
        let won = (!board.model.rules.settings().last_round).then(|| after(room));
        for (pot, slots) in (room..).zip(past) {
            slots[lane] = won.unwrap_or_else(|| after(pot));
        }
    }
}

impl Leaves<'_, f32> {
    /// A lane offset so that the solution's value for `spot` becomes 0.
    fn centred(self, spot: Spot) -> Lane {
        Lane { spot, win: 1.0 - self.chance(spot) }
    }

    /// Solves a turn of `depth` sets from each of up to [`LANES`] spots. Returns each turn's value
    /// minus the solution's value for its spot.
    pub fn gaps(
        self,
        turn: &mut Turn<LANES>,
        spots: &[Spot],
        depth: usize,
        correction: Correction,
    ) -> [f32; LANES] {
        let lanes = std::array::from_fn(|at| self.centred(spots[at.min(spots.len() - 1)]));
        let carriers = spots.iter().filter(|spot| !self.board.carries(**spot).is_empty());
        let carried = carriers.map(|spot| spot[1].score).max().unwrap_or(0);
        self.prepare(turn, lanes, Start { carried, ..Start::fresh(depth) }, correction);
        turn.solve(&self.board.model);
        let values = turn.value(&self.board.model);
        std::array::from_fn(|at| values[at] + (1.0 - lanes[at].win - self.chance(lanes[at].spot)))
    }

    /// The new [values for carrying on](Board::carries) of each spot. Call [`Self::gaps`] first,
    /// with the same `turn` and `spots`.
    pub fn carries(self, turn: &Turn<LANES>, spots: &[Spot]) -> Vec<Vec<f32>> {
        let board = self.board;
        let model = &*self.board.model;
        let mut carries: Vec<_> =
            spots.iter().map(|spot| vec![0.0; board.carries(*spot).len()]).collect();
        let pots = carries.iter().map(Vec::len).max().unwrap_or(0) / model.fresh();
        let mut row = vec![[0.0; LANES]; pots + 2];
        for (index, kind) in
            model.kinds.iter().enumerate().skip(1).filter(|(_, kind)| kind.near < pots)
        {
            turn.throwing(model, index, kind.near..pots, &mut row);
            for (at, (carries, spot)) in carries.iter_mut().zip(spots).enumerate() {
                let slots =
                    carries.iter_mut().skip(board.carry(kind.near, index)).step_by(model.fresh());
                let loss = self.centred(*spot).win - 1.0;
                for (slot, values) in slots.zip(&row) {
                    *slot = values[at] - loss;
                }
            }
        }
        carries
    }
}
