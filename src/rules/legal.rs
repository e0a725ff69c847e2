//! Which moves the seat to act may make, and what they would lead to.

use super::game::TurnPhase;
use super::{
    AfterTurn, Dice, Entry, Event, Game, Move, Need, Points, Refusal, Score, Seat, Set, TurnEnd,
};

/// What a farkle would do to the seat to act, besides losing the pot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Risk {
    /// `lost` is the banked points that the seat would lose, and `given` those that the others would gain.
    pub lost: Points,
    pub given: Points,
    /// The seat that would be offered the pot.
    pub thief: Option<Seat>,
    pub resets: bool,
}

impl Game {
    /// Exactly the moves that [`Game::play`] would accept now, except for [entries](Move::Write) and
    /// [changes of seats](Move::Seating).
    pub fn moves(&self) -> Vec<Move> {
        if self.is_waiting() {
            return Vec::new();
        }
        let mut moves = match self.phase {
            TurnPhase::Start => vec![Move::Roll(Dice::NONE)],
            TurnPhase::Carry(..) => vec![Move::Roll(Dice::NONE), Move::Carry],
            TurnPhase::Offer { .. } => vec![Move::Steal, Move::Pass],
            TurnPhase::Thrown(throw, _) => {
                let keeps =
                    self.set.choices(&self.rules, throw).map(|set| set.held.minus(self.set.held));
                // In a position made by `Game::posed`, the dice may be kept already, leaving an empty throw.
                let keeps = keeps.chain(throw.is_empty().then_some(Dice::NONE));
                let both = keeps.flat_map(|keep| [Move::Roll(keep), Move::Stay(keep)]);
                both.filter(|mv| self.check(*mv).is_ok()).collect()
            }
            TurnPhase::Rolling | TurnPhase::Stealing { .. } | TurnPhase::Over { .. } => {
                return Vec::new();
            }
        };
        moves.push(Move::Forfeit);
        moves
    }

    /// Checks that a move is legal, and returns how many dice it would throw.
    #[inline]
    pub fn check(&self, mv: Move) -> Result<usize, Refusal> {
        let set = self.set_after(mv)?;
        Ok(match mv {
            Move::Roll(_) if set.is_hot(&self.rules) => self.rules.settings().dice,
            Move::Carry => {
                self.rules.settings().dice - self.carry().map_or(0, |(_, held)| held.len())
            }
            Move::Roll(_) | Move::Steal => set.free(&self.rules),
            _ => 0,
        })
    }

    /// The highest-scoring keep from the throw; of equal keeps, the one with most dice. Under an
    /// exact finish, keeps that would pass the target are left out. With no throw to keep from,
    /// this is [`Dice::NONE`].
    #[inline]
    pub fn all_that_score(&self) -> Dice {
        if let TurnPhase::Thrown(_, best) = self.phase {
            best.held.minus(self.set.held)
        } else {
            Dice::NONE
        }
    }

    /// The pot as it would be with these dice kept, before any bonus.
    #[inline]
    pub fn pot_after(&self, keep: Dice) -> Result<Points, Refusal> {
        self.set_after(Move::Roll(keep)).map(|set| self.pot_with(set))
    }

    /// The bonus that going on with hot dice would add now.
    pub fn bonus(&self) -> Points {
        self.rules.settings().bonus_after(self.hot)
    }

    /// Whether keeping these dice and staying is allowed, and wins at once.
    #[inline]
    pub fn stay_wins(&self, keep: Dice) -> bool {
        let Ok(set) = self.set_after(Move::Stay(keep)) else { return false };
        let pot = self.pot_with(set);
        if pot < self.points_needed() && self.pad.leader().is_none() {
            return false;
        }
        let next = self.pad.clone().settle(
            self.rules.settings(),
            self.seat,
            TurnEnd::Stay(pot),
            &mut drop,
        );
        next == AfterTurn::Won(self.seat)
    }

    /// A stay that wins the game, if there is one.
    #[inline]
    pub(crate) fn winning_stay(&self) -> Option<Move> {
        if self.pot_after(self.all_that_score()).ok()? < self.points_needed() {
            return None;
        }
        let wins = |mv: &Move| matches!(*mv, Move::Stay(keep) if self.stay_wins(keep));
        // Under house rules, a keep of more dice and fewer points may be the one that can stay.
        let stay = Move::Stay(self.all_that_score());
        if wins(&stay) { Some(stay) } else { self.moves().into_iter().find(wins) }
    }

    /// The pot that takes the seat to act to the target, or in a last round past the leader.
    #[inline]
    pub fn points_needed(&self) -> Points {
        self.pad.short_of(self.seat, self.pad.goal(self.rules.settings()))
    }

    /// What a seat must still bank to reach the target, or in a last round to pass the leader, rounded up
    /// to a pot that dice can make.
    pub(crate) fn to_go(&self, seat: Seat) -> Points {
        let rules = self.rules.settings();
        let short = self.pad.short_of(seat, self.pad.goal(rules));
        if rules.exact_finish { short } else { short.next_multiple_of(rules.step()) }
    }

