//! The screen of a game in which only the score is kept: the grid, and the keys that write in it.

use ratatui::layout::Rect;

use super::controls::{KeyResult, Press, request};
use super::grid::{Grid, GridCell};
use super::{Dialog, Stage, TableView};
use crate::app::{Action, Context, Request, TableAction, TableScreen};
use crate::console::{GameAction, Input, TextField};
use crate::rules::{Score, Seat};
use crate::session::LiveGame;
use crate::text::{capital, commas};
use crate::tui::area::{foot, inset, split};
use crate::tui::canvas::{Canvas, rows_of};
use crate::tui::footer::{self, Key};
use crate::tui::theme::Ink;
use crate::tui::{chat, field};
use crate::{house, words};

/// The most characters in an entry.
const LONGEST: usize = 16;

/// What is being written. It outlasts a change of the game, so that typing ahead of an AI loses nothing.
#[derive(Default)]
pub(super) struct Pencil {
    typed: String,
    /// An earlier cell, or `None` for the turn in play.
    cell: Option<GridCell>,
    /// Whether the last key took an entry back.
    pub has_undone: bool,
}

impl Pencil {
    /// The nearest written cell that a key leads to. `None` leads to the turn in play.
    fn moved(&self, grid: &Grid, input: Input) -> Option<GridCell> {
        let (from, mut written) = (self.cell.unwrap_or(grid.focus()), grid.written());
        let order = |at: &GridCell| (at.row, at.column);
        match input {
            Input::Left => {
                written.rfind(|at| self.cell.is_none() || order(at) < order(&from)).or(self.cell)
            }
            Input::Up => {
                // From the turn in play, its own cell comes first if it is written, as it is after a win.
                let is_above = |at: &GridCell| self.cell.is_none() || at.row < from.row;
                written.rfind(|at| at.column == from.column && is_above(at)).or(self.cell)
            }
            Input::Right => written.find(|at| self.cell.is_some() && order(at) > order(&from)),
            Input::Down => written
                .find(|at| self.cell.is_some() && at.column == from.column && at.row > from.row),
            Input::Pick(pick) => written.find(|at| *at == GridCell::picked(pick)),
            _ => self.cell,
        }
    }
}

impl TableView {
    pub(super) fn scorepad_key(&mut self, press: Press) -> KeyResult {
        let (input, pencil) = (press.input, &mut self.pencil);
        pencil.has_undone = false;
        // Other layouts' top rows are not read as digits here, since two of them have `-` or `+` in them.
        match (input.letter(), input) {
            (Some(typed @ ('0'..='9' | ',' | '-' | '+')), _) | (_, Input::Pasted(typed)) => {
                pencil.push(typed)
            }
            (_, Input::Backspace)
                if pencil.typed.ends_with(|c: char| c.is_ascii_digit() || c == ',') =>
            {
                _ = pencil.typed.pop()
            }
            (_, Input::Backspace | Input::Edit(_)) => pencil.typed.clear(),
            (_, Input::Esc) if !pencil.typed.is_empty() || pencil.cell.is_some() => {
                *pencil = Pencil::default()
            }
            (_, Input::Left | Input::Right | Input::Up | Input::Down | Input::Pick(_)) => {
                anyhow::ensure!(
                    pencil.typed.is_empty(),
                    "Enter writes what you have typed, and Esc drops it"
                );
                let live = press.table.session().lock();
                let stage = Stage::new(live.record(), live.steps());
                pencil.cell = pencil.moved(&Grid::new(&stage), input);
            }
            (_, Input::Enter) if !pencil.typed.is_empty() => {
                return Ok(Some(pencil.lift(&press.table.session().lock())));
            }
            (_, Input::Enter) if pencil.cell.is_some() => pencil.cell = None,
            _ => match press.command() {
                // The word begins the entry, and Enter writes it.
                Some(Action::Table(TableAction::WriteWord(word))) => {
                    let points = pencil.typed.trim_start_matches(|c: char| !c.is_ascii_digit());
                    pencil.typed = if word == "steal" {
                        format!("{word} {points}")
                    } else {
                        format!("{word} ")
                    };
                }
                Some(undo) if undo == GameAction::Undo.into() && !pencil.typed.is_empty() => {
                    pencil.typed.clear()
                }
                Some(action) => return request(action),
                None => {}
            },
        }
        Ok(None)
    }

    /// A key while a question stands. Only an answer closes it, so no number typed ahead is taken for one.
    pub(super) fn scorepad_answer(&mut self, press: Press) -> KeyResult {
        anyhow::ensure!(
            matches!(press.letter(), Some('y' | 'n')) || press.input == Input::Esc,
            "first answer y or n; what was typed after it is not written"
        );
        self.answer(press, true)
    }

