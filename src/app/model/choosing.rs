//! Which of the thrown dice are chosen. Half-made choices never reach the rules.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::rules::{Dice, Game, Move, Refusal};

/// The thrown dice from left to right, those that score first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choosing {
    pub dice: Vec<ThrownDie>,
    /// The die that the arrows have reached.
    pub cursor: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ThrownDie {
    pub face: u8,
    pub chosen: bool,
    /// Whether any keep includes it.
    pub scores: bool,
}

/// Why a die cannot be chosen or let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ChoiceError {
    /// With its place, counted from 0.
    #[error("there is no die {} to choose", .0 + 1)]
    NoSuchDie(usize),
    #[error("that {0} does not score, so it cannot be kept")]
    DoesNotScore(u8),
    #[error("a further {0} adds nothing, so it cannot be kept")]
    AddsNothing(u8),
    #[error("keeping that would pass the target")]
    PastTarget,
    #[error(transparent)]
    Rules(#[from] Refusal),
}

fn keeps(game: &Game) -> impl Iterator<Item = Dice> {
    game.moves()
        .into_iter()
        .filter_map(|mv| if let Move::Roll(keep) = mv { Some(keep) } else { None })
}

/// The keeps worth a thought, the fewest dice first. Each scores more than any other of as few dice.
fn sensible_keeps(game: &Game) -> Vec<Dice> {
    let pot = |keep: Dice| game.pot_after(keep).unwrap_or(0);
    let mut sensible: Vec<Dice> = Vec::new();
    for keep in keeps(game).sorted_by_key(|keep| (keep.len(), Reverse(pot(*keep)))) {
        if sensible.last().is_none_or(|fewer| pot(keep) > pot(*fewer)) {
            sensible.push(keep);
        }
    }
    sensible
}

impl Choosing {
    /// With all that score chosen.
    pub fn new(game: &Game) -> Self {
        let mut choosing =
            Self::arranged(game.thrown().unwrap_or_default(), &keeps(game).collect::<Vec<_>>());
        choosing.choose(game.all_that_score());
        choosing
    }

    /// A throw from which there was nothing to choose, because just these dice score.
    pub fn without_choice(throw: Dice, scoring: Dice) -> Self {
        Self::arranged(throw, &[scoring])
    }

    fn arranged(throw: Dice, keeps: &[Dice]) -> Self {
        let mut dice = Vec::new();
        for face in 1..=6 {
            let most = keeps.iter().map(|keep| keep.count(face)).max().unwrap_or(0);
            dice.extend((0..throw.count(face)).map(|nth| ThrownDie {
                face,
                chosen: false,
                scores: nth < most,
            }));
        }
        dice.sort_by_key(|die| !die.scores);
        Self { dice, cursor: None }
    }

    pub fn keep(&self) -> Dice {
        self.dice
            .iter()
            .filter(|die| die.chosen)
            .fold(Dice::NONE, |keep, die| keep.plus(Dice::alike(die.face, 1)))
    }

    /// The sensible keep after the one that is chosen, going round from all that score to the fewest dice.
    /// `None` if the throw leaves no such choice.
    pub fn next_keep(&self, game: &Game) -> Option<Dice> {
        if game.thrown().is_none() || game.rules().settings().keep_all {
            return None;
        }
        let keeps = sensible_keeps(game);
        let place = keeps.iter().position(|keep| *keep == self.keep());
        let next = place.and_then(|place| keeps.get(place + 1)).or(keeps.first());
        next.copied().filter(|next| *next != self.keep())
    }

    /// Changes as few dice as it takes to choose `keep`.
    pub fn choose(&mut self, keep: Dice) {
        self.settle(keep, None);
    }

    fn settle(&mut self, keep: Dice, fixed: Option<usize>) {
        let free = |at: &usize| Some(*at) != fixed;
        for at in (0..self.dice.len()).filter(free) {
            let face = self.dice[at].face;
            self.dice[at].chosen |= self.keep().count(face) < keep.count(face);
        }
        for at in (0..self.dice.len()).rev().filter(free) {
            let face = self.dice[at].face;
            self.dice[at].chosen &= self.keep().count(face) <= keep.count(face);
        }
    }

    /// Turns one die's choice over, and with it any that score only beside it, as in a triple.
    pub fn toggle(&mut self, game: &Game, at: usize) -> Result<(), ChoiceError> {
        let Some(&ThrownDie { face, chosen, scores }) = self.dice.get(at) else {
            return Err(ChoiceError::NoSuchDie(at));
        };
        if !scores {
            let unlimited = game.thrown().and_then(|throw| game.set().best(game.rules(), throw));
            let scoring = unlimited.map_or(0, |set| set.held.minus(game.held()).count(face));
            if scoring > self.dice.iter().filter(|die| die.face == face && die.scores).count() {
                return Err(ChoiceError::PastTarget);
            }
            let others = self.dice.iter().any(|die| die.face == face && die.scores);
            return Err(if others {
                ChoiceError::AddsNothing(face)
            } else {
                ChoiceError::DoesNotScore(face)
            });
        }
        if game.rules().settings().keep_all {
            return Err(Refusal::MustKeepAll(game.all_that_score()).into());
        }
        let now = self.keep();
        let moves_right = |keep: &Dice| {
            if chosen {
                keep.count(face) < now.count(face)
            } else {
                keep.count(face) > now.count(face)
            }
        };
        let distance = |keep: &Dice| {
            (1..=6).map(|face| keep.count(face).abs_diff(now.count(face))).sum::<usize>()
        };
        let nearest =
            keeps(game).chain([Dice::NONE]).filter(moves_right).min_by_key(distance).unwrap_or(now);
        self.dice[at].chosen = !chosen;
        self.settle(nearest, Some(at));
        Ok(())
    }

    /// Moves the cursor one die to the right, round the end.
    pub fn step_right(&mut self) {
        self.cursor = self.cursor.map_or(0, |at| at + 1).checked_rem(self.dice.len());
    }

    pub fn step_left(&mut self) {
        let before = self.cursor.and_then(|at| at.checked_sub(1));
        self.cursor = before.or(self.dice.len().checked_sub(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Record;

    /// The keeps that one key goes through, until it is back at all that score.
    fn stepped(moves: &str) -> Vec<String> {
        let text = format!("farkle 1\n{moves}\n").replacen("roll", "player A\nplayer B\nroll", 1);
        let record = Record::parse(text.as_bytes()).unwrap();
        let game = record.game();
        let mut choosing = Choosing::new(game);
        let mut seen = Vec::new();
        while let Some(keep) = choosing.next_keep(game) {
            choosing.choose(keep);
            seen.push(choosing.keep().to_string());
            if keep == game.all_that_score() {
                break;
            }
        }
        seen
    }

    #[test]
    fn one_key_steps_through_the_sensible_keeps_from_a_single_die() {
        assert_eq!(stepped("roll 115234"), ["1", "1 1", "1 1 5"]);
        assert_eq!(stepped("roll 222536"), ["5", "2 2 2", "2 2 2 5"]);
        assert_eq!(
            stepped("roll 222115"),
            ["1", "1 1", "1 1 5", "1 2 2 2", "1 1 2 2 2", "1 1 2 2 2 5"]
        );
        assert_eq!(stepped("roll 123456"), ["1", "1 5", "1 2 3 4 5 6"]);
        for no_choice in ["roll 122346", "roll 444236", "rule keep_all yes\nroll 115234"] {
            assert!(stepped(no_choice).is_empty(), "{no_choice}");
        }
    }
}
