//! One-line summaries of turns, and headlines for events such as a reset or a win.

use itertools::Itertools;

use super::people::{seat_change, waiting};
use super::{Line, Tone};
use crate::record::{Header, Moment, MomentKind, within_a_turn};
use crate::rules::{Amendment, Entry, Event, Game, Move, Points, Score, Seat};
use crate::text::{commas, list};

pub(super) const ENDED_EARLY: &str = "The game ends here, and the highest score wins";

/// A moment's outcome, without the player's name: "banked 550", "farkled away 350". `None` for a
/// throw that has yet to be kept from, and for a correction.
pub(crate) fn outcome(header: &Header, moment: &Moment) -> Option<Line> {
    let game = moment.before.game();
    let (tone, mut text) = match moment.kind {
        // Anyone may have typed a correction, so it is not credited to the seat to act.
        MomentKind::Throw
        | MomentKind::HotDice
        | MomentKind::Corrected(_)
        | MomentKind::Ended
        | MomentKind::Seating(_) => return None,
        MomentKind::Reset if moment.step.is_written() => return None,
        MomentKind::Banked(pot) => (Tone::Good, format!("banked {}", commas(pot))),
        MomentKind::Farkle(_) | MomentKind::FarkledOut(_) if moment.overshot() => {
            (Tone::Bad, "overshot the target".into())
        }
        MomentKind::Farkle(0) => (Tone::Bad, "farkled".into()),
        MomentKind::Farkle(pot) => (Tone::Bad, format!("farkled away {}", commas(pot))),
        MomentKind::FarkledOut(0) => (Tone::Bad, "farkled out".into()),
        MomentKind::FarkledOut(pot) => {
            (Tone::Bad, format!("farkled out with {} in the pot", commas(pot)))
        }
        MomentKind::Stole(pot) => (Tone::Big, format!("stole {}", commas(pot))),
        MomentKind::StealFailed | MomentKind::Reset => {
            (Tone::Bad, format!("failed to steal {}", commas(game.pot())))
        }
        MomentKind::Passed => (Tone::Plain, format!("passed on {}", commas(game.pot()))),
        MomentKind::Forfeit => (Tone::Bad, "forfeited".into()),
    };
    for event in &moment.events {
        match *event {
            Event::Stayed { got_in: true, .. } if header.rules.settings().opening > 0 => {
                text += ", and is in";
            }
            Event::ThirdFarkle { .. } => text += ", the third in a row",
            Event::Turn { .. }
            | Event::Threw { .. }
            | Event::Kept { .. }
            | Event::HotDice { .. }
            | Event::Stayed { .. }
            | Event::Farkled { .. }
            | Event::Overshot { .. }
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
            | Event::Joined { .. }
            | Event::SatOut { .. }
            | Event::SatIn { .. }
            | Event::Replaced { .. }
            | Event::Removed { .. }
            | Event::Forfeited { .. }
            | Event::LastRound { .. }
            | Event::Ended { .. }
            | Event::Won { .. } => {}
        }
    }
    if moment.step.is_written() && moment.ends_turn() && !header.is_scorepad() {
        text += " (written down)";
    }
    if moment.paid() > 0 {
        text += &format!(", and lost {}", commas(moment.paid()));
    }
    Some(Line::new(tone, text))
}

pub(super) fn wins_with(name: &str, score: Score) -> String {
    format!("{name} wins with {}!", commas(score))
}

pub(super) fn may_steal(name: &str, pot: Points, count: usize) -> String {
    format!("{name} may steal {} with {}.", commas(pot), super::dice(count))
}

