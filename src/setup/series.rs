//! A game and its rematches.

use serde::{Deserialize, Serialize};

use super::First;
use crate::record::Record;
use crate::text::is_same;

/// The results so far. Players are identified by name, since people can join and leave a hosted table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Series {
    winners: Vec<String>,
    /// Whose turn it is to throw first.
    next: Option<String>,
}

impl Series {
    /// The series that a game belongs to, that game included.
    pub fn of(record: &Record) -> Self {
        Self { winners: record.header.series.clone(), next: None }.with(record)
    }

    /// The winner of each game so far, for the next game's header.
    pub fn winners(&self) -> Vec<String> {
        self.winners.clone()
    }

    /// The series with one more game. Only a finished one has a winner to count.
    pub fn with(mut self, record: &Record) -> Self {
        let header = &record.header;
        self.winners.extend(record.game().winner().map(|seat| header.name(seat).to_owned()));
        self.next = Some(header.name(record.game().scorepad().neighbour(header.first)).to_owned());
        self
    }

    /// Who throws first in the next game: the seat after the one that began the last game, or `otherwise`
    /// if none has been played.
    pub fn first(&self, otherwise: &First) -> First {
        self.next.clone().map_or_else(|| otherwise.clone(), First::Named)
    }

    pub fn wins(&self, name: &str) -> usize {
        self.winners.iter().filter(|winner| is_same(winner, name)).count()
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        self.winners
            .iter_mut()
            .filter(|winner| is_same(winner, old))
            .for_each(|winner| new.clone_into(winner));
    }

    /// Drops the wins of someone who has left, so that a newcomer of the same name starts with none.
    pub fn forget(&mut self, name: &str) {
        self.winners.retain(|winner| !is_same(winner, name));
    }
}
