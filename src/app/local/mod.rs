//! The screens of play at this keyboard, from home outwards.

mod daily;
mod games;
mod home;
mod house_rules;
pub(crate) mod importing;
mod in_and_out;
mod league;
mod learning;
pub(crate) mod paper_game;
mod people;
pub(crate) mod renaming;
mod rules_draft;
mod saved_games;
mod seating;
mod series;
mod setup;

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

pub(crate) use games::ReadyGame;
use home::Home;

use super::{Context, Next};
use crate::ai::BotOptions;
use crate::app::{Config, Usual, words};
use crate::files::FileError;
use crate::record::DiceMode;
use crate::session::setup::GameSetup;
use crate::solver::WaitForSolver;
use crate::store::{Folders, Ledger};

/// How long an `exec:` bot may take over an answer, unless a flag says otherwise.
const BOT_TIMEOUT: Duration = Duration::from_secs(5);

/// Opens the screens that host a table with the rules of home's setup.
pub(crate) type OpenHosting = Box<dyn Fn(&Rc<LocalPlay>) -> Next>;

/// What the screens at this keyboard share.
pub(crate) struct LocalPlay {
    pub folders: Option<Folders>,
    pub config: Config,
    /// The file that the config is from, for a backup or an import.
    pub config_file: Option<PathBuf>,
    /// Whether work whose result must be reproducible waits for the solver.
    pub wait_for_solver: WaitForSolver,
    pub bot_options: BotOptions,
    /// The game that home offers.
    pub setup: Rc<RefCell<GameSetup>>,
    /// Whether the first person has never been asked their name.
    asks_name: Cell<bool>,
    /// `None` in a build that has no server.
    pub open_hosting: Option<OpenHosting>,
}

impl LocalPlay {
    pub fn new(folders: Option<Folders>, config: Config, wait_for_solver: WaitForSolver) -> Self {
        let is_named =
            config.names.is_some() || Usual::Game.remembered(folders.as_ref()).names.is_some();
        Self {
            setup: Rc::new(Usual::Game.setup(&config, folders.as_ref()).into()),
            asks_name: Cell::new(!is_named),
            bot_options: BotOptions {
                wait_for_solver: WaitForSolver::InBackground,
                timeout: BOT_TIMEOUT,
            },
            open_hosting: None,
            config_file: None,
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

    /// The scorepad that home offers.
    pub fn usual_scorepad(&self) -> GameSetup {
        Usual::Scorepad.setup(&self.config, self.folders.as_ref())
    }

    /// The warning for rules of last time that cannot be opened.
    pub fn missing_rules(&self, usual: Usual) -> Option<String> {
        usual
            .missing_rules(&self.config, self.folders.as_ref())
            .map(|name| words::home::missing_rules(&name))
    }

    /// Opens the form for a scorepad, with home behind it. People who have a scorepad to go on with get
    /// home, which offers both, unless the setup `is_special`.
    pub fn ask_who_plays(
        self: &Rc<Self>,
        setup: GameSetup,
        is_special: bool,
        context: &Context,
    ) -> Next {
        let home = Home::new(self.clone(), context);
        if home.has_unfinished_scorepad() && setup.people().len() >= 2 && !is_special {
            return Next::restart(home);
        }
        let ledger = self.folders.as_ref().and_then(|folders| Ledger::counted(folders).ok());
        let known = ledger.map(|ledger| setup::known_people(&ledger.stats())).unwrap_or_default();
        let form = setup::SetupForm::for_scorepad(self.clone(), setup, known, context);
        Next::Restart(vec![Box::new(home), Box::new(form)])
    }

    /// Keeps home's setup for the next visit.
    fn remember_setup(&self) {
        self.asks_name.set(false);
        let Some(folders) = &self.folders else { return };
        let setup = self.setup.borrow();
        if Usual::Game.setup(&self.config, Some(folders)).rules != setup.rules {
            Usual::remember_rules(folders, &setup.rules_name, &setup.rules);
        }
        Usual::Game.remember(folders, &setup);
    }

    /// Keeps the people and the rules of a game that has begun, if it is a scorepad, for the next one.
    pub fn remember_scorepad(&self, setup: &GameSetup) {
        if setup.dice == DiceMode::Scorepad
            && let Some(folders) = &self.folders
        {
            Usual::Scorepad.remember(folders, setup);
        }
    }

    /// If home offers a game or a scorepad to those who were at a table `before`, it offers it to those
    /// there `now`.
    fn follow_people(&self, before: &[String], now: &[String], dice: DiceMode) {
        if before == now || now.is_empty() {
            return;
        }
        let mut scorepad = self.usual_scorepad();
        if scorepad.people() == before && dice == DiceMode::Scorepad {
            scorepad.set_people(now.to_vec());
            self.remember_scorepad(&scorepad);
        }
        if self.setup.borrow().people() == before {
            self.setup.borrow_mut().set_people(now.to_vec());
            self.remember_setup();
        }
    }

    fn keep_score(self: &Rc<Self>, setup: &GameSetup, context: &mut Context) -> Result<Next> {
        let game = self.open(setup, None, None)?;
        self.remember_scorepad(setup);
        Ok(self.play(game, context))
    }

    /// Starts the game that home offers.
    fn start(self: &Rc<Self>, context: &mut Context) -> Result<Next> {
        let game = self.open(&self.setup.borrow(), None, None)?;
        self.remember_setup();
        self.remember_scorepad(&self.setup.borrow());
        // Starting scores apply to one game only.
        self.setup.borrow_mut().clear_scorepad();
        Ok(self.play(game, context))
    }

    fn host(self: &Rc<Self>) -> Next {
        self.open_hosting.as_ref().map_or(Next::Stay, |open| open(self))
    }
}
