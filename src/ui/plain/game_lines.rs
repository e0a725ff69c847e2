//! Which of the lines that were typed ahead is taken next, in a live game.
//!
//! A move that is typed out of turn waits for the turn, and what follows it waits behind it, unless that is
//! talk or a question.

use super::dialogue::Dialogue;
use crate::app::Awaited;
use crate::text::parse_switch;

/// How a game stands for the person who is typing.
#[derive(Clone, Copy)]
pub(super) struct GameStatus {
    pub awaited: Awaited,
    /// Whether a person is typing, and not a script.
    pub is_attended: bool,
    pub is_hosted: bool,
    /// Whether a move may wait for the person's turn. If not, it is taken at once, and refused.
    pub holds_moves: bool,
    pub has_seat: bool,
    pub has_join_request: bool,
}

impl GameStatus {
    pub fn may_skip_solver(self) -> bool {
        self.awaited == Awaited::Solver && self.is_attended
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Empty,
    /// A move, or a line that cannot be read and may have been meant as one.
    Move,
    /// It leaves or ends the game, and so never jumps the queue.
    Last,
    Talk,
}

impl Dialogue {
    /// The next line that can be acted on. If there is none, it waits for something to happen.
    pub fn next_game_line(
        &mut self,
        game: GameStatus,
        kind_of: impl Fn(&str) -> LineKind,
    ) -> Option<String> {
        // A yes or a no answers a request to join only if it is first in the queue. Behind a forfeit it
        // answers that question.
        if let Some(line) = self.ahead.front_mut().filter(|_| game.has_join_request)
            && let Ok(yes) = parse_switch(line)
        {
            *line = if yes { "admit" } else { "refuse" }.into();
        }

        let lacks_players = game.awaited == Awaited::SecondPlayer;
        let needs_line = lacks_players || matches!(game.awaited, Awaited::Viewer | Awaited::Nobody);
        let takes_any = needs_line && !(lacks_players && game.is_hosted);
        let is_ready = |(at, line): (usize, &String)| {
            takes_any
                || match kind_of(line) {
                    LineKind::Empty => game.may_skip_solver() || game.is_hosted,
                    LineKind::Last => game.may_skip_solver() || (game.is_hosted && at == 0),
                    LineKind::Move => game.is_hosted && !(game.has_seat && game.holds_moves),
                    LineKind::Talk => game.is_hosted,
                }
        };
        if let Some(at) = self.ahead.iter().enumerate().position(is_ready) {
            return self.take_line(at);
        }
        let has_nothing_queued = game.is_hosted && game.has_seat && self.ahead.is_empty();
        self.gone |= self.ended && (needs_line || has_nothing_queued);
        self.wait(needs_line || game.is_hosted || game.may_skip_solver(), None);
        None
    }
}
