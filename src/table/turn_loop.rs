//! The one loop that plays every game.

use super::player::illegal_move;
use super::{
    Cup, Decision, DiceSource, Played, Player, Seed, Step, TableError, ThrowRequest, View, ask,
};
use crate::rules::{Entry, Event, Game, Move, Need, Refusal, Seat, SeatChange};

/// The turns after which a game of AIs alone is stopped. Resets can make one all but endless.
pub(crate) const TURN_CAP: u64 = 100_000;

/// A game and the source of its dice. See [the module](super) for an example.
#[derive(Clone)]
pub struct Table<Source = Box<dyn DiceSource>> {
    view: View,
    source: Source,
}

/// It leaves out the source, which may hold a secret seed.
impl<Source> std::fmt::Debug for Table<Source> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").field("view", &self.view).finish_non_exhaustive()
    }
}

/// A table with no dice of its own, which only replays steps.
pub(crate) type ReplayTable = Table<()>;

impl Table {
    /// A table with the seeded [`Cup`].
    pub fn new(game: Game, seed: Seed) -> Self {
        Self::with_source(game, Cup::new(&seed))
    }

    /// A table with any source of dice.
    pub fn with_source(game: Game, source: impl DiceSource + 'static) -> Self {
        Self::resume(View::new(game, source.takes_prayers(), None), Box::new(source))
    }
}

impl<Source> Table<Source> {
    /// A table that goes on from a view of an earlier one.
    pub(crate) fn resume(view: View, source: Source) -> Self {
        Self { view, source }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        self.view.game()
    }

    /// What the players may know.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Writes on the scorepad by hand. This is for the table's owner: a [`Player`] that tries it forfeits.
    ///
    /// ```
    /// use farkle::rules::{Entry, Game, Move, Rules, Seat};
    /// use farkle::table::{Seed, Table, TableError};
    ///
    /// let mut table = Table::new(Game::new(Rules::default(), 2)?, Seed::from(1));
    /// table.write(Entry::Banked(600))?;
    /// table.write(Entry::Score(Seat::SECOND, 250))?;
    /// assert_eq!(table.game().scorepad().scores(), [600, 250]);
    ///
    /// let as_a_player = table.play(Move::Write(Entry::Banked(600)).into());
    /// assert_eq!(as_a_player, Err(TableError::NotByHand));
    /// # Ok::<(), TableError>(())
    /// ```
    pub fn write(&mut self, entry: Entry) -> Result<Played, TableError> {
        let seat = self.game().seat();
        let mut events = Vec::new();
        self.view.write(entry, &mut |event| events.push(event))?;
        Ok(Played { seat, step: Step::of(Move::Write(entry)), events, complaint: None })
    }

    /// Changes who plays. This is for the table's owner: a [`Player`] that tries it forfeits.
    ///
    /// A seat that joins takes the next index, so its player goes at the end of the list.
    ///
    /// ```
    /// use farkle::ai::Kind;
    /// use farkle::rules::{Game, Rules, SeatChange};
    /// use farkle::table::{Seed, Table};
    ///
    /// let mut table = Table::new(Game::new(Rules::default(), 2)?, Seed::from(1));
    /// let mut players = vec![Kind::Steady.player(), Kind::Timid.player()];
    ///
    /// table.change_seats(SeatChange::Join { after: None, score: 500, is_ai: true })?;
    /// players.push(Kind::Greedy.player());
    /// assert_eq!(table.game().scorepad().scores(), [0, 0, 500]);
    /// assert!(table.run(&mut players, 10_000).is_some());
    /// # Ok::<(), farkle::table::TableError>(())
    /// ```
    pub fn change_seats(&mut self, change: SeatChange) -> Result<Played, TableError> {
        let seat = self.game().seat();
        let mut events = Vec::new();
        self.view.change_seats(change, &mut |event| events.push(event))?;
        Ok(Played { seat, step: Step::of(Move::Seating(change)), events, complaint: None })
    }

    pub(crate) fn into_view(self) -> View {
        self.view
    }

    /// Plays a step whose dice have fallen already, in a record or on a real table.
    pub(crate) fn replay(
        &mut self,
        step: Step,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), TableError> {
        if let Move::Seating(change) = step.mv {
            return self.view.change_seats(change, &mut on_event);
        }
        // A game can be ended whoever is to act, and whoever throws the dice.
        if let Move::Write(end @ Entry::End(_)) = step.mv {
            return self.view.write(end, &mut on_event);
        }
        let free = self.view.check(step.decision())?;
        let thrown = step.throw.len();
        if free != thrown {
            return Err(Refusal::WrongCount { free, thrown }.into());
        }
        self.view.prayers.check_fallen(self.game().seat(), step)?;
        self.advance(step.decision(), &mut on_event, |_, _, _| step)?;
        Ok(())
    }

