//! Games to fit the estimate to, and the chances that each of their turns teaches.
//!
//! A turn's target is a TD(λ) return with the luck of later turns taken out. A turn's luck is how much
//! better it went than the solved turn expected. That averages 0, so only noise is lost.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::rules::{AfterTurn, Game, MAX_SEATS, Rules, Score, Scorepad, Seat, SeatSet};
use crate::solver::crowd::estimate::{Estimator, SeatFeatures};
use crate::solver::judge::Judge;
use crate::solver::moves::Moves;
use crate::solver::{Chances, shares};
use crate::table::{Player, Seed, Table};

/// How much of a turn's target comes from further ahead than the next turn.
const LAMBDA: f32 = 0.5;
const SEATS: [usize; 17] = [2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 6, 8, 12];
/// The turns after which a game is left unfinished.
const LONGEST: u64 = 400;

/// The features of each seat in a position, and the chances that the estimate should give for them.
pub(super) type Example = (Vec<SeatFeatures>, Chances);

/// The start of a turn.
struct TurnStart {
    game: Game,
    estimated: Chances,
    /// The mover's chance by the solved turn, less what their moves in it gave up.
    expected: f32,
}

/// Plays the game with this number. Half of all games have `todd` in every seat, and in the rest
/// `casual_player` has some.
pub(super) fn play(
    estimator: &Estimator,
    casual_player: &mut dyn Player,
    number: u64,
) -> Vec<Example> {
    let mut rng = ChaCha8Rng::seed_from_u64(number);
    let mut below = |count: usize| rng.next_u32() as usize % count;
    let seats = if below(300) == 0 { 24 } else { SEATS[below(SEATS.len())] };
    let casual: SeatSet = match below(6) {
        0 | 1 => Seat::all(seats).collect::<SeatSet>().without(Seat::new(below(seats))),
        2 => Seat::all(seats).filter(|_| below(2) == 0).collect(),
        _ => SeatSet::NONE,
    };
    let Some(game) = starting_position(&estimator.model.rules, seats, below) else {
        return Vec::new();
    };
    let mut table = Table::new(game, Seed::from(number));
    let mut moves = Moves::default();
    let judge = Judge::Estimated(estimator, casual);
    let mut turns = Vec::new();
    while table.game().winner().is_none() && table.game().turns() < LONGEST {
        let game = table.game();
        let is_casual = casual.has(table.game().seat());
        let decision = if is_casual {
            casual_player.decide(table.view())
        } else {
            moves.best(judge, game, None)
        };
        if game.offer().is_none() {
            let best =
                moves.rank(judge, game, None, is_casual).first().map_or(0.0, |best| best.win);
            if game.thrown().is_none() {
                turns.push(TurnStart {
                    game: game.clone(),
                    estimated: judge.outlook(game, 1.0),
                    expected: best,
                });
            }
            if is_casual && let Some(turn) = turns.last_mut() {
                turn.expected -= best - moves.value(judge, game, None, decision);
            }
        }
        if table.play(decision).is_err() {
            return Vec::new();
        }
    }
    let pad = table.game().scorepad();
    let next = table.game().winner().map_or(AfterTurn::Turn(table.game().seat()), AfterTurn::Won);
    examples(estimator, casual, &turns, judge.between_turns(pad, next))
}

/// Half of the games begin on random scores, so that the fit also sees positions that are rare in play.
fn starting_position(
    rules: &Rules,
    seats: usize,
    mut below: impl FnMut(usize) -> usize,
) -> Option<Game> {
    if below(2) == 0 {
        return Game::new(rules.clone(), seats).ok();
    }
    let step = rules.settings().step();
    let target = rules.settings().target;
    let entry = |_| {
        let score = if below(8) == 0 {
            0
        } else {
            below((target / step) as usize) as Score * step as Score
        };
        (score, score > 0 && below(12) > 0)
    };
    let entries: Vec<_> = (0..seats).map(entry).collect();
    Game::from_scorepad(rules.clone(), Scorepad::new(&entries).ok()?).ok()
}

/// Works back from `end`, the chances after the last turn.
fn examples(
    estimator: &Estimator,
    casual: SeatSet,
    turns: &[TurnStart],
    end: Chances,
) -> Vec<Example> {
    let mut examples = Vec::new();
    let mut target = end;
    let mut next_estimate = end;
    for TurnStart { game, estimated, expected } in turns.iter().rev() {
        let pad = game.scorepad();
        let mover = game.seat();
        let luck = next_estimate[mover] - expected;
        target[mover] -= luck;
        for (other, share) in shares(game, estimated, luck) {
            target[other] += share;
        }
        next_estimate = *estimated;
        // The network has no part in a last round.
        if pad.leader().is_none() {
            let mut features = Vec::new();
            estimator.seat_features(pad, mover, casual, |seat| features.push(seat));
            examples.push((features, target));
            for seat in 0..MAX_SEATS {
                target[seat] = LAMBDA * target[seat] + (1.0 - LAMBDA) * estimated[seat];
            }
        }
    }
    examples
}
