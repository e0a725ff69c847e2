//! The game of the day.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;

use super::LocalPlay;
use crate::ai::{Bot, Kind};
use crate::app::{Context, Next};
use crate::notice::Notice;
use crate::record::{Daily, Record, Resumed};
use crate::rules::{Points, Rules};
use crate::setup::GameSetup;
use crate::stats::{PlayerId, Role};
use crate::store::Ledger;
use crate::text::Date;
use crate::words;

/// A target that makes a game of about ten decisions.
const TARGET: Points = 3000;

impl LocalPlay {
    /// Plays the daily game, resuming this person's first try if it is unfinished. It always uses the
    /// default rules, so that it is the same for everyone.
    pub fn daily(self: &Rc<Self>, person: &str, date: Date, context: &mut Context) -> Result<Next> {
        let rules = Rules::default().with_target(TARGET)?;
        // Solve first: the line to share includes a grade, which must not be an estimate.
        crate::solver::Engine::shared(&rules).duel(self.wait_for_solver);
        let first = self
            .first_try(person, date)
            .map(|path| Record::open_saved(&path).map(|record| (path, record)));
        let game = match first.transpose()? {
            Some((path, record)) if record.game().winner().is_none() => {
                self.resume(Resumed::open(&path)?, &[])?
            }
            first => {
                let (people, bots) = (vec![person.into()], vec![Bot::BuiltIn(Kind::Todd)]);
                let setup = GameSetup { people, bots, rules, ..GameSetup::default() };
                let daily = Daily { date, again: first.is_some() };
                let mut record = setup.record(Some(daily.seed()))?;
                record.header.daily = Some(daily);
                let mut game = self.begin(record, setup.seat_bots(), None)?;
                game.live.note(Notice::Daily(first.and_then(|(_, record)| words::share(&record))));
                game
            }
        };
        Ok(self.play(game, context))
    }

    /// If this is a later try at a daily game, the line to share of the try that counts.
    pub(super) fn counted_daily(&self, record: &Record) -> Option<String> {
        let (header, daily) = (&record.header, record.header.daily.filter(|daily| daily.again)?);
        let first = self.first_try(header.name(header.people().next()?), daily.date)?;
        words::share(&Record::open_saved(&first).ok()?)
    }

    fn first_try(&self, person: &str, date: Date) -> Option<PathBuf> {
        let (person, games) = (
            PlayerId::new(person, Role::Local),
            Ledger::counted(self.folders.as_ref()?).ok()?.games,
        );
        games
            .into_iter()
            .rfind(|(_, game)| game.first_try() == Some((&person, date)))
            .map(|(path, _)| path)
    }
}
