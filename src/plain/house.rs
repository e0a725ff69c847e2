//! Changing house rules, and saving them under a name.

use super::{Plain, no, setup};
use crate::app::{RulesDraft, SaveError};
use crate::house::fields::{self, FIELDS, RuleField};
use crate::rules::Rules;
use crate::setup::GameSetup;
use crate::store::saved_rules;
use crate::text::{capital, list, parse_switch};

const HOW: &str = "Type a rule and its value, as in three pairs 750; a rule alone, to hear about it; list; save and a name; or cancel.";

/// "original, classic ... or a file".
pub(super) fn choices() -> String {
    list(
        &saved_rules::names()
            .into_iter()
            .map(|(name, _)| name)
            .chain(["a file".into()])
            .collect::<Vec<_>>(),
        "or",
    )
}

pub(super) fn run(plain: &mut Plain, plan: &mut GameSetup) -> Option<()> {
    let (name, rules) = setup::ask(
        plain,
        &format!("Start from {}?", choices()),
        &plan.rules_name,
        saved_rules::load,
    )?;
    let mut draft = RulesDraft::new(&name, rules);
    plain.say(HOW);
    loop {
        let line = plain.ask("House rules?")?;
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match word.to_lowercase().as_str() {
            "cancel" | "quit" | "q" => return Some(()),
            "" | "help" | "?" => plain.say(HOW),
            "list" => plain.say_all(FIELDS.iter().map(|field| state(&draft, field))),
            "base" => match draft.start_from(rest) {
                Ok(()) => {
                    plain.say(format!("Starting from {}, with any changes kept.", draft.base()))
                }
                Err(reason) => plain.refuse(reason),
            },
            "save" => match save(plain, &draft, rest) {
                Ok((name, rules)) => {
                    plain.say(format!("Saved. From now on --rules {name} plays them too."));
                    (plan.rules_name, plan.rules) = (name, rules);
                    return Some(());
                }
                Err(reason) => plain.refuse(reason),
            },
            _ => plain.say(change(&mut draft, &line).unwrap_or_else(no)),
        }
    }
}

/// "Three pairs: 750."
fn state(draft: &RulesDraft, field: &RuleField) -> String {
    let value = Some(draft.value(field).to_string()).filter(|value| !value.is_empty());
    format!("{}: {}.", capital(&field.key.replace('_', " ")), value.unwrap_or("none".into()))
}

/// Obeys a rule's name, which may be several words, and any value after it.
fn change(draft: &mut RulesDraft, line: &str) -> anyhow::Result<String> {
    let line = line.replace(['=', ':'], " ");
    let words: Vec<&str> = line.split_whitespace().collect();
    let named = |count: usize| {
        fields::find(&words[..count].join(" ")).map(|field| (field, words[count..].join(" ")))
    };
    let (field, value) = match (1..=words.len()).rev().find_map(|count| named(count).ok()) {
        Some(found) => found,
        None => named(words.len().saturating_sub(1).max(1).min(words.len()))?,
    };
    if value.is_empty() {
        return Ok(format!("{} {}", state(draft, field), field.about));
    }
    draft.set(field, if value == "none" { "" } else { &value })?;
    let warning = draft.rules().err().map(|reason| format!(" As they stand, {reason}."));
    Ok(state(draft, field) + &warning.unwrap_or_default())
}

fn save(plain: &mut Plain, draft: &RulesDraft, name: &str) -> anyhow::Result<(String, Rules)> {
    let name =
        if name.is_empty() && saved_rules::is_saved(draft.base()) { draft.base() } else { name };
    let mut saved = draft.save(name, false);
    if let Err(SaveError::Taken(name)) = &saved
        && setup::ask(plain, &format!("Replace the rules called {name}?"), "no", parse_switch)
            == Some(true)
    {
        saved = draft.save(name, true);
    }
    anyhow::ensure!(!matches!(saved, Err(SaveError::Taken(_))), "save them under another name");
    Ok(saved?)
}
