//! A page of text to scroll: the help and the rules, a review, or statistics.

use super::canvas::{Canvas, Key, middle, row, split};
use super::chart::{self, Chart};
use super::screen::Screen;
use super::theme::Ink;
use crate::ai::review::Review;
use crate::console::{Input, Keys};
use crate::record::{Header, Record};
use crate::text::wrap;
use crate::{house, words};

/// How far a key scrolls something whose pages are so long, if it is a key for that.
pub(super) fn scroll(input: Input, at: usize, page: usize) -> Option<usize> {
    Some(match input {
        Input::Up | Input::Char('k') => at.saturating_sub(1),
        Input::WheelUp => at.saturating_sub(3),
        Input::PageUp | Input::Char('b') => at.saturating_sub(page),
        Input::Home => 0,
        Input::Down | Input::Char('j') => at + 1,
        Input::WheelDown => at + 3,
        Input::PageDown | Input::Char(' ') => at + page,
        Input::End => usize::MAX,
        _ => return None,
    })
}

/// The footer of anything that scrolls.
pub(super) fn scrolling_keys() -> [Key; 3] {
    [
        Key::new("Space", "down", Input::PageDown),
        Key::new("b", "up", Input::PageUp),
        Key::esc("back"),
    ]
}

pub(super) struct Pager {
    title: String,
    /// Headings begin with neither a space nor a dash.
    lines: Vec<String>,
    /// A review's chart stands above its lines, and scrolls away with the first key.
    chart: Option<(Record, Review)>,
    top: usize,
    /// The furthest that the page last drawn could scroll, and its height.
    bottom: usize,
    height: usize,
}

impl Pager {
    pub fn new(title: &str, lines: Vec<String>) -> Self {
        Self { title: title.into(), lines, chart: None, top: 0, bottom: usize::MAX / 2, height: 12 }
    }

    /// The keys and the rules. `notices` are those of a hosted table.
    pub fn help(header: &Header, keys: &Keys, hints: bool, notices: Option<Vec<String>>) -> Self {
        let actions = words::actions(header, hints, notices.is_some());
        let mut lines = Vec::new();
        if let Some(notices) = notices {
            lines.push("This table".to_owned());
            lines.extend(notices.iter().map(|notice| format!("- {notice}")).chain([String::new()]));
        }
        let digits = match header.manual {
            true => {
                "- 1-6  type the faces that fell. To keep fewer dice, click them, or use the arrows and Space"
            }
            false => "- 1-6  keep a die or let it go; so do a click, and the arrows with Space",
        };
        lines.extend(["Keys".into(), digits.into()]);
        lines
            .extend(actions.map(|(action, about)| format!("- {}    {about}", keys.letter(action))));
        let rest = [
            "- Tab  every score, round by round",
            "- Esc  the menu",
            "- Any key ends a moment, or hurries an AI.",
            "",
        ];
        lines.extend(rest.map(String::from).into_iter().chain(Self::rules(header).lines));
        Self::new("Help and rules", lines)
    }

    pub fn rules(header: &Header) -> Self {
        let gods = header.gods.then(|| [String::new()].into_iter().chain(house::explain_gods()));
        Self::new(
            "Rules",
            house::explain(&header.rules).into_iter().chain(gods.into_iter().flatten()).collect(),
        )
    }

    pub fn review(record: &Record, review: &Review) -> Self {
        let chart = Some((record.clone(), review.clone()));
        Self { chart, ..Self::new("Review: the chance of winning", words::review(record, review)) }
    }

    /// Returns whether the key was one for the page.
    pub fn key(&mut self, input: Input) -> bool {
        scroll(input, self.top, self.height - 1)
            .map(|top| self.top = top.min(self.bottom))
            .is_some()
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let area = middle(canvas.area(), 104, u16::MAX);
        let mut inside = canvas.page(area, &self.title, &scrolling_keys());
        if let Some((record, review)) = self.chart.as_ref().filter(|_| self.top == 0) {
            let seats = record.header.seats.len();
            let high = (1..=5)
                .rev()
                .find(|high| chart::rows(seats, *high) * 3 <= usize::from(inside.height) * 2);
            let (upper, lower) = split(inside, chart::rows(seats, high.unwrap_or(1)));
            let resets = record.history.resets(usize::MAX).iter();
            let chart = Chart {
                header: &record.header,
                top: "100%".into(),
                rounds: review.times.iter().map(|(round, _)| *round).collect(),
                resets: resets
                    .map(|reset| review.times.partition_point(|(_, steps)| *steps <= reset.step))
                    .collect(),
                value: &|seat, point| review.chances[seat][point],
            };
            chart.draw(canvas, upper);
            inside = lower;
        }

        let rows = self.rows(inside.width.into());
        self.height = usize::from(inside.height).max(2);
        // The first step down only takes the chart away.
        let skipped = usize::from(self.chart.is_some());
        self.bottom = rows.len().saturating_sub(self.height) + skipped;
        self.top = self.top.min(self.bottom);
        for (index, (line, ink)) in
            rows[self.top.saturating_sub(skipped)..].iter().take(self.height).enumerate()
        {
            canvas.text(row(inside, index), line, *ink);
        }
    }

    fn rows(&self, cells: usize) -> Vec<(String, Ink)> {
        let rows = |line: &String| {
            let ink = if line.starts_with([' ', '-']) { Ink::Plain } else { Ink::Big };
            wrap(line, cells).into_iter().map(move |part| (part, ink))
        };
        self.lines.iter().flat_map(rows).collect()
    }

    pub fn run(mut self, screen: &mut Screen) {
        screen.run(&mut self, Self::draw, |pager, screen, input| {
            let quits = input.letter().and_then(|letter| screen.look.keys.action(letter))
                == Some(crate::console::Action::Quit);
            (quits || (!pager.key(input) && matches!(input, Input::Esc | Input::Enter)))
                .then_some(())
        });
    }
}
