//! The words of the first screen.

use crate::ai::Kind;
use crate::app::HomeChoice;
use crate::house;
use crate::setup::GameSetup;
use crate::stats::{HeadToHead, PlayerId, Role, Stats};
use crate::store::saved_rules;
use crate::text::{capital, count, fit, list};

/// The home screen's entries other than playing a game, each with its key, its command and a description.
pub(crate) const PLACES: &[(HomeChoice, char, &str, &str)] = &[
    (HomeChoice::Daily, 'd', "daily", "a short game, the same for everyone"),
    (HomeChoice::Learn, 'l', "learn", "the rules, in five minutes"),
    (HomeChoice::Practice, 't', "practice", "your mistakes, until they are right"),
    (HomeChoice::Card, 'k', "card", "rules of thumb to remember"),
    (HomeChoice::Games, 'g', "games", "go on with, replay or review one"),
    (HomeChoice::Stats, 's', "stats", "wins, grades and habits"),
    (HomeChoice::Host, 'h', "host", "a table that friends join with ssh"),
];

/// "streak: 3 days, today's to play".
pub(crate) fn streak(stats: &Stats, setup: &GameSetup) -> Option<String> {
    let (who, today) = (PlayerId::new(&setup.person(), Role::Local), crate::text::today());
    let days = Some(stats.streak(&who, today)).filter(|days| *days > 0)?;
    let due = if stats.has_played(&who, today) { "today's is done" } else { "today's to play" };
    Some(format!("streak: {}, {due}", count(days, "day", "days")))
}

/// "Ann and Todd".
pub(crate) fn players(setup: &GameSetup) -> String {
    list(&setup.seats().iter().map(|seat| seat.name.as_str()).collect::<Vec<_>>(), "and")
}

/// "first to 10,000, no last round, with the Gods".
pub(crate) fn game(setup: &GameSetup) -> String {
    let extra = [(setup.gods, ", with the Gods"), (setup.manual, ", with real dice")]
        .into_iter()
        .find(|extra| extra.0);
    let saved = saved_rules::is_saved(&setup.rules_name).then_some(setup.rules_name.as_str());
    house::summary_as(saved.unwrap_or(house::name(&setup.rules)), &setup.rules)
        + extra.map_or("", |extra| extra.1)
}

/// "Against Steady: won 3, lost 1".
pub(crate) fn head_to_head(head_to_head: &HeadToHead) -> String {
    format!(
        "Against {}: won {}, lost {}",
        fit(&head_to_head.opponent, 12),
        head_to_head.won,
        head_to_head.lost
    )
}

/// "take on Sharp, a step up".
pub(crate) fn step_up(kind: Kind) -> String {
    format!("take on {}, a step up", capital(kind.word()))
}
