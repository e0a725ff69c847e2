//! One person's way through the server, from giving a name to leaving, in either front end.

use std::sync::Arc;

use super::code::{self, CodeHash, WRONG_CODE_DELAY};
use super::connection::{ANSWER_TIME, Connection, Liveness};
use super::error::JoinError;
use super::registry::Registry;
use super::room::{KeptSeat, OWN_TABLE, SharedRoom};
use super::table_handle::{TableAtGame, TableHandle};
use super::{game_options, pages};
use crate::app::{BlockingFrontEnd, Exit, HostCommand, HostPage, PageReply, Viewer};
use crate::notice::Notice;
use crate::text::{self, parse_number};

/// Where a visitor is.
#[derive(Clone)]
enum Location {
    Welcome,
    /// At no table, and perhaps waiting to be let in to one.
    Lobby(Option<TableHandle>),
    /// At a table, with the hash of the personal code that holds their place.
    Table(TableHandle, CodeHash),
    /// Leaving the server, with this goodbye message.
    Out(String),
}

/// Where the visitor goes next. With `Ok(None)` they stay where they are. With an error they stay, and are
/// shown its message.
type NextLocation = anyhow::Result<Option<Location>>;

struct Visitor<'a> {
    registry: &'a Arc<Registry>,
    front: &'a mut dyn BlockingFrontEnd,
    connection: Connection,
    name: String,
    location: Location,
    refusal: Option<String>,
}

/// Runs a visit, and returns the goodbye message. `code` is the personal code used to log in, if any.
pub(super) fn visit(
    registry: &Arc<Registry>,
    front: &mut dyn BlockingFrontEnd,
    liveness: Option<Arc<Liveness>>,
    code: Option<CodeHash>,
) -> String {
    let (connection, name) = (Connection { waker: front.join(), liveness }, String::new());
    let mut visitor =
        Visitor { registry, front, connection, name, location: Location::Welcome, refusal: None };
    visitor.location =
        code.and_then(|code| visitor.reclaim(&code).ok()).unwrap_or(Location::Welcome);
    loop {
        registry
            .watch_lobby(&visitor.connection.waker, matches!(visitor.location, Location::Lobby(_)));
        let next = match visitor.location.clone() {
            Location::Welcome => visitor.welcome(),
            Location::Lobby(asked) => visitor.lobby(asked),
            Location::Table(place, code) => visitor.table(&place, &code),
            Location::Out(goodbye) => return goodbye,
        };
        match next {
            Ok(Some(next)) => visitor.location = next,
            Ok(None) => {}
            Err(reason) => visitor.refusal = Some(reason.to_string()),
        }
    }
}

/// If a visit panics, its seat is treated as if the connection had been lost.
impl Drop for Visitor<'_> {
    fn drop(&mut self) {
        self.leave(false);
    }
}

