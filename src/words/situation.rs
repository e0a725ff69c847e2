//! What the seat to act is facing, and what each choice would mean.

use super::whole_set;
use crate::console::Action;
use crate::gods::{Omen, Verdict};
use crate::record::Header;
use crate::rules::{Dice, Game, Move, Points, Rules, Shortfall};
use crate::table::View;
use crate::text::{commas, count, fit, percent};

pub(crate) struct Choice {
    pub action: Action,
    pub label: String,
    /// What it would do, or why it is not open.
    pub detail: String,
    pub open: bool,
    /// Whether it wins the game, or may.
    pub wins: bool,
}

pub(crate) struct Situation {
    /// The pot, and how it adds up.
    pub pot: String,
    /// Something easily missed, and whether it is a danger.
    pub note: Option<(String, bool)>,
    pub choices: Vec<Choice>,
}

fn choice(
    action: Action,
    label: impl Into<String>,
    detail: impl Into<String>,
    open: bool,
) -> Choice {
    Choice { action, label: label.into(), detail: detail.into(), open, wins: false }
}

/// "three 4s, a 5".
fn keep_reason(rules: &Rules, keep: Dice) -> String {
    rules.explain(keep).iter().map(|part| part.name()).collect::<Vec<_>>().join(", ")
}

impl Situation {
    /// With `keep` chosen from the throw, if there is one.
    pub fn new(header: &Header, view: &View, keep: Dice) -> Self {
        let game = view.game();
        let mut situation = match (game.offer(), game.thrown()) {
            (Some(owner), _) => Self::offer(header, game, owner),
            (None, Some(_)) => Self::thrown(header, game, keep),
            (None, None) => Self::start(header, game),
        };
        if let Some(omen) = view.omen() {
            let open = game.offer().is_some() || game.check(Move::Roll(keep)).is_ok();
            match game.offer() {
                Some(_) => situation.choices.insert(
                    1,
                    choice(
                        Action::Gods,
                        "Gods",
                        format!("take it, praying; {}", mood(omen, true)),
                        open,
                    ),
                ),
                None => situation.choices.push(choice(
                    Action::Invoke,
                    "Invoke",
                    mood(omen, false),
                    open,
                )),
            }
        }
        situation
    }

    fn start(header: &Header, game: &Game) -> Self {
        let (pad, seat) = (game.scorepad(), game.seat());
        let (name, score) = (short(header, seat), commas(pad.scores()[seat]));
        let pot = match (pad.leader(), game.rules().settings().opening) {
            (Some(leader), _) => format!(
                "Last turn: {name} needs over {} to beat {}",
                commas(game.points_needed().saturating_sub(1)),
                short(header, leader)
            ),
            (None, opening @ 1..) if !pad.is_in(seat) => {
                format!("{name} has {score}, and needs {} in a turn to get in", commas(opening))
            }
            (None, _) => format!("{name} has {score}, with {} to go", commas(game.points_needed())),
        };
        let chance = percent(game.rules().farkle_chance(Dice::NONE));
        let detail = match six_dice_cost(game) {
            0 => format!("{chance} to farkle"),
            penalty => format!("{chance} to farkle out, for a penalty of {}", commas(penalty)),
        };
        Self { pot, note: None, choices: vec![choice(Action::Roll, "Roll 6", detail, true)] }
    }

