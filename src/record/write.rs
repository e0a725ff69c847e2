//! Writing a record, always in one canonical form.

use std::fmt;

use super::{
    Change, Correction, DiceMode, Header, NewValue, Occupant, Part, Participant, PeopleChange,
    Place, Record, Written,
};
use crate::house::fields::{self, RuleValue};
use crate::rules::{Amendment, Entry, Game, Move, Seat};
use crate::table::Step;
use crate::text::{spaced, yes_no};

/// The game as it stands, with each change worked in and nothing that was taken back. A hosted game's
/// seed appears once it is over.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let assist = |step: usize| self.assists.get(&step).map_or("", |assist| assist.line());
        f.write_str(&self.header.as_of(0).lines())?;
        for (index, (view, step)) in self.history.walk(0).enumerate() {
            let change = self.people_change_at(index).map(|change| change.line());
            write!(
                f,
                "{}{}",
                assist(index),
                change.unwrap_or_else(|| step_lines(view.game(), step))
            )?;
        }
        write!(f, "{}{}", assist(self.history.len()), self.closing_lines())
    }
}

impl Header {
    pub fn lines(&self) -> String {
        let mut lines = vec!["farkle 1".to_owned()];
        lines.extend(self.date.iter().map(|date| format!("date {date}")));
        let settings = self.rules.settings();
        let changed = fields::changed(settings).filter(|(key, _)| *key != "target");
        let target = ("target", RuleValue::Number(settings.target as i64));
        lines.extend(
            [target].into_iter().chain(changed).map(|(key, value)| format!("rule {key} {value}")),
        );
        lines.extend(self.gods.then(|| "gods on".to_owned()));
        lines.extend(match self.dice {
            DiceMode::Auto => None,
            DiceMode::Manual => Some("dice manual".into()),
            DiceMode::Scorepad => Some("dice scorepad".into()),
        });
        lines.extend(self.seats.iter().map(Occupant::words));
        lines.extend(self.guests.map(|guests| {
            let numbers = spaced(self.people().filter(|seat| guests.has(*seat)).map(Seat::number));
            format!("guests {}", if numbers.is_empty() { "none" } else { &numbers })
        }));
        lines.extend((self.first != Seat::FIRST).then(|| format!("first {}", self.first.number())));
        lines.extend(self.scores.iter().map(|scores| format!("scores {}", spaced(scores))));
        lines.extend(
            self.marked_in
                .iter()
                .map(|marks| format!("in {}", spaced(marks.iter().copied().map(yes_no)))),
        );
        lines.extend(self.series.iter().map(|winner| format!("series {winner}")));
        lines.extend((self.given > 0).then(|| format!("given {}", self.given)));
        lines.extend(self.daily.map(|daily| {
            format!("daily {}{}", daily.date, if daily.again { " again" } else { "" })
        }));
        match (&self.hash, &self.seed) {
            (Some(hash), _) => lines.push(format!("hash {hash}")),
            (None, Some(seed)) => lines.push(format!("seed {seed}")),
            (None, None) => {}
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
    let prayer =
        step.verdict.map(|verdict| format!("pray {}\n", verdict.word())).unwrap_or_default();
    match step.mv {
        Move::Roll(_) => format!("{keep}{prayer}roll {}\n", step.throw),
        Move::Steal => format!("{prayer}steal {}\n", step.throw),
        Move::Carry => format!("{prayer}carry {}\n", step.throw),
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
