//! The moves of a turn, as a person makes them: with a question first if one may be a mistake.

use anyhow::{Result, bail, ensure};

use super::asking::{Asking, Intent};
use super::{TableScreen, position};
use crate::app::words::{self, Doubt};
use crate::app::{ActionError, Context, Next, TableReply};
use crate::coach::GradedMove;
use crate::record::Assist;
use crate::rules::{Dice, Move, Refusal, SeatSet};
use crate::session::LiveGame;
use crate::solver::WaitForSolver;
use crate::table::Decision;

/// The tutor speaks up only when a move loses more than this much chance of winning (on a scale of 0 to 1).
const TUTOR_THRESHOLD: f32 = 0.015;

/// What the tutor has made of the last throw that it looked at.
#[derive(Default)]
pub(super) struct Tutor {
    version: Option<u64>,
    /// The dice that it would keep, and the words for that.
    tip: Option<(Dice, String)>,
}

/// Whether a throw is made with a prayer to the Gods.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prayer {
    No,
    Yes,
}

/// Faces that follow a command's word, if any do.
fn typed_faces(text: &str) -> Result<Option<Dice>> {
    Ok(if text.is_empty() { None } else { Some(text.parse()?) })
}

impl TableScreen {
    /// Catches up, since the turn may have come to this person only just now, and checks that it has.
    pub(super) fn check_turn(&mut self) -> Result<(), ActionError> {
        position::follow_game(&mut self.model, &self.session.lock());
        // The seats are read after the game, so if one changes hands now, the move finds the game moved on.
        self.viewer.seats = self.viewer.room_state().map_or(SeatSet::NONE, |room| room.seats);
        self.viewer.may_move(&self.session.lock())
    }

    pub(super) fn roll(
        &mut self,
        prayer: Prayer,
        faces: &str,
        context: &mut Context,
    ) -> Result<Next> {
        let faces = typed_faces(faces)?;
        self.check_turn()?;
        self.decide(
            Decision::new(Move::Roll(self.model.choosing.keep()), prayer == Prayer::Yes),
            faces,
            context,
        )
    }

    /// Rolls real dice, whose faces were typed with no word before them.
    pub(super) fn roll_faces(&mut self, faces: Dice, context: &mut Context) -> Result<Next> {
        self.check_turn()?;
        ensure!(self.model.view.by_hand(), ActionError::FacesWithoutKeep);
        ensure!(self.model.game().carry().is_none(), ActionError::TakeOrRoll);
        self.decide(Move::Roll(self.model.choosing.keep()).into(), Some(faces), context)
    }

    pub(super) fn stay(&mut self, context: &mut Context) -> Result<Next> {
        self.check_turn()?;
        self.decide(Move::Stay(self.model.choosing.keep()).into(), None, context)
    }

    /// Steals a pot, or carries one on.
    pub(super) fn take(
        &mut self,
        prayer: Prayer,
        faces: &str,
        context: &mut Context,
    ) -> Result<Next> {
        let faces = typed_faces(faces)?;
        self.check_turn()?;
        let game = self.model.game();
        let take = if game.carry().is_some() { Move::Carry } else { Move::Steal };
        let has_nothing_to_pray_for =
            prayer == Prayer::Yes && self.model.header.gods && game.check(take).is_err();
        ensure!(!has_nothing_to_pray_for, ActionError::NoOfferToPrayFor);
        self.decide(Decision::new(take, prayer == Prayer::Yes), faces, context)
    }

    pub(super) fn pass(&mut self, context: &mut Context) -> Result<Next> {
        self.check_turn()?;
        self.decide(Move::Pass.into(), None, context)
    }

    pub(super) fn forfeit(&mut self, context: &mut Context) -> Result<Next> {
        self.check_turn()?;
        ensure!(self.viewer.drill().is_none(), ActionError::InPractice);
        let intent = self.intent(Move::Forfeit.into(), None);
        Ok(self.ask(Asking::Doubt(Doubt::Forfeit, intent), context))
    }

    /// Chooses dice that must make a legal keep. With no faces, it chooses the next sensible keep.
    pub(super) fn keep(&mut self, faces: &str, context: &mut Context) -> Result<Next> {
        let is_all = faces.eq_ignore_ascii_case("all");
        let named = if is_all { None } else { typed_faces(faces)? };
        self.check_turn()?;
        let game = self.model.game();
        let keep = match named {
            Some(named) => named,
            None if is_all => game.all_that_score(),
            None if game.thrown().is_none() => bail!(Refusal::NothingThrown),
            None => self.model.choosing.next_keep(game).ok_or(ActionError::NoOtherKeep)?,
        };
        self.model.game().pot_after(keep)?;
        self.model.choosing.choose(keep);
        Ok(context.reply_with(TableReply::Chosen(Vec::new())))
    }

