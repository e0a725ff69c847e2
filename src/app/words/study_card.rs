//! The card of rules of thumb, in at most five sentences.

use super::dice;
use crate::ai::{CardResult, NEVER, StudyCard};
use crate::app::document::{Document, Part};
use crate::coach::FittedCard;
use crate::rules::{Points, Rules, Settings};
use crate::text::{capital, commas};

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
    all.into_iter().flatten().map(|sentence| capital(&sentence) + ".").collect()
}

fn score(mark: Option<CardResult>) -> String {
    mark.map_or("Games under these rules are too long to score the card.".into(), |mark| {
        format!(
            "By this card alone, the AI student wins {}{:.0}% against {}.",
            if mark.exact { "" } else { "an estimated " },
            mark.wins * 100.0,
            if mark.exact { "todd's perfect play" } else { "todd" },
        )
    })
}

/// "with four dice or more".
fn with_at_least(rules: &Settings, least: Points) -> String {
    match least as usize {
        ..=1 => "with any dice".into(),
        all if all == rules.dice => format!("with {}", dice(all)),
        least => format!("with {} or more", dice(least)),
    }
}

fn single(rules: &Settings, card: &StudyCard) -> Option<String> {
    let unless = match card.single_until {
        NEVER => "you have hot dice".into(),
        pot => format!("the pot can reach {} or you have hot dice", commas(pot)),
    };
    card.has_single().then(|| {
        let dice = with_at_least(rules, card.single_dice);
        format!("{dice}, keep just one 1 or else one 5 and roll, unless {unless}")
    })
}

/// "stay on 250".
fn stay_on(pot: Points) -> String {
    match pot {
        0 => "stay as soon as you may".into(),
        NEVER => "roll on".into(),
        pot => format!("stay on {}", commas(pot)),
    }
}

fn staying(card: &StudyCard, has_single: bool) -> String {
    let hot = match card.stay_hot {
        NEVER => "but always roll hot dice".into(),
        0 => "and bank hot dice".into(),
        pot => format!("but roll hot dice until the pot is {}", commas(pot)),
    };
    let otherwise = if has_single { "otherwise " } else { "" };
    format!("{otherwise}keep all that score and {}, {hot}", stay_on(card.stay))
}

fn behind(card: &StudyCard, has_single: bool) -> Option<String> {
    let when = match card.behind {
        NEVER => return None,
        0 => "when behind".into(),
        gap => format!("when {} behind", commas(gap)),
    };
    Some(match (card.pot_behind, has_single) {
        (pot, false) => format!("{when}, {}", stay_on(pot)),
        (0, true) => format!("{when}, keep all that score and {}", stay_on(0)),
        (NEVER, true) => format!("{when}, keep just one die however large the pot, and roll on"),
        (pot, true) => {
            format!("{when}, wait for a pot of {} before you keep more or stay", commas(pot))
        }
    })
}

fn finishing(rules: &Settings, card: &StudyCard) -> String {
    let roll = if rules.has_last_round() {
        "roll until you reach the target and lead"
    } else {
        "roll until you win"
    };
    match card.threat {
        0 if rules.has_last_round() => {
            "take any win, and in a last round roll until you lead".into()
        }
        0 => "take any win".into(),
        NEVER => format!("whatever the scores, {roll}"),
        near => {
            format!("take any win, and once a rival is within {} of the end, {roll}", commas(near))
        }
    }
}

fn taking(rules: &Settings, card: &StudyCard) -> Option<String> {
    let steal = |least: Points, when: String| match least {
        NEVER => None,
        1 => Some(format!("steal {when}")),
        least => Some(format!("{when}, steal {}", with_at_least(rules, least))),
    };
    let ahead = match card.ahead {
        0 => None,
        NEVER => steal(card.steal_ahead, "when level or ahead".into()),
        lead => steal(card.steal_ahead, format!("when less than {} ahead", commas(lead))),
    };
    let steals: Vec<String> =
        steal(card.steal_behind, "when behind".into()).into_iter().chain(ahead).collect();
    let steals = if steals.is_empty() { "never steal".into() } else { steals.join("; ") };
    let carries = match (card.carry_pot, card.carry_dice) {
        (NEVER, _) | (_, NEVER) => "never carry a pot on".into(),
        (0, least) => format!("carry any pot on {}", with_at_least(rules, least)),
        (pot, least) => {
            format!("carry on a pot of {} {}", commas(pot), with_at_least(rules, least))
        }
    };
    let mut parts = Vec::new();
    if rules.steal {
        parts.push(steals);
    }
    if rules.piggyback {
        parts.push(carries);
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}
