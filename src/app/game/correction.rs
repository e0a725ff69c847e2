//! Putting a score right, as a person types it after `correct` or `change`.

use crate::app::ActionError;
use crate::record::{Change, Correction, Header, Record, Written, parse_score_by_hand};
use crate::text::{MINUS_SIGNS, is_same};

/// Reads `Ann 1500`, `Ann +50`, `Ann -50` or `Ann = -500`. A number with a sign is added to the score. One
/// without a sign, or after `=`, replaces the score.
pub(in crate::app) fn parse_correction(
    record: &Record,
    typed: &str,
) -> Result<Written, ActionError> {
    let typed = typed.trim();
    let head = typed.trim_end_matches(|c: char| c.is_ascii_digit() || ",_.".contains(c));
    let digits = &typed[head.len()..];
    let head = head.trim_end();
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

    let number = parse_score_by_hand(&format!("{sign}{digits}"))?;
    Ok(Written::Correction(
        seat,
        if is_change { Correction::By(number) } else { Correction::To(number) },
    ))
}

/// Reads `Bo 3 450`, `Bo 3 steal 450` or `Bo round 3 to 450`.
pub(in crate::app) fn parse_change(header: &Header, typed: &str) -> Result<Change, ActionError> {
    let words: Vec<&str> = typed.split_whitespace().collect();
    let is_link = |word: &&str| ["round", "to"].iter().any(|link| link.eq_ignore_ascii_case(word));
    // A name may end in a number, as Player 2 does, so the longest that leaves a change is taken.
    let mut refusal = None;
    for length in (1..words.len()).rev() {
        let (name, rest) = words.split_at(length);
        let Some(seat) = header.seat_called(&name.join(" ")) else { continue };
        let rest: Vec<&str> = rest.iter().copied().filter(|word| !is_link(word)).collect();
        match Change::parse(seat, &rest) {
            Ok(change) => return Ok(change),
            Err(error) => {
                let is_whole_name = is_same(header.name(seat), &name.join(" "));
                refusal.get_or_insert(error);
                if is_whole_name {
                    break;
                }
            }
        }
    }
    Err(refusal.map_or(ActionError::WhichEntry, ActionError::Entry))
}
