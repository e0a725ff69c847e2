//! Turns one person's actions into moves. An action results in a move, a question or an error.
//!
//! Both front ends use the controller, so they need only read keys or lines, and draw.

use std::sync::Arc;

use crate::ai::Kind;
use crate::app::words::{self, Question};
use crate::app::{ActionError, Exit, GameAction, HostAction, Query, Right, Viewer};
use crate::coach::GradedMove;
use crate::record::Assist;
use crate::rules::{Dice, Entry, Move, Refusal, SeatSet};
use crate::session::{LiveGame, Session};
use crate::solver::{Advice, Advisor, WaitForSolver};
use crate::store::{Prefs, Setting};
use crate::table::{Decision, View};

/// The tutor speaks up only when a move loses more than this much chance of winning (on a scale of 0 to 1).
const TUTOR_THRESHOLD: f32 = 0.015;

/// A question, and the decision that is played once it is answered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingQuestion {
    pub question: Question,
    pub decision: Decision,
    /// Any faces that came with the action.
    faces: Option<Dice>,
}

pub(crate) enum Outcome {
    Played,
    /// An entry has been changed or taken back.
    Rewritten,
    Ask(PendingQuestion),
    /// The advice. The controller has already selected the dice that it recommends keeping.
    Hint(Advice),
    /// The front end must open what this action names: the log, the review, or a text field.
    Open(GameAction),
    Leave(Exit),
    /// The dice are chosen as was asked.
    Kept,
    /// The front end must answer this in its own way.
    Answer(Query),
    /// The front end must ask, in these words, whether the person means to leave.
    AskToLeave(&'static str),
}

pub(crate) struct Controller {
    pub session: Arc<Session>,
    pub viewer: Viewer,
    /// Whether a person is there to answer. A script is not asked whether it means to roll away a win.
    pub(super) attended: bool,
    tutor: bool,
    advisor: Advisor,
    /// The game as this person last saw it, at `version`. `keep` and `asking` apply to that version only.
    view: View,
    version: u64,
    keep: Dice,
    asking: Option<PendingQuestion>,
    /// Whether the tutor has looked at this version.
    is_tutored: bool,
    /// The dice that the tutor would keep, and the words for that.
    tip: Option<(Dice, String)>,
}

impl Controller {
    pub fn new(session: &Arc<Session>, viewer: &Viewer, attended: bool) -> Self {
        let live = session.lock();
        Self {
            session: session.clone(),
            viewer: viewer.clone(),
            attended,
            tutor: false,
            advisor: Advisor::with(session.wait_for_solver).using(session.engine.clone()),
            view: live.view().clone(),
            version: live.version(),
            keep: live.game().all_that_score(),
            asking: None,
            is_tutored: false,
            tip: None,
        }
    }

    /// If the game has changed, updates the view and resets the selected dice and any pending question.
    /// Returns whether it had changed.
    pub fn catch_up(&mut self, live: &LiveGame) -> bool {
        let moved = self.version != live.version();
        if moved {
            self.view = live.view().clone();
            self.version = live.version();
            self.keep = live.game().all_that_score();
            self.asking = None;
            self.is_tutored = false;
            self.tip = None;
        }
        moved
    }

    /// Applies one of a person's settings to this table, if allowed: the tutor needs hints to be on, and
    /// only the person who runs the table sets its speed.
    pub fn adopt(&mut self, prefs: &Prefs, setting: Setting) {
        match setting {
            Setting::Tutor => self.tutor = prefs.tutor && self.viewer.hints,
            Setting::Speed if self.viewer.role().may(Right::RunTable) => {
                self.session.update(|live| live.set_speed(prefs.speed));
            }
            _ => {}
        }
    }

    /// Has the tutor look at a throw. The table chooses all that score, so the tutor speaks first where
    /// that is a mistake. It takes the game's lock.
    pub fn consult_tutor(&mut self) {
        let session = self.session.clone();
        let game = self.view.game();
        let would_wait =
            || session.wait_for_solver == WaitForSolver::Yes && session.engine.would_block(game);
        if !self.tutor
            || self.is_tutored
            || game.thrown().is_none()
            || !self.viewer.is_up(&session.lock())
            || would_wait()
        {
            return;
        }
        let mistake = GradedMove::keeping_too_many(game, &self.advisor.advise(&self.view));
        self.is_tutored = true;
        self.tip =
            mistake.map(|graded| (graded.best.decision.mv.keep(), words::tip(&self.view, &graded)));
        if mistake.is_some() {
            self.note(Assist::Tutor);
        }
    }

