//! The setup, as questions.

use super::Plain;
use crate::ai::{Bot, Kind};
use crate::house;
use crate::rules::MAX_SEATS;
use crate::session::{Begin, Plan};
use crate::text::{self, list, parse_number, parse_switch};

pub(super) fn run(plain: &mut Plain, plan: &mut Plan, unfinished: Option<&str>) -> Option<Begin> {
    plain.say_all(
        unfinished.map(|game| format!("Unfinished: {game}. Type resume to go on with it.")),
    );
    loop {
        let names: Vec<String> = plan.seats().into_iter().map(|seat| seat.name).collect();
        let gods = if plan.gods { ", with the Gods" } else { "" };
        plain.say(format!(
            "New game: {}, {}{gods}.",
            list(&names, "and"),
            house::summary(&plan.rules)
        ));
        match plain
            .ask("Press Enter to start, or type change, learn or quit.")?
            .to_lowercase()
            .as_str()
        {
            "" | "start" | "y" | "yes" => match plan.check() {
                Ok(()) => return Some(Begin::Start),
                Err(reason) => plain.say(format!("No: {reason}.")),
            },
            "r" | "resume" if unfinished.is_some() => return Some(Begin::Resume),
            "l" | "learn" => return Some(Begin::Learn),
            "q" | "quit" => return Some(Begin::Quit),
            "c" | "change" => change(plain, plan)?,
            other => plain.say(format!("No: {} is not one of those.", text::quote(other))),
        }
    }
}

/// Asks until `read` takes the answer. An empty one stands for `usual`.
fn ask<T>(
    plain: &mut Plain,
    question: &str,
    usual: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Option<T> {
    loop {
        let line = plain.ask(format!("{question} [{usual}]"))?;
        match read(if line.is_empty() { usual } else { &line }) {
            Ok(answer) => return Some(answer),
            Err(reason) => plain.say(format!("No: {reason}.")),
        }
    }
}

fn change(plain: &mut Plain, plan: &mut Plan) -> Option<()> {
    let between = |least: usize, most: usize| {
        move |line: &str| match parse_number(line)? {
            number if (least as u64..=most as u64).contains(&number) => Ok(number as usize),
            _ => Err(format!("it must be from {least} to {most}")),
        }
    };
    let people =
        ask(plain, "How many people?", &plan.people.len().to_string(), between(0, MAX_SEATS))?;
    let (least, most) = (2usize.saturating_sub(people), MAX_SEATS - people);
    let bots = ask(
        plain,
        "How many AIs?",
        &plan.bots.len().clamp(least, most).to_string(),
        between(least, most),
    )?;
    let name = |seat: usize| {
        let usual = plan.people.get(seat).cloned().unwrap_or_else(|| Plan::unnamed(seat));
        ask(plain, &format!("Name of person {}?", seat + 1), &usual, text::name)
    };
    plan.people = (0..people).map(name).collect::<Option<_>>()?;
    let kinds = list(&Kind::ALL.iter().map(|kind| kind.word()).collect::<Vec<_>>(), "or");
    let kind = |seat: usize| {
        let usual = plan.bots.get(seat).map_or("todd", Bot::word);
        ask(plain, &format!("AI {}: {kinds}?", seat + 1), usual, |line| {
            line.parse().map(Bot::BuiltIn).map_err(|unknown| format!("{unknown}"))
        })
    };
    plan.bots = (0..bots).map(kind).collect::<Option<_>>()?;
    let named = |line: &str| house::load(line).map(|rules| (line.to_owned(), rules));
    let (name, rules) =
        ask(plain, "Rules: original, classic, bare or a file?", &plan.rules_name, named)?;
    let usual =
        if name == plan.rules_name { &plan.rules } else { &rules }.settings().target.to_string();
    plan.rules = ask(plain, "Points to play to?", &usual, |line| {
        rules.with_target(parse_number(line)?).map_err(|bad| bad.to_string())
    })?;
    plan.rules_name = name;
    let word = |switch: bool| if switch { "yes" } else { "no" };
    plan.manual = ask(plain, "Throw real dice?", word(plan.manual), parse_switch)?;
    plan.gods =
        !plan.manual && ask(plain, "Bring in the Farkle Gods?", word(plan.gods), parse_switch)?;
    Some(())
}
