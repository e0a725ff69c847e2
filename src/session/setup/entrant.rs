//! The people and AIs who are to play a game.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::ai::Bot;
use crate::record::Occupant;
use crate::rules::Points;
use crate::text::{LONGEST_NUMBERED, capital, is_same};

/// Tells an entrant from every other, however they are moved or renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EntrantId(usize);

impl EntrantId {
    fn new() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// One seat of a game that is being set up.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub id: EntrantId,
    /// It gets a number when the game begins, if another seat has it too.
    pub name: String,
    /// `None` for a person.
    pub bot: Option<Bot>,
    /// The head start that they bring from the last game of a series.
    pub head_start: Option<Points>,
}

impl Entrant {
    pub fn person(name: impl Into<String>) -> Self {
        Self { id: EntrantId::new(), name: name.into(), bot: None, head_start: None }
    }

    /// An AI under its usual name.
    pub fn ai(bot: Bot) -> Self {
        let name = match bot {
            Bot::BuiltIn(kind) => capital(kind.word()),
            Bot::Exec(_) => "Bot".into(),
        };
        Self { bot: Some(bot), ..Self::person(name) }
    }

    pub fn is_person(&self) -> bool {
        self.bot.is_none()
    }

    pub fn is_person_called(&self, name: &str) -> bool {
        self.is_person() && is_same(&self.name, name)
    }

    /// As a record would have them, with a number after a name that one of the `others` has.
    pub fn occupant_among(&self, others: &[Occupant]) -> Occupant {
        let stem: String = self.name.chars().take(LONGEST_NUMBERED).collect();
        let mut name = self.name.clone();
        for number in 2.. {
            if others.iter().all(|other| !is_same(&other.name, &name)) {
                break;
            }
            name = format!("{} {number}", stem.trim_end());
        }
        Occupant { name, bot: self.bot.as_ref().map(|bot| bot.word().into()) }
    }
}

/// Puts people and AIs, as flags and the config list them, into the order of play. `bot_places` are the
/// AIs' places in it, counted from 0. Any other AIs sit after the people.
pub(crate) fn seated(people: Vec<String>, bots: Vec<Bot>, bot_places: &[usize]) -> Vec<Entrant> {
    let mut people = people.into_iter().map(Entrant::person);
    let mut bots = bots.into_iter().map(Entrant::ai);
    let next = |place| {
        if bot_places.contains(&place) {
            bots.next().or_else(|| people.next())
        } else {
            people.next().or_else(|| bots.next())
        }
    };
    (0..).map_while(next).collect()
}
