//! The card of rules of thumb: its numbers, and how they choose a move. `words::study_card` prints it.

use crate::ai::characters::concedes;
use crate::rules::{Game, Move, Points, Settings};

/// A threshold that nothing reaches.
pub(crate) const NEVER: Points = Points::MAX;

/// A row of the card: how the player stands against the best of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Another player is about to finish. This row takes priority over the rest.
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

/// A yes-or-no decision that the card makes by one threshold.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    /// Whether to stay, with this many dice left to throw. The threshold is a pot.
    Stay(Standing, usize),
    /// Whether to steal. The threshold is a number of dice to throw.
    Steal(Standing),
    /// Whether to carry on, with this many dice to throw. The threshold is a pot.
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
    /// For each number of dice left to throw, the points to add to a keep when comparing keeps. Hot
    /// dice are always preferred.
    pub worth: [Points; 7],
    /// The margin at which each row begins, in the order of [`Standing::ALL`]: the points that the
    /// rival still needs, a large deficit, a small deficit, an unused 0, and a lead.
    pub margins: [Points; 5],
    /// Each [`Rule`]'s threshold: the least value at which the answer is yes.
    pub(super) least: [Points; Rule::COUNT],
}

/// All that the card looks at in a game.
pub(super) struct CardPosition {
    lead: i64,
    rival_needs: i64,
    /// For each number of dice to throw, the roll with the largest pot, and that pot. Passing an
    /// offer counts as a throw of 0 dice.
    pub rolls: [Option<(Points, Move)>; 7],
    /// The best legal stay, steal or carry, with its pot and the number of dice that it throws.
    pub other: Option<(Points, usize, Move)>,
}

/// The two moves that a rule decides between.
pub(super) struct CardChoice {
    pub rule: Rule,
    /// The pot, or the number of dice, to compare with the rule's threshold.
    pub measure: Points,
    /// The index in [`CardPosition::rolls`] of the move to make if the answer is no.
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
    /// The card that a fit starts from. It keeps all that score, and every threshold is 0.
    pub(super) fn blank(&Settings { target, dice, .. }: &Settings) -> Self {
        Self {
            worth: std::array::from_fn(|count| if count == dice { Points::MAX } else { 0 }),
            margins: [target / 10, target / 4, target / 20, 0, target / 4],
            least: [0; Rule::COUNT],
        }
    }

    /// The least pot to stay on, when the best keep leaves `dice` dice to throw.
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
        // On a tie, `max_by_key` takes the last, which is the roll with more dice.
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
