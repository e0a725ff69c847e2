//! Writing on the scorepad, in a game whose faces are typed.

use super::{Group, Offer, PLAIN, TableCommand};
use crate::app::game::{self, Sight};
use crate::app::{Argument, Letter, Right, TableReply, Timing, words};

/// Whether the viewer is up, and throws real dice.
fn throws_by_hand(sight: &Sight) -> bool {
    sight.is_up() && sight.live.view().by_hand()
}

fn entry(sight: &Sight) -> Offer {
    let is_in_help = sight.live.header().dice.is_real();
    Offer {
        key_works: sight.live.view().by_hand(),
        ..Offer::in_help(is_in_help).in_menu(throws_by_hand(sight))
    }
}

pub(super) const ENTRIES: Group = Group {
    is_present: |_| true,
    commands: &[
        TableCommand {
            words: &["write"],
            letter: Letter::IfFree('w'),
            argument: Argument::Asked(words::WRITE_WHAT),
            help: "write down a turn's points, or a farkle",
            timing: Timing::OnTurn,
            offer: entry,
            check: |table| table.check_write(),
            run: |table, text, context| table.write(text, context),
            ..PLAIN
        },
        TableCommand {
            words: &["undo"],
            letter: Letter::Own('u'),
            help: "take back the last entry",
            timing: Timing::Rewrite,
            offer: |sight| {
                let has_real_dice = sight.live.header().dice.is_real();
                Offer::in_help(has_real_dice)
                    .in_footer(has_real_dice && sight.room.may(Right::KeepScore))
            },
            run: |table, _, context| {
                game::undo(&table.session, &table.viewer)?;
                Ok(context.reply_with(TableReply::Rewritten))
            },
            ..PLAIN
        },
        TableCommand {
            words: &["correct"],
            letter: Letter::IfFree('e'),
            argument: Argument::Asked(words::CORRECT_WHAT),
            help: "put a total right",
            timing: Timing::OnTurn,
            offer: |sight| {
                entry(sight)
                    .in_footer(throws_by_hand(sight) && sight.live.game().thrown().is_none())
            },
            check: |table| table.check_correction(),
            run: |table, text, context| table.correct(text, context),
            ..PLAIN
        },
    ],
};
