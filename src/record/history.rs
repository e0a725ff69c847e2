//! A game's steps, with quick access to any moment in it.

use crate::rules::{Event, Game, Score};
use crate::table::{Step, TableError, View};

/// Steps between saved views: any moment is at most this many steps of replay away.
const STRIDE: usize = 16;

/// Every step of a game so far.
#[derive(Clone, Debug)]
pub(crate) struct History {
    steps: Vec<Step>,
    /// The view before each `STRIDE`th step.
    marks: Vec<View>,
    now: View,
    /// All seats' scores at the start and at the end of each finished round, one round after another.
    rounds: Vec<Score>,
    resets: Vec<Reset>,
}

/// A reset, which the scores at the end of its round need not show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reset {
    pub step: usize,
    pub round: u64,
}

impl History {
    pub fn new(start: View) -> Self {
        Self {
            steps: Vec::new(),
            marks: vec![start.clone()],
            rounds: start.game().scorepad().scores().to_vec(),
            now: start,
            resets: Vec::new(),
        }
    }

    pub fn start(&self) -> &View {
        &self.marks[0]
    }

    pub fn view(&self) -> &View {
        &self.now
    }

    pub fn game(&self) -> &Game {
        self.now.game()
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// The scores when a round, counted from 1, ended; round 0 is the start.
    /// The round must be an earlier one than the game is in.
    pub fn after_round(&self, round: usize) -> &[Score] {
        let seats = self.game().scorepad().scores().len();
        &self.rounds[round * seats..][..seats]
    }

    /// The resets in the first `len` steps.
    pub fn resets(&self, len: usize) -> &[Reset] {
        &self.resets[..self.resets.partition_point(|reset| reset.step < len)]
    }

    pub fn push(&mut self, step: Step) -> Result<(), TableError> {
        let round = self.game().round();
        let reset = Reset { step: self.len(), round };
        self.now.replay(step, &mut |event| {
            if let Event::Reset { .. } = event {
                self.resets.push(reset);
            }
        })?;
        self.steps.push(step);
        if self.game().round() > round {
            self.rounds.extend(self.now.game().scorepad().scores());
        }
        if self.len().is_multiple_of(STRIDE) {
            self.marks.push(self.now.clone());
        }
        Ok(())
    }

    /// Whether a seat is in by its own play, and not merely for a score that was written for it.
    pub fn has_got_in(&self, seat: usize) -> bool {
        let mut view = self.start().clone();
        let (pad, rules) = (self.start().game().scorepad(), self.game().rules().settings());
        let mut got_in = pad.is_in(seat) && pad.score(seat) <= 0;
        for step in &self.steps {
            Self::again(&mut view, *step, &mut |event| match event {
                Event::Stayed { seat: who, .. } | Event::Stole { seat: who, .. } => {
                    got_in |= who == seat
                }
                Event::Reset { .. } => got_in &= rules.reset_leaves_in,
                _ => {}
            });
        }
        got_in
    }

    /// From here on, nobody throws real dice.
    pub fn put_real_dice_away(&mut self) {
        self.now.put_real_dice_away();
    }

    /// Takes back all but the first `len` steps.
    pub fn truncate(&mut self, len: usize) {
        self.now = self.view_at(len);
        self.steps.truncate(len);
        self.resets.truncate(self.resets(len).len());
        self.marks.truncate(len / STRIDE + 1);
        let game = self.now.game();
        self.rounds.truncate(game.round() as usize * game.scorepad().scores().len());
    }

    /// The table after the first `len` steps.
    pub fn view_at(&self, len: usize) -> View {
        let mut view = self.marks[len / STRIDE].clone();
        for step in &self.steps[len / STRIDE * STRIDE..len] {
            Self::again(&mut view, *step, &mut drop);
        }
        view
    }

    /// Plays one of a history's steps again, on the view that came before it.
    pub fn again(view: &mut View, step: Step, tell: &mut dyn FnMut(Event)) {
        let played = view.replay(step, tell);
        assert!(played.is_ok(), "a history holds only steps that were played");
    }

    /// Each step from the `first` on, with the view before it.
    pub fn walk(&self, first: usize) -> impl Iterator<Item = (View, Step)> {
        let mut view = self.view_at(first);
        self.steps[first..].iter().map(move |step| {
            let before = view.clone();
            Self::again(&mut view, *step, &mut drop);
            (before, *step)
        })
    }
}
