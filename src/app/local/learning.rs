//! The lesson, practice and the card.

use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use anyhow::{Context as _, Result};

use super::LocalPlay;
use crate::app::{
    Context, Exercise, Exit, GameOwner, Lesson, Next, Progress, Reader, Screen, TableScreen,
    Viewer, Waiting, words,
};
use crate::coach::{Drill, FittedCard, Habit, OwnMistake, Practice, Problem};
use crate::league::{PlayerId, Role};
use crate::rules::Rules;
use crate::session::setup::{GameSetup, Programs};
use crate::session::{LiveGame, Session};
use crate::solver::{Advisor, Engine, WaitForSolver};
use crate::store::Ledger;
use crate::table::Seed;
use crate::text::is_same;

/// The chapters of the lesson that are still to come.
struct Chapters {
    local: Rc<LocalPlay>,
    rest: std::vec::IntoIter<(Lesson, LiveGame)>,
}

/// Practice, with the problem that is on the table.
struct Drilling {
    local: Rc<LocalPlay>,
    practice: Practice,
    problem: Problem,
}

impl LocalPlay {
    pub fn lesson(self: &Rc<Self>, context: &mut Context) -> Result<Next> {
        // The opponent in the lesson is called Todd, so the pupil cannot have that name.
        let is_own =
            |name: &String| *name != GameSetup::unnamed(0) && !name.eq_ignore_ascii_case("todd");
        let pupil = Some(self.setup.borrow().person()).filter(is_own);
        let rest = Lesson::chapters(pupil.as_deref().unwrap_or("Pupil"))?.into_iter();
        Ok(Chapters { local: self.clone(), rest }.open_next(context))
    }

    /// Begins with the habit `first`, or else with the pupil's costliest.
    pub fn practice(
        self: &Rc<Self>,
        rules: Rules,
        pupil: Option<String>,
        first: Option<Habit>,
        seed: Option<Seed>,
        context: &Context,
    ) -> impl Screen + use<> {
        let local = self.clone();
        self.with_ledger(context, move |ledger, context| {
            let ledger = ledger.ok();
            let pupil = pupil
                .unwrap_or_else(|| usual_pupil(local.setup.borrow().person(), ledger.as_ref()));
            let games = ledger.iter().flat_map(|ledger| &ledger.games);
            let parts =
                games.flat_map(|game| game.summary.seats.iter().map(|part| (&game.path, part)));
            let own = parts.filter(|(_, part)| {
                part.who.role == Role::Local && is_same(&part.who.name, &pupil)
            });
            let mistakes = own.flat_map(|(path, part)| {
                part.mistakes.iter().map(|&(step, habit)| OwnMistake {
                    game: path.clone(),
                    step,
                    habit,
                })
            });
            let stats = ledger.as_ref().map(Ledger::stats).unwrap_or_default();
            let career = stats.players.get(&PlayerId::new(&pupil, Role::Local));
            let practice = Practice::new(
                &pupil,
                rules,
                first
                    .into_iter()
                    .chain(career.into_iter().flat_map(|career| career.costliest_habits())),
                mistakes,
                local.folders.as_ref().map(|folders| folders.data.join("practice")),
                Seed::or_random(seed)?,
                Advisor::with(WaitForSolver::InBackground),
            );
            Drilling::open_next(local, practice, None, context)
        })
    }

    /// Shows the study card. Until the rules are solved, the card is based on the estimate and says so.
    pub(super) fn card(&self, context: &Context) -> Next {
        let rules = self.setup.borrow().rules.clone();
        let title = words::study_card::title(&rules);
        let fit = move |progress: &Progress| {
            let engine = Engine::shared(&rules);
            engine.duel(WaitForSolver::InBackground);
            words::study_card::document(&FittedCard::of(&engine, &|done, all| {
                progress.set(done, all);
            }))
        };
        Next::open(Waiting::with_progress(
            "Fitting the card to these rules...",
            context,
            fit,
            |card, _| Ok(Next::replace(Reader::new(title, card))),
        ))
    }

    /// Where an exercise leads when it is left for good.
    fn leave_exercise(self: &Rc<Self>, exit: Exit, context: &Context) -> Next {
        if matches!(exit, Exit::Quit | Exit::Gone) { Next::Quit } else { self.go_home(context) }
    }
}

/// Home's person. If home has no name, because it was only ever given by a flag, the last person who played.
fn usual_pupil(person: String, ledger: Option<&Ledger>) -> String {
    let parts = ledger.iter().flat_map(|ledger| &ledger.games).flat_map(|game| &game.summary.seats);
    let names: Vec<&String> =
        parts.filter(|part| part.who.role == Role::Local).map(|part| &part.who.name).collect();
    let is_nameless =
        person == GameSetup::unnamed(0) && !names.iter().any(|name| is_same(name, &person));
    names.first().filter(|_| is_nameless).map_or(person, |name| name.to_string())
}

impl Chapters {
    fn open_next(mut self, context: &mut Context) -> Next {
        let Some((lesson, chapter)) = self.rest.next() else { return self.local.go_home(context) };
        let session = Session::start(
            chapter.at_speed(context.prefs.speed),
            Programs::default(),
            self.local.bot_options,
        );
        Next::restart(TableScreen::new(
            &session,
            &Viewer::pupil(Exercise::Lesson(lesson)),
            self,
            context,
        ))
    }
}

impl GameOwner for Chapters {
    fn after(
        self: Box<Self>,
        exit: Exit,
        session: &Arc<Session>,
        _: &Viewer,
        context: &mut Context,
    ) -> Result<Next> {
        session.close();
        Ok(if exit == Exit::Again {
            self.open_next(context)
        } else {
            self.local.leave_exercise(exit, context)
        })
    }
}

impl Drilling {
    fn open_next(
        local: Rc<LocalPlay>,
        mut practice: Practice,
        just_mended: Option<Habit>,
        context: &mut Context,
    ) -> Result<Next> {
        let (habit, problem) = practice.next().context(
            "these rules leave nothing to practise: the natural move was never found wrong",
        )?;
        let drill = Drill {
            habit,
            just_mended,
            origin: problem.origin.clone(),
            was_missed: problem.was_missed,
            answers: practice.answers,
            right: practice.right,
            answer: OnceLock::new(),
        };
        let live = LiveGame::new(problem.record.clone().without_real_dice());
        let session = Session::start(live, Programs::default(), local.bot_options);
        let owner = Self { local, practice, problem };
        Ok(Next::restart(TableScreen::new(
            &session,
            &Viewer::pupil(Exercise::Drill(drill)),
            owner,
            context,
        )))
    }
}

impl GameOwner for Drilling {
    fn after(
        self: Box<Self>,
        exit: Exit,
        session: &Arc<Session>,
        viewer: &Viewer,
        context: &mut Context,
    ) -> Result<Next> {
        session.close();
        let Self { local, mut practice, problem } = *self;
        let mended_before = practice.mended.len();
        if let Some((graded, _)) = viewer.drill().and_then(|drill| drill.answer.get()) {
            let error = practice.answered(problem, graded).err();
            context.parting_warnings.extend(
                error.map(|error| format!("What you put right could not be saved. {error}")),
            );
        }
        context.farewell = words::exercise::farewell(&practice);
        let just_mended = practice.mended.get(mended_before).copied();
        match exit {
            Exit::Again => Self::open_next(local, practice, just_mended, context),
            exit => Ok(local.leave_exercise(exit, context)),
        }
    }
}
