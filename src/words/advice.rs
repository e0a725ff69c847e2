//! Hints, and questions.

use super::{dice, keep};
use crate::console::Action;
use crate::rules::{Dice, Game, Move};
use crate::session::{Asking, Question};
use crate::solver::Advice;
use crate::solver::duel::{Doubt, MAX_TARGET};
use crate::table::Decision;
use crate::text::commas;

/// "keep a 1 and a 5, roll four dice".
pub(crate) fn describe(game: &Game, decision: Decision) -> String {
    let prayer = if decision.pray { ", praying" } else { "" };
    let (count, rules) = (game.check(decision.mv).unwrap_or(0), game.rules());
    match decision.mv {
        Move::Roll(Dice::NONE) if game.carry().is_some() => format!("roll afresh{prayer}"),
        Move::Roll(Dice::NONE) => format!("roll{prayer}"),
        Move::Carry => {
            let pot = game.carry().map_or(0, |(pot, _)| pot);
            format!("carry {} on with {}{prayer}", commas(pot), dice(count))
        }
        Move::Roll(kept) => format!("keep {}, roll {}{prayer}", keep(rules, kept), dice(count)),
        Move::Stay(kept) => format!(
            "keep {}, stay on {}",
            keep(rules, kept),
            commas(game.pot_after(kept).unwrap_or(0))
        ),
        Move::Steal => format!("try to steal {}{prayer}", commas(game.pot())),
        Move::Pass => "pass".into(),
        Move::Forfeit => "forfeit".into(),
        Move::Write(_) => "write on the scorepad".into(),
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

/// Why some rules are played by an estimate.
pub(crate) fn doubt(doubt: Doubt) -> String {
    match doubt {
        Doubt::OddPoints => "only rules whose points are all multiples of 50 can be solved".into(),
        Doubt::FarTarget => {
            format!("only targets, openings and debts up to {} can be solved", commas(MAX_TARGET))
        }
        Doubt::HugeTable => "the table for these rules would take too much memory".into(),
        Doubt::HugeTurns => "a turn under these rules can run too far to be solved".into(),
        Doubt::LongGames(turns) => format!(
            "games under these rules last over {turns} turns, too long for their chances to be checked"
        ),
        Doubt::Unsettled(error) => {
            format!("the chances did not settle, and may still be wrong by {:.4}", error.min(1.0))
        }
        Doubt::Broken => "the solver failed".into(),
    }
}

/// What is asked of a guest, or of the `host` at whose keyboard the table is.
pub(crate) fn leaving(host: bool) -> &'static str {
    if host {
        "Leave? That closes the table for everyone, until you host again."
    } else {
        "Leave this table?"
    }
}

/// What a field for words is for.
pub(crate) fn field(action: Action) -> &'static str {
    match action {
        Action::Write => "Points, or f for a farkle:",
        Action::Correct => "Name and true score:",
        Action::Remove => "Remove who?",
        _ => "Say:",
    }
}

/// What is asked before a decision is played.
pub(crate) fn question(game: &Game, asking: Asking) -> String {
    match asking.question {
        Question::Forfeit => "Forfeit, and leave this game for good?".into(),
        Question::RollAwayWin => "Staying WINS the game. Roll anyway?".into(),
        Question::Tutor { win, best } => format!(
            "Tutor: if you {}, your chance of winning is {:.1}%. Another move gives {:.1}%.",
            describe(game, asking.decision),
            win * 100.0,
            best * 100.0
        ),
        Question::Faces(count) => format!("Throw {}, and type the faces.", dice(count)),
    }
}
