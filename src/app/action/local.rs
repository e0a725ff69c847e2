//! What can be asked of the screens that only a person at this keyboard has.

use crate::ai::Kind;
use crate::coach::AnalysisView;
use crate::league::{Period, RecordKind};
use crate::session::setup::EntrantId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HomeAction {
    Name,
    GoOn,
    Play,
    /// Changes the one AI of the setup.
    Oppose(Kind),
    /// The same, and starts the game.
    TakeOn(Kind),
    /// Starts the usual scorepad, or asks who plays if that is not known.
    KeepScore,
    /// Asks who plays at a scorepad.
    SetUpScorepad,
    NewGame,
    Daily,
    Open(Submenu),
    Lesson,
    Rules,
    Practice,
    Card,
    Statistics,
    SavedGames,
    People,
    AddGame,
    BackUp,
    Import,
    Spreadsheet,
    Rematch,
    Host,
}

/// A menu behind one row of home. Its keys and words work at home too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Submenu {
    Learn,
    Scores,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeagueAction {
    /// Opens the page of the person in this place.
    Person(usize),
    /// Opens the game that set a record.
    Record(RecordKind),
    Show(Period),
    Details,
}

/// What can be done about the person in a row of the list of people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PersonUse {
    Rename,
    LeaveOut,
    BringBack,
}

/// What can be done with a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameUse {
    Resume,
    Look(AnalysisView),
    Rematch,
    /// Asks whether to delete it.
    AskToDelete,
    Delete,
    /// Puts it back. Its index is among the deleted games.
    Restore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupAction {
    Rename(EntrantId),
    ChangeAi(EntrantId),
    Remove(EntrantId),
    Shift(EntrantId, isize),
    AddPerson,
    AddAi,
    First,
    Target,
    Rules,
    HouseRules,
    Dice,
    Scores,
    Gods,
    Host,
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RulesAction {
    Base,
    /// Sets the rule that has this key.
    Set(&'static str),
    /// A line that names no row: other rules to start from, or a rule by another name.
    Other,
    Save,
    /// Saves in place of other rules of that name.
    Replace,
    Leave,
    Discard,
}
