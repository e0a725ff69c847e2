//! The scores as they stand: a list with bars, or in a small window one line.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::gods::prayer_marks;
use super::stage::Stage;
use crate::app::cells::{fit, width};
use crate::app::{Input, words};
use crate::record::{MomentKind, within_a_turn};
use crate::rules::{Points, Score, Seat};
use crate::table::PRAYERS_EACH;
use crate::text::commas;
use crate::ui::tui::area::{foot, indent, row, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::theme::TextRole;

pub(super) struct ScoreList<'a> {
    pub stage: &'a Stage<'a>,
    /// What staying would add to the score of the seat to act.
    pub at_stake: Points,
    /// The viewer's seat, if they have just one.
    pub own: Option<Seat>,
    /// A word for a seat whose player is not here.
    pub absence: &'a dyn Fn(Seat) -> Option<String>,
}

impl ScoreList<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.button(area, Input::Tab);
        if area.height <= 2 {
            return self.strip(canvas, area);
        }
        let (heading, rest) = split(area, 1);
        let seats = self.stage.header().seats.len();
        let height = usize::from(rest.height);
        let round =
            self.stage.playing().map_or(self.stage.game(), |moment| moment.before.game()).round();
        canvas.text(heading, if seats > height { "Tab: all" } else { "Scorepad" }, TextRole::Bold);
        canvas.right(heading, &format!("round {}", commas(round)), TextRole::Faint);
        let shown = self.shown(height);
        let each = (height / shown.len()).min(3);
        let rest = split(rest, usize::from(each * shown.len() < height)).1;
        for (place, seat) in shown.into_iter().enumerate() {
            self.entry(canvas, split(split(rest, place * each).1, each).0, seat);
        }
    }

    /// Every seat, or else the one to play, the viewer's own, the leader, and those about to play.
    fn shown(&self, most: usize) -> Vec<Seat> {
        let pad = self.stage.game().scorepad();
        let mut seats: Vec<Seat> = pad.in_order().collect();
        if seats.len() <= most {
            return seats;
        }
        let up = self.stage.seat();
        let place = seats.iter().position(|seat| *seat == up).unwrap_or(0);
        // A long list begins with the seat that has just played.
        let first = (place + seats.len() - usize::from(most > 4)) % seats.len();
        seats.rotate_left(first);
        let leader = seats
            .iter()
            .copied()
            .max_by_key(|seat| pad.score(*seat))
            .filter(|seat| pad.score(*seat) > 0);
        let by_need =
            [Some(up), self.own, leader].into_iter().flatten().chain(seats.iter().copied());
        let kept: Vec<Seat> = by_need.unique().take(most).collect();
        seats.retain(|seat| kept.contains(seat));
        seats
    }

    fn strip(&self, canvas: &mut Canvas, mut area: Rect) {
        /// The least columns for a name and its score.
        const ENTRY: u16 = 12;
        let entry = if self.stage.header().gods { ENTRY + PRAYERS_EACH as u16 } else { ENTRY };
        let shown = self.shown(usize::from(area.width / entry * area.height.max(1)));
        let hidden = self.stage.game().scorepad().scores().len() - shown.len();
        if hidden > 0 {
            area.width = canvas.right(foot(area, 1).1, &format!(" +{hidden}"), TextRole::Key).width;
        }
        let across = shown.len().div_ceil(usize::from(area.height).max(1));
        let room = usize::from(area.width) / across;
        for (place, seat) in shown.into_iter().enumerate() {
            let score = commas(self.stage.score(seat));
            let up = seat == self.stage.seat();
            let marks = prayer_marks(canvas, self.stage.view.prayers_left(seat), false);
            let name = fit(
                self.stage.header().name(seat),
                room.saturating_sub(score.len() + width(&marks) + 2),
            );
            let cell = indent(row(area, place / across), place % across * room);
            let rest = canvas.text(
                cell,
                if up { canvas.pick("▸", ">") } else { " " },
                TextRole::Seat(seat),
            );
            let rest = canvas.text(rest, &name, TextRole::Seat(seat));
            let rest = canvas.text(rest, &marks, TextRole::Gods);
            canvas.text(indent(rest, 1), &score, TextRole::Bold);
        }
    }

    /// One seat, in one to three rows: its name and score, its bar with its status, and a gap.
    pub fn entry(&self, canvas: &mut Canvas, area: Rect, seat: Seat) {
        let up = seat == self.stage.seat();
        let score = self.stage.score(seat);
        let status = self.status(seat);
        canvas.text(area, if up { canvas.pick("▸", ">") } else { "" }, TextRole::Seat(seat));
        let area = indent(area, 2);
        let mut rest = canvas.right(row(area, 0), &format!(" {}", commas(score)), TextRole::Bold);
        self.bar(canvas, row(area, 1), seat, if up { self.at_stake } else { 0 });
        match (status, area.height) {
            (Some((words, role)), 2..) => {
                canvas.right(row(area, 1), &format!(" {words}"), role);
            }
            (Some((words, role)), _) if width(&words) + 7 <= rest.width.into() => {
                rest = canvas.right(rest, &format!(" {words}"), role);
            }
            _ => {}
        }
        let marks = if self.stage.header().gods {
            format!(" {}", prayer_marks(canvas, self.stage.view.prayers_left(seat), true))
        } else {
            String::new()
        };
        let name = fit(
            self.stage.header().name(seat),
            usize::from(rest.width).saturating_sub(width(&marks)),
        );
        let rest = canvas.text(rest, &name, TextRole::Seat(seat));
        canvas.text(rest, &marks, TextRole::Gods);
    }

    fn status(&self, seat: Seat) -> Option<(String, TextRole)> {
        let stage = self.stage;
        let game = self.stage.game();
        let history = &stage.record.history;
        let now = game.scorepad().score(seat);
        let changed = stage.result().filter(|moment| moment.kind != MomentKind::Reset);
        let before = changed.map_or(now, |moment| moment.before.game().scorepad().score(seat));
        // What a reset took stays in sight until the seat has had a turn since.
        let seats = stage.header().seats.len() as u64;
        let reset = history
            .last_reset_since(game.round().saturating_sub(2), stage.steps)
            .map(|step| history.view_at(step));
        let was = reset.filter(|view| now == 0 && game.turns() <= view.game().turns() + seats);
        let was = was.map(|view| view.game().scorepad().score(seat)).filter(|was| *was != 0);
        Some(match ((self.absence)(seat), within_a_turn(game, seat), was) {
            _ if now > before => (format!("+{}", commas(now - before)), TextRole::Good),
            _ if now < before => (format!("-{}", commas(before - now)), TextRole::Bad),
            (Some(absence), ..) if game.scorepad().is_playing(seat) => (absence, TextRole::Bad),
            (_, Some(needed), _) => (format!("needs {}!", commas(needed)), TextRole::Big),
            (.., Some(was)) if game.scorepad().is_playing(seat) => {
                (format!("was {}", commas(was)), TextRole::Bad)
            }
            _ => (words::status(game, seat)?.into(), TextRole::Faint),
        })
    }

    /// The way to the target: what is banked, and then the stretch that staying would add.
    fn bar(&self, canvas: &mut Canvas, area: Rect, seat: Seat, more: Points) {
        let target = self.stage.header().rules.settings().target;
        let score = self.stage.score(seat);
        let cells = |score: Score| {
            (score.max(0).unsigned_abs().min(target) * Points::from(area.width)).div_ceil(target)
                as usize
        };
        let reach = cells(score.saturating_add_unsigned(more))
            .max(cells(score) + usize::from(more > 0))
            .min(area.width.into());
        let [rest, stretch, banked] = canvas.pick(["·", "═", "━"], [".", "+", "="]);
        canvas.text(area, &rest.repeat(area.width.into()), TextRole::Faint);
        canvas.text(area, &stretch.repeat(reach), TextRole::Big);
        canvas.text(area, &banked.repeat(cells(score)), TextRole::Seat(seat));
    }
}
