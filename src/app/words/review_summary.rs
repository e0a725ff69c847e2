//! A review's summary in words: who won, one player's grade, the one thing to change, and a word of praise.

use super::coaching::{
    DECIDED_UNSEEN, LARGE_SUM, assisted, chance, cost, fix, habit, letter, times,
};
use super::{describe, dice, keep, reason};
use crate::app::document::Part;
use crate::coach::{Cause, FEWEST_GRADED, GradedMove, Mistake, Performance, Review};
use crate::record::Record;
use crate::rules::{Game, Move, Seat};
use crate::text::{capital, commas, percent};

/// Said of a review whose chances are not all exact.
pub(crate) const ESTIMATED: &str = "The chances here are estimates.";

/// Who won, and why if that was out of the ordinary. A person who is the only one at the table is "you".
pub(crate) fn outcome(record: &Record, review: &Review) -> String {
    let header = &record.header;
    let pad = record.game().scorepad();
    let Some(winner) = review.winner else { return "The game is not over.".into() };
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
    match review.decided_by() {
        Some(Cause::Gods) => format!("{result} The Gods decided it."),
        Some(Cause::Unseen) => format!("{result} {DECIDED_UNSEEN}."),
        Some(Cause::Dice) if review.was_extreme_luck() => format!("{result} It took great luck."),
        Some(Cause::Dice | Cause::Play) | None => result,
    }
}

/// A participant's grade, and which of their decisions it leaves out.
pub(super) fn grading(record: &Record, review: &Review, participant: usize) -> Vec<String> {
    let performance = &review.performances[participant];
    let whose = match review.pupils(record).len() {
        1 => "Your".into(),
        _ => format!("{}, your", record.header.participants()[participant].1.occupant.name),
    };
    let graded = format!("{whose} play: {}", play(performance));
    [graded].into_iter().chain(assisted(performance).map(|words| words + ".")).collect()
}

/// The summary for one of `Header::participants`, as the line mode says it.
pub(crate) fn in_words(record: &Record, review: &Review, participant: usize) -> Vec<Part> {
    let mut parts: Vec<Part> =
        grading(record, review, participant).into_iter().map(Part::Paragraph).collect();
    parts.extend(thing_to_change(review, participant));
    if let Some(worst) = review.worst_mistake(participant) {
        parts.extend(example(record, worst));
    }
    parts.extend(praise(record, review, participant).map(Part::Paragraph));
    parts
}

/// "Well played: round 9, when you passed up 600." `None` if the participant found no hard move.
pub(super) fn praise(record: &Record, review: &Review, participant: usize) -> Option<String> {
    let found = *review.well_played_by(participant).first()?;
    let view = record.history.view_at(found.step);
    let game = view.game();
    let deed = match found.obvious.best.decision.mv {
        Move::Roll(kept) if !kept.is_empty() && kept != game.all_that_score() => {
            format!("kept only {} and rolled on", keep(game.rules(), kept))
        }
        Move::Roll(kept) if !kept.is_empty() => {
            format!("rolled on with {}", commas(game.pot_after(kept).unwrap_or(0)))
        }
        Move::Pass => format!("passed up {}", commas(game.pot())),
        mv => deed(game, mv),
    };
    Some(format!("Well played: round {}, when you {deed}.", game.round()))
}

fn play(performance: &Performance) -> String {
    let grade = match (letter(performance), performance.decisions) {
        (Some(letter), _) => letter,
        (None, 0) => return "no grade, since no decision of your own was seen.".into(),
        (None, few) => {
            format!("no grade, since that takes {FEWEST_GRADED} decisions and you had {few}")
        }
    };
    let given = match performance.total_cost() {
        0.0 => "Your choices cost you nothing".into(),
        given @ LARGE_SUM.. => format!(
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

/// The headline, and how often its habit showed.
pub(super) fn thing_to_change(review: &Review, participant: usize) -> Vec<Part> {
    let Some(Mistake { graded, .. }) = review.worst_mistake(participant) else {
        let nothing = Part::Paragraph("There is nothing to change: no move was a mistake.".into());
        let has_decided = review.performances[participant].decisions > 0;
        return if has_decided { vec![Part::Gap, nothing] } else { Vec::new() };
    };
    let (count, sum) = review.tally(participant, graded.habit);
    vec![
        Part::Heading(format!("The one thing to change: {}.", fix(graded.habit))),
        Part::Detail(format!(
            "{} you {}, which cost {}.",
            capital(&times(count)),
            habit(graded.habit),
            cost(sum, graded.exact)
        )),
    ]
}

fn example(record: &Record, mistake: &Mistake) -> [Part; 2] {
    let view = record.history.view_at(mistake.step);
    let graded = &mistake.graded;
    let game = view.game();
    let (played, best) = whole_chances(graded);
    [
        Part::Detail(format!(
            "{}: you {} ({played} to win).",
            place(game),
            what_was_done(game, graded)
        )),
        Part::Detail(format!(
            "Better: {} ({best}). {}",
            describe(game, graded.best.decision),
            reason(&view, graded)
        )),
    ]
}

/// "Round 3, on 1,200 against 900".
pub(super) fn place(game: &Game) -> String {
    let score = commas(game.scorepad().score(game.seat()));
    format!("Round {}, on {score} against {}", game.round(), commas(game.rival()))
}

/// The chances after the move played and after the best one, with a decimal only to tell them apart.
pub(super) fn whole_chances(graded: &GradedMove) -> (String, String) {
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
    let kept = game.thrown().map(|throw| {
        let had = if game.pot() > 0 { format!("had {pot}, ") } else { String::new() };
        format!("{had}threw {throw}, kept {} and ", mv.keep())
    });
    let prayer = if graded.played.decision.pray { ", praying" } else { "" };
    format!("{}{}{prayer}", kept.unwrap_or_default(), deed(game, mv))
}

/// "stayed on 350", "rolled three dice".
fn deed(game: &Game, mv: Move) -> String {
    let pot = commas(game.pot());
    let thrown = dice(game.check(mv).unwrap_or(0));
    match mv {
        Move::Stay(kept) => format!("stayed on {}", commas(game.pot_after(kept).unwrap_or(0))),
        Move::Steal => format!("tried to steal {pot} with {thrown}"),
        Move::Pass => format!("passed up {pot}, with {} to throw", dice(game.free())),
        Move::Carry => format!("carried the pot on with {thrown}"),
        _ => format!("rolled {thrown}"),
    }
}
