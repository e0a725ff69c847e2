//! One-line summaries of turns, and headlines for events such as a reset or a win.

use super::people::{seat_change, waiting};
use super::{Line, Tone};
use crate::record::{Header, Moment, MomentKind, within_a_turn};
use crate::rules::{Amendment, Entry, Event, Game, Move, Points, Score, Seat};
use crate::text::{commas, list};

/// When more seats than this share a shortfall, they are only counted.
const MOST_SHARES_NAMED: usize = 4;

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
            Event::Stayed { got_in: true, .. } if header.rules.settings().has_opening() => {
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
    let before = moment.before.game().scorepad();
    let after = moment.after.game().scorepad();
    let name = header.name(seat);
    let was = commas(before.score(seat));
    let now = commas(after.score(seat));
    let mut lines = vec![match moment.step.mv {
        Move::Write(Entry::Amend(Amendment { round, change, is_wiped, .. })) => {
            let cell = if round == 0 { "start".into() } else { format!("round {round}") };
            let way = if change < 0 { "down" } else { "up" };
            let points = commas(change.unsigned_abs());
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
    if shares.len() > MOST_SHARES_NAMED {
        shares = vec![format!("{} others shared the shortfall", shares.len())];
    }
    let mut parts = Vec::new();
    if !shares.is_empty() {
        parts.push(list(&shares, "and"));
    }
    parts.extend(no_offer);
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// Builds the one-line summary of a turn. A steal, a pass, a carry or a spell shares a line with what follows.
#[derive(Default)]
pub(crate) struct TurnLine(Option<Line>);

impl TurnLine {
    /// Adds a moment. Returns the line, without the player's name, once the turn is over.
    pub fn add(&mut self, header: &Header, moment: &Moment) -> Option<Line> {
        let header = &*header.as_of(moment.index);
        if moment.step.mv == Move::Carry {
            self.note(Tone::Plain, format!("carried on from {}", commas(moment.at_risk())));
        }
        if let Some(words) = moment.intervention(header).and_then(|act| super::gods::in_brief(&act))
        {
            self.note(Tone::Gods, words);
        }
        let mut line = outcome(header, moment)?;
        let before = moment.before.game();
        if before.hot() > 0 && before.offer().is_none() {
            line.text = format!("had hot dice, then {}", line.text);
        }
        if let Some(earlier) = self.0.take() {
            line.text = format!("{}, then {}", earlier.text, line.text);
        }
        if let Some(side_effects) = side_effects(header, moment) {
            line.text += &format!("; {side_effects}");
        }
        if moment.ends_turn() {
            return Some(line);
        }
        self.0 = Some(line);
        None
    }

    /// Adds something that happened on the way.
    fn note(&mut self, tone: Tone, words: String) {
        let text = match self.0.take() {
            Some(earlier) => format!("{}, {words}", earlier.text),
            None => words,
        };
        self.0 = Some(Line::new(tone, text));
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

    let mut lines: Vec<String> = moment.events.iter().filter_map(headline).collect();
    if let MomentKind::Seating(seat) = moment.kind {
        lines.insert(0, seat_change(latest, moment, seat).join(". ") + ".");
    } else if let Some(waits) = waiting(header, moment.after.game()) {
        lines.push(waits + ".");
    }
    lines.into_iter().map(|text| Line::new(Tone::Big, text)).collect()
}
