//! `farkle host`.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result, bail};

use super::{User, args, output};
use crate::ai::{Bot, BotOptions};
use crate::app::{Config, Next};
use crate::host::{Limits, Policy, Server, ServerOptions};
use crate::session::AbsenceLimits;
use crate::session::setup::{GameSetup, seated};
use crate::solver::WaitForSolver;
use crate::store::Speed;
use crate::text;

const PORT: u16 = 2222;

pub(super) fn host(user: &User, args: &args::HostArgs) -> Result<()> {
    let config = user.config()?;
    let signal = args.headless.then(stop_signal).transpose()?;
    let server = Server::start(options(user, &config, args)?)?;
    let attended = output::lines(server.invitation().lines()).and_then(|()| match signal {
        Some(wait) => {
            wait();
            Ok(())
        }
        None => user.display.visit(user.folders.as_ref(), &config, |context| {
            context.prefs.tutor |= args.game.tutor;
            Ok(Next::open(server.attend(context)))
        }),
    });
    if let Some(message) = stop(server)?
        && !args.headless
    {
        _ = output::lines([message]);
    }
    attended
}

/// Stops the server. Returns a message to print if a game is left unfinished.
pub(super) fn stop(server: Server) -> Result<Option<&'static str>> {
    let unfinished = server.stop().context("a table could not be saved")?;
    Ok(unfinished.then_some("The table is saved. To go on, with the same seats: farkle host"))
}

pub(super) fn options(
    user: &User,
    config: &Config,
    args: &args::HostArgs,
) -> Result<ServerOptions> {
    if args.seed.is_some() {
        bail!(
            "a hosted table takes no --seed: its dice come from 256 random bits, so that guests can trust them"
        );
    }
    if args.headless && args.game.ai.iter().any(|bot| matches!(bot, Bot::Exec(_))) {
        bail!("a standing server takes no exec: bots, since guests could start any number of them");
    }
    if let Some(path) = args.game.record.as_ref().filter(|path| path.exists()) {
        bail!(
            "{} exists, and is never overwritten; a saved table goes on without --record",
            text::path(path)
        );
    }
    let listen = match (args.listen, args.lan) {
        (Some(listen), true) if listen.ip().is_loopback() => {
            bail!("--lan opens the table, but {} is loopback only", listen.ip());
        }
        (Some(listen), _) => listen,
        (None, lan) => {
            SocketAddr::from((if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, PORT))
        }
    };
    // Guests fill the table, so it has only the AIs that were asked for, and the host always sits.
    let usual = args.game.setup(user, config)?;
    config.check_keys(usual.dice)?;
    let alone = || vec![usual.person()];
    let people = if args.game.player.is_empty() { alone() } else { args.game.player.clone() };
    let setup = GameSetup { seats: seated(people, args.game.ai.clone(), &[]), ..usual };
    if setup.seats.len() >= 2 {
        setup.check()?;
    }
    let state = match &args.state {
        Some(state) => state.clone(),
        None => user.folders()?.data.join("host"),
    };
    // A standing server deletes old records, so it keeps them apart from the user's own games.
    let games = match &user.folders {
        Some(folders) if args.state.is_none() && !args.headless => folders.games(),
        _ => state.join("games"),
    };
    let policy = Policy {
        setup,
        headless: args.headless,
        hints: args.hints || args.game.tutor,
        speed: user.display.speed.or(config.prefs.speed).unwrap_or(Speed::Normal),
        absence_limits: AbsenceLimits { away: args.away_wait, turn: args.turn_timer },
        bot_options: BotOptions {
            wait_for_solver: WaitForSolver::InBackground,
            timeout: args.game.bots.bot_timeout,
        },
        max_tables: args.max_tables,
        max_records: args.max_records,
        games,
        record: args.game.record.clone(),
    };
    let limits = Limits {
        connections: args.max_connections,
        per_address: args.max_per_address,
        login: args.login_time,
        stall: args.stall_time,
    };
    Ok(ServerOptions { listen, state, code: args.code.clone(), fresh: args.fresh, limits, policy })
}

/// Catches the signals that stop a server, and returns a closure that blocks until one arrives.
#[cfg(unix)]
fn stop_signal() -> Result<impl FnOnce()> {
    use std::io::{IsTerminal, stderr, stdout};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP])?;
    // A server that writes to no terminal, as under nohup, ignores SIGHUP and so outlives its terminal.
    let has_terminal = stdout().is_terminal() || stderr().is_terminal();
    Ok(move || {
        for signal in signals.forever() {
            if signal != SIGHUP || has_terminal {
                break;
            }
        }
    })
}

/// Catches Ctrl-C, and returns a closure that blocks until it is pressed. Windows has no way to wait for it.
#[cfg(not(unix))]
fn stop_signal() -> Result<impl FnOnce()> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    let is_pressed = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, is_pressed.clone())?;
    Ok(move || {
        while !is_pressed.load(Ordering::SeqCst) {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    })
}
