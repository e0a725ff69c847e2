//! The figures in `docs/performance.md`, measured on the real binary or through the real turn loop.
//!
//! `cargo bench --features internals --bench figures -- [start|guest|games|decisions|solve|far|stats|scale|scorepad|strength|presets|calibration|estimate|pace|book|gods|prayers]`
#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

#[path = "../tests/suite/support/mod.rs"]
mod support;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use farkle::ai::{Advisor, Kind};
use farkle::internals;
use farkle::rules::{Game, Rules};
use farkle::table::{Seed, Table};
use rayon::prelude::*;
use support::measure::{Process, spread};
use support::pty::Pty;
use support::ssh::{Guest, Server, single_keys};
use support::{FARKLE, Home};

const PRESETS: [&str; 7] =
    ["original", "classic", "bare", "zilch", "facebook", "kingdom-come", "five-dice"];

fn main() {
    let all: [(&str, fn()); 17] = [
        ("start", start),
        ("guest", guest),
        ("games", games),
        ("decisions", decisions),
        ("solve", solve),
        ("far", far),
        ("stats", stats),
        ("scale", scale),
        ("scorepad", scorepad),
        ("strength", strength),
        ("presets", presets),
        ("calibration", calibration),
        ("estimate", estimate),
        ("pace", pace),
        ("book", book),
        ("gods", gods),
        ("prayers", prayers),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, measure) in all
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("== {name}");
        measure();
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

fn table(seats: usize, seed: u64) -> Table {
    Table::new(Game::new(Rules::default(), seats).unwrap(), Seed::from(seed))
}

/// From asking for the process to the last row of its first frame.
fn first_frames(home: &Home, args: &str) -> String {
    let frame = |_| {
        let start = Instant::now();
        let game = Pty::farkle(home, args);
        game.shows("quit");
        start.elapsed()
    };
    spread((0..100).map(frame).collect())
}

/// From writing a key to the terminal showing its effect, over a round of (key, effect) pairs.
fn keys(game: &mut Pty, round: &[(&str, &str)], count: usize) -> String {
    let press = |(key, words): &(&str, &str)| {
        std::thread::sleep(Duration::from_millis(5));
        timed(|| {
            game.send(key);
            game.shows(words);
        })
    };
    spread(round.iter().cycle().take(count).map(press).collect())
}

fn start() {
    let home = Home::new();
    println!("first frame, home: {}", first_frames(&home, ""));
    println!("first frame, table: {}", first_frames(&home, "--player Ann --ai todd"));
    home.write("game", "farkle 1\nplayer Ann\nbot todd Todd\nseed 1\nroll 111523\n");
    let mut game = Pty::farkle(&home, "--resume game");
    game.shows("1,050 from");
    println!("key to frame: {}", keys(&mut game, &[("4", "1,000 from"), ("4", "1,050 from")], 500));
    let process = Process(game.id());
    let idle = Duration::from_secs(5);
    game.send("s");
    game.shows("Todd's turn");
    game.shows("Ann's turn");
    std::thread::sleep(Duration::from_millis(200));
    println!("wake-ups in {idle:?}, once a moment has ended: {}", process.wakeups_during(idle));
    support::eventually("a winner", || {
        game.send("hpsr");
        game.screen().contains("a rematch")
    });
    println!("peak memory over a game with hints: {:.1} MB", process.peak_megabytes().unwrap());
}

/// The most bytes sent to a guest in any one second of games that are short, so that nearly every
/// moment is a large one. The guest prays for every throw, and moves only when the screen is still.
fn guest() {
    let watch = |window: (u32, u32)| {
        let home = Home::new();
        let server =
            Server::start(&home, "--headless --state state --gods --target 3000 --ai greedy");
        let guest = Guest::join(server.port, &server.code, Some(window));
        guest.send("Ann\ro");
        guest.shows("1. Ann");
        guest.send("s");
        guest.shows("Ann's turn");
        let start = Instant::now();
        let mut sent = VecDeque::new();
        let mut busiest = 0;
        while start.elapsed() < Duration::from_secs(180) {
            std::thread::sleep(Duration::from_millis(5));
            let now = Instant::now();
            let bytes = guest.look(|seen| seen.bytes.len());
            sent.push_back((now, bytes));
            sent.retain(|(then, _)| now - *then <= Duration::from_secs(1));
            busiest = busiest.max(bytes - sent[0].1);
            if bytes == sent[0].1 && now - sent[0].0 > Duration::from_millis(900) {
                let screen = guest.screen();
                let choices = [
                    ("a again", "as"),
                    (" g  Pray", "g"),
                    ("stay to WIN", "s"),
                    (", and have", "s"),
                    (" Roll ", "i"),
                ];
                if let Some((_, key)) = choices.iter().find(|(words, _)| screen.contains(words)) {
                    guest.send(&single_keys(key));
                }
                sent = [(now, bytes)].into();
            }
        }
        let records = home.files("state/games");
        let moves: usize =
            records.iter().map(|file| home.record(file.to_str().unwrap()).steps().len()).sum();
        println!(
            "{}x{}, {moves} moves: at most {:.1} KB in a second",
            window.0,
            window.1,
            busiest as f64 / 1e3
        );
    };
    std::thread::scope(|scope| {
        for window in [(40, 16), (80, 24), (120, 35), (200, 60)] {
            scope.spawn(move || watch(window));
        }
    });
}

fn games() {
    let steady = (Kind::Steady, 2, 300_000);
    for (kind, seats, count) in
        [steady, (Kind::Todd, 2, 3000), (Kind::Todd, 3, 2000), (Kind::Todd, 6, 2000)]
    {
        let mut players: Vec<_> =
            (0..seats).map(|seat| if seat == 0 { kind } else { Kind::Steady }.player()).collect();
        let start = Game::new(Rules::default(), seats).unwrap();
        let time = timed(|| {
            (0..count)
                .filter_map(|seed| {
                    Table::new(start.clone(), Seed::from(seed)).run(&mut players, 100_000)
                })
                .count()
        });
        println!(
            "{kind} against steady, {seats} seats: {:.0} games a second on one core",
            count as f64 / time.as_secs_f64()
        );
    }
}

fn decisions() {
    for seats in [2, 3, 6, 32] {
        let mut todd = Kind::Todd.player();
        let mut times = Vec::new();
        for seed in 0..600 / seats as u64 {
            let mut table = table(seats, seed);
            while table.game().winner().is_none() {
                let start = Instant::now();
                let decision = todd.decide(table.view());
                times.push(start.elapsed());
                table.play(decision).unwrap();
            }
        }
        println!("todd's decision, {seats} seats: {}", spread(times));
    }
}

/// `farkle solve` under each preset.
fn solve() {
    for rules in PRESETS {
        let home = Home::new();
        let child =
            home.program(FARKLE).args(["solve", "--json", "--rules", rules]).spawn().unwrap();
        let process = Process(child.id());
        let mut peak = process.peak_megabytes().unwrap();
        while let Some(so_far) = process.peak_megabytes() {
            peak = so_far;
            std::thread::sleep(Duration::from_millis(50));
        }
        let result: serde_json::Value =
            serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
        println!("{rules}, peak {peak:.1} MB: {result}");
    }
}

/// The largest target, from two different first guesses, against the default's time.
fn far() {
    let usual = timed(|| internals::solve(&Rules::default(), false).unwrap());
    for even in [false, true] {
        let start = Instant::now();
        let [wins, error] =
            internals::solve(&Rules::default().with_target(20_000).unwrap(), even).unwrap();
        let time = start.elapsed();
        let guess = if even { "even chances" } else { "a race" };
        println!(
            "from {guess}: {wins:.6}, within {error:.6}, in {time:.1?}: {:.1} times the default",
            time.div_duration_f32(usual)
        );
    }
}

/// Times `stats` and `--resume` over many arena games, with `steady` rewritten as a person.
fn stats() {
    let home = Home::new();
    let add_games = |seed: u32| {
        home.run(&format!("arena sharp steady --games 10000 --seed {seed} --records new"))
            .says(&[]);
        for (number, file) in home.files("new").iter().enumerate() {
            let text = std::fs::read_to_string(file).unwrap().replace("bot steady", "player");
            home.write(&format!("data/farkle/games/{seed}-{number}"), text);
            std::fs::remove_file(file).unwrap();
        }
    };
    let stats = || home.run("stats").says(&["10,000 saved games", "Steady: grade"]).code;
    add_games(1);
    println!("stats, analysing 10,000 games: {:.1?}", timed(stats));
    println!("stats, after that: {}", spread((0..7).map(|_| timed(stats)).collect()));
    println!("first frame, home: {}", first_frames(&home, ""));
    println!("first frame, table: {}", first_frames(&home, "--player Ann --ai todd"));
    std::fs::remove_dir_all(home.path("data/farkle/games")).unwrap();
    add_games(2);
    add_games(3);
    let resume = || timed(|| home.run("--resume").refuses("no unfinished game"));
    println!("--resume, 20,000 finished games: {:.1?}, then {:.1?}", resume(), resume());
}

/// 10,000 games of eight people, with 200 renames, each of which covers a quarter of the games.
fn book() {
    let home = Home::new();
    home.write("data/farkle/last.toml", "names = ['P0']");
    home.run("arena sharp steady --games 10000 --seed 1 --records new").says(&[]);
    for (number, file) in home.files("new").iter().enumerate() {
        let text = std::fs::read_to_string(file).unwrap();
        let first = number % 8;
        let second = (first + 1 + number / 8 % 7) % 8;
        let date = format!(
            "date 20{}-{:02}-{:02} 19:00:00",
            16 + number / 1000,
            1 + number % 12,
            1 + number % 28
        );
        let text = text
            .replace("bot sharp Sharp", &format!("{date}\nplayer P{first}"))
            .replace("bot steady Steady", &format!("player P{second}"));
        home.write(&format!("data/farkle/games/{number}.farkle"), text);
    }
    println!("summing up: {:.1?}", timed(|| home.run("people").says(&["P7"]).code));
    let mut names: Vec<String> = (0..8).map(|person| format!("P{person}")).collect();
    let mut rename = |number: usize| {
        let old = std::mem::replace(&mut names[number % 8], format!("N{number}"));
        timed(|| home.run(&format!("people rename {old} N{number}")).says(&[]).code)
    };
    println!("a rename: {}", spread((0..200).map(&mut rename).collect()));

    let mut screen = Pty::farkle(&home, "");
    for (what, key, words) in [("the league", "s", "Biggest turn"), ("Saved games", "g", "won by")]
    {
        let open = |_| {
            screen.shows("New game");
            std::thread::sleep(Duration::from_millis(300));
            let time = timed(|| {
                screen.send(key);
                screen.shows(words);
            });
            screen.send("q");
            time
        };
        println!("opening {what}: {}", spread((0..21).map(open).collect()));
    }
    screen.shows("New game");
    screen.send("g");
    screen.shows("won by");
    let round = [("\x1b[F", "2016-"), ("\x1b[H", "2025-")];
    println!("key to frame in Saved games: {}", keys(&mut screen, &round, 100));

    for args in ["games", "games --csv", "backup all.zip"] {
        println!(
            "{args}: {}",
            spread((0..5).map(|_| timed(|| home.run(args).says(&[]).code)).collect())
        );
    }
    let other = Home::new();
    let import = || {
        timed(|| other.run(&format!("import '{}'", home.path("all.zip").display())).says(&[]).code)
    };
    println!("import: {:.1?}, and again: {:.1?}", import(), import());
}

/// 32 seats, a target of 100,000, and records of 10,000 and of 100,000 moves.
fn scale() {
    for moves in [10_000, 100_000] {
        let home = Home::new();
        let players = (0..32).map(|seat| format!("player P{seat}\n")).collect::<String>();
        let turns = "roll 1 2 2 3 4 6\nroll 2 2 3 4 6\n".repeat(moves / 2);
        home.write(
            "game",
            format!("farkle 1\nrule target 100000\n{players}seed 1\n{turns}roll 1 1 1 5 2 3\n"),
        );
        for args in ["replay game --json", "replay game", "review game"] {
            println!("{moves} moves, {args}: {:.1?}", timed(|| home.run(args).says(&[]).code));
        }
        let start = Instant::now();
        let mut game =
            Pty::spawn(support::pty::builder(&home, FARKLE, &["--resume", "game"]), (160, 50));
        game.shows("save and quit");
        println!("{moves} moves, resume to first frame: {:.1?}", start.elapsed());
        let round = [
            ("4", "1,000 from"),
            ("4", "1,050 from"),
            ("l", "Log, to"),
            ("\x1b[H", "to move 4 of"),
            ("l", "1,050 from"),
            ("?", "Help and"),
            ("?", "1,050 from"),
        ];
        println!("{moves} moves, key to frame at 160x50: {}", keys(&mut game, &round, 210));
        println!(
            "{moves} moves, peak memory: {:.1} MB",
            Process(game.id()).peak_megabytes().unwrap()
        );
    }
}

/// A scorepad of five with 10,000 entries. Each time runs from Enter to the frame that shows what it did.
fn scorepad() {
    let home = Home::new();
    let players: String = (0..5).map(|seat| format!("player P{seat}\n")).collect();
    let entries = "write 500\n".repeat(5) + &"write 100\nwrite farkle\nwrite 350\n".repeat(3332);
    home.write(
        "game",
        format!("farkle 1\nrule target 1000000\ndice scorepad\n{players}seed 1\n{entries}"),
    );
    let start = Instant::now();
    let mut pad =
        Pty::spawn(support::pty::builder(&home, FARKLE, &["--resume", "game"]), (160, 48));
    pad.shows("type the points");
    println!("resume to first frame: {:.1?}", start.elapsed());
    let mut enter = |text: String, done: String| {
        pad.send(&text);
        pad.shows("Enter done");
        std::thread::sleep(Duration::from_millis(30));
        timed(|| {
            pad.send("\r");
            pad.shows(&done);
        })
    };
    let points = (500..1000).step_by(50).cycle();
    let entries =
        points.clone().take(200).map(|points| enter(points.to_string(), format!("banks {points}")));
    println!("a new entry: {}", spread(entries.collect()));
    let changes = points
        .skip(1)
        .take(100)
        .map(|points| enter(format!("change P0 1 {points}"), "type the points".into()));
    println!("a change to the first: {}", spread(changes.collect()));
}

fn strength() {
    let home = Home::new();
    let against = |kind: &str, games| {
        [1, 2, 3, 5].map(|others| (format!("todd{}", format!(" {kind}").repeat(others)), games))
    };
    for (table, games) in against("steady", 40_000)
        .into_iter()
        .chain(against("sharp", 10_000))
        .chain([("todd skeptic --gods".into(), 40_000), ("student todd".into(), 20_000)])
    {
        let result = home.run(&format!("arena {table} --games {games} --seed 2026"));
        println!("{table}: {}", result.says(&[]).out.lines().nth(2).unwrap().trim());
    }
}

/// `todd` in one seat and `sharp` in the rest. The wins are given as a multiple of an even share.
fn presets() {
    for rules in PRESETS {
        let home = Home::new();
        let share = |(seats, games): (usize, u32)| {
            let table = format!("todd{} --rules {rules}", " sharp".repeat(seats - 1));
            let result =
                home.run(&format!("arena {table} --games {games} --seed 2026 --json")).json();
            let wins = result["wins"][0].as_f64().unwrap() / f64::from(games);
            let low = result["intervals"][0][0].as_f64().unwrap();
            format!("{seats}: {:.2} (over {:.2})", wins * seats as f64, low * seats as f64)
        };
        let tables = [(2, 5000), (3, 15_000), (4, 15_000), (6, 10_000), (12, 6000), (32, 5000)];
        println!("{rules}, by seats: {}", tables.map(share).join(", "));
    }
}

/// With `todd` in every seat: in each tenth of the stated chances, their mean against what happened.
fn calibration() {
    for seats in [2, 3, 4, 6] {
        let play = |seed: u64| {
            let mut advisor = Advisor::new();
            let mut table = table(seats, 1_000_000_000 + seed);
            let mut stated = Vec::new();
            while let Some(best) = advisor.advise(table.view()).moves.first() {
                stated.push((table.game().seat(), f64::from(best.win)));
                table.play(best.decision).unwrap();
            }
            let mut tenths = [[0.0; 3]; 10];
            for (seat, win) in stated {
                let tenth = &mut tenths[((win * 10.0) as usize).min(9)];
                *tenth = [
                    tenth[0] + 1.0,
                    tenth[1] + win,
                    tenth[2] + f64::from(table.game().winner() == Some(seat)),
                ];
            }
            tenths
        };
        let games: Vec<_> = (0..40_000u64).into_par_iter().map(play).collect();
        let sum =
            |tenth: usize, part: usize| games.iter().map(|game| game[tenth][part]).sum::<f64>();
        let gaps: Vec<String> = (0..10)
            .map(|tenth| format!("{:+.1}", 100.0 * (sum(tenth, 1) - sum(tenth, 2)) / sum(tenth, 0)))
            .collect();
        println!("{seats} seats, stated less actual, in 100: {}", gaps.join(" "));
    }
}

/// The estimate against the solutions for two.
fn estimate() {
    for target in [2000, 5000, 10_000, 20_000] {
        let rules = Rules::default().with_target(target).unwrap();
        let check =
            internals::check_estimate(&rules, &[Kind::Steady, Kind::Sharp, Kind::Timid], 900)
                .unwrap();
        let errors = || check.chance_errors.iter().map(|error| 100.0 * error);
        println!(
            "to {target}: off by {:.2} in 100, at worst {:.1}; the exact grade in {} of {} games; {} of {} mistakes were the best move",
            errors().sum::<f32>() / errors().len() as f32,
            errors().fold(0.0, f32::max),
            check.same_grade,
            check.graded,
            check.false_mistakes,
            check.mistakes,
        );
    }
}

/// The waiting in a game at the normal speed, beside the waiting in the same game with every throw shown.
fn pace() {
    for seats in [2, 4] {
        let games: Vec<_> = (1..=1000)
            .into_par_iter()
            .map(|seed| internals::Waiting::in_game(seats, seed, false).unwrap())
            .collect();
        let normal: Vec<_> = games.iter().map(|game| game.normal).collect();
        let in_full: Vec<_> = games.iter().map(|game| game.in_full).collect();
        let share = normal.iter().sum::<Duration>().div_duration_f64(in_full.iter().sum());
        println!("{seats} seats, {share:.3} of the time: {}", spread(normal));
        println!("  with every throw shown: {}", spread(in_full));
    }
}

/// How much the Gods do in a game of two, with nobody praying and with both seats praying.
fn gods() {
    for kinds in [[Kind::Skeptic; 2], [Kind::Steady, Kind::Todd], [Kind::Todd; 2]] {
        let games: Vec<_> = (0..2000u64)
            .into_par_iter()
            .map(|seed| internals::gods_in_game(kinds, seed).unwrap())
            .collect();
        let mean = |count: fn(&internals::GodsInGame) -> usize| {
            games.iter().map(count).sum::<usize>() as f64 / games.len() as f64
        };
        println!(
            "{kinds:?}: {:.1} spells, {:.1} farkles given or spared, the first seat has both spells in {:.0}%",
            mean(|game| game.spells),
            mean(|game| game.overturned),
            100.0 * mean(|game| game.first_seat_had_both.into()),
        );
    }
    for has_gods in [false, true] {
        let wait = |seed| internals::Waiting::in_game(2, seed, has_gods).unwrap().normal;
        let waits = (0..10_000).into_par_iter().map(wait).collect();
        println!("the waiting in a game of two, with Gods {has_gods}: {}", spread(waits));
    }
}

/// The odds of winning for a `todd` that has so many prayers, against one that has none.
fn prayers() {
    const GAMES: u64 = 20_000;
    // A turn that spends so many prayers, and ends in a farkle that leaves both scores on 0.
    let spend = |prayers: usize| {
        let throws = ["1 2 2 3 4 6", "1 2 2 3 4", "2 2 3 4"].into_iter().enumerate();
        let line = |(at, throw)| {
            format!("{}roll {throw}\n", if at < prayers { "pray blessed\n" } else { "" })
        };
        throws.map(line).collect::<String>()
    };
    for left in 1..=3 {
        let wins = |players: &mut [_; 2], seed: u64| {
            let seat = (seed % 2) as usize;
            let turns = [0, 1].map(|at| spend(if at == seat { 3 - left } else { 3 })).concat();
            let text =
                format!("farkle 1\ngods on\ngods fickle\nplayer A\nplayer B\nseed {seed}\n{turns}");
            let mut table =
                farkle::record::Record::parse(text.as_bytes()).unwrap().resume().unwrap();
            u32::from(table.run(players, 100_000).unwrap().index() == seat)
        };
        let won: u32 =
            (0..GAMES).into_par_iter().map_init(|| [Kind::Todd; 2].map(Kind::player), wins).sum();
        println!(
            "{left} against none: {:.3} to 1",
            f64::from(won) / (GAMES as f64 - f64::from(won))
        );
    }
}
