//! What a person can see and do, whichever front end shows it. Nothing here draws or prints.

mod action;
mod analysis_cache;
mod command;
mod common;
mod context;
mod controller;
mod correction;
mod error;
mod front_end;
mod home;
mod hosted;
mod lesson;
mod options;
mod page;
mod rules_draft;
mod screen;
mod stack;
mod viewer;

pub(crate) use action::{Action, Request};
pub(crate) use analysis_cache::AnalysisCache;
pub(crate) use command::{Argument, Command};
pub(crate) use common::{Picker, Printout, Reader, UNNOTICED_WAIT, Waiting};
pub(crate) use context::{Context, Mode, Reply};
pub(crate) use controller::{Controller, Outcome, PendingQuestion};
pub(crate) use error::ActionError;
pub(crate) use front_end::{BlockingFrontEnd, Button, Exit, HostPage, PageReply};
pub(crate) use home::{Home, HomeChoice};
pub(crate) use hosted::{Bookmark, ChatLog, HostCommand, HostedTable, RoomState};
pub(crate) use lesson::Lesson;
pub(crate) use options::Options;
pub(crate) use page::{Body, Field, Filling, Form, Menu, OnEnter, Page, Row};
pub(crate) use rules_draft::{RulesDraft, SaveError};
pub(crate) use screen::{Company, Content, Next, Screen};
pub(crate) use stack::{FrontEnd, ScreenId, ScreenView, Stack};
pub(crate) use viewer::{Exercise, Viewer};
