//! A replay, described for a front end.

use std::sync::Arc;

use crate::app::{AnalysisAction, ScoreSheet};
use crate::coach::Analysis;

/// A place in a record.
pub(crate) struct Replay {
    pub analysis: Arc<Analysis>,
    /// How many steps have been played.
    pub at: usize,
    /// Each seat's chance of winning there.
    pub chances: Vec<f32>,
    /// The hint's lines, if one has just been asked for.
    pub hint: Vec<String>,
    /// The sheet there, if only the score was kept.
    pub sheet: Option<ScoreSheet>,
    /// The last thing that was asked.
    pub last_action: AnalysisAction,
}
