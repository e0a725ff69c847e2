//! Short names for the ways that the screens most often divide an area.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

fn cells(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// One row of an area, or nothing if it has no such row.
pub(super) fn row(area: Rect, index: usize) -> Rect {
    area.rows().nth(index).unwrap_or(Rect { height: 0, ..area })
}

/// An area without its first columns.
pub(super) fn indent(area: Rect, columns: usize) -> Rect {
    let columns = cells(columns).min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// An area cut into its first rows and the rest.
pub(super) fn split(area: Rect, rows: usize) -> (Rect, Rect) {
    Layout::vertical([Length(cells(rows).min(area.height)), Fill(1)]).areas::<2>(area).into()
}

/// An area cut into the rest and its last rows.
pub(super) fn foot(area: Rect, rows: usize) -> (Rect, Rect) {
    Layout::vertical([Fill(1), Length(cells(rows).min(area.height))]).areas::<2>(area).into()
}

/// An area without so many columns at each side.
pub(super) fn inset(area: Rect, columns: u16) -> Rect {
    middle(area, area.width.saturating_sub(2 * columns), area.height)
}

/// An area of at most this size in the middle of another. An odd cell goes after it, as it does after
/// a centred line of text. `Rect::centered` would put it before.
pub(super) fn middle(area: Rect, columns: u16, rows: u16) -> Rect {
    let width = columns.min(area.width);
    let height = rows.min(area.height);
    Rect {
        x: area.x + (area.width - width) / 2,
        y: area.y + (area.height - height) / 2,
        width,
        height,
    }
}
