//! What stands out in a finished game.

use std::cmp::Reverse;

use crate::record::Record;
use crate::rules::{Event, Game, Points, Seat};

/// A reset is the turning point if the winner was behind by the target divided by this, or more.
const RESCUE_DIVISOR: Points = 5;

pub(crate) struct Highlights {
    pub winner: Seat,
    pub best_turn: Option<Feat>,
    pub largest_steal: Option<Feat>,
    /// `None` if the winner is the last one left.
    pub turning_point: Option<TurningPoint>,
}

/// Points that were won at one step.
#[derive(Clone, Copy)]
pub(crate) struct Feat {
    pub points: Points,
    pub round: u64,
    pub seat: Seat,
    pub step: usize,
}

pub(crate) enum TurningPoint {
    /// The last reset came when the winner was far behind.
    Rescued {
        round: u64,
        behind: Points,
    },
    TookTheLead {
        round: u64,
    },
    LedAllTheWay,
}

impl Highlights {
    /// `None` unless the game has a winner.
    pub fn of(record: &Record) -> Option<Self> {
        let winner = record.game().winner()?;
        let banked = record.history.turns(0).filter(|turn| turn.points > 0);
        let turns = banked.map(|turn| Feat {
            points: turn.points.unsigned_abs(),
            round: turn.round,
            seat: turn.seat,
            step: turn.step,
        });

        // How far the winner is behind the best of the rest, or `None` if they lead.
        let deficit = |game: &Game| Points::try_from(-game.scorepad().lead(winner)).ok();
        let far_behind = record.header.rules.settings().target / RESCUE_DIVISOR;
        let mut steals = Vec::new();
        let mut rescue = None;
        let mut lead = TurningPoint::LedAllTheWay;
        let mut has_trailed = false;
        for moment in record.history.moments(0) {
            let round = moment.before.game().round();
            let behind = deficit(moment.before.game());
            for event in &moment.events {
                if let Event::Stole { seat, pot, .. } = *event {
                    steals.push(Feat { points: pot, round, seat, step: moment.index });
                } else if let Event::Reset { .. } = event {
                    rescue = behind
                        .filter(|behind| *behind >= far_behind)
                        .map(|behind| TurningPoint::Rescued { round, behind });
                }
            }
            has_trailed |= behind.is_some_and(|behind| behind > 0);
            if has_trailed && behind.is_some() && deficit(moment.after.game()).is_none() {
                lead = TurningPoint::TookTheLead { round };
            }
        }

        let has_rivals = record.game().scorepad().other_scorers(winner).next().is_some();
        Some(Self {
            winner,
            best_turn: greatest(turns),
            largest_steal: greatest(steals),
            turning_point: has_rivals.then(|| rescue.unwrap_or(lead)),
        })
    }
}

/// The feat of most points, and among equals one from the earliest round.
fn greatest(feats: impl IntoIterator<Item = Feat>) -> Option<Feat> {
    feats.into_iter().max_by_key(|feat| (feat.points, Reverse(feat.round), feat.seat, feat.step))
}
