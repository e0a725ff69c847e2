//! A decision beside the best one, and the habit that the difference shows.

use crate::rules::{Game, Move};
use crate::solver::{Advice, Advisor, Ranked};
use crate::table::{Decision, View};

/// Smaller losses are within the table's rounding.
const NOISE: f32 = 1e-4;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Habit {
    KeptTooMany,
    KeptTooFew,
    StayedTooSoon,
    /// By a roll, or by carrying a pot on.
    PushedTooFar,
    StoleWhenAhead,
    StoleAtLongOdds,
    /// A steal, a reset or a pot to carry on.
    PassedUp,
    /// Or did not pray at the right one.
    PrayedAtTheWrongTime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GradedMove {
    pub played: Ranked,
    pub best: Ranked,
    /// It means nothing unless the slip has a cost.
    pub habit: Habit,
    pub exact: bool,
}

impl GradedMove {
    /// For a legal decision. A forfeit or an entry by hand is not judged.
    pub fn of(advisor: &mut Advisor, view: &View, decision: Decision) -> Option<Self> {
        if matches!(decision.mv, Move::Forfeit | Move::Write(_)) {
            return None;
        }
        let played = Ranked { decision, win: advisor.value(view, decision) };
        Self::between(view.game(), &advisor.advise(view), played)
    }

    /// For the move that one would be likeliest to make in place of the best: with all that score
    /// if that is another, and otherwise the second best.
    pub fn tempting(game: &Game, advice: &Advice) -> Option<Self> {
        let others = advice.moves.get(1..)?;
        let natural = others.iter().find(|other| other.decision.mv.keep() == game.all_that_score());
        Self::between(game, advice, *natural.or(others.first())?)
    }

    fn between(game: &Game, advice: &Advice, played: Ranked) -> Option<Self> {
        let best = *advice.moves.first()?;
        Some(Self { played, best, habit: habit(game, advice, played, best), exact: advice.exact })
    }

    /// The chance of winning that it gave up.
    pub fn cost(&self) -> f32 {
        Some(self.best.win - self.played.win).filter(|cost| *cost >= NOISE).unwrap_or(0.0)
    }
}

fn habit(game: &Game, advice: &Advice, played: Ranked, best: Ranked) -> Habit {
    let (mv, better) = (played.decision.mv, best.decision.mv);
    let size = |mv: Move| (mv.keep().len(), game.pot_after(mv.keep()).unwrap_or(0));
    match (mv, better) {
        // Where both the move and the prayer were wrong, the dearer is named.
        _ if mv == better || 2.0 * advice.loss(mv) < best.win - played.win => {
            Habit::PrayedAtTheWrongTime
        }
        (Move::Steal, _) if game.lead() > 0 => Habit::StoleWhenAhead,
        (Move::Steal, _) => Habit::StoleAtLongOdds,
        (_, Move::Steal | Move::Carry) => Habit::PassedUp,
        (Move::Carry, _) => Habit::PushedTooFar,
        // If even rolling on with the dice to be banked is better, it was the keep that was wrong.
        (Move::Roll(_), Move::Stay(keep)) if advice.loss(Move::Roll(keep)) >= advice.loss(mv) => {
            Habit::PushedTooFar
        }
        // If rolling on with the same dice is no better, it was the keep that made it a stay.
        (Move::Stay(keep), Move::Roll(_))
            if advice.loss(Move::Roll(keep)) < advice.loss(mv) || size(mv) <= size(better) =>
        {
            Habit::StayedTooSoon
        }
        _ if size(mv) > size(better) => Habit::KeptTooMany,
        _ => Habit::KeptTooFew,
    }
}
