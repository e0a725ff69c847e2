//! Who each name in each game is now, and who is left out of the league.
//!
//! The records stay as they are, so a rename can be undone. `docs/record.md` gives the file's format.

mod file;
mod name_map;
mod stored;

pub(crate) use name_map::NameMap;
pub(crate) use stored::{LineUp, Rename, Renames};
