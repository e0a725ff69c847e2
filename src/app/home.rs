//! What the first screen shows, in either front end.

use crate::ai::{Bot, Kind};
use crate::rules::Seat;
use crate::setup::GameSetup;
use crate::stats::{HeadToHead, PlayerId, Stats};
use crate::store::{Folders, Ledger};

/// Where a person goes from home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HomeChoice {
    Start,
    Resume,
    Daily,
    Learn,
    Practice,
    Card,
    Games,
    Stats,
    Host,
    Quit,
}

pub(crate) struct Home {
    /// The game that starts if the person presses Enter.
    pub setup: GameSetup,
    /// Whether the first person has never been asked their name.
    pub asks_name: bool,
    /// A one-line summary of the game that can be resumed, if there is one.
    pub unfinished: Option<String>,
    pub folders: Option<Folders>,
    /// Whether this build has a server.
    pub can_host: bool,
}

impl Home {
    pub fn offers(&self, choice: HomeChoice) -> bool {
        choice != HomeChoice::Host || self.can_host
    }
    /// Returns a closure that reads the statistics of every saved game. That is slow, so the first frame
    /// should not wait for it.
    pub fn stats_loader(&self) -> impl FnOnce() -> Stats + Send + use<> {
        let folders = self.folders.clone();
        move || {
            let ledger = folders.and_then(|folders| Ledger::counted(&folders).ok());
            ledger.map(|ledger| ledger.stats()).unwrap_or_default()
        }
    }

    /// The first person's wins and losses against each other seat in the setup, leaving out those with
    /// neither.
    pub fn head_to_heads(&self, stats: &Stats) -> Vec<HeadToHead> {
        let header = self.setup.header();
        let who = |seat| PlayerId::in_seat(&header, seat);
        let others = header.all_seats().skip(1).filter(|_| header.is_person(Seat::FIRST));
        let head_to_heads = others.map(|other| HeadToHead {
            opponent: header.name(other).into(),
            won: stats.wins(who(Seat::FIRST), who(other)),
            lost: stats.wins(who(other), who(Seat::FIRST)),
        });
        head_to_heads.filter(|head_to_head| head_to_head.won + head_to_head.lost > 0).collect()
    }

    /// The next stronger AI, if the only opponent is an AI that this person has beaten.
    pub fn next_opponent(&self, stats: &Stats) -> Option<Kind> {
        match (&self.setup.people[..], &self.setup.bots[..], &self.head_to_heads(stats)[..]) {
            ([_], [Bot::BuiltIn(kind)], [HeadToHead { won: 1.., .. }]) => kind.next(),
            _ => None,
        }
    }
}
