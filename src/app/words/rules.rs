//! A rule set in plain words.

use itertools::Itertools;

use crate::app::document::{Document, Part};
use crate::rules::{Alike, DiceCount, Points, Rules, Settings, Shortfall};
use crate::text::{capital, commas, count, list};

/// The rules' name, the target and how the game ends, in a few words.
pub(crate) fn summary(rules: &Rules) -> String {
    summary_as(crate::house::name(rules), rules)
}

/// Like [`summary`], but calls the rules `name`.
pub(crate) fn summary_as(name: &str, rules: &Rules) -> String {
    let s = rules.settings();
    let end = match (s.equal_turns, s.last_round_repeats) {
        (true, true) => "then equal turns, and more if the lead changes",
        (true, false) => "then equal turns",
        (false, true) => "then a last round that repeats",
        (false, false) if s.last_round => "then a last round",
        (false, false) => "no last round",
    };
    let target = if s.exact_finish { "exactly " } else { "" }.to_owned() + &commas(s.target);
    match name {
        "original" => format!("first to {target}, {end}"),
        name => format!("{name} rules: first to {target}, {end}"),
    }
}

/// The rules in full, and the Gods' too if `gods` is true.
pub(crate) fn explain(rules: &Rules, gods: bool) -> Document {
    let mut document = explain_scoring(rules);
    document.extend(explain_play(rules, gods).0);
    document
}

/// What the dice score.
pub(crate) fn explain_scoring(rules: &Rules) -> Document {
    let mut document = Document::default();
    document.section("Scoring", scoring(rules.settings()));
    document
}

/// All the rules but what the dice score.
pub(crate) fn explain_play(rules: &Rules, gods: bool) -> Document {
    let s = rules.settings();
    let mut document = Document::default();
    let sections = [
        ("A turn", turn(s)),
        ("Farkling out", penalty(s)),
        ("Three farkles", three_farkles(s)),
        ("Carrying on", piggyback(s)),
        ("Stealing", steal(s)),
        ("The end", end(s)),
        ("The Farkle Gods", if gods { the_gods() } else { Vec::new() }),
    ];
    for (heading, items) in sections {
        document.section(heading, items.into_iter().map(Part::Item));
    }
    document
}

fn the_gods() -> Vec<String> {
    [
        "Before any throw, a steal's too, the Gods may bless it or curse it. Two throws are then made. Under a blessing the one that could add more to the pot stands, and under a curse the other.",
        "Unasked, they bless 1 throw in 24 and curse 1 in 24. They have no favourites, so such a throw has the odds of fair dice.",
        "A blessing or a curse is a spell, which can last until the turn ends. Before each later throw it holds 4 times in 6, lifts 1 time in 6, and turns into its opposite 1 time in 6. A steal is a turn of its own.",
        "You may pray in place of a throw, three times in a game. They bless 3 prayers in 4 and curse the rest, whatever spell you were under. A fourth prayer is ignored, and a reset gives none back.",
    ]
    .map(String::from)
    .into()
}

