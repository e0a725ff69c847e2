//! Adds up the waiting in a whole game, for the benchmark and the tests.

use std::time::Duration;

use crate::ai::Kind;
use crate::record::Record;
use crate::rules::{Game, Rules};
use crate::store::Speed;
use crate::table::{Seed, Table};

/// How long a seeded game keeps a person waiting who plays as `steady` does and never hurries, with `todd`
/// in the other seats. The celebration at the end is not counted.
pub struct Waiting {
    /// At the normal speed.
    pub normal: Duration,
    /// At that speed if every throw were shown, as it is at `slow` and was in version 1.0.0.
    pub in_full: Duration,
}

impl Waiting {
    /// For a game of up to four seats.
    pub fn in_game(seats: usize, seed: u64, has_gods: bool) -> Option<Self> {
        let record = game_against_ais(seats, seed, has_gods)?;
        Some(Self {
            normal: total(&record, Speed::Normal),
            in_full: at_normal_speed(total(&record, Speed::Slow)),
        })
    }
}

fn at_normal_speed(slow: Duration) -> Duration {
    slow.mul_f64(Speed::Normal.scale(1000).div_duration_f64(Speed::Slow.scale(1000)))
}

fn game_against_ais(seats: usize, seed: u64, has_gods: bool) -> Option<Record> {
    let game = Game::new(Rules::default(), seats).ok()?;
    let seed = Seed::from(seed);
    let mut table = if has_gods { Table::with_gods(game, seed) } else { Table::new(game, seed) };
    let mut record =
        Record::begin(table.view(), ["A", "B", "C", "D"].get(..seats)?).ok()?.with_seed(seed);
    let mut players = vec![Kind::Steady.player()];
    for seat in &mut record.header.seats[1..] {
        seat.bot = Some(Kind::Todd.word().into());
        players.push(Kind::Todd.player());
    }
    while let Some(played) = table.step(&mut players) {
        record.push(played.step).ok()?;
    }
    Some(record)
}

fn total(record: &Record, speed: Speed) -> Duration {
    let header = &record.header;
    let mut total = Duration::ZERO;
    let mut last = None;
    for moment in record.history.moments(0) {
        if !header.is_person(moment.seat()) {
            let game = moment.before.game();
            let thinking = speed.thinking(header, last.as_ref(), game, moment.step.decision());
            total += thinking.iter().sum();
        }
        total += speed.timing(header, &moment).total();
        last = Some(moment);
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::MomentKind::{HotDice, Reset, StealFailed, Stole};

    #[test]
    fn cutting_the_routine_short_saves_over_a_third_of_the_waiting() {
        let share = |seats| {
            let games: Vec<_> =
                (0..30).filter_map(|seed| Waiting::in_game(seats, seed, false)).collect();
            let normal: Duration = games.iter().map(|game| game.normal).sum();
            normal.div_duration_f64(games.iter().map(|game| game.in_full).sum())
        };
        let shares = [2, 4].map(share);
        assert!(shares[0] <= 0.65 && shares[1] <= 0.55, "{shares:?}");
    }

    #[test]
    fn the_theatre_keeps_its_time_and_every_turn_is_seen() {
        let record = game_against_ais(4, 1, false).unwrap();
        for moment in record.history.moments(0).take(record.steps().len() - 1) {
            let normal = Speed::Normal.timing(&record.header, &moment);
            let slow = Speed::Slow.timing(&record.header, &moment);
            let has_throw = !moment.step.throw.is_empty();
            let is_theatre = matches!(moment.kind, Stole(_) | StealFailed | Reset | HotDice);
            if is_theatre || (has_throw && moment.is_tense()) {
                let cut = at_normal_speed(slow.total()).abs_diff(normal.total());
                assert!(cut < Duration::from_millis(2), "{moment:?}");
            }
            if moment.ends_turn() && !record.header.is_person(moment.seat()) {
                assert!(normal.result >= Duration::from_millis(700));
            }
            assert_eq!(slow.landing.is_zero(), !has_throw);
        }
    }
}
