//! What the AIs and the Gods have to say.

use super::sayings::{saying, scramble};
use crate::gods::{Omen, Verdict, discarded_throw};
use crate::record::{Header, Importance, Moment, MomentKind};
use crate::rules::{Dice, Points, Seat};
use crate::text::{capital, commas, percent};

const GODS: &str = include_str!("../../../assets/gods.txt");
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

/// The answer to a prayer.
pub(crate) struct Prayer {
    /// "Blessed".
    pub verdict: String,
    pub speech: &'static str,
    /// The throw that the Gods discarded, and what it would have added to the pot (`None` for a farkle).
    pub discarded: Option<(Dice, Option<Points>)>,
}

impl Prayer {
    pub fn of(header: &Header, moment: &Moment) -> Option<Self> {
        let verdict = moment.step.verdict?;
        let discarded =
            header.seed.and_then(|seed| discarded_throw(&moment.before, moment.step, &seed));
        let game = moment.before.game().after(moment.step.mv).ok()?;
        Some(Self {
            verdict: capital(verdict.word()),
            speech: saying(GODS, &heading(verdict, moment.farkled()), moment.index)?,
            discarded: discarded.map(|dice| (dice, game.best_gain(dice))),
        })
    }

    /// "a farkle", "worth 250".
    pub fn worth(gain: Option<Points>) -> String {
        gain.map_or("a farkle".into(), |gain| format!("worth {}", commas(gain)))
    }

    /// "The other throw was 2 3 4 6, a farkle."
    pub fn other_throw(&self) -> Option<String> {
        self.discarded
            .map(|(dice, gain)| format!("The other throw was {dice}, {}.", Self::worth(gain)))
    }
}

fn heading(verdict: Verdict, farkled: bool) -> String {
    format!("{} {}", verdict.word(), if farkled { "farkle" } else { "score" })
}

/// The chances that a prayer is blessed, and that it is cursed.
pub(super) fn prayer_odds(omen: Omen) -> (String, String) {
    (percent(omen.chance(Verdict::Blessed)), percent(omen.chance(Verdict::Cursed)))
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
        let fits = |file, heading: String, least, longest| {
            let lines = sayings(file, &heading);
            assert!(
                lines.len() >= least
                    && lines.iter().all(|line| line.is_ascii() && line.len() <= longest),
                "{heading}"
            );
        };
        for verdict in Verdict::ALL {
            for farkled in [false, true] {
                fits(GODS, heading(verdict, farkled), 6, 44);
            }
        }
        for occasion in
            ["won", "lost", "banked", "farkled", "stole", "robbed", "gloat", "glad", "sad"]
        {
            for kind in Kind::ALL.iter() {
                fits(VOICES, format!("{kind} {occasion}"), 2, 40);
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

    #[test]
    fn the_throw_that_did_not_stand_is_the_seeds_and_no_better_than_a_blessing() {
        let mut record = game(1);
        let mut differed = 0;
        for moment in record.history.moments(0) {
            let Some(prayer) = Prayer::of(&record.header, &moment) else { continue };
            let mut game = moment.before.game().clone();
            game.play(moment.step.mv).unwrap();
            let stood = game.best_gain(moment.step.throw);
            match (moment.step.verdict.unwrap(), prayer.discarded) {
                (Verdict::Blessed, Some((_, gain))) => assert!(gain <= stood),
                (Verdict::Cursed, Some((_, gain))) => assert!(gain >= stood),
                (verdict, discarded) => assert_eq!((verdict, discarded), (Verdict::Ignored, None)),
            }
            differed += usize::from(prayer.discarded.is_some_and(|discarded| discarded.1 != stood));
        }
        assert!(differed > 10);
        // Under a seed that did not throw them, none is made up.
        record.header.seed = Some(Seed::from(2));
        let mut six = record.history.moments(0).filter(|moment| moment.step.throw.len() == 6);
        assert!(six.all(|moment| {
            Prayer::of(&record.header, &moment).is_none_or(|prayer| prayer.discarded.is_none())
        }));
    }
}
