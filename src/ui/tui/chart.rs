//! The one kind of chart: lines over time, each with its name and its value where it ends.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::{self, Axis, Dataset, GraphType};

use super::area::{foot, indent, row, split};
use super::canvas::Canvas;
use super::theme::TextRole;
use crate::app::cells::{fit, width};
use crate::app::document::{Chart, ChartLine, ChartMark};

/// The cells for a name in a label. In a wide chart it may take up to three sevenths of the width.
const NAME: usize = 10;

/// In a narrower chart the lines need the room, and their labels serve as the scale.
const LEAST_WITH_SCALE: u16 = 32;

/// The columns in which each line leads from its end to its own label.
const LEAD: usize = 2;

/// The height for a chart of so many seats in `room` rows. `None` if there is no row for each label.
pub(super) fn height(seats: usize, room: usize) -> Option<usize> {
    (room >= least_height(seats)).then(|| room.min(seats.max(14) + 2))
}

/// With its title and its axis.
pub(super) fn least_height(seats: usize) -> usize {
    seats.max(4) + 2
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, chart: &Chart) {
    let beside_title = canvas.text(area, &chart.title, TextRole::Bold);
    draw_legend(canvas, beside_title, &chart.marks);
    let (body, axis) = foot(split(area, 1).1, 1);
    let scale_cells =
        if area.width >= LEAST_WITH_SCALE { draw_scale(canvas, body, &chart.scale) } else { 0 };
    let body = indent(body, scale_cells);
    let axis = indent(axis, scale_cells);
    let name_cells = NAME.max(usize::from(area.width) * 3 / 7);
    let label = |line: &ChartLine| format!(" {} {}", fit(&line.name, name_cells), line.now);
    let label_cells = chart.lines.iter().map(|line| width(&label(line))).max().unwrap_or(0);
    let plot = Rect { width: body.width.saturating_sub(label_cells as u16), ..body };
    if plot.is_empty() {
        return;
    }

    let last = chart.steps.len().max(2) - 1;
    let columns = usize::from(plot.width).saturating_sub(LEAD).max(1);
    let right_edge = last as f64 * f64::from(plot.width) / columns as f64;
    // A long game has many more points than the plot has dots.
    let shown: Vec<usize> = (0..last).step_by(last.div_ceil(2 * columns)).chain([last]).collect();
    let labels = label_rows(chart, body.height.into());
    let mut data = Vec::new();
    // The highest line is drawn last, so that no other is painted over it.
    for &(line, label_row) in labels.iter().rev() {
        let height_at = |at: usize| *line.heights.get(at).or(line.heights.last())?;
        let point = |&at: &usize| Some((at as f64, f64::from(height_at(at)?.clamp(0.0, 1.0))));
        let mut points: Vec<(f64, f64)> = shown.iter().filter_map(point).collect();
        if let Some(end) = height_at(last) {
            points.push((right_edge, within_row(end.into(), label_row, body.height)));
        }
        data.push((line, points));
    }
    let datasets = data.iter().map(|(line, data)| {
        let initial = line.name.chars().next().filter(char::is_ascii_alphanumeric).unwrap_or('*');
        Dataset::default()
            .marker(canvas.pick(Marker::Braille, Marker::Custom(initial.to_ascii_lowercase())))
            .graph_type(GraphType::Line)
            .style(canvas.style(TextRole::Seat(line.seat), plot))
            .data(data)
    });
    let lines = widgets::Chart::new(datasets.collect())
        .x_axis(Axis::default().bounds([0.0, right_edge]))
        .y_axis(Axis::default().bounds([0.0, 1.0]));
    canvas.render(lines, plot);

    // The chosen mark is drawn last, since others may share its cell.
    for mark in chart.marks.iter().sorted_by_key(|mark| mark.is_chosen) {
        let height = chart.lines.first().and_then(|line| *line.heights.get(mark.point)?);
        let down = (1.0 - height.unwrap_or(0.0)) * f32::from(plot.height);
        let line = row(plot, (down as usize).min(usize::from(plot.height) - 1));
        let (symbol, role) = symbol_of(canvas, mark.is_good);
        let role = if mark.is_chosen { TextRole::Lit } else { role };
        canvas.text(indent(line, mark.point * columns / last), symbol, role);
    }
    for (line, at) in labels {
        canvas.text(
            indent(row(body, at), plot.width.into()),
            &label(line),
            TextRole::Seat(line.seat),
        );
    }
    let marks: Vec<usize> = chart.resets.iter().map(|point| point * (columns - 1) / last).collect();
    draw_axis(canvas, axis, chart, columns, &marks);
}

