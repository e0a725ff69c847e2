//! What every screen of a live game needs: who is looking, what they may do, and what follows the game.

mod analysis_cache;
mod correction;
mod league_news;
mod menu;
mod owner;
pub(super) mod people;
mod people_words;
mod plan;
mod sight;
mod viewer;

pub(crate) use analysis_cache::AnalysisCache;
pub(super) use correction::{parse_change, parse_correction};
pub(super) use menu::GameMenu;
pub(crate) use owner::GameOwner;
pub(super) use owner::leave;
pub(crate) use plan::{Act, Plan, undo};
pub(super) use sight::Sight;
pub(crate) use viewer::{Exercise, Viewer};

use crate::app::ActionError;
use crate::session::LiveGame;

/// The record, for a person to copy.
pub(super) fn record_text(live: &LiveGame) -> Result<String, ActionError> {
    let is_hidden = live.header().hash.is_none() && live.game().winner().is_none();
    if is_hidden { Err(ActionError::RecordHidden) } else { Ok(live.record().to_string()) }
}
