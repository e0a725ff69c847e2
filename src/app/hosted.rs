//! A hosted table as a front end sees it: commands to the server, the chat and the bell.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Right, Role};
use crate::record::PeopleChange;
use crate::rules::SeatSet;
use crate::session::{BellRequest, Notice};

/// How many lines of earlier chat a newcomer is shown.
const BACKLOG_LINES: usize = 30;

pub(crate) trait HostedTable: Send + Sync {
    /// `None` after this person has left this game, for example for a rematch.
    fn room_state(&self) -> Option<RoomState>;
    /// Lines about this table, such as how to join it and how to come back.
    fn notices(&self) -> Vec<String>;
    fn change_people(
        &self,
        change: PeopleChange,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>>;
    /// Runs a command for this person. `words` is its argument, and is empty if there is none.
    fn run(
        &self,
        command: HostAction,
        words: &str,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>>;
}

/// What a person can ask of a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostAction {
    /// Gives a name or a personal code, at the door.
    Introduce,
    Open,
    Join,
    Start,
    Add,
    Remove,
    Hints,
    /// Opens a menu that leads to `Rules`, `Target` and `Gods`.
    Setup,
    Rules,
    Target,
    Gods,
    Review,
    Record,
    Chat,
    Nudge,
    /// Accepts a join request. `Refuse` turns it down.
    Admit,
    Refuse,
    Again,
    Back,
    Quit,
}

impl HostAction {
    /// The right that it takes. Removing a person, or answering a request, may take another besides.
    pub fn right(self) -> Right {
        match self {
            Self::Start
            | Self::Add
            | Self::Remove
            | Self::Hints
            | Self::Setup
            | Self::Rules
            | Self::Target
            | Self::Gods => Right::RunTable,
            Self::Admit
            | Self::Refuse
            | Self::Introduce
            | Self::Open
            | Self::Join
            | Self::Review
            | Self::Record
            | Self::Chat
            | Self::Nudge
            | Self::Again
            | Self::Back
            | Self::Quit => Right::Talk,
        }
    }
}

/// What one person is shown of the room, alongside a game or a page.
#[derive(Clone, Debug, Default)]
pub(crate) struct RoomState {
    /// A short status for a corner of the screen, such as "watching".
    pub banner: String,
    pub role: Role,
    /// This person's own seats.
    pub own_seats: SeatSet,
    /// The seats that they may play. Whoever keeps a scorepad can write for anyone.
    pub seats: SeatSet,
    /// The names of those who are present and have no seat.
    pub watchers: Vec<String>,
    /// A notice that stays on screen for as long as it applies, such as a join request.
    pub pinned: Option<Notice>,
    pub chat_log: ChatLog,
    /// The latest reason to ring this person's bell.
    pub call: Option<BellRequest>,
}

impl RoomState {
    pub fn may(&self, right: Right) -> bool {
        self.role.may(right)
    }

    /// Whether the pinned notice is a join request, which this person can answer.
    pub fn has_join_request(&self) -> bool {
        use Notice::{AsksForSeat, AsksToJoin};
        matches!(self.pinned, Some(AsksForSeat(_) | AsksToJoin(_)))
    }
}

/// The latest lines of chat at one table or in the lobby, oldest first. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChatLog(Arc<VecDeque<Arc<Notice>>>);

/// The last line of a `ChatLog` that someone has been shown.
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

    /// The lines after `bookmark`, which is then moved to the end. If the bookmark is new, or its line has
    /// been dropped, gives the last `BACKLOG_LINES` lines.
    pub fn since(&self, bookmark: &mut Bookmark) -> impl Iterator<Item = &Notice> + use<'_> {
        let mark = std::mem::replace(&mut bookmark.0, self.0.back().cloned());
        let heard = mark.and_then(|mark| self.0.iter().rposition(|line| Arc::ptr_eq(line, &mark)));
        self.lines().skip(heard.map_or(self.0.len().saturating_sub(BACKLOG_LINES), |at| at + 1))
    }
}
