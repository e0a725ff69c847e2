//! The renames so far, and what can be done to them.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::league::PlayerId;
use crate::record::GameId;

/// In a rename's mask, the marks for a game that it applies to and for any other.
const IN: u8 = b'1';
const OUT: u8 = b'0';

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rename {
    /// It tells this rename from every other, on any machine.
    pub(super) id: String,
    pub from: PlayerId,
    pub to: PlayerId,
    /// A mask over [`Renames::games`], for those that `from` had played by then. Whoever takes the old name
    /// later is someone else.
    games: String,
    /// Games that version 1.0.0 listed by the names of their files, which have not been found yet.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) files: BTreeSet<String>,
    /// Whether `to` had played already.
    pub is_merge: bool,
    was_left_out: bool,
    /// What it did to the people whom home offers, so that it can be undone there too.
    pub line_ups: Vec<LineUp>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LineUp {
    pub before: Vec<String>,
    pub after: Vec<String>,
}

impl Rename {
    /// A rename that applies to no game yet.
    pub fn new(id: String, from: PlayerId, to: PlayerId, is_merge: bool) -> Self {
        let files = BTreeSet::new();
        Self {
            id,
            from,
            to,
            games: String::new(),
            files,
            is_merge,
            was_left_out: false,
            line_ups: Vec::new(),
        }
    }

    /// How many games it applies to.
    pub fn games(&self) -> usize {
        self.games.bytes().filter(|mark| *mark == IN).count() + self.files.len()
    }

    /// Whether it applies to the game that has this place in [`Renames::games`].
    pub(super) fn covers(&self, place: usize) -> bool {
        self.games.as_bytes().get(place) == Some(&IN)
    }

    fn set_covered(&mut self, places: impl IntoIterator<Item = usize>, mark: u8) {
        let mut marks: Vec<u8> =
            self.games.bytes().map(|mark| if mark == IN { IN } else { OUT }).collect();
        for place in places {
            marks.resize(marks.len().max(place + 1), OUT);
            marks[place] = mark;
        }
        self.games = marks.into_iter().map(char::from).collect();
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Renames {
    /// Each game that any rename applies to, once.
    pub(super) games: Vec<GameId>,
    /// Oldest first.
    pub(super) renames: Vec<Rename>,
    /// The ids of those that were taken back, so that no import brings them in again.
    undone: Vec<String>,
    pub(super) left_out: Vec<PlayerId>,
}

impl Renames {
    pub fn last(&self) -> Option<&Rename> {
        self.renames.last()
    }

    pub fn left_out(&self) -> &[PlayerId] {
        &self.left_out
    }

    pub fn set_left_out(&mut self, who: &PlayerId, is_left_out: bool) {
        self.left_out.retain(|other| other != who);
        if is_left_out {
            self.left_out.push(who.clone());
        }
    }

    /// The place of each game in `games`, to which any new ones are added.
    pub(super) fn places_of(&mut self, games: impl IntoIterator<Item = GameId>) -> Vec<usize> {
        let mut places: HashMap<GameId, usize> = self.games.iter().copied().zip(0..).collect();
        let place = |game| {
            *places.entry(game).or_insert_with(|| {
                self.games.push(game);
                self.games.len() - 1
            })
        };
        games.into_iter().map(place).collect()
    }

    /// Has the rename with an index apply to the games at some places too.
    pub(super) fn cover(&mut self, rename: usize, places: impl IntoIterator<Item = usize>) {
        self.renames[rename].set_covered(places, IN);
    }

    /// Adds a rename that applies to some games, and returns it. Someone who is left out stays so, unless
    /// they are merged with someone else.
    pub fn push(&mut self, mut rename: Rename, games: impl IntoIterator<Item = GameId>) -> Rename {
        rename.set_covered(self.places_of(games), IN);
        rename.was_left_out = self.left_out.contains(&rename.from);
        self.set_left_out(&rename.from, false);
        if !rename.is_merge {
            self.set_left_out(&rename.to, rename.was_left_out);
        }
        self.renames.push(rename.clone());
        rename
    }

    /// Takes back the last rename, if there is one.
    pub fn pop(&mut self) -> Option<Rename> {
        let rename = self.renames.pop()?;
        let is_left_out =
            if rename.is_merge { rename.was_left_out } else { self.left_out.contains(&rename.to) };
        if !rename.is_merge {
            self.set_left_out(&rename.to, false);
        }
        if is_left_out {
            self.set_left_out(&rename.from, true);
        }
        self.undone.push(rename.id.clone());
        Some(rename)
    }

    /// Takes a game out of every rename, once its own record has the new names.
    pub fn forget(&mut self, game: GameId) {
        if let Some(place) = self.games.iter().position(|known| *known == game) {
            for rename in self.renames.iter_mut().filter(|rename| rename.covers(place)) {
                rename.set_covered([place], OUT);
            }
        }
    }

    /// These renames that another machine has undone.
    pub fn undone_by(&self, other: &Self) -> impl Iterator<Item = &Rename> {
        self.renames.iter().filter(|rename| other.undone.contains(&rename.id))
    }

    /// Adds another machine's renames after these, except any that are here already or were undone here.
    /// Returns those that it added.
    pub fn add_all(&mut self, theirs: &Self) -> Vec<Rename> {
        let known = self.renames.iter().map(|rename| &rename.id).chain(&self.undone);
        let mut known: HashSet<String> = known.cloned().collect();
        let new: Vec<&Rename> =
            theirs.renames.iter().filter(|rename| known.insert(rename.id.clone())).collect();
        if new.is_empty() {
            return Vec::new();
        }
        let places = self.places_of(theirs.games.iter().copied());
        let first = self.renames.len();
        for rename in new {
            let mut ours = Rename { games: String::new(), line_ups: Vec::new(), ..rename.clone() };
            let covered =
                (0..rename.games.len().min(places.len())).filter(|place| rename.covers(*place));
            ours.set_covered(covered.map(|place| places[place]), IN);
            self.renames.push(ours);
        }
        self.renames[first..].to_vec()
    }
}