fn scoring(s: &Settings) -> Vec<Part> {
    let by_face = |value: &dyn Fn(u8) -> Points| {
        let values = [1, 2, 3, 4, 5, 6].map(value);
        let step = values[1] / 2;
        match values {
            _ if values.iter().all(|v| *v == values[0]) => commas(values[0]),
            _ if (2..=6).all(|face| values[face - 1] == step * face as Points) => {
                format!("{} x face; 1s {}", commas(step), commas(values[0]))
            }
            _ => (1..).zip(values).map(|(face, v)| format!("{face}s {}", commas(v))).join("; "),
        }
    };
    let alike = |rule: Alike, count: usize| by_face(&|face| s.alike(rule, face, count));
    // Five dice make no combination of six.
    let of_six = |points: String| if s.dice == 6 { points } else { "0".into() };
    let rows = [
        ("a 1", commas(s.one)),
        ("a 5", commas(s.five)),
        ("three alike in one throw", by_face(&|face| s.triples[usize::from(face - 1)])),
        ("four alike in one throw", alike(s.four_of_a_kind, 4)),
        ("five alike in one throw", alike(s.five_of_a_kind, 5)),
        ("six alike in one throw", of_six(alike(s.six_of_a_kind, 6))),
        ("six alike over several throws", of_six(alike(s.six_across_throws, 6))),
        (
            if s.run_across_throws {
                "a run, 1 to 6, in any throws"
            } else {
                "a run, 1 to 6, in one throw"
            },
            of_six(commas(s.run)),
        ),
        ("a low run, 1 to 5, in one throw", commas(s.low_run)),
        ("a high run, 2 to 6, in one throw", commas(s.high_run)),
        ("three pairs in one throw", of_six(commas(s.three_pairs))),
        ("two triples in one throw", of_six(commas(s.two_triples))),
        ("four and a pair in one throw", of_six(commas(s.four_and_pair))),
        ("a triple and a pair in one throw", by_face(&|face| s.full_house_of(face))),
        ("a whole throw with no score", commas(s.no_score)),
    ];
    let rows = rows.into_iter().filter(|row| row.1 != "0");
    let table = Part::Terms(rows.map(|(what, points)| (what.into(), points)).collect());
    let mut lines = vec!["Every die kept must score, and each throw's keep is counted by itself, at its best. (Ruling)".into()];
    let mut whole = Vec::new();
    if s.run > 0 && s.run_across_throws {
        whole.push("a run");
    }
    if s.six_across_throws != Alike::Off {
        whole.push("six alike");
    }
    if !whole.is_empty() && s.dice == 6 {
        lines.push(format!(
            "Over several throws, {} replaces what the held dice had scored. (Ruling)",
            list(&whole, "or")
        ));
    }
    [table].into_iter().chain(lines.into_iter().map(Part::Item)).collect()
}

fn turn(s: &Settings) -> Vec<String> {
    let keep = if s.keep_all { "all that score" } else { "one or more that score" };
    let mut lines = vec![
        format!(
            "Throw {} dice and keep {keep}. Then throw the rest, or stay and bank the pot.",
            s.all_dice()
        ),
        "A throw with nothing to keep is a farkle: the turn ends and banks nothing.".into(),
    ];
    if s.dice_to_stay > 1 {
        let again = if s.dice_count == DiceCount::Set {
            "The count starts again after hot dice. (Ruling)"
        } else {
            "Once a turn is enough."
        };
        lines.push(format!(
            "To stay, {} must be held. {again}",
            count(s.dice_to_stay, "die", "dice")
        ));
    }
    if s.min_stay > 0 {
        lines.push(format!("Every stay takes a pot of {} or more.", commas(s.min_stay)));
    }
    if s.opening > s.min_stay {
        lines.push(format!(
            "Your first stay takes a pot of {} or more, and puts you in.",
            commas(s.opening)
        ));
    }
    let bonus = match (s.bonus, s.bonus_growth) {
        (0, _) => String::new(),
        (bonus, 1) => {
            format!(" Going on adds {} to the pot, at risk with the rest.", commas(bonus))
        }
        _ => {
            let first = commas(s.bonus_after(0));
            let second = commas(s.bonus_after(1));
            let third = commas(s.bonus_after(2));
            format!(
                " Going on adds {first} to the pot, then {second}, {third} and so on, at risk with the rest."
            )
        }
    };
    let all = s.all_dice();
    let may = if s.hot_dice_must_roll { "may not stay, even to win, and must" } else { "may" };
    lines.push(format!("{} held are hot dice: you {may} throw {all} again.{bonus}", capital(all)));
    lines
}

fn penalty(s: &Settings) -> Vec<String> {
    if s.penalty == 0 {
        return Vec::new();
    }
    let share = format!("{} at a time from the next seat on", commas(s.shortfall_share));
    let lowest = commas(s.lowest_score);
    vec![
        format!(
            "A farkle with {} dice costs {} banked points{}.",
            s.all_dice(),
            commas(s.penalty),
            if s.steal { ", on a steal too" } else { "" }
        ),
        match s.shortfall {
            Shortfall::Gain => format!(
                "If you cannot pay it all you drop to {lowest}, and the others gain the shortfall, {share}. It puts nobody in or out. (Ruling)"
            ),
            Shortfall::Lose => format!(
                "If you cannot pay it all you drop to {lowest}, and the others lose the shortfall, {share}, none falling below that."
            ),
            Shortfall::Forgiven => format!("If you cannot pay it all you drop to {lowest}."),
        },
    ]
}

