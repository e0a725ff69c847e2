//! How a game stands, and how it went.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::app::cells::fit;
use crate::coach::Review;
use crate::record::{Header, Record};
use crate::rules::{Event, Game, Seat};
use crate::session::setup::Series;
use crate::solver::Advisor;
use crate::text::commas;

/// A note on a seat, such as "not in yet", "two farkles" or "left". `None` if there is nothing to note.
pub(crate) fn status(game: &Game, seat: Seat) -> Option<&'static str> {
    let pad = game.scorepad();
    let rules = game.rules().settings();
    let waiting = (rules.opening > 0 || rules.steal) && !pad.is_in(seat) && game.winner().is_none();
    match pad.farkles(seat) {
        _ if !pad.is_playing(seat) => Some("left"),
        _ if pad.is_sitting_out(seat) => Some("sitting out"),
        count @ 1.. if waiting => Some(["not in, one farkle", "not in, two farkles"][count - 1]),
        count @ 1.. if game.winner().is_none() => Some(["one farkle", "two farkles"][count - 1]),
        _ => waiting.then_some("not in yet"),
    }
}

/// "Ann has 3,850. Todd has 350, not in yet."
pub(crate) fn standings(header: &Header, game: &Game) -> String {
    let entry = |seat| {
        let score = game.scorepad().score(seat);
        let status = status(game, seat).map(|status| format!(", {status}")).unwrap_or_default();
        format!("{} has {}{status}.", header.name(seat), commas(score))
    };
    game.scorepad().in_order().map(entry).join(" ")
}

/// A game's state in a few words, such as "won by Ann" or "unfinished".
pub(crate) fn game_state(record: &Record) -> String {
    match (record.game().winner(), &record.header.hash) {
        (Some(seat), _) => format!("won by {}", fit(record.header.name(seat), 14)),
        (None, Some(_)) => "hosted, unfinished".into(),
        (None, None) => "unfinished".into(),
    }
}

/// A game in one line: "round 11: Ann 3,850, Todd 350".
pub(crate) fn game_summary(record: &Record) -> String {
    format!("round {}: {}", commas(record.game().round()), leading_scores(record))
}

/// "Ann 3,850, Todd 350". A large table has only its first three.
pub(crate) fn leading_scores(record: &Record) -> String {
    let game = record.game();
    let scores = record.game().scorepad().scores();
    let mut seats: Vec<Seat> = Seat::all(scores.len()).collect();
    seats.sort_by_key(|seat| (game.winner() != Some(*seat), Reverse(scores[*seat])));
    let entry =
        |seat: &Seat| format!("{} {}", fit(record.header.name(*seat), 14), commas(scores[*seat]));
    let more =
        if seats.len() > 3 { format!(" and {} more", seats.len() - 3) } else { String::new() };
    seats.iter().take(3).map(entry).join(", ") + &more
}

/// The wins in a game's series, that game included.
pub(crate) fn series(record: &Record) -> Option<String> {
    series_wins(record.names_in_order(), &Series::of(record))
}

/// "Ann 2, Todd 1", once anyone has a win. At a large table those with none are left out.
pub(crate) fn series_wins<'a>(
    names: impl Iterator<Item = &'a str>,
    series: &Series,
) -> Option<String> {
    let wins: Vec<(&str, usize)> = names.map(|name| (name, series.wins(name))).collect();
    let shown = wins.iter().filter(|(_, count)| wins.len() <= 3 || *count > 0);
    let shown: Vec<String> =
        shown.map(|(name, count)| format!("{} {count}", fit(name, 12))).collect();
    wins.iter().any(|(_, count)| *count > 0).then(|| shown.join(", "))
}

/// The [`series_wins`] as a sentence.
pub(crate) fn series_sentence(wins: String) -> String {
    format!("The series: {wins}.")
}

