//! What a friend needs in order to join.

use std::net::{SocketAddr, UdpSocket};

pub(crate) struct Invitation {
    port: u16,
    address: String,
    /// Whether other machines can connect.
    pub open: bool,
    /// Of the Ed25519 key, and of the ECDSA one. The client chooses which it is shown.
    fingerprints: [String; 2],
    pub code: String,
}

impl Invitation {
    pub(super) fn new(listening: SocketAddr, fingerprints: [String; 2], code: String) -> Self {
        let ip = listening.ip();
        let address = if ip.is_unspecified() { outward_address() } else { ip.to_string() };
        Self { port: listening.port(), address, open: !ip.is_loopback(), fingerprints, code }
    }

    pub fn command(&self, code: &str) -> String {
        format!("ssh -p {} {code}@{}", self.port, self.address)
    }

    /// The parts of the ssh command, for a client that has a form instead of a command line.
    pub fn in_parts(&self) -> String {
        format!("In PuTTY or an app: host {}, port {}, user {}", self.address, self.port, self.code)
    }

    fn reach(&self) -> &'static str {
        if self.open {
            "Open to the network."
        } else {
            "Loopback only: just this machine can join. Host for the network (--lan) to let others in."
        }
    }

    /// The ssh command to send to friends, the host keys' fingerprints, and who can reach the server.
    pub fn lines(&self) -> [String; 4] {
        let [usual, ecdsa] = &self.fingerprints;
        [
            self.command(&self.code),
            format!("Host key: {usual}"),
            format!("Or ECDSA: {ecdsa}"),
            self.reach().into(),
        ]
    }
}

/// This machine's address as its network sees it. Connecting a UDP socket picks a route and sends nothing.
fn outward_address() -> String {
    // An address that is reserved for documentation, and the port that discards.
    const ELSEWHERE: &str = "192.0.2.1:9";
    let routed = || {
        let socket = UdpSocket::bind("0.0.0.0:0")?;
        socket.connect(ELSEWHERE)?;
        socket.local_addr()
    };
    routed().map_or("THIS-MACHINE".into(), |local| local.ip().to_string())
}
