//! `farkle practice`: drills one position after another until the person stops.

use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::play::LocalPlay;
use super::setup_flags::usual_setup;
use super::solving::engine;
use super::{User, args};
use crate::app::{BlockingFrontEnd, Exercise, Exit, Viewer};
use crate::coach::{Drill, Practice};
use crate::rules::Game;
use crate::session::{LiveGame, Session};
use crate::setup::GameSetup;
use crate::solver::{Advisor, Engine, WaitForSolver};
use crate::stats::Role;
use crate::store::Ledger;
use crate::table::Seed;
use crate::text::{count, is_same};

pub(super) fn practice(user: &User, args: &args::PracticeArgs) -> Result<()> {
    let local = LocalPlay::new(user)?;
    let mut setup = usual_setup(user, &local.config, false);
    if args.rules.is_given() {
        setup.rules = args.rules.load(&local.config)?.1;
    }
    let _solved = engine(user, &Game::new(setup.rules.clone(), 2)?);
    local.attend(&args.display, false, false, |local, front| {
        local.practice(front, &setup, args.player.clone(), args.seed.map(Seed::from))
    })
}

impl LocalPlay<'_> {
    /// The ledger, with every game analysed. This never waits for the solver. It starts solving the newest
    /// unsolved rules in the background, and their grades are marked as estimates until that is done.
    pub(super) fn analysed(&self, front: &mut dyn BlockingFrontEnd) -> Result<Ledger> {
        let mut wait_for_solver = self.user.wait_for_solver.max(WaitForSolver::InBackground);
        let solve = |game: &Game| {
            Engine::shared(game.rules())
                .duel(std::mem::replace(&mut wait_for_solver, WaitForSolver::No));
        };
        Ok(Ledger::analysed(self.user.folders()?, solve, |left| {
            if left > 20 {
                front.busy(&format!("Analysing {}...", count(left, "game", "games")));
            }
        })?)
    }

    pub(super) fn practice(
        &mut self,
        front: &mut dyn BlockingFrontEnd,
        usual: &GameSetup,
        pupil: Option<String>,
        seed: Option<Seed>,
    ) -> Result<Exit> {
        let games = self.analysed(front).map(|ledger| ledger.games).unwrap_or_default();
        let parts = || {
            let parts = games
                .iter()
                .flat_map(|(path, game)| game.seats.iter().map(move |part| (path, part)));
            parts.filter(|(_, part)| part.who.role == Role::Local)
        };
        // If home has no name, because it was only ever given by a flag, take the last person who played.
        let pupil = pupil.unwrap_or_else(|| {
            let known = parts()
                .find(|(_, part)| is_same(&part.who.name, &usual.person()))
                .or(parts().next());
            let nameless = usual.person() == GameSetup::unnamed(0);
            known.filter(|_| nameless).map_or(usual.person(), |(_, part)| part.who.name.clone())
        });
        let own = parts().filter(|(_, part)| is_same(&part.who.name, &pupil));
        let mut practice = Practice::new(
            &pupil,
            usual.rules.clone(),
            own.flat_map(|(path, part)| part.mistakes.iter().map(|step| (path.clone(), *step))),
            self.user.folders.as_ref().map(|folders| folders.data.join("practice")),
            Seed::or_random(seed)?,
            Advisor::with(WaitForSolver::InBackground),
        );
        let (mut exit, mut unsaved) = (Exit::Again, None);
        while exit == Exit::Again {
            let problem = practice.next().context(
                "these rules leave nothing to practise: the natural move was never found wrong",
            )?;
            let (origin, was_missed) = (problem.origin.clone(), problem.was_missed);
            let drill = Drill {
                origin,
                was_missed,
                answers: practice.answers,
                right: practice.right,
                answer: OnceLock::new(),
            };
            let live = LiveGame::new(problem.record.clone().without_real_dice());
            let viewer = Viewer::pupil(Exercise::Drill(drill));
            let session =
                Session::start(live, vec![None; problem.record.names().count()], self.bot_options);
            exit = front.play(&session, &viewer);
            session.close();
            if let Some((graded, _)) = viewer.drill().and_then(|drill| drill.answer.get()) {
                unsaved = practice.answered(problem, graded).err().or(unsaved);
            }
        }
        self.exit_lines =
            vec![format!("Practice: {} of {} right.", practice.right, practice.answers)];
        self.exit_lines
            .extend(unsaved.map(|error| format!("What you put right could not be saved. {error}")));
        Ok(exit)
    }
}
