//! Fitting the card. Its numbers are the round ones that lose the least chance of winning, by the
//! solver's values, over the positions of some seeded two-player games.
//!
//! The fit tries every round value for each number in turn, and goes on until no number changes.

use super::card::{CardPosition, NEVER, StudyCard};
use crate::rules::{Game, Move, Points, Rules};
use crate::solver::Advisor;
use crate::table::{Seed, Table, View};

/// The decisions sampled in each of two rounds.
pub(super) const SAMPLES: usize = 25_000;
/// The steps after which a game is left unfinished.
const LONGEST: usize = 2000;
/// One move in this many is arbitrary, so that the samples include positions that careless play leads to.
const EXPLORE_EVERY: usize = 12;
/// The most games on which a card is measured.
const MARKED_GAMES: u64 = 1000;

/// A position, with the chance of winning that each of its moves loses against the best.
struct Sample {
    position: CardPosition,
    losses: [f32; 4],
}

type CardNumber = fn(&mut StudyCard) -> &mut Points;

const COUNTS_OF_DICE: [CardNumber; 4] = [
    |card| &mut card.single_dice,
    |card| &mut card.steal_behind,
    |card| &mut card.steal_ahead,
    |card| &mut card.carry_dice,
];
const SUMS_OF_POINTS: [CardNumber; 8] = [
    |card| &mut card.single_until,
    |card| &mut card.stay,
    |card| &mut card.pot_behind,
    |card| &mut card.behind,
    |card| &mut card.stay_hot,
    |card| &mut card.threat,
    |card| &mut card.ahead,
    |card| &mut card.carry_pot,
];

/// Fits a card to `size` decisions in each round. `progress` is told a percentage.
pub(super) fn fit(
    rules: &Rules,
    advisor: &mut Advisor,
    size: usize,
    progress: &dyn Fn(usize),
) -> StudyCard {
    let mut card = StudyCard::rough(rules.settings());
    let mut samples = Vec::new();
    let mut seeds = 0..;
    // The first round's positions come from perfect play, and the second's from the card's own.
    for round in 1..=2 {
        while samples.len() < round * size && seeds.start < (round * size) as u64 {
            // The last part is left for improving the card.
            progress(samples.len() * 90 / (2 * size));
            play(rules, seeds.next().unwrap_or(0), |view| {
                let game = view.game();
                let moves = view.game().moves();
                if !game.has_choice() {
                    return moves[0];
                }
                let advice = advisor.advise(view);
                let position = CardPosition::of(game);
                let losses = position.moves.map(|mv| mv.map_or(0.0, |mv| advice.loss(mv)));
                samples.push(Sample { position, losses });
                if samples.len() % EXPLORE_EVERY == 0 {
                    // The last move is the forfeit.
                    return moves[samples.len() / EXPLORE_EVERY % (moves.len() - 1)];
                }
                match advice.moves.first() {
                    Some(best) if round == 1 => best.decision.mv,
                    _ => card.choose(game),
                }
            });
        }
        improve(&mut card, &samples, rules);
    }
    card
}

/// Plays a game for two, and says whether it ended.
fn play(rules: &Rules, seed: u64, mut choose: impl FnMut(&View) -> Move) -> bool {
    let Ok(game) = Game::new(rules.clone(), 2) else { return false };
    let mut table = Table::new(game, Seed::from(seed));
    for _ in 0..LONGEST {
        let mv = choose(table.view());
        if table.play(mv.into()).is_err() || table.game().winner().is_some() {
            return true;
        }
    }
    false
}

/// The round sums of points that a card may have. Of those that do equally well, the fit takes the first.
fn round_sums(rules: &Rules) -> Vec<Points> {
    let step = rules.settings().step();
    let target = rules.settings().target;
    let round = (0..7).flat_map(|power| {
        [10, 12, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80]
            .map(|tenths| tenths * 10u64.pow(power) / 10)
    });
    [NEVER, 0].into_iter().chain(round.filter(|sum| *sum <= target && sum % step == 0)).collect()
}

fn improve(card: &mut StudyCard, samples: &[Sample], rules: &Rules) {
    let loss = |card: &StudyCard| -> f32 {
        samples
            .iter()
            .map(|sample| sample.losses[card.kind_of_move(&sample.position) as usize])
            .sum()
    };
    let counts: Vec<Points> =
        [NEVER].into_iter().chain(1..=rules.settings().dice as Points).collect();
    let sums = round_sums(rules);
    let mut numbers = Vec::new();
    numbers.extend(SUMS_OF_POINTS.map(|number| (number, &sums)));
    numbers.extend(COUNTS_OF_DICE.map(|number| (number, &counts)));
    loop {
        let before = loss(card);
        for (number, values) in &numbers {
            let mut tries = Vec::new();
            for &value in *values {
                *number(card) = value;
                tries.push((loss(card), value));
            }
            let best = tries.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
            *number(card) = best.map_or(NEVER, |(_, value)| value);
        }
        if loss(card) >= before {
            return;
        }
    }
}

/// How a card does against `todd`, with each taking the first seat in turn.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct CardResult {
    /// The card's share of the wins: one half, minus the mean chance that its moves lose in a game. Against
    /// perfect play this equals the expected win rate, with far less noise than counting wins.
    pub wins: f32,
    pub exact: bool,
}

impl StudyCard {
    /// Measures the card on games that the fit did not use. `None` if the games are too long to finish.
    pub(super) fn mark(
        &self,
        rules: &Rules,
        advisor: &mut Advisor,
        size: usize,
        progress: &dyn Fn(usize),
    ) -> Option<CardResult> {
        let mut games = 0;
        let mut unfinished = 0;
        let mut decisions = 0;
        let mut loss = 0.0;
        let mut exact = true;
        while games % 2 == 1 || (decisions < 3 * size && games < MARKED_GAMES) {
            progress(
                (decisions * 100 / (3 * size)).max((games * 100 / MARKED_GAMES) as usize).min(100),
            );
            let ended = play(rules, u64::MAX - games, |view| {
                decisions += 1;
                if view.game().seat().index() as u64 != games % 2 || !view.game().has_choice() {
                    return advisor.best(view, false).mv;
                }
                let mv = self.choose(view.game());
                let advice = advisor.advise(view);
                loss += advice.loss(mv);
                exact = exact && advice.exact;
                mv
            });
            games += 1;
            unfinished += u64::from(!ended);
        }
        let wins = (0.5 - loss / games as f32).max(0.0);
        (unfinished * 100 <= games).then_some(CardResult { wins, exact })
    }
}
