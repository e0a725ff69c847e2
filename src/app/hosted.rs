//! The other people at a hosted table, as one of them meets them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use crate::session::Notice;

/// How many lines of talk a newcomer is told.
const RECALLED: usize = 30;

pub(crate) trait HostedTable: Send + Sync {
    /// `None` once this game is no longer the place for this person, as after a call for a rematch.
    fn room_state(&self) -> Option<RoomState>;
    /// What to know about this table: how to join it, and how to come back.
    fn notices(&self) -> Vec<String>;
    /// Does what a person asks, with any words that it needs.
    fn run(
        &self,
        command: HostCommand,
        words: &str,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>>;
}

/// What a person can ask of a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostCommand {
    /// A page's own question is answered.
    Answer,
    Open,
    Join,
    Start,
    Add,
    Remove,
    Hints,
    /// To be asked for the next three.
    Setup,
    Rules,
    Target,
    Gods,
    Review,
    Record,
    Chat,
    Nudge,
    /// The two answers to a knock.
    Admit,
    Refuse,
    Again,
    Back,
    Quit,
}

/// What goes on round a game or a page, for one person.
#[derive(Clone, Debug, Default)]
pub(crate) struct RoomState {
    /// A few words for a corner.
    pub banner: String,
    /// Whether this person runs the table.
    pub leads: bool,
    /// A line to keep in sight.
    pub pinned: Option<Notice>,
    pub talk: ChatLog,
    pub call: Option<BellRequest>,
}

impl RoomState {
    /// Whether the pinned line is someone's asking to come in, which this person is to answer.
    pub fn has_join_request(&self) -> bool {
        use Notice::*;
        matches!(self.pinned, Some(AsksForSeat(_) | AsksToJoin(_)))
    }
}

/// Something that is worth ringing a person for.
#[derive(Clone, Debug)]
pub(crate) struct BellRequest {
    pub at: Instant,
    pub notice: Notice,
}

/// The latest lines said in one place, oldest first. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChatLog(Arc<VecDeque<Arc<Notice>>>);

/// How far someone has heard some talk.
#[derive(Default)]
pub(crate) struct Bookmark(Option<Arc<Notice>>);

impl ChatLog {
    pub fn push(&mut self, line: Notice) {
        const KEPT: usize = 200;
        let lines = Arc::make_mut(&mut self.0);
        lines.push_back(line.into());
        lines.drain(..lines.len().saturating_sub(KEPT));
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Notice> {
        self.0.iter().map(|line| &**line)
    }

    /// The lines after a bookmark, which then moves to the end.
    pub fn since(&self, bookmark: &mut Bookmark) -> impl Iterator<Item = &Notice> + use<'_> {
        let mark = std::mem::replace(&mut bookmark.0, self.0.back().cloned());
        let heard = mark.and_then(|mark| self.0.iter().rposition(|line| Arc::ptr_eq(line, &mark)));
        self.lines().skip(heard.map_or(self.0.len().saturating_sub(RECALLED), |at| at + 1))
    }
}
