//! The other people at a hosted table, in the line mode.

use super::Plain;
use crate::session::{Bookmark, Call, Notice, Scene, Talk};
use crate::words;

/// What has been said of a scene already.
#[derive(Default)]
pub(super) struct Heard {
    talk: Bookmark,
    pinned: Option<Notice>,
}

impl Plain {
    pub(super) fn alert(&mut self, call: Option<Call>, is_up: bool) {
        self.console.alert(self.prefs.rings().then(|| words::alert(call, is_up)));
    }

    /// What is new in a scene.
    pub(super) fn overhear(&mut self, scene: &Scene) -> Vec<String> {
        let was = std::mem::replace(&mut self.heard.pinned, scene.pinned.clone());
        let pinned = scene.pinned.as_ref().filter(|_| was != scene.pinned);
        let how = if scene.has_knock() { " Type admit or refuse." } else { "" };
        let talk = scene.talk.since(&mut self.heard.talk).map(words::notice);
        talk.chain(pinned.map(|pinned| words::notice(pinned) + how)).collect()
    }
}

/// All the chat that is remembered.
pub(super) fn history(talk: &Talk) -> Vec<String> {
    let chat = talk.lines().filter(|line| line.is_chat()).map(words::notice);
    let lines = Some(chat.collect::<Vec<_>>()).filter(|lines| !lines.is_empty());
    lines.unwrap_or_else(|| vec!["Nothing has been said yet.".into()])
}
