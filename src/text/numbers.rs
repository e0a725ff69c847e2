//! Parsing and formatting numbers.

use super::{commas, quote};
use crate::rules::Score;

/// "1 die", "2 dice".
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", commas(number as u64), if number == 1 { one } else { many })
}

/// A chance as a whole percentage. Only a certainty is shown as 0% or 100%.
pub(crate) fn percent(chance: f64) -> String {
    if chance > 0.0 && chance <= 0.005 {
        "<1%".into()
    } else if (0.995..1.0).contains(&chance) {
        ">99%".into()
    } else {
        format!("{:.0}%", chance * 100.0)
    }
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Each variant holds the text that could not be parsed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NumberError {
    #[error("{} is not a whole number", quote(.0))]
    NotWhole(String),
    #[error("{} is too large", quote(.0))]
    TooLarge(String),
    #[error("{} is negative", quote(.0))]
    Negative(String),
    #[error("{} looks like a change: give the number itself, with no sign", quote(.0))]
    LooksLikeChange(String),
}

/// Reads "10000", "10,000" or "10_000". It takes no sign, since `+500` may mean 500 more.
pub(crate) fn parse_number(text: &str) -> Result<u64, NumberError> {
    match parse_signed(text)? {
        (None, number) => Ok(number),
        (Some(Sign::Minus), _) => Err(NumberError::Negative(text.trim().into())),
        (Some(Sign::Plus), _) => Err(NumberError::LooksLikeChange(text.trim().into())),
    }
}

/// Like [`parse_number`], but accepts a leading plus. This is for places where a plus cannot mean a
/// change: in a file, as TOML allows, and before a turn's points.
pub(crate) fn parse_positive(text: &str) -> Result<u64, NumberError> {
    match parse_signed(text)? {
        (Some(Sign::Plus), number) => Ok(number),
        _ => parse_number(text),
    }
}

/// A number that may be below zero.
pub(crate) fn parse_score(text: &str) -> Result<Score, NumberError> {
    let (sign, number) = parse_signed(text)?;
    let size = Score::try_from(number).map_err(|_| NumberError::TooLarge(text.into()))?;
    Ok(if sign == Some(Sign::Minus) { -size } else { size })
}

/// Reads `1500 0`, `1,500 0` and `1500,0` alike. Commas in a single word separate scores if that gives one
/// for each seat, or if `seats` is unknown.
pub(crate) fn parse_scores(text: &str, seats: Option<usize>) -> Result<Vec<Score>, NumberError> {
    let words: Vec<&str> = text.split_whitespace().map(|word| word.trim_end_matches(',')).collect();
    let split: Vec<&str> = words.iter().flat_map(|word| word.split(',')).collect();
    let is_list = words.len() == 1 && seats.is_none_or(|seats| split.len() == seats);
    let scores = if is_list { split } else { words };
    scores.into_iter().map(parse_score).collect()
}

/// A hyphen, and the minus sign and the dash that phones and word processors put in its place.
pub(crate) const MINUS_SIGNS: [char; 3] = ['-', '\u{2212}', '\u{2013}'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Plus,
    Minus,
}

/// Commas must mark thousands, so that a list such as "100,50" is never taken for one number.
fn parse_signed(text: &str) -> Result<(Option<Sign>, u64), NumberError> {
    let text = text.trim();
    let (sign, digits) = if let Some(digits) = text.strip_prefix('+') {
        (Some(Sign::Plus), digits)
    } else if let Some(digits) = text.strip_prefix(MINUS_SIGNS) {
        (Some(Sign::Minus), digits)
    } else {
        (None, text)
    };
    let groups: Vec<&str> = digits.split([',', '_']).collect();
    let sound = |(i, group): (usize, &&str)| {
        let sized = if i > 0 { group.len() == 3 } else { groups.len() == 1 || group.len() <= 3 };
        sized && !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit())
    };
    if !groups.iter().enumerate().all(sound) {
        return Err(NumberError::NotWhole(text.into()));
    }
    let number = groups.concat().parse().map_err(|_| NumberError::TooLarge(text.into()))?;
    Ok((sign, number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_in_two_hundred_is_not_shown_as_never() {
        assert_eq!([0.0, 0.005, 0.006].map(percent), ["0%", "<1%", "1%"]);
    }

    #[test]
    fn numbers_read_back() {
        for number in [0, 7, 999, 1000, 123_456, Score::MAX] {
            assert_eq!(parse_number(&commas(number)), Ok(number.unsigned_abs()));
            assert_eq!(parse_score(&commas(-number)), Ok(-number));
        }
        for bad in
            ["", "1,00", "100,50", "1000,000", "-5", "+5", "1.5", "ten", "99999999999999999999"]
        {
            assert!(parse_number(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn only_a_certainty_is_shown_as_one() {
        assert_eq!(
            [0.0, 0.001, 0.444, 0.999, 1.0].map(percent),
            ["0%", "<1%", "44%", ">99%", "100%"]
        );
    }
}
