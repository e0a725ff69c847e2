//! Setting up a position from a description, without playing to it. A position is accepted only if
//! some turn could lead to it.

use std::collections::HashSet;

use super::game::TurnPhase;
use super::{Dice, Game, MAX_POINTS, Points, Rules, Seat, Set, commas};

/// A description of a turn in progress.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    /// The pot, including the held dice. `None` means the most that the held dice can score.
    pub pot: Option<Points>,
    pub held: Dice,
    /// The throw to keep from. With `None`, the held dice are kept already, and the choice is to
    /// roll or to stay.
    pub throw: Option<Dice>,
    /// Whether this describes the previous seat's turn, which ended in a farkle and is now on offer.
    pub offer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PoseError {
    #[error("{0} cannot have been held: every die kept must score")]
    Held(Dice),
    #[error("a set is {dice} dice, and these are {held} held and {thrown} thrown")]
    Count { dice: usize, held: usize, thrown: usize },
    #[error("no turn makes a pot of {} with {} held", commas(*.0), .1)]
    Pot(Points, Dice),
    #[error("a pot of {} with no dice held would have to come from hot dice, and none make it", commas(*.0))]
    LonePot(Points),
    #[error("a pot needs its held dice, or the throw that follows hot dice")]
    NoDice,
    #[error("{} would pass the target, which must be hit exactly", commas(*.0))]
    PastTarget(Points),
    #[error("{0} is a farkle, which leaves nothing to choose")]
    Farkle(Dice),
    #[error("these rules have no steals")]
    NoSteals,
    #[error("a pot is offered only by a player who is in, to one who is in")]
    NotIn,
    #[error("an offer is of a pot, and of dice that can farkle")]
    NoOffer,
}

impl Game {
    /// Advances the game, which must be at the start of a turn, to the position that `pose` describes.
    pub(crate) fn posed(mut self, pose: Pose) -> Result<Self, PoseError> {
        let rules = self.rules.settings();
        let held = pose.held;
        let thrown = pose.throw.map_or(rules.dice.saturating_sub(held.len()), Dice::len);
        if held.len() + thrown != rules.dice || pose.throw == Some(Dice::NONE) {
            return Err(PoseError::Count { dice: rules.dice, held: held.len(), thrown });
        }
        let (set, pot, hot) = reach(&self.rules, held, pose.pot)?;
        self.set = set;
        self.pot = pot;
        self.hot = hot;

        let owner = if pose.offer { self.pad.others(self.seat).last() } else { None };
        let room = self.pad.room(rules, owner.unwrap_or(self.seat));
        if room.is_some_and(|room| pot > room) {
            return Err(PoseError::PastTarget(pot));
        }
        self.phase = if let Some(owner) = owner {
            self.check_posed_offer(owner)?;
            TurnPhase::Offer { owner }
        } else if let Some(throw) = pose.throw {
            TurnPhase::Thrown(throw, self.best(throw).ok_or(PoseError::Farkle(throw))?)
        } else if !held.is_empty() {
            TurnPhase::Thrown(Dice::NONE, set)
        } else if pot > 0 {
            return Err(PoseError::NoDice);
        } else {
            TurnPhase::Start
        };
        Ok(self)
    }

    /// Checks that `owner` could have farkled with this set and pot, and left them on offer.
    fn check_posed_offer(&self, owner: Seat) -> Result<(), PoseError> {
        if !self.rules.settings().steal {
            Err(PoseError::NoSteals)
        } else if !self.pad.is_in(owner) || !self.pad.is_in(self.seat) {
            Err(PoseError::NotIn)
        } else if self.pot == 0 || self.free() == 0 || self.rules.farkle_chance(self.held()) == 0.0
        {
            Err(PoseError::NoOffer)
        } else {
            Ok(())
        }
    }
}

/// Finds a way for a turn to reach `pot` with these dice `held`. Returns the set, the pot, and the
/// fewest times that hot dice must have been picked up on the way.
fn reach(rules: &Rules, held: Dice, pot: Option<Points>) -> Result<(Set, Points, u32), PoseError> {
    let sets = every_set(rules);
    let worths = |fits: &dyn Fn(&Set) -> bool| -> HashSet<Points> {
        sets.iter().filter(|set| fits(set)).map(|set| set.worth).collect()
    };
    let readings = worths(&|set| set.held == held);
    let hot = worths(&|set| set.is_hot(rules));
    let most = *readings.iter().max().ok_or(PoseError::Held(held))?;
    let pot = pot.unwrap_or(most);
    let settings = rules.settings();
    // `earlier` holds every pot that `count` completed sets, with their bonuses, can add up to.
    let mut earlier = HashSet::from([0]);
    let mut seen = HashSet::new();
    for count in (0..).take_while(|_| pot <= most.max(MAX_POINTS)) {
        let fits = |worth: &Points| *worth <= pot && earlier.contains(&(pot - worth));
        if let Some(worth) = readings.iter().copied().filter(fits).max() {
            return Ok((Set { held, worth }, pot, count));
        }
        let bonus = settings.bonus_after(count);
        let mut gains: Vec<Points> = hot.iter().map(|worth| worth.saturating_add(bonus)).collect();
        if settings.piggyback {
            // A stay on hot dice that is carried on earns no bonus.
            gains.extend(&hot);
        }
        let mut sums = HashSet::new();
        for before in earlier {
            for gain in &gains {
                let sum = gain.saturating_add(before);
                if sum <= pot && seen.insert((sum, bonus)) {
                    sums.insert(sum);
                }
            }
        }
        earlier = sums;
        if earlier.is_empty() {
            break;
        }
    }
    Err(if held.is_empty() { PoseError::LonePot(pot) } else { PoseError::Pot(pot, held) })
}

fn every_set(rules: &Rules) -> HashSet<Set> {
    let mut found = HashSet::from([Set::default()]);
    let mut open = vec![Set::default()];
    while let Some(set) = open.pop() {
        for (throw, _) in Dice::throws(set.free(rules)) {
            for next in set.choices(rules, throw) {
                if found.insert(next) {
                    open.push(next);
                }
            }
        }
    }
    found
}
