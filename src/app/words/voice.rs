//! What the AIs have to say.

use super::sayings::{saying, scramble};
use crate::record::{Header, Importance, Moment, MomentKind};
use crate::rules::Seat;

const VOICES: &str = include_str!("../../../assets/voices.txt");

/// An AI's seat, and its remark on a moment. The AIs may remark on every `Importance::High` moment, on
/// the end of the game, and on a third of the `Importance::Medium` moments.
pub(crate) fn remark(header: &Header, moment: &Moment) -> Option<(Seat, &'static str)> {
    let game = moment.before.game();
    let winner = moment.after.game().winner();
    let luck = scramble(moment.index);
    let heard = match moment.importance() {
        Importance::Low => false,
        Importance::Medium => luck.is_multiple_of(3),
        Importance::High => true,
    };
    if !heard && winner.is_none() {
        return None;
    }
    let header = header.as_of(moment.index);
    let scores = game.scorepad().scores();
    let occasion = |seat: Seat| match (moment.kind, seat == moment.seat()) {
        _ if winner.is_some() => Some(if winner == Some(seat) { "won" } else { "lost" }),
        (MomentKind::Reset, _) if scores.iter().any(|score| *score > scores[seat]) => Some("glad"),
        (MomentKind::Reset, _) => Some("sad"),
        (MomentKind::Banked(_), true) => Some("banked"),
        (MomentKind::Farkle(_) | MomentKind::FarkledOut(_), own) => {
            Some(if own { "farkled" } else { "gloat" })
        }
        (MomentKind::Stole(_), true) => Some("stole"),
        (MomentKind::Stole(_), false) if game.offer() == Some(seat) => Some("robbed"),
        _ => None,
    };
    let remarks = Seat::all(scores.len())
        .filter(|seat| game.scorepad().taking_turns().has(*seat))
        .filter_map(|seat| {
            let heading = format!("{} {}", header.seats[seat].bot.as_ref()?, occasion(seat)?);
            Some((seat, saying(VOICES, &heading, luck)?))
        });
    // Prefer a remark from the winner, or else from the seat that moved.
    remarks.min_by_key(|(seat, _)| {
        (*seat != winner.unwrap_or(moment.seat()), scramble(luck + seat.index()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::Kind;
    use crate::app::words::sayings::sayings;
    use crate::record::Record;
    use crate::table::Seed;

    #[test]
    fn every_occasion_has_several_lines_that_fit_the_table() {
        for occasion in
            ["won", "lost", "banked", "farkled", "stole", "robbed", "gloat", "glad", "sad"]
        {
            for kind in Kind::ALL.iter() {
                let lines = sayings(VOICES, &format!("{kind} {occasion}"));
                let fit = lines.iter().all(|line| line.is_ascii() && line.len() <= 40);
                assert!(lines.len() >= 2 && fit, "{kind} {occasion}");
            }
        }
    }

    fn game(seed: u64) -> Record {
        let text = format!("farkle 1\ngods on\nplayer Ann\nbot greedy Greedy\nseed {seed}");
        let mut record = Record::parse(text.as_bytes()).unwrap();
        let mut table = crate::gods::seeded_table(record.history.view_at(0), &Seed::from(seed));
        let mut players = [Kind::Steady, Kind::Greedy].map(Kind::player);
        table.run_watched(&mut players, 10_000, |_, step, _| record.push(step).unwrap());
        record
    }

    #[test]
    fn an_ai_speaks_rarely_and_always_at_the_end() {
        let mut remarks = 0;
        let mut turns = 0;
        for record in (0..20).map(game) {
            let said: Vec<_> =
                record.history.moments(0).map(|moment| remark(&record.header, &moment)).collect();
            assert!(
                said.last().unwrap().is_some()
                    && said.iter().flatten().all(|remark| remark.0 == Seat::SECOND)
            );
            remarks += said.iter().flatten().count() as u64;
            turns += record.game().turns();
        }
        assert!((turns / 30..turns / 7).contains(&remarks), "{remarks} in {turns}");
    }
}
