//! A game's record in memory.

use std::collections::BTreeMap;

use super::identity::GameId;
use super::journal::Journal;
use super::{BadStart, DiceMode, Header, History, Occupant, StartError, Written};
use crate::gods::{Spell, Verdict, seeded_dice};
use crate::rules::{Dice, Entry, Game, MAX_POINTS, Move, Points};
use crate::table::{DiceSource, DuplicateCup, Seed, Step, Table, TableError, View};
use crate::text::{self, DateTime};

/// A game's players and every step of it. See [the module](super) for an example.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) header: Header,
    pub(super) journal: Journal,
    /// What the journal comes to.
    pub(crate) history: History,
    /// What advice was shown before a decision, by the number of steps that came before it.
    pub(super) assists: BTreeMap<usize, Assist>,
    /// A `keep`, a `pray` or a spell at the end of the record, whose move is missing.
    pub(super) unfinished: Option<Unfinished>,
    /// Whether a hosted game's seed stays secret even after the win, since that may yet be taken back.
    pub(crate) holds_seed_back: bool,
    /// Whether the game has the Gods, but its lines so far have no `gods fickle` among them.
    pub(super) is_under_old_gods: bool,
    /// For a record that was read with no `id` line, the id that its header comes to.
    pub(super) header_id: Option<GameId>,
    /// The names of those who began the game, before any `rename` line.
    first_names: Vec<String>,
}

/// Advice that a person was shown. The decision that follows it is not graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assist {
    Hint,
    Tutor,
}

impl Assist {
    /// Its line in a record.
    pub fn line(self) -> &'static str {
        match self {
            Self::Hint => "hint\n",
            Self::Tutor => "tutor\n",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Unfinished {
    /// The number of the line on which the decision begins, counted from 1.
    pub line: usize,
    pub keep: Option<Dice>,
    pub verdict: Option<Verdict>,
    pub unasked: Option<Spell>,
}

impl Unfinished {
    pub fn at(line: usize) -> Self {
        Self { line, keep: None, verdict: None, unasked: None }
    }
}

impl Record {
    /// A record of the game at a table where nothing has been played yet, with a name for each seat.
    ///
    /// ```
    /// use farkle::ai::Kind;
    /// use farkle::record::Record;
    /// use farkle::rules::{Game, Rules, Scorepad};
    /// use farkle::table::{Seed, Table};
    ///
    /// let pad = Scorepad::new(&[(9000, true), (8500, true)])?;
    /// let mut table = Table::new(Game::from_scorepad(Rules::default(), pad)?, Seed::from(7));
    /// let mut record = Record::begin(table.view(), &["Ann", "Bo"])?.with_seed(Seed::from(7));
    /// let mut players = [Kind::Steady, Kind::Timid].map(Kind::player);
    /// while let Some(played) = table.step(&mut players) {
    ///     record.push(played.step)?;
    /// }
    ///
    /// let read = Record::parse(record.to_string().as_bytes())?;
    /// assert_eq!(read.start().game().scorepad().scores(), [9000, 8500]);
    /// assert_eq!(read.game(), table.game());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn begin(start: &View, names: &[impl AsRef<str>]) -> Result<Self, BadStart> {
        Self::begin_with(start, names, DiceMode::Auto)
    }

    /// As [`Self::begin`], for people who throw real dice. Only such a record takes entries that are
    /// [written by hand](crate::table::Table::write). It cannot have the Gods.
    ///
    /// ```
    /// use farkle::record::Record;
    /// use farkle::rules::{Dice, Entry, Game, Move, Rules};
    /// use farkle::table::{Step, TableError, View};
    ///
    /// let start = View::from(Game::new(Rules::default(), 2)?);
    /// let mut record = Record::begin_with_real_dice(&start, &["Ann", "Bo"])?;
    /// record.push(Step::new(Move::Roll(Dice::NONE), "1 1 1 2 3 4".parse()?))?;
    /// record.push(Step::new(Move::Stay("1 1 1".parse()?), Dice::NONE))?;
    ///
    /// let banked = |points| Step::new(Move::Write(Entry::Banked(points)), Dice::NONE);
    /// assert_eq!(record.push(banked(2_000_000)), Err(TableError::Unrecordable));
    /// record.push(banked(650))?;
    ///
    /// let read = Record::parse(record.to_string().as_bytes())?;
    /// assert_eq!(read.game().scorepad().scores(), [1000, 650]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn begin_with_real_dice(start: &View, names: &[impl AsRef<str>]) -> Result<Self, BadStart> {
        if start.omen().is_some() {
            return Err(StartError::GodsWithRealDice.into());
        }
        Self::begin_with(start, names, DiceMode::Manual)
    }

