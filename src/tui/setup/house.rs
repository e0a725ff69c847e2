//! The house-rules screen: start from some rules, change them, and save them under a name.

use crate::app::{RulesDraft, SaveError};
use crate::console::{Input, TextField};
use crate::house::fields::{FIELDS, SettingValue};
use crate::rules::Rules;
use crate::store::saved_rules::MAX_RULES_NAME;
use crate::store::{cycle, saved_rules};
use crate::text::{capital, fit, replace_controls};
use crate::tui::area::{foot, middle, split};
use crate::tui::canvas::{Canvas, Key};
use crate::tui::field;
use crate::tui::list::{Item, List};
use crate::tui::screen::Screen;
use crate::tui::theme::Ink;

/// The rows above the settings.
const BASE: usize = 0;
const NAME: usize = 1;
const ABOVE: usize = 2;

struct Editor {
    draft: RulesDraft,
    name: TextField,
    list: List,
    /// The focused setting's value, while it is being typed.
    typed: Option<TextField>,
    refusal: Option<String>,
    /// A key that has been warned against, and is obeyed if it comes again.
    warned: Option<Input>,
}

/// Returns the rules and their name, if they were saved.
pub(super) fn run(screen: &mut Screen, base: &str, rules: Rules) -> Option<(String, Rules)> {
    let name = TextField::new(if saved_rules::is_saved(base) { base } else { "" }, MAX_RULES_NAME);
    let draft = RulesDraft::new(base, rules);
    let mut editor =
        Editor { draft, name, list: List::default(), typed: None, refusal: None, warned: None };
    let left = screen.run(
        &mut editor,
        |editor, canvas| editor.draw(canvas),
        |editor, _, input| {
            editor.refusal = None;
            editor.input(input).map_err(|error| editor.refusal = Some(error.to_string())).ok()?
        },
    );
    if let Left::Saved(name, rules) = left? { Some((name, rules)) } else { None }
}

/// How the screen is left.
enum Left {
    Saved(String, Rules),
    Unsaved,
}

impl Editor {
    fn items(&self) -> Vec<Item> {
        let item = |label: String, value: &str| Item {
            value: Some(fit(&replace_controls(value), 30)),
            ..Item::new(label, "")
        };
        let settings = FIELDS.iter().map(|field| {
            let mark = if self.draft.is_changed(field) { " *" } else { "" };
            item(
                format!("{:20}", capital(&field.key.replace('_', " ")) + mark),
                &self.draft.value(field).to_string(),
            )
        });
        [item("Start from".into(), self.draft.base()), item("Save as".into(), self.name.text())]
            .into_iter()
            .chain(settings)
            .collect()
    }

    fn input(&mut self, input: Input) -> anyhow::Result<Option<Left>> {
        let (focus, sure) = (self.list.focus, self.warned.take() == Some(input));
        let setting = focus.checked_sub(ABOVE).map(|at| &FIELDS[at]);
        if let Some((typed, setting)) = self.typed.as_mut().zip(setting) {
            if typed.edit(input) {
                return Ok(None);
            } else if input != Input::Esc {
                self.draft.set(setting, typed.text())?;
            }
            self.typed = None;
            if matches!(input, Input::Esc | Input::Enter) {
                return Ok(None);
            }
        }
        match (input, setting) {
            (Input::Esc, _) if !sure && FIELDS.iter().any(|field| self.draft.is_changed(field)) => {
                self.warned = Some(input);
                anyhow::bail!("these changes are not saved. Esc again drops them");
            }
            (Input::Esc, _) => return Ok(Some(Left::Unsaved)),
            (Input::Enter, _) => {
                return self.save(sure).map(|(name, rules)| Some(Left::Saved(name, rules)));
            }
            _ if focus == NAME && self.name.edit(input) => {}
            // A character begins a new value, and any other key of a field's edits the one there.
            (Input::Char(typed) | Input::Pasted(typed), Some(_)) if typed != ' ' => {
                self.typed = Some(TextField::new(&typed.to_string(), 320))
            }
            (Input::Backspace, Some(_)) => self.edit(Some(input)),
            _ => match self
                .list
                .key(input, &self.items())
                .filter(|_| self.list.focus == focus)
                .map(|step| (step, setting))
            {
                Some((_, Some(setting)))
                    if matches!(self.draft.value(setting), SettingValue::List(_)) =>
                {
                    self.edit(None)
                }
                Some((step, Some(setting))) => self.draft.step(setting, step),
                Some((step, None)) if focus == BASE => {
                    let names: Vec<String> =
                        saved_rules::names().into_iter().map(|(name, _)| name).collect();
                    self.draft.start_from(&cycle(&names, &self.draft.base().to_owned(), step))?;
                }
                _ => {}
            },
        }
        Ok(None)
    }

    /// Opens the focused setting's value for typing.
    fn edit(&mut self, key: Option<Input>) {
        let mut typed =
            TextField::new(&self.draft.value(&FIELDS[self.list.focus - ABOVE]).to_string(), 320);
        key.inspect(|key| _ = typed.edit(*key));
        self.typed = Some(typed);
    }

    fn save(&mut self, sure: bool) -> anyhow::Result<(String, Rules)> {
        let saved = self.draft.save(self.name.text(), sure);
        match &saved {
            Err(taken @ SaveError::Taken(_)) => {
                self.warned = Some(Input::Enter);
                anyhow::bail!("{taken}. Enter again replaces them");
            }
            Err(SaveError::Name(_)) => self.list.focus = NAME,
            _ => {}
        }
        Ok(saved?)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let focus = self.list.focus;
        let keys = match (&self.typed, focus) {
            (Some(_), _) => vec![Key::enter("done"), Key::esc("cancel")],
            (None, _) => {
                let change = if focus == NAME {
                    Key::new("type", "a name", None)
                } else {
                    Key::new(canvas.pick("←→", "Left/Right"), "change, or type", None)
                };
                vec![
                    Key::enter("save"),
                    Key::new(canvas.pick("↑↓", "Up/Down"), "move", None),
                    change,
                    Key::esc("back"),
                ]
            }
        };
        let inside = canvas.page(middle(canvas.area(), 78, 48), "House rules", &keys);
        let (rows, below) = foot(inside, if inside.width < 70 { 4 } else { 3 });
        let value = self.list.draw(canvas, rows, &self.items());
        if let Some(typed) = self.typed.as_ref().or((focus == NAME).then_some(&self.name)) {
            canvas.wipe(value);
            field::over(canvas, value, typed);
        }
        let about = match focus {
            BASE => "The rules to begin with. Changes below, marked *, are kept.",
            NAME => "The name to play them by, here and with --rules: gran, say.",
            _ => FIELDS[focus - ABOVE].about,
        };
        let below = split(below, 1).1;
        match (&self.refusal, self.draft.rules()) {
            (Some(reason), _) => canvas.paragraph(below, &(capital(reason) + "."), Ink::Bad),
            (None, Ok(_)) => canvas.paragraph(below, about, Ink::Plain),
            (None, Err(reason)) => {
                let rest = canvas.paragraph(below, &(capital(&reason.to_string()) + "."), Ink::Bad);
                canvas.paragraph(rest, about, Ink::Plain)
            }
        };
    }
}
