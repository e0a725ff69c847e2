//! The value of each move in a real game, given a [`Judge`] of the positions after the turn.

use super::judge::Judge;
use super::model::CUT_SHORT_IF_SHOWN;
use super::prayers::{ByPrayers, ByVerdict, PrayerWorth, add_weighted, expected};
use super::turn::{SpellLeaves, SpellTurn, Start, Turn};
use crate::gods::{Odds, Spell, chances_by_verdict};
use crate::rules::{AfterTurn, Dice, Game, Move, Scorepad, Seat, SeatSet, Set};
use crate::table::{Decision, View};

/// A prayer must add this much to the chance of winning, so that none is spent on rounding.
const LEAST_FOR_A_PRAYER: f32 = 1e-5;
/// The most sets of a turn that are solved under the Gods: in choosing a move, and for a chance that is shown.
const GODS_DEPTH: usize = 2;
const GODS_DEPTH_IF_SHOWN: usize = 4;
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

/// The chance of winning after a move. `prayed` is `None` unless it throws, and a prayer would be answered.
#[derive(Clone, Copy)]
struct Worth {
    plain: f32,
    prayed: Option<f32>,
}

impl Worth {
    fn plain(plain: f32) -> Self {
        Self { plain, prayed: None }
    }

    fn win(self, pray: bool) -> f32 {
        self.prayed.filter(|_| pray).unwrap_or(self.plain).clamp(0.0, 1.0)
    }

    fn ranked(self, mv: Move) -> Ranked {
        let pray = self.prayed.is_some_and(|prayed| prayed > self.plain + LEAST_FOR_A_PRAYER);
        Ranked { decision: Decision::new(mv, pray), win: self.win(pray) }
    }
}

/// How the seat to act stands with the Gods.
#[derive(Clone, Copy)]
pub(super) struct UnderGods {
    spell: Option<Spell>,
    prayers_left: usize,
    prayers: PrayerWorth,
}

impl UnderGods {
    /// `None` at a table without the Gods.
    pub fn of(judge: Judge, view: &View) -> Option<Self> {
        let omen = view.omen()?;
        let game = view.game();
        let chances = judge.between_turns(game.scorepad(), AfterTurn::Turn(game.seat()));
        let prayers = PrayerWorth::new(view, &chances);
        Some(Self { spell: omen.spell(), prayers_left: omen.prayers_left(), prayers })
    }

    /// For a player who will never pray.
    pub fn without_prayers(self) -> Self {
        Self { prayers_left: 0, ..self }
    }

    /// For a move that throws no dice.
    fn unthrown(self, values: ByPrayers) -> Worth {
        Worth::plain(values[self.prayers_left])
    }

    fn thrown(self, values: &ByVerdict) -> Worth {
        Worth {
            plain: expected(values, Odds::unasked(self.spell))[self.prayers_left],
            prayed: self
                .prayers_left
                .checked_sub(1)
                .map(|left| expected(values, Odds::PRAYER)[left]),
        }
    }

    fn stealing(self, judge: Judge, game: &Game) -> Worth {
        let outcomes: Vec<_> = judge.steal_outcomes(game, 1.0).collect();
        let gains: Vec<_> = outcomes.iter().map(|outcome| (outcome.gain, outcome.chance)).collect();
        let mut sum = ByVerdict::default();
        for (outcome, chances) in outcomes.iter().zip(chances_by_verdict(&gains)) {
            let values = self.prayers.with(outcome.chances[game.seat()]);
            for (sum, chance) in sum.iter_mut().zip(chances) {
                add_weighted(sum, chance, &values);
            }
        }
        self.thrown(&sum)
    }
}

/// All that the values of a set depend on, besides the rules.
#[derive(PartialEq)]
struct SolvedSet {
    pad: Scorepad,
    seat: Seat,
    start: Start,
    /// `None` for the solution, which knows no casual players.
    casual: Option<SeatSet>,
    prayers: Option<PrayerWorth>,
}

/// Values moves under one rule set, and remembers the set that it solved last.
#[derive(Default)]
pub(super) struct Moves {
    turn: Option<Turn>,
    spell_turn: Option<SpellTurn>,
    solved: Option<SolvedSet>,
}

impl Moves {
    /// The best decision, skipping moves that cannot be best.
    pub fn best(&mut self, judge: Judge, game: &Game, gods: Option<UnderGods>) -> Decision {
        let must_roll = game.thrown().is_none() && game.offer().is_none() && game.carry().is_none();
        if must_roll && gods.is_none_or(|gods| gods.prayers_left == 0) {
            return Move::Roll(Dice::NONE).into();
        }
        self.rank(judge, game, gods, false)
            .first()
            .map_or(Move::Forfeit.into(), |best| best.decision)
    }

