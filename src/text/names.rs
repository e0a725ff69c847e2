//! Comparing and looking up players' names.

use caseless::Caseless;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// A key that is equal for names that differ only in letter case or Unicode composition.
pub(crate) fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfd().default_case_fold().nfc().collect()
}

pub(crate) fn is_same(name: &str, other: &str) -> bool {
    folded(name) == folded(other)
}

/// The index of the name that a person means by `typed`. This tries, in order: an exact match, a
/// match by [`is_same`], a number, and a prefix. An ambiguous match does not count. People count
/// from 1, so `numbered` is given the typed number minus 1, and maps that to an index.
pub(crate) fn find_name(
    names: &[impl AsRef<str>],
    typed: &str,
    numbered: impl FnOnce(usize) -> Option<usize>,
) -> Option<usize> {
    let only = |fits: &dyn Fn(&str) -> bool| {
        let places = (0..names.len()).filter(|at| !typed.is_empty() && fits(names[*at].as_ref()));
        places.exactly_one().ok()
    };
    only(&|name| name == typed)
        .or_else(|| only(&|name| is_same(name, typed)))
        .or_else(|| {
            let number = usize::try_from(super::parse_number(typed).ok()?).ok()?;
            numbered(number.checked_sub(1)?)
        })
        .or_else(|| only(&|name| folded(name).starts_with(&folded(typed))))
}
