//! What is on show: a game after so many steps, and how far the last of them has been played out.

use std::borrow::Cow;
use std::time::Duration;

use crate::gods::{Intervention, SetAside, Spell};
use crate::record::{Header, Moment, Record};
use crate::rules::{Game, Score, Seat};
use crate::store::Speed;
use crate::table::View;
use crate::ui::tui::celebration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui::tui) enum Phase {
    /// The Gods arrive, or change their minds, while the dice are in the air.
    Spell,
    Landing,
    /// The throw that they set aside lies as if it stood.
    SetAside,
    /// It turns over into the one that stands.
    TurningOver,
    Result,
    /// The game is won, and that is being celebrated.
    Finale,
    Rest,
}

impl Phase {
    /// Whether the throw that stands has yet to be seen.
    pub fn hides_outcome(self) -> bool {
        matches!(self, Self::Spell | Self::Landing | Self::SetAside | Self::TurningOver)
    }
}

pub(in crate::ui::tui) struct Stage<'a> {
    pub record: &'a Record,
    pub last: Option<Moment>,
    /// What the Gods did in that moment.
    pub gods: Option<Intervention>,
    pub phase: Phase,
    /// How far through the phase it is, from 0 to 1.
    pub progress: f32,
    /// How long the phase has lasted.
    pub age: Duration,
    /// How long it has left.
    pub left: Duration,
    /// The steps whose outcome may be shown, and the table after them. Dice in the air tell nothing.
    pub steps: usize,
    pub view: View,
    header: Cow<'a, Header>,
}

impl<'a> Stage<'a> {
    /// After so many steps, at rest.
    pub fn new(record: &'a Record, steps: usize) -> Self {
        let last = record.history.last_moment(steps);
        let view =
            last.as_ref().map_or_else(|| record.history.view_at(0), |last| last.after.clone());
        Self {
            record,
            gods: last.as_ref().and_then(|last| last.intervention(&record.header)),
            last,
            phase: Phase::Rest,
            progress: 1.0,
            age: Duration::ZERO,
            left: Duration::ZERO,
            steps,
            view,
            header: record.header.as_of(steps),
        }
    }

    /// The same, so long after its last step was made.
    pub fn after(mut self, mut age: Duration, speed: Speed) -> Self {
        let Some(last) = &self.last else { return self };
        let timing = speed.timing(&self.record.header, last);
        let finale = if self.game().winner().is_some() {
            celebration::finale(speed)
        } else {
            Duration::ZERO
        };
        for (phase, length) in [
            (Phase::Spell, timing.spell),
            (Phase::Landing, timing.landing),
            (Phase::SetAside, timing.set_aside),
            (Phase::TurningOver, timing.turning_over),
            (Phase::Result, timing.result),
            (Phase::Finale, finale),
        ] {
            if age < length {
                self.phase = phase;
                self.progress = age.div_duration_f32(length);
                self.age = age;
                self.left = length - age;
                if phase.hides_outcome() {
                    self.steps = last.index;
                    self.view = last.before.clone();
                }
                break;
            }
            age -= length;
        }
        self
    }

    /// With the people who had the seats then.
    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn game(&self) -> &Game {
        self.view.game()
    }

    /// The moment that has the table's attention, if one has.
    pub fn playing(&self) -> Option<&Moment> {
        self.last.as_ref().filter(|_| !matches!(self.phase, Phase::Finale | Phase::Rest))
    }

    /// The moment whose result is up, if one's is.
    pub fn result(&self) -> Option<&Moment> {
        self.last.as_ref().filter(|_| self.phase == Phase::Result)
    }

    /// The spell on the seat that the table is looking at.
    pub fn spell(&self) -> Option<Spell> {
        match self.playing() {
            Some(_) => self.gods.and_then(|act| act.spell),
            None => self.view.spell(),
        }
    }

    /// The throw that the Gods set aside, while it is on the felt in place of the one that stands.
    pub fn false_throw(&self) -> Option<SetAside> {
        let is_on_felt =
            matches!(self.phase, Phase::Landing | Phase::SetAside | Phase::TurningOver);
        self.gods.filter(|_| is_on_felt)?.overturned()
    }

    /// The seat that the table is looking at.
    pub fn seat(&self) -> Seat {
        self.playing().map_or(self.game().winner().unwrap_or(self.game().seat()), Moment::seat)
    }

    /// How far a result's points have moved. They stand for a beat before, and for longer after.
    pub fn flow(&self) -> f32 {
        ((self.progress - 0.2) / 0.45).clamp(0.0, 1.0)
    }

    /// A number on its way from one value to another.
    pub fn between(&self, from: Score, to: Score) -> Score {
        let part = ((to - from) as f64 * f64::from(self.flow())) as Score / 10 * 10;
        if self.flow() >= 1.0 { to } else { from + part }
    }

    /// A seat's score as the pad shows it now.
    pub fn score(&self, seat: Seat) -> Score {
        let score = |game: &Game| game.scorepad().score(seat);
        self.result().map_or(score(self.game()), |last| {
            self.between(score(last.before.game()), score(self.game()))
        })
    }
}
