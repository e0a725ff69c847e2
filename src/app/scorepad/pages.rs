//! The pages that open from a scorepad: its help, its scores, its log and its menu.

use crate::app::document::{Document, Part};
use crate::app::game::GameMenu;
use crate::app::{
    Action, Command, Context, Options, Reader, ScorepadAction, ScorepadModel, Writing, words,
};
use crate::record::Record;

/// How many steps the full screen's log goes back.
const LOGGED: usize = 200;

/// `notices` are the lines about a hosted table.
pub(super) fn help(
    model: &ScorepadModel,
    record: &Record,
    notices: Vec<String>,
    context: &Context,
) -> Reader {
    let commands = || {
        model.offered().map(|listed| &listed.command).filter(|command| !command.about.is_empty())
    };
    if !context.is_full_screen() {
        let extras = [words::scorepad::HOW_TO_WRITE, words::REPEAT].map(String::from);
        let lines = commands().filter_map(Command::in_words).chain(extras).chain(notices);
        return Reader::new("Help", lines.map(Part::Paragraph).collect());
    }

    let mut typed = vec![("450".to_owned(), words::scorepad::POINTS.to_owned())];
    let mut pressed = vec![("arrows".to_owned(), words::scorepad::ARROWS.to_owned())];
    for listed in model.offered().filter(|listed| !listed.command.about.is_empty()) {
        let command = &listed.command;
        let about = command.about.to_string();
        match (command.keys.first(), command.words.first()) {
            (Some(key), _) if listed.acts_at_once => {
                pressed.push((key.name(context.prefs.ascii), about));
            }
            (Some(key), Some(word)) => typed.push((format!("{word}, {}", key.name(true)), about)),
            (None, Some(word)) => typed.push(((*word).into(), about)),
            (_, None) => {}
        }
    }
    let rules = &record.header.rules;
    let mut help = words::rules::explain_scoring(rules);
    help.section("Keys that act at once", [Part::Terms(pressed)]);
    help.section("Type these, and then Enter", [Part::Terms(typed)]);
    help.section("This table", notices.into_iter().map(Part::Item));
    help.extend(words::rules::explain_play(rules, false).0);
    Reader::new("Scoring and help", help)
}

pub(super) fn scores(record: &Record, context: &Context) -> Reader {
    let mut document =
        Document(vec![Part::Paragraph(words::standings(&record.header, record.game()))]);
    if context.is_full_screen() {
        document.push(Part::Chart {
            chart: words::race(record, record.steps().len()),
            in_words: Vec::new(),
        });
    }
    Reader::new("Scores", document)
}

pub(super) fn log(record: &Record, context: &Context) -> Reader {
    let steps = if context.is_full_screen() { LOGGED } else { words::SPOKEN_LOG };
    let mut lines = words::recent_log(record, steps);
    if lines.is_empty() {
        lines.push("Nothing is written yet.".into());
    } else if context.is_full_screen() && record.steps().len() > steps {
        lines.insert(0, "Earlier entries are on the sheet.".into());
    }
    Reader::new("Log", lines.into_iter().map(Part::Paragraph).collect()).at_end()
}

/// A scorepad has no pace to set, and no hints.
pub(super) fn options(model: &ScorepadModel) -> Options {
    Options { leads: false, has_hints: false, is_hosted: model.is_hosted }
}

pub(super) fn menu(model: &ScorepadModel) -> GameMenu {
    let in_menu = model.offered().filter(|listed| listed.is_in_menu);
    let mut commands: Vec<Command> = in_menu.map(|listed| listed.command.clone()).collect();
    let ways_out: [Action; 4] = [
        Writing::End.into(),
        Writing::Forfeit.into(),
        ScorepadAction::Home.into(),
        ScorepadAction::Quit.into(),
    ];
    commands.sort_by_key(|command| ways_out.iter().position(|action| *action == command.action));
    GameMenu { options: options(model), commands, closes_on_typing: true }
}
