//! What is asked before something is written on the scorepad that may be a slip.

use super::turn_summary::{tie, wins_with};
use crate::record::Header;
use crate::rules::{Game, Points};
use crate::text::commas;

pub(crate) fn odd_points(points: Points) -> String {
    format!("No dice make {} under these rules.", commas(points))
}

pub(crate) fn large_turn(points: Points) -> String {
    format!("{} is half the target or more.", commas(points))
}

pub(crate) const NO_FARKLE: &str = "Nobody has just farkled, so there was no pot to steal.";

pub(crate) fn just_written(name: &str) -> String {
    format!("The same has just been written for {name}.")
}

pub(crate) fn write_anyway(doubts: &[String], name: &str) -> String {
    format!("{} Write it for {name} anyway?", doubts.join(" "))
}

pub(crate) fn change(report: &str, doubts: &[String]) -> String {
    let doubts: String = doubts.iter().map(|doubt| format!(" {doubt}")).collect();
    format!("{report}{doubts} Make this change?")
}

pub(crate) fn reset(owner: &str) -> String {
    format!("Reset every score to 0? It was {owner}'s pot, so {owner} plays next.")
}

/// `ended` is the game as it would be.
pub(crate) fn end(header: &Header, ended: &Game) -> String {
    let result =
        ended.winner().map(|seat| wins_with(header.name(seat), ended.scorepad().score(seat)));
    let tie = tie(header, ended).map(|tie| format!(" {tie}.")).unwrap_or_default();
    format!("End the game here? {}{tie}", result.unwrap_or_default())
}

pub(crate) fn forfeit(name: &str) -> String {
    format!("Forfeit, and leave this game for good, {name}?")
}
