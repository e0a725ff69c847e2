//! The Gods of the steps before a record's `gods fickle` line, as far as verifying those steps needs them.
//!
//! They acted only on a prayer, whose verdict was their hidden mood. The mood shifted after each prayer,
//! and whenever play moved to another seat.

use super::layer::SECOND_THROWS;
use crate::table::{Cup, DiceSource, Seed, Stream, Throw, ThrowRequest, Verdict};

const MOODS: u64 = 2;
/// How far round [`Verdict::ALL`] a shift moves the mood, by its draw.
const SHIFTS: [usize; 4] = [0, 0, 1, 2];

/// It must be asked for a game's throws in order.
pub(crate) struct OldGods {
    cup: Cup,
    second_throws: Stream,
    moods: Stream,
    prayers: u64,
    /// The mood, as an index into [`Verdict::ALL`], after so many shifts.
    mood: usize,
    shifts: u64,
}

impl OldGods {
    /// For a game in which so many prayers have been made already.
    pub fn new(seed: &Seed, prayers: u64) -> Self {
        let mut moods = Stream::new(seed, MOODS);
        let mood = moods.draw(0) as usize % Verdict::ALL.len();
        let second_throws = Stream::new(seed, SECOND_THROWS);
        Self { cup: Cup::new(seed), second_throws, moods, prayers, mood, shifts: 0 }
    }

    fn mood_after(&mut self, shifts: u64) -> Verdict {
        while self.shifts < shifts {
            self.shifts += 1;
            let shift = SHIFTS[self.moods.draw(self.shifts) as usize % SHIFTS.len()];
            self.mood = (self.mood + shift) % Verdict::ALL.len();
        }
        Verdict::ALL[self.mood]
    }
}

impl DiceSource for OldGods {
    fn throw(&mut self, request: ThrowRequest) -> Throw {
        let view = request.view;
        let first = self.cup.throw(request);
        if !request.decision.pray {
            return first;
        }
        let mood = self.mood_after(self.prayers + view.handovers());
        self.prayers += 1;
        let second = self.second_throws.dice(view.throws(), request.count);
        let dice =
            mood.spell().map_or(first.dice, |spell| spell.choose(view.game(), first.dice, second));
        Throw { dice, verdict: Some(mood) }
    }

    fn takes_prayers(&self) -> bool {
        true
    }
}
