//! Leaving a table, and what can follow its game.

use anyhow::{Result, ensure};

use super::TableScreen;
use super::asking::Asking;
use crate::ai::Kind;
use crate::app::{
    ActionError, AnalysisScreen, Context, Exit, HostAction, Next, TableAction, Viewer,
};
use crate::coach::AnalysisView;
use crate::session::LiveGame;

/// The next stronger AI, once a person has won a local game that had exactly one AI.
pub(super) fn next_opponent(live: &LiveGame, viewer: &Viewer) -> Option<Kind> {
    let header = live.header();
    let winner = live.game().winner()?;
    let bots: Vec<&String> = header.seats.iter().filter_map(|seat| seat.bot.as_ref()).collect();
    match bots[..] {
        [only] if header.is_person(winner) && viewer.hosted.is_none() => {
            only.parse::<Kind>().ok()?.next()
        }
        _ => None,
    }
}

impl TableScreen {
    pub(super) fn quit(&mut self, context: &mut Context) -> Next {
        if self.model.is_hosted && context.is_full_screen() {
            self.ask(Asking::Leave, context)
        } else {
            self.leave(Exit::Quit, context)
        }
    }

    pub(super) fn again(&mut self, context: &mut Context) -> Result<Next> {
        ensure!(self.session.lock().is_over(), ActionError::NotOver);
        if self.model.is_hosted {
            self.send(HostAction::Again, "")
        } else {
            Ok(self.leave(Exit::Again, context))
        }
    }

    pub(super) fn take_on_next(&mut self, context: &mut Context) -> Result<Next> {
        self.viewer.check_attended(context)?;
        let next = next_opponent(&self.session.lock(), &self.viewer);
        Ok(self.leave(Exit::Next(next.ok_or(ActionError::NoNextOpponent)?), context))
    }

    pub(super) fn review(&mut self, context: &mut Context) -> Result<Next> {
        ensure!(self.viewer.drill().is_none(), ActionError::InPractice);
        ensure!(self.session.lock().is_over(), ActionError::NotOver);
        let analysis = self.viewer.analyses.analysis(&self.session);
        let header = &analysis.record.header;
        let own_seat = header.people().find(|seat| self.viewer.seats.has(*seat));
        let own_name = own_seat.map(|seat| header.name(seat).to_owned());
        let leave =
            |then, _: &mut Context| Ok(Next::back_with(TableAction::Leave(Exit::Into(then))));
        let review = AnalysisScreen::new(analysis, AnalysisView::Review, leave, context);
        Ok(Next::open(review.for_person(own_name)))
    }
}
