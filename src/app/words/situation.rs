//! What the seat to act is facing, and what each choice would mean.

use super::dice::three_pairs;
use super::{Line, Tone, keep, threat, whole_set};
use crate::app::GameAction;
use crate::app::cells::fit;
use crate::record::Header;
use crate::rules::{Dice, Entry, Game, Move, Points, Refusal, Seat};
use crate::table::{Decision, View};
use crate::text::{capital, commas, percent};

/// Where the target must be hit exactly, the points left are pointed out from this many down.
const NEAR_EXACT_FINISH: Points = 1000;

pub(crate) struct Choice {
    pub action: GameAction,
    /// How many dice the choice throws.
    pub dice: usize,
    /// What the choice would do, or why it is not allowed. Short enough for the smallest table layout.
    pub detail: String,
    /// Under a spell, what the chance in `detail` would be without it.
    fair: Option<String>,
    /// An extra fact that rarely changes. The full screen shows it if there is room; the line mode
    /// says it once.
    pub aside: Option<String>,
    pub open: bool,
    /// Whether the choice wins the game, or would if its throw scores.
    pub wins: bool,
}

impl Choice {
    fn new(action: GameAction, dice: usize, detail: impl Into<String>) -> Self {
        Self {
            action,
            dice,
            detail: detail.into(),
            fair: None,
            aside: None,
            open: true,
            wins: false,
        }
    }

    fn closed(action: GameAction, reason: impl Into<String>) -> Self {
        Self { open: false, ..Self::new(action, 0, reason) }
    }

    fn besides(self, aside: impl Into<Option<String>>) -> Self {
        Self { aside: aside.into(), ..self }
    }

    /// Adds a move's fair chance of a farkle, if a spell has changed that.
    fn compared(self, view: &View, mv: Move) -> Self {
        let fair = view.spell().map(|_| percent(view.game().farkle_chance(mv)));
        Self { fair, ..self }
    }

    /// The detail, and what a spell has made of it.
    pub fn told(&self) -> String {
        match &self.fair {
            Some(fair) => format!("{}, and {fair} without the Gods", self.detail),
            None => self.detail.clone(),
        }
    }

    /// That, with the aside.
    pub fn in_full(&self) -> String {
        match &self.aside {
            Some(aside) => format!("{}; {aside}", self.told()),
            None => self.told(),
        }
    }

    /// Every way to put it, the longest first.
    pub fn wordings(&self) -> Vec<String> {
        let brief = self.fair.as_ref().map(|fair| format!("{}, not {fair}", self.detail));
        [self.in_full(), self.told()]
            .into_iter()
            .chain(brief)
            .chain([self.detail.clone()])
            .collect()
    }
}

pub(crate) struct Situation {
    /// The pot with the chosen dice kept, or the pot that is on offer.
    pub pot: Points,
    /// A caption for the pot: how it adds up, whose it is, or how many points the turn needs.
    pub account: String,
    /// A warning or a tip about something that is easy to miss.
    pub note: Option<Line>,
    pub choices: Vec<Choice>,
}

impl Situation {
    /// `keep` is the dice currently chosen from the throw, if there is a throw.
    pub fn new(header: &Header, view: &View, keep: Dice) -> Self {
        let game = view.game();
        let mut situation = match (game.offer(), game.thrown()) {
            (Some(owner), _) => Self::offer(header, game, owner),
            (None, Some(throw)) => Self::thrown(header, view, throw, keep),
            (None, None) => Self::start(header, game),
        };
        if view.check(Move::Write(Entry::Farkle).into()).is_ok()
            && game.thrown().is_none()
            && game.offer().is_none()
        {
            situation.choices.push(Choice::new(GameAction::Write, 0, "the points, or a farkle"));
        }
        if view.has_a_prayer() {
            if game.offer().is_some() {
                situation.choices.insert(1, prayer(GameAction::Gods, view, Move::Steal));
            } else {
                if game.carry().is_some() {
                    situation.choices.insert(1, prayer(GameAction::Gods, view, Move::Carry));
                }
                situation.choices.push(prayer(GameAction::Invoke, view, Move::Roll(keep)));
            }
        }
        situation
    }

