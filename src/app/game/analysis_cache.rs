//! One analysis of a live game for everyone at its table, since a review takes time to make.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::coach::Analysis;
use crate::session::Session;

/// The cache for one session. Its analysis is made again when the game or a name changes, or its rules
/// become solved.
#[derive(Default)]
pub(crate) struct AnalysisCache(Mutex<Option<Cached>>);

struct Cached {
    version: u64,
    was_unsolved: bool,
    analysis: Arc<Analysis>,
}

impl AnalysisCache {
    pub fn analysis(&self, session: &Session) -> Arc<Analysis> {
        let mut cached = self.0.lock();
        let live = session.lock();
        let version = live.version();
        let was_unsolved = session.engine.is_unsolved(&live.record().last_in_play());
        cached.take_if(|cached| {
            (cached.version, cached.was_unsolved) != (version, was_unsolved)
                || !cached.analysis.record.names().eq(live.record().names())
        });
        let make = || {
            let analysis =
                Analysis::new(live.record().clone(), !live.is_hosted(), session.wait_for_solver);
            Cached { version, was_unsolved, analysis }
        };
        cached.get_or_insert_with(make).analysis.clone()
    }
}
