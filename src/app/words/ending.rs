//! The end of a game, as it is to whoever is looking.

use super::{halt, name_cells, standings, story, tie};
use crate::app::cells::fit;
use crate::record::Record;
use crate::rules::Seat;
use crate::session::Halt;
use crate::text::commas;

/// How it went for whoever is looking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mood {
    Won,
    Lost,
    Neither,
}

pub(crate) struct Ending {
    pub title: String,
    pub mood: Mood,
    /// Wordings for large letters, the best first.
    pub banners: Vec<String>,
    /// Highlights, each with its label.
    pub story: Vec<(&'static str, String)>,
}

impl Ending {
    /// A game that is over, as it is to someone who played these seats.
    pub fn of(record: &Record, halted: Option<&Halt>, own: &[Seat]) -> Self {
        Self::won(record, own).unwrap_or_else(|| {
            let why = halted.map(halt).unwrap_or_default();
            Self::plain("The end".into(), vec![("", why)])
        })
    }

    /// `None` unless the game has a winner.
    pub fn won(record: &Record, own: &[Seat]) -> Option<Self> {
        let game = record.game();
        let winner = game.winner()?;
        let name = fit(record.header.name(winner), name_cells::TITLE);
        let named = format!("{} WINS", name.to_uppercase());
        let (mood, banners) = match own {
            [] => (Mood::Neither, [named, "THE END".into()]),
            [seat] if *seat == winner => (Mood::Won, ["YOU WIN!".into(), "WON!".into()]),
            _ if own.contains(&winner) => (Mood::Won, [named, "WINNER".into()]),
            [_] => (Mood::Lost, ["YOU LOSE".into(), "BEATEN".into()]),
            _ => (Mood::Lost, [named, "BEATEN".into()]),
        };
        let title = match game.scorepad().other_scorers(winner).next() {
            Some(_) => format!("{name} wins with {}", commas(game.scorepad().score(winner))),
            None => format!("{name} wins, the last left"),
        };
        let tie = tie(&record.header, game).map(|tie| ("A tie", tie));
        Some(Self {
            title,
            mood,
            banners: banners.into(),
            story: tie.into_iter().chain(story(record)).collect(),
        })
    }

    /// With news, such as the records that the game has set, which comes first in its story.
    pub fn with_news(mut self, news: &[(&'static str, String)]) -> Self {
        self.story.splice(..0, news.iter().cloned());
        self
    }

    /// Anything else that is over.
    pub fn plain(title: String, story: Vec<(&'static str, String)>) -> Self {
        Self { title, mood: Mood::Neither, banners: Vec::new(), story }
    }
}

/// The result of a game that is over, for the line mode.
pub(crate) fn result(
    record: &Record,
    halted: Option<&Halt>,
    news: &[(&'static str, String)],
) -> Vec<String> {
    let mut lines: Vec<String> = halted.map(halt).into_iter().collect();
    lines.push(format!("Final scores: {}", standings(&record.header, record.game())));
    let story = news.iter().cloned().chain(story(record));
    // A line that is to be copied gets no full stop.
    let stop = |label| if label == super::daily::TO_SHARE { "" } else { "." };
    lines.extend(story.map(|(label, text)| format!("{label}: {text}{}", stop(label))));
    lines
}
