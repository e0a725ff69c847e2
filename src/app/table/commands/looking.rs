//! The commands that every table has besides its moves: the hint, the pages, the questions and quitting.

use super::{Group, Offer, PLAIN, TableCommand};
use crate::app::table::pages;
use crate::app::{Input, Letter, Next, Printout, Reader, TableReply, Timing, game, words};

pub(super) const LOOKING: Group = Group {
    is_present: |_| true,
    commands: &[
        TableCommand {
            words: &["hint"],
            letter: Letter::Own('h'),
            help: "rank the moves, and choose the best dice",
            timing: Timing::OnTurn,
            offer: |sight| {
                Offer::in_help(sight.viewer.hints).in_footer(sight.viewer.hints && sight.is_up())
            },
            run: |table, _, context| table.hint(context),
            ..PLAIN
        },
        TableCommand {
            words: &["log"],
            letter: Letter::Own('l'),
            keys: &[Input::PageUp, Input::WheelUp],
            help: "look back over the game",
            offer: |_| Offer::in_help(true).in_menu(true).in_footer(true),
            run: |table, _, context| {
                if context.is_full_screen() {
                    return Ok(context.reply_with(TableReply::ShowLog));
                }
                let lines = words::recent_log(table.session.lock().record(), words::SPOKEN_LOG);
                Ok(context.reply_with(TableReply::Said(lines)))
            },
            ..PLAIN
        },
        TableCommand {
            words: &["help", "?"],
            keys: &[Input::Char('?')],
            help: "the keys, and the rules in force",
            offer: |_| Offer::HIDDEN.in_menu(true).in_footer(true),
            run: |table, _, context| Ok(Next::open(pages::help(table, context))),
            ..PLAIN
        },
        TableCommand {
            words: &["quit", "exit", "leave"],
            letter: Letter::Own('q'),
            help: "stop for now; the game is saved",
            timing: Timing::Last,
            offer: |sight| {
                let is_to_resume =
                    !sight.is_hosted() && !sight.live.is_over() && !sight.is_exercise();
                Offer {
                    label: is_to_resume.then(|| "save and quit".into()),
                    about: sight.is_hosted().then(|| "leave; the game is kept".into()),
                    ..Offer::in_help(true).in_menu(true).in_footer(true)
                }
            },
            run: |table, _, context| Ok(table.quit(context)),
            ..PLAIN
        },
        TableCommand {
            words: &["scores", "score"],
            keys: &[Input::Tab],
            help: "every seat's score",
            offer: |_| Offer::in_help(true).in_menu(true).in_footer(true),
            run: |table, _, context| {
                if context.is_full_screen() {
                    return Ok(context.reply_with(TableReply::ShowScores));
                }
                let standings = words::standings(&table.model.header, table.model.game());
                Ok(context.reply_with(TableReply::Said(vec![standings])))
            },
            ..PLAIN
        },
        super::people::PEOPLE,
        TableCommand {
            keys: &[Input::Esc],
            help: "the menu",
            offer: |_| Offer { label: Some("menu".into()), ..Offer::in_help(true).in_footer(true) },
            run: |table, _, _| Ok(Next::open(pages::menu(table))),
            ..PLAIN
        },
        TableCommand {
            words: &["pot", "dice"],
            help: "the pot and the dice",
            run: |table, _, context| {
                let lines =
                    words::spoken::pot(table.model.game(), &table.model.situation_in_play()?);
                Ok(context.reply_with(TableReply::Said(lines)))
            },
            ..PLAIN
        },
        TableCommand {
            words: &["odds"],
            help: "what each throw risks",
            run: |table, _, context| {
                let lines = words::spoken::odds(&table.model.situation_in_play()?);
                Ok(context.reply_with(TableReply::Said(lines)))
            },
            ..PLAIN
        },
        TableCommand {
            words: &["rules"],
            help: "the rules in force",
            run: |table, _, _| {
                let header = &table.model.header;
                Ok(Next::open(Reader::rules(&header.rules, header.gods)))
            },
            ..PLAIN
        },
        TableCommand {
            words: &["detail"],
            help: "tell other players' every throw, or stop",
            run: |table, _, context| {
                let now = table.describer.commentary.toggle_detail();
                Ok(context.reply_with(TableReply::Said(vec![now.into()])))
            },
            ..PLAIN
        },
    ],
};

pub(super) const SETTINGS: Group = Group {
    is_present: |_| true,
    commands: &[
        TableCommand {
            words: &["record"],
            help: "the game as text, to copy",
            offer: |sight| Offer::in_help(true).in_menu(sight.is_hosted()),
            run: |table, _, _| Ok(Next::open(Printout(game::record_text(&table.session.lock())?))),
            ..PLAIN
        },
        TableCommand {
            words: &["options"],
            help: "change the settings",
            offer: |sight| Offer::in_help(sight.context.is_attended()),
            run: |table, _, context| {
                table.viewer.check_attended(context)?;
                Ok(Next::open(pages::options(&table.viewer)))
            },
            ..PLAIN
        },
    ],
};
