//! The value of each move in a real game, given a [`Judge`] of the positions after the turn.

use super::judge::Judge;
use super::model::CUT_SHORT_IF_SHOWN;
use super::turn::{Start, Turn};
use crate::gods::Omen;
use crate::rules::{AfterTurn, Dice, Game, Move, Scorepad, Seat, SeatSet, Set};
use crate::table::Decision;

/// A bonus added to the Gods' edge, because even a prayer at even odds reveals something of their mood.
const EXPLORATION_BONUS: f64 = 0.05;
/// The most sets of a turn that are solved against the estimate.
const ESTIMATED_DEPTH: usize = 4;

/// A decision, and the chance of winning after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ranked {
    /// The move, and whether to pray.
    pub decision: Decision,
    /// From 0 to 1, if everyone plays well from there on.
    pub win: f32,
}

/// A move's value without a prayer, and what a prayer adds per unit of [`Omen::edge`]. `favour` is
/// `None` for a move that throws no dice.
#[derive(Clone, Copy)]
struct Worth {
    plain: f32,
    favour: Option<f32>,
}

impl Worth {
    fn sure(plain: f32) -> Self {
        Self { plain, favour: None }
    }

    /// A blessed throw farkles only if both of its throws do. That is most of a blessing's effect,
    /// and the only part counted here.
    fn thrown(plain: f32, farkle_chance: f32, farkled: f32) -> Self {
        Self { plain, favour: Some(farkle_chance * (plain - farkled)) }
    }

    fn win(self, omen: Option<Omen>, pray: bool) -> f32 {
        let edge = omen.filter(|_| pray).map_or(0.0, |omen| omen.edge() as f32);
        (self.plain + edge * self.favour.unwrap_or(0.0)).clamp(0.0, 1.0)
    }

    fn ranked(self, mv: Move, omen: Option<Omen>) -> Ranked {
        let pray = omen.zip(self.favour).is_some_and(|(omen, favour)| {
            (omen.edge() + EXPLORATION_BONUS > 0.0) == (favour >= 0.0)
        });
        Ranked { decision: Decision::new(mv, pray), win: self.win(omen, pray) }
    }
}

/// Values moves under one rule set, and remembers the set that it solved last.
#[derive(Default)]
pub(super) struct Moves {
    turn: Option<Turn>,
    solved: Option<(Scorepad, Seat, Start, Option<SeatSet>)>,
}

impl Moves {
    /// The best decision, skipping moves that cannot be best.
    pub fn best(&mut self, judge: Judge, game: &Game, omen: Option<Omen>) -> Decision {
        if game.thrown().is_none() && game.offer().is_none() && game.carry().is_none() {
            return Worth { plain: 0.0, favour: Some(1.0) }
                .ranked(Move::Roll(Dice::NONE), omen)
                .decision;
        }
        self.rank(judge, game, omen, false)
            .first()
            .map_or(Move::Forfeit.into(), |best| best.decision)
    }

    /// The chance of winning after a legal decision.
    pub fn value(
        &mut self,
        judge: Judge,
        game: &Game,
        omen: Option<Omen>,
        decision: Decision,
    ) -> f32 {
        self.worth(judge, game, decision.mv, true)
            .map_or(0.0, |worth| worth.win(omen, decision.pray))
    }

    /// The moves, best first. Without `every_move`, some that cannot be best are left out.
    pub fn rank(
        &mut self,
        judge: Judge,
        game: &Game,
        omen: Option<Omen>,
        every_move: bool,
    ) -> Vec<Ranked> {
        let moves = game.moves().into_iter();
        let mut ranked: Vec<Ranked> = moves
            .filter_map(|mv| Some(self.worth(judge, game, mv, every_move)?.ranked(mv, omen)))
            .collect();
        // Ties are common in a game that is all but decided. Prefer a win now, then a stay, then
        // the larger pot.
        let preference = |mv: Move| match mv {
            Move::Stay(keep) => (game.stay_wins(keep), true, game.pot_after(keep).unwrap_or(0)),
            Move::Roll(keep) => (false, false, game.pot_after(keep).unwrap_or(0)),
            _ => (false, false, 0),
        };
        ranked.sort_by(|a, b| {
            b.win
                .total_cmp(&a.win)
                .then_with(|| preference(b.decision.mv).cmp(&preference(a.decision.mv)))
        });
        ranked
    }

    fn worth(&mut self, judge: Judge, game: &Game, mv: Move, every_move: bool) -> Option<Worth> {
        let seat = game.seat();
        match mv {
            Move::Forfeit | Move::Write(_) | Move::Seating(_) => None,
            Move::Pass => {
                Some(Worth::sure(judge.between_turns(game.scorepad(), AfterTurn::Turn(seat))[seat]))
            }
            Move::Steal => {
                let (chances, farkle_chance, failed) = judge.stealing(game, 1.0);
                Some(Worth::thrown(chances[seat], farkle_chance, failed[seat]))
            }
            Move::Stay(keep) if game.stay_wins(keep) => Some(Worth::sure(1.0)),
            Move::Carry => {
                let game = game.after(mv).ok()?;
                self.within_turn(judge, &game, game.set(), Move::Carry, true)
            }
            Move::Stay(_) | Move::Roll(_) => {
                self.within_turn(judge, game, game.set_after(mv).ok()?, mv, every_move)
            }
        }
    }

    /// The worth of a move that leaves this set.
    fn within_turn(
        &mut self,
        judge: Judge,
        game: &Game,
        set: Set,
        mv: Move,
        every_move: bool,
    ) -> Option<Worth> {
        let model = judge.model();
        let casual = if let Judge::Estimated(_, casual) = judge { Some(casual) } else { None };
        // A chance that is shown needs a deeper solve than choosing a move does. So does any turn
        // in which hot dice must be rolled, since the player cannot stop there.
        let depth = match casual {
            Some(_) => model.depth.min(ESTIMATED_DEPTH),
            None if every_move || model.rules.settings().hot_dice_must_roll => {
                model.depth_for(CUT_SHORT_IF_SHOWN)
            }
            None => model.depth,
        };
        let start = Start {
            pot: game.pot().saturating_sub(game.set().worth),
            hot: game.hot(),
            depth,
            every_move,
            carried: 0,
        };
        let turn = self.turn.get_or_insert_with(|| Turn::new(model));
        let key = Some((game.scorepad().clone(), game.seat(), start, casual));
        if self.solved != key {
            judge.prepare(turn, game, start);
            turn.solve(model);
            self.solved = key;
        }
        let kind = model.kind_of(set);
        let place = Turn::place(model, kind, set.worth);
        match (mv, turn.rolling(model, kind, place)) {
            (Move::Stay(_), _) => Some(Worth::sure(turn.staying(kind, place))),
            (_, Some([value, chance, farkled])) => Some(Worth::thrown(value, chance, farkled)),
            // With rounded units, the solver may think a stay is allowed when the real pot falls just short.
            (Move::Roll(keep), None) if game.check(Move::Stay(keep)).is_err() => {
                Some(Worth::sure(0.0))
            }
            _ => None,
        }
    }
}
