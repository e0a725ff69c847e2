//! The actions at the table, and the keys that are bound to them.

use super::cells::width;
use crate::rules::Move;
use crate::table::Decision;
use crate::text::{quote, suggestion};

/// What a person can ask for at the table with a letter or a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GameAction {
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
    Write,
    Correct,
}

/// Each action's word, in the line mode and the config, and its usual letter.
const ACTIONS: [(GameAction, &str, char); 17] = [
    (GameAction::Roll, "roll", 'r'),
    (GameAction::Stay, "stay", 's'),
    (GameAction::Invoke, "invoke", 'i'),
    (GameAction::Take, "take", 't'),
    (GameAction::Gods, "gods", 'g'),
    (GameAction::Pass, "pass", 'p'),
    (GameAction::Forfeit, "forfeit", 'f'),
    (GameAction::Hint, "hint", 'h'),
    (GameAction::Undo, "undo", 'u'),
    (GameAction::Log, "log", 'l'),
    (GameAction::Chat, "chat", 'c'),
    (GameAction::Remove, "remove", 'x'),
    (GameAction::Again, "again", 'a'),
    (GameAction::Review, "review", 'v'),
    (GameAction::Quit, "quit", 'q'),
    (GameAction::Write, "write", 'w'),
    (GameAction::Correct, "correct", 'e'),
];

impl GameAction {
    pub fn word(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    /// Whether it can be done only on one's own turn.
    pub fn needs_turn(self) -> bool {
        use GameAction::{Correct, Forfeit, Gods, Hint, Invoke, Pass, Roll, Stay, Take, Write};
        matches!(self, Roll | Stay | Invoke | Take | Gods | Pass | Forfeit | Hint | Write | Correct)
    }

    /// Whether it writes on the scorepad, as only a game with real dice allows.
    pub fn is_entry(self) -> bool {
        matches!(self, Self::Write | Self::Correct)
    }

    /// The action with which a person makes `decision`.
    pub fn of(decision: Decision) -> Self {
        match (decision.mv, decision.pray) {
            (Move::Roll(_), false) => Self::Roll,
            (Move::Roll(_), true) => Self::Invoke,
            (Move::Stay(_), _) => Self::Stay,
            (Move::Steal | Move::Carry, false) => Self::Take,
            (Move::Steal | Move::Carry, true) => Self::Gods,
            (Move::Pass, _) => Self::Pass,
            (Move::Forfeit, _) => Self::Forfeit,
            (Move::Write(_) | Move::Seating(_), _) => Self::Write,
        }
    }

    pub fn words() -> impl Iterator<Item = &'static str> {
        ACTIONS.iter().map(|action| action.1)
    }

    pub fn named(word: &str) -> Option<Self> {
        ACTIONS.iter().find(|action| action.1 == word).map(|action| action.0)
    }
}

/// Pairs of what another keyboard layout types, and what the same physical keys type on a US keyboard. The
/// digit rows are French, Belgian and Czech, and the letters Russian and Greek.
const LAYOUTS: [(&str, &str); 5] = [
    ("&é\"'(-", "123456"),
    ("§", "6"),
    ("+ěščřž", "123456"),
    ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

/// Why a line of the config's `[keys]` will not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum KeyError {
    #[error("there is no action called {}{}", quote(.0), suggestion(.0, GameAction::words()))]
    NoSuchAction(String),
    #[error("{} is not a key: give one character other than 1 to 6, ? or a space", quote(.0))]
    NotAKey(String),
    #[error("`{letter}` cannot be the key for both {} and {}", actions[0].word(), actions[1].word())]
    Clash { letter: char, actions: [GameAction; 2] },
    #[error("at a scorepad, `{letter}` cannot be the key for both {} and {taken_by}", action.word())]
    ScorepadClash { letter: char, action: GameAction, taken_by: &'static str },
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
    pub fn letter(&self, action: GameAction) -> char {
        self.0[action as usize]
    }

    /// The key that a typed character stands for, in lower case. An unbound character from one of the
    /// `LAYOUTS` becomes the character at the same position on a US keyboard.
    pub fn plain(&self, typed: char) -> char {
        let typed = lower(typed);
        let mut places = LAYOUTS.iter().flat_map(|(theirs, ours)| theirs.chars().zip(ours.chars()));
        places
            .find(|place| place.0 == typed && !self.0.contains(&typed))
            .map_or(typed, |place| place.1)
    }

    pub fn action(&self, letter: char) -> Option<GameAction> {
        let letter = self.plain(letter);
        self.0.iter().position(|key| *key == letter).map(|at| ACTIONS[at].0)
    }

    pub fn bind(&mut self, word: &str, key: &str) -> Result<GameAction, KeyError> {
        let action = GameAction::named(word).ok_or_else(|| KeyError::NoSuchAction(word.into()))?;
        match key.parse::<char>() {
            Ok(letter)
                if width(key) > 0
                    && crate::text::clean(key) == key
                    && !matches!(letter, '1'..='6' | '?') =>
            {
                self.0[action as usize] = lower(letter);
                Ok(action)
            }
            _ => Err(KeyError::NotAKey(key.into())),
        }
    }

    /// The error if another action has this action's letter. Call it after all keys are bound. The default
    /// letters of `Write` and `Correct` do not count as clashes, so a config may use them for other
    /// actions. Those two can still be reached by the menu and by their words.
    pub fn clash(&self, action: GameAction) -> Option<KeyError> {
        let letter = self.letter(action);
        let other = ACTIONS
            .iter()
            .filter(|other| !other.0.is_entry() || self.letter(other.0) != other.2)
            .find(|other| other.0 != action && self.letter(other.0) == letter)?;
        Some(KeyError::Clash { letter, actions: [action, other.0] })
    }

    /// The error if an action's key acts at once on a scorepad, and is one of the scorepad's own.
    pub fn scorepad_clash(&self, action: GameAction) -> Option<KeyError> {
        let letter = self.letter(action);
        let taken_by = match letter {
            _ if !matches!(action, GameAction::Undo | GameAction::Quit | GameAction::Again) => {
                return None;
            }
            '0'..='9' | '+' => "a turn's points",
            'f' => "farkle",
            's' => "steal",
            'o' => "out",
            'r' => "reset",
            'p' => "people",
            _ => return None,
        };
        Some(KeyError::ScorepadClash { letter, action, taken_by })
    }
}

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_keyboards_reach_the_same_keys_unless_a_letter_is_bound() {
        let mut keys = Keys::default();
        assert_eq!(
            ['к', 'К', 'ρ', 'R'].map(|typed| keys.action(typed)),
            [Some(GameAction::Roll); 4]
        );
        assert_eq!("&é\"'(-".chars().map(|typed| keys.plain(typed)).collect::<String>(), "123456");
        assert_eq!(keys.bind("stay", "К"), Ok(GameAction::Stay));
        assert_eq!(keys.action('к'), Some(GameAction::Stay));
        assert!(["", " ", "ab", "\x1b", "3"].iter().all(|key| keys.bind("roll", key).is_err()));
    }
}
