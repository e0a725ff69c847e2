//! Where the panels go, at any size from 80x24 up.

use ratatui::layout::{Margin, Rect};

use super::{log, scorepad};
use crate::house;
use crate::record::{Header, History};
use crate::session::Note;
use crate::table::View;
use crate::text::width;
use crate::tui::canvas::{Canvas, indent, middle, split};
use crate::tui::theme::Ink;

/// A game after `at` of its steps.
pub(in crate::tui) struct Moment<'a> {
    pub header: &'a Header,
    pub history: &'a History,
    pub at: usize,
    pub view: View,
}

impl<'a> Moment<'a> {
    pub fn new(record: &'a crate::record::Record, at: usize) -> Self {
        Self {
            header: &record.header,
            history: &record.history,
            at,
            view: record.history.view_at(at),
        }
    }
}

pub(in crate::tui) struct Layout {
    title: Rect,
    pub felt: Rect,
    /// Whether the felt has room for large dice.
    pub large: bool,
    scores: Rect,
    /// The paper scorepad and the chart of the race, which a small window does without.
    paper: Option<Rect>,
    race: Option<Rect>,
    pub log: Rect,
    pub footer: Rect,
}

impl Layout {
    pub fn new(window: Rect, seats: usize) -> Self {
        let whole = middle(window, 200, u16::MAX);
        let (title, rest) = split(whole, 1);
        let (body, footer) = split(rest, usize::from(rest.height) - 1);
        let large = whole.width >= 132 && whole.height >= 36;
        let columns = if large { 95 } else { 56 + (whole.width - 80).min(22) / 3 };
        let (left, right) = (Rect { width: columns, ..body }, indent(body, columns.into()));
        let (felt, mut log) = split(left, if large { 22 } else { 16 });
        let (mut scores, mut paper, mut race) = (right, None, None);
        let listed = scorepad::rows(seats) + 2;
        if usize::from(right.height) >= listed + 16 && right.width >= 34 {
            let rest;
            (scores, rest) = split(right, listed);
            let has_paper = seats <= scorepad::paper_columns(right.width) && rest.height >= 20;
            let (upper, lower) = split(
                rest,
                if has_paper {
                    usize::from(rest.height - (rest.height * 2 / 5).max(10))
                } else {
                    0
                },
            );
            (paper, race) = (has_paper.then_some(upper), Some(split(lower, 24).0));
        } else if seats + 2 <= usize::from(felt.height) {
            (scores.height, log.width) = (felt.height, body.width);
        }
        Self {
            title,
            felt,
            large,
            scores,
            paper,
            race,
            log: log.inner(Margin::new(2, 0)),
            footer: indent(footer, 1),
        }
    }

    /// Draws all but the felt, the log and the keys. `status` goes in the top right corner.
    pub fn surroundings(
        &self,
        canvas: &mut Canvas,
        moment: &Moment,
        status: (&str, Ink),
        aside: impl Fn(usize) -> &'static str,
    ) {
        let rest = indent(canvas.text(indent(self.title, 1), "FARKLE", Ink::Big), 2);
        let rest = canvas.right(Rect { width: rest.width - 1, ..rest }, status.0, status.1);
        let summary = house::summary(&moment.header.rules);
        let brief = summary.rsplit_once(", ").map_or(&*summary, |parts| parts.0);
        canvas.text(
            rest,
            if width(&summary) < rest.width.into() { &summary } else { brief },
            Ink::Faint,
        );
        scorepad::list(canvas, self.scores, moment, aside);
        self.paper.into_iter().for_each(|area| scorepad::paper(canvas, area, moment));
        self.race.into_iter().for_each(|area| scorepad::race(canvas, area, moment));
    }

    /// Draws the end of the log in an area.
    pub fn log<'a>(
        canvas: &mut Canvas,
        area: Rect,
        moment: &Moment,
        notes: impl DoubleEndedIterator<Item = &'a Note>,
    ) {
        log::draw(canvas, area, moment, notes);
    }
}
