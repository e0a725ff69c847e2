//! One SSH connection. It gets one session with the game in it, and nothing else.
//!
//! Russh refuses whatever a handler does not implement, which here is every kind of forwarding, and the
//! agent.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelWriteHalf, Disconnect, Error, MethodKind, Pty};
use tokio::runtime::Handle;

use super::admission::Entrant;
use super::budget::{Budget, KIB};
use super::link::Link;
use super::remote::{Output, serve};
use crate::store::Prefs;
use crate::ui::console::{Console, Message, Reading, Term, writes_escapes};
use crate::ui::visit::{self, Display};

/// The limit on input: the bytes allowed in one burst, and then the bytes allowed each second.
const INPUT_BURST: usize = 32 * KIB;
const INPUT_RATE: usize = 2 * KIB;
/// The longest value of an environment variable that is kept.
const MAX_VARIABLE: usize = 64;
/// SSH's number for the stream of standard error.
const STDERR: u32 = 1;
/// The least that a packet takes from the input budget, in bytes, since any packet may cause a frame.
const PACKET_COST: usize = 8;
/// What a resize takes from that budget.
const RESIZE_COST: usize = 32;
/// After a flood, input is dropped until none has come for this long.
const FLOOD_COOLDOWN: Duration = Duration::from_secs(1);
const END_OF_PASTE: &str = "\x1b[201~";
const WRONG_CODE: &str = "That code is wrong. The user name must be the code that the host sent you, or your personal code.";

/// A connection gets no second guess at a code.
#[derive(Clone, Copy)]
enum Login {
    Untried,
    Wrong,
    Right(Entrant),
}

#[derive(Clone, Copy)]
struct GuestTerminal {
    size: (u16, u16),
    /// Whether `TERM` is `dumb`. Such a terminal cannot show the full screen.
    is_dumb: bool,
}

pub(in crate::host) struct SshHandler {
    link: Arc<Link>,
    login: Login,
    opened: bool,
    channel: Option<ChannelWriteHalf<Msg>>,
    pty: Option<GuestTerminal>,
    environment: HashMap<String, String>,
    inbox: Option<Sender<Message>>,
    budget: Budget,
    /// When input was last dropped as part of a flood.
    flooded: Option<Instant>,
}

fn size(columns: u32, rows: u32) -> (u16, u16) {
    (columns.try_into().unwrap_or(u16::MAX), rows.try_into().unwrap_or(u16::MAX))
}

impl SshHandler {
    pub fn new(link: Arc<Link>) -> Self {
        let budget = Budget::new(INPUT_BURST, INPUT_RATE);
        Self {
            link,
            login: Login::Untried,
            opened: false,
            channel: None,
            pty: None,
            environment: HashMap::new(),
            inbox: None,
            budget,
            flooded: None,
        }
    }

    /// The user name is the whole login, whatever the method.
    async fn log_in(&mut self, code: &str) -> Result<Auth, Error> {
        if let Login::Untried = self.login {
            self.login = self.link.ticket.check(code).await.map_or(Login::Wrong, Login::Right);
        }
        // If the only method offered is public keys, a client reports the refusal instead of asking for a
        // password.
        let refused = Auth::Reject {
            proceed_with_methods: Some([MethodKind::PublicKey][..].into()),
            partial_success: false,
        };
        Ok(if self.entry().is_some() { Auth::Accept } else { refused })
    }

    fn entry(&self) -> Option<Entrant> {
        if let Login::Right(entry) = self.login { Some(entry) } else { None }
    }

    /// Refuses a request by accepting it, printing the reason and ending the session. Clients show nothing
    /// when a request is simply refused.
    fn refuse(
        &mut self,
        what: &str,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        if self.channel.take().is_none() {
            return session.channel_failure(channel);
        }
        session.channel_success(channel)?;
        if self.entry().is_none() {
            // Send the reason both ways: Dropbear shows only the data, and PuTTY closes its window unless
            // there is a disconnect message.
            session.extended_data(channel, STDERR, format!("{WRONG_CODE}\r\n"))?;
            return session.disconnect(Disconnect::IllegalUserName, WRONG_CODE, "");
        }
        self.link.log(&format!("refused {what}"));
        self.link.cut_soon();
        let reason = "This server offers only the game: connect with no command.\r\n";
        session.extended_data(channel, STDERR, reason)?;
        session.exit_status_request(channel, 1)?;
        session.eof(channel).and_then(|()| session.close(channel))
    }

