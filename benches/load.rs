//! 100 tables of 4 guests on loopback, each on an 80x24 pty. A table makes four moves a second,
//! as many as if each of its guests moved once, and all four must see each move. Moments are not
//! played out, so that a change on the screen is a move.
//!
//! `cargo bench --bench load`
#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

#[path = "../tests/suite/support/mod.rs"]
mod support;

use std::sync::Barrier;
use std::time::{Duration, Instant};

use farkle::record::Record;
use farkle::rules::Move;
use support::Home;
use support::measure::{Process, spread};
use support::ssh::{Guest, Server};

const TABLES: usize = 100;
const SECONDS: usize = 30;
/// The moves that a table makes in a second: one for each of its guests.
const MOVES: usize = 4;

fn seat(server: &Server, table: usize) -> Vec<Guest> {
    let sit = |seat: usize| {
        let guest = Guest::join(server.port, &server.code, Some((80, 24)));
        guest.send(&format!(
            "T{table}S{seat}\r{}",
            if seat == 0 { "o".into() } else { format!("j{table}\r") }
        ));
        guest.shows("An AI minds");
        guest
    };
    let guests: Vec<Guest> = (0..4).map(sit).collect();
    guests[0].send("s");
    guests.iter().for_each(|guest| guest.shows("Scorepad"));
    guests
}

/// Plays a table's moves, and gives the time from each key until the mover's dice or log showed it.
fn play(guests: &[Guest], record: impl Fn() -> Record, start: Instant) -> Vec<Duration> {
    let beat = Duration::from_secs(1) / MOVES as u32;
    let press = |count: usize| {
        std::thread::sleep((start + beat * count as u32).saturating_duration_since(Instant::now()));
        let before = record();
        assert_eq!(before.steps().len(), count, "a move was lost");
        let game = before.game();
        let wishes = [(Move::Pass, "p"), (Move::Stay(game.all_that_score()), "s")];
        let key =
            wishes.into_iter().find(|(mv, _)| game.check(*mv).is_ok()).map_or("r", |wish| wish.1);
        let dice_and_log = |seen: &support::pty::Seen| {
            seen.terminal
                .screen()
                .rows(0, 56)
                .enumerate()
                .filter(|(row, _)| matches!(row, 2..8 | 19..23))
                .map(|(_, row)| row.trim_end().to_owned())
                .collect::<Vec<_>>()
        };
        let (mover, shown) =
            (&guests[game.seat()], guests[game.seat()].look(|seen| dice_and_log(seen)));
        let sent = Instant::now();
        mover.send(key);
        mover.until("the move", |seen| dice_and_log(seen) != shown);
        let answered = sent.elapsed();
        let shown = mover.look(|seen| dice_and_log(seen));
        guests
            .iter()
            .for_each(|guest| guest.until("the same move", |seen| dice_and_log(seen) == shown));
        answered
    };
    (0..SECONDS * MOVES).map(press).collect()
}

fn main() {
    let home = Home::new();
    let server =
        Server::start(&home, "--headless --max-per-address 512 --target 100000 --speed instant");
    let tables: Vec<Vec<Guest>> = (1..=TABLES).map(|table| seat(&server, table)).collect();
    let (process, ready, files) =
        (Process(server.child.id()), Barrier::new(TABLES), home.files("data/farkle/games"));
    let record = |table: usize| home.record(files[table].to_str().unwrap());
    let (busy, start) = (process.busy(), Instant::now() + Duration::from_secs(1));
    let times: Vec<Duration> = std::thread::scope(|scope| {
        let run = |(table, guests): (usize, &Vec<Guest>)| {
            assert_eq!(record(table).names().next(), Some(&*format!("T{}S0", table + 1)));
            ready.wait();
            play(
                guests,
                || record(table),
                start + Duration::from_secs(1) * table as u32 / (TABLES * MOVES) as u32,
            )
        };
        let threads: Vec<_> =
            tables.iter().enumerate().map(|table| scope.spawn(move || run(table))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let saved: usize = (0..TABLES).map(|table| record(table).steps().len()).sum();
    println!("moves made {}, saved {saved}, in {:.1?}", times.len(), start.elapsed());
    println!("key to frame: {}", spread(times));
    println!(
        "server: {:.1?} of processor time, peak {:.0} MB",
        process.busy() - busy,
        process.peak_megabytes()
    );
    std::thread::sleep(Duration::from_secs(2));
    let busy = process.busy();
    std::thread::sleep(Duration::from_secs(10));
    println!("idle for 10 s: {:.1?} of processor time", process.busy() - busy);
}
