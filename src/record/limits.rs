//! How much one record may hold.

/// The most bytes in a line.
pub(super) const MAX_LINE: usize = 4 << 10;

/// The most characters that are kept of a date and time.
pub(super) const MAX_DATE: usize = 40;

/// The most earlier games in a series.
pub(crate) const MAX_SERIES: usize = 10_000;

/// The most changes in one game. Each one plays the game again, so this bounds the work of reading a record.
pub(super) const MAX_CHANGES: usize = 1000;

/// The most joins and replacements in one game. It bounds the work of finding who played a step.
pub(super) const MAX_ARRIVALS: usize = 1000;
