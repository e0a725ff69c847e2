//! `stats` and `people`: who has played here, and how they have done.

use anyhow::Result;
use serde_json::{Value, json};

use super::args::{PeopleCommand, StatsArgs};
use super::{User, output};
use crate::app::document::Document;
use crate::app::{renaming, words};
use crate::league::{Period, Role};
use crate::rules::Game;
use crate::store::Ledger;

pub(super) fn people(user: &User, change: Option<PeopleCommand>) -> Result<()> {
    let folders = user.folders()?;
    output::lines(match change {
        Some(PeopleCommand::Rename { old, new }) => vec![
            words::league::renamed(&renaming::rename(folders, &old, &new)?),
            "To take that back: farkle people undo".into(),
        ],
        Some(PeopleCommand::LeaveOut { name }) => {
            vec![words::league::left_out(&renaming::set_left_out(folders, &name, true)?, true)]
        }
        Some(PeopleCommand::BringBack { name }) => {
            vec![words::league::left_out(&renaming::set_left_out(folders, &name, false)?, false)]
        }
        Some(PeopleCommand::Undo) => vec![words::league::unrenamed(&renaming::undo(folders)?)],
        None => {
            let ledger = user.ledger()?;
            output::warn_of(&ledger.damaged);
            let stats = ledger.stats();
            let line = |(who, career)| {
                format!(
                    "{}: {}.",
                    words::league::name(who),
                    words::league::games(&stats, who, career)
                )
            };
            let lines: Vec<String> = stats.people_by_name().into_iter().map(line).collect();
            if lines.is_empty() { vec![words::league::NOBODY.into()] } else { lines }
        }
    })
}

pub(super) fn stats(user: &User, args: &StatsArgs) -> Result<()> {
    let period = if args.month {
        Period::ThisMonth
    } else if args.year {
        Period::ThisYear
    } else {
        Period::AllTime
    };
    if args.json {
        let ledger = analysed(user)?;
        output::warn_of(&ledger.damaged);
        return output::lines([league_json(&ledger, period).to_string()]);
    }
    let lines = |page: Document| if user.display.plain { page.spoken() } else { page.printed() };
    // The league is printed before any game is graded.
    let ledger = user.ledger()?;
    output::warn_of(&ledger.damaged);
    let stats = ledger.stats_of(period);
    let book = lines(words::book(&stats, period));
    output::lines(&book)?;
    let is_graded = ledger.games.iter().all(|game| game.summary.is_graded());
    let stats = if is_graded { stats } else { analysed(user)?.stats_of(period) };
    let details = lines(words::stats_in_detail(&stats));
    let gap = (!book.is_empty() && !details.is_empty()).then(String::new);
    output::lines(gap.into_iter().chain(details))
}

fn league_json(ledger: &Ledger, period: Period) -> Value {
    let stats = ledger.stats_of(period);
    let people = stats.league().into_iter().map(|(who, career)| {
        json!({
            "name": who.name,
            "guest": who.role == Role::Guest,
            "games": career.games,
            "wins": career.wins,
            "expected": (career.expected * 100.0).round() / 100.0,
            "wins_in_a_row": career.wins_in_a_row,
            "best_turn": career.counts.best_turn,
            "average_turn": career.counts.average_turn(),
            "grade": career.performance().grade().map(|grade| grade.letter()),
        })
    });
    let records = stats.records.values().map(|best| {
        json!({
            "record": best.kind,
            "value": best.value,
            "name": best.who.name,
            "date": best.time.map(|time| time.date()),
            "game": ledger.games[best.game].key(),
        })
    });
    json!({
        "games": stats.games,
        "finished": stats.finished,
        "people": people.collect::<Vec<_>>(),
        "records": records.collect::<Vec<_>>(),
    })
}

/// The ledger with every game analysed. Grades are estimates if the wait for the solver is skipped.
fn analysed(user: &User) -> Result<Ledger> {
    let bar = output::progress_bar("Analysing", 0);
    let solve = |game: &Game| drop(super::solving::engine(user, game));
    Ok(Ledger::analysed(user.folders()?, solve, output::moving(&bar))?)
}
