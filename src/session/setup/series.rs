//! A game and its rematches.

use serde::{Deserialize, Serialize};

use crate::record::Record;
use crate::text::is_same;

/// The winner of each game so far. Players go by name, since people come and go.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Series {
    pub winners: Vec<String>,
}

impl Series {
    /// The series that a game belongs to, with that game if it has been won.
    pub fn of(record: &Record) -> Self {
        let mut winners = record.header.series.clone();
        winners.extend(record.game().winner().map(|seat| record.header.name(seat).to_owned()));
        Self { winners }
    }

    pub fn wins(&self, name: &str) -> usize {
        self.winners.iter().filter(|winner| is_same(winner, name)).count()
    }

    /// Drops the wins of someone who has left, so that a newcomer of the same name starts with none.
    pub fn forget(&mut self, name: &str) {
        self.winners.retain(|winner| !is_same(winner, name));
    }
}
