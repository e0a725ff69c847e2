//! The menu that Esc opens: the settings, and a way to everything else for those with no keys.

use super::controls::KeyResult;
use super::{Cover, TableScreen};
use crate::app::Exit;
use crate::console::{Input, TableAction};
use crate::store::{Needs, Setting};
use crate::tui::list::Item;
use crate::tui::screen::{Closed, Screen};
use crate::tui::{Appearance, chat};

#[derive(Clone, Copy)]
pub(super) enum MenuRow {
    Back,
    Set(Setting),
    /// The same as a key at the table.
    Key(Input),
    Act(TableAction),
    Chat,
    Record,
    Lines,
    Home,
}

impl TableScreen<'_> {
    pub(super) fn entries(&self, look: &Appearance) -> (Vec<MenuRow>, Vec<Item>) {
        let (hosted, leads) = (self.viewer.hosted.is_some(), self.room_state.leads);
        let live = self.session.lock();
        let by_hand = self.viewer.is_up(&live) && live.view().by_hand();
        let offered = |setting: &Setting| match setting.needs() {
            Needs::ToLead => leads,
            Needs::Hints => self.viewer.hints,
            Needs::Nothing | Needs::FullScreen => true,
        };
        let settings = Setting::ALL
            .iter()
            .copied()
            .filter(offered)
            .map(|setting| Some((MenuRow::Set(setting), Item::setting(&look.prefs, setting))));
        let action = |action, label, about| {
            (MenuRow::Key(Input::Press(look.keys.letter(action))), Item::new(label, about))
        };
        let rest = [
            Some((
                MenuRow::Key(Input::Press('?')),
                Item::new("Help", "the keys, and the rules in force"),
            )),
            Some(action(TableAction::Log, "Log", "every throw")),
            Some((MenuRow::Key(Input::Tab), Item::new("Scores", "round by round, and the race"))),
            by_hand.then(|| {
                (
                    MenuRow::Act(TableAction::Write),
                    Item::new("Write down", "this turn's points, or a farkle"),
                )
            }),
            by_hand.then(|| {
                (MenuRow::Act(TableAction::Correct), Item::new("Correct", "put a score right"))
            }),
            hosted.then(|| (MenuRow::Chat, Item::new("Chat", "all that has been said"))),
            hosted.then(|| (MenuRow::Record, Item::new("Record", "the game as text, to copy"))),
            hosted.then(|| (MenuRow::Lines, Item::line_mode())),
            (hosted && leads).then(|| action(TableAction::Remove, "Remove", "send a guest away")),
            (self.viewer.is_up(&live) && self.viewer.exercise.is_none())
                .then(|| action(TableAction::Forfeit, "Forfeit", "give up this game")),
            (!hosted).then(|| (MenuRow::Home, Item::new("Home", "leave the table"))),
            Some(action(TableAction::Quit, "Quit", "")),
        ];
        [Some((MenuRow::Back, Item::new("Go on", "")))]
            .into_iter()
            .chain(settings)
            .chain(rest)
            .flatten()
            .unzip()
    }

    pub(super) fn menu_key(&mut self, screen: &mut Screen, input: Input) -> KeyResult {
        let (entries, items) = self.entries(&screen.look);
        let Some(mut list) = self.menu.take().filter(|_| input != Input::Esc) else {
            return Ok(None);
        };
        let Some(step) = list.key(input, &items) else {
            self.menu = Some(list);
            return Ok(None);
        };
        match entries[list.focus] {
            MenuRow::Back => Ok(None),
            MenuRow::Home => Ok(Some(Exit::Home)),
            MenuRow::Chat => {
                self.cover = Some(Cover::HostPage(chat::history(&self.room_state.chat_log).into()));
                Ok(None)
            }
            MenuRow::Record => {
                let text = self.session.lock().record().to_string();
                screen.print(&text);
                Ok(None)
            }
            MenuRow::Lines => {
                screen.closed = Some(Closed::ForLines);
                Ok(None)
            }
            MenuRow::Key(input) => self.game_key(screen, input),
            MenuRow::Act(action) => self.act(screen, action),
            MenuRow::Set(setting) => {
                self.menu = Some(list);
                let remembered = screen.look.prefs.change(setting, step);
                self.controller.adopt(&screen.look.prefs, setting);
                Ok(remembered.map(|()| None)?)
            }
        }
    }
}
