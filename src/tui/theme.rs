//! Colours. Nothing is told by colour alone, and the terminal's own background is never painted.

use ratatui::style::{Color, Modifier, Style};

use crate::words::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Theme {
    /// Middle tones that read on dark and light backgrounds alike
    Auto,
    /// Brighter, for a dark background
    Dark,
    /// Deeper, for a light background
    Light,
    /// No colour
    Mono,
}

/// What a piece of the screen is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Plain,
    Bold,
    Faint,
    Key,
    Good,
    Bad,
    Big,
    Gods,
    /// A seat's own colour.
    Seat(usize),
    /// The same as a filled label.
    Badge(usize),
    /// Whatever has the focus.
    Focus,
}

impl From<Tone> for Ink {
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

impl Theme {
    pub(super) fn style(self, ink: Ink) -> Style {
        // Places in the 256-colour palette for the auto, dark and light themes.
        const SEATS: [[u8; 3]; 6] = [
            [32, 75, 25],
            [166, 215, 130],
            [29, 78, 22],
            [162, 212, 125],
            [98, 147, 55],
            [100, 185, 58],
        ];
        let (colours, modifier) = match ink {
            Ink::Plain => (None, Modifier::empty()),
            Ink::Bold => (None, Modifier::BOLD),
            Ink::Focus => (None, Modifier::BOLD | Modifier::REVERSED),
            Ink::Faint => (Some([244, 246, 242]), Modifier::empty()),
            Ink::Key => (Some([31, 80, 24]), Modifier::BOLD),
            Ink::Good => (Some([64, 114, 22]), Modifier::empty()),
            Ink::Bad => (Some([167, 203, 124]), Modifier::empty()),
            Ink::Big => (Some([172, 220, 130]), Modifier::BOLD),
            Ink::Gods => (Some([134, 177, 91]), Modifier::empty()),
            Ink::Seat(seat) => (Some(SEATS[seat % SEATS.len()]), Modifier::empty()),
            Ink::Badge(seat) => {
                (Some(SEATS[seat % SEATS.len()]), Modifier::BOLD | Modifier::REVERSED)
            }
        };
        let style = Style::reset().add_modifier(modifier);
        colours
            .and_then(|colours| colours.get(self as usize).copied())
            .map_or(style, |colour| style.fg(Color::Indexed(colour)))
    }
}
