//! A chart of the seats' fortunes, with a scale and a key.

use std::collections::HashSet;

use ratatui::layout::Rect;

use super::canvas::{Canvas, indent, row, split};
use super::theme::Ink;
use crate::record::Header;
use crate::text::fit;
use crate::words::chart::{featured, mark, plot};

/// `value` gives a seat's height, from 0 to 1, at each of `points` moments. `scale` labels the top,
/// the middle and the bottom.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    header: &Header,
    scale: [String; 3],
    points: usize,
    value: impl Fn(usize, usize) -> f32,
) {
    let (chart, mut key) = split(area, usize::from(area.height).saturating_sub(1));
    let (margin, height) =
        (scale.iter().map(String::len).max().unwrap_or(0), usize::from(chart.height));
    for index in 0..height {
        let label = [0, (height - 1) / 2, height - 1]
            .iter()
            .position(|at| *at == index)
            .map_or("", |at| &scale[at]);
        let axis = canvas.pick(if label.is_empty() { '│' } else { '┤' }, '|');
        canvas.text(row(chart, index), &format!("{label:>margin$} {axis}"), Ink::Faint);
    }
    // Lines need a colour each to be told apart.
    let mut seats = featured(header, |seat| value(seat, points - 1));
    let colours: HashSet<_> =
        seats.iter().map(|seat| canvas.look.theme.style(Ink::Seat(*seat)).fg).collect();
    let joined = !canvas.look.ascii && colours.len() == seats.len();
    let chart = indent(chart, margin + 2);
    let cells = plot((chart.width.into(), height), seats.iter().copied(), points, value, joined);
    for (index, cells) in cells.iter().enumerate() {
        for (column, (symbol, seat)) in
            cells.iter().enumerate().filter_map(|(column, cell)| Some((column, (*cell)?)))
        {
            canvas.text(
                indent(row(chart, index), column),
                symbol.encode_utf8(&mut [0; 4]),
                Ink::Seat(seat),
            );
        }
    }
    seats.sort_unstable();
    key = indent(key, margin + 2);
    let room = (usize::from(key.width) / seats.len()).saturating_sub(4);
    for &seat in seats.iter() {
        let sign = if joined { '━' } else { mark(seat) };
        key = indent(
            canvas.text(key, &format!("{sign} {}", fit(header.name(seat), room)), Ink::Seat(seat)),
            2,
        );
    }
}
