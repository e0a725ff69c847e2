//! The setup, as questions.

use std::fmt::Display;

use super::Plain;
use crate::ai::{Bot, Kind};
use crate::rules::MAX_SEATS;
use crate::setup::{First, GameSetup};
use crate::store::saved_rules;
use crate::text::{self, parse_number, parse_switch, yes_no};

/// Asks until `read` takes the answer. An empty one stands for `usual`.
pub(super) fn ask<T, E: Display>(
    plain: &mut Plain,
    question: &str,
    usual: &str,
    read: impl Fn(&str) -> Result<T, E>,
) -> Option<T> {
    loop {
        let line = plain.ask(format!("{question} [{usual}]"))?;
        match read(if line.is_empty() { usual } else { &line }) {
            Ok(answer) => return Some(answer),
            Err(reason) => plain.refuse(reason),
        }
    }
}

pub(super) fn change(plain: &mut Plain, plan: &mut GameSetup) -> Option<()> {
    let between = |least: usize, most: usize| {
        move |line: &str| match parse_number(line)? {
            number if (least as u64..=most as u64).contains(&number) => Ok(number as usize),
            _ => anyhow::bail!("it must be from {least} to {most}"),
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
        let usual = plan.people.get(seat).cloned().unwrap_or_else(|| GameSetup::unnamed(seat));
        ask(plain, &format!("Name of person {}?", seat + 1), &usual, text::name)
    };
    plan.people = (0..people).map(name).collect::<Option<_>>()?;
    let kinds = Kind::choices();
    let kind = |seat: usize| {
        let usual = plan.bots.get(seat).map_or("todd", Bot::word);
        ask(plain, &format!("AI {}, weakest first: {kinds}?", seat + 1), usual, |line| {
            line.parse().map(Bot::BuiltIn)
        })
    };
    plan.bots = (0..bots).map(kind).collect::<Option<_>>()?;
    if plain.interactive {
        let usual = if plan.first == First::Random {
            "random".into()
        } else {
            plan.header().name(plan.header().first).to_owned()
        };
        plan.first = ask(plain, "Who throws first: a name, or random?", &usual, |line| {
            let first = First::parse(line)?;
            plan.check_first(&first)?;
            anyhow::Ok(first)
        })?;
    }
    let question = format!("Rules: {}?", super::house::choices());
    let (name, rules) = ask(plain, &question, &plan.rules_name, saved_rules::load)?;
    let usual =
        if name == plan.rules_name { &plan.rules } else { &rules }.settings().target.to_string();
    plan.rules = ask(plain, "Points to play to?", &usual, |line| {
        anyhow::Ok(rules.with_target(parse_number(line)?)?)
    })?;
    plan.rules_name = name;
    plan.manual = ask(plain, "Throw real dice?", yes_no(plan.manual), parse_switch)?;
    plan.gods =
        !plan.manual && ask(plain, "Bring in the Farkle Gods?", yes_no(plan.gods), parse_switch)?;
    Some(())
}
