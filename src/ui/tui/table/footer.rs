//! The keys at the foot of the table: its commands, and what the digits do just now.

use super::{Dialog, Phase, Stage, TableView};
use crate::app::words::Question;
use crate::app::{Action, Context, GameAction, HostAction, Input, TableAction, TableScreen};
use crate::session::LiveGame;
use crate::ui::tui::Appearance;
use crate::ui::tui::footer::Key;

impl TableView {
    pub(super) fn footer(
        &self,
        table: &TableScreen,
        context: &Context,
        live: &LiveGame,
        stage: &Stage,
        look: &Appearance,
    ) -> Vec<Key> {
        match &self.dialog {
            Some(Dialog::Words(..)) => return vec![Key::enter("done"), Key::esc("cancel")],
            Some(Dialog::Question(asking, _)) if matches!(asking.question, Question::Faces(_)) => {
                return vec![
                    Key::new("Backspace", "correct", Input::Backspace),
                    Key::esc("cancel"),
                ];
            }
            Some(Dialog::Question(asking, _)) if matches!(asking.question, Question::Tutor(_)) => {
                let letter = look.keys.letter(GameAction::Hint);
                let hint = (!matches!(letter, 'y' | 'n')).then(|| Key::letter(letter, "hint"));
                let keys =
                    [Some(Key::letter('y', "go on")), hint, Some(Key::letter('n', "think again"))];
                return keys.into_iter().flatten().collect();
            }
            Some(_) => return vec![Key::esc("cancel")],
            None => {}
        }
        let commands = table
            .facts(live, context)
            .commands(&context.keys)
            .into_iter()
            .map(|listed| listed.command);
        let is_sequel = |action: &Action| {
            use TableAction::{Do, NextOpponent};
            matches!(
                action,
                Action::Table(NextOpponent | Do(GameAction::Again | GameAction::Review, _))
            )
        };
        // Nothing tells that the game is over while its last moment plays.
        let commands =
            commands.filter(|command| stage.playing().is_none() || !is_sequel(&command.action));
        let (urgent, rest): (Vec<_>, Vec<_>) = commands.partition(|command| {
            matches!(command.action, Action::Host(HostAction::Admit | HostAction::Refuse))
        });
        let [urgent, rest] = [urgent, rest]
            .map(|commands| commands.into_iter().filter_map(|command| Key::of(&command, look)));
        urgent.chain(dice_keys(table, live, stage)).chain(rest).collect()
    }
}

/// The keys that are no commands: those that choose or type dice, and any key that hurries.
fn dice_keys(table: &TableScreen, live: &LiveGame, stage: &Stage) -> impl Iterator<Item = Key> {
    let up = table.viewer().is_up(live);
    let game = live.game();
    let by_hand = live.view().by_hand();
    let first = if live.pace().is_waiting_for_solver || game.is_waiting() {
        None
    } else if stage
        .playing()
        .is_some_and(|moment| !moment.is_open() && stage.phase == Phase::Result)
    {
        Some(("any key", "go on"))
    } else if up && by_hand && game.offer().is_none() && game.carry().is_none() {
        Some(("1-6", "type a throw"))
    } else if up && game.thrown().is_some() {
        Some((if game.rules().settings().dice == 5 { "1-5" } else { "1-6" }, "choose"))
    } else if !live.is_over() && !live.awaits_person() {
        Some(("any key", "hurry"))
    } else {
        None
    };
    let arrows = (up && by_hand && game.thrown().is_some())
        .then(|| Key::new("arrows, Space", "choose", None));
    first.map(|(name, what)| Key::new(name, what, Input::Click(0, 0))).into_iter().chain(arrows)
}
