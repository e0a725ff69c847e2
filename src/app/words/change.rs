//! What a change to an earlier entry does, and what an undo takes back.

use super::turn_summary::wins_with;
use crate::record::{Change, EntryKind, LastAct, NewValue, Overwritten, Place, Record, SheetEntry};
use crate::rules::{Entry, Game, Move, Seat, SeatChange};
use crate::text::{commas, count};

/// The most turns, and the most seats, that are named one by one.
const NAMED: usize = 3;
const NAMED_SEATS: usize = 5;

pub(crate) struct ChangeReport {
    /// What becomes of the entry, and of its seat's total.
    pub summary: String,
    /// A sentence for each thing that the change does besides.
    pub consequences: Vec<String>,
}

impl ChangeReport {
    pub fn new(before: &Record, after: &Record, place: Place) -> Self {
        let mut consequences = under_opening(before, after, place);
        consequences.extend(set_aside(before, after));
        let shared_seats = before.header.seats.len().min(after.header.seats.len());
        let seats = Seat::all(shared_seats).map(|seat| standing(before, after, seat, place.seat));
        let mut seats = seats.filter(|sentences| !sentences.is_empty());
        consequences.extend(seats.by_ref().take(NAMED_SEATS).flatten());
        let more = seats.count();
        if more > 0 {
            consequences
                .push(format!("It also reaches {}.", count(more, "other seat", "other seats")));
        }
        consequences.extend(course(before.game(), after));
        Self { summary: summary(before, after, place), consequences }
    }

    pub fn in_full(&self) -> String {
        let mut sentences = vec![self.summary.as_str()];
        sentences.extend(self.consequences.iter().map(String::as_str));
        sentences.join(" ")
    }
}

/// "1,200", "a farkle" or "a farkle out".
pub(crate) fn value(entry: SheetEntry) -> String {
    match entry.kind {
        EntryKind::Farkle if entry.points <= 0 => "a farkle".into(),
        EntryKind::FarkledOut if entry.points <= 0 => "a farkle out".into(),
        _ => commas(entry.points),
    }
}

fn summary(before: &Record, after: &Record, place: Place) -> String {
    let name = after.header.name(place.seat);
    let was = before.entry(place).map(value).unwrap_or_default();
    let now = after.entry(place).map(value).unwrap_or_default();
    let entry = format!("{} goes from {was} to {now}", place.describe(name));
    let old_total = before.game().scorepad().score(place.seat);
    let total = after.game().scorepad().score(place.seat);
    if total != old_total {
        return format!("{entry}, and the total is {}.", commas(total));
    }
    let total = commas(total);
    match after.overwritten(place) {
        Some(Overwritten::ByReset) => {
            format!("{entry}. A reset has come since, so the total is still {total}.")
        }
        Some(Overwritten::ByCorrection(round)) => {
            format!(
                "{entry}. A correction in round {round} set the total, and hides this change: it is still {total}."
            )
        }
        None => format!("{entry}, and the total is still {total}."),
    }
}

/// The turns that no longer reach the opening, and those that now do.
fn under_opening(before: &Record, after: &Record, changed: Place) -> Vec<String> {
    let only_in = |one: &Record, other: &Record| {
        let theirs = other.turns_under_opening();
        let mut turns = one.turns_under_opening();
        turns.retain(|turn| turn.0 != changed && !theirs.contains(turn));
        turns
    };
    let mut counting_again = only_in(before, after);
    counting_again.retain(|(place, _)| after.entry(*place).is_some_and(|entry| !entry.is_struck));
    let groups = [
        (only_in(after, before), "is now too little to get in, and counts as 0"),
        (counting_again, "counts again"),
    ];
    let mut sentences = Vec::new();
    for (turns, what) in groups {
        for (place, points) in turns.iter().take(NAMED) {
            let name = after.header.name(place.seat);
            sentences.push(format!(
                "{name}'s {} in round {} {what}.",
                commas(*points),
                place.round
            ));
        }
        if turns.len() > NAMED {
            sentences.push(format!(
                "The same holds for {}.",
                count(turns.len() - NAMED, "more turn", "more turns")
            ));
        }
    }
    sentences
}

fn set_aside(before: &Record, after: &Record) -> Option<String> {
    let was = before.entries_set_aside();
    let now = after.entries_set_aside();
    if now > was {
        let entries = count(now - was, "later entry is", "later entries are");
        Some(format!("The game was won sooner, so {entries} set aside."))
    } else if now < was {
        let entries = count(
            was - now,
            "entry that was set aside counts",
            "entries that were set aside count",
        );
        Some(format!("{entries} again."))
    } else {
        None
    }
}

