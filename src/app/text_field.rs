//! One line of text being typed, with a cursor.

use super::{Edit, Input};
use crate::text::clean;

#[derive(Clone, Debug)]
pub(crate) struct TextField {
    input: tui_input::Input,
    /// The most characters that it takes.
    most: usize,
}

impl TextField {
    /// With the cursor at the end.
    pub fn new(text: &str, most: usize) -> Self {
        Self { input: tui_input::Input::new(text.into()), most }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// The text before the cursor, and the rest.
    pub fn halves(&self) -> (&str, &str) {
        let at = self.text().char_indices().nth(self.input.cursor());
        self.text().split_at(at.map_or(self.text().len(), |(at, _)| at))
    }

    pub fn is_full(&self) -> bool {
        self.text().chars().count() >= self.most
    }

    pub fn clear(&mut self) {
        self.input.reset();
    }

    /// Applies a key. Returns false if it is not a key that a text field handles.
    pub fn edit(&mut self, input: Input) -> bool {
        self.input.handle(match input {
            Input::Char(c) | Input::Pasted(c) => {
                let shows = c == ' ' || !clean(c.encode_utf8(&mut [0; 4])).is_empty();
                if !shows || self.is_full() {
                    return true;
                }
                Edit::InsertChar(c)
            }
            Input::Edit(edit) => edit,
            Input::Backspace => Edit::DeletePrevChar,
            Input::EndOfFile => Edit::DeleteNextChar,
            Input::Left => Edit::GoToPrevChar,
            Input::Right => Edit::GoToNextChar,
            Input::Home => Edit::GoToStart,
            Input::End => Edit::GoToEnd,
            _ => return false,
        });
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::console::Decoder;

    #[test]
    fn the_usual_keys_edit() {
        let cases = [
            ("\x1b[D\x1b[Dx", "one tx|wo"),
            ("\x1b[Hx\x1b[3~", "x|ne two"),
            ("\x01\x06\x0b", "o|"),
            ("\x17", "one |"),
            ("\x1bb\x15\x05\x7f", "tw|"),
            ("\x1b[200~\u{202e}\r123\x1b[201~", "one two 12|"),
        ];
        for (keys, expected) in cases {
            let mut field = TextField::new("one two", 10);
            assert!(
                Decoder::default().feed(keys.as_bytes()).into_iter().all(|key| field.edit(key))
            );
            assert_eq!(<[&str; 2]>::from(field.halves()).join("|"), expected);
        }
    }
}
