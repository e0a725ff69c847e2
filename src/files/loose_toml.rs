//! Repairs lines that are not valid TOML but whose meaning is clear.

use toml::de::DeTable;

use super::normal_key;

/// The straight quotes, and then the curly ones.
const QUOTES: [char; 6] = ['"', '\'', '\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}'];
const CURLY_QUOTES: &[char] = QUOTES.split_at(2).1;

/// The fewest points that a rule is likely to give.
const FEWEST_POINTS: u8 = 50;

/// Rewrites a line such as `three pairs: 1,500` as TOML. A line that does not start with a key is
/// unchanged.
pub(super) fn to_strict_toml(line: &str) -> String {
    let is_key = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || " \t_-".contains(c));
    let Some((key, value)) = line.split_once(['=', ':']).filter(|(key, _)| is_key(key)) else {
        return line.into();
    };
    let key = normal_key(key);
    let value = value.trim();
    let is_comment = |rest: &str| rest.trim().is_empty() || rest.trim().starts_with('#');
    let quoted = value.strip_prefix(QUOTES).and_then(|rest| {
        let mut ends = rest.match_indices(QUOTES);
        ends.find(|(at, quote)| is_comment(&rest[at + quote.len()..])).map(|(at, _)| &rest[..at])
    });
    let as_typed = format!("{key} = {value}");
    let bare = value.split('#').next().unwrap_or_default().trim();
    if DeTable::parse(&as_typed).is_ok() {
        return as_typed;
    }
    let is_plain = !bare.is_empty() && !bare.starts_with(QUOTES) && !bare.contains(['[', '{']);
    if quoted.is_none() && !is_plain {
        return as_typed.replace(CURLY_QUOTES, "\"");
    }
    format!("{key} = {}", toml::Value::from(quoted.unwrap_or(bare)))
}

/// Whether two items of a list, such as `1,500`, look more like one number. No rule has so few points as
/// the first of them, whereas `200,300` is a list without its spaces.
pub(super) fn is_in_thousands(text: &str) -> bool {
    text.split_once(',').is_some_and(|(thousands, rest)| {
        matches!(thousands.parse(), Ok(1..FEWEST_POINTS))
            && rest.len() == 3
            && rest.bytes().all(|b| b.is_ascii_digit())
    })
}

/// Advice to append to a syntax error, for common mistakes that the parser's message does not explain.
pub(super) fn advice(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if line.contains(CURLY_QUOTES) {
        "; use straight quotes"
    } else if value.split([' ', '[', ']']).any(|item| is_in_thousands(item.trim_end_matches(','))) {
        "; in a list, write thousands without a comma"
    } else if value.starts_with(|c: char| c.is_alphanumeric()) {
        "; put the value in quotes"
    } else {
        ""
    }
}
