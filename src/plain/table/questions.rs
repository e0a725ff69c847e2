//! The answers to questions, which change nothing.

use super::Narrator;
use super::prompt::sentence;
use crate::app::ActionError;
use crate::console::TableAction;
use crate::plain::command::{CommandError, Query};
use crate::session::LiveGame;
use crate::text::commas;
use crate::{house, words};

impl Narrator<'_> {
    pub(super) fn log(&mut self) {
        let live = self.session.lock();
        let moments = live.record().history.moments(live.steps().saturating_sub(12));
        let lines = moments
            .flat_map(|moment| words::narrate(live.header(), &moment))
            .map(|line| line.text)
            .collect();
        drop(live);
        self.answer(lines);
    }

    pub(super) fn query(&mut self, query: Query) -> anyhow::Result<()> {
        let notices = self.viewer.hosted.as_ref().map(|hosted| hosted.notices());
        let chat_log = self.viewer.room_state().unwrap_or_default().chat_log;
        let live = self.session.lock();
        let (header, game) = (live.header(), live.game());
        let situation = || self.facing(&live);
        let lines = match query {
            Query::Scores => vec![words::standings(header, game)],
            Query::Detail => {
                self.telling.detail ^= true;
                vec![
                    if self.telling.detail {
                        "Every throw is told."
                    } else {
                        "Each other turn is one line."
                    }
                    .into(),
                ]
            }
            Query::Pot | Query::Odds if game.winner().is_some() => {
                return Err(crate::rules::Refusal::GameOver.into());
            }
            Query::Pot if game.thrown().is_none() && situation().pot == 0 => {
                vec!["Pot 0: nothing is thrown yet.".into()]
            }
            Query::Pot => {
                let dice = [("Held", game.held()), ("Thrown", game.thrown().unwrap_or_default())]
                    .into_iter()
                    .filter(|(_, dice)| !dice.is_empty());
                dice.map(|(label, dice)| format!("{label}: {dice}."))
                    .chain([format!("Pot {}: {}.", commas(situation().pot), situation().account)])
                    .collect()
            }
            Query::Odds => {
                let throws = situation().choices.into_iter().filter(|choice| {
                    !matches!(
                        choice.action,
                        TableAction::Stay | TableAction::Pass | TableAction::Write
                    )
                });
                throws.map(|choice| sentence(&choice, &choice.in_full())).collect()
            }
            Query::Rules => house::explain(&header.rules, header.gods).spoken(),
            Query::History | Query::Seed if notices.is_none() => {
                return Err(ActionError::NotHosted.into());
            }
            Query::History => crate::plain::hosted::history(&chat_log),
            Query::Seed => words::seed_lines(live.record()),
            Query::Help => self.help(&live, notices),
            // Until the end, a local record holds the seed, and so the dice to come.
            Query::Record if header.hash.is_none() && game.winner().is_none() => {
                return Err(CommandError::RecordHidden.into());
            }
            Query::Record => live.record().to_string().lines().map(String::from).collect(),
        };
        drop(live);
        self.answer(lines);
        Ok(())
    }

    fn help(&self, live: &LiveGame, notices: Option<Vec<String>>) -> Vec<String> {
        let offered = words::actions(live.header(), self.viewer.hints, notices.is_some());
        let mut lines: Vec<String> = offered
            .map(|(action, about)| {
                format!("{} ({}): {about}.", action.word(), self.plain.keys.letter(action))
            })
            .collect();
        lines.insert(2, "keep 1 5: choose those dice, in place of all that score.".into());
        lines.extend(
            live.header().manual.then(|| {
                "With real dice, type the faces that fell: roll 1 5 2, or just 152. Or leave them out: write 350, or farkle. To put a score right: correct Ann 1500, or by a change, correct Ann +50.".into()
            }),
        );
        lines.push(
            "Questions: scores, pot, odds, rules; and record, which is the saved text.".into(),
        );
        lines.push("repeat, or a full stop: say that again.".into());
        lines.push("detail: tell other players' every throw, or stop.".into());
        lines.extend(
            [
                "options: the voices, the bell and the tutor.",
                "home: leave the table, to set up another game.",
            ]
            .map(String::from)
            .into_iter()
            .filter(|_| self.plain.interactive),
        );
        if let Some(notices) = notices {
            lines.push(format!("nudge (!): {}, or the guest that you name.", words::NUDGE));
            lines.push("history: the chat so far. seed: what proves the dice.".into());
            lines.extend(notices);
        }
        lines
    }
}
