//! `sharp`: the most expected points a turn.

use super::characters::praying;
use crate::rules::{Dice, Game, Move};
use crate::solver::{Engine, PointsPerTurn};
use crate::table::{Decision, Player, View};

/// It prays when the points that a prayer saves, on average, are this share of a fresh turn's.
const WORTH_A_PRAYER: f64 = 0.1;

#[derive(Default)]
pub(super) struct Sharp {
    points: Option<PointsPerTurn>,
}

impl Player for Sharp {
    fn decide(&mut self, view: &View) -> Decision {
        let game = view.game();
        self.points.take_if(|points| !points.serves(game));
        let points =
            self.points.get_or_insert_with(|| PointsPerTurn::new(Engine::shared(game.rules())));
        let mv = game.winning_stay().unwrap_or_else(|| {
            let valued =
                game.moves().into_iter().filter_map(|mv| Some((expected(points, game, mv)?, mv)));
            valued.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Move::Forfeit, |best| best.1)
        });
        praying(view, mv, || {
            let safer = view.farkle_chance(mv.into()) - view.farkle_chance(Decision::new(mv, true));
            safer * game.at_risk(mv) as f64 >= WORTH_A_PRAYER * f64::from(points.fresh(game))
        })
    }
}

/// What a move can be expected to add to the player's score by the end of the turn.
fn expected(points: &mut PointsPerTurn, game: &Game, mv: Move) -> Option<f32> {
    match mv {
        Move::Roll(Dice::NONE) => Some(game.carry().map_or(0.0, |_| points.fresh(game))),
        Move::Carry => game.after(mv).ok().map(|game| points.rolling(&game, game.set())),
        Move::Roll(_) => Some(points.rolling(game, game.set_after(mv).ok()?)),
        Move::Stay(keep) => {
            game.pot_after(keep).ok().filter(|pot| !game.concedes(*pot)).map(|pot| pot as f32)
        }
        Move::Pass => Some(points.fresh(game)),
        Move::Steal => {
            let free = game.free();
            let failure = -(game.risk(free, game.pot()).lost as f32);
            let success = game.pot() as f32 + points.fresh(game);
            let each = |throw| game.best_gain(throw).map_or(failure, |gain| success + gain as f32);
            let total: f32 =
                Dice::throws(free).map(|(throw, ways)| ways as f32 * each(throw)).sum();
            Some(total / 6f32.powi(free as i32))
        }
        Move::Forfeit | Move::Write(_) | Move::Seating(_) => None,
    }
}
