//! The People screen at a table, and the forms behind it.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Viewer;
use super::people_words::{ai, starting_score};
use crate::ai::Kind;
use crate::app::PeopleAction;
use crate::app::{
    Action, Body, Command, Content, Context, Field, Filling, Form, Input, Next, OnEnter, Page,
    Picker, Row, Screen, words,
};
use crate::record::{Occupant, PeopleChange, PeopleError};
use crate::rules::{Move, Refusal, Score, Seat, SeatChange};
use crate::session::Session;
use crate::text::{self, MAX_NAME, capital, commas};

/// The session whose people are changed, and who is changing them.
#[derive(Clone)]
struct PeopleEditor {
    session: Arc<Session>,
    viewer: Viewer,
}

impl PeopleEditor {
    /// Refuses a change before anything is typed for it. Another's turn may be over by the time it is.
    fn check_early(&self, change: SeatChange) -> Result<(), Refusal> {
        let live = self.session.lock();
        match live.game().check(Move::Seating(change)) {
            Err(Refusal::MidTurn) if !self.viewer.is_up(&live) => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    /// Makes a change, and closes this screen and the list below it. The table then tells of the change.
    fn change(&self, change: PeopleChange) -> Result<Next> {
        self.viewer.change_people(&self.session, change)?;
        Ok(Next::back_with(Action::Back))
    }
}

/// Makes a change that was typed, or else opens the People screen.
pub(in crate::app) fn act(
    session: &Arc<Session>,
    viewer: &Viewer,
    action: PeopleAction,
    text: &str,
) -> Result<Next> {
    viewer.may_change_people()?;
    ensure!(session.lock().header().daily.is_none(), PeopleError::Daily);
    let PeopleAction::Typed(verb) = action else {
        let editor = PeopleEditor { session: session.clone(), viewer: viewer.clone() };
        return Ok(Next::open(People(editor)));
    };
    let change = verb.parse(session.lock().header(), text)?;
    viewer.change_people(session, change)?;
    Ok(Next::Stay)
}

struct People(PeopleEditor);

impl Screen for People {
    fn content(&self, _: &Context) -> Content<'_> {
        let live = self.0.session.lock();
        let header = live.header();
        let game = live.game();
        let pad = live.game().scorepad();
        let seat = |seat| {
            let notes = [(!header.is_person(seat)).then_some("an AI"), words::status(game, seat)];
            let about = notes
                .into_iter()
                .flatten()
                .fold(commas(pad.score(seat)), |about, note| format!("{about}, {note}"));
            Command::new(PeopleAction::OpenSeat(seat), header.name(seat).to_owned()).about(about)
        };
        let join = Command::new(PeopleAction::OpenJoin, "Someone joins")
            .letter('j')
            .about("seat a latecomer");
        let seats = pad.in_order().filter(|seat| pad.is_playing(*seat)).map(seat);
        Page::menu("People", [join].into_iter().chain(seats).map(Row::from).collect()).into()
    }

    fn update(&mut self, action: Action, _: &str, _: &mut Context) -> Result<Next> {
        Ok(match action {
            Action::People(PeopleAction::OpenSeat(seat)) => {
                Next::open(SeatMenu { editor: self.0.clone(), seat })
            }
            Action::People(PeopleAction::OpenJoin) => {
                self.0.check_early(SeatChange::Join { after: None, score: 0, is_ai: false })?;
                Next::open(Latecomer::new(self.0.clone()))
            }
            _ => Next::Stay,
        })
    }
}

/// What can be done with one seat.
struct SeatMenu {
    editor: PeopleEditor,
    seat: Seat,
}

impl SeatMenu {
    fn check_replacement(&self) -> Result<(), Refusal> {
        self.editor.check_early(SeatChange::Replace { seat: self.seat, is_ai: false })
    }
}

impl Screen for SeatMenu {
    fn content(&self, _: &Context) -> Content<'_> {
        let mut person = Command::new(PeopleAction::ReplaceWithPerson, "Another person")
            .letter('p')
            .about("takes over the seat and its score");
        if self.check_replacement().is_ok() {
            person = person.asks("Who takes over?");
        }
        let live = self.editor.session.lock();
        let sit = if live.game().scorepad().is_sitting_out(self.seat) {
            Command::new(PeopleAction::Change(PeopleChange::SitIn(self.seat)), "Sit in")
                .about("take turns again")
        } else {
            Command::new(PeopleAction::Change(PeopleChange::SitOut(self.seat)), "Sit out")
                .about("miss turns, for a while or for good")
        };
        let rows = [
            sit.letter('s'),
            Command::new(PeopleAction::Rename, "Rename")
                .letter('r')
                .about("for this whole game")
                .asks("The right name?"),
            person,
            Command::new(PeopleAction::ChooseAi, "An AI")
                .letter('a')
                .about("takes over the seat and its score"),
        ];
        Page::menu(live.header().name(self.seat), rows.map(Row::from).into()).into()
    }

