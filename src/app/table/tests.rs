//! The table with no front end: requests in, and records out.

use std::collections::BTreeSet;
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use parking_lot::Mutex;

use crate::ai::BotOptions;
use crate::app::{
    Action, CommandId, Content, Context, Exercise, Exit, GameOwner, HostAction, HostedTable, Input,
    Keys, Lesson, Mode, Next, Reply, Request, Role, RoomState, Stack, TableAction, Viewer,
    game_screen,
};
use crate::app::{Prompt, TableModel};
use crate::record::{PeopleChange, Record};
use crate::rules::SeatSet;
use crate::session::{LiveGame, Notice, Session, Waker};
use crate::solver::WaitForSolver;
use crate::store::Prefs;

const PEOPLE: &str = "seed 1\nplayer Ann\nplayer Bo\nscores 1000 2000\nin yes yes\n";
const OFFER: &str = "roll 111234\nroll 223\n";

/// What has been asked of a table's owner or its host.
#[derive(Clone, Default)]
struct Calls(Arc<Mutex<Vec<String>>>);

impl GameOwner for Calls {
    fn after(
        self: Box<Self>,
        exit: Exit,
        _: &Arc<Session>,
        _: &Viewer,
        _: &mut Context,
    ) -> anyhow::Result<Next> {
        self.0.lock().push(format!("{exit:?}"));
        Ok(Next::Close)
    }
}

struct Host {
    room: RoomState,
    calls: Calls,
}

impl HostedTable for Host {
    fn room_state(&self) -> Option<RoomState> {
        Some(self.room.clone())
    }

    fn notices(&self) -> Vec<String> {
        Vec::new()
    }

    fn change_people(&self, change: PeopleChange) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.calls.0.lock().push(format!("{change:?}"));
        Ok(())
    }

    fn run(&self, command: HostAction, words: &str) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.calls.0.lock().push(format!("{command:?} {words}"));
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Local,
    Hosted(Role),
    Lesson,
}

/// Every kind of table, as its place and its record.
fn tables() -> Vec<(Place, String)> {
    let games = [
        PEOPLE.to_owned(),
        format!("{PEOPLE}roll 155234\n"),
        format!("{PEOPLE}gods on\n"),
        format!("{PEOPLE}gods on\n{OFFER}"),
        format!("rule piggyback yes\n{PEOPLE}roll 111234\nstay\n"),
        format!("{PEOPLE}dice manual\nwrite 500\nwrite 600\n"),
        format!("{PEOPLE}dice manual\n{OFFER}"),
        format!("{PEOPLE}sit out 2\n"),
        "player Ann\nbot steady Steady\nroll 111111\nstay\n".to_owned(),
    ];
    let mut tables = vec![(Place::Lesson, String::new())];
    for place in [
        Place::Local,
        Place::Hosted(Role::Host),
        Place::Hosted(Role::Guest),
        Place::Hosted(Role::Watcher),
    ] {
        tables.extend(games.iter().map(|game| (place, format!("farkle 1\n{game}"))));
    }
    tables
}

struct Fixture {
    stack: Stack,
    session: Arc<Session>,
    calls: Calls,
}

/// All that a command has come to.
#[derive(Debug, PartialEq)]
struct Outcome {
    record: String,
    calls: Vec<String>,
    refusal: Option<String>,
    /// The title of a page that it has opened.
    page: Option<String>,
}

impl Fixture {
    fn new(place: Place, record: &str) -> Self {
        let calls = Calls::default();
        let read = || LiveGame::new(Record::parse(record.as_bytes()).unwrap());
        let (viewer, live) = match place {
            Place::Local => (Viewer::local(), read()),
            Place::Hosted(role) => {
                let seats = if role == Role::Watcher { SeatSet::NONE } else { SeatSet::ALL };
                let pinned = (role == Role::Host).then(|| Notice::AsksToJoin("Cy".into()));
                let room =
                    RoomState { role, seats, own_seats: seats, pinned, ..RoomState::default() };
                let host = Arc::new(Host { room, calls: calls.clone() });
                (Viewer { hosted: Some(host), seats, ..Viewer::local() }, read())
            }
            Place::Lesson => {
                let (lesson, live) = Lesson::chapters("Ann").unwrap().remove(0);
                (Viewer::pupil(Exercise::Lesson(lesson)), live)
            }
        };
        let options = BotOptions { wait_for_solver: WaitForSolver::No, timeout: Duration::ZERO };
        let session = Session::start(live, Default::default(), options);
        let prefs = Prefs::for_environment(|_| None);
        let mut stack = Stack::new(Context::new(
            prefs,
            Keys::default(),
            Mode::FullScreen,
            false,
            Waker::nobody(),
        ));
        let screen = game_screen(&session, &viewer, calls.clone(), &mut stack.context);
        stack.apply(Next::Open(screen));
        Self { stack, session, calls }
    }

    fn read<T>(&mut self, read: impl FnOnce(&TableModel) -> T) -> T {
        match self.stack.view().unwrap().content {
            Content::Table(model) => read(model),
            _ => panic!("the table is not on top"),
        }
    }

