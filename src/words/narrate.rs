//! What happened, for the log.

use super::{Line, Tone};
use crate::gods;
use crate::record::{Header, History, Record};
use crate::rules::{Dice, Event, Game, Move, Points, Rules};
use crate::table::{Step, View};
use crate::text::{capital, commas, count, fit};

/// If a keep that makes `held` scored as a whole set, what that set is.
pub(crate) fn whole_set(rules: &Rules, keep: Dice, held: Dice, gain: Points) -> Option<String> {
    (rules.score(keep) != Some(gain)).then(|| match held.faces().next() {
        Some(face) if held != Dice::RUN => format!("six {face}s"),
        _ => "a run".into(),
    })
}

/// "Ann 3,850, Todd 350 (not in)".
pub(crate) fn standings(header: &Header, game: &Game) -> Vec<String> {
    let pad = game.scorepad();
    let marks_matter = game.rules().settings().opening > 0 || game.rules().settings().steal;
    let entry = |(seat, score): (usize, &Points)| {
        let mark = match () {
            () if !pad.is_playing(seat) => " (left)",
            () if marks_matter && !pad.is_in(seat) => " (not in)",
            () => "",
        };
        format!("{} {}{mark}", header.name(seat), commas(*score))
    };
    pad.scores().iter().enumerate().map(entry).collect()
}

/// A game in one line: "round 11: Ann 3,850, Todd 350".
pub(crate) fn game_summary(record: &Record) -> String {
    let game = record.game();
    let mut seats: Vec<usize> = (0..record.header.seats.len()).collect();
    seats.sort_by_key(|seat| {
        (game.winner() != Some(*seat), std::cmp::Reverse(game.scorepad().scores()[*seat]))
    });
    let entry = |seat: &usize| {
        format!(
            "{} {}",
            fit(record.header.name(*seat), 14),
            commas(game.scorepad().scores()[*seat])
        )
    };
    let more =
        if seats.len() > 3 { format!(" and {} more", seats.len() - 3) } else { String::new() };
    format!(
        "round {}: {}{more}",
        commas(game.round()),
        seats.iter().take(3).map(entry).collect::<Vec<_>>().join(", ")
    )
}

