//! The game of the day.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;

use super::LocalPlay;
use super::games::ReadyGame;
use crate::ai::{Bot, Kind};
use crate::app::{Context, Next, Waiting, words};
use crate::league::{PlayerId, Role};
use crate::record::{Daily, Record, Resumed};
use crate::rules::{Points, Rules};
use crate::session::Notice;
use crate::session::setup::{Entrant, GameSetup};
use crate::solver::Engine;
use crate::store::{Folders, Ledger};
use crate::text::Date;

/// A target that makes a game of about ten decisions.
const TARGET: Points = 3000;

impl LocalPlay {
    /// Plays the daily game, resuming this person's first try if it is unfinished. It always uses the
    /// default rules, so that it is the same for everyone.
    pub fn daily(self: &Rc<Self>, person: String, date: Date, context: &Context) -> Next {
        let local = self.clone();
        let folders = self.folders.clone();
        let name = person.clone();
        let wait_for_solver = self.wait_for_solver;
        let prepare = move || {
            let rules = Rules::default().with_target(TARGET)?;
            // Solve first: the line to share includes a grade, which must not be an estimate.
            Engine::shared(&rules).duel(wait_for_solver);
            anyhow::Ok((rules, first_try(folders.as_ref(), &name, date)))
        };
        Next::open(Waiting::new(
            "Getting the daily game ready...",
            context,
            prepare,
            move |prepared, context| {
                let (rules, first) = prepared?;
                Ok(local.play(local.daily_game(&person, date, rules, first, context)?, context))
            },
        ))
    }

    fn daily_game(
        &self,
        person: &str,
        date: Date,
        rules: Rules,
        first: Option<PathBuf>,
        context: &Context,
    ) -> Result<ReadyGame> {
        let first = match first {
            Some(path) => {
                let record = Record::open_saved(&path)?;
                Some((path, record))
            }
            None => None,
        };
        Ok(match first {
            Some((path, record)) if record.game().winner().is_none() => {
                self.resume(Resumed::open(&path)?, &[])?
            }
            first => {
                let seats = vec![Entrant::person(person), Entrant::ai(Bot::BuiltIn(Kind::Todd))];
                let setup = GameSetup { seats, rules, ..GameSetup::default() };
                let daily = Daily { date, again: first.is_some() };
                let mut record = setup.record(Some(daily.seed()))?;
                record.header.daily = Some(daily);
                record.header.is_duplicate = true;
                let first =
                    first.and_then(|(_, record)| words::daily::share(&record, context.prefs.ascii));
                let notice = match first {
                    Some(line) => Notice::DailyAgain(line),
                    None => Notice::Daily(date.cmp(&crate::text::today())),
                };
                let mut game = self.begin(record, setup.programs(), None)?;
                game.live.note(notice);
                game
            }
        })
    }

    /// If this is a later try at a daily game, the line to share of the try that counts.
    pub(super) fn counted_daily(&self, record: &Record, context: &Context) -> Option<String> {
        let header = &record.header;
        let daily = record.header.daily.filter(|daily| daily.again)?;
        let first =
            first_try(self.folders.as_ref(), header.name(header.people().next()?), daily.date)?;
        words::daily::share(&Record::open_saved(&first).ok()?, context.prefs.ascii)
    }
}

fn first_try(folders: Option<&Folders>, person: &str, date: Date) -> Option<PathBuf> {
    let person = PlayerId::new(person, Role::Local);
    let games = Ledger::counted(folders?).ok()?.games;
    let first = games.into_iter().rfind(|game| game.summary.first_try() == Some((&person, date)));
    first.map(|game| game.path)
}
