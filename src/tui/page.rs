//! A [`Page`] on the full screen.

use std::time::Instant;

use super::canvas::{Canvas, Key, foot, indent, middle, row, split};
use super::options::Options;
use super::pager::{self, Pager};
use super::screen::{Event, Screen};
use super::table::Replay;
use super::theme::Ink;
use super::typing::{Heard, Letter, Typing};
use super::{chat, field};
use crate::console::{Field, Input};
use crate::session::{Button, Opening, Page, Reply, Setting, Wish};
use crate::text::{MAX_CHAT, capital, wrap};
use crate::words;

/// The least rows for talk, if there is that much.
const TALK: usize = 3;
const SETTINGS: [Setting; 3] = [Setting::Theme, Setting::Ascii, Setting::Bell];

/// What the next keys answer.
enum Dialog {
    Field(Wish, &'static str, Field),
    /// Whether to leave a table, in these words.
    Sure(Wish, &'static str),
}

/// What is shown in the page's place. The page goes on behind it, and a game that begins ends it.
enum Cover {
    History(Pager),
    Options(Options),
    Review(Box<Replay>),
}

/// What outlasts a change to the page.
#[derive(Default)]
pub(super) struct Shown {
    dialog: Option<Dialog>,
    cover: Option<Cover>,
    typing: Typing,
    /// How far a long page is scrolled.
    top: usize,
}

impl Shown {
    /// A game has taken the page's place.
    pub fn uncover(&mut self) {
        self.cover = None;
    }

    pub fn run(&mut self, screen: &mut Screen, page: &Page) -> Reply {
        self.dialog.take_if(|(Dialog::Field(wish, ..) | Dialog::Sure(wish, _))| {
            page.question.is_none() && page.button(*wish).is_none()
        });
        loop {
            if let Some(question) = page.question {
                self.dialog.get_or_insert_with(|| {
                    Dialog::Field(Wish::Answer, question, Field::new("", MAX_CHAT))
                });
            }
            screen.draw(|canvas| self.draw(canvas, page));
            screen.alert(page.scene.call.clone(), false);
            match screen.next(page.patience) {
                Event::Input(input) => {
                    if let Some(reply) = self.input(screen, page, input) {
                        return reply;
                    }
                }
                Event::Changed => return Reply::Changed,
                Event::Gone => return Reply::Gone,
            }
        }
    }

    fn input(&mut self, screen: &mut Screen, page: &Page, input: Input) -> Option<Reply> {
        if let Some(cover) = &mut self.cover {
            let stays = match cover {
                Cover::History(pager) => pager.key(input),
                Cover::Options(options) => options.key(screen, input),
                Cover::Review(replay) => replay.key(input, &screen.look.keys).is_continue(),
            };
            self.cover.take_if(|_| !stays);
            return None;
        }
        if input == Input::Esc && (self.dialog.is_none() || page.question.is_some()) {
            self.cover = Some(Cover::Options(Options::new(&SETTINGS, true)));
            return None;
        }
        if let Some(Dialog::Field(wish, _, field)) = &mut self.dialog {
            if *wish == Wish::Chat && chat::looks_back(input) {
                self.cover = Some(Cover::History(chat::history(&page.scene.talk)));
            }
            let reply = (input == Input::Enter).then(|| Reply::Chose(*wish, field.text().into()));
            field.edit(input);
            self.dialog.take_if(|_| matches!(input, Input::Enter | Input::Esc));
            return reply;
        }
        let (keys, asking) = (screen.look.keys, self.dialog.is_some());
        let button = |letter: char| {
            page.buttons.iter().find(|button| button.key == Some(keys.plain(letter)))
        };
        // No move is waiting here, so a key can wait to see whether it begins a word for the chat.
        let acts = matches!(input, Input::Char(letter) if button(letter).is_some_and(|button| button.asks.is_none()));
        let is_word = acts && page.button(Wish::Chat).is_some() && screen.begins_word();
        let sort = |letter: char| match button(letter) {
            _ if is_word => Letter::Stray,
            _ if asking && matches!(keys.plain(letter), 'y' | 'n') => Letter::Key,
            Some(Button { asks: Some(_), .. }) if !asking => Letter::Opens,
            None if letter.is_alphabetic() => Letter::Stray,
            _ => Letter::Key,
        };
        let heard = self.typing.hear(input, Instant::now(), screen.ahead(), sort);
        match (heard, self.dialog.take(), input.letter().map(|letter| keys.plain(letter))) {
            (Heard::Words(words), ..) => self.open(page.button(Wish::Chat)?, &words),
            (Heard::Key { deliberate: true }, Some(Dialog::Sure(wish, _)), Some('y')) => {
                return Some(Reply::Chose(wish, String::new()));
            }
            (_, Some(sure), Some('y')) => self.dialog = Some(sure),
            (_, Some(_), _) => {}
            (_, None, Some(letter)) => match button(letter)? {
                button if button.asks.is_some() => self.open(button, ""),
                Button { wish: Wish::Record, .. } => {
                    screen.print(&page.last_game.as_ref()?.record.to_string())
                }
                Button { wish: Wish::Review, .. } => {
                    let replay =
                        Replay::new(page.last_game.clone()?, Opening::Review, screen.waker());
                    self.cover = Some(Cover::Review(replay.into()));
                }
                Button { wish: wish @ (Wish::Back | Wish::Quit), .. } if page.is_seated => {
                    self.dialog =
                        Some(Dialog::Sure(*wish, words::leaving(!screen.console.is_remote())))
                }
                button => {
                    self.typing.hand_over();
                    return Some(Reply::Chose(button.wish, String::new()));
                }
            },
            (_, None, None) => self.top = pager::scroll(input, self.top, 5)?.min(9999),
        }
        None
    }

    fn open(&mut self, button: &Button, text: &str) {
        self.typing.hand_over();
        self.dialog = button
            .asks
            .map(|question| Dialog::Field(button.wish, question, Field::new(text, MAX_CHAT)));
    }

    fn draw(&mut self, canvas: &mut Canvas, page: &Page) {
        match &mut self.cover {
            Some(Cover::History(pager)) => return pager.draw(canvas),
            Some(Cover::Options(options)) => return options.draw(canvas),
            Some(Cover::Review(replay)) => return replay.draw(canvas),
            None => {}
        }
        let (keys, question) = match &self.dialog {
            Some(Dialog::Field(Wish::Chat, question, _)) => (chat::keys(canvas), *question),
            Some(Dialog::Field(Wish::Answer, question, _)) => (
                vec![
                    Key::enter("done"),
                    Key::new("Ctrl-C", "leave", Input::Interrupt),
                    Key::esc("options"),
                ],
                *question,
            ),
            Some(Dialog::Field(_, question, _)) => {
                (vec![Key::enter("done"), Key::esc("cancel")], *question)
            }
            Some(Dialog::Sure(_, question)) => {
                (vec![Key::letter('y', "leave"), Key::letter('n', "stay")], *question)
            }
            None => {
                let key = |button: &Button| Some(Key::letter(button.key?, button.label));
                (page.buttons.iter().filter_map(key).chain([Key::esc("options")]).collect(), "")
            }
        };
        let inside = canvas.page(middle(canvas.area(), 100, 36), &page.title, &keys);
        let wrapped = |line: &str| wrap(line, inside.width.into());
        let refusal = page.refusal.as_ref().map(|reason| capital(&words::denial(reason)) + ".");
        let inside = chat::pin(canvas, inside, &page.scene);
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
            .saturating_sub(asked + 1 + page.scene.talk.lines().take(TALK).count());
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
        let (talk, entry) = if page.question.is_some() {
            split(split(rest, asked).0, 0)
        } else {
            foot(rest, asked)
        };
        chat::draw(canvas, talk, talk.height.into(), page.scene.talk.lines());
        let below = canvas.paragraph(entry, question, Ink::Key);
        if let Some(Dialog::Field(.., typed)) = &self.dialog {
            field::draw(
                canvas,
                if below.is_empty() { indent(entry, question.len() + 1) } else { below },
                typed,
            );
        }
    }
}
