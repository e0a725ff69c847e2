//! Why one move is better than another, in terms that a player can use next time.

use super::coaching::chance;
use super::prayer_reason::prayer_reason;
use super::{dice, keep};
use crate::coach::{Factor, GradedMove, Habit};
use crate::gods::Spell;
use crate::record::within_a_turn;
use crate::rules::{Dice, Game, Move, Points, Score};
use crate::solver::Advice;
use crate::table::{Decision, View};
use crate::text::{capital, commas, percent};

/// The chances of a farkle that a player is apt to think of as none.
const SMALL_RISK: std::ops::Range<f64> = 0.001..0.1;
/// A smaller difference in the chance of winning has no reason that a player could use.
const TOO_CLOSE: f32 = 0.001;
/// So few more points are not by themselves the reason for a keep.
const SMALL_GAIN: Points = 100;
/// A player with less than this part of an even share of the chances is better off after a reset.
const LOSING_SHARE: f32 = 0.85;
/// With this many dice left or fewer, hot dice are said to be near.
const NEAR_HOT_DICE: usize = 2;

/// Why a hint's move is best, and why it has a prayer or saves one. `None` if there is no choice to make.
pub(crate) fn hint_reason(view: &View, advice: &Advice) -> Option<String> {
    let for_move = GradedMove::tempting(view.game(), advice).map(|graded| reason(view, &graded));
    let for_prayer =
        advice.other_prayer.map(|other| capital(&prayer_reason(view, other.decision)) + ".");
    match (for_move, for_prayer) {
        (Some(for_move), Some(for_prayer)) if for_move != for_prayer => {
            Some(format!("{for_move} {for_prayer}"))
        }
        (for_move, for_prayer) => for_move.or(for_prayer),
    }
}

/// Why the best move beats the one played, in one sentence from the position's own numbers.
pub(crate) fn reason(view: &View, graded: &GradedMove) -> String {
    let game = view.game();
    let played = graded.played.decision.mv;
    let best = graded.best.decision.mv;
    let explain = || Explanation { view, game, factor: Factor::of(view, graded), graded };
    let words = match (best, played) {
        (Move::Stay(kept), _) if game.stay_wins(kept) => "staying wins the game".into(),
        _ if is_too_close(graded) && graded.exact => {
            "the best moves are as good as each other".into()
        }
        _ if is_too_close(graded) => {
            "the best moves are too close for an estimate to choose".into()
        }
        _ if graded.habit == Habit::PrayedAtTheWrongTime => {
            prayer_reason(view, graded.played.decision)
        }
        (Move::Steal, _) => explain().steal(),
        (_, Move::Steal) => explain().pass(),
        (Move::Carry, _) | (_, Move::Carry) => explain().carry(best == Move::Carry),
        (Move::Stay(_), Move::Stay(_)) => explain().other_stay(best, played),
        (Move::Stay(_), _) => explain().stay(best, played),
        (_, Move::Stay(_)) => explain().roll_on(best, played),
        _ => explain().other_keep(best, played),
    };
    capital(&words) + "."
}

/// Whether two moves have the same chance as it is shown, or all but the same. When a game is nearly decided,
/// a small difference can still be a large part of what is left.
fn is_too_close(graded: &GradedMove) -> bool {
    let GradedMove { played, best, exact, .. } = *graded;
    let looks_alike =
        graded.cost() < TOO_CLOSE || chance(best.win, exact) == chance(played.win, exact);
    looks_alike && graded.cost() <= best.win.min(1.0 - played.win) / 10.0
}

/// Each of its sentences says why the move in the method's name is the better one.
struct Explanation<'a> {
    view: &'a View,
    game: &'a Game,
    factor: Factor,
    graded: &'a GradedMove,
}