    /// The highest score of the other players.
    pub(crate) fn rival(&self) -> Score {
        self.pad.best_other(self.seat)
    }

    /// The points that the best of the other players needs to reach the target.
    pub(crate) fn rival_needs(&self) -> Points {
        (self.rules.settings().target_score() - self.rival()).max(0).unsigned_abs()
    }

    /// Whether keeping these dice leaves none to throw.
    pub(crate) fn makes_hot_dice(&self, keep: Dice) -> bool {
        self.thrown().is_some() && keep.len() == self.free()
    }

    /// How far the seat to act is ahead of all the others.
    pub(crate) fn lead(&self) -> Score {
        self.pad.lead(self.seat)
    }

    /// Whether the seat to act has more than one legal move, not counting the forfeit.
    pub(crate) fn has_choice(&self) -> bool {
        self.moves().len() > 2
    }

    /// Whether the seat to act has an offer, and failing to steal it would reset the scores.
    pub fn failure_resets(&self) -> bool {
        self.offer().is_some() && self.risk(self.free(), self.pot).resets
    }

    /// What would follow if the seat to act farkled with this many `dice`, and with `pot` at stake.
    pub(crate) fn risk(&self, dice: usize, pot: Points) -> Risk {
        let mut pad = self.pad.clone();
        let mut risk = Risk::default();
        let seat = self.seat;
        let farkle = TurnEnd::Farkle { owner: self.offer().unwrap_or(seat), pot, dice };
        pad.settle(self.rules.settings(), seat, farkle, &mut |event| match event {
            Event::Shortfall { change, .. } => risk.given += change.max(0) as Points,
            Event::Offered { seat, .. } => risk.thief = Some(seat),
            Event::Reset { .. } => risk.resets = true,
            Event::Turn { .. }
            | Event::Threw { .. }
            | Event::Kept { .. }
            | Event::HotDice { .. }
            | Event::Stayed { .. }
            | Event::Farkled { .. }
            | Event::Overshot { .. }
            | Event::ThirdFarkle { .. }
            | Event::FarkledOut { .. }
            | Event::Carried { .. }
            | Event::NoOffer { .. }
            | Event::Passed { .. }
            | Event::Stole { .. }
            | Event::StealFailed { .. }
            | Event::Corrected { .. }
            | Event::Amended { .. }
            | Event::Joined { .. }
            | Event::SatOut { .. }
            | Event::SatIn { .. }
            | Event::Replaced { .. }
            | Event::Removed { .. }
            | Event::Forfeited { .. }
            | Event::LastRound { .. }
            | Event::Ended { .. }
            | Event::Won { .. } => {}
        });
        Risk { lost: (self.pad.score(seat) - pad.score(seat)).max(0) as Points, ..risk }
    }

    /// The most that a throw of the free dice could add to the pot; `None` is a farkle.
    pub(crate) fn best_gain(&self, throw: Dice) -> Option<Points> {
        self.best(throw).map(|set| set.worth - self.set.worth)
    }

    /// The dice of a throw that would add that most. They are none for a farkle.
    pub(crate) fn best_keep(&self, throw: Dice) -> Dice {
        self.best(throw).map_or(Dice::NONE, |set| set.held.minus(self.set.held))
    }

    /// The pot that a move's throw puts at risk.
    pub(crate) fn at_risk(&self, mv: Move) -> Points {
        self.after(mv).map_or(0, |game| game.pot())
    }

    /// The least that a steal banks if it works: the pot on offer, and what its throw scores.
    pub(crate) fn least_steal(&self) -> Points {
        let gains = Dice::throws(self.free()).filter_map(|(throw, _)| self.best_gain(throw));
        self.pot.saturating_add(gains.min().unwrap_or(0))
    }

    /// Whether staying with this pot would be giving up: in a last round, and short of the leader.
    #[inline]
    pub(crate) fn concedes(&self, pot: Points) -> bool {
        self.pad.leader().is_some() && pot < self.points_needed()
    }

    /// The chance that the throw after a move has nothing to keep; 0 if the move throws nothing.
    pub(crate) fn farkle_chance(&self, mv: Move) -> f64 {
        match self.after(mv) {
            Ok(game) if matches!(game.need(), Need::Dice(_)) => {
                Dice::chance(game.free(), |throw| game.best(throw).is_none())
            }
            _ => 0.0,
        }
    }

    /// The set after the best keep from `throw` that does not pass an exact target. `None` is a farkle.
    #[inline(always)]
    pub(super) fn best(&self, throw: Dice) -> Option<Set> {
        let best = self.set.best(&self.rules, throw)?;
        self.check_fit(best).ok().or_else(|| {
            let fitting =
                self.set.choices(&self.rules, throw).filter(|set| self.check_fit(*set).is_ok());
            fitting.max_by_key(|set| (set.worth, set.held.len()))
        })
    }

