//! The AIs that play by a rule of thumb.

use crate::gods::Spell;
use crate::rules::{Dice, Game, Move, Points};
use crate::table::{Decision, Player, View};

/// Keeps all that score. Then stays if that wins, or if staying is allowed and `content` returns
/// true for the pot and the dice that would be held.
#[inline]
fn keep_all(game: &Game, content: impl FnOnce(Points, Dice) -> bool) -> Move {
    let keep = game.all_that_score();
    let Ok(pot) = game.pot_after(keep) else { return Move::Roll(keep) };
    if pot >= game.points_needed()
        && let Some(stay) = game.winning_stay()
    {
        return stay;
    }
    let stays = content(pot, game.held().plus(keep))
        && !game.concedes(pot)
        && game.check(Move::Stay(keep)).is_ok();
    if stays { Move::Stay(keep) } else { Move::Roll(keep) }
}

/// Carries a pot on, if there is one and `tempted` returns true for the pot and the chance of a farkle.
fn carry(game: &Game, tempted: impl FnOnce(Points, f64) -> bool) -> Option<Move> {
    let (pot, _) = game.carry()?;
    tempted(pot, game.farkle_chance(Move::Carry)).then_some(Move::Carry)
}

fn throws(mv: Move) -> bool {
    matches!(mv, Move::Roll(_) | Move::Steal | Move::Carry)
}

/// Adds a prayer to a move that throws, if the player has one left and `wants_to` returns true.
#[inline]
pub(super) fn praying(view: &View, mv: Move, wants_to: impl FnOnce() -> bool) -> Decision {
    Decision::new(mv, view.has_a_prayer() && throws(mv) && wants_to())
}

/// Prays for its one gamble, which is a steal.
pub(super) struct Steady;

impl Steady {
    const STAYS_ON: Points = 300;
}

impl Player for Steady {
    fn decide(&mut self, view: &View) -> Decision {
        let game = view.game();
        if game.offer().is_some() {
            let mv = if game.lead() < 0 { Move::Steal } else { Move::Pass };
            return praying(view, mv, || true);
        }
        let dice = game.rules().settings().dice;
        let tempted =
            |pot: Points, farkle: f64| pot as f64 * (1.0 - farkle) >= Self::STAYS_ON as f64;
        let content = |pot: Points, held: Dice| pot >= Self::STAYS_ON && held.len() < dice;
        carry(game, tempted).unwrap_or_else(|| keep_all(game, content)).into()
    }
}

/// Steals only with a chance above 90%, and prays only when a curse frightens it.
pub(super) struct Timid;

impl Timid {
    /// The chance of a farkle below which it throws for another's pot.
    const SAFE: f64 = 0.1;
}

impl Player for Timid {
    fn decide(&mut self, view: &View) -> Decision {
        let game = view.game();
        let mv = match game.offer() {
            Some(_) if game.farkle_chance(Move::Steal) < Self::SAFE => Move::Steal,
            Some(_) => Move::Pass,
            None => carry(game, |_, farkle| farkle < Self::SAFE)
                .unwrap_or_else(|| keep_all(game, |_, _| true)),
        };
        praying(view, mv, || view.spell() == Some(Spell::Cursed))
    }
}

/// Always rolls hot dice and steals. Stays under 1,000 only if the next throw is over 60% to farkle. It
/// spends its prayers at once, and still begs whenever 1,000 is at stake.
pub(super) struct Greedy;

impl Greedy {
    const STAYS_ON: Points = 1000;
    /// The chance of a farkle above which it settles for less.
    const HOPELESS: f64 = 0.6;
}

impl Player for Greedy {
    fn decide(&mut self, view: &View) -> Decision {
        let game = view.game();
        let dice = game.rules().settings().dice;
        let hopeless = |held: Dice| {
            held.len() + 2 >= dice && game.rules().farkle_chance(held) > Self::HOPELESS
        };
        let mv = match game.offer() {
            Some(_) => Move::Steal,
            None => carry(game, |_, farkle| farkle < 1.0).unwrap_or_else(|| {
                keep_all(game, |pot, held| {
                    held.len() < dice && (pot >= Self::STAYS_ON || hopeless(held))
                })
            }),
        };
        let begs = || view.has_a_prayer() || game.at_risk(mv) >= Self::STAYS_ON;
        Decision::new(mv, view.omen().is_some() && throws(mv) && begs())
    }
}
