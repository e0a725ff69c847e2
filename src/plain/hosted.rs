//! The other people at a hosted table, in the line mode.

use super::Plain;
use crate::app::{Bookmark, ChatLog, RoomState};
use crate::notice::{BellRequest, Notice};
use crate::words;

/// What has been said of a scene already.
#[derive(Default)]
pub(super) struct SaidRoom {
    chat_log: Bookmark,
    pinned: Option<Notice>,
}

impl Plain {
    pub(super) fn alert(&mut self, call: Option<BellRequest>, is_up: bool) {
        self.console.alert(self.prefs.bell.then(|| words::alert(call, is_up)));
    }

    /// What is new in a scene.
    pub(super) fn news_of_room(&mut self, room_state: &RoomState) -> Vec<String> {
        let was = std::mem::replace(&mut self.heard.pinned, room_state.pinned.clone());
        let pinned = room_state.pinned.as_ref().filter(|_| was != room_state.pinned);
        let how = if room_state.has_join_request() { " Type admit or refuse." } else { "" };
        let chat_log = room_state.chat_log.since(&mut self.heard.chat_log).map(words::notice);
        chat_log.chain(pinned.map(|pinned| words::notice(pinned) + how)).collect()
    }
}

/// All the chat that is remembered.
pub(super) fn history(chat_log: &ChatLog) -> Vec<String> {
    let chat = chat_log.lines().filter(|line| line.is_chat()).map(words::notice);
    let lines = Some(chat.collect::<Vec<_>>()).filter(|lines| !lines.is_empty());
    lines.unwrap_or_else(|| vec!["Nothing has been said yet.".into()])
}
