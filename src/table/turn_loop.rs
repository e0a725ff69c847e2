//! A game with its cup.

use super::{Cup, Decision, Player, SeatSet, Seed, Step, TableError, View};
use crate::rules::{Event, Game, Move, Need};

/// The turns after which a game of AIs alone is stopped. Resets can make one all but endless.
pub(crate) const TURN_CAP: u64 = 100_000;

/// One decision at a [`Table`], and all that came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The seat that decided.
    pub seat: usize,
    /// The move and its dice, as a [record](crate::record::Record::push) takes them.
    pub step: Step,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// Why the move is a forfeit, if the player was at fault.
    pub complaint: Option<String>,
}

/// A game, the seeded dice and perhaps the Gods. See [the module](super) for an example.
pub struct Table {
    view: View,
    cup: Cup,
}

impl Table {
    /// A table without the Gods.
    pub fn new(game: Game, seed: Seed) -> Self {
        Self::from_view(game.into(), &seed)
    }

    /// A table at which players may pray. Until one does, its dice are those of [`Table::new`].
    pub fn with_gods(game: Game, seed: Seed) -> Self {
        Self::from_view(View::new(game, true, SeatSet::NONE), &seed)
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
    pub fn play(&mut self, decision: Decision) -> Result<Step, TableError> {
        self.view.play(decision, &mut self.cup, &mut drop)
    }

    /// As [`Self::play`], with the events.
    pub fn play_told(&mut self, decision: Decision) -> Result<Played, TableError> {
        let (seat, mut events) = (self.game().seat(), Vec::new());
        let step = self.view.play(decision, &mut self.cup, &mut |event| events.push(event))?;
        Ok(Played { seat, step, events, complaint: None })
    }

    /// Asks the player of the seat to act for one decision, and plays it. `None` means that the game
    /// is over.
    ///
    /// ```
    /// use farkle::ai::Kind;
    /// use farkle::rules::{Event, Game, Move, Rules};
    /// use farkle::table::{Decision, Player, Seed, Table, View};
    ///
    /// struct Muddled;
    ///
    /// impl Player for Muddled {
    ///     fn decide(&mut self, _: &View) -> Decision {
    ///         Move::Steal.into()
    ///     }
    /// }
    ///
    /// let mut table = Table::new(Game::new(Rules::default(), 2)?, Seed::from(1));
    /// let mut players = [Box::new(Muddled), Kind::Steady.player()];
    /// let played = table.step(&mut players).expect("the game has just begun");
    /// assert!(matches!(played.events[..], [Event::Forfeited { .. }, Event::Won { seat: 1, .. }]));
    /// assert_eq!(played.complaint.as_deref(), Some("it made an illegal move: no pot is on offer"));
    /// assert_eq!(table.step(&mut players), None);
    /// # Ok::<(), farkle::rules::Refusal>(())
    /// ```
    ///
    /// # Panics
    /// If there are fewer players than seats.
    pub fn step(&mut self, players: &mut [Box<dyn Player>]) -> Option<Played> {
        let Need::Choice(seat) = self.game().need() else { return None };
        let (decision, complaint) = ask(players[seat].as_mut(), &self.view);
        Some(Played { complaint, ..self.play_told(decision).ok()? })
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
