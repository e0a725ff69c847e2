//! Fitting the card. Its numbers are the round ones that lose the least chance of winning, by the
//! solver's values, over the positions of some seeded two-player games.
//!
//! Once `worth` and `margins` are fixed, each threshold can be chosen independently. So the fit tries every
//! round number for each of those few values in turn, with the best thresholds for each try.

use super::card::{CardPosition, NEVER, Rule, Standing, StudyCard};
use crate::rules::{Game, Move, Points, Rules};
use crate::solver::Advisor;
use crate::table::{Seed, Table, View};

/// The decisions sampled in each of two rounds. Unit tests sample fewer, since they fit many rule sets.
const SAMPLES: usize = if cfg!(test) { 1500 } else { 25_000 };
/// The steps after which a game is left unfinished.
const LONGEST: usize = 2000;
/// One move in this many is arbitrary, so that the samples include positions that careless play leads to.
const EXPLORE_EVERY: usize = 12;

/// A position, with the chance of winning that each of its moves loses against the best.
struct Sample {
    position: CardPosition,
    rolls: [f32; 7],
    other: f32,
}

pub(super) fn fit(rules: &Rules, advisor: &mut Advisor) -> StudyCard {
    let (mut card, candidates) = (StudyCard::blank(rules.settings()), candidates(rules));
    let (mut samples, mut seeds) = (Vec::new(), 0..);
    // The first round's positions come from perfect play, and the second's from the card's own.
    for round in 1..=2 {
        while samples.len() < round * SAMPLES && seeds.start < (round * SAMPLES) as u64 {
            play(rules, seeds.next().unwrap_or(0), |view| {
                let (game, moves) = (view.game(), view.game().moves());
                if moves.len() <= 2 {
                    return moves[0];
                }
                let advice = advisor.advise(view);
                let position = CardPosition::of(game);
                let loss = |mv: Option<Move>| mv.map_or(0.0, |mv| advice.loss(mv));
                let rolls = position.rolls.map(|roll| loss(roll.map(|roll| roll.1)));
                let other = loss(position.other.map(|other| other.2));
                samples.push(Sample { position, rolls, other });
                match advice.moves.first() {
                    _ if samples.len() % EXPLORE_EVERY == 0 => {
                        moves[samples.len() / EXPLORE_EVERY % (moves.len() - 1)]
                    }
                    Some(best) if round == 1 => best.decision.mv,
                    _ => card.choose(game),
                }
            });
        }
        improve(&mut card, &samples, &candidates, rules.settings().dice);
    }
    card
}

/// Plays a game for two, and says whether it ended.
fn play(rules: &Rules, seed: u64, mut choose: impl FnMut(&View) -> Move) -> bool {
    let Ok(game) = Game::new(rules.clone(), 2) else { return false };
    let mut table = Table::new(game, Seed::from(seed));
    (0..LONGEST).any(|_| {
        table.play(choose(table.view()).into()).is_err() || table.game().winner().is_some()
    })
}

/// The numbers that a card may have, in order: the counts of dice, and round sums of points.
fn candidates(rules: &Rules) -> Vec<Points> {
    let (step, target) = (rules.settings().step(), rules.settings().target);
    let round = (0..7).flat_map(|power| {
        [10, 12, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80]
            .map(|tenths| tenths * 10u64.pow(power) / 10)
    });
    (0..=6).chain(round.filter(|sum| (7..=target).contains(sum) && sum % step == 0)).collect()
}

fn improve(card: &mut StudyCard, samples: &[Sample], candidates: &[Points], dice: usize) {
    let mut least = settle(card, samples, candidates);
    let mut attempt = |card: &mut StudyCard, change: &dyn Fn(&mut StudyCard, Points)| {
        for number in [0].iter().chain(&candidates[7..]) {
            let mut tried = card.clone();
            change(&mut tried, *number);
            let [_, far, near, _, ahead] = tried.margins;
            let loss = if far > near && near > 0 && ahead > 0 {
                settle(&mut tried, samples, candidates)
            } else {
                least
            };
            if loss < least {
                (*card, least) = (tried, loss);
            }
        }
    };
    for dice in (2..dice).rev() {
        attempt(card, &|card, number| card.worth[dice] = number);
    }
    for row in Standing::ALL.into_iter().filter(|row| *row != Standing::Level) {
        attempt(card, &|card, number| card.margins[row as usize] = number);
    }
}

/// Sets every threshold to its best value. Returns the chance of winning that the card then loses,
/// summed over the samples.
fn settle(card: &mut StudyCard, samples: &[Sample], candidates: &[Points]) -> f32 {
    // For each rule and each rung of the ladder, what a yes gains over a no.
    let (mut gains, mut loss) = (vec![0.0; Rule::COUNT * candidates.len()], 0.0);
    for sample in samples {
        let (fork, position) = (card.fork(&sample.position), &sample.position);
        loss += sample.rolls[fork.roll];
        if position.other.is_some() && position.rolls[fork.roll].is_some() {
            let candidate = candidates.partition_point(|candidate| *candidate <= fork.measure) - 1;
            gains[fork.rule.index() * candidates.len() + candidate] +=
                sample.rolls[fork.roll] - sample.other;
        }
    }
    for (least, gains) in card.least.iter_mut().zip(gains.chunks(candidates.len())) {
        let (mut sum, mut best) = (0.0, 0.0);
        *least = NEVER;
        for (candidate, gain) in candidates.iter().zip(gains).rev() {
            sum += gain;
            if sum > best {
                (best, *least) = (sum, *candidate);
            }
        }
        loss -= best;
    }
    loss
}

/// How a card does against `todd`, with each taking the first seat in turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CardResult {
    /// The card's share of the wins: one half, minus the mean chance that its moves lose in a game. Against
    /// perfect play this equals the expected win rate, with far less noise than counting wins.
    pub wins: f32,
    pub exact: bool,
}

impl StudyCard {
    /// Measures the card on games that the fit did not use. `None` if the games are too long to finish.
    pub fn mark(&self, rules: &Rules, advisor: &mut Advisor) -> Option<CardResult> {
        let (mut games, mut unfinished, mut decisions, mut loss, mut exact) = (0, 0, 0, 0.0, true);
        while games % 2 == 1 || (decisions < 3 * SAMPLES && games < 1000) {
            let ended = play(rules, u64::MAX - games, |view| {
                decisions += 1;
                if view.game().seat().index() as u64 != games % 2 || !view.game().has_choice() {
                    return advisor.best(view, false).mv;
                }
                let (mv, advice) = (self.choose(view.game()), advisor.advise(view));
                (loss, exact) = (loss + advice.loss(mv), exact && advice.exact);
                mv
            });
            (games, unfinished) = (games + 1, unfinished + u64::from(!ended));
        }
        let wins = (0.5 - loss / games as f32).max(0.0);
        (unfinished * 100 <= games).then_some(CardResult { wins, exact })
    }
}
