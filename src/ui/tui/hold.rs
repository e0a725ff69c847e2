//! Telling keys from chat, at a hosted table and in its waiting room.
//!
//! There any letter may begin a sentence. So a character waits briefly before it counts as a key,
//! and if another follows it, both go to the chat. A digit only marks a die, which can be taken
//! back, so it counts at once.

use std::time::{Duration, Instant};

use crate::app::{Input, ScreenId};

/// How long a key waits. Words typed at 0.3 s a letter are caught with time to spare for the network.
const WAIT: Duration = Duration::from_millis(450);
/// The most digits that are remembered as the possible start of a word.
const MAX_DIGITS: usize = 20;

/// What has become of a typed character.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Typed {
    /// Nothing followed it, so it is a key, which was pressed at this screen.
    Released(char, ScreenId),
    /// More followed, so this text begins a line of chat. The rest has not been read yet.
    Words(String),
}

#[derive(Default)]
pub(super) struct Hold {
    key: Option<(char, ScreenId)>,
    /// The digits typed just before, as in "2nd".
    digits: String,
    /// When the last character stops waiting.
    until: Option<Instant>,
}

impl Hold {
    /// How much longer a key will wait, if one is waiting.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.key.and(self.until).map(|until| until.saturating_duration_since(now))
    }

    /// Whether the last character was a digit with no other just before it.
    pub fn is_first_digit(&self) -> bool {
        self.digits.chars().count() == 1
    }

    /// No line of chat begins with a space, though one may follow a number, as in "2 rolls".
    pub fn may_be_chat(&self, key: char, now: Instant) -> bool {
        key != ' ' || self.until.is_some_and(|until| now < until)
    }

    /// Notes a digit, which does not wait.
    pub fn pass_digit(&mut self, digit: char, now: Instant) {
        self.begin(now);
        if self.digits.len() < MAX_DIGITS {
            self.digits.push(digit);
        }
    }

    pub fn hold(&mut self, key: char, screen: ScreenId, now: Instant) {
        self.begin(now);
        self.key = Some((key, screen));
    }

    fn begin(&mut self, now: Instant) {
        if self.until.replace(now + WAIT).is_none_or(|until| until <= now) {
            self.digits.clear();
        }
    }

    /// Settles the key that waits, if the next input or the time allows.
    /// `stands_alone` picks the pairs of a key and the character after it that are no word.
    pub fn settle(
        &mut self,
        next: Option<Input>,
        now: Instant,
        stands_alone: impl Fn(char, char) -> bool,
    ) -> Option<Typed> {
        let (key, screen) = self.key?;
        let typed = match next {
            Some(Input::Char(next)) if stands_alone(key, next) => Typed::Released(key, screen),
            Some(Input::Char(_) | Input::Pasted(_) | Input::Backspace) => {
                Typed::Words(format!("{}{key}", self.digits).trim_start().into())
            }
            None if self.time_left(now) != Some(Duration::ZERO) => return None,
            _ => Typed::Released(key, screen),
        };
        *self = Self::default();
        Some(typed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LETTER: Duration = Duration::from_millis(300);

    #[test]
    fn a_key_is_released_only_once_no_slow_typist_could_follow_it() {
        let mut hold = Hold::default();
        let now = Instant::now();
        hold.hold('r', 1, now);
        assert_eq!(hold.settle(None, now + LETTER, |_, _| false), None);
        assert_eq!(hold.settle(None, now + WAIT, |_, _| false), Some(Typed::Released('r', 1)));
        assert_eq!(hold.time_left(now), None);
    }

    #[test]
    fn digits_begin_a_word_only_if_they_come_just_before_it() {
        for (gap, words) in [(LETTER, "22n"), (WAIT, "n")] {
            let mut hold = Hold::default();
            let now = Instant::now();
            hold.pass_digit('2', now);
            hold.pass_digit('2', now + LETTER);
            hold.hold('n', 1, now + LETTER + gap);
            let settled = hold.settle(Some(Input::Char('d')), now + LETTER + gap, |_, _| false);
            assert_eq!(settled, Some(Typed::Words(words.into())));
        }
    }

    #[test]
    fn a_slow_typists_second_letter_or_space_after_a_number_begins_a_line() {
        let now = Instant::now();
        let mut hold = Hold::default();
        hold.hold('r', 1, now);
        assert_eq!(hold.settle(None, now + LETTER, |_, _| false), None);
        let settled = hold.settle(Some(Input::Char('e')), now + LETTER, |_, _| false);
        assert_eq!(settled, Some(Typed::Words("r".into())));

        hold.pass_digit('2', now);
        assert!(!hold.may_be_chat(' ', now + WAIT));
        assert!(hold.may_be_chat(' ', now + LETTER));
        hold.hold(' ', 1, now + LETTER);
        let settled = hold.settle(Some(Input::Char('r')), now + 2 * LETTER, |_, _| false);
        assert_eq!(settled, Some(Typed::Words("2 ".into())));
    }

    #[test]
    fn a_number_follows_only_a_key_that_takes_one() {
        for (key, typed) in [('j', Typed::Released('j', 1)), ('r', Typed::Words("r".into()))] {
            let mut hold = Hold::default();
            let now = Instant::now();
            hold.hold(key, 1, now);
            assert_eq!(hold.settle(Some(Input::Char('1')), now, |key, _| key == 'j'), Some(typed));
        }
    }
}
