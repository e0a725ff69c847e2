//! How likely the Gods are to bless or curse a throw, and what that does to its odds.

use crate::table::{Spell, Verdict};

/// Every chance of the Gods is a whole number of these parts.
const PARTS: u32 = 24;

/// The chances that one throw is blessed and that it is cursed, in [`PARTS`]. The rest are left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Odds {
    blessed: u32,
    cursed: u32,
}

impl Odds {
    /// For a throw that is prayed for, whatever the spell.
    pub const PRAYER: Self = Self { blessed: 18, cursed: 6 };

    /// For a throw with no prayer.
    pub const fn unasked(spell: Option<Spell>) -> Self {
        match spell {
            None => Self { blessed: 1, cursed: 1 },
            Some(Spell::Blessed) => Self { blessed: 16, cursed: 4 },
            Some(Spell::Cursed) => Self { blessed: 4, cursed: 16 },
        }
    }

    #[inline]
    pub fn chance(self, verdict: Verdict) -> f64 {
        let parts = match verdict {
            Verdict::Blessed => self.blessed,
            Verdict::Ignored => PARTS - self.blessed - self.cursed,
            Verdict::Cursed => self.cursed,
        };
        f64::from(parts) / f64::from(PARTS)
    }

    /// The verdict that a draw stands for. The draw must be uniform modulo [`PARTS`].
    pub(super) fn verdict(self, draw: u32) -> Verdict {
        let part = draw % PARTS;
        if part < self.blessed {
            Verdict::Blessed
        } else if part >= PARTS - self.cursed {
            Verdict::Cursed
        } else {
            Verdict::Ignored
        }
    }

    /// The chance of a farkle, for dice that farkle with the chance `fair` when left alone. A blessed
    /// throw farkles only if both of its throws do, and a cursed one if either does.
    pub(super) fn farkle_chance(self, fair: f64) -> f64 {
        let edge = self.chance(Verdict::Blessed) - self.chance(Verdict::Cursed);
        fair - edge * fair * (1.0 - fair)
    }
}

/// Takes every outcome of a throw, as what it could add to the pot and its fair chance. Returns each
/// one's chance under each of [`Verdict::ALL`].
///
/// An outcome stands under a blessing if it is either of the two throws, and the other is worse. Of
/// equals, each stands as often as the other. A curse is the reverse.
pub(crate) fn chances_by_verdict<Gain: Ord>(outcomes: &[(Gain, f32)]) -> Vec<[f32; 3]> {
    let chances = |(gain, fair): &(Gain, f32)| {
        let mut tilt = 0.0;
        for (other, chance) in outcomes {
            if other < gain {
                tilt += chance;
            } else if other > gain {
                tilt -= chance;
            }
        }
        [fair * (1.0 + tilt), *fair, fair * (1.0 - tilt)]
    };
    outcomes.iter().map(chances).collect()
}
