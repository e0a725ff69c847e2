//! One spelling for a key, however it was typed.

use itertools::Itertools;

/// Normalises a key to lower case with underscores. People write keys in any case, with `-`, `_` or spaces.
pub(crate) fn normal_key(key: &str) -> String {
    key.split_whitespace().join("_").to_lowercase().replace('-', "_")
}
