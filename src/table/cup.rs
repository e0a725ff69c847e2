//! The seeded dice.
//!
//! Saved games must go on with the same dice in every later version, so nothing here leans on
//! `rand`'s ranges, which change. Throw `n` is word `n` of a raw ChaCha8 stream, in base 6.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::Seed;
use crate::gods::Verdict;
use crate::rules::Dice;

/// 6^6, which 3 and 4 divide too.
const OUTCOMES: u32 = 46_656;
const STREAMS: u64 = 3;

/// The first none to three dice that each three base-6 digits stand for.
static HALVES: [[Dice; 216]; 4] = {
    let (mut halves, mut at) = ([[Dice::NONE; 216]; 4], 216);
    while at < 4 * 216 {
        let (count, digits) = (at / 216, at % 216);
        let first = Dice::alike((digits % 6 + 1) as u8, 1);
        halves[count][digits] = first.plus(halves[count - 1][digits / 6]);
        at += 1;
    }
    halves
};

/// One numbered sequence of uniform draws below [`OUTCOMES`].
struct Stream {
    rng: ChaCha8Rng,
    next: u64,
}

impl Stream {
    fn new(seed: &Seed, stream: u64) -> Self {
        let mut rng = ChaCha8Rng::from_seed(seed.0);
        rng.set_stream(stream);
        Self { rng, next: 0 }
    }

    #[inline]
    fn draw(&mut self, number: u64) -> u32 {
        if number != self.next {
            self.rng.set_word_pos(number.into());
        }
        self.next = number + 1;
        match self.rng.next_u32() {
            word if word < u32::MAX / OUTCOMES * OUTCOMES => word % OUTCOMES,
            _ => self.redraw(number),
        }
    }

    /// The top few words would bias the faces, so the same word of a spare stream replaces them.
    #[cold]
    fn redraw(&self, number: u64) -> u32 {
        Self::new(&Seed(self.rng.get_seed()), self.rng.get_stream() + STREAMS).draw(number)
    }

    #[inline]
    fn dice(&mut self, number: u64, count: usize) -> Dice {
        let draw = self.draw(number) as usize;
        HALVES[count.min(3)][draw % 216].plus(HALVES[count.saturating_sub(3)][draw / 216])
    }
}

/// The source of a game's throws and of the Gods' moods, both keyed by their number.
pub(crate) struct Cup {
    throws: Stream,
    second_throws: Stream,
    moods: Stream,
    /// The latest mood worked out, and the shifts that led to it.
    mood: Option<(Verdict, u64)>,
}

impl Cup {
    pub fn new(seed: &Seed) -> Self {
        let [throws, second_throws, moods] = [0, 1, 2].map(|stream| Stream::new(seed, stream));
        Self { throws, second_throws, moods, mood: None }
    }

    #[inline]
    pub(super) fn throw(&mut self, number: u64, count: usize) -> Dice {
        self.throws.dice(number, count)
    }

    /// The other throw that the Gods weigh against throw `number`.
    pub(super) fn second_throw(&mut self, number: u64, count: usize) -> Dice {
        self.second_throws.dice(number, count)
    }

    /// The verdict that the Gods would give after so many shifts of mood.
    pub(super) fn mood(&mut self, shifts: u64) -> Verdict {
        let known = self.mood.filter(|(_, at)| *at <= shifts);
        let (start, at) = known.unwrap_or_else(|| (Verdict::first(self.moods.draw(0)), 0));
        let mood =
            (at + 1..=shifts).fold(start, |mood, shift| mood.shifted(self.moods.draw(shift)));
        self.mood = Some((mood, shifts));
        mood
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_pinned_and_keyed_by_number() {
        let mut cup = Cup::new(&Seed::from(1));
        let forwards = [0, 1, 2, 1000].map(|number| cup.throw(number, 6).to_string());
        assert_eq!(forwards, ["1 2 2 2 5 6", "3 3 4 5 5 6", "2 2 5 5 6 6", "1 2 3 4 4 6"]);
        assert_eq!(cup.throw(1, 6).to_string(), forwards[1]);
        let moods = [0, 1, 2, 3, 50, 2].map(|shifts| cup.mood(shifts).word());
        assert_eq!(moods, ["cursed", "blessed", "blessed", "blessed", "blessed", "blessed"]);
    }

    #[test]
    fn every_face_falls_equally_often() {
        for count in 1..=6 {
            let (mut cup, mut seen) = (Cup::new(&Seed::from(count as u64)), [0.0; 6]);
            for face in (0..600_000).flat_map(|number| cup.throw(number, count).faces()) {
                seen[usize::from(face - 1)] += 1.0;
            }
            let expected = 100_000.0 * count as f64;
            let chi_squared: f64 =
                seen.iter().map(|seen| (seen - expected).powi(2) / expected).sum();
            // One fair run in a thousand passes 20.5, with five degrees of freedom.
            assert!(chi_squared < 20.5, "{count} dice: {chi_squared}");
        }
    }
}
