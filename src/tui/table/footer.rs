//! The keys worth naming at the foot of the table, the most useful first.

use super::{Dialog, Phase, Stage, TableScreen};
use crate::app::PendingQuestion;
use crate::console::{Input, TableAction};
use crate::session::LiveGame;
use crate::tui::canvas::{Canvas, Key};
use crate::tui::chat;
use crate::words::Question;

impl TableScreen<'_> {
    pub(super) fn footer(&self, canvas: &Canvas, live: &LiveGame, stage: &Stage) -> Vec<Key> {
        let letter = |action, what| Key::letter(canvas.look.keys.letter(action), what);
        match &self.dialog {
            Some(Dialog::Words(TableAction::Chat, _)) => return chat::keys(canvas),
            Some(Dialog::Words(..)) => return vec![Key::enter("done"), Key::esc("cancel")],
            Some(Dialog::Question(PendingQuestion { question: Question::Faces(_), .. }, _)) => {
                return vec![
                    Key::new("Backspace", "correct", Input::Backspace),
                    Key::esc("cancel"),
                ];
            }
            Some(Dialog::Question(PendingQuestion { question: Question::Tutor { .. }, .. }, _)) => {
                return vec![
                    Key::letter('y', "go on"),
                    letter(TableAction::Hint, "hint"),
                    Key::letter('n', "think again"),
                ];
            }
            Some(_) => return vec![Key::esc("cancel")],
            None => {}
        }
        let (up, hosted, game) =
            (self.viewer.is_up(live), self.viewer.hosted.is_some(), live.game());
        let (ended, by_hand) = (
            live.is_over() && stage.playing().is_none() && self.viewer.exercise.is_none(),
            live.view().by_hand(),
        );
        let first = match () {
            () if stage
                .playing()
                .is_some_and(|moment| !moment.is_open() && stage.phase == Phase::Result) =>
            {
                Some(("any key", "go on"))
            }
            () if up && by_hand && game.offer().is_none() && game.carry().is_none() => {
                Some(("1-6", "type a throw"))
            }
            () if up && game.thrown().is_some() => {
                Some((if game.rules().settings().dice == 5 { "1-5" } else { "1-6" }, "choose"))
            }
            () if !live.is_over() && !live.awaits_person() => Some(("any key", "hurry")),
            () => None,
        };
        let keys = [
            self.room_state.has_join_request().then(|| Key::letter('y', "let them in")),
            self.room_state.has_join_request().then(|| Key::letter('n', "refuse")),
            live.pace().is_waiting_for_solver.then(|| Key::enter("skip the wait")),
            first
                .filter(|_| !live.pace().is_waiting_for_solver)
                .map(|(name, what)| Key::new(name, what, Input::Click(0, 0))),
            (up && by_hand && game.thrown().is_some())
                .then(|| Key::new("arrows, Space", "choose", None)),
            (ended && self.controller.next_opponent(live).is_some())
                .then(|| Key::letter('n', "next")),
            (live.is_over() && self.viewer.drill().is_some()).then(|| Key::enter("next")),
            ended.then(|| letter(TableAction::Again, "again")),
            ended.then(|| letter(TableAction::Review, "review")),
            hosted.then(|| letter(TableAction::Chat, "chat")),
            (hosted && !up && live.awaits_person()).then(|| Key::letter('!', "nudge")),
            live.header().manual.then(|| letter(TableAction::Undo, "undo")),
            (up && by_hand && game.thrown().is_none())
                .then(|| letter(TableAction::Correct, "correct")),
            (up && self.viewer.hints).then(|| letter(TableAction::Hint, "hint")),
            Some(letter(TableAction::Log, "log")),
            Some(Key::letter('?', "help")),
            Some(letter(
                TableAction::Quit,
                if hosted || live.is_over() || self.viewer.exercise.is_some() {
                    "quit"
                } else {
                    "save and quit"
                },
            )),
            Some(Key::new("Tab", "scores", Input::Tab)),
            Some(Key::esc("menu")),
        ];
        keys.into_iter().flatten().collect()
    }
}
