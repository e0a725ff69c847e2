//! A handful of dice.

use std::fmt;

/// Up to six dice, in no order.
///
/// ```
/// use farkle::rules::Dice;
///
/// let dice: Dice = "5,1,5".parse()?;
/// assert_eq!(dice, Dice::new(&[1, 5, 5])?);
/// assert_eq!((dice.len(), dice.count(5)), (3, 2));
/// assert_eq!(dice.to_string(), "1 5 5");
/// # Ok::<(), farkle::rules::Refusal>(())
/// ```
// Four bits count each face and four more hold the total, so two handfuls combine by integer addition.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Dice(u32);

/// How many different handfuls there are.
pub(super) const HANDFULS: usize = 924;

/// Where the total is in a handful's bits.
const LEN_SHIFT: u32 = 24;
/// A handful's counts have two halves of this many bits: the low for faces 1 to 3, and the high for 4 to 6.
const HALF_BITS: u32 = 12;
const HALF_MASK: u32 = (1 << HALF_BITS) - 1;
/// How many different halves there are, and the bits of the largest: six dice of its highest face.
const HALVES: usize = 84;
const LARGEST_HALF: usize = 0x600;

/// Every handful, and two tables whose entries add up to a handful's index in that list.
struct HandfulIndex {
    all: [Dice; HANDFULS],
    by_high_half: [u16; LARGEST_HALF + 1],
    by_low_half: [u16; LARGEST_HALF + 1],
}

/// The low halves are sorted by number of dice, so those that fit beside any high half come first.
static INDEX: HandfulIndex = {
    // Each half's bits and its number of dice.
    let mut halves = [(0, 0); HALVES];
    let mut by_low_half = [0; LARGEST_HALF + 1];
    let mut found = 0;
    let mut size = 0;
    while size <= 6 {
        let mut bits = 0;
        while bits <= LARGEST_HALF as u32 {
            if (bits & 15) + (bits >> 4 & 15) + (bits >> 8) == size {
                halves[found] = (bits, size);
                by_low_half[bits as usize] = found as u16;
                found += 1;
            }
            bits += 1;
        }
        size += 1;
    }

    let mut all = [Dice::NONE; HANDFULS];
    let mut by_high_half = [0; LARGEST_HALF + 1];
    let mut next = 0;
    let mut high = 0;
    while high < HALVES {
        let (high_bits, high_size) = halves[high];
        by_high_half[high_bits as usize] = next as u16;
        let mut low = 0;
        while low < HALVES && high_size + halves[low].1 <= 6 {
            let (low_bits, low_size) = halves[low];
            all[next] =
                Dice((high_size + low_size) << LEN_SHIFT | high_bits << HALF_BITS | low_bits);
            next += 1;
            low += 1;
        }
        high += 1;
    }
    HandfulIndex { all, by_high_half, by_low_half }
};

impl Dice {
    /// No dice at all.
    pub const NONE: Self = Self(0);
    pub(crate) const RUN: Self = Self(0x0611_1111);

    /// `count` dice, at most six, that all show `face`.
    pub(crate) const fn alike(face: u8, count: usize) -> Self {
        Self(count as u32 * (1 << LEN_SHIFT | 1 << (4 * (face - 1))))
    }

    /// How many dice there are.
    pub fn len(self) -> usize {
        (self.0 >> LEN_SHIFT) as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many show `face`.
    pub fn count(self, face: u8) -> usize {
        if (1..=6).contains(&face) { (self.0 >> (4 * (face - 1)) & 15) as usize } else { 0 }
    }

    /// The faces, lowest first.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        (1..=6).flat_map(move |face| std::iter::repeat_n(face, self.count(face)))
    }

    /// Whether all of `part` is among these dice.
    pub fn contains(self, part: Self) -> bool {
        // The top bit of each count is spare. It is borrowed only where `part` has more of that face.
        const GUARDS: u32 = 0x0888_8888;
        ((self.0 | GUARDS) - part.0) & GUARDS == GUARDS
    }

    /// Each distinct throw of `count` dice, with how many of the 6^`count` ordered throws give it.
    pub fn throws(count: usize) -> impl Iterator<Item = (Self, u32)> {
        const FACTORIAL: [u32; 7] = [1, 1, 2, 6, 24, 120, 720];
        Self::all().filter(move |dice| dice.len() == count).map(move |dice| {
            (dice, (1..=6).fold(FACTORIAL[count], |ways, face| ways / FACTORIAL[dice.count(face)]))
        })
    }

    /// The chance that `holds` is true of a throw of `count` dice.
    pub(crate) fn chance(count: usize, holds: impl Fn(Self) -> bool) -> f64 {
        let ways = Self::throws(count).filter(|(throw, _)| holds(*throw)).map(|(_, ways)| ways);
        f64::from(ways.sum::<u32>()) / 6f64.powi(count as i32)
    }

    /// Both handfuls together, which must be six dice at most.
    pub(crate) const fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// What is left without `part`, which must be among these dice.
    pub(crate) fn minus(self, part: Self) -> Self {
        Self(self.0 - part.0)
    }

    /// The face shown, if these are six of a kind.
    pub(super) fn six_alike(self) -> Option<u8> {
        let face = (self.0.trailing_zeros() / 4 + 1) as u8;
        (self.count(face) == 6).then_some(face)
    }

    /// Every choice of one or more of these dice.
    pub(super) fn parts(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::NONE), move |&(mut part)| {
            for face in 1..=6 {
                if part.count(face) < self.count(face) {
                    return Some(part.plus(Self::alike(face, 1)));
                }
                part = part.minus(Self::alike(face, part.count(face)));
            }
            None
        })
        .skip(1)
    }

    /// Every handful, in the order of [`Self::index`]. A handful comes after all of its subsets.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        INDEX.all.iter().copied()
    }

    pub(super) fn index(self) -> usize {
        let high = (self.0 >> HALF_BITS & HALF_MASK) as usize;
        let low = (self.0 & HALF_MASK) as usize;
        usize::from(INDEX.by_high_half[high] + INDEX.by_low_half[low])
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text: String = self.faces().flat_map(|face| [char::from(b'0' + face), ' ']).collect();
        f.pad(text.trim_end())
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_handful_has_its_place_after_its_parts() {
        for (place, dice) in Dice::all().enumerate() {
            assert_eq!(dice.index(), place);
            let parts = Dice::all().filter(|part| dice.contains(*part)).count();
            assert_eq!(dice.parts().count() + 1, parts);
            assert!(dice.parts().all(|part| part.index() <= place));
        }
    }

    #[test]
    fn ways_add_up() {
        for count in 0..=6 {
            assert_eq!(
                Dice::throws(count).map(|throw| throw.1).sum::<u32>(),
                6u32.pow(count as u32)
            );
        }
    }
}
