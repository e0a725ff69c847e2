//! Hints, and questions.

use super::coaching::chance;
use super::{dice, hint_reason, keep, name_cells, reason, standings};
use crate::app::cells::fit;
use crate::coach::GradedMove;
use crate::record::Header;
use crate::rules::{Dice, Game, Move};
use crate::solver::Advice;
use crate::table::{Decision, View};
use crate::text::{commas, count};

/// Sets a hint's reason under its move, past the column of chances.
const REASON_INDENT: usize = 9;

/// "keep a 1 and a 5, roll four dice".
pub(crate) fn describe(game: &Game, decision: Decision) -> String {
    let prayer = if decision.pray { ", praying" } else { "" };
    let count = game.check(decision.mv).unwrap_or(0);
    let rules = game.rules();
    match decision.mv {
        Move::Roll(Dice::NONE) if game.carry().is_some() => format!("roll afresh{prayer}"),
        Move::Roll(Dice::NONE) => format!("roll {}{prayer}", dice(count)),
        Move::Stay(Dice::NONE) => format!("stay on {}", commas(game.pot())),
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
        Move::Write(_) | Move::Seating(_) => "write on the scorepad".into(),
    }
}

/// What the key that steps through the keeps will do, in full and in brief: "keep only a 1", "keep fewer".
pub(crate) fn next_keep(game: &Game, chosen: Dice, next: Dice) -> [String; 2] {
    let dice = keep(game.rules(), next);
    if next == game.all_that_score() {
        ["keep all that score".into(), "keep all".into()]
    } else if next.len() < chosen.len() {
        [format!("keep only {dice}"), "keep fewer".into()]
    } else {
        [format!("keep {dice}"), "keep more".into()]
    }
}

/// The turn so far: "Pot 150, with 1 5 held. The throw is 2 2 2 6."
pub(crate) fn facing(game: &Game) -> String {
    let (pot, held) = game.carry().unwrap_or((game.pot(), game.held()));
    let what = match (game.offer(), game.carry()) {
        (Some(_), _) => " on offer",
        (_, Some(_)) => " to carry on",
        _ if game.hot() > 0 => " after hot dice",
        _ => "",
    };
    let held = if held.is_empty() { String::new() } else { format!(", with {held} held") };
    let pot = (pot > 0).then(|| format!("Pot {}{what}{held}.", commas(pot)));
    let throw = game.thrown().filter(|throw| !throw.is_empty());
    let parts: Vec<_> =
        pot.into_iter().chain(throw.map(|throw| format!("The throw is {throw}."))).collect();
    if parts.is_empty() { "Nothing is thrown yet.".into() } else { parts.join(" ") }
}

/// Describes the whole position, to go with a hint when no table is on screen.
pub(crate) fn position(header: &Header, view: &View) -> Vec<String> {
    let game = view.game();
    let gods = view.omen().map(|omen| {
        let spell = omen.spell().map(|spell| format!(" {},", spell.word())).unwrap_or_default();
        format!(",{spell} with {} left", count(omen.prayers_left(), "prayer", "prayers"))
    });
    let turn = format!(
        "{} to play{}. {}",
        header.name(game.seat()),
        gods.unwrap_or_default(),
        facing(game)
    );
    let mut lines = vec![standings(header, game), turn];
    if game.thrown().is_some()
        && let Err(refusal) = game.check(Move::Stay(game.all_that_score()))
    {
        lines.push(format!("Cannot stay: {refusal}."));
    }
    lines
}

/// A heading, the best move, the reason for it if there is a choice, and then the other moves.
pub(crate) fn hint(view: &View, advice: &Advice) -> Vec<String> {
    let game = view.game();
    let heading = String::from(if advice.exact {
        "Chance of winning (exact), against perfect play:"
    } else {
        "Chance of winning (an estimate):"
    });
    let mut all = advice.moves.clone();
    if let Some(other) = advice.other_prayer {
        all.insert(1 + all[1..].partition_point(|ranked| ranked.win > other.win), other);
    }
    let mut moves = all.iter().map(|ranked| {
        format!("{:>7}  {}", chance(ranked.win, advice.exact), describe(game, ranked.decision))
    });
    let why = hint_reason(view, advice).map(|reason| format!("{:REASON_INDENT$}{reason}", ""));
    [heading].into_iter().chain(moves.next()).chain(why).chain(moves).collect()
}

/// What the tutor says before a move, when `keeping_all` is a mistake.
pub(crate) fn tip(view: &View, keeping_all: &GradedMove) -> String {
    let fewer = keep(view.game().rules(), keeping_all.best.decision.mv.keep());
    format!("Tutor: keep only {fewer}. {}", reason(view, keeping_all))
}

/// The question that confirms leaving a hosted table. `host` is true for the person whose program serves it.
pub(crate) fn leaving(host: bool) -> &'static str {
    if host {
        "Leave? That closes the table for everyone, until you host again."
    } else {
        "Leave this table?"
    }
}

/// Before a rematch, the question whether to seat a person who forfeited or sat out, and each answer's label and meaning.
pub(crate) fn play_again(name: &str, forfeited: bool) -> (String, [(String, String); 2]) {
    let name = fit(name, name_cells::LISTED);
    let answers = [
        ("Yes".into(), format!("{name} plays too")),
        ("No".into(), format!("go on without {name}")),
    ];
    (format!("{name} {}. Seat them?", if forfeited { "forfeited" } else { "sat out" }), answers)
}

pub(crate) const SAY: &str = "Say:";
pub(crate) const WRITE_WHAT: &str = "Points, or f for a farkle:";
pub(crate) const CORRECT_WHAT: &str = "Name and true score:";
pub(crate) const REMOVE_WHOM: &str = "Remove who?";

/// Why a person is asked whether they mean a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    Forfeit,
    /// The person chose to roll, although staying would win the game.
    RollAwayWin,
    Tutor(GradedMove),
}

pub(crate) fn doubt(header: &Header, view: &View, doubt: Doubt) -> String {
    match doubt {
        Doubt::Forfeit => super::questions::forfeit(header.name(view.game().seat())),
        Doubt::RollAwayWin => "Staying WINS the game. Roll anyway?".into(),
        Doubt::Tutor(graded) => format!(
            "Tutor: this is {} to win, and the best move {}. {}",
            chance(graded.played.win, graded.exact),
            chance(graded.best.win, graded.exact),
            reason(view, &graded)
        ),
    }
}

pub(crate) fn ask_for_faces(count: usize) -> String {
    format!("Throw {}, and type the faces.", dice(count))
}