    #[inline(always)]
    fn check_fit(&self, set: Set) -> Result<Set, Refusal> {
        let pot = self.pot_with(set);
        match self.pad.room(self.rules.settings(), self.seat) {
            Some(need) if pot > need => Err(Refusal::PastTarget { pot, need }),
            _ => Ok(set),
        }
    }

    #[inline]
    pub(crate) fn pot_with(&self, set: Set) -> Points {
        self.pot.saturating_add(set.worth - self.set.worth)
    }

    /// Checks the whole move, and returns the set as the move's keep would leave it.
    #[inline(always)]
    pub(crate) fn set_after(&self, mv: Move) -> Result<Set, Refusal> {
        // Nearly every move is one of these three, and they need little checking.
        match (self.phase, mv) {
            (TurnPhase::Start, Move::Roll(Dice::NONE)) if !self.is_waiting() => Ok(self.set),
            (TurnPhase::Thrown(_, best), Move::Roll(keep)) if keep == self.all_that_score() => {
                Ok(best)
            }
            (TurnPhase::Thrown(_, best), Move::Stay(keep)) if keep == self.all_that_score() => {
                self.check_stay(best)
            }
            _ => self.set_after_rarer(mv),
        }
    }

    #[inline(never)]
    fn set_after_rarer(&self, mv: Move) -> Result<Set, Refusal> {
        match (self.phase, mv) {
            (TurnPhase::Over { .. }, _) => Err(Refusal::GameOver),
            (TurnPhase::Rolling | TurnPhase::Stealing { .. }, _) => Err(Refusal::DiceDue),
            (_, Move::Seating(change)) => self.check_seat_change(change).map(|()| self.set),
            _ if self.is_waiting() && !matches!(mv, Move::Write(Entry::End(_))) => {
                Err(Refusal::Waiting)
            }
            (_, Move::Write(entry)) => self.check_entry(entry).map(|()| self.set),
            (_, Move::Forfeit) | (TurnPhase::Offer { .. }, Move::Steal | Move::Pass) => {
                Ok(self.set)
            }
            (TurnPhase::Offer { .. }, _) => Err(Refusal::AnswerTheOffer),
            (TurnPhase::Carry(..), Move::Carry) => Ok(self.set),
            (TurnPhase::Carry(..), Move::Steal | Move::Pass) => Err(Refusal::CarryOrRoll),
            (_, Move::Carry) => Err(Refusal::NoCarry),
            (_, Move::Steal | Move::Pass) => Err(Refusal::NoOffer),
            (TurnPhase::Carry(..), Move::Roll(Dice::NONE)) => Ok(self.set),
            (TurnPhase::Start | TurnPhase::Carry(..), _) => Err(Refusal::NothingThrown),
            (TurnPhase::Thrown(throw, _), Move::Roll(keep)) => self.check_keep(throw, keep),
            (TurnPhase::Thrown(throw, _), Move::Stay(keep)) => {
                self.check_stay(self.check_keep(throw, keep)?)
            }
        }
    }

    /// Checks a keep that differs from [`Self::all_that_score`].
    fn check_keep(&self, throw: Dice, keep: Dice) -> Result<Set, Refusal> {
        if !throw.contains(keep) {
            return Err(Refusal::NotThrown(throw));
        }
        let Some(set) = self.set.keeping(&self.rules, keep) else {
            let idle = keep.minus(self.rules.scoring().best(keep)).faces().next();
            return Err(idle.map_or(Refusal::NothingKept, Refusal::DoesNotScore));
        };
        if self.rules.settings().keep_all {
            return Err(Refusal::MustKeepAll(self.all_that_score()));
        }
        self.check_fit(set)
    }

    #[inline(always)]
    fn check_stay(&self, set: Set) -> Result<Set, Refusal> {
        let rules = self.rules.settings();
        let held = set.held.len();
        if rules.hot_dice_must_roll && held == rules.dice {
            return Err(Refusal::MustRoll);
        }
        self.check_bank(self.pot_with(set), held).map(|()| set)
    }

    /// Checks that `pot` may be banked with `held` dice held.
    #[inline(always)]
    pub(super) fn check_bank(&self, pot: Points, held: usize) -> Result<(), Refusal> {
        let rules = self.rules.settings();
        let dice = rules.least_held(self.hot);
        let is_in = self.pad.is_in(self.seat);
        let need = rules.least_stay(is_in);
        if self.pad.room(rules, self.seat) == Some(pot) {
            // An exact finish is exempt from the minimums, or a player near the target could never finish.
            Ok(())
        } else if pot < need && !is_in && rules.has_opening() {
            Err(Refusal::NotIn { pot, need })
        } else if held < dice {
            Err(Refusal::TooFewDice { held, need: dice })
        } else if pot < need {
            Err(Refusal::PotTooSmall { pot, need })
        } else {
            Ok(())
        }
    }
}
