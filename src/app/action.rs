//! What a person asks of a screen, whether by a key, a click or a word.

use super::{
    AnalysisAction, GameUse, HomeAction, HostAction, LeagueAction, PeopleAction, RulesAction,
    ScorepadAction, SetupAction, TableAction,
};
use crate::store::Setting;

/// A screen with actions of its own lists them in its own file.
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
