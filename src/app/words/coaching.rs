//! Chances, costs, habits and grades, as the coach says them. A chance is always a percentage.

use crate::coach::{Habit, Performance};
use crate::text::{capital, count, percent};

/// Less than these rounds to 0, as a percentage with one decimal and with none.
const HALF_A_TENTH: f32 = 0.0005;
const HALF_A_PERCENT: f32 = 0.005;
/// From here on a percentage with one decimal rounds to 100.
const NEARLY_CERTAIN: f32 = 0.9995;
/// An exact cost has a decimal until that would round to 2%.
const LEAST_WHOLE_COST: f32 = 0.0195;
/// From here on a game's costs are more than the chance that a player began with, so they are told as a sum.
pub(super) const LARGE_SUM: f32 = 0.5;

/// A chance of winning. Only an exact one has a decimal, and only a certainty is 0% or 100%.
pub(super) fn chance(win: f32, is_exact: bool) -> String {
    match win {
        _ if !is_exact => percent(win.into()),
        NEARLY_CERTAIN..1.0 => ">99.9%".into(),
        ..HALF_A_TENTH if win > 0.0 => "<0.1%".into(),
        _ => format!("{:.1}%", win * 100.0),
    }
}

/// A chance of winning that was given up. A sum of them can pass 100%.
pub(super) fn cost(cost: f32, is_exact: bool) -> String {
    match cost {
        0.0 => "0%".into(),
        ..HALF_A_TENTH if is_exact => "<0.1%".into(),
        ..LEAST_WHOLE_COST if is_exact => format!("{:.1}%", cost * 100.0),
        ..HALF_A_PERCENT => "<1%".into(),
        _ => format!("{:.0}%", cost * 100.0),
    }
}

/// What decided a game, if neither the dice nor the play did.
pub(super) const DECIDED_UNSEEN: &str =
    "A forfeit, a change of seats or what was written down decided it";

pub(crate) fn habit(habit: Habit) -> &'static str {
    match habit {
        Habit::KeptTooMany => "kept too many dice",
        Habit::KeptTooFew => "kept too few dice",
        Habit::StayedTooSoon => "stayed too soon",
        Habit::PushedTooFar => "pushed too far",
        Habit::StoleWhenAhead => "stole when ahead",
        Habit::StoleAtLongOdds => "took a pot at long odds",
        Habit::PassedUp => "passed up a pot or a reset",
        Habit::PrayedAtTheWrongTime => "misjudged when to pray",
    }
}

/// A habit's name, which is its fix.
pub(super) fn fix(habit: Habit) -> &'static str {
    match habit {
        Habit::KeptTooMany => "keep fewer dice, and roll more",
        Habit::KeptTooFew => "keep more of the dice that score",
        Habit::StayedTooSoon => "roll on more often",
        Habit::PushedTooFar => "stay sooner",
        Habit::StoleWhenAhead => "leave the pot when you are ahead",
        Habit::StoleAtLongOdds => "take a pot only at better odds",
        Habit::PassedUp => "take more of the pots on offer",
        Habit::PrayedAtTheWrongTime => "pray when most is at stake",
    }
}

/// "Roll on more often: stayed too soon twice, which cost 3%".
pub(super) fn habit_tally(which: Habit, count: usize, cost: &str) -> String {
    format!("{}: {} {}, which cost {cost}", capital(fix(which)), habit(which), times(count))
}

/// "twice", "four times", "12 times".
pub(super) fn times(times: usize) -> String {
    const FEW: [&str; 7] = ["three", "four", "five", "six", "seven", "eight", "nine"];
    match times {
        1 => "once".into(),
        2 => "twice".into(),
        3..=9 => format!("{} times", FEW[times - 3]),
        _ => count(times, "time", "times"),
    }
}

/// "C", or "C (estimated)".
pub(super) fn letter(performance: &Performance) -> Option<String> {
    let mark = match performance.estimated {
        0 => "",
        all if all == performance.decisions => " (estimated)",
        _ => " (partly estimated)",
    };
    Some(format!("{}{mark}", performance.grade()?.letter()))
}

/// "B", or "~B" if any of it is an estimate.
pub(super) fn short_letter(performance: &Performance) -> Option<String> {
    let mark = if performance.estimated > 0 { "~" } else { "" };
    Some(format!("{mark}{}", performance.grade()?.letter()))
}

/// "grade C", or "grade C (estimated)".
pub(super) fn grade(performance: &Performance) -> Option<String> {
    Some(format!("grade {}", letter(performance)?))
}

/// "grade C from 42 decisions", or "no grade from only 7 decisions". `None` if there were none.
pub(super) fn graded_from(performance: &Performance) -> Option<String> {
    let decisions = count(performance.decisions, "decision", "decisions");
    (performance.decisions > 0).then(|| match grade(performance) {
        Some(grade) => format!("{grade} from {decisions}"),
        None => format!("no grade from only {decisions}"),
    })
}

/// "3 decisions followed a hint or the tutor, and are not graded".
pub(super) fn assisted(performance: &Performance) -> Option<String> {
    let decisions = count(performance.assisted, "decision", "decisions");
    let are = if performance.assisted == 1 { "is" } else { "are" };
    let ignored = match performance.assisted_cost {
        ..HALF_A_PERCENT => String::new(),
        sum => format!(", but going against the advice cost {} more", cost(sum, false)),
    };
    (performance.assisted > 0)
        .then(|| format!("{decisions} followed a hint or the tutor, and {are} not graded{ignored}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_certainty_is_shown_as_one() {
        let shown = [0.0, 0.0004, 0.5, 0.9996, 1.0].map(|win| super::chance(win, true));
        assert_eq!(shown, ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]);
    }
}
