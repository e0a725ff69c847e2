//! The setup screen. It opens on Start, so the usual game is one Enter away.

mod form;

use ratatui::layout::Rect;

use super::canvas::{Canvas, indent, middle, row, split};
use super::pager::Pager;
use super::screen::{Event, Screen};
use super::theme::Ink;
use super::{dice, field};
use crate::console::Input;
use crate::session::{Begin, Notice, Plan};
use crate::text::{capital, width};
use form::{Form, Row};

/// Clicks on rows come back as these private-use characters, offset by the row.
const CLICKED_ROW: u32 = 0xf_0000;

struct Setup<'a> {
    form: Form,
    unfinished: Option<&'a str>,
    /// The row with the focus; past the last one it is on Start.
    focus: usize,
    refusal: Option<String>,
}

pub(super) fn run(screen: &mut Screen, plan: &mut Plan, unfinished: Option<&str>) -> Begin {
    let form = Form::new(plan);
    let mut setup = Setup { focus: form.rows().len(), form, unfinished, refusal: None };
    loop {
        screen.draw(|canvas| setup.draw(canvas));
        let begin = match screen.next(None) {
            Event::Input(input) => setup.input(screen, input),
            Event::Changed => None,
            Event::Gone => Some(Begin::Quit),
        };
        match (begin, setup.form.plan()) {
            (Some(Begin::Start), Err(reason)) => setup.refusal = Some(reason),
            (Some(begin), made) => {
                made.into_iter().for_each(|made| *plan = made);
                return begin;
            }
            (None, _) => {}
        }
    }
}