/// The result line to share after a daily game. `None` for any other game, or an unfinished one.
pub(crate) fn share(record: &Record) -> Option<String> {
    let daily = record.header.daily?;
    let game = record.game();
    let result = match game.winner()? {
        Seat::FIRST => "won",
        _ if record.forfeited().next().is_some() => "forfeited at",
        _ => "lost",
    };
    let [own, other] = [Seat::FIRST, Seat::SECOND].map(|seat| commas(game.scorepad().score(seat)));
    let review = Review::new(record, &mut Advisor::impatient());
    let performance = &review.performances[0];
    let given = review.performances[0].total_cost();
    let grade =
        super::coaching::grade(performance).map(|grade| format!(", {grade}")).unwrap_or_default();
    let given = if review.exact {
        format!("{:.1}%", given * 100.0)
    } else {
        super::coaching::cost(given, false)
    };
    let again = if daily.again { " (not the first try)" } else { "" };
    Some(format!(
        "Farkle daily {}: {result} {own} to {other}, gave up {given}{grade}{again}",
        daily.date
    ))
}

/// A finished game's highlights, each with its label.
pub(crate) fn story(record: &Record) -> Vec<(&'static str, String)> {
    let Some(winner) = record.game().winner() else { return Vec::new() };
    if let Some(line) = share(record) {
        return vec![("To share", line)];
    }
    let name = |seat| fit(record.header.name(seat), 12);
    // How far the winner is behind the best of the rest, or `None` if they lead.
    let deficit = |game: &Game| u64::try_from(-game.scorepad().lead(winner)).ok();
    let name_at = |seat, step| fit(record.header.as_of(step).name(seat), 12);
    let banked = record.history.turns(0).filter(|turn| turn.points > 0);
    let turn = banked
        .map(|turn| (turn.points.unsigned_abs(), Reverse(turn.round), turn.seat, turn.step))
        .max();
    let mut steal = None;
    let mut lead = None;
    let mut rescue = None;
    for moment in record.history.moments(0) {
        let round = moment.before.game().round();
        let behind = deficit(moment.before.game());
        for event in &moment.events {
            match *event {
                Event::Stole { seat, pot, .. } => {
                    steal = steal.max(Some((pot, Reverse(round), seat, moment.index)));
                }
                Event::Reset { .. } => rescue = behind.map(|points| (round, points)),
                _ => {}
            }
        }
        if behind.is_some() && deficit(moment.after.game()).is_none() {
            lead = Some(round);
        }
    }
    let feat = |(pot, Reverse(round), seat, step)| {
        format!("{} by {}, round {round}", commas(pot), name_at(seat, step))
    };
    let turning_point = match (rescue, lead) {
        _ if record.game().scorepad().other_scorers(winner).next().is_none() => None,
        (Some((round, points)), _) if points >= record.header.rules.settings().target / 5 => Some(
            format!("round {round}: a reset saved {} from {} behind", name(winner), commas(points)),
        ),
        (_, Some(round)) => Some(format!("round {round}: {} led from then on", name(winner))),
        (_, None) => Some(format!("none: {} led all the way", name(winner))),
    };
    let parts = [
        ("Best turn", turn.map(feat)),
        ("Largest steal", steal.map(feat)),
        ("Turning point", turning_point),
        ("Series", series(record)),
    ];
    parts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(moves: &str) -> Vec<String> {
        let text = format!(
            "farkle 1\nrule target 2000\nplayer Ann\nplayer Bo\nseries Ann\nscores 500 1500\nin yes yes\n{moves}"
        );
        let record = Record::parse(text.as_bytes()).unwrap();
        story(&record).into_iter().map(|(label, text)| format!("{label}: {text}")).collect()
    }

    #[test]
    fn the_story_has_the_best_turn_the_largest_steal_and_the_turning_point() {
        assert_eq!(
            told("roll 444236\nstay\nroll 666234\nroll 234\nsteal 134\nroll 555234\nstay"),
            [
                "Best turn: 500 by Ann, round 2",
                "Largest steal: 700 by Ann, round 2",
                "Turning point: round 2: Ann led from then on",
                "Series: Ann 2, Bo 0"
            ]
        );
        let rescued = told("roll 444236\nroll 234\nsteal 234\nroll 222222\nstay");
        assert_eq!(rescued[1], "Turning point: round 1: a reset saved Ann from 1,000 behind");
    }
}
