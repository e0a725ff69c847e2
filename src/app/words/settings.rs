//! What each setting is called, and what it is for.

use crate::store::{Prefs, Setting};

pub(crate) fn setting(prefs: &Prefs, setting: Setting) -> (&'static str, &'static str) {
    let (name, about) = match setting {
        Setting::Speed => ("Speed", "of the AIs, and of each moment"),
        Setting::Theme => ("Theme", "the colours round the felt"),
        Setting::Ascii => ("ASCII", "for when the dice look garbled"),
        Setting::Voices => ("Voices", "the AIs remark on big moments"),
        Setting::Bell => ("Bell", "rings for your turn, and sets the title"),
        Setting::Tutor => ("Tutor", "speaks up before a costly move"),
    };
    (name, if prefs.config.has(setting) { "the config sets this at each start" } else { about })
}
