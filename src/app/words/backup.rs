//! What a backup holds, and what an import did.

use std::collections::HashMap;
use std::path::Path;

use super::league::name;
use crate::files::FileError;
use crate::store::Rename;
use crate::store::backup::{Backup, Kind};
use crate::store::merging::Merged;
use crate::text::{self, commas, count, list, quote};

/// The most things that are left for which there is a line each.
const MOST_NAMED: usize = 20;

/// A file of which each machine may have its own.
pub(crate) enum Own {
    Rules(String),
    Config,
    Settings,
}

impl Own {
    fn words(&self) -> String {
        match self {
            Self::Rules(name) => format!("the rules {}", quote(name)),
            Self::Config => "the config".into(),
            Self::Settings => "the settings".into(),
        }
    }
}

/// Something in a backup that was not brought in.
pub(crate) enum Left {
    Damaged(FileError),
    /// With its name in the archive.
    Stray(String),
    Clash(Own),
    Unusable(Own),
    UndoneHere(Rename),
    UndoneThere(Rename),
}

#[derive(Default)]
pub(crate) struct Imported {
    pub games: HashMap<Merged, usize>,
    pub renames: usize,
    pub own_files: Vec<Own>,
    pub left: Vec<Left>,
}

impl Imported {
    /// "2 games", or nothing if there are none.
    fn games(&self, outcome: Merged, one: &str, many: &str) -> Option<String> {
        self.games.get(&outcome).map(|games| count(*games, one, many))
    }

    pub fn lines(&self) -> Vec<String> {
        let added = [
            self.games(Merged::Added, "game", "games"),
            self.games(Merged::AddedBeside, "longer copy of a game", "longer copies of games"),
            self.games(Merged::AddedAsDeleted, "deleted game", "deleted games"),
            (self.renames > 0).then(|| count(self.renames, "rename", "renames")),
        ];
        let added: Vec<String> =
            added.into_iter().flatten().chain(self.own_files.iter().map(Own::words)).collect();
        let first = if added.is_empty() {
            "Nothing was added.".into()
        } else {
            format!("Added {}.", list(&added, "and"))
        };

        let games = [
            self.games(
                Merged::HereAlready,
                "game that is here already",
                "games that are here already",
            ),
            self.games(
                Merged::DeletedHere,
                "game that was deleted here",
                "games that were deleted here",
            ),
            self.games(Merged::NoMoves, "record with no moves", "records with no moves"),
        ];
        let others = self.left.iter().take(MOST_NAMED).map(|left| match left {
            Left::Damaged(error) => error.to_string(),
            Left::Stray(name) => format!("{}, which is no part of a backup", quote(name)),
            Left::Clash(own) => format!("{}, since this machine has its own", own.words()),
            Left::Unusable(own) => format!("{}, which cannot be used here", own.words()),
            Left::UndoneHere(rename) => format!("{}, which was undone here", the_rename(rename)),
            Left::UndoneThere(rename) => {
                format!("{} as it is, though the other machine has undone it", the_rename(rename))
            }
        });
        let more = self.left.len().checked_sub(MOST_NAMED).filter(|more| *more > 0);
        let left = games
            .into_iter()
            .flatten()
            .chain(others)
            .chain(more.map(|more| format!("{} more", commas(more as u64))));
        [first].into_iter().chain(left.map(|left| format!("Left {left}."))).collect()
    }
}

fn the_rename(rename: &Rename) -> String {
    format!("the rename of {} to {}", name(&rename.from), name(&rename.to))
}

pub(crate) fn saved(backup: &Backup, path: &Path) -> String {
    let of = |kind| backup.items.iter().filter(|item| item.kind == kind).count();
    let some = |kind, words: String| (of(kind) > 0).then_some(words);
    let parts = [
        Some(count(of(Kind::Game), "game file", "game files")),
        some(Kind::DeletedGame, format!("{} deleted", commas(of(Kind::DeletedGame) as u64))),
        some(Kind::Renames, "the people".into()),
        some(Kind::Rules, count(of(Kind::Rules), "set of rules", "sets of rules")),
        some(Kind::Config, Own::Config.words()),
        some(Kind::Settings, Own::Settings.words()),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    format!(
        "Saved {} in {}. To bring them in: farkle import {}",
        list(&parts, "and"),
        text::path(path),
        text::shell_word(path)
    )
}
