//! What is drawn over the table, or in the log's place.

use ratatui::layout::Rect;

use super::{Cover, Dialog, Layout, Moment, scorepad};
use crate::console::{Action, Input};
use crate::session::{Asking, Live, Question};
use crate::text::commas;
use crate::tui::canvas::{Canvas, indent, row, split};
use crate::tui::field;
use crate::tui::theme::Ink;

pub(super) type Key = (String, &'static str, Option<Input>);

pub(super) fn letter(letter: char, what: &'static str) -> Key {
    (letter.into(), what, Some(Input::Char(letter)))
}

fn escape(what: &'static str) -> Key {
    ("Esc".into(), what, Some(Input::Esc))
}

impl Cover {
    pub(super) fn draw(&mut self, canvas: &mut Canvas, live: &Live) {
        let steps = live.steps();
        let (page, footer) = split(canvas.area(), usize::from(canvas.area().height) - 1);
        let mut keys = vec![escape("back")];
        match self {
            Self::Page(pager) => return pager.draw(canvas),
            Self::Log(end) => {
                let at = end.unwrap_or(steps).min(steps);
                let title =
                    format!("Log, to move {} of {}", commas(at as u64), commas(steps as u64));
                let inside = canvas.panel(page, &title, Ink::Bold, Ink::Faint);
                Layout::log(canvas, inside, &Moment::new(live.record(), at), live.notes());
                keys.extend([
                    (canvas.pick("↑↓", "Up/Down").into(), "scroll", None),
                    ("PgUp PgDn Home End".into(), "jump", None),
                ]);
            }
            Self::Scores => {
                let (inside, moment) = (
                    canvas.panel(page, "Scorepad", Ink::Bold, Ink::Faint),
                    Moment::new(live.record(), steps),
                );
                let (seats, half) = (moment.header.seats.len(), inside.width / 2);
                let rows = if seats > inside.height.into() { seats.div_ceil(2) } else { seats };
                let mut ranked: Vec<usize> = (0..seats).collect();
                ranked
                    .sort_by_key(|seat| std::cmp::Reverse(live.game().scorepad().scores()[*seat]));
                for (place, seat) in ranked.into_iter().enumerate() {
                    let line = indent(row(inside, place % rows), place / rows * usize::from(half));
                    let line = canvas.text(line, &format!("{:>2} ", place + 1), Ink::Faint);
                    scorepad::entry(canvas, Rect { width: half - 5, ..line }, &moment, seat, "");
                }
            }
        }
        canvas.keys(indent(footer, 1), &keys);
    }
}

impl Dialog {
    /// Draws itself at the foot of the log's area. Returns the rows left above, and its keys.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, live: &Live) -> (Rect, Vec<Key>) {
        let (above, own) = split(
            area,
            usize::from(area.height)
                - if matches!(
                    self,
                    Self::Question(Asking { question: Question::Tutor { .. }, .. }, _)
                ) {
                    3
                } else {
                    1
                },
        );
        let enter = |what| ("Enter".into(), what, Some(Input::Enter));
        let keys = match self {
            Self::Question(asking, typed) => {
                let words = crate::words::question(live.game(), *asking);
                match asking.question {
                    Question::Forfeit | Question::RollAwayWin => {
                        canvas.text(own, &format!(" {words} "), Ink::Focus);
                        vec![letter('y', "yes"), letter('n', "no, play on")]
                    }
                    Question::Tutor { .. } => {
                        canvas.paragraph(split(own, 1).1, &words, Ink::Big);
                        vec![
                            letter('n', "think again"),
                            letter(canvas.look.keys.letter(Action::Hint), "see the hint"),
                            letter('y', "go on"),
                        ]
                    }
                    Question::Faces(_) => {
                        let rest = canvas.text(own, &words, Ink::Key);
                        field::draw(canvas, indent(rest, 1), &crate::console::Field::new(typed, 6));
                        vec![
                            ("1-6".into(), "a face", None),
                            ("Backspace".into(), "correct", Some(Input::Backspace)),
                            escape("cancel"),
                        ]
                    }
                }
            }
            Self::Chat(text) | Self::Remove(text) => {
                let rest = canvas.text(
                    own,
                    if matches!(self, Self::Chat(_)) {
                        "Say: "
                    } else {
                        "Remove which name or seat number? "
                    },
                    Ink::Key,
                );
                field::draw(canvas, rest, text);
                vec![enter("done"), escape("cancel")]
            }
        };
        (above, keys)
    }
}
