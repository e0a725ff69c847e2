//! One SSH connection. It gets one session with the game in it, and nothing else.
//!
//! Russh refuses whatever a handler does not take up: every kind of forwarding, and the agent.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::Sender;

use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Session};
use russh::{Channel, ChannelId, ChannelWriteHalf, Disconnect, Error, MethodKind, Pty};
use tokio::runtime::Handle;

use super::attend::{Output, attend};
use super::door::Entry;

use super::wire::{Budget, Link};
use crate::console::{Console, Message, Reading};
use crate::tui::Look;

/// Input may come in a burst of so many bytes, and then at so many a second.
const INPUT: (usize, usize) = (32 << 10, 2 << 10);
/// What a packet and a resize cost of that at least, since each may make a frame.
const PACKET_COST: usize = 8;
const RESIZE_COST: usize = 32;

pub(super) struct Guest {
    link: Arc<Link>,
    /// The verdict on the first code tried. A connection gets no second guess.
    tried: Option<Option<Entry>>,
    opened: bool,
    channel: Option<ChannelWriteHalf<Msg>>,
    /// The window's size, and whether the terminal can show the table.
    pty: Option<((u16, u16), bool)>,
    environment: HashMap<String, String>,
    playing: Option<Sender<Message>>,
    budget: Budget,
}

fn size(columns: u32, rows: u32) -> (u16, u16) {
    (columns.try_into().unwrap_or(u16::MAX), rows.try_into().unwrap_or(u16::MAX))
}

impl Guest {
    pub fn new(link: Arc<Link>) -> Self {
        let budget = Budget::new(INPUT.0, INPUT.1);
        Self {
            link,
            tried: None,
            opened: false,
            channel: None,
            pty: None,
            environment: HashMap::new(),
            playing: None,
            budget,
        }
    }

    async fn log_in(&mut self, code: &str) -> Result<Auth, Error> {
        if self.tried.is_none() {
            self.tried = Some(self.link.pass.check(code).await);
        }
        // Offered only keys, a client reports the refusal and does not ask for a password.
        let refused = Auth::Reject {
            proceed_with_methods: Some([MethodKind::PublicKey][..].into()),
            partial_success: false,
        };
        Ok(if self.tried.flatten().is_some() { Auth::Accept } else { refused })
    }

    fn refuse(&self, what: &str, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.link.log(&format!("refused {what}"));
        session.extended_data(
            channel,
            1,
            "This server offers only the game: connect with no command.\r\n",
        )?;
        session.channel_failure(channel)
    }

    /// Passes something to the guest's thread, or ends a connection that sends too much.
    /// The budget is all that bounds the inbox: waiting here for room would stop the guest's output too.
    fn deliver(
        &mut self,
        cost: usize,
        message: Message,
        session: &mut Session,
    ) -> Result<(), Error> {
        if self.budget.spend(cost).is_none() {
            if let Some(inbox) = &self.playing {
                _ = inbox.send(message);
            }
            return Ok(());
        }
        self.link.log("dropped for sending too fast");
        self.hang_up();
        let reason = format!(
            "too much input: the limit is {} KiB at once and {} KiB a second",
            INPUT.0 >> 10,
            INPUT.1 >> 10
        );
        session.disconnect(Disconnect::ByApplication, &reason, "")
    }

    fn hang_up(&mut self) {
        if let Some(inbox) = self.playing.take() {
            _ = inbox.send(Message::Gone);
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.hang_up();
    }
}

impl Handler for Guest {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        self.log_in(user).await
    }

    // Some clients never try "none". The user name is still the whole login.
    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth, Error> {
        self.log_in(user).await
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        _: russh::server::VerifiedPublicKey<'_>,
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
        self.environment.insert("TERM".into(), term.chars().take(64).collect());
        self.pty = self
            .pty
            .filter(|_| self.playing.is_some())
            .or(Some((size(columns, rows), term != "dumb")));
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        if !["LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"].contains(&name) || value.len() > 64 {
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
        let (Some(half), Some(Some(entry))) = (self.channel.take(), self.tried) else {
            return session.channel_failure(channel);
        };
        let out = Output {
            half: Arc::new(half),
            runtime: Handle::current(),
            link: self.link.clone(),
            crlf: self.pty.is_some(),
        };

        let screen = self.pty.filter(|pty| pty.1).map(|pty| {
            (pty.0, Look::for_environment(|name| self.environment.get(name).cloned(), true))
        });
        let reading = match self.pty {
            Some((_, true)) => Reading::keys(),
            Some((_, false)) => Reading::edited(),
            None => Reading::piped(),
        };
        let (console, inbox) = Console::remote(Box::new(out.clone()), reading);
        self.playing = Some(inbox);
        self.link.playing.store(true, SeqCst);
        session.channel_success(channel)?;
        std::thread::Builder::new()
            .name("guest".into())
            .spawn(move || attend(console, out, screen, entry))?;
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
        self.pty = self.pty.map(|pty| ((columns, rows), pty.1));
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
