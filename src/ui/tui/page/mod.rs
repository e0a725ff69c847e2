//! A menu, a form or a document on the full screen: what has the focus, and what each key does.

mod banner;
mod draw;
#[cfg(test)]
mod properties;
mod rows;

use super::document::DocumentView;
use super::theme::TextRole;
use crate::app::{
    Action, Argument, Body, Command, Field, Form, Input, Keys, Menu, OnEnter, Page, Reply, Request,
    Row, TextField,
};
use crate::text::{MAX_CHAT, folded, sentence};

/// How many rows Page Up and Page Down move the focus.
const PAGE_ROWS: usize = 10;

#[derive(Default)]
pub(super) struct PageView {
    title: String,
    /// The row that has the focus, and its action, by which it is found again when rows move.
    focus: usize,
    focused: Option<Action>,
    /// The row that a menu last asked to have the focus.
    shown: Option<Action>,
    /// The focused row's new value, while it is being typed.
    typing: Option<TextField>,
    /// A command whose text is being typed.
    prompt: Option<(Command, TextField)>,
    /// Set while typed text waits to be accepted.
    then: Option<Then>,
    /// Shown until the next key.
    message: Option<(String, TextRole)>,
    document: DocumentView,
}

/// What follows once typed text has been accepted.
enum Then {
    Stay,
    NextField,
    /// The key that ended the typing does what it usually does.
    Repeat(Input),
    /// The same for a click on the row that has this action, which may have moved meanwhile.
    Pick(Action),
}

/// A key has been used, and has made this request, if any.
struct Handled(Option<Request>);

impl PageView {
    /// Follows a page that may have changed since the last frame.
    pub fn sync(&mut self, page: &Page) {
        if self.title != page.title {
            *self =
                Self { title: page.title.clone(), message: self.message.take(), ..Self::default() };
            match &page.body {
                Body::Form(Form { opens_at, .. }) => self.focused.clone_from(opens_at),
                Body::Document { opens_at_end: true, .. } => self.document = DocumentView::at_end(),
                Body::Document { .. } | Body::Menu(_) => {}
            }
        }
        if let Body::Menu(Menu { shows, .. }) = &page.body
            && *shows != self.shown
        {
            self.shown.clone_from(shows);
            self.focused = shows.clone().or(self.focused.take());
        }
        self.focus_on(page, page.find_row(self.focused.as_ref(), self.focus));
        let of_rows = page.rows().iter().flat_map(|row| row.commands.iter().chain([&row.command]));
        let mut offered = page.commands.iter().chain(&page.question).chain(of_rows);
        if let Some((asked, _)) = &self.prompt
            && !offered.any(|command| command.action == asked.action)
        {
            self.prompt = None;
        }
        if self.prompt.is_none()
            && let Some(question) = &page.question
        {
            self.choose(question);
        }
    }

    pub fn uncover(&mut self, page: &Page) {
        if matches!(page.body, Body::Menu(Menu { resets_focus: true, .. })) {
            self.focus_on(page, 0);
        }
    }

    /// Takes what came of the last request. Returns a key that is to be acted on again.
    pub fn on_reply(&mut self, page: &Page, reply: &Reply) -> Option<Input> {
        let then = self.then.take();
        match reply {
            Reply::Refused(error) => {
                self.message = Some((sentence(&format!("{error:#}")), TextRole::Bad));
                return None;
            }
            Reply::Note(note) => self.message = Some((note.clone(), TextRole::Good)),
            Reply::Done | Reply::Table(_) => {}
        }
        let then = then?;
        self.typing = None;
        self.prompt = None;
        self.sync(page);
        match then {
            Then::Stay => None,
            Then::NextField => {
                let next =
                    (self.focus + 1..page.rows().len()).find(|at| page.rows()[*at].field.is_some());
                self.focus_on(page, next.unwrap_or(self.focus));
                None
            }
            Then::Repeat(input) => Some(input),
            Then::Pick(action) => Some(Input::Pick(page.find_row(Some(&action), self.focus))),
        }
    }

    /// Whether characters go into a field, and so are not keys.
    pub fn takes_text(&self, page: &Page) -> bool {
        self.prompt.is_some() || self.field(page).is_some_and(|field| field.max_length.is_some())
    }

