//! One thing that a person does at a keyboard or with a mouse.

pub(crate) use tui_input::InputRequest as Edit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Char(char),
    /// One character of a paste, which is text and never a key.
    Pasted(char),
    /// A key that means something only in a text field.
    Edit(Edit),
    Enter,
    Esc,
    Backspace,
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
    /// A click on the on-screen label of a letter key. Unlike a typed letter, it cannot be the start of a
    /// word.
    Press(char),
    /// A click on an item of a list or a row, with the item's index from 0.
    Pick(usize),
    Interrupt,
    EndOfFile,
    Suspend,
    Redraw,
}

impl Input {
    /// The characters of a paste. A line break or a tab becomes a space.
    pub fn pasted(text: &str) -> Vec<Self> {
        let text = text.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
        text.chars().filter(|c| !c.is_control()).map(Self::Pasted).collect()
    }

    /// What this key means with Ctrl or Alt held, if anything.
    pub fn with_modifiers(self, control: bool, alt: bool) -> Option<Self> {
        match self {
            Self::Char(letter) if control && alt => Self::control(letter)?.with_alt(),
            Self::Char(letter) if control => Self::control(letter),
            // With an arrow key, either one moves by a word.
            key if control || alt => key.with_alt(),
            key => Some(key),
        }
    }

    /// What a letter means with Ctrl held. Windows reports it as Caps Lock and the layout would type it.
    fn control(typed: char) -> Option<Self> {
        let letter = if typed.is_alphabetic() { super::keys::on_us_keyboard(typed) } else { typed };
        Some(match letter {
            'a' => Self::Edit(Edit::GoToStart),
            'b' => Self::Edit(Edit::GoToPrevChar),
            // On Unix, Ctrl-\ arrives as Ctrl-4.
            'c' | '\\' | '4' => Self::Interrupt,
            'd' => Self::EndOfFile,
            'e' => Self::Edit(Edit::GoToEnd),
            'f' => Self::Edit(Edit::GoToNextChar),
            'h' => Self::Backspace,
            'i' => Self::Tab,
            'j' | 'm' => Self::Enter,
            'k' => Self::Edit(Edit::DeleteTillEnd),
            'l' => Self::Redraw,
            'u' => Self::Edit(Edit::DeleteFromStart),
            'w' => Self::Edit(Edit::DeletePrevWord),
            'z' => Self::Suspend,
            _ => return None,
        })
    }

    /// What a key means with Alt held.
    fn with_alt(self) -> Option<Self> {
        Some(Self::Edit(match self {
            Self::Char('b') | Self::Left => Edit::GoToPrevWord,
            Self::Char('f') | Self::Right => Edit::GoToNextWord,
            Self::Char('d') => Edit::DeleteNextWord,
            Self::Backspace => Edit::DeletePrevWord,
            other => return Some(other).filter(|key| *key == Self::Interrupt),
        }))
    }

    /// How a footer or the help writes this key.
    pub fn name(self, ascii: bool) -> String {
        match self {
            Self::Char(' ') => "Space".into(),
            Self::Char(letter) | Self::Press(letter) => letter.into(),
            Self::Left if !ascii => "←".into(),
            Self::Right if !ascii => "→".into(),
            Self::Up if !ascii => "↑".into(),
            Self::Down if !ascii => "↓".into(),
            Self::Edit(Edit::DeleteNextChar) => "Del".into(),
            Self::Interrupt => "Ctrl-C".into(),
            key => format!("{key:?}"),
        }
    }

    /// The letter that was typed or clicked.
    pub fn letter(self) -> Option<char> {
        if let Self::Char(letter) | Self::Press(letter) = self { Some(letter) } else { None }
    }
}