impl Explanation<'_> {
    fn pot(&self, mv: Move) -> Points {
        self.game.pot_after(mv.keep()).unwrap_or(self.game.pot())
    }

    fn dice_thrown(&self, mv: Move) -> usize {
        self.game.check(mv).unwrap_or(0)
    }

    /// The lead after banking the pot of this move.
    fn lead_after(&self, mv: Move) -> Score {
        self.game.lead().saturating_add_unsigned(self.pot(mv))
    }

    /// One of the two moves, with its prayer if it has one.
    fn decision(&self, mv: Move) -> Decision {
        let mut decisions = [self.graded.best.decision, self.graded.played.decision].into_iter();
        decisions.find(|decision| decision.mv == mv).unwrap_or(mv.into())
    }

    fn farkle_chance(&self, mv: Move) -> f64 {
        self.view.farkle_chance(self.decision(mv))
    }

    /// " under the curse", where the Gods have changed a move's odds.
    fn under_gods(&self, mv: Move) -> &'static str {
        match self.view.spell() {
            _ if self.decision(mv).pray && self.view.has_a_prayer() => " with a prayer",
            Some(Spell::Blessed) => " under the blessing",
            Some(Spell::Cursed) => " under the curse",
            None => "",
        }
    }

    /// "three dice farkle 28% of the time".
    fn risk(&self, mv: Move) -> String {
        let count = self.dice_thrown(mv);
        let chance = self.farkle_chance(mv);
        let gods = self.under_gods(mv);
        match count {
            _ if chance == 0.0 => format!("{} cannot farkle", dice(count)),
            1 => format!("one die farkles {} of the time{gods}", percent(chance)),
            _ => format!("{} farkle {} of the time{gods}", dice(count), percent(chance)),
        }
    }

    /// "five dice farkle 8% of the time, and three dice 28%".
    fn risks(&self, mv: Move, other: Move) -> String {
        let chance = self.farkle_chance(other);
        if self.farkle_chance(mv) > 0.0 && self.under_gods(mv) == self.under_gods(other) {
            format!("{}, and {} {}", self.risk(mv), dice(self.dice_thrown(other)), percent(chance))
        } else {
            format!("{}, and {}", self.risk(mv), self.risk(other))
        }
    }

    /// Whether a farkle after this move puts the pot on offer.
    fn offers_pot(&self, mv: Move) -> bool {
        self.game.risk(self.dice_thrown(mv), self.pot(mv)).thief.is_some()
    }

    fn may_reset(&self, mv: Move) -> bool {
        self.offers_pot(mv) && self.game.rules().settings().reset
    }

    /// "you are 500 ahead". Near the end, what is left to go matters more than a lead.
    fn standing(&self) -> String {
        let game = self.game;
        if let Some(needed) = within_a_turn(game, game.seat()).filter(|_| game.lead() >= 0) {
            let end =
                if game.rules().settings().has_last_round() { "the target" } else { "winning" };
            return format!("you are {} from {end}", commas(needed));
        }
        match game.lead() {
            0 => "the scores are level".into(),
            lead @ 1.. => format!("you are {} ahead", commas(lead)),
            lead => format!("you are {} behind", commas(-lead)),
        }
    }

    fn rival_is_near(&self) -> String {
        format!("a rival is only {} from the end", commas(self.game.rival_needs()))
    }

    fn rival_may_finish(&self) -> bool {
        let mut others = self.game.scorepad().others(self.game.seat());
        others.any(|other| within_a_turn(self.game, other).is_some())
    }

    /// The points that the player would still need after banking the pot of this move.
    fn left_after(&self, mv: Move) -> Points {
        self.game.points_needed().saturating_sub(self.pot(mv))
    }

    fn roll_on(&self, roll: Move, stay: Move) -> String {
        let game = self.game;
        let pot = commas(self.pot(stay));
        let risk = self.risk(roll);
        let left = self.left_after(stay);
        let stays_behind = self.lead_after(stay) < 0;
        let is_ending = matches!(self.factor, Factor::LastRound | Factor::EndIsNear);
        match self.factor {
            Factor::LastRound if left > 0 => {
                format!(
                    "it is your last turn, and staying on less than {} loses",
                    commas(game.points_needed())
                )
            }
            _ if is_ending && left == 0 => format!(
                "others get a last turn, and a lead of {} is too easily passed, while {risk}",
                commas(self.lead_after(stay))
            ),
            Factor::EndIsNear | Factor::Gap if self.rival_may_finish() => format!(
                "{}, so you may not get another turn, and staying leaves you {} short",
                self.rival_is_near(),
                commas(left)
            ),
            Factor::EndIsNear if left > self.game.rival_needs() => format!(
                "{}, so there are few turns left to catch up in, and {pot} is not enough",
                self.rival_is_near()
            ),
            Factor::EndIsNear => {
                format!("only {} more reaches the target, and {risk}", commas(left))
            }
            Factor::Gap if stays_behind && roll.keep() != stay.keep() => format!(
                "{}, so play for more than {pot}: you could keep just {}, and {risk}",
                self.standing(),
                keep(game.rules(), roll.keep())
            ),
            Factor::Gap if stays_behind && self.may_reset(roll) => format!(
                "{}, so play for more than {pot}: if a farkle leads to a reset, that helps you too",
                self.standing()
            ),
            Factor::Gap if stays_behind => {
                format!("{}, so play for more than {pot}, though {risk}", self.standing())
            }
            _ if game.makes_hot_dice(roll.keep()) && game.bonus() > 0 => {
                format!("rolling hot dice adds a bonus of {}, and {risk}", commas(game.bonus()))
            }
            _ if game.makes_hot_dice(roll.keep()) => {
                format!("hot dice are worth rolling, even with {pot} at stake: {risk}")
            }
            _ if roll.keep() != stay.keep() => format!(
                "{pot} is too little to stay on: you could keep just {}, and {risk}",
                keep(game.rules(), roll.keep())
            ),
            _ if self.dice_thrown(roll) <= NEAR_HOT_DICE && self.under_gods(roll).is_empty() => {
                format!("only {pot} is at risk, and hot dice are near")
            }
            _ => format!("{pot} is too little to stay on, when {risk}"),
        }
    }

    fn stay(&self, stay: Move, roll: Move) -> String {
        let game = self.game;
        let pot = commas(self.pot(stay));
        let risk = self.risk(roll);
        let left = self.left_after(stay);
        let rules = game.rules().settings();
        let risk = if SMALL_RISK.contains(&self.farkle_chance(roll)) {
            format!("even {risk}")
        } else {
            risk
        };
        match self.factor {
            _ if left == 0 => format!(
                "{pot} leads by {} for the last round, and {risk}",
                commas(self.lead_after(stay))
            ),
            Factor::ThirdFarkle => format!(
                "a third farkle would also cost {}, and {risk}",
                commas(rules.three_farkles)
            ),
            Factor::NotIn => {
                format!("{pot} gets you in, which makes later turns easier, and {risk}")
            }
            Factor::EndIsNear if left <= self.game.rival_needs() => {
                format!(
                    "staying leaves you only {} from the end, so do not risk {pot}: {risk}",
                    commas(left)
                )
            }
            Factor::Gap | Factor::EndIsNear if game.lead() > 0 && self.may_reset(roll) => {
                format!("{}, and a farkle can end in a reset: {risk}", self.standing())
            }
            Factor::Gap if game.lead() > 0 => format!("{}, so play safe: {risk}", self.standing()),
            _ if self.pot(roll) < self.pot(stay) => format!(
                "a sure {pot} is worth more than {} with {} to throw{}",
                commas(self.pot(roll)),
                dice(self.dice_thrown(roll)),
                self.under_gods(roll)
            ),
            _ if self.offers_pot(roll) => {
                format!("{pot} is too much to risk: {risk}, and then it can be stolen")
            }
            _ => format!("{pot} is too much to risk: {risk}"),
        }
    }

    fn other_stay(&self, best: Move, played: Move) -> String {
        match self.pot(best).saturating_sub(self.pot(played)) {
            more @ 1.. => format!("the other dice score too, and bank {} more", commas(more)),
            0 if self.game.rules().settings().piggyback => {
                "it leaves the next player a worse pot to carry on".into()
            }
            0 if self.game.rules().settings().exact_finish => {
                format!(
                    "exactly {} is easier to finish on than {}",
                    commas(self.left_after(best)),
                    commas(self.left_after(played))
                )
            }
            0 if self.left_after(played) == 0 => {
                "stopping short of the target keeps a last round for a larger lead".into()
            }
            0 => "a smaller lead keeps a rival from playing for a reset".into(),
        }
    }

    fn other_keep(&self, best: Move, played: Move) -> String {
        let game = self.game;
        let needed = self.game.points_needed();
        let keeps = self.compare_keeps(best, played);
        match self.factor {
            Factor::LastRound if self.left_after(played) > 0 => {
                format!("it takes {} to lead on your last turn: {keeps}", commas(needed))
            }
            Factor::NotIn if game.rules().settings().has_opening() => {
                format!(
                    "it takes {} to get in: {keeps}",
                    commas(game.rules().settings().least_stay(false))
                )
            }
            Factor::EndIsNear if needed <= self.game.rival_needs() => {
                format!("you need only {} to finish: {keeps}", commas(needed))
            }
            Factor::EndIsNear => {
                format!("{}, so you need a big turn: {keeps}", self.rival_is_near())
            }
            Factor::Gap if game.lead() < 0 => {
                format!("{}, so you need a big turn: {keeps}", self.standing())
            }
            Factor::Gap if game.lead() > 0 => {
                format!("{}, so a small, safe turn will do: {keeps}", self.standing())
            }
            _ => keeps,
        }
    }

    /// What the better keep has that the other lacks.
    fn compare_keeps(&self, best: Move, played: Move) -> String {
        let game = self.game;
        let rules = self.game.rules();
        let extra = commas(self.pot(best).abs_diff(self.pot(played)));
        let left = self.dice_thrown(best);
        let other_left = self.dice_thrown(played);
        let run_needs = |mv| game.set_after(mv).ok()?.run_needs(rules);
        let may_make_six = |mv| {
            let is_alike = |held: Dice| (1..=6).any(|face| held.count(face) == held.len());
            rules.settings().dice == 6 && game.set_after(mv).is_ok_and(|set| is_alike(set.held))
        };
        let may_stay_next = |mv: Move| {
            game.held().len() + mv.keep().len() + 1 >= rules.settings().least_held(game.hot())
        };
        if game.makes_hot_dice(best.keep()) {
            format!("keeping them all makes hot dice, with {} to throw", dice(left))
        } else if left > other_left && self.factor == Factor::Turn {
            format!("{}, which matters more than the extra {extra}", self.risks(best, played))
        } else if left > other_left {
            self.risks(best, played)
        } else if run_needs(best).is_some() && run_needs(played).is_none() {
            "those dice can still become a run".into()
        } else if self.pot(best) < self.pot(played) && rules.settings().exact_finish {
            format!(
                "it leaves exactly {} to go, which is easier to hit than {}",
                commas(self.left_after(best)),
                commas(self.left_after(played))
            )
        } else if self.pot(best) <= self.pot(played) && may_make_six(best) {
            "those dice can still become six of a kind".into()
        } else if self.pot(best) <= self.pot(played) {
            "those dice leave better throws to come".into()
        } else if left == other_left {
            format!("the better dice score {extra} more, with as many left to throw")
        } else if may_stay_next(best)
            && !may_stay_next(played)
            && self.pot(best) <= self.pot(played) + SMALL_GAIN
        {
            "keeping more lets you stay after the next throw".into()
        } else if left <= NEAR_HOT_DICE {
            format!("keeping more adds {extra}, and brings hot dice nearer")
        } else {
            format!(
                "{extra} more in the pot is worth more than {} to throw",
                more_dice(other_left - left)
            )
        }
    }

    /// "three dice score 72% of the time".
    fn steal_odds(&self) -> String {
        let count = self.game.free();
        let chance = 1.0 - self.farkle_chance(Move::Steal);
        format!(
            "{} {} {} of the time{}",
            dice(count),
            if count == 1 { "scores" } else { "score" },
            percent(chance),
            self.under_gods(Move::Steal)
        )
    }

    fn steal(&self) -> String {
        let game = self.game;
        let odds = self.steal_odds();
        let pot = commas(game.pot());
        let even_share = 1.0 / (1 + game.scorepad().others(game.seat()).count()) as f32;
        match self.factor {
            _ if game.least_steal() >= game.points_needed() => {
                format!("{odds}, and {} is all that you need", commas(game.points_needed()))
            }
            _ if game.failure_resets() && self.graded.played.win < LOSING_SHARE * even_share => {
                format!("{}, so even a miss helps you, since it resets the scores", self.standing())
            }
            _ if game.failure_resets() && game.lead() <= 0 => {
                format!(
                    "{odds}, and a miss only resets the scores, which does little harm when {}",
                    self.standing()
                )
            }
            _ if game.failure_resets() => {
                format!("{odds}, so {pot} and a whole turn after it are worth the risk of a reset")
            }
            Factor::Gap if game.lead() < 0 => {
                format!("{}, so {pot} is worth risking your turn for: {odds}", self.standing())
            }
            Factor::EndIsNear if game.lead() < 0 => {
                format!("{}, so {pot} is worth risking your turn for: {odds}", self.rival_is_near())
            }
            _ => format!("{odds}, and then you have {pot} and still get your turn"),
        }
    }

    fn pass(&self) -> String {
        let game = self.game;
        let risk = self.risk(Move::Steal);
        let pot = commas(game.pot());
        match self.factor {
            _ if game.failure_resets() && game.lead() > 0 => {
                format!("{}, so {pot} is not worth the risk of a reset: {risk}", self.standing())
            }
            Factor::EndIsNear if game.failure_resets() => format!(
                "it is your turn with only {} to go, and a miss resets the scores: {risk}",
                commas(game.points_needed())
            ),
            Factor::Gap | Factor::EndIsNear if game.lead() > 0 && game.rules().settings().reset => {
                format!("{}, and a miss brings a reset nearer: {risk}", self.standing())
            }
            Factor::LastRound => format!("a miss would cost your last turn, and {risk}"),
            _ => format!("{pot} is too little to risk your own turn for: {risk}"),
        }
    }

    fn carry(&self, is_better: bool) -> String {
        let pot = commas(self.game.carry().map_or(0, |(pot, _)| pot));
        let fresh = Move::Roll(Dice::NONE);
        if is_better {
            format!("a start of {pot} is worth the risk, though {}", self.risk(Move::Carry))
        } else {
            format!("a start of {pot} is not worth the risk: {}", self.risks(Move::Carry, fresh))
        }
    }
}

/// "one more die", "two more dice".
fn more_dice(count: usize) -> String {
    dice(count).replace(' ', " more ")
}
