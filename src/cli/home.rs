//! Home, and the way from it to each thing that the program does.

use std::path::Path;

use anyhow::Result;

use super::games;
use super::play::{LocalPlay, seat_bots};
use super::setup_flags::usual_setup;
use crate::ai::{Bot, Kind};
use crate::app::{BlockingFrontEnd, Exit, Home, HomeChoice};
use crate::coach::{Analysis, AnalysisView};
use crate::record::{Record, Resumed};
use crate::rules::Rules;
use crate::setup::GameSetup;
use crate::solver::{Engine, WaitForSolver};
use crate::store::{Config, saved_games};
use crate::text::{Document, Part, capital};
use crate::words;

pub(super) fn menu_items<const N: usize>(menu_items: [(&str, &str); N]) -> [(String, String); N] {
    menu_items.map(|(name, about)| (name.into(), about.into()))
}

impl LocalPlay<'_> {
    pub(super) fn home(&mut self, front: &mut dyn BlockingFrontEnd, gods: bool) {
        let folders = self.user.folders.clone();
        let setup = usual_setup(self.user, &self.config, gods);
        let asks_name =
            self.config.names.is_none() && Config::remembered(folders.as_ref()).names.is_none();
        let mut home =
            Home { setup, asks_name, unfinished: None, folders, can_host: cfg!(feature = "net") };
        let playable =
            |record: &Record| !record.steps().is_empty() && seat_bots(record, &[]).is_ok();
        loop {
            let unfinished = home
                .folders
                .as_ref()
                .and_then(|folders| saved_games::unfinished(folders, false, playable));
            // Keep only the summary and the path: holding the game open would lock other processes out of
            // it.
            let (summary, path) = unfinished
                .map(|game| (words::game_summary(&game.record), game.path().to_owned()))
                .unzip();
            home.unfinished = summary;
            let begin = front.home(&mut home);
            let named = home.asks_name && home.setup.people != [GameSetup::unnamed(0)];
            if begin == HomeChoice::Start || named {
                home.asks_name = false;
                home.folders.iter().for_each(|folders| Config::remember(folders, &home.setup));
            }
            let exit = match (begin, path) {
                (HomeChoice::Start, _) => {
                    self.open(&home.setup, None, None).and_then(|opened| self.series(front, opened))
                }
                (HomeChoice::Resume, Some(path)) => self.resume_path(front, &path),
                (HomeChoice::Learn, _) => self.lesson(front, &home.setup),
                (HomeChoice::Daily, _) => self.daily(front, &home.setup, crate::text::today()),
                (HomeChoice::Practice, _) => self.practice(front, &home.setup, None, None),
                (HomeChoice::Card, _) => Self::card(front, &home.setup.rules),
                (HomeChoice::Games, _) => self.games(front),
                (HomeChoice::Stats, _) => self.stats(front),
                #[cfg(feature = "net")]
                (HomeChoice::Host, _) => self.host(front, &home.setup),
                #[cfg(not(feature = "net"))]
                (HomeChoice::Host, _) => Ok(Exit::Home),
                (HomeChoice::Resume | HomeChoice::Quit, _) => Ok(Exit::Quit),
            };
            match exit {
                Ok(Exit::Quit | Exit::Gone) => return,
                Ok(_) => {}
                Err(reason) => front.read(
                    "That did not work",
                    Document(vec![Part::Item(capital(&format!("{reason:#}")))]),
                ),
            }
            if begin == HomeChoice::Start {
                // Starting scores apply to one game only, and the player may have moved on to a stronger
                // AI.
                let ais = Config::remembered(home.folders.as_ref()).ais;
                home.setup =
                    GameSetup { bots: ais.unwrap_or(home.setup.bots), scores: None, ..home.setup };
            }
        }
    }

    /// Makes `kind` the opponent that home offers, if home's setup has exactly one AI.
    pub(super) fn remember_opponent(&self, kind: Kind) {
        let setup = usual_setup(self.user, &self.config, false);
        if let (Some(folders), [_]) = (&self.user.folders, &setup.bots[..]) {
            Config::remember(folders, &GameSetup { bots: vec![Bot::BuiltIn(kind)], ..setup });
        }
    }

    fn resume_path(&mut self, front: &mut dyn BlockingFrontEnd, path: &Path) -> Result<Exit> {
        let opened = self.resume(Resumed::open(path)?, &[])?;
        self.series(front, opened)
    }

    fn games(&mut self, front: &mut dyn BlockingFrontEnd) -> Result<Exit> {
        let entry = |path: &Path, record: &Record| {
            let date = record.header.date.as_deref().unwrap_or("no date");
            (
                path.to_owned(),
                (
                    format!("{} {}", date.get(..10).unwrap_or(date), games::state(record)),
                    words::game_summary(record),
                ),
            )
        };
        let (paths, entries): (Vec<_>, Vec<_>) =
            games::each(self.user, entry, drop)?.into_iter().unzip();
        if entries.is_empty() {
            front.read("Saved games", Document(vec![Part::Paragraph(words::NO_GAMES.into())]));
            return Ok(Exit::Home);
        }
        let uses = menu_items([
            ("Resume", "go on with it"),
            ("Replay", "step through it"),
            ("Review", "grades, habits and mistakes"),
        ]);
        while let Some(at) = front.pick("Saved games", &entries) {
            let record = Record::open_saved(&paths[at])?;
            let skipped =
                usize::from(record.game().winner().is_some() || record.header.hash.is_some());
            match front
                .pick(&capital(&games::state(&record)), &uses[skipped..])
                .map(|picked| picked + skipped)
            {
                Some(0) => return self.resume_path(front, &paths[at]),
                Some(picked) => {
                    let opening =
                        if picked == 1 { AnalysisView::Replay } else { AnalysisView::Review };
                    let analysis = Analysis::new(record, true, WaitForSolver::InBackground);
                    if let Some(exit) = self.analysis(front, &analysis, opening)? {
                        return Ok(exit);
                    }
                }
                None => {}
            }
        }
        Ok(Exit::Home)
    }

    fn stats(&self, front: &mut dyn BlockingFrontEnd) -> Result<Exit> {
        let ledger = self.analysed(front)?;
        let mut page = words::stats(&ledger.stats());
        page.extend(ledger.damaged.iter().map(|error| Part::Item(format!("Skipped {error}"))));
        front.read("Statistics", page);
        Ok(Exit::Home)
    }

    /// Shows the study card. Until the rules are solved, the card is based on the estimate and says so.
    fn card(front: &mut dyn BlockingFrontEnd, rules: &Rules) -> Result<Exit> {
        front.busy("Fitting the card to these rules...");
        let engine = Engine::shared(rules);
        engine.duel(WaitForSolver::InBackground);
        front.read(&words::study_card::title(rules), super::coach::study_card(engine));
        Ok(Exit::Home)
    }

    #[cfg(feature = "net")]
    fn host(&mut self, front: &mut dyn BlockingFrontEnd, setup: &GameSetup) -> Result<Exit> {
        let reach = menu_items([
            ("This machine", "nobody else can reach it"),
            ("The network", "friends on it join with ssh and a code"),
        ]);
        if let Some(picked) = front.pick("Who may join?", &reach) {
            let saved = super::host::from_home(self.user, &self.config, setup, picked == 1, front)?;
            self.exit_lines.extend(saved.map(String::from));
        }
        Ok(Exit::Home)
    }
}
