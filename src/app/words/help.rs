//! What each action is for.

use crate::record::DiceMode;

/// What taking an offer means under some rules.
pub(crate) fn take(steal: bool, piggyback: bool) -> &'static str {
    match (steal, piggyback) {
        (true, true) => "try to steal a farkled pot, or carry a banked one on",
        (true, false) => "try to steal the pot on offer",
        (false, _) => "carry on with the pot and the dice that a stay left",
    }
}

/// What the digits do at a table.
pub(crate) fn digit_keys(dice: DiceMode) -> &'static str {
    if dice.is_real() {
        "type the faces that fell. To keep fewer dice, click them, or use the arrows and Space"
    } else {
        "keep a die or let it go; so do a click, and the arrows with Space"
    }
}

pub(crate) const HOW_TO_GET_HELP: &str = "Type help to hear the commands.";
pub(crate) const CHANGE: &str = "put an earlier entry right, as in change Bo 3 450";
pub(crate) const END: &str = "stop the game here; the highest score wins";
pub(crate) const ANY_KEY: &str = "Any key ends a moment, or hurries an AI.";
pub(crate) const REPEAT: &str = "repeat, or a full stop: say that again.";

/// How real dice are entered in the line mode.
pub(crate) const REAL_DICE: &str = "With real dice, type the faces that fell: roll 1 5 2, or just 152. \
    Or leave them out: write 350, or farkle. To put a score right: correct Ann 1500, or by a change, \
    correct Ann +50.";
