//! The seeded dice.
//!
//! Saved games must go on with the same dice in every later version, so nothing here leans on
//! `rand`'s ranges, which change. Throw `n` is word `n` of a raw ChaCha8 stream, in base 6.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::{DiceSource, Seed, Throw, ThrowRequest};
use crate::rules::Dice;

/// 6^6. It is a multiple of 24, so a draw modulo that or any of its factors has no bias.
const OUTCOMES: u32 = 46_656;
/// 6^3, the outcomes of three dice.
const HALF_OUTCOMES: usize = 216;
/// A word that would bias the faces is replaced from the stream with this much added to its number.
const SPARE_STREAM: u64 = 3;

/// `HALVES[n][digits]` is the first `n` dice, from 0 to 3, of a base-6 number of three digits.
static HALVES: [[Dice; HALF_OUTCOMES]; 4] = {
    let mut halves = [[Dice::NONE; HALF_OUTCOMES]; 4];
    let mut at = HALF_OUTCOMES;
    while at < 4 * HALF_OUTCOMES {
        let count = at / HALF_OUTCOMES;
        let digits = at % HALF_OUTCOMES;
        let first = Dice::alike((digits % 6 + 1) as u8, 1);
        halves[count][digits] = first.plus(halves[count - 1][digits / 6]);
        at += 1;
    }
    halves
};

/// One of a seed's sequences of uniform draws below 6^6. Stream 0 is the cup's. The Gods use 1, 2 and 6,
/// and duplicate dice 7 and 8. The stream three on from each of those is its spare.
pub(crate) struct Stream {
    rng: ChaCha8Rng,
    next: u64,
}

impl Stream {
    pub fn new(seed: &Seed, stream: u64) -> Self {
        let mut rng = ChaCha8Rng::from_seed(seed.0);
        rng.set_stream(stream);
        Self { rng, next: 0 }
    }

    #[inline]
    pub fn draw(&mut self, number: u64) -> u32 {
        if number != self.next {
            self.rng.set_word_pos(number.into());
        }
        self.next = number + 1;
        let word = self.rng.next_u32();
        if word < u32::MAX / OUTCOMES * OUTCOMES { word % OUTCOMES } else { self.redraw(number) }
    }

    /// The top few words would bias the faces, so the same word of a spare stream replaces them.
    #[cold]
    fn redraw(&self, number: u64) -> u32 {
        Self::new(&Seed(self.rng.get_seed()), self.rng.get_stream() + SPARE_STREAM).draw(number)
    }

    /// The dice that the draw with this number stands for.
    #[inline]
    pub fn dice(&mut self, number: u64, count: usize) -> Dice {
        let draw = self.draw(number) as usize;
        let first_three = HALVES[count.min(3)][draw % HALF_OUTCOMES];
        let others = HALVES[count.saturating_sub(3)][draw / HALF_OUTCOMES];
        first_three.plus(others)
    }
}

/// A draw depends only on its number, so a copy need not be at the same place in the stream.
impl Clone for Stream {
    fn clone(&self) -> Self {
        Self::new(&Seed(self.rng.get_seed()), self.rng.get_stream())
    }
}

/// The usual source of dice. Each throw follows from the seed and the throw's number alone.
#[derive(Clone)]
pub struct Cup(Stream);

impl Cup {
    /// The cup whose throws a seed fixes.
    pub fn new(seed: &Seed) -> Self {
        Self(Stream::new(seed, 0))
    }
}

impl DiceSource for Cup {
    #[inline]
    fn throw(&mut self, request: ThrowRequest) -> Throw {
        self.0.dice(request.view.throws(), request.count).into()
    }

    fn takes_prayers(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_pinned_and_keyed_by_number() {
        let mut cup = Cup::new(&Seed::from(1));
        let forwards = [0, 1, 2, 1000].map(|number| cup.0.dice(number, 6).to_string());
        assert_eq!(forwards, ["1 2 2 2 5 6", "3 3 4 5 5 6", "2 2 5 5 6 6", "1 2 3 4 4 6"]);
        assert_eq!(cup.0.dice(1, 6).to_string(), forwards[1]);
    }

    #[test]
    fn every_face_falls_equally_often() {
        for count in 1..=6 {
            let mut cup = Cup::new(&Seed::from(count as u64));
            let mut seen = [0.0; 6];
            for face in (0..600_000).flat_map(|number| cup.0.dice(number, count).faces()) {
                seen[usize::from(face - 1)] += 1.0;
            }
            let expected = 100_000.0 * count as f64;
            let chi_squared: f64 =
                seen.iter().map(|seen| (seen - expected).powi(2) / expected).sum();
            // Fair dice exceed 20.5 once in a thousand tests, with five degrees of freedom.
            assert!(chi_squared < 20.5, "{count} dice: {chi_squared}");
        }
    }
}
