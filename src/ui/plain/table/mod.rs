//! A live game in the line mode.

mod answers;
mod lines;
mod prompt;
mod tell;

use std::collections::HashMap;

use super::dialogue::Dialogue;
use crate::app::{Context, GameAction, PendingQuestion, Reply, ScreenView, TableScreen};

/// What has been said of a table.
#[derive(Default)]
pub(super) struct TableNarration {
    is_welcomed: bool,
    progress: tell::Progress,
    /// How things stood at the last telling.
    status: tell::GameStatus,
    /// What was last said on each topic, which need not be said again until it changes.
    known: HashMap<prompt::Topic, String>,
    /// The version of the game for which the person was last prompted.
    prompted: Option<u64>,
    /// What the next line answers, if it is no command.
    asked: Option<Asked>,
}

#[derive(Clone, Copy)]
enum Asked {
    Question(PendingQuestion),
    /// The text of an entry on the scorepad.
    Entry(GameAction),
}

/// A narration at work, for one turn of the loop.
struct Narrator<'a> {
    state: &'a mut TableNarration,
    out: &'a mut Dialogue,
    table: &'a TableScreen,
    context: &'a Context,
}

impl TableNarration {
    pub fn tell(
        &mut self,
        out: &mut Dialogue,
        table: &TableScreen,
        view: &ScreenView,
        is_uncovered: bool,
    ) {
        let is_new = !std::mem::replace(&mut self.is_welcomed, true);
        let mut narrator = Narrator { state: self, out, table, context: view.context };
        match &view.reply {
            _ if is_new => narrator.welcome(),
            Some(Reply::Table(outcome)) => narrator.follow(outcome),
            Some(Reply::Refused(_)) => narrator.answer(Vec::new()),
            _ if is_uncovered => narrator.answer(Vec::new()),
            _ => {}
        }
        narrator.state.status = narrator.tell();
    }

    pub fn next_request(
        &mut self,
        out: &mut Dialogue,
        table: &TableScreen,
        context: &Context,
    ) -> Option<crate::app::Request> {
        Narrator { state: self, out, table, context }.next_request()
    }
}
