//! The daily game: whether a try counts, the line to share, and the streak.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::league::{DailyOutcome, DailyResult};
use crate::record::Record;
use crate::text::{commas, count};

/// The label of the line to share.
pub(crate) const TO_SHARE: &str = "To share";

/// The most marks in a strip, and how many stand together.
const MOST_MARKS: usize = 20;
const GROUP: usize = 5;

/// What is said as a first try begins. `day` is how its day compares with today.
pub(super) fn welcome(day: Ordering) -> String {
    let standing = match day {
        Ordering::Equal => "this try counts",
        Ordering::Less => "its day is past, so it adds nothing to a streak",
        Ordering::Greater => "its day has not come, so this is only practice",
    };
    format!("The daily game: the same dice for everyone, no hints, and {standing}.")
}

/// The line to share after a daily game. `None` for any other game, or an unfinished one.
pub(crate) fn share(record: &Record, is_ascii: bool) -> Option<String> {
    let DailyResult { daily, outcome, own_score, rival_score, performance, decisions } =
        DailyResult::of(record)?;
    let result = match outcome {
        DailyOutcome::Won => "won",
        DailyOutcome::Lost => "lost",
        DailyOutcome::Forfeited => "forfeited at",
    };
    let mut line = format!(
        "Farkle daily {}: {result} {} to {}",
        daily.date,
        commas(own_score),
        commas(rival_score)
    );
    if let Some(grade) = super::coaching::grade(&performance) {
        line += &format!(", {grade}");
    }
    if !decisions.is_empty() {
        line += &format!(" {}", strip(&decisions, is_ascii));
    }
    if daily.again {
        line += " (not the first try)";
    } else if record.header.is_early_daily() {
        line += " (played early)";
    }
    Some(line)
}

/// A tick for each sound decision, and a cross for each mistake. In a long game a mark stands for a few
/// decisions, and is a cross if any was a mistake.
fn strip(is_sound: &[bool], is_ascii: bool) -> String {
    let (tick, cross) = if is_ascii { ('+', 'x') } else { ('✓', '✗') };
    let mark = |few: &[bool]| if few.contains(&false) { cross } else { tick };
    let marks: Vec<char> = is_sound.chunks(is_sound.len().div_ceil(MOST_MARKS)).map(mark).collect();
    marks.chunks(GROUP).map(String::from_iter).join(" ")
}

/// "3 days running".
pub(crate) fn streak(days: usize) -> String {
    format!("{} running", count(days, "day", "days"))
}

#[cfg(test)]
mod tests {
    use super::strip;

    #[test]
    fn a_strip_is_short_however_long_the_game_and_hides_no_mistake() {
        assert_eq!(strip(&[true, false, true, true, true, true], false), "✓✗✓✓✓ ✓");
        let mut long = [true; 59];
        long[58] = false;
        assert_eq!(strip(&long, true), "+++++ +++++ +++++ ++++x");
    }
}
