//! The dice as they lie, read from the history.

use crate::app::Choosing;
use crate::record::History;
use crate::rules::{Dice, Entry, Event, Move, Points};

#[derive(Default)]
pub(super) struct DiceOnTable {
    /// The dice held before the last throw, keep by keep, each group with its points.
    pub held: Vec<(Dice, Points)>,
    /// The last throw, with whatever has been kept of it chosen.
    pub thrown: Choosing,
    pub farkled: bool,
}

impl DiceOnTable {
    /// After so many steps. A turn's dice lie there until the next throw.
    pub fn new(history: &History, steps: usize) -> Self {
        let all = history.game().rules().settings().dice;
        let set_began = history.steps()[..steps].iter().rposition(|step| {
            step.throw.len() == all
                || matches!(step.mv, Move::Write(Entry::Banked(_) | Entry::Farkle))
        });
        let first = set_began.unwrap_or(steps);
        let mut on_table = Self::default();
        let mut kept = None;
        for moment in history.moments(first).take(steps - first) {
            for event in &moment.events {
                match *event {
                    Event::Threw { dice, .. } => {
                        on_table.held.extend(kept.take().filter(|_| dice.len() < all));
                        on_table.farkled = moment.farkled();
                        on_table.thrown = if moment.is_open() {
                            Choosing::new(moment.after.game())
                        } else {
                            Choosing::without_choice(
                                dice,
                                moment.events.iter().fold(Dice::NONE, last_kept),
                            )
                        };
                        on_table.thrown.choose(Dice::NONE);
                    }
                    Event::Kept { dice, before, worth, .. } => {
                        kept = Some((dice, worth - before));
                        on_table.thrown.choose(dice);
                    }
                    _ => {}
                }
            }
        }
        on_table
    }
}

/// Folds a step's events to the dice kept after its throw, which only a steal has.
fn last_kept(so_far: Dice, event: &Event) -> Dice {
    match *event {
        Event::Kept { dice, .. } => dice,
        Event::Threw { .. } => Dice::NONE,
        _ => so_far,
    }
}
