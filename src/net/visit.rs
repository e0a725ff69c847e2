//! One person's way through the club, from giving a name to leaving, in either front end.

use std::sync::Arc;
use std::time::Duration;

use super::club::{Club, OWN_TABLE};
use super::code::{self, Print};
use super::pages;
use super::room::Room;
use crate::console::Waker;
use crate::session::{Company, Denial, Exit, Front, Notice, Page, Reply, Session, Viewer, Wish};
use crate::text::{self, MAX_CHAT, parse_number};

/// What a wrong code costs in time.
pub(super) const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);

/// Where a visitor goes next.
enum Way {
    Door,
    Lobby,
    Table(u64),
    /// Out, with these last words.
    Out(String),
}

struct Visit<'a> {
    club: &'a Arc<Club>,
    front: &'a mut dyn Front,
    waker: Waker,
    name: String,
    refusal: Option<Denial>,
}

/// Runs a guest's visit, and returns the goodbye. `seat` is the personal code that they came with.
pub(super) fn as_guest(club: &Arc<Club>, front: &mut dyn Front, seat: Option<Print>) -> String {
    let mut visit = Visit { club, waker: front.waker(), front, name: String::new(), refusal: None };
    let mut way = seat.and_then(|print| visit.reclaim(&print).ok()).unwrap_or(Way::Door);
    loop {
        club.track(&visit.waker, Some(matches!(way, Way::Lobby)));
        let next = match way {
            Way::Door => visit.door(),
            Way::Lobby => visit.lobby(),
            Way::Table(number) => visit.table(number),
            Way::Out(goodbye) => return goodbye,
        };
        match next {
            Ok(Some(next)) => way = next,
            Ok(None) => {}
            Err(reason) => visit.refusal = Some(reason),
        }
    }
}

pub(super) fn as_host(club: &Arc<Club>, front: &mut dyn Front) {
    let print =
        club.floor().rooms.get(&OWN_TABLE).and_then(|room| Some(room.members.first()?.print));
    as_guest(club, front, print);
    club.track(&front.waker(), None);
}

/// `Ok(None)` is to stay, and an error is to stay and be told why.
type Step = Result<Option<Way>, Denial>;

impl Visit<'_> {
    fn show(&mut self, page: Page) -> Reply {
        if self.club.floor().closing {
            return Reply::Gone;
        }
        let reply = self.front.page(&Page { refusal: self.refusal.clone(), ..page });
        self.refusal.take_if(|_| reply != Reply::Changed);
        reply
    }

    fn goodbye(&self, code: Option<String>) -> Option<Way> {
        let closing =
            if self.club.floor().closing { "The host has closed the server. " } else { "" };
        let back = code.map(|code| {
            format!("Your seat is kept. To come back:\n{}", self.club.invitation.command(&code))
        });
        Some(Way::Out(format!("{closing}{}", back.unwrap_or("Goodbye.".into()))))
    }

    fn reclaim(&mut self, print: &Print) -> Result<Way, Denial> {
        let number = self.club.find(print).ok_or(Denial::NoSuchCode)?;
        self.name = self.club.reclaim(number, print, &self.waker)?;
        Ok(Way::Table(number))
    }

    fn door(&mut self) -> Step {
        match self.show(pages::welcome(self.club)) {
            Reply::Chose(_, answer) if code::looks_generated(&answer) => self
                .reclaim(&Print::of(&answer))
                .inspect_err(|_| std::thread::sleep(WRONG_CODE_DELAY))
                .map(Some),
            Reply::Chose(_, answer) => {
                self.name = text::name(&answer).map_err(Denial::Unreadable)?;
                if self.club.house.headless { Ok(Some(Way::Lobby)) } else { self.join(OWN_TABLE) }
            }
            Reply::Changed => Ok(None),
            Reply::Gone => Ok(self.goodbye(None)),
        }
    }

    fn join(&mut self, number: u64) -> Step {
        self.club
            .change(number, |room| room.admit(vec![self.name.clone()], &self.waker))
            .map(|()| Some(Way::Table(number)))
    }

    fn lobby(&mut self) -> Step {
        let page = pages::lobby(self.club, &self.club.floor());
        match self.show(page) {
            Reply::Chose(Wish::Open, _) => {
                self.club.open_table(&self.name, &self.waker).map(|number| Some(Way::Table(number)))
            }
            Reply::Chose(Wish::Join, number) => {
                self.join(parse_number(&number).map_err(Denial::Unreadable)?).or_else(|reason| {
                    // A name that is taken can only be mended at the door.
                    let taken = matches!(reason, Denial::NameTaken(_));
                    self.refusal = Some(reason);
                    Ok(taken.then_some(Way::Door))
                })
            }
            Reply::Changed => Ok(None),
            Reply::Chose(..) | Reply::Gone => Ok(self.goodbye(None)),
        }
    }

    fn table(&mut self, number: u64) -> Step {
        let (club, floor) = (self.club, self.club.floor());
        let Some((room, place)) =
            floor.rooms.get(&number).and_then(|room| Some((room, room.place(&self.waker)?)))
        else {
            return Ok(Some(Way::Out("You are no longer at the table: the host removed you, or you joined from elsewhere.".into())));
        };
        let Some(game) = room.game.as_ref().filter(|_| !floor.closing) else {
            let page = pages::waiting(club, room, place);
            drop(floor);
            return self.wait(number, page);
        };
        let session = game.session.clone();
        let company = Seated {
            club: club.clone(),
            number,
            waker: self.waker.clone(),
            session: session.clone(),
        };

        let viewer = Viewer {
            seats: room.members[place].seats,
            hints: room.hints,
            company: Some(Arc::new(company)),
        };
        drop(floor);
        match self.front.play(&session, &viewer) {
            Exit::Quit | Exit::Home | Exit::Next(_) => {
                Ok(self.goodbye(club.depart(number, &self.waker, true)))
            }
            Exit::MovedOn => Ok(None),
            Exit::Again => {
                club.change(number, |room| {
                    club.leading(room, &self.waker)?;
                    if room.game.take_if(|game| Arc::ptr_eq(&game.session, &session)).is_some() {
                        room.series = session.lock().series();
                        room.announce(Notice::Rematch(self.name.clone()));
                    }
                    Ok(())
                })?;
                session.close();
                Ok(None)
            }
        }
    }

    fn wait(&mut self, number: u64, page: Page) -> Step {
        let (club, waker) = (self.club, self.waker.clone());
        let lead = |change: &dyn Fn(&mut Room, usize) -> Result<(), Denial>| {
            club.change(number, |room| match room.game {
                Some(_) => Err(Denial::Begun),
                None => club.leading(room, &waker).and_then(|place| change(room, place)),
            })
        };
        match self.show(page) {
            Reply::Chose(Wish::Start, _) => club.start(number, &waker)?,
            Reply::Chose(Wish::Add, kind) => lead(&|room, _| room.add_bot(&kind))?,
            Reply::Chose(Wish::Remove, who) => lead(&|room, place| room.remove(&who, place))?,
            Reply::Chose(Wish::Hints, switch) => lead(&|room, _| {
                room.hints = text::parse_switch(&switch).unwrap_or(!room.hints);
                Ok(())
            })?,
            Reply::Chose(Wish::Chat, words) => say(club, number, &waker, &words),
            Reply::Chose(Wish::Back, _) => {
                club.depart(number, &waker, true);
                return Ok(Some(Way::Lobby));
            }
            Reply::Changed => {}
            reply => return Ok(self.goodbye(club.depart(number, &waker, reply != Reply::Gone))),
        }
        Ok(None)
    }
}

