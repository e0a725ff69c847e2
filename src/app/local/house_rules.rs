//! The form for house rules: start from some rules, change them, and save them under a name.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use itertools::Itertools;

use super::LocalPlay;
use super::rules_draft::{RulesDraft, SaveError};
use crate::app::RulesAction;
use crate::app::{
    Action, Body, Command, Content, Context, Field, Filling, Form, Input, Next, Page, Picker, Row,
    Screen, Usual,
};
use crate::house::fields::{self, FIELDS, RuleField};
use crate::session::setup::GameSetup;
use crate::store::saved_rules;
use crate::text::{capital, replace_controls};

/// The most characters in a rule's value, which may be a number for every seat.
const MAX_VALUE: usize = 320;
const INSTRUCTIONS: &str = "Type a rule and its value, as in three pairs 750; a rule alone, to hear about it; list; save and a name; or cancel.";

pub(super) struct HouseRules {
    local: Rc<LocalPlay>,
    /// The setup that takes the rules when they are saved.
    setup: Rc<RefCell<GameSetup>>,
    draft: RulesDraft,
}

impl HouseRules {
    pub fn new(local: Rc<LocalPlay>, setup: Rc<RefCell<GameSetup>>) -> Self {
        let draft = RulesDraft::new(&setup.borrow().rules_name, setup.borrow().rules.clone());
        Self { local, setup, draft }
    }

    fn row(&self, rule: &'static RuleField) -> Row {
        let field = Field {
            steps: self.draft.steps(rule),
            is_changed: self.draft.is_changed(rule),
            ..Field::text(self.draft.value(rule).to_string(), MAX_VALUE)
        };
        Row::with_field(
            Command::new(RulesAction::Set(rule.key), label(rule)).about(rule.about),
            field,
        )
    }

    fn other_line(&mut self, line: &str, context: &mut Context) -> Result<()> {
        if self.draft.start_from(line).is_ok() {
            context.note(format!("Starting from {}, with any changes kept.", self.draft.base()));
            return Ok(());
        }
        let (name, value) = line.rsplit_once(' ').unwrap_or((line, ""));
        let rule = fields::find(name.trim_end_matches([' ', '=', ':']))?;
        if !value.is_empty() {
            self.draft.set(rule, value)?;
        }
        context.note(format!("{}: {}.", label(rule), self.draft.value(rule)));
        Ok(())
    }

    fn save(&mut self, typed: &str, is_sure: bool, context: &mut Context) -> Result<Next> {
        let base = self.draft.base();
        let name =
            if typed.trim().is_empty() && saved_rules::is_saved(base) { base } else { typed };
        let (name, rules) = match self.draft.save(name, is_sure) {
            Err(SaveError::Taken(name)) => {
                let question = format!("Replace the rules called {name}?");
                let replace = Action::from(RulesAction::Replace).with(name);
                return Ok(Next::open(Picker::confirm(
                    &question,
                    "keep the old ones",
                    "replace them",
                    replace,
                )));
            }
            saved => saved?,
        };
        context.note(format!("Saved. From now on --rules {name} plays them too."));
        if let Some(folders) = &self.local.folders {
            Usual::remember_rules(folders, &name, &rules);
        }
        for setup in [&self.setup, &self.local.setup] {
            let mut setup = setup.borrow_mut();
            setup.rules_name.clone_from(&name);
            setup.rules = rules.clone();
        }
        Ok(Next::Close)
    }
}

fn label(rule: &RuleField) -> String {
    capital(&rule.key.replace('_', " "))
}

impl Screen for HouseRules {
    fn content(&self, _: &Context) -> Content<'_> {
        let known: Vec<String> = saved_rules::names().into_iter().map(|(name, _)| name).collect();
        let base = Command::new(RulesAction::Base, "Start from").words(&["base"]);
        let base = base.about("The rules to begin with. Your changes, marked *, are kept.");
        let mut rows =
            vec![Row::with_field(base, Field::choice(replace_controls(self.draft.base()), &known))];
        for (group, rules) in
            &FIELDS.iter().sorted_by_key(|rule| rule.group).chunk_by(|rule| rule.group)
        {
            rows.extend(rules.enumerate().map(|(at, rule)| Row {
                heading: (at == 0).then(|| group.name()),
                ..self.row(rule)
            }));
        }
        let form = Form {
            rows,
            filling: Filling::ByName(RulesAction::Other.into()),
            instructions: INSTRUCTIONS,
            opens_at: None,
        };

        let question = if saved_rules::is_saved(self.draft.base()) {
            "A new name, or just Enter to keep this one:"
        } else {
            "A name for these rules:"
        };
        let commands = vec![
            Command::new(RulesAction::Save, "save")
                .key(Input::Enter)
                .words(&["save"])
                .asks(question),
            Command::new(RulesAction::Leave, "back").key(Input::Esc),
            Command::new(RulesAction::Discard, "cancel").words(&["cancel", "quit", "q"]),
        ];
        let warning = self.draft.rules().err().map(|reason| format!("As they stand, {reason}."));
        Page { warning, ..Page::new("House rules", Body::Form(form), commands) }.into()
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        let Action::Rules(action) = action else { return Ok(Next::Stay) };
        match action {
            RulesAction::Base => self.draft.start_from(text)?,
            RulesAction::Set(key) => {
                self.draft.set(fields::find(key)?, if text == "none" { "" } else { text })?;
            }
            RulesAction::Other => self.other_line(text, context)?,
            RulesAction::Save | RulesAction::Replace => {
                return self.save(text, action == RulesAction::Replace, context);
            }
            RulesAction::Leave if FIELDS.iter().any(|rule| self.draft.is_changed(rule)) => {
                let discard = Action::from(RulesAction::Discard);
                return Ok(Next::open(Picker::confirm(
                    "Drop these changes? They are not saved.",
                    "go on changing them",
                    "drop them",
                    discard.into(),
                )));
            }
            RulesAction::Leave | RulesAction::Discard => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}
