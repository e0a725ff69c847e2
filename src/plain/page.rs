//! A [`HostPage`] in the line mode. Only what has changed is said again.

use super::Plain;
use super::command::Command;
use crate::app::{BlockingFrontEnd, Button, HostCommand, HostPage, PageReply};
use crate::coach::AnalysisView;
use crate::text::{list, quote};

const ALIASES: [(&str, &str); 3] = [("say", "chat"), ("yes", "admit"), ("no", "refuse")];

#[derive(Default)]
pub(super) struct SaidPage {
    page: HostPage,
    /// Whether the prompt has been answered since it was said.
    answered: bool,
}

pub(super) fn run(plain: &mut Plain, page: &HostPage) -> PageReply {
    let SaidPage { page: old, answered } =
        std::mem::replace(&mut plain.shown, SaidPage { page: page.clone(), answered: false });
    let fresh = old.title != page.title;
    let mut lines: Vec<String> = fresh.then(|| page.title.clone()).into_iter().collect();
    lines.extend(
        page.lines
            .iter()
            .filter(|line| !line.is_empty() && (fresh || !old.lines.contains(line)))
            .cloned(),
    );
    lines.extend(plain.news_of_room(&page.room_state));
    let refusal = page.refusal.as_ref().filter(|_| answered || old.refusal != page.refusal);
    lines.extend(refusal.map(super::no));
    if fresh
        || refusal.is_some()
        || !old
            .buttons
            .iter()
            .map(|button| button.command)
            .eq(page.buttons.iter().map(|button| button.command))
    {
        let words = page.buttons.iter().filter_map(|button| {
            Some(format!("{}{}", button.word?, if button.asks.is_some() { " ..." } else { "" }))
        });
        lines.push(page.question.map_or_else(
            || format!("Type {}.", list(&words.collect::<Vec<_>>(), "or")),
            String::from,
        ));
    }
    plain.say_all(lines);
    plain.alert(page.room_state.call.clone(), false);

    let keys = plain.keys;
    // A script's moves wait for the game to begin.
    let is_move =
        |line: &str| Command::parse(line, &keys).is_ok_and(|command| command.needs_turn());
    let button = |line: &str| {
        let word = line.split(' ').next().unwrap_or_default().to_lowercase();
        let word = ALIASES.iter().find(|alias| alias.0 == word).map_or(&*word, |alias| alias.1);
        let mut buttons = page.buttons.iter().filter(|button| button.word.is_some());
        buttons.find(|button| match button.key {
            Some(key) => button.word == Some(word) || word.chars().eq([key]),
            None => button.word == Some(word) && !is_move(line),
        })
    };
    // In a lobby, a number alone is a table to join.
    let is_table =
        |line: &str| page.button(HostCommand::Join).is_some() && line.parse::<u64>().is_ok();
    let waits = |line: &String| {
        page.question.is_none() && button(line).is_none() && !is_table(line) && is_move(line)
    };
    let first_waits = plain.ahead.front().is_some_and(waits);
    let ready = |line: &String| {
        !first_waits || button(line).is_some_and(|button| button.command != HostCommand::Quit)
    };
    let Some(at) = plain.ahead.iter().position(ready).filter(|_| !plain.gone) else {
        if plain.gone || (plain.ended && plain.ahead.is_empty()) {
            return PageReply::Gone;
        }
        plain.wait(true, page.timeout);
        return PageReply::Changed;
    };
    let Some(line) = plain.take_line(at) else { return PageReply::Changed };
    plain.shown.answered = true;
    match (button(&line), line.split_once(' '), &page.last_game) {
        _ if page.question.is_some() => return PageReply::Chose(HostCommand::Answer, line),
        _ if is_table(&line) => return PageReply::Chose(HostCommand::Join, line),
        (Some(Button { command: HostCommand::Review, .. }), _, Some(game)) => {
            _ = plain.analysis(game, AnalysisView::Review)
        }
        (Some(Button { command: HostCommand::Record, .. }), _, Some(game)) => {
            plain.say_all(game.record.to_string().lines())
        }
        (Some(Button { command, key: Some(_), asks: Some(question), .. }), None, _) => {
            return plain
                .ask(question)
                .map_or(PageReply::Gone, |answer| PageReply::Chose(*command, answer));
        }
        (Some(button), Some((word, rest)), _)
            if !button.takes_words() && !rest.trim().is_empty() =>
        {
            plain.refuse(format!("{word} takes nothing after it"))
        }
        (Some(button), rest, _) => {
            return PageReply::Chose(button.command, rest.map_or("", |rest| rest.1).into());
        }
        (None, ..) => other(plain, page, &line),
    }
    plain.shown.answered = false;
    PageReply::Changed
}

/// A line that is none of the page's buttons.
fn other(plain: &mut Plain, page: &HostPage, line: &str) {
    match line.to_lowercase().as_str() {
        "history" => return plain.say_all(super::hosted::history(&page.room_state.chat_log)),
        "options" => return super::home::options(plain),
        "" | "help" | "?" => {}
        _ => plain.refuse(format!("{} is no command here", quote(line))),
    }
    plain.say_all(page.buttons.iter().filter_map(|button| {
        let key = button.key.map(|key| format!(" ({key})")).unwrap_or_default();
        Some(match button.word? {
            word if word == button.label => format!("{word}{key}."),
            word => format!("{word}{key}: {}.", button.label),
        })
    }));
    plain.say("history: the chat so far. options: the bell.");
}
