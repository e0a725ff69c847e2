//! One step with its consequences: what happened, to whom, and how much it mattered.
//!
//! A moment is computed from the history alone, so the AI thread and every viewer agree on it.

use super::header::Header;
use crate::gods::Intervention;
use crate::rules::{Event, Game, Move, Points, Score, Seat};
use crate::table::{Step, View};

/// The shares of the target from which a change is of medium and of high [`Importance`].
const MEDIUM_WEIGHT: f32 = 0.1;
const HIGH_WEIGHT: f32 = 0.3;
/// What one good turn scores. In a short game, a quarter of the target takes its place.
const GOOD_TURN: Points = 1000;

/// The main thing that a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MomentKind {
    /// A throw to keep from.
    Throw,
    /// A throw in which every die can be kept.
    HotDice,
    Banked(Points),
    Farkle(Points),
    /// A farkle with all the dice, which costs the penalty. The points are the pot that was lost.
    FarkledOut(Points),
    Stole(Points),
    StealFailed,
    Passed,
    Reset,
    Forfeit,
    /// The game was stopped where it stood.
    Ended,
    /// A seat's score was put right.
    Corrected(Seat),
    /// Someone came to this seat, sat out or sat in.
    Seating(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Importance {
    Low,
    Medium,
    /// The rarest: a change of 30% of the target or more.
    High,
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
        before: View,
        after: View,
        events: Vec<Event>,
    ) -> Self {
        let kind = kind(after.game(), &events);
        Self { index, step, before, after, events, kind }
    }

    /// The seat that made the move.
    pub fn seat(&self) -> Seat {
        self.before.game().seat()
    }

    /// What the Gods did about the step's throw, in the game with this header.
    pub fn intervention(&self, header: &Header) -> Option<Intervention> {
        Intervention::of(&self.before, self.step, header.seed.as_ref())
    }

    /// Whether the seat has yet to choose dice from this step's throw.
    pub fn is_open(&self) -> bool {
        self.after.game().thrown().is_some()
    }

    /// Whether the step ended the seat's turn. A pass does not, nor does a steal that a full turn follows.
    pub fn ends_turn(&self) -> bool {
        self.after.game().turns() != self.before.game().turns()
    }

    pub fn farkled(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, Event::Farkled { .. } | Event::StealFailed { .. }))
    }

    /// Whether dice scored, but every keep would have passed a target that must be hit exactly.
    pub fn overshot(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Overshot { .. }))
    }

    /// The banked points that the step cost in farkle penalties.
    pub fn paid(&self) -> Points {
        let mut total = 0;
        for event in &self.events {
            if let Event::FarkledOut { paid, .. } | Event::ThirdFarkle { paid, .. } = event {
                total += paid;
            }
        }
        total
    }

    /// The points that the step won or lost, as a fraction of the target, capped at 1.
    pub fn weight(&self) -> f32 {
        let game = self.before.game();
        let after = self.after.game();
        let points = match self.kind {
            MomentKind::Throw
            | MomentKind::Passed
            | MomentKind::Forfeit
            | MomentKind::Ended
            | MomentKind::Corrected(_)
            | MomentKind::Seating(_) => 0,
            MomentKind::HotDice => after.pot_after(after.all_that_score()).unwrap_or(0),
            MomentKind::Banked(pot) => pot,
            MomentKind::StealFailed => self.paid(),
            MomentKind::Farkle(pot) => pot.saturating_add(self.paid()),
            MomentKind::FarkledOut(pot) => pot.saturating_add(game.rules().settings().penalty),
            // A stolen pot counts twice: one player loses it and another gains it.
            MomentKind::Stole(pot) => pot.saturating_mul(2),
            MomentKind::Reset => highest(game),
        };
        share(game, points)
    }

    pub fn importance(&self) -> Importance {
        let weight = self.weight();
        if weight >= HIGH_WEIGHT {
            Importance::High
        } else if weight >= MEDIUM_WEIGHT
            || matches!(
                self.kind,
                MomentKind::HotDice | MomentKind::StealFailed | MomentKind::Reset
            )
        {
            Importance::Medium
        } else {
            Importance::Low
        }
    }

    /// The pot that was at stake in the step's throw.
    pub fn at_risk(&self) -> Points {
        self.before.game().at_risk(self.step.mv)
    }

    /// Whether much was at stake in the throw. This uses only what was known before the dice fell.
    pub fn is_tense(&self) -> bool {
        is_tense(self.before.game(), self.step.mv)
    }
}

