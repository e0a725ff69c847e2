//! How fast a game goes: how long each moment lasts, and how long an AI takes over a move.
//!
//! At every speed but `slow` the routine is cut short, so that an AI's ordinary turn is one beat: its first
//! throw tumbles, and then its dice and its result are shown together.

use std::time::{Duration, Instant};

use crate::gods::Intervention;
use crate::record::{Header, Importance, Moment, MomentKind, is_tense};
use crate::rules::{Game, Move};
use crate::store::Speed;
use crate::table::Decision;

// Times in milliseconds, at normal speed.
const LANDING: u64 = 160;
/// A tense throw lands a die at a time, after a pause.
const TENSE_PAUSE: u64 = 400;
const TENSE_DIE: u64 = 240;
/// The Gods' arrival, or their change of mind. The dice tumble meanwhile.
const SPELL: u64 = 700;
/// A throw that they set aside lies as if it stood, and then turns over.
const SET_ASIDE: u64 = 550;
const TURNING_OVER: u64 = 750;
/// For a result that changes no fortunes, such as a pass.
const SMALL_RESULT: u64 = 600;
/// Any other result takes the least time, and more in proportion to its moment's weight.
const LEAST_RESULT: u64 = 850;
const FULL_WEIGHT: f32 = 3500.0;
/// An ordinary turn's result, and the shorter time for one that tells nothing new: a person's own stay, or a pass.
const BEAT: u64 = 750;
const HALF_BEAT: u64 = 350;
/// An AI's look, keep and choice: at a throw, at a steal that may reset the scores, and at any other pot.
const THINKING_AT_THROW: [u64; 3] = [140, 210, 290];
const THINKING_AT_RESET: [u64; 3] = [650, 0, 400];
const THINKING_AT_POT: [u64; 3] = [450, 0, 400];

/// How long each phase of a moment is shown, in the order that they happen. Any of them may be zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Timing {
    pub spell: Duration,
    pub landing: Duration,
    pub set_aside: Duration,
    pub turning_over: Duration,
    pub result: Duration,
}

impl Timing {
    pub fn total(self) -> Duration {
        self.spell + self.landing + self.set_aside + self.turning_over + self.result
    }
}

impl Speed {
    /// The duration at this speed of something that takes `milliseconds` at normal speed.
    pub fn scale(self, milliseconds: u64) -> Duration {
        let percent = match self {
            Self::Instant => 0,
            Self::Fast => 40,
            Self::Normal => 100,
            Self::Slow => 180,
        };
        Duration::from_millis(milliseconds * percent / 100)
    }

    pub fn timing(self, header: &Header, moment: &Moment) -> Timing {
        let act = moment.intervention(header);
        let has_new_spell = act.is_some_and(|act| act.new_spell().is_some());
        let is_overturned = act.is_some_and(|act| act.overturned().is_some());
        let dice = moment.step.throw.len() as u64;
        let is_cut_short = self != Self::Slow && is_routine(moment, act);
        let is_person = header.is_person(moment.seat());
        let is_within_beat = is_cut_short && !is_person && moment.before.game().thrown().is_some();
        // A drill from a game with real dice has the program throw, whatever its earlier steps did.
        let is_by_hand = header.dice.is_real() && moment.before.by_hand();
        let landing = if dice == 0 || is_by_hand || is_within_beat {
            0
        } else if moment.is_tense() {
            TENSE_PAUSE + TENSE_DIE * dice
        } else if has_new_spell {
            0
        } else {
            LANDING
        };
        let result = match moment.kind {
            MomentKind::Throw | MomentKind::Seating(_) | MomentKind::Ended => 0,
            // The end of the game is shown instead of this result.
            MomentKind::Banked(_) | MomentKind::Forfeit
                if moment.after.game().winner().is_some() =>
            {
                0
            }
            MomentKind::Passed if is_cut_short => HALF_BEAT,
            MomentKind::Banked(_) if is_cut_short && is_person => HALF_BEAT,
            MomentKind::Banked(_) | MomentKind::Farkle(_) if is_cut_short => BEAT,
            MomentKind::Passed | MomentKind::Corrected(_) => SMALL_RESULT,
            _ => LEAST_RESULT + (FULL_WEIGHT * moment.weight()) as u64,
        };
        Timing {
            spell: self.scale(if has_new_spell { SPELL } else { 0 }),
            landing: self.scale(landing),
            set_aside: self.scale(if is_overturned { SET_ASIDE } else { 0 }),
            turning_over: self.scale(if is_overturned { TURNING_OVER } else { 0 }),
            result: self.scale(result),
        }
    }

