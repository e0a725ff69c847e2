//! The dice on the felt: those held, grouped by throw, and then the last throw.

use std::time::Duration;

use ratatui::layout::Rect;

use super::dice_on_table::DiceOnTable;
use super::felt::FeltScene;
use super::layout::TableLayout;
use super::stage::{Phase, Stage};
use crate::app::cells::{fit, width};
use crate::app::words::sayings::scramble;
use crate::app::{Choosing, Input, ThrownDie, words};
use crate::record::Moment;
use crate::rules::{Dice, Points};
use crate::text::{capital, commas};
use crate::ui::tui::area::{foot, middle, row};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::dice::{self, DieState};
use crate::ui::tui::theme::TextRole;

/// The most cells for the name of whoever had the last turn.
const LAST_NAME_CELLS: usize = 12;
/// How long a tumbling die shows each face.
const TUMBLE: Duration = Duration::from_millis(90);

struct TrayDie {
    face: Option<u8>,
    state: DieState,
    label: (String, TextRole),
}

impl TrayDie {
    fn new(face: impl Into<Option<u8>>, state: DieState, label: &str, role: TextRole) -> Self {
        Self { face: face.into(), state, label: (label.into(), role) }
    }
}

impl FeltScene<'_> {
    pub(super) fn tray(&self, canvas: &mut Canvas, layout: &TableLayout, stage: &Stage) {
        let steps = stage.last.as_ref().map_or(0, |last| last.index + 1);
        let DiceOnTable { mut held, thrown, farkled } =
            DiceOnTable::new(&stage.record.history, steps);
        let game = stage.game();
        let at_rest = stage.playing().is_none();
        let all = game.rules().settings().dice;
        // Dice left from a turn that is over are told of in a line, in place of their labels.
        let left_over =
            at_rest && game.thrown().is_none() && game.offer().is_none() && self.faces.is_none();
        let false_throw =
            stage.false_throw().map(|other| Choosing::without_choice(other.dice, other.scoring));
        let mut loose = match (self.faces, stage.phase) {
            (Some(faces), _) => {
                let keep = self.keep(stage);
                held.extend(
                    game.pot_after(keep)
                        .ok()
                        .filter(|_| !keep.is_empty())
                        .map(|pot| (keep, pot - game.pot())),
                );
                held = game.carry().map_or(held, |(pot, dice)| vec![(dice, pot)]);
                held.retain(|_| faces.count < all);
                typed(faces.count, faces.typed)
            }
            (None, Phase::Spell) => {
                (0..thrown.dice.len()).map(|at| tumbling(at, stage.steps, stage.age)).collect()
            }
            (None, Phase::Landing) => landing(false_throw.as_ref().unwrap_or(&thrown), stage),
            (None, Phase::SetAside | Phase::TurningOver) => {
                turning_over(false_throw.as_ref().unwrap_or(&thrown), &thrown, stage)
            }
            _ if farkled => thrown
                .dice
                .iter()
                .map(|die| TrayDie::new(die.face, DieState::Farkled, "x", TextRole::Bad))
                .collect(),
            _ if game.thrown().is_some() => self.to_choose(thrown, stage, layout.die.width),
            _ if thrown.dice.is_empty() => {
                (0..all).map(|_| TrayDie::new(None, DieState::Held, "", TextRole::Plain)).collect()
            }
            _ => thrown
                .dice
                .iter()
                .map(|die| settled(die, at_rest && game.winner().is_none()))
                .collect(),
        };

        if let Some(age) = self.shaking {
            let is_hot = loose.iter().all(|die| die.state == DieState::Hot);
            if is_hot || (game.thrown().is_none() && game.offer().is_none()) {
                held.clear();
                loose = (0..all)
                    .map(|_| TrayDie::new(None, DieState::Idle, "", TextRole::Plain))
                    .collect();
            }
            for (at, die) in loose.iter_mut().enumerate() {
                if !matches!(die.state, DieState::Chosen | DieState::Held) {
                    *die = tumbling(at, stage.steps, age);
                }
            }
        }

        let slots = Slots::new(layout, all as u16, all - loose.len());
        let mut at = 0;
        for (dice, points) in &held {
            for (at, face) in (at..).zip(dice.faces()) {
                slots.place(canvas, at, Some(face), DieState::Held);
            }
            if !left_over {
                bracket(canvas, foot(slots.span(at, dice.len()), 1).1, *points);
            }
            at += dice.len();
        }
        for (place, die) in loose.iter().enumerate() {
            let slot = slots.span(at + place, 1);
            slots.place(canvas, at + place, die.face, die.state);
            if !left_over {
                canvas.centre(foot(slot, 1).1, &die.label.0, die.label.1);
            }
            if self.choosing.is_some() && self.faces.is_none() {
                canvas.button(slot, Input::Pick(place));
            }
        }
        let deed = |last: &Moment| {
            Some(format!(
                "{} {}",
                fit(stage.header().name(last.seat()), LAST_NAME_CELLS),
                words::outcome(stage.header(), last)?.text
            ))
        };
        if let Some(deed) = stage.last.as_ref().filter(|_| left_over).and_then(deed) {
            canvas.centre(foot(layout.tray, 1).1, &capital(&deed), TextRole::Faint);
        }
    }

    /// A throw that is being chosen from. Another seat's keep is marked as the viewer's own is.
    fn to_choose(&self, mut thrown: Choosing, stage: &Stage, cells: u16) -> Vec<TrayDie> {
        thrown.choose(self.keep(stage));
        let choosing = self.choosing.unwrap_or(&thrown);
        let hot = choosing.keep() == stage.game().thrown().unwrap_or(Dice::NONE);
        // With real dice a digit is a face, so no die has one for its key.
        let numbered = self.choosing.is_some() && !stage.view.by_hand();
        let die = |(at, die): (usize, &ThrownDie)| {
            let key = if numbered {
                format!("{}{}", at + 1, if cells > 5 { " " } else { "" })
            } else {
                String::new()
            };
            let (state, label, role) = match (die.scores, die.chosen) {
                (false, _) => (DieState::Idle, "-".into(), TextRole::Faint),
                (true, true) => (
                    if hot { DieState::Hot } else { DieState::Chosen },
                    key + "keep",
                    TextRole::Big,
                ),
                (true, false) => (DieState::Free, key, TextRole::Bold),
            };
            if choosing.cursor == Some(at) {
                TrayDie::new(die.face, state, &format!("{label:^4}"), TextRole::Focus)
            } else {
                TrayDie::new(die.face, state, label.trim_end(), role)
            }
        };
        choosing.dice.iter().enumerate().map(die).collect()
    }
}

