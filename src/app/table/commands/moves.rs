//! The moves of a turn.

use super::{Group, Offer, PLAIN, TableCommand};
use crate::app::table::play::Prayer;
use crate::app::{Argument, Input, Letter, Next, Timing, words};

const MOVE: TableCommand = TableCommand { timing: Timing::OnTurn, ..PLAIN };

pub(super) const MOVES: Group = Group {
    is_present: |_| true,
    commands: &[
        TableCommand {
            keys: &[Input::Enter],
            offer: |sight| Offer {
                label: Some("skip the wait".into()),
                ..Offer::only_if(sight.live.pace().is_waiting_for_solver)
            },
            run: |table, _, _| {
                table.session.engine.skip();
                Ok(Next::Stay)
            },
            ..PLAIN
        },
        TableCommand {
            words: &["roll"],
            letter: Letter::Own('r'),
            argument: Argument::Optional,
            help: "keep the chosen dice and throw the rest",
            run: |table, faces, context| table.roll(Prayer::No, faces, context),
            ..MOVE
        },
        TableCommand {
            words: &["stay", "bank"],
            letter: Letter::Own('s'),
            help: "keep the chosen dice and bank the pot",
            run: |table, _, context| table.stay(context),
            ..MOVE
        },
        TableCommand {
            words: &["keep", "k"],
            letter: Letter::IfFree('k'),
            argument: Argument::Optional,
            help: "keep one die, and then more each time",
            offer: |sight| {
                let in_words =
                    "choose dice, as in keep 1 5; alone, one die and then more each time";
                let about = (!sight.context.is_full_screen()).then(|| in_words.into());
                Offer { about, ..Offer::in_help(true) }
            },
            run: |table, faces, context| table.keep(faces, context),
            ..MOVE
        },
        TableCommand {
            words: &["invoke", "pray"],
            letter: Letter::Own('i'),
            help: "roll, with a prayer to the Gods",
            offer: |sight| Offer::in_help(sight.live.header().gods),
            run: |table, _, context| table.roll(Prayer::Yes, "", context),
            ..MOVE
        },
        TableCommand {
            words: &["take", "steal", "carry"],
            letter: Letter::Own('t'),
            argument: Argument::Optional,
            offer: |sight| {
                let rules = sight.live.header().rules.settings();
                let about = Some(words::take(rules.steal, rules.piggyback).into());
                Offer { about, ..Offer::in_help(rules.steal || rules.piggyback) }
            },
            run: |table, faces, context| table.take(Prayer::No, faces, context),
            ..MOVE
        },
        TableCommand {
            words: &["gods"],
            letter: Letter::Own('g'),
            help: "take it, with a prayer",
            offer: |sight| {
                let header = sight.live.header();
                let rules = header.rules.settings();
                Offer::in_help(header.gods && (rules.steal || rules.piggyback))
            },
            run: |table, _, context| table.take(Prayer::Yes, "", context),
            ..MOVE
        },
        TableCommand {
            words: &["pass"],
            letter: Letter::Own('p'),
            help: "leave the pot on offer",
            offer: |sight| Offer::in_help(sight.live.header().rules.settings().steal),
            run: |table, _, context| table.pass(context),
            ..MOVE
        },
    ],
};
