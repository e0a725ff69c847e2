//! Writing a record, always in one canonical form.

use std::fmt;

use super::notation::FICKLE_GODS;
use super::{
    Change, Correction, DiceMode, Header, NewValue, Occupant, Part, Participant, PeopleChange,
    Place, Record, Written,
};
use crate::house::fields;
use crate::rules::{Amendment, Entry, Game, Move, Seat};
use crate::table::Step;
use crate::text::{spaced, yes_no};

/// The game as it stands, with each change worked in and nothing that was taken back. A hosted game's
/// seed appears once it is over.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let assist = |step: usize| self.assists.get(&step).map_or("", |assist| assist.line());
        f.write_str(&self.header.as_of(0).lines())?;
        let gods_line = self.fickle_gods_begin().map(|first| (first, format!("{FICKLE_GODS}\n")));
        let gods = |step: usize| match &gods_line {
            Some((first, line)) if *first == step => line.as_str(),
            _ => "",
        };
        for (index, (view, step)) in self.history.walk(0).enumerate() {
            f.write_str(gods(index))?;
            f.write_str(assist(index))?;
            match self.people_change_at(index) {
                Some(change) => f.write_str(&change.line())?,
                None => f.write_str(&step_lines(view.game(), step))?,
            }
        }
        let end = self.history.len();
        write!(f, "{}{}{}", gods(end), assist(end), self.closing_lines())
    }
}

impl Record {
    /// How many steps come before the `gods fickle` line. `None` if the record has no such line.
    fn fickle_gods_begin(&self) -> Option<usize> {
        let last_old = self.steps().iter().rposition(|step| step.is_under_old_gods);
        (self.header.gods && !self.is_under_old_gods).then(|| last_old.map_or(0, |last| last + 1))
    }

    /// The lines that add a step to this record's file.
    pub(crate) fn lines_for(&self, step: Step) -> String {
        let lines = step_lines(self.game(), step);
        if self.is_under_old_gods { format!("{FICKLE_GODS}\n{lines}") } else { lines }
    }
}

impl Header {
    pub fn lines(&self) -> String {
        let mut lines = vec!["farkle 1".to_owned()];
        lines.extend(self.id.map(|id| format!("id {id}")));
        if let Some(date) = &self.date {
            lines.push(format!("date {date}"));
        }
        let settings = self.rules.settings();
        lines.push(format!("rule target {}", settings.target));
        for (key, value) in fields::changed(settings).filter(|(key, _)| *key != "target") {
            lines.push(format!("rule {key} {value}"));
        }
        if self.gods {
            lines.push("gods on".into());
        }
        match self.dice {
            DiceMode::Auto if self.is_duplicate => lines.push("dice duplicate".into()),
            DiceMode::Auto => {}
            DiceMode::Manual => lines.push("dice manual".into()),
            DiceMode::Scorepad => lines.push("dice scorepad".into()),
        }
        lines.extend(self.seats.iter().map(Occupant::words));
        if let Some(guests) = self.guests {
            let numbers = spaced(self.people().filter(|seat| guests.has(*seat)).map(Seat::number));
            lines.push(format!("guests {}", if numbers.is_empty() { "none" } else { &numbers }));
        }
        if self.first != Seat::FIRST {
            lines.push(format!("first {}", self.first.number()));
        }
        if let Some(scores) = &self.scores {
            lines.push(format!("scores {}", spaced(scores)));
        }
        if let Some(marks) = &self.marked_in {
            lines.push(format!("in {}", spaced(marks.iter().copied().map(yes_no))));
        }
        lines.extend(self.series.iter().map(|winner| format!("series {winner}")));
        lines.extend(self.follows.map(|id| format!("follows {id}")));
        if self.given > 0 {
            lines.push(format!("given {}", self.given));
        }
        if let Some(daily) = self.daily {
            lines.push(format!("daily {}{}", daily.date, if daily.again { " again" } else { "" }));
        }
        if let Some(hash) = &self.hash {
            lines.push(format!("hash {hash}"));
        } else if let Some(seed) = &self.seed {
            lines.push(format!("seed {seed}"));
        }
        lines.join("\n") + "\n"
    }
}

impl Occupant {
    fn words(&self) -> String {
        match &self.bot {
            Some(kind) => format!("bot {kind} {}", self.name),
            None => format!("player {}", self.name),
        }
    }
}

