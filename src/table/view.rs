//! All that the table can see, and the step that moves it on.

use super::play_styles::PlayStyles;
use super::{Cup, Decision, SeatSet, Seed};
use crate::gods::{Omen, Verdict};
use crate::rules::{Dice, Event, Game, Move, Need, Refusal};

/// A decision and the dice that answered it: one entry in a game's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move.
    pub mv: Move,
    /// The faces that fell, which are none unless the move throws.
    pub throw: Dice,
    /// The Gods' verdict, if the throw was prayed for.
    pub verdict: Option<Verdict>,
}

impl Step {
    /// Whether it was written on the scorepad, with no dice to show for it.
    pub(crate) fn is_written(&self) -> bool {
        matches!(self.mv, Move::Write(_))
    }

    pub(crate) fn decision(&self) -> Decision {
        Decision::new(self.mv, self.verdict.is_some())
    }
}

/// Why the table did not take a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The rules forbid the move.
    #[error(transparent)]
    Rules(#[from] Refusal),
    /// A prayer at a table without the Gods.
    #[error("the Gods are not at this table")]
    NoGods,
    /// A prayer with a move that throws nothing.
    #[error("only a throw can be prayed for")]
    NoThrow,
    /// An entry on the scorepad by a seat that does not throw real dice.
    #[error("only a game with real dice is written down by hand")]
    NotByHand,
}

/// What a player may know: the game and the omens, but neither the seed nor the Gods' mood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    game: Game,
    omen: Option<Omen>,
    styles: PlayStyles,
    /// The seats that throw real dice.
    by_hand: SeatSet,
    /// How many throws the cup has made, and how often the mood has shifted: the keys to the next.
    throws: u64,
    shifts: u64,
}

/// A game without the Gods, of whose players nothing is known yet.
impl From<Game> for View {
    fn from(game: Game) -> Self {
        Self::new(game, false, SeatSet::NONE)
    }
}

impl View {
    pub(crate) fn new(game: Game, gods: bool, by_hand: SeatSet) -> Self {
        Self {
            game,
            omen: gods.then(Omen::default),
            styles: PlayStyles::default(),
            by_hand,
            throws: 0,
            shifts: 0,
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What is known of the Gods, if they are at this table.
    pub fn omen(&self) -> Option<Omen> {
        self.omen
    }

    /// The seats that seem to play by rule of thumb.
    pub(crate) fn casual(&self) -> SeatSet {
        self.styles.casual()
    }

    /// Whether the seat to act throws real dice.
    pub(crate) fn by_hand(&self) -> bool {
        self.by_hand.has(self.game.seat())
    }

    pub(crate) fn put_real_dice_away(&mut self) {
        self.by_hand = SeatSet::NONE;
    }

    /// Whether a decision would be taken, and if so how many dice it would throw.
    #[inline]
    pub(crate) fn check(&self, decision: Decision) -> Result<usize, TableError> {
        if matches!(decision.mv, Move::Write(_)) && !self.by_hand() {
            return Err(TableError::NotByHand);
        }
        match self.game.check(decision.mv)? {
            _ if decision.pray && self.omen.is_none() => Err(TableError::NoGods),
            0 if decision.pray => Err(TableError::NoThrow),
            dice => Ok(dice),
        }
    }

    /// Plays a decision with dice from the cup.
    #[inline]
    pub(crate) fn play(
        &mut self,
        decision: Decision,
        cup: &mut Cup,
        tell: &mut impl FnMut(Event),
    ) -> Result<Step, TableError> {
        if decision.pray || matches!(decision.mv, Move::Write(_)) {
            self.check(decision)?;
        }
        self.advance(decision.mv, tell, |view, count| {
            let first = cup.throw(view.throws, count);
            if !decision.pray {
                return (first, None);
            }
            let mood = cup.mood(view.shifts);
            (mood.choose(&view.game, first, cup.second_throw(view.throws, count)), Some(mood))
        })
    }

    /// The throw that the Gods set aside in a step made from here, if the seed gave that step.
    pub(crate) fn spurned(&self, step: Step, seed: &Seed) -> Option<Dice> {
        let verdict = step.verdict.filter(|verdict| *verdict != Verdict::Ignored)?;
        let (mut cup, game, count) =
            (Cup::new(seed), self.game.after(step.mv).ok()?, step.throw.len());
        let (first, second) = (cup.throw(self.throws, count), cup.second_throw(self.throws, count));
        (verdict.choose(&game, first, second) == step.throw).then_some(if first == step.throw {
            second
        } else {
            first
        })
    }

    /// Plays a step whose dice have fallen already: recorded, or typed in.
    pub(crate) fn replay(
        &mut self,
        step: Step,
        mut tell: &mut dyn FnMut(Event),
    ) -> Result<(), TableError> {
        let (free, thrown) = (self.check(step.decision())?, step.throw.len());
        if free != thrown {
            return Err(Refusal::WrongCount { free, thrown }.into());
        }
        self.advance(step.mv, &mut tell, |_, _| (step.throw, step.verdict)).map(drop)
    }

    /// Every step of every game passes through here, wherever its dice come from.
    #[inline]
    fn advance(
        &mut self,
        mv: Move,
        tell: &mut impl FnMut(Event),
        fall: impl FnOnce(&Self, usize) -> (Dice, Option<Verdict>),
    ) -> Result<Step, TableError> {
        let mut step = Step { mv, throw: Dice::NONE, verdict: None };
        let seat = self.game.seat();
        let styles = self.styles.seeing(&self.game, mv);
        self.game.play_telling(mv, tell)?;
        self.styles = styles;
        if let Need::Dice(count) = self.game.need() {
            (step.throw, step.verdict) = fall(self, count);
            self.throws += u64::from(!self.by_hand());
            self.game.throw_telling(step.throw, tell)?;
        }
        if let Some(omen) = &mut self.omen {
            if let Some(verdict) = step.verdict {
                omen.hear(verdict);
            }
            for _ in 0..u8::from(step.verdict.is_some()) + u8::from(self.game.seat() != seat) {
                omen.shift();
                self.shifts += 1;
            }
        }
        Ok(step)
    }
}
