//! A [`Page`] on the full screen.

use super::canvas::{Canvas, indent, middle, row, split};
use super::field;
use super::screen::{Event, Screen};
use super::theme::Ink;
use crate::console::{Field, Input};
use crate::session::{Page, Reply, Wish};
use crate::text::{MAX_CHAT, capital, wrap};
use crate::words;

/// An answer being typed: the wish that it goes with, the question, and the text so far.
#[derive(Default)]
pub(super) struct Typing {
    answer: Option<(Wish, &'static str, Field)>,
    /// How far a long page is scrolled.
    top: usize,
}

pub(super) fn run(screen: &mut Screen, typing: &mut Typing, page: &Page) -> Reply {
    typing.answer.take_if(|(wish, ..)| {
        page.question.is_none() && page.buttons.iter().all(|button| button.wish != *wish)
    });
    loop {
        if let Some(question) = page.question {
            typing.answer.get_or_insert((Wish::Answer, question, Field::new("", MAX_CHAT)));
        }
        screen.draw(|canvas| draw(canvas, typing, page));
        let input = match screen.next(None) {
            Event::Input(input) => input,
            Event::Changed => return Reply::Changed,
            Event::Gone => return Reply::Gone,
        };
        match (typing.answer.take(), input) {
            (Some((wish, _, text)), Input::Enter) => return Reply::Chose(wish, text.text().into()),
            (Some(_), Input::Esc) => {}
            (Some((wish, question, mut text)), _) => {
                text.edit(input);
                typing.answer = Some((wish, question, text));
            }
            (None, Input::Up | Input::WheelUp) => typing.top = typing.top.saturating_sub(1),
            (None, Input::Down | Input::WheelDown) => typing.top += 1,
            (None, _) => match page
                .buttons
                .iter()
                .find(|button| Input::Char(button.key) == input)
                .map(|button| (button.wish, button.asks))
            {
                Some((wish, Some(question))) => {
                    typing.answer = Some((wish, question, Field::new("", MAX_CHAT)))
                }
                Some((wish, None)) => return Reply::Chose(wish, String::new()),
                None => {}
            },
        }
    }
}

fn draw(canvas: &mut Canvas, typing: &mut Typing, page: &Page) {
    let whole = middle(canvas.area(), 100, 36);
    let (body, foot) = split(whole, usize::from(whole.height) - 1);
    let inside = canvas.panel(body, &page.title, Ink::Big, Ink::Faint);
    let wrapped = |lines: &[String]| {
        lines.iter().flat_map(|line| wrap(line, inside.width.into())).collect::<Vec<_>>()
    };
    let (lines, talk) =
        (wrapped(&page.lines), wrapped(&page.talk.iter().map(words::notice).collect::<Vec<_>>()));
    let (text, rest) = split(inside, lines.len().min(usize::from(inside.height) - 6));
    typing.top = typing.top.min(lines.len() - usize::from(text.height));
    for (index, line) in lines[typing.top..].iter().enumerate() {
        canvas.text(
            row(text, index),
            line,
            if line.starts_with("  ") { Ink::Bold } else { Ink::Plain },
        );
    }
    if lines.len() > typing.top + usize::from(text.height) {
        canvas.text(rest, canvas.pick("↓ more", "Down: more"), Ink::Key);
    }
    let (chat, entry) = split(
        split(rest, 1).1,
        if page.question.is_some() { 0 } else { usize::from(rest.height) - 3 },
    );
    for (index, line) in talk[talk.len().saturating_sub(chat.height.into())..].iter().enumerate() {
        canvas.text(row(chat, index), line, Ink::Faint);
    }
    if let Some(reason) = &page.refusal {
        canvas.text(row(entry, 1), &format!("{}.", capital(&words::denial(reason))), Ink::Bad);
    }
    let keys: Vec<_> = match &typing.answer {
        Some((_, question, text)) => {
            let rest = canvas.text(entry, question, Ink::Key);
            field::draw(canvas, indent(rest, 1), text);
            let leave = if page.question.is_some() {
                ("Ctrl-C".into(), "leave", None)
            } else {
                ("Esc".into(), "cancel", Some(Input::Esc))
            };
            vec![("Enter".into(), "done", Some(Input::Enter)), leave]
        }
        None => page
            .buttons
            .iter()
            .map(|button| (button.key.into(), button.label, Some(Input::Char(button.key))))
            .collect(),
    };
    canvas.keys(indent(foot, 1), &keys);
}
