//! 100 tables of 4 guests on loopback, each on an 80x24 pty. A table makes four moves a second,
//! as many as if each of its guests moved once, and all four must see each move. Moments are played
//! out at the normal speed, so nearly every screen is moving all the time.
//!
//! `docs/performance.md` has the command. `TABLES` in the environment sets another number of them.
#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

#[path = "../tests/suite/support/mod.rs"]
mod support;

use std::path::Path;
use std::sync::Barrier;
use std::time::{Duration, Instant};

use farkle::record::Record;
use farkle::rules::Move;
use support::Home;
use support::measure::{Process, spread};
use support::pty::Seen;
use support::ssh::{Guest, Server, single_keys};

const SECONDS: usize = 30;
/// The moves that a table makes in a second: one for each of its guests.
const MOVES: usize = 4;

fn seat(server: &Server, table: usize) -> Vec<Guest> {
    let sit = |seat: usize| {
        let guest = server.screen(&format!(
            "T{table}S{seat}\r{}",
            if seat == 0 { "o".into() } else { format!("j{table}\r") }
        ));
        guest.shows("An AI minds");
        guest
    };
    let guests: Vec<Guest> = (0..4).map(sit).collect();
    guests[0].send("s");
    for guest in guests.iter() {
        guest.shows("Scorepad");
    }
    guests
}

/// The name and the dice on the felt, which every move changes.
fn dice(seen: &Seen) -> Vec<String> {
    seen.terminal.screen().rows(0, 56).skip(1).take(7).collect()
}

fn pad(seen: &Seen) -> Vec<String> {
    seen.terminal.screen().rows(56, 24).skip(1).take(14).collect()
}

/// Plays a table's moves, and gives the time from each key to the first frame that changed the
/// mover's dice once the move was in the record.
fn play(guests: &[Guest], path: &Path, start: Instant) -> Vec<Duration> {
    let beat = Duration::from_secs(1) / MOVES as u32;
    let press = |count: usize| {
        std::thread::sleep((start + beat * count as u32).saturating_duration_since(Instant::now()));
        let text = std::fs::read(path).unwrap();
        let before = Record::parse(&text).unwrap();
        assert_eq!(before.steps().len(), count, "a move was lost");
        let game = before.game();
        let choices = [(Move::Pass, "p"), (Move::Stay(game.all_that_score()), "s")];
        let key =
            choices.into_iter().find(|(mv, _)| game.check(*mv).is_ok()).map_or("r", |(_, key)| key);
        let shown: Vec<_> = guests.iter().map(|guest| guest.look(|seen| dice(seen))).collect();
        let is_saved = || path.metadata().unwrap().len() > text.len() as u64;
        let sees = |seat: usize| {
            guests[seat].until("the move", |seen| dice(seen) != shown[seat] && is_saved());
        };
        let sent = Instant::now();
        guests[game.seat()].send(&single_keys(key));
        sees(game.seat().index());
        let answered = sent.elapsed();
        for guest in 0..guests.len() {
            sees(guest);
        }
        answered
    };
    (0..SECONDS * MOVES).map(press).collect()
}

fn main() {
    let count = std::env::var("TABLES").map_or(100, |count| count.parse().unwrap());
    let home = Home::new();
    let server =
        Server::start(&home, "--headless --state state --max-per-address 512 --target 100000");
    let tables: Vec<Vec<Guest>> = (1..=count).map(|table| seat(&server, table)).collect();
    let process = Process(server.child.id());
    let ready = Barrier::new(count);
    let files = home.files("state/games");
    let record = |table: usize| home.record(files[table].to_str().unwrap());
    let frames = || {
        tables
            .iter()
            .flatten()
            .map(|guest| guest.text().matches(support::pty::END_OF_FRAME).count())
            .sum::<usize>()
    };
    let busy = process.busy();
    let start = Instant::now() + Duration::from_secs(1);
    let times: Vec<Duration> = std::thread::scope(|scope| {
        let run = |(table, guests): (usize, &Vec<Guest>)| {
            assert_eq!(record(table).names().next(), Some(&*format!("T{}S0", table + 1)));
            ready.wait();
            play(
                guests,
                &files[table],
                start + Duration::from_secs(1) * table as u32 / (count * MOVES) as u32,
            )
        };
        let threads: Vec<_> =
            tables.iter().enumerate().map(|table| scope.spawn(move || run(table))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let saved: usize = (0..count).map(|table| record(table).steps().len()).sum();
    println!("moves made {}, saved {saved}, in {:.1?}", times.len(), start.elapsed());
    println!("key to frame: {}", spread(times));
    println!(
        "server: {:.1?} of processor time, peak {:.0} MB",
        process.busy() - busy,
        process.peak_megabytes().unwrap()
    );
    println!("frames sent: {}", frames());
    // The last moments end, and then every guest has the same table.
    std::thread::sleep(Duration::from_secs(8));
    for guests in &tables {
        assert!(
            guests
                .iter()
                .all(|guest| guest.look(|seen| pad(seen)) == guests[0].look(|seen| pad(seen)))
        );
    }
    let busy = process.busy();
    std::thread::sleep(Duration::from_secs(10));
    println!("idle for 10 s: {:.1?} of processor time", process.busy() - busy);
}
