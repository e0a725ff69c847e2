//! Every throw, for the full log.

use super::turn_summary::headlines;
use super::{Line, Tone, gods, keep, whole_set};
use crate::record::{Header, Moment};
use crate::rules::{Event, Points};
use crate::text::commas;

/// One or more lines for a moment.
pub(crate) fn narrate(latest: &Header, moment: &Moment) -> Vec<Line> {
    let header = &*latest.as_of(moment.index);
    let rules = &header.rules;
    let name = header.name(moment.seat());
    let mut lines: Vec<Line> = Vec::new();
    // Holds "keeps ... and ", to be put into the sentence for the roll or the stay that follows.
    let mut kept = String::new();
    let score = commas(moment.after.game().scorepad().score(moment.seat()));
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
            Event::Carried { pot, .. } => kept = format!("carries {} on and ", commas(pot)),
            Event::Overshot { .. } => say(Tone::Bad, "Every keep would pass the target.".into()),
            Event::Threw { dice, steal, .. } => {
                let act = moment.intervention(header);
                if let Some(act) = &act {
                    let before_prayer = if act.prayer.is_some() {
                        std::mem::take(&mut kept)
                    } else {
                        String::new()
                    };
                    let arrival = gods::arrival(name, &before_prayer, act);
                    // A spell that only goes on has no line of its own.
                    if act.prayer.is_some() || act.spell != act.before {
                        say(Tone::Gods, format!("{arrival} \"{}\"", gods::greeting(moment, act)));
                    } else {
                        say(Tone::Gods, arrival);
                    }
                }
                let (verb, failure) = if steal {
                    ("tries to steal with", ": nothing, and the turn is gone")
                } else {
                    ("rolls", ": farkle")
                };
                let (tone, ending) =
                    if moment.farkled() { (Tone::Bad, failure) } else { (Tone::Plain, "") };
                say(tone, format!("{name} {kept}{verb} {dice}{ending}."));
                if let Some(act) = &act
                    && let Some(set_aside) = act.set_aside
                {
                    let mut words = gods::other_throw(set_aside);
                    if act.overturned().is_some() {
                        words += &format!(" \"{}\"", gods::speech(moment, act));
                    }
                    say(Tone::Gods, words);
                }
            }
            Event::Farkled { .. } if moment.step.is_written() && header.is_scorepad() => {
                say(Tone::Bad, format!("{name} farkles."));
            }
            Event::Farkled { .. } if moment.step.is_written() => {
                say(Tone::Bad, format!("{name} writes down a farkle."));
            }
            Event::Farkled { pot: pot @ 1.., .. } => {
                say(Tone::Bad, format!("The pot of {} is lost.", commas(pot)));
            }
            Event::Stayed { pot, got_in, .. } => {
                let got_in = if got_in && rules.settings().has_opening() {
                    format!(" {name} is in.")
                } else {
                    String::new()
                };
                let stays = if !moment.step.is_written() {
                    "stays: "
                } else if header.is_scorepad() {
                    ""
                } else {
                    "writes down a turn: "
                };
                say(
                    Tone::Good,
                    format!("{name} {kept}{stays}banks {}, and has {score}.{got_in}", commas(pot)),
                );
            }
            Event::FarkledOut { paid, .. } => {
                let cost = paying(paid, rules.settings().penalty);
                say(
                    Tone::Bad,
                    format!("Farkled out with {}! {name} {cost}.", rules.settings().all_dice()),
                );
            }
            Event::ThirdFarkle { paid, .. } => {
                let cost = paying(paid, rules.settings().three_farkles);
                say(Tone::Bad, format!("A third farkle in a row! {name} {cost}."));
            }
            Event::Shortfall { seat, change, .. } => {
                let score = moment.before.game().scorepad().score(seat) + change;
                let verb = if change > 0 { "gains" } else { "loses" };
                say(
                    Tone::Plain,
                    format!(
                        "{} {verb} {}, and has {}.",
                        header.name(seat),
                        commas(change.abs()),
                        commas(score)
                    ),
                );
            }
            Event::Offered { seat, pot, dice: count } => {
                say(Tone::Plain, super::turn_summary::may_steal(header.name(seat), pot, count));
            }
            Event::NoOffer { seat, .. } => {
                say(Tone::Plain, format!("{} is not in, so there is no steal.", header.name(seat)));
            }
            Event::Passed { pot, .. } => say(
                Tone::Plain,
                format!("{name} passes on {}, and takes an ordinary turn.", commas(pot)),
            ),
            Event::Stole { pot, .. } => {
                let again = if moment.ends_turn() { "" } else { " A full turn follows." };
                say(Tone::Big, format!("{name} STEALS {}, and has {score}!{again}", commas(pot)));
            }
            Event::Forfeited { .. } => say(Tone::Bad, format!("{name} forfeits.")),
            // A farkle is told with its throw.
            Event::Turn { .. } | Event::Farkled { .. } | Event::StealFailed { .. } => {}
            // These are among the headlines.
            Event::Reset { .. }
            | Event::Corrected { .. }
            | Event::Amended { .. }
            | Event::Joined { .. }
            | Event::SatOut { .. }
            | Event::SatIn { .. }
            | Event::Replaced { .. }
            | Event::Removed { .. }
            | Event::LastRound { .. }
            | Event::Ended { .. }
            | Event::Won { .. } => {}
        }
    }
    lines.extend(headlines(latest, moment));
    lines
}

fn paying(paid: Points, cost: Points) -> String {
    match paid {
        0 => format!("has nothing to pay the {} with", commas(cost)),
        _ if paid < cost => format!("loses {}, and is {} short", commas(paid), commas(cost - paid)),
        _ => format!("loses {}", commas(paid)),
    }
}
