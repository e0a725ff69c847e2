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

/// The keys that are no commands, each with what it does.
pub(crate) fn other_keys(dice: DiceMode) -> &'static [(&'static str, &'static str)] {
    match dice {
        DiceMode::Auto => {
            &[("1-6", "keep a die or let it go; so do a click, and the arrows with Space")]
        }
        DiceMode::Manual => &[(
            "1-6",
            "type the faces that fell. To keep fewer dice, click them, or use the arrows and Space",
        )],
        DiceMode::Scorepad => &[
            ("0-9", "type a turn's points, and then Enter. 0 is a farkle"),
            ("arrows", "go to an earlier cell, or click it, and type what it should be"),
        ],
    }
}

pub(crate) const CHANGE: &str = "put an earlier entry right, as in change Bo 3 450";
pub(crate) const END: &str = "stop the game here; the highest score wins";
pub(crate) const ANY_KEY: &str = "Any key ends a moment, or hurries an AI.";
pub(crate) const REPEAT: &str = "repeat, or a full stop: say that again.";

/// How real dice are entered in the line mode.
pub(crate) fn real_dice(dice: DiceMode) -> Option<&'static str> {
    match dice {
        DiceMode::Auto => None,
        DiceMode::Manual => Some(
            "With real dice, type the faces that fell: roll 1 5 2, or just 152. \
            Or leave them out: write 350, or farkle. To put a score right: correct Ann 1500, or by a change, \
            correct Ann +50.",
        ),
        DiceMode::Scorepad => Some("Type each turn's points, or 0 for a farkle."),
    }
}