fn symbol_of(canvas: &Canvas, is_good: bool) -> (&'static str, TextRole) {
    if is_good {
        (canvas.pick("✓", "+"), TextRole::Good)
    } else {
        (canvas.pick("✗", "X"), TextRole::Bad)
    }
}

/// Says what each kind of mark on the chart means, where there is room.
fn draw_legend(canvas: &mut Canvas, mut line: Rect, marks: &[ChartMark]) {
    for (is_good, meaning) in [(true, "well played"), (false, "a mistake")] {
        let (symbol, role) = symbol_of(canvas, is_good);
        let words = format!("  {symbol} {meaning}");
        if marks.iter().any(|mark| mark.is_good == is_good) && width(&words) <= line.width.into() {
            line = canvas.right(line, &words, role);
        }
    }
}

/// Labels the heights down the left side, and returns the columns that this takes.
fn draw_scale(canvas: &mut Canvas, body: Rect, scale: &[String]) -> usize {
    let Some(widest) = scale.iter().map(|label| width(label)).max() else { return 0 };
    let column = Rect { width: body.width.min(widest as u16), ..body };
    let last_row = usize::from(body.height).saturating_sub(1);
    let gaps = scale.len().max(2) - 1;
    for (index, label) in scale.iter().enumerate() {
        let place = row(column, last_row - (index * last_row + gaps / 2) / gaps);
        canvas.right(place, &format!("{label:>widest$}"), TextRole::Faint);
    }
    widest + 1
}

/// The height nearest to `height`, from 0 to 1, that is drawn in this one of so many rows.
fn within_row(height: f64, row: usize, rows: u16) -> f64 {
    /// A row has four dots from top to bottom.
    const DOTS: f64 = 4.0;
    let lowest_dot = f64::from(rows) * DOTS - 1.0;
    let first_dot = row as f64 * DOTS;
    let dot = ((1.0 - height) * lowest_dot).clamp(first_dot, first_dot + DOTS - 1.0);
    1.0 - dot / lowest_dot
}

/// The row for each line's label: level with the line's end, or as near as the other labels allow.
fn label_rows(chart: &Chart, rows: usize) -> Vec<(&ChartLine, usize)> {
    let end = |line: &ChartLine| line.heights.last().copied().flatten().unwrap_or(0.0);
    let mut lines: Vec<&ChartLine> = chart.lines.iter().collect();
    lines.sort_by(|a, b| end(b).total_cmp(&end(a)));
    let count = lines.len();
    let mut free = 0;
    let place = |(rank, line): (usize, _)| {
        let level = ((1.0 - end(line).clamp(0.0, 1.0)) * rows as f32) as usize;
        let at = level.min(rows.saturating_sub(count - rank)).max(free);
        free = at + 1;
        (line, at)
    };
    lines.into_iter().enumerate().map(place).collect()
}

/// Marks each reset with an R, and labels the rounds at multiples of 1, 2 or 5 times a power of ten, where a
/// label fits.
fn draw_axis(canvas: &mut Canvas, area: Rect, chart: &Chart, used: usize, marks: &[usize]) {
    let last = chart.steps[chart.steps.len() - 1];
    let steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.into_iter().find(|step| (last / step) as usize * 6 <= used).unwrap_or(last);
    let mut free = 0;
    let first = chart.steps[0];
    for round in [first].into_iter().chain((first / step + 1..=last / step).map(|nth| nth * step)) {
        let column = chart.steps.partition_point(|at| *at < round) * (used - 1)
            / (chart.steps.len().max(2) - 1);
        let label =
            if round == first { format!("{} {first}", chart.step_name) } else { round.to_string() };
        let end = column + width(&label);
        if column >= free
            && end <= area.width.into()
            && !marks.iter().any(|mark| (column.saturating_sub(1)..=end).contains(mark))
        {
            canvas.text(indent(area, column), &label, TextRole::Faint);
            free = end + 1;
        }
    }
    for column in marks.iter() {
        canvas.text(indent(area, *column), "R", TextRole::Bad);
    }
}