/// "Bo's 1,200 is corrected to 1,500", and then each thing that follows from it.
pub(super) fn correction(header: &Header, moment: &Moment, seat: Seat) -> Vec<String> {
    let [before, after] = [&moment.before, &moment.after].map(|view| view.game().scorepad());
    let name = header.name(seat);
    let [was, now] = [before, after].map(|pad| commas(pad.score(seat)));
    let mut lines = vec![match moment.step.mv {
        Move::Write(Entry::Amend(Amendment { round, change, is_wiped, .. })) => {
            let cell = if round == 0 { "start".into() } else { format!("round {round}") };
            let (way, points) =
                (if change < 0 { "down" } else { "up" }, commas(change.unsigned_abs()));
            let total = if is_wiped {
                "but a reset has wiped it".into()
            } else {
                format!("and the total is {now}")
            };
            if change == 0 {
                format!("A later change to {name}'s {cell} takes the place of this one")
            } else {
                format!("{name}'s {cell} goes {way} by {points}, {total}")
            }
        }
        _ => format!("{name}'s {was} is corrected to {now}"),
    }];
    if before.is_in(seat) && !after.is_in(seat) && header.rules.settings().being_in_matters() {
        lines.push(format!("{name} is not in"));
    }
    match (before.leader(), after.leader()) {
        (Some(_), None) => lines.push("The last round is off".into()),
        (Some(was), Some(now)) if was != now => lines.push(format!("{} leads", header.name(now))),
        _ => {}
    }
    lines
}

