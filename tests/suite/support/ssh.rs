//! A server on loopback, and guests for it.

use std::process::Child;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};

use russh::client::{self, DisconnectReason, Handle, Msg};
use russh::{Channel, ChannelMsg, ChannelWriteHalf};

use super::pty::TerminalOutput;
use super::{Home, eventually};

static RUNTIME: LazyLock<tokio::runtime::Runtime> =
    LazyLock::new(|| tokio::runtime::Runtime::new().unwrap());

pub fn wait<T>(work: impl Future<Output = T>) -> T {
    RUNTIME.block_on(work)
}

pub struct Server {
    pub child: Child,
    pub out: TerminalOutput,
    pub log: TerminalOutput,
    pub port: u16,
    pub code: String,
}

/// The port and the code in what follows `ssh -p `.
pub fn joining(line: &str) -> (u16, String) {
    let (port, code) = line.strip_suffix("@127.0.0.1").unwrap().split_once(' ').unwrap();
    (port.parse().unwrap(), code.to_owned())
}

impl Server {
    pub fn start(home: &Home, flags: &str) -> Self {
        let mut child =
            home.command(&format!("host --listen 127.0.0.1:0 {flags}")).spawn().unwrap();
        let out = TerminalOutput::new((200, 24));
        let log = TerminalOutput::new((200, 24));
        out.follow(child.stdout.take().unwrap());
        log.follow(child.stderr.take().unwrap());
        let (port, code) = joining(&out.hears("ssh -p "));
        Self { child, out, log, port, code }
    }

    /// A guest in the line mode, who has typed these lines.
    pub fn guest(&self, lines: &str) -> Guest {
        let guest = Guest::join(self.port, &self.code, None);
        guest.send(lines);
        guest
    }

    /// A guest with a window of the usual size, who has pressed these keys.
    pub fn screen(&self, keys: &str) -> Guest {
        let guest = Guest::join(self.port, &self.code, Some((80, 24)));
        guest.send(keys);
        guest
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Trusts any key, since the test started the server, and keeps the reason for a disconnection.
#[derive(Clone, Default)]
pub struct Client {
    reason: Arc<Mutex<String>>,
    stalled: Arc<AtomicBool>,
}

impl client::Handler for Client {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        _: &russh::keys::PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(true)
    }

    async fn data(
        &mut self,
        _: russh::ChannelId,
        _: &[u8],
        _: &mut client::Session,
    ) -> Result<(), Self::Error> {
        if self.stalled.load(SeqCst) { std::future::pending().await } else { Ok(()) }
    }

    async fn disconnected(
        &mut self,
        reason: DisconnectReason<Self::Error>,
    ) -> Result<(), Self::Error> {
        *self.reason.lock().unwrap() = format!("{reason:?}");
        Ok(())
    }
}

pub struct Connection {
    pub handle: Handle<Client>,
    client: Client,
}

impl Connection {
    pub fn open(port: u16, window_size: u32) -> Self {
        let config = Arc::new(client::Config { window_size, nodelay: true, ..Default::default() });
        let client = Client::default();
        Self {
            handle: wait(client::connect(config, ("127.0.0.1", port), client.clone())).unwrap(),
            client,
        }
    }

    pub fn log_in(&mut self, code: &str) -> bool {
        wait(self.handle.authenticate_none(code)).is_ok_and(|result| result.success())
    }

    /// Stops reading, as a laptop does when its lid is closed.
    pub fn stall(&self) {
        self.client.stalled.store(true, SeqCst);
    }

    pub fn session(&self) -> Channel<Msg> {
        wait(self.handle.channel_open_session()).unwrap()
    }

    #[track_caller]
    pub fn is_dropped_with(&self, words: &str) {
        eventually(words, || self.client.reason.lock().unwrap().contains(words));
    }
}

pub struct Guest {
    pub output: TerminalOutput,
    pub connection: Connection,
    pub channel: ChannelWriteHalf<Msg>,
    pub closed: Arc<AtomicBool>,
}

impl std::ops::Deref for Guest {
    type Target = TerminalOutput;

    fn deref(&self) -> &TerminalOutput {
        &self.output
    }
}

impl Guest {
    pub fn join(port: u16, code: &str, window: Option<(u32, u32)>) -> Self {
        Self::over(Connection::open(port, 2 << 20), code, window)
    }

    pub fn over(mut connection: Connection, code: &str, window: Option<(u32, u32)>) -> Self {
        assert!(connection.log_in(code));
        let (mut incoming, channel) = connection.session().split();
        if let Some((columns, rows)) = window {
            wait(channel.request_pty(false, "xterm", columns, rows, 0, 0, &[])).unwrap();
        }
        wait(channel.request_shell(false)).unwrap();
        let size = window.map_or((200, 24), |(columns, rows)| {
            (columns.min(300) as u16, if rows == 0 { 24 } else { rows.min(100) as u16 })
        });
        let output = TerminalOutput::new(size);
        let closed = Arc::new(AtomicBool::new(false));
        let fed = output.clone();
        let closing = closed.clone();
        RUNTIME.spawn(async move {
            while let Some(message) = incoming.wait().await {
                if let ChannelMsg::Data { data } = message {
                    fed.feed(&data);
                }
            }
            closing.store(true, SeqCst);
        });
        Self { output, connection, channel, closed }
    }

    /// Sends keys or lines. The server may have hung up by now, which tests see in other ways.
    pub fn send(&self, keys: &str) {
        _ = wait(self.channel.data_bytes(keys.to_owned()));
    }

    #[track_caller]
    pub fn click(&self, words: &str) {
        self.send(&self.click_on(words));
    }

    /// Tells the server of a new size. What is shown here keeps the first.
    pub fn resize(&self, (columns, rows): (u32, u32)) {
        wait(self.channel.window_change(columns, rows, 0, 0)).unwrap();
    }

    pub fn personal_code(&self) -> String {
        self.hears("to get your seat back:")
    }

    #[track_caller]
    pub fn is_closed(&self) {
        eventually("the session's end", || self.closed.load(SeqCst));
    }

    pub fn drop_line(self) {
        wait(self.connection.handle.disconnect(russh::Disconnect::ByApplication, "", "")).unwrap();
    }
}

/// Letters as single keys at a hosted table. The Home key after each shows that it begins no word.
pub fn single_keys(letters: &str) -> String {
    letters.chars().map(|letter| format!("{letter}\x1b[H")).collect()
}
