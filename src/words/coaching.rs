//! Habits by name, and why one move is better than another.

use super::dice;
use crate::coach::{GradedMove, Habit, Performance};
use crate::gods::Verdict;
use crate::record::within_a_turn;
use crate::rules::{Dice, Game, Move, Points};
use crate::table::View;
use crate::text::{capital, commas, count, percent};

pub(crate) fn habit(habit: Habit) -> &'static str {
    match habit {
        Habit::KeptTooMany => "kept too many dice",
        Habit::KeptTooFew => "kept too few dice",
        Habit::StayedTooSoon => "stayed too soon",
        Habit::PushedTooFar => "pushed too far",
        Habit::StoleWhenAhead => "stole when ahead",
        Habit::StoleAtLongOdds => "stole at long odds",
        Habit::PassedUp => "passed up a pot or a reset",
        Habit::PrayedAtTheWrongTime => "prayed at the wrong time",
    }
}

/// "kept too many dice, 12 times, costing 8.4 points".
pub(super) fn tally((which, times, cost): (Habit, usize, f32)) -> String {
    let times = match times {
        1 => "once".into(),
        2 => "twice".into(),
        _ => count(times, "time", "times"),
    };
    format!("{}, {times}, costing {:.1} points", habit(which), cost * 100.0)
}

/// "grade C", or "grade C (estimated)".
pub(super) fn grade(performance: &Performance) -> Option<String> {
    let mark = match performance.estimated {
        0 => "",
        all if all == performance.decisions => " (estimated)",
        _ => " (partly estimated)",
    };
    Some(format!("grade {}{mark}", performance.grade()?.letter()))
}

/// "grade C, giving up 0.31 points each in 42 decisions".
pub(super) fn performance(performance: &Performance) -> Option<String> {
    let (grade, rate) = grade(performance).zip(performance.rate())?;
    let decisions = count(performance.decisions, "decision", "decisions");
    Some(format!("{grade}, giving up {:.2} points each in {decisions}", rate * 100.0))
}

/// "3 decisions followed a hint or the tutor, and are not graded".
pub(super) fn assisted(performance: &Performance) -> Option<String> {
    let (decisions, are) = (
        count(performance.assisted, "decision", "decisions"),
        if performance.assisted == 1 { "is" } else { "are" },
    );
    (performance.assisted > 0)
        .then(|| format!("{decisions} followed a hint or the tutor, and {are} not graded"))
}

/// Why the best move beats the one played, in one sentence from the position's own numbers.
pub(crate) fn reason(view: &View, graded: &GradedMove) -> String {
    let (game, played, best) = (view.game(), graded.played.decision.mv, graded.best.decision.mv);
    let risk = |mv: Move| percent(game.farkle_chance(mv));
    let throwing = |mv: Move| dice(game.check(mv).unwrap_or(0));
    let pot = |mv: Move| match game.carry() {
        Some((pot, _)) if mv == Move::Carry => commas(pot),
        _ => commas(game.pot_after(mv.keep()).unwrap_or(game.pot())),
    };
    let standing = standing(game);
    match (graded.habit, played, best) {
        _ if graded.cost() == 0.0 => "There is nothing between the best moves.".into(),
        (.., Move::Stay(keep)) if game.stay_wins(keep) => "Staying wins the game.".into(),
        (Habit::PrayedAtTheWrongTime, ..) => {
            let [bless, curse] = [Verdict::Blessed, Verdict::Cursed]
                .map(|verdict| percent(view.omen().unwrap_or_default().chance(verdict)));
            format!("A prayer now is {bless} to be blessed, and {curse} to be cursed.")
        }
        (_, Move::Steal, _) | (.., Move::Steal) => {
            let failure =
                if game.failure_resets() { "resets the scores" } else { "costs the turn" };
            let works = percent(1.0 - game.farkle_chance(Move::Steal));
            let takes = match game.steal_takes() {
                [least, most] if least == most => commas(least),
                [least, most] => format!("{}, or up to {}", commas(least), commas(most)),
            };
            format!("The steal is {works} to take {takes}, and failing {failure}{standing}.")
        }
        (_, Move::Carry, _) | (.., Move::Carry) => format!(
            "Carrying {} on with {} is {} to farkle, and a fresh turn {}{standing}.",
            pot(Move::Carry),
            throwing(Move::Carry),
            risk(Move::Carry),
            risk(Move::Roll(Dice::NONE))
        ),
        (_, Move::Stay(keep), Move::Roll(same)) if keep == same => format!(
            "Rolling is {} to lose {}, but adds {} on average if it scores{standing}.",
            risk(best),
            pot(best),
            commas(mean_gain(game, best))
        ),
        (_, Move::Roll(keep), Move::Stay(same)) if keep == same => format!(
            "Rolling is {} to lose {}{}, and adds only {} on average if it scores{standing}.",
            risk(played),
            pot(best),
            if game.risk(1, 1).thief.is_some() { " and offer a steal" } else { "" },
            commas(mean_gain(game, played))
        ),
        _ => {
            let outcome = |mv: Move| match mv {
                Move::Stay(_) => format!("banking {}", pot(mv)),
                _ => format!("{} and {} ({} to farkle)", pot(mv), throwing(mv), risk(mv)),
            };
            format!("{} beats {}.", capital(&outcome(best)), outcome(played))
        }
    }
}

/// What a move's throw adds to the pot, on average over those that score.
fn mean_gain(game: &Game, mv: Move) -> Points {
    let Ok(after) = game.after(mv) else { return 0 };
    let gains = Dice::throws(after.free())
        .filter_map(|(throw, ways)| Some((after.best_gain(throw)?, Points::from(ways))));
    let (sum, ways) = gains.fold((0, 0), |sum, (gain, ways)| (sum.0 + gain * ways, sum.1 + ways));
    sum / ways.max(1) + (after.pot() - game.pot_after(mv.keep()).unwrap_or(0))
}

/// A clause to end a sentence about a risk, such as ", when 500 behind". Empty if the scores matter little.
fn standing(game: &Game) -> String {
    let (pad, lead) = (game.scorepad(), game.lead());
    let threat = pad.others(game.seat()).filter_map(|other| within_a_turn(game, other)).min();
    let matters = game.offer().is_some()
        || lead.unsigned_abs().saturating_mul(20) >= game.rules().settings().target;
    match threat {
        _ if pad.leader().is_some() => format!(", with {} needed", commas(game.points_needed())),
        Some(needs) => format!(", with a rival {} from the end", commas(needs)),
        None if lead > 0 && matters => format!(", when {} ahead", commas(lead)),
        None if lead < 0 && matters => format!(", when {} behind", commas(-lead)),
        None => String::new(),
    }
}
