//! A record on the table, stepped through in either direction.

use super::pager::Pager;
use super::screen::{Event, Screen};
use super::table::{Felt, Layout, Moment};
use super::theme::Ink;
use crate::console::{Action, Input};
use crate::record::Record;
use crate::rules::Move;
use crate::text::commas;

pub(super) fn run(screen: &mut Screen, record: &Record) {
    let (history, mut at) = (&record.history, 0);
    let last = history.len();
    let begins_turn = |at: &usize| history.view_at(*at).game().thrown().is_none();
    loop {
        screen.draw(|canvas| {
            let (moment, layout) =
                (Moment::new(record, at), Layout::new(canvas.area(), record.header.seats.len()));
            let status = format!("move {} of {}", commas(at as u64), commas(last as u64));
            layout.surroundings(canvas, &moment, (&status, Ink::Key), |_| "");
            let intent = history.steps().get(at).and_then(|step| match step.mv {
                Move::Roll(keep) | Move::Stay(keep) => Some(keep),
                _ => None,
            });
            Felt { intent, ..Felt::default() }.draw(canvas, layout.felt, layout.large, &moment);
            Layout::log(canvas, layout.log, &moment, [].iter());
            let quit = canvas.look.keys.letter(Action::Quit);
            let keys = [
                (canvas.pick("→", "Right").into(), "next", Some(Input::Right)),
                (canvas.pick("←", "Left").into(), "back", Some(Input::Left)),
                (canvas.pick("↓↑", "Down/Up").into(), "a turn", Some(Input::Down)),
                ("Home".into(), "start", Some(Input::Home)),
                ("End".into(), "end", Some(Input::End)),
                (quit.into(), "quit", Some(Input::Char(quit))),
            ];
            canvas.keys(layout.footer, &keys);
        });
        let input = match screen.next(None) {
            Event::Input(input) => input,
            Event::Changed => continue,
            Event::Gone => return,
        };
        at = match input {
            Input::Char(letter) if screen.look.keys.action(letter) == Some(Action::Quit) => return,
            Input::Esc => return,
            Input::Right | Input::Enter | Input::WheelDown | Input::Char(' ' | 'n') => at + 1,
            Input::Left | Input::Backspace | Input::WheelUp | Input::Char('b') => {
                at.saturating_sub(1)
            }
            Input::Down => (at + 1..last).find(begins_turn).unwrap_or(last),
            Input::Up => (0..at).rev().find(begins_turn).unwrap_or(0),
            Input::PageDown => at + (last / 20).max(10),
            Input::PageUp => at.saturating_sub((last / 20).max(10)),
            Input::Home => 0,
            Input::End => last,
            Input::Char('?') => {
                Pager::rules(&record.header).run(screen);
                at
            }
            _ => at,
        }
        .min(last);
    }
}
