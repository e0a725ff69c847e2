//! `solve`, `hint`, `review` and `arena`: the commands that ask the solver.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde_json::json;

use super::{User, args, output};
use crate::ai::review::Review;
use crate::ai::{Bot, Terms, protocol};
use crate::arena::{Arena, interval};
use crate::record::Record;
use crate::rules::{Game, Rules};
use crate::session::{Notice, Plan};
use crate::solver::duel::{Board, Duel, file};
use crate::solver::{Advisor, Engine, Patience};
use crate::table::{Seed, TURN_CAP};
use crate::text::{self, FileError, commas, count, io_reason};
use crate::words;

/// The engine for some rules. With `two_players`, its table is solved first if need be, behind a bar.
fn engine(rules: &Rules, two_players: bool) -> Arc<Engine> {
    let engine = Engine::shared(rules);
    if two_players && engine.duel(Patience::Never).is_none() {
        let (bar, (done, finished)) =
            (output::progress("Solving these rules, once", 100), mpsc::channel());
        std::thread::scope(|scope| {
            scope.spawn(|| done.send(engine.duel(Patience::Wait).is_some()));
            while finished.recv_timeout(Duration::from_millis(200))
                == Err(RecvTimeoutError::Timeout)
            {
                bar.set_position(engine.solving().unwrap_or(100).into());
            }
        });
        bar.finish_and_clear();
    }
    engine
}

fn advisor(record: &Record) -> Advisor {
    let pad = record.game().scorepad();
    let playing = (0..pad.scores().len()).filter(|seat| pad.is_playing(*seat)).count();
    Advisor::new(engine(&record.header.rules, playing <= 2), Patience::Wait)
}

pub(super) fn solve(user: &User, args: &args::Solve) -> Result<(), String> {
    let (_, rules) = user.config()?.rules(args.rules.rules.as_deref(), args.rules.target)?;
    let board = Board::new(&rules)
        .map_err(|reason| format!("{reason}; todd plays others by an estimate"))?;
    let game = Game::new(rules.clone(), 2).map_err(|refusal| refusal.to_string())?;
    let (bar, start) = (output::progress("Solving", 1000), Instant::now());
    let duel = Duel::solve(board, &|done| bar.set_position((done * 1000.0) as u64));
    bar.finish_and_clear();
    let seconds = (start.elapsed().as_secs_f64() * 100.0).round() / 100.0;
    duel.cache();
    if let Some(path) = &args.output {
        std::fs::write(path, file::encode(&duel)).map_err(FileError::at(path))?;
    }
    let (wins, target, exact) =
        (rounded(duel.chance(game.scorepad(), 0)), rules.settings().target, duel.covers(&game));
    if args.json {
        return output::lines([json!({"first_player_wins": wins, "exact": exact, "target": target, "seconds": seconds}).to_string()]);
    }
    let rough = if exact { "" } else { " The head start is rounded to a multiple of 50." };
    output::lines([
        format!("Solved the two-player game to {} in {seconds} s.{rough}", commas(target)),
        format!("first_player_wins {wins:.5}"),
    ])
}

/// A chance with no more digits than it can claim.
fn rounded(chance: f32) -> f64 {
    (f64::from(chance) * 1e6).round() / 1e6
}

pub(super) fn hint(args: &args::Hint) -> Result<(), String> {
    let record = Record::open(&args.file)?;
    let game = record.game();
    if let Some(winner) = game.winner() {
        return Err(format!(
            "{}: the game is over, and {} won; try farkle review",
            text::path(&args.file),
            record.header.name(winner)
        ));
    }
    let advice = advisor(&record).advise(record.history.view());
    if !args.json {
        let facing = game.thrown().map(|throw| format!(", from {throw}")).unwrap_or_default();
        return output::lines(
            [format!("{} to play{facing}.", record.header.name(game.seat()))]
                .into_iter()
                .chain(words::hint(game, &advice)),
        );
    }
    let moves = advice.moves.iter().map(|ranked| {
        let mut value = protocol::decision(game, ranked.decision);
        value["win"] = rounded(ranked.win).into();
        value
    });
    let win = advice.moves.first().map(|best| rounded(best.win));
    output::lines([json!({"turn": game.seat(), "win": win, "exact": advice.exact, "moves": moves.collect::<Vec<_>>()}).to_string()])
}

pub(super) fn review(user: &User, args: &args::Review) -> Result<(), String> {
    let (record, config) = (Record::open(&user.record(args.file.as_ref())?)?, user.config()?);
    let review = Review::new(&record.history, &mut advisor(&record));
    args.look.front(user, &config, false)?.review(&record, &review);
    Ok(())
}

pub(super) fn arena(user: &User, args: &args::Arena) -> Result<(), String> {
    let (rules_name, rules) =
        user.config()?.rules(args.rules.rules.as_deref(), args.rules.target)?;
    let plan = Plan {
        people: Vec::new(),
        bots: args.kinds.clone(),
        rules,
        rules_name,
        gods: args.gods,
        ..Plan::default()
    };
    plan.check()?;
    Notice::long_game(&plan.rules).iter().for_each(|warning| output::warn(&words::notice(warning)));
    let _solved = engine(&plan.rules, plan.bots.len() == 2 && plan.bots.iter().any(Bot::solves));
    // Small enough to be typed again, and to pass through any JSON reader whole.
    let drawn = || {
        Seed::random().map(|seed| seed.number() % 1_000_000_000).map_err(|error| io_reason(&error))
    };
    let (seed, games) = (args.seed.map_or_else(drawn, Ok)?, args.games as u64);
    let terms = Terms { patience: Patience::Wait, timeout: args.bots.bot_timeout };
    let arena = Arena { plan, games, seed: seed.into(), terms, records: args.records.clone() };
    let bar = output::progress("Playing", games);
    let tally = arena.run(|| bar.inc(1));
    bar.finish_and_clear();
    let tally = tally?;
    for ((bot, complaint), times) in &tally.complaints {
        output::warn(&format!(
            "{} forfeited {}: {complaint}",
            args.kinds[*bot],
            count(*times as usize, "game", "games")
        ));
    }
    let intervals: Vec<_> = tally.wins.iter().map(|wins| interval(*wins, games)).collect();
    if args.json {
        let kinds: Vec<String> = args.kinds.iter().map(Bot::to_string).collect();
        let result = json!({"games": games, "wins": tally.wins, "kinds": kinds, "intervals": intervals, "unfinished": tally.unfinished, "turns": tally.turns, "seed": seed});
        return output::lines([result.to_string()]);
    }
    let mut lines = vec![format!(
        "{}, seed {seed}, {:.1} turns a game",
        count(args.games, "game", "games"),
        tally.turns as f64 / games as f64
    )];
    lines.push(format!("{:>11}{:>8}   {:<17}", "wins", "rate", "95% interval").trim_end().into());
    for ((bot, wins), [low, high]) in args.kinds.iter().zip(&tally.wins).zip(intervals) {
        lines.push(format!(
            "{:>11}{:>7.1}%  {:>5.1}% to {:>5.1}%  {bot}",
            commas(*wins),
            100.0 * *wins as f64 / games as f64,
            100.0 * low,
            100.0 * high
        ));
    }
    lines.extend((tally.unfinished > 0).then(|| {
        format!("{:>11} unfinished after {} turns", commas(tally.unfinished), commas(TURN_CAP))
    }));
    output::lines(lines)
}