    /// The tutor's tip for the game as it stands, until the person has chosen those dice.
    pub fn tip(&self, live: &LiveGame) -> Option<&str> {
        let (keep, words) = self.tip.as_ref()?;
        (live.version() == self.version && *keep != self.keep).then_some(words)
    }

    /// The next stronger AI, once a person has won a local game that had exactly one AI.
    pub fn next_opponent(&self, live: &LiveGame) -> Option<Kind> {
        let header = live.header();
        live.game()
            .winner()
            .filter(|seat| header.is_person(*seat) && self.viewer.hosted.is_none())?;
        let mut bots = header.seats.iter().filter_map(|seat| seat.bot.as_ref());
        bots.next().filter(|_| bots.next().is_none())?.parse::<Kind>().ok()?.next()
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// The dice chosen from the throw.
    pub fn keep(&self) -> Dice {
        self.keep
    }

    /// Chooses dice, which need not yet make a legal keep.
    pub fn choose(&mut self, keep: Dice) {
        self.keep = keep;
    }

    /// The dice chosen from the throw, in a game that may have moved on since the controller last caught up.
    pub fn keep_in(&self, live: &LiveGame) -> Dice {
        if live.version() == self.version { self.keep } else { live.game().all_that_score() }
    }

    /// Chooses dice that must make a legal keep, or with `None` all that score.
    pub fn choose_keep(&mut self, keep: Option<Dice>) -> Result<Outcome, ActionError> {
        self.check_turn()?;
        let keep = keep.unwrap_or(self.view.game().all_that_score());
        self.view.game().pot_after(keep)?;
        self.keep = keep;
        Ok(Outcome::Kept)
    }

    /// Rolls real dice, whose faces were typed with no word before them.
    pub fn roll_faces(&mut self, faces: Dice) -> Result<Outcome, ActionError> {
        self.check_turn()?;
        if !self.view.by_hand() {
            Err(ActionError::FacesWithoutKeep)
        } else if self.view.game().carry().is_some() {
            Err(ActionError::TakeOrRoll)
        } else {
            self.act(GameAction::Roll, Some(faces))
        }
    }

    pub fn check_query(&self, query: Query) -> Result<Outcome, ActionError> {
        match query {
            Query::Pot | Query::Odds if self.view.game().winner().is_some() => {
                Err(Refusal::GameOver.into())
            }
            Query::Seed if self.viewer.hosted.is_none() => Err(ActionError::NotHosted),
            query => Ok(Outcome::Answer(query)),
        }
    }

    /// Catches up, since the turn may have come to this person only just now, and checks that it has.
    pub(super) fn check_turn(&mut self) -> Result<(), ActionError> {
        let session = self.session.clone();
        self.catch_up(&session.lock());
        // The seats are read after the game, so if one changes hands now, the move finds the game moved on.
        self.viewer.seats = self.viewer.room_state().map_or(SeatSet::NONE, |room| room.seats);
        self.viewer.may_move(&session.lock())
    }

    /// Carries out an action. With real dice, a roll or a take may come with the `faces` that were thrown.
    pub fn act(&mut self, action: GameAction, faces: Option<Dice>) -> Result<Outcome, ActionError> {
        self.asking = None;
        let viewer = self.viewer.clone();
        let over = self.session.lock().is_over();
        let drill = viewer.drill();
        if action.needs_turn() {
            self.check_turn()?;
        }
        let keep = self.keep;
        let game = self.view.game();
        let take = if game.carry().is_some() { Move::Carry } else { Move::Steal };
        let decision = match action {
            GameAction::Forfeit | GameAction::Review if drill.is_some() => {
                return Err(ActionError::InPractice);
            }
            GameAction::Roll | GameAction::Invoke => {
                Decision::new(Move::Roll(keep), action == GameAction::Invoke)
            }
            GameAction::Stay => Move::Stay(keep).into(),
            GameAction::Gods if game.check(take).is_err() && self.view.omen().is_some() => {
                return Err(ActionError::NoOfferToPrayFor);
            }
            GameAction::Take | GameAction::Gods => Decision::new(take, action == GameAction::Gods),
            GameAction::Pass => Move::Pass.into(),
            GameAction::Forfeit => {
                return Ok(self.ask(Question::Forfeit, Move::Forfeit.into(), None));
            }
            GameAction::Hint => return self.hint(),
            GameAction::Write | GameAction::Correct => {
                // Check with a dummy entry first, so that nobody is asked to type one that cannot be
                // accepted.
                let any = if action == GameAction::Write {
                    Entry::Farkle
                } else {
                    Entry::Score(game.seat(), 0)
                };
                self.view.check(Move::Write(any).into())?;
                // Where faces are typed, points might be meant as the steal.
                if action == GameAction::Write && game.offer().is_some() {
                    return Err(Refusal::AnswerTheOffer.into());
                }
                return Ok(Outcome::Open(action));
            }
            GameAction::Undo => {
                return crate::app::game::undo(&self.session, &viewer).map(|()| Outcome::Rewritten);
            }
            GameAction::Again | GameAction::Review if !over => return Err(ActionError::NotOver),
            GameAction::Again if self.viewer.hosted.is_some() => {
                return self.viewer.send_command(HostAction::Again, "").map(|()| Outcome::Played);
            }
            GameAction::Again => return Ok(Outcome::Leave(Exit::Again)),
            GameAction::Quit => return Ok(Outcome::Leave(Exit::Quit)),
            GameAction::Chat | GameAction::Remove if self.viewer.hosted.is_none() => {
                return Err(ActionError::NotHosted);
            }
            GameAction::Remove => {
                self.viewer.role().check(HostAction::Remove.right())?;
                return Ok(Outcome::Open(action));
            }
            GameAction::Chat | GameAction::Log | GameAction::Review => {
                return Ok(Outcome::Open(action));
            }
        };
        self.view.check(decision)?;
        if let Some(drill) = drill {
            let graded = GradedMove::of(&mut self.advisor, &self.view, decision)
                .ok_or(ActionError::InPractice)?;
            let tempting = GradedMove::tempting(self.view.game(), &self.advisor.advise(&self.view));
            drill.answer.get_or_init(|| (graded, tempting));
            self.session.update(LiveGame::finish);
            return Ok(Outcome::Played);
        }
        match self.question_about(decision) {
            Some(question) => Ok(self.ask(question, decision, faces)),
            None => self.play(decision, faces),
        }
    }

    /// Plays the pending decision, after a yes or with the faces that were asked for.
    pub fn confirm_pending(&mut self, faces: Option<Dice>) -> Result<Outcome, ActionError> {
        let asking = self.asking.take().ok_or(ActionError::MovedOn)?;
        self.play(asking.decision, faces.or(asking.faces))
    }

    pub(super) fn ask(
        &mut self,
        question: Question,
        decision: Decision,
        faces: Option<Dice>,
    ) -> Outcome {
        Outcome::Ask(*self.asking.insert(PendingQuestion { question, decision, faces }))
    }

    /// The question to ask before playing a legal decision, if it may be a mistake.
    fn question_about(&mut self, decision: Decision) -> Option<Question> {
        let rolls = matches!(decision.mv, Move::Roll(_));
        if self.attended && rolls && self.view.game().winning_stay().is_some() {
            return Some(Question::RollAwayWin);
        }
        if !self.tutor {
            return None;
        }
        let graded = GradedMove::of(&mut self.advisor, &self.view, decision);
        let costly = graded
            .filter(|graded| graded.cost() > TUTOR_THRESHOLD && graded.is_sure(self.view.game()))?;
        self.note(Assist::Tutor);
        Some(Question::Tutor(costly))
    }

    fn note(&self, assist: Assist) {
        let mut live = self.session.lock();
        if live.version() == self.version {
            live.assist(assist);
        }
    }

    fn hint(&mut self) -> Result<Outcome, ActionError> {
        if !self.viewer.hints {
            return Err(ActionError::HintsOff);
        }
        let advice = self.advisor.advise(&self.view);
        self.keep = advice.keep();
        self.note(Assist::Hint);
        Ok(Outcome::Hint(advice))
    }

    pub(super) fn play(
        &mut self,
        decision: Decision,
        faces: Option<Dice>,
    ) -> Result<Outcome, ActionError> {
        let dice = self.view.check(decision)?;
        if dice > 0 && self.view.by_hand() && faces.is_none() {
            return Ok(self.ask(Question::Faces(dice), decision, None));
        }
        self.session.update(|live| {
            self.viewer.may_move(live)?;
            // While a question was open, the turn timer may have let an AI move, and the turn may have come
            // back to this person.
            if live.version() != self.version {
                return Err(ActionError::MovedOn);
            }
            live.play(decision, faces)?;
            Ok(Outcome::Played)
        })
    }
}
