//! A connection's bytes, between the socket and russh, where they can be slowed and cut off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use russh::keys::PrivateKey;
use russh::server::Config;
use russh::{MethodKind, SshId};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::door::{Door, Pass};
use super::guest::Guest;

/// How long a guest may go without reading what is sent.
pub(super) const STALL: Duration = Duration::from_secs(10);
const SERVER_ID: &str = "SSH-2.0-farkle";

/// An allowance that refills steadily, up to a limit.
pub(super) struct Budget {
    left: f64,
    most: f64,
    each_second: f64,
    at: Instant,
}

impl Budget {
    pub fn new(most: usize, each_second: usize) -> Self {
        Self {
            left: most as f64,
            most: most as f64,
            each_second: each_second as f64,
            at: Instant::now(),
        }
    }

    /// Spends some, and if that overdraws it, says how long until it is made good.
    pub fn spend(&mut self, amount: usize) -> Option<Duration> {
        let passed = std::mem::replace(&mut self.at, Instant::now()).elapsed();
        self.left =
            (self.left + passed.as_secs_f64() * self.each_second).min(self.most) - amount as f64;
        (self.left < 0.0).then(|| Duration::from_secs_f64(-self.left / self.each_second))
    }
}

/// What a connection's parts share.
pub(super) struct Link {
    pub pass: Pass,
    /// Whether it has reached the game.
    pub playing: AtomicBool,
    cut: Notify,
}

impl Link {
    pub fn log(&self, event: &str) {
        self.pass.door.club.log.event(&format!("{}: {event}", self.pass.address));
    }

    pub fn cut(&self) {
        self.cut.notify_one();
    }
}

pub(super) async fn listen(listener: TcpListener, key: PrivateKey, door: Arc<Door>) {
    let config = Arc::new(Config {
        server_id: SshId::Standard(SERVER_ID.into()),
        keys: vec![key],
        methods: [MethodKind::None, MethodKind::PublicKey, MethodKind::Password][..].into(),
        // The door slows wrong codes, for a whole address at once.
        auth_rejection_time: Duration::ZERO,
        window_size: 64 << 10,
        inactivity_timeout: None,
        keepalive_interval: Some(Duration::from_secs(30)),
        keepalive_max: 3,
        ..Config::default()
    });
    // Refusals that are still being delivered. Past this many, a socket is only closed.
    let refusing = Arc::new(tokio::sync::Semaphore::new(64));
    loop {
        let Ok((socket, peer)) = listener.accept().await else {
            // Most likely there are no file descriptors left, and some will soon be.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        match door.enter(peer.ip()) {
            Ok(pass) => drop(tokio::spawn(serve(socket, config.clone(), pass))),
            Err(reason) => {
                door.club.log.event(&format!("{}: refused: {reason}", peer.ip()));
                if let Ok(permit) = refusing.clone().try_acquire_owned() {
                    tokio::spawn(async move {
                        (timeout(Duration::from_secs(1), refuse(socket, reason)).await, permit)
                    });
                }
            }
        }
    }
}

/// Says why, in a disconnect message. Before any key exchange it goes in the clear, and costs nothing.
async fn refuse(mut socket: TcpStream, reason: String) -> std::io::Result<u64> {
    const DISCONNECT_TOO_MANY_CONNECTIONS: [u8; 5] = [1, 0, 0, 0, 12];
    let payload = [
        &DISCONNECT_TOO_MANY_CONNECTIONS,
        &(reason.len() as u32).to_be_bytes()[..],
        reason.as_bytes(),
        &[0; 4],
    ]
    .concat();
    let padding = 4 + (8 - (payload.len() + 9) % 8) % 8;
    let length = ((1 + payload.len() + padding) as u32).to_be_bytes();
    socket
        .write_all(
            &[
                SERVER_ID.as_bytes(),
                b"\r\n",
                &length,
                &[padding as u8],
                &payload,
                &vec![0; padding],
            ]
            .concat(),
        )
        .await?;
    // Closing with the client's greeting unread would reset the connection before it read this.
    tokio::io::copy(&mut socket.take(64 << 10), &mut tokio::io::sink()).await
}

async fn serve(mut socket: TcpStream, config: Arc<Config>, pass: Pass) {
    _ = socket.set_nodelay(true);
    let login = pass.door.limits.login;
    let link = Arc::new(Link { pass, playing: AtomicBool::new(false), cut: Notify::new() });
    let (near, far) = tokio::io::duplex(32 << 10);
    let ((from_guest, to_guest), (from_ssh, to_ssh)) = (socket.split(), tokio::io::split(near));
    let (guest, (handed, handle)) = (Guest::new(link.clone()), tokio::sync::oneshot::channel());
    tokio::spawn(async move {
        russh::server::run_stream(config, far, guest)
            .await
            .map(|session| handed.send(session.handle()).is_ok())
    });
    let late = async {
        sleep(login).await;
        if link.playing.load(SeqCst) {
            return std::future::pending().await;
        }
        link.log("took too long to log in");
        let say_why = async {
            let reason = format!("logging in may take {} s", login.as_secs_f32());
            _ = handle
                .await
                .ok()?
                .disconnect(russh::Disconnect::ByApplication, reason, String::new())
                .await;
            std::future::pending::<Option<()>>().await
        };
        _ = timeout(Duration::from_millis(300), say_why).await;
    };
    tokio::select! {
        _ = pump(from_guest, to_ssh, Some(Budget::new(256 << 10, 64 << 10))) => {}
        _ = pump(from_ssh, to_guest, None) => {}
        () = link.cut.notified() => {}
        () = late => {}
    }
}

/// Copies until either side ends or stalls, no faster than a budget allows.
async fn pump(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    mut budget: Option<Budget>,
) -> Option<()> {
    let mut buffer = vec![0; 8 << 10];
    loop {
        let read = from.read(&mut buffer).await.ok().filter(|read| *read > 0)?;
        timeout(STALL, to.write_all(&buffer[..read])).await.ok()?.ok()?;
        if let Some(debt) = budget.as_mut().and_then(|budget| budget.spend(read)) {
            sleep(debt).await;
        }
    }
}
