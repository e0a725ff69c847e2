//! One step as the table lives it: what happened, to whom, and how much it mattered.
//!
//! It is worked out from the history alone, so the dealer and everyone watching agree on it.

use crate::rules::{Event, Game, Points, Score, Seat};
use crate::table::{Step, View};

/// The main thing that a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MomentKind {
    /// A throw to keep from.
    Throw,
    /// One in which every die can be kept.
    HotDice,
    Banked(Points),
    Farkle(Points),
    /// A farkle with all the dice, and its penalty.
    FarkledOut(Points),
    Stole(Points),
    StealFailed,
    Passed,
    Reset,
    Forfeit,
    /// A seat's score was put right.
    Corrected(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    Beat,
    Big,
    /// It stops the room.
    Grand,
}

#[derive(Clone, Debug)]
pub(crate) struct Moment {
    /// The step's place in the history.
    pub index: usize,
    pub step: Step,
    pub before: View,
    pub after: View,
    pub events: Vec<Event>,
    pub kind: MomentKind,
}

impl Moment {
    pub(super) fn new(
        index: usize,
        step: Step,
        [before, after]: [View; 2],
        events: Vec<Event>,
    ) -> Self {
        let kind = kind(after.game(), &events);
        Self { index, step, before, after, events, kind }
    }

    /// The seat that it happened to.
    pub fn seat(&self) -> Seat {
        self.before.game().seat()
    }

    /// Whether the seat has a throw to keep from, and so nothing is settled yet.
    pub fn is_open(&self) -> bool {
        self.after.game().thrown().is_some()
    }

    /// Whether the seat's turn is over. After a steal or a pass it is not.
    pub fn ends_turn(&self) -> bool {
        self.after.game().turns() != self.before.game().turns()
    }

    pub fn farkled(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, Event::Farkled { .. } | Event::StealFailed { .. }))
    }

    /// Whether its throw scored, but only by passing a target that must be hit exactly.
    pub fn overshot(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Overshot { .. }))
    }

    /// The banked points that its farkle cost.
    pub fn paid(&self) -> Points {
        let paid = |event: &Event| match *event {
            Event::FarkledOut { paid, .. } | Event::ThirdFarkle { paid, .. } => paid,
            _ => 0,
        };
        self.events.iter().map(paid).sum()
    }

    /// The points that it changed, as a share of the target, and at most 1.
    pub fn weight(&self) -> f32 {
        let (game, after) = (self.before.game(), self.after.game());
        let points = match self.kind {
            MomentKind::Throw
            | MomentKind::StealFailed
            | MomentKind::Passed
            | MomentKind::Forfeit
            | MomentKind::Corrected(_) => 0,
            MomentKind::HotDice => after.pot_after(after.all_that_score()).unwrap_or(0),
            MomentKind::Banked(pot) => pot,
            MomentKind::Farkle(pot) => pot.saturating_add(self.paid()),
            MomentKind::FarkledOut(pot) => pot.saturating_add(game.rules().settings().penalty),
            // One player's loss is another's gain.
            MomentKind::Stole(pot) => pot.saturating_mul(2),
            MomentKind::Reset => highest(game),
        };
        share(game, points)
    }

    pub fn size(&self) -> Size {
        match (self.weight(), self.kind) {
            (0.3.., _) => Size::Grand,
            (0.1.., _) | (_, MomentKind::HotDice | MomentKind::Reset) => Size::Big,
            _ => Size::Beat,
        }
    }

    /// The pot that its throw was for.
    pub fn at_risk(&self) -> Points {
        self.before.game().after(self.step.mv).map_or(0, |game| game.pot())
    }

    /// Whether much hung on its throw. This looks only at what was known beforehand.
    pub fn is_tense(&self) -> bool {
        let (game, pot) = (self.before.game(), self.at_risk());
        let wiped = if game.failure_resets() { highest(game) } else { 0 };
        share(game, pot) >= 0.1 || share(game, wiped) >= 0.3 || game.points_needed() / 2 < pot
    }
}

fn kind(after: &Game, events: &[Event]) -> MomentKind {
    let hot = after.thrown().is_some_and(|throw| throw == after.all_that_score());
    let start = if hot { MomentKind::HotDice } else { MomentKind::Throw };
    events.iter().fold(start, |so_far, event| match (event, so_far) {
        (Event::Stayed { pot, .. }, _) => MomentKind::Banked(*pot),
        (Event::Farkled { pot, .. }, _) => MomentKind::Farkle(*pot),
        (Event::FarkledOut { .. }, MomentKind::Farkle(pot)) => MomentKind::FarkledOut(pot),
        (Event::Stole { pot, .. }, _) => MomentKind::Stole(*pot),
        (Event::StealFailed { .. }, _) => MomentKind::StealFailed,
        (Event::Passed { .. }, _) => MomentKind::Passed,
        (Event::Reset { .. }, _) => MomentKind::Reset,
        (Event::Forfeited { .. }, _) => MomentKind::Forfeit,
        (Event::Corrected { seat, .. }, _) => MomentKind::Corrected(*seat),
        _ => so_far,
    })
}

fn highest(game: &Game) -> Points {
    game.scorepad().scores().iter().copied().fold(0, Score::max).unsigned_abs()
}

fn share(game: &Game, points: Points) -> f32 {
    (points as f32 / game.rules().settings().target as f32).min(1.0)
}

/// What a seat needs to reach the target, if one good turn would do it.
pub(crate) fn within_a_turn(game: &Game, seat: Seat) -> Option<Points> {
    let (pad, target) = (game.scorepad(), game.rules().settings().target);
    let needed = pad.short_of(seat, game.rules().settings().target_score());
    (pad.leader().is_none()
        && pad.is_playing(seat)
        && game.winner().is_none()
        && needed <= (target / 4).min(1000))
    .then_some(needed)
}