    fn begin_with(
        start: &View,
        names: &[impl AsRef<str>],
        dice: DiceMode,
    ) -> Result<Self, BadStart> {
        let game = start.game();
        let pad = start.game().scorepad();
        let seats = pad.scores().len();
        if names.len() != seats {
            return Err(StartError::Names { given: names.len(), seats }.into());
        }
        let people = names.iter().map(|name| text::name(name.as_ref()).map(Occupant::person));
        let people = people.collect::<Result<_, _>>().map_err(StartError::Name)?;

        let header = Header {
            scores: (!game.is_blank()).then(|| pad.scores().to_vec()),
            marked_in: (!game.is_blank())
                .then(|| pad.seats().map(|seat| pad.is_in(seat)).collect()),
            first: game.seat(),
            gods: start.omen().is_some(),
            dice,
            ..Header::new(game.rules().clone(), people)
        };
        match Self::new(header) {
            Ok(record) if record.game() == game => Ok(record),
            _ => Err(StartError::Begun.into()),
        }
    }

    /// Adds the seed of the dice, so that `farkle` can verify the throws and resume with the same dice.
    pub fn with_seed(mut self, seed: Seed) -> Self {
        self.header.seed = Some(seed);
        self
    }

    /// Adds a step, unless it cannot be played after the last one. A change of seats is refused, since a
    /// step holds no names: give that to [`Self::change_seats`].
    pub fn push(&mut self, step: Step) -> Result<(), TableError> {
        if step.is_seat_change() {
            return Err(TableError::NotAMove);
        }
        if !self.can_write_down(step) {
            return Err(TableError::Unrecordable);
        }
        self.add_line(Written::Step(step), step)?;
        self.is_under_old_gods &= step.is_under_old_gods;
        Ok(())
    }

    /// Whether a step's lines would be read back as that step.
    fn can_write_down(&self, step: Step) -> bool {
        let Move::Write(entry) = step.mv else { return true };
        match entry {
            Entry::Banked(points) | Entry::Stole(points) => points <= MAX_POINTS,
            Entry::Score(_, score) | Entry::NotIn(_, score) => score.unsigned_abs() <= MAX_POINTS,
            Entry::Amend(amendment) => !(amendment.is_wiped && amendment.leaves_out),
            // An `end` line names no winner.
            Entry::End(_) => self.may_end_early() && self.history.resolve(Written::End) == Ok(step),
            Entry::Farkle | Entry::FarkledOut | Entry::Reset | Entry::ResetFor(_) => true,
        }
    }

