//! The stack of screens, and the one loop that runs it.

use itertools::Itertools;

use super::{Action, Content, Context, Mode, Next, Reply, Request, RoomStatus, Screen};
use crate::app::words;
use crate::session::Alert;

/// A way of showing screens and of reading what a person asks of them.
pub(crate) trait FrontEnd {
    /// Brings what it keeps for the screen on top up to date, and takes in the last request's reply.
    fn update(&mut self, view: &ScreenView);

    fn draw(&mut self, view: &ScreenView);

    /// Takes one event, which may amount to a request. If none has come, it sleeps until something
    /// happens, and returns `None` so that the screens are refreshed first.
    fn next_request(&mut self, view: &ScreenView) -> Option<Request>;
}

/// Tells the screens of one stack apart, so that a front end can keep its own state for each.
pub(crate) type ScreenId = u64;

/// The screen on top, as a front end sees it for one turn of the loop.
pub(crate) struct ScreenView<'a> {
    pub id: ScreenId,
    pub content: Content<'a>,
    /// What came of the last request. It is given once.
    pub reply: Option<Reply>,
    pub context: &'a Context,
    /// The status of the highest screen that has one, and whether that screen is on top.
    pub room_status: Option<(RoomStatus, bool)>,
    /// Every screen that is open.
    pub open: Vec<ScreenId>,
}

impl ScreenView<'_> {
    /// Whether typed words go to a chat, on this screen or on one that it covers.
    pub fn has_chat(&self) -> bool {
        self.room_status.as_ref().is_some_and(|(room_status, _)| room_status.has_chat)
    }

    pub fn has_chat_on_top(&self) -> bool {
        self.room_status
            .as_ref()
            .is_some_and(|(room_status, is_on_top)| room_status.has_chat && *is_on_top)
    }

    /// The bell and the window's title, if the person has them on.
    pub fn alert(&self) -> Option<Alert> {
        let (room_status, _) = self.room_status.as_ref().filter(|_| self.context.prefs.bell)?;
        Some(words::alert(room_status.call.clone(), room_status.is_up))
    }
}

pub(crate) struct Stack {
    screens: Vec<(ScreenId, Box<dyn Screen>)>,
    opened: ScreenId,
    pub context: Context,
}

impl Stack {
    pub fn new(context: Context) -> Self {
        Self { screens: Vec::new(), opened: 0, context }
    }

    /// An event becomes a request, the request updates the screen on top, and that screen is drawn.
    /// Returns when the last screen has closed, or the person has changed to the line mode.
    pub fn run(&mut self, front: &mut dyn FrontEnd) {
        let mode = self.context.mode;
        while self.context.mode == mode
            && let Some(view) = self.view()
        {
            front.update(&view);
            front.draw(&view);
            if let Some(request) = front.next_request(&view) {
                self.update(request);
            }
        }
    }

    /// Refreshes every screen, and describes the one on top. `None` once all have closed.
    pub fn view(&mut self) -> Option<ScreenView<'_>> {
        self.refresh();
        let (id, top) = self.screens.last()?;
        let mut downwards = self.screens.iter().rev();
        Some(ScreenView {
            id: *id,
            reply: self.context.reply.take(),
            content: top.content(&self.context),
            context: &self.context,
            room_status: downwards
                .find_map(|(each, screen)| Some((screen.room_status()?, each == id))),
            open: self.screens.iter().map(|(id, _)| *id).collect(),
        })
    }

    pub fn update(&mut self, Request { action, text }: Request) {
        self.context.reply.get_or_insert(Reply::Done);
        let Some((_, top)) = self.screens.last_mut() else { return };
        let next = match action {
            Action::Back => Ok(top.back()),
            Action::Quit => Ok(Next::Quit),
            Action::UseLineMode => {
                self.context.mode = Mode::Lines;
                // The menus that cover the table or the waiting room only led to this choice.
                let table_at =
                    self.screens.iter().rposition(|(_, screen)| screen.room_status().is_some());
                if let Some(at) = table_at {
                    self.close_down_to(at + 1);
                }
                Ok(Next::Stay)
            }
            action => top.update(action, &text, &mut self.context),
        };
        match next {
            Ok(next) => self.apply(next),
            Err(error) => self.context.reply = Some(Reply::Refused(error)),
        }
    }

    /// Does what the screen on top has asked for.
    pub fn apply(&mut self, next: Next) {
        let below = self.screens.len().saturating_sub(1);
        match next {
            Next::Stay | Next::Uncover => {}
            Next::Open(screen) => self.push(screen),
            Next::Replace(screen) => {
                self.close_down_to(below);
                self.push(screen);
            }
            Next::Restart(screens) => {
                self.close_down_to(0);
                for screen in screens {
                    self.push(screen);
                }
            }
            Next::Close => {
                self.close_down_to(below);
                if let Some((_, top)) = self.screens.last_mut() {
                    top.uncover(&self.context);
                }
            }
            Next::Return(request) => {
                self.close_down_to(below);
                self.update(request);
            }
            Next::Pass(request) => self.update(request),
            Next::Quit => self.close_down_to(0),
        }
    }

    /// The lines to print after the last screen, and an error that no screen was left to show.
    pub fn finish(mut self) -> (Vec<String>, anyhow::Result<()>) {
        let result = match self.context.reply.take() {
            Some(Reply::Refused(error)) => Err(error),
            _ => Ok(()),
        };
        let warnings = self.context.parting_warnings.into_iter().unique();
        (warnings.chain(self.context.farewell).collect(), result)
    }

    fn refresh(&mut self) {
        let mut at = 0;
        while let Some((_, screen)) = self.screens.get_mut(at) {
            let next = screen.refresh(&mut self.context).unwrap_or_else(|error| {
                self.context.reply = Some(Reply::Refused(error));
                Next::Close
            });
            if !matches!(next, Next::Stay) {
                self.close_down_to(at + 1);
            }
            // After a change, the screens that are open now may be other ones.
            at = if matches!(next, Next::Stay | Next::Uncover) { at + 1 } else { 0 };
            self.apply(next);
        }
    }

    fn push(&mut self, screen: Box<dyn Screen>) {
        self.opened += 1;
        self.screens.push((self.opened, screen));
    }

    fn close_down_to(&mut self, count: usize) {
        while self.screens.len() > count
            && let Some((_, mut screen)) = self.screens.pop()
        {
            screen.close(&mut self.context);
        }
    }
}
