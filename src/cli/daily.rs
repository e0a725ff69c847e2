//! The game of the day.

use std::path::PathBuf;

use anyhow::Result;

use super::play::LocalPlay;
use super::setup_flags::usual_setup;
use super::{User, args};
use crate::ai::{Bot, Kind};
use crate::app::{BlockingFrontEnd, Exit};
use crate::notice::Notice;
use crate::record::{Daily, Record, Resumed};
use crate::rules::{Points, Rules};
use crate::setup::GameSetup;
use crate::solver::Engine;
use crate::stats::{PlayerId, Role};
use crate::store::Ledger;
use crate::text::Date;
use crate::words;

/// A target that makes a game of about ten decisions.
const TARGET: Points = 3000;

pub(super) fn daily(user: &User, args: &args::DailyArgs) -> Result<()> {
    LocalPlay::new(user)?.attend(&args.display, false, false, |local, front| {
        let mut setup = usual_setup(user, &local.config, false);
        setup.people.splice(..0, args.player.clone());
        local.daily(front, &setup, args.date.unwrap_or_else(crate::text::today))
    })
}

impl LocalPlay<'_> {
    /// Plays the daily game, resuming this person's first try if it is unfinished. It always uses the
    /// default rules, so that it is the same for everyone.
    pub(super) fn daily(
        &mut self,
        front: &mut dyn BlockingFrontEnd,
        usual: &GameSetup,
        date: Date,
    ) -> Result<Exit> {
        let person = PlayerId::new(&usual.person(), Role::Local);
        let first = self
            .first_try(&person, date)
            .map(|path| Record::open_saved(&path).map(|record| (path, record)))
            .transpose()?;
        let rules = Rules::default().with_target(TARGET)?;
        // Solve first: the shareable result line includes a grade, which must not be an estimate.
        Engine::shared(&rules).duel(self.user.wait_for_solver);
        let opened = match &first {
            Some((path, record)) if record.game().winner().is_none() => {
                self.resume(Resumed::open(path)?, &[])?
            }
            _ => {
                let setup = GameSetup {
                    people: vec![usual.person()],
                    bots: vec![Bot::BuiltIn(Kind::Todd)],
                    rules,
                    ..GameSetup::default()
                };
                let daily = Daily { date, again: first.is_some() };
                let mut record = setup.record(Some(daily.seed()))?;
                record.header.daily = Some(daily);
                let mut opened = self.begin(record, setup.seat_bots(), None)?;

                let counted = first.as_ref().and_then(|(_, record)| words::share(record));
                opened.live.note(Notice::Daily(counted));
                opened
            }
        };
        let exit = self.series(front, opened)?;
        let counted = self
            .first_try(&person, date)
            .and_then(|path| words::share(&Record::open_saved(&path).ok()?));
        self.exit_lines.extend(counted.filter(|line| !self.exit_lines.contains(line)));
        Ok(exit)
    }

    fn first_try(&self, person: &PlayerId, date: Date) -> Option<PathBuf> {
        let games = Ledger::counted(self.user.folders.as_ref()?).ok()?.games;
        games
            .into_iter()
            .rfind(|(_, game)| game.first_try() == Some((person, date)))
            .map(|(path, _)| path)
    }
}
