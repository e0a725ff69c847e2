//! The words of the first screen.

use std::path::Path;

use itertools::Itertools;

use crate::ai::Kind;
use crate::app::cells::fit;
use crate::league::{HeadToHead, PlayerId, Role, Stats};
use crate::record::DiceMode;
use crate::session::setup::GameSetup;
use crate::text::{capital, commas, list, quote};

pub(crate) const DAILY: &str = "a short game, the same for everyone";

pub(crate) const FIRST_LESSON: &str = "new to Farkle? The lesson takes five minutes";

pub(crate) fn missing_rules(name: &str) -> String {
    let name = Path::new(name).file_name().map_or(name.into(), |file| file.to_string_lossy());
    format!("The rules of last time, {}, cannot be opened, so these are Todd's.", quote(&name))
}

/// "for Gran, Ann and Bo, with real dice". It has the rules too, unless they are those of home's `game`.
pub(crate) fn keep_score(scorepad: &GameSetup, game: &GameSetup) -> String {
    let names: Vec<String> = scorepad.occupants().into_iter().map(|seat| seat.name).collect();
    if names.len() < 2 {
        return "for people who throw real dice".into();
    }
    let people = list(&names, "and");
    if scorepad.rules == game.rules {
        return format!("for {people}, with real dice");
    }
    let rules = match scorepad.rules_title() {
        "original" => "Todd's",
        name => name,
    };
    format!("for {people}: {rules} rules, to {}", commas(scorepad.rules.settings().target))
}

pub(crate) fn new_game(can_host: bool) -> &'static str {
    if can_host {
        "friends, house rules, the Gods, or over ssh"
    } else {
        "friends, house rules, or the Gods"
    }
}

/// "steady ✓  [sharp]  student  todd", from each AI and whether it has been beaten.
pub(crate) fn ladder(
    rungs: impl Iterator<Item = (Kind, bool)>,
    chosen: Kind,
    ascii: bool,
) -> String {
    let rung = |(kind, is_beaten): (Kind, bool)| {
        let mut rung = kind.word().to_owned();
        if is_beaten {
            rung += if ascii { " *" } else { " ✓" };
        }
        if kind == chosen { format!("[{rung}]") } else { rung }
    };
    rungs.map(rung).join("  ")
}

/// "not played yet, 3 days running", for a person who has a streak at the daily game.
pub(crate) fn streak(stats: &Stats, setup: &GameSetup) -> Option<String> {
    let who = PlayerId::new(&setup.person(), Role::Local);
    let today = crate::text::today();
    let days = stats.streak(&who, today);
    if days == 0 {
        return None;
    }
    let due = if stats.has_played(&who, today) { "played today" } else { "not played yet" };
    Some(format!("{due}, {}", super::daily::streak(days)))
}

/// "Ann against Todd", or "Ann, Bo and Cy".
pub(crate) fn players(setup: &GameSetup) -> String {
    let names: Vec<String> = setup.occupants().into_iter().map(|seat| seat.name).collect();
    list(&names, if names.len() == 2 { "against" } else { "and" })
}

/// "first to 10,000, no last round, with the Gods".
pub(crate) fn game(setup: &GameSetup) -> String {
    let extra = if setup.gods {
        ", with the Gods"
    } else {
        match setup.dice {
            DiceMode::Scorepad => ", keeping score for real dice",
            DiceMode::Manual => ", with real dice",
            DiceMode::Auto => "",
        }
    };
    super::rules::summary_as(setup.rules_title(), &setup.rules) + extra
}

/// The same for home's banner, which also says so if the Gods could be there and are not.
pub(crate) fn usual_game(setup: &GameSetup) -> String {
    let absent = if setup.gods || setup.dice.is_real() { "" } else { ", no Gods" };
    game(setup) + absent
}

pub(crate) fn head_to_head(HeadToHead { opponent, won, lost, .. }: &HeadToHead) -> String {
    super::person::against(&fit(opponent, super::name_cells::LISTED), *won, *lost)
}

/// "take on Sharp, a step up".
pub(crate) fn step_up(kind: Kind) -> String {
    format!("take on {}, a step up", capital(kind.word()))
}

/// "level 3: stays on 300, steals when behind".
pub(crate) fn level(bot: &crate::ai::Bot) -> String {
    let crate::ai::Bot::BuiltIn(kind) = bot else { return "a program".into() };
    let weaker = Kind::BY_STRENGTH.iter().take_while(|weaker| *weaker != kind).count();
    format!("level {}: {}", weaker + 1, kind.about())
}
