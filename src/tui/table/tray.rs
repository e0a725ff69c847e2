//! The six dice on the felt, with their headings and labels.

use super::Felt;
use super::Moment;
use super::choosing::Choosing;
use super::scene::Scene;
use crate::console::Input;
use crate::text::{commas, fit};
use crate::tui::canvas::{Canvas, indent, middle, row};
use crate::tui::dice::{self};
use crate::tui::theme::Ink;
use ratatui::layout::Rect;
use std::time::Duration;

const TUMBLE: Duration = Duration::from_millis(130);

struct Die {
    face: Option<u8>,
    chosen: bool,
    edge: Ink,
    pips: Ink,
    label: (String, Ink),
    key: Option<char>,
}

impl Die {
    fn lying(face: Option<u8>, pips: Ink, label: &str) -> Self {
        Self { face, chosen: false, edge: Ink::Faint, pips, label: (label.into(), pips), key: None }
    }
}

impl Felt<'_> {
    /// Draws the six dice with their headings and labels. Returns whether they are still tumbling.
    pub(super) fn dice(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        (wide, high): (u16, u16),
        scene: &Scene,
        moment: &Moment,
    ) -> bool {
        let game = moment.view.game();
        let gap = u16::from(area.width >= 6 * wide + 5 + 2);
        let area = middle(area, 6 * wide + 5 * gap, u16::MAX);
        let slot = |at: usize, count: usize| Rect {
            x: area.x + at as u16 * (wide + gap),
            width: count as u16 * (wide + gap) - gap,
            ..area
        };
        let (past, mut held) = (scene.left_by.is_some(), scene.held.clone());
        let tumbling = self.choosing.is_some()
            && game.thrown().is_some()
            && !moment.view.by_hand()
            && self.age.is_some_and(|age| age < TUMBLE);
        let loose: Vec<Die> = match (self.typing, game.thrown()) {
            (Some((keep, count, typed)), _) => {
                held.extend(
                    game.pot_after(keep)
                        .ok()
                        .filter(|_| !keep.is_empty())
                        .map(|pot| (keep, pot - game.pot())),
                );
                held.retain(|_| count < 6);
                let face = |at: usize| typed.as_bytes().get(at).map(|digit| digit - b'0');
                (0..count)
                    .map(|at| {
                        Die::lying(
                            face(at),
                            Ink::Bold,
                            if at == typed.len() { "type it" } else { "" },
                        )
                    })
                    .collect()
            }
            (None, Some(_)) => self.thrown(moment, tumbling),
            (None, None) if held.is_empty() && scene.loose.is_empty() => {
                (0..6).map(|_| Die::lying(None, Ink::Faint, "")).collect()
            }
            (None, None) => {
                let ink = if scene.farkled { Ink::Bad } else { Ink::Faint };
                scene
                    .loose
                    .faces()
                    .map(|face| Die::lying(Some(face), ink, if scene.farkled { "x" } else { "" }))
                    .collect()
            }
        };

        let (below, mut at) = (usize::from(high) + 1, 0);
        let place = |canvas: &mut Canvas, at: usize, die: &Die| {
            let cell = Rect { y: area.y + 1, height: high, ..slot(at, 1) };
            dice::draw(canvas, cell, die.face, die.chosen, die.edge, die.pips);
            canvas.centre(row(slot(at, 1), below), &die.label.0, die.label.1);
            canvas
                .buttons
                .extend(die.key.map(|key| (Rect { height: high + 1, ..cell }, Input::Char(key))));
        };
        let ink = if past && self.typing.is_none() { Ink::Faint } else { Ink::Plain };
        for (dice, points) in &held {
            (at..)
                .zip(dice.faces())
                .for_each(|(at, face)| place(canvas, at, &Die::lying(Some(face), ink, "")));
            let (group, points) =
                (row(slot(at, dice.len()), below), format!(" {} ", commas(*points)));
            let [left, line, right] = canvas.pick(["╰", "─", "╯"], ["'", "-", "'"]);
            canvas.centre(
                group,
                &format!("{left}{}{right}", line.repeat(usize::from(group.width) - 4)),
                Ink::Faint,
            );
            canvas.centre(group, &points, ink);
            at += dice.len();
        }
        (at..6).zip(&loose).for_each(|(at, die)| place(canvas, at, die));
        let headings = match scene.left_by.filter(|_| self.typing.is_none()) {
            Some(seat) => [
                (0, 6, format!("{}'s last throw", fit(moment.header.name(seat), 20))),
                (0, 0, String::new()),
            ],
            None if loose.iter().all(|die| die.face.is_none()) && at == 0 => Default::default(),
            None => [
                (0, at, "held".into()),
                (
                    at,
                    6 - at,
                    if scene.farkled && self.typing.is_none() { "farkled" } else { "thrown" }
                        .into(),
                ),
            ],
        };
        for (at, count, heading) in headings.into_iter().filter(|heading| heading.1 > 0) {
            canvas.text(indent(slot(at, count), 2), &heading, Ink::Faint);
        }
        tumbling
    }

    fn thrown(&self, moment: &Moment, tumbling: bool) -> Vec<Die> {
        let (game, mine) = (moment.view.game(), self.choosing.is_some());
        let choosing = self.choosing.cloned().unwrap_or_else(|| {
            let mut theirs = Choosing::new(game);
            theirs.choose(self.intent.unwrap_or_default());
            theirs
        });
        let frame = self.age.map_or(0, |age| age.as_millis() as usize / 40);
        let die = |(at, die): (usize, &super::choosing::Die)| {
            let label = match (mine, die.scores, die.chosen) {
                (_, false, _) => "-".into(),
                (true, _, true) => format!("[{}] keep", at + 1),
                (true, _, false) => format!("[{}]", at + 1),
                (false, _, true) => "keep".into(),
                (false, _, false) => String::new(),
            };
            let pips = if die.chosen {
                Ink::Seat(game.seat())
            } else if die.scores {
                Ink::Plain
            } else {
                Ink::Faint
            };

            let label = (label, if choosing.cursor == Some(at) { Ink::Focus } else { pips });
            let key = char::from_digit(at as u32 + 1, 10).filter(|_| mine);
            match tumbling {
                true => Die {
                    key,
                    ..Die::lying(
                        Some(((at * 5 + frame * (at % 2 * 4 + 1) + moment.at) % 6) as u8 + 1),
                        Ink::Plain,
                        "",
                    )
                },
                false => {
                    Die { face: Some(die.face), chosen: die.chosen, edge: pips, pips, label, key }
                }
            }
        };
        choosing.dice.iter().enumerate().map(die).collect()
    }
}
