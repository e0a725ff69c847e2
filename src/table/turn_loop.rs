//! A game with its cup.

use super::{Cup, Decision, Player, Refused, Seed, Step, View};
use crate::rules::{Game, Move};

/// The turns after which a game of AIs alone is stopped. Resets can make one all but endless.
pub(crate) const TURN_CAP: u64 = 100_000;

/// A game, the seeded dice and perhaps the Gods. See [the module](super) for an example.
pub struct Table {
    view: View,
    cup: Cup,
}

impl Table {
    /// A table without the Gods.
    pub fn new(game: Game, seed: Seed) -> Self {
        Self::from_view(View::new(game, false, 0), &seed)
    }

    /// A table at which players may pray. Until one does, its dice are those of [`Table::new`].
    pub fn with_gods(game: Game, seed: Seed) -> Self {
        Self::from_view(View::new(game, true, 0), &seed)
    }

    pub(crate) fn from_view(view: View, seed: &Seed) -> Self {
        Self { view, cup: Cup::new(seed) }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        self.view.game()
    }

    /// What the players may know.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Plays one decision for the seat to act, and throws any dice that it calls for.
    pub fn play(&mut self, decision: Decision) -> Result<Step, Refused> {
        self.view.play(decision, &mut self.cup)
    }

    /// Asks each seat's player in turn, until there is a winner or `max_turns` have ended.
    ///
    /// # Panics
    /// If there are fewer players than seats.
    pub fn run(&mut self, players: &mut [Box<dyn Player>], max_turns: u64) -> Option<usize> {
        self.run_watched(players, max_turns, |_, _, _| ())
    }

    /// As [`Self::run`], showing `watch` each step's seat, the step, and why it was a forfeit.
    #[inline]
    pub(crate) fn run_watched(
        &mut self,
        players: &mut [Box<dyn Player>],
        max_turns: u64,
        mut watch: impl FnMut(usize, Step, Option<String>),
    ) -> Option<usize> {
        while self.game().winner().is_none() && self.game().turns() < max_turns {
            let seat = self.game().seat();
            let (decision, complaint) = ask(players[seat].as_mut(), &self.view);
            // A forfeit is refused only if the game was handed over with dice in the air.
            watch(seat, self.play(decision).ok()?, complaint);
        }
        self.game().winner()
    }
}

/// A player's decision, or a forfeit and its reason if the player is at fault.
#[inline]
pub(crate) fn ask(player: &mut dyn Player, view: &View) -> (Decision, Option<String>) {
    let decision = player.decide(view);
    match view.check(decision) {
        Ok(_) if decision.mv == Move::Forfeit => (decision, player.complaint()),
        Ok(_) => (decision, None),
        Err(refused) => (Move::Forfeit.into(), Some(format!("it made an illegal move: {refused}"))),
    }
}
