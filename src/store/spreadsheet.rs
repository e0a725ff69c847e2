//! The finished games as CSV.

use super::Ledger;

const COLUMNS: [&str; 7] = ["date", "game", "name", "score", "won", "role", "counts"];

/// A row for each player of each finished game, the oldest game first.
pub(crate) fn games_csv(ledger: &Ledger) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut csv = csv::Writer::from_writer(&mut bytes);
    csv.write_record(COLUMNS)?;
    for game in ledger.games.iter().rev() {
        let summary = &game.summary;
        let Some(winner) = summary.winner else { continue };
        let date = summary.time.map(|time| time.date());
        let name = game.key();
        for (seat, part) in summary.seated().enumerate() {
            let won = u8::from(seat == winner);
            csv.serialize((
                date,
                &name,
                as_text(part.name()),
                part.score,
                won,
                part.who.role,
                u8::from(summary.is_fair),
            ))?;
        }
    }
    csv.flush()?;
    drop(csv);
    Ok(bytes)
}

/// Puts an apostrophe before a name that a spreadsheet would take for a formula, a number or a date.
fn as_text(name: &str) -> String {
    let is_formula = name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = name.parse::<f64>().is_ok_and(f64::is_finite)
        || (name.contains(|c: char| c.is_ascii_digit()) && !name.contains(char::is_alphabetic));
    if is_formula || is_number { format!("'{name}") } else { name.into() }
}
