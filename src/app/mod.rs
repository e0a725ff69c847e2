//! What a person can see and do, whichever front end shows it. Nothing here draws or prints.

mod analysis_cache;
mod controller;
mod correction;
mod error;
mod front_end;
mod home;
mod hosted;
mod lesson;
mod rules_draft;
mod viewer;

pub(crate) use analysis_cache::AnalysisCache;
pub(crate) use controller::{Controller, Outcome, PendingQuestion};
pub(crate) use error::ActionError;
pub(crate) use front_end::{Button, Exit, FrontEnd, Page, Reply};
pub(crate) use home::{Home, HomeChoice};
pub(crate) use hosted::{Bookmark, ChatLog, HostCommand, HostedTable, RoomState};
pub(crate) use lesson::Lesson;
pub(crate) use rules_draft::{RulesDraft, SaveError};
pub(crate) use viewer::{Exercise, Viewer};
