//! The choices, and the question. A turn opens with the scores, and a prompt with the pot.

use std::collections::HashMap;

use crate::app::words::{self, Choice, Situation};
use crate::app::{GameAction, Keys, TableModel};
use crate::text::{capital, commas, list};

/// What a standing fact is about.
#[derive(PartialEq, Eq, Hash)]
enum Topic {
    Threat,
    FirstThrow,
    Meaning(GameAction),
    Aside(GameAction),
    Letter(GameAction),
}

#[derive(Default)]
pub(super) struct Prompter {
    /// What was last said on each topic, which need not be said again until it changes.
    known: HashMap<Topic, String>,
}

impl Prompter {
    /// All that a person needs for a decision. For one who has just come, that includes the scores.
    pub fn in_full(&mut self, model: &TableModel, keys: &Keys, has_just_come: bool) -> Vec<String> {
        let game = model.game();
        let situation = model.situation();
        let is_first_throw =
            game.thrown().is_none() && game.offer().is_none() && game.carry().is_none();
        let mut lines = Vec::new();
        if model.is_between_turns || has_just_come {
            lines.push(words::standings(&model.header, game));
        }
        lines.extend(pot(model, &situation, is_first_throw));
        if let Some(note) = &situation.note
            && (!is_first_throw || self.remember(Topic::Threat, &note.text))
        {
            lines.push(format!("{}.", note.text));
        }
        let mut choices = Vec::new();
        for choice in &situation.choices {
            choices.extend(self.news_of(choice, is_first_throw));
        }
        if !choices.is_empty() {
            lines.push(choices.join(" "));
        }
        lines.extend(model.tip.clone());
        lines.push(self.question(model, &situation, keys));
        lines
    }

    /// The pot and the question.
    pub fn in_brief(&mut self, model: &TableModel, keys: &Keys) -> String {
        let situation = model.situation();
        let question = self.question(model, &situation, keys);
        if situation.pot > 0 {
            format!("Pot {}. {question}", commas(situation.pot))
        } else {
            question
        }
    }

    /// Returns whether the fact differs from the last one on its topic.
    fn remember(&mut self, topic: Topic, fact: &str) -> bool {
        self.known.insert(topic, fact.to_owned()).is_none_or(|last| last != fact)
    }

    /// A choice's sentence, without whatever of it has been said and still holds.
    fn news_of(&mut self, choice: &Choice, is_first_throw: bool) -> Option<String> {
        let standing = match choice.action {
            GameAction::Roll if is_first_throw => Some(Topic::FirstThrow),
            GameAction::Invoke if is_first_throw => Some(Topic::Meaning(choice.action)),
            GameAction::Roll
            | GameAction::Invoke
            | GameAction::Stay
            | GameAction::Take
            | GameAction::Gods => None,
            action => Some(Topic::Meaning(action)),
        };
        if let Some(topic) = standing {
            let is_new = self.remember(topic, &choice.detail);
            return is_new.then(|| words::spoken::choice(choice, &choice.in_full()));
        }
        let has_new_aside = choice
            .aside
            .as_ref()
            .is_some_and(|aside| self.remember(Topic::Aside(choice.action), aside));
        // Whether a pot can be stolen changes from turn to turn, so silence must mean that it cannot.
        let is_risk = choice.action == GameAction::Roll;
        let detail = if has_new_aside || is_risk { choice.in_full() } else { choice.told() };
        Some(words::spoken::choice(choice, &detail))
    }

    /// "Ann: stay (s) or roll (r)?", with each letter only the first time.
    fn question(&mut self, model: &TableModel, situation: &Situation, keys: &Keys) -> String {
        let mut open = Vec::new();
        for choice in situation.choices.iter().filter(|choice| choice.open) {
            let word = choice.action.word();
            let letter = keys.letter(word).map(|letter| format!(" ({letter})")).unwrap_or_default();
            let faces = if choice.dice > 0 && model.view.by_hand() { " and the faces" } else { "" };
            let in_full = format!("{word}{letter}{faces}");
            let is_new = self.remember(Topic::Letter(choice.action), &in_full);
            open.push(if is_new { in_full } else { word.into() });
        }
        format!("{}: {}?", model.header.name(model.game().seat()), list(&open, "or"))
    }
}

fn pot(model: &TableModel, situation: &Situation, is_first_throw: bool) -> Option<String> {
    let game = model.game();
    let pot = commas(situation.pot);
    let account = &situation.account;
    if game.thrown().is_some() {
        let is_all_from_this_throw =
            situation.pot == game.rules().score(model.choosing.keep()).unwrap_or(0);
        Some(if is_all_from_this_throw {
            format!("Pot {account}.")
        } else {
            format!("Pot {pot}, with {account}.")
        })
    } else if !is_first_throw {
        Some(format!("Pot {pot}: {account}."))
    } else if game.scorepad().leader().is_some() || game.rules().settings().exact_finish {
        Some(format!("{}.", capital(account)))
    } else {
        // The scores tell how far there is to go.
        None
    }
}
