//! The card's numbers, and how they are read. `words::study_card` prints the same rules.

use crate::ai::characters::concedes;
use crate::rules::{Game, Move, Points, Settings};

/// A threshold that nothing reaches.
pub(crate) const NEVER: Points = Points::MAX;

/// A row of the card: how the player stands against the best of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Someone else is about to finish. This row comes before the others.
    Threatened,
    FarBehind,
    Behind,
    Level,
    FarAhead,
}

impl Standing {
    pub const ALL: [Self; 5] =
        [Self::Threatened, Self::FarBehind, Self::Behind, Self::Level, Self::FarAhead];
}

/// A yes or no that the card settles with one number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    /// By the pot, with so many dice to throw.
    Stay(Standing, usize),
    /// By the number of dice to throw.
    Steal(Standing),
    /// By the pot, with so many dice to throw.
    Carry(usize),
}

impl Rule {
    pub const COUNT: usize = 7 * Standing::ALL.len() + 7;

    pub fn index(self) -> usize {
        match self {
            Self::Stay(standing, dice) => 7 * standing as usize + dice,
            Self::Steal(standing) => 7 * standing as usize,
            Self::Carry(dice) => 7 * Standing::ALL.len() + dice,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StudyCard {
    /// What having so many dice to throw adds to a keep's points. Hot dice are always taken.
    pub worth: [Points; 7],
    /// Where each row begins, in the order of [`Standing::ALL`]: what the other player still
    /// needs, two deficits, nothing, and a lead.
    pub margins: [Points; 5],
    /// The least at which each [`Rule`] says yes.
    pub(super) least: [Points; Rule::COUNT],
}

/// All that the card looks at in a game.
pub(super) struct CardPosition {
    lead: i64,
    rival_needs: i64,
    /// For each number of dice, the best pot with which so many are thrown, and that move.
    /// Passing an offer counts as a throw of none.
    pub rolls: [Option<(Points, Move)>; 7],
    /// The stay, steal or carry that is open, with its pot and its dice.
    pub other: Option<(Points, usize, Move)>,
}

/// The two moves that a rule decides between.
pub(super) struct CardChoice {
    pub rule: Rule,
    /// What is held against the rule's number.
    pub measure: Points,
    /// The place in [`CardPosition::rolls`] of the move for no.
    pub roll: usize,
}

impl CardPosition {
    pub fn of(game: &Game) -> Self {
        let mut position = Self {
            lead: game.lead(),
            rival_needs: game.rules().settings().target_score().saturating_sub(game.rival()),
            rolls: [None; 7],
            other: None,
        };
        for mv in game.winning_stay().map_or_else(|| game.moves(), |stay| vec![stay]) {
            let (pot, dice) = (game.pot_after(mv.keep()).unwrap_or(0), game.check(mv).unwrap_or(0));
            match mv {
                Move::Roll(_) | Move::Pass
                    if position.rolls[dice].is_none_or(|was| was.0 < pot) =>
                {
                    position.rolls[dice] = Some((pot, mv))
                }
                Move::Stay(_) if concedes(game, pot) => {}
                Move::Stay(_) | Move::Steal if position.other.is_none_or(|was| was.0 < pot) => {
                    position.other = Some((pot, dice, mv))
                }
                Move::Carry => position.other = game.carry().map(|(pot, _)| (pot, dice, mv)),
                _ => {}
            }
        }
        position
    }
}

impl StudyCard {
    /// One to begin a fit from, which keeps all that score and says yes to everything.
    pub(super) fn blank(&Settings { target, dice, .. }: &Settings) -> Self {
        Self {
            worth: std::array::from_fn(|count| if count == dice { Points::MAX } else { 0 }),
            margins: [target / 10, target / 4, target / 20, 0, target / 4],
            least: [0; Rule::COUNT],
        }
    }

    /// The least pot to stay on, where the best keep leaves so many dice to throw.
    pub fn stay(&self, standing: Standing, dice: usize) -> Points {
        self.least[Rule::Stay(standing, dice).index()]
    }

    /// The fewest dice to steal with.
    pub fn steal(&self, standing: Standing) -> Points {
        self.least[Rule::Steal(standing).index()]
    }

    /// The least pot to carry on with so many dice.
    pub fn carry(&self, dice: usize) -> Points {
        self.least[Rule::Carry(dice).index()]
    }

    pub(super) fn choose(&self, game: &Game) -> Move {
        let position = CardPosition::of(game);
        let fork = self.fork(&position);
        match (position.rolls[fork.roll], position.other) {
            (Some((_, roll)), other) if other.is_none() || !self.says_yes(&fork) => roll,
            (_, other) => other.map_or(Move::Forfeit, |(.., mv)| mv),
        }
    }

    pub(super) fn says_yes(&self, fork: &CardChoice) -> bool {
        let least = self.least[fork.rule.index()];
        least != NEVER && fork.measure >= least
    }

    pub(super) fn fork(&self, position: &CardPosition) -> CardChoice {
        let value = |dice: &usize| {
            position.rolls[*dice].map(|(pot, _)| pot.saturating_add(self.worth[*dice]))
        };
        // Of equals, the last is taken: the one with more dice.
        let (roll, standing) = ((0..7).max_by_key(value).unwrap_or(0), self.standing(position));
        let (rule, measure) = match position.other {
            Some((_, dice, Move::Steal)) => (Rule::Steal(standing), dice as Points),
            Some((pot, dice, Move::Carry)) => (Rule::Carry(dice), pot),
            other => (Rule::Stay(standing, roll), other.map_or(0, |(pot, ..)| pot)),
        };
        CardChoice { rule, measure, roll }
    }

    fn standing(&self, position: &CardPosition) -> Standing {
        let margin = |standing: Standing| self.margins[standing as usize] as i64;
        match position.lead {
            _ if position.rival_needs <= margin(Standing::Threatened) => Standing::Threatened,
            lead if lead <= -margin(Standing::FarBehind) => Standing::FarBehind,
            lead if lead <= -margin(Standing::Behind) => Standing::Behind,
            lead if lead < margin(Standing::FarAhead) => Standing::Level,
            _ => Standing::FarAhead,
        }
    }
}
