//! The words with which a record's lines begin.

const HEADER_WORDS: [&str; 17] = [
    "farkle", "rule", "player", "bot", "first", "scores", "in", "gods", "dice", "hash", "date",
    "given", "daily", "guests", "series", "id", "follows",
];
pub(super) const MOVE_WORDS: [&str; 18] = [
    "roll", "stay", "keep", "steal", "pass", "carry", "write", "correct", "pray", "forfeit",
    "undo", "hint", "tutor", "amend", "adjust", "change", "reset", "end",
];
pub(super) const PEOPLE_WORDS: [&str; 6] = ["join", "rename", "sit", "replace", "remove", "wins"];

/// The line from which a game has the present Gods. Records of version 1.0.0 have none.
pub(super) const FICKLE_GODS: &str = "gods fickle";

pub(super) fn known_words() -> impl Iterator<Item = &'static str> {
    MOVE_WORDS.into_iter().chain(PEOPLE_WORDS).chain(HEADER_WORDS).chain(["seed", "ended"])
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
