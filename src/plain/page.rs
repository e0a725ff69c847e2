//! A [`Page`] in the line mode. Only what has changed is said again.

use super::Plain;
use crate::session::{Page, Reply, Wish};
use crate::text::{list, quote};
use crate::words;

#[derive(Default)]
pub(super) struct Shown {
    page: Page,
    /// Whether the prompt has been answered since it was said.
    answered: bool,
}

pub(super) fn run(plain: &mut Plain, page: &Page) -> Reply {
    let Shown { page: old, answered } =
        std::mem::replace(&mut plain.shown, Shown { page: page.clone(), answered: false });
    let fresh = old.title != page.title;
    let mut lines: Vec<String> = fresh.then(|| page.title.clone()).into_iter().collect();
    lines.extend(
        page.lines
            .iter()
            .filter(|line| !line.is_empty() && (fresh || !old.lines.contains(line)))
            .cloned(),
    );
    // Talk scrolls: what is new follows the longest overlap with what was there.
    let overlap =
        (0..=page.talk.len()).rev().find(|len| !fresh && old.talk.ends_with(&page.talk[..*len]));
    lines.extend(page.talk[overlap.unwrap_or(0)..].iter().map(words::notice));
    let refusal = page.refusal.as_ref().filter(|_| answered);
    lines.extend(refusal.map(|reason| format!("No: {}.", words::denial(reason))));
    if fresh || refusal.is_some() || old.buttons != page.buttons {
        let words = page.buttons.iter().map(|button| {
            format!("{}{}", button.word, if button.asks.is_some() { " ..." } else { "" })
        });
        lines.push(page.question.map_or_else(
            || format!("Type {}.", list(&words.collect::<Vec<_>>(), "or")),
            String::from,
        ));
    }
    plain.say_all(lines);

    let keys = plain.keys;
    let button = |line: &str| {
        let word = line.split(' ').next().unwrap_or_default().to_lowercase();
        let word = if word == "say" { "chat".into() } else { word };
        page.buttons.iter().find(|button| button.word == word || word.chars().eq([button.key]))
    };
    // A script's moves wait for the game to begin.
    let is_move = |line: &str| {
        super::command::Command::parse(line, &keys).is_ok_and(|command| command.needs_turn())
    };
    let waits = |line: &String| page.question.is_none() && button(line).is_none() && is_move(line);
    let first_waits = plain.ahead.front().is_some_and(waits);
    let ready = |line: &String| {
        !first_waits || button(line).is_some_and(|button| button.wish != Wish::Quit)
    };
    let Some(at) = plain.ahead.iter().position(ready).filter(|_| !plain.gone) else {
        if plain.gone || (plain.ended && plain.ahead.is_empty()) {
            return Reply::Gone;
        }
        plain.wait(true);
        return Reply::Changed;
    };
    let Some(line) = plain.take_line(at, page.question.is_none()) else { return Reply::Changed };
    plain.shown.answered = true;
    match button(&line) {
        _ if page.question.is_some() => Reply::Chose(Wish::Answer, line),
        Some(button) => match (line.split_once(' '), button.asks) {
            (None, Some(question)) => {
                plain.ask(question).map_or(Reply::Gone, |answer| Reply::Chose(button.wish, answer))
            }
            (rest, _) => Reply::Chose(button.wish, rest.map_or("", |rest| rest.1).into()),
        },
        None => {
            plain.say_all(
                (!line.is_empty() && line != "help" && line != "?")
                    .then(|| format!("No: {} is no command here.", quote(&line))),
            );
            plain.say_all(page.buttons.iter().map(|button| match button.label == button.word {
                true => format!("{} ({}).", button.word, button.key),
                false => format!("{} ({}): {}.", button.word, button.key, button.label),
            }));
            plain.shown.answered = false;
            Reply::Changed
        }
    }
}
