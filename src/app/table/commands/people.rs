//! The commands for people who come and go.

use super::{Group, Offer, PLAIN, TableCommand};
use crate::app::game::{Sight, people};
use crate::app::{Argument, ChangeWord, Input, Letter, PeopleAction, Right};

fn may_change(sight: &Sight) -> bool {
    sight.room.may(Right::ChangePeople)
        && !sight.is_exercise()
        && sight.live.header().daily.is_none()
}

pub(super) const PEOPLE: TableCommand = TableCommand {
    words: &["people"],
    letter: Letter::IfFree('j'),
    help: "someone joins, leaves, or has the wrong name",
    offer: |sight| {
        let may = may_change(sight);
        Offer {
            key_works: may,
            ..Offer::in_help(may).in_menu(may).in_footer(may && !sight.live.game().is_waiting())
        }
    },
    run: |table, _, _| people::act(&table.session, &table.viewer, PeopleAction::Open, ""),
    ..PLAIN
};

/// While the game waits for someone to sit in, Enter leads to the people.
pub(super) const WAITING: Group = Group {
    is_present: |sight| sight.live.game().is_waiting() && may_change(sight),
    commands: &[TableCommand {
        keys: &[Input::Enter],
        offer: |_| Offer { label: Some("people".into()), ..Offer::IN_FOOTER },
        run: PEOPLE.run,
        ..PLAIN
    }],
};

const TYPED_CHANGE: TableCommand = TableCommand { argument: Argument::Optional, ..PLAIN };

pub(super) const TYPED: Group = Group {
    is_present: may_change,
    commands: &[
        TableCommand {
            words: &["join"],
            offer: |_| explained(ChangeWord::Join),
            run: |table, text, _| table.change_people(ChangeWord::Join, text),
            ..TYPED_CHANGE
        },
        TableCommand {
            words: &["rename"],
            offer: |_| explained(ChangeWord::Rename),
            run: |table, text, _| table.change_people(ChangeWord::Rename, text),
            ..TYPED_CHANGE
        },
        TableCommand {
            words: &["sit"],
            offer: |_| explained(ChangeWord::Sit),
            run: |table, text, _| table.change_people(ChangeWord::Sit, text),
            ..TYPED_CHANGE
        },
        TableCommand {
            words: &["replace"],
            offer: |_| explained(ChangeWord::Replace),
            run: |table, text, _| table.change_people(ChangeWord::Replace, text),
            ..TYPED_CHANGE
        },
    ],
};

fn explained(verb: ChangeWord) -> Offer {
    Offer { about: Some(verb.command().about), ..Offer::in_help(true) }
}