    fn start(header: &Header, game: &Game) -> Self {
        let pad = game.scorepad();
        let seat = game.seat();
        let rules = game.rules().settings();
        let account = match (pad.leader(), rules.opening) {
            (Some(leader), _) => format!(
                "last turn: over {} beats {}",
                commas(game.points_needed().saturating_sub(1)),
                short(header, leader)
            ),
            (None, 1..) if !pad.is_in(seat) => {
                format!("it takes {} to get in", commas(rules.least_stay(false)))
            }
            (None, _) if rules.exact_finish => {
                format!("exactly {} to go", commas(game.points_needed()))
            }
            (None, _) => format!("{} to go", commas(game.points_needed())),
        };
        let note = third_farkle(game)
            .or_else(|| pad.others(seat).find_map(|other| threat(header, game, other)));
        let note = note.map(|note| Line::new(Tone::Bad, note));
        let penalty = cost(game, rules.dice)
            .filter(|_| rules.penalty > 0)
            .map(|cost| format!("a penalty of {}", commas(cost)));
        let out = if penalty.is_some() { " out" } else { "" };
        let roll =
            Choice::new(GameAction::Roll, rules.dice, farkling(game, Move::Roll(Dice::NONE)) + out)
                .besides(penalty);
        let Some((pot, held)) = game.carry() else {
            return Self { pot: 0, account, note, choices: vec![roll] };
        };
        let take = Choice::new(
            GameAction::Take,
            rules.dice - held.len(),
            format!("carry on, {}", farkling(game, Move::Carry)),
        );
        let roll = Choice { detail: format!("afresh, {}", roll.detail), ..roll };
        Self { pot, account: "yours to carry on".into(), note, choices: vec![take, roll] }
    }

    fn thrown(header: &Header, view: &View, throw: Dice, chosen: Dice) -> Self {
        let game = view.game();
        let rules = game.rules();
        let set = match game.set_after(Move::Roll(chosen)) {
            Ok(set) => set,
            Err(refusal) => {
                return Self {
                    pot: game.pot(),
                    account: String::new(),
                    note: Some(Line::new(Tone::Bad, capital(&refusal.to_string()))),
                    choices: [GameAction::Stay, GameAction::Roll]
                        .map(|action| Choice::closed(action, "choose a die"))
                        .into(),
                };
            }
        };
        let gain = set.worth - game.set().worth;
        let pot = game.pot_with(set);
        let whole = whole_set(rules, chosen, set.held, gain);
        let account = match &whole {
            Some(whole) => {
                format!("{whole}: {} replaces {}", commas(set.worth), commas(game.set().worth))
            }
            None => format!("{} from {}", commas(gain), keep(rules, chosen)),
        };
        let stay = match game.check(Move::Stay(chosen)) {
            Ok(_) => staying(game, chosen, pot),
            Err(Refusal::TooFewDice { held, need }) => {
                Choice::closed(GameAction::Stay, format!("held {held}, need {need} dice"))
            }
            Err(refusal) => Choice::closed(GameAction::Stay, refusal.to_string()),
        };
        let is_hot = set.is_hot(rules);
        let dice = game.check(Move::Roll(chosen)).unwrap_or(0);
        let chance = percent(view.farkle_chance(Move::Roll(chosen).into()));
        let roll = if is_hot {
            let more = cost(game, dice)
                .map(|cost| format!(" + {} more", commas(cost)))
                .unwrap_or_default();
            Choice::new(GameAction::Roll, dice, format!("{chance} to lose it{more}"))
        } else {
            let thief = game
                .risk(dice, pot)
                .thief
                .map(|thief| format!("{} could steal it", short(header, thief)));
            Choice::new(GameAction::Roll, dice, format!("{chance} to farkle")).besides(thief)
        };
        let roll = roll.compared(view, Move::Roll(chosen));
        let room = game.scorepad().room(rules.settings(), game.seat()).map(|room| room - pot);
        let near_finish = room
            .filter(|room| (1..=NEAR_EXACT_FINISH).contains(room))
            .map(|room| format!("Exactly {} more would finish", commas(room)));
        let warning = third_farkle(game).or(near_finish);
        let note = if game.concedes(pot) {
            let to_pass = commas(game.points_needed() - 1);
            Some(Line::new(Tone::Bad, format!("Last turn: the pot must pass {to_pass}")))
        } else if is_hot && game.bonus() > 0 {
            let bonus = commas(game.bonus());
            Some(Line::new(Tone::Big, format!("Hot dice! Going on adds a bonus of {bonus}")))
        } else if is_hot {
            let may = if rules.settings().hot_dice_must_roll { "must" } else { "may" };
            let all = rules.settings().all_dice();
            Some(Line::new(Tone::Big, format!("Hot dice! You {may} throw {all} again")))
        } else if let Some(warning) = warning {
            Some(Line::new(Tone::Bad, warning))
        } else if let Some(needs) = set.run_needs(rules) {
            Some(Line::new(Tone::Plain, format!("{needs} would complete a run")))
        } else {
            three_pairs(rules, throw).map(|note| Line::new(Tone::Plain, note))
        };
        Self { pot, account, note, choices: vec![stay, roll] }
    }

