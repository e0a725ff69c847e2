//! What the Gods did for each seat over a game.

use crate::gods::Spell;
use crate::record::Record;
use crate::rules::{Score, Seat};

#[derive(Clone, Copy)]
pub(crate) struct Favour {
    pub seat: Seat,
    /// How many of the seat's throws were under each spell.
    pub blessed: usize,
    pub cursed: usize,
    /// How much more those throws were worth than the ones that were set aside. It is 0 without the seed.
    pub points: Score,
}

impl Favour {
    /// One for each seat. `None` for a game without the Gods.
    pub fn of(record: &Record) -> Option<Vec<Self>> {
        let header = &record.header;
        if !header.gods {
            return None;
        }
        let mut favours: Vec<Self> = header
            .all_seats()
            .map(|seat| Self { seat, blessed: 0, cursed: 0, points: 0 })
            .collect();
        for moment in record.history.moments(record.given()) {
            let Some(act) = moment.intervention(header) else { continue };
            let favour = &mut favours[moment.seat()];
            favour.blessed += usize::from(act.spell == Some(Spell::Blessed));
            favour.cursed += usize::from(act.spell == Some(Spell::Cursed));
            favour.points =
                favour.points.saturating_add(act.set_aside.map_or(0, |other| other.difference));
        }
        Some(favours)
    }

    /// A key that is greater for a seat that was favoured more.
    pub fn rank(&self) -> (Score, isize) {
        (self.points, self.blessed as isize - self.cursed as isize)
    }
}
