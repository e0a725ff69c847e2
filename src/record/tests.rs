//! A slip that is put right gives the game that would have been typed rightly.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;

use super::{
    Change, Correction, DiceMode, Header, NewValue, Occupant, Part, PeopleChange, Place, Record,
    SheetEntry, WriteError, Written,
};
use crate::ai::Kind;
use crate::gods::seeded_table;
use crate::league::Summary;
use crate::rules::arbitrary::{runner, wild_rules};
use crate::rules::{Entry, Move, Need, Refusal, Rules, Score, Seat};
use crate::solver::WaitForSolver;
use crate::table::{Seed, Step, TableError};

/// Something that a family types.
#[derive(Clone, Debug)]
enum Typed {
    /// A move of this seat's own.
    Move(Seat, Step),
    Other(Written),
    People(PeopleChange),
}

/// All that has been typed, with each slip replaced by what was meant.
#[derive(Clone)]
struct Evening {
    header: Header,
    typed: Vec<Typed>,
}

impl Evening {
    /// The game that comes of typing it all afresh, with no change. `None` if that would be refused. The
    /// line with the index `strict` is not turned into a 0 for being under the opening.
    fn afresh(&self, strict: Option<usize>) -> Option<Record> {
        let mut record = Record::new(self.header.clone()).ok()?;
        for (index, typed) in self.typed.iter().enumerate() {
            match *typed {
                _ if record.game().winner().is_some() => break,
                Typed::Move(seat, _) if seat != record.game().seat() => return None,
                Typed::Move(_, step) => match record.write(Written::Step(step)) {
                    Err(WriteError::Table(TableError::Rules(Refusal::NotIn { .. })))
                        if strict != Some(index) =>
                    {
                        record.write(Entry::Farkle.into()).ok()?;
                    }
                    written => written.ok()?,
                },
                Typed::Other(written) => record.write(written).ok()?,
                Typed::People(ref change) => record.change_people(change).ok()?,
            }
        }
        Some(record)
    }

    /// Replaces a slip, and returns the index of its line, if it has one.
    fn mend(&mut self, record: &Record, Change { place, value }: Change) -> Option<usize> {
        let line = super::marks::find(&record.history.marks, place).map(|mark| mark.step);
        match (line.map(|line| &mut self.typed[line]), value) {
            (Some(Typed::Move(_, step)), NewValue::Entry(entry)) => {
                *step = Step::of(Move::Write(entry));
            }
            (Some(Typed::People(PeopleChange::Join { score, .. })), NewValue::Start(right)) => {
                *score = right;
            }
            (None, NewValue::Start(right)) => {
                self.header.scores.as_mut().unwrap()[place.seat] = right;
                self.header.marked_in.as_mut().unwrap()[place.seat] = right > 0;
            }
            other => panic!("{other:?} is no change of {place:?}"),
        }
        line
    }
}

/// Random numbers: what to do, to whom, and by how much.
type Luck = (u8, usize, u64);

fn points((_, _, much): Luck, record: &Record) -> u64 {
    let most = if much % 7 == 0 { record.header.rules.settings().target } else { 1500 };
    (much % 97) * most / 96 / 50 * 50
}

fn turn(luck: Luck, record: &Record) -> Entry {
    match (luck.1 % 8, points(luck, record)) {
        (0, _) => Entry::FarkledOut,
        (1 | 2, _) | (_, 0) => Entry::Farkle,
        (_, points) => Entry::Banked(points),
    }
}

