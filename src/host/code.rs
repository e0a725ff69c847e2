//! The codes that let people in.

use std::time::Duration;

use rand::rngs::{ChaCha20Rng, SysRng};
use rand::{RngExt, SeedableRng};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::table::NoRandomness;

/// How long a visitor is made to wait after giving a wrong code.
pub(super) const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);

/// Text with this many digits is taken for a personal code.
const FEWEST_CODE_DIGITS: usize = 10;
/// The most characters in a code that the host chooses.
const MAX_CODE: usize = 64;

/// Sixteen random digits in four groups: 53 bits, and easy to read aloud in any language.
pub(super) fn generate() -> Result<String, NoRandomness> {
    let mut rng = ChaCha20Rng::try_from_rng(&mut SysRng).map_err(NoRandomness)?;
    let mut group = || format!("{:04}", rng.random_range(0..10_000));
    Ok([group(), group(), group(), group()].join("-"))
}

/// A personal code.
#[derive(Clone)]
pub(super) struct Code {
    pub text: String,
    pub hash: CodeHash,
}

impl From<String> for Code {
    fn from(text: String) -> Self {
        Self { hash: CodeHash::of(&text), text }
    }
}

/// A code as it is compared: without regard to case, dashes or spaces, and hashed to one length.
#[derive(Clone, Copy)]
pub(super) struct CodeHash([u8; 32]);

impl CodeHash {
    pub fn of(code: &str) -> Self {
        Self(Sha256::digest(code.replace(['-', ' '], "").to_ascii_lowercase()).into())
    }

    /// Compares in constant time, so that timing reveals nothing about a code.
    pub fn matches(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

/// Whether some text is more likely a personal code, even a mistyped one, than a name.
pub(super) fn looks_like_a_code(text: &str) -> bool {
    text.chars().filter(char::is_ascii_digit).count() >= FEWEST_CODE_DIGITS
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "a code is up to {MAX_CODE} ASCII letters, digits, dashes, dots and underscores, and begins with a letter or a digit"
)]
pub(crate) struct BadCode;

/// Checks a code that the host chose. It must work as an SSH user name, unquoted in any shell.
pub(crate) fn parse_code(text: &str) -> Result<String, BadCode> {
    let fits = text.len() <= MAX_CODE && text.starts_with(|c: char| c.is_ascii_alphanumeric());
    if fits && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)) {
        Ok(text.to_owned())
    } else {
        Err(BadCode)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_use_all_their_digits_and_match_however_they_are_typed() {
        let codes: Vec<String> = (0..400).map(|_| generate().unwrap()).collect();
        for place in (0..19).filter(|place| place % 5 != 4) {
            assert!(
                (b'0'..=b'9').all(|digit| codes.iter().any(|code| code.as_bytes()[place] == digit))
            );
        }
        assert!(
            looks_like_a_code(&codes[0])
                && CodeHash::of(&codes[0]).matches(&CodeHash::of(&codes[0].replace('-', "")))
        );
        assert!(!CodeHash::of(&codes[0]).matches(&CodeHash::of(&codes[1])));
    }
}
