//! The model, estimator and solution of one rule set, shared by every game under those rules.

use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::crowd::Estimator;
use super::duel::{Board, Duel, SolveError, UNIT, allows, file, race};
use super::judge::Judge;
use super::model::Model;
use super::proof;
use crate::rules::{Dice, Game, Points, Rules, SeatSet, Set};

/// How many engines are kept even if nobody uses them.
const KEPT_ENGINES: usize = 4;

/// The engines that are in use, and those of the last few rule sets.
static SHARED: Mutex<Vec<Arc<Engine>>> = Mutex::new(Vec::new());

/// What to do when a two-player solution is needed and is neither shipped nor cached. The variants are
/// ordered from most waiting to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WaitForSolver {
    /// Wait for the solve, so that the same game always gets the same answers. [`Engine::skip`] ends the wait.
    Yes,
    /// Solve it on another thread, and estimate until then.
    InBackground,
    /// Estimate, and start no solve.
    No,
}

/// How a solve stands.
#[derive(Clone, Copy, Default)]
struct SolveProgress {
    started: bool,
    percent: u32,
    /// Whether [`Engine::skip`] has told callers to stop waiting for the solve.
    skipped: bool,
}

/// Every field is computed on first use, so an unused engine costs nothing.
pub(crate) struct Engine {
    rules: Rules,
    model: OnceLock<Arc<Model>>,
    estimator: OnceLock<Estimator>,
    board: OnceLock<Option<Board>>,
    /// `found` is the solution from the cache or built into the program. `solved` is the result of
    /// solving it here.
    found: OnceLock<Option<Duel>>,
    solved: OnceLock<Result<Duel, SolveError>>,
    progress: Mutex<SolveProgress>,
    /// Wakes those who wait for the solve.
    ended: Condvar,
}

impl Engine {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            model: OnceLock::new(),
            estimator: OnceLock::new(),
            board: OnceLock::new(),
            found: OnceLock::new(),
            solved: OnceLock::new(),
            progress: Mutex::default(),
            ended: Condvar::new(),
        }
    }

    /// An engine that only ever estimates, so that the estimate can be held against a solution.
    #[cfg(any(test, feature = "internals"))]
    pub fn estimating(rules: &Rules) -> Self {
        Self { board: None.into(), ..Self::new(rules) }
    }

    /// The engine for these rules that the whole process shares.
    pub fn shared(rules: &Rules) -> Arc<Self> {
        let mut shared = SHARED.lock();
        let engine = match shared.iter().position(|engine| engine.rules == *rules) {
            Some(at) => shared.remove(at),
            None => Arc::new(Self::new(rules)),
        };
        shared.insert(0, engine.clone());
        let older = shared.len().min(KEPT_ENGINES);
        let mut in_use = shared.split_off(older);
        in_use.retain(|engine| Arc::strong_count(engine) > 1);
        shared.append(&mut in_use);
        engine
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn model(&self) -> &Arc<Model> {
        self.model.get_or_init(|| Arc::new(Model::new(&self.rules, unit(&self.rules))))
    }

    pub(super) fn estimator(&self) -> &Estimator {
        self.estimator.get_or_init(|| Estimator::shipped(self.model().clone()))
    }

    fn board(&self) -> Option<&Board> {
        let build = || allows(&self.rules).and_then(|()| Board::of(self.model().clone())).ok();
        self.board.get_or_init(build).as_ref()
    }

    /// The solution if two players are left and the solution is available, and otherwise the estimate.
    pub(super) fn judge(
        self: &Arc<Self>,
        wait_for_solver: WaitForSolver,
        game: &Game,
        casual: SeatSet,
    ) -> Judge<'_> {
        if is_duel(game)
            && let Some(duel) = self.duel(wait_for_solver)
        {
            Judge::Solved(duel)
        } else {
            Judge::Estimated(self.estimator(), casual)
        }
    }

    /// The solved two-player game. `None` if the rules cannot be solved, or if the solution is not
    /// ready and `wait_for_solver` does not wait for it.
    pub fn duel(self: &Arc<Self>, wait_for_solver: WaitForSolver) -> Option<&Duel> {
        let board = self.board()?;
        let found = self.found.get_or_init(|| file::shipped(board).or_else(|| Duel::cached(board)));
        if found.is_none() && self.solved.get().is_none() && wait_for_solver != WaitForSolver::No {
            self.start(board, wait_for_solver);
            let waits = |progress: &mut SolveProgress| {
                wait_for_solver == WaitForSolver::Yes
                    && !progress.skipped
                    && self.solved.get().is_none()
            };
            self.ended.wait_while(&mut self.progress(), waits);
        }
        found.as_ref().or_else(|| self.solved.get()?.as_ref().ok())
    }

    /// Whether a game could be judged exactly, by a solution that has yet to be solved.
    pub fn is_unsolved(self: &Arc<Self>, game: &Game) -> bool {
        is_duel(game)
            && self.board().is_some()
            && self.solved.get().is_none()
            && self.duel(WaitForSolver::No).is_none()
    }

    /// Starts any solve that `game` needs. Returns whether a caller with [`WaitForSolver::Yes`] would block.
    pub fn would_block(self: &Arc<Self>, game: &Game) -> bool {
        if let Some(board) = self.board()
            && is_duel(game)
            && self.duel(WaitForSolver::No).is_none()
        {
            self.start(board, WaitForSolver::Yes);
        }
        self.solving().is_some() && !self.progress().skipped
    }

    /// The progress of the solve in percent, or `None` if no solve is running.
    pub fn solving(&self) -> Option<u32> {
        let progress = *self.progress();
        (progress.started && self.solved.get().is_none()).then_some(progress.percent)
    }

    /// Releases every caller that waits for the solve. They use the estimate until the solve is done.
    pub fn skip(&self) {
        self.progress().skipped = true;
        self.ended.notify_all();
    }

    fn progress(&self) -> MutexGuard<'_, SolveProgress> {
        self.progress.lock()
    }

    fn start(self: &Arc<Self>, board: &Board, wait_for_solver: WaitForSolver) {
        let board = board.clone();
        self.start_with(wait_for_solver, move |progress| {
            Ok(proof::solve(&board, race, progress)?.0)
        });
    }

    /// Starts the solve, unless it has started already. It gets a thread pool of its own, since
    /// every thread of the caller's pool may be blocked waiting for it.
    fn start_with(
        self: &Arc<Self>,
        wait_for_solver: WaitForSolver,
        solve: impl FnOnce(&dyn Fn(f32)) -> Result<Duel, SolveError> + Send + 'static,
    ) {
        if std::mem::replace(&mut self.progress().started, true) {
            return;
        }
        // A background solve leaves one core free for the game.
        let all = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if wait_for_solver == WaitForSolver::Yes { all } else { all.max(2) - 1 };
        let engine = self.clone();
        std::thread::spawn(move || {
            let pooled = || {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
                pool.map_err(|_| SolveError::Broken)?
                    .install(|| solve(&|done| engine.progress().percent = (done * 100.0) as u32))
            };
            let solved = catch_unwind(AssertUnwindSafe(pooled)).unwrap_or(Err(SolveError::Broken));
            if let Ok(duel) = &solved {
                duel.cache();
            }
            // Publish under the lock, or a waiter that has just checked `solved` could miss the wake-up.
            let _guard = engine.progress();
            engine.solved.get_or_init(|| solved);
            engine.ended.notify_all();
        });
    }
}

