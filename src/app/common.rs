//! Small screens that many others open: something to read, to pick from, to copy or to wait for.

use std::time::Duration;

use anyhow::Result;

use super::{Action, Body, ChatLog, Command, Content, Context, Next, Page, Row, Screen};
use crate::app::document::{Document, Part};
use crate::app::{Input, Job, Progress, words};
use crate::rules::Rules;

/// A document to read. The line mode says it and goes back.
pub(crate) struct Reader {
    title: String,
    document: Document,
    opens_at_end: bool,
}

impl Reader {
    /// The page that explains some rules, and the Gods too if they are on.
    pub fn rules(rules: &Rules, gods: bool) -> Self {
        Self::new("Rules", words::rules::explain(rules, gods))
    }

    pub fn new(title: impl Into<String>, document: Document) -> Self {
        Self { title: title.into(), document, opens_at_end: false }
    }

    /// All the chat that is remembered. The full screen has the notices among it.
    pub fn chat_history(chat_log: &ChatLog, context: &Context) -> Self {
        let lines = chat_log.lines().filter(|line| line.is_chat() || context.is_full_screen());
        let mut document: Document = lines.map(words::notice).map(Part::Paragraph).collect();
        if document.0.is_empty() {
            document.push(Part::Paragraph("Nothing has been said yet.".into()));
        }
        Self::new("Chat", document).at_end()
    }

    /// Has the full screen open it at its last line.
    pub fn at_end(self) -> Self {
        Self { opens_at_end: true, ..self }
    }
}

impl Screen for Reader {
    fn content(&self, context: &Context) -> Content<'_> {
        let back = Command::back().key(Input::Enter).letter('?').letter_as("quit", &context.keys);
        let body =
            Body::Document { document: self.document.clone(), opens_at_end: self.opens_at_end };
        Page::new(&self.title, body, vec![back]).into()
    }
}

type OnPick = Box<dyn FnMut(usize, &mut Context) -> Result<Next>>;

/// A question with a few answers, each a label and what it means.
pub(crate) struct Picker {
    title: String,
    answers: Vec<Command>,
    on_pick: OnPick,
}

impl Picker {
    pub fn new<S: Into<String>>(
        title: impl Into<String>,
        answers: impl IntoIterator<Item = (S, S)>,
        on_pick: impl FnMut(usize, &mut Context) -> Result<Next> + 'static,
    ) -> Self {
        let answer = |(at, (label, about)): (usize, (S, S))| {
            Command::new(Action::Pick(at), label.into()).about(about.into())
        };
        let answers = answers.into_iter().enumerate().map(answer).collect();
        Self { title: title.into(), answers, on_pick: Box::new(on_pick) }
    }

    /// Gives each answer a key.
    pub fn with_letters(mut self, letters: &str) -> Self {
        for (answer, letter) in self.answers.iter_mut().zip(letters.chars()) {
            answer.keys.push(Input::Char(letter));
        }
        self
    }

    /// Asks before something that cannot be undone. A yes goes to the screen below as `request`.
    pub fn confirm(question: &str, no: &str, yes: &str, request: super::Request) -> Self {
        let on_pick = move |at, _: &mut Context| {
            Ok(if at == 1 { Next::Return(request.clone()) } else { Next::Close })
        };
        Self::new(question, [("No", no), ("Yes", yes)], on_pick).with_letters("ny")
    }
}

impl Screen for Picker {
    fn content(&self, _: &Context) -> Content<'_> {
        Page::menu(&self.title, self.answers.iter().cloned().map(Row::from).collect()).into()
    }

    fn update(&mut self, action: Action, _: &str, context: &mut Context) -> Result<Next> {
        if let Action::Pick(at) = action { (self.on_pick)(at, context) } else { Ok(Next::Stay) }
    }
}

/// A question that needs more room than a [`Picker`] has. A yes goes to the screen below as `on_yes`.
pub(crate) struct Confirmation {
    pub title: &'static str,
    pub question: String,
    pub on_yes: Action,
}

