//! One frame of a page: its box, its body, any chat, and its keys.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::{PageView, banner, rows};
use crate::app::{Body, Command, Input, OnEnter, Page, TextField};
use crate::ui::tui::area::{inset, middle};
use crate::ui::tui::canvas::{Canvas, rows_of};
use crate::ui::tui::document::Typeset;
use crate::ui::tui::footer::{self, Key};
use crate::ui::tui::theme::Ink;
use crate::ui::tui::{Appearance, chat, field};

/// The least rows for chat, if there is that much.
const CHAT: usize = 3;

impl PageView {
    /// `chat_line` is a line of chat that is being typed.
    pub fn draw(&mut self, canvas: &mut Canvas, page: &Page, chat_line: Option<&TextField>) {
        let keys = if chat_line.is_some() {
            chat::keys(canvas.look)
        } else {
            self.footer(page, canvas.look)
        };
        let mut inside = draw_frame(canvas, page, &keys);
        if let Some(room) = &page.room {
            inside = chat::pin(canvas, inside, room);
        }

        let prompt = self
            .prompt
            .as_ref()
            .map(|(command, field)| (command.argument.question().unwrap_or_default(), field));
        let prompt = chat_line.map(|line| (crate::app::words::SAY, line)).or(prompt);
        let message =
            self.message.clone().or(page.warning.clone().map(|warning| (warning, Ink::Bad)));
        let [prompt_rows, message_rows] = [
            prompt.map_or(0, |(question, _)| field::rows_with(question, inside.width)),
            message.as_ref().map_or(0, |(text, _)| rows_of(text, inside.width)),
        ]
        .map(|rows| rows.min(usize::from(inside.height) / 2) as u16);

        let typeset = match &page.body {
            Body::Document { document, .. } => Some(Typeset::new(document, inside)),
            Body::Menu(_) | Body::Form(_) => None,
        };
        let [body, gap, talk] = match (&typeset, &page.room) {
            // The page's own lines give way to a few of chat, and then scroll.
            (Some(typeset), Some(room)) => {
                let below = 1
                    + room.chat_log.lines().take(CHAT).count() as u16
                    + prompt_rows
                    + message_rows;
                let rows = typeset.height().min(inside.height.saturating_sub(below).into());
                [
                    Length(rows as u16),
                    Length(1),
                    if page.question.is_some() { Length(0) } else { Fill(1) },
                ]
            }
            _ => [Fill(1), Length(0), Length(0)],
        };
        let [body, _, talk, asked, said] = inside.layout(&Layout::vertical([
            body,
            gap,
            talk,
            Length(prompt_rows),
            Length(message_rows),
        ]));

        prompt.inspect(|(question, typed)| field::draw_with(canvas, asked, question, typed));
        message.inspect(|(text, ink)| _ = canvas.paragraph(said, text, *ink));
        page.room.as_ref().inspect(|room| {
            _ = chat::draw(canvas, talk, talk.height.into(), room.chat_log.lines());
        });
        match typeset {
            Some(typeset) => self.document.draw(canvas, body, &typeset),
            None => self.draw_rows(canvas, body, page),
        }
    }

    fn footer(&self, page: &Page, look: &Appearance) -> Vec<Key> {
        let key_of = |command: &Command| Key::of(command, look);
        let is_enter = |command: &&Command| command.keys.first() == Some(&Input::Enter);
        // A letter cannot be a key while it goes into a field.
        let works = |command: &&Command| {
            !self.takes_text(page) || command.keys.first().is_none_or(|key| key.letter().is_none())
        };
        let mut others: Vec<Key> = page
            .commands
            .iter()
            .filter(works)
            .filter(|command| !is_enter(command))
            .filter_map(key_of)
            .collect();
        if others.is_empty() || page.question.is_some() {
            others
                .insert(0, Key::new(&Input::Interrupt.name(look.ascii), "quit", Input::Interrupt));
        }
        let own_enter = page.commands.iter().find(is_enter).and_then(key_of);
        let mut keys = match (&self.prompt, self.row(page)) {
            (Some(_), _) if page.question.is_some() => vec![Key::enter("done")],
            (Some(_), _) => return vec![Key::enter("done"), Key::esc("cancel")],
            (None, Some(_)) if self.typing.is_some() => {
                let suggestion = self
                    .suggestion(page)
                    .map(|name| Key::new("Tab", crate::app::cells::fit(name, 16), Input::Tab));
                let enter = self.enter(page).unwrap_or(Key::enter("done"));
                return [enter].into_iter().chain(suggestion).chain([Key::esc("cancel")]).collect();
            }
            (None, Some(row)) => {
                let change =
                    row.field.as_ref().map(|field| match (&field.steps, field.max_length) {
                        (Some(_), Some(_)) => {
                            Key::new(look.pick("←→", "Left/Right"), "change, or type", None)
                        }
                        (Some(_), None) => Key::new(look.pick("←→", "Left/Right"), "change", None),
                        (None, _) => Key::new("type", "to change", None),
                    });
                let change = change.filter(|_| {
                    row.field.as_ref().is_some_and(|field| {
                        matches!(field.on_enter, OnEnter::Stay | OnEnter::Submit)
                    })
                });
                let moving = Key::new(look.pick("↑↓", "Up/Down"), "move", Input::Down);
                let own = row.commands.iter().filter_map(key_of);
                self.enter(page)
                    .or(own_enter)
                    .into_iter()
                    .chain([moving])
                    .chain(change)
                    .chain(own)
                    .collect()
            }
            (None, None) => own_enter
                .into_iter()
                .chain(footer::scrolling_keys().into_iter().filter(|_| page.room.is_none()))
                .collect(),
        };
        keys.append(&mut others);
        keys
    }

    /// What Enter does to the focused row, unless it is left for the page.
    fn enter(&self, page: &Page) -> Option<Key> {
        let label = |at: usize| Some(page.rows().get(at)?.command.label.to_lowercase());
        let has_text = self.typing.as_ref().is_some_and(|typing| !typing.text().trim().is_empty());
        Some(match (self.field(page).map(|field| field.on_enter), &page.body) {
            (Some(OnEnter::PassOn), _) => Key::enter(label(self.focus + 1)?),
            (Some(OnEnter::AskAgain), _) => Key::enter(if has_text { "add" } else { "go on" }),
            (None, _) if page.banner().is_some() => Key::enter(label(self.focus)?),
            (None, _) | (_, Body::Menu(_)) => Key::enter("choose"),
            (Some(OnEnter::Stay | OnEnter::Submit), _) => return None,
        })
    }
}

/// Draws the keys, and the box or the banner. Returns the area for the rest.
fn draw_frame(canvas: &mut Canvas, page: &Page, keys: &[Key]) -> Rect {
    let listed = rows::height(page.rows());
    if let Some(lines) = page.banner() {
        let body = footer::draw_rows(canvas, middle(canvas.area(), 76, 21), keys);
        return inset(banner::draw(canvas, body, lines, listed + 2), 1);
    }
    let (columns, rows) = match &page.body {
        Body::Document { .. } if page.room.is_some() => (100, 36),
        Body::Document { .. } => (104, u16::MAX),
        Body::Menu(_) | Body::Form(_) => (100, (listed.min(200) as u16 + 9).max(20)),
    };
    footer::framed(canvas, middle(canvas.area(), columns, rows), &page.title, keys)
}
