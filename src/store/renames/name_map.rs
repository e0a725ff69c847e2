//! The one mapping from the names in a game's record to the people that they are.

use std::collections::HashMap;

use super::stored::{Rename, Renames};
use crate::league::PlayerId;
use crate::record::{GameId, Header, Occupant};

/// The renames, set out for looking up many games. Each player that any of them names has a number.
pub(crate) struct NameMap<'a> {
    places: HashMap<GameId, usize>,
    numbers: HashMap<&'a PlayerId, usize>,
    /// Each rename, with the numbers of its two players.
    renames: Vec<(&'a Rename, usize, usize)>,
}

impl<'a> NameMap<'a> {
    pub fn new(all: &'a Renames) -> Self {
        let mut numbers = HashMap::new();
        let mut number = |who| {
            let next = numbers.len();
            *numbers.entry(who).or_insert(next)
        };
        let renames = all
            .renames
            .iter()
            .map(|rename| (rename, number(&rename.from), number(&rename.to)))
            .collect();
        Self { places: all.games.iter().copied().zip(0..).collect(), numbers, renames }
    }

    /// Makes the players of one game who they are now. A merge of two who both played in it is passed over.
    pub fn apply<'b>(&self, game: GameId, players: impl Iterator<Item = &'b mut PlayerId>) {
        let Some(&place) = self.places.get(&game) else { return };
        let players: Vec<&mut PlayerId> = players.collect();
        let mut numbers: Vec<Option<usize>> =
            players.iter().map(|who| self.numbers.get(&**who).copied()).collect();
        let mut now: Vec<Option<&PlayerId>> = vec![None; players.len()];
        for &(rename, from, to) in &self.renames {
            if !rename.covers(place) || (from != to && numbers.contains(&Some(to))) {
                continue;
            }
            for (number, now) in numbers.iter_mut().zip(&mut now) {
                if *number == Some(from) {
                    *number = Some(to);
                    *now = Some(&rename.to);
                }
            }
        }
        for (player, now) in players.into_iter().zip(now) {
            if let Some(now) = now {
                player.clone_from(now);
            }
        }
    }

    /// Each person in a game's header who has another name now, and that name.
    pub fn new_names(&self, game: GameId, header: &Header) -> Vec<(Occupant, String)> {
        let mut people: Vec<_> = header.participants().into_iter().map(|(_, who)| who).collect();
        people.retain(|who| who.occupant.bot.is_none());
        let mut players: Vec<PlayerId> = people.iter().map(PlayerId::of).collect();
        self.apply(game, players.iter_mut());
        let names = people.into_iter().zip(players).map(|(who, now)| (who.occupant, now.name));
        names.filter(|(old, name)| old.name != *name).collect()
    }
}