/// A seat that sits out still shares in a shortfall, and may come back, so the solution for two does not apply.
fn is_duel(game: &Game) -> bool {
    let pad = game.scorepad();
    game.winner().is_none()
        && !pad.has_anyone_sitting_out()
        && pad.others(game.seat()).nth(1).is_none()
}

/// The step in which pots are counted: 50 for rules that can be solved or are near Todd's in
/// scale, and otherwise about an eighth of a first throw.
fn unit(rules: &Rules) -> Points {
    /// The mean worths of a first throw that scores which are near Todd's.
    const USUAL_THROWS: RangeInclusive<Points> = 250..=800;
    const UNITS_A_THROW: Points = 8;

    let mut points = 0;
    let mut throws = 0;
    for (throw, ways) in Dice::throws(rules.settings().dice) {
        if let Some(set) = Set::default().best(rules, throw) {
            points += set.worth * Points::from(ways);
            throws += Points::from(ways);
        }
    }
    let typical = points / throws.max(1);
    if allows(rules).is_ok() || USUAL_THROWS.contains(&typical) {
        UNIT
    } else {
        (typical / UNITS_A_THROW).max(1)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn unsolved() -> (Arc<Engine>, Game) {
        let rules = Rules::default().with_target(700).unwrap();
        (Arc::new(Engine::new(&rules)), Game::new(rules, 2).unwrap())
    }

    #[test]
    fn a_solve_that_panics_ends_in_an_estimate() {
        let (engine, game) = unsolved();
        engine.start_with(WaitForSolver::Yes, |_| panic!("as a fault in the solver would"));
        assert!(engine.duel(WaitForSolver::Yes).is_none());
        assert!(engine.solving().is_none() && !engine.would_block(&game));
    }

    #[test]
    fn a_wait_can_be_skipped_and_the_solution_is_still_taken_up() {
        let (engine, game) = unsolved();
        let (go, held) = mpsc::channel();
        let board = engine.board().unwrap().clone();
        engine.start_with(WaitForSolver::Yes, move |progress| {
            held.recv().unwrap();
            Ok(proof::solve(&board, race, progress)?.0)
        });
        assert!(engine.would_block(&game));
        std::thread::scope(|scope| {
            let waiter = scope.spawn(|| engine.duel(WaitForSolver::Yes).is_none());
            engine.skip();
            assert!(waiter.join().unwrap() && !engine.would_block(&game));
        });
        go.send(()).unwrap();
        engine.ended.wait_while(&mut engine.progress(), |_| engine.solved.get().is_none());
        assert!(engine.duel(WaitForSolver::No).is_some());
    }
}
