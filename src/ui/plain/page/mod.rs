//! A menu, a form or a document in the line mode. Only what has changed is said again.

mod answers;

use super::dialogue::Dialogue;
use crate::app::{Action, Argument, Body, Command, Filling, Form, Input, Menu, Page, Reply, Row};
use crate::text::list;

/// How many rows of a numbered menu are read out at a time.
const AT_ONCE: usize = 9;

#[derive(Default)]
pub(super) struct PageNarration {
    title: Option<String>,
    /// What was said of the page when it was last looked at.
    statements: Vec<String>,
    /// The prompt that stands. `None` if it is to be said again.
    prompt: Option<String>,
    /// A command whose text is being asked for.
    asking: Option<Command>,
    /// How many rows of a numbered menu have been read out.
    rows_read: usize,
    /// In a form that is asked in turn, the row reached, and its action, by which it is found again.
    at: usize,
    reached: Option<Action>,
    /// The row whose value has just been sent.
    sent: Option<Action>,
    /// Whether there is nothing more to say or to ask, so that the page closes.
    is_finished: bool,
}

/// How a page is put to the person.
#[derive(Clone, Copy)]
enum PromptKind<'a> {
    /// One question, of which any line is the answer.
    Question(&'a Action, &'a str),
    /// Its commands are offered by their words.
    Worded,
    Numbered,
    InTurn,
    /// With the action for a line that names no row.
    ByName(&'a Action),
}

fn question_of(command: &Command) -> Option<PromptKind<'_>> {
    Some(PromptKind::Question(&command.action, command.argument.question()?))
}

fn style(page: &Page) -> PromptKind<'_> {
    let asked = page.question.as_ref().and_then(question_of);
    asked.unwrap_or_else(|| match &page.body {
        Body::Form(Form { filling: Filling::InTurn, .. }) => PromptKind::InTurn,
        Body::Form(Form { filling: Filling::ByName(other), .. }) => PromptKind::ByName(other),
        Body::Menu(Menu { rows, .. }) => {
            let mut questions = rows.iter().filter_map(|row| {
                Some(PromptKind::Question(&row.command.action, row.question.as_ref()?))
            });
            let has_words = rows.iter().any(|row| !row.command.words.is_empty());
            questions.next().unwrap_or(if has_words {
                PromptKind::Worded
            } else {
                PromptKind::Numbered
            })
        }
        Body::Document { .. } => PromptKind::Worded,
    })
}

/// The commands that the line mode has, those of any rows first.
fn worded(page: &Page) -> impl Iterator<Item = &Command> {
    let rows = page.rows().iter().filter(|_| matches!(page.body, Body::Menu(_)));
    rows.map(|row| &row.command).chain(&page.commands).filter(|command| !command.words.is_empty())
}

/// What an empty line means.
fn on_enter(page: &Page) -> Option<&Command> {
    worded(page)
        .find(|command| command.keys.contains(&Input::Enter) && command.argument == Argument::None)
}

/// "Voices off", or just a label.
fn label_and_value(row: &Row) -> String {
    match &row.field {
        Some(field) => format!("{} {}", row.command.label, field.value),
        None => row.command.label.to_string(),
    }
}

/// "Three pairs: 750."
fn row_sentence(row: &Row) -> String {
    let value = row.field.as_ref().map(|field| &*field.value).filter(|value| !value.is_empty());
    format!("{}: {}.", row.command.label, value.unwrap_or("none"))
}

impl PageNarration {
    pub fn tell(
        &mut self,
        out: &mut Dialogue,
        page: &Page,
        reply: Option<&Reply>,
        is_uncovered: bool,
    ) {
        let style = style(page);
        let is_new = self.title.as_ref() != Some(&page.title)
            || (is_uncovered && matches!(style, PromptKind::Numbered));
        if is_new {
            *self = Self { title: Some(page.title.clone()), ..Self::default() };
            if page.room.is_some() || page.question.is_some() {
                out.say(&page.title);
            }
        }
        let is_refused = matches!(reply, Some(Reply::Refused(_)));
        // In a waiting room the prompt is long, and chat would repeat it all the time.
        if is_refused || is_uncovered || (reply.is_some() && page.room.is_none()) {
            self.prompt = None;
        }
        if let Some(sent) = self.sent.take()
            && let Some(row) = page.rows().iter().find(|row| row.command.action == sent)
        {
            self.confirm(out, page, row, is_refused);
        }

        let statements = statements(page, style);
        out.say_all(statements.iter().filter(|line| !self.statements.contains(line)));
        self.statements = statements;
        if let Some(room) = &page.room {
            let news = out.news_of_room(room);
            out.say_all(&news);
        }
        if is_new && matches!(style, PromptKind::Numbered) {
            self.read_rows(out, page);
        }
        match self.prompt_for(page, style).filter(|_| !self.is_finished) {
            Some(prompt) if self.prompt.as_ref() != Some(&prompt) => {
                out.say(self.prompt.insert(prompt));
            }
            Some(_) => {}
            None => self.is_finished = true,
        }
    }

