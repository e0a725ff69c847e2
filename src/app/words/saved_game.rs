//! A saved game in a list.

use std::cmp::Reverse;
use std::path::Path;

use itertools::Itertools;

use super::name_cells;
use crate::app::cells::fit;
use crate::league::Summary;
use crate::store::SavedGame;
use crate::text::{self, Date, DateTime, commas};

/// The most players whose scores are given.
const SCORES_LISTED: usize = 3;

/// "2026-12-24 18:05". A game that was added from paper has no time of day.
pub(crate) fn time(game: &Summary) -> String {
    match game.time {
        Some(time) if time == DateTime::from(time.date()) => time.date().to_string(),
        Some(time) => format!("{} {:02}:{:02}", time.date(), time.hour(), time.minute()),
        None => "no date".into(),
    }
}

/// "Ann, Bo, Todd".
pub(crate) fn players(game: &Summary) -> String {
    game.seated().map(|part| fit(part.name(), name_cells::LISTED)).join(", ")
}

/// "won by Ann", or "unfinished".
pub(crate) fn state(game: &Summary) -> String {
    match game.winner {
        Some(winner) => format!("won by {}", fit(game.seats[winner].name(), name_cells::TITLE)),
        None if game.is_hosted => "hosted, unfinished".into(),
        None => "unfinished".into(),
    }
}

/// Each name and score, the winner's first and then the highest.
fn by_score(game: &Summary) -> impl Iterator<Item = (&str, String)> {
    let seats = game.seated().enumerate();
    let in_order =
        seats.sorted_by_key(|(seat, part)| (game.winner != Some(*seat), Reverse(part.score)));
    in_order.map(|(_, part)| (part.name(), commas(part.score)))
}

/// "won by Ann, 10,250 to 8,400".
pub(crate) fn result(game: &Summary) -> String {
    match game.winner {
        Some(_) => format!(
            "{}, {}",
            state(game),
            by_score(game).take(2).map(|(_, score)| score).join(" to ")
        ),
        None => format!("{}, in round {}", state(game), commas(game.round)),
    }
}

/// "round 11: Ann 3,850, Todd 350". A large table has only its first three scores.
pub(crate) fn scores(game: &Summary) -> String {
    let entry = |(place, (name, score)): (usize, (&str, String))| {
        let name = fit(name, name_cells::TITLE);
        if place < SCORES_LISTED { format!("{name} {score}") } else { name }
    };
    format!("round {}: {}", commas(game.round), by_score(game).enumerate().map(entry).join(", "))
}

/// "the game of 2026-12-24 18:05 (xmas.farkle)".
pub(crate) fn mention(game: &SavedGame) -> String {
    let file = text::path(game.path.file_name().unwrap_or_default().as_ref());
    match game.summary.time {
        Some(_) => format!("the game of {} ({file})", time(&game.summary)),
        None => format!("the game {file}"),
    }
}

/// For a game that was kept on paper.
pub(crate) fn added(winner: &str, date: Date, path: &Path) -> Vec<String> {
    let file = text::shell_word(path.file_name().unwrap_or_default().as_ref());
    vec![
        format!("Added the game of {date}, won by {winner}."),
        format!("To take that back: farkle games --delete {file}"),
    ]
}
