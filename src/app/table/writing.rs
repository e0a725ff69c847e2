//! Writing by hand at a table: a turn, a correction, a change to an earlier entry, or an early end.

use anyhow::{Result, ensure};

use super::TableScreen;
use crate::app::game::{Act, Plan, parse_change, parse_correction};
use crate::app::{ActionError, Confirmation, Context, Next, Right, TableAction, TableReply};
use crate::record::{Written, parse_entry};
use crate::rules::{Entry, Move, Refusal};
use crate::table::TableError;

impl TableScreen {
    /// Checks that an entry like this one could be written now.
    fn check_entry(&mut self, like: impl FnOnce(&Self) -> Entry) -> Result<(), ActionError> {
        self.check_turn()?;
        self.model.view.check(Move::Write(like(self)).into())?;
        Ok(())
    }

    pub(super) fn check_write(&mut self) -> Result<()> {
        self.check_entry(|_| Entry::Farkle)?;
        // Where faces are typed, points might be meant as the steal.
        ensure!(self.model.game().offer().is_none(), Refusal::AnswerTheOffer);
        Ok(())
    }

    pub(super) fn check_correction(&mut self) -> Result<()> {
        Ok(self.check_entry(|table| Entry::Score(table.model.game().seat(), 0))?)
    }

    pub(super) fn check_change(&mut self) -> Result<()> {
        ensure!(self.model.header.dice.is_real(), TableError::NotByHand);
        Ok(self.viewer.role().check(Right::KeepScore)?)
    }

    /// Writes down a turn, a steal or a reset, as a person typed it.
    pub(super) fn write(&mut self, text: &str, context: &mut Context) -> Result<Next> {
        let entry = parse_entry(text);
        // A steal answers an offer. Anything else needs a turn that can be written down.
        if matches!(entry, Ok(Entry::Stole(_))) {
            self.check_turn()?;
        } else {
            self.check_write()?;
        }
        match entry? {
            Entry::Reset => self.propose(Act::Write(Written::Reset(None)), context),
            entry => self.play(self.intent(Move::Write(entry).into(), None), context),
        }
    }

    pub(super) fn correct(&mut self, text: &str, context: &mut Context) -> Result<Next> {
        self.check_correction()?;
        let correction = parse_correction(self.session.lock().record(), text)?;
        self.propose(Act::Write(correction), context)
    }

    pub(super) fn change(&mut self, text: &str, context: &mut Context) -> Result<Next> {
        self.propose(Act::Change(parse_change(&self.model.header, text)?), context)
    }

    /// Does something, or asks about it first. The question has a page, since it can be long.
    pub(super) fn propose(&mut self, act: Act, context: &mut Context) -> Result<Next> {
        let room = self.viewer.room_state().unwrap_or_default();
        let plan = Plan::new(act, &self.session.lock(), &self.viewer, &room)?;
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
        let reply = if matches!(plan.act, Act::Change(_)) {
            TableReply::Rewritten
        } else {
            TableReply::Moved
        };
        plan.carry_out(&self.session, &self.viewer)?;
        Ok(context.reply_with(reply))
    }
}
