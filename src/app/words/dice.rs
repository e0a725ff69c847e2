//! Dice in words. A face is a digit and a count is spelt out ("three 4s"), so that the two are not confused.

use crate::rules::{Dice, Points, Rules};
use crate::text::list;

/// A count of dice, without the noun: "one", "five".
pub(super) fn how_many(count: usize) -> &'static str {
    ["no", "one", "two", "three", "four", "five", "six"][count]
}

/// "one die", "five dice".
pub(crate) fn dice(count: usize) -> String {
    format!("{} {}", how_many(count), if count == 1 { "die" } else { "dice" })
}

/// "three 4s and a 5", or the bare faces of a keep that scores only by completing a run.
pub(crate) fn keep(rules: &Rules, keep: Dice) -> String {
    match rules.score(keep) {
        Some(_) => {
            list(&rules.explain(keep).iter().map(|part| part.name()).collect::<Vec<_>>(), "and")
        }
        None => keep.to_string(),
    }
}

/// "a run" or "six 4s", if `keep` scored by completing that combination over several throws. `held`
/// includes `keep`, and `gain` is what the keep added to the pot.
pub(crate) fn whole_set(rules: &Rules, keep: Dice, held: Dice, gain: Points) -> Option<String> {
    (rules.score(keep) != Some(gain)).then(|| match held.faces().next() {
        Some(face) if held != Dice::RUN => format!("six {face}s"),
        _ => "a run".into(),
    })
}

/// A note for a throw of three pairs where they do not score, since players of the boxed game expect them to.
pub(super) fn three_pairs(rules: &Rules, throw: Dice) -> Option<String> {
    let pairs = (1..=6).filter(|face| throw.count(*face) == 2).count();
    (pairs == 3 && rules.score(throw).is_none()).then(|| "Three pairs do not score here".into())
}
