//! A game told as it goes: a person's own moves in full, and a line for anyone else's turn.

use super::{TurnLine, headlines, narrate, notice, remark};
use crate::record::{Header, Moment, Record};
use crate::session::{News, Notice};
use crate::text::list;

/// How many steps the line mode's log goes back.
pub(crate) const SPOKEN_LOG: usize = 12;

#[derive(Default)]
pub(crate) struct Commentary {
    turn: TurnLine,
    /// Whether other seats' every throw is told too.
    has_detail: bool,
}

impl Commentary {
    /// `is_own` picks the moments of the listener's own seats. With `voices`, AIs may remark.
    pub fn tell(
        &mut self,
        header: &Header,
        news: &News,
        is_own: impl Fn(&Moment) -> bool,
        voices: bool,
    ) -> Vec<String> {
        let moment = match news {
            News::Moment(moment) => moment,
            News::Notice(news) => {
                if matches!(news, Notice::Rewrite(_)) {
                    self.turn = TurnLine::default();
                }
                return vec![notice(news)];
            }
        };
        let then = header.as_of(moment.index);
        let turn = self.turn.add(header, moment);
        let mut lines = Vec::new();
        let told = if self.has_detail || is_own(moment) {
            narrate(header, moment)
        } else {
            lines.extend(turn.map(|line| format!("{} {}.", then.name(moment.seat()), line.text)));
            headlines(header, moment)
        };
        lines.extend(told.into_iter().map(|line| line.text));
        if let Some((seat, words)) = remark(header, moment).filter(|_| voices) {
            lines.push(format!("{} says: \"{words}\"", then.name(seat)));
        }
        lines
    }

    /// Starts or stops telling every throw, and says which.
    pub fn toggle_detail(&mut self) -> &'static str {
        self.has_detail = !self.has_detail;
        if self.has_detail { "Every throw is told." } else { "Each other turn is one line." }
    }
}

/// What the line mode says of a game on coming to it.
pub(crate) fn welcome(record: &Record) -> Vec<String> {
    let header = &record.header;
    let gods = if header.gods { " The Gods are watching." } else { "" };
    let names: Vec<&str> = record.names_in_order().collect();
    let mut lines = vec![
        format!("Farkle: {}.", super::rules::summary(&header.rules)),
        format!("{} play.{gods}", list(&names, "and")),
    ];
    // A game that is over gives the series with its result.
    if record.game().winner().is_none() {
        lines.extend(super::series(record).map(super::series_sentence));
    }
    lines
}

/// The last `steps` steps, each in full.
pub(crate) fn recent_log(record: &Record, steps: usize) -> Vec<String> {
    let moments = record.history.moments(record.steps().len().saturating_sub(steps));
    moments.flat_map(|moment| narrate(&record.header, &moment)).map(|line| line.text).collect()
}
