//! The thread that moves for AIs, at a pace that people can follow, and for people who are away.
//!
//! AIs think with the lock released, so a slow one never holds up a key or a frame.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use parking_lot::MutexGuard;

use super::{Halt, LiveGame, Pace, PendingMove, Presence, Session};
use crate::ai::{Bot, BotOptions, Kind};
use crate::record::Importance;
use crate::rules::Seat;
use crate::session::Notice;
use crate::solver::WaitForSolver;
use crate::store::Speed;
use crate::table::{self, Decision, Player, TURN_CAP};

type Guard<'a> = MutexGuard<'a, LiveGame>;

pub(super) fn run(session: &Session, bot_options: BotOptions) {
    if catch_unwind(AssertUnwindSafe(|| play_for_ais(session, bot_options))).is_err() {
        session.update(|live| live.halted = Some(Halt::AiPanicked));
    }
}

fn play_for_ais(session: &Session, bot_options: BotOptions) {
    // Built-in AIs keep no state for a seat, so one of each kind plays all the seats of that kind.
    let mut players: HashMap<(String, Option<Seat>), Box<dyn Player>> = HashMap::new();
    let mut people_last_played = session.lock().game().turns();
    while let Some(live) = next_turn(session, &mut people_last_played) {
        let view = live.view().clone();
        let version = live.version();
        let seat = live.game().seat();
        // `todd` stands in for a person who is away.
        let bot = session.programs.bot_in(live.header(), seat).unwrap_or(Bot::BuiltIn(Kind::Todd));
        let name = live.header().name(seat).to_owned();
        drop(live);
        let key = (bot.word().to_owned(), matches!(bot, Bot::Exec(_)).then_some(seat));
        if bot_options.wait_for_solver == WaitForSolver::Yes
            && bot.game_to_solve(view.game()).is_some_and(|game| session.engine.would_block(&game))
        {
            session.update(|live| {
                live.pace.is_waiting_for_solver = true;
                live.note(Notice::WaitsForSolver(name.clone()));
            });
        }
        let player = players.entry(key).or_insert_with(|| bot.player(bot_options));
        let (decision, complaint) = table::ask(player.as_mut(), &view);

        let mut live = pause_before_move(session, version, decision);
        if live.version() == version && !live.is_over() && !live.awaits_person() {
            if let Some(complaint) = complaint {
                live.note(Notice::MustForfeit { name, complaint });
            }
            if let Err(refusal) = live.play(decision, None) {
                live.halted = Some(Halt::AiRefused(refusal));
            }
        }
        live.pace.pending_move = None;
        live.wake_all();
    }
}

/// Waits while the last moment is shown, and then shows the AI's decision in stages, as if a person were
/// making it. Returns with the game locked.
fn pause_before_move(session: &Session, version: u64, decision: Decision) -> Guard<'_> {
    let clock = session.lock().clock.clone();
    let wait = |live: &mut Guard, end: Instant, cut: &dyn Fn(Pace) -> bool| {
        let waiting =
            |live: &mut LiveGame| !cut(live.pace) && !live.is_closed() && live.version() == version;
        session.changed.wait_while_for(live, waiting, clock.until(end));
    };
    let mut live = session.lock();
    live.pace.is_waiting_for_solver = false;
    let Pace { speed, since, .. } = live.pace;
    if speed == Speed::Instant {
        return live;
    }
    let last = live.record().history.last_moment(live.steps());
    if let Some(last) = &last {
        // Hurrying the AIs does not cut short the biggest moments.
        let cut =
            |pace: Pace| pace.skipped || (pace.hurried && last.importance() < Importance::High);
        let end = since + speed.timing(live.header(), last).total();
        wait(&mut live, end, &cut);
    }
    // The AI looks, then shows its keep, and then shows its choice.
    let intents = [
        None,
        Some(PendingMove { decision, settled: false }),
        Some(PendingMove { decision, settled: true }),
    ];
    let thinking = speed.thinking(live.header(), last.as_ref(), live.game(), decision);
    for (pending_move, time) in intents.into_iter().zip(thinking) {
        if live.version() == version && !time.is_zero() {
            live.pace.pending_move = pending_move;
            live.wake_all();
            wait(&mut live, clock.now() + time, &|pace| pace.hurried);
        }
    }
    live
}

/// Sleeps until the AI thread has a move to make. `None` means that the session is closed.
fn next_turn<'a>(session: &'a Session, people_last_played: &mut u64) -> Option<Guard<'a>> {
    let mut live = session.lock();
    while !live.is_closed() {
        let seat = live.game().seat();
        let turns = live.game().turns();
        let timeout = match live.presence(seat) {
            _ if live.is_over() || live.game().is_waiting() || live.is_deserted() => None,
            Presence::Away(_) => live.time_left(seat),
            _ if live.awaits_person() => {
                *people_last_played = turns;
                live.pace.hurried = false;
                live.time_left(seat)
            }
            _ if turns.saturating_sub(*people_last_played) >= TURN_CAP => {
                live.halted = Some(Halt::TurnCap);
                live.wake_all();
                continue;
            }
            _ => return Some(live),
        };
        match timeout {
            None => session.changed.wait(&mut live),
            Some(Duration::ZERO) => {
                live.stand_in();
                live.wake_all();
            }
            Some(time) => {
                session.changed.wait_for(&mut live, time);
            }
        }
    }
    None
}
