//! A page of text to scroll: the help and the rules, or a review.

use super::canvas::{Canvas, indent, middle, row, split};
use super::chart;
use super::screen::{Event, Screen};
use super::theme::Ink;
use crate::ai::review::Review;
use crate::console::{Action, Input, Keys};
use crate::record::{Header, Record};
use crate::text::wrap;
use crate::{house, words};

/// The rows that a review's chart takes at the top of the page.
const CHART: usize = 10;

pub(super) struct Pager {
    title: &'static str,
    lines: Vec<String>,
    chances: Option<(Header, Vec<Vec<f32>>)>,
    top: usize,
    /// The furthest that the page last drawn could scroll, and its height.
    bottom: usize,
    height: usize,
}

impl Pager {
    fn new(title: &'static str, lines: Vec<String>) -> Self {
        Self { title, lines, chances: None, top: 0, bottom: usize::MAX / 2, height: 20 }
    }

    /// The keys and the rules. `notices` are those of a hosted table.
    pub fn help(header: &Header, keys: &Keys, hints: bool, notices: Option<Vec<String>>) -> Self {
        let actions = words::actions(header, hints, notices.is_some());
        let mut lines = Vec::new();
        if let Some(notices) = notices {
            lines.push("This table".to_owned());
            lines.extend(notices.iter().map(|notice| format!("- {notice}")).chain([String::new()]));
        }
        lines.extend([
            "Keys".into(),
            "  1-6  choose dice; so do the arrows with space, and a click".into(),
        ]);
        lines
            .extend(actions.map(|(action, about)| format!("  {}    {about}", keys.letter(action))));
        lines.extend([
            "  Tab  every seat's score".into(),
            "  While an AI plays, any other key hurries it.".into(),
        ]);
        lines.extend(header.manual.then(|| {
            "  With real dice, type the faces after the key; a turn's first throw needs no key."
                .into()
        }));
        lines.push(String::new());
        lines.extend(Self::rules(header).lines);
        Self::new("Help and rules", lines)
    }

    pub fn rules(header: &Header) -> Self {
        let mut lines = house::explain(&header.rules);
        if header.gods {
            lines.extend(std::iter::once(String::new()).chain(house::explain_gods()));
        }
        Self::new("Rules", lines)
    }

    pub fn review(record: &Record, review: &Review) -> Self {
        let chances = Some((record.header.clone(), review.chances.clone()));
        Self {
            chances,
            ..Self::new("Review: each player's chance of winning", words::review(record, review))
        }
    }

    /// Returns whether the page stays open.
    pub fn key(&mut self, input: Input) -> bool {
        self.top = match input {
            Input::Up | Input::Char('k') => self.top.saturating_sub(1),
            Input::WheelUp => self.top.saturating_sub(3),
            Input::PageUp | Input::Char('b') => self.top.saturating_sub(self.height - 1),
            Input::Home => 0,
            Input::Down | Input::Char('j') => self.top + 1,
            Input::WheelDown => self.top + 3,
            Input::PageDown | Input::Char(' ') => self.top + self.height - 1,
            Input::End => self.bottom,
            _ => return false,
        }
        .min(self.bottom);
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let whole = middle(canvas.area(), 104, u16::MAX);
        let (page, footer) = split(whole, usize::from(whole.height) - 1);
        let mut inside = canvas.panel(page, self.title, Ink::Bold, Ink::Faint);
        if let Some((header, chances)) = &self.chances {
            let chart;
            (chart, inside) = split(inside, CHART.max(usize::from(inside.height) / 3) & !1);
            chart::draw(
                canvas,
                chart,
                header,
                ["100%", "50%", "0%"].map(String::from),
                chances[0].len(),
                |seat, at| chances[seat][at],
            );
        }
        let ink = |line: &str| if line.starts_with([' ', '-']) { Ink::Plain } else { Ink::Big };
        let wrapped = self.lines.iter().flat_map(|line| {
            wrap(line, inside.width.into()).into_iter().map(move |part| (part, ink(line)))
        });
        let wrapped: Vec<_> = wrapped.collect();
        self.height = usize::from(inside.height).max(2);
        self.bottom = wrapped.len().saturating_sub(self.height);
        self.top = self.top.min(self.bottom);
        for (index, (line, ink)) in wrapped[self.top..].iter().take(self.height).enumerate() {
            canvas.text(row(inside, index), line, *ink);
        }
        let mut keys = vec![("Esc".into(), "back", Some(Input::Esc))];
        keys.extend(
            (self.bottom > 0).then(|| (canvas.pick("↑↓", "Up/Down").into(), "scroll", None)),
        );
        keys.extend(
            (self.top < self.bottom).then(|| ("Space".into(), "more", Some(Input::PageDown))),
        );
        canvas.keys(indent(footer, 1), &keys);
    }

    pub fn run(mut self, screen: &mut Screen) {
        loop {
            screen.draw(|canvas| self.draw(canvas));
            match screen.next(None) {
                Event::Input(Input::Char(letter))
                    if screen.look.keys.action(letter) == Some(Action::Quit) =>
                {
                    return;
                }
                Event::Input(input)
                    if !self.key(input) && matches!(input, Input::Esc | Input::Enter) =>
                {
                    return;
                }
                Event::Gone => return,
                Event::Input(_) | Event::Changed => {}
            }
        }
    }
}
