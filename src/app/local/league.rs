//! The league table with its records, and each person's page.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::LocalPlay;
use crate::app::cells::fit;
use crate::app::document::{Document, Part};
use crate::app::words::{self, league};
use crate::app::{
    Action, Body, Command, Content, Context, Job, LeagueAction, Menu, Next, Page, Progress, Reader,
    Row, Screen, UNNOTICED_WAIT, Waiting,
};
use crate::coach::AnalysisView;
use crate::files::FileError;
use crate::league::{Period, PlayerId, Stats};
use crate::rules::Game;
use crate::solver::{Engine, WaitForSolver};
use crate::store::{Folders, Ledger};
use crate::text::{capital, count};

type Analysed = Result<Ledger, FileError>;

/// The most cells for a name in the table.
const NAME_CELLS: usize = 18;

impl LocalPlay {
    /// Work that grades every saved game, but never waits for the solver. The newest unsolved rules
    /// are solved in the background, and their grades are marked as estimates until that is done.
    fn analysing(&self) -> impl FnOnce(&Progress) -> Analysed + use<> {
        let mut wait_for_solver = self.wait_for_solver.max(WaitForSolver::InBackground);
        let solve = move |game: &Game| {
            Engine::shared(game.rules())
                .duel(std::mem::replace(&mut wait_for_solver, WaitForSolver::No));
        };
        let folders = self.folders.clone();
        move |progress| {
            let folders = folders.ok_or_else(|| Folders::missing("games"))?;
            Ledger::analysed(&folders, solve, |done, all| progress.set(done, all))
        }
    }

    /// Waits for every saved game to be graded.
    pub(super) fn with_ledger(
        &self,
        context: &Context,
        on_done: impl FnOnce(Analysed, &mut Context) -> Result<Next> + 'static,
    ) -> Waiting<Analysed> {
        Waiting::with_progress("Analysing the saved games...", context, self.analysing(), on_done)
    }

    pub(super) fn statistics(self: &Rc<Self>, context: &Context) -> Result<Next> {
        // A script is told everything, and is asked nothing.
        if !context.is_attended() {
            return Ok(Next::open(self.details(Period::AllTime, context)));
        }
        let local = self.clone();
        self.with_games(context, move |ledger, context| {
            let stats = Rc::new(ledger.stats());
            Ok(if stats.league().is_empty() {
                Next::replace(local.details(Period::AllTime, context))
            } else {
                Next::replace(League { local, ledger, period: Period::AllTime, stats })
            })
        })
    }

    /// The league and all else, as one document.
    fn details(&self, period: Period, context: &Context) -> impl Screen + use<> {
        self.with_ledger(context, move |ledger, _| {
            let ledger = ledger?;
            let stats = ledger.stats_of(period);
            let mut page = words::book(&stats, period);
            page.push(Part::Gap);
            page.extend(words::stats_in_detail(&stats).0);
            page.extend(ledger.damaged.iter().map(|error| Part::Item(format!("Skipped {error}"))));
            Ok(Next::replace(Reader::new("Statistics", page)))
        })
    }
}

struct League {
    local: Rc<LocalPlay>,
    ledger: Ledger,
    period: Period,
    stats: Rc<Stats>,
}

impl League {
    fn rows(&self, context: &Context) -> Vec<Row> {
        let people = self.stats.league();
        let mut rows = Vec::new();
        for (place, (rank, (who, career))) in
            league::ranks(&people).into_iter().zip(people).enumerate()
        {
            let label = if context.is_full_screen() {
                format!("{rank:>2}  {}", fit(&league::name(who), NAME_CELLS))
            } else {
                league::name(who)
            };
            let command =
                Command::new(LeagueAction::Person(place), label).about(league::standing(career));
            rows.push(Row { cells: league::cells(career), ..command.into() });
        }
        for (index, best) in self.stats.records.values().enumerate() {
            let command =
                Command::new(LeagueAction::Record(best.kind), league::record_name(best.kind));
            let heading = (index == 0).then_some(league::RECORDS);
            rows.push(Row { heading, ..command.about(league::record_held(best)).into() });
        }
        rows
    }