fn say(club: &Club, number: u64, waker: &Waker, words: &str) {
    let words: String = text::clean(words).chars().take(MAX_CHAT).collect();
    let mut floor = club.floor();
    if let Some(room) = floor.rooms.get_mut(&number).filter(|_| !words.is_empty())
        && let Some(place) = room.place(waker)
    {
        room.announce(Notice::Chat { name: room.members[place].name(), words });
        room.wake();
    }
}

/// A visitor at a table with a game.
struct Seated {
    club: Arc<Club>,
    number: u64,
    waker: Waker,
    session: Arc<Session>,
}

impl Seated {
    fn look<T>(&self, look: impl FnOnce(&Room, usize) -> T) -> Option<T> {
        let floor = self.club.floor();
        let room = floor.rooms.get(&self.number).filter(|_| !floor.closing)?;
        Some(look(room, room.place(&self.waker)?))
    }
}

impl Company for Seated {
    fn banner(&self) -> String {
        let banner = |room: &Room, place: usize| match &room.members[place] {
            _ if pages::is_owner(room, place) => format!(
                "hosting, {}",
                if self.club.invitation.open { "open to the network" } else { "loopback only" }
            ),
            member if member.seats.is_empty() => "watching".into(),
            member => format!("your code {}", member.code),
        };
        self.look(banner).unwrap_or_default()
    }

    fn notices(&self) -> Vec<String> {
        let notices = |room: &Room, place| {
            let hash = room.game.as_ref().map(|game| format!("Seed hash: {}", game.hash));
            pages::notices(&self.club, room, place).into_iter().chain(hash).collect()
        };
        self.look(notices).unwrap_or_default()
    }

    fn leads(&self) -> bool {
        self.look(|room, place| room.leader(&self.club.house) == place) == Some(true)
    }

    fn say(&self, words: &str) {
        say(&self.club, self.number, &self.waker, words);
    }

    fn remove(&self, name: &str) -> Result<(), Denial> {
        self.club
            .change(self.number, |room| room.remove(name, self.club.leading(room, &self.waker)?))
    }

    fn moved_on(&self) -> bool {
        self.look(|room, _| {
            room.game.as_ref().is_some_and(|game| Arc::ptr_eq(&game.session, &self.session))
        }) != Some(true)
    }
}
