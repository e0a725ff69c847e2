//! What only the line mode says at a table.

use super::{Choice, Situation, dice};
use crate::ai::Kind;
use crate::app::GameAction;
use crate::rules::Game;
use crate::text::{capital, commas};

pub(crate) const AFTER_THE_LESSON: &str = "Type home to set up a real game, or quit.";

/// "Roll five dice: 8% to farkle."
pub(crate) fn choice(choice: &Choice, detail: &str) -> String {
    let word = choice.action.word();
    if !choice.open {
        format!("Cannot {word}: {detail}.")
    } else if choice.action.prays() {
        format!("With a prayer ({word}): {detail}.")
    } else if choice.dice == 0 {
        format!("{}: {detail}.", capital(word))
    } else if choice.action == GameAction::Take {
        format!("Take it, with {}: {detail}.", dice(choice.dice))
    } else {
        format!("{} {}: {detail}.", capital(word), dice(choice.dice))
    }
}

pub(crate) fn pot(game: &Game, situation: &Situation) -> Vec<String> {
    if game.thrown().is_none() && situation.pot == 0 {
        return vec!["Pot 0: nothing is thrown yet.".into()];
    }
    let mut lines = Vec::new();
    for (label, dice) in [("Held", game.held()), ("Thrown", game.thrown().unwrap_or_default())] {
        if !dice.is_empty() {
            lines.push(format!("{label}: {dice}."));
        }
    }
    lines.push(format!("Pot {}: {}.", commas(situation.pot), situation.account));
    lines
}

pub(crate) fn odds(situation: &Situation) -> Vec<String> {
    let throws = situation.choices.iter().filter(|each| each.action.throws());
    throws.map(|each| choice(each, &each.in_full())).collect()
}

/// A drill's grade, with a line for each reason that has a label.
pub(crate) fn marking(grade: &str, reasons: &[(&str, String)]) -> Vec<String> {
    let mut said = grade.to_owned();
    for (label, text) in reasons {
        said += &if label.is_empty() { format!(" {text}") } else { format!("\n{label}: {text}") };
    }
    said.lines().map(String::from).collect()
}

pub(crate) fn after_a_game(next_opponent: Option<Kind>) -> String {
    let next = next_opponent.map(|kind| format!("next to take on {}, ", capital(kind.word())));
    format!("Type {}again, review, or quit.", next.unwrap_or_default())
}
