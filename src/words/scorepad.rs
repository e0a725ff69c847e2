//! What a scorepad says to whoever keeps the score.

use itertools::Itertools;

use super::deeds::{may_steal, wins_with};
use super::{TurnLine, deed, headlines};
use crate::record::{Header, Moment};
use crate::rules::{Game, Score};
use crate::text::commas;

/// What the player to act should know before throwing, as a sentence. `None` in an ordinary turn.
pub(crate) fn stakes(header: &Header, game: &Game) -> Option<String> {
    let (pad, rules, name) = (game.scorepad(), game.rules().settings(), header.name(game.seat()));
    match pad.leader() {
        Some(leader) => Some(format!(
            "Last turn: it takes over {} to beat {}.",
            commas(game.points_needed().saturating_sub(1)),
            header.name(leader)
        )),
        None if game.offer().is_some() => Some(may_steal(name, game.pot(), game.free())),
        None => (!pad.is_in(game.seat()) && rules.opening > 0)
            .then(|| format!("It takes {} to get in.", commas(rules.opening))),
    }
}

/// The line mode's question: "Bo, on 1,000: points?"
pub(crate) fn question(header: &Header, game: &Game) -> String {
    format!(
        "{}, on {}: points?",
        header.name(game.seat()),
        commas(game.scorepad().score(game.seat()))
    )
}

/// What to do now. `typed` is the entry so far.
pub(crate) fn prompt(header: &Header, game: &Game, is_up: bool, typed: &str) -> String {
    let (name, pad) = (header.name(game.seat()), game.scorepad());
    if let Some(winner) = game.winner() {
        return wins_with(header.name(winner), pad.score(winner));
    }
    match (super::people::waiting(header, game), typed.split(' ').next()) {
        (Some(waiting), _) => waiting + ".",
        _ if !is_up => format!("{name}'s turn."),
        (_, Some("steal")) => format!("{name} steals: type the points stolen, and Enter."),
        (_, Some("out")) => format!(
            "{name} farkled with {} dice: Enter charges {}.",
            game.rules().settings().all_dice(),
            commas(game.rules().settings().penalty)
        ),
        (_, Some("reset")) => "Nobody could steal: Enter makes all scores 0.".into(),
        (_, Some("farkle")) => format!("{name} farkled: Enter writes it."),
        _ => format!(
            "{name}'s turn: type the points and Enter. {}",
            stakes(header, game).unwrap_or("0 is a farkle.".into())
        ),
    }
}

/// What a row of the scorepad is called. Round 0 holds the scores that the game began on.
pub(super) fn row_name(round: u64) -> String {
    if round == 0 { "start".into() } else { format!("round {round}") }
}

pub(crate) fn amending(name: &str, round: u64, was: Score) -> String {
    let cell = row_name(round);
    format!("{name}'s {cell} is {}: type the right points and Enter, or Esc.", commas(was))
}

/// The last entry, in a line. `header` is the game's latest.
pub(crate) fn last_entry(header: &Header, moment: &Moment) -> String {
    let deed = TurnLine::default().hear(header, moment).or_else(|| deed(header, moment));
    let deed = deed
        .map(|deed| format!("{} {}.", header.as_of(moment.index).name(moment.seat()), deed.text));
    deed.into_iter().chain(headlines(header, moment).into_iter().map(|line| line.text)).join(" ")
}
