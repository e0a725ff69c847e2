//! A whole record.

use super::{BadRecord, read};
use super::{Header, History, step_lines};
use crate::gods::Verdict;
use crate::rules::{Dice, Game, Points};
use crate::table::Step;
use crate::text::{self, FileError};
use std::fs::File;
use std::path::Path;

const MAX_BYTES: u64 = 64 << 20;

/// A game's players and every step of it. See [the module](super) for an example.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) header: Header,
    pub(crate) history: History,
    /// A `keep` or a `pray` at the very end, which nothing followed.
    pub(super) unfinished: Option<Unfinished>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Unfinished {
    /// The decision's first line.
    pub line: usize,
    pub keep: Option<Dice>,
    pub verdict: Option<Verdict>,
}

impl Record {
    /// Reads a record's bytes, in UTF-8 or in UTF-16 with a byte order mark, and plays it through.
    pub fn parse(bytes: &[u8]) -> Result<Self, BadRecord> {
        read::parse(bytes)
    }

    /// The game after the last line.
    pub fn game(&self) -> &Game {
        self.history.game()
    }

    /// Every step, in order.
    pub fn steps(&self) -> &[Step] {
        self.history.steps()
    }

    /// The players' names, in seat order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.header.seats.iter().map(|seat| seat.name.as_str())
    }

    pub(crate) fn new(header: Header) -> Result<Self, String> {
        Ok(Self { history: History::new(header.start()?), header, unfinished: None })
    }

    /// Reads a file. An error names it.
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = read_bytes(&File::open(path).map_err(FileError::at(path))?, path)?;
        Self::parse(&bytes).map_err(|bad| FileError::new(path, bad))
    }

    /// The dice of a `keep` that ends the record.
    pub(crate) fn last_keep(&self) -> Option<Dice> {
        self.unfinished.and_then(|unfinished| unfinished.keep)
    }

    /// The pot, counting [`Self::last_keep`].
    pub(crate) fn pot(&self) -> Points {
        self.last_keep()
            .and_then(|keep| self.game().pot_after(keep).ok())
            .unwrap_or(self.game().pot())
    }

    /// The whole record as the program writes it. A hosted game's seed appears once it is over.
    pub(crate) fn text(&self) -> String {
        let steps = self.history.walk(0).map(|(view, step)| step_lines(view.game(), step));
        std::iter::once(self.header.lines()).chain(steps).chain(self.reveal()).collect()
    }

    /// The line that ends the record of a finished hosted game.
    pub(crate) fn reveal(&self) -> Option<String> {
        let due = self.header.hash.is_some() && self.game().winner().is_some();
        self.header.seed.filter(|_| due).map(|seed| format!("seed {seed}\n"))
    }
}

pub(super) fn read_bytes(file: &File, path: &Path) -> Result<Vec<u8>, FileError> {
    let bytes = text::read_bounded(file, MAX_BYTES).map_err(FileError::at(path))?;
    bytes.ok_or_else(|| {
        FileError::new(path, "a record holds at most 64 MiB, and this file is larger")
    })
}
