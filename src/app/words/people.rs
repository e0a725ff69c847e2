//! People who come and go, in words.

use crate::record::{Header, Moment};
use crate::rules::{Event, Game, Seat};
use crate::text::{commas, list};

/// The most people whom the game is said to wait for by name.
const MOST_NAMED: usize = 3;

/// "Dee joins after Ann, with 1,500", and then whether the game waits. `header` is the game's latest.
pub(super) fn seat_change(header: &Header, moment: &Moment, seat: Seat) -> Vec<String> {
    let before = header.as_of(moment.index);
    let now = header.as_of(moment.index + 1);
    let game = moment.after.game();
    let name = now.name(seat);
    let pad = game.scorepad();
    let score = commas(pad.score(seat));
    let ai = if now.is_person(seat) { "" } else { ", an AI," };
    let told = moment.events.iter().filter_map(|event| match event {
        Event::Joined { .. } => {
            let neighbour = pad.before(seat);
            Some(format!("{name}{ai} joins after {}, with {score}", now.name(neighbour)))
        }
        Event::SatOut { .. } => Some(format!("{name} sits out, and keeps {score}")),
        Event::Removed { .. } => Some(format!("{name} forfeits")),
        Event::SatIn { .. } => Some(format!("{name} sits in again, with {score}")),
        Event::Replaced { .. } => {
            Some(format!("{name}{ai} takes over from {}, with {score}", before.name(seat)))
        }
        Event::Turn { .. }
        | Event::Threw { .. }
        | Event::Kept { .. }
        | Event::HotDice { .. }
        | Event::Stayed { .. }
        | Event::Farkled { .. }
        | Event::Overshot { .. }
        | Event::ThirdFarkle { .. }
        | Event::FarkledOut { .. }
        | Event::Shortfall { .. }
        | Event::Carried { .. }
        | Event::Offered { .. }
        | Event::NoOffer { .. }
        | Event::Passed { .. }
        | Event::Stole { .. }
        | Event::StealFailed { .. }
        | Event::Reset { .. }
        | Event::Corrected { .. }
        | Event::Amended { .. }
        | Event::Forfeited { .. }
        | Event::LastRound { .. }
        | Event::Ended { .. }
        | Event::Won { .. } => None,
    });
    told.chain(waiting(&now, game)).collect()
}

/// "The game waits for Bo to sit in". `None` unless it does.
pub(crate) fn waiting(header: &Header, game: &Game) -> Option<String> {
    let pad = game.scorepad();
    let away: Vec<&str> = pad
        .in_order()
        .filter(|seat| pad.is_sitting_out(*seat))
        .map(|seat| header.name(seat))
        .collect();
    let who = if away.len() > MOST_NAMED { "someone".into() } else { list(&away, "or") };
    game.is_waiting().then(|| format!("The game waits for {who} to sit in"))
}