    /// Goes on from a row whose value has been sent.
    fn confirm(&mut self, out: &mut Dialogue, page: &Page, row: &Row, is_refused: bool) {
        match style(page) {
            PromptKind::Numbered if row.field.is_some() => {
                out.say(label_and_value(row) + ".");
                self.is_finished = true;
            }
            PromptKind::ByName(_) if !is_refused => out.say(row_sentence(row)),
            PromptKind::InTurn if !is_refused && !row.repeats() => self.pass_row(page),
            _ => {}
        }
    }

    fn pass_row(&mut self, page: &Page) {
        self.at = page.find_row(self.reached.as_ref(), self.at) + 1;
        self.reached = None;
        self.prompt = None;
    }

    fn read_rows(&mut self, out: &mut Dialogue, page: &Page) {
        let rows = (1..).zip(page.rows()).skip(self.rows_read).take(AT_ONCE);
        out.say_all(rows.map(|(number, row)| match &*row.command.about {
            "" => format!("{number}: {}.", label_and_value(row)),
            about => format!("{number}: {}, {about}.", label_and_value(row)),
        }));
        self.rows_read += AT_ONCE;
    }

    /// `None` if nothing is left to ask.
    fn prompt_for(&mut self, page: &Page, style: PromptKind) -> Option<String> {
        Some(match self.asking.as_ref().and_then(question_of).unwrap_or(style) {
            PromptKind::Question(_, question) => question.into(),
            PromptKind::Numbered if self.rows_read < page.rows().len() => {
                "Type a number, more, or Enter to go back.".into()
            }
            PromptKind::Numbered => "Type a number, or Enter to go back.".into(),
            PromptKind::ByName(_) => format!("{}?", page.title),
            PromptKind::InTurn => {
                let reached = page.find_row(self.reached.as_ref(), self.at);
                let mut rows = page.rows().iter().enumerate().skip(reached);
                let (at, row) = rows.find(|(_, row)| row.question.is_some())?;
                self.at = at;
                self.reached = Some(row.command.action.clone());
                let question = row.question.clone()?;
                match &row.field {
                    Some(field) if !row.repeats() => format!("{question} [{}]", field.value),
                    _ => question,
                }
            }
            PromptKind::Worded => {
                let enter = on_enter(page);
                let others = worded(page)
                    .filter(|command| enter.is_none_or(|enter| enter.action != command.action));
                let word = |command: &Command| match command.argument {
                    Argument::Optional if !command.keys.is_empty() => command.words[0].into(),
                    Argument::None => command.words[0].into(),
                    Argument::Asked(_) | Argument::Chat | Argument::Optional => {
                        format!("{} ...", command.words[0])
                    }
                };
                let words: Vec<String> = others.map(word).collect();
                if words.is_empty() {
                    return None;
                }
                let words = list(&words, "or");
                match enter {
                    Some(enter) => format!("Press Enter to {}, or type {words}.", enter.words[0]),
                    None if page.room.is_some() => format!("Type {words}."),
                    None => format!("Type {words}. Enter goes back."),
                }
            }
        })
    }
}

/// What a page says before its prompt.
fn statements(page: &Page, style: PromptKind) -> Vec<String> {
    let mut lines = match (&page.body, style) {
        (Body::Document { document, .. }, _) => document.spoken(),
        (Body::Form(form), _) => vec![form.instructions.into()],
        (Body::Menu(_), PromptKind::Question(..)) => Vec::new(),
        (Body::Menu(_), PromptKind::Numbered) => vec![crate::text::sentence(&page.title)],
        (Body::Menu(Menu { banner, rows, .. }), _) => {
            let news = rows
                .iter()
                .filter(|row| row.is_news)
                .map(|row| format!("{}: {}", row.command.label, row.command.about));
            banner.iter().flatten().cloned().chain(news).map(|line| line + ".").collect()
        }
    };
    lines.extend(page.warning.clone());
    lines
}
