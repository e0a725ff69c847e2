//! Hints, and the tutor's warning.

use crate::rules::{Dice, Game, Move};
use crate::solver::{Advice, Advisor};
use crate::table::{Decision, View};
use crate::text::{commas, count};

/// The tutor lets smaller losses of winning chance go by.
const COSTLY: f32 = 0.015;

/// "keep 1 5 and roll 4".
pub(crate) fn describe(game: &Game, decision: Decision) -> String {
    let prayer = if decision.pray { ", praying" } else { "" };
    let dice = game.check(decision.mv).unwrap_or(0);
    match decision.mv {
        Move::Roll(Dice::NONE) => format!("roll{prayer}"),
        Move::Roll(keep) => format!("keep {keep} and roll {}{prayer}", count(dice, "die", "dice")),
        Move::Stay(keep) => {
            format!("keep {keep} and stay on {}", commas(game.pot_after(keep).unwrap_or(0)))
        }
        Move::Steal => format!("try to steal {}{prayer}", commas(game.pot())),
        Move::Pass => "pass".into(),
        Move::Forfeit => "forfeit".into(),
    }
}

/// A heading, then a line for each move.
pub(crate) fn hint(game: &Game, advice: &Advice) -> Vec<String> {
    let heading =
        format!("Chance of winning ({}):", if advice.exact { "exact" } else { "an estimate" });
    let moves = advice
        .moves
        .iter()
        .map(|ranked| format!("{:6.1}%  {}", ranked.win * 100.0, describe(game, ranked.decision)));
    std::iter::once(heading).chain(moves).collect()
}

/// What the tutor says before a legal decision, if it is costly.
pub(crate) fn tutor(advisor: &mut Advisor, view: &View, decision: Decision) -> Option<String> {
    let best = advisor.advise(view).moves.first()?.win;
    let win = advisor.value(view, decision);
    (best - win > COSTLY).then(|| {
        let (what, best, win) = (describe(view.game(), decision), best * 100.0, win * 100.0);
        format!("Tutor: if you {what}, your chance of winning is {win:.1}%. Another move gives {best:.1}%.")
    })
}
