//! Who may connect, and whose code is right.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::budget::Budget;
use crate::host::code::{CodeHash, WRONG_CODE_DELAY};
use crate::host::registry::Registry;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub connections: usize,
    pub per_address: usize,
    pub login: Duration,
    /// How long a guest may go without reading what is sent.
    pub stall: Duration,
}

/// An address may give this many wrong codes in a burst, and after that one a second.
const WRONG_CODES: usize = 16;

/// An address's remaining budget of wrong codes. Its connections share it, and take turns through the lock.
type Guesses = Arc<tokio::sync::Mutex<Budget>>;

pub(in crate::host) struct Admission {
    pub limits: Limits,
    pub registry: Arc<Registry>,
    addresses: Mutex<HashMap<IpAddr, (usize, Guesses)>>,
}

/// Counts one connection against the limits, until it is dropped.
pub(in crate::host) struct Ticket {
    pub admission: Arc<Admission>,
    pub address: IpAddr,
    guesses: Guesses,
}

/// Which kind of correct code was given: the server's, or a personal one.
#[derive(Clone, Copy)]
pub(in crate::host) enum Entrant {
    Newcomer,
    Returning(CodeHash),
}

/// One machine commonly has a whole IPv6 /64, so that counts as one address.
fn source(address: IpAddr) -> IpAddr {
    const NETWORK_BITS: u128 = u128::MAX << 64;
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & NETWORK_BITS).into(),
        address => address,
    }
}

/// Each variant holds the limit that was reached.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(in crate::host) enum TooManyConnections {
    #[error("the server is full: its limit is {}", crate::text::count(*.0, "connection", "connections"))]
    InAll(usize),
    #[error("too many connections from your address: the limit is {0}")]
    FromAddress(usize),
}

impl Admission {
    pub fn new(limits: Limits, registry: Arc<Registry>) -> Self {
        Self { limits, registry, addresses: Mutex::default() }
    }

    /// Waits until every client has hung up, as each does once it has its goodbye.
    pub async fn all_gone(&self) {
        const POLL: Duration = Duration::from_millis(10);
        while self.addresses.lock().values().any(|(count, _)| *count > 0) {
            tokio::time::sleep(POLL).await;
        }
    }

    /// A ticket for a new connection, or the refusal.
    pub fn enter(self: &Arc<Self>, address: IpAddr) -> Result<Ticket, TooManyConnections> {
        let mut addresses = self.addresses.lock();
        if addresses.values().map(|(count, _)| count).sum::<usize>() >= self.limits.connections {
            return Err(TooManyConnections::InAll(self.limits.connections));
        }
        let fresh = || (0, Guesses::new(Budget::new(WRONG_CODES, 1).into()));
        let (count, guesses) = addresses.entry(source(address)).or_insert_with(fresh);
        if *count >= self.limits.per_address {
            return Err(TooManyConnections::FromAddress(self.limits.per_address));
        }
        *count += 1;
        Ok(Ticket { admission: self.clone(), address, guesses: guesses.clone() })
    }
}

impl Ticket {
    /// Checks a code, and returns `None` if it is wrong. An address that is out of guesses waits before any
    /// code is checked, right or wrong. So an attacker gains nothing by guessing on many connections at
    /// once, or by hanging up when the answer is slow.
    pub async fn check(&self, code: &str) -> Option<Entrant> {
        let mut guesses = self.guesses.lock().await;
        if let Some(debt) = guesses.spend(0) {
            tokio::time::sleep(debt).await;
        }
        let registry = &self.admission.registry;
        let hash = CodeHash::of(code);
        let newcomer = hash.matches(&CodeHash::of(&registry.service.invitation.code));
        let seat = registry.find(&hash);
        let entry = if seat.is_some() {
            Some(Entrant::Returning(hash))
        } else {
            newcomer.then_some(Entrant::Newcomer)
        };
        if entry.is_none() {
            registry.service.log.repeatable(&format!("{}: wrong code", self.address));
            guesses.spend(1);
            drop(guesses);
            tokio::time::sleep(WRONG_CODE_DELAY).await;
        }
        entry
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut addresses = self.admission.addresses.lock();
        if let Some((count, _)) = addresses.get_mut(&source(self.address)) {
            *count -= 1;
        }
        addresses.retain(|_, (count, guesses)| {
            *count > 0 || !guesses.try_lock().is_ok_and(|mut left| left.is_full())
        });
    }
}
