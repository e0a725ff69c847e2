//! The choices, and the question. A turn opens with the scores, and a prompt with the pot.

use super::Narrator;
use crate::app::GameAction;
use crate::app::words::{self, Choice, Situation};
use crate::session::LiveGame;
use crate::text::{capital, commas, list};

/// What a standing fact is about.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Threat,
    FirstThrow,
    Meaning(GameAction),
    Aside(GameAction),
    Letter(GameAction),
}

/// "Roll five dice: 8% to farkle."
pub(super) fn sentence(choice: &Choice, detail: &str) -> String {
    let word = choice.action.word();
    match (choice.open, choice.dice) {
        (false, _) => format!("Cannot {word}: {detail}."),
        (true, 0) => format!("{}: {detail}.", capital(word)),
        (true, dice) if choice.action == GameAction::Take => {
            format!("Take it, with {}: {detail}.", words::dice(dice))
        }
        (true, dice) => format!("{} {}: {detail}.", capital(word), words::dice(dice)),
    }
}

impl Narrator<'_> {
    pub(super) fn facing(&self, live: &LiveGame) -> Situation {
        Situation::new(live.header(), live.view(), self.table.controller.keep_in(live))
    }

    /// Whether a fact is not the last one said on its topic. From here on it is.
    fn is_new(&mut self, topic: Topic, fact: &str) -> bool {
        self.state.known.insert(topic, fact.to_owned()).is_none_or(|last| last != fact)
    }

    /// All that a person needs for a decision. If they have just `arrived`, that includes the scores.
    pub(super) fn situation(&mut self, live: &LiveGame, arrived: bool) -> Vec<String> {
        let game = live.game();
        let situation = self.facing(live);
        let opens =
            live.record().history.last_moment(live.steps()).is_none_or(|last| last.ends_turn());
        let mut lines: Vec<String> =
            (opens || arrived).then(|| words::standings(live.header(), game)).into_iter().collect();
        let pot = commas(situation.pot);
        let account = &situation.account;
        let fresh = game.thrown().is_none() && game.offer().is_none() && game.carry().is_none();
        match game.thrown() {
            Some(_)
                if situation.pot
                    == game.rules().score(self.table.controller.keep_in(live)).unwrap_or(0) =>
            {
                lines.push(format!("Pot {account}."));
            }
            Some(_) => lines.push(format!("Pot {pot}, with {account}.")),
            None if !fresh => lines.push(format!("Pot {pot}: {account}.")),
            // The scores tell how far there is to go.
            None if game.scorepad().leader().is_some() || game.rules().settings().exact_finish => {
                lines.push(format!("{}.", capital(account)));
            }
            None => {}
        }
        let note =
            situation.note.as_ref().filter(|note| !fresh || self.is_new(Topic::Threat, &note.text));
        lines.extend(note.map(|note| format!("{}.", note.text)));
        let choices: Vec<String> =
            situation.choices.iter().filter_map(|choice| self.news_of(choice, fresh)).collect();
        lines.extend((!choices.is_empty()).then(|| choices.join(" ")));
        lines.extend(self.table.controller.tip(live).map(String::from));
        lines.push(self.question(live));
        lines
    }

    /// A choice's sentence, without whatever of it has been said and still holds.
    fn news_of(&mut self, choice: &Choice, fresh: bool) -> Option<String> {
        let standing = match choice.action {
            GameAction::Roll if fresh => Some(Topic::FirstThrow),
            GameAction::Roll | GameAction::Stay | GameAction::Take => None,
            action => Some(Topic::Meaning(action)),
        };
        let detail = match (standing, &choice.aside) {
            (Some(topic), _) => self.is_new(topic, &choice.detail).then(|| choice.in_full())?,
            (None, Some(aside)) if self.is_new(Topic::Aside(choice.action), aside) => {
                choice.in_full()
            }
            (None, _) => choice.detail.clone(),
        };
        Some(sentence(choice, &detail))
    }

    /// "Ann: stay (s) or roll (r)?", with each letter only the first time.
    fn question(&mut self, live: &LiveGame) -> String {
        let mut open = Vec::new();
        for Choice { action, dice, .. } in
            self.facing(live).choices.into_iter().filter(|choice| choice.open)
        {
            let faces = if dice > 0 && live.view().by_hand() { " and the faces" } else { "" };
            let first = format!("{} ({}){faces}", action.word(), self.context.keys.letter(action));
            open.push(if self.is_new(Topic::Letter(action), &first) {
                first
            } else {
                action.word().into()
            });
        }
        format!("{}: {}?", live.header().name(live.game().seat()), list(&open, "or"))
    }

    /// Says something, and asks again if the person is up.
    pub(super) fn answer(&mut self, mut lines: Vec<String>) {
        let live = self.table.session().lock();
        if self.table.viewer().is_up(&live) && self.state.prompted == Some(live.version()) {
            let pot = Some(self.facing(&live).pot).filter(|pot| *pot > 0);
            lines.push(
                pot.map(|pot| format!("Pot {}. ", commas(pot))).unwrap_or_default()
                    + &self.question(&live),
            );
        }
        drop(live);
        self.out.say_all(lines);
    }

    pub(super) fn restate(&mut self, mut lines: Vec<String>) {
        let table = self.table;
        lines.extend(self.situation(&table.session().lock(), false));
        self.out.say_all(lines);
    }
}
