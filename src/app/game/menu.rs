//! The menu of a live game.

use anyhow::Result;

use crate::app::{Action, Command, Content, Context, Next, Options, Page, Row, Screen};
use crate::text::capital;

/// What Esc opens: the settings, and a way to everything else for those with no keys.
pub(in crate::app) struct GameMenu {
    pub options: Options,
    pub commands: Vec<Command>,
    /// A scorepad's does, since Esc also drops an entry and is easily pressed once too often.
    pub closes_on_typing: bool,
}

impl Screen for GameMenu {
    fn content(&self, context: &Context) -> Content<'_> {
        let row = |command: &Command| {
            let label = capital(&command.label).into();
            Row::from(Command { label, keys: Vec::new(), words: Vec::new(), ..command.clone() })
        };
        let go_on = Row::from(Command::new(Action::Back, "Go on"));
        let rows = [go_on]
            .into_iter()
            .chain(self.options.settings(context))
            .chain(self.commands.iter().map(row));
        Page { closes_on_typing: self.closes_on_typing, ..Page::menu("Menu", rows.collect()) }
            .into()
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        match action {
            Action::Set(_) => self.options.update(action, text, context),
            action => Ok(Next::Return(action.with(text))),
        }
    }
}
