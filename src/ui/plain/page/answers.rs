//! What a typed line asks of a page.

use super::{PageNarration, PromptKind, on_enter, question_of, row_sentence, style, worded};
use crate::app::{
    Action, Argument, Command, HostAction, Keys, Line, Page, Request, Row, Timing, WordError,
    parse_line, timing_of,
};
use crate::text::{find_name, quote};
use crate::ui::plain::dialogue::{Dialogue, no};

/// The most words at the start of a line that are tried as a row's label.
const MAX_LABEL_WORDS: usize = 8;

/// The command that a line begins with, and the text after its word.
fn find<'a>(
    commands: impl IntoIterator<Item = &'a Command>,
    line: &'a str,
    keys: &Keys,
) -> Option<(&'a Command, &'a str)> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    commands.into_iter().find_map(|command| {
        if command.has_word(&line.to_lowercase(), keys) {
            Some((command, ""))
        } else {
            command.has_word(&word.to_lowercase(), keys).then_some((command, rest))
        }
    })
}

fn by_number(page: &Page, line: &str) -> Option<Request> {
    let action = page.on_number.clone()?;
    line.parse::<u64>().is_ok().then(|| action.with(line))
}

/// Whether a line is a move that a script has sent early, and which waits for the game to begin.
fn is_early_move(page: &Page, line: &str, keys: &Keys) -> bool {
    let is_own =
        find(worded(page), line, keys).is_some_and(|(command, _)| !command.keys.is_empty());
    page.room.is_some() && !is_own && by_number(page, line).is_none() && waits_for_game(line, keys)
}

fn waits_for_game(line: &str, keys: &Keys) -> bool {
    let is_end = matches!(parse_line(line, keys), Ok(Line::Command(id, _)) if id.word() == "end");
    is_end || matches!(timing_of(line, keys), Some(Timing::OnTurn | Timing::Rewrite))
}

impl PageNarration {
    pub fn next_request(
        &mut self,
        dialogue: &mut Dialogue,
        page: &Page,
        keys: &Keys,
    ) -> Option<Request> {
        if self.is_finished {
            return Some(Action::Back.into());
        }
        let asking = self.asking.clone();
        let style = asking.as_ref().and_then(question_of).unwrap_or(style(page));
        let line = match style {
            PromptKind::Worded => next_line_but_moves(dialogue, page, keys)?,
            _ => dialogue.next_line(page.timeout)?,
        };
        let answer = match style {
            PromptKind::Question(action, _) => {
                self.asking = None;
                Ok(Some(action.clone().with(line)))
            }
            PromptKind::Worded => self.worded_answer(dialogue, page, &line, keys),
            PromptKind::Numbered => self.numbered_answer(dialogue, page, &line),
            PromptKind::InTurn => Ok(self.answer_in_turn(page, &line, keys)),
            PromptKind::ByName(other) => self.answer_by_name(dialogue, page, &line, other, keys),
        };
        answer.unwrap_or_else(|reason| {
            dialogue.say(no(reason));
            self.prompt = None;
            None
        })
    }

    fn run(&mut self, command: &Command, text: &str) -> anyhow::Result<Option<Request>> {
        match command.argument {
            Argument::None if !text.is_empty() => {
                anyhow::bail!(WordError::TakesNothing(command.words[0].into()))
            }
            Argument::Asked(_) | Argument::Chat if text.is_empty() => {
                self.asking = Some(command.clone());
            }
            _ => return Ok(Some(command.action.clone().with(text))),
        }
        Ok(None)
    }

    fn send(&mut self, row: &Row, text: &str) -> Option<Request> {
        self.sent = Some(row.command.action.clone());
        Some(row.command.action.clone().with(text))
    }

