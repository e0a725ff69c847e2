//! A [`HostPage`] on the full screen.

use super::area::{foot, indent, middle, row, split};
use super::canvas::{Canvas, Key};
use super::hold::Typed;
use super::options::Options;
use super::pager::Pager;
use super::screen::{Screen, ScreenEvent};
use super::table::Replay;
use super::theme::Ink;

use super::{chat, field};
use crate::app::{Button, HostCommand, HostPage, PageReply};
use crate::coach::AnalysisView;
use crate::console::{Input, TextField};
use crate::store::Setting;
use crate::text::{MAX_CHAT, capital, wrap};
use crate::words;

/// The least rows for talk, if there is that much.
const TALK: usize = 3;
const SETTINGS: [Setting; 3] = [Setting::Theme, Setting::Ascii, Setting::Bell];

/// What the next keys answer.
enum PageDialog {
    Field(HostCommand, &'static str, TextField),
    /// Whether to leave a table, in these words.
    Sure(HostCommand, &'static str),
}

/// What is shown in the page's place. The page goes on behind it, and a game that begins ends it.
enum PageCover {
    History(Pager),
    Options(Options),
    Review(Box<Replay>),
}

/// What outlasts a change to the page.
#[derive(Default)]
pub(super) struct PageScreen {
    dialog: Option<PageDialog>,
    cover: Option<PageCover>,
    /// Whether the key that waits was pressed here, and not at a game that has ended since.
    owns_key: bool,
    /// The line of chat just sent, which comes back if it is refused.
    sent: Option<TextField>,
    /// How far a long page is scrolled.
    top: usize,
}

impl PageScreen {
    /// A game has taken the page's place.
    pub fn give_way(&mut self, screen: &mut Screen) {
        (self.cover, self.owns_key) = (None, false);
        if let Some(PageDialog::Field(HostCommand::Chat, _, field)) = self.dialog.take() {
            screen.draft = Some(field);
        }
    }

    pub fn run(&mut self, screen: &mut Screen, page: &HostPage) -> PageReply {
        self.dialog.take_if(|(PageDialog::Field(command, ..) | PageDialog::Sure(command, _))| {
            page.question.is_none() && page.button(*command).is_none()
        });
        let sent = self.sent.take().filter(|_| page.refusal.is_some());
        if let Some(field) = sent.or(screen.draft.take()) {
            self.open(page.button(HostCommand::Chat), field);
        }
        loop {
            if let Some(question) = page.question {
                self.dialog.get_or_insert_with(|| {
                    PageDialog::Field(HostCommand::Answer, question, TextField::new("", MAX_CHAT))
                });
            }
            screen.draw(|canvas| self.draw(canvas, page));
            screen.alert(page.room_state.call.clone(), false);
            let reply = match self.next(screen, page) {
                ScreenEvent::Input(input) => self.input(screen, page, input),
                ScreenEvent::Typed(typed) => self.typed(screen, page, typed),
                ScreenEvent::Changed => Some(PageReply::Changed),
                ScreenEvent::Gone => Some(PageReply::Gone),
            };
            if let Some(reply) = reply {
                return reply;
            }
        }
    }

    fn next(&self, screen: &mut Screen, page: &HostPage) -> ScreenEvent {
        let has_field = self.cover.is_none() && matches!(self.dialog, Some(PageDialog::Field(..)));
        if has_field || page.button(HostCommand::Chat).is_none() {
            screen.hold = Default::default();
            return screen.next(page.timeout);
        }
        let keys = screen.look.keys;
        let numbered =
            [HostCommand::Join, HostCommand::Remove].map(|command| page.button(command)?.key);
        screen.next_in_company(page.timeout, |key| numbered.contains(&Some(keys.plain(key))))
    }

    fn typed(&mut self, screen: &mut Screen, page: &HostPage, typed: Typed) -> Option<PageReply> {
        let was_ours = std::mem::replace(&mut self.owns_key, matches!(typed, Typed::Held(_)));
        let words = match typed {
            Typed::Released(key) if was_ours => {
                let plain = Some(screen.look.keys.plain(key));
                let is_known = page.buttons.iter().any(|button| button.key == plain);
                if is_known || !key.is_alphabetic() || self.cover.is_some() || self.dialog.is_some()
                {
                    return self.input(screen, page, Input::Char(key));
                }
                key.into()
            }
            Typed::Held(_) | Typed::Released(_) => return None,
            Typed::Words(words) => words,
        };
        self.cover = None;
        self.open(page.button(HostCommand::Chat), TextField::new(&words, MAX_CHAT));
        None
    }

    fn input(&mut self, screen: &mut Screen, page: &HostPage, input: Input) -> Option<PageReply> {
        if let Some(cover) = &mut self.cover {
            let stays = match cover {
                PageCover::History(pager) => pager.key(input),
                PageCover::Options(options) => options.key(screen, input),
                PageCover::Review(replay) => replay.key(input, &screen.look.keys).is_continue(),
            };
            self.cover.take_if(|_| !stays);
            return None;
        }
        if input == Input::Esc && (self.dialog.is_none() || page.question.is_some()) {
            self.cover = Some(PageCover::Options(Options::new(&SETTINGS, true)));
            return None;
        }
        if let Some(PageDialog::Field(command, _, field)) = &mut self.dialog {
            if *command == HostCommand::Chat && chat::looks_back(input) {
                self.cover = Some(PageCover::History(chat::history(&page.room_state.chat_log)));
            }
            let reply =
                (input == Input::Enter).then(|| PageReply::Chose(*command, field.text().into()));
            field.edit(input);
            let closed = self.dialog.take_if(|_| matches!(input, Input::Enter | Input::Esc));
            if let (Some(PageDialog::Field(HostCommand::Chat, _, field)), Input::Enter) =
                (closed, input)
            {
                self.sent = Some(field);
            }
            return reply;
        }
        let keys = screen.look.keys;
        let button = |letter: char| {
            page.buttons.iter().find(|button| button.key == Some(keys.plain(letter)))
        };
        match (self.dialog.take(), input.letter().map(|letter| keys.plain(letter))) {
            (Some(PageDialog::Sure(command, _)), Some('y')) => {
                return Some(PageReply::Chose(command, String::new()));
            }
            (Some(_), _) => {}
            (None, Some(letter)) => match button(letter)? {
                button if button.asks.is_some() => {
                    self.open(Some(button), TextField::new("", MAX_CHAT))
                }
                Button { command: HostCommand::Record, .. } => {
                    screen.print(&page.last_game.as_ref()?.record.to_string())
                }
                Button { command: HostCommand::Review, .. } => {
                    let replay =
                        Replay::new(page.last_game.clone()?, AnalysisView::Review, screen.waker());
                    self.cover = Some(PageCover::Review(replay.into()));
                }
                Button { command: command @ (HostCommand::Back | HostCommand::Quit), .. }
                    if page.is_seated =>
                {
                    self.dialog = Some(PageDialog::Sure(
                        *command,
                        words::leaving(!screen.console.is_remote()),
                    ))
                }
                button => return Some(PageReply::Chose(button.command, String::new())),
            },
            (None, None) => self.top = super::scroll::scrolled(input, self.top, 5)?.min(9999),
        }
        None
    }

    fn open(&mut self, button: Option<&Button>, field: TextField) {
        self.dialog =
            button.and_then(|button| Some(PageDialog::Field(button.command, button.asks?, field)));
    }

    fn draw(&mut self, canvas: &mut Canvas, page: &HostPage) {
        match &mut self.cover {
            Some(PageCover::History(pager)) => return pager.draw(canvas),
            Some(PageCover::Options(options)) => return options.draw(canvas),
            Some(PageCover::Review(replay)) => return replay.draw(canvas),
            None => {}
        }
        let (keys, question) = match &self.dialog {
            Some(PageDialog::Field(HostCommand::Chat, question, _)) => {
                (chat::keys(canvas), *question)
            }
            Some(PageDialog::Field(HostCommand::Answer, question, _)) => (
                vec![
                    Key::enter("done"),
                    Key::new("Ctrl-C", "leave", Input::Interrupt),
                    Key::esc("options"),
                ],
                *question,
            ),
            Some(PageDialog::Field(_, question, _)) => {
                (vec![Key::enter("done"), Key::esc("cancel")], *question)
            }
            Some(PageDialog::Sure(_, question)) => {
                (vec![Key::letter('y', "leave"), Key::letter('n', "stay")], *question)
            }
            None => {
                let key = |button: &Button| Some(Key::letter(button.key?, button.label));
                (page.buttons.iter().filter_map(key).chain([Key::esc("options")]).collect(), "")
            }
        };
        let inside = canvas.page(middle(canvas.area(), 100, 36), &page.title, &keys);
        let wrapped = |line: &str| wrap(line, inside.width.into());
        let refusal = page.refusal.as_ref().map(|reason| capital(reason) + ".");
        let inside = chat::pin(canvas, inside, &page.room_state);
        let (rest, refused) =
            foot(inside, refusal.as_deref().map_or(0, |refusal| wrapped(refusal).len()));
        canvas.paragraph(refused, &refusal.unwrap_or_default(), Ink::Bad);
        let asked = if question.is_empty() {
            0
        } else {
            wrapped(question).len() + usize::from(question.len() + 20 > inside.width.into())
        };
        let lines: Vec<String> = page.lines.iter().flat_map(|line| wrapped(line)).collect();

        // The page's own lines give way to a few of talk, and then scroll.
        let room = usize::from(rest.height)
            .saturating_sub(asked + 1 + page.room_state.chat_log.lines().take(TALK).count());
        let (text, rest) = split(rest, lines.len().min(room));
        self.top = self.top.min(lines.len() - usize::from(text.height));
        for (index, line) in lines[self.top..].iter().enumerate() {
            canvas.text(
                row(text, index),
                line,
                if line.starts_with("  ") { Ink::Bold } else { Ink::Plain },
            );
        }
        if lines.len() > usize::from(text.height) {
            let more = lines.len() > self.top + usize::from(text.height);
            let key = if more {
                Key::new(canvas.pick("↓", "Down"), "more", Input::PageDown)
            } else {
                Key::new(canvas.pick("↑", "Up"), "back", Input::Home)
            };
            canvas.keys(row(rest, 0), &[key]);
        }
        let rest = split(rest, 1).1;
        let (chat_log, entry) = if page.question.is_some() {
            split(split(rest, asked).0, 0)
        } else {
            foot(rest, asked)
        };
        chat::draw(canvas, chat_log, chat_log.height.into(), page.room_state.chat_log.lines());
        let below = canvas.paragraph(entry, question, Ink::Key);
        if let Some(PageDialog::Field(.., typed)) = &self.dialog {
            field::draw(
                canvas,
                if below.is_empty() { indent(entry, question.len() + 1) } else { below },
                typed,
            );
        }
    }
}
