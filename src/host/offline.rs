//! A standing server with no network, for the tests and the fuzzer.

#![allow(clippy::unwrap_used, reason = "the tests and the fuzzer fail by panicking")]

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use super::Visitor;
use super::code::CodeHash;
use super::invitation::Invitation;
use super::log::Log;
use super::registry::Registry;
use super::service::{Policy, Service};
use super::state::StateFolder;
use crate::ai::BotOptions;
use crate::app::Next;
use crate::session::AbsenceLimits;
use crate::session::setup::GameSetup;
use crate::solver::WaitForSolver;
use crate::store::Speed;
use crate::ui::console::{Console, Message, Reading};
use crate::ui::visit::{Display, Visit};
use std::sync::Arc;

/// How many seconds this server waits for a guest who has lost their connection.
pub(super) const AWAY: u64 = 600;

pub(super) fn service(folder: &Path) -> Service {
    let policy = Policy {
        setup: GameSetup { seats: Vec::new(), ..GameSetup::default() },
        headless: true,
        hints: false,
        speed: Speed::Instant,
        absence_limits: AbsenceLimits { away: Duration::from_secs(AWAY), turn: None },
        bot_options: BotOptions { wait_for_solver: WaitForSolver::No, timeout: Duration::ZERO },
        max_tables: 3,
        max_records: 5,
        games: folder.join("games"),
        record: None,
    };
    let invitation = Invitation::new(
        ([127, 0, 0, 1], 2222).into(),
        ["key".into(), "other".into()],
        "code".into(),
    );
    let mut service = Service::new(policy, invitation, StateFolder::open(folder.into()).unwrap());
    service.log = Log::new(false);
    service
}

/// Runs a guest with no terminal, and returns their goodbye.
pub(super) fn visit(
    registry: &Arc<Registry>,
    console: Console,
    code: Option<CodeHash>,
) -> Vec<String> {
    let visit = Visit {
        console,
        display: Display::Lines { is_attended: false },
        prefs: Default::default(),
        keys: Default::default(),
    };
    visit.run(|context| Ok(Next::open(Visitor::new(registry, None, code, context)))).0
}

/// Restores the table saved in `folder`, types `lines` as its first member, and returns the output.
pub(crate) fn come_back(folder: &Path, lines: &str) -> String {
    let registry = Registry::open(service(folder), false).unwrap();
    let said = folder.join("said");
    let code = registry.listings().first().and_then(|table| table.codes.first().copied());
    let (console, inbox) = Console::new(Box::new(File::create(&said).unwrap()), Reading::piped());
    for message in [Message::Bytes(lines.into()), Message::End] {
        inbox.send(message).unwrap();
    }
    visit(&registry, console, code);
    registry.close(Duration::ZERO).unwrap();
    fs::read_to_string(said).unwrap()
}