    fn warning(&self) -> Option<String> {
        let damaged = self.ledger.damaged.len();
        if self.stats.league().is_empty() {
            Some(format!("Nobody has played {}.", league::period(self.period)))
        } else {
            (damaged > 0).then(|| {
                format!("{} cannot be read: see the details.", count(damaged, "file", "files"))
            })
        }
    }
}

impl Screen for League {
    fn content(&self, context: &Context) -> Content<'_> {
        let periods =
            [(Period::ThisMonth, "this month", 'm'), (Period::ThisYear, "this year", 'y')];
        // The key of the period on show leads back to all time.
        let mut more: Vec<Command> = periods
            .into_iter()
            .map(|(period, label, letter)| {
                let (period, label) = if period == self.period {
                    (Period::AllTime, "all time")
                } else {
                    (period, label)
                };
                Command::new(LeagueAction::Show(period), label).letter(letter)
            })
            .collect();
        more.push(
            Command::new(LeagueAction::Details, "details")
                .letter('d')
                .about("head to head, grades, and the dice"),
        );
        let mut rows = self.rows(context);
        // The full screen has these in its footer, and the line mode among its numbers.
        if !context.is_full_screen() {
            let row = |command: Command| {
                Row::from(Command { label: capital(&command.label).into(), ..command })
            };
            rows.extend(more.drain(..).map(row));
        }
        more.push(Command::back().letter('q'));
        let menu = Menu { columns: &league::COLUMNS, ..Menu::of(rows) };
        Page {
            warning: self.warning(),
            ..Page::new(league::title(self.period), Body::Menu(menu), more)
        }
        .into()
    }

    fn update(&mut self, action: Action, _: &str, context: &mut Context) -> Result<Next> {
        let Action::League(action) = action else { return Ok(Next::Stay) };
        Ok(match action {
            LeagueAction::Show(period) => {
                self.period = period;
                self.stats = Rc::new(self.ledger.stats_of(period));
                Next::Stay
            }
            LeagueAction::Person(place) => Next::open(PersonPage::new(self, place, context)),
            LeagueAction::Record(kind) => {
                let game = &self.ledger.games[self.stats.records[&kind].game];
                self.local.look_at(&game.path, AnalysisView::Replay, context)?
            }
            LeagueAction::Details => Next::open(self.local.details(self.period, context)),
        })
    }
}

/// It opens with the person's results, and gains their grades when those are ready.
struct PersonPage {
    who: PlayerId,
    period: Period,
    stats: Rc<Stats>,
    grading: Option<Job<Analysed>>,
    /// How long the next frame waits for them, so that grades which are known already are there at once.
    patience: Duration,
    page: Reader,
}

impl PersonPage {
    fn new(league: &League, place: usize, context: &Context) -> Self {
        let (who, career) = league.stats.league()[place];
        let analysing = league.local.analysing();
        let progress = Progress::new(context.waker.clone());
        Self {
            who: who.clone(),
            period: league.period,
            stats: league.stats.clone(),
            grading: Some(Job::start(context.waker.clone(), move || analysing(&progress))),
            // The line mode says the page only once, so it waits to say all of it.
            patience: if context.is_full_screen() { UNNOTICED_WAIT } else { Duration::MAX },
            page: Self::reader(who, words::person(&league.stats, who, career, None)),
        }
    }

    fn reader(who: &PlayerId, document: Document) -> Reader {
        Reader::new(league::name(who), document)
    }
}

impl Screen for PersonPage {
    fn content(&self, context: &Context) -> Content<'_> {
        self.page.content(context)
    }

    fn refresh(&mut self, _: &mut Context) -> Result<Next> {
        if let Some(job) = &self.grading
            && let Some(ledger) = job.take(std::mem::take(&mut self.patience))?
        {
            self.grading = None;
            let graded = ledger?.stats_of(self.period);
            let career = &self.stats.players[&self.who];
            let graded = graded.players.get(&self.who).unwrap_or(career);
            self.page = Self::reader(
                &self.who,
                words::person(&self.stats, &self.who, career, Some(graded)),
            );
        }
        Ok(Next::Stay)
    }
}
