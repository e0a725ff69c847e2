//! The most cells that a name may take, by how much else shares its line.

/// In a title, or a line about one game.
pub(super) const TITLE: usize = 14;
/// In a list of results, or a question.
pub(super) const LISTED: usize = 12;
/// Beside each of several chances.
pub(super) const WITH_CHANCE: usize = 10;
/// In a caption or a choice on the smallest table.
pub(super) const CAPTION: usize = 9;