fn settled(die: &ThrownDie, faded: bool) -> TrayDie {
    if die.chosen {
        TrayDie::new(
            die.face,
            if faded { DieState::Held } else { DieState::Chosen },
            "kept",
            TextRole::Big,
        )
    } else {
        TrayDie::new(die.face, DieState::Idle, "", TextRole::Plain)
    }
}

/// Real dice, as far as their faces have been typed.
fn typed(count: usize, digits: &[u8]) -> Vec<TrayDie> {
    let die = |at: usize| {
        TrayDie::new(
            digits.get(at).copied(),
            DieState::Free,
            if at == digits.len() { "type" } else { "" },
            TextRole::Key,
        )
    };
    (0..count).map(die).collect()
}

/// With much at stake the dice land one by one, and those that score, on the left, land last.
fn landing(thrown: &Choosing, stage: &Stage) -> Vec<TrayDie> {
    let count = thrown.dice.len();
    let tense = stage.last.as_ref().is_some_and(Moment::is_tense);
    let landed =
        if tense { (stage.progress * (count as f32 + 0.6)) as usize } else { 0 }.min(count - 1);

    let die = |(at, die): (usize, &ThrownDie)| {
        if at + landed >= count {
            TrayDie::new(die.face, DieState::Free, "", TextRole::Plain)
        } else {
            tumbling(at, stage.steps, stage.age)
        }
    };
    thrown.dice.iter().enumerate().map(die).collect()
}

