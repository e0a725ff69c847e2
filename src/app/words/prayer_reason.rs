//! Why to pray, or why to save the prayer.

use crate::gods::Spell;
use crate::record::within_a_turn;
use crate::rules::Points;
use crate::table::{Decision, View};
use crate::text::{commas, percent};

/// A throw that farkles less often than this is too safe to need a prayer.
const SAFE: f64 = 0.1;
/// A pot is large from the target divided by this.
const LARGE_PART: Points = 10;

/// Why a decision's throw is better with the other choice of whether to pray.
pub(super) fn prayer_reason(view: &View, worse: Decision) -> String {
    let game = view.game();
    let at_risk = game.at_risk(worse.mv);
    let pot = commas(at_risk);
    let risk = view.farkle_chance(worse.mv.into());
    let plain = percent(risk);
    let prayed = percent(view.farkle_chance(Decision::new(worse.mv, true)));
    let is_ending = game.scorepad().leader().is_some()
        || game.points_needed() / 2 < at_risk
        || game.scorepad().seats().any(|seat| within_a_turn(game, seat).is_some());
    let lowers = format!("the risk of a farkle falls from {plain} to {prayed}");

    if !worse.pray {
        return match view.spell() {
            Some(Spell::Cursed) => format!("pray, to be rid of the curse: {lowers}"),
            _ if plain == prayed && is_ending => {
                "pray now, since a prayer is no use once the game is over".into()
            }
            _ if plain == prayed => "pray, since a blessing also raises what the dice score".into(),
            _ if game.failure_resets() => format!("pray, since a miss resets the scores: {lowers}"),
            _ if is_ending => format!("pray now, since the game may soon be over: {lowers}"),
            _ if at_risk == 0 => "pray now, since a blessing can last the whole turn".into(),
            _ => format!("a pot of {pot} is worth a prayer: {lowers}"),
        };
    }
    if view.spell() == Some(Spell::Blessed) {
        "save the prayer: you are blessed already, and it would not lower the risk".into()
    } else if game.failure_resets() && game.lead() < 0 {
        "save the prayer: you are behind, so the reset that a miss brings is no disaster".into()
    } else if risk < SAFE {
        format!("save the prayer for a riskier throw: this one farkles only {plain} of the time")
    } else if at_risk < game.rules().settings().target / LARGE_PART && !is_ending {
        format!("save the prayer for a larger pot than {pot}")
    } else {
        "save the prayer for a throw that matters more to who wins".into()
    }
}
