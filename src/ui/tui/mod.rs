//! The full-screen front end. It draws through any [`Console`], so guests over SSH get the same.

mod area;
mod backend;
mod canvas;
mod celebration;
mod chart;
mod chat;
mod comparison;
mod dice;
mod document;
mod field;
mod footer;
mod graded;
mod hold;
mod keys;
mod letters;
mod page;
mod scorepad;
mod scroll;
mod sheet;
mod table;
mod theme;
mod title;
mod tween;
mod typing;
mod window;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use theme::{Appearance, TextRole};
pub(crate) use window::LARGEST;

use super::console::Console;
use crate::app::{
    Content, FrontEnd, Input, Reply, Request, ScreenId, ScreenView, TableReply, words,
};
use area::middle;
use canvas::Canvas;
use chat::ChatLine;
use hold::Hold;
use page::PageView;
use scorepad::ScorepadView;
use table::{ReplayView, TableView};
use window::{SMALLEST, Window};

pub(crate) struct Tui {
    window: Window,
    /// What is kept for each open screen, such as its focus.
    screens: HashMap<ScreenId, ScreenState>,
    /// The screen that was on top at the last frame.
    top: ScreenId,
    /// How long the last frame stays true, if time alone will change it.
    timeout: Option<Duration>,
    hold: Hold,
    chat: ChatLine,
    /// Whether screens are being closed, down to the one that shows the line of chat just begun.
    is_going_to_chat: bool,
    /// Whether a printout has the terminal.
    is_printing: bool,
    /// Shown over the top row, until the next key.
    warning: Option<String>,
    /// The time, which tests stop.
    clock: Box<dyn Fn() -> Instant>,
}

#[derive(Default)]
struct ScreenState {
    page: PageView,
    table: TableView,
    scorepad: ScorepadView,
    replay: ReplayView,
}

impl Tui {
    pub fn new(console: Console, size: (u16, u16)) -> Self {
        Self {
            window: Window::new(console, size),
            screens: HashMap::new(),
            top: 0,
            timeout: None,
            hold: Hold::default(),
            chat: ChatLine::default(),
            is_going_to_chat: false,
            is_printing: false,
            warning: None,
            clock: Box::new(Instant::now),
        }
    }

    /// Leaves the full screen, and gives up the console to the line mode.
    pub fn into_console(mut self) -> Console {
        self.window.console.leave_screen();
        if let Some(line) = self.chat.field.filter(|line| !line.text().is_empty()) {
            self.window.console.write(&format!("This was not sent: {}\n", line.text()));
        }
        self.window.console
    }
}

impl FrontEnd for Tui {
    fn update(&mut self, view: &ScreenView) {
        self.screens.retain(|id, _| view.open.contains(id));
        let is_uncovered = std::mem::replace(&mut self.top, view.id) != view.id;
        let screen_state = self.screens.entry(view.id).or_default();
        let now = (self.clock)();
        if let Some(reply) = &view.reply {
            self.chat.on_reply(reply);
            if matches!(reply, Reply::Table(TableReply::OpenChat)) {
                self.chat.open("");
            }
        }
        match &view.content {
            Content::Page(page) => {
                screen_state.page.sync(page);
                if is_uncovered {
                    screen_state.page.uncover(page);
                }
                if let Some(input) =
                    view.reply.as_ref().and_then(|reply| screen_state.page.on_reply(page, reply))
                {
                    self.window.put_back(input);
                }
            }
            Content::Scorepad(model) => {
                screen_state.scorepad.sync(model, view.reply.as_ref(), &mut self.window, now);
            }
            Content::Table(model) => screen_state.table.sync(model, view, &mut self.window, now),
            Content::Replay(replay, _) => screen_state.replay.sync(replay, view.reply.as_ref()),
            Content::Busy(_) | Content::Printout(_) => {
                if let Some(Reply::Refused(error)) = &view.reply {
                    self.warning = Some(crate::text::sentence(&format!("{error:#}")));
                }
            }
        }
    }

    fn draw(&mut self, view: &ScreenView) {
        self.draw_frame(view);
    }

    fn next_request(&mut self, view: &ScreenView) -> Option<Request> {
        self.next_event(view)
    }
}

impl Tui {
    /// Writes a printout behind the full screen, or comes back from one. Returns whether one is on show.
    fn print(&mut self, content: &Content) -> bool {
        let was_printing =
            std::mem::replace(&mut self.is_printing, matches!(content, Content::Printout(_)));
        match content {
            Content::Printout(_) if was_printing => {}
            Content::Printout(text) => {
                self.window.console.write_behind_screen(&format!("\n{text}\n# {}\n", words::COPY));
            }
            _ if was_printing => {
                self.window.console.enter_screen();
                self.window.clear();
            }
            _ => {}
        }
        self.is_printing
    }

    fn alert(&mut self, view: &ScreenView, now: Instant) {
        // The bell would give away a throw that is still in the air.
        let table = &self.screens[&view.id].table;
        if !matches!(view.content, Content::Table(model) if table.hides_a_throw(model, now)) {
            self.window.console.alert(view.alert());
        }
    }

    fn draw_frame(&mut self, view: &ScreenView) {
        self.timeout = None;
        if self.window.is_gone || self.print(&view.content) || self.window.is_behind() {
            return;
        }
        let look = Appearance::new(self.window.console.term().colours, view.context);
        let now = (self.clock)();
        let screen_state = self.screens.entry(view.id).or_default();
        let is_too_small = self.window.is_too_small();
        let chat_line = self.chat.field.as_ref().filter(|_| view.has_chat_on_top());
        self.window.draw(&look, |canvas| {
            match &view.content {
                _ if is_too_small => return too_small(canvas),
                Content::Page(page) => {
                    screen_state.page.draw(canvas, page, chat_line);
                    self.timeout = page.timeout;
                }
                Content::Scorepad(model) => {
                    self.timeout =
                        screen_state.scorepad.draw(canvas, model, view.context, chat_line, now);
                }
                Content::Table(model) => {
                    self.timeout = screen_state.table.draw(canvas, model, chat_line, now);
                }
                Content::Replay(replay, commands) => {
                    screen_state.replay.draw(canvas, replay, commands);
                }
                Content::Busy(words) => {
                    canvas.paragraph(middle(canvas.area(), 38, 3), words, TextRole::Bold);
                }
                Content::Printout(_) => {}
            }
            canvas.text(
                canvas.area(),
                self.warning.as_deref().unwrap_or_default(),
                TextRole::Focus,
            );
        });
        self.alert(view, now);
    }
}

fn too_small(canvas: &mut Canvas) {
    let words = format!("Too small: Farkle needs {SMALLEST}. Enter goes on in the line mode.");
    canvas.paragraph(middle(canvas.area(), 34, 8), &words, TextRole::Bold);
    canvas.button(canvas.area(), Input::Enter);
}
