//! A review's first screen: who won and why, one player's grade, and the one thing for them to change.

use super::coaching::{DECIDED_UNSEEN, assisted, chance, cost, fix, habit, letter, times};
use super::{describe, dice, reason};
use crate::app::document::Part;
use crate::coach::{Cause, GradedMove, Habit, Mistake, Performance, Review};
use crate::record::Record;
use crate::rules::{Game, Move, Seat};
use crate::text::{capital, commas, percent};

/// The review as it concerns one of `Header::participants`.
pub(crate) struct PupilReport {
    pub participant: usize,
    pub name: String,
    /// The habit that it says to change.
    pub habit: Option<Habit>,
    pub parts: Vec<Part>,
}

/// Who won, and why. A person who is the only one at the table is "you".
pub(crate) fn outcome(record: &Record, review: &Review) -> Part {
    let header = &record.header;
    let pad = record.game().scorepad();
    let estimated = if review.exact { "" } else { " The chances here are estimates." };
    let Some(winner) = review.winner else {
        return Part::Paragraph(format!("The game is not over.{estimated}"));
    };
    let rest = header.all_seats().filter(|seat| *seat != winner);
    let second = rest.max_by_key(|seat| pad.score(*seat)).unwrap_or(Seat::FIRST);
    let name = |seat| header.name(seat);
    let score = |seat| commas(pad.score(seat));
    let own = match review.pupils(record)[..] {
        [only] if only < header.seats.len() && header.is_person(Seat::new(only)) => {
            Some(Seat::new(only))
        }
        _ => None,
    };
    let result = match own {
        Some(own) if own == winner => {
            format!("You beat {}, {} to {}.", name(second), score(own), score(second))
        }
        Some(own) => format!("You lost to {}, {} to {}.", name(winner), score(own), score(winner)),
        None => format!(
            "{} beat {}, {} to {}.",
            name(winner),
            name(second),
            score(winner),
            score(second)
        ),
    };
    let why = match review.decided_by() {
        Some(Cause::Play) => "The play decided it",
        Some(Cause::Gods) => "The Gods decided it",
        Some(Cause::Unseen) => DECIDED_UNSEEN,
        Some(Cause::Dice) | None => "The dice decided it",
    };
    Part::Paragraph(format!("{result} {why}.{estimated}"))
}

/// One for each of [`Review::pupils`].
pub(crate) fn summaries(record: &Record, review: &Review) -> Vec<PupilReport> {
    let participants = record.header.participants();
    let pupils = review.pupils(record);
    let summary = |&participant: &usize| {
        let name = &participants[participant].1.occupant.name;
        let performance = &review.performances[participant];
        let whose = if pupils.len() == 1 { "Your".into() } else { format!("{name}, your") };
        let mut parts = vec![Part::Paragraph(format!("{whose} play: {}", play(performance)))];
        parts.extend(assisted(performance).map(|words| Part::Paragraph(words + ".")));
        let worst = review.worst_mistake(participant);
        match worst {
            Some(worst) => parts.extend(thing_to_change(record, review, worst)),
            None if performance.decisions > 0 => parts.extend([
                Part::Gap,
                Part::Paragraph("There is nothing to change: no move was a mistake.".into()),
            ]),
            None => {}
        }
        PupilReport {
            participant,
            name: name.clone(),
            habit: worst.map(|worst| worst.graded.habit),
            parts,
        }
    };
    pupils.iter().map(summary).collect()
}

fn play(performance: &Performance) -> String {
    let grade = match (letter(performance), performance.decisions) {
        (Some(letter), _) => letter,
        (None, 0) => return "no grade, since no decision of your own was seen.".into(),
        (None, few) => format!("no grade, since that takes ten decisions and you had {few}"),
    };
    let given = match performance.total_cost() {
        0.0 => "Your choices cost you nothing".into(),
        given @ 0.5.. => format!(
            "Added up, the chances that your choices gave away come to {}",
            cost(given, false)
        ),
        given => format!(
            "Your choices cost you {} of your chance to win",
            cost(given, performance.estimated == 0)
        ),
    };
    format!("{grade}. {given}.")
}

fn thing_to_change(record: &Record, review: &Review, worst: &Mistake) -> [Part; 4] {
    let view = record.history.view_at(worst.step);
    let graded = &worst.graded;
    let game = view.game();
    let (count, sum) = review.tally(worst.participant, graded.habit);
    let (played, best) = whole_chances(graded);
    [
        Part::Heading(format!("The one thing to change: {}.", fix(graded.habit))),
        Part::Detail(format!(
            "{} you {}, which cost {}.",
            capital(&times(count)),
            habit(graded.habit),
            cost(sum, graded.exact)
        )),
        Part::Detail(format!(
            "Round {}, on {} against {}: you {} ({played} to win).",
            game.round(),
            commas(game.scorepad().score(worst.seat)),
            commas(game.rival()),
            what_was_done(game, graded)
        )),
        Part::Detail(format!(
            "Better: {} ({best}). {}",
            describe(game, graded.best.decision),
            reason(&view, graded)
        )),
    ]
}

/// The chances after the move played and after the best one, with a decimal only to tell them apart.
fn whole_chances(graded: &GradedMove) -> (String, String) {
    let played = percent(graded.played.win.into());
    let best = percent(graded.best.win.into());
    if played == best {
        (chance(graded.played.win, graded.exact), chance(graded.best.win, graded.exact))
    } else {
        (played, best)
    }
}

/// "threw 1 2 2 4 5 5, kept 1 5 5 and rolled three dice".
fn what_was_done(game: &Game, graded: &GradedMove) -> String {
    let mv = graded.played.decision.mv;
    let pot = commas(game.pot());
    let thrown = dice(game.check(mv).unwrap_or(0));
    let kept = game.thrown().map(|throw| {
        let had = if game.pot() > 0 { format!("had {pot}, ") } else { String::new() };
        format!("{had}threw {throw}, kept {} and ", mv.keep())
    });
    let prayer = if graded.played.decision.pray { ", praying" } else { "" };
    let done = match mv {
        Move::Stay(kept) => format!("stayed on {}", commas(game.pot_after(kept).unwrap_or(0))),
        Move::Steal => format!("tried to steal {pot} with {thrown}"),
        Move::Pass => format!("passed up {pot}, with {} to throw", dice(game.free())),
        Move::Carry => format!("carried the pot on with {thrown}"),
        _ => format!("rolled {thrown}"),
    };
    format!("{}{done}{prayer}", kept.unwrap_or_default())
}
