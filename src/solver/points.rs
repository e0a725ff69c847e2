//! Playing a turn for the most expected points.

use super::model::{HOT, Model};
use super::turn::{Finish, OVERRUN, Start, Turn};
use crate::rules::Points;

/// How far past the pot to look, in units. Under Todd's rules, 15,000 points.
const HORIZON: usize = 300;

/// What, beside the pot, decides the points of a turn.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Stakes {
    pub is_out: bool,
    /// What a farkle costs with some of the dice, and with all.
    pub costs: [Points; 2],
    /// The most that may be banked under an exact finish. `None` if the target may be passed.
    pub room: Option<Points>,
}

pub(super) fn solve(model: &Model, turn: &mut Turn, start: Start, stakes: Stakes) {
    let room = stakes.room.map(|room| room.checked_sub(start.pot).map(|room| model.units(room)));
    let enough = room.map_or(HORIZON, |room| room.unwrap_or(0).min(HORIZON));
    turn.plan(model, start, enough, [!stakes.is_out]);
    let points = |units: usize| start.pot as f32 + (units as Points * model.unit) as f32;
    for (units, value) in turn.stay_leaves().iter_mut().enumerate() {
        *value = points(units);
    }
    let farkled = stakes.costs.map(|cost| 0.0 - cost as f32);
    for kind in 0..model.kinds.len() {
        turn.farkle_leaves(model, kind).fill(farkled[usize::from(kind == model.fresh())]);
    }
    turn.finish = room.map(|room| Finish {
        room: [room],
        won: [points(room.unwrap_or(0))],
        overshot: farkled.map(|value| [value]),
    });
    turn.solve(model);
}

/// For each kind of set and each pot, the expected points of a turn that carries them on.
pub(super) fn carried(model: &Model) -> Vec<Vec<[f32; 1]>> {
    let mut turn = Turn::new(model);
    solve(
        model,
        &mut turn,
        Start { carried: HORIZON, ..Start::fresh(model.depth) },
        Stakes::default(),
    );
    let row = |kind: usize| {
        let kind = if kind == HOT { model.fresh() } else { kind };
        let near = model.kinds[kind].near.min(HORIZON);
        let mut row = vec![[0.0]; HORIZON + 1 + OVERRUN];
        turn.throwing(model, kind, near..HORIZON + 1, &mut row[near..]);
        row[..=HORIZON].to_vec()
    };
    (0..model.kinds.len()).map(row).collect()
}

/// The expected points of a turn for a player who is in, penalties aside: a rule set's pace.
pub(super) fn pace(model: &Model) -> f32 {
    let mut turn = Turn::new(model);
    solve(model, &mut turn, Start::fresh(model.depth), Stakes::default());
    turn.value(model)[0].max(1.0)
}
