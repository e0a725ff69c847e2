//! Every throw, for the full log.

use super::deeds::headlines;
use super::{Line, Prayer, Tone, dice, keep, whole_set};
use crate::record::Header;
use crate::rules::Event;
use crate::session::Moment;
use crate::text::commas;

/// One or more lines for a moment.
pub(crate) fn narrate(header: &Header, moment: &Moment) -> Vec<Line> {
    let (rules, name) = (&header.rules, header.name(moment.seat()));
    let mut lines: Vec<Line> = Vec::new();
    // A keep waits here to open the sentence of the roll or the stay that follows it.
    let mut kept = String::new();
    for event in &moment.events {
        let mut say = |tone, text: String| lines.push(Line::new(tone, text));
        match *event {
            Event::Kept { dice, held, before, worth, .. } => {
                match whole_set(rules, dice, held, worth - before) {
                    Some(set) => say(
                        Tone::Big,
                        format!(
                            "{name} completes {set}: {} replaces {}.",
                            commas(worth),
                            commas(before)
                        ),
                    ),
                    None => kept = format!("keeps {} and ", keep(rules, dice)),
                }
            }
            Event::HotDice { bonus, pot, .. } => {
                let bonus = if bonus > 0 {
                    format!("A bonus of {} makes the pot", commas(bonus))
                } else {
                    "The pot is".into()
                };
                say(
                    Tone::Big,
                    format!(
                        "{name} {}has hot dice! {bonus} {}.",
                        std::mem::take(&mut kept),
                        commas(pot)
                    ),
                );
            }
            Event::Threw { dice, steal, .. } => {
                let prayer = Prayer::of(header, moment);
                if let Some(Prayer { verdict, speech, .. }) = &prayer {
                    say(
                        Tone::Gods,
                        format!(
                            "{name} {}prays. {verdict}: \"{speech}\"",
                            std::mem::take(&mut kept)
                        ),
                    );
                }
                let (verb, failure) = if steal {
                    ("tries to steal with", ": nothing, and the turn is gone")
                } else {
                    ("rolls", ": farkle")
                };
                let (tone, ending) =
                    if moment.farkled() { (Tone::Bad, failure) } else { (Tone::Plain, "") };
                say(tone, format!("{name} {kept}{verb} {dice}{ending}."));
                lines.extend(
                    prayer
                        .and_then(|prayer| prayer.other_throw())
                        .map(|text| Line::new(Tone::Gods, text)),
                );
            }
            Event::Farkled { pot: pot @ 1.., .. } => {
                say(Tone::Bad, format!("The pot of {} is lost.", commas(pot)))
            }
            Event::Stayed { pot, score, got_in, .. } => {
                let got_in = if got_in && rules.settings().opening > 0 {
                    format!(" {name} is in.")
                } else {
                    String::new()
                };
                say(
                    Tone::Good,
                    format!(
                        "{name} {kept}stays: banks {}, and has {}.{got_in}",
                        commas(pot),
                        commas(score)
                    ),
                );
            }
            Event::FarkledOut { paid, .. } => {
                let penalty = rules.settings().penalty;
                let cost = match paid {
                    0 => format!("has nothing to pay the {} with", commas(penalty)),
                    _ if paid < penalty => {
                        format!("loses {}, and is {} short", commas(paid), commas(penalty - paid))
                    }
                    _ => format!("loses {}", commas(paid)),
                };
                say(Tone::Bad, format!("Farkled out with all six! {name} {cost}."));
            }
            Event::Shortfall { seat, before, score } => {
                let verb = if score > before { "gains" } else { "loses" };
                say(
                    Tone::Plain,
                    format!(
                        "{} {verb} {}, and has {}.",
                        header.name(seat),
                        commas(score.abs_diff(before)),
                        commas(score)
                    ),
                );
            }
            Event::Offered { seat, pot, dice: count } => {
                say(
                    Tone::Plain,
                    format!(
                        "{} may steal {} with {}.",
                        header.name(seat),
                        commas(pot),
                        dice(count)
                    ),
                );
            }
            Event::NoOffer { seat, .. } => {
                say(Tone::Plain, format!("{} is not in, so there is no steal.", header.name(seat)))
            }
            Event::Passed { pot, .. } => say(
                Tone::Plain,
                format!("{name} passes on {}, and takes an ordinary turn.", commas(pot)),
            ),
            Event::Stole { pot, score, .. } => {
                let again = if moment.ends_turn() { "" } else { " A full turn follows." };
                say(
                    Tone::Big,
                    format!("{name} STEALS {}, and has {}!{again}", commas(pot), commas(score)),
                );
            }
            Event::Forfeited { .. } => say(Tone::Bad, format!("{name} forfeits.")),
            _ => {}
        }
    }
    lines.extend(headlines(header, moment));
    lines
}
