//! The screens that back the games up, bring others in, make a spreadsheet, and add a game from paper.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::{LocalPlay, importing, paper_game};
use crate::app::document::Part;
use crate::app::{Context, Next, Progress, Reader, TextQuestion, Waiting, words};
use crate::files::FileError;
use crate::store::backup::Backup;
use crate::store::{Folders, Ledger, games_csv};
use crate::text::{self, Date, list};

const BACKUP: &str = "One zip file gets the games, the people, your saved rules, the config and the settings. \
    Keep it somewhere else, or import it on another machine. Give a name such as farkle.zip.";
const IMPORT: &str =
    "A backup or a single game is merged with what is here. Nothing is overwritten.";
const SPREADSHEET: &str = "A CSV file gets a row for each player of each finished game. Give a name such as \
    games.csv.";
const PAPER_TITLE: &str = "Add a game";

/// A path as it is typed where there is no shell: perhaps in quotes, or from `~`.
fn typed_path(text: &str) -> Result<PathBuf> {
    let text = text.trim_matches(['\'', '"']);
    let path = match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    };
    Ok(std::path::absolute(path)?)
}

fn report(title: &str, lines: Vec<String>) -> Next {
    Next::replace(Reader::new(title, lines.into_iter().map(Part::Paragraph).collect()))
}

/// Asks for a file, does some work with it on another thread, and shows the lines that come of that.
fn with_file(
    title: &'static str,
    about: &'static str,
    busy: &'static str,
    work: impl Fn(PathBuf, &Progress) -> Result<Vec<String>> + Clone + Send + 'static,
) -> Next {
    Next::open(TextQuestion::new(title, about, "Which file?", move |text, context| {
        let path = typed_path(text)?;
        let work = work.clone();
        let on_done = move |lines: Result<_>, _: &mut Context| Ok(report(title, lines?));
        Ok(Next::replace(Waiting::with_progress(
            busy,
            context,
            move |progress| work(path, progress),
            on_done,
        )))
    }))
}

impl LocalPlay {
    pub(super) fn back_up(&self) -> Result<Next> {
        let folders = self.folders()?.clone();
        let config = self.config_file.clone();
        Ok(with_file("Back up", BACKUP, "Backing up...", move |path, progress| {
            let backup = Backup::gather(&folders, config.as_deref())?;
            backup.save(&folders, &path, |done, all| progress.set(done, all))?;
            Ok(vec![words::backup::saved(&backup, &path)])
        }))
    }

    pub(super) fn import(&self) -> Result<Next> {
        let folders = self.folders()?.clone();
        let config = self.config_file.clone();
        Ok(with_file("Import", IMPORT, "Importing...", move |path, progress| {
            let tell = |done, all| progress.set(done, all);
            Ok(importing::import(&folders, config.as_deref(), &[path], tell)?.lines())
        }))
    }

    pub(super) fn spreadsheet(&self) -> Result<Next> {
        let folders = self.folders()?.clone();
        Ok(with_file("Spreadsheet", SPREADSHEET, "Writing...", move |path, _| {
            let csv = games_csv(&Ledger::counted(&folders)?)?;
            File::create_new(&path)
                .and_then(|mut file| file.write_all(&csv))
                .map_err(FileError::at(&path))?;
            Ok(vec![format!("The games are in {}", text::path(&path))])
        }))
    }

    pub(super) fn add_paper_game(&self) -> Result<Next> {
        let folders = self.folders()?.clone();
        let about = "A game that was kept on paper can count in the league. Give its day as 2026-12-24, or as today.";
        Ok(Next::open(TextQuestion::new(PAPER_TITLE, about, "Which day?", move |text, _| {
            let date = if text.eq_ignore_ascii_case("today") {
                text::today()
            } else {
                text::parse_date(text)?
            };
            paper_game::check_date(date)?;
            Ok(ask_who_played(folders.clone(), date))
        })))
    }
}

fn ask_who_played(folders: Folders, date: Date) -> Next {
    let about = "Give the names with commas between them, as in Gran, Ann, Bo.";
    Next::replace(TextQuestion::new(PAPER_TITLE, about, "Who played?", move |text, _| {
        let names = text.split(',').filter(|name| !name.trim().is_empty()).map(text::name);
        let names = names.collect::<Result<Vec<_>, _>>()?;
        paper_game::check_names(&names)?;
        Ok(ask_for_scores(folders.clone(), date, names))
    }))
}

fn ask_for_scores(folders: Folders, date: Date, names: Vec<String>) -> Next {
    let about = format!(
        "Give the final scores of {}, in that order. The highest wins.",
        list(&names, "and")
    );
    Next::replace(TextQuestion::new(PAPER_TITLE, about, "Their scores?", move |text, _| {
        let scores = text::parse_scores(text, Some(names.len()))?;
        let (path, winner) = paper_game::add(&folders, date, &names, scores)?;
        Ok(report(PAPER_TITLE, words::saved_game::added(&winner, date, &path)))
    }))
}