fn three_farkles(s: &Settings) -> Vec<String> {
    if s.three_farkles == 0 {
        return Vec::new();
    }
    let cost = commas(s.three_farkles);
    let lowest = commas(s.lowest_score);
    let resets = match (s.steal, s.reset) {
        (true, true) => " A reset starts it again too, and a failed steal does not count.",
        (true, false) => " A failed steal does not count.",
        (false, _) => "",
    };
    vec![
        format!(
            "Your third farkle in a row costs {cost} banked points, though no score falls below {lowest}."
        ),
        format!("The count starts again after that, and when you bank.{resets}"),
    ]
}

fn piggyback(s: &Settings) -> Vec<String> {
    if !s.piggyback {
        return Vec::new();
    }
    let is_in = if s.being_in_matters() { ", if in," } else { "" };
    vec![
        format!(
            "After a stay the next player{is_in} may throw the dice that were left, with that pot as their own, in place of a fresh turn. After hot dice, that is all of them."
        ),
        "The turn goes on from there as any other does. The stayer keeps their points.".into(),
    ]
}

fn steal(s: &Settings) -> Vec<String> {
    if !s.steal {
        return Vec::new();
    }
    let marks =
        if s.reset_leaves_in { "Players who were in stay in." } else { "Nobody is in. (Ruling)" };
    vec![
        "When a player who is in farkles, the next player, if in, is offered the pot and the dice that farkled.".into(),
        "The thief has one throw. If anything scores, the thief banks the pot with it, then takes a full turn. (Ruling)".into(),
        "If nothing does, the thief's turn is gone and the offer moves on. A pass, or a player who is not in, ends it. (Ruling)".into(),
        if s.reset {
            format!("If every other player tries and fails, that is a reset: ALL scores become 0. {marks}")
        } else {
            "If every other player tries and fails, the pot dies.".into()
        },
    ]
}

fn end(s: &Settings) -> Vec<String> {
    let mut barred = Vec::new();
    if s.steal {
        barred.push("steals");
    }
    if s.piggyback {
        barred.push("carrying on");
    }
    let barred = list(&barred, "or");
    let target = commas(s.target);
    let without = if barred.is_empty() { barred } else { format!("with no {barred}, ") };
    let mut lines = vec![if s.equal_turns {
        format!(
            "Once someone banks {target}, the round is played to its last seat, {without}and the highest score wins. A tie does not beat the leader."
        )
    } else if s.has_last_round() {
        format!(
            "Once someone banks {target}, each other player has one more turn, {without}and must beat the best score, not tie it."
        )
    } else {
        format!(
            "The first banked score to reach {target} wins at once. There is no last round. (Ruling)"
        )
    }];
    if s.last_round_repeats {
        lines.push("Whenever the leader is beaten, everyone else gets another turn.".into());
    }
    if s.exact_finish {
        lines.push(format!("{target} must be hit exactly. No keep may pass it, and a throw with no other keep is a farkle that is offered to nobody."));
        if s.dice_to_stay > 1 || s.least_stay(false) > 0 {
            lines.push("A stay that hits it needs no least pot or count of dice.".into());
        }
    }
    let starts = (1..).zip(&s.head_start).filter(|(_, start)| **start > 0);
    lines.extend(starts.map(|(seat, start)| format!("Seat {seat} starts on {}.", commas(*start))));
    lines.push("A player may forfeit on their turn. The last one left wins.".into());
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_explanation_speaks_of_no_steal_or_reset_that_the_rules_lack() {
        let explained = |file: &str| {
            let rules = crate::house::file::parse("file", file.as_bytes()).unwrap();
            super::explain(&rules, false).printed().join(" ")
        };
        assert!(!explained("three_farkles = 500\nreset = false").contains("A reset starts"));
        assert!(!explained("steal = false").contains("on a steal too"));
    }
}
