//! Cards are slow to fit, so each is fitted once. That for Todd's rules is built in, and others are cached.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::card::{NEVER, StudyCard};
use super::fit::{self, CardResult};
use crate::rules::Rules;
use crate::solver::{Advisor, Engine, WaitForSolver, cache_file};
use crate::{files, house};

/// Unit tests sample fewer decisions, since they fit many rule sets.
const SIZE: usize = if cfg!(test) { 1500 } else { fit::SAMPLES };
const KEPT_CARDS: usize = 16;

/// The card for Todd's rules, and how it does. A test fits and marks it again.
const TODDS_CARD: StudyCard = StudyCard {
    single_dice: 5,
    single_until: 350,
    stay: 0,
    behind: 1000,
    pot_behind: 600,
    stay_hot: NEVER,
    threat: 600,
    steal_behind: 1,
    steal_ahead: 4,
    ahead: 2000,
    carry_pot: NEVER,
    carry_dice: NEVER,
};
const TODDS_RESULT: CardResult = CardResult { wins: 0.43, exact: true };

/// The cards of the last few rule sets, the latest first.
static FITTINGS: Mutex<Vec<Arc<Fitting>>> = Mutex::new(Vec::new());

/// A card that has been asked for. Many threads may wait for it.
struct Fitting {
    rules: Rules,
    /// Whether it is from the rules' solution, and not from the estimate.
    is_solved: bool,
    percent: AtomicUsize,
    card: OnceLock<StudyCard>,
}

impl StudyCard {
    /// The card for an engine's rules. If it has to be fitted, which takes a second or two, `progress` is
    /// told a percentage.
    pub fn of(engine: &Arc<Engine>, progress: &dyn Fn(usize)) -> Self {
        if *engine.rules() == Rules::default() {
            return TODDS_CARD;
        }
        let fitting = fitting_for(engine);
        let tell = |percent| {
            fitting.percent.store(percent, Ordering::Relaxed);
            progress(percent);
        };
        let fit = |advisor: &mut Advisor| fit::fit(engine.rules(), advisor, SIZE, &tell);
        fitting.card.get_or_init(|| cached(engine, "card", fit)).clone()
    }

    /// How this card, which is the engine's, does against `todd`. `None` if games are too long to tell.
    pub fn result(&self, engine: &Arc<Engine>, progress: &dyn Fn(usize)) -> Option<CardResult> {
        if *engine.rules() == Rules::default() {
            return Some(TODDS_RESULT);
        }
        let kind = format!("result of {self:?}");
        cached(engine, &kind, |advisor| self.mark(engine.rules(), advisor, SIZE, progress))
    }

    /// How far the fitting of a card for these rules has got, in percent, if one is being fitted.
    pub fn being_fitted(rules: &Rules) -> Option<usize> {
        let fittings = FITTINGS.lock();
        let mut unfinished = fittings.iter().filter(|fitting| fitting.card.get().is_none());
        Some(unfinished.find(|fitting| fitting.rules == *rules)?.percent.load(Ordering::Relaxed))
    }
}

fn is_solved(engine: &Arc<Engine>) -> bool {
    engine.duel(WaitForSolver::No).is_some()
}

fn fitting_for(engine: &Arc<Engine>) -> Arc<Fitting> {
    let rules = engine.rules().clone();
    let is_solved = is_solved(engine);
    let mut fittings = FITTINGS.lock();
    let known =
        fittings.iter().position(|known| known.rules == rules && known.is_solved == is_solved);
    let fitting = match known {
        Some(at) => fittings.remove(at),
        None => Arc::new(Fitting { rules, is_solved, percent: 0.into(), card: OnceLock::new() }),
    };
    fittings.insert(0, fitting.clone());
    fittings.truncate(KEPT_CARDS);
    fitting
}

/// What `work` gives for an engine's rules, from the cache if it is there and can be read.
fn cached<T: Serialize + DeserializeOwned>(
    engine: &Arc<Engine>,
    kind: &str,
    work: impl FnOnce(&mut Advisor) -> T,
) -> T {
    let path = cache_path(engine, kind);
    let stored = path.as_ref().and_then(|path| std::fs::read(path).ok());
    if let Some(value) = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
        return value;
    }
    let value = work(&mut Advisor::impatient().using(engine.clone()));
    // If the rules were solved meanwhile, the value is partly from the estimate, and belongs in neither file.
    if let Some(path) = path.filter(|path| Some(path) == cache_path(engine, kind).as_ref())
        && let Ok(bytes) = serde_json::to_vec(&value)
    {
        files::write_best_effort(&path, &bytes);
    }
    value
}

/// Another version may fit differently, so each has its own files.
fn cache_path(engine: &Arc<Engine>, kind: &str) -> Option<PathBuf> {
    let version = env!("CARGO_PKG_VERSION");
    let rules = house::to_toml(engine.rules());
    let hash = Sha256::digest(format!("{version} {kind} {}\n{rules}", is_solved(engine)));
    cache_file(&hash, "card")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_card_is_the_one_that_a_fit_gives() {
        let rules = Rules::default();
        let advisor = &mut Advisor::new();
        assert_eq!(fit::fit(&rules, advisor, fit::SAMPLES, &|_| ()), TODDS_CARD);
        let result = TODDS_CARD.mark(&rules, advisor, fit::SAMPLES, &|_| ()).unwrap();
        assert!(result.exact && (result.wins - TODDS_RESULT.wins).abs() < 0.005, "{result:?}");
    }
}
