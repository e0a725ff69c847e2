//! The end of a game: a win unlike a loss, and the story of it, beside the final dice.

use ratatui::layout::Rect;

use super::choices::{self, ChoiceRow};
use super::{Stage, TableLayout};
use crate::app::TableScreen;
use crate::console::{GameAction, Input, Keys};
use crate::record::Record;
use crate::rules::{MAX_SEATS, Seat};
use crate::session::LiveGame;
use crate::text::{commas, fit, scramble, wrap};
use crate::tui::area::{indent, middle, row, split};
use crate::tui::canvas::Canvas;
use crate::tui::letters::Lettering;
use crate::tui::theme::{Ground, Ink};
use crate::words::{self, exercise};

/// How it went for whoever is looking.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mood {
    Won,
    Lost,
    Neither,
}

pub(in crate::tui) struct GameEnd {
    pub title: String,
    mood: Mood,
    /// Wordings for large letters, the best first.
    banners: Vec<String>,
    story: Vec<(&'static str, String)>,
    /// What can be done next.
    rows: Vec<ChoiceRow>,
}

impl GameEnd {
    /// A game that has a winner, as it is to someone who played these seats.
    pub fn won(record: &Record, own: &[Seat]) -> Option<Self> {
        let (game, winner) = (record.game(), record.game().winner()?);
        let name = fit(record.header.name(winner), 14);
        let named = format!("{} WINS", name.to_uppercase());
        let (mood, banners) = match own {
            [] => (Mood::Neither, [named, "THE END".into()]),
            [seat] if *seat == winner => (Mood::Won, ["YOU WIN!".into(), "WON!".into()]),
            _ if own.contains(&winner) => (Mood::Won, [named, "WINNER".into()]),
            _ => (Mood::Lost, ["YOU LOSE".into(), "BEATEN".into()]),
        };
        let title = match game.scorepad().other_scorers(winner).next() {
            Some(_) => format!("{name} wins with {}", commas(game.scorepad().score(winner))),
            None => format!("{name} wins, the last left"),
        };
        let tie = words::tie(&record.header, game).map(|tie| ("A tie", tie));
        Some(Self {
            title,
            mood,
            banners: banners.into(),
            story: tie.into_iter().chain(words::story(record)).collect(),
            rows: Vec::new(),
        })
    }

    /// Anything else that is over, with any words on why.
    fn other(title: String, words: String) -> Self {
        Self {
            title,
            mood: Mood::Neither,
            banners: Vec::new(),
            story: vec![("", words)],
            rows: Vec::new(),
        }
    }

    pub(super) fn ground(&self) -> Ground {
        if self.mood == Mood::Lost { Ground::Slate } else { Ground::Felt }
    }

    /// It falls behind the dice and the banner, and stays where it is when the finale ends.
    pub(super) fn confetti(&self, canvas: &mut Canvas, layout: &TableLayout, stage: &Stage) {
        let area = Rect { height: layout.tray.height + layout.letters, ..layout.tray };
        let (columns, rows) = (usize::from(area.width), usize::from(area.height));
        let marks = canvas.pick(["•", "*", "◆", "·"], ["*", "+", "o", "."]);
        for piece in (0..columns * rows / 16).filter(|_| self.mood == Mood::Won) {
            let luck = scramble(piece * piece);
            let fallen = (stage.progress * (rows * (1 + luck % 3)) as f32) as usize;
            let place = indent(row(area, (luck / 7 + fallen) % rows), scramble(luck) % columns);
            canvas.text(place, marks[piece % marks.len()], Ink::Seat(Seat::new(piece % MAX_SEATS)));
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, layout: &TableLayout) {
        let (banner, rest) =
            split(layout.lower, if self.banners.is_empty() { 0 } else { layout.letters.into() });
        let banners: Vec<&str> = self.banners.iter().map(String::as_str).collect();
        let ink = if self.mood == Mood::Lost { Ink::Bold } else { Ink::Big };
        canvas.render(Lettering::centred(&banners, ink, canvas.look), banner);

        let mut rest = middle(rest, 66, u16::MAX);
        let columns = usize::from(rest.width);
        let margin = self
            .story
            .iter()
            .map(|(label, _)| label.len() + usize::from(!label.is_empty()))
            .max()
            .unwrap_or(0);
        let lines = |(label, text): &(&'static str, String)| {
            let parts = wrap(text, columns - margin).into_iter();
            std::iter::once(*label).chain(std::iter::repeat("")).zip(parts)
        };
        let lines: Vec<(&str, String)> = self.story.iter().flat_map(lines).collect();
        // A verdict that has no room below the dice covers them.
        if self.banners.is_empty() && lines.len() > rest.height.into() {
            rest = Rect { y: layout.tray.y, height: rest.bottom() - layout.tray.y, ..rest };
            canvas.fill(layout.tray, self.ground());
        }
        let spare = usize::from(rest.height).saturating_sub(lines.len() + self.rows.len());
        let (story, rest) = split(split(rest, usize::from(spare >= 3)).1, lines.len());
        for (index, (label, text)) in lines.iter().enumerate() {
            canvas.text(row(story, index), label, Ink::Faint);
            canvas.text(indent(row(story, index), margin), text, Ink::Plain);
        }
        // The footer has the same keys, for a window with no room for these.
        if usize::from(rest.height) >= self.rows.len() {
            choices::draw(canvas, split(rest, usize::from(spare >= 1)).1, &self.rows);
        }
    }
}

impl GameEnd {
    /// The end as this viewer has it, with what they can do next.
    pub(super) fn of(table: &TableScreen, live: &LiveGame, keys: &Keys) -> Self {
        let row = |action, label, detail| {
            ChoiceRow::new(Input::Press(keys.letter(action)), label, detail)
        };
        if let Some((_, title)) = table.viewer().heading(live) {
            let marking = table.viewer().drill().and_then(|drill| exercise::marking(live, drill));
            let (title, story) = marking.unwrap_or((title, Vec::new()));
            let rows = vec![ChoiceRow::new(
                Input::Enter,
                if table.viewer().has_next_exercise() { "Next" } else { "Finish" },
                "",
            )];
            return GameEnd { story, rows, ..GameEnd::other(title, String::new()) };
        }
        let own: Vec<Seat> =
            live.header().people().filter(|seat| table.viewer().plays(live, *seat)).collect();
        let halted =
            || GameEnd::other("The end".into(), live.halted().map(words::halt).unwrap_or_default());
        let mut ending = GameEnd::won(live.record(), &own).unwrap_or_else(halted);
        let next = table.controller.next_opponent(live).filter(|_| keys.action('n').is_none());
        ending.rows.extend(
            next.map(|kind| ChoiceRow::new(Input::Press('n'), "Next", &words::home::step_up(kind))),
        );
        ending.rows.push(row(
            GameAction::Again,
            "Again",
            if table.leads() { "a rematch" } else { "ask the host for a rematch" },
        ));
        ending.rows.push(row(GameAction::Review, "Review", "your grade, and mistakes"));
        ending
    }
}