    fn offer(header: &Header, game: &Game, owner: Seat) -> Self {
        let free = game.free();
        let pot = game.pot();
        let rules = game.rules().settings();
        let cost = cost(game, free).map(|cost| format!(" and {}", commas(cost)));
        let note = if game.failure_resets() {
            "Fail, and ALL scores become 0".into()
        } else {
            format!("Fail, and it costs your turn{}", cost.unwrap_or_default())
        };
        let chance = percent(1.0 - game.farkle_chance(Move::Steal));
        let least = game.least_steal();
        let take = if least >= game.points_needed()
            && !rules.has_last_round()
            && !rules.exact_finish
        {
            Choice { wins: true, ..Choice::new(GameAction::Take, free, format!("{chance} to WIN")) }
        } else {
            Choice::new(GameAction::Take, free, format!("{chance} to steal it"))
                .besides("your turn follows".to_owned())
        };
        Self {
            pot,
            account: format!("{}'s farkle, on offer", short(header, owner)),
            note: Some(Line::new(Tone::Bad, note)),
            choices: vec![take, Choice::new(GameAction::Pass, 0, "take an ordinary turn")],
        }
    }
}

fn short(header: &Header, seat: Seat) -> String {
    fit(header.name(seat), super::name_cells::CAPTION)
}

fn farkling(game: &Game, mv: Move) -> String {
    format!("{} to farkle", percent(game.farkle_chance(mv)))
}

/// The banked points that a farkle with this many dice would cost the player, plus those that the
/// others would gain. `None` if that is 0.
fn cost(game: &Game, dice: usize) -> Option<Points> {
    let risk = game.risk(dice, 0);
    Some(risk.lost + risk.given).filter(|cost| *cost > 0)
}

fn third_farkle(game: &Game) -> Option<String> {
    cost(game, 1).map(|cost| format!("A third farkle would cost {}", commas(cost)))
}

fn staying(game: &Game, keep: Dice, pot: Points) -> Choice {
    let pad = game.scorepad();
    let seat = game.seat();
    let wins = game.stay_wins(keep);
    let score = commas(pad.score(seat).saturating_add_unsigned(pot));
    let detail = match (pad.leader(), pot >= game.points_needed()) {
        _ if wins => format!("stay to WIN, with {score}"),
        (Some(_), true) => format!("lead, with {score}"),
        (Some(_), false) => format!("LOSE, with {score}"),
        (None, true) => format!("have {score}: last round"),
        (None, false) if !pad.is_in(seat) && game.rules().settings().has_opening() => {
            format!("get in, and have {score}")
        }
        (None, false) => format!("bank it, and have {score}"),
    };
    Choice { wins, ..Choice::new(GameAction::Stay, 0, detail) }
}

/// A throwing move with a prayer, for a player who has one left.
fn prayer(action: GameAction, view: &View, mv: Move) -> Choice {
    let decision = Decision::new(mv, true);
    if view.check(decision).is_err() {
        return Choice::closed(action, "choose a die");
    }
    let left = view.prayers_left(view.game().seat());
    let farkle = view.farkle_chance(decision);
    let odds = match mv {
        Move::Steal => format!("{} to steal it", percent(1.0 - farkle)),
        _ => format!("{} to farkle", percent(farkle)),
    };
    Choice::new(action, 0, format!("{left} left, {odds}")).besides("they bless 3 in 4".to_owned())
}
