//! A summary of a table, which can be read without taking the table's lock.

use std::time::Instant;

use super::member::MemberStatus;
use super::{Member, Room};
use crate::host::code::CodeHash;
use crate::text::is_same;

#[derive(Clone, Default)]
pub(in crate::host) struct Listing {
    pub number: u64,
    pub names: Vec<String>,
    pub away: Vec<String>,
    pub codes: Vec<CodeHash>,
    pub has_game: bool,
    /// The time from which a full server may close this table to make room for a new one. `None` while
    /// anyone is present.
    pub evictable_at: Option<Instant>,
    /// Whether a game is in progress and a member has lost their connection, so is likely to come back.
    pub is_awaited: bool,
}

impl Listing {
    /// Whether a member has this name.
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| is_same(own, name))
    }

    /// Whether a member who is away has this name.
    pub fn awaits(&self, name: &str) -> bool {
        self.away.iter().any(|own| is_same(own, name))
    }
}

impl Room {
    pub fn listing(&self) -> Listing {
        let evictable_at = |member: &Member| match member.status {
            MemberStatus::Here(_) => None,
            MemberStatus::Dropped(since) => Some(since + self.service.policy.absence_limits.away),
            MemberStatus::Quit(since) => Some(since),
        };
        let evictable_at: Option<Vec<Instant>> = self.members.iter().map(evictable_at).collect();
        Listing {
            number: self.number,
            names: self.members.iter().map(Member::name).collect(),
            away: self
                .members
                .iter()
                .filter(|member| !member.is_here())
                .map(Member::name)
                .collect(),
            codes: self.members.iter().flat_map(Member::codes).map(|code| code.hash).collect(),
            has_game: self.game.is_some(),
            evictable_at: evictable_at.into_iter().flatten().max(),
            is_awaited: self.is_playing() && self.members.iter().any(Member::has_dropped),
        }
    }
}