fn something_to_type(luck: Luck, record: &Record) -> Option<Typed> {
    let (what, who, much) = luck;
    let seat = Seat::new(who % record.header.seats.len());
    let score = points(luck, record) as Score;
    let name = format!("N{}", record.steps().len());
    let newcomer = Occupant { name, bot: (much % 5 == 0).then(|| "steady".into()) }.into();
    let own = |entry| Typed::Move(record.game().seat(), Step::of(Move::Write(entry)));
    let has_faces =
        record.header.dice == DiceMode::Manual && (what > 30 || record.game().thrown().is_some());
    Some(match what {
        0 => Typed::People(PeopleChange::Join {
            who: newcomer,
            score,
            after: (who % 2 == 0).then_some(seat),
        }),
        1 => Typed::People(PeopleChange::SitOut(seat)),
        2 | 3 => Typed::People(PeopleChange::SitIn(seat)),
        4 => Typed::People(PeopleChange::Replace(seat, newcomer)),
        5 => Typed::Other(Written::Correction(seat, Correction::By(score - 500))),
        6 => Typed::Other(Written::Correction(seat, Correction::To(score * (much % 2) as Score))),
        7 => Typed::Other(Written::Reset((much % 2 == 0).then_some(seat))),
        8 if much % 4 == 0 => Typed::Other(Written::End),
        9 | 10 => own(Entry::Stole(score.unsigned_abs())),
        _ if has_faces || !record.view().by_hand() => {
            let Need::Choice(seat) = record.game().need() else { return None };
            let decision = Kind::Steady.player_with(WaitForSolver::No).decide(record.view());
            Typed::Move(
                seat,
                seeded_table(record.view().clone(), &Seed::from(much)).play(decision).unwrap(),
            )
        }
        _ => own(turn(luck, record)),
    })
}

fn entries(record: &Record) -> Vec<SheetEntry> {
    record
        .sheet(record.steps().len(), 0..=u64::MAX)
        .iter()
        .flat_map(|row| row.entries().to_vec())
        .collect()
}

fn something_to_change(luck: Luck, record: &Record) -> Change {
    let counts = |place: &Place| {
        place.part == Part::Start || super::marks::find(&record.history.marks, *place).is_some()
    };
    let places = entries(record).into_iter().filter_map(|entry| entry.place);
    let places: Vec<Place> = places
        .filter(|place| place.seat.index() < record.header.seats.len())
        .filter(counts)
        .collect();
    let place = places[luck.1 / 8 % places.len()];
    let value = match place.part {
        Part::Start => NewValue::Start(points(luck, record) as Score),
        Part::Turn => NewValue::Entry(turn(luck, record)),
        Part::Steal(_) => NewValue::Entry(Entry::Stole(points(luck, record).max(50))),
    };
    Change { place, value }
}

fn assert_same(record: &Record, other: &Record) {
    assert_eq!(record.steps(), other.steps());
    assert_eq!(record.start(), other.start());
    assert_eq!(record.view(), other.view());
    assert_eq!(record.header.participants(), other.header.participants());
    assert_eq!(Summary::of(record), Summary::of(other));
}

/// What the random evenings came to, so that the test cannot pass by trying nothing.
#[derive(Debug, Default)]
struct Seen {
    made: Cell<u32>,
    refused: Cell<u32>,
    under_opening: Cell<u32>,
    set_aside: Cell<u32>,
}

fn count(seen: &Cell<u32>, happened: bool) {
    seen.update(|count| count + u32::from(happened));
}