/// Who gained or lost by a farkle's shortfall, and why its pot is not offered. `None` if neither applies.
pub(super) fn side_effects(header: &Header, moment: &Moment) -> Option<String> {
    let mut shares: Vec<String> = Vec::new();
    let mut no_offer = None;
    for event in &moment.events {
        match *event {
            Event::Shortfall { seat, change, .. } => {
                let verb = if change > 0 { "gained" } else { "lost" };
                shares.push(format!("{} {verb} {}", header.name(seat), commas(change.abs())));
            }
            Event::NoOffer { seat, .. } => {
                no_offer = Some(format!("{} is not in, so no steal", header.name(seat)));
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
            | Event::Carried { .. }
            | Event::Offered { .. }
            | Event::Passed { .. }
            | Event::Stole { .. }
            | Event::StealFailed { .. }
            | Event::Reset { .. }
            | Event::Corrected { .. }
            | Event::Amended { .. }
            | Event::Joined { .. }
            | Event::SatOut { .. }
            | Event::SatIn { .. }
            | Event::Replaced { .. }
            | Event::Removed { .. }
            | Event::Forfeited { .. }
            | Event::LastRound { .. }
            | Event::Ended { .. }
            | Event::Won { .. } => {}
        }
    }
    if shares.len() > 4 {
        shares = vec![format!("{} others shared the shortfall", shares.len())];
    }
    let parts: Vec<String> =
        (!shares.is_empty()).then(|| list(&shares, "and")).into_iter().chain(no_offer).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// Builds the one-line summary of a turn. A steal, a pass or a carry shares a line with the turn that follows.
#[derive(Default)]
pub(crate) struct TurnLine(Option<Line>);

impl TurnLine {
    /// Adds a moment. Returns the line, without the player's name, once the turn is over.
    pub fn hear(&mut self, header: &Header, moment: &Moment) -> Option<Line> {
        let header = &*header.as_of(moment.index);
        if moment.step.mv == Move::Carry {
            self.0 = Some(Line::new(
                Tone::Plain,
                format!("carried on from {}", commas(moment.at_risk())),
            ));
        }
        let mut line = outcome(header, moment)?;
        let earlier = self.0.take().map(|line| line.text);
        let hot = (moment.before.game().hot() > 0 && moment.before.game().offer().is_none())
            .then(|| "had hot dice".to_owned());
        line.text = earlier.into_iter().chain(hot).chain([line.text]).join(", then ");
        line.text
            .extend(side_effects(header, moment).map(|side_effects| format!("; {side_effects}")));
        self.0 = Some(line);
        self.0.take_if(|_| moment.ends_turn())
    }

    pub fn unfinished(self) -> Option<Line> {
        self.0
    }
}

/// "Todd needs only 850 to win".
pub(crate) fn threat(header: &Header, game: &Game, seat: Seat) -> Option<String> {
    let rules = game.rules().settings();
    let goal = if rules.has_last_round() { "finish" } else { "win" };
    let only = if rules.exact_finish { "exactly" } else { "only" };
    within_a_turn(game, seat)
        .map(|needed| format!("{} needs {only} {} to {goal}", header.name(seat), commas(needed)))
}

/// The warning about whoever a moment brought within a turn of winning.
pub(super) fn new_threat(header: &Header, moment: &Moment) -> Option<String> {
    let mut were_far =
        header.all_seats().filter(|seat| within_a_turn(moment.before.game(), *seat).is_none());
    were_far.find_map(|seat| threat(header, moment.after.game(), seat))
}

/// "Ann and Bo tied", and why the winner wins. `None` unless someone ended level with the winner.
pub(crate) fn tie(header: &Header, game: &Game) -> Option<String> {
    let pad = game.scorepad();
    let winner = game.winner()?;
    let level = pad.other_scorers(winner).filter(|seat| pad.score(*seat) == pad.score(winner));
    let names: Vec<&str> =
        [winner].into_iter().chain(level).map(|seat| header.name(seat)).collect();
    let rules = header.rules.settings();
    let why = if pad.score(winner) < rules.target_score() {
        "had that score first"
    } else if rules.has_last_round() {
        "led first, and a tie does not beat the leader"
    } else {
        "is the first of them after the player who farkled out"
    };
    (names.len() > 1).then(|| format!("{} tied. {} {why}", list(&names, "and"), names[0]))
}

/// A reset, a correction, a change of seats, a last round or the win.
pub(crate) fn headlines(header: &Header, moment: &Moment) -> Vec<Line> {
    let latest = header;
    let header = &*header.as_of(moment.index);
    let name = |seat| header.name(seat);
    let pad = moment.after.game().scorepad();
    let alone = pad.seats().filter(|seat| pad.is_playing(*seat)).count() == 1;
    let headline = |event: &Event| match *event {
        Event::Reset { seat, ref before, .. } => {
            let had =
                |(seat, score): (Seat, &Score)| format!("{} had {}", name(seat), commas(*score));
            let scores: Vec<String> = header.all_seats().zip(before).map(had).collect();
            Some(format!(
                "RESET! All scores are 0. {}. {} plays next.",
                list(&scores, "and"),
                name(seat)
            ))
        }
        Event::Corrected { seat, .. } | Event::Amended { seat, .. } => {
            Some(correction(header, moment, seat).join(". ") + ".")
        }
        Event::LastRound { seat, score } => {
            let who = match moment.before.game().scorepad().leader() {
                Some(_) => "A new leader! Everyone else has another turn",
                None if header.rules.settings().equal_turns => {
                    "Last round! Those still to play in it have one turn"
                }
                None => "Last round! Everyone else has one turn",
            };
            Some(format!("{who} to beat {}'s {}.", name(seat), commas(score)))
        }
        Event::Ended { .. } => Some(format!("{ENDED_EARLY}.")),
        Event::Won { seat, .. } if alone => {
            Some(format!("{} wins, as the last player left.", name(seat)))
        }
        Event::Won { seat, score } => {
            let tie = tie(header, moment.after.game()).map(|tie| format!(" {tie}."));
            Some(wins_with(name(seat), score) + &tie.unwrap_or_default())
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
        | Event::Joined { .. }
        | Event::SatOut { .. }
        | Event::SatIn { .. }
        | Event::Replaced { .. }
        | Event::Removed { .. }
        | Event::Forfeited { .. } => None,
    };

    if let MomentKind::Seating(seat) = moment.kind {
        let change = seat_change(latest, moment, seat).join(". ") + ".";
        let lines = [change].into_iter().chain(moment.events.iter().filter_map(headline));
        return lines.map(|text| Line::new(Tone::Big, text)).collect();
    }
    let waits = waiting(header, moment.after.game()).map(|words| words + ".");
    moment
        .events
        .iter()
        .filter_map(headline)
        .chain(waits)
        .map(|text| Line::new(Tone::Big, text))
        .collect()
}
