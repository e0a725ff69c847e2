//! Moves and positions as JSON, for bots and for `--json`. `docs/bots.md` is the reference.

use serde_json::{Map, Value, json};

use crate::gods::{Spell, Verdict};
use crate::house::fields::{FIELDS, RuleValue};
use crate::rules::{Dice, Game, Move, Seat};
use crate::table::{Decision, TableError, View};
use crate::text::quote;

pub(crate) fn faces(dice: Dice) -> Vec<u8> {
    dice.faces().collect()
}

/// A decision in the form in which a bot may send it back.
pub(crate) fn decision(game: &Game, decision: Decision) -> Value {
    let mut value = match decision.mv {
        Move::Roll(keep) => {
            json!({"move": "roll", "keep": faces(keep), "pot": game.pot_after(keep).ok()})
        }
        Move::Stay(keep) => {
            json!({"move": "stay", "keep": faces(keep), "pot": game.pot_after(keep).ok()})
        }
        Move::Steal => json!({"move": "steal"}),
        Move::Carry => json!({"move": "carry"}),
        Move::Pass => json!({"move": "pass"}),
        // Bots are never offered the last two, and a bot that tried one would forfeit.
        Move::Forfeit | Move::Write(_) | Move::Seating(_) => json!({"move": "forfeit"}),
    };
    if decision.pray {
        value["pray"] = true.into();
    }
    value
}

/// The scorepad, and who is to do what. Seats are listed and numbered in the order of play, in which a
/// latecomer may come before earlier seats.
pub(crate) fn position(view: &View) -> Value {
    let game = view.game();
    let pad = game.scorepad();
    let each = |value: &dyn Fn(Seat) -> Value| pad.in_order().map(value).collect::<Value>();
    let place = |seat: Seat| pad.in_order().position(|other| other == seat);
    let mut position = json!({
        "scores": each(&|seat| pad.score(seat).into()),
        "farkles": each(&|seat| pad.farkles(seat).into()),
        "in": each(&|seat| pad.is_in(seat).into()),
        "playing": each(&|seat| pad.is_playing(seat).into()),
        "sitting_out": each(&|seat| pad.is_sitting_out(seat).into()),
        "winner": game.winner().and_then(place),
        "turn": place(game.seat()),
        "pot": game.pot(),
        "offer": game.offer().is_some(),
        "held": faces(game.held()),
        "thrown": faces(game.thrown().unwrap_or_default()),
        "leader": pad.leader().and_then(place),
        "carry": game.carry().map(|(pot, held)| json!({"pot": pot, "held": faces(held)})),
    });
    if let Some(omen) = view.omen() {
        position["spell"] = omen.spell().map(Spell::word).into();
        position["unasked"] = odds(|verdict| omen.chance_unasked(verdict));
        position["prayers"] = each(&|seat| view.prayers_left(seat).into());
    }
    position
}

fn odds(chance: impl Fn(Verdict) -> f64) -> Value {
    Verdict::ALL.into_iter().map(|verdict| (verdict.word(), chance(verdict))).collect()
}

/// The line that asks a bot for its move.
pub(super) fn question(view: &View) -> String {
    let game = view.game();
    let rules = FIELDS.iter().map(|field| {
        let value = match (field.get)(game.rules().settings()) {
            RuleValue::Number(number) => json!(number),
            RuleValue::Switch(switch) => json!(switch),
            RuleValue::Word(word) => json!(word),
            RuleValue::List(list) => json!(list),
        };
        (field.key.to_owned(), value)
    });
    let mut value = position(view);
    value["protocol"] = 1.into();
    value["rules"] = Map::from_iter(rules).into();
    value["gods"] = view.omen().map(|omen| odds(|verdict| omen.chance(verdict))).into();
    let moves = game.moves().into_iter().filter(|mv| *mv != Move::Forfeit);
    value["moves"] = moves.map(|mv| decision(game, mv.into())).collect();
    format!("{value}\n")
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AnswerError {
    #[error("its answer {} is not a move in JSON", quote(.0))]
    NotJson(String),
    #[error("it answered {}, which is not roll, stay, steal, pass, carry or forfeit", quote(.0))]
    UnknownMove(String),
    #[error("it made an illegal move: {0}")]
    Illegal(TableError),
}

/// Reads a bot's answer. Whether the move is legal is for the table to say.
pub(crate) fn answer(line: &[u8], game: &Game) -> Result<Decision, AnswerError> {
    #[derive(serde::Deserialize)]
    struct Answer {
        #[serde(rename = "move")]
        word: String,
        keep: Option<Vec<u8>>,
        pray: Option<bool>,
    }
    let answer: Answer = serde_json::from_slice(line)
        .map_err(|_| AnswerError::NotJson(String::from_utf8_lossy(line).trim_end().into()))?;
    let keep = answer.keep.map_or(Ok(game.all_that_score()), |faces| Dice::new(&faces));
    let keep = keep.map_err(|refusal| AnswerError::Illegal(refusal.into()))?;
    let mv = match answer.word.as_str() {
        "roll" => Move::Roll(keep),
        "stay" => Move::Stay(keep),
        "steal" => Move::Steal,
        "pass" => Move::Pass,
        "carry" => Move::Carry,
        "forfeit" => Move::Forfeit,
        _ => return Err(AnswerError::UnknownMove(answer.word)),
    };
    Ok(Decision::new(mv, answer.pray.unwrap_or(false)))
}
