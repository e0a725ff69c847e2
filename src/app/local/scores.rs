//! The saved games, and what they add up to.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use super::LocalPlay;
use crate::app::{Context, Next, Picker, Reader, Waiting};
use crate::coach::{Analysis, AnalysisView};
use crate::files::FileError;
use crate::record::{Record, Resumed};
use crate::rules::Game;
use crate::solver::{Engine, WaitForSolver};
use crate::store::{Folders, Ledger, saved_games};
use crate::text::{Document, Part, capital};
use crate::words;

type Analysed = Result<Ledger, FileError>;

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
        Next::open(self.with_ledger(context, |ledger, _| {
            let ledger = ledger?;
            let mut page = words::stats(&ledger.stats());
            page.extend(ledger.damaged.iter().map(|error| Part::Item(format!("Skipped {error}"))));
            Ok(Next::replace(Reader::new("Statistics", page)))
        }))
    }

    pub(super) fn saved_games(self: &Rc<Self>, context: &Context) -> Result<Next> {
        const TITLE: &str = "Saved games";
        let (local, folders) = (self.clone(), self.folders()?.clone());
        let entry = |path: &Path, record: &Record| {
            let date = record.header.date.as_deref().unwrap_or("no date");
            let label = format!("{} {}", date.get(..10).unwrap_or(date), words::game_state(record));
            (path.to_owned(), (label, words::game_summary(record)))
        };
        let read = move || saved_games::each(&folders, entry, drop);
        Ok(Next::open(Waiting::new("Reading the saved games...", context, read, |games, _| {
            let (paths, entries): (Vec<PathBuf>, Vec<_>) = games?.into_iter().unzip();
            if paths.is_empty() {
                let none = Document(vec![Part::Paragraph(words::NO_GAMES.into())]);
                return Ok(Next::replace(Reader::new(TITLE, none)));
            }
            Ok(Next::replace(Picker::new(TITLE, entries, move |at, _| {
                local.saved_game(&paths[at])
            })))
        })))
    }

    /// Asks what to do with one saved game.
    fn saved_game(self: &Rc<Self>, path: &Path) -> Result<Next> {
        let (local, path, record) = (self.clone(), path.to_owned(), Record::open_saved(path)?);
        let (is_over, is_hosted) = (record.game().winner().is_some(), record.header.hash.is_some());
        let mut uses = vec![
            (Some(AnalysisView::Replay), ("Replay", "step through it")),
            (Some(AnalysisView::Review), ("Review", "grades, habits and mistakes")),
        ];
        uses.splice(..0, (!is_over && !is_hosted).then_some((None, ("Resume", "go on with it"))));
        uses.extend(
            (is_over && !is_hosted).then_some((None, ("Rematch", "go on with its series"))),
        );
        let (openings, answers): (Vec<_>, Vec<_>) = uses.into_iter().unzip();
        Ok(Next::open(Picker::new(
            capital(&words::game_state(&record)),
            answers,
            move |at, context| {
                let Some(opening) = openings[at] else {
                    return if is_over {
                        local.rematch(&path, context)
                    } else {
                        local.go_on_with(&path, context)
                    };
                };
                let analysis = Analysis::new(record.clone(), true, WaitForSolver::InBackground);
                Ok(Next::replace(local.analysis(analysis, opening, context)))
            },
        )))
    }

    pub(super) fn go_on_with(self: &Rc<Self>, path: &Path, context: &mut Context) -> Result<Next> {
        Ok(self.play(self.resume(Resumed::open(path)?, &[])?, context))
    }
}
