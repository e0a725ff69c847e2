//! The help and the menu at a table, both made from its list of commands.

use super::TableScreen;
use crate::app::document::{Document, Part};
use crate::app::game::GameMenu;
use crate::app::{
    Argument, Command, Context, ListedCommand, Options, Reader, Right, Viewer, words,
};

/// The commands that `is_wanted` picks, with the one to quit last.
fn listed(table: &TableScreen, is_wanted: fn(&ListedCommand) -> bool) -> Vec<Command> {
    let wanted = table.model.commands.iter().filter(|listed| is_wanted(listed));
    let mut commands: Vec<Command> = wanted.map(|listed| listed.command.clone()).collect();
    commands.sort_by_key(|command| command.words.contains(&"quit"));
    commands
}

pub(super) fn help(table: &TableScreen, context: &Context) -> Reader {
    let commands = listed(table, |listed| listed.is_in_help);
    let header = &table.model.header;
    let mut notices = table.viewer.notices();
    let mut help = Document::default();
    if context.is_full_screen() {
        if table.model.is_hosted {
            notices.extend(words::seed_lines(table.session.lock().record()));
        }
        help.section("This table", notices.into_iter().map(Part::Item));
        let mut keys = vec![("1-6".into(), words::digit_keys(header.dice).into())];
        for command in &commands {
            if let Some(key) = command.keys.first() {
                keys.push((key.name(context.prefs.ascii), command.about.to_string()));
            }
        }
        help.section("Keys", [Part::Terms(keys), Part::Detail(words::ANY_KEY.into())]);
        help.extend(words::rules::explain(&header.rules, header.gods).0);
    } else {
        let mut lines: Vec<String> = commands.iter().filter_map(Command::in_words).collect();
        lines.push(words::REPEAT.into());
        if header.dice.is_real() {
            lines.push(words::REAL_DICE.into());
        }
        help.extend(lines.into_iter().chain(notices).map(Part::Paragraph));
    }
    Reader::new("Help and rules", help)
}

pub(super) fn options(viewer: &Viewer) -> Options {
    Options {
        leads: viewer.role().may(Right::RunTable),
        has_hints: viewer.hints,
        is_hosted: viewer.hosted.is_some(),
    }
}

pub(super) fn menu(table: &TableScreen) -> GameMenu {
    let mut commands = listed(table, |listed| listed.is_in_menu);
    // An argument is asked for at the table, where the scores can be seen.
    for command in &mut commands {
        command.argument = Argument::None;
    }
    GameMenu { closes_on_typing: false, options: options(&table.viewer), commands }
}
