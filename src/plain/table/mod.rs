//! A live game in the line mode.

mod obey;
mod prompt;
mod questions;
mod tell;

use std::collections::HashMap;
use std::sync::Arc;

use super::Plain;
use super::command::Command;
use crate::app::{ActionError, Controller, Exit, Viewer};
use crate::console::TableAction;
use crate::session::Session;
use crate::store::Setting;
use crate::text::{parse_number, parse_switch};

struct Narrator<'a> {
    plain: &'a mut Plain,
    session: &'a Session,
    viewer: &'a Viewer,
    controller: Controller,
    telling: tell::Telling,
    /// What was last said on each topic, which need not be said again until it changes.
    known: HashMap<prompt::Topic, String>,
    /// The version of the game for which the person was last prompted.
    prompted: Option<u64>,
}

pub(super) fn run(plain: &mut Plain, session: &Arc<Session>, viewer: &Viewer) -> Exit {
    let _watch = session.watch(plain.console.waker());
    let mut controller = Controller::new(session, viewer, plain.interactive);
    controller.adopt(&plain.prefs, Setting::Tutor);
    let mut table = Narrator {
        plain,
        session,
        viewer,
        controller,
        telling: Default::default(),
        known: HashMap::new(),
        prompted: None,
    };
    table.welcome();
    loop {
        let room_state = viewer.room_state();
        let tell::Told { caught_up, up, over } = table.tell(room_state.as_ref());
        let hosted = viewer.hosted.is_some();
        if table.plain.gone {
            return Exit::Gone;
        } else if !caught_up {
            continue;
        } else if room_state.is_none() {
            return Exit::MovedOn;
        } else if over && viewer.has_next_exercise() {
            return Exit::Again;
        } else if over && !hosted && !table.plain.interactive {
            return Exit::Quit;
        }
        // A yes or a no answers a request to join only if it is first in the queue. Behind a forfeit it
        // answers that question.
        if let Some(line) = table
            .plain
            .ahead
            .front_mut()
            .filter(|_| room_state.is_some_and(|room_state| room_state.has_join_request()))
            && let Ok(yes) = parse_switch(line)
        {
            *line = if yes { "admit" } else { "refuse" }.into();
        }
        // A move typed out of turn waits for the turn, and what follows it waits behind it,
        // unless that is talk or a question.
        let keys = table.plain.keys;
        let is_waiting_for_solver =
            table.plain.interactive && session.lock().pace().is_waiting_for_solver;
        let ready = |(at, line): (usize, &String)| match Command::parse(line, &keys) {
            _ if up || over => true,
            Ok(Command::Nothing | Command::Do(TableAction::Quit, _)) if is_waiting_for_solver => {
                true
            }
            Ok(Command::Do(TableAction::Quit, _)) => hosted && at == 0,
            command => {
                hosted
                    && (viewer.seats.is_empty()
                        || command.is_ok_and(|command| !command.needs_turn()))
            }
        };
        let next = table.plain.ahead.iter().enumerate().position(ready);
        match next {
            Some(at) => {
                let Some(line) = table.plain.take_line(at) else { continue };
                let points = table.controller.view().by_hand()
                    && line.ends_with('0')
                    && parse_number(&line).is_ok();
                let obeyed = match Command::parse(&line, &keys) {
                    Ok(command) => table.obey(command),
                    Err(_) if points => Err(ActionError::PointsForFaces.into()),
                    Err(error) => Err(error.into()),
                };
                match obeyed {
                    Ok(Some(exit)) => return exit,
                    Ok(None) => {}
                    Err(reason) => table.refuse(reason),
                }
            }
            None if table.plain.ended
                && (up
                    || over
                    || (hosted && !viewer.seats.is_empty() && table.plain.ahead.is_empty())) =>
            {
                return Exit::Gone;
            }
            None => table.plain.wait(up || over || hosted || is_waiting_for_solver, None),
        }
    }
}
