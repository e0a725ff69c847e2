//! All that is worked out for one rule set, shared by everyone who plays under it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::crowd::Estimator;
use super::duel::{Board, Duel, file};
use super::model::Model;
use crate::rules::{Dice, Points, Rules};

/// The engines of the last few rule sets.
static SHARED: Mutex<Vec<Arc<Engine>>> = Mutex::new(Vec::new());

/// What to do when a two-player table is wanted and is neither shipped nor cached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Patience {
    /// Solve it first, so that the same game always gets the same answers.
    Wait,
    /// Solve it on another thread, and estimate until then.
    Background,
    /// Estimate.
    Never,
}

/// Everything is made on first use, so an engine that nobody asks costs nothing.
pub(crate) struct Engine {
    rules: Rules,
    model: OnceLock<Arc<Model>>,
    estimator: OnceLock<Estimator>,
    board: OnceLock<Option<Board>>,
    /// The table as found on disk or in the program, and as solved here.
    found: OnceLock<Option<Duel>>,
    solved: OnceLock<Duel>,
    started: AtomicBool,
    percent: AtomicU32,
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
            started: AtomicBool::new(false),
            percent: AtomicU32::new(0),
        }
    }

    /// An engine that only ever estimates, with a network that is being fitted.
    #[cfg(feature = "workshop")]
    pub(super) fn with(model: &Arc<Model>, network: super::crowd::Network) -> Self {
        let estimator = Estimator::new(model.clone(), network).into();
        Self {
            model: model.clone().into(),
            estimator,
            board: None.into(),
            ..Self::new(&model.rules)
        }
    }

    /// The process's engine for these rules.
    pub fn shared(rules: &Rules) -> Arc<Self> {
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        let engine = match shared.iter().position(|engine| engine.rules == *rules) {
            Some(at) => shared.remove(at),
            None => Arc::new(Self::new(rules)),
        };
        shared.insert(0, engine.clone());
        shared.truncate(4);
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
        let build =
            || Board::allows(&self.rules).and_then(|()| Board::of(self.model().clone())).ok();
        self.board.get_or_init(build).as_ref()
    }

    /// The solved two-player game, if these rules have one and patience allows.
    pub fn duel(self: &Arc<Self>, patience: Patience) -> Option<&Duel> {
        let board = self.board()?;
        if let Some(duel) =
            self.found.get_or_init(|| file::shipped(board).or_else(|| Duel::cached(board)))
        {
            return Some(duel);
        }
        match patience {
            Patience::Wait => Some(self.solve(board, 0)),
            Patience::Background if !self.started.swap(true, Relaxed) => {
                let (engine, board) = (self.clone(), board.clone());
                // One core is left for the game.
                let threads =
                    std::thread::available_parallelism().map_or(1, |cores| cores.get().max(2) - 1);
                std::thread::spawn(move || _ = engine.solve(&board, threads));
                None
            }
            Patience::Background | Patience::Never => self.solved.get(),
        }
    }

    /// While a table is being solved, how far along that is.
    pub fn solving(&self) -> Option<u32> {
        (self.started.load(Relaxed) && self.solved.get().is_none())
            .then(|| self.percent.load(Relaxed))
    }

    /// Solves on a pool of its own, since the caller's may be full of threads that wait for this.
    fn solve(&self, board: &Board, threads: usize) -> &Duel {
        self.solved.get_or_init(|| {
            self.started.store(true, Relaxed);
            let solve = || {
                Duel::solve(board.clone(), &|done| {
                    self.percent.store((done * 100.0) as u32, Relaxed)
                })
            };
            let pooled = || {
                rayon::ThreadPoolBuilder::new()
                    .num_threads(threads)
                    .build()
                    .map_or_else(|_| solve(), |pool| pool.install(solve))
            };
            // A rayon worker that waited on the pool itself would take up more work, and come back here.
            let duel = std::thread::scope(|scope| scope.spawn(pooled).join())
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            duel.cache();
            duel
        })
    }
}

/// The step in which pots are counted: 50 for rules that can be solved or are near Todd's in
/// scale, and otherwise about an eighth of a first throw.
fn unit(rules: &Rules) -> Points {
    let fresh = crate::rules::Set::default();
    let scoring = Dice::throws(6)
        .filter_map(|(throw, ways)| Some((fresh.best(rules, throw)?.worth, Points::from(ways))));
    let (points, ways) =
        scoring.fold((0, 0), |sum, (worth, ways)| (sum.0 + worth * ways, sum.1 + ways));
    match points / ways.max(1) {
        _ if Board::allows(rules).is_ok() => 50,
        250..=800 => 50,
        typical => (typical / 8).max(1),
    }
}