    /// A table that goes on from the last line, with the dice that the game would have had. `None` if the
    /// record has no seed, or its dice are real.
    ///
    /// ```
    /// use farkle::ai::Kind;
    /// use farkle::record::Record;
    /// use farkle::rules::{Game, Rules};
    /// use farkle::table::{Seed, Table};
    ///
    /// let seed = Seed::from(7);
    /// let mut table = Table::with_gods(Game::new(Rules::default(), 2)?, seed);
    /// let mut record = Record::begin(table.view(), &["Ann", "Bo"])?.with_seed(seed);
    /// let mut players = [Kind::Greedy, Kind::Timid].map(Kind::player);
    /// for _ in 0..20 {
    ///     record.push(table.step(&mut players).expect("the game goes on").step)?;
    /// }
    ///
    /// let saved = Record::parse(record.to_string().as_bytes())?;
    /// let mut resumed = saved.resume().expect("it has a seed");
    /// resumed.run(&mut players, 10_000);
    /// table.run(&mut players, 10_000);
    /// assert_eq!(resumed.game(), table.game());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume(&self) -> Option<Table> {
        if self.header.dice.is_real() {
            return None;
        }
        Some(Table::resume(self.view().clone(), self.dice(&self.header.seed?)))
    }

    /// The dice that a seed deals to this game.
    pub(crate) fn dice(&self, seed: &Seed) -> Box<dyn DiceSource> {
        if self.header.is_duplicate {
            Box::new(DuplicateCup::new(seed))
        } else {
            seeded_dice(self.view(), seed)
        }
    }

    /// The table before the first step.
    pub fn start(&self) -> &View {
        self.history.start()
    }

    /// The table after the last line.
    pub fn view(&self) -> &View {
        self.history.view()
    }

    /// The game after the last line.
    pub fn game(&self) -> &Game {
        self.history.game()
    }

    /// Every step, in order.
    pub fn steps(&self) -> &[Step] {
        self.history.steps()
    }

    /// The names of those who have the seats now, by seat.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.header.seats.iter().map(|seat| seat.name.as_str())
    }

    pub(crate) fn new(header: Header) -> Result<Self, StartError> {
        let history = History::new(header.start()?);
        let journal = Journal::of(&history);
        Ok(Self {
            first_names: header.seats.iter().map(|seat| seat.name.clone()).collect(),
            header_id: None,
            header,
            journal,
            history,
            assists: BTreeMap::new(),
            unfinished: None,
            holds_seed_back: false,
            is_under_old_gods: false,
        })
    }

    /// `None` for a game that has never been in a file, and has no id.
    pub(crate) fn id(&self) -> Option<GameId> {
        self.header.id.or(self.header_id)
    }

    /// When the game ended. If it has not, or its record does not say, when it began.
    pub(crate) fn time(&self) -> Option<DateTime> {
        let ended = self.header.ended.as_deref().filter(|_| self.game().winner().is_some());
        ended.and_then(text::parse_time).or_else(|| self.header.began_at())
    }

    /// Each of `Header::participants` who began the game under another name, and that name.
    pub(crate) fn renamed_participants(&self) -> Vec<(usize, String)> {
        let start = self.header.as_of(0);
        let participant_at = self.header.participant_finder();
        let seats = start.all_seats().zip(&self.first_names);
        let renamed = seats.filter(|(seat, first)| start.name(*seat) != *first);
        renamed.map(|(seat, first)| (participant_at(seat, 0), first.clone())).collect()
    }

    /// Records that advice was shown for the next decision. Returns false if that was recorded already.
    pub(crate) fn assist(&mut self, assist: Assist) -> bool {
        let is_new = !self.is_assisted(self.history.len());
        self.assists.entry(self.history.len()).or_insert(assist);
        is_new
    }

    /// Whether the decision at index `step` followed a hint or the tutor.
    pub(crate) fn is_assisted(&self, step: usize) -> bool {
        self.assists.contains_key(&step)
    }

    /// Takes back all but the first `len` steps. Advice on the next decision stays recorded, since
    /// the player has seen it.
    pub(super) fn truncate(&mut self, len: usize) {
        self.history.truncate(len);
        self.header.take_back_arrivals(len);
        self.assists.retain(|step, _| *step <= len);
    }

    /// The current position, or if the game is over, the position before its last step.
    pub(crate) fn last_in_play(&self) -> Game {
        let is_over = self.game().winner().is_some();
        self.history.view_at(self.history.len().saturating_sub(is_over.into())).game().clone()
    }

    /// How many of the first steps were copied from another game, and not played in this one.
    pub(crate) fn given(&self) -> usize {
        self.header.given.min(self.history.len())
    }

    /// A copy with only the first `steps` steps, all marked as given. The copy has no seed, and is
    /// neither a hosted nor a daily game.
    pub(crate) fn up_to(&self, steps: usize) -> Self {
        let header = Header {
            id: None,
            follows: None,
            given: steps,
            seed: None,
            hash: None,
            daily: None,
            is_duplicate: false,
            ended: None,
            series: Vec::new(),
            set_aside: Vec::new(),
            ..self.header.clone()
        };
        let mut record = Self {
            header,
            unfinished: None,
            is_under_old_gods: false,
            header_id: None,
            ..self.clone()
        };
        record.truncate(steps);
        record.journal = Journal::of(&record.history);
        record.header.forget_guests();
        record
    }

    /// Switches the game from real dice to dice that the program throws.
    pub(crate) fn without_real_dice(mut self) -> Self {
        self.header.dice = DiceMode::Auto;
        self.history.disable_real_dice();
        self
    }

    /// The names of the people who gave the game up.
    pub(crate) fn forfeited(&self) -> impl Iterator<Item = &str> {
        let left = self.header.people().filter(|seat| !self.game().scorepad().is_playing(*seat));
        left.map(|seat| self.header.name(seat))
    }

    /// Whether hints are allowed. A daily game allows none until it is over.
    pub(crate) fn allows_hints(&self) -> bool {
        self.header.daily.is_none() || self.game().winner().is_some()
    }

    /// The dice of a `keep` that ends the record.
    pub(crate) fn last_keep(&self) -> Option<Dice> {
        self.unfinished.and_then(|unfinished| unfinished.keep)
    }

    /// The pot, counting [`Self::last_keep`].
    pub(crate) fn pot(&self) -> Points {
        self.last_keep()
            .and_then(|keep| self.game().pot_after(keep).ok())
            .unwrap_or(self.game().pot())
    }

    /// The lines after the last move: a hosted game's seed, and the time at which the game ended.
    pub(crate) fn closing_lines(&self) -> String {
        let seed = self.revealed().map(|seed| format!("seed {seed}\n"));
        let ended = self.header.ended.as_ref().filter(|_| self.game().winner().is_some());
        let ended = ended.map(|time| format!("ended {time}\n"));
        seed.into_iter().chain(ended).collect()
    }

    /// A hosted game's seed, once the game is over.
    pub(crate) fn revealed(&self) -> Option<Seed> {
        let is_over = self.game().winner().is_some() && !self.holds_seed_back;
        self.header.seed.filter(|_| self.header.hash.is_some() && is_over)
    }
}
