//! What each setting is for.

use crate::store::{Prefs, Setting};

pub(crate) fn setting(prefs: &Prefs, setting: Setting) -> &'static str {
    match setting {
        _ if prefs.is_set_by_config(setting) => "the config sets this at each start",
        Setting::Speed => "of the AIs, and of each moment",
        Setting::Theme => "the colours round the felt",
        Setting::Ascii => "for when the dice look garbled",
        Setting::Voices => "the AIs remark on big moments",
        Setting::Bell => "rings for your turn, and sets the title",
        Setting::Tutor => "speaks up before a costly move",
    }
}
