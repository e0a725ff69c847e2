//! What is kept in the user's folders: the config, settings, saved rules, saved games and statistics.

mod config;
pub(crate) mod deleted_games;
mod folders;
mod last_setup;
mod ledger;
mod prefs;
mod renames;
pub(crate) mod saved_games;
pub(crate) mod saved_rules;

pub(crate) use config::{Config, parse_target};
pub(crate) use folders::{Folders, GUESTS_MARK, is_guests_record};
pub(crate) use last_setup::Usual;
pub(crate) use ledger::Ledger;
pub(crate) use prefs::{Needs, PrefChoices, Prefs, Setting, Speed, Theme, cycle};
pub(crate) use renames::{Rename, Renames};
