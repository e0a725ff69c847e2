//! The text of the card that announces a moment on the felt.

use super::dice::three_pairs;
use super::turn_summary::{correction, new_threat, side_effects};
use super::{name_cells, whole_set};
use crate::app::cells::fit;
use crate::record::{Header, Moment, MomentKind};
use crate::rules::{Event, Move};
use crate::text::{capital, commas};

pub(crate) struct MomentCard {
    /// The player's name and action: "Ann steals".
    pub title: String,
    /// The word to draw in large letters, such as "FARKLE".
    pub word: &'static str,
    /// The most important first.
    pub lines: Vec<String>,
}

impl MomentCard {
    /// The title to show while the dice are still rolling. It does not reveal the result.
    pub fn throwing(header: &Header, moment: &Moment) -> String {
        let name = fit(header.name(moment.seat()), name_cells::TITLE);
        match (moment.step.mv, moment.step.verdict) {
            (Move::Steal, _) => format!("{name} tries to steal"),
            (_, Some(_)) => format!("{name} prays"),
            (Move::Carry, _) => format!("{name} carries on"),
            _ => format!("{name}'s turn"),
        }
    }

    pub fn of(latest: &Header, moment: &Moment) -> Self {
        let header = &*latest.as_of(moment.index);
        let before = moment.before.game();
        let after = moment.after.game();
        let name = |seat| fit(header.name(seat), name_cells::TITLE);
        let who = name(moment.seat());
        let pot = commas(before.pot());
        let score = commas(after.scorepad().score(moment.seat()));
        let all = header.rules.settings().all_dice();
        let nothing = if moment.overshot() {
            "Past the target"
        } else if moment.step.is_written() {
            "Written down"
        } else {
            "Nothing scores"
        };
        let (doing, word, line) = match moment.kind {
            MomentKind::Throw | MomentKind::HotDice => {
                (" has hot dice".into(), "HOT DICE", capital(&format!("{all} dice score")))
            }
            MomentKind::Banked(pot) => {
                (" stays".into(), "BANKED", format!("{who} banks {}, and has {score}", commas(pot)))
            }
            MomentKind::Farkle(_) => (" farkled".into(), "FARKLE", nothing.into()),
            MomentKind::FarkledOut(_) => {
                (" farkled out".into(), "FARKLE", format!("{nothing}, with {all}"))
            }
            MomentKind::Stole(_) if moment.ends_turn() => {
                (" steals".into(), "STOLEN", format!("{who} has {score}"))
            }
            MomentKind::Stole(_) => {
                (" steals".into(), "STOLEN", format!("{who} has {score}, and a full turn"))
            }
            MomentKind::StealFailed => {
                (format!(" tried to steal {pot}"), "MISSED", format!("{nothing}: the turn is gone"))
            }
            MomentKind::Reset => (
                if moment.step.is_written() {
                    " writes down a reset".into()
                } else {
                    format!(" tried to steal {pot}")
                },
                "RESET",
                "Nobody could steal. All scores are 0".into(),
            ),
            MomentKind::Passed => (" passes".into(), "PASS", format!("The pot of {pot} dies")),
            MomentKind::Corrected(seat) => {
                let lines = correction(header, moment, seat);
                return Self { title: "A correction".into(), word: "CORRECTED", lines };
            }
            MomentKind::Seating(seat) => {
                let lines = super::people::seat_change(latest, moment, seat);
                return Self { title: "A change of seats".into(), word: "PEOPLE", lines };
            }
            MomentKind::Ended => {
                let lines = vec![super::turn_summary::ENDED_EARLY.into()];
                return Self { title: "The end".into(), word: "THE END", lines };
            }
            MomentKind::Forfeit => {
                (" forfeits".into(), "FORFEIT", format!("{who} has left the game"))
            }
        };
        let consequence = |event: &Event| match *event {
            Event::Kept { dice, held, before, worth, .. } if moment.step.mv == Move::Steal => {
                let set = whole_set(&header.rules, dice, held, worth - before)?;
                Some(format!("{}: {} replaces {}", capital(&set), commas(worth), commas(before)))
            }
            Event::FarkledOut { paid: paid @ 1.., .. } => {
                Some(format!("It costs {who} {}", commas(paid)))
            }
            Event::ThirdFarkle { paid, .. } => {
                Some(format!("The third in a row costs {}", commas(paid)))
            }
            Event::Stayed { got_in: true, .. } if header.rules.settings().has_opening() => {
                Some(format!("{who} is in"))
            }
            Event::Offered { seat, .. } => Some(format!("{} may steal the pot", name(seat))),
            Event::Reset { seat, .. } => Some(format!("{} plays next", name(seat))),
            Event::LastRound { score, .. } => Some(format!("LAST ROUND: beat {}", commas(score))),
            Event::Turn { .. }
            | Event::Threw { .. }
            | Event::Kept { .. }
            | Event::HotDice { .. }
            | Event::Stayed { .. }
            | Event::Farkled { .. }
            | Event::Overshot { .. }
            | Event::FarkledOut { .. }
            | Event::Shortfall { .. }
            | Event::Carried { .. }
            | Event::NoOffer { .. }
            | Event::Passed { .. }
            | Event::Stole { .. }
            | Event::StealFailed { .. }
            | Event::Corrected { .. }
            | Event::Amended { .. }
            | Event::Joined { .. }
            | Event::SatOut { .. }
            | Event::SatIn { .. }
            | Event::Replaced { .. }
            | Event::Removed { .. }
            | Event::Forfeited { .. }
            | Event::Ended { .. }
            | Event::Won { .. } => None,
        };
        let pairs = three_pairs(&header.rules, moment.step.throw)
            .filter(|_| moment.farkled() && !moment.overshot());
        let mut lines = vec![pairs.unwrap_or(line)];
        lines.extend(new_threat(header, moment).map(|threat| threat + "!"));
        lines.extend(moment.events.iter().filter_map(consequence));
        lines.extend(side_effects(header, moment));
        Self { title: who + &doing, word, lines }
    }
}
