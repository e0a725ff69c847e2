//! What a person can see and do, whichever front end shows it. Nothing here draws or prints.

mod action;
mod analysis;
pub(crate) mod cells;
mod command;
mod common;
mod config;
mod context;
pub(crate) mod document;
mod error;
mod game;
mod game_action;
mod hosted;
mod input;
mod job;
mod keys;
mod last_setup;
mod lesson;
mod live;
mod local;
mod model;
mod options;
mod page;
mod review_text;
mod rights;
mod score_sheet;
mod scorepad;
mod scorepad_letters;
mod screen;
mod stack;
mod table;
mod text_field;
pub(crate) mod words;

pub(crate) use action::{
    Action, AnalysisAction, ChangeWord, CommandId, Exit, FollowUp, GameUse, HomeAction,
    LeagueAction, PeopleAction, PersonUse, Request, RulesAction, ScorepadAction, SetupAction,
    Submenu, TableAction, TurnId, Writing,
};
pub(crate) use analysis::AnalysisScreen;
pub(crate) use command::{Argument, Command, WordError, find_word, split_word};
pub(crate) use common::{
    Confirmation, Picker, Printout, Reader, TextQuestion, UNNOTICED_WAIT, Waiting,
};
pub(crate) use config::{Config, parse_target};
pub(crate) use context::{Context, Mode, Reply};
pub(crate) use error::ActionError;
#[cfg(test)]
pub(crate) use game::{Act, Plan, undo};
pub(crate) use game::{AnalysisCache, Exercise, GameOwner, Viewer};
pub(crate) use game_action::GameAction;
pub(crate) use hosted::{Bookmark, ChatLog, HostAction, HostedTable, RoomState};
pub(crate) use input::{Edit, Input};
pub(crate) use job::{Job, Progress};
pub(crate) use keys::{Keys, Letter};
pub(crate) use last_setup::Usual;
pub(crate) use lesson::Lesson;
pub(crate) use live::game_screen;
pub(crate) use local::{LocalPlay, ReadyGame, importing, paper_game, renaming};
pub(crate) use model::awaited::Awaited;
pub(crate) use model::choosing::{Choosing, ThrownDie};
pub(crate) use model::replay::Replay;
pub(crate) use model::scorepad::{PadCommand, ScorepadModel};
pub(crate) use model::table::{
    Absence, Figures, Gravity, ListedCommand, Prompt, Question, Scene, Status, TableModel,
    TableReply, Timing,
};
pub(crate) use options::Options;
pub(crate) use page::{Body, Field, Filling, Form, Menu, OnEnter, Page, Row};
pub(crate) use rights::{Denied, Right, Role};
pub(crate) use score_sheet::{ScoreSheet, SeatColumn, Standing};
pub(crate) use screen::{Content, Next, RoomStatus, Screen};
pub(crate) use stack::{FrontEnd, ScreenId, ScreenView, Stack};
pub(crate) use table::{Line, TableScreen, parse_line, timing_of};
pub(crate) use text_field::TextField;
