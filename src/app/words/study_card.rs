//! The card of rules of thumb, as at most five numbered rules.

use super::dice;
use crate::ai::{CardResult, NEVER, StudyCard};
use crate::app::document::{Document, Part};
use crate::coach::FittedCard;
use crate::rules::{Points, Rules, Settings};
use crate::text::commas;

pub(crate) fn title(rules: &Rules) -> String {
    format!("Rules of thumb ({})", super::rules::summary(rules))
}

pub(crate) fn document(fitted: &FittedCard) -> Document {
    let numbered = (1..).zip(sentences(fitted.rules.settings(), &fitted.card));
    let lines = numbered.map(|(number, sentence)| Part::Paragraph(format!("{number}. {sentence}")));
    lines.chain([Part::Gap, Part::Paragraph(score(fitted.result))]).collect()
}

fn sentences(rules: &Settings, card: &StudyCard) -> Vec<String> {
    let single = single(rules, card);
    let stay = staying(card, single.is_some());
    let behind = behind(card, single.is_some());
    let all = [single, Some(stay), behind, Some(finishing(rules, card)), taking(rules, card)];
    all.into_iter().flatten().collect()
}

fn score(mark: Option<CardResult>) -> String {
    mark.map_or("Games under these rules are too long to score the card.".into(), |mark| {
        format!(
            "The AI student plays by this card alone, and wins {}{:.0}% of games against {}.",
            if mark.exact { "" } else { "an estimated " },
            mark.wins * 100.0,
            if mark.exact { "todd's perfect play" } else { "todd" },
        )
    })
}

/// "four dice or more".
fn at_least(rules: &Settings, least: Points) -> String {
    match least as usize {
        ..=1 => "any number of dice".into(),
        all if all == rules.dice => dice(all),
        least => format!("{} or more", dice(least)),
    }
}

fn single(rules: &Settings, card: &StudyCard) -> Option<String> {
    let unless = match card.single_until {
        NEVER => "you have hot dice".into(),
        pot => format!("they make a pot of {} or more, or hot dice", commas(pot)),
    };
    card.has_single().then(|| {
        format!(
            "After you throw {}, keep only one die (a 1, or else a 5) and roll the rest. But keep all that score if {unless}.",
            at_least(rules, card.single_dice)
        )
    })
}

/// "stay once the pot is 250".
fn stay_on(pot: Points) -> String {
    match pot {
        0 => "stay as soon as the rules let you".into(),
        NEVER => "never stay short of a win".into(),
        pot => format!("stay once the pot is {} or more", commas(pot)),
    }
}

fn staying(card: &StudyCard, has_single: bool) -> String {
    let hot = match card.stay_hot {
        NEVER => "always roll again".into(),
        0 => "stay".into(),
        pot => format!("roll again unless the pot is {} or more", commas(pot)),
    };
    let keep = if has_single { "At any other time, keep" } else { "Keep" };
    format!("{keep} all the dice that score, and {}. With hot dice, {hot}.", stay_on(card.stay))
}

fn behind(card: &StudyCard, has_single: bool) -> Option<String> {
    let when = match card.behind {
        NEVER => return None,
        0 => "When you are behind".into(),
        gap => format!("When you are {} or more behind", commas(gap)),
    };
    Some(match (card.pot_behind, has_single) {
        (pot, false) => format!("{when}, {}.", stay_on(pot)),
        (0, true) => format!("{when}, skip rule 1, and {}.", stay_on(0)),
        (NEVER, true) => {
            format!("{when}, follow rule 1 however large the pot, and {}.", stay_on(NEVER))
        }
        (pot, true) => {
            format!(
                "{when}, aim for a pot of {}. Below that, follow rule 1, and do not stay.",
                commas(pot)
            )
        }
    })
}

fn finishing(rules: &Settings, card: &StudyCard) -> String {
    let roll = if rules.has_last_round() {
        "keep rolling until you reach the target and lead"
    } else {
        "keep rolling until you can win"
    };
    let more = match card.threat {
        0 if rules.has_last_round() => " In a last round, keep rolling until you lead.".into(),
        0 => String::new(),
        NEVER => format!(" Whatever the scores, {roll}."),
        near => format!(" If a rival is within {} of the target, {roll}.", commas(near)),
    };
    format!("If staying wins the game, stay.{more}")
}

fn taking(rules: &Settings, card: &StudyCard) -> Option<String> {
    let mut sentences = Vec::new();
    if rules.steal {
        sentences.extend(stealing(rules, card));
    }
    if rules.piggyback {
        sentences.push(match (card.carry_pot, card.carry_dice) {
            (NEVER, _) | (_, NEVER) => "Never carry a pot on.".into(),
            (0, least) => {
                format!("Carry a pot on if it leaves you {} to throw.", at_least(rules, least))
            }
            (pot, least) => format!(
                "Carry on a pot of {} or more if it leaves you {} to throw.",
                commas(pot),
                at_least(rules, least)
            ),
        });
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn stealing(rules: &Settings, card: &StudyCard) -> Vec<String> {
    let steal = |least: Points, when: &str| match least {
        NEVER => None,
        1 => Some(format!("When you are {when}, always try to steal.")),
        least => Some(format!(
            "When you are {when}, try to steal only with {} to throw.",
            at_least(rules, least)
        )),
    };
    let ahead = match card.ahead {
        0 => None,
        NEVER => steal(card.steal_ahead, "level or ahead"),
        lead => steal(card.steal_ahead, &format!("level or less than {} ahead", commas(lead))),
    };
    let mut sentences: Vec<String> =
        steal(card.steal_behind, "behind").into_iter().chain(ahead).collect();
    sentences
        .push(if sentences.is_empty() { "Never try to steal." } else { "Otherwise pass." }.into());
    sentences
}
