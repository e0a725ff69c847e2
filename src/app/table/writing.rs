//! Writing by hand at a table: a turn, a correction, a change to an earlier entry, or an early end.

use anyhow::Result;

use super::{ActionError, Outcome, TableAction, TableScreen};
use crate::app::game::{Act, Plan, parse_change, parse_correction};
use crate::app::{Confirmation, Context, GameAction, Next, Reply};
use crate::record::{Written, parse_entry};
use crate::rules::{Entry, Move};

impl TableScreen {
    /// Writes down a turn, or corrects a score, as a person typed it.
    pub(super) fn enter(
        &mut self,
        action: GameAction,
        text: &str,
        context: &mut Context,
    ) -> Result<Next> {
        if action == GameAction::Correct {
            self.controller.act(action, None)?;
            let correction = parse_correction(self.session().lock().record(), text)?;
            return self.propose(Act::Write(correction), context);
        }
        self.controller.check_turn()?;
        let entry = parse_entry(text);
        // A steal answers an offer. Anything else needs a turn that can be written down.
        if !matches!(entry, Ok(Entry::Stole(_))) {
            self.controller.act(action, None)?;
        }
        match entry? {
            Entry::Reset => self.propose(Act::Write(Written::Reset(None)), context),
            entry => {
                context.reply =
                    Some(Reply::Table(self.controller.play(Move::Write(entry).into(), None)?));
                Ok(Next::Stay)
            }
        }
    }

    pub(super) fn change(&mut self, text: &str, context: &mut Context) -> Result<Next> {
        let change = parse_change(self.session().lock().header(), text)?;
        self.propose(Act::Change(change), context)
    }

    /// Does something, or asks about it first.
    pub(super) fn propose(&mut self, act: Act, context: &mut Context) -> Result<Next> {
        let room = self.viewer().room_state().unwrap_or_default();
        let plan = Plan::new(act, &self.session().lock(), self.viewer(), &room)?;
        let question = plan.question_for(context.is_attended()).map(String::from);
        self.planned = Some(plan);
        match question {
            Some(question) => {
                let on_yes = TableAction::CarryOut.into();
                Ok(Next::open(Confirmation { title: "Are you sure?", question, on_yes }))
            }
            None => self.carry_out(context),
        }
    }

    pub(super) fn carry_out(&mut self, context: &mut Context) -> Result<Next> {
        let plan = self.planned.take().ok_or(ActionError::MovedOn)?;
        let outcome =
            if matches!(plan.act, Act::Change(_)) { Outcome::Rewritten } else { Outcome::Played };
        plan.carry_out(self.session(), self.viewer())?;
        context.reply = Some(Reply::Table(outcome));
        Ok(Next::Stay)
    }
}
