//! A game at this keyboard, and the rematches that follow it.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::games::ReadyGame;
use super::{Home, LocalPlay};
use crate::ai::BotOptions;
use crate::app::{
    AnalysisScreen, Context, Exit, FollowUp, GameOwner, Next, Picker, Viewer, game_screen, words,
};
use crate::coach::{Analysis, AnalysisView, Habit};
use crate::record::Record;
use crate::rules::Seat;
use crate::session::setup::{First, GameSetup, Programs};
use crate::session::{Notice, Session};
use crate::solver::{Engine, WaitForSolver};
use crate::store::saved_games;
use crate::table::Seed;

struct LocalGame {
    local: Rc<LocalPlay>,
    /// Who was at the table when it opened.
    people: Vec<String>,
}

/// The next game of a series, before it is known who plays it.
#[derive(Clone)]
struct Rematch {
    local: Rc<LocalPlay>,
    setup: GameSetup,
    seed: Option<Seed>,
    /// Those who forfeited or sat out at the end, and about whom nobody has been asked yet. The
    /// flag is true for a forfeit.
    absent: Vec<(String, bool)>,
}

impl LocalPlay {
    /// Opens the table.
    pub fn play(self: &Rc<Self>, game: ReadyGame, context: &mut Context) -> Next {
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
        let people = GameSetup::rematch(game.live.record(), &game.programs).people();
        let viewer = Viewer {
            hints: header.daily.is_none(),
            league: self.folders.clone(),
            ..Viewer::local()
        };
        let live = game.live.at_speed(context.prefs.speed);
        let options = BotOptions { wait_for_solver, ..self.bot_options };
        let session = Session::start(live, game.programs, options);
        let owner = LocalGame { local: self.clone(), people };
        Next::Restart(vec![game_screen(&session, &viewer, owner, context)])
    }

    /// Goes on with the series of a finished game.
    pub(super) fn rematch(self: &Rc<Self>, path: &Path, context: &mut Context) -> Result<Next> {
        let record = saved_games::open(self.folders()?, path)?;
        Rematch::of(self, &record, &Programs::for_game(&record.header, &[])?).go_on(context)
    }

    /// A review or a replay, from which a new game can be played on.
    pub fn analysis(
        self: &Rc<Self>,
        analysis: Arc<Analysis>,
        opening: AnalysisView,
        context: &Context,
    ) -> AnalysisScreen {
        let local = self.clone();
        let reviewed = analysis.clone();
        let open_follow_up = move |follow_up, context: &mut Context| match follow_up {
            FollowUp::PlayOn(steps) => {
                let game = local.branch(
                    reviewed.branch(steps),
                    Programs::for_game(&reviewed.record.header, &[])?,
                )?;
                Ok(local.play(game, context))
            }
            FollowUp::Practise(participant, habit) => {
                Ok(local.practise_after(&reviewed.record, participant, habit, context))
            }
        };
        AnalysisScreen::new(analysis, opening, open_follow_up, context)
    }

    /// Practice under a game's rules, on the habit that its review found in one of its participants.
    fn practise_after(
        self: &Rc<Self>,
        record: &Record,
        participant: usize,
        habit: Habit,
        context: &Context,
    ) -> Next {
        let pupil = record.header.participants().swap_remove(participant).1.occupant.name;
        let practice =
            self.practice(record.header.rules.clone(), Some(pupil), Some(habit), None, context);
        Next::Restart(vec![Box::new(Home::new(self.clone(), context)), Box::new(practice)])
    }
}

impl GameOwner for LocalGame {
    fn after(
        self: Box<Self>,
        exit: Exit,
        session: &Arc<Session>,
        viewer: &Viewer,
        context: &mut Context,
    ) -> Result<Next> {
        let local = self.local.clone();
        self.next_game(exit, session, viewer, context).or_else(|error| {
            context.reply = Some(crate::app::Reply::Refused(error));
            Ok(local.go_home(context))
        })
    }
}

