//! The setup screen, where a game's players and rules are changed.

mod form;
mod house;

use super::area::{foot, middle};
use super::canvas::{Canvas, Key};
use super::field;
use super::list::{Item, List};
use super::screen::Screen;
use super::theme::Ink;
use crate::console::Input;
use crate::notice::Notice;
use crate::rules::Rules;
use crate::setup::GameSetup;
use crate::text::capital;
use crate::words;
use form::{SetupForm, SetupRow};

struct Setup {
    form: SetupForm,
    list: List,
    refusal: Option<form::FormError>,
}

/// Returns whether to start. Either way, changes that make a game are kept.
pub(super) fn run(screen: &mut Screen, plan: &mut GameSetup) -> bool {
    let mut setup = Setup { form: SetupForm::new(plan), list: List::default(), refusal: None };
    let start = screen.run(&mut setup, |setup, canvas| setup.draw(canvas), Setup::input);
    setup.form.plan().into_iter().for_each(|made| *plan = made);
    start == Some(true)
}

impl Setup {
    fn items(&self) -> Vec<Item> {
        self.form.rows().into_iter().map(|row| self.form.item(row)).collect()
    }

    fn input(&mut self, screen: &mut Screen, input: Input) -> Option<bool> {
        let (rows, before) = (self.form.rows(), self.list.focus);
        self.refusal = None;
        match input {
            Input::Esc => return Some(false),
            Input::Enter | Input::Right | Input::Char(' ') if rows[before] == SetupRow::House => {
                self.house_rules(screen)
            }
            Input::Pick(at) if rows.get(at) == Some(&SetupRow::House) => self.house_rules(screen),
            Input::Enter => {
                self.refusal = self.form.plan().err();
                return self.refusal.is_none().then_some(true);
            }
            _ if self.form.type_in(rows[before], input) => {}
            Input::Char(sign @ ('+' | '-')) => {
                self.refusal = self.form.step(rows[before], if sign == '+' { 1 } else { -1 }).err()
            }
            _ => match self.list.key(input, &self.items()) {
                // A first click only moves the focus.
                Some(step) if self.list.focus == before => {
                    self.refusal = self.form.step(rows[before], step).err()
                }
                _ => self.form.typing &= self.list.focus == before,
            },
        }
        None
    }

    fn house_rules(&mut self, screen: &mut Screen) {
        let (name, rules) = self.form.rules().unwrap_or(("original".into(), Rules::default()));
        if let Some((name, rules)) = house::run(screen, &name, rules) {
            self.form.adopt(&name, rules);
            // Enter starts the game again from here.
            self.list.focus =
                self.form.rows().iter().position(|row| *row == SetupRow::Rules).unwrap_or(0);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (items, row) = (self.items(), self.form.rows()[self.list.focus]);
        let editing = match self.form.field(row) {
            Some(_) => Key::new("type", "to change", None),
            None => Key::new(canvas.pick("←→", "Left/Right"), "change", None),
        };
        let keys = [
            Key::enter(if row == SetupRow::House { "open" } else { "start" }),
            Key::new(canvas.pick("↑↓", "Up/Down"), "move", None),
            editing,
            Key::esc("back"),
        ];
        let inside = canvas.page(
            middle(canvas.area(), 78, (items.len() as u16 + 7).max(20)),
            "New game",
            &keys,
        );
        let warning = self
            .form
            .plan()
            .ok()
            .and_then(|plan| Notice::long_game(&plan.rules))
            .map(|notice| words::notice(&notice));
        let warning =
            self.refusal.as_ref().map(|reason| capital(&reason.to_string()) + ".").or(warning);
        let (rows, below) = foot(inside, if warning.is_some() { 3 } else { 0 });
        let value = self.list.draw(canvas, rows, &items);
        canvas.paragraph(below, &warning.unwrap_or_default(), Ink::Bad);
        let typing = self.form.typing;
        if let Some(field) = self.form.field(row).filter(|field| typing || field.text().is_empty())
        {
            field::over(canvas, value, field);
        }
    }
}
