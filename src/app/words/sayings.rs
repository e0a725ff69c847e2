//! Lines kept in `assets/`, under headings in square brackets. A blank line ends a section.

pub(crate) fn sayings<'a>(file: &'a str, heading: &str) -> Vec<&'a str> {
    let heading = format!("[{heading}]");
    let section = file.lines().skip_while(|line| *line != heading).skip(1);
    section.take_while(|line| !line.is_empty()).collect()
}

/// A number that looks random but depends only on `number`, so that a replay picks the same lines.
pub(crate) fn scramble(number: usize) -> usize {
    // Fibonacci hashing: the top bits of a product with 2^64 divided by the golden ratio.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    const BITS_KEPT: u32 = 24;
    ((number as u64 + 1).wrapping_mul(MULTIPLIER) >> (u64::BITS - BITS_KEPT)) as usize
}

/// One of a section's lines, picked by `number`.
pub(crate) fn saying<'a>(file: &'a str, heading: &str, number: usize) -> Option<&'a str> {
    let lines = sayings(file, heading);
    lines.get(scramble(number) % lines.len().max(1)).copied()
}
