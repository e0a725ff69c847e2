//! What a person can see and do, whichever front end shows it. Nothing here draws or prints.

mod action;
mod analysis;
mod command;
mod common;
mod context;
mod hosted;
mod lesson;
mod local;
mod options;
mod page;
mod screen;
mod stack;
mod table;

pub(crate) use action::{Action, Request};
pub(crate) use analysis::{AnalysisAction, AnalysisScreen, Replay, Sequel};
pub(crate) use command::{Argument, Command};
pub(crate) use common::{Picker, Printout, Reader, UNNOTICED_WAIT, Waiting};
pub(crate) use context::{Context, Mode, Reply};
pub(crate) use hosted::{Bookmark, ChatLog, HostAction, HostedTable, RoomState};
pub(crate) use lesson::Lesson;
pub(crate) use local::{GameUse, HomeAction, LeagueAction, LocalPlay, RulesAction, SetupAction};
pub(crate) use options::Options;
pub(crate) use page::{Body, Field, Filling, Form, Menu, OnEnter, Page, Row};
pub(crate) use screen::{Content, Next, RoomStatus, Screen};
pub(crate) use stack::{FrontEnd, ScreenId, ScreenView, Stack};
pub(crate) use table::{
    ActionError, AnalysisCache, Controller, Exercise, Exit, Outcome, PendingQuestion, PeopleAction,
    Query, TableAction, TableFacts, TableOwner, TableScreen, Viewer,
};