    /// Passes a message to the guest's thread, unless the input budget is used up. In that case a guest
    /// without a pty is disconnected, since their script's commands would be lost. At a terminal a flood is
    /// probably an accident, such as a wrong paste, so input is only dropped until the next pause.
    ///
    /// The budget is all that bounds the inbox: waiting here for room would stop the guest's output too.
    fn deliver(
        &mut self,
        cost: usize,
        message: Message,
        session: &mut Session,
    ) -> Result<(), Error> {
        if self.flooded.is_some_and(|last| last.elapsed() < FLOOD_COOLDOWN) {
            self.flooded = Some(Instant::now());
            return Ok(());
        } else if self.budget.spend(cost).is_none() {
            self.send(message);
            return Ok(());
        } else if self.pty.is_some() {
            self.send(Message::Bytes(END_OF_PASTE.into()));
            self.flooded = Some(Instant::now());
            self.budget.clear_debt();
            return Ok(());
        }
        self.link.log("dropped for sending too fast");
        self.hang_up();
        let reason = format!(
            "too much input: the limit is {} KiB at once and {} KiB a second",
            INPUT_BURST / KIB,
            INPUT_RATE / KIB
        );
        session.disconnect(Disconnect::ByApplication, &reason, "")
    }

    fn send(&self, message: Message) {
        if let Some(inbox) = &self.inbox {
            _ = inbox.send(message);
        }
    }

    fn hang_up(&mut self) {
        if let Some(inbox) = self.inbox.take() {
            _ = inbox.send(Message::Gone);
        }
    }
}

impl Drop for SshHandler {
    fn drop(&mut self) {
        self.hang_up();
    }
}

impl Handler for SshHandler {
    type Error = Error;

    // Ordinary clients try this method first. An SSH refusal cannot carry a message, so a client with a
    // wrong code is let in just far enough to be told.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        if self.log_in(user).await? != Auth::Accept {
            self.link.cut_soon();
        }
        Ok(Auth::Accept)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        self.log_in(user).await
    }

    // Check the code already here, because accepting an offered key makes the client ask for its
    // passphrase.
    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        _: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        self.log_in(user).await
    }

    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth, Error> {
        self.log_in(user).await
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        _: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        self.log_in(user).await
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if !std::mem::replace(&mut self.opened, true) {
            self.channel = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.environment.insert("TERM".into(), term.chars().take(MAX_VARIABLE).collect());
        // Once the game has a terminal, another request does not change it.
        if self.pty.is_none() || self.inbox.is_none() {
            let is_dumb = Term::of(term).is_dumb || !writes_escapes();
            self.pty = Some(GuestTerminal { size: size(columns, rows), is_dumb });
        }
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        if !["LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"].contains(&name) || value.len() > MAX_VARIABLE
        {
            return session.channel_failure(channel);
        }
        self.environment.insert(name.into(), value.into());
        session.channel_success(channel)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some((entry, half)) =
            self.entry().and_then(|entry| Some((entry, self.channel.take()?)))
        else {
            return self.refuse("a shell", channel, session);
        };
        let out = Output {
            half: Arc::new(half),
            runtime: Handle::current(),
            link: self.link.clone(),
            crlf: self.pty.is_some(),
        };

        let (display, reading) = match self.pty {
            Some(pty) if pty.is_dumb => (Display::Lines { is_attended: true }, Reading::edited()),
            Some(pty) => (Display::Window(pty.size), Reading::keys()),
            None => (Display::Lines { is_attended: false }, Reading::piped()),
        };
        let (mut console, inbox) = Console::new(Box::new(out.clone()), reading);
        if let Some(term) = self.environment.get("TERM") {
            console.set_term_type(term);
        }
        let prefs = Prefs::for_environment(|name| self.environment.get(name).cloned());
        let visit = visit::Visit { console, display, prefs, keys: Default::default() };
        self.inbox = Some(inbox);
        self.link.playing.store(true, SeqCst);
        session.channel_success(channel)?;
        std::thread::Builder::new().name("guest".into()).spawn(move || serve(visit, out, entry))?;
        Ok(())
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse("a command", channel, session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse("a subsystem", channel, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        let (columns, rows) = size(columns, rows);
        if let Some(pty) = &mut self.pty {
            pty.size = (columns, rows);
        }
        self.deliver(RESIZE_COST, Message::Resize(columns, rows), session)
    }

    async fn data(
        &mut self,
        _: ChannelId,
        data: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.deliver(data.len().max(PACKET_COST), Message::Bytes(data.to_vec()), session)
    }

    async fn channel_eof(&mut self, _: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.deliver(PACKET_COST, Message::End, session)
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.hang_up();
        Ok(())
    }
}
