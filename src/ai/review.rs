//! A game looked back on: how the chances moved, and what the decisions cost.

use crate::record::History;
use crate::rules::Move;
use crate::solver::{Advisor, Ranked};
use crate::table::Decision;

/// Smaller losses are within the table's rounding.
const NOISE: f32 = 1e-4;

/// A decision that was not the best.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slip {
    pub step: usize,
    pub seat: usize,
    pub played: Ranked,
    pub better: Ranked,
}

impl Slip {
    pub fn cost(&self) -> f32 {
        self.better.win - self.played.win
    }
}

/// What moved one seat's chance of winning from its start to its end.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Account {
    pub start: f32,
    pub end: f32,
    /// Decisions with more than one move open.
    pub graded: usize,
    /// The chance given away by the seat's own decisions, and gained from the others'.
    pub given: f32,
    pub gained: f32,
    /// The chance that came or went with turns and scores written down by hand.
    pub unseen: f32,
}

impl Account {
    pub fn skill(&self) -> f32 {
        self.gained - self.given
    }

    /// Whatever the decisions do not explain, the dice did, as far as they were seen.
    pub fn luck(&self) -> f32 {
        self.end - self.start - self.skill() - self.unseen
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// For each seat, its chance at the start of every turn, and at the end.
    pub chances: Vec<Vec<f32>>,
    /// The round of each of those chances, and how many steps came before it.
    pub times: Vec<(u64, usize)>,
    pub accounts: Vec<Account>,
    /// Costliest first.
    pub slips: Vec<Slip>,
    pub exact: bool,
}

impl Review {
    pub fn new(history: &History, advisor: &mut Advisor) -> Self {
        let seats = history.game().scorepad().scores().len();
        let mut review = Self {
            chances: vec![Vec::new(); seats],
            times: Vec::new(),
            accounts: vec![Account::default(); seats],
            slips: Vec::new(),
            exact: true,
        };
        let mut now = advisor.chances(history.view_at(0).game());
        for (index, (view, step)) in history.walk(0).enumerate() {
            let (game, seat) = (view.game(), view.game().seat());
            if game.thrown().is_none() {
                now = advisor.chances(game);
                review.plot(&now, game.round(), index);
            }
            if step.is_written() {
                // The turn that it ends is unknown from its start.
                let after = game.after(step.mv).map_or(now, |game| advisor.chances(&game));
                for (account, (after, before)) in
                    review.accounts.iter_mut().zip(after.into_iter().zip(now))
                {
                    account.unseen += after - before;
                }
                continue;
            }
            // A forfeit is always open, so two moves mean that there was no choice.
            if game.moves().len() <= 2 && step.mv != Move::Forfeit {
                continue;
            }
            let cost = review.grade(advisor, &view, index, step.decision());
            review.accounts[seat].given += cost;
            let others = game.scorepad().others(seat);
            let theirs: f32 = others.clone().map(|other| now[other] + 1e-9).sum();
            others.for_each(|other| {
                review.accounts[other].gained += cost * (now[other] + 1e-9) / theirs
            });
        }
        let ended_between_turns = history.game().thrown().is_none();
        review.plot(
            &if ended_between_turns { advisor.chances(history.game()) } else { now },
            history.game().round(),
            history.len(),
        );
        for (account, chances) in review.accounts.iter_mut().zip(&review.chances) {
            (account.start, account.end) = (chances[0], chances[chances.len() - 1]);
        }
        review.exact &= advisor.advise(&history.view_at(0)).exact;
        review.slips.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        review
    }

    fn plot(&mut self, now: &[f32], round: u64, steps: usize) {
        self.times.push((round, steps));
        self.chances.iter_mut().zip(now).for_each(|(line, chance)| line.push(*chance));
    }

    /// Returns what the decision cost.
    fn grade(
        &mut self,
        advisor: &mut Advisor,
        view: &crate::table::View,
        step: usize,
        decision: Decision,
    ) -> f32 {
        let (advice, seat) = (advisor.advise(view), view.game().seat());
        let Some(&better) = advice.moves.first() else { return 0.0 };
        let slip = Slip {
            step,
            seat,
            played: Ranked { decision, win: advisor.value(view, decision) },
            better,
        };
        self.exact &= advice.exact;
        self.accounts[seat].graded += 1;
        if slip.cost() < NOISE {
            return 0.0;
        }
        self.slips.push(slip);
        slip.cost()
    }
}