    pub(super) fn hint(&mut self, context: &mut Context) -> Result<Next> {
        self.check_turn()?;
        ensure!(self.viewer.hints, ActionError::HintsOff);
        let advice = self.advisor.advise(&self.model.view);
        self.note(Assist::Hint);
        self.model.choosing.choose(advice.keep());
        self.model.hint = words::hint(&self.model.view, &advice);
        let mut lines = words::position(&self.model.header, &self.model.view);
        lines.extend(self.model.hint.clone());
        Ok(context.reply_with(TableReply::Chosen(lines)))
    }

    pub(super) fn intent(&self, decision: Decision, faces: Option<Dice>) -> Intent {
        Intent { decision, faces, version: self.model.version }
    }

    /// Plays a decision, asks about it, or in a drill takes it as the answer.
    fn decide(
        &mut self,
        decision: Decision,
        faces: Option<Dice>,
        context: &mut Context,
    ) -> Result<Next> {
        let view = &self.model.view;
        view.check(decision).map_err(ActionError::from)?;
        if let Some(drill) = self.viewer.drill() {
            let graded =
                GradedMove::of(&mut self.advisor, view, decision).ok_or(ActionError::InPractice)?;
            let tempting = GradedMove::tempting(view.game(), &self.advisor.advise(view));
            drill.answer.get_or_init(|| (graded, tempting));
            self.session.update(LiveGame::finish);
            return Ok(context.reply_with(TableReply::Moved));
        }
        let intent = self.intent(decision, faces);
        match self.doubt_about(decision, context) {
            Some(doubt) => Ok(self.ask(Asking::Doubt(doubt, intent), context)),
            None => self.play(intent, context),
        }
    }

    /// The reason to ask before playing a legal decision, if it may be a mistake. A script is not asked
    /// whether it means to roll away a win.
    fn doubt_about(&mut self, decision: Decision, context: &Context) -> Option<Doubt> {
        let view = &self.model.view;
        let rolls = matches!(decision.mv, Move::Roll(_));
        if context.is_attended() && rolls && view.game().winning_stay().is_some() {
            return Some(Doubt::RollAwayWin);
        }
        if !self.has_tutor(context) {
            return None;
        }
        let graded = GradedMove::of(&mut self.advisor, view, decision)?;
        if graded.cost() <= TUTOR_THRESHOLD || !graded.is_sure(view.game()) {
            return None;
        }
        self.note(Assist::Tutor);
        Some(Doubt::Tutor(graded))
    }

    /// Plays a move that has been decided on, or asks for its faces first.
    pub(super) fn play(&mut self, intent: Intent, context: &mut Context) -> Result<Next> {
        // While a question was open, the turn timer may have let an AI move, and the turn may have come
        // back to this person.
        ensure!(intent.version == self.model.version, ActionError::MovedOn);
        let dice = self.model.view.check(intent.decision).map_err(ActionError::from)?;
        if dice > 0 && self.model.view.by_hand() && intent.faces.is_none() {
            return Ok(self.ask(Asking::Faces(dice, intent), context));
        }
        // A record that a scene still shares would be copied for the move.
        self.model.scene = None;
        self.session.update(|live| {
            self.viewer.may_move(live)?;
            if live.version() != intent.version {
                return Err(ActionError::MovedOn);
            }
            Ok(live.play(intent.decision, intent.faces)?)
        })?;
        Ok(context.reply_with(TableReply::Moved))
    }

    fn has_tutor(&self, context: &Context) -> bool {
        context.prefs.tutor && self.viewer.hints
    }

    /// Has the tutor look at a throw. The table chooses all that score, so the tutor speaks first where
    /// that is a mistake.
    pub(super) fn consult_tutor(&mut self, context: &Context) {
        let model = &self.model;
        let game = model.game();
        let would_wait = || {
            self.session.wait_for_solver == WaitForSolver::Yes
                && self.session.engine.would_block(game)
        };
        let is_new = self.tutor.version != Some(model.version);
        if is_new
            && self.has_tutor(context)
            && model.is_up()
            && game.thrown().is_some()
            && !would_wait()
        {
            let mistake = GradedMove::keeping_too_many(game, &self.advisor.advise(&model.view));
            let tip = mistake
                .map(|graded| (graded.best.decision.mv.keep(), words::tip(&model.view, &graded)));
            self.tutor = Tutor { version: Some(model.version), tip };
            if mistake.is_some() {
                self.note(Assist::Tutor);
            }
        }
        self.model.tip = match &self.tutor.tip {
            Some((keep, words))
                if self.tutor.version == Some(model.version) && *keep != model.choosing.keep() =>
            {
                Some(words.clone())
            }
            Some(_) | None => None,
        };
    }

    /// Marks the next decision in the record as one that had help.
    fn note(&self, assist: Assist) {
        let mut live = self.session.lock();
        if live.version() == self.model.version {
            live.assist(assist);
        }
    }
}
