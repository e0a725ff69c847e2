//! How a person did at the daily game.

use crate::coach::{Performance, Review};
use crate::record::{Daily, Record};
use crate::rules::{Move, Score, Seat};
use crate::solver::Advisor;

pub(crate) struct DailyResult {
    pub daily: Daily,
    pub outcome: DailyOutcome,
    pub own_score: Score,
    pub rival_score: Score,
    pub performance: Performance,
    /// For each of the person's decisions, whether it was sound: that is, no mistake.
    pub decisions: Vec<bool>,
}

pub(crate) enum DailyOutcome {
    Won,
    Lost,
    Forfeited,
}

impl DailyResult {
    /// Reviews a finished daily game. `None` for any other game.
    pub fn of(record: &Record) -> Option<Self> {
        let daily = record.header.daily?;
        let game = record.game();
        let outcome = if game.winner()? == Seat::FIRST {
            DailyOutcome::Won
        } else if record.forfeited().next().is_some() {
            DailyOutcome::Forfeited
        } else {
            DailyOutcome::Lost
        };
        let review = Review::without_praise(record, &mut Advisor::impatient());
        let mut decisions = Vec::new();
        for (index, (view, step)) in record.history.walk(0).enumerate() {
            let game = view.game();
            if game.seat() == Seat::FIRST && game.has_choice() && step.mv != Move::Forfeit {
                decisions.push(review.mistakes.iter().all(|mistake| mistake.step != index));
            }
        }
        Some(Self {
            daily,
            outcome,
            own_score: game.scorepad().score(Seat::FIRST),
            rival_score: game.scorepad().score(Seat::SECOND),
            performance: review.performances[0].clone(),
            decisions,
        })
    }
}
