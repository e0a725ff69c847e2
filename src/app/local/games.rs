//! Making a game ready to play: a new one, a saved one, or a branch of another.

use std::path::Path;

use anyhow::{Context as _, Result, bail};

use super::LocalPlay;
use crate::ai::Bot;
use crate::files::FileError;
use crate::record::{Daily, Record, Resumed};
use crate::session::setup::{GameSetup, Programs};
use crate::session::{LiveGame, NewNames, Notice};
use crate::store::{Folders, Renames, saved_games};
use crate::table::Seed;
use crate::text;

/// A game ready for its first frame.
pub(crate) struct ReadyGame {
    pub live: LiveGame,
    pub programs: Programs,
}

impl LocalPlay {
    pub fn open(
        &self,
        setup: &GameSetup,
        seed: Option<Seed>,
        path: Option<&Path>,
    ) -> Result<ReadyGame> {
        let mut game = self.begin(setup.record(seed)?, setup.programs(), path)?;
        game.live.note(Notice::absent_first(setup));
        Ok(game)
    }

    /// A new game that goes on from part of another, with fresh dice.
    pub(super) fn branch(&self, mut record: Record, programs: Programs) -> Result<ReadyGame> {
        record.header = record.header.begun_now(None)?;
        self.begin(record, programs, None)
    }

    pub(super) fn begin(
        &self,
        record: Record,
        programs: Programs,
        path: Option<&Path>,
    ) -> Result<ReadyGame> {
        self.config.check_keys(record.header.dice)?;
        let saver = match path {
            Some(path) => Ok(saved_games::create_at(path)?),
            None => self.folders().map(|folders| saved_games::create(&folders.games(), "")),
        };
        let text = record.to_string();
        let warning = Notice::long_game(&record.header.rules);
        let mut live = LiveGame::new(record).saved(saver, &text);
        self.note_played(&live);
        live.note(warning);
        Ok(ReadyGame { live, programs })
    }

    /// A record does not store an `exec:` bot's command, so those come from `commands`.
    pub fn resume(&self, game: Resumed, commands: &[Bot]) -> Result<ReadyGame> {
        let name = text::path(game.path());
        let over = game.record.game().winner().is_some();
        let header = &game.record.header;
        let may_go_on = !over || header.dice.is_real();
        if header.hash.is_some() && header.seed.is_none() && may_go_on {
            bail!(
                "{name}: this game's dice are with its hosted table. `farkle host` goes on with it, unless that \
                 table was given up; `farkle replay` can play on from any move, with fresh dice"
            );
        }
        if commands.iter().any(|bot| !matches!(bot, Bot::Exec(_))) {
            bail!(
                "{name}: a saved game keeps its AIs; --ai is only for giving an exec: bot's command again"
            );
        }
        self.config.check_keys(game.record.header.dice)?;
        let programs = Programs::for_game(&game.record.header, commands).context(name)?;
        let path = game.path().to_owned();
        let (mut record, saver, torn) = game.begin()?;
        // A record written by hand may have no seed, and needs one for the throws to come.
        let mut first = String::new();
        if record.header.seed.is_none() && !over {
            let seed = Seed::or_random(record.header.daily.map(Daily::seed))?;
            first = format!("seed {}\n", record.header.seed.insert(seed));
        }
        let new_names =
            self.folders.as_ref().and_then(|folders| bring_up_to_date(folders, &path, &mut record));
        let mut live = LiveGame::new(record).saved(Ok(saver), &first);
        if let Some(new_names) = new_names {
            live = live.with_new_names(new_names);
        }
        self.note_played(&live);
        live.note(torn.map(Notice::HalfWritten));
        Ok(ReadyGame { live, programs })
    }

    /// Notes this game as the one played last, and lists it among the unfinished games unless it has been won.
    pub(super) fn note_played(&self, live: &LiveGame) {
        if let Some(folders) = &self.folders
            && let Some(path) = live.path()
        {
            saved_games::note(folders, path, live.game().winner().is_none());
            saved_games::note_latest(folders, path);
        }
    }
}

/// Gives a game that goes on its people's new names, and its series as the league has it.
fn bring_up_to_date(folders: &Folders, path: &Path, record: &mut Record) -> Option<NewNames> {
    let names = saved_games::bring_up_to_date(folders, path, record);
    let id = record.id()?;
    let folders = folders.clone();
    let forget = move || {
        // With no file there is no rename to take the game out of.
        if folders.renames().exists() {
            _ = Renames::change(&folders, |renames| {
                renames.forget(id);
                Ok::<_, FileError>(())
            });
        }
    };
    Some(NewNames { names, on_written: Box::new(forget) })
}
