//! The secret behind a game's dice.

use std::fmt;

use rand::TryRng;
use sha2::{Digest, Sha256};

use crate::text::{parse_number, quote};

/// The 256 bits that fix every throw and mood of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed(pub(super) [u8; 32]);

impl Seed {
    /// A seed from the operating system's random source.
    pub fn random() -> std::io::Result<Self> {
        let mut bytes = [0; 32];
        rand::rngs::SysRng
            .try_fill_bytes(&mut bytes)
            .map_err(|e| std::io::Error::other(e.to_string()))?;
        Ok(Self(bytes))
    }

    /// A seed for the `number`th game of a series, which tells nothing of the others.
    pub(crate) fn child(&self, number: u64) -> Self {
        Self(
            Sha256::new().chain_update(self.0).chain_update(number.to_le_bytes()).finalize().into(),
        )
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

    /// Reads what `Display` writes.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        if text.len() != 64 {
            return parse_number(text).map(Self::from);
        }
        let digits: Option<Vec<u32>> = text.chars().map(|c| c.to_digit(16)).collect();
        let digits = digits.ok_or_else(|| format!("{} is not 64 hex digits", quote(text)))?;
        Ok(Self(std::array::from_fn(|i| (digits[2 * i] * 16 + digits[2 * i + 1]) as u8)))
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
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
