//! The commands that open a screen at this keyboard.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use super::User;
use super::args::{self, PlayArgs};
use super::setup_flags::names_a_table;
use super::solving::engine;
use crate::app::{Context, LocalPlay, Next, ReadyGame, Usual};
use crate::coach::{Analysis, AnalysisView};
use crate::record::{DiceMode, Record, Resumed};
use crate::rules::Game;
use crate::session::Notice;
use crate::session::setup::GameSetup;
use crate::store::saved_games;
use crate::table::Seed;

fn local_play(user: &User) -> Result<LocalPlay> {
    let mut local = LocalPlay::new(user.folders.clone(), user.config()?, user.wait_for_solver);
    local.config_file = user.config_file();
    #[cfg(feature = "net")]
    {
        let user = user.clone();
        local.open_hosting = Some(Box::new(move |local| super::hosting::ask_reach(&user, local)));
    }
    Ok(local)
}

fn visit(
    local: LocalPlay,
    display: &args::DisplayArgs,
    first: impl FnOnce(&Rc<LocalPlay>, &mut Context) -> Result<Next>,
) -> Result<()> {
    let local = Rc::new(local);
    display.visit(local.folders.as_ref(), &local.config, |context| first(&local, context))
}

pub(super) fn play(user: &User, args: &PlayArgs) -> Result<()> {
    let mut local = local_play(user)?;
    local.bot_options.timeout = args.game.bots.bot_timeout;
    if args.game.gods {
        let mut setup = local.setup.borrow_mut();
        setup.gods = true;
        setup.dice = DiceMode::Auto;
    }
    // Open the game before taking over the terminal, so that any error is printed in the ordinary way.
    let game = match &args.resume {
        Some(Some(path)) => Some(local.resume(Resumed::open(path)?, &args.game.ai)?),
        Some(None) => Some(local.resume(last_unfinished(user)?, &args.game.ai)?),
        None if args.is_usual_scorepad() => {
            local.config.check_keys(DiceMode::Scorepad)?;
            let setup = args.scorepad_setup(user, &local.config, local.usual_scorepad())?;
            let is_settled = args.game.player.is_empty() && names_a_table(&local.config);
            let can_ask = crate::ui::console::is_attended()
                && args.seed.is_none()
                && args.game.record.is_none();
            if can_ask && !is_settled {
                let is_special = args.has_choices();
                return visit(local, &user.display, |local, context| {
                    Ok(local.ask_who_plays(setup, is_special, context))
                });
            }
            ensure!(
                setup.seats.len() >= 2,
                "a scorepad needs its players, as in --player Ann --player Bo"
            );
            args.check(&setup)?;
            let warning =
                local.missing_rules(Usual::Scorepad).filter(|_| args.game.rules.rules.is_none());
            let mut game = open(&local, &setup, args)?;
            game.live.note(warning.map(Notice::Warning));
            Some(game)
        }
        None if args.skips_home(&user.display) => {
            Some(open(&local, &args.setup(user, &local.config)?, args)?)
        }
        None => None,
    };
    visit(local, &user.display, |local, context| {
        context.prefs.tutor |= args.game.tutor;
        Ok(match game {
            Some(game) => local.play(game, context),
            None => local.go_home(context),
        })
    })
}

fn open(local: &LocalPlay, setup: &GameSetup, args: &PlayArgs) -> Result<ReadyGame> {
    let game = local.open(setup, args.seed.map(Seed::from), args.game.record.as_deref())?;
    local.remember_scorepad(setup);
    Ok(game)
}

/// For a person, the game that home would offer is preferred: the latest that has at least one move.
fn last_unfinished(user: &User) -> Result<Resumed> {
    let folders = user.folders()?;
    let ledger = user.ledger().ok();
    let last = saved_games::unfinished(folders, ledger.as_ref(), |_| true)
        .context("there is no unfinished game to resume, unless another farkle is playing it")?;
    let has_move = |game: &Record| !game.steps().is_empty();
    if crate::ui::console::is_attended()
        && !has_move(&last.record)
        && let Some(begun) = saved_games::unfinished(folders, ledger.as_ref(), has_move)
    {
        return Ok(begun);
    }
    Ok(last)
}

pub(super) fn learn(user: &User) -> Result<()> {
    visit(local_play(user)?, &user.display, LocalPlay::lesson)
}

pub(super) fn daily(user: &User, args: &args::DailyArgs) -> Result<()> {
    visit(local_play(user)?, &user.display, |local, context| {
        let person = args.player.clone().unwrap_or_else(|| local.setup.borrow().person());
        Ok(local.daily(person, args.date.unwrap_or_else(crate::text::today), context))
    })
}

pub(super) fn practice(user: &User, args: &args::PracticeArgs) -> Result<()> {
    let local = local_play(user)?;
    let rules = if args.rules.is_given() {
        args.rules.load(&local.config)?.1
    } else {
        local.setup.borrow().rules.clone()
    };
    let _solved = engine(user, &Game::new(rules.clone(), 2)?);
    visit(local, &user.display, |local, context| {
        Ok(Next::open(local.practice(
            rules,
            args.player.clone(),
            None,
            args.seed.map(Seed::from),
            context,
        )))
    })
}

/// `replay` and `review`, for a person or a pipe.
pub(super) fn analysis(user: &User, analysis: Arc<Analysis>, opening: AnalysisView) -> Result<()> {
    visit(local_play(user)?, &user.display, |local, context| {
        Ok(Next::open(local.analysis(analysis, opening, context)))
    })
}