    fn update(&mut self, action: Action, text: &str, _: &mut Context) -> Result<Next> {
        let Action::People(action) = action else { return Ok(Next::Stay) };
        if matches!(action, PeopleAction::ReplaceWithPerson | PeopleAction::ChooseAi) {
            self.check_replacement()?;
        }
        let seat = self.seat;
        self.editor.change(match action {
            PeopleAction::Change(change) => change,
            PeopleAction::Rename => PeopleChange::Rename(seat, text::name(text)?),
            PeopleAction::ReplaceWithPerson => {
                PeopleChange::Replace(seat, Occupant::person(text::name(text)?).into())
            }
            _ => {
                let session = self.editor.session.clone();
                let kinds = Kind::BY_STRENGTH;
                let answers =
                    kinds.iter().map(|kind| (capital(kind.word()), kind.about().to_owned()));
                return Ok(Next::open(Picker::new("Which AI?", answers, move |at, _| {
                    let who = ai(session.lock().header(), kinds[at]).into();
                    Ok(Next::back_with(PeopleAction::Change(PeopleChange::Replace(seat, who))))
                })));
            }
        })
    }
}

/// The form for someone who joins.
struct Latecomer {
    editor: PeopleEditor,
    name: String,
    score: Score,
    after: Option<Seat>,
}

const LAST: &str = "everyone";

impl Latecomer {
    fn new(editor: PeopleEditor) -> Self {
        let watcher = editor.viewer.room_state().and_then(|room| room.watchers.first().cloned());
        Self { editor, name: watcher.unwrap_or_default(), score: 0, after: None }
    }
}

impl Screen for Latecomer {
    fn content(&self, _: &Context) -> Content<'_> {
        let watchers =
            self.editor.viewer.room_state().map(|room| room.watchers).unwrap_or_default();
        let live = self.editor.session.lock();
        let header = live.header();
        let pad = live.game().scorepad();
        let playing = || pad.in_order().filter(|seat| pad.is_playing(*seat));
        let lowest = commas(playing().map(|seat| pad.score(seat)).min().unwrap_or(0));
        let neighbours: Vec<&str> =
            [LAST].into_iter().chain(playing().map(|seat| header.name(seat))).collect();

        // Enter seats them at once, whichever field is being typed.
        let on_enter = OnEnter::Submit;
        let name = Field { suggestions: watchers, on_enter, ..Field::text(&self.name, MAX_NAME) };
        let score =
            Field { on_enter, ..Field::choice(commas(self.score), &["0", &lowest]).or_typed(10) };
        let after = Field::choice(self.after.map_or(LAST, |seat| header.name(seat)), &neighbours);
        let rows = vec![
            Row::with_field(Command::new(PeopleAction::JoinName, "Name"), name),
            Row::with_field(
                Command::new(PeopleAction::JoinScore, "Starts on")
                    .about(format!("the lowest score at the table is {lowest}")),
                score,
            ),
            Row::with_field(Command::new(PeopleAction::JoinAfter, "Plays after"), after),
        ];
        let form = Form { rows, filling: Filling::InTurn, instructions: "", opens_at: None };
        let commands =
            vec![Command::new(PeopleAction::Join, "sit down").key(Input::Enter), Command::back()];
        Page::new("Someone joins", Body::Form(form), commands).into()
    }

    fn update(&mut self, action: Action, text: &str, _: &mut Context) -> Result<Next> {
        match action {
            Action::People(PeopleAction::JoinName) => self.name = text::name(text)?,
            Action::People(PeopleAction::JoinScore) => self.score = starting_score(text)?,
            Action::People(PeopleAction::JoinAfter) => {
                let live = self.editor.session.lock();
                self.after =
                    live.header().all_seats().find(|seat| live.header().name(*seat) == text);
            }
            _ => {
                let who = Occupant::person(text::name(&self.name)?).into();
                return self.editor.change(PeopleChange::Join {
                    who,
                    score: self.score,
                    after: self.after,
                });
            }
        }
        Ok(Next::Stay)
    }
}
