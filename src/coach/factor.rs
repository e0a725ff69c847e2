//! What makes one move better than another, found by asking whether it would still be better on other scores.

use super::GradedMove;
use crate::rules::{Game, Score, as_score};
use crate::solver::Advisor;
use crate::table::View;

/// A difference of this much is clear, unless it is over ten times as large in the real game.
const CLEAR: f32 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Factor {
    /// The dice and the pot alone, and any spell or prayer. The move is better on level scores too.
    Turn,
    NotIn,
    ThirdFarkle,
    /// The lead, or the deficit.
    Gap,
    EndIsNear,
    LastRound,
}

impl Factor {
    /// Starts from level scores far from the end, and brings back the real scorepad bit by bit. The factor
    /// is the first bit that makes the best move the better of the two. The move played must have a cost.
    pub fn of(view: &View, graded: &GradedMove) -> Self {
        let game = view.game();
        let pad = game.scorepad();
        let rules = game.rules().settings();
        let seat = game.seat();

        if pad.leader().is_some() {
            return Self::LastRound;
        }
        let mut advisor = Advisor::impatient();
        let mut still_better = |game: Game| {
            let view = View::from(game);
            let best = advisor.value(&view, graded.best.decision.mv.into());
            let played = advisor.value(&view, graded.played.decision.mv.into());
            best - played >= CLEAR.clamp(graded.cost() / 10.0, graded.cost() / 3.0)
        };
        let in_steps = |points| as_score(points / rules.step() * rules.step());
        let level = in_steps(rules.target / 5);
        let too_near: Score =
            (game.rival().max(pad.score(seat)) - in_steps(rules.target / 2)).max(0);
        let further_back =
            |seat| ((pad.score(seat) - too_near).max(pad.score(seat).min(0)), pad.is_in(seat));
        let is_gods_doing = view.omen().is_some() && !still_better(game.clone());
        if is_gods_doing || still_better(game.with_scores(|_| (level, true))) {
            Self::Turn
        } else if pad.farkles(seat) == 2
            && !still_better(game.with_scores(|seat| (pad.score(seat), pad.is_in(seat))))
        {
            Self::ThirdFarkle
        } else if !pad.is_in(seat) && still_better(game.with_scores(|other| (level, other != seat)))
        {
            Self::NotIn
        } else if too_near == 0 || still_better(game.with_scores(further_back)) {
            Self::Gap
        } else {
            Self::EndIsNear
        }
    }
}
