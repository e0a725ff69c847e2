//! A chart of the seats' fortunes. Each seat has a strip of its own, so none can hide another.

use ratatui::layout::Rect;
use ratatui::symbols::bar;
use ratatui::widgets::Sparkline;

use super::area::{foot, indent, row, split};
use super::canvas::Canvas;
use super::theme::Ink;
use crate::text::{Chart, ChartLine, fit, width};

const ASCII_BARS: bar::Set = bar::Set {
    full: "#",
    seven_eighths: "#",
    three_quarters: "#",
    five_eighths: "o",
    half: "o",
    three_eighths: ".",
    one_quarter: "_",
    one_eighth: "_",
    empty: " ",
};

/// The rows that a chart of so many seats needs to show up to four, each `high` rows high.
pub(super) fn rows(seats: usize, high: usize) -> usize {
    seats.min(4) * (1 + high) + 1
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, chart: &Chart) {
    let (mut strips, axis) = foot(area, 1);
    let (points, columns) = (chart.rounds.len(), usize::from(area.width));
    let seats = featured(chart, usize::from(strips.height) / 2);
    let Some(each) = usize::from(strips.height).checked_div(seats.len()) else { return };
    strips = foot(strips, each * seats.len()).1;
    // A short game is not stretched past three columns to a point.
    let used = columns.min(3 * points);
    let marks: Vec<usize> = chart.resets.iter().map(|point| point * used / points).collect();
    for ChartLine { seat, name, heights, .. } in seats {
        let strip;
        (strip, strips) = split(strips, each);
        let (heading, bars) = split(strip, 1);
        canvas.text(heading, &canvas.pick("·", ".").repeat(columns), Ink::Faint);
        canvas.right(heading, &format!(" {}", chart.top), Ink::Faint);
        canvas.text(heading, &(fit(name, columns / 2) + " "), Ink::Seat(*seat));
        let eighths = 8 * u64::from(bars.height);
        let levels = (0..used).map(|column| {
            let level = heights[((column + 1) * points - 1) / used];
            (level.clamp(0.0, 1.0) * eighths as f32).round() as u64
        });
        let sparkline = Sparkline::default()
            .data(levels)
            .max(eighths)
            .bar_set(canvas.pick(bar::NINE_LEVELS, ASCII_BARS))
            .style(canvas.style(Ink::Seat(*seat), bars));
        canvas.render(sparkline, bars);
        for (column, index) in
            marks.iter().flat_map(|column| (0..each).map(move |index| (column, index)))
        {
            canvas.text(indent(row(bars, index), *column), canvas.pick("│", "|"), Ink::Bad);
        }
    }
    draw_axis(canvas, axis, chart, used, &marks);
}

/// As many seats as there is room for: the leader, then people, then the highest.
fn featured(chart: &Chart, most: usize) -> Vec<&ChartLine> {
    let height = |line: &ChartLine| line.heights.last().copied().unwrap_or(0.0);
    let mut lines: Vec<&ChartLine> = chart.lines.iter().collect();
    lines.sort_by(|a, b| height(b).total_cmp(&height(a)));
    lines[1..].sort_by_key(|line| !line.is_person);
    lines.truncate(most.min(8));
    lines.sort_by_key(|line| line.seat);
    lines
}

/// An R under each reset, and the numbers of round rounds where they fit between.
fn draw_axis(canvas: &mut Canvas, area: Rect, chart: &Chart, used: usize, marks: &[usize]) {
    let last = chart.rounds[chart.rounds.len() - 1];
    let steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.into_iter().find(|step| (last / step) as usize * 6 <= used).unwrap_or(last);
    let mut free = 0;
    let first = chart.rounds[0];
    for round in [first].into_iter().chain((first / step + 1..=last / step).map(|nth| nth * step)) {
        let column = chart.rounds.partition_point(|at| *at < round) * used / chart.rounds.len();
        let label = if round == first { format!("round {first}") } else { round.to_string() };
        let end = column + width(&label);
        if column >= free
            && end <= area.width.into()
            && !marks.iter().any(|mark| (column.saturating_sub(1)..=end).contains(mark))
        {
            canvas.text(indent(area, column), &label, Ink::Faint);
            free = end + 1;
        }
    }
    marks.iter().for_each(|column| _ = canvas.text(indent(area, *column), "R", Ink::Bad));
}
