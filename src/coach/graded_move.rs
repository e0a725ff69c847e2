//! Comparing a decision with the best one, and naming the habit that the difference shows.

use crate::ai::Kind;
use crate::rules::{Game, Move};
use crate::solver::{Advice, Advisor, Ranked};
use crate::table::{Decision, Step, View};

/// Smaller losses are within the solution's rounding.
const NOISE: f32 = 1e-4;

/// A kind of mistake. It goes by what should have been done, so each habit has one fix.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Habit {
    KeptTooMany,
    KeptTooFew,
    StayedTooSoon,
    PushedTooFar,
    StoleWhenAhead,
    /// Tried to steal when not ahead, or carried a pot on.
    StoleAtLongOdds,
    /// Declined a steal, a chance to force a reset, or a pot to carry on.
    PassedUp,
    /// Prayed at a bad time, or did not pray at a good one.
    PrayedAtTheWrongTime,
}

/// The question that a habit answers wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dilemma {
    Keep,
    Stay,
    Take,
    Pray,
}

impl Habit {
    pub fn dilemma(self) -> Dilemma {
        match self {
            Self::KeptTooMany | Self::KeptTooFew => Dilemma::Keep,
            Self::StayedTooSoon | Self::PushedTooFar => Dilemma::Stay,
            Self::StoleWhenAhead | Self::StoleAtLongOdds | Self::PassedUp => Dilemma::Take,
            Self::PrayedAtTheWrongTime => Dilemma::Pray,
        }
    }

    /// Whether a decision is the one that someone with this habit would make.
    pub(super) fn leans_to(self, game: &Game, decision: Decision) -> bool {
        let mv = decision.mv;
        match self {
            Self::KeptTooMany => mv.keep() == game.all_that_score(),
            Self::KeptTooFew => mv.keep() != game.all_that_score(),
            Self::StayedTooSoon => matches!(mv, Move::Stay(_)),
            Self::PushedTooFar => !matches!(mv, Move::Stay(_)),
            Self::StoleWhenAhead | Self::StoleAtLongOdds => matches!(mv, Move::Steal | Move::Carry),
            Self::PassedUp => !matches!(mv, Move::Steal | Move::Carry),
            Self::PrayedAtTheWrongTime => decision.pray,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GradedMove {
    pub played: Ranked,
    pub best: Ranked,
    /// Meaningful only if [`Self::cost`] is above 0.
    pub habit: Habit,
    pub exact: bool,
}

impl GradedMove {
    /// Grades a legal decision. `None` for a forfeit or an entry written by hand.
    pub fn of(advisor: &mut Advisor, view: &View, decision: Decision) -> Option<Self> {
        if matches!(decision.mv, Move::Forfeit | Move::Write(_)) {
            return None;
        }
        let played = Ranked { decision, win: advisor.value(view, decision) };
        Self::between(view.game(), &advisor.advise(view), played)
    }

    /// Grades a step of a record. `None` if there was nothing to decide. A turn's first throw is a decision
    /// only if it had a prayer, or should have had. Under the old Gods only the move is graded.
    pub fn of_step(advisor: &mut Advisor, view: &View, step: Step) -> Option<Self> {
        let has_choice = view.game().has_choice();
        if step.is_under_old_gods && has_choice {
            let graded = Self::of(advisor, &view.clone().without_prayers(), step.mv.into())?;
            return Some(Self { exact: false, ..graded });
        }
        let may_pray = view.has_a_prayer() && !step.is_under_old_gods;
        if !has_choice && !may_pray {
            return None;
        }
        let graded = Self::of(advisor, view, step.decision())?;
        (has_choice || graded.played.decision.pray || graded.best.decision.pray).then_some(graded)
    }

    /// Grades the likeliest alternative to the best move: the best other move that keeps all that
    /// score, or else the second best move. `None` if there is only one move.
    pub fn tempting(game: &Game, advice: &Advice) -> Option<Self> {
        let others = advice.moves.get(1..)?;
        let natural = others.iter().find(|other| other.decision.mv.keep() == game.all_that_score());
        Self::between(game, advice, *natural.or(others.first())?)
    }

    /// Grades the best move that keeps all that score, if keeping fewer dice is so much better that it is a mistake.
    pub fn keeping_too_many(game: &Game, advice: &Advice) -> Option<Self> {
        let keeps_all = |ranked: &&Ranked| ranked.decision.mv.keep() == game.all_that_score();
        let graded = Self::between(game, advice, *advice.moves.iter().find(keeps_all)?)?;
        let best_keeps_fewer = advice.keep().len() < game.all_that_score().len();
        (graded.is_mistake(game) && best_keeps_fewer).then_some(graded)
    }

    /// If this move was the best, grades the obvious one, which is `steady`'s. `None` unless that is a mistake,
    /// and one that a player could well make.
    pub fn obvious_mistake(&self, advisor: &mut Advisor, view: &View) -> Option<Self> {
        if self.played.decision != self.best.decision {
            return None;
        }
        let obvious = Kind::Steady.player().decide(view).mv;
        if obvious == self.best.decision.mv {
            return None;
        }
        let game = view.game();
        Self::of(advisor, view, obvious.into()).filter(|graded| {
            graded.best.decision == self.best.decision
                && graded.habit != Habit::PrayedAtTheWrongTime
                && graded.is_mistake(game)
                && !graded.is_blunder(game)
        })
    }

    fn between(game: &Game, advice: &Advice, played: Ranked) -> Option<Self> {
        let best = *advice.moves.first()?;
        Some(Self { played, best, habit: habit(game, advice, played, best), exact: advice.exact })
    }

    /// The chance of winning lost against the best move, or 0 if that is within rounding.
    pub fn cost(&self) -> f32 {
        let cost = self.best.win - self.played.win;
        if cost >= NOISE { cost } else { 0.0 }
    }
}

fn habit(game: &Game, advice: &Advice, played: Ranked, best: Ranked) -> Habit {
    let mv = played.decision.mv;
    let better = best.decision.mv;
    let size = |mv: Move| (mv.keep().len(), game.pot_after(mv.keep()).unwrap_or(0));
    match (mv, better) {
        // If both the move and the prayer were wrong, the costlier error names the habit.
        _ if mv == better || 2.0 * advice.loss(mv) < best.win - played.win => {
            Habit::PrayedAtTheWrongTime
        }
        (Move::Steal, _) if game.lead() > 0 => Habit::StoleWhenAhead,
        (Move::Steal | Move::Carry, _) => Habit::StoleAtLongOdds,
        (_, Move::Steal | Move::Carry) => Habit::PassedUp,
        (Move::Roll(_), Move::Stay(_)) => Habit::PushedTooFar,
        (Move::Stay(kept), Move::Roll(keep)) if keep.len() >= kept.len() => Habit::StayedTooSoon,
        _ if size(mv) > size(better) => Habit::KeptTooMany,
        _ => Habit::KeptTooFew,
    }
}
