//! What the Gods say.

use super::Verdict;

const LINES: &str = include_str!("../../assets/gods.txt");

fn lines(verdict: Verdict, farkled: bool) -> Vec<&'static str> {
    let heading = format!("[{} {}]", verdict.word(), if farkled { "farkle" } else { "score" });
    let section = LINES.lines().skip_while(|line| *line != heading).skip(1);
    section.take_while(|line| !line.is_empty()).collect()
}

/// The Gods' words on a prayer. They vary with `moment`, so a replay repeats them.
pub(crate) fn speak(verdict: Verdict, farkled: bool, moment: usize) -> &'static str {
    let lines = lines(verdict, farkled);
    let scrambled = (moment as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    lines.get(scrambled as usize % lines.len().max(1)).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_outcome_has_several_lines_that_fit_the_table() {
        for (verdict, farkled) in Verdict::ALL.into_iter().flat_map(|v| [(v, false), (v, true)]) {
            let lines = lines(verdict, farkled);
            assert!(lines.len() >= 6);
            assert!(lines.iter().all(|line| line.is_ascii() && line.len() <= 44), "{lines:?}");
        }
    }
}
