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
use super::budget::{Budget, KIB};
use super::handler::SshHandler;
use super::link::Link;

/// A guest who is silent for this long is pinged.
const PING_INTERVAL: Duration = Duration::from_secs(30);
/// A guest who misses this many pings in a row is dropped.
const PINGS: u32 = 3;
const SERVER_ID: &str = "SSH-2.0-farkle";
/// How much a guest may send on a channel before the server asks for more.
const WINDOW_BYTES: u32 = 64 * KIB as u32;
/// The relay reads this much at a time, and holds at most `RELAY_BYTES` for russh.
const READ_BYTES: usize = 8 * KIB;
const RELAY_BYTES: usize = 32 * KIB;
/// The limit on all of a connection's bytes: in one burst, and then each second.
const WIRE_BURST: usize = 256 * KIB;
const WIRE_RATE: usize = 64 * KIB;
/// How long russh has to read what was relayed before a connection ended.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);
/// How long a message that ends a login has to get out.
const TIME_TO_TELL: Duration = Duration::from_millis(300);
/// The most refusals that are sent at once. Beyond that, a socket is closed with no message.
const MAX_REFUSING: usize = 64;
/// The most time and the most input that a refusal may take.
const REFUSAL_TIME: Duration = Duration::from_secs(1);
const REFUSAL_BYTES: u64 = 64 * KIB as u64;
/// The wait after a connection could not be accepted.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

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
        window_size: WINDOW_BYTES,
        inactivity_timeout: None,
        ..Config::default()
    });
    let refusing = Arc::new(tokio::sync::Semaphore::new(MAX_REFUSING));
    loop {
        let Ok((socket, peer)) = listener.accept().await else {
            // Most likely there are no file descriptors left, and some will soon be.
            sleep(ACCEPT_RETRY).await;
            continue;
        };
        match admission.enter(peer.ip()) {
            Ok(ticket) => {
                tokio::spawn(serve(socket, config.clone(), ticket));
            }
            Err(reason) => {
                let log = &admission.registry.service.log;
                log.repeatable(&format!("{}: refused: {reason}", peer.ip()));
                if let Ok(permit) = refusing.clone().try_acquire_owned() {
                    tokio::spawn(async move {
                        _ = timeout(REFUSAL_TIME, refuse(socket, reason.to_string())).await;
                        drop(permit);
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
    // A packet is its length, the padding's length, the payload and the padding, in whole blocks.
    const BLOCK: usize = 8;
    const LEAST_PADDING: usize = 4;
    let unpadded = size_of::<u32>() + size_of::<u8>() + payload.len();
    let padded = (unpadded + LEAST_PADDING).next_multiple_of(BLOCK);
    let padding = padded - unpadded;
    let length = (padded - size_of::<u32>()) as u32;
    let mut bytes = format!("{SERVER_ID}\r\n").into_bytes();
    bytes.extend(length.to_be_bytes());
    bytes.push(padding as u8);
    bytes.extend(payload);
    bytes.extend(vec![0; padding]);
    socket.write_all(&bytes).await?;
    // Drain the input. Closing with the client's greeting unread would reset the connection before the
    // client had read the reason.
    tokio::io::copy(&mut socket.take(REFUSAL_BYTES), &mut tokio::io::sink()).await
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
    let (to_ssh, slowed) = tokio::io::duplex(RELAY_BYTES);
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
        sleep(TIME_TO_DRAIN).await;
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
        _ = tokio::join!(timeout(TIME_TO_TELL, told), sleep(TIME_TO_TELL));
    }
}

/// Relays a guest's bytes to russh, at a bounded rate, until either side ends, stalls or dies.
async fn relay_input(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    link: &Link,
    handle: &OnceLock<Handle>,
) -> Option<()> {
    let mut buffer = vec![0; READ_BYTES];
    let mut budget = Budget::new(WIRE_BURST, WIRE_RATE);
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
                if ping().is_some() {
                    pings += 1;
                }
                if pings > PINGS {
                    return None;
                }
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
