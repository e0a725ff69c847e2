//! Random evenings under random rules, in which people come and go and the pad is written on by hand.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Change, DiceMode, Header, Occupant, PeopleChange, Record};
use crate::ai::Kind;
use crate::app::words;
use crate::coach::Review;
use crate::gods::seeded_table;
use crate::league::Summary;
use crate::rules::arbitrary::{runner, wild_rules};
use crate::rules::{Entry, Move, Need, Rules, Seat};
use crate::solver::{Advisor, WaitForSolver};
use crate::table::{Decision, Seed, Step};

/// Tries one thing, which may be refused.
fn attempt(record: &mut Record, (what, who, much): (u8, usize, u64), seed: u64) -> Option<()> {
    let seats = record.header.seats.len();
    // One in so many is a seat that does not exist.
    let seat = Seat::new(who % (seats + 1).min(32));
    let name = format!("P{}", much % 12);
    let points = much % 30 * 50;
    let newcomer =
        Occupant { name: name.clone(), bot: (much % 3 == 0).then(|| "steady".into()) }.into();
    let entry = match what {
        0 => {
            return record
                .change_people(&PeopleChange::Join {
                    who: newcomer,
                    score: points as i64,
                    after: (who % 2 == 0).then_some(seat),
                })
                .ok();
        }
        1 => return record.change_people(&PeopleChange::Rename(seat, name)).ok(),
        2 => return record.change_people(&PeopleChange::SitOut(seat)).ok(),
        3 | 4 => return record.change_people(&PeopleChange::SitIn(seat)).ok(),
        5 => return record.change_people(&PeopleChange::Replace(seat, newcomer)).ok(),
        6 => return record.take_back().then_some(()),
        7 => [Entry::Farkle, Entry::FarkledOut, Entry::Reset, Entry::Stole(points)][who % 4],
        8 => Entry::Banked(points),
        9 => {
            let round = (much % (record.game().round() + 1)).to_string();
            *record =
                record.changed(Change::parse(seat, &[&round, &points.to_string()]).ok()?).ok()?;
            return Some(());
        }
        _ => {
            let Need::Choice(_) = record.game().need() else { return None };
            let decision = match much % 200 {
                0 => Decision::from(Move::Forfeit),
                _ => Kind::ALL[who % Kind::ALL.len()]
                    .player_with(WaitForSolver::No)
                    .decide(record.view()),
            };
            let dice = Seed::from(seed).child(record.steps().len() as u64);
            let step = seeded_table(record.view().clone(), &dice).play(decision).unwrap();
            record.push(step).unwrap();
            return Some(());
        }
    };
    record.push(Step::of(Move::Write(entry))).ok()
}

#[test]
fn an_evening_keeps_its_order_reads_back_and_can_be_told_and_reviewed() {
    let changes = Cell::new(0);
    let play = |(rules, seats, seed, attempts): (Rules, usize, u64, Vec<(u8, usize, u64)>)| {
        let people = (0..seats).map(|seat| Occupant::person(format!("P{seat}"))).collect();
        let mut record =
            Record::new(Header { dice: DiceMode::Manual, ..Header::new(rules, people) }).unwrap();
        for each in attempts {
            let before = record.to_string();
            if attempt(&mut record, each, seed).is_none() {
                prop_assert_eq!(record.to_string(), before);
            }
            let game = record.game();
            let pad = record.game().scorepad();
            let mut order: Vec<Seat> = pad.in_order().collect();
            order.sort();
            prop_assert_eq!(order, record.header.all_seats().collect::<Vec<_>>());
            if let Need::Choice(seat) = game.need() {
                prop_assert!(
                    pad.is_playing(seat)
                        && !pad.is_sitting_out(seat)
                        && pad.others(seat).count() > 0
                );
            }
        }
        let read = Record::parse(record.to_string().as_bytes()).unwrap();
        prop_assert_eq!((read.view(), &read.header.seats), (record.view(), &record.header.seats));
        for moment in record.history.moments(0) {
            let told = words::narrate(&record.header, &moment);
            prop_assert!(!told.is_empty() || !moment.step.is_seat_change());
            words::MomentCard::of(&record.header, &moment);
            record.sheet(moment.index, 0..=u64::MAX);
            changes.update(|count| count + usize::from(moment.step.is_seat_change()));
        }
        let review = Review::in_full(&record, &mut Advisor::impatient(), |_, _| ());
        for snapshot in &review.snapshots {
            prop_assert!((snapshot.chances.iter().sum::<f32>() - 1.0).abs() < 0.01, "{snapshot:?}");
        }
        words::review::details(&record, &review);
        words::review_summary::outcome(&record, &review);
        for pupil in review.pupils(&record) {
            words::review_summary::in_words(&record, &review, pupil);
            words::review_picture::ReviewPicture::new(&record, &review, pupil);
        }
        words::story(&record);
        prop_assert_eq!(Summary::of(&record).seats.len(), review.performances.len());
        Ok(())
    };
    let attempts = vec((0..24u8, 0..1000usize, 0..10_000u64), 150);
    runner(100).run(&(wild_rules(), 2..5usize, any::<u64>(), attempts), play).unwrap();
    assert!(changes.get() > 300, "{changes:?}");
}

#[test]
fn each_column_of_the_grid_adds_up_to_its_total_since_the_last_reset() {
    let record = Record::parse(include_bytes!("../../tests/data/format-4/evening.farkle")).unwrap();
    for steps in 0..=record.steps().len() {
        let rows = record.sheet(steps, 0..=u64::MAX);
        let view = record.history.view_at(steps);
        let since = rows.rsplit(|row| matches!(row, super::SheetRow::Reset { .. })).next().unwrap();
        let entries = || since.iter().flat_map(|row| row.entries());
        let pad = view.game().scorepad();
        let sum =
            |seat| entries().filter(|entry| entry.seat == seat).map(|entry| entry.points).sum();
        let sums: Vec<i64> = pad.seats().map(sum).collect();
        assert_eq!(sums, pad.scores(), "after {steps} steps: {rows:?}");
    }
}
