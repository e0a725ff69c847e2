//! One frame of a page: its box, its body, any chat, and its keys.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::{PageView, banner, rows};
use crate::app::cells::fit;
use crate::app::{Body, Command, Field, Input, OnEnter, Page, TextField};
use crate::ui::tui::area::{inset, middle};
use crate::ui::tui::canvas::{Canvas, rows_of};
use crate::ui::tui::document::Typeset;
use crate::ui::tui::footer::{self, Key};
use crate::ui::tui::theme::TextRole;
use crate::ui::tui::{Appearance, chat, field};

/// The least rows for chat, if there is that much.
const CHAT: usize = 3;
/// The most cells for a suggestion among the keys.
const SUGGESTION_CELLS: usize = 16;
/// The largest that each kind of page is drawn.
const HOME: Size = Size::new(76, 21);
const ROOM: Size = Size::new(100, 36);
const DOCUMENT: Size = Size::new(104, u16::MAX);
/// A page that fills the window needs no scrolling in one of this size.
const WHOLE: Size = Size::new(80, 24);
const LIST_COLUMNS: u16 = 100;
/// A list's page has room for its rows, up to a limit, and for the box, the keys and messages round them.
const MOST_LISTED: usize = 200;
const ROWS_ROUND_LIST: u16 = 9;
const LEAST_LIST_PAGE: u16 = 20;

impl PageView {
    /// `chat_line` is a line of chat that is being typed.
    pub fn draw(&mut self, canvas: &mut Canvas, page: &Page, chat_line: Option<&TextField>) {
        let keys = if chat_line.is_some() {
            chat::keys(canvas.look)
        } else {
            self.footer(page, canvas.look, canvas.area())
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
            self.message.clone().or(page.warning.clone().map(|warning| (warning, TextRole::Bad)));
        let at_most_half = |rows: usize| rows.min(usize::from(inside.height) / 2) as u16;
        let prompt_rows = prompt
            .map_or(0, |(question, _)| at_most_half(field::rows_with(question, inside.width)));
        let message_rows =
            message.as_ref().map_or(0, |(text, _)| at_most_half(rows_of(text, inside.width)));

        let typeset = match &page.body {
            Body::Document { document, .. } if page.fills_window => {
                Some(Typeset::filling(document, inside))
            }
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

        if let Some((question, typed)) = prompt {
            field::draw_with(canvas, asked, question, typed);
        }
        if let Some((text, role)) = &message {
            canvas.paragraph(said, text, *role);
        }
        if let Some(room) = &page.room {
            chat::draw(canvas, talk, talk.height.into(), room.chat_log.lines());
        }
        match typeset {
            Some(typeset) => self.document.draw(canvas, body, &typeset),
            None => self.draw_rows(canvas, body, page),
        }
    }

    fn footer(&self, page: &Page, look: &Appearance, window: Rect) -> Vec<Key> {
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
                    .map(|name| Key::new("Tab", fit(name, SUGGESTION_CELLS), Input::Tab));
                let enter = self.enter(page).unwrap_or(Key::enter("done"));
                return [enter].into_iter().chain(suggestion).chain([Key::esc("cancel")]).collect();
            }
            (None, Some(row)) => {
                let mut keys = Vec::from_iter(self.enter(page).or(own_enter));
                keys.push(Key::new(look.pick("↑↓", "Up/Down"), "move", Input::Down));
                keys.extend(row.field.as_ref().and_then(|field| key_to_change(field, look)));
                keys.extend(row.commands.iter().filter_map(key_of));
                keys
            }
            (None, None) => {
                let mut keys = Vec::from_iter(own_enter);
                let is_whole = page.fills_window
                    && window.width >= WHOLE.width
                    && window.height >= WHOLE.height;
                if page.room.is_none() && !is_whole {
                    keys.extend(footer::scrolling_keys());
                }
                keys
            }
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

/// How a field's value is changed, unless it is one that only asks for something new.
fn key_to_change(field: &Field, look: &Appearance) -> Option<Key> {
    if matches!(field.on_enter, OnEnter::AskAgain | OnEnter::PassOn) {
        return None;
    }
    let arrows = look.pick("←→", "Left/Right");
    Some(match (&field.steps, field.max_length) {
        (Some(_), Some(_)) => Key::new(arrows, "change, or type", None),
        (Some(_), None) => Key::new(arrows, "change", None),
        (None, _) => Key::new("type", "to change", None),
    })
}

/// Draws the keys, and the box or the banner. Returns the area for the rest.
fn draw_frame(canvas: &mut Canvas, page: &Page, keys: &[Key]) -> Rect {
    let listed = rows::height(page.rows());
    if let Some(lines) = page.banner() {
        let body = footer::draw_rows(canvas, middle(canvas.area(), HOME.width, HOME.height), keys);
        return inset(banner::draw(canvas, body, lines, listed + 2), 1);
    }
    let size = match &page.body {
        Body::Document { .. } if page.room.is_some() => ROOM,
        Body::Document { .. } if page.fills_window => canvas.area().as_size(),
        Body::Document { .. } => DOCUMENT,
        Body::Menu(_) | Body::Form(_) => {
            let rows = listed.min(MOST_LISTED) as u16 + ROWS_ROUND_LIST;
            Size::new(LIST_COLUMNS, rows.max(LEAST_LIST_PAGE))
        }
    };
    footer::framed(canvas, middle(canvas.area(), size.width, size.height), &page.title, keys)
}