    /// The chance of winning after a legal decision.
    pub fn value(
        &mut self,
        judge: Judge,
        game: &Game,
        gods: Option<UnderGods>,
        decision: Decision,
    ) -> f32 {
        self.worth(judge, game, gods, decision.mv, true)
            .map_or(0.0, |worth| worth.win(decision.pray))
    }

    /// The moves, best first. Without `every_move`, some that cannot be best are left out.
    pub fn rank(
        &mut self,
        judge: Judge,
        game: &Game,
        gods: Option<UnderGods>,
        every_move: bool,
    ) -> Vec<Ranked> {
        let moves = game.moves().into_iter();
        let mut ranked: Vec<Ranked> = moves
            .filter_map(|mv| Some(self.worth(judge, game, gods, mv, every_move)?.ranked(mv)))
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

    fn worth(
        &mut self,
        judge: Judge,
        game: &Game,
        gods: Option<UnderGods>,
        mv: Move,
        every_move: bool,
    ) -> Option<Worth> {
        let seat = game.seat();
        match mv {
            Move::Forfeit | Move::Write(_) | Move::Seating(_) => None,
            Move::Pass => {
                let chance = judge.between_turns(game.scorepad(), AfterTurn::Turn(seat))[seat];
                Some(
                    gods.map_or(Worth::plain(chance), |gods| {
                        gods.unthrown(gods.prayers.with(chance))
                    }),
                )
            }
            Move::Steal => Some(match gods {
                Some(gods) => gods.stealing(judge, game),
                None => Worth::plain(judge.stealing(game, 1.0)[seat]),
            }),
            Move::Stay(keep) if game.stay_wins(keep) => Some(Worth::plain(1.0)),
            Move::Carry => {
                let game = game.after(mv).ok()?;
                self.within_turn(judge, &game, gods, game.set(), Move::Carry, true)
            }
            Move::Stay(_) | Move::Roll(_) => {
                self.within_turn(judge, game, gods, game.set_after(mv).ok()?, mv, every_move)
            }
        }
    }

    /// The worth of a move that leaves this set.
    fn within_turn(
        &mut self,
        judge: Judge,
        game: &Game,
        gods: Option<UnderGods>,
        set: Set,
        mv: Move,
        every_move: bool,
    ) -> Option<Worth> {
        let model = judge.model();
        let casual = if let Judge::Estimated(_, casual) = judge { Some(casual) } else { None };
        // A chance that is shown needs a deeper solve than choosing a move does. So does any turn
        // in which hot dice must be rolled, since the player cannot stop there.
        let is_deep = every_move || model.rules.settings().hot_dice_must_roll;
        let depth = match casual {
            _ if gods.is_some() && is_deep => GODS_DEPTH_IF_SHOWN,
            _ if gods.is_some() => GODS_DEPTH,
            Some(_) => model.depth.min(ESTIMATED_DEPTH),
            None if is_deep => model.depth_for(CUT_SHORT_IF_SHOWN),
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
        let key = Some(SolvedSet {
            pad: game.scorepad().clone(),
            seat: game.seat(),
            start,
            casual,
            prayers: gods.map(|gods| gods.prayers),
        });
        let is_new = self.solved != key;
        if is_new {
            judge.prepare(turn, game, start);
            self.solved = key;
        }
        let kind = model.kind_of(set);
        let place = Turn::place(model, kind, set.worth);
        let stays = matches!(mv, Move::Stay(_));
        let worth = if let Some(gods) = gods {
            let spell_turn = self.spell_turn.get_or_insert_with(|| SpellTurn::new(model));
            if is_new {
                spell_turn.begin(model, turn);
            }
            let goal = model.units_to(game.points_needed().saturating_sub(start.pot));
            let leaves = SpellLeaves { model, turn, prayers: gods.prayers, goal };
            if stays {
                Some(gods.unthrown(leaves.staying(place, turn.staying(kind, place))))
            } else {
                spell_turn.rolling(leaves, kind, place).map(|values| gods.thrown(&values))
            }
        } else {
            if is_new {
                turn.solve(model);
            }
            let chance = if stays {
                Some(turn.staying(kind, place))
            } else {
                turn.rolling(model, kind, place)
            };
            chance.map(Worth::plain)
        };
        // With rounded units, the solver may think a stay is allowed when the real pot falls just short.
        let must_roll = || matches!(mv, Move::Roll(keep) if game.check(Move::Stay(keep)).is_err());
        worth.or_else(|| must_roll().then(|| Worth::plain(0.0)))
    }
}
