//! A screen described as data: a menu, a form or a document. Each front end only sets it out.

use std::time::Duration;

use super::{Action, Command, RoomState};
use crate::app::document::Document;
use crate::store::cycle;

#[derive(Clone)]
pub(crate) struct Page {
    /// A front end starts afresh when the title changes.
    pub title: String,
    pub body: Body,
    pub commands: Vec<Command>,
    /// A command whose question stands until it is answered, such as a guest's name.
    pub question: Option<Command>,
    /// The action that a number alone means in the line mode.
    pub on_number: Option<Action>,
    /// What is wrong with the page as it stands, as a sentence.
    pub warning: Option<String>,
    /// The chat and the notices, in a lobby or a waiting room.
    pub room: Option<RoomState>,
    /// How long until the page is out of date, if time alone will change it.
    pub timeout: Option<Duration>,
    /// Whether a letter or a digit that is none of its keys closes it, and is typed on the screen below.
    pub closes_on_typing: bool,
    /// Whether a document takes the whole window, and its chart all the rows that are left.
    pub fills_window: bool,
}

#[derive(Clone)]
pub(crate) enum Body {
    Menu(Menu),
    Form(Form),
    Document { document: Document, opens_at_end: bool },
}

/// Rows to choose one of. Enter chooses a row, or steps its value.
#[derive(Clone)]
pub(crate) struct Menu {
    /// Sentences for home's banner, which takes the title's place.
    pub banner: Option<Vec<String>>,
    /// Whether the focus goes back to the first row after each screen that is opened from it.
    pub resets_focus: bool,
    /// The headings of the rows' cells, if the menu is a table.
    pub columns: &'static [&'static str],
    /// The action of a row that takes the focus, each time that this changes.
    pub shows: Option<Action>,
    pub rows: Vec<Row>,
}

/// Values to change. Enter is left for the page's own command, such as starting the game.
#[derive(Clone)]
pub(crate) struct Form {
    pub rows: Vec<Row>,
    /// How the line mode takes it, and the sentence that says so.
    pub filling: Filling,
    pub instructions: &'static str,
    /// The action of the row at which the full screen opens, if that is not the first.
    pub opens_at: Option<Action>,
}

#[derive(Clone)]
pub(crate) enum Filling {
    /// Each row's question is asked in turn, and then the form closes.
    InTurn,
    /// A line gives a row's label and its value. Any other line is the text of this action.
    ByName(Action),
}

#[derive(Clone)]
pub(crate) struct Row {
    /// Its action also tells the row from the others as they come and go. With a field, the action is
    /// sent with the new value.
    pub command: Command,
    pub field: Option<Field>,
    /// Its figures in a table. The command's description says the same in words.
    pub cells: Vec<String>,
    /// The name of a group that begins with this row.
    pub heading: Option<&'static str>,
    /// Commands that apply while this row has the focus.
    pub commands: Vec<Command>,
    /// What the line mode asks, if it asks about this row.
    pub question: Option<String>,
    /// Whether the line mode reads out the row's description, in a menu that it offers by its words.
    pub is_news: bool,
}

/// A row's value.
#[derive(Clone, Default)]
pub(crate) struct Field {
    pub value: String,
    /// The values that the left and the right arrow lead to.
    pub steps: Option<[String; 2]>,
    /// The most characters, if a value can be typed.
    pub max_length: Option<usize>,
    /// Values that are offered as their first letters are typed.
    pub suggestions: Vec<String>,
    pub on_enter: OnEnter,
    /// Whether it is marked as differing from where it began.
    pub is_changed: bool,
}

/// What follows when Enter ends the typing of a value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum OnEnter {
    #[default]
    Stay,
    /// The value was added to a list, so the field asks for another, until it is left empty.
    AskAgain,
    /// Enter also does what it would have done without the typing.
    PassOn,
    /// Enter also carries out the form's own command, such as sitting down. The focus does not move.
    Submit,
}

impl Page {
    pub fn new(title: impl Into<String>, body: Body, commands: Vec<Command>) -> Self {
        Self {
            title: title.into(),
            body,
            commands,
            question: None,
            on_number: None,
            warning: None,
            room: None,
            timeout: None,
            closes_on_typing: false,
            fills_window: false,
        }
    }

    /// A menu that Esc closes. So does `q`, unless a row has that key.
    pub fn menu(title: impl Into<String>, rows: Vec<Row>) -> Self {
        Self::new(title, Body::Menu(Menu::of(rows)), vec![Command::back().letter('q')])
    }

    pub fn document(title: impl Into<String>, document: Document, commands: Vec<Command>) -> Self {
        Self::new(title, Body::Document { document, opens_at_end: false }, commands)
    }

    pub fn banner(&self) -> Option<&[String]> {
        if let Body::Menu(menu) = &self.body { menu.banner.as_deref() } else { None }
    }

    pub fn columns(&self) -> &[&'static str] {
        if let Body::Menu(menu) = &self.body { menu.columns } else { &[] }
    }

    pub fn rows(&self) -> &[Row] {
        match &self.body {
            Body::Menu(Menu { rows, .. }) | Body::Form(Form { rows, .. }) => rows,
            Body::Document { .. } => &[],
        }
    }

    /// The index of the row that has this action. If that row has gone, it is the one now at `index`.
    pub fn find_row(&self, action: Option<&Action>, index: usize) -> usize {
        let found = self.rows().iter().position(|row| Some(&row.command.action) == action);
        found.unwrap_or(index)
    }
}

impl Menu {
    pub fn of(rows: Vec<Row>) -> Self {
        Self { banner: None, resets_focus: false, columns: &[], shows: None, rows }
    }
}

impl From<Command> for Row {
    fn from(command: Command) -> Self {
        Self {
            command,
            field: None,
            cells: Vec::new(),
            heading: None,
            commands: Vec::new(),
            question: None,
            is_news: false,
        }
    }
}

impl Row {
    pub fn with_field(command: Command, field: Field) -> Self {
        Self { field: Some(field), ..command.into() }
    }

    pub fn asking(self, question: impl Into<String>) -> Self {
        Self { question: Some(question.into()), ..self }
    }

    /// Whether each answer to its question adds to a list, so that it is asked again.
    pub fn repeats(&self) -> bool {
        self.field.as_ref().is_none_or(|field| field.on_enter == OnEnter::AskAgain)
    }
}

impl Field {
    /// One of some values, which the arrows go round.
    pub fn choice(value: impl Into<String>, choices: &[impl AsRef<str>]) -> Self {
        let value: String = value.into();
        let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
        let neighbour = |step| cycle(&choices, &value.as_str(), step).to_owned();
        let steps = (!choices.is_empty()).then(|| [neighbour(-1), neighbour(1)]);
        Self { value, steps, ..Self::default() }
    }

    pub fn switch(is_on: bool) -> Self {
        Self::choice(if is_on { "on" } else { "off" }, &["off", "on"])
    }

    pub fn text(value: impl Into<String>, max_length: usize) -> Self {
        Self { value: value.into(), max_length: Some(max_length), ..Self::default() }
    }

    /// The same, with a value that can also be typed.
    pub fn or_typed(self, max_length: usize) -> Self {
        Self { max_length: Some(max_length), ..self }
    }
}
