//! One person's way through the server, from giving a name to leaving: the screen under all their others.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::game_options_menu::GameOptionsMenu;
use super::pages;
use super::table_handle::{TableAtGame, TableHandle};
use crate::app::{
    Action, AnalysisScreen, Content, Context, Exit, GameOwner, HostAction, Job, Next, Options,
    Page, Picker, Printout, Reader, Reply, RoomStatus, Screen, TableAction, Viewer, game_screen,
    words,
};
use crate::coach::{AnalysisError, AnalysisView};
use crate::host::code::{self, CodeHash, WRONG_CODE_DELAY};
use crate::host::connection::{ANSWER_TIME, Connection, Liveness};
use crate::host::error::JoinError;
use crate::host::registry::Registry;
use crate::host::room::{Claim, KeptSeat, OWN_TABLE, SharedRoom};
use crate::session::{Notice, Session};
use crate::text::{self, parse_number};

/// Where a visitor is.
enum Location {
    Welcome,
    /// At no table, and perhaps waiting to be let in to one.
    Lobby(Option<TableHandle>),
    /// About to join a table, once someone of the same name there has had time to answer.
    Asking {
        table: SharedRoom,
        answered: Job<()>,
        words: String,
    },
    Table(TableHandle, Claim),
    /// Leaving the server, with this goodbye message.
    Out(String),
}

pub(crate) struct Visitor {
    registry: Arc<Registry>,
    connection: Connection,
    name: String,
    location: Location,
    /// The page for that location, as of the last refresh.
    page: Page,
    /// Whether a table's screen covers this one.
    is_playing: bool,
}

/// A hosted game is the room's to end, so leaving its table is only reported to the visitor.
struct HostedGame;

impl GameOwner for HostedGame {
    fn after(
        self: Box<Self>,
        exit: Exit,
        _: &Arc<Session>,
        _: &Viewer,
        _: &mut Context,
    ) -> Result<Next> {
        Ok(Next::back_with(TableAction::Leave(exit)))
    }
}

/// If a visit panics, its seat is treated as if the connection had been lost.
impl Drop for Visitor {
    fn drop(&mut self) {
        self.leave(false);
    }
}

impl Visitor {
    /// `code` is the personal code used to log in, if any.
    pub(in crate::host) fn new(
        registry: &Arc<Registry>,
        liveness: Option<Arc<Liveness>>,
        code: Option<CodeHash>,
        context: &mut Context,
    ) -> Self {
        context.prefs.bell = context.prefs.chosen.bell.unwrap_or(context.is_attended());
        let mut visitor = Self {
            registry: registry.clone(),
            connection: Connection { waker: context.waker.clone(), liveness },
            name: String::new(),
            location: Location::Welcome,
            page: pages::welcome(&registry.service),
            is_playing: false,
        };
        if let Some(code) = &code {
            // With a code that no longer works, the visitor is asked their name like anyone else.
            _ = visitor.reclaim(code);
        }
        visitor
    }

    /// Leaves any table, and withdraws any join request. Returns `Some` if a seat is kept for the visitor.
    fn leave(&mut self, for_good: bool) -> Option<KeptSeat> {
        match std::mem::replace(&mut self.location, Location::Lobby(None)) {
            Location::Table(place, _) | Location::Lobby(Some(place)) => place.leave(for_good),
            _ => None,
        }
    }

    fn say_goodbye(&mut self, for_good: bool) {
        let kept = self.leave(for_good);
        let service = &self.registry.service;
        let closing = if service.is_closing() { "The host has closed the server. " } else { "" };
        let back = kept.map(|KeptSeat { code }| {
            let command = service.invitation.command(code.as_deref().unwrap_or("YOUR-CODE"));
            format!("Your seat is kept. To come back:\n{command}")
        });
        self.location = Location::Out(format!("{closing}{}", back.unwrap_or("Goodbye.".into())));
    }

    fn place(&self, table: SharedRoom) -> TableHandle {
        TableHandle { registry: self.registry.clone(), table, waker: self.connection.waker.clone() }
    }

    fn reclaim(&mut self, code: &CodeHash) -> Result<(), JoinError> {
        let table = self.registry.find(code).ok_or(JoinError::NoSuchCode)?;
        let (name, claim) = self.registry.change(&table, |room| {
            let name = room.reclaim(code, &self.connection)?;
            let claim = room.claim_of(&self.connection.waker).ok_or(JoinError::NoSuchCode)?;
            Ok::<_, JoinError>((name, claim))
        })?;
        self.name = name;
        self.location = Location::Table(self.place(table), claim);
        Ok(())
    }

