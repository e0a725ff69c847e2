//! A game at this keyboard, and the rematches that follow it.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::games::ReadyGame;
use super::{Home, LocalPlay};
use crate::ai::{Bot, BotOptions};
use crate::app::{
    AnalysisScreen, Context, Controller, Exit, Next, Picker, TableOwner, TableScreen, Viewer,
};
use crate::coach::{Analysis, AnalysisView};
use crate::notice::Notice;
use crate::session::Session;
use crate::setup::{First, GameSetup, Series, seat_bots};
use crate::solver::{Engine, WaitForSolver};
use crate::table::Seed;
use crate::words;

struct LocalGame {
    local: Rc<LocalPlay>,
    bots: Vec<Option<Bot>>,
}

/// The next game of a series, before it is known who plays it.
#[derive(Clone)]
struct Rematch {
    local: Rc<LocalPlay>,
    setup: GameSetup,
    series: Series,
    seed: Option<Seed>,
    /// Those who forfeited, and about whom nobody has been asked yet.
    forfeited: Vec<String>,
}

impl LocalPlay {
    /// Opens the table, as the first game of a series.
    pub fn play(self: &Rc<Self>, game: ReadyGame, context: &mut Context) -> Next {
        self.play_after(Series::default(), game, context)
    }

    fn play_after(
        self: &Rc<Self>,
        earlier: Series,
        game: ReadyGame,
        context: &mut Context,
    ) -> Next {
        let header = game.live.header();
        // With a chosen seed, AIs wait for the solver, so that the game repeats.
        let is_seeded = header.seed.is_some_and(|seed| seed.is_chosen());
        let wait_for_solver =
            if is_seeded { self.wait_for_solver } else { WaitForSolver::InBackground };
        if header.daily.is_some() {
            // The daily game is quick to solve, and then the AI's moves and the grade are the same for
            // everyone.
            Engine::shared(&header.rules).duel(self.wait_for_solver);
        }
        let viewer = Viewer { hints: header.daily.is_none(), earlier, ..Viewer::local() };
        let (live, options) = (
            game.live.at_speed(context.prefs.speed),
            BotOptions { wait_for_solver, ..self.bot_options },
        );
        let session = Session::start(live, game.bots.clone(), options);
        let owner = LocalGame { local: self.clone(), bots: game.bots };
        Next::restart(TableScreen::new(&session, &viewer, owner, context))
    }

    /// A review or a replay, from which a new game can be played on.
    pub fn analysis(
        self: &Rc<Self>,
        analysis: Arc<Analysis>,
        opening: AnalysisView,
        context: &Context,
    ) -> AnalysisScreen {
        let (local, branched) = (self.clone(), analysis.clone());
        let play_on = move |steps, context: &mut Context| {
            let game =
                local.branch(branched.branch(steps), seat_bots(&branched.record.header, &[])?)?;
            Ok(local.play(game, context))
        };
        AnalysisScreen::new(analysis, opening, play_on, context)
    }
}

impl TableOwner for LocalGame {
    fn after(
        self: Box<Self>,
        exit: Exit,
        table: &Controller,
        context: &mut Context,
    ) -> Result<Next> {
        let local = self.local.clone();
        self.next_game(exit, table, context).or_else(|error| {
            context.reply = Some(crate::app::Reply::Refused(error));
            Ok(local.go_home(context))
        })
    }
}

impl LocalGame {
    fn next_game(self, exit: Exit, table: &Controller, context: &mut Context) -> Result<Next> {
        let Self { local, bots } = self;
        let rewritten = table.session.close().filter(|news| matches!(news, Notice::Rewritten(_)));
        let live = table.session.lock();
        local.note_if_unfinished(&live);
        let saved = [words::saved(&live, &bots)];
        let shared = words::share(live.record())
            .into_iter()
            .chain(local.counted_daily(live.record()))
            .dedup();
        context.farewell = saved.into_iter().chain(shared).collect();
        context.parting_warnings.extend(rewritten.iter().map(words::notice));
        if live.unsaved().is_some() {
            context.parting_warnings.push(context.farewell.remove(0));
        }

        let mut rematch = Rematch {
            local: local.clone(),
            setup: GameSetup::like(live.header(), &bots),
            series: table.viewer.series(&live),
            seed: live.header().seed.filter(Seed::is_chosen).map(Seed::next),
            forfeited: live.record().forfeited().map(String::from).collect(),
        };
        drop(live);
        match exit {
            Exit::Again => {}
            Exit::Next(kind) => {
                (rematch.setup.bots, rematch.series) =
                    (vec![Bot::BuiltIn(kind)], Series::default());
                if local.setup.borrow().bots.len() == 1 {
                    local.setup.borrow_mut().bots.clone_from(&rematch.setup.bots);
                    local.remember_setup();
                }
            }
            Exit::From(steps) => {
                let record = table.viewer.analyses.analysis(&table.session).branch(steps);
                return Ok(local.play(local.branch(record, bots)?, context));
            }
            Exit::Home => return Ok(local.go_home(context)),
            Exit::Quit | Exit::Gone | Exit::MovedOn => return Ok(Next::Quit),
        }
        // A person who plays alone is not asked, since they have just asked for another game.
        rematch.forfeited.retain(|_| rematch.setup.people.len() >= 2);
        rematch.go_on(context)
    }
}

impl Rematch {
    /// Asks whether the next person who forfeited plays again, or else starts the game.
    fn go_on(mut self, context: &mut Context) -> Result<Next> {
        if self.forfeited.is_empty() {
            if self.setup.seats().len() < 2 {
                return Ok(self.local.go_home(context));
            }
            self.setup.first = self.series.first(&First::Usual);
            let game = self.local.open(&self.setup, self.seed, None)?;
            return Ok(self.local.play_after(self.series, game, context));
        }
        let name = self.forfeited.remove(0);
        let (question, answers) = words::play_again(&name);
        // Going back from the question leads home.
        let home = Home::new(self.local.clone(), context);
        let picker = Picker::new(question, answers, move |answer, context| {
            let mut rematch = self.clone();
            rematch.setup.people.retain(|person| answer == 0 || *person != name);
            if rematch.setup.people.is_empty() { Ok(Next::Close) } else { rematch.go_on(context) }
        });
        Ok(Next::Restart(vec![Box::new(home), Box::new(picker.with_letters("yn"))]))
    }
}
