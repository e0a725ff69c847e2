//! Hosting from home: two questions, and then a server that lasts as long as its host's visit.

use std::rc::Rc;

use anyhow::Result;
use clap::Parser;

use super::{User, args, host};
use crate::app::{Action, Content, Context, LocalPlay, Next, Picker, Reply, RoomStatus, Screen};
use crate::host::{Server, ServerOptions, Visitor};
use crate::record::DiceMode;
use crate::session::setup::{Entrant, GameSetup};

pub(super) fn ask_reach(user: &User, local: &Rc<LocalPlay>) -> Next {
    let user = user.clone();
    let local = local.clone();
    let reach = [
        ("This machine", "nobody else can reach it"),
        ("The network", "friends on it join with ssh and a code"),
    ];
    Next::open(Picker::new("Who may join?", reach, move |answer, context| {
        let is_lan = answer == 1;
        if !options(&user, &local, is_lan)?.has_saved_table() {
            return start(&local, options(&user, &local, is_lan)?, context);
        }
        let ways = [
            ("Go on", "with the same game, seats and codes"),
            ("Start anew", "the old game stays among the saved ones"),
        ];
        let user = user.clone();
        let local = local.clone();
        Ok(Next::replace(Picker::new("A table is saved", ways, move |answer, context| {
            start(
                &local,
                ServerOptions { fresh: answer == 1, ..options(&user, &local, is_lan)? },
                context,
            )
        })))
    }))
}

/// Every flag at its default except `--lan`, and the game that was set up at home.
fn options(user: &User, local: &LocalPlay, is_lan: bool) -> Result<ServerOptions> {
    let words = ["farkle", "host"].into_iter().chain(is_lan.then_some("--lan"));
    let Some(args::CliCommand::Host(args)) = args::Args::parse_from(words).command else {
        unreachable!("those words are the host command");
    };
    let mut options = host::options(user, &local.config, &args)?;
    let setup = local.setup.borrow().clone();
    local.config.check_keys(setup.dice)?;
    let mut people = setup.people();
    if people.is_empty() {
        people = options.policy.setup.people();
    }
    options.policy.setup = GameSetup {
        seats: people.into_iter().map(Entrant::person).collect(),
        dice: if setup.dice == DiceMode::Scorepad { setup.dice } else { DiceMode::Auto },
        scores: None,
        ..setup
    };
    Ok(options)
}

fn start(local: &Rc<LocalPlay>, options: ServerOptions, context: &mut Context) -> Result<Next> {
    let server = Server::start(options)?;
    Ok(Next::restart(Hosting {
        local: local.clone(),
        visitor: server.attend(context),
        server: Some(server),
    }))
}

/// The host's own visit, after which the server stops and home comes back.
struct Hosting {
    local: Rc<LocalPlay>,
    visitor: Visitor,
    server: Option<Server>,
}

impl Screen for Hosting {
    fn content(&self, context: &Context) -> Content<'_> {
        self.visitor.content(context)
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        self.visitor.update(action, text, context)
    }

    fn refresh(&mut self, context: &mut Context) -> Result<Next> {
        Ok(match self.visitor.refresh(context)? {
            Next::Close => self.local.go_home(context),
            next => next,
        })
    }

    fn back(&mut self) -> Next {
        self.visitor.back()
    }

    fn room_status(&self) -> Option<RoomStatus> {
        self.visitor.room_status()
    }

    fn close(&mut self, context: &mut Context) {
        self.visitor.close(context);
        match self.server.take().map(host::stop).transpose() {
            Ok(saved) => context.parting_warnings.extend(saved.flatten().map(String::from)),
            Err(error) => context.reply = Some(Reply::Refused(error)),
        }
    }
}