impl Visitor<'_> {
    fn show(&mut self, page: HostPage) -> PageReply {
        let reply = self.front.page(&HostPage { refusal: self.refusal.clone(), ..page });
        self.refusal.take_if(|_| reply != PageReply::Changed);
        reply
    }

    /// Leaves any table, and withdraws any join request. Returns `Some` if a seat is kept for the visitor.
    fn leave(&mut self, for_good: bool) -> Option<KeptSeat> {
        match std::mem::replace(&mut self.location, Location::Lobby(None)) {
            Location::Table(place, _) | Location::Lobby(Some(place)) => place.leave(for_good),
            _ => None,
        }
    }

    fn goodbye(&mut self, for_good: bool) -> NextLocation {
        let (kept, service) = (self.leave(for_good), &self.registry.service);
        let closing = if service.is_closing() { "The host has closed the server. " } else { "" };
        let back = kept.map(|KeptSeat { code }| {
            let command = service.invitation.command(code.as_deref().unwrap_or("YOUR-CODE"));
            format!("Your seat is kept. To come back:\n{command}")
        });
        Ok(Some(Location::Out(format!("{closing}{}", back.unwrap_or("Goodbye.".into())))))
    }

    fn place(&self, table: SharedRoom) -> TableHandle {
        TableHandle { registry: self.registry.clone(), table, waker: self.connection.waker.clone() }
    }

    fn reclaim(&mut self, code: &CodeHash) -> Result<Location, JoinError> {
        let table = self.registry.find(code).ok_or(JoinError::NoSuchCode)?;
        self.name = self.registry.change(&table, |room| room.reclaim(code, &self.connection))?;
        Ok(Location::Table(self.place(table), *code))
    }

    fn join(&mut self, table: SharedRoom) -> NextLocation {
        self.leave(true);
        let namesake = table.lock().connection_of(&self.name);
        if let Some(liveness) = namesake.and_then(|namesake| namesake.liveness) {
            self.front.busy(&format!("Asking whether {} is still connected...", self.name));
            liveness.ask(ANSWER_TIME);
        }
        let entered = self.registry.change(&table, |room| {
            room.enter(&self.name, &self.connection)?;
            Ok(room.code_of(&self.connection.waker))
        });
        // Go back to the welcome page, which is the only place to give another name.
        if let Err(JoinError::NameTaken(_) | JoinError::NameInUse(_)) = entered {
            self.location = Location::Welcome;
        }
        Ok(Some(match entered? {
            Some(code) => Location::Table(self.place(table), code),
            None => Location::Lobby(Some(self.place(table))),
        }))
    }

    fn welcome(&mut self) -> NextLocation {
        let answer = match self.show(pages::welcome(&self.registry.service)) {
            PageReply::Chose(_, answer) => answer,
            PageReply::Changed => return Ok(None),
            PageReply::Gone => return self.goodbye(false),
        };
        if code::looks_like_a_code(&answer) {
            let reclaimed = self.reclaim(&CodeHash::of(&answer));
            return Ok(Some(reclaimed.inspect_err(|_| std::thread::sleep(WRONG_CODE_DELAY))?));
        }
        self.name = text::name(&answer)?;
        let mut tables = self.registry.listings();
        tables.retain(|table| table.number == OWN_TABLE || table.has(&self.name));
        match &tables[..] {
            [only] if only.number == OWN_TABLE || only.awaits(&self.name) => {
                self.join(self.registry.table(only.number)?)
            }
            _ => Ok(Some(Location::Lobby(None))),
        }
    }

    fn lobby(&mut self, asked: Option<TableHandle>) -> NextLocation {
        let mut answerers = None;
        if let Some(place) = asked {
            let room = place.table.lock();
            answerers = room.asked_by(&self.connection.waker);
            if let Some(code) = room.code_of(&self.connection.waker) {
                return Ok(Some(Location::Table(place.clone(), code)));
            } else if answerers.is_none() {
                self.location = Location::Lobby(None);
                return Err(JoinError::NotLetIn.into());
            }
        } else if !self.registry.service.policy.headless {
            return Ok(Some(Location::Welcome));
        }
        match self.show(pages::outside(self.registry, &self.name, answerers)) {
            PageReply::Chose(HostCommand::Open, _) => self.join(self.registry.open_table()?),
            PageReply::Chose(HostCommand::Join, number) => self.join(self.numbered(&number)?),
            PageReply::Chose(HostCommand::Chat, words) => {
                let line = Notice::chat(self.name.clone(), &words)?;
                line.into_iter().for_each(|line| self.registry.say_in_lobby(line));
                Ok(None)
            }
            PageReply::Chose(HostCommand::Back, _) => {
                self.leave(true);
                Ok(Some(Location::Welcome))
            }
            PageReply::Changed => Ok(None),
            PageReply::Chose(..) | PageReply::Gone => self.goodbye(false),
        }
    }

    /// The table with a number, which need not be given if there is only one.
    fn numbered(&self, number: &str) -> Result<SharedRoom, JoinError> {
        let number = match (number.trim(), &self.registry.listings()[..]) {
            ("", [only]) => only.number,
            ("", _) => return Err(JoinError::WhichTable),
            (number, _) => parse_number(number)?,
        };
        Ok(self.registry.table(number)?)
    }

    fn table(&mut self, place: &TableHandle, code: &CodeHash) -> NextLocation {
        let playing = place.look(|room, at| {
            let game = room.game.clone()?;
            let hosted = Arc::new(TableAtGame { place: place.clone(), game: game.clone() });
            let viewer = Viewer {
                seats: room.members[at].seats,
                hints: room.hints,
                hosted: Some(hosted),
                exercise: None,
                earlier: room.series.clone(),
                analyses: room.analyses.clone(),
            };
            Some((game, viewer))
        });
        let Some((game, viewer)) = playing.flatten() else { return self.wait(place, code) };
        match self.front.play(&game, &viewer) {
            Exit::MovedOn => Ok(None),
            exit => self.goodbye(exit != Exit::Gone),
        }
    }

    fn wait(&mut self, place: &TableHandle, code: &CodeHash) -> NextLocation {
        let Some(page) = place.look(pages::waiting) else {
            let room = place.table.lock();
            let why = match room.members.iter().any(|member| member.code_number(code).is_some()) {
                true => "you joined from elsewhere",
                false if room.closed => "it has closed",
                false if room.connection_of(&self.name).is_some() => {
                    "an earlier code took the seat back"
                }
                false => "the host removed you",
            };
            return Ok(Some(Location::Out(format!("You are no longer at the table: {why}."))));
        };
        match self.show(page) {
            PageReply::Chose(HostCommand::Back, _) => _ = self.leave(true),
            PageReply::Chose(HostCommand::Quit, _) => return self.goodbye(true),
            PageReply::Chose(HostCommand::Setup, _) => {
                let usual = &self.registry.service.policy.setup;
                while let Some(setup) = place.look(|room, _| room.setup.clone())
                    && let Some((command, words)) = game_options::ask(self.front, &setup, usual)
                {
                    place.run(command, &words)?;
                }
            }
            PageReply::Chose(command, words) => place.run(command, &words)?,
            PageReply::Changed => {}
            PageReply::Gone => return self.goodbye(false),
        }
        Ok(None)
    }
}
