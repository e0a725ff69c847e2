//! Positions to practise: a person's own mistakes until they are put right, and then fresh ones.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::{GradedMove, Review};
use crate::ai::Kind;
use crate::files;
use crate::files::FileError;
use crate::gods::seeded_table;
use crate::record::{Header, Occupant, Record};
use crate::rules::{Rules, Seat, Settings};
use crate::solver::Advisor;
use crate::table::Seed;

const HEADING: &str = "farkle practice 1";
/// After a wrong answer, how many other positions are shown before that position is repeated.
const GAP: usize = 3;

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
}

/// One session of practice.
pub(crate) struct Practice {
    /// The header for generated games: the pupil and a rival, under the current rules.
    table: Header,
    seed: Seed,
    advisor: Advisor,
    own: VecDeque<(PathBuf, usize)>,
    /// Problems answered wrongly, each with the value of `answers` at which it is asked again.
    missed: VecDeque<(usize, Problem)>,
    /// The file that lists the mistakes since answered correctly. With `None`, that list is not saved.
    file: Option<PathBuf>,
    games: u64,
    pub answers: usize,
    pub right: usize,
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
    /// `own` are the pupil's mistakes, in the order in which to serve them.
    pub fn new(
        pupil: &str,
        rules: Rules,
        own: impl Iterator<Item = (PathBuf, usize)>,
        file: Option<PathBuf>,
        seed: Seed,
        advisor: Advisor,
    ) -> Self {
        let learnt = read_learnt(file.as_deref());
        let rival = Occupant { name: "Rival".into(), bot: Some(Kind::Todd.word().into()) };
        Self {
            table: Header::new(rules, vec![Occupant::person(pupil), rival]),
            seed,
            advisor,
            own: own.filter(|(game, step)| !learnt.contains(&key(game, *step))).collect(),
            missed: VecDeque::new(),
            file,
            games: 0,
            answers: 0,
            right: 0,
        }
    }

    /// The next problem. `None` if none is left, and the generated games had no mistake under these rules.
    pub fn next(&mut self) -> Option<Problem> {
        let due = self.missed.pop_front_if(|(due, _)| *due <= self.answers);
        due.map(|(_, problem)| problem).or_else(|| self.next_own()).or_else(|| self.fresh())
    }

    fn next_own(&mut self) -> Option<Problem> {
        while let Some((game, step)) = self.own.pop_front() {
            let fits = |record: &Record| {
                let (theirs, ours) = (record.header.rules.settings(), self.table.rules.settings());
                *ours == Settings { target: ours.target, ..theirs.clone() }
                    && step < record.steps().len()
                    && record.allows_hints()
            };
            match Record::open_saved(&game).ok().filter(fits) {
                Some(record) => {
                    return Some(Problem {
                        record: record.up_to(step),
                        origin: Origin::Own(game, step),
                        was_missed: false,
                    });
                }
                None => self.own.retain(|(other, _)| *other != game),
            }
        }
        None
    }

    /// Generates a problem from a mistake that `steady` makes against `todd`. The habits are taken
    /// in rotation, or one habit would supply nearly every problem.
    fn fresh(&mut self) -> Option<Problem> {
        let mut players =
            [Kind::Steady.player(), Kind::Todd.player_with(crate::solver::WaitForSolver::No)];
        for _ in 0..50 {
            self.games += 1;
            let (mut record, seed) =
                (Record::new(self.table.clone()).ok()?, self.seed.child(self.games));
            let mut table = seeded_table(record.start().clone(), &seed);
            for played in std::iter::from_fn(|| table.step(&mut players)).take(400) {
                record.push(played.step).ok()?;
            }
            let mut mistakes = Review::new(&record, &mut self.advisor).mistakes;
            mistakes.retain(|mistake| mistake.seat == Seat::FIRST);
            let habits: BTreeSet<_> = mistakes.iter().map(|mistake| mistake.graded.habit).collect();
            let habit = habits.iter().cycle().nth(self.games as usize % 12);
            let alike = mistakes.iter().filter(|mistake| Some(&mistake.graded.habit) == habit);
            if let Some(mistake) = alike.cycle().nth(seed.number() as usize % 60) {
                return Some(Problem {
                    record: record.up_to(mistake.step),
                    origin: Origin::Fresh,
                    was_missed: false,
                });
            }
        }
        None
    }

    /// Records an answer. An error means that a right answer could not be saved, so its problem will come back.
    pub fn answered(&mut self, problem: Problem, graded: &GradedMove) -> Result<(), FileError> {
        self.answers += 1;
        if !graded.is_right(problem.record.game()) {
            self.missed.push_back((self.answers + GAP, Problem { was_missed: true, ..problem }));
            return Ok(());
        }
        self.right += 1;
        let (Origin::Own(game, step), Some(file)) = (&problem.origin, &self.file) else {
            return Ok(());
        };
        let learnt = read_learnt(Some(file)).into_iter().chain([key(game, *step)]);
        let lines: String = learnt.map(|line| format!("{line}\n")).collect();
        files::replace(file, format!("{HEADING}\n{lines}").as_bytes())
    }
}
