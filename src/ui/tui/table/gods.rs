//! The Gods on the felt: a spell's colour and marks, their voice, and the throw that they set aside.

use ratatui::layout::Rect;

use super::card;
use super::layout::TableLayout;
use super::stage::{Phase, Stage};
use crate::app::cells::width;
use crate::app::words::gods as words;
use crate::gods::Spell;
use crate::rules::Dice;
use crate::table::PRAYERS_EACH;
use crate::text::commas;
use crate::ui::tui::area::{indent, inset, middle, row, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::dice::{self, Die, DieState};
use crate::ui::tui::letters::Lettering;
use crate::ui::tui::theme::{Background, TextRole};

/// Marks both sides of the felt, so that a spell is seen without colour too.
pub(super) fn fringe(canvas: &mut Canvas, felt: Rect, spell: Spell) {
    let (marks, role) = match spell {
        Spell::Blessed => (canvas.pick(["✦", "✧"], ["*", "+"]), TextRole::Big),
        Spell::Cursed => (canvas.pick(["╲", "╱"], ["\\", "/"]), TextRole::Gods),
    };
    for (index, line) in felt.rows().enumerate() {
        canvas.text(line, marks[index % 2], role);
        canvas.text(indent(line, usize::from(line.width) - 1), marks[(index + 1) % 2], role);
    }
}

/// A mark for each prayer that is left. With `spent`, a dot for each of the others.
pub(super) fn prayer_marks(canvas: &Canvas, left: usize, spent: bool) -> String {
    let [mark, dot] = canvas.pick(["✦", "·"], ["+", "."]);
    mark.repeat(left) + &dot.repeat(if spent { PRAYERS_EACH - left } else { 0 })
}

/// What the Gods have to say of the last throw, in quotes.
pub(super) fn speech(stage: &Stage) -> Option<String> {
    let moment = stage.last.as_ref()?;
    let act = stage.gods.as_ref()?;
    let line = match stage.phase {
        Phase::Finale => return None,
        // Only the line with which a spell begins is sure not to give the throw away.
        Phase::Spell | Phase::Landing | Phase::SetAside => {
            act.new_spell().map(|_| words::greeting(moment, act))?
        }
        Phase::TurningOver | Phase::Result | Phase::Rest => words::speech(moment, act),
    };
    Some(format!("\"{line}\""))
}

/// Draws the Gods' line and the throw that they set aside, in their own rows or else in the `corner`
/// across from the name. Returns whether it used the corner.
pub(super) fn aftermath(
    canvas: &mut Canvas,
    layout: &TableLayout,
    corner: Rect,
    stage: &Stage,
) -> bool {
    let rows = layout.gods;
    let speech = speech(stage).unwrap_or_default();
    let set_aside =
        stage.gods.and_then(|act| act.set_aside).filter(|_| !stage.phase.hides_outcome());
    let Some(set_aside) = set_aside else {
        canvas.centre(middle(rows, rows.width, 1), &speech, TextRole::Gods);
        return false;
    };
    let die = dice::sizes(canvas.look)[0];
    let dice_cells = set_aside.dice.len() * usize::from(die.width + 1);
    let has_room = width(&speech) + words::SET_ASIDE.len() + dice_cells + 2 <= rows.width.into();
    if rows.height < die.height || !has_room {
        canvas.centre(middle(rows, rows.width, 1), &speech, TextRole::Gods);
        return tiles(canvas, corner, set_aside.dice);
    }
    let left = usize::from(rows.width) - dice_cells;
    let words_row = Rect { width: left as u16, ..middle(rows, rows.width, 1) };
    canvas.right(words_row, words::SET_ASIDE, TextRole::Gods);
    canvas.text(words_row, &speech, TextRole::Gods);
    for (at, face) in set_aside.dice.faces().enumerate() {
        let place = indent(rows, left + 1 + at * usize::from(die.width + 1));
        let spurned = Die { face: Some(face), state: DieState::Spurned, look: canvas.look };
        canvas.render(spurned, Rect { width: die.width, height: die.height, ..place });
    }
    false
}

/// A throw in one row, at the right of an area. Returns whether it fits.
fn tiles(canvas: &mut Canvas, area: Rect, throw: Dice) -> bool {
    let faces: String = throw.faces().map(|face| format!("[{face}]")).collect();
    let wordings = [
        format!(" {} {faces} ", words::SET_ASIDE),
        format!(" not {faces} "),
        format!("not {throw}"),
    ];
    let fitting = wordings.iter().find(|wording| width(wording) <= area.width.into());
    if let Some(wording) = fitting {
        canvas.right(area, wording, TextRole::Gods);
    }
    fitting.is_some()
}

/// Below the dice: a spell as it begins, or a throw that seems to stand and then does not.
pub(super) fn card(canvas: &mut Canvas, layout: &TableLayout, stage: &Stage) {
    let Some(act) = stage.gods else { return };
    let Some(spell) = act.spell else { return };
    let (background, word, line) = match (stage.phase, act.overturned()) {
        (Phase::SetAside, Some(set_aside)) => match set_aside.gain {
            Some(gain) => (Background::Green, format!("+{}", commas(gain)), "It scores...".into()),
            None => (Background::Red, "FARKLE".into(), "Nothing scores...".into()),
        },
        (Phase::TurningOver, Some(set_aside)) => {
            let (word, line) = words::overturning(&act, set_aside);
            (spell.into(), word.into(), line)
        }
        _ => (spell.into(), words::banner(spell), words::meaning(spell).into()),
    };
    let area = card::band(canvas, layout, layout.lower, background);
    let speech = speech(stage).filter(|_| layout.gods.is_empty());
    let tall = usize::from(layout.letters);
    let gap = usize::from(tall + 4 <= area.height.into());
    let used = tall + gap + 1 + usize::from(speech.is_some());
    let (top, rest) = split(middle(area, area.width, used as u16), tall);
    let role = if stage.phase == Phase::SetAside { TextRole::Bold } else { TextRole::Big };
    // These words are long, so they may run as far as the marks at the felt's sides.
    let top = inset(Rect { x: layout.felt.x, width: layout.felt.width, ..top }, 1);
    let wordings = [word.as_str(), words::shorter(&word)];
    canvas.render(Lettering::centred(&wordings, role, canvas.look), top);
    canvas.centre(row(rest, gap), &line, TextRole::Bold);
    canvas.centre(row(rest, gap + 1), &speech.unwrap_or_default(), TextRole::Gods);
}
