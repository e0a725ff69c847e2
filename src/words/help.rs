//! What each action is for.

use crate::console::TableAction;
use crate::record::Header;
use crate::rules::Settings;

pub(crate) const NUDGE: &str = "ring whoever the table is waiting for";

/// The actions that mean something at this table, each with a few words.
pub(crate) fn actions(
    header: &Header,
    hints: bool,
    hosted: bool,
) -> impl Iterator<Item = (TableAction, &'static str)> {
    let Settings { steal, piggyback, .. } = *header.rules.settings();
    let take = match (steal, piggyback) {
        (true, true) => "try to steal a farkled pot, or carry a banked one on",
        (true, false) => "try to steal the pot on offer",
        (false, _) => "carry on with the pot and the dice that a stay left",
    };
    [
        (TableAction::Roll, "keep the chosen dice and throw the rest", true),
        (TableAction::Stay, "keep the chosen dice and bank the pot", true),
        (TableAction::Invoke, "roll, with a prayer to the Gods", header.gods),
        (TableAction::Take, take, steal || piggyback),
        (TableAction::Gods, "take it, with a prayer", (steal || piggyback) && header.gods),
        (TableAction::Pass, "leave the pot on offer", steal),
        (TableAction::Hint, "rank the moves, and choose the best dice", hints),
        (
            TableAction::Write,
            "write down a turn's points, or a farkle, with no faces",
            header.manual,
        ),
        (TableAction::Correct, "correct a score by hand", header.manual),
        (TableAction::Undo, "take back the last entry", header.manual),
        (TableAction::Log, "look back over the game", true),
        (TableAction::Chat, "say something to the table", hosted),
        (TableAction::Remove, "as the host, send a guest away by name", hosted),
        (TableAction::Forfeit, "give up and leave the game", true),
        (
            TableAction::Quit,
            if hosted { "leave; the game is kept" } else { "stop for now; the game is saved" },
            true,
        ),
    ]
    .into_iter()
    .filter_map(|(action, about, offered)| offered.then_some((action, about)))
}

/// What taking an offer means under some rules.
pub(crate) fn take(steal: bool, piggyback: bool) -> &'static str {
    match (steal, piggyback) {
        (true, true) => "try to steal a farkled pot, or carry a banked one on",
        (true, false) => "try to steal the pot on offer",
        (false, _) => "carry on with the pot and the dice that a stay left",
    }
}

pub(crate) fn digit_keys(has_real_dice: bool) -> &'static str {
    match has_real_dice {
        true => {
            "type the faces that fell. To keep fewer dice, click them, or use the arrows and Space"
        }
        false => "keep a die or let it go; so do a click, and the arrows with Space",
    }
}

pub(crate) const ANY_KEY: &str = "Any key ends a moment, or hurries an AI.";
pub(crate) const REPEAT: &str = "repeat, or a full stop: say that again.";
pub(crate) const REAL_DICE: &str = "With real dice, type the faces that fell: roll 1 5 2, or just 152. \
    Or leave them out: write 350, or farkle. To put a score right: correct Ann 1500, or by a change, \
    correct Ann +50.";
