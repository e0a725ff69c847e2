//! What the Gods say, and what is said of them.

use super::name_cells;
use super::sayings::saying;
use crate::app::cells::fit;
use crate::gods::{Intervention, SetAside, Spell, Verdict};
use crate::league::Favour;
use crate::record::{Moment, Record};
use crate::rules::Points;
use crate::text::{commas, count};

const GODS: &str = include_str!("../../../assets/gods.txt");

const SNATCHED: &str = "SNATCHED";
pub(crate) const SET_ASIDE: &str = "set aside";

/// The Gods' line as they arrive, before the dice have fallen.
pub(crate) fn greeting(moment: &Moment, act: &Intervention) -> &'static str {
    let heading = match (act.prayer, act.spell) {
        (Some(Verdict::Ignored), _) if moment.step.is_under_old_gods => "ignored".into(),
        (Some(Verdict::Ignored), _) => "too many".into(),
        (_, None) => "leaving".into(),
        (Some(_), Some(spell)) => format!("{} prayer", spell.word()),
        (None, Some(spell)) => match act.before {
            None => format!("{} unasked", spell.word()),
            Some(before) if before == spell => format!("{} again", spell.word()),
            Some(_) => format!("{} instead", spell.word()),
        },
    };
    line(&heading, moment)
}

/// Their last word on a throw, once it has fallen.
pub(crate) fn speech(moment: &Moment, act: &Intervention) -> &'static str {
    match (act.overturned(), act.spell) {
        (Some(_), _) if act.gain.is_some() => line("spared", moment),
        (Some(_), _) => line("snatched", moment),
        (None, Some(spell)) if act.gain.is_none() => {
            line(&format!("{} farkle", spell.word()), moment)
        }
        (None, _) => greeting(moment, act),
    }
}

fn line(heading: &str, moment: &Moment) -> &'static str {
    saying(GODS, heading, moment.index).unwrap_or_default()
}

/// "BLESSED".
pub(crate) fn banner(spell: Spell) -> String {
    spell.word().to_uppercase()
}

/// The word to draw in place of one that is too long for large letters.
pub(crate) fn shorter(word: &str) -> &str {
    if word == SNATCHED { "SWIPED" } else { word }
}

/// What a spell does, in a line.
pub(crate) fn meaning(spell: Spell) -> &'static str {
    match spell {
        Spell::Blessed => "The better of two throws stands",
        Spell::Cursed => "The worse of two throws stands",
    }
}

/// The word and the line for a throw that turns over into the one that stands.
pub(crate) fn overturning(act: &Intervention, set_aside: SetAside) -> (&'static str, String) {
    match (act.gain, set_aside.gain) {
        (Some(gain), _) => ("SPARED", format!("The farkle turns into {}", commas(gain))),
        (None, lost) => (SNATCHED, format!("The Gods take the {} back", commas(lost.unwrap_or(0)))),
    }
}

/// How a throw's spell came or went, in a sentence. `kept` is what the player did before any prayer, as in
/// "keeps a 1 and ".
pub(super) fn arrival(name: &str, kept: &str, act: &Intervention) -> String {
    let unasked = match (act.before, act.spell) {
        (Some(_), None) => format!("The Gods leave {name} alone."),
        (None, None) => String::new(),
        (None, Some(spell)) => format!("{name} is {}.", spell.word()),
        (Some(before), Some(spell)) if before == spell => {
            format!("{name} is still {}.", spell.word())
        }
        (Some(_), Some(spell)) => {
            format!("The Gods change their minds: {name} is {}.", spell.word())
        }
    };
    match act.prayer {
        None => unasked,
        Some(Verdict::Ignored) => {
            format!("{name} {kept}prays, and is ignored. {unasked}").trim_end().into()
        }
        Some(verdict) => format!("{name} {kept}prays, and is {}.", verdict.word()),
    }
}

/// "The Gods set aside 2 3 4 6, a farkle."
pub(super) fn other_throw(set_aside: SetAside) -> String {
    format!("The Gods set aside {}, {}.", set_aside.dice, worth(set_aside.gain))
}

/// "a farkle", "worth 250".
fn worth(gain: Option<Points>) -> String {
    gain.map_or("a farkle".into(), |gain| format!("worth {}", commas(gain)))
}

/// What the Gods did, for a turn that is told in one line: "prayed and was cursed". `None` if nothing changed.
pub(super) fn in_brief(act: &Intervention) -> Option<String> {
    let mut parts = Vec::new();
    match act.prayer {
        Some(Verdict::Ignored) => parts.push("prayed in vain".to_owned()),
        Some(_) => parts.push("prayed".to_owned()),
        None => {}
    }
    let answered = act.prayer.and_then(Verdict::spell);
    let spell = answered.or(act.new_spell());
    parts.extend(spell.map(|spell| format!("was {}", spell.word())));
    match act.overturned().map(|set_aside| set_aside.gain) {
        Some(Some(lost)) => parts.push(format!("had {} snatched away", commas(lost))),
        Some(None) if spell.is_some() => parts.push("spared a farkle".into()),
        Some(None) => parts.push("was spared a farkle".into()),
        None => {}
    }
    (!parts.is_empty()).then(|| crate::text::list(&parts, "and"))
}

/// Whom the Gods favoured in a game, and what it came to. `None` for a game without them.
pub(super) fn favour(record: &Record) -> Option<String> {
    let header = &record.header;
    let favours = Favour::of(record)?;
    let name = |favour: &Favour| fit(header.name(favour.seat), name_cells::LISTED);
    let most = favours.iter().max_by_key(|favour| favour.rank())?;
    let least = favours.iter().min_by_key(|favour| favour.rank())?;
    let cost = format!("cost {} {}", name(least), commas(least.points.unsigned_abs()));
    Some(if most.points > 0 {
        let gave = format!("favoured {} by {} points", name(most), commas(most.points));
        if least.points < 0 { format!("{gave}, and {cost}") } else { gave }
    } else if least.points < 0 {
        format!("favoured nobody, and {cost} points")
    } else if most.blessed > most.cursed {
        format!(
            "favoured {}, with {}",
            name(most),
            count(most.blessed, "throw blessed", "throws blessed")
        )
    } else {
        "favoured nobody".into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::words::sayings::sayings;

    #[test]
    fn every_occasion_has_several_lines_that_fit_the_smallest_table() {
        let mut headings =
            ["spared", "snatched", "leaving", "ignored", "too many"].map(String::from).to_vec();
        for spell in Spell::ALL {
            let occasions = ["unasked", "prayer", "instead", "again", "farkle"];
            headings.extend(occasions.map(|occasion| format!("{} {occasion}", spell.word())));
        }
        for heading in headings {
            let lines = sayings(GODS, &heading);
            assert!(lines.len() >= 6, "{heading}");
            for line in lines {
                assert!(line.is_ascii() && line.len() <= 36, "{line}");
            }
        }
    }
}