/// Whether much hangs on the throw that a move calls for.
pub(crate) fn is_tense(game: &Game, mv: Move) -> bool {
    let pot = game.at_risk(mv);
    let wiped = if game.failure_resets() { highest(game) } else { 0 };
    share(game, pot) >= MEDIUM_WEIGHT
        || share(game, wiped) >= HIGH_WEIGHT
        || game.points_needed() / 2 < pot
}

fn kind(after: &Game, events: &[Event]) -> MomentKind {
    let hot = after.thrown().is_some_and(|throw| throw == after.all_that_score());
    let mut kind = if hot { MomentKind::HotDice } else { MomentKind::Throw };
    for event in events {
        kind = match *event {
            Event::Stayed { pot, .. } => MomentKind::Banked(pot),
            Event::Farkled { pot, .. } => MomentKind::Farkle(pot),
            Event::FarkledOut { .. } => match kind {
                MomentKind::Farkle(pot) => MomentKind::FarkledOut(pot),
                other => other,
            },
            Event::Stole { pot, .. } => MomentKind::Stole(pot),
            Event::StealFailed { .. } => MomentKind::StealFailed,
            Event::Passed { .. } => MomentKind::Passed,
            Event::Reset { .. } => MomentKind::Reset,
            Event::Forfeited { .. } => MomentKind::Forfeit,
            Event::Ended { .. } => MomentKind::Ended,
            Event::Corrected { seat, .. } | Event::Amended { seat, .. } => {
                MomentKind::Corrected(seat)
            }
            Event::Joined { seat, .. }
            | Event::SatOut { seat }
            | Event::SatIn { seat }
            | Event::Replaced { seat }
            | Event::Removed { seat } => MomentKind::Seating(seat),
            Event::Turn { .. }
            | Event::Threw { .. }
            | Event::Kept { .. }
            | Event::HotDice { .. }
            | Event::Overshot { .. }
            | Event::ThirdFarkle { .. }
            | Event::Shortfall { .. }
            | Event::Carried { .. }
            | Event::Offered { .. }
            | Event::NoOffer { .. }
            | Event::LastRound { .. }
            | Event::Won { .. } => kind,
        };
    }
    kind
}

/// The most that a reset would wipe. It passes over a seat that has left.
fn highest(game: &Game) -> Points {
    let pad = game.scorepad();
    let playing = pad.seats().filter(|seat| pad.is_playing(*seat));
    playing.map(|seat| pad.score(seat)).fold(0, Score::max).unsigned_abs()
}

fn share(game: &Game, points: Points) -> f32 {
    (points as f32 / game.rules().settings().target as f32).min(1.0)
}

/// The points that a seat needs to reach the target, or `None` if one good turn would not be enough.
pub(crate) fn within_a_turn(game: &Game, seat: Seat) -> Option<Points> {
    let pad = game.scorepad();
    let target = game.rules().settings().target;
    let needed = pad.short_of(seat, game.rules().settings().target_score());
    let is_racing =
        pad.leader().is_none() && pad.taking_turns().has(seat) && game.winner().is_none();
    (is_racing && needed <= GOOD_TURN.min(target / 4)).then_some(needed)
}

#[cfg(test)]
mod tests {
    use super::MomentKind;
    use crate::record::Record;

    #[test]
    fn a_failed_steal_weighs_the_penalty_that_it_costs() {
        let text = "farkle 1\nrule reset no\nrule penalty 2000\nplayer Ann\nplayer Bo\n\
            scores 3000 3000\nin yes yes\nroll 111555\nroll 223346\nsteal 223346\n";
        let record = Record::parse(text.as_bytes()).unwrap();
        let steal = record.history.moments(0).last().unwrap();
        assert!(matches!(steal.kind, MomentKind::StealFailed));
        assert_eq!(steal.weight(), 0.2);
    }

    #[test]
    fn a_reset_does_not_weigh_the_score_of_someone_who_has_left() {
        let text = "farkle 1\nplayer Cy\nplayer Ann\nplayer Bo\nscores 6000 500 1000\nin yes yes yes\n\
            forfeit\nroll 122346\nroll 22346\nsteal 22346\n";
        let reset = Record::parse(text.as_bytes()).unwrap().history.moments(0).last().unwrap();
        assert_eq!((reset.kind, reset.weight()), (MomentKind::Reset, 0.1));
    }
}
