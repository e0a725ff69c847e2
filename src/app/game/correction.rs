//! A correction as a person types it: `Ann 1500`, `Ann +50`, `Ann -50` or `Ann = -500`.

use crate::app::ActionError;
use crate::record::{EntryError, Record, score_entry};
use crate::rules::Entry;
use crate::text::{MINUS_SIGNS, is_same, parse_score};

/// A number with a sign is added to the score. One without a sign, or after `=`, replaces the score.
pub(in crate::app) fn parse(record: &Record, typed: &str) -> Result<Entry, ActionError> {
    let typed = typed.trim();
    let head = typed.trim_end_matches(|c: char| c.is_ascii_digit() || ",_.".contains(c));
    let (digits, head) = (&typed[head.len()..], head.trim_end());
    // A name may itself end with a dash.
    let is_a_name = record.names().any(|name| is_same(name, head));
    let unsigned = head.strip_suffix('+').or(head.strip_suffix(MINUS_SIGNS));
    let (sign, head) = match unsigned.filter(|_| !is_a_name) {
        Some(unsigned) => (&head[unsigned.len()..], unsigned.trim_end()),
        None => ("", head),
    };
    let (name, is_change) = match head.strip_suffix('=') {
        Some(name) => (name.trim_end(), false),
        None => (head, !sign.is_empty()),
    };
    // "Player 2" is a name with no score, and not a score of 2.
    let is_whole = !digits.is_empty() && !record.names().any(|name| is_same(name, typed));
    let seat =
        record.header.seat_called(name).filter(|_| is_whole).ok_or(ActionError::WhoseScore)?;

    let pad = record.game().scorepad();
    let number = parse_score(&format!("{sign}{digits}")).map_err(EntryError::from)?;
    let score = if is_change { pad.score(seat).saturating_add(number) } else { number };
    let not_in = score <= 0 && pad.is_in(seat) && !record.history.has_got_in(seat);
    Ok(score_entry(seat, score, not_in)?)
}
