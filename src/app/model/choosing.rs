//! Which of the thrown dice are chosen. Half-made choices never reach the rules.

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
