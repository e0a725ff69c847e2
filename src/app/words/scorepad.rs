//! What a scorepad says to whoever keeps the score.

use itertools::Itertools;

use super::turn_summary::{may_steal, wins_with};
use crate::record::{Header, Record, SheetEntry, Written};
use crate::rules::{Entry, Game, Move, Points};
use crate::session::LiveGame;
use crate::text::{capital, commas, sentence};

pub(crate) const HOW_TO_WRITE: &str =
    "Type each turn's points, or 0 for a farkle. A sum such as 500+100 is added up.";
pub(crate) const POINTS: &str = "a turn's points. 0 is a farkle, and 500+100+50 is added up";
pub(crate) const ARROWS: &str =
    "choose an earlier entry, as a click does, and then type what it should be";
pub(crate) const AFTER_THE_END: &str =
    "Type again, or quit. If an entry was wrong, undo or change it.";
pub(crate) const FINISHES_A_WORD: &str = "The first letter was enough. Enter clears the rest.";
pub(crate) const ENTER_SAYS: &str = "Enter says this to the table.";
pub(crate) const FORFEIT_PREVIEW: &str = "Enter asks about leaving this game for good.";

/// What the player to act should know before throwing, as a sentence. `None` in an ordinary turn.
pub(crate) fn stakes(header: &Header, game: &Game) -> Option<String> {
    let pad = game.scorepad();
    let rules = game.rules().settings();
    let seat = game.seat();
    if let Some(leader) = pad.leader() {
        Some(format!(
            "Last turn: it takes {} to beat {}.",
            commas(game.to_go(seat)),
            header.name(leader)
        ))
    } else if game.offer().is_some() {
        Some(may_steal(header.name(seat), game.pot(), game.free()))
    } else if !pad.is_in(seat) && rules.has_opening() {
        Some(format!("It takes {} to get in.", commas(rules.least_stay(false))))
    } else {
        None
    }
}

/// The line mode names each round, since `change` takes its number.
pub(crate) fn round(number: u64) -> String {
    format!("Round {}.", commas(number))
}

/// The line mode's question: "Bo, on 1,000: points?"
pub(crate) fn question(header: &Header, game: &Game) -> String {
    format!(
        "{}, on {}: points?",
        header.name(game.seat()),
        commas(game.scorepad().score(game.seat()))
    )
}

/// What to do now, while nothing is typed.
pub(crate) fn prompt(live: &LiveGame, is_up: bool) -> String {
    let header = live.header();
    let game = live.game();
    let name = header.name(game.seat());
    if let Some(winner) = game.winner() {
        wins_with(header.name(winner), game.scorepad().score(winner))
    } else if let Some(halt) = live.halted() {
        super::halt(halt)
    } else if let Some(waiting) = super::people::waiting(header, game) {
        waiting + "."
    } else if is_up {
        let stakes = stakes(header, game).unwrap_or("0 is a farkle.".into());
        format!("{name}'s turn: type the points and Enter. {stakes}")
    } else {
        format!("{name}'s turn.")
    }
}

/// What is said of the earlier entry that has been chosen.
pub(crate) fn chosen(record: &Record, entry: SheetEntry, may_change: bool) -> String {
    let name = record.header.name_even_if_set_aside(entry.seat).unwrap_or_default();
    let place = entry.place.map(|place| place.describe(name)).unwrap_or_default();
    let is = format!("{place} is {}", super::change::value(entry));
    let is_under_opening =
        record.turns_under_opening().iter().any(|turn| Some(turn.0) == entry.place);
    if is_under_opening {
        format!("{is}, which is too little to get in, so it counts as 0.")
    } else if entry.is_struck {
        format!("{is}, and is set aside, since the game was won before it.")
    } else if may_change {
        format!("{is}: type the right points and Enter, or Esc.")
    } else {
        format!("{is}.")
    }
}

/// What Enter does with a command that has been typed.
pub(crate) fn command(label: &str, about: &str) -> String {
    format!("Enter: {}.", if about.is_empty() { label } else { about })
}

pub(crate) fn unfinished_word(word: &str, about: &str) -> String {
    format!("{}: {about}.", capital(word))
}

/// "500 + 200 = 700", or a number alone.
fn sum(terms: &[Points]) -> String {
    let total = commas(terms.iter().sum::<Points>());
    if terms.len() > 1 {
        format!("{} = {total}", terms.iter().map(|term| commas(*term)).join(" + "))
    } else {
        total
    }
}

pub(crate) fn running_sum(terms: &[Points]) -> String {
    format!("{} so far.", sum(terms))
}

pub(crate) fn refused_sum(terms: &[Points], reason: &str) -> String {
    format!("{}. {}", sum(terms), sentence(reason))
}

pub(crate) fn change_preview(terms: &[Points], report: &str, will_ask: bool) -> String {
    let sum = if terms.len() > 1 { format!("{}. ", sum(terms)) } else { String::new() };
    format!("{sum}{report} {}", if will_ask { "Enter asks about it." } else { "Enter changes it." })
}

/// What Enter will write. `terms` are the numbers that were typed, and `after` is the game as it would be.
pub(crate) fn entry_preview(
    record: &Record,
    written: Written,
    terms: &[Points],
    after: &Game,
) -> String {
    let seat = record.game().seat();
    let name = |seat| record.header.name(seat);
    let total = |seat| commas(after.scorepad().score(seat));
    let entry = match written {
        Written::End => return "Enter asks about ending the game here.".into(),
        Written::Reset(_) => {
            return "Nobody could steal: Enter asks about making every score 0.".into();
        }
        Written::Correction(seat, _) => format!("{}'s total becomes {}", name(seat), total(seat)),
        Written::Step(step) => match step.mv {
            Move::Write(Entry::Stole(_)) => {
                format!("{} steals {}, which makes {}", name(seat), sum(terms), total(seat))
            }
            Move::Write(Entry::FarkledOut) => {
                let penalty = commas(record.header.rules.settings().penalty);
                format!(
                    "{} farkled out, which costs {penalty} and leaves {}",
                    name(seat),
                    total(seat)
                )
            }
            Move::Write(Entry::Farkle) => format!("{} farkled", name(seat)),
            _ => format!("{}: {}, which makes {}", name(seat), sum(terms), total(seat)),
        },
    };
    let wins =
        after.winner().map(|winner| format!(", and {} wins", name(winner))).unwrap_or_default();
    format!("{entry}{wins}. Enter writes it.")
}
