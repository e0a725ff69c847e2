//! Keys, and the intentions that letters stand for.

use crate::text::{quote, suggestion};

/// One key or click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Char(char),
    Enter,
    Esc,
    Backspace,
    /// Ctrl-U.
    ClearLine,
    Tab,
    BackTab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// The column and the row, from 0.
    Click(u16, u16),
    WheelUp,
    WheelDown,
    Interrupt,
    Suspend,
    Redraw,
}

impl Input {
    /// What a letter means with Ctrl held.
    pub fn control(letter: char) -> Option<Self> {
        Some(match letter {
            // Ctrl-\ reaches a program as Ctrl+4.
            'c' | '4' | '\\' => Self::Interrupt,
            'h' => Self::Backspace,
            'j' | 'm' => Self::Enter,
            'l' => Self::Redraw,
            'u' => Self::ClearLine,
            'z' => Self::Suspend,
            _ => return None,
        })
    }
}

/// What a person can ask for at the table with a letter or a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Roll,
    Stay,
    Invoke,
    Take,
    Gods,
    Pass,
    Forfeit,
    Hint,
    Undo,
    Log,
    Chat,
    Remove,
    Again,
    Review,
    Quit,
}

/// Each action's word, in the line mode and the config, and its usual letter.
const ACTIONS: [(Action, &str, char); 15] = [
    (Action::Roll, "roll", 'r'),
    (Action::Stay, "stay", 's'),
    (Action::Invoke, "invoke", 'i'),
    (Action::Take, "take", 't'),
    (Action::Gods, "gods", 'g'),
    (Action::Pass, "pass", 'p'),
    (Action::Forfeit, "forfeit", 'f'),
    (Action::Hint, "hint", 'h'),
    (Action::Undo, "undo", 'u'),
    (Action::Log, "log", 'l'),
    (Action::Chat, "chat", 'c'),
    (Action::Remove, "remove", 'x'),
    (Action::Again, "again", 'a'),
    (Action::Review, "review", 'v'),
    (Action::Quit, "quit", 'q'),
];

impl Action {
    pub fn word(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    /// Whether it can be done only on one's own turn.
    pub fn needs_turn(self) -> bool {
        use Action::*;
        matches!(self, Roll | Stay | Invoke | Take | Gods | Pass | Forfeit | Hint)
    }

    pub fn words() -> impl Iterator<Item = &'static str> {
        ACTIONS.iter().map(|action| action.1)
    }

    pub fn named(word: &str) -> Option<Self> {
        ACTIONS.iter().find(|action| action.1 == word).map(|action| action.0)
    }
}

/// The letter for each action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Keys([char; ACTIONS.len()]);

impl Default for Keys {
    fn default() -> Self {
        Self(ACTIONS.map(|action| action.2))
    }
}

impl Keys {
    pub fn letter(&self, action: Action) -> char {
        self.0[action as usize]
    }

    pub fn action(&self, letter: char) -> Option<Action> {
        self.0.iter().position(|key| *key == letter.to_ascii_lowercase()).map(|at| ACTIONS[at].0)
    }

    pub fn bind(&mut self, word: &str, key: &str) -> Result<Action, String> {
        let unknown = || {
            format!(
                "there is no action called {}{}",
                quote(word),
                suggestion(word, Action::words())
            )
        };
        let action = Action::named(word).ok_or_else(unknown)?;
        match key.as_bytes() {
            [key] if key.is_ascii_graphic() && !matches!(key, b'1'..=b'6' | b'?') => {
                self.0[action as usize] = char::from(key.to_ascii_lowercase());
                Ok(action)
            }
            _ => Err(format!(
                "{} is not a key: give one ASCII character other than 1 to 6, ? or a space",
                quote(key)
            )),
        }
    }

    /// Why an action's letter will not do, once all are bound.
    pub fn clash(&self, action: Action) -> Option<String> {
        let letter = self.letter(action);
        let other =
            ACTIONS.iter().find(|other| other.0 != action && self.letter(other.0) == letter)?;
        Some(format!("`{letter}` cannot be the key for both {} and {}", action.word(), other.1))
    }
}