impl PeopleChange {
    pub fn line(&self) -> String {
        let words = |who: &Participant| {
            if who.is_guest { format!("guest {}", who.occupant.name) } else { who.occupant.words() }
        };
        match self {
            Self::Join { who, score, after } => {
                let after =
                    after.map(|seat| format!("after {} ", seat.number())).unwrap_or_default();
                let score = if *score == 0 { String::new() } else { format!("with {score} ") };
                format!("join {after}{score}{}\n", words(who))
            }
            Self::Rename(seat, name) => format!("rename {} {name}\n", seat.number()),
            Self::Remove(seat) => format!("remove {}\n", seat.number()),
            Self::EarlierWins { name, wins } => format!("wins {wins} {name}\n"),
            Self::SitOut(seat) => format!("sit out {}\n", seat.number()),
            Self::SitIn(seat) => format!("sit in {}\n", seat.number()),
            Self::Replace(seat, who) => format!("replace {} {}\n", seat.number(), words(who)),
        }
    }
}

impl Change {
    pub fn line(&self) -> String {
        let Place { seat, round, part } = self.place;
        let value = match self.value {
            NewValue::Start(score) => score.to_string(),
            NewValue::Entry(entry) => entry_words(entry),
        };
        let which = match part {
            Part::Steal(number @ 2..) => format!(" number {number}"),
            _ => String::new(),
        };
        format!("change {} {round} {value}{which}\n", seat.number())
    }
}

impl Written {
    /// Its lines, when it is written in the game `before`.
    pub fn lines(self, before: &Game) -> String {
        match self {
            Self::Step(step) => step_lines(before, step),
            Self::Correction(seat, Correction::By(change)) => {
                format!("adjust {} {change:+}\n", seat.number())
            }
            // Any total above 0 puts its seat in. Below that, it depends on what the seat has banked.
            Self::Correction(seat, Correction::To(score @ 1..)) => {
                Self::from(Entry::Score(seat, score)).lines(before)
            }
            Self::Correction(seat, Correction::To(score)) => {
                format!("adjust {} = {score}\n", seat.number())
            }
            Self::Reset(Some(owner)) => Self::from(Entry::ResetFor(owner)).lines(before),
            Self::Reset(None) => "reset\n".into(),
            Self::End => "end\n".into(),
        }
    }
}

/// An entry as it is written after the word `write`, or in a `change` line.
fn entry_words(entry: Entry) -> String {
    match entry {
        Entry::Banked(points) => points.to_string(),
        Entry::Stole(points) => format!("steal {points}"),
        Entry::FarkledOut => "farkle out".into(),
        Entry::Reset => "reset".into(),
        _ => "farkle".into(),
    }
}

/// The lines of one step, taken in the game `before`. A change of seats has [`PeopleChange::line`].
fn step_lines(before: &Game, step: Step) -> String {
    let keep = match step.mv {
        Move::Roll(keep) | Move::Stay(keep) if keep != before.all_that_score() => {
            format!("keep {keep}\n")
        }
        _ => String::new(),
    };
    let prayer = step.verdict.map(|verdict| format!("pray {}\n", verdict.word()));
    let spell = step.unasked.map(|spell| format!("gods {}\n", spell.word()));
    let gods: String = prayer.into_iter().chain(spell).collect();
    match step.mv {
        Move::Roll(_) => format!("{keep}{gods}roll {}\n", step.throw),
        Move::Steal => format!("{gods}steal {}\n", step.throw),
        Move::Carry => format!("{gods}carry {}\n", step.throw),
        Move::Stay(_) => format!("{keep}stay\n"),
        Move::Write(
            entry @ (Entry::Banked(_)
            | Entry::Farkle
            | Entry::FarkledOut
            | Entry::Stole(_)
            | Entry::Reset),
        ) => {
            format!("write {}\n", entry_words(entry))
        }
        Move::Write(Entry::ResetFor(owner)) => format!("reset {}\n", owner.number()),
        Move::Write(Entry::End(_)) => "end\n".into(),
        Move::Write(Entry::Amend(Amendment { seat, round, change, is_wiped, leaves_out })) => {
            let mark = if is_wiped {
                " wiped"
            } else if leaves_out {
                " out"
            } else {
                ""
            };
            format!("amend {} {round} {change:+}{mark}\n", seat.number())
        }
        Move::Write(Entry::Score(seat, score)) => format!("correct {} {score}\n", seat.number()),
        Move::Write(Entry::NotIn(seat, score)) => {
            format!("correct {} {score} out\n", seat.number())
        }
        Move::Seating(_) => String::new(),
        Move::Pass => "pass\n".into(),
        Move::Forfeit => "forfeit\n".into(),
    }
}
