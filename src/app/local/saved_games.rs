//! The list of saved games, with the deleted ones at its end.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use super::LocalPlay;
use crate::app::cells::fit;
use crate::app::document::{Document, Part};
use crate::app::words::{self, saved_game};
use crate::app::{
    Action, Body, Command, Content, Context, GameUse, Menu, Next, Page, Picker, Progress, Reader,
    Row, Screen, Waiting,
};
use crate::coach::{Analysis, AnalysisView};
use crate::record::Resumed;
use crate::solver::WaitForSolver;
use crate::store::{Ledger, SavedGame, deleted_games, saved_games};
use crate::text::capital;

const TITLE: &str = "Saved games";
/// The most cells for the players in a row.
const PLAYERS_CELLS: usize = 30;

impl LocalPlay {
    /// Waits for the saved games to be summed up, which is slow only for those that are new.
    pub(super) fn with_games(
        &self,
        context: &Context,
        on_done: impl FnOnce(Ledger, &mut Context) -> Result<Next> + 'static,
    ) -> Result<Next> {
        let folders = self.folders()?.clone();
        let read = move |progress: &Progress| {
            Ledger::counted_with_progress(&folders, |done, all| progress.set(done, all))
        };
        let on_done = |ledger: Result<_, _>, context: &mut Context| on_done(ledger?, context);
        Ok(Next::open(Waiting::with_progress("Reading the saved games...", context, read, on_done)))
    }

    pub(super) fn saved_games(self: &Rc<Self>, context: &Context) -> Result<Next> {
        let local = self.clone();
        self.with_games(context, |ledger, _| {
            Ok(if ledger.games.is_empty() && ledger.deleted.is_empty() {
                Next::replace(Reader::new(
                    TITLE,
                    Document(vec![Part::Paragraph(words::NO_GAMES.into())]),
                ))
            } else {
                Next::replace(SavedGames::new(local, &ledger))
            })
        })
    }

    pub(super) fn go_on_with(self: &Rc<Self>, path: &Path, context: &mut Context) -> Result<Next> {
        Ok(self.play(self.resume(Resumed::open(path)?, &[])?, context))
    }

    /// Opens a saved game's replay or its review.
    pub(super) fn look_at(
        self: &Rc<Self>,
        path: &Path,
        opening: AnalysisView,
        context: &Context,
    ) -> Result<Next> {
        let record = saved_games::open(self.folders()?, path)?;
        let analysis = Analysis::new(record, true, WaitForSolver::InBackground);
        Ok(Next::open(self.analysis(analysis, opening, context)))
    }
}

struct ListedGame {
    path: PathBuf,
    /// Its date and its players, and then how it stands.
    label: String,
    result: String,
}

impl ListedGame {
    fn new(game: &SavedGame) -> Self {
        let summary = &game.summary;
        let day = summary.time.map_or("no date   ".into(), |time| time.date().to_string());
        Self {
            path: game.path.clone(),
            label: format!("{day}  {}", fit(&saved_game::players(summary), PLAYERS_CELLS)),
            result: saved_game::result(summary),
        }
    }

    fn row(&self, action: Action) -> Row {
        Command::new(action, self.label.clone()).about(self.result.clone()).into()
    }
}

struct SavedGames {
    local: Rc<LocalPlay>,
    games: Vec<ListedGame>,
    deleted: Vec<ListedGame>,
    /// Where the games that were deleted from this screen are now, the latest last.
    undoable: Vec<PathBuf>,
    /// The game that has just been put back.
    restored: Option<usize>,
}

impl SavedGames {
    fn new(local: Rc<LocalPlay>, ledger: &Ledger) -> Self {
        let listed = |games: &[SavedGame]| games.iter().map(ListedGame::new).collect();
        Self {
            local,
            games: listed(&ledger.games),
            deleted: listed(&ledger.deleted),
            undoable: Vec::new(),
            restored: None,
        }
    }

    fn read_again(&mut self) -> Result<()> {
        let ledger = Ledger::counted(self.local.folders()?)?;
        let undoable = std::mem::take(&mut self.undoable);
        *self = Self { undoable, ..Self::new(self.local.clone(), &ledger) };
        Ok(())
    }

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
        offer(GameUse::AskToDelete, "Delete", "take it out of the statistics; it can be put back");
        let on_pick = move |answer: usize, _: &mut Context| {
            Ok(Next::back_with(Action::UseGame(at, uses[answer])))
        };
        Ok(Next::open(Picker::new(capital(&self.games[at].result), answers, on_pick)))
    }
}

impl Screen for SavedGames {
    fn content(&self, _: &Context) -> Content<'_> {
        let restore = |at| Action::UseGame(at, GameUse::Restore);
        let mut rows: Vec<Row> =
            self.games.iter().enumerate().map(|(at, game)| game.row(Action::Pick(at))).collect();
        for (at, game) in self.deleted.iter().enumerate() {
            let mut row = game.row(restore(at));
            row.heading = (at == 0).then_some("Deleted: choose one to put it back");
            row.command.about = format!("deleted; {}", game.result).into();
            rows.push(row);
        }
        let latest = self
            .undoable
            .iter()
            .rev()
            .find_map(|path| self.deleted.iter().position(|game| game.path == *path));
        let undo = latest.map(|at| Command::new(restore(at), "undo").letter('u'));
        let commands = undo.into_iter().chain([Command::back().letter('q')]).collect();
        let menu = Menu { shows: self.restored.map(Action::Pick), ..Menu::of(rows) };
        Page::new(TITLE, Body::Menu(menu), commands).into()
    }

    fn update(&mut self, action: Action, _: &str, context: &mut Context) -> Result<Next> {
        let (at, game_use) = match action {
            Action::Pick(at) => return self.ask(at),
            Action::UseGame(at, game_use) => (at, game_use),
            _ => return Ok(Next::Stay),
        };
        let local = self.local.clone();
        match game_use {
            GameUse::Resume => local.go_on_with(&self.games[at].path, context),
            GameUse::Rematch => local.rematch(&self.games[at].path, context),
            GameUse::Look(opening) => local.look_at(&self.games[at].path, opening, context),
            GameUse::AskToDelete => {
                let question = format!("Delete {}?", self.games[at].label);
                let delete = Action::UseGame(at, GameUse::Delete).into();
                Ok(Next::open(Picker::confirm(&question, "keep it", "it can be put back", delete)))
            }
            GameUse::Delete => {
                let path = deleted_games::delete(local.folders()?, &self.games[at].path)?;
                context.note(words::deleted(&path));
                self.undoable.push(path);
                self.read_again()?;
                Ok(Next::Stay)
            }
            GameUse::Restore => {
                let path = deleted_games::restore(local.folders()?, &self.deleted[at].path)?;
                context.note("The game is back.");
                self.read_again()?;
                self.restored = self.games.iter().position(|game| game.path == path);
                Ok(Next::Stay)
            }
        }
    }
}
