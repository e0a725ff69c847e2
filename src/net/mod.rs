//! NetFarkle: tables that guests join with plain `ssh`.
//!
//! Tokio and russh carry bytes, and nothing else. Each guest gets a thread that runs the same
//! front ends on the same sessions as a local player, through a [`crate::console::Console`].

mod attend;
mod club;
mod code;
mod door;
mod guest;

mod log;
mod pages;
mod room;
mod state;
mod visit;
mod wire;

use std::net::{IpAddr, SocketAddr, TcpListener, UdpSocket};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use club::House;
pub(crate) use code::parse_code;
pub(crate) use door::Limits;
use russh::keys::HashAlg;
use tokio::runtime::Runtime;

use crate::session::Front;
use crate::text::{FileError, io_reason};
use club::Club;
use door::Door;
use log::Log;
use state::State;

pub(crate) struct Options {
    pub listen: SocketAddr,
    pub state: PathBuf,
    pub code: Option<String>,
    pub fresh: bool,
    pub limits: Limits,
    pub house: House,
}

impl Options {
    /// Whether the host's own table was left with a game to go on with.
    pub fn has_saved_table(&self) -> bool {
        self.state.join(State::table_name(club::OWN_TABLE)).exists()
    }
}

pub(crate) struct Server {
    club: Arc<Club>,
    runtime: Runtime,
}

impl Server {
    /// Brings back the saved tables, and starts to listen.
    pub fn start(options: Options) -> Result<Self, String> {
        let mut state = State::open(options.state)?;
        let (key, code) = (state.key()?, state.code(options.code)?);
        let cannot_listen =
            |error| format!("cannot listen on {}: {}", options.listen, io_reason(&error));
        let listener = TcpListener::bind(options.listen).map_err(cannot_listen)?;
        let address = listener
            .set_nonblocking(true)
            .and_then(|()| listener.local_addr())
            .map_err(cannot_listen)?;
        let invitation = Invitation {
            port: address.port(),
            address: if address.ip().is_unspecified() {
                outward_address()
            } else {
                address.ip().to_string()
            },
            open: !address.ip().is_loopback(),
            fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
            code,
        };
        let log = Log::new(options.house.headless);
        log.event(&format!("listening on {address}"));
        let club = Club::open(
            options.house,
            invitation,
            state,
            options.limits.tables,
            options.fresh,
            log,
        )?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .enable_all()
            .build()
            .map_err(cannot_listen)?;
        let listener = runtime
            .block_on(async { tokio::net::TcpListener::from_std(listener) })
            .map_err(cannot_listen)?;
        runtime.spawn(wire::listen(
            listener,
            key,
            Arc::new(Door::new(options.limits, club.clone())),
        ));
        Ok(Self { club, runtime })
    }

    pub fn invitation(&self) -> &Invitation {
        &self.club.invitation
    }

    /// Seats the person at this keyboard as the host, until they leave.
    pub fn attend(&self, front: &mut dyn Front) {
        visit::as_host(&self.club, front);
    }

    /// Says goodbye to every guest, and closes every record. Returns whether a game is left
    /// unfinished, if all such games are saved.
    pub fn stop(self) -> Result<bool, FileError> {
        let unfinished = self.club.close(Duration::from_secs(2));
        self.runtime.shutdown_timeout(Duration::from_millis(200));
        self.club.log.finish("stopped");
        unfinished
    }
}

/// What a friend needs in order to join.
pub(crate) struct Invitation {
    port: u16,
    address: String,
    /// Whether other machines can connect.
    open: bool,
    fingerprint: String,
    code: String,
}

impl Invitation {
    fn command(&self, code: &str) -> String {
        format!("ssh -p {} {code}@{}", self.port, self.address)
    }

    fn reach(&self) -> &'static str {
        if self.open {
            "Open to the network."
        } else {
            "Loopback only: just this machine can join. Host for the network (--lan) to let others in."
        }
    }

    /// The line to send, the host key's fingerprint, and who can reach it.
    pub fn lines(&self) -> [String; 3] {
        [self.command(&self.code), format!("Host key: {}", self.fingerprint), self.reach().into()]
    }
}

/// This machine's address as its network sees it. Connecting a UDP socket picks a route and sends nothing.
fn outward_address() -> String {
    let route =
        |socket: UdpSocket| socket.connect("192.0.2.1:9").and_then(|()| socket.local_addr());
    UdpSocket::bind("0.0.0.0:0")
        .and_then(route)
        .map(|local| local.ip())
        .as_ref()
        .map_or("THIS-MACHINE".into(), IpAddr::to_string)
}
