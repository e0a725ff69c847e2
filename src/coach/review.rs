//! A game looked back on: how the chances moved, and what the decisions cost.

use std::collections::HashSet;

use itertools::Itertools;

use super::{GradedMove, Habit, Performance};
use crate::gods::Intervention;
use crate::record::Record;
use crate::rules::{Dice, Game, Move, Seat};
use crate::solver::{Advisor, shares};
use crate::table::{Step, Table, View};

/// A winner whose play cost so much more than the others' had extreme luck.
const EXTREME_LUCK: f32 = 0.4;

/// A costly decision, in its place in the game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mistake {
    pub step: usize,
    pub seat: Seat,
    /// Who had the seat then, as an index into `Header::participants`.
    pub participant: usize,
    pub graded: GradedMove,
}

impl Mistake {
    pub fn costliest_first(mut mistakes: Vec<&Self>) -> Vec<&Self> {
        mistakes.sort_by(|a, b| b.graded.cost().total_cmp(&a.graded.cost()));
        mistakes
    }
}

/// A hard move that a person found: the best one, where the obvious one would have been a mistake.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WellPlayed {
    pub step: usize,
    pub participant: usize,
    /// The obvious move, held against the one that was played.
    pub obvious: GradedMove,
}

/// What moved a chance of winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Dice,
    /// The throws that stood under a spell, against those that were set aside.
    Gods,
    Play,
    /// Forfeits, changes of seats, and what was written down by hand.
    Unseen,
}

/// How one seat's chance of winning changed over the game, and why.
#[derive(Clone, Debug, Default)]
pub(crate) struct SeatReview {
    pub start: f32,
    pub end: f32,
    /// Its best and its worst chance before the end, each with its round. A move that was open to it counts too.
    pub best: Option<(f32, u64)>,
    pub worst: Option<(f32, u64)>,
    /// The seat's share of the chance that the others' moves lost, minus the chance that its own
    /// moves lost. Assisted decisions count too.
    play: f32,
    gods: f32,
    unseen: f32,
}

impl SeatReview {
    fn note_chance(&mut self, chance: f32, round: u64) {
        if self.best.is_none_or(|(best, _)| chance > best) {
            self.best = Some((chance, round));
        }
        if self.worst.is_none_or(|(worst, _)| chance < worst) {
            self.worst = Some((chance, round));
        }
    }

    /// How much `cause` changed the seat's chance. The dice are credited with whatever the other causes leave.
    pub fn due_to(&self, cause: Cause) -> f32 {
        match cause {
            Cause::Play => self.play,
            Cause::Unseen => self.unseen,
            Cause::Gods => self.gods,
            Cause::Dice => self.luck() - self.gods,
        }
    }

    /// What the dice and the Gods did together.
    pub fn luck(&self) -> f32 {
        self.end - self.start - self.play - self.unseen
    }
}

/// Everyone's chances at the start of a turn, or at the end.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub round: u64,
    /// How many steps came before this point.
    pub step: usize,
    /// For every seat that the game ever has. One that has yet to join has 0.
    pub chances: Vec<f32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// Never empty.
    pub snapshots: Vec<Snapshot>,
    pub seat_reviews: Vec<SeatReview>,
    /// For each of `Header::participants`, of their own decisions alone.
    pub performances: Vec<Performance>,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
    pub well_played: Vec<WellPlayed>,
    pub winner: Option<Seat>,
    pub exact: bool,
}

impl Review {
    /// Reviews the steps that were played in this game, skipping any copied from another. It is for grading,
    /// and leaves `well_played` empty.
    pub fn without_praise(record: &Record, advisor: &mut Advisor) -> Self {
        Self::new(record, advisor, false, |_, _| ())
    }

    /// The same with `well_played`, which takes longer. `progress` is told how many steps are done and how
    /// many there are.
    pub fn in_full(
        record: &Record,
        advisor: &mut Advisor,
        progress: impl Fn(usize, usize),
    ) -> Self {
        Self::new(record, advisor, true, progress)
    }

