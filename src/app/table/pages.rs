//! The help and the menu at a table, both made from its list of commands.

use super::{ListedCommand, TableScreen};
use crate::app::document::{Document, Part};
use crate::app::game::GameMenu;
use crate::app::{Command, Context, GameAction, Options, Reader, Right, words};

impl TableScreen {
    /// The commands that `is_wanted` picks, with the one to quit last.
    fn listed(&self, context: &Context, is_wanted: fn(&ListedCommand) -> bool) -> Vec<Command> {
        let commands = self.commands(context).into_iter().filter(is_wanted);
        let mut commands: Vec<Command> = commands.map(|listed| listed.command).collect();
        commands.sort_by_key(|command| command.action == GameAction::Quit.into());
        commands
    }

    pub(super) fn help(&self, context: &Context) -> Reader {
        let commands = self.listed(context, |listed| listed.is_in_help);
        let notices = self.viewer().hosted.as_ref().map(|hosted| hosted.notices());
        let live = self.session().lock();
        let header = live.header();
        let mut help = Document::default();
        if context.is_full_screen() {
            let notices =
                notices.map(|notices| [notices, words::seed_lines(live.record())].concat());
            help.section("This table", notices.into_iter().flatten().map(Part::Item));
            let keyed = commands.iter().filter_map(|command| {
                Some((command.keys.first()?.name(context.prefs.ascii), command.about.to_string()))
            });
            let others = [("1-6".into(), words::digit_keys(header.dice).into())].into_iter();
            help.section(
                "Keys",
                [Part::Terms(others.chain(keyed).collect()), Part::Detail(words::ANY_KEY.into())],
            );
            help.extend(words::rules::explain(&header.rules, header.gods).0);
        } else {
            let extras = [words::REPEAT]
                .into_iter()
                .chain(header.dice.is_real().then_some(words::REAL_DICE));
            let lines =
                commands.iter().filter_map(Command::in_words).chain(extras.map(String::from));
            help.extend(lines.chain(notices.into_iter().flatten()).map(Part::Paragraph));
        }
        Reader::new("Help and rules", help)
    }

    pub(super) fn options(&self) -> Options {
        let viewer = self.viewer();
        Options {
            leads: viewer.role().may(Right::RunTable),
            has_hints: viewer.hints,
            is_hosted: viewer.hosted.is_some(),
        }
    }

    pub(super) fn menu(&self, context: &Context) -> GameMenu {
        GameMenu {
            closes_on_typing: false,
            options: self.options(),
            commands: self.listed(context, |listed| listed.is_in_menu),
        }
    }
}
