//! Who may connect, and whose code is right.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::club::Club;
use super::code::Print;
use super::visit::WRONG_CODE_DELAY;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub connections: usize,
    pub per_address: usize,
    pub tables: usize,
    pub login: Duration,
}

/// An address's guesses take turns through this. Each connection from it holds a clone.
type Queue = Arc<tokio::sync::Mutex<()>>;

pub(super) struct Door {
    pub limits: Limits,
    pub club: Arc<Club>,
    addresses: Mutex<HashMap<IpAddr, (usize, Queue)>>,
}

/// A connection's place in the counts, given back when it is dropped.
pub(super) struct Pass {
    pub door: Arc<Door>,
    pub address: IpAddr,
    queue: Queue,
}

/// What a right code is for.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Newcomer,
    Seat(Print),
}

/// One machine commonly has a whole IPv6 /64, so that counts as one address.
fn source(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Door {
    pub fn new(limits: Limits, club: Arc<Club>) -> Self {
        Self { limits, club, addresses: Mutex::default() }
    }

    /// A pass for a new connection, or the refusal.
    pub fn enter(self: &Arc<Self>, address: IpAddr) -> Result<Pass, String> {
        let mut addresses = self.addresses.lock().unwrap_or_else(PoisonError::into_inner);
        if addresses.values().map(|(count, _)| count).sum::<usize>() >= self.limits.connections {
            return Err(format!(
                "the server is full: its limit is {} connections",
                self.limits.connections
            ));
        }
        let (count, queue) = addresses.entry(source(address)).or_default();
        if *count >= self.limits.per_address {
            return Err(format!(
                "too many connections from your address: the limit is {}",
                self.limits.per_address
            ));
        }
        *count += 1;
        Ok(Pass { door: self.clone(), address, queue: queue.clone() })
    }
}

impl Pass {
    /// Checks a code. A wrong one holds up the address's next guess, right or wrong, so guessing
    /// on many connections at once, or hanging up on silence, is no faster.
    pub async fn check(&self, code: &str) -> Option<Entry> {
        let _turn = self.queue.lock().await;
        let (club, print) = (&self.door.club, Print::of(code));
        let (newcomer, seat) =
            (print.matches(&Print::of(&club.invitation.code)), club.find(&print));
        let entry = seat.map(|_| Entry::Seat(print)).or(newcomer.then_some(Entry::Newcomer));
        if entry.is_none() {
            club.log.event(&format!("{}: wrong code", self.address));
            tokio::time::sleep(WRONG_CODE_DELAY).await;
        }
        entry
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut addresses = self.door.addresses.lock().unwrap_or_else(PoisonError::into_inner);
        addresses.entry(source(self.address)).and_modify(|(count, _)| *count -= 1);
        addresses.retain(|_, (count, _)| *count > 0);
    }
}