/// What is different for one seat. The total of the seat that is `changed` has been told already.
fn standing(before: &Record, after: &Record, seat: Seat, changed: Seat) -> Vec<String> {
    let old = before.game().scorepad();
    let new = after.game().scorepad();
    let name = after.header.name(seat);
    let mut sentences = Vec::new();
    if seat != changed && old.score(seat) != new.score(seat) {
        sentences.push(format!(
            "{name}'s total goes from {} to {}.",
            commas(old.score(seat)),
            commas(new.score(seat))
        ));
    }
    if after.game().winner().is_some() {
        return sentences;
    }
    if old.is_in(seat) != new.is_in(seat) && after.header.rules.settings().being_in_matters() {
        sentences.push(format!("{name} is {}.", if new.is_in(seat) { "in" } else { "not in" }));
    }
    if old.farkles(seat) != new.farkles(seat) {
        let farkles = ["no farkles", "one farkle", "two farkles"][new.farkles(seat)];
        sentences.push(format!("{name} has {farkles} in a row."));
    }
    let is_in_last_round = old.leader().is_some() && new.leader().is_some();
    if is_in_last_round && old.is_owed_a_turn(seat) != new.is_owed_a_turn(seat) {
        let turn = if new.is_owed_a_turn(seat) { "gets another turn" } else { "has no turn left" };
        sentences.push(format!("{name} {turn}."));
    }
    sentences
}

/// What is different in the winner, the last round and whose turn it is.
fn course(old: &Game, after: &Record) -> Vec<String> {
    let new = after.game();
    let name = |seat| after.header.name(seat);
    match new.winner() {
        Some(winner) if old.winner() == Some(winner) => return Vec::new(),
        Some(winner) => return vec![wins_with(name(winner), new.scorepad().score(winner))],
        None => {}
    }
    let mut sentences = Vec::new();
    if old.winner().is_some() {
        sentences.push("Nobody has won yet.".into());
    }
    let old_leader = old.scorepad().leader().filter(|_| old.winner().is_none());
    match new.scorepad().leader() {
        leader if leader == old_leader => {}
        Some(leader) => {
            sentences.push(format!("It is the last round, and {} leads.", name(leader)));
        }
        None => sentences.push("The last round is off.".into()),
    }
    if old.winner().is_some() || old.seat() != new.seat() {
        sentences.push(format!("It is {}'s turn.", name(new.seat())));
    }
    sentences
}

/// What an undo is about to take back. `with_ais` is true if AIs have moved since.
pub(crate) fn taken_back(record: &Record, act: LastAct, with_ais: bool) -> String {
    let since = if with_ais { ", and what the AIs did after it" } else { "" };
    match act {
        LastAct::Change(change) => format!("Taken back: {}{since}.", change_made(record, change)),
        LastAct::Step(index) => {
            let thrown = record.history.view_at(index).game().thrown();
            let thrown = thrown.map(|throw| format!(" The throw is {throw}.")).unwrap_or_default();
            format!("Taken back: {}{since}.{thrown}", step_made(record, index))
        }
    }
}

fn change_made(record: &Record, Change { place, value }: Change) -> String {
    let value = match value {
        NewValue::Start(score) => commas(score),
        NewValue::Entry(Entry::Banked(points) | Entry::Stole(points)) => commas(points),
        NewValue::Entry(Entry::FarkledOut) => "a farkle out".into(),
        NewValue::Entry(_) => "a farkle".into(),
    };
    format!("the change of {} to {value}", place.describe(record.header.name(place.seat)))
}

fn step_made(record: &Record, index: usize) -> String {
    let step = record.steps()[index];
    let before = record.history.view_at(index);
    let header = record.header.as_of(index + 1);
    let name = header.name(before.game().seat());
    match step.mv {
        Move::Write(Entry::Banked(points)) => format!("{name}'s {}", commas(points)),
        Move::Write(Entry::Farkle) => format!("{name}'s farkle"),
        Move::Write(Entry::FarkledOut) => format!("{name}'s farkle out"),
        Move::Write(Entry::Stole(points)) => format!("{name}'s steal of {}", commas(points)),
        Move::Write(Entry::Reset | Entry::ResetFor(_)) => "the reset".into(),
        Move::Write(Entry::End(_)) => "the end of the game".into(),
        Move::Write(Entry::Amend(amendment)) => {
            format!("a change to {}'s score", header.name(amendment.seat))
        }
        Move::Write(Entry::Score(seat, score) | Entry::NotIn(seat, score)) => {
            format!("the correction of {}'s total to {}", header.name(seat), commas(score))
        }
        Move::Seating(SeatChange::Join { .. }) => {
            let latecomer = Seat::new(header.seats.len() - 1);
            format!("{}'s joining", header.name(latecomer))
        }
        Move::Seating(SeatChange::SitOut(seat)) => format!("{}'s sitting out", header.name(seat)),
        Move::Seating(SeatChange::Remove(seat)) => format!("{}'s removal", header.name(seat)),
        Move::Seating(SeatChange::SitIn(seat)) => format!("{}'s sitting in", header.name(seat)),
        Move::Seating(SeatChange::Replace { seat, .. }) => {
            format!("{}'s taking over", header.name(seat))
        }
        Move::Roll(_) | Move::Steal | Move::Carry => format!("{name}'s throw of {}", step.throw),
        Move::Stay(_) => format!("{name}'s stay"),
        Move::Pass => format!("{name}'s pass"),
        Move::Forfeit => format!("{name}'s forfeit"),
    }
}
