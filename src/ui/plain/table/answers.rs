//! What is said in answer to a command.

use super::prompt::sentence;
use super::{Asked, Narrator};
use crate::app::words::{self, Question};
use crate::app::{GameAction, Outcome, PendingQuestion, Query};
use crate::text::commas;

impl Narrator<'_> {
    pub(super) fn follow(&mut self, outcome: &Outcome) {
        match outcome {
            // The scores are said again, as they are to someone who has just come.
            Outcome::Rewritten => self.state.prompted = None,
            Outcome::Ask(asking) => self.put(*asking),
            Outcome::Kept => self.restate(Vec::new()),
            Outcome::Hint(advice) => {
                let view = self.table.controller.view();
                let position = words::position(self.table.session().lock().header(), view.game());
                self.restate([position, words::hint(view, advice)].concat());
            }
            Outcome::Open(action) if action.is_entry() => {
                self.state.asked = Some(Asked::Entry(*action));
                self.out.say(words::field(*action));
            }
            Outcome::Open(_) => self.log(),
            Outcome::Answer(query) => self.query(*query),
            Outcome::Played | Outcome::Leave(_) | Outcome::AskToLeave(_) => {}
        }
    }

    /// Asks the controller's question.
    pub(super) fn put(&mut self, asking: PendingQuestion) {
        let words = words::question(
            self.table.session().lock().header(),
            self.table.controller.view(),
            asking.question,
        );
        self.state.asked = Some(Asked::Question(asking));
        self.out.say(match asking.question {
            Question::Faces(_) => words,
            Question::Tutor(_) => {
                format!("{words}\nGo on (y), see the hint (h), or think again (n)?")
            }
            Question::Forfeit | Question::RollAwayWin => {
                format!("{words} (yes or no)")
            }
        });
    }

    fn log(&mut self) {
        let lines = words::recent_log(self.table.session().lock().record(), words::SPOKEN_LOG);
        self.answer(lines);
    }

    fn query(&mut self, query: Query) {
        let live = self.table.session().lock();
        let header = live.header();
        let game = live.game();
        let situation = || self.facing(&live);
        let lines = match query {
            Query::Scores => vec![words::standings(header, game)],
            Query::Detail => vec![self.state.progress.commentary.toggle_detail().into()],
            Query::Pot | Query::Odds if game.winner().is_some() => Vec::new(),
            Query::Pot if game.thrown().is_none() && situation().pot == 0 => {
                vec!["Pot 0: nothing is thrown yet.".into()]
            }
            Query::Pot => {
                let dice = [("Held", game.held()), ("Thrown", game.thrown().unwrap_or_default())];
                let dice = dice
                    .into_iter()
                    .filter(|(_, dice)| !dice.is_empty())
                    .map(|(label, dice)| format!("{label}: {dice}."));
                dice.chain([format!("Pot {}: {}.", commas(situation().pot), situation().account)])
                    .collect()
            }
            Query::Odds => {
                let throws = situation().choices.into_iter().filter(|choice| {
                    !matches!(
                        choice.action,
                        GameAction::Stay | GameAction::Pass | GameAction::Write
                    )
                });
                throws.map(|choice| sentence(&choice, &choice.in_full())).collect()
            }
            Query::Seed => words::seed_lines(live.record()),
        };
        drop(live);
        self.answer(lines);
    }
}
