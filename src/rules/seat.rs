//! Seats, and sets of them.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// The most seats at a table.
pub const MAX_SEATS: usize = 32;

/// A seat at the table, which stays the same for the whole game.
///
/// It indexes any slice or `Vec` that has an item for each seat. It does not say who plays next:
/// ask [`Scorepad::others`](super::Scorepad::others) for the order of play.
///
/// ```
/// use farkle::rules::Seat;
///
/// let names = ["Ann", "Bo"];
/// assert_eq!(names[Seat::new(1)], "Bo");
/// assert_eq!(Seat::FIRST.index(), 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Seat(u8);

impl Seat {
    /// The seat with index 0.
    pub const FIRST: Self = Self(0);
    /// The seat with index 1. Every game has at least these two.
    pub const SECOND: Self = Self(1);

    /// The seat with an index, counted from 0.
    ///
    /// # Panics
    /// If the index is not below [`MAX_SEATS`].
    pub const fn new(index: usize) -> Self {
        assert!(index < MAX_SEATS, "no table has so many seats");
        Self(index as u8)
    }

    /// The index, counted from 0. JSON output uses this.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat with a number counted from 1, as people and records give it. `None` if that is out of range.
    pub(crate) fn from_number(number: u64) -> Option<Self> {
        (1..=MAX_SEATS as u64).contains(&number).then(|| Self::new(number as usize - 1))
    }

    /// Its number, counted from 1.
    pub(crate) fn number(self) -> usize {
        self.index() + 1
    }

    /// The first `count` seats, by index, and at most [`MAX_SEATS`] of them.
    pub(crate) fn all(
        count: usize,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count.min(MAX_SEATS)).map(Self::new)
    }
}

/// Prints the index, counted from 0.
impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! index_by_seat {
    ($($list:ty),*) => {$(
        impl<T> Index<Seat> for $list {
            type Output = T;

            fn index(&self, seat: Seat) -> &T {
                &self[seat.index()]
            }
        }

        impl<T> IndexMut<Seat> for $list {
            fn index_mut(&mut self, seat: Seat) -> &mut T {
                &mut self[seat.index()]
            }
        }
    )*};
}

index_by_seat!([T], Vec<T>);

/// A set of seats, as one bit each. A hosted table's file stores this bit mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct SeatSet(u32);

impl SeatSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);

    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.0))
    }

    pub fn minus(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Its seats, by index.
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(MAX_SEATS).filter(move |seat| self.has(*seat))
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}
