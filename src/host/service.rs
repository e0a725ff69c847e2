//! What every table of a server shares. None of it needs a lock.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::invitation::Invitation;
use super::log::Log;
use super::state::StateFolder;
use crate::ai::BotOptions;
use crate::session::setup::GameSetup;
use crate::session::{AbsenceLimits, Clock};
use crate::store::Speed;

/// What the server's owner has fixed for every table.
pub(crate) struct Policy {
    /// The rules, the Gods and the AIs with which a table opens, and the people at this keyboard.
    pub setup: GameSetup,
    pub headless: bool,
    pub hints: bool,
    pub speed: Speed,
    pub absence_limits: AbsenceLimits,
    pub bot_options: BotOptions,
    pub max_tables: usize,
    pub max_records: usize,
    /// The folder for records.
    pub games: PathBuf,
    /// The file for the first game's record, if `--record` names one.
    pub record: Option<PathBuf>,
}

pub(super) struct Service {
    pub policy: Policy,
    pub invitation: Invitation,
    pub state: StateFolder,
    pub log: Log,
    pub clock: Clock,
    closing: AtomicBool,
}

impl Service {
    pub fn new(policy: Policy, invitation: Invitation, state: StateFolder) -> Self {
        let log = Log::new(policy.headless);
        Self { policy, invitation, state, log, clock: Clock::default(), closing: false.into() }
    }

    pub fn begin_closing(&self) {
        self.closing.store(true, SeqCst);
    }

    pub fn is_closing(&self) -> bool {
        self.closing.load(SeqCst)
    }
}