impl Screen for Confirmation {
    fn content(&self, _: &Context) -> Content<'_> {
        let answers = vec![
            Command::new(self.on_yes.clone(), "yes").letter('y').words(&["yes"]),
            Command::new(Action::Back, "no").letter('n').key(Input::Esc).words(&["no"]),
        ];
        Page::document(self.title, Document(vec![Part::Paragraph(self.question.clone())]), answers)
            .into()
    }

    fn update(&mut self, action: Action, _: &str, _: &mut Context) -> Result<Next> {
        Ok(Next::back_with(action))
    }
}

type OnAnswer = Box<dyn FnMut(&str, &mut Context) -> Result<Next>>;

/// A paragraph, and a question whose answer is typed.
pub(crate) struct TextQuestion {
    title: String,
    about: String,
    question: &'static str,
    on_answer: OnAnswer,
}

impl TextQuestion {
    pub fn new(
        title: impl Into<String>,
        about: impl Into<String>,
        question: &'static str,
        on_answer: impl FnMut(&str, &mut Context) -> Result<Next> + 'static,
    ) -> Self {
        Self { title: title.into(), about: about.into(), question, on_answer: Box::new(on_answer) }
    }
}

impl Screen for TextQuestion {
    fn content(&self, _: &Context) -> Content<'_> {
        let about = Document(vec![Part::Paragraph(self.about.clone())]);
        let question = Some(Command::new(Action::Pick(0), "").asks(self.question));
        Page { question, ..Page::document(&self.title, about, vec![Command::back()]) }.into()
    }

    /// An empty answer goes back.
    fn update(&mut self, _: Action, text: &str, context: &mut Context) -> Result<Next> {
        if text.trim().is_empty() {
            Ok(Next::Close)
        } else {
            (self.on_answer)(text.trim(), context)
        }
    }
}

/// Text to be copied, such as a record.
pub(crate) struct Printout(pub String);

impl Screen for Printout {
    fn content(&self, _: &Context) -> Content<'_> {
        Content::Printout(&self.0)
    }
}

/// Work that is done within this time is not announced.
pub(crate) const UNNOTICED_WAIT: Duration = Duration::from_millis(150);

type OnDone<T> = Box<dyn FnOnce(T, &mut Context) -> Result<Next>>;

/// Says what is being done on another thread, and then goes on with the result.
pub(crate) struct Waiting<T> {
    words: &'static str,
    progress: Progress,
    /// The words, and on the full screen a bar of the progress.
    shown: String,
    job: Job<T>,
    on_done: Option<OnDone<T>>,
    is_shown: bool,
}

impl<T: Send + 'static> Waiting<T> {
    pub fn new(
        words: &'static str,
        context: &Context,
        work: impl FnOnce() -> T + Send + 'static,
        on_done: impl FnOnce(T, &mut Context) -> Result<Next> + 'static,
    ) -> Self {
        Self::with_progress(words, context, |_| work(), on_done)
    }

    /// For work that can say how far it has got.
    pub fn with_progress(
        words: &'static str,
        context: &Context,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        on_done: impl FnOnce(T, &mut Context) -> Result<Next> + 'static,
    ) -> Self {
        let progress = Progress::new(context.waker.clone());
        let told = progress.clone();
        let job = Job::start(context.waker.clone(), move || work(&told));
        Self {
            words,
            progress,
            shown: words.into(),
            job,
            on_done: Some(Box::new(on_done)),
            is_shown: false,
        }
    }
}

impl<T: Send + 'static> Screen for Waiting<T> {
    fn content(&self, _: &Context) -> Content<'_> {
        Content::Busy(&self.shown)
    }

    fn refresh(&mut self, context: &mut Context) -> Result<Next> {
        let is_shown = std::mem::replace(&mut self.is_shown, true);
        let result = self.job.take(if is_shown { Duration::ZERO } else { UNNOTICED_WAIT })?;
        let Some(result) = result else {
            if context.is_full_screen() {
                self.shown = self.progress.after(self.words);
            }
            return Ok(Next::Stay);
        };
        match self.on_done.take() {
            Some(on_done) => on_done(result, context),
            None => Ok(Next::Close),
        }
    }
}
