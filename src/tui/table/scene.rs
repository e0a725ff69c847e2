//! The dice as they lie, and the last thing to have happened to them, read from the history.

use crate::record::{Header, History};
use crate::rules::{Dice, Event, MAX_SEATS, Points};
use crate::text::{commas, fit};
use crate::words::{Line, Tone, whole_set};

#[derive(Default)]
pub(super) struct Scene {
    /// The held dice, throw by throw, each group with its points.
    pub held: Vec<(Dice, Points)>,
    /// The rest of the last throw.
    pub loose: Dice,
    /// Whether the loose dice are a farkle.
    pub farkled: bool,
    /// Once their turn is over, whose dice these were. They lie there until the next throw.
    pub left_by: Option<usize>,
    /// The last step's big moment, if it had one.
    pub news: Option<Line>,
    /// The Gods' verdict on the last step.
    pub verdict: Option<String>,
}

impl Scene {
    /// After `at` steps.
    pub fn new(header: &Header, history: &History, at: usize) -> Self {
        // A set takes six steps at most, and each other seat can add a steal or a forfeit.
        let first = at.saturating_sub(8 + header.seats.len().min(MAX_SEATS));
        let (mut scene, mut view, mut thrower) = (Self::default(), history.view_at(first), 0);
        for (index, &step) in history.steps().iter().enumerate().take(at).skip(first) {
            scene.news = None;
            History::again(&mut view, step, &mut |event| scene.see(header, &mut thrower, event));
            let prayer = crate::session::Moment::last(history, index + 1)
                .and_then(|moment| crate::words::Prayer::of(header, &moment));
            scene.verdict =
                prayer.map(|prayer| format!("{}: \"{}\"", prayer.verdict, prayer.speech));
        }
        scene
    }

    fn see(&mut self, header: &Header, thrower: &mut usize, event: Event) {
        let name = |seat| fit(header.name(seat), 14);
        let (tone, news) = match event {
            Event::Threw { seat, dice, .. } => {
                if self.left_by.take().is_some() {
                    self.held.clear();
                }
                return (self.loose, self.farkled, *thrower) = (dice, false, seat);
            }
            Event::Kept { dice, held, before, worth, .. } => {
                self.loose =
                    if self.loose.contains(dice) { self.loose.minus(dice) } else { Dice::NONE };
                return match whole_set(&header.rules, dice, held, worth - before) {
                    Some(_) => self.held = vec![(held, worth)],
                    None => self.held.push((dice, worth - before)),
                };
            }
            Event::Turn { .. } => return self.left_by = Some(*thrower),
            Event::HotDice { bonus, .. } => {
                self.held.clear();
                (
                    Tone::Big,
                    if bonus > 0 {
                        format!("HOT DICE! +{}", commas(bonus))
                    } else {
                        "HOT DICE!".into()
                    },
                )
            }
            Event::Stayed { seat, pot, got_in, .. } => {
                let got_in =
                    if got_in && header.rules.settings().opening > 0 { ", and is in" } else { "" };
                (Tone::Good, format!("{} banked {}{got_in}", name(seat), commas(pot)))
            }
            Event::Farkled { seat, pot } => {
                self.farkled = true;
                (
                    Tone::Bad,
                    if pot > 0 {
                        format!("FARKLE! {} lost {}", name(seat), commas(pot))
                    } else {
                        format!("FARKLE for {}!", name(seat))
                    },
                )
            }
            Event::StealFailed { seat } => {
                self.farkled = true;
                (Tone::Bad, format!("{} failed to steal", name(seat)))
            }
            Event::FarkledOut { seat, paid: 0 } => {
                (Tone::Bad, format!("{} FARKLED OUT!", name(seat)))
            }
            Event::FarkledOut { seat, paid } => {
                (Tone::Bad, format!("{} FARKLED OUT! -{}", name(seat), commas(paid)))
            }
            Event::Passed { seat, pot } => {
                (Tone::Plain, format!("{} passed on {}", name(seat), commas(pot)))
            }
            Event::Stole { seat, pot, .. } => {
                (Tone::Big, format!("{} STOLE {}!", name(seat), commas(pot)))
            }
            Event::Reset { .. } => (Tone::Big, "RESET! ALL SCORES ARE 0".into()),
            Event::Forfeited { seat } => (Tone::Bad, format!("{} forfeited", name(seat))),
            Event::LastRound { score, .. } => {
                (Tone::Big, format!("LAST ROUND! Beat {}", commas(score)))
            }
            Event::Won { seat, .. } => (Tone::Big, format!("{} WINS!", fit(header.name(seat), 30))),
            Event::Shortfall { .. } | Event::Offered { .. } | Event::NoOffer { .. } => return,
        };
        self.news = Some(Line::new(tone, news));
    }
}