    /// How long an AI looks at a position, then shows its keep, and then shows its choice. `last` is the moment
    /// that led to the position.
    pub(super) fn thinking(
        self,
        header: &Header,
        last: Option<&Moment>,
        game: &Game,
        decision: Decision,
    ) -> [Duration; 3] {
        // A throw that was played out must lie long enough to be read. Hot dice have had their time.
        let follows_drama = last.is_some_and(|last| {
            last.kind == MomentKind::Throw && !is_routine(last, last.intervention(header))
        });
        let times = if self != Self::Slow && !follows_drama && !is_dramatic(game, decision) {
            [0; 3]
        } else if game.thrown().is_some() {
            THINKING_AT_THROW
        } else if game.offer().is_some() && game.failure_resets() {
            THINKING_AT_RESET
        } else if game.offer().is_some() || game.carry().is_some() {
            THINKING_AT_POT
        } else {
            [0; 3]
        };
        times.map(|time| self.scale(time))
    }
}

/// Whether a moment is of the kind that most turns are made of, with little at stake and no act of the Gods.
fn is_routine(moment: &Moment, act: Option<Intervention>) -> bool {
    let is_gods_doing = act.is_some_and(|act| {
        act.prayer.is_some() || act.new_spell().is_some() || act.overturned().is_some()
    });
    let is_steal = moment.step.mv == Move::Steal;
    let is_tense_throw = !moment.step.throw.is_empty() && moment.is_tense();
    moment.importance() == Importance::Low && !is_steal && !is_tense_throw && !is_gods_doing
}

/// Whether a decision is worth watching as it is made: a steal, a prayer, a tense throw or a winning stay.
fn is_dramatic(game: &Game, decision: Decision) -> bool {
    match decision.mv {
        Move::Steal => true,
        Move::Stay(keep) => game.stay_wins(keep),
        Move::Roll(_) | Move::Carry => decision.pray || is_tense(game, decision.mv),
        Move::Pass | Move::Forfeit | Move::Write(_) | Move::Seating(_) => false,
    }
}

/// What an AI is about to do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingMove {
    pub decision: Decision,
    /// Whether to show the whole decision yet. While false, only the kept dice are shown.
    pub settled: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub speed: Speed,
    /// When the game began to wait for the current move. Animations and the turn timer count from here.
    pub since: Instant,
    pub pending_move: Option<PendingMove>,
    /// Whether the AI to act is waiting for the solver.
    pub is_waiting_for_solver: bool,
    /// Whether the last moment has been cut short.
    pub(super) skipped: bool,
    /// Whether the AIs' pauses are skipped until the next person's turn.
    pub(super) hurried: bool,
}

impl Pace {
    pub(super) fn new(speed: Speed) -> Self {
        // `skipped` starts as true, so that a resumed game does not pause on its last moment again.
        Self {
            speed,
            since: Instant::now(),
            pending_move: None,
            is_waiting_for_solver: false,
            skipped: true,
            hurried: false,
        }
    }

    pub(super) fn restart(&mut self, now: Instant) {
        self.since = now;
        self.pending_move = None;
        self.skipped = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{Occupant, Record};

    fn moment(scores: &str, moves: &str) -> Moment {
        let text = format!("farkle 1\nplayer A\nplayer B\nscores {scores}\nin yes yes\n{moves}");
        let history = Record::parse(text.as_bytes()).unwrap().history;
        history.last_moment(history.len()).unwrap()
    }

    #[test]
    fn a_moment_is_as_large_and_as_long_as_what_it_changed() {
        let rising = [
            moment("500 500", "roll 122346\nroll 22346\nsteal 12346"),
            moment("500 500", "roll 111234\nstay"),
            moment("500 500", "roll 111234\nroll 234\nsteal 134"),
            moment("9850 500", "roll 122346\nroll 22346\nsteal 22346"),
        ];
        assert_eq!(
            rising.each_ref().map(Moment::importance),
            [Importance::Low, Importance::Medium, Importance::Medium, Importance::High]
        );
        let header = Header::new(Default::default(), ["A", "B"].map(Occupant::person).into());
        let lengths = rising
            .each_ref()
            .map(|moment| Speed::Normal.timing(&header, moment).result.as_millis());
        assert!(
            lengths.is_sorted_by(|a, b| a < b) && lengths[0] < 1200 && lengths[3] > 4000,
            "{lengths:?}"
        );
        assert_eq!(rising.each_ref().map(Moment::is_tense), [false, false, true, true]);
        assert!(
            rising.iter().all(|moment| Speed::Instant.timing(&header, moment).total().is_zero())
        );
    }

    #[test]
    fn hot_dice_are_a_moment_as_they_land_and_not_after() {
        assert_eq!(moment("0 0", "roll 111234\nroll 155").kind, MomentKind::HotDice);
        assert_eq!(moment("0 0", "roll 111234\nroll 155\nroll 122346").kind, MomentKind::Throw);
    }

    #[test]
    fn real_dice_have_already_landed_but_a_drill_made_from_them_is_thrown() {
        let text = "farkle 1\ndice manual\nplayer A\nplayer B\nwrite 500\nroll 111234\n";
        let landing = |record: &Record| {
            let throw = record.history.last_moment(record.history.len()).unwrap();
            Speed::Normal.timing(&record.header, &throw).landing
        };
        let record = Record::parse(text.as_bytes()).unwrap();
        assert_eq!(landing(&record), Duration::ZERO);
        assert_eq!(landing(&record.without_real_dice()), Duration::from_millis(LANDING));
    }
}
