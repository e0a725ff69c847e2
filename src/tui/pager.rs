//! A page of text to scroll: the help and the rules, a review, or statistics.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::area::{middle, row, split};
use super::canvas::{Canvas, Key};
use super::chart::{self, Chart};
use super::screen::Screen;
use super::theme::Ink;
use crate::coach::Analysis;
use crate::console::{Input, Keys};
use crate::record::Header;
use crate::text::wrap;
use crate::words::review;
use crate::{house, words};

const WIDEST: u16 = 104;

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
    /// A review, whose chart follows so many of the lines until the first key scrolls it away.
    chart: Option<(Arc<Analysis>, usize)>,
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
        let (mut lines, nudge) =
            (Vec::new(), notices.as_ref().map(|_| format!("- !    {}", words::NUDGE)));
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
        lines.extend(
            actions
                .map(|(action, about)| format!("- {}    {about}", keys.letter(action)))
                .chain(nudge),
        );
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

    /// The review must be ready.
    pub fn review(analysis: &Arc<Analysis>) -> Self {
        let [verdict, details] = [review::verdict, review::details]
            .map(|part| part(&analysis.record, analysis.review()));
        let chart = Some((analysis.clone(), verdict.len()));
        Self { chart, ..Self::new("Review", [verdict, details].concat()) }
    }

    /// How many a page has in a window.
    pub fn columns(window: Rect) -> usize {
        usize::from(window.width.min(WIDEST)).saturating_sub(4)
    }

    /// Returns whether the key was one for the page.
    pub fn key(&mut self, input: Input) -> bool {
        scroll(input, self.top, self.height - 1)
            .map(|top| self.top = top.min(self.bottom))
            .is_some()
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let mut keys = Vec::from(scrolling_keys());
        keys.splice(..0, self.chart.as_ref().map(|_| Key::enter("replay")));
        let inside = canvas.page(middle(canvas.area(), WIDEST, u16::MAX), &self.title, &keys);
        let (rows, height) = (rows(&self.lines, inside), usize::from(inside.height));
        // The first step down only takes the chart away.
        let chart = self
            .chart
            .as_ref()
            .map(|(analysis, lines)| (analysis, self::rows(&self.lines[..*lines], inside).len()));
        let skipped = usize::from(chart.is_some());
        self.bottom = rows.len().saturating_sub(height) + skipped;
        (self.top, self.height) = (self.top.min(self.bottom), height.max(2));
        for (index, (line, ink)) in
            rows[self.top.saturating_sub(skipped)..].iter().take(height).enumerate()
        {
            canvas.text(row(inside, index), line, *ink);
        }
        if let Some((analysis, above)) = chart.filter(|_| self.top == 0) {
            let (seats, room) =
                (analysis.record.header.seats.len(), height.saturating_sub(above + 1));
            if let Some(high) = (1..=6).rev().find(|high| chart::rows(seats, *high) <= room) {
                let below = split(inside, above).1;
                canvas.wipe(below);
                chances(canvas, split(split(below, 1).1, chart::rows(seats, high)).0, analysis);
                self.height = above + 3;
            }
        }
    }

    pub fn run(mut self, screen: &mut Screen) {
        screen.run(&mut self, Self::draw, |pager, screen, input| {
            let quits = input.letter().and_then(|letter| screen.look.keys.action(letter))
                == Some(crate::console::TableAction::Quit);
            (quits || (!pager.key(input) && matches!(input, Input::Esc | Input::Enter)))
                .then_some(())
        });
    }
}

fn rows(lines: &[String], area: Rect) -> Vec<(String, Ink)> {
    let rows = |line: &String| {
        let ink = if line.starts_with([' ', '-']) { Ink::Plain } else { Ink::Big };
        wrap(line, area.width.into()).into_iter().map(move |part| (part, ink))
    };
    lines.iter().flat_map(rows).collect()
}

fn chances(canvas: &mut Canvas, area: Rect, analysis: &Analysis) {
    let (points, resets) = (&analysis.review().points, analysis.record.history.resets(usize::MAX));
    let resets = resets.iter().filter(|reset| reset.step >= analysis.record.given());
    let chart = Chart {
        header: &analysis.record.header,
        top: "chance, up to 100%".into(),
        rounds: points.iter().map(|point| point.round).collect(),
        resets: resets
            .map(|reset| points.partition_point(|point| point.step <= reset.step))
            .collect(),
        value: &|seat, point| points[point].chances[seat],
    };
    chart.draw(canvas, area);
}
