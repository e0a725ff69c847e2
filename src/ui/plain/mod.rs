//! The line mode: the whole game as short lines, for screen readers, dumb terminals and pipes.

mod dialogue;
mod game_lines;
mod page;
#[cfg(test)]
mod properties;
mod replay;
mod scorepad;
mod table;

use std::collections::HashMap;

use super::console::Console;
use crate::app::{Action, Content, FrontEnd, Reply, Request, ScreenId, ScreenView};
use dialogue::{Dialogue, no};
use page::PageNarration;
use replay::ReplayNarration;
use scorepad::ScorepadNarration;
use table::TableNarration;

pub(crate) struct Plain {
    dialogue: Dialogue,
    /// What has been said of each open screen.
    screens: HashMap<ScreenId, ScreenNarration>,
    /// The screen that was on top when anything was last said.
    top: ScreenId,
    /// Whether that screen has just come back from under another.
    is_uncovered: bool,
}

#[derive(Default)]
struct ScreenNarration {
    page: PageNarration,
    table: TableNarration,
    scorepad: ScorepadNarration,
    replay: ReplayNarration,
    has_said_busy: bool,
}

impl Plain {
    pub fn new(console: Console) -> Self {
        Self {
            dialogue: Dialogue::new(console),
            screens: HashMap::new(),
            top: 0,
            is_uncovered: false,
        }
    }
}

impl FrontEnd for Plain {
    fn update(&mut self, view: &ScreenView) {
        self.screens.retain(|id, _| view.open.contains(id));
        self.is_uncovered = std::mem::replace(&mut self.top, view.id) != view.id
            && self.screens.contains_key(&view.id);
    }

    fn draw(&mut self, view: &ScreenView) {
        let narration = self.screens.entry(view.id).or_default();
        let out = &mut self.dialogue;
        let is_uncovered = self.is_uncovered;
        match &view.reply {
            Some(Reply::Refused(error)) => out.say(no(error)),
            Some(Reply::Note(note)) => out.say(note),
            Some(Reply::Done | Reply::Table(_)) | None => {}
        }
        narration.has_said_busy &= matches!(view.content, Content::Busy(_));
        match &view.content {
            Content::Page(page) => {
                narration.replay = ReplayNarration::default();
                narration.page.tell(out, page, view.reply.as_ref(), is_uncovered);
            }
            Content::Scorepad(model) => {
                narration.scorepad.tell(out, model, view.reply.as_ref(), is_uncovered);
            }
            Content::Table(model) => narration.table.tell(out, model, view, is_uncovered),
            Content::Replay(replay, commands) => {
                narration.page = PageNarration::default();
                narration.replay.tell(out, replay, commands, view);
            }
            Content::Busy(words) => {
                out.say_all(
                    (!std::mem::replace(&mut narration.has_said_busy, true)).then_some(words),
                );
            }
            Content::Printout(text) => out.say_all(text.lines()),
        }
        out.console.alert(view.alert());
    }

    fn next_request(&mut self, view: &ScreenView) -> Option<Request> {
        let narration = self.screens.get_mut(&view.id)?;
        let dialogue = &mut self.dialogue;
        match &view.content {
            _ if dialogue.gone => Some(Action::Quit.into()),
            Content::Page(page) => narration.page.next_request(dialogue, page, &view.context.keys),
            Content::Scorepad(model) => {
                narration.scorepad.next_request(dialogue, model, view.context)
            }
            Content::Table(model) => table::next_request(dialogue, model, view.context),
            Content::Replay(_, commands) => {
                narration.replay.next_request(dialogue, commands, view.context)
            }
            Content::Busy(_) => {
                dialogue.wait(false, None);
                None
            }
            Content::Printout(_) => Some(Action::Back.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{Context, Keys, Mode};
    use crate::session::Waker;
    use crate::store::Prefs;
    use crate::ui::console::Reading;

    #[test]
    fn each_wait_on_a_screen_is_told_once() {
        let said = tempfile::NamedTempFile::new().unwrap();
        let (console, _inbox) = Console::new(Box::new(said.reopen().unwrap()), Reading::piped());
        let mut plain = Plain::new(console);
        let context =
            Context::new(Prefs::default(), Keys::default(), Mode::Lines, false, Waker::nobody());
        let contents = [
            Content::Busy("Asking"),
            Content::Busy("Asking"),
            Content::Printout("Refused"),
            Content::Busy("Asking"),
        ];
        for content in contents {
            let open = vec![0];
            plain.draw(&ScreenView {
                id: 0,
                content,
                reply: None,
                context: &context,
                room_status: None,
                open,
            });
        }
        drop(plain);
        assert_eq!(std::fs::read_to_string(said).unwrap(), "Asking\nRefused\nAsking\n");
    }
}