impl Setup<'_> {
    fn input(&mut self, screen: &mut Screen, input: Input) -> Option<Begin> {
        let rows = self.form.rows();
        let (start, before) = (rows.len(), self.focus);
        self.refusal = None;
        match (input, rows.get(self.focus)) {
            (Input::Enter, _) => return Some(Begin::Start),
            (Input::Up | Input::BackTab | Input::WheelUp, _) => {
                self.focus = (self.focus + start) % (start + 1)
            }
            (Input::Down | Input::Tab | Input::WheelDown, _) => {
                self.focus = (self.focus + 1) % (start + 1)
            }
            (Input::Home, _) => self.focus = 0,
            (Input::Esc | Input::End, _) => self.focus = start,
            (Input::Char(c), _) if (CLICKED_ROW..CLICKED_ROW + 0x200).contains(&c.into()) => {
                return self.click(screen, (u32::from(c) - CLICKED_ROW) as usize, &rows);
            }
            (input, Some(row)) if self.form.takes(*row, input) => {
                self.refusal = self.form.edit(*row, input).err()
            }
            (Input::Char(letter), _) => return self.shortcut(screen, letter),
            _ => {}
        }
        self.form.replacing |= self.focus != before;
        if before == start && self.focus == start {
            self.focus = self.form.rows().len();
        }
        None
    }

    /// Past the rows, a click stands for a letter's shortcut, whatever has the focus.
    fn click(&mut self, screen: &mut Screen, index: usize, rows: &[Row]) -> Option<Begin> {
        let Some(row) = rows.get(index) else {
            return self.shortcut(screen, char::from(index as u8));
        };
        if self.focus == index || matches!(row, Row::Gods | Row::Dice) {
            self.refusal = self.form.edit(*row, Input::Right).err();
        }
        (self.focus, self.form.replacing) = (index, true);
        None
    }

    fn shortcut(&mut self, screen: &mut Screen, letter: char) -> Option<Begin> {
        match letter.to_ascii_lowercase() {
            'r' if self.unfinished.is_some() => return Some(Begin::Resume),
            'l' => return Some(Begin::Learn),
            'q' => return Some(Begin::Quit),
            'g' => self.refusal = self.form.edit(Row::Gods, Input::Right).err(),
            '?' => match self.form.plan() {
                Ok(plan) => Pager::rules(&plan.header()).run(screen),
                Err(reason) => self.refusal = Some(reason),
            },
            _ => {}
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas) {
        let rows = self.form.rows();
        let whole = middle(canvas.area(), 72, (rows.len() as u16 + 14).max(24));
        let (logo, rest) = split(whole, 5);
        let (panel, foot) = split(rest, usize::from(rest.height - 5).min(rows.len() + 4));
        for (at, face) in [5, 1].into_iter().enumerate() {
            let cell = Rect { x: logo.x + 1 + 9 * at as u16, width: 9, ..logo };
            dice::draw(canvas, cell, Some(face), true, Ink::Seat(at), Ink::Seat(at));
        }
        canvas.text(indent(row(logo, 1), 22), "F A R K L E", Ink::Big);
        canvas.text(
            indent(row(logo, 3), 22),
            "Todd's game of steals, resets and hot dice",
            Ink::Faint,
        );

        let inside = canvas.panel(panel, "New game", Ink::Bold, Ink::Faint);
        let (list, buttons) = split(inside, usize::from(inside.height) - 2);
        let height = usize::from(list.height);
        let top = self.focus.saturating_sub(height / 2).min(rows.len() - height);
        for (index, item) in rows.iter().enumerate().skip(top).take(height) {
            self.row(canvas, row(list, index - top), *item, index);
        }
        for (more, at, sign) in [
            (top > 0, 0, canvas.pick("↑", "^")),
            (top + height < rows.len(), height - 1, canvas.pick("↓", "v")),
        ] {
            canvas.right(row(list, at), if more { sign } else { "" }, Ink::Key);
        }
        let start = Rect { width: 9, ..indent(row(buttons, 1), 15) };
        canvas.text(
            start,
            "[ Start ]",
            if self.focus == rows.len() { Ink::Focus } else { Ink::Bold },
        );
        canvas.button(start, Input::Enter);

        let key = |letter: char, what| {
            (
                letter.to_string(),
                what,
                char::from_u32(CLICKED_ROW + 0x100 + u32::from(letter)).map(Input::Char),
            )
        };
        let (notes, foot) = split(indent(foot, 2), 3);
        let warning = self
            .form
            .plan()
            .ok()
            .and_then(|plan| Notice::long_game(&plan.rules))
            .as_ref()
            .map(crate::words::notice);
        let notes =
            match self.refusal.as_ref().map(|reason| format!("{}.", capital(reason))).or(warning) {
                Some(words) => canvas.paragraph(notes, &words, Ink::Bad),
                None => notes,
            };
        if let Some(game) = self.unfinished {
            canvas.keys(notes, &[key('r', "resume")]);
            canvas.paragraph(indent(notes, 10), game, Ink::Faint);
        }
        let moving = (canvas.pick("↑↓", "Up/Down").into(), "move", None);
        let mut keys = vec![("Enter".into(), "start", Some(Input::Enter)), moving];
        match rows.get(self.focus) {
            Some(row) if self.form.takes(*row, Input::Char('a')) => keys.extend([
                ("type".into(), "to change", None),
                ("Esc".into(), "done", Some(Input::Esc)),
            ]),
            Some(_) => keys.extend([
                (canvas.pick("←→", "Left/Right").into(), "change", None),
                key('q', "quit"),
            ]),
            None => keys.extend([
                key('g', "Gods"),
                key('l', "learn"),
                key('?', "rules"),
                key('q', "quit"),
            ]),
        }
        canvas.keys(row(foot, 1), &keys);
    }

    fn row(&self, canvas: &mut Canvas, area: Rect, item: Row, index: usize) {
        let (label, value, about) = self.form.show(item);
        let (focused, field) = (self.focus == index, indent(area, 15));
        canvas
            .buttons
            .extend(char::from_u32(CLICKED_ROW + index as u32).map(|c| (area, Input::Char(c))));
        canvas.text(area, &label, if focused { Ink::Bold } else { Ink::Plain });
        let arrows = if focused && self.form.takes(item, Input::Right) {
            canvas.pick(["◄ ", " ►"], ["< ", " >"])
        } else {
            ["  "; 2]
        };
        let rest = canvas.text(field, arrows[0], Ink::Key);
        if focused && !self.form.replacing && self.form.takes(item, Input::Char('0')) {
            field::draw(canvas, rest, &crate::console::Field::new(&value, 0));
        } else {
            let rest = canvas.text(rest, &value, if focused { Ink::Focus } else { Ink::Bold });
            canvas.text(rest, arrows[1], Ink::Key);
        }
        canvas.text(indent(field, (width(&value) + 6).max(17)), about, Ink::Faint);
    }
}
