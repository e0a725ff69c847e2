//! The letters that a scorepad has for itself, which the config cannot change.

pub(super) const FARKLE: char = 'f';
pub(super) const STEAL: char = 's';
pub(super) const OUT: char = 'o';
pub(super) const RESET: char = 'r';
pub(super) const PEOPLE: char = 'p';

/// What a character stands for at the start of an entry, if it is one of the scorepad's own.
pub(super) fn meaning(letter: char) -> Option<&'static str> {
    match letter {
        '0'..='9' | '+' => Some("a turn's points"),
        FARKLE => Some("farkle"),
        STEAL => Some("steal"),
        OUT => Some("out"),
        RESET => Some("reset"),
        PEOPLE => Some("people"),
        _ => None,
    }
}
