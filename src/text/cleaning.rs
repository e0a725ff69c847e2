//! Users' text, made safe to print: no control characters, and no more of it than a message needs.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// The most characters in a name.
pub(crate) const MAX_NAME: usize = 81;
/// The most characters of a name that leave room for a number after it, to tell it from another.
pub(crate) const LONGEST_NUMBERED: usize = MAX_NAME - " 32".len();
/// The most characters in a line of chat.
pub(crate) const MAX_CHAT: usize = 200;
/// The most characters that an error message quotes.
const MAX_QUOTED: usize = 40;

/// Whether a character moves the cursor, reorders the line or hides itself.
///
/// The joiners U+200C and U+200D are allowed, because Persian, Indic scripts and emoji need them.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(c, '\u{feff}' | '\u{fff9}'..='\u{fffb}')
}

/// The text without controls, and with single spaces between its words.
pub(crate) fn clean(text: &str) -> String {
    let words = text.split_whitespace().map(|word| word.replace(is_control, ""));
    words.filter(|word| !word.is_empty()).join(" ")
}

/// Whether a character takes a cell and leaves it empty, as the Braille blank and Hangul fillers do.
fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\u{2800}' | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NameError {
    #[error("a name needs at least one visible character")]
    Invisible,
    #[error("a name has at most {MAX_NAME} characters, and this one has {0}")]
    TooLong(usize),
}

/// Like [`name`], for a name read from a file. A name made only of blank characters is accepted
/// there, with question marks in their place.
pub(crate) fn stored_name(text: &str) -> Result<String, NameError> {
    name(text)
        .or_else(|reason| name(&text.replace(|c| c != ' ' && is_blank(c), "?")).map_err(|_| reason))
}

/// Cleans and validates a player's name.
pub(crate) fn name(text: &str) -> Result<String, NameError> {
    let name = clean(text);
    let length = name.chars().count();
    if !is_visible(&name.replace(is_blank, "")) {
        Err(NameError::Invisible)
    } else if length > MAX_NAME {
        Err(NameError::TooLong(length))
    } else {
        Ok(name)
    }
}

/// The text with `?` for each control.
pub(crate) fn replace_controls(text: &str) -> String {
    text.replace(is_control, "?")
}

/// A piece of user input in backticks, cut short and with controls replaced, for an error message.
pub(crate) fn quote(text: &str) -> String {
    let shown: String = text.chars().take(MAX_QUOTED).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", replace_controls(&shown))
}

/// Whether the text takes any room on a screen.
pub(crate) fn is_visible(text: &str) -> bool {
    text.width() > 0
}

/// The text cut to `most` characters, ending in `..` if any were lost.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(2)).chain("..".chars()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_lose_controls_and_keep_their_script() {
        assert_eq!(name(" Ann\x1b[2J\u{202e}\t Lee\n").unwrap(), "Ann[2J Lee");
        assert_eq!(name("می\u{200c}نا 桃子").unwrap(), "می\u{200c}نا 桃子");
        assert!(name("\u{200b}\u{200d}").is_err());
        assert!(name("\u{2800} \u{2800}").is_err());
        assert_eq!(stored_name("\u{2800}").unwrap(), "?");
        assert!(name(&"桃".repeat(81)).is_ok());
        assert!(name(&"a".repeat(82)).is_err());
    }
}
