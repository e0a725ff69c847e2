//! A moment, put up below the dice that made it.
//!
//! A moment of low importance shows a number on the felt. One of medium importance shows a word, or the
//! points banked, on a band of colour. One of high importance also recolours the whole felt.

use ratatui::layout::Rect;

use super::layout::TableLayout;
use super::stage::Stage;
use crate::app::cells::{fit, width, wrap};
use crate::app::words::MomentCard;
use crate::record::{Importance, Moment, MomentKind};
use crate::rules::{Points, as_score};
use crate::text::commas;
use crate::ui::tui::area::{middle, row, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::letters::Lettering;
use crate::ui::tui::theme::{Background, TextRole};

/// The most cells for a stolen pot's way from its owner to the thief, and for each of their names.
const CROSSING_WIDTH: u16 = 60;
const CROSSING_NAME: usize = 10;

/// A moment's band, its felt when it is of high importance, and its text's role where there is no band.
fn colours(kind: MomentKind) -> (Background, Background, TextRole) {
    match kind {
        MomentKind::Throw | MomentKind::HotDice => {
            (Background::Ember, Background::DeepRed, TextRole::Big)
        }
        MomentKind::Banked(_)
        | MomentKind::Passed
        | MomentKind::Corrected(_)
        | MomentKind::Seating(_) => (Background::Green, Background::Felt, TextRole::Big),
        MomentKind::Stole(_) => (Background::Blue, Background::DeepBlue, TextRole::Key),
        _ => (Background::Red, Background::DeepRed, TextRole::Bad),
    }
}

/// The colour that a moment gives the whole felt, if it gives one.
pub(super) fn felt_colour(moment: &Moment) -> Option<Background> {
    (moment.importance() == Importance::High).then(|| colours(moment.kind).1)
}

/// Lays a band right across the felt over some rows, and gives what is left to write in.
pub(super) fn band(
    canvas: &mut Canvas,
    layout: &TableLayout,
    rows: Rect,
    background: Background,
) -> Rect {
    let edge = u16::from(layout.boxed);
    canvas.fill(
        Rect { x: layout.felt.x + edge, width: layout.felt.width - 2 * edge, ..rows },
        background,
    );
    Rect { x: layout.lower.x, width: layout.lower.width, ..rows }
}

pub(super) fn draw(
    canvas: &mut Canvas,
    layout: &TableLayout,
    area: Rect,
    stage: &Stage,
    moment: &Moment,
) {
    let MomentCard { word, mut lines, .. } = MomentCard::of(stage.header(), moment);
    let (background, _, role) = colours(moment.kind);
    let importance = moment.importance();
    let solid = canvas.look.is_solid();
    let area = band(
        canvas,
        layout,
        area,
        if importance == Importance::Low {
            stage.spell().map_or(Background::Felt, Background::from)
        } else {
            background
        },
    );
    let role = if solid && importance > Importance::Low { TextRole::Bold } else { role };
    let number = match moment.kind {
        MomentKind::Banked(pot) | MomentKind::Stole(pot) => Some(format!("+{}", commas(pot))),
        MomentKind::Farkle(pot @ 1..) | MomentKind::FarkledOut(pot @ 1..) => {
            Some(commas(stage.between(as_score(pot), 0)))
        }
        _ => None,
    };
    // The number is in large letters at low importance, and for points banked at medium. Otherwise the word is.
    let large = match (importance, moment.kind) {
        (Importance::Low, _) => number.clone().filter(|_| layout.letters > 1),
        (Importance::Medium, MomentKind::Banked(_)) => number.clone(),
        _ => Some(word.to_owned()),
    };
    let moving = match moment.kind {
        MomentKind::Stole(pot) => {
            Some(crossing(canvas, stage, moment, pot, area.width.min(CROSSING_WIDTH)))
        }
        MomentKind::Farkle(_) | MomentKind::FarkledOut(_)
            if importance > Importance::Low || layout.letters == 1 =>
        {
            number.map(|left| format!("pot {left}"))
        }
        _ => None,
    };
    if importance == Importance::Low
        && !matches!(
            moment.kind,
            MomentKind::Banked(_)
                | MomentKind::Passed
                | MomentKind::Corrected(_)
                | MomentKind::Seating(_)
        )
    {
        lines[0] = format!("{word}! {}", lines[0]);
    }
    let lines: Vec<String> = lines.iter().flat_map(|line| wrap(line, area.width.into())).collect();
    let tall = large.as_ref().map_or(0, |_| usize::from(layout.letters));
    let used = tall + usize::from(moving.is_some()) + lines.len();
    let gap = usize::from(tall > 0 && used + 3 <= area.height.into());
    let (top, mut rest) = split(middle(area, area.width, (used + gap) as u16), tall + gap);
    if let Some(large) = &large {
        let top = split(top, tall).0;
        let wordings = [large, large.split(' ').next().unwrap_or(large)];
        canvas.render(Lettering::centred(&wordings, role, canvas.look), top);
        if importance == Importance::High && !solid {
            for line in top.rows() {
                canvas.text(line, "!", role);
                canvas.right(line, "!", role);
            }
        }
    }
    if let Some(moving) = moving {
        canvas.centre(rest, &moving, TextRole::Big);
        rest = split(rest, 1).1;
    }
    for (index, line) in lines.iter().enumerate() {
        canvas.centre(
            row(rest, index),
            line,
            if index == 0 { TextRole::Bold } else { TextRole::Plain },
        );
    }
}

/// The pot on its way from its owner to the thief.
fn crossing(canvas: &Canvas, stage: &Stage, moment: &Moment, pot: Points, cells: u16) -> String {
    let name = |seat| fit(stage.header().name(seat), CROSSING_NAME);
    let from = moment.before.game().offer().map(name).unwrap_or_default();
    let to = name(moment.seat());
    let pot = format!(" {} ", commas(pot));
    let dot = canvas.pick("·", ".");
    let road = usize::from(cells).saturating_sub(width(&from) + width(&to) + width(&pot) + 3);
    let gone = (road as f32 * stage.flow()) as usize;
    format!(
        "{from} {}{pot}{}{} {to}",
        dot.repeat(gone),
        dot.repeat(road - gone),
        canvas.pick("▸", ">")
    )
}