    fn thrown(header: &Header, game: &Game, keep: Dice) -> Self {
        let (rules, before) = (game.rules(), commas(game.pot()));
        let set = match game.set_after(Move::Roll(keep)) {
            Ok(set) => set,
            Err(refusal) => {
                let closed = [(Action::Stay, "Stay"), (Action::Roll, "Roll")]
                    .map(|(action, label)| choice(action, label, "", false));
                return Self {
                    pot: format!("Pot {before}"),
                    note: Some((crate::text::capital(&refusal.to_string()), true)),
                    choices: closed.into(),
                };
            }
        };
        let (gain, total) = (set.worth - game.set().worth, game.pot_with(set));
        let sum = commas(total);
        let pot = match whole_set(rules, keep, set.held, gain) {
            Some(whole) => format!(
                "Pot {sum}: {whole}! {} replaces {}",
                commas(set.worth),
                commas(game.set().worth)
            ),
            None if game.pot() == 0 => format!("Pot {sum} ({})", keep_reason(rules, keep)),
            None => {
                format!("Pot {before} + {} ({}) = {sum}", commas(gain), keep_reason(rules, keep))
            }
        };
        let stay = match game.check(Move::Stay(keep)) {
            Ok(_) => Choice {
                wins: game.stay_wins(keep),
                ..choice(Action::Stay, "Stay", staying(game, keep, total), true)
            },
            Err(refusal) => choice(Action::Stay, "Stay", refusal.to_string(), false),
        };
        let roll = if set.is_hot() {
            let at_risk = commas(total.saturating_add(game.bonus()));
            let chance = percent(rules.farkle_chance(Dice::NONE));
            let more = Some(six_dice_cost(game))
                .filter(|cost| *cost > 0)
                .map(|cost| format!(" + {} more", commas(cost)));
            choice(
                Action::Roll,
                "Roll 6",
                format!("{at_risk} at risk, {chance} to lose it{}", more.unwrap_or_default()),
                true,
            )
        } else {
            let thief = game
                .thief()
                .map(|thief| format!("; {} could steal {sum}", fit(header.name(thief), 9)));
            let detail = format!(
                "{} to farkle{}",
                percent(rules.farkle_chance(set.held)),
                thief.unwrap_or_default()
            );
            choice(Action::Roll, format!("Roll {}", set.free()), detail, true)
        };
        let note = match set.run_needs(rules) {
            _ if game.scorepad().leader().is_some() && total < game.points_needed() => {
                Some(format!("Last turn: the pot must pass {}", commas(game.points_needed() - 1)))
            }
            _ if set.is_hot() && game.bonus() > 0 => {
                Some(format!("Hot dice! Going on adds a bonus of {}", commas(game.bonus())))
            }
            _ if set.is_hot() => Some("Hot dice! All six may be thrown again".into()),
            needs => needs.map(|needs| format!("{needs} would complete a run")),
        };
        Self { pot, note: note.map(|note| (note, false)), choices: vec![stay, roll] }
    }

    fn offer(header: &Header, game: &Game, owner: usize) -> Self {
        let (free, pot) = (game.set().free(), commas(game.pot()));
        let cost = Some(six_dice_cost(game))
            .filter(|cost| *cost > 0 && free == 6)
            .map(|cost| format!(" and {}", commas(cost)));
        let note = match game.failure_resets() {
            true => "Fail, and ALL scores become 0".into(),
            false => format!("Fail, and it costs your turn{}", cost.unwrap_or_default()),
        };
        let chance = percent(1.0 - game.rules().farkle_chance(game.held()));
        let wins = game.pot() >= game.points_needed() && !game.rules().settings().last_round;
        let goal = if wins { "WIN".into() } else { format!("bank {pot}+, then play a turn") };
        Self {
            pot: format!(
                "{}'s pot of {pot} is on offer, with {}",
                short(header, owner),
                count(free, "die", "dice")
            ),
            note: Some((note, true)),
            choices: vec![
                Choice {
                    wins,
                    ..choice(Action::Take, "Take", format!("{chance} to {goal}"), true)
                },
                choice(Action::Pass, "Pass", "let the pot die, and play a turn", true),
            ],
        }
    }
}

fn short(header: &Header, seat: usize) -> String {
    fit(header.name(seat), 12)
}

/// The penalty, unless the player has nothing to lose by it.
fn six_dice_cost(game: &Game) -> Points {
    let rules = game.rules().settings();
    let score = game.scorepad().scores()[game.seat()];
    if rules.shortfall == Shortfall::Gain { rules.penalty } else { rules.penalty.min(score) }
}

fn staying(game: &Game, keep: Dice, pot: Points) -> String {
    let (pad, seat) = (game.scorepad(), game.seat());
    let (sum, score) = (commas(pot), commas(pad.scores()[seat].saturating_add(pot)));
    let more = match (pad.leader(), pot >= game.points_needed()) {
        _ if game.stay_wins(keep) => return format!("stay to WIN, with {score}"),
        (Some(_), true) => ", and lead",
        (Some(_), false) => ", and LOSE",
        (None, true) => "; last round",
        (None, false) if !pad.is_in(seat) && game.rules().settings().opening > 0 => ", and get in",
        (None, false) => "",
    };
    format!("bank {sum}, for {score}{more}")
}

fn mood(omen: Omen, brief: bool) -> String {
    let [bless, curse] =
        [Verdict::Blessed, Verdict::Cursed].map(|verdict| percent(omen.chance(verdict)));
    match omen.last() {
        None if brief => "their mood is unknown".into(),
        None => "pray as you roll; their mood is unknown".into(),
        Some(_) if brief => format!("bless {bless}, curse {curse}"),
        Some(last) => format!("last {}; now bless {bless}, curse {curse}", last.word()),
    }
}