    fn row<'a>(&self, page: &'a Page) -> Option<&'a Row> {
        page.rows().get(self.focus)
    }

    fn field<'a>(&self, page: &'a Page) -> Option<&'a Field> {
        self.row(page)?.field.as_ref()
    }

    fn focus_on(&mut self, page: &Page, index: usize) {
        self.focus = index.min(page.rows().len().saturating_sub(1));
        self.focused = self.row(page).map(|row| row.command.action.clone());
    }

    /// The first of the focused field's suggestions that begins with what has been typed.
    fn suggestion<'a>(&self, page: &'a Page) -> Option<&'a String> {
        let typed = Some(self.typing.as_ref()?.text()).filter(|typed| !typed.is_empty())?;
        let mut suggestions = self.field(page)?.suggestions.iter();
        suggestions.find(|suggestion| {
            *suggestion != typed && folded(suggestion).starts_with(&folded(typed))
        })
    }

    pub fn key(&mut self, input: Input, page: &Page, keys: &Keys) -> Option<Request> {
        self.message = None;
        let find = |commands: &'_ [Command]| {
            commands.iter().find(|command| command.has_key(input, keys)).cloned()
        };
        if let Some((command, field)) = &mut self.prompt {
            match input {
                Input::Enter => {
                    self.then = Some(Then::Stay);
                    return Some(command.action.clone().with(field.text()));
                }
                Input::Esc if page.question.is_some() => {
                    return self.choose(&find(&page.commands)?);
                }
                Input::Esc => self.prompt = None,
                _ => {
                    if !field.edit(input) {
                        self.document.key(input);
                    }
                }
            }
            return None;
        }
        if self.typing.is_some() {
            return self.type_in(input, page);
        }
        if let Some(command) = self.row(page).and_then(|row| find(&row.commands)) {
            return self.choose(&command);
        }
        if self.begins_typing(input, page) {
            return self.type_in(input, page);
        }
        if let Some(Handled(request)) = self.row_key(input, page, keys) {
            return request;
        }
        match find(&page.commands) {
            Some(command) => self.choose(&command),
            None => {
                self.document.key(input);
                None
            }
        }
    }

    /// Asks for a command's text if it needs any, and otherwise sends it.
    fn choose(&mut self, command: &Command) -> Option<Request> {
        if matches!(command.argument, Argument::Asked(_)) {
            self.prompt = Some((command.clone(), TextField::new("", MAX_CHAT)));
            return None;
        }
        Some(command.action.clone().into())
    }

    /// A character begins a new value, and a key for editing opens the value that is there.
    fn begins_typing(&mut self, input: Input, page: &Page) -> bool {
        let Some(Field { value, steps, max_length: Some(most), on_enter, .. }) = self.field(page)
        else {
            return false;
        };
        let text = match input {
            Input::Char(' ') | Input::Left | Input::Right if steps.is_some() => return false,
            Input::Char(_) | Input::Pasted(_) => "",
            Input::Backspace | Input::Edit(_) | Input::Left | Input::Right => value,
            Input::Enter if matches!(on_enter, OnEnter::AskAgain | OnEnter::PassOn) => value,
            _ => return false,
        };
        self.typing = Some(TextField::new(text, *most));
        true
    }

    fn type_in(&mut self, input: Input, page: &Page) -> Option<Request> {
        let row = self.row(page)?;
        let suggestion = self.suggestion(page);
        let field = row.field.as_ref()?;
        let typing = self.typing.as_mut()?;
        if input == Input::Tab
            && let Some(suggestion) = suggestion
        {
            *typing = TextField::new(suggestion, field.max_length?);
            return None;
        }
        if typing.edit(input) {
            return None;
        }
        self.then = Some(match (input, field.on_enter) {
            (Input::Esc, _) => {
                self.typing = None;
                return None;
            }
            (Input::Enter, OnEnter::AskAgain) if typing.text().trim().is_empty() => Then::NextField,
            (Input::Enter, OnEnter::AskAgain | OnEnter::Stay) => Then::Stay,
            (Input::Pick(at), _) if at == self.focus => return None,
            (Input::Pick(at), _) => Then::Pick(page.rows().get(at)?.command.action.clone()),
            // This row gives way to the next, which is as far as Down would go.
            (Input::Down | Input::Tab, OnEnter::PassOn) => Then::Stay,
            _ => Then::Repeat(input),
        });
        Some(row.command.action.clone().with(typing.text()))
    }

    /// `None` if the key is not one for the rows.
    fn row_key(&mut self, input: Input, page: &Page, keys: &Keys) -> Option<Handled> {
        let rows = page.rows();
        let focus = self.focus;
        let row = rows.get(focus)?;
        let is_menu = matches!(page.body, Body::Menu(_));
        let to = match input {
            Input::Up | Input::BackTab => (focus + rows.len() - 1) % rows.len(),
            Input::Down | Input::Tab => (focus + 1) % rows.len(),
            // Home has no Esc of its own, and its first row may be a field that takes every letter.
            Input::Esc
                if self.field(page).is_some_and(|field| field.on_enter == OnEnter::PassOn) =>
            {
                focus + 1
            }
            Input::WheelUp => focus.saturating_sub(1),
            Input::WheelDown => focus + 1,
            Input::PageUp => focus.saturating_sub(PAGE_ROWS),
            Input::PageDown => focus + PAGE_ROWS,
            Input::Home => 0,
            Input::End => rows.len(),
            Input::Left => return Some(Handled(step(row, false))),
            Input::Right | Input::Char(' ') if row.field.is_some() => {
                return Some(Handled(step(row, true)));
            }
            Input::Enter if is_menu || row.field.is_none() => {
                return Some(Handled(self.activate(row)));
            }
            Input::Right | Input::Char(' ') if !is_menu => {
                return Some(Handled(self.activate(row)));
            }
            // In a form, a first click on a value only moves the focus.
            Input::Pick(at) if !is_menu && at != focus && rows.get(at)?.field.is_some() => at,
            _ => {
                let is_lettered =
                    |row: &Row| input.letter().is_some() && row.command.has_key(input, keys);
                let at = if let Input::Pick(at) = input {
                    at
                } else {
                    rows.iter().position(is_lettered)?
                };
                self.focus_on(page, at);
                return Some(Handled(self.activate(rows.get(at)?)));
            }
        };
        self.focus_on(page, to);
        Some(Handled(None))
    }

    fn activate(&mut self, row: &Row) -> Option<Request> {
        match &row.field {
            None => self.choose(&row.command),
            Some(Field { steps: None, max_length: Some(most), value, .. }) => {
                self.typing = Some(TextField::new(value, *most));
                None
            }
            Some(_) => step(row, true),
        }
    }
}

fn step(row: &Row, is_forwards: bool) -> Option<Request> {
    let [previous, next] = row.field.as_ref()?.steps.as_ref()?;
    Some(row.command.action.clone().with(if is_forwards { next } else { previous }))
}