    fn new(
        record: &Record,
        advisor: &mut Advisor,
        finds_well_played: bool,
        progress: impl Fn(usize, usize),
    ) -> Self {
        let first = record.given();
        let history = &record.history;
        let start = history.view_at(first);
        let mut review = Self {
            snapshots: Vec::new(),
            seat_reviews: vec![SeatReview::default(); record.header.seats.len()],
            performances: vec![Performance::default(); record.header.participants().len()],
            mistakes: Vec::new(),
            well_played: Vec::new(),
            winner: record.game().winner(),
            exact: advisor.advise(&start).exact,
        };
        let participant_at = record.header.participant_finder();
        let participants = record.header.participants();
        for (step, (view, played)) in (first..).zip(history.walk(first)) {
            progress(step - first, history.len() - first);
            let game = view.game();
            if game.thrown().is_none() || step == first {
                review.plot(advisor, &view, step);
            }
            // On a scorepad, a pass is only the way to write down the turn that follows an offer.
            let is_on_paper = record.header.is_scorepad() && view.by_hand();
            if is_on_paper
                || played.is_written()
                || played.is_seat_change()
                || played.mv == Move::Forfeit
            {
                let before = advisor.chances(&view);
                let after = advisor.chances(&history.view_at(step + 1));
                for (seat, (seat_review, after)) in
                    review.seat_reviews.iter_mut().zip(after).enumerate()
                {
                    seat_review.unseen += after - before.get(seat).unwrap_or(&0.0);
                }
            } else if let Some(graded) = GradedMove::of_step(advisor, &view, played) {
                let seat = game.seat();
                let participant = participant_at(game.seat(), step);
                review.charge(game, &graded);
                if record.is_assisted(step) {
                    review.performances[participant].assisted += 1;
                    review.performances[participant].assisted_cost += graded.cost();
                } else {
                    review.performances[participant].note(game, &graded);
                    if graded.is_mistake(game) {
                        review.mistakes.push(Mistake { step, seat, participant, graded });
                    } else if finds_well_played
                        && participants[participant].1.occupant.bot.is_none()
                        && let Some(obvious) = graded.obvious_mistake(advisor, &view)
                    {
                        review.well_played.push(WellPlayed { step, participant, obvious });
                    }
                }
            }
            let act = Intervention::of(&view, played, record.header.seed.as_ref());
            if let Some(set_aside) = act.and_then(|act| act.set_aside) {
                review.credit_gods(advisor, &view, played, set_aside.dice);
            }
        }
        review.plot(advisor, history.view(), history.len());
        let opening = &review.snapshots[0];
        let closing = &review.snapshots[review.snapshots.len() - 1];
        for (seat, seat_review) in review.seat_reviews.iter_mut().enumerate() {
            seat_review.start = opening.chances[seat];
            seat_review.end = closing.chances[seat];
        }
        review
    }

    fn plot(&mut self, advisor: &mut Advisor, view: &View, step: usize) {
        let mut chances = advisor.chances(view);
        if view.game().winner().is_none() {
            for (seat_review, chance) in self.seat_reviews.iter_mut().zip(&chances) {
                seat_review.note_chance(*chance, view.game().round());
            }
        }
        chances.resize(self.seat_reviews.len(), 0.0);
        self.snapshots.push(Snapshot { round: view.game().round(), step, chances });
    }

    /// Notes how much better each seat stands after a step than it would have after the throw set aside.
    fn credit_gods(&mut self, advisor: &mut Advisor, before: &View, step: Step, set_aside: Dice) {
        for (throw, sign) in [(step.throw, 1.0), (set_aside, -1.0)] {
            let mut table = Table::resume(before.clone(), ());
            table.replay(Step { throw, ..step }, drop).expect("either throw could have stood");
            for (seat_review, chance) in
                self.seat_reviews.iter_mut().zip(advisor.chances(table.view()))
            {
                seat_review.gods += sign * chance;
            }
        }
    }

    /// Moves a decision's cost from its player to the others, in proportion to their chances when
    /// the turn began.
    fn charge(&mut self, game: &Game, graded: &GradedMove) {
        self.exact &= graded.exact;
        let own = &mut self.seat_reviews[game.seat()];
        own.play -= graded.cost();
        // The stay that wins the game is its end.
        if graded.played.win < 1.0 {
            own.note_chance(graded.best.win, game.round());
            own.note_chance(graded.played.win, game.round());
        }
        let now = &self.snapshots[self.snapshots.len() - 1];
        for (other, share) in shares(game, &now.chances, graded.cost()) {
            self.seat_reviews[other].play += share;
        }
    }

