//! A sitting of practice. It works on one habit at a time, with fresh positions and the pupil's own mistakes.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::fresh_positions::FreshPositions;
use super::{GradedMove, Habit};
use crate::files::{self, FileError};
use crate::record::Record;
use crate::rules::{Rules, Settings};
use crate::solver::Advisor;
use crate::table::Seed;

const HEADING: &str = "farkle practice 1";
/// After a wrong answer, how many other positions are shown before that position is repeated.
const GAP: usize = 3;

/// How many right answers in a row mend a habit.
const MENDED: usize = 6;
/// One position in this many is a mistake of the pupil's own, while they have any.
const OWN_EVERY: usize = 3;
/// The habits that follow the pupil's own, in the order of what they cost most beginners.
const USUAL: [Habit; 3] = [Habit::KeptTooMany, Habit::StayedTooSoon, Habit::PassedUp];

/// Where a position comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A saved game's file, and the steps before the mistake.
    Own(PathBuf, usize),
    Fresh,
}

#[derive(Clone)]
pub(crate) struct Problem {
    /// The game up to the decision that is asked about.
    pub record: Record,
    pub origin: Origin,
    pub was_missed: bool,
    /// Whether the habit's move is the wrong one here.
    is_trap: bool,
}

/// A mistake in a saved game, with the steps before it.
pub(crate) struct OwnMistake {
    pub game: PathBuf,
    pub step: usize,
    pub habit: Habit,
}

pub(crate) struct Practice {
    /// The first is the one in hand. A mended habit goes to the back.
    habits: VecDeque<Habit>,
    fresh: FreshPositions,
    own: Vec<OwnMistake>,
    /// Problems answered wrongly, each with the value of `answers` at which it is asked again.
    missed: VecDeque<(usize, Problem)>,
    /// For each problem set on this habit, whether it was a trap.
    traps: Vec<bool>,
    /// How many of the last answers on this habit were right, leaving out those that had just been shown.
    run: usize,
    /// The file that lists the mistakes since answered correctly. With `None`, that list is not saved.
    file: Option<PathBuf>,
    pub answers: usize,
    pub right: usize,
    pub mended: Vec<Habit>,
}

/// A mistake's line in the file.
fn key(game: &Path, step: usize) -> String {
    format!("{step} {}", crate::text::path(game.file_name().unwrap_or_default().as_ref()))
}

/// The keys of the mistakes answered correctly. A damaged line matches none, so its mistake is asked again.
fn read_learnt(file: Option<&Path>) -> HashSet<String> {
    let bytes = file.and_then(|file| std::fs::read(file).ok()).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = text.lines().map(String::from);
    if lines.next().as_deref() == Some(HEADING) { lines.collect() } else { HashSet::new() }
}

impl Practice {
    /// `habits` and `own` are the pupil's, in the order in which to take them.
    pub fn new(
        pupil: &str,
        rules: Rules,
        habits: impl Iterator<Item = Habit>,
        own: impl Iterator<Item = OwnMistake>,
        file: Option<PathBuf>,
        seed: Seed,
        advisor: Advisor,
    ) -> Self {
        let learnt = read_learnt(file.as_deref());
        Self {
            habits: habits.chain(USUAL).unique_by(|habit| habit.dilemma()).collect(),
            fresh: FreshPositions::new(pupil, rules, seed, advisor),
            own: own.filter(|own| !learnt.contains(&key(&own.game, own.step))).collect(),
            missed: VecDeque::new(),
            traps: Vec::new(),
            run: 0,
            file,
            answers: 0,
            right: 0,
            mended: Vec::new(),
        }
    }

    /// The next problem, and the habit that it is about. `None` if no habit has any under these rules.
    pub fn next(&mut self) -> Option<(Habit, Problem)> {
        while let Some(&habit) = self.habits.front() {
            let due = self.missed.pop_front_if(|(due, _)| *due <= self.answers);
            let problem = due
                .map(|(_, problem)| problem)
                .or_else(|| self.next_own(habit))
                .or_else(|| self.next_fresh(habit));
            if let Some(problem) = problem {
                self.traps.push(problem.is_trap);
                return Some((habit, problem));
            }
            self.habits.pop_front();
            self.begin_habit();
        }
        None
    }

    fn begin_habit(&mut self) {
        self.traps.clear();
        self.run = 0;
        self.missed.clear();
    }

    fn next_own(&mut self, habit: Habit) -> Option<Problem> {
        while self.traps.len().is_multiple_of(OWN_EVERY) {
            let at = self.own.iter().position(|own| own.habit.dilemma() == habit.dilemma())?;
            let own = self.own.remove(at);
            let fits = |record: &Record| {
                let theirs = record.header.rules.settings();
                let ours = self.fresh.table.rules.settings();
                *ours == Settings { target: ours.target, ..theirs.clone() }
                    && own.step < record.steps().len()
                    && record.allows_hints()
            };
            let record = Record::open_saved(&own.game).ok().filter(fits);
            match record.map(|record| record.up_to(own.step)) {
                Some(record) if self.fresh.note(record.game()) => {
                    let origin = Origin::Own(own.game, own.step);
                    return Some(Problem {
                        record,
                        origin,
                        was_missed: false,
                        is_trap: own.habit == habit,
                    });
                }
                Some(_) => {}
                None => self.own.retain(|other| other.game != own.game),
            }
        }
        None
    }

    /// The right answer falls on either side by chance, but never on one side three times running.
    fn next_fresh(&mut self, habit: Habit) -> Option<Problem> {
        let wanted = match self.traps[..] {
            [] => true,
            [.., one, other] if one == other => !other,
            _ => self.fresh.luck().is_multiple_of(2),
        };
        [wanted, !wanted].into_iter().find_map(|is_trap| {
            Some(Problem {
                record: self.fresh.find(habit, is_trap)?,
                origin: Origin::Fresh,
                was_missed: false,
                is_trap,
            })
        })
    }

    /// Records an answer. An error means that a right answer could not be saved, so its problem will come back.
    pub fn answered(&mut self, problem: Problem, graded: &GradedMove) -> Result<(), FileError> {
        self.answers += 1;
        if !graded.is_right(problem.record.game()) {
            self.run = 0;
            self.missed.push_back((self.answers + GAP, Problem { was_missed: true, ..problem }));
            return Ok(());
        }
        self.right += 1;
        self.run += usize::from(!problem.was_missed);
        if self.run >= MENDED && self.missed.is_empty() {
            self.mended.extend(self.habits.front());
            self.habits.rotate_left(1);
            self.begin_habit();
        }
        let Origin::Own(game, step) = &problem.origin else { return Ok(()) };
        let Some(file) = &self.file else { return Ok(()) };
        let learnt = read_learnt(Some(file)).into_iter().chain([key(game, *step)]);
        let lines: String = learnt.map(|line| format!("{line}\n")).collect();
        files::replace(file, format!("{HEADING}\n{lines}").as_bytes())
    }
}
