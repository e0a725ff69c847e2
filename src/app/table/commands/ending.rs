//! What follows a game, a lesson's chapter or a drill, and the ways to leave one early.

use super::{Group, Offer, PLAIN, TableCommand};
use crate::app::game::{Act, Sight};
use crate::app::table::after::next_opponent;
use crate::app::{Argument, Exit, Input, Letter, Right, Timing, words};
use crate::record::Written;

const AT_END: TableCommand = TableCommand { timing: Timing::AtEnd, ..PLAIN };

fn at_end(is_offered: bool) -> Offer {
    Offer { is_in_ending: is_offered, ..Offer::only_if(is_offered) }
}

/// A lesson's chapter can be reviewed or left by its key, but that is not offered.
fn once_over(sight: &Sight) -> Offer {
    Offer {
        key_works: sight.live.is_over(),
        ..at_end(sight.live.is_over() && !sight.is_exercise())
    }
}

pub(super) const AFTER_A_GAME: Group = Group {
    is_present: |_| true,
    commands: &[
        TableCommand {
            words: &["next"],
            letter: Letter::IfFree('n'),
            help: "take on the next AI",
            offer: |sight| {
                let next = next_opponent(sight.live, sight.viewer).filter(|_| !sight.is_exercise());
                Offer {
                    about: next.map(|kind| words::home::step_up(kind).into()),
                    ..at_end(next.is_some())
                }
            },
            run: |table, _, context| table.take_on_next(context),
            ..AT_END
        },
        TableCommand {
            words: &["again", "rematch"],
            letter: Letter::Own('a'),
            help: "a rematch",
            offer: |sight| {
                let must_ask = !sight.room.may(Right::RunTable);
                Offer {
                    about: must_ask.then(|| "ask the host for a rematch".into()),
                    ..once_over(sight)
                }
            },
            run: |table, _, context| table.again(context),
            ..AT_END
        },
        TableCommand {
            words: &["review"],
            letter: Letter::Own('v'),
            help: "your grade, and mistakes",
            offer: once_over,
            run: |table, _, context| table.review(context),
            ..AT_END
        },
    ],
};

pub(super) const AFTER_AN_EXERCISE: Group = Group {
    is_present: |sight| sight.is_exercise(),
    commands: &[TableCommand {
        keys: &[Input::Enter, Input::Char(' ')],
        offer: |sight| {
            let label =
                Some(if sight.viewer.has_next_exercise() { "next" } else { "finish" }.into());
            let is_over = sight.live.is_over();
            Offer { label, ..at_end(is_over) }.in_footer(is_over && sight.viewer.drill().is_some())
        },
        run: |table, _, context| table.again(context),
        ..AT_END
    }],
};

pub(super) const WAYS_OUT: Group = Group {
    is_present: |_| true,
    commands: &[
        TableCommand {
            words: &["forfeit"],
            letter: Letter::Own('f'),
            help: "give up and leave the game",
            timing: Timing::OnTurn,
            offer: |sight| Offer::in_help(true).in_menu(sight.is_up() && !sight.is_exercise()),
            run: |table, _, context| table.forfeit(context),
            ..PLAIN
        },
        TableCommand {
            words: &["home", "setup"],
            help: "leave the table",
            offer: |sight| {
                Offer::in_help(sight.context.is_attended() && !sight.is_hosted())
                    .in_menu(!sight.is_hosted())
            },
            run: |table, _, context| {
                table.viewer.may_go_home(context)?;
                Ok(table.leave(Exit::Home, context))
            },
            ..PLAIN
        },
        TableCommand {
            words: &["change"],
            argument: Argument::Asked("Whose, which round, and the right points?"),
            help: words::CHANGE,
            timing: Timing::Rewrite,
            offer: |sight| {
                let has_real_dice = sight.live.header().dice.is_real();
                Offer::in_help(has_real_dice).in_menu(has_real_dice)
            },
            check: |table| table.check_change(),
            run: |table, text, context| table.change(text, context),
            ..PLAIN
        },
        TableCommand {
            words: &["end"],
            help: words::END,
            timing: Timing::Last,
            offer: |sight| {
                let may_end = sight.room.may(Right::EndGame)
                    && !sight.is_exercise()
                    && !sight.live.is_over()
                    && sight.live.record().may_end_early();
                Offer::in_help(may_end).in_menu(may_end)
            },
            run: |table, _, context| table.propose(Act::Write(Written::End), context),
            ..PLAIN
        },
    ],
};
