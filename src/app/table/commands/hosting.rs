//! The commands that hosting brings to a table.

use super::{Group, Offer, PLAIN, TableCommand};
use crate::app::{
    Action, ActionError, Argument, Awaited, HostAction, Input, Letter, Next, TableReply, Timing,
    words,
};

pub(super) const JOIN_REQUESTS: Group = Group {
    is_present: |sight| sight.room.has_join_request(),
    commands: &[
        TableCommand {
            words: &["admit"],
            keys: &[Input::Char('y')],
            timing: Timing::Urgent,
            offer: |_| Offer { label: Some("let them in".into()), ..Offer::IN_FOOTER },
            run: |table, _, _| table.send(HostAction::Admit, ""),
            ..PLAIN
        },
        TableCommand {
            words: &["refuse"],
            keys: &[Input::Char('n')],
            timing: Timing::Urgent,
            offer: |_| Offer::IN_FOOTER,
            run: |table, _, _| table.send(HostAction::Refuse, ""),
            ..PLAIN
        },
    ],
};

pub(super) const TALK: Group = Group {
    is_present: |sight| sight.is_hosted(),
    commands: &[
        TableCommand {
            words: &["chat", "say"],
            letter: Letter::Own('c'),
            argument: Argument::Chat,
            help: "say something to the table",
            offer: |_| Offer::in_help(true).in_footer(true),
            run: |table, words, context| {
                if context.is_full_screen() {
                    Ok(context.reply_with(TableReply::OpenChat))
                } else {
                    table.send(HostAction::Chat, words)
                }
            },
            ..PLAIN
        },
        TableCommand {
            words: &["nudge", "!"],
            letter: Letter::IfFree('!'),
            argument: Argument::Optional,
            help: "ring whoever the table is waiting for",
            offer: |sight| {
                Offer::in_help(true).in_footer(sight.awaited() == Awaited::AnotherPerson)
            },
            run: |table, name, _| table.send(HostAction::Nudge, name),
            ..PLAIN
        },
    ],
};

pub(super) const TABLE: Group = Group {
    is_present: |sight| sight.is_hosted(),
    commands: &[
        TableCommand {
            words: &["history"],
            help: "the chat so far",
            offer: |_| Offer::in_help(true).in_menu(true),
            run: |table, _, context| Ok(Next::open(table.viewer.chat_history(context)?)),
            ..PLAIN
        },
        TableCommand {
            words: &["seed"],
            help: "what proves the dice",
            run: |table, _, context| {
                anyhow::ensure!(table.model.is_hosted, ActionError::NotHosted);
                let lines = words::seed_lines(table.session.lock().record());
                Ok(context.reply_with(TableReply::Said(lines)))
            },
            ..PLAIN
        },
        TableCommand {
            offer: |_| {
                let usual = crate::app::options::line_mode();
                Offer { label: Some(usual.label), about: Some(usual.about), ..Offer::HIDDEN }
                    .in_menu(true)
            },
            run: |_, _, _| Ok(Next::Pass(Action::UseLineMode.into())),
            ..PLAIN
        },
        TableCommand {
            words: &["remove"],
            letter: Letter::Own('x'),
            argument: Argument::Asked(words::REMOVE_WHOM),
            help: "as the host, send a guest away by name",
            offer: |sight| Offer::in_help(true).in_menu(sight.room.may(HostAction::Remove.right())),
            run: |table, name, _| table.send(HostAction::Remove, name),
            check: |table| Ok(table.viewer.may_send(HostAction::Remove)?),
            ..PLAIN
        },
    ],
};