    pub(super) fn draw_scorepad(
        &self,
        canvas: &mut Canvas,
        table: &TableScreen,
        context: &Context,
        live: &LiveGame,
        chat_line: Option<&TextField>,
    ) {
        let keys = if chat_line.is_some() {
            chat::keys(canvas.look)
        } else {
            self.scorepad_footer(canvas, table, context, live)
        };
        let (area, keys_line) = foot(inset(canvas.area(), 1), 1);
        footer::draw_line(canvas, keys_line, &keys);
        let (title, mut area) = split(area, 1 + usize::from(area.height >= 20));
        draw_title(canvas, title, table, live);
        if let Some(line) = chat_line.or(self.dialog.as_ref().and_then(Dialog::field)) {
            let question =
                if chat_line.is_some() { words::SAY } else { words::field(GameAction::Remove) };
            field::draw_with(canvas, foot(area, 1).1, question, line);
            area = foot(area, 1).0;
        }
        if let Some(room_state) = &table.room_state {
            area = chat::pin(canvas, area, room_state);
            let said = room_state.chat_log.lines().filter(|line| line.is_chat());
            area = chat::draw(canvas, area, usize::from(area.height) / 8, said);
        }

        let stage = Stage::new(live.record(), live.steps());
        let grid = Grid::new(&stage);
        let cell = self.pencil.cell.filter(|cell| grid.cell(*cell).is_some());
        let grid = grid
            .showing(cell)
            .typing(&self.pencil.typed, cell.is_some() || table.viewer().is_up(live));
        let lines =
            self.scorepad_lines(table, context, live, cell.and_then(|cell| grid.cell(cell)));
        let needed: usize = lines.iter().map(|(line, _)| rows_of(line, area.width)).sum();
        // The grid keeps its size from one entry to the next.
        let kept =
            needed.max(if area.width >= 70 { 2 } else { 4 }) + usize::from(area.height >= 18);
        let left = grid.draw(canvas, foot(area, kept).0);
        let below = split(
            Rect { y: left.y, height: area.bottom() - left.y, ..area },
            usize::from(usize::from(area.bottom() - left.y) > needed),
        )
        .1;
        lines.iter().fold(below, |rest, (line, ink)| canvas.paragraph(rest, line, *ink));
    }

    /// What to do now, and then what has just happened or gone wrong.
    fn scorepad_lines(
        &self,
        table: &TableScreen,
        context: &Context,
        live: &LiveGame,
        cell: Option<(Seat, u64, Score)>,
    ) -> Vec<(String, Ink)> {
        let (header, game) = (live.header(), live.game());
        let question = self.dialog.as_ref().and_then(|dialog| dialog.question(live, &context.keys));
        let prompt = match (question, cell) {
            (Some((question, _)), _) => question,
            (_, Some((seat, round, was))) => {
                words::scorepad::amending(header.name(seat), round, was)
            }
            _ => words::scorepad::prompt(
                header,
                game,
                table.viewer().is_up(live),
                &self.pencil.typed,
            ),
        };
        let note = live
            .notes()
            .next_back()
            .filter(|note| note.after == live.steps())
            .map(|note| words::notice(&note.notice));
        let last = live
            .record()
            .history
            .last_moment(live.steps())
            .map(|moment| words::scorepad::last_entry(header, &moment));
        let news = match &self.position.refusal {
            Some(refusal) => Some((refusal.clone(), Ink::Focus)),
            None if self.pencil.has_undone => Some(("Taken back.".into(), Ink::Key)),
            None if game.winner().is_some() => words::series(live.record())
                .map(|series| (words::series_sentence(series), Ink::Plain)),
            None => note.or(last).map(|news| (news, Ink::Faint)),
        };
        [(prompt, if game.winner().is_some() { Ink::Big } else { Ink::Bold })]
            .into_iter()
            .chain(news)
            .collect()
    }

    fn scorepad_footer(
        &self,
        canvas: &Canvas,
        table: &TableScreen,
        context: &Context,
        live: &LiveGame,
    ) -> Vec<Key> {
        match &self.dialog {
            Some(Dialog::Words(..)) => return vec![Key::enter("done"), Key::esc("cancel")],
            Some(_) => return vec![Key::letter('y', "yes"), Key::letter('n', "no")],
            None if !self.pencil.typed.is_empty() => {
                return vec![Key::enter("write it"), Key::esc("cancel")];
            }
            None => {}
        }
        let mut commands = table.facts(live, context).commands(&context.keys);
        // Help comes last, where it is kept however narrow the window.
        commands.sort_by_key(|listed| match listed.command.action {
            Action::Table(TableAction::Help) => 3,
            Action::Table(
                TableAction::Do(GameAction::Quit, _) | TableAction::Ask(_) | TableAction::Menu,
            ) => 2,
            Action::Table(TableAction::WriteWord(_)) => 1,
            _ => 0,
        });
        let arrows = (table.leads() && !live.is_over())
            .then(|| Key::new(canvas.pick("←↑↓→", "arrows"), "change a cell", Input::Left));
        arrows
            .into_iter()
            .chain(commands.iter().filter_map(|listed| Key::of(&listed.command, canvas.look)))
            .collect()
    }
}

impl Pencil {
    fn push(&mut self, typed: char) {
        self.typed.extend((self.typed.len() < LONGEST).then_some(typed));
    }

    /// The request that writes what has been typed.
    fn lift(&mut self, live: &LiveGame) -> Request {
        let Self { typed, cell, .. } = std::mem::take(self);
        let stage = Stage::new(live.record(), live.steps());
        match cell.and_then(|cell| Grid::new(&stage).cell(cell)) {
            Some((seat, round, _)) => {
                Action::from(TableAction::Change).with(format!("{} {round} {typed}", seat.number()))
            }
            None => Action::from(TableAction::Enter(GameAction::Write)).with(typed),
        }
    }
}

fn draw_title(canvas: &mut Canvas, line: Rect, table: &TableScreen, live: &LiveGame) {
    let rules = &live.header().rules;
    let (about, brief) =
        (capital(&house::summary(rules)), format!("To {}", commas(rules.settings().target)));
    super::surround::title(
        canvas,
        line,
        [&about, &brief],
        &super::paint::status(table, live, false),
    );
}
