//! What each setting is for.

use crate::store::Setting;

pub(crate) fn setting(setting: Setting) -> &'static str {
    match setting {
        Setting::Speed => "of the AIs, and of each moment",
        Setting::Theme => "the colours round the felt",
        Setting::Ascii => "for when the dice look garbled",
        Setting::Voices => "the AIs remark on big moments",
        Setting::Bell => "rings for your turn, and sets the title",
        Setting::Tutor => "speaks up before a costly move",
    }
}
