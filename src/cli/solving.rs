//! `solve` and `arena`, and the wait for the solver.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::output::{self, progress_bar, rounded};
use super::{User, args};
use crate::ai::arena::{Arena, interval};
use crate::ai::{Bot, BotOptions};
use crate::app::words;
use crate::files::FileError;
use crate::rules::Game;
use crate::session::Notice;
use crate::session::setup::{Entrant, GameSetup};
use crate::solver::duel::{Board, file, race};
use crate::solver::{self, Advisor, Engine, WaitForSolver};
use crate::table::{Seed, TURN_CAP};
use crate::text::{commas, count};
use crate::ui::console;

/// Nothing is said about a wait for the solver that is shorter than this.
const UNNOTICED_WAIT: Duration = Duration::from_millis(300);
/// How often the solver is looked at: before the bar is shown, and after.
const QUIET_POLL: Duration = Duration::from_millis(10);
const BAR_POLL: Duration = Duration::from_millis(100);
/// Enough of a file to tell whether it is a solution.
const HEADING_BYTES: u64 = 64;
/// A random seed is less than this, so that it can be typed again, and any JSON reader holds it exactly.
const SEED_LIMIT: u64 = 1_000_000_000;

/// The engine for a game, after waiting for the solver if the game needs it. `--estimate` or the Enter key
/// skips the wait.
pub(super) fn engine(user: &User, game: &Game) -> Arc<Engine> {
    let engine = Engine::shared(game.rules());
    let begun = Instant::now();
    let waits = || user.wait_for_solver == WaitForSolver::Yes && engine.would_block(game);
    while waits() && begun.elapsed() < UNNOTICED_WAIT {
        std::thread::sleep(QUIET_POLL);
    }
    if waits() {
        let way = if console::is_attended() { "Press Enter" } else { "Give --estimate" };
        output::warn(&format!("solving these rules, once. {way} to go by an estimate."));
        let bar = progress_bar("Solving", 100);
        while waits() {
            bar.set_position(engine.solving().unwrap_or(100).into());
            if console::enter_within(BAR_POLL) {
                engine.skip();
            }
        }
    }
    engine
}

/// A solution may take the place of another, and of nothing else.
fn check_output(path: &Path) -> Result<()> {
    if path.is_file() {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|old| old.take(HEADING_BYTES).read_to_end(&mut start));
        read.map_err(FileError::at(path))?;
        ensure!(
            start.is_empty() || file::is_solution(&start),
            "{} exists and is no solution, so it is not overwritten",
            crate::text::path(path)
        );
    }
    Ok(())
}

pub(super) fn solve(user: &User, args: &args::SolveArgs) -> Result<()> {
    let (_, rules) = args.rules.load(&user.config()?)?;
    if let Some(path) = &args.output {
        check_output(path)?;
    }
    let board = Board::new(&rules)
        .map_err(|error| anyhow::anyhow!("{error}; todd plays others by an estimate"))?;
    let game = Game::new(rules.clone(), 2)?;
    let bar = progress_bar("Solving", 100);
    let start = Instant::now();
    let solved = solver::solve(&board, race, &|done| bar.set_position((done * 100.0) as u64));
    drop(bar);
    let seconds = (start.elapsed().as_secs_f64() * 100.0).round() / 100.0;
    let target = rules.settings().target;
    let mut result = json!({"exact": false, "target": target, "seconds": seconds});
    let (wins, verdict) = match solved {
        Ok((duel, proof)) => {
            duel.cache();
            if let Some(path) = &args.output {
                std::fs::write(path, file::encode(&duel)).map_err(FileError::at(path))?;
            }
            result["exact"] = duel.covers(&game).into();
            result["error"] = rounded(proof.error()).into();
            let rough = if duel.covers(&game) {
                ""
            } else {
                "\nThe head start is rounded to a multiple of 50."
            };
            let verdict = format!(
                "Solved the two-player game to {} in {seconds} s.\n\
                 Checked: a turn moves no chance by over {:.1e}, and about {:.0} turns are to come,\n\
                 so none is wrong by over {:.6}.{rough}",
                commas(target),
                proof.residual,
                proof.turns,
                proof.error()
            );
            (duel.chance(game.scorepad(), game.seat()), verdict)
        }
        Err(error) if args.output.is_some() => {
            bail!("there is no solution to write: {error}");
        }
        Err(error) => {
            result["reason"] = error.to_string().into();
            let estimate = Advisor::impatient().outlook(&game)[0];
            (estimate, format!("Not solved: {error}. This is an estimate."))
        }
    };
    result["first_player_wins"] = rounded(wins).into();
    if args.json {
        output::lines([result.to_string()])
    } else {
        output::lines([verdict, format!("first_player_wins {wins:.5}")])
    }
}

pub(super) fn arena(user: &User, args: &args::ArenaArgs) -> Result<()> {
    let (_, rules) = args.rules.load(&user.config()?)?;
    let setup = GameSetup {
        seats: args.kinds.iter().cloned().map(Entrant::ai).collect(),
        rules,
        gods: args.gods,
        ..GameSetup::default()
    };

    if let Some(warning) = Notice::long_game(&setup.rules) {
        output::warn(&words::notice(&warning));
    }
    let start = setup.header().start()?;
    let to_solve = args.kinds.iter().filter_map(|bot| bot.game_to_solve(start.game()));
    let _solved: Vec<_> = to_solve.map(|game| engine(user, &game)).collect();
    let seed = match args.seed {
        Some(seed) => seed,
        None => Seed::or_random(None)?.number() % SEED_LIMIT,
    };
    let games = args.games as u64;
    let bot_options =
        BotOptions { wait_for_solver: user.wait_for_solver, timeout: args.bots.bot_timeout };
    let arena = Arena {
        header: setup.header(),
        bots: setup.bots(),
        games,
        seed: seed.into(),
        bot_options,
        records: args.records.clone(),
    };
    let bar = progress_bar("Playing", games);
    let tally = arena.run(move |played| bar.inc(played))?;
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
    if tally.unfinished > 0 {
        let unfinished = commas(tally.unfinished);
        lines.push(format!("{unfinished:>11} unfinished after {} turns", commas(TURN_CAP)));
    }
    output::lines(lines)
}
