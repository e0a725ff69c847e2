//! Advice in a real game: for `todd`, hints, reviews and other programs alike.

use std::sync::Arc;

use super::judge::Judge;
use super::moves::{Moves, Ranked, UnderGods};
use super::prayers::count_prayers;
use super::shares::shares;
use super::{Chances, Engine, WaitForSolver};
use crate::rules::{Dice, Game, Move, SeatSet};
use crate::table::{Decision, View};

/// An [`Advisor`]'s ranking of the moves in a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The moves open to the seat to act, best first, each with a prayer if that is better.
    /// A forfeit is not among them, so a game that is over has none.
    pub moves: Vec<Ranked>,
    /// Whether the chances are those of a solved game, right to 0.0001, and not an estimate.
    pub exact: bool,
    /// The best move with the other choice of whether to pray, where there is that choice.
    pub(crate) other_prayer: Option<Ranked>,
}

impl Advice {
    /// The chance of winning that `mv` loses against the best move. Both are valued with their
    /// better choice of whether to pray.
    pub(crate) fn loss(&self, mv: Move) -> f32 {
        let win = |ranked: Option<&Ranked>| ranked.map_or(0.0, |ranked| ranked.win);
        win(self.moves.first()) - win(self.moves.iter().find(|ranked| ranked.decision.mv == mv))
    }

    /// The dice that the best move keeps, if any.
    pub(crate) fn keep(&self) -> Dice {
        self.moves.first().map_or(Dice::NONE, |best| best.decision.mv.keep())
    }
}

/// Ranks moves by the chance of winning, under any rules. This is how `todd` chooses.
///
/// ```
/// use farkle::ai::Advisor;
/// use farkle::record::Record;
/// use farkle::rules::Move;
///
/// let record = Record::parse(b"farkle 1\nplayer Ann\nplayer Bo\nroll 1 2 3 3 5 6\n")?;
/// let mut advisor = Advisor::new();
///
/// // The 5 scores, but a fifth die to throw is worth more.
/// let advice = advisor.advise(record.view());
/// assert!(advice.exact);
/// assert_eq!(advice.moves[0].decision.mv, Move::Roll("1".parse()?));
///
/// let chances = advisor.chances(record.view());
/// assert_eq!(chances[0], advice.moves[0].win);
/// assert!((chances[0] + chances[1] - 1.0).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Advisor {
    /// The engine for the rules of the last game asked about.
    engine: Option<Arc<Engine>>,
    wait_for_solver: WaitForSolver,
    moves: Moves,
}

impl Default for Advisor {
    fn default() -> Self {
        Self::new()
    }
}

impl Advisor {
    /// An advisor that is exact wherever it can be. At a table of two under other rules than
    /// Todd's, or to another target up to 20,000, it first solves the game, which can take minutes.
    pub fn new() -> Self {
        Self::with(WaitForSolver::Yes)
    }

    /// An advisor that never waits for the solver, and estimates wherever the game is not solved already.
    pub fn impatient() -> Self {
        Self::with(WaitForSolver::No)
    }

    pub(crate) fn with(wait_for_solver: WaitForSolver) -> Self {
        Self { engine: None, wait_for_solver, moves: Moves::default() }
    }

    /// Uses `engine` for games under that engine's rules, in place of [`Engine::shared`].
    pub(crate) fn using(self, engine: Arc<Engine>) -> Self {
        Self { engine: Some(engine), ..Self::with(self.wait_for_solver) }
    }

    /// Every move, ranked.
    pub fn advise(&mut self, view: &View) -> Advice {
        let (judge, moves) = self.for_mover(view);
        let game = view.game();
        let exact =
            view.omen().is_none() && matches!(judge, Judge::Solved(duel) if duel.covers(game));
        let gods = UnderGods::of(judge, view);
        let ranked = moves.rank(judge, game, gods, true);
        let best = ranked.first().map(|best| best.decision);
        let may_pray = |best: &Decision| {
            view.has_a_prayer() && view.check(Decision::new(best.mv, true)).is_ok()
        };
        let other_prayer = best.filter(may_pray).map(|best| {
            let decision = Decision::new(best.mv, !best.pray);
            Ranked { decision, win: moves.value(judge, game, gods, decision) }
        });
        Advice { moves: ranked, exact, other_prayer }
    }

    /// Each seat's chance of winning, if everyone plays well from here. Those who sit out are taken to
    /// stay out, unless the game is waiting for them.
    ///
    /// While a throw waits to be kept from, the seat to act has its best move's chance, and the
    /// others share the rest in the proportions that they had when the turn began.
    pub fn chances(&mut self, view: &View) -> Vec<f32> {
        let game = view.game();
        let seat = view.game().seat();
        let mut outlook = self.outlook(game);
        if view.omen().is_some() {
            count_prayers(view, &mut outlook);
        }
        let mut chances = outlook[..game.scorepad().scores().len()].to_vec();
        if game.thrown().is_some()
            && let Some(best) = self.advise(view).moves.first()
        {
            for (other, share) in shares(game, &outlook, 1.0 - best.win) {
                chances[other] = share;
            }
            chances[seat] = best.win;
        }
        chances
    }

    /// The best decision. Faster than [`Self::advise`], since moves that cannot be best are skipped.
    pub(crate) fn best(&mut self, view: &View, may_pray: bool) -> Decision {
        let (judge, moves) = self.for_mover(view);
        let gods = UnderGods::of(judge, view);
        moves.best(
            judge,
            view.game(),
            if may_pray { gods } else { gods.map(UnderGods::without_prayers) },
        )
    }

    /// The chance of winning after a legal decision.
    pub(crate) fn value(&mut self, view: &View, decision: Decision) -> f32 {
        let (judge, moves) = self.for_mover(view);
        moves.value(judge, view.game(), UnderGods::of(judge, view), decision)
    }

    /// Every seat's chance, leaving out whatever has been thrown in this turn.
    pub(crate) fn outlook(&mut self, game: &Game) -> Chances {
        let resumed = game.is_waiting().then(|| game.clone().with_all_sitting_in());
        let game = resumed.as_ref().unwrap_or(game);
        self.judge(game, SeatSet::NONE).0.outlook(game, 1.0)
    }

    /// A judge that assumes strong play from the seat to act, even if that seat has played casually so far.
    fn for_mover(&mut self, view: &View) -> (Judge<'_>, &mut Moves) {
        self.judge(view.game(), view.casual().without(view.game().seat()))
    }

    fn judge(&mut self, game: &Game, casual: SeatSet) -> (Judge<'_>, &mut Moves) {
        if self.engine.take_if(|engine| engine.rules() != game.rules()).is_some() {
            self.moves = Moves::default();
        }
        let engine = self.engine.get_or_insert_with(|| Engine::shared(game.rules()));
        (engine.judge(self.wait_for_solver, game, casual), &mut self.moves)
    }
}
