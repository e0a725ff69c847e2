//! When two spellings are one name.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// The form that is the same for names that differ only in letter case or Unicode composition.
pub(crate) fn folded(name: &str) -> String {
    name.nfd().default_case_fold().nfc().collect()
}

pub(crate) fn is_same(name: &str, other: &str) -> bool {
    folded(name) == folded(other)
}

/// Which of some names a person means: the one so written, or the [same](is_same) one, or the
/// one that is `numbered` from 0 if they gave a number from 1, or the only one that begins so.
pub(crate) fn meant(
    names: &[impl AsRef<str>],
    typed: &str,
    numbered: impl FnOnce(usize) -> Option<usize>,
) -> Option<usize> {
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut places =
            (0..names.len()).filter(|at| !typed.is_empty() && fits(names[*at].as_ref()));
        places.next().filter(|_| places.next().is_none())
    };
    only(&|name| name == typed)
        .or_else(|| only(&|name| is_same(name, typed)))
        .or_else(|| {
            numbered(usize::try_from(super::parse_number(typed).ok()?).ok()?.checked_sub(1)?)
        })
        .or_else(|| only(&|name| folded(name).starts_with(&folded(typed))))
}
