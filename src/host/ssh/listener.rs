//! Accepts connections and relays their bytes to russh. The relay lets us throttle a connection or cut it
//! off.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::server::{Config, Handle, start_stream};
use russh::{Disconnect, MethodKind, Preferred, SshId, kex};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::time::{Instant, interval_at, sleep, timeout};

use super::admission::{Admission, Ticket};
use super::budget::Budget;
use super::handler::SshHandler;
use super::link::Link;

/// A guest who is silent for this long is pinged.
const PING_INTERVAL: Duration = Duration::from_secs(30);
/// A guest who misses this many pings in a row is dropped.
const PINGS: u32 = 3;
const SERVER_ID: &str = "SSH-2.0-farkle";

pub(in crate::host) async fn listen(
    listener: TcpListener,
    keys: Vec<PrivateKey>,
    admission: Arc<Admission>,
) {
    let nist = [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521];
    let kex = Preferred::DEFAULT.kex.iter().copied().chain(nist).collect();
    let config = Arc::new(Config {
        preferred: Preferred { kex, ..Preferred::DEFAULT },
        server_id: SshId::Standard(SERVER_ID.into()),
        keys,
        methods: [
            MethodKind::None,
            MethodKind::PublicKey,
            MethodKind::Password,
            MethodKind::KeyboardInteractive,
        ][..]
            .into(),
        // No delay here, because `Admission` delays wrong codes for all the connections from an address.
        auth_rejection_time: Duration::ZERO,
        window_size: 64 << 10,
        inactivity_timeout: None,
        ..Config::default()
    });
    // Limits how many refusals are being sent at once. Beyond that, a socket is closed with no message.
    let refusing = Arc::new(tokio::sync::Semaphore::new(64));
    loop {
        let Ok((socket, peer)) = listener.accept().await else {
            // Most likely there are no file descriptors left, and some will soon be.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        match admission.enter(peer.ip()) {
            Ok(ticket) => drop(tokio::spawn(serve(socket, config.clone(), ticket))),
            Err(reason) => {
                admission
                    .registry
                    .service
                    .log
                    .repeatable(&format!("{}: refused: {reason}", peer.ip()));
                if let Ok(permit) = refusing.clone().try_acquire_owned() {
                    tokio::spawn(async move {
                        (
                            timeout(Duration::from_secs(1), refuse(socket, reason.to_string()))
                                .await,
                            permit,
                        )
                    });
                }
            }
        }
    }
}

/// Sends `reason` in an SSH disconnect message. Before key exchange that needs no encryption, so it is
/// cheap.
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
    // Drain the input. Closing with the client's greeting unread would reset the connection before the
    // client had read the reason.
    tokio::io::copy(&mut socket.take(64 << 10), &mut tokio::io::sink()).await
}

async fn serve(socket: TcpStream, config: Arc<Config>, ticket: Ticket) {
    _ = socket.set_nodelay(true);
    let link = Arc::new(Link {
        ticket,
        playing: AtomicBool::new(false),
        cut: Notify::new(),
        liveness: Arc::default(),
    });
    let (from_guest, to_guest) = socket.into_split();
    let (to_ssh, slowed) = tokio::io::duplex(32 << 10);
    let handle = OnceLock::new();
    let ssh = async {
        let stream = tokio::io::join(slowed, to_guest);
        let handler = SshHandler::new(link.clone());
        let (started, session) = start_stream(config, stream, handler).await?;
        handle.get_or_init(|| started);
        session.await
    };
    let input = async {
        relay_input(from_guest, to_ssh, &link, &handle).await;
        // Give russh time to read the bytes that have already been relayed.
        sleep(Duration::from_secs(1)).await;
    };
    tokio::select! {
        _ = ssh => {}
        () = input => {}
        () = time_login(&link, &handle) => {}
        () = link.cut.notified() => {}
    }
}

/// Completes if the connection has not reached the game within the login limit, and otherwise never does.
async fn time_login(link: &Link, handle: &OnceLock<Handle>) {
    let login = link.limits().login;
    sleep(login).await;
    if link.playing.load(SeqCst) {
        return std::future::pending().await;
    }
    link.log("took too long to log in");
    if let Some(handle) = handle.get() {
        let reason = format!("logging in may take {} s", login.as_secs_f32());
        let told = handle.disconnect(Disconnect::ByApplication, reason, String::new());
        _ = tokio::join!(
            timeout(Duration::from_millis(300), told),
            sleep(Duration::from_millis(300))
        );
    }
}

/// Relays a guest's bytes to russh, at a bounded rate, until either side ends, stalls or dies.
async fn relay_input(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    link: &Link,
    handle: &OnceLock<Handle>,
) -> Option<()> {
    let mut buffer = vec![0; 8 << 10];
    let mut budget = Budget::new(256 << 10, 64 << 10);
    let mut pings = 0;
    // Russh's own keepalives begin before login, which kills PuTTY, and its handle has no ping.
    // Any request will do for one, since a client must answer even to refuse it.
    let ping = || {
        let handle = handle.get().filter(|_| link.playing.load(SeqCst)).cloned()?;
        Some(tokio::spawn(async move { handle.cancel_forward_tcpip(String::new(), 0).await }))
    };
    let mut quiet = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
    loop {
        let read = tokio::select! {
            read = from.read(&mut buffer) => read,
            () = link.liveness.ping_wanted.notified() => {
                ping();
                continue;
            }
            _ = quiet.tick() => {
                pings = Some(pings + u32::from(ping().is_some())).filter(|pings| *pings <= PINGS)?;
                continue;
            }
        };
        let read = read.ok().filter(|read| *read > 0)?;
        pings = 0;
        quiet.reset();
        link.liveness.beat();
        timeout(link.limits().stall, to.write_all(&buffer[..read])).await.ok()?.ok()?;
        if let Some(debt) = budget.spend(read) {
            sleep(debt).await;
        }
    }
}
