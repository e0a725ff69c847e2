//! A game's record: a text that serves as its save file, its replay and a test case.
//!
//! ```
//! use farkle::record::Record;
//!
//! let text = "farkle 1\nplayer Ann\nbot todd Todd\nroll 1 1 1 2 3 4\nstay\n";
//! let record = Record::parse(text.as_bytes())?;
//! assert_eq!(record.game().scorepad().scores(), [1000, 0]);
//!
//! let error = Record::parse(b"farkle 1\nplayer Ann\nplayer Bo\nstay\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 4: nothing has been thrown yet, so roll first");
//! # Ok::<(), farkle::record::BadRecord>(())
//! ```

mod appending;
mod arrivals;
mod changing;
mod entries;
mod error;
mod file;
mod game_record;
mod header;
mod history;
mod identity;
mod journal;
mod limits;
mod lock;
mod marks;
mod moment;
mod notation;
mod occupant;
mod paper;
mod people;
mod place;
#[cfg(test)]
#[cfg(feature = "program")]
mod properties;
mod read;
mod read_people;
mod resume;
mod saver;
mod sheet;
#[cfg(test)]
#[cfg(feature = "program")]
mod tests;
mod verify;
mod write;

pub(crate) use appending::LastAct;
pub(crate) use arrivals::Tenure;
pub(crate) use changing::Overwritten;
use entries::score_entry;
pub(crate) use entries::{
    EntryError, parse_entry, parse_score_by_hand, parse_steal, parse_terms, parse_turn,
};
pub use error::{BadRecord, BadSeatChange, BadStart};
pub(crate) use error::{ChangeError, PeopleError, StartError, WriteError};
pub(crate) use file::{read_bytes, without_seed};
pub(crate) use game_record::Assist;
pub use game_record::Record;
pub(crate) use header::{Daily, DiceMode, Header};
pub(crate) use history::History;
pub(crate) use identity::{GameId, Moves, Version};
pub(crate) use journal::{Correction, Written};
pub(crate) use limits::MAX_SERIES;
pub(crate) use lock::{is_busy, open_locked};
pub(crate) use marks::EntryKind;
pub(crate) use moment::{Importance, Moment, MomentKind, is_tense, within_a_turn};
pub(crate) use occupant::{Occupant, Participant};
pub(crate) use people::PeopleChange;
pub(crate) use place::{Change, NewValue, Part, Place};
pub(crate) use resume::Resumed;
#[cfg(any(test, feature = "internals"))]
pub(crate) use resume::whole_decisions;
pub(crate) use saver::{Loss, Saver};
pub(crate) use sheet::{SheetEntry, SheetRow};
