//! Text as people type and read it: numbers, names, dates and file encodings.

mod cleaning;
mod dates;
mod encoding;
mod names;
mod numbers;

use itertools::Itertools;

pub(crate) use crate::rules::commas;
pub(crate) use cleaning::{
    LONGEST_NUMBERED, MAX_CHAT, MAX_NAME, NameError, clean, is_visible, name, quote,
    replace_controls, shortened, stored_name,
};
pub(crate) use dates::{
    Date, DateError, DateTime, local_offset, local_time, parse_date, parse_offset, parse_time,
    precise_local_time, today, unknown_zone, until_tomorrow, utc_time,
};
pub(crate) use encoding::{NotText, decode, encode_like, lines, read_bounded};
pub(crate) use names::{find_name, folded, is_same};
pub(crate) use numbers::{
    MINUS_SIGNS, NumberError, count, hex, parse_number, parse_positive, parse_score, parse_scores,
    percent,
};

/// "Ann", "Ann and Bo", "Ann, Bo and Cy", with `last` as the final joining word.
pub(crate) fn list<S: AsRef<str>>(items: &[S], last: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

/// The items joined by spaces, as a record writes a list: "1500 0 300".
pub(crate) fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).join(" ")
}

/// The known word that `word` is most likely a typo of. A match has at most one edit for every
/// three letters, or else one word is a prefix of the other and at least four letters long.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // No known word is this long, and the edit distance of a long one is slow to find.
    const MAX_COMPARED: usize = 40;
    let word: String = word.chars().take(MAX_COMPARED).flat_map(char::to_lowercase).collect();
    let near = known.into_iter().filter_map(|known| {
        let edits = strsim::damerau_levenshtein(&word, known);
        let shorter = word.len().min(known.len());
        let begins = shorter >= 4 && (known.starts_with(&word) || word.starts_with(known));
        (edits <= word.len().max(known.len()) / 3 || begins).then_some((edits, known))
    });
    near.min_by_key(|(edits, _)| *edits).map(|(_, known)| known)
}

/// "; did you mean `x`?", or nothing when no known word is close.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    did_you_mean(nearest(word, known))
}

pub(crate) fn did_you_mean(near: Option<&str>) -> String {
    near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}

/// The text with its first letter in upper case.
pub(crate) fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is neither yes nor no", quote(.0))]
pub(crate) struct SwitchError(String);

/// Reads any usual spelling of yes or no.
pub(crate) fn parse_switch(word: &str) -> Result<bool, SwitchError> {
    match word.trim().to_ascii_lowercase().as_str() {
        "yes" | "y" | "true" | "on" => Ok(true),
        "no" | "n" | "false" | "off" => Ok(false),
        _ => Err(SwitchError(word.into())),
    }
}

pub(crate) fn yes_no(switch: bool) -> &'static str {
    if switch { "yes" } else { "no" }
}

/// A path for a message, with control characters replaced, since a file name is user input too.
pub(crate) fn path(path: &std::path::Path) -> String {
    replace_controls(&path.to_string_lossy())
}

/// A path as a shell would need it typed.
pub(crate) fn shell_word(path: &std::path::Path) -> String {
    let path = self::path(path);
    let plain = path
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-:+@".contains(c) || (cfg!(windows) && c == '\\'));
    if plain {
        path
    } else if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        format!("'{}'", path.replace('\'', "'\\''"))
    }
}

/// An error's message as a sentence of its own.
pub(crate) fn sentence(message: &str) -> String {
    capital(message) + if message.ends_with(['.', '?']) { "" } else { "." }
}
