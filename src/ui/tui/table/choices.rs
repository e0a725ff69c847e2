//! The rows of choices on the felt, each with its key's cap.

use ratatui::layout::Rect;

use crate::app::cells::width;
use crate::app::words::Choice;
use crate::app::{Command, GameAction, Input, Keys};
use crate::text::capital;
use crate::ui::tui::area::{indent, row};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::theme::TextRole;

pub(in crate::ui::tui) struct ChoiceRow {
    /// Its key's name and what that sends, if the viewer can press it.
    pub key: Option<(String, Input)>,
    pub label: String,
    /// The wordings of what it does, longest first.
    details: Vec<String>,
    roles: [TextRole; 2],
}

impl ChoiceRow {
    /// `None` for a command that has no key.
    pub fn for_command(command: &Command) -> Option<Self> {
        let key = *command.keys.first()?;
        Some(Self {
            key: Some((key.name(true), key.letter().map_or(key, Input::Press))),
            label: capital(&command.label),
            details: vec![command.about.to_string()],
            roles: [TextRole::Bold, TextRole::Plain],
        })
    }

    /// A choice that is the viewer's own to make, or else that another seat may have `made`.
    pub fn of(choice: &Choice, keys: &Keys, own: bool, made: Option<GameAction>) -> Self {
        let letter = keys.letter(choice.action.word()).filter(|_| own);
        let word = capital(choice.action.word());
        let roles = if made == Some(choice.action) {
            [TextRole::Lit, TextRole::Bold]
        } else if !own {
            [TextRole::Faint; 2]
        } else if !choice.open {
            [TextRole::Faint, TextRole::Bad]
        } else if choice.wins {
            [TextRole::Big; 2]
        } else {
            [TextRole::Bold, TextRole::Plain]
        };
        Self {
            key: letter.map(|letter| (letter.into(), Input::Press(letter))),
            label: if choice.action == GameAction::Roll && choice.dice > 0 {
                format!("{word} {}", choice.dice)
            } else if choice.action.prays() {
                "Pray".into()
            } else {
                word
            },
            details: choice.wordings(),
            roles,
        }
    }
}

/// With a blank row between each two, if there is room for that and one below.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, rows: &[ChoiceRow]) {
    let stride = if usize::from(area.height) >= 2 * rows.len() { 2 } else { 1 };
    let caps =
        rows.iter().map(|row| row.key.as_ref().map_or(1, |key| width(&key.0))).max().unwrap_or(1)
            + 3;
    let labels = rows.iter().map(|row| width(&row.label)).fold(6, usize::max);
    let shortest = rows
        .iter()
        .filter_map(|row| row.details.last())
        .map(|detail| width(detail))
        .max()
        .unwrap_or(0);
    let labels = labels + if caps + labels + 2 + shortest > area.width.into() { 1 } else { 2 };
    for (index, ChoiceRow { key, label, details, roles }) in rows.iter().enumerate() {
        let line = row(area, index * stride);
        match key {
            Some((name, input)) => {
                canvas.text(
                    line,
                    &format!(" {name} "),
                    if roles[0] == TextRole::Faint { TextRole::Faint } else { TextRole::Focus },
                );
                canvas.button(Rect { height: stride as u16, ..line }, *input);
            }
            None if roles[0] == TextRole::Lit => {
                canvas.text(indent(line, 1), canvas.pick("▸", ">"), TextRole::Big);
            }
            None => {}
        }
        canvas.text(indent(line, caps), label, roles[0]);
        let room = indent(line, caps + labels);
        let detail =
            details.iter().find(|detail| width(detail) <= room.width.into()).or(details.last());
        canvas.text(room, detail.map_or("", String::as_str), roles[1]);
    }
}
