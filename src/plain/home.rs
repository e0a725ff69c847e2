//! The first screen, as a question.

use super::{Plain, setup};
use crate::ai::Bot;
use crate::app::{Home, HomeChoice};
use crate::house;
use crate::store::Setting;
use crate::text::{self, capital, list, quote};
use crate::words::{self, home::PLACES};

pub(super) fn run(plain: &mut Plain, home: &mut Home) -> Option<HomeChoice> {
    let stats = home.stats_loader()();
    if home.asks_name && plain.interactive {
        home.setup.people[0] =
            setup::ask(plain, "Welcome to Farkle. Your name?", &home.setup.people[0], text::name)?;
    }
    plain.say_all(
        home.unfinished
            .iter()
            .map(|game| format!("Unfinished: {game}. Type resume to go on with it.")),
    );
    let places: Vec<_> = PLACES.iter().filter(|place| home.offers(place.0)).collect();
    let others: Vec<&str> = ["change"]
        .into_iter()
        .chain(places.iter().map(|place| place.2))
        .chain(["rules", "house", "options", "quit"])
        .collect();
    loop {
        plain.say(format!(
            "New game: {}, {}.",
            words::home::players(&home.setup),
            words::home::game(&home.setup)
        ));
        plain.say_all(
            home.head_to_heads(&stats)
                .iter()
                .map(|head_to_head| words::home::head_to_head(head_to_head) + "."),
        );
        plain.say_all(
            words::home::streak(&stats, &home.setup).map(|streak| format!("Daily {streak}.")),
        );
        let next = home.next_opponent(&stats);
        plain.say_all(next.map(|kind| format!("Type next to {}.", words::home::step_up(kind))));
        let line = plain
            .ask(format!("Press Enter to start, or type {}.", list(&others, "or")))?
            .to_lowercase();
        let place = places.iter().find(|place| place.2 == line);
        match (line.as_str(), place, next) {
            ("" | "start" | "y" | "yes", ..) => match home.setup.check() {
                Ok(()) => return Some(HomeChoice::Start),
                Err(reason) => plain.refuse(reason),
            },
            ("r" | "resume", ..) if home.unfinished.is_some() => return Some(HomeChoice::Resume),
            ("l" | "learn", ..) => return Some(HomeChoice::Learn),
            ("q" | "quit", ..) => return Some(HomeChoice::Quit),
            ("c" | "change", ..) => setup::change(plain, &mut home.setup)?,
            ("n" | "next", _, Some(kind)) => home.setup.bots = vec![Bot::BuiltIn(kind)],
            ("house" | "house rules", ..) => super::house::run(plain, &mut home.setup)?,
            ("rules", ..) => plain.say_all(house::explain(&home.setup.rules, false).spoken()),
            ("options", ..) => options(plain),
            (_, Some(place), _) => return Some(place.0),
            _ => plain.refuse(format!("{} is not one of those", quote(&line))),
        }
    }
}

/// Turns over one of the settings that the line mode has.
pub(super) fn options(plain: &mut Plain) {
    const SETTINGS: [Setting; 3] = [Setting::Voices, Setting::Bell, Setting::Tutor];
    let state = |plain: &Plain, setting: Setting| {
        format!("{} {}", words::setting(&plain.prefs, setting).0, plain.prefs.value(setting))
    };
    let things = SETTINGS
        .map(|setting| (state(plain, setting), words::setting(&plain.prefs, setting).1.to_owned()));
    if let Some(setting) = pick(plain, "Options", &things).map(|at| SETTINGS[at]) {
        let failure = plain.prefs.change(setting, 1).err();
        plain.say(state(plain, setting) + ".");
        plain.say_all(failure.map(|failure| capital(&failure.to_string())));
    }
}

/// Reads out a few things at a time, each with its number.
pub(super) fn pick(plain: &mut Plain, title: &str, things: &[(String, String)]) -> Option<usize> {
    const AT_ONCE: usize = 9;
    plain.say(if title.ends_with('?') { title.into() } else { format!("{title}.") });
    let mut unread = (1..)
        .zip(things)
        .map(|(number, (name, about))| format!("{number}: {name}, {about}."))
        .peekable();
    plain.say_all(unread.by_ref().take(AT_ONCE));
    loop {
        let more = if unread.peek().is_some() { "more, " } else { "" };
        let line = plain.ask(format!("Type a number, {more}or Enter to go back."))?;
        let names: Vec<&str> = things.iter().map(|thing| thing.0.as_str()).collect();
        match text::find_name(&names, &line, |at| (at < things.len()).then_some(at)) {
            _ if line.is_empty() => return None,
            _ if line.eq_ignore_ascii_case("more") => plain.say_all(unread.by_ref().take(AT_ONCE)),
            None => plain.refuse(format!("{} is not one of those", quote(&line))),
            picked => return picked,
        }
    }
}
