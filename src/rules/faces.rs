//! Making [`Dice`] from faces that have yet to be checked.

use std::str::FromStr;

use super::{Dice, Refusal};

impl Dice {
    /// The dice that show these faces.
    pub fn new(faces: &[u8]) -> Result<Self, Refusal> {
        faces.iter().try_fold(Self::NONE, |dice, &face| dice.with(face))
    }

    fn with(self, face: u8) -> Result<Self, Refusal> {
        match face {
            1..=6 if self.len() < 6 => Ok(self.plus(Self::alike(face, 1))),
            1..=6 => Err(Refusal::TooManyDice),
            _ => Err(Refusal::NoSuchFace(face)),
        }
    }
}

/// Reads faces written as `1 5 2`, `1,5,2` or `152`.
impl FromStr for Dice {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let mut faces = text.chars().filter(|c| !c.is_whitespace() && *c != ',');
        faces.try_fold(Self::NONE, |dice, c| {
            dice.with(c.to_digit(10).ok_or(Refusal::NotFaces)? as u8)
        })
    }
}
