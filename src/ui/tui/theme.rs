//! Colours. Nothing is told by colour alone.
//!
//! The felt brings its own background, so one palette serves on it. Round it the terminal's own
//! background is never painted, and the theme picks colours that suit it.

use ratatui::style::{Color, Modifier, Style};

use crate::app::words::Tone;
use crate::app::{Context, Keys};
use crate::gods::Spell;
use crate::rules::Seat;
use crate::store::Theme;
use crate::ui::console::Colours;

/// How the game looks, and which letters it takes.
#[derive(Clone, Debug)]
pub(super) struct Appearance {
    pub colours: Colours,
    pub keys: Keys,
    pub theme: Theme,
    pub ascii: bool,
    pub voices: bool,
}

/// What a piece of text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextRole {
    Plain,
    Bold,
    Faint,
    Key,
    Good,
    Bad,
    Big,
    Gods,
    /// A seat's own colour.
    Seat(Seat),
    /// A seat's colour, reversed, as a filled label.
    Badge(Seat),
    /// A key's cap, or whatever has the focus.
    Focus,
    /// The same for the choice that is being made.
    Lit,
}

/// A painted background. Each is its place in the 256-colour palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Background {
    Felt = 22,
    Red = 124,
    DeepRed = 52,
    Ember = 130,
    Blue = 25,
    DeepBlue = 17,
    Green = 28,
    Amber = 94,
    Plum = 53,
    Slate = 237,
}

impl From<Spell> for Background {
    fn from(spell: Spell) -> Self {
        match spell {
            Spell::Blessed => Self::Amber,
            Spell::Cursed => Self::Plum,
        }
    }
}

impl From<Tone> for TextRole {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Plain => Self::Plain,
            Tone::Good => Self::Good,
            Tone::Bad => Self::Bad,
            Tone::Big => Self::Big,
            Tone::Gods => Self::Gods,
            Tone::Aside => Self::Key,
        }
    }
}

impl Appearance {
    pub fn new(colours: Colours, Context { prefs, keys, .. }: &Context) -> Self {
        Self {
            colours,
            keys: keys.clone(),
            theme: prefs.theme,
            ascii: prefs.ascii,
            voices: prefs.voices,
        }
    }

    /// One of two ways to draw something.
    pub(super) fn pick<T>(&self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    /// Whether there is a felt with solid dice on it, and not outlines.
    pub(super) fn is_solid(&self) -> bool {
        self.colours == Colours::Many && self.theme != Theme::Mono && !self.ascii
    }

    /// The style for a role on a background, which is `Reset` unless it has been painted.
    pub(super) fn style(&self, role: TextRole, under: Color) -> Style {
        // Places in the palette: for the auto, dark and light themes, on the felt, and among eight.
        const SEATS: [[u8; 5]; 6] = [
            [32, 75, 25, 81, 6],
            [166, 215, 130, 215, 3],
            [29, 78, 22, 121, 2],
            [162, 212, 125, 218, 5],
            [98, 147, 55, 183, 4],
            [100, 185, 58, 229, 1],
        ];
        const GOLD: [u8; 5] = [172, 220, 130, 220, 3];
        let painted = under != Color::Reset;
        let (colours, modifier) = match role {
            TextRole::Plain => (None, Modifier::empty()),
            TextRole::Bold => (None, Modifier::BOLD),
            TextRole::Focus => (None, Modifier::BOLD | Modifier::REVERSED),
            TextRole::Faint if self.colours == Colours::Eight => (None, Modifier::empty()),
            TextRole::Faint => (Some([244, 246, 242, 151, 0]), Modifier::empty()),
            TextRole::Key => (Some([31, 80, 24, 123, 6]), Modifier::BOLD),
            TextRole::Good => (Some([64, 114, 22, 157, 2]), Modifier::empty()),
            TextRole::Bad => (
                Some([167, 203, 124, 217, 1]),
                if painted { Modifier::BOLD } else { Modifier::empty() },
            ),
            TextRole::Big => (Some(GOLD), Modifier::BOLD),
            TextRole::Lit => (Some(GOLD), Modifier::BOLD | Modifier::REVERSED),
            TextRole::Gods => (Some([134, 177, 91, 225, 5]), Modifier::empty()),
            TextRole::Seat(seat) => (Some(SEATS[seat.index() % SEATS.len()]), Modifier::empty()),
            TextRole::Badge(seat) => {
                (Some(SEATS[seat.index() % SEATS.len()]), Modifier::BOLD | Modifier::REVERSED)
            }
        };
        let colour = match (self.colours, self.theme) {
            (Colours::None, _) | (_, Theme::Mono) => None,
            _ if painted => colours.map(|colours| colours[3]).or(Some(231)),
            (Colours::Eight, _) => colours.map(|colours| colours[4]),
            (Colours::Many, theme) => colours.map(|colours| colours[theme as usize]),
        };
        Style::reset()
            .fg(colour.map_or(Color::Reset, Color::Indexed))
            .bg(under)
            .add_modifier(modifier)
    }
}