    fn press(mut self, key: Input, id: CommandId) -> Outcome {
        let action = self
            .read(|model| model.command_for(key, &Keys::default()).unwrap().command.action.clone());
        self.carry_through(action.into(), id)
    }

    fn type_word(mut self, word: &str, id: CommandId) -> Outcome {
        // A command that opens a field is asked for its argument, as it is by its key.
        let has_field = id.definition().argument.question().is_some();
        let line = format!("{word} {}", if has_field { "" } else { argument(id) });
        self.read(|_| ());
        self.carry_through(Action::from(TableAction::Line).with(line), id)
    }

    /// Makes a request, and answers whatever the table asks about it.
    fn carry_through(mut self, mut request: Request, id: CommandId) -> Outcome {
        let mut refusal = None;
        let mut page = None;
        loop {
            self.stack.update(request);
            let Some(view) = self.stack.view() else { break };
            if let Some(Reply::Refused(error)) = &view.reply {
                refusal = Some(error.to_string());
                break;
            }
            let fill = Action::from(TableAction::Fill);
            request = match &view.content {
                Content::Table(TableModel { prompt: Some(prompt), .. }) => match prompt {
                    Prompt::Question(_) => Action::from(TableAction::Yes).into(),
                    Prompt::Faces { count, .. } => fill.with("1".repeat(*count)),
                    Prompt::Field(_) => fill.with(argument(id)),
                },
                Content::Page(opened) => {
                    page = Some(opened.title.clone());
                    break;
                }
                _ => break,
            };
        }
        let mut record = self.session.lock().record().clone();
        record.header.ended = None;
        let record = record.to_string();
        Outcome { record, calls: self.calls.0.lock().clone(), refusal, page }
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        self.session.close();
    }
}

fn argument(id: CommandId) -> &'static str {
    match id.word() {
        "write" => "700",
        "correct" => "Bo 2500",
        "change" => "Ann 1 550",
        "remove" => "Bo",
        "join" => "Dee",
        "rename" => "Bo to Bob",
        "sit" => "out Bo",
        "replace" => "Bo with Dee",
        _ => "",
    }
}

#[test]
fn at_every_kind_of_table_a_command_does_the_same_by_each_key_and_each_word() {
    let mut have_worked = BTreeSet::new();
    for (place, record) in tables() {
        let table = || Fixture::new(place, &record);
        let listed = table().read(|model| {
            let commands = model.commands.iter();
            commands.map(|listed| (listed.command.clone(), listed.key_works)).collect::<Vec<_>>()
        });
        for (command, key_works) in listed {
            let Action::Table(TableAction::Run(id)) = command.action else {
                panic!("{}", command.label)
            };
            let mut outcomes = Vec::new();
            if key_works {
                outcomes.extend(command.keys.iter().map(|key| table().press(*key, id)));
            }
            outcomes.extend(command.words.iter().map(|word| table().type_word(word, id)));
            for pair in outcomes.windows(2) {
                assert_eq!(pair[0], pair[1], "{} at {place:?}:\n{record}", command.label);
            }
            if outcomes.iter().any(|outcome| outcome.refusal.is_none()) {
                have_worked.insert(id.word());
            }
        }
    }
    let never: Vec<&str> =
        CommandId::all().map(CommandId::word).filter(|word| !have_worked.contains(word)).collect();
    assert!(never.is_empty(), "{never:?} were refused at every table");
}

#[test]
fn a_move_is_written_to_the_record() {
    let stay = CommandId::named("stay").unwrap();
    let table = Fixture::new(Place::Local, &format!("farkle 1\n{PEOPLE}roll 111234\n"));
    let record = table.press(Input::Char('s'), stay).record;
    assert_eq!(Record::parse(record.as_bytes()).unwrap().game().scorepad().scores(), [2000, 2000]);
}

#[test]
fn a_question_of_the_full_screen_is_dropped_on_changing_to_the_line_mode() {
    let mut table = Fixture::new(Place::Local, &format!("farkle 1\n{PEOPLE}"));
    table.read(|_| ());
    table.stack.update(Action::from(TableAction::Line).with("forfeit"));
    assert!(table.read(|model| model.prompt.is_some()));
    table.stack.update(Action::UseLineMode.into());
    assert!(table.read(|model| model.prompt.is_none()));
}

#[test]
fn no_two_commands_have_one_letter_or_one_word() {
    let keys = Keys::default();
    assert!(CommandId::all().filter_map(|id| keys.letter(id.word())).all_unique());
    assert!(CommandId::all().flat_map(|id| id.definition().words).all_unique());
}

#[test]
fn whoever_runs_a_hosted_scorepad_is_offered_the_removal_of_a_guest() {
    let is_offered = |role| {
        let record = format!("farkle 1\n{PEOPLE}dice scorepad\n");
        let mut table = Fixture::new(Place::Hosted(role), &record);
        let Content::Scorepad(model) = table.stack.view().unwrap().content else {
            panic!("the scorepad is not on top")
        };
        model.offered().any(|listed| listed.command.action == HostAction::Remove.into())
    };
    assert_eq!([Role::Host, Role::StandIn, Role::Guest].map(is_offered), [true, true, false]);
}
