//! A line chart in character cells.

use crate::record::Header;

/// One mark for each seat, where colour cannot tell lines apart.
pub(crate) fn mark(series: usize) -> char {
    char::from_digit(series as u32 + 1, 36).unwrap_or('*')
}

/// The seats worth a line, the highest last. At a large table they are the leader and people first.
pub(crate) fn featured(header: &Header, height: impl Fn(usize) -> f32) -> Vec<usize> {
    let mut seats: Vec<usize> = (0..header.seats.len()).collect();
    seats.sort_by(|a, b| height(*b).total_cmp(&height(*a)));
    if seats.len() > 6 {
        seats[1..].sort_by_key(|seat| !header.is_person(*seat));
        seats.truncate(4);
    }
    seats.reverse();
    seats
}

/// Rows of cells, top first: a character, and the series that it belongs to.
pub(crate) type Cells = Vec<Vec<Option<(char, usize)>>>;

/// Plots `order`'s series, later ones on top, over `points` moments. `value` gives a series at a
/// moment, from 0 to 1. Lines are drawn in box characters, or else in each series' [`mark`].
pub(crate) fn plot(
    (width, height): (usize, usize),
    order: impl IntoIterator<Item = usize>,
    points: usize,
    value: impl Fn(usize, usize) -> f32,
    joined: bool,
) -> Cells {
    let mut cells = vec![vec![None; width]; height];
    if width < 2 || height == 0 || points == 0 {
        return cells;
    }
    for series in order {
        let row_at = |column: usize| {
            let along = (column * (points - 1)) as f64 / (width - 1) as f64;
            let [before, after] =
                [along.floor(), along.ceil()].map(|at| value(series, at as usize));
            let level = before + (after - before) * along.fract() as f32;
            ((1.0 - level.clamp(0.0, 1.0)) * (height - 1) as f32).round() as usize
        };
        for column in 0..width {
            let (from, to) = (row_at(column.saturating_sub(1)), row_at(column));
            for (row, cells) in
                cells.iter_mut().enumerate().take(from.max(to) + 1).skip(from.min(to))
            {
                let symbol = match (row == from, row == to, to < from) {
                    (_, true, _) if !joined => mark(series),
                    _ if !joined => continue,
                    (true, true, _) => '─',
                    (true, _, true) => '╯',
                    (true, _, false) => '╮',
                    (_, true, true) => '╭',
                    (_, true, false) => '╰',
                    _ => '│',
                };
                cells[column] = Some((symbol, series));
            }
        }
    }
    cells
}
