//! `farkle host`.

use std::net::{Ipv4Addr, SocketAddr};

use super::{Home, args, output};
use crate::ai::{Bot, Terms};
use crate::net::{House, Limits, Options, Server};
use crate::session::{Plan, Speed, Waits};
use crate::solver::Patience;
use crate::text;

const PORT: u16 = 2222;

pub(super) fn host(home: &Home, args: &args::Host) -> Result<(), String> {
    let config = home.config()?;
    let stop = args.headless.then(stop_signal).transpose()?;
    let server = Server::start(options(home, &config, args)?)?;
    let attended = output::lines(server.invitation().lines()).and_then(|()| match stop {
        Some(wait) => {
            wait();
            Ok(())
        }
        None => args.look.front(&config).map(|mut front| server.attend(&mut *front)),
    });
    let unfinished =
        server.stop().map_err(|error| format!("a table could not be saved: {error}"))?;
    if unfinished && !args.headless {
        _ = output::lines([
            "The table is saved. To go on, with the same code and seats: farkle host",
        ]);
    }
    attended
}

fn options(home: &Home, config: &super::Config, args: &args::Host) -> Result<Options, String> {
    if args.seed.is_some() {
        return Err("a hosted table takes no --seed: its dice come from 256 random bits, so that guests can trust them".into());
    }
    if args.headless && args.game.ai.iter().any(|bot| matches!(bot, Bot::Exec(_))) {
        return Err(
            "a standing server takes no exec: bots, since guests could start any number of them"
                .into(),
        );
    }
    if let Some(path) = args.game.record.as_ref().filter(|path| path.exists()) {
        return Err(format!(
            "{} exists, and is never overwritten; a saved table goes on without --record",
            text::path(path)
        ));
    }
    let listen = match (args.listen, args.lan) {
        (Some(listen), true) if listen.ip().is_loopback() => {
            return Err(format!("--lan opens the table, but {} is loopback only", listen.ip()));
        }
        (Some(listen), _) => listen,
        (None, lan) => {
            SocketAddr::from((if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, PORT))
        }
    };
    // Guests fill the table, so it has only the AIs that were asked for, and the host always sits.
    let usual = args.game.plan(home, config)?;
    let alone = || vec![usual.people.first().cloned().unwrap_or_else(|| Plan::unnamed(0))];
    let people = if args.game.player.is_empty() { alone() } else { args.game.player.clone() };
    let plan = Plan { people, bots: args.game.ai.clone(), ..usual };
    if plan.seats().len() >= 2 {
        plan.check()?;
    }
    let state = args
        .state
        .clone()
        .map_or_else(|| home.folders().map(|folders| folders.data.join("host")), Ok)?;
    let house = House {
        plan,
        headless: args.headless,
        hints: args.hints || args.game.tutor,
        tutor: args.game.tutor || config.tutor,
        speed: args.look.speed.or(config.speed).unwrap_or(Speed::Normal),
        waits: Waits { away: args.away_wait, turn: args.turn_timer },
        terms: Terms { patience: Patience::Background, timeout: args.game.bots.bot_timeout },
        games: home
            .folders
            .as_ref()
            .filter(|_| args.state.is_none())
            .map_or(state.join("games"), |folders| folders.games()),
        record: args.game.record.clone(),
    };
    let limits = Limits {
        connections: args.max_connections,
        per_address: args.max_per_address,
        tables: args.max_tables,
        login: args.login_time,
    };
    Ok(Options { listen, state, code: args.code.clone(), fresh: args.fresh, limits, house })
}

/// Catches the signals that stop a server, and gives the way to wait for one.
#[cfg(unix)]
fn stop_signal() -> Result<impl FnOnce(), String> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP])
        .map_err(|error| text::io_reason(&error))?;
    Ok(move || _ = signals.forever().next())
}

/// Every move is on disk already, so being killed loses nothing.
#[cfg(not(unix))]
fn stop_signal() -> Result<impl FnOnce(), String> {
    Ok(|| {
        loop {
            std::thread::park()
        }
    })
}