    /// Plays a decision, unless it is refused. Every decision of every game passes through here.
    /// If it calls for dice, `throw` is given their number and makes the step.
    #[inline]
    fn advance(
        &mut self,
        decision: Decision,
        on_event: &mut impl FnMut(Event),
        throw: impl FnOnce(&mut Source, &View, usize) -> Step,
    ) -> Result<Step, TableError> {
        let view = &mut self.view;
        let mv = decision.mv;
        // The rules check the move as they play it.
        view.check_own(decision)?;
        let seat = view.game.seat();
        let styles = view.styles.after_move(&view.game, mv);
        view.game.play_with(mv, on_event)?;
        view.styles = styles;

        let mut step = Step::of(mv);
        if let Need::Dice(count) = view.game.need() {
            step = throw(&mut self.source, view, count);
            view.throws += u64::from(!view.by_hand());
            view.throws_in_turn += 1;
            view.prayers.note(seat, step);
            view.game
                .throw_with(step.throw, on_event)
                .expect("a source throws the dice that it is asked for");
        }
        view.finish_step(seat);
        Ok(step)
    }
}

/// These panic if the source throws another number of dice than it was asked for.
impl<Source: DiceSource> Table<Source> {
    /// As [`Table::with_source`], but the source keeps its type. So the table can be cloned if the source can.
    ///
    /// ```
    /// use farkle::rules::{Dice, Game, Move, Rules};
    /// use farkle::table::{Cup, Seed, Table};
    ///
    /// let mut table = Table::unboxed(Game::new(Rules::default(), 2)?, Cup::new(&Seed::from(1)));
    /// table.play(Move::Roll(Dice::NONE).into())?;
    ///
    /// let mut copy = table.clone();
    /// let roll = table.game().moves()[0].into();
    /// assert_eq!(copy.play(roll)?, table.play(roll)?);
    /// # Ok::<(), farkle::table::TableError>(())
    /// ```
    pub fn unboxed(game: Game, source: Source) -> Self {
        Self::resume(View::new(game, source.takes_prayers(), None), source)
    }

    /// Plays one decision for the seat to act, and throws any dice that it calls for. What is no player's
    /// to decide goes through [`Self::write`] or [`Self::change_seats`].
    pub fn play(&mut self, decision: Decision) -> Result<Step, TableError> {
        self.play_with(decision, &mut drop)
    }

    #[inline]
    fn play_with(
        &mut self,
        decision: Decision,
        on_event: &mut impl FnMut(Event),
    ) -> Result<Step, TableError> {
        let seat = self.game().seat();
        self.advance(decision, on_event, |source, view, count| {
            let passed_on = view.prayers.passed_on(seat, decision);
            let throw = source.throw(ThrowRequest { view, decision: passed_on, count });
            view.prayers.step(seat, decision, throw)
        })
    }

    /// As [`Self::play`], with the events.
    pub fn play_told(&mut self, decision: Decision) -> Result<Played, TableError> {
        let seat = self.game().seat();
        let mut events = Vec::new();
        let step = self.play_with(decision, &mut |event| events.push(event))?;
        Ok(Played { seat, step, events, complaint: None })
    }

    /// Asks the player of the seat to act for one decision, and plays it. `None` means that the game
    /// is over, or waits for a second player.
    ///
    /// ```
    /// use farkle::ai::Kind;
    /// use farkle::rules::{Event, Game, Move, Rules, Seat};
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
    /// assert!(matches!(played.events[..], [Event::Forfeited { .. }, Event::Won { seat: Seat::SECOND, .. }]));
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
    pub fn run(&mut self, players: &mut [Box<dyn Player>], max_turns: u64) -> Option<Seat> {
        self.run_watched(players, max_turns, |_, _, _| ())
    }

    /// As [`Self::run`], and tells `watch` each step, its seat, and any complaint about the player.
    #[inline]
    pub(crate) fn run_watched(
        &mut self,
        players: &mut [Box<dyn Player>],
        max_turns: u64,
        mut watch: impl FnMut(Seat, Step, Option<String>),
    ) -> Option<Seat> {
        while let Need::Choice(seat) = self.game().need()
            && self.game().turns() < max_turns
        {
            let player = players[seat].as_mut();
            match self.play(player.decide(&self.view)) {
                Ok(step) if step.mv == Move::Forfeit => watch(seat, step, player.complaint()),
                Ok(step) => watch(seat, step, None),
                Err(error) => {
                    let forfeit = self.play(Move::Forfeit.into()).ok()?;
                    watch(seat, forfeit, Some(illegal_move(error)));
                }
            }
        }
        self.game().winner()
    }
}
