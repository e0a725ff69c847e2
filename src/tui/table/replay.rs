//! A record on the table, stepped through in either direction.

use super::ending::Ending;
use super::layout::Below;
use super::scorepad::Scorepad;
use super::{Felt, Layout, Phase, Stage, log, surround};
use crate::console::{Action, Input};
use crate::house;
use crate::record::Record;
use crate::session::{Intent, Series};
use crate::text::commas;
use crate::tui::canvas::{Canvas, Key};
use crate::tui::pager::Pager;
use crate::tui::screen::Screen;
use crate::tui::theme::Ink;

pub(in crate::tui) fn run(screen: &mut Screen, record: &Record) {
    let (history, last) = (&record.history, record.history.len());
    let ending = Ending::won(record, &Series::default(), &[]);
    let begins_turn = |at: &usize| history.view_at(*at).game().thrown().is_none();
    let paint = |at: &mut usize, canvas: &mut Canvas| {
        draw(canvas, record, *at, ending.as_ref().filter(|_| *at == last))
    };
    screen.run(&mut 0, paint, |at, screen, input| {
        *at = match input {
            _ if input.letter().and_then(|letter| screen.look.keys.action(letter))
                == Some(Action::Quit) =>
            {
                return Some(());
            }
            Input::Esc => return Some(()),
            Input::Right | Input::Enter | Input::WheelDown | Input::Char(' ' | 'n') => *at + 1,
            Input::Left | Input::Backspace | Input::WheelUp | Input::Char('b') => {
                at.saturating_sub(1)
            }
            Input::Down => (*at + 1..last).find(begins_turn).unwrap_or(last),
            Input::Up => (0..*at).rev().find(begins_turn).unwrap_or(0),
            Input::PageDown => *at + (last / 20).max(10),
            Input::PageUp => at.saturating_sub((last / 20).max(10)),
            Input::Home => 0,
            Input::End => last,
            Input::Char('?') => {
                Pager::rules(&record.header).run(screen);
                *at
            }
            _ => *at,
        }
        .min(last);
        None
    });
}

fn draw(canvas: &mut Canvas, record: &Record, at: usize, ending: Option<&Ending>) {
    let mut stage = Stage::new(record, at);
    // A step that settled something stands as its result. Any other shows what was done next.
    if ending.is_none() && stage.last.as_ref().is_some_and(|last| !last.is_open()) {
        stage.phase = Phase::Result;
    }
    let layout = Layout::new(
        canvas,
        &record.header,
        if ending.is_some() { Below::Story } else { Below::Log },
    );
    let status = (
        format!("move {} of {}", commas(at as u64), commas(record.steps().len() as u64)),
        Ink::Key,
    );
    let intent =
        record.steps().get(at).map(|step| Intent { decision: step.decision(), settled: true });
    let felt = Felt {
        intent,
        ending,
        corner: Some(status.clone()).filter(|_| layout.title.is_empty()),
        ..Felt::default()
    };
    felt.draw(canvas, &layout, &stage);
    let scores = Scorepad { stage: &stage, at_stake: felt.at_stake(&stage), absence: &|_| None };
    surround::draw(canvas, &layout, &scores, &house::summary(&record.header.rules), &status);
    log::full(canvas, layout.log, &stage, &[]);
    let keys = [
        Key::new(canvas.pick("→", "Right"), "next", Input::Right),
        Key::new(canvas.pick("←", "Left"), "back", Input::Left),
        Key::new(canvas.pick("↓↑", "Down/Up"), "a turn", Input::Down),
        Key::new("Home", "start", Input::Home),
        Key::new("End", "end", Input::End),
        Key::esc("close"),
    ];
    canvas.keys(layout.footer, &keys);
}
