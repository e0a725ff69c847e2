//! How a game stands, and how it went.

use std::cmp::Reverse;

use itertools::Itertools;

use super::name_cells;
use crate::app::cells::fit;
use crate::league::{Feat, Highlights, TurningPoint};
use crate::record::{Header, Record};
use crate::rules::{Game, Seat};
use crate::session::setup::Series;
use crate::text::commas;

/// The most seats that a line of scores or of wins is sure to name.
const FEW_SEATS: usize = 3;

/// A note on a seat, such as "not in yet", "two farkles" or "left". `None` if there is nothing to note.
pub(crate) fn status(game: &Game, seat: Seat) -> Option<&'static str> {
    let pad = game.scorepad();
    let rules = game.rules().settings();
    let waiting = rules.being_in_matters() && !pad.is_in(seat) && game.winner().is_none();
    match pad.farkles(seat) {
        _ if !pad.is_playing(seat) => Some("left"),
        _ if pad.is_sitting_out(seat) => Some("sitting out"),
        count @ 1.. if waiting => Some(["not in, one farkle", "not in, two farkles"][count - 1]),
        count @ 1.. if game.winner().is_none() => Some(["one farkle", "two farkles"][count - 1]),
        _ => waiting.then_some("not in yet"),
    }
}

/// "Ann has 3,850. Todd has 350, not in yet."
pub(crate) fn standings(header: &Header, game: &Game) -> String {
    let entry = |seat| {
        let score = game.scorepad().score(seat);
        let status = status(game, seat).map(|status| format!(", {status}")).unwrap_or_default();
        format!("{} has {}{status}.", header.name(seat), commas(score))
    };
    game.scorepad().in_order().map(entry).join(" ")
}

/// "Ann 3,850, Todd 350". A large table has only its first three.
pub(crate) fn leading_scores(record: &Record) -> String {
    let game = record.game();
    let scores = record.game().scorepad().scores();
    let mut seats: Vec<Seat> = Seat::all(scores.len()).collect();
    seats.sort_by_key(|seat| (game.winner() != Some(*seat), Reverse(scores[*seat])));
    let entry = |seat: &Seat| {
        format!("{} {}", fit(record.header.name(*seat), name_cells::TITLE), commas(scores[*seat]))
    };
    let more = if seats.len() > FEW_SEATS {
        format!(" and {} more", seats.len() - FEW_SEATS)
    } else {
        String::new()
    };
    seats.iter().take(FEW_SEATS).map(entry).join(", ") + &more
}

/// The wins in a game's series, that game included. A first game is no series yet.
pub(crate) fn series(record: &Record) -> Option<String> {
    series_with(record).filter(|_| !record.header.series.is_empty())
}

/// The wins that a rematch of this game would begin with.
pub(crate) fn series_with(record: &Record) -> Option<String> {
    series_wins(record.names_in_order(), &Series::of(record))
}

/// "Ann 2, Todd 1", once anyone has a win. At a large table those with none are left out.
pub(crate) fn series_wins<'a>(
    names: impl Iterator<Item = &'a str>,
    series: &Series,
) -> Option<String> {
    let wins: Vec<(&str, usize)> = names.map(|name| (name, series.wins(name))).collect();
    let shown = wins.iter().filter(|(_, count)| wins.len() <= FEW_SEATS || *count > 0);
    let shown: Vec<String> =
        shown.map(|(name, count)| format!("{} {count}", fit(name, name_cells::LISTED))).collect();
    wins.iter().any(|(_, count)| *count > 0).then(|| shown.join(", "))
}

/// The [`series_wins`] as a sentence.
pub(crate) fn series_sentence(wins: String) -> String {
    format!("The series: {wins}.")
}

/// A finished game's highlights, each with its label.
pub(crate) fn story(record: &Record) -> Vec<(&'static str, String)> {
    let Some(highlights) = Highlights::of(record) else { return Vec::new() };
    let winner = fit(record.header.name(highlights.winner), name_cells::LISTED);
    let feat = |Feat { points, round, seat, step }| {
        let name = fit(record.header.as_of(step).name(seat), name_cells::LISTED);
        format!("{} by {name}, round {round}", commas(points))
    };
    let turning_point = highlights.turning_point.map(|point| match point {
        TurningPoint::Rescued { round, behind } => {
            format!("round {round}: a reset saved {winner} from {} behind", commas(behind))
        }
        TurningPoint::TookTheLead { round } => format!("round {round}: {winner} led from then on"),
        TurningPoint::LedAllTheWay => format!("none: {winner} led all the way"),
    });
    let parts = [
        ("Best turn", highlights.best_turn.map(feat)),
        ("Largest steal", highlights.largest_steal.map(feat)),
        ("Turning point", turning_point),
        ("The Gods", super::gods::favour(record)),
        ("Series", series(record)),
    ];
    parts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(moves: &str) -> Vec<String> {
        let text = format!(
            "farkle 1\nrule target 2000\nplayer Ann\nplayer Bo\nseries Ann\nscores 500 1500\nin yes yes\n{moves}"
        );
        let record = Record::parse(text.as_bytes()).unwrap();
        story(&record).into_iter().map(|(label, text)| format!("{label}: {text}")).collect()
    }

    #[test]
    fn the_story_has_the_best_turn_the_largest_steal_and_the_turning_point() {
        assert_eq!(
            told("roll 444236\nstay\nroll 666234\nroll 234\nsteal 134\nroll 555234\nstay"),
            [
                "Best turn: 500 by Ann, round 2",
                "Largest steal: 700 by Ann, round 2",
                "Turning point: round 2: Ann led from then on",
                "Series: Ann 2, Bo 0"
            ]
        );
        let rescued = told("roll 444236\nroll 234\nsteal 234\nroll 222222\nstay");
        assert_eq!(rescued[1], "Turning point: round 1: a reset saved Ann from 1,000 behind");
    }
}