    fn worded_answer(
        &mut self,
        dialogue: &mut Dialogue,
        page: &Page,
        line: &str,
        keys: &Keys,
    ) -> anyhow::Result<Option<Request>> {
        let chosen = if line.is_empty() {
            on_enter(page).map(|command| (command, ""))
        } else {
            find(worded(page), line, keys)
        };
        match (chosen, line.to_lowercase().as_str()) {
            (Some((command, text)), _) => return self.run(command, text),
            _ if let Some(request) = by_number(page, line) => return Ok(Some(request)),
            (None, "") if page.room.is_none() => return Ok(Some(Action::Back.into())),
            (None, "" | "help" | "?") => {
                dialogue.say_all(worded(page).filter_map(Command::in_words));
            }
            (None, _) => anyhow::bail!("{} is no command here; help lists them", quote(line)),
        }
        if page.room.is_none() {
            self.prompt = None;
        }
        Ok(None)
    }

    fn numbered_answer(
        &mut self,
        dialogue: &mut Dialogue,
        page: &Page,
        line: &str,
    ) -> anyhow::Result<Option<Request>> {
        if line.is_empty() {
            return Ok(Some(Action::Back.into()));
        }
        if line.eq_ignore_ascii_case("more") {
            self.read_rows(dialogue, page);
            self.prompt = None;
            return Ok(None);
        }
        let rows = page.rows();
        let labels: Vec<&str> = rows.iter().map(|row| &*row.command.label).collect();
        let Some(at) = find_name(&labels, line, |at| (at < rows.len()).then_some(at)) else {
            anyhow::bail!("{} is not one of those", quote(line));
        };
        let steps = rows[at].field.as_ref().and_then(|field| field.steps.as_ref());
        Ok(self.send(&rows[at], steps.map_or("", |[_, next]| next)))
    }

    fn answer_in_turn(&mut self, page: &Page, line: &str, keys: &Keys) -> Option<Request> {
        let row = page.rows().get(self.at)?;
        match row.commands.iter().find(|command| command.has_word(&line.to_lowercase(), keys)) {
            Some(command) => return Some(command.action.clone().into()),
            None if line.is_empty() => self.pass_row(page),
            None => return self.send(row, line),
        }
        None
    }

    fn answer_by_name(
        &mut self,
        dialogue: &mut Dialogue,
        page: &Page,
        line: &str,
        other: &Action,
        keys: &Keys,
    ) -> anyhow::Result<Option<Request>> {
        if let Some((command, text)) = find(worded(page), line, keys) {
            return self.run(command, text);
        }
        self.prompt = None;
        match (named_row(page, line), line.to_lowercase().as_str()) {
            (Some((row, value)), _) if !value.is_empty() => return Ok(self.send(row, &value)),
            (Some((row, _)), _) => {
                dialogue.say(format!("{} {}", row_sentence(row), row.command.about));
            }
            (None, "" | "help" | "?") => self.statements.clear(),
            (None, "list") => dialogue.say_all(page.rows().iter().map(row_sentence)),
            (None, _) => return Ok(Some(other.clone().with(line))),
        }
        Ok(None)
    }
}

/// The next line. A move that waits is passed over, and so is all behind it but the page's own commands.
fn next_line_but_moves(dialogue: &mut Dialogue, page: &Page, keys: &Keys) -> Option<String> {
    if !dialogue.ahead.front().is_some_and(|line| is_early_move(page, line, keys)) {
        return dialogue.next_line(page.timeout);
    }
    let is_ready = |line: &String| {
        let command = find(worded(page), line, keys).filter(|_| !is_early_move(page, line, keys));
        command.is_some_and(|(command, _)| command.action != HostAction::Quit.into())
    };
    let Some(at) = dialogue.ahead.iter().position(is_ready) else {
        dialogue.wait(true, page.timeout);
        return None;
    };
    dialogue.take_line(at)
}

/// The row whose label or word is the longest start of a line, and the value after that.
fn named_row<'a>(page: &'a Page, line: &str) -> Option<(&'a Row, String)> {
    let line = line.replace(['=', ':'], " ");
    let words: Vec<&str> = line.split_whitespace().collect();
    (1..=words.len().min(MAX_LABEL_WORDS)).rev().find_map(|count| {
        let name = words[..count].join(" ").replace(['_', '-'], " ").to_lowercase();
        let is_named = |row: &&Row| {
            row.command.label.to_lowercase() == name || row.command.words.contains(&&*name)
        };
        Some((page.rows().iter().find(is_named)?, words[count..].join(" ")))
    })
}
