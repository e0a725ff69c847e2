//! What a person asks of a screen, whether by a key, a click or a word.

mod analysis;
mod exit;
mod local;
mod people;
mod scorepad;
mod table;

pub(crate) use analysis::{AnalysisAction, FollowUp};
pub(crate) use exit::Exit;
pub(crate) use local::{
    GameUse, HomeAction, LeagueAction, PersonUse, RulesAction, SetupAction, Submenu,
};
pub(crate) use people::{ChangeWord, PeopleAction};
pub(crate) use scorepad::{ScorepadAction, TurnId, Writing};
pub(crate) use table::{CommandId, TableAction};

use super::HostAction;
use crate::store::Setting;

/// A screen with actions of its own lists them in a file of this folder.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// Closes the screen on top.
    Back,
    /// Closes every screen. It is also sent when the person's terminal or input has gone.
    Quit,
    /// Leaves the full screen for the rest of the visit.
    UseLineMode,
    OpenOptions,
    OpenChatHistory,
    /// Chooses the row of a picker that has this index.
    Pick(usize),
    Set(Setting),
    Home(HomeAction),
    League(LeagueAction),
    /// Uses the saved game that has this index in its list.
    UseGame(usize, GameUse),
    UsePerson(usize, PersonUse),
    Setup(SetupAction),
    Rules(RulesAction),
    Host(HostAction),
    Table(TableAction),
    Scorepad(ScorepadAction),
    People(PeopleAction),
    Analysis(AnalysisAction),
}

/// An action, and the text that was typed or chosen for it. The text is often empty.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    pub action: Action,
    pub text: String,
}

impl Action {
    pub fn with(self, text: impl Into<String>) -> Request {
        Request { action: self, text: text.into() }
    }
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        action.with("")
    }
}

impl From<HostAction> for Action {
    fn from(command: HostAction) -> Self {
        Self::Host(command)
    }
}

impl From<TableAction> for Action {
    fn from(action: TableAction) -> Self {
        Self::Table(action)
    }
}

impl From<AnalysisAction> for Action {
    fn from(action: AnalysisAction) -> Self {
        Self::Analysis(action)
    }
}

impl From<ScorepadAction> for Action {
    fn from(action: ScorepadAction) -> Self {
        Self::Scorepad(action)
    }
}

impl From<Writing> for Action {
    fn from(writing: Writing) -> Self {
        ScorepadAction::Write(writing).into()
    }
}

impl From<PeopleAction> for Action {
    fn from(action: PeopleAction) -> Self {
        Self::People(action)
    }
}

impl From<HomeAction> for Action {
    fn from(action: HomeAction) -> Self {
        Self::Home(action)
    }
}

impl From<LeagueAction> for Action {
    fn from(action: LeagueAction) -> Self {
        Self::League(action)
    }
}

impl From<SetupAction> for Action {
    fn from(action: SetupAction) -> Self {
        Self::Setup(action)
    }
}

impl From<RulesAction> for Action {
    fn from(action: RulesAction) -> Self {
        Self::Rules(action)
    }
}
