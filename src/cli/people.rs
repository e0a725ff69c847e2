//! `stats` and `people`: who has played here, and how they have done.

use anyhow::Result;
use serde_json::{Value, json};

use super::args::{PeopleCommand, StatsArgs};
use super::{User, output};
use crate::app::{renaming, words};
use crate::league::{Period, Role, Stats};
use crate::store::Ledger;

pub(super) fn people(user: &User, change: Option<PeopleCommand>) -> Result<()> {
    let folders = user.folders()?;
    output::lines(match change {
        Some(PeopleCommand::Rename { old, new }) => {
            let (rename, is_merge) =
                renaming::rename(folders, &old, &[Role::Local, Role::Guest], &new)?;
            vec![
                words::league::renamed(&rename, is_merge),
                "To take that back: farkle people undo".into(),
            ]
        }
        Some(PeopleCommand::Undo) => vec![words::league::unrenamed(&renaming::undo(folders)?)],
        None => {
            let stats = Ledger::counted(folders)?.stats();
            let line = |(who, career)| {
                format!("{}: {}.", words::league::name(who), words::league::games(career))
            };
            let lines: Vec<String> = stats.people_by_name().into_iter().map(line).collect();
            if lines.is_empty() { vec![words::league::NOBODY.into()] } else { lines }
        }
    })
}

pub(super) fn stats(user: &User, args: &StatsArgs) -> Result<()> {
    let ledger = analysed(user)?;
    for error in &ledger.damaged {
        output::warn(&format!("skipped {error}"));
    }
    let period = if args.month { Period::ThisMonth } else { Period::AllTime };
    let stats = ledger.stats_of(period);
    if args.json {
        return output::lines([league_json(&stats).to_string()]);
    }
    let page = words::stats(&stats, period);
    output::lines(if args.plain { page.spoken() } else { page.printed() })
}

fn league_json(stats: &Stats) -> Value {
    let people = stats.league().into_iter().map(|(who, career)| {
        json!({
            "name": who.name,
            "guest": who.role == Role::Guest,
            "games": career.games,
            "wins": career.wins,
            "expected": (career.expected * 100.0).round() / 100.0,
            "wins_in_a_row": career.wins_in_a_row,
            "best_turn": career.counts.best_turn,
            "grade": career.performance().grade().map(|grade| grade.letter()),
        })
    });
    json!({"games": stats.games, "finished": stats.finished, "people": people.collect::<Vec<_>>()})
}

/// The ledger with every game analysed. Grades are estimates if the wait for the solver is skipped.
fn analysed(user: &User) -> Result<Ledger> {
    let bar = output::progress_bar("Analysing", 0);
    let progress = |left: usize| {
        let all = bar.length().unwrap_or(0).max(left as u64);
        bar.set_length(all);
        bar.set_position(all - left as u64);
    };
    Ok(Ledger::analysed(
        user.folders()?,
        |game| drop(super::solving::engine(user, game)),
        progress,
    )?)
}