fn play(header: Header, lucks: Vec<Luck>, seen: &Seen) {
    let Ok(mut record) = Record::new(header.clone()) else { return };
    let mut file = record.to_string();
    let mut evening = Evening { header, typed: Vec::new() };
    let mut earlier: Vec<Evening> = Vec::new();
    for luck in lucks {
        let before = evening.clone();
        match luck.0 {
            11 | 12 => {
                assert_eq!(record.take_back(), !earlier.is_empty());
                let Some(undone) = earlier.pop() else { continue };
                evening = undone;
                file += "undo\n";
            }
            13..=18 => {
                let change = something_to_change(luck, &record);
                let line = evening.mend(&record, change);
                let is_an_ais = line.is_some_and(|line| {
                    change.place.part != Part::Start && !record.history.view_at(line).by_hand()
                });
                let changed = record.changed(change);
                assert_eq!(
                    changed.is_ok(),
                    !is_an_ais && evening.afresh(line).is_some(),
                    "{file}{}",
                    change.line()
                );
                count(&seen.refused, changed.is_err());
                let Ok(changed) = changed else {
                    evening = before;
                    continue;
                };
                record = changed;
                file += &change.line();
                earlier.push(before);
                count(&seen.made, true);
                count(&seen.under_opening, !record.turns_under_opening().is_empty());
                count(&seen.set_aside, record.entries_set_aside() > 0);
            }
            _ => {
                let Some(typed) = something_to_type(luck, &record) else { continue };
                let game = record.game().clone();
                let lines = match typed {
                    Typed::Move(_, step) => record
                        .write(Written::Step(step))
                        .ok()
                        .map(|()| Written::Step(step).lines(&game)),
                    Typed::Other(written) => {
                        record.write(written).ok().map(|()| written.lines(&game))
                    }
                    Typed::People(ref change) => {
                        record.change_people(change).ok().map(|()| change.line())
                    }
                };
                let Some(lines) = lines else { continue };
                file += &lines;
                evening.typed.push(typed);
                earlier.push(before);
            }
        }
        assert_same(&record, &evening.afresh(None).unwrap());
    }

    let read = Record::parse(file.as_bytes()).unwrap();
    assert_same(&record, &read);
    assert_eq!(entries(&record), entries(&read));
    assert_same(&record, &Record::parse(record.to_string().as_bytes()).unwrap());
    let counted = |record: &Record| -> Vec<(Seat, Score)> {
        let counting =
            entries(record).into_iter().filter(|entry| !entry.is_struck && entry.points != 0);
        counting.map(|entry| (entry.seat, entry.points)).collect()
    };
    assert_eq!(counted(&record), counted(&evening.afresh(None).unwrap()));
}

#[test]
fn a_slip_put_right_at_any_later_point_gives_the_game_that_was_typed_rightly() {
    let seen = Seen::default();
    let evening = |(rules, seats, has_faces, lucks): (Rules, usize, bool, Vec<Luck>)| {
        let people = (0..seats).map(|seat| Occupant::person(format!("P{seat}"))).collect();
        let header = Header {
            dice: if has_faces { DiceMode::Manual } else { DiceMode::Scorepad },
            scores: Some(vec![0; seats]),
            marked_in: Some(vec![false; seats]),
            ..Header::new(rules, people)
        };
        play(header, lucks, &seen);
        Ok(())
    };
    let lucks = vec((0..48u8, 0..100_000usize, 0..100_000u64), 120);
    runner(400).run(&(wild_rules(), 2..6usize, any::<bool>(), lucks), evening).unwrap();
    let least = [&seen.made, &seen.refused, &seen.under_opening, &seen.set_aside].map(Cell::get);
    assert!(least.iter().all(|count| *count > 50), "{seen:?}");
}

#[test]
fn a_saved_amendment_keeps_its_meaning_until_its_entry_is_changed() {
    let scores = |lines: &str| {
        let text = format!(
            "farkle 1\ndice scorepad\nplayer Ann\nplayer Bo\nwrite 5500\nwrite 600\namend 1 1 -4950\n{lines}"
        );
        let record = Record::parse(text.as_bytes()).unwrap();
        let first_turn = record.entry(Place { seat: Seat::FIRST, round: 1, part: Part::Turn });
        (first_turn.unwrap().points, record.game().scorepad().scores().to_vec())
    };
    assert_eq!(scores(""), (550, vec![550, 600]));
    assert_eq!(scores("change 2 1 700\n"), (550, vec![550, 700]));
    assert_eq!(scores("change 1 1 650\n"), (650, vec![650, 600]));
    assert_eq!(scores("change 1 1 650\nundo\n"), (550, vec![550, 600]));
}