    fn introduce(&mut self, answer: &str) -> Result<()> {
        if code::looks_like_a_code(answer) {
            let reclaimed = self.reclaim(&CodeHash::of(answer));
            if reclaimed.is_err() {
                std::thread::sleep(WRONG_CODE_DELAY);
            }
            return Ok(reclaimed?);
        }
        self.name = text::name(answer)?;
        let mut tables = self.registry.listings();
        tables.retain(|table| table.number == OWN_TABLE || table.has(&self.name));
        match &tables[..] {
            [only] if only.number == OWN_TABLE || only.awaits(&self.name) => {
                self.join(self.registry.table(only.number)?)?;
            }
            _ => self.location = Location::Lobby(None),
        }
        Ok(())
    }

    fn join(&mut self, table: SharedRoom) -> Result<(), JoinError> {
        self.leave(true);
        let namesake = table.lock().connection_of(&self.name);
        let Some(liveness) = namesake.and_then(|namesake| namesake.liveness) else {
            return self.enter(table);
        };
        let answered = Job::start(self.connection.waker.clone(), move || liveness.ask(ANSWER_TIME));
        let words = format!("Asking whether {} is still connected...", self.name);
        self.location = Location::Asking { table, answered, words };
        Ok(())
    }

    fn enter(&mut self, table: SharedRoom) -> Result<(), JoinError> {
        let entered = self.registry.change(&table, |room| {
            room.enter(&self.name, &self.connection)?;
            Ok(room.claim_of(&self.connection.waker))
        });
        self.location = match &entered {
            Ok(Some(claim)) => Location::Table(self.place(table), *claim),
            Ok(None) => Location::Lobby(Some(self.place(table))),
            // The welcome page is the only place to give another name.
            Err(JoinError::NameTaken(_) | JoinError::NameInUse(_)) => Location::Welcome,
            Err(_) => Location::Lobby(None),
        };
        entered.map(drop)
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

    fn command_outside(&mut self, command: HostAction, text: &str) -> Result<()> {
        match command {
            HostAction::Introduce => self.introduce(text)?,
            HostAction::Open => self.join(self.registry.open_table()?)?,
            HostAction::Join => self.join(self.numbered(text)?)?,
            HostAction::Chat => {
                if let Some(line) = Notice::chat(self.name.clone(), text)? {
                    self.registry.say_in_lobby(line);
                }
            }
            HostAction::Back => {
                self.leave(true);
                self.location = Location::Welcome;
            }
            _ => self.say_goodbye(false),
        }
        Ok(())
    }

    /// Carries out a command of the waiting room. On the full screen a single key would give up the seat, so
    /// Back and Quit ask first, and a yes sends the command again with the text `yes`.
    fn command_at(
        &mut self,
        place: TableHandle,
        command: HostAction,
        text: &str,
        context: &Context,
    ) -> Result<Next> {
        let last_game =
            place.look(|room, _| Some(room.last_game.as_ref()?.analysis.clone())).flatten();
        match (command, last_game) {
            (HostAction::Back | HostAction::Quit, _)
                if context.is_full_screen() && text.is_empty() =>
            {
                let yes = Action::Host(command).with("yes");
                return Ok(Next::open(Picker::confirm(
                    words::leaving(!context.is_guest),
                    "keep my seat",
                    "leave",
                    yes,
                )));
            }
            (HostAction::Back, _) => {
                self.leave(true);
            }
            (HostAction::Quit, _) => self.say_goodbye(true),
            (HostAction::Setup, _) => return Ok(Next::open(GameOptionsMenu(place))),
            (HostAction::Record, Some(game)) => {
                return Ok(Next::open(Printout(game.record.to_string())));
            }
            (HostAction::Review, Some(game)) => {
                let refuse = |_, _: &mut Context| Err(AnalysisError::PlayOnAtHome.into());
                let review = AnalysisScreen::new(game, AnalysisView::Review, refuse, context);
                let name = place.look(|room, at| room.members[at].names.first().cloned());
                return Ok(Next::open(review.for_person(name.flatten())));
            }
            (command, _) => place.run(command, text)?,
        }
        Ok(Next::Stay)
    }

    /// Follows what others have done, such as letting the visitor in, and makes the page for where they
    /// are then. An error is why they are not where they had asked to be.
    fn follow(&mut self) -> Result<()> {
        let mut answerers = None;
        let mut followed = match &self.location {
            Location::Asking { table, answered, .. }
                if answered.take(Duration::ZERO)?.is_some() =>
            {
                self.enter(table.clone()).map_err(anyhow::Error::from)
            }
            _ => Ok(()),
        };
        if let Location::Lobby(Some(place)) = &self.location {
            let place = place.clone();
            let waker = &self.connection.waker;
            let room = place.table.lock();
            answerers = room.asked_by(waker);
            if let Some(claim) = room.claim_of(waker) {
                self.location = Location::Table(place.clone(), claim);
            } else if answerers.is_none() {
                self.location = Location::Lobby(None);
                followed = Err(JoinError::NotLetIn.into());
            }
        }
        if matches!(self.location, Location::Lobby(None)) && !self.registry.service.policy.headless
        {
            self.location = Location::Welcome;
        }
        self.registry
            .watch_lobby(&self.connection.waker, matches!(self.location, Location::Lobby(_)));
        match &self.location {
            Location::Welcome => self.page = pages::welcome(&self.registry.service),
            Location::Lobby(_) => self.page = pages::outside(&self.registry, &self.name, answerers),
            Location::Table(place, claim) => match place.look(pages::waiting) {
                Some(page) => self.page = page,
                None => self.location = Location::Out(why_not_at(place, claim)),
            },
            Location::Asking { .. } | Location::Out(_) => {}
        }
        followed
    }
}

fn why_not_at(place: &TableHandle, claim: &Claim) -> String {
    let room = place.table.lock();
    let why = match room.members.iter().find(|member| member.code_number(&claim.first).is_some()) {
        Some(member) if member.code_number(&claim.own).is_some() => "you joined from elsewhere",
        Some(member) if member.is_here() => "an earlier code took the seat back",
        None if room.closed => "it has closed",
        Some(_) | None => "the host removed you",
    };
    format!("You are no longer at the table: {why}.")
}

/// The screen of the game at a table, if one is going on.
fn game_at(place: &TableHandle, context: &mut Context) -> Option<Box<dyn Screen>> {
    let (game, viewer) = place.look(|room, at| {
        let game = room.game.clone()?;
        let viewer = Viewer {
            league: None,
            seats: room.members[at].seats(),
            hints: room.hints,
            hosted: Some(Arc::new(TableAtGame { place: place.clone(), game: game.clone() })),
            exercise: None,
            analyses: room.analyses.clone(),
        };
        Some((game, viewer))
    })??;
    Some(game_screen(&game, &viewer, HostedGame, context))
}

impl Screen for Visitor {
    fn content(&self, _: &Context) -> Content<'_> {
        match &self.location {
            Location::Asking { words, .. } => Content::Busy(words),
            _ => self.page.clone().into(),
        }
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        match (action, &self.location) {
            (Action::Host(command), Location::Table(place, _)) => {
                return self.command_at(place.clone(), command, text, context);
            }
            (Action::Host(command), _) => self.command_outside(command, text)?,
            (Action::Table(TableAction::Leave(Exit::MovedOn)), _) => self.is_playing = false,
            (Action::Table(TableAction::Leave(_)), _) => {
                self.is_playing = false;
                self.say_goodbye(true);
            }
            (Action::OpenOptions, _) => {
                return Ok(Next::open(Options { leads: false, has_hints: false, is_hosted: true }));
            }
            (Action::OpenChatHistory, _) => {
                let chat_log = self.page.room.clone().unwrap_or_default().chat_log;
                return Ok(Next::open(Reader::chat_history(&chat_log, context)));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn refresh(&mut self, context: &mut Context) -> Result<Next> {
        if self.is_playing {
            return Ok(Next::Stay);
        }
        if let Err(error) = self.follow() {
            context.reply = Some(Reply::Refused(error));
        }
        let table = match &self.location {
            Location::Out(_) => return Ok(Next::Close),
            Location::Table(place, _) => game_at(place, context),
            _ => None,
        };
        self.is_playing = table.is_some();
        Ok(table.map_or(Next::Stay, Next::Open))
    }

    /// Going back only ends the wait for a member of the same name. To leave, the visitor uses a command.
    fn back(&mut self) -> Next {
        if matches!(self.location, Location::Asking { .. }) {
            self.location = Location::Lobby(None);
        }
        Next::Stay
    }

    fn close(&mut self, context: &mut Context) {
        context.prefs.bell = context.prefs.chosen.bell.unwrap_or_default();
        if !matches!(self.location, Location::Out(_)) {
            self.say_goodbye(false);
        }
        if let Location::Out(goodbye) = &self.location
            && context.is_guest
        {
            context.farewell = vec![goodbye.clone()];
        }
    }

    fn room_status(&self) -> Option<RoomStatus> {
        let has_chat =
            self.page.commands.iter().any(|command| command.action == HostAction::Chat.into());
        Some(RoomStatus { call: self.page.room.as_ref()?.call.clone(), is_up: false, has_chat })
    }
}
