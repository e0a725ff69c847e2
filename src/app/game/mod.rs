//! What every screen of a live game needs: who is looking, what they may do, and what follows the game.

mod analysis_cache;
mod correction;
mod error;
mod menu;
mod owner;
pub(super) mod people;
mod people_words;
mod plan;
mod viewer;

pub(crate) use analysis_cache::AnalysisCache;
pub(super) use correction::{parse_change, parse_correction};
pub(crate) use error::ActionError;
pub(super) use menu::GameMenu;
pub(crate) use owner::{Exit, GameOwner};
pub(crate) use people::PeopleAction;
pub(super) use people_words::PeopleVerb;
pub(super) use plan::{Act, Plan, undo};
pub(crate) use viewer::{Exercise, Viewer};
