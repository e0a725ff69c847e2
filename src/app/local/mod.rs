//! The screens of play at this keyboard, from home outwards.

mod daily;
mod games;
mod home;
mod house_rules;
mod league;
mod learning;
mod people;
mod rules_draft;
mod scores;
mod seating;
mod series;
mod setup;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use anyhow::Result;

use home::Home;
pub(crate) use home::HomeAction;
pub(crate) use house_rules::RulesAction;
pub(crate) use league::LeagueAction;
pub(crate) use scores::GameUse;
pub(crate) use setup::SetupAction;

use super::{Context, Next};
use crate::ai::BotOptions;
use crate::files::FileError;
use crate::setup::GameSetup;
use crate::solver::WaitForSolver;
use crate::store::{Config, Folders, Ledger};

/// Opens the screens that host a table with the rules of home's setup.
pub(crate) type OpenHosting = Box<dyn Fn(&Rc<LocalPlay>) -> Next>;

/// What the screens at this keyboard share.
pub(crate) struct LocalPlay {
    pub folders: Option<Folders>,
    pub config: Config,
    /// Whether work whose result must be reproducible waits for the solver.
    pub wait_for_solver: WaitForSolver,
    pub bot_options: BotOptions,
    /// The game that home offers.
    pub setup: RefCell<GameSetup>,
    /// Whether the first person has never been asked their name.
    asks_name: Cell<bool>,
    /// `None` in a build that has no server.
    pub open_hosting: Option<OpenHosting>,
}

impl LocalPlay {
    pub fn new(folders: Option<Folders>, config: Config, wait_for_solver: WaitForSolver) -> Self {
        let is_named =
            config.names.is_some() || Config::remembered(folders.as_ref()).names.is_some();
        Self {
            setup: config.usual_setup(folders.as_ref()).into(),
            asks_name: Cell::new(!is_named),
            bot_options: BotOptions {
                wait_for_solver: WaitForSolver::InBackground,
                timeout: std::time::Duration::from_secs(5),
            },
            open_hosting: None,
            folders,
            config,
            wait_for_solver,
        }
    }

    fn folders(&self) -> Result<&Folders, FileError> {
        self.folders.as_ref().ok_or_else(|| Folders::missing("games"))
    }

    pub fn go_home(self: &Rc<Self>, context: &Context) -> Next {
        Next::restart(Home::new(self.clone(), context))
    }

    /// Opens the form for a new game, with home behind it. People who have a scorepad to go on with get
    /// home, which offers both.
    pub fn ask_who_plays(self: &Rc<Self>, context: &Context) -> Next {
        let home = Home::new(self.clone(), context);
        if home.has_unfinished_scorepad() && self.setup.borrow().people.len() >= 2 {
            return Next::restart(home);
        }
        let ledger = self.folders.as_ref().and_then(|folders| Ledger::counted(folders).ok());
        let known = ledger.map(|ledger| setup::known_people(&ledger.stats())).unwrap_or_default();
        Next::Restart(vec![Box::new(home), Box::new(setup::SetupForm::new(self.clone(), known))])
    }

    /// Keeps home's setup for the next visit.
    fn remember_setup(&self) {
        self.asks_name.set(false);
        self.folders.iter().for_each(|folders| Config::remember(folders, &self.setup.borrow()));
    }

    /// If home offers a game to those who were at a table `before`, it offers it to those there `now`.
    fn follow_people(&self, before: &[String], now: &[String]) {
        if self.setup.borrow().people == before && before != now && !now.is_empty() {
            self.setup.borrow_mut().people = now.to_vec();
            self.remember_setup();
        }
    }

    /// Starts the game that home offers.
    fn start(self: &Rc<Self>, context: &mut Context) -> Result<Next> {
        let game = self.open(&self.setup.borrow(), None, None)?;
        self.remember_setup();
        // Starting scores apply to one game only.
        self.setup.borrow_mut().clear_scorepad();
        Ok(self.play(game, context))
    }

    fn host(self: &Rc<Self>) -> Next {
        self.open_hosting.as_ref().map_or(Next::Stay, |open| open(self))
    }
}