    /// The participants who had a graded decision, ordered by their mean loss per decision, smallest first.
    pub fn ranking(&self) -> Vec<usize> {
        let rate = |(index, performance): (usize, &Performance)| Some((index, performance.rate()?));
        let mut rates: Vec<_> = self.performances.iter().enumerate().filter_map(rate).collect();
        rates.sort_by(|a, b| a.1.total_cmp(&b.1));
        rates.into_iter().map(|(index, _)| index).collect()
    }

    /// The cause that added most to the winner's chance. If that was luck, it is whichever of the dice and
    /// the Gods added more. `None` if the game is not over.
    pub fn decided_by(&self) -> Option<Cause> {
        let seat_review = &self.seat_reviews[self.winner?];
        let is_gods = seat_review.due_to(Cause::Gods) > seat_review.due_to(Cause::Dice);
        let luck = (if is_gods { Cause::Gods } else { Cause::Dice }, seat_review.luck());
        let causes = [(Cause::Unseen, seat_review.unseen), (Cause::Play, seat_review.play), luck];
        causes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cause, _)| cause)
    }

    /// The index of the snapshot with which a step's turn began.
    pub fn snapshot_before(&self, step: usize) -> usize {
        self.snapshots.partition_point(|snapshot| snapshot.step <= step) - 1
    }

    /// Whether the winner played so much worse than the others that only great luck could have won it.
    pub fn was_extreme_luck(&self) -> bool {
        self.winner.is_some_and(|winner| self.seat_reviews[winner].play <= -EXTREME_LUCK)
    }

    /// The hardest moves that a participant found, the hardest first, and one for each habit that they avoided.
    /// A turn that also had a mistake is not praised.
    pub fn well_played_by(&self, participant: usize) -> Vec<&WellPlayed> {
        let flawed: HashSet<usize> = self
            .mistakes_by(participant)
            .map(|mistake| self.snapshot_before(mistake.step))
            .collect();
        let own = self.well_played.iter().filter(|found| {
            found.participant == participant && !flawed.contains(&self.snapshot_before(found.step))
        });
        let hardest_first = own.sorted_by(|a, b| b.obvious.cost().total_cmp(&a.obvious.cost()));
        hardest_first.unique_by(|found| found.obvious.habit).collect()
    }

    /// The participants whom the review is for: the people, or in a game with none the AIs.
    pub fn pupils(&self, record: &Record) -> Vec<usize> {
        let participants = record.header.participants();
        let people: Vec<usize> =
            participants.iter().positions(|(_, who)| who.occupant.bot.is_none()).collect();
        if people.is_empty() { (0..participants.len()).collect() } else { people }
    }

    /// The mistakes to show: only the pupils', since a careless AI's would crowd them out.
    pub fn pupils_mistakes(&self, record: &Record) -> impl Iterator<Item = &Mistake> {
        let pupils = self.pupils(record);
        self.mistakes.iter().filter(move |mistake| pupils.contains(&mistake.participant))
    }

    pub fn mistakes_by(&self, participant: usize) -> impl Iterator<Item = &Mistake> {
        self.mistakes.iter().filter(move |mistake| mistake.participant == participant)
    }

    /// How often a participant surely showed a habit, and what that cost. By the estimate, only a mistake is sure.
    pub fn tally(&self, participant: usize, habit: Habit) -> (usize, f32) {
        let performance = &self.performances[participant];
        let sure = self.mistakes_by(participant).filter(|mistake| mistake.graded.habit == habit);
        if performance.estimated == 0 {
            return performance.tally(habit);
        }
        sure.fold((0, 0.0), |(count, sum), mistake| (count + 1, sum + mistake.graded.cost()))
    }

    /// A participant's worst case of the costliest habit that led them into a mistake.
    pub fn worst_mistake(&self, participant: usize) -> Option<&Mistake> {
        let habits =
            self.mistakes_by(participant).map(|mistake| mistake.graded.habit).sorted().dedup();
        let habit = habits.max_by(|a, b| {
            self.tally(participant, *a).1.total_cmp(&self.tally(participant, *b).1)
        })?;
        let cases = self.mistakes_by(participant).filter(|mistake| mistake.graded.habit == habit);
        Mistake::costliest_first(cases.collect()).first().copied()
    }
}
