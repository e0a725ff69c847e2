//! The secret behind a game's dice.

use std::fmt;
use std::str::FromStr;

use rand::TryRng;
use rand::rngs::{SysError, SysRng};
use sha2::{Digest, Sha256};

use crate::text::{NumberError, hex, parse_positive, quote};

/// The 256 bits that fix every throw of a game.
///
/// It reads the text that it prints as, which is that of a record's `seed` line.
///
/// ```
/// use farkle::table::Seed;
///
/// assert_eq!("42".parse(), Ok(Seed::from(42)));
/// let drawn = Seed::random()?;
/// assert_eq!(drawn.to_string().parse(), Ok(drawn));
/// assert!("lucky".parse::<Seed>().is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed(pub(super) [u8; 32]);

impl Seed {
    /// A seed from the operating system's random source.
    pub fn random() -> std::io::Result<Self> {
        Self::or_random(None).map_err(std::io::Error::other)
    }

    /// The seed that was chosen if one was, and otherwise a random one.
    pub(crate) fn or_random(chosen: Option<Self>) -> Result<Self, NoRandomness> {
        if let Some(seed) = chosen {
            return Ok(seed);
        }
        let mut bytes = [0; 32];
        SysRng.try_fill_bytes(&mut bytes).map_err(NoRandomness)?;
        Ok(Self(bytes))
    }

    /// The `number`th seed that comes of this one. It tells nothing of the others.
    pub(crate) fn child(&self, number: u64) -> Self {
        Self(
            Sha256::new().chain_update(self.0).chain_update(number.to_le_bytes()).finalize().into(),
        )
    }

    /// The seed that anyone gets from some words.
    pub(crate) fn of_words(words: &str) -> Self {
        Self(Sha256::digest(words).into())
    }

    /// Its first 64 bits.
    pub(crate) fn number(&self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|i| self.0[i]))
    }

    /// Whether it was made from a number, as by `--seed`.
    pub(crate) fn is_chosen(&self) -> bool {
        *self == Self::from(self.number())
    }

    /// The seed of the next number.
    pub(crate) fn next(self) -> Self {
        Self::from(self.number().wrapping_add(1))
    }

    /// The SHA-256 of the seed as a record writes it, in hex.
    pub(crate) fn hash(&self) -> String {
        hex(&Sha256::digest(self.to_string()))
    }
}

/// The operating system gave no random numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no random numbers: {0}")]
pub(crate) struct NoRandomness(pub SysError);

/// Text that is neither a whole number nor 64 hex digits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct BadSeed(SeedFault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum SeedFault {
    #[error(transparent)]
    Number(NumberError),
    #[error("{} is not 64 hex digits", quote(.0))]
    NotHex(String),
}

impl FromStr for Seed {
    type Err = BadSeed;

    fn from_str(text: &str) -> Result<Self, BadSeed> {
        let text = text.trim();
        if text.len() != 64 {
            return parse_positive(text)
                .map(Self::from)
                .map_err(|error| BadSeed(SeedFault::Number(error)));
        }
        let digits: Option<Vec<u32>> = text.chars().map(|c| c.to_digit(16)).collect();
        let digits = digits.ok_or_else(|| BadSeed(SeedFault::NotHex(text.into())))?;
        Ok(Self(std::array::from_fn(|i| (digits[2 * i] * 16 + digits[2 * i + 1]) as u8)))
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }
}

/// The number that the seed was made from, or else 64 hex digits.
impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_chosen() { write!(f, "{}", self.number()) } else { f.write_str(&hex(&self.0)) }
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(hidden)")
    }
}
