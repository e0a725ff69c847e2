//! The league table, and each person's page.

use anyhow::Result;

use crate::app::LeagueAction;
use crate::app::cells::fit;
use crate::app::document::Part;
use crate::app::words::{self, league};
use crate::app::{Action, Body, Command, Content, Context, Menu, Next, Page, Reader, Row, Screen};
use crate::league::{Period, Stats};
use crate::store::Ledger;

/// The most cells for a name in the table.
const NAME_CELLS: usize = 18;

pub(super) struct League {
    ledger: Ledger,
    period: Period,
    stats: Stats,
}

impl League {
    pub fn new(ledger: Ledger) -> Self {
        Self { stats: ledger.stats(), period: Period::AllTime, ledger }
    }

    pub fn has_people(&self) -> bool {
        !self.stats.league().is_empty()
    }

    /// The league and all else, as one document.
    pub fn details(&self) -> Reader {
        let mut page = words::stats(&self.stats, self.period);
        page.extend(self.ledger.damaged.iter().map(|error| Part::Item(format!("Skipped {error}"))));
        Reader::new("Statistics", page)
    }
}

impl Screen for League {
    fn content(&self, context: &Context) -> Content<'_> {
        let person = |(place, (who, career))| {
            let label = if context.is_full_screen() {
                format!("{:>2}  {}", place + 1, fit(&league::name(who), NAME_CELLS))
            } else {
                league::name(who)
            };
            let command =
                Command::new(LeagueAction::Person(place), label).about(league::standing(career));
            Row { cells: league::cells(career, context.prefs.ascii), ..command.into() }
        };
        let (other, label) = match self.period {
            Period::AllTime => (Period::ThisMonth, "This month"),
            Period::ThisMonth => (Period::AllTime, "All time"),
        };
        let more = [
            Command::new(LeagueAction::Show(other), label).letter('m'),
            Command::new(LeagueAction::Details, "Details")
                .letter('d')
                .about("the AIs, head to head, and the dice"),
        ];
        let mut rows: Vec<Row> = self.stats.league().into_iter().enumerate().map(person).collect();
        let warning = rows.is_empty().then(|| "Nobody has played this month.".into());
        // The full screen has these two in its footer, and the line mode among its numbers.
        let mut commands = Vec::new();
        for command in more {
            if context.is_full_screen() {
                commands.push(Command { label: command.label.to_lowercase().into(), ..command });
            } else {
                rows.push(command.into());
            }
        }
        commands.push(Command::back().letter('q'));

        let menu = Menu { columns: &league::COLUMNS, ..Menu::of(rows) };
        Page { warning, ..Page::new(league::title(self.period), Body::Menu(menu), commands) }.into()
    }

    fn update(&mut self, action: Action, _: &str, _: &mut Context) -> Result<Next> {
        Ok(match action {
            Action::League(LeagueAction::Show(period)) => {
                self.period = period;
                self.stats = self.ledger.stats_of(period);
                Next::Stay
            }
            Action::League(LeagueAction::Person(place)) => {
                let (who, career) = self.stats.league()[place];
                Next::open(Reader::new(league::name(who), words::person(&self.stats, who, career)))
            }
            _ => Next::open(self.details()),
        })
    }
}