/// A throw that the Gods set aside, as if it stood. Its dice then turn over from the left, to show the true one.
fn turning_over(set_aside: &Choosing, stands: &Choosing, stage: &Stage) -> Vec<TrayDie> {
    /// The part of the phase in which they turn. They lie still for the rest.
    const TURNING: f32 = 0.6;
    let count = stands.dice.len();
    let turning = (stage.phase == Phase::TurningOver)
        .then(|| (stage.progress / TURNING * count as f32) as usize);
    let lying = |throw: &Choosing, at: usize| {
        let die = throw.dice[at];
        if die.scores {
            TrayDie::new(die.face, DieState::Chosen, "", TextRole::Plain)
        } else if throw.dice.iter().any(|die| die.scores) {
            TrayDie::new(die.face, DieState::Idle, "-", TextRole::Faint)
        } else {
            TrayDie::new(die.face, DieState::Farkled, "x", TextRole::Bad)
        }
    };
    let die = |at: usize| match turning {
        Some(turning) if at < turning => lying(stands, at),
        Some(turning) if at == turning => {
            TrayDie::new(None, DieState::Spurned, "", TextRole::Plain)
        }
        _ => lying(set_aside, at),
    };
    (0..count).map(die).collect()
}

/// The die in a place, in the air. Its faces only look random, and say nothing of the throw.
fn tumbling(at: usize, steps: usize, age: Duration) -> TrayDie {
    let turns = (age.as_millis() / TUMBLE.as_millis()) as usize;
    let face = (scramble(steps * 977 + turns * 31 + at * at) % 6) as u8 + 1;
    TrayDie::new(face, DieState::Idle, "", TextRole::Plain)
}

/// The points of one keep, under its dice.
fn bracket(canvas: &mut Canvas, area: Rect, points: Points) {
    let [left, line, right] = canvas.pick(["╰", "─", "╯"], ["'", "-", "'"]);
    let cells = usize::from(area.width);
    let points = commas(points);
    canvas.text(area, &format!("{left}{}{right}", line.repeat(cells - 2)), TextRole::Faint);
    let labels = [format!(" held: {points} "), format!(" {points} ")];
    canvas.centre(
        area,
        labels.iter().find(|label| width(label) + 2 <= cells).unwrap_or(&points),
        TextRole::Faint,
    );
}

/// A place for each die in a row, with a wider gap after the held dice.
struct Slots {
    area: Rect,
    die: (u16, u16),
    gap: u16,
    held: usize,
    parting: u16,
}

impl Slots {
    fn new(layout: &TableLayout, count: u16, held: usize) -> Self {
        let die = layout.die;
        let spare = layout.tray.width - 6 * layout.die.width;
        let gap = (spare / 8).clamp(u16::from(spare >= 5), 1 + die.width / 14);
        let parting = (spare - 5 * gap).min(2);
        let area = middle(layout.tray, count * (die.width + gap) - gap + parting, u16::MAX);
        Self { area, die: (die.width, die.height), gap, held, parting }
    }

    /// So many places from one on, with the row to rise into and the row of labels.
    fn span(&self, at: usize, count: usize) -> Rect {
        let shift = match self.held {
            0 => self.parting / 2,
            held => self.parting * u16::from(at >= held),
        };
        let stride = self.die.0 + self.gap;
        Rect {
            x: self.area.x + at as u16 * stride + shift,
            width: count as u16 * stride - self.gap,
            ..self.area
        }
    }

    fn place(&self, canvas: &mut Canvas, at: usize, face: Option<u8>, state: DieState) {
        let top =
            row(self.span(at, 1), usize::from(!matches!(state, DieState::Chosen | DieState::Hot)));
        canvas.render(
            dice::Die { face, state, look: canvas.look },
            Rect { height: self.die.1, ..top },
        );
    }
}
