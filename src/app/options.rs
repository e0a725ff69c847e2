//! The settings, as a menu.

use anyhow::Result;

use super::{Action, Command, Content, Context, Field, Next, Page, Row, Screen};
use crate::app::words;
use crate::store::{Needs, Setting};

pub(crate) struct Options {
    /// Whether the person may set the speed, and may have hints.
    pub leads: bool,
    pub has_hints: bool,
    pub is_hosted: bool,
}

impl Options {
    /// Those at home, which hold for any game at this keyboard.
    pub const LOCAL: Self = Self { leads: true, has_hints: true, is_hosted: false };

    /// A row for each setting that means something here.
    pub fn settings(&self, context: &Context) -> impl Iterator<Item = Row> {
        let is_offered = |setting: &&Setting| match setting.needs() {
            Needs::Nothing => true,
            Needs::FullScreen => context.is_full_screen(),
            Needs::ToLead => context.is_full_screen() && self.leads,
            Needs::Hints => self.has_hints,
        };
        Setting::ALL.iter().filter(is_offered).map(|&setting| {
            let (name, about) = words::setting(&context.prefs, setting);
            let field = Field::choice(context.prefs.value(setting), &setting.choices());
            Row::with_field(Command::new(Action::Set(setting), name).about(about), field)
        })
    }
}

pub(super) fn line_mode() -> Command {
    Command::new(Action::UseLineMode, "Line mode").about("plain lines, for the rest of this visit")
}

impl Screen for Options {
    fn content(&self, context: &Context) -> Content<'_> {
        let line_mode = (self.is_hosted && context.is_full_screen()).then(|| line_mode().into());
        Page::menu("Options", self.settings(context).chain(line_mode).collect()).into()
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        if let Action::Set(setting) = action {
            context.prefs.set(setting, text)?;
        }
        Ok(Next::Stay)
    }
}
