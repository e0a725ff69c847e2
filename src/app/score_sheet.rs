//! A scorepad's sheet as a screen shows it: each seat's total, and the rounds near one of them.

use crate::record::{Record, SheetRow};
use crate::rules::{Game, Points, Score, Seat};

/// How many rounds are kept on either side of the one in view. No window is taller.
const ROUNDS_NEAR: u64 = 80;

pub(crate) struct ScoreSheet {
    /// In order round the table.
    pub columns: Vec<SeatColumn>,
    pub rows: Vec<SheetRow>,
    /// Whose turn it is. `None` if the game is over, or waits for a second player.
    pub up: Option<Seat>,
    pub target: Points,
}

pub(crate) struct SeatColumn {
    pub seat: Seat,
    pub name: String,
    pub total: Score,
    pub standing: Standing,
    pub is_leading: bool,
    /// `None` for a seat that cannot now win by its own play, or is the one to beat.
    pub to_go: Option<Points>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Playing,
    NotIn,
    /// With one or two farkles in a row, where the third costs points.
    Farkles(usize),
    SittingOut,
    Left,
    /// A latecomer who came after a win that a change has brought forward.
    SetAside,
    Won,
}

impl ScoreSheet {
    /// After the first `steps` steps. `focus` is the round in view, if that is not the last.
    pub fn new(record: &Record, steps: usize, focus: Option<u64>) -> Self {
        let view = record.history.view_at(steps);
        let game = view.game();
        let header = record.header.as_of(steps);
        let column = |seat| SeatColumn::new(game, seat, header.name(seat));
        let mut columns: Vec<SeatColumn> = game.scorepad().in_order().map(column).collect();
        if steps == record.steps().len() {
            let later_seats = Seat::all(usize::MAX).skip(columns.len());
            columns.extend(later_seats.map_while(|seat| {
                let name = header.name_even_if_set_aside(seat)?.into();
                Some(SeatColumn {
                    seat,
                    name,
                    total: 0,
                    standing: Standing::SetAside,
                    is_leading: false,
                    to_go: None,
                })
            }));
        }

        let round = focus.unwrap_or(game.round());
        let mut rows = record.sheet(steps, round.saturating_sub(ROUNDS_NEAR)..=round + ROUNDS_NEAR);
        // A row of noughts is shown only to someone who has gone up to change one.
        rows.retain(|row| focus == Some(0) || !row.is_blank_start());
        let is_in_play = game.winner().is_none() && !game.is_waiting();
        Self {
            columns,
            rows,
            up: is_in_play.then(|| game.seat()),
            target: game.rules().settings().target,
        }
    }
}

impl SeatColumn {
    fn new(game: &Game, seat: Seat, name: &str) -> Self {
        let pad = game.scorepad();
        let is_over = game.winner().is_some();
        let standing = if game.winner() == Some(seat) {
            Standing::Won
        } else if !pad.is_playing(seat) {
            Standing::Left
        } else if is_over {
            Standing::Playing
        } else if pad.is_sitting_out(seat) {
            Standing::SittingOut
        } else if pad.farkles(seat) > 0 {
            Standing::Farkles(pad.farkles(seat))
        } else if !pad.is_in(seat) && game.rules().settings().being_in_matters() {
            Standing::NotIn
        } else {
            Standing::Playing
        };
        let has_a_turn_left = pad.leader().is_none() || pad.is_owed_a_turn(seat);
        let is_leading = pad.leader().map_or(pad.highest().has(seat), |leader| leader == seat);
        Self {
            seat,
            name: name.into(),
            total: pad.score(seat),
            standing,
            is_leading: is_leading && !is_over,
            to_go: (!is_over && pad.is_playing(seat) && has_a_turn_left).then(|| game.to_go(seat)),
        }
    }
}