/// One or more lines for the step with this index, taken from the table `before`.
pub(crate) fn narrate(header: &Header, before: &View, step: Step, index: usize) -> Vec<Line> {
    let mut events = Vec::new();
    History::again(&mut before.clone(), step, &mut |event| events.push(event));
    let farkled = events
        .iter()
        .any(|event| matches!(event, Event::Farkled { .. } | Event::StealFailed { .. }));
    let stealing = before.game().offer().is_some();
    let mut lines: Vec<Line> = Vec::new();
    // A keep waits here to open the sentence of the roll or the stay that follows it.
    let mut kept = String::new();
    for event in events {
        let name = |seat| header.name(seat);
        let mut say = |tone, text: String| lines.push(Line::new(tone, text));
        match event {
            Event::Kept { seat, dice, held, before, worth } => {
                match whole_set(&header.rules, dice, held, worth - before) {
                    Some(set) => {
                        let (worth, before) = (commas(worth), commas(before));
                        say(
                            Tone::Big,
                            format!(
                                "{} keeps {dice} for {set}: {worth} replaces {before}.",
                                name(seat)
                            ),
                        );
                    }
                    None if stealing => {}
                    None => kept = format!("keeps {dice} and "),
                }
            }
            Event::HotDice { seat, bonus, pot } => {
                let bonus = if bonus > 0 {
                    format!("A bonus of {} makes the pot", commas(bonus))
                } else {
                    "The pot is".into()
                };
                say(
                    Tone::Big,
                    format!(
                        "{} {}has hot dice! {bonus} {}.",
                        name(seat),
                        std::mem::take(&mut kept),
                        commas(pot)
                    ),
                );
            }
            Event::Threw { seat, dice, steal } => {
                if let Some(verdict) = step.verdict {
                    let (word, speech) =
                        (capital(verdict.word()), gods::speak(verdict, farkled, index));
                    say(
                        Tone::Gods,
                        format!(
                            "{} {}prays. {word}: \"{speech}\"",
                            name(seat),
                            std::mem::take(&mut kept)
                        ),
                    );
                }
                let verb = if steal { "tries to steal with" } else { "rolls" };
                say(Tone::Plain, format!("{} {kept}{verb} {dice}.", name(seat)));
            }
            Event::Farkled { pot: 0, .. } => extend(&mut lines, ": farkle."),
            Event::Farkled { pot, .. } => {
                extend(&mut lines, &format!(": farkle. {} lost.", commas(pot)))
            }
            Event::StealFailed { .. } => extend(&mut lines, ": nothing, and the turn is gone."),
            Event::Stayed { seat, pot, score, got_in } => {
                let got_in =
                    if got_in && header.rules.settings().opening > 0 { ", and is in" } else { "" };
                say(
                    Tone::Good,
                    format!(
                        "{} {kept}stays: banks {}, for {}{got_in}.",
                        name(seat),
                        commas(pot),
                        commas(score)
                    ),
                );
            }
            Event::FarkledOut { seat, paid } => {
                let penalty = header.rules.settings().penalty;
                let cost = match paid {
                    0 => format!("has nothing to pay the {} with", commas(penalty)),
                    _ if paid < penalty => {
                        format!("loses {}, and is {} short", commas(paid), commas(penalty - paid))
                    }
                    _ => format!("loses {}", commas(paid)),
                };
                say(Tone::Bad, format!("Farkled out with all six! {} {cost}.", name(seat)));
            }
            Event::Shortfall { seat, before, score } => {
                let verb = if score > before { "gains" } else { "loses" };
                say(
                    Tone::Plain,
                    format!(
                        "{} {verb} {}, for {}.",
                        name(seat),
                        commas(score.abs_diff(before)),
                        commas(score)
                    ),
                );
            }
            Event::Offered { seat, pot, dice } => {
                say(
                    Tone::Plain,
                    format!(
                        "{} may steal {} with {}.",
                        name(seat),
                        commas(pot),
                        count(dice, "die", "dice")
                    ),
                );
            }
            Event::NoOffer { seat, .. } if seat == before.game().seat() => {
                say(
                    Tone::Plain,
                    format!("{} is not in, so there is nothing to steal.", name(seat)),
                );
            }
            Event::NoOffer { seat, .. } => {
                say(Tone::Plain, format!("{} is not in, so cannot steal.", name(seat)))
            }
            Event::Passed { seat, pot } => say(
                Tone::Plain,
                format!("{} passes on {}, and takes an ordinary turn.", name(seat), commas(pot)),
            ),
            Event::Stole { seat, pot, score } => {
                let again = if score < header.rules.settings().target {
                    " A full turn follows."
                } else {
                    ""
                };
                say(
                    Tone::Big,
                    format!("{} STEALS {}, for {}!{again}", name(seat), commas(pot), commas(score)),
                );
            }
            Event::Reset { seat, before } => {
                say(
                    Tone::Big,
                    format!(
                        "RESET! Nobody could steal, so all scores are 0. {} plays next.",
                        name(seat)
                    ),
                );
                let scores: Vec<String> = before
                    .iter()
                    .enumerate()
                    .map(|(seat, score)| format!("{} {}", name(seat), commas(*score)))
                    .collect();
                say(Tone::Plain, format!("The scores were: {}.", scores.join(", ")));
            }
            Event::Forfeited { seat } => say(Tone::Bad, format!("{} forfeits.", name(seat))),
            Event::LastRound { seat, score } => {
                say(
                    Tone::Big,
                    format!(
                        "Last round! Everyone else has one turn to beat {}'s {}.",
                        name(seat),
                        commas(score)
                    ),
                );
            }
            Event::Won { seat, .. }
                if step.mv == Move::Forfeit
                    && before.game().scorepad().others(seat).count() == 1 =>
            {
                say(Tone::Big, format!("{} wins, as the last player left.", name(seat)))
            }
            Event::Won { seat, score } => {
                say(Tone::Big, format!("{} wins with {}!", name(seat), commas(score)))
            }
            Event::Turn { .. } => {}
        }
    }
    lines
}

/// Gives the sentence of a throw a bad ending.
fn extend(lines: &mut [Line], ending: &str) {
    if let Some(line) = lines.last_mut() {
        line.text.pop();
        line.text.push_str(ending);
        line.tone = Tone::Bad;
    }
}
