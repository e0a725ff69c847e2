//! NetFarkle: tables that guests join with plain `ssh`.
//!
//! Tokio and russh carry bytes, and nothing else. Each guest gets a thread that runs the same
//! front ends on the same sessions as a local player, through a [`crate::ui::console::Console`].

mod code;
mod connection;
mod error;
mod game_options;
mod invitation;
mod log;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod offline;
#[cfg(test)]
mod promises;
#[cfg(test)]
mod properties;
mod records;
mod registry;
mod room;
mod screens;
mod service;
mod ssh;
mod state;
mod table_file;
#[cfg(test)]
mod tests;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

pub(crate) use code::parse_code;
use russh::keys::HashAlg;
pub(crate) use service::Policy;
pub(crate) use ssh::admission::Limits;
use tokio::runtime::Builder;
use tokio::sync::oneshot;

use crate::app::Context;
use crate::files::FileError;
use crate::ui::console::SuspendGuard;
use error::ServerError;
use invitation::Invitation;
use registry::Registry;
use room::OWN_TABLE;
pub(crate) use screens::visitor::Visitor;
use service::Service;
use ssh::admission::Admission;
use state::StateFolder;

/// How long a server that is stopping waits for its guests' screens to close.
const TIME_TO_LEAVE: Duration = Duration::from_secs(2);
/// How long a server that is stopping goes on sending to clients that do not hang up.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub(crate) struct ServerOptions {
    pub listen: SocketAddr,
    pub state: PathBuf,
    pub code: Option<String>,
    pub fresh: bool,
    pub limits: Limits,
    pub policy: Policy,
}

impl ServerOptions {
    /// Whether the host's own table was saved by an earlier run, with an unfinished game or with guests.
    pub fn has_saved_table(&self) -> bool {
        self.state.join(StateFolder::table_name(OWN_TABLE)).exists()
    }
}

pub(crate) struct Server {
    registry: Arc<Registry>,
    /// The thread that runs every connection, and a sender that stops that thread when dropped.
    network_thread: (JoinHandle<()>, oneshot::Sender<()>),
    _awake: SuspendGuard,
}

impl Server {
    /// Brings back the saved tables, and starts to listen.
    pub fn start(options: ServerOptions) -> Result<Self, ServerError> {
        let mut state = StateFolder::open(options.state)?;
        let keys = state.keys()?;
        let code = match options.code {
            Some(code) => code,
            None => state.code()?,
        };
        let cannot_listen = |error| ServerError::Listen(options.listen, error);
        let listener = TcpListener::bind(options.listen).map_err(cannot_listen)?;
        listener.set_nonblocking(true).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let fingerprints = keys.each_ref().map(|key| key.fingerprint(HashAlg::Sha256).to_string());
        let invitation = Invitation::new(address, fingerprints, code);
        let service = Service::new(options.policy, invitation, state);
        service.log.event(&format!("listening on {address}"));
        let registry = Registry::open(service, options.fresh)?;
        let runtime = Builder::new_current_thread().enable_all().build().map_err(cannot_listen)?;
        let listener = {
            let _entered = runtime.enter();
            tokio::net::TcpListener::from_std(listener).map_err(cannot_listen)?
        };
        let admission = Arc::new(Admission::new(options.limits, registry.clone()));
        runtime.spawn(ssh::listener::listen(listener, keys.into(), admission.clone()));
        let (going, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            runtime.block_on(async {
                _ = stopped.await;
                // The goodbyes have only been queued so far.
                _ = tokio::time::timeout(LAST_WORDS, admission.all_gone()).await;
            });
        });
        Ok(Self { registry, network_thread: (thread, going), _awake: SuspendGuard::keep() })
    }

    pub fn invitation(&self) -> &Invitation {
        &self.registry.service.invitation
    }

    /// The screen that seats the person at this keyboard as the host.
    pub fn attend(&self, context: &mut Context) -> Visitor {
        let listings = self.registry.listings();
        let code = listings.first().and_then(|table| table.codes.first());
        Visitor::new(&self.registry, None, code.copied(), context)
    }

    /// Says goodbye to every guest, and closes every record. Returns whether a game is left unfinished, or
    /// an error if a table could not be saved.
    pub fn stop(self) -> Result<bool, FileError> {
        let unfinished = self.registry.close(TIME_TO_LEAVE);
        let (thread, going) = self.network_thread;
        drop(going);
        _ = thread.join();
        self.registry.service.log.finish("stopped");
        unfinished
    }
}