impl LocalGame {
    fn next_game(
        self,
        exit: Exit,
        session: &Arc<Session>,
        viewer: &Viewer,
        context: &mut Context,
    ) -> Result<Next> {
        let Self { local, people } = self;
        let rewritten = session.close().filter(|news| matches!(news, Notice::Rewritten(..)));
        let live = session.lock();
        local.note_played(&live);
        if let Some(news) = &rewritten {
            context.parting_warnings.push(words::notice(news));
        }
        context.farewell.clear();
        let saved = words::saved(&live, &session.programs);
        if live.unsaved().is_some() {
            context.parting_warnings.push(saved);
        } else {
            context.farewell.push(saved);
        }
        if let Some((folders, path)) = local.folders.as_ref().zip(live.path())
            && live.game().winner().is_some()
            && live.header().people().next().is_some()
            && !saved_games::is_in_games_folder(folders, path)
        {
            context.farewell.push(words::outside_league(path));
        }
        let shared = [
            words::daily::share(live.record(), context.prefs.ascii),
            local.counted_daily(live.record(), context),
        ];
        context.farewell.extend(shared.into_iter().flatten().dedup());

        let mut rematch = Rematch::of(&local, live.record(), &session.programs);
        drop(live);
        local.follow_people(&people, &rematch.setup.people(), rematch.setup.dice);
        match exit {
            Exit::Again => {}
            Exit::Next(kind) => {
                rematch.setup.set_opponent(kind);
                rematch.setup.series.winners.clear();
                rematch.setup.follows = None;
                rematch.setup.first = First::Usual;
                if local.setup.borrow().bots().len() == 1 {
                    local.setup.borrow_mut().set_opponent(kind);
                    local.remember_setup();
                }
            }
            Exit::Into(FollowUp::Practise(participant, habit)) => {
                let analysis = viewer.analyses.analysis(session);
                return Ok(local.practise_after(&analysis.record, participant, habit, context));
            }
            Exit::Into(FollowUp::PlayOn(steps)) => {
                let record = viewer.analyses.analysis(session).branch(steps);
                return Ok(local.play(local.branch(record, session.programs.clone())?, context));
            }
            Exit::Home => return Ok(local.go_home(context)),
            Exit::Quit | Exit::Gone | Exit::MovedOn => return Ok(Next::Quit),
        }
        rematch.go_on(context)
    }
}

impl Rematch {
    fn of(local: &Rc<LocalPlay>, record: &Record, programs: &Programs) -> Self {
        let header = &record.header;
        let pad = record.game().scorepad();
        let setup = GameSetup { follows: record.id(), ..GameSetup::rematch(record, programs) };
        // A person who plays alone is not asked, since they have just asked for another game.
        let is_absent = |seat: &Seat| {
            setup.people().len() >= 2 && (!pad.is_playing(*seat) || pad.is_sitting_out(*seat))
        };
        Self {
            local: local.clone(),
            seed: header.seed.filter(Seed::is_chosen).map(Seed::next),
            absent: header
                .people()
                .filter(is_absent)
                .map(|seat| (header.name(seat).into(), !pad.is_playing(seat)))
                .collect(),
            setup,
        }
    }

    /// Asks whether the next person who was absent plays again, or else starts the game.
    fn go_on(mut self, context: &mut Context) -> Result<Next> {
        if self.absent.is_empty() {
            if self.setup.seats.len() < 2 {
                return Ok(self.local.go_home(context));
            }
            let game = self.local.open(&self.setup, self.seed, None)?;
            return Ok(self.local.play(game, context));
        }
        let (name, forfeited) = self.absent.remove(0);
        let (question, answers) = words::play_again(&name, forfeited);
        // Going back from the question leads home.
        let home = Home::new(self.local.clone(), context);
        let picker = Picker::new(question, answers, move |answer, context| {
            let mut rematch = self.clone();
            if answer != 0 {
                rematch.setup.remove_person(&name);
                self.local.follow_people(
                    &self.setup.people(),
                    &rematch.setup.people(),
                    self.setup.dice,
                );
            }
            if rematch.setup.people().is_empty() { Ok(Next::Close) } else { rematch.go_on(context) }
        });
        Ok(Next::Restart(vec![Box::new(home), Box::new(picker.with_letters("yn"))]))
    }
}
