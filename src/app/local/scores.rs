//! The saved games, and what they add up to.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use super::LocalPlay;
use super::league::League;
use crate::app::GameUse;
use crate::app::document::{Document, Part};
use crate::app::{
    Action, Command, Content, Context, Next, Page, Picker, Reader, Row, Screen, Waiting, words,
};
use crate::coach::{Analysis, AnalysisView};
use crate::files::FileError;
use crate::record::{Record, Resumed};
use crate::rules::Game;
use crate::solver::{Engine, WaitForSolver};
use crate::store::{Folders, Ledger, deleted_games, saved_games};
use crate::text::capital;

type Analysed = Result<Ledger, FileError>;

const TITLE: &str = "Saved games";

impl LocalPlay {
    /// Waits for every saved game to be analysed, but never for the solver. The newest unsolved rules
    /// are solved in the background, and their grades are marked as estimates until that is done.
    pub(super) fn with_ledger(
        &self,
        context: &Context,
        on_done: impl FnOnce(Analysed, &mut Context) -> Result<Next> + 'static,
    ) -> Waiting<Analysed> {
        let mut wait_for_solver = self.wait_for_solver.max(WaitForSolver::InBackground);
        let solve = move |game: &Game| {
            Engine::shared(game.rules())
                .duel(std::mem::replace(&mut wait_for_solver, WaitForSolver::No));
        };
        let folders = self.folders.clone();
        let analyse = move || {
            Ledger::analysed(&folders.ok_or_else(|| Folders::missing("games"))?, solve, |_| ())
        };
        Waiting::new("Analysing the saved games...", context, analyse, on_done)
    }

    pub(super) fn statistics(&self, context: &Context) -> Next {
        Next::open(self.with_ledger(context, |ledger, context| {
            let league = League::new(ledger?);
            // A script is told everything, and is asked nothing.
            Ok(if context.is_attended() && league.has_people() {
                Next::replace(league)
            } else {
                Next::replace(league.details())
            })
        }))
    }

    pub(super) fn saved_games(self: &Rc<Self>, context: &Context) -> Result<Next> {
        let local = self.clone();
        let folders = self.folders()?.clone();
        let entry = |path: &Path, record: &Record| {
            let date = record.header.date.as_deref().unwrap_or("no date");
            let label = format!(
                "{} {}",
                date.get(.."YYYY-MM-DD hh:mm".len()).unwrap_or(date),
                words::game_state(record)
            );
            ListedGame { path: path.to_owned(), label, about: words::game_summary(record) }
        };
        let read = move || saved_games::each(&folders, entry, drop);
        Ok(Next::open(Waiting::new("Reading the saved games...", context, read, |games, _| {
            let games = games?;
            Ok(if games.is_empty() {
                Next::replace(Reader::new(
                    TITLE,
                    Document(vec![Part::Paragraph(words::NO_GAMES.into())]),
                ))
            } else {
                Next::replace(SavedGames { local, games, deleted: Vec::new() })
            })
        })))
    }

    pub(super) fn go_on_with(self: &Rc<Self>, path: &Path, context: &mut Context) -> Result<Next> {
        Ok(self.play(self.resume(Resumed::open(path)?, &[])?, context))
    }
}

struct ListedGame {
    path: PathBuf,
    label: String,
    about: String,
}

struct SavedGames {
    local: Rc<LocalPlay>,
    games: Vec<ListedGame>,
    /// Those deleted from this screen, each with its place in the list and the path that it has now.
    deleted: Vec<(usize, ListedGame)>,
}

impl SavedGames {
    /// Asks what to do with one game.
    fn ask(&self, at: usize) -> Result<Next> {
        let record = saved_games::open(self.local.folders()?, &self.games[at].path)?;
        let is_over = record.game().winner().is_some();
        let is_local = record.header.hash.is_none();
        let has_dice = is_local || record.header.seed.is_some();
        let mut uses = Vec::new();
        let mut answers = Vec::new();
        let mut offer = |game_use, label, about| {
            uses.push(game_use);
            answers.push((label, about));
        };
        if !is_over && has_dice {
            offer(GameUse::Resume, "Resume", "go on with it");
        }
        if is_over && record.header.dice.is_real() {
            offer(GameUse::Resume, "Reopen", "put an entry right, or take one back");
        }
        offer(GameUse::Look(AnalysisView::Replay), "Replay", "step through it");
        offer(GameUse::Look(AnalysisView::Review), "Review", "grades, habits and mistakes");
        if is_over && is_local {
            offer(GameUse::Rematch, "Rematch", "go on with its series");
        }
        offer(GameUse::Delete, "Delete", "take it out of the statistics; it can be put back");
        let on_pick = move |answer: usize, _: &mut Context| {
            Ok(Next::back_with(Action::UseGame(at, uses[answer])))
        };
        Ok(Next::open(Picker::new(capital(&words::game_state(&record)), answers, on_pick)))
    }
}

impl Screen for SavedGames {
    fn content(&self, _: &Context) -> Content<'_> {
        let row = |(at, game): (usize, &ListedGame)| {
            Row::from(Command::new(Action::Pick(at), game.label.clone()).about(game.about.clone()))
        };
        let undo = self.deleted.last().map(|(at, game)| {
            let restore = Command::new(Action::UseGame(*at, GameUse::Restore), "Undo");
            Row::from(restore.letter('u').about(format!("put back {}", game.label)))
        });
        Page::menu(TITLE, self.games.iter().enumerate().map(row).chain(undo).collect()).into()
    }

    fn update(&mut self, action: Action, _: &str, context: &mut Context) -> Result<Next> {
        let (at, game_use) = match action {
            Action::Pick(at) => return self.ask(at),
            Action::UseGame(at, game_use) => (at, game_use),
            _ => return Ok(Next::Stay),
        };
        let local = &self.local;
        let folders = self.local.folders()?;
        match game_use {
            GameUse::Resume => local.go_on_with(&self.games[at].path, context),
            GameUse::Rematch => local.rematch(&self.games[at].path, context),
            GameUse::Look(opening) => {
                let record = saved_games::open(folders, &self.games[at].path)?;
                let analysis = Analysis::new(record, true, WaitForSolver::InBackground);
                Ok(Next::open(local.analysis(analysis, opening, context)))
            }
            GameUse::Delete => {
                let path = deleted_games::delete(folders, &self.games[at].path)?;
                context.note(words::deleted(&path));
                self.deleted.push((at, ListedGame { path, ..self.games.remove(at) }));
                Ok(Next::Stay)
            }
            GameUse::Restore => {
                let Some((_, game)) = self.deleted.last() else { return Ok(Next::Stay) };
                let path = deleted_games::restore(folders, &game.path)?;
                if let Some((_, game)) = self.deleted.pop() {
                    self.games.insert(at, ListedGame { path, ..game });
                }
                Ok(Next::Stay)
            }
        }
    }
}
