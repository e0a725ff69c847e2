//! What each key does at the table.

use std::time::{Duration, Instant};

use super::{Cover, Dialog, Replay, TableScreen};
use crate::app::{ActionError, Exit, HostCommand, Outcome};
use crate::coach::AnalysisView;
use crate::console::{Input, TableAction, TextField};
use crate::record::Importance;
use crate::text::MAX_CHAT;
use crate::tui::list::List;
use crate::tui::pager::Pager;
use crate::tui::screen::Screen;
use crate::tui::typing::{Heard, Letter};
use crate::words;
use crate::words::Question;

/// For this long after one player's turn ends, a key at the same keyboard is taken to be theirs.
const HANDOVER: Duration = Duration::from_millis(800);

/// Whether a key leaves the table. An error is shown to the person, who goes on.
pub(super) type KeyResult = anyhow::Result<Option<Exit>>;

impl TableScreen<'_> {
    pub(super) fn input(
        &mut self,
        screen: &mut Screen,
        input: Input,
        now: Instant,
    ) -> Option<Exit> {
        self.now = now;
        self.catch_up(&self.session.lock());
        self.position.refusal = None;
        self.route(screen, input).map_err(|refusal| self.position.refusal = Some(refusal)).ok()?
    }

    /// Gives a key to whatever is on top.
    fn route(&mut self, screen: &mut Screen, input: Input) -> KeyResult {
        if let Some(Dialog::Words(action, field)) = self
            .dialog
            .take_if(|dialog| self.cover.is_none() && matches!(dialog, Dialog::Words(..)))
        {
            return self.type_words(screen, action, field, input);
        }
        if let Input::Pasted(digit @ '0'..='9') = input
            && let Some(dialog) = self.dialog.take()
        {
            return self.type_face(screen, dialog, Input::Char(digit));
        }
        if matches!(input, Input::Pasted(_))
            || (matches!(input, Input::Edit(_) | Input::EndOfFile) && self.dialog.is_none())
        {
            return Ok(None);
        }
        if let Some(replay) = &mut self.replay {
            let left = replay.key(input, &screen.look.keys).break_value();
            self.replay.take_if(|_| left.is_some());
            return Ok(left.flatten().map(Exit::From));
        }
        if self.menu.is_some() {
            return self.menu_key(screen, input);
        }
        if let Some(cover) = &mut self.cover {
            let stays = cover.key(input, self.position.steps);
            self.cover.take_if(|_| !stays);
            return Ok(None);
        }
        // At a hosted table a key has already waited to see whether it begins a word.
        if self.viewer.hosted.is_some() {
            return match self.dialog.take() {
                Some(dialog) => self.answer(screen, dialog, input, true),
                None => self.game_key(screen, input),
            };
        }
        let keys = screen.look.keys;
        // An entry may take the place of a throw of which no face has been typed.
        let is_entry = input
            .letter()
            .and_then(|letter| keys.action(letter))
            .is_some_and(TableAction::is_entry);
        self.dialog.take_if(|dialog| is_entry && dialog.awaits_first_face());
        let (asking, has_next) = (self.dialog.is_some(), self.next_opponent().is_some());
        let by_hand = self.controller.view().by_hand();
        let sort = |letter: char| match (keys.action(letter), keys.plain(letter)) {
            (Some(action), _) if action.is_entry() => {
                if by_hand && !asking {
                    Letter::Opens
                } else {
                    Letter::Stray
                }
            }
            (None, 'y' | 'n') if asking => Letter::Key,
            (None, 'n') if has_next => Letter::Key,
            (None, letter) if letter.is_alphabetic() => Letter::Stray,
            _ => Letter::Key,
        };
        match (self.typing.hear(input, self.now, screen.ahead(), sort), self.dialog.take()) {
            (Heard::Key { deliberate }, Some(dialog)) => {
                self.answer(screen, dialog, input, deliberate)
            }
            (Heard::Key { .. }, None) => self.game_key(screen, input),
            (Heard::Words, dialog) => {
                // Faces half typed are not thrown away for a stray letter.
                self.dialog = dialog.filter(
                    |dialog| matches!(dialog, Dialog::Question(_, typed) if !typed.is_empty()),
                );
                self.hurry();
                Ok(None)
            }
        }
    }

    fn open(&mut self, action: TableAction) -> KeyResult {
        self.typing.hand_over();
        self.dialog = Some(Dialog::Words(action, TextField::new("", MAX_CHAT)));
        Ok(None)
    }

    /// Ends the moment on show. A key that has none to end, or only an AI's beat, hurries the AIs.
    fn hurry(&mut self) {
        let live = self.session.lock();
        let stage = self.stage(&live);
        let held = stage.playing().is_some_and(|moment| {
            live.header().is_person(moment.seat()) || moment.importance() == Importance::High
        });
        let waiting = !live.awaits_person() && !self.viewer.seats.is_empty();
        drop(live);
        self.position.seen = None;
        if waiting {
            self.session.hurry(!held);
        }
    }

    /// A key with nothing over the table.
    pub(super) fn game_key(&mut self, screen: &mut Screen, input: Input) -> KeyResult {
        let keys = screen.look.keys;
        let letter = input.letter().map(|letter| keys.plain(letter));
        let action = letter.and_then(|letter| keys.action(letter));
        let live = self.session.lock();
        let (up, over, exercise) =
            (self.viewer.is_up(&live), live.is_over(), self.viewer.exercise.is_some());
        let (showing, person) = (self.stage(&live).playing().is_some(), live.awaits_person());
        let is_waiting_for_solver = live.pace().is_waiting_for_solver;
        drop(live);
        match (input, action) {
            (Input::Enter, _) if is_waiting_for_solver => self.session.engine.skip(),
            (Input::Esc, _) => self.menu = Some(List::default()),
            (Input::Tab, _) => self.cover = Some(Cover::Scores),
            (Input::PageUp | Input::WheelUp, _) => self.cover = Some(Cover::Log(None)),
            _ if self.room_state.has_join_request() && matches!(letter, Some('y' | 'n')) => {
                self.viewer.send_command(
                    if letter == Some('y') { HostCommand::Admit } else { HostCommand::Refuse },
                    "",
                )?
            }
            _ if letter == Some('?') => self.help(screen),
            (_, None) if letter == Some('!') && self.viewer.hosted.is_some() => {
                self.viewer.send_command(HostCommand::Nudge, "")?
            }
            (_, Some(TableAction::Quit)) if self.viewer.hosted.is_some() => {
                self.dialog = Some(Dialog::Leave(words::leaving(!screen.console.is_remote())))
            }
            (_, Some(action @ (TableAction::Quit | TableAction::Log))) => {
                return self.act(screen, action);
            }
            _ => {
                self.hurry();
                return match action {
                    // The key that ends the last moment does not also leave the game's story.
                    _ if over && showing => Ok(None),
                    None if over
                        && exercise
                        && matches!(input, Input::Enter | Input::Char(' ')) =>
                    {
                        self.act(screen, TableAction::Again)
                    }
                    None if letter == Some('n') => Ok(self.next_opponent().map(Exit::Next)),
                    Some(TableAction::Chat | TableAction::Remove)
                        if self.viewer.hosted.is_none() =>
                    {
                        Ok(None)
                    }
                    Some(TableAction::Again | TableAction::Review) if !over => Ok(None),
                    // Out of turn, a move hurries an AI, and is told to wait for a person.
                    Some(action) if !action.needs_turn() || (person && !up) => {
                        self.act(screen, action)
                    }
                    _ if up && !self.was_meant_for_another(input) => {
                        self.turn(screen, letter.map_or(input, Input::Char), action)
                    }
                    _ => Ok(None),
                };
            }
        }
        Ok(None)
    }

    pub(super) fn next_opponent(&self) -> Option<crate::ai::Kind> {
        self.controller.next_opponent(&self.session.lock())
    }

    /// Whether the hot seat changed hands too lately for this key to be the new player's.
    fn was_meant_for_another(&self, input: Input) -> bool {
        let seat = self.controller.view().game().seat();
        let typed = !matches!(input, Input::Press(_) | Input::Pick(_));
        typed && self.handed_over.is_some_and(|(last, at)| last != seat && self.now < at + HANDOVER)
    }

    fn help(&mut self, screen: &Screen) {
        let mut notices = self.viewer.hosted.as_ref().map(|hosted| hosted.notices());
        let live = self.session.lock();
        notices.iter_mut().for_each(|notices| notices.extend(words::seed_lines(live.record())));
        let page = Pager::help(live.header(), &screen.look.keys, self.viewer.hints, notices);
        self.cover = Some(Cover::HostPage(Box::new(page)));
    }

    /// A key on the viewer's own turn.
    fn turn(
        &mut self,
        screen: &mut Screen,
        input: Input,
        action: Option<TableAction>,
    ) -> KeyResult {
        let (view, choosing) = (self.controller.view(), &mut self.position.choosing);
        let game = view.game();
        match (input, action) {
            (_, Some(action)) => return self.act(screen, action),
            (Input::Enter | Input::Char(' '), _) if game.thrown().is_none() => {
                return self.act(screen, TableAction::Roll);
            }
            // With real dice a digit is always a face, as it is in the line mode.
            (Input::Char('0'..='9'), _) if view.by_hand() => {
                if game.carry().is_some() {
                    return Err(ActionError::TakeOrRoll.into());
                }
                self.act(screen, TableAction::Roll)?;
                return self
                    .dialog
                    .take()
                    .map_or(Ok(None), |dialog| self.type_face(screen, dialog, input));
            }
            _ if game.thrown().is_none() => {}
            (Input::Char(digit @ '1'..='6'), _) => {
                choosing.toggle(game, digit as usize - '1' as usize)?
            }
            (Input::Pick(place), _) => choosing.toggle(game, place)?,
            (Input::Char(' '), _) => {
                choosing.cursor.map_or(Ok(()), |place| choosing.toggle(game, place))?
            }
            (Input::Left | Input::Right, _) => choosing.step(input == Input::Right),
            _ => {}
        }
        self.controller.choose(self.position.choosing.keep());
        Ok(None)
    }

    pub(super) fn act(&mut self, screen: &mut Screen, action: TableAction) -> KeyResult {
        let outcome = self.controller.act(action, None)?;
        self.follow(screen, outcome)
    }

    pub(super) fn follow(&mut self, screen: &mut Screen, outcome: Outcome) -> KeyResult {
        match outcome {
            Outcome::Played => self.played(screen),
            Outcome::Undone => self.handed_over = None,
            Outcome::Ask(asking) => {
                if !matches!(asking.question, Question::Faces(_)) {
                    screen.drop_keys(|_| false);
                }
                self.dialog = Some(Dialog::Question(asking, Vec::new()));
            }
            Outcome::Hint(advice) => {
                self.position.choosing.choose(self.controller.keep());
                self.position.hint = words::hint(self.controller.view(), &advice);
            }
            Outcome::Open(TableAction::Log) => self.cover = Some(Cover::Log(None)),
            Outcome::Open(TableAction::Review) => {
                let replay = Replay::new(
                    self.viewer.analyses.analysis(self.session),
                    AnalysisView::Review,
                    screen.waker(),
                );
                self.replay = Some(Box::new(replay));
            }
            Outcome::Open(action) => return self.open(action),
            Outcome::Leave(exit) => return Ok(Some(exit)),
            Outcome::Kept | Outcome::Answer(_) | Outcome::AskToLeave(_) => {}
        }
        Ok(None)
    }

    /// Keys meant for this turn must not be played in the next, which may be someone else's.
    ///
    /// With real dice no single key plays a turn, and whoever keeps the score types straight on,
    /// so there every key counts.
    fn played(&mut self, screen: &mut Screen) {
        let before = self.controller.view().game();
        let (seat, turns) = (before.seat(), before.turns());
        self.catch_up(&self.session.lock());
        let view = self.controller.view();
        if view.game().turns() != turns && !view.by_hand() {
            self.handed_over = Some((seat, self.now));
            let keys = screen.look.keys;
            screen.drop_keys(|input| {
                input.letter().and_then(|letter| keys.action(letter)) == Some(TableAction::Quit)
            });
        }
    }
}
