//! Parsing and formatting each type of house rule.

use std::fmt;

use crate::rules::{Alike, DiceCount, FullHouse, MAX_POINTS, MAX_SEATS, Points, Shortfall};
use crate::text::{
    NumberError, SwitchError, commas, parse_positive, parse_score, parse_switch, quote, spaced,
    yes_no,
};

/// A house rule's value, in the form in which files and JSON write it.
#[derive(Debug, PartialEq)]
pub(crate) enum RuleValue {
    Number(i64),
    Switch(bool),
    Word(String),
    List(Vec<Points>),
}

/// The text that a record holds, and that `RuleField::set` parses.
impl fmt::Display for RuleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Switch(switch) => f.write_str(yes_no(*switch)),
            Self::Word(word) => f.write_str(word),
            Self::List(list) => f.write_str(&spaced(list)),
        }
    }
}

/// Why some text is not a valid value for a house rule. The `String` in a variant is that text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ValueError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Switch(#[from] SwitchError),
    #[error("{} is over the limit of {}", commas(*.0), commas(MAX_POINTS))]
    OverLimit(Points),
    #[error("it is 0 or less, as in -{0}")]
    Positive(String),
    #[error("a list has at most {MAX_SEATS} values")]
    ListTooLong,
    #[error("it takes six values, one for each face")]
    NotSixValues,
    #[error("{} is not {choices}", quote(text))]
    NotOneOf { text: String, choices: &'static str },
}

pub(super) trait Value: Sized {
    fn read(text: &str) -> Result<Self, ValueError>;
    fn write(&self) -> RuleValue;

    fn choices(&self) -> &'static [&'static str] {
        &[]
    }
}

impl Value for Points {
    fn read(text: &str) -> Result<Self, ValueError> {
        match parse_positive(text)? {
            points @ ..=MAX_POINTS => Ok(points),
            points => Err(ValueError::OverLimit(points)),
        }
    }

    fn write(&self) -> RuleValue {
        RuleValue::Number(i64::try_from(*self).unwrap_or(i64::MAX))
    }
}

impl Value for usize {
    fn read(text: &str) -> Result<Self, ValueError> {
        Points::read(text).map(|count| count as usize)
    }

    fn write(&self) -> RuleValue {
        (*self as Points).write()
    }
}

/// For `lowest_score`, which must be 0 or less.
impl Value for i64 {
    fn read(text: &str) -> Result<Self, ValueError> {
        match parse_score(text)? {
            1.. => Err(ValueError::Positive(text.trim().trim_start_matches('+').into())),
            score => Points::read(&(-score).to_string()).map(|points| -(points as i64)),
        }
    }

    fn write(&self) -> RuleValue {
        RuleValue::Number(*self)
    }
}

impl Value for bool {
    fn read(text: &str) -> Result<Self, ValueError> {
        Ok(parse_switch(text)?)
    }

    fn write(&self) -> RuleValue {
        RuleValue::Switch(*self)
    }

    fn choices(&self) -> &'static [&'static str] {
        &["no", "yes"]
    }
}

impl Value for Vec<Points> {
    fn read(text: &str) -> Result<Self, ValueError> {
        let items = text.split_whitespace().map(|item| Points::read(item.trim_end_matches(',')));
        let list = items.collect::<Result<Self, _>>()?;
        if list.len() > MAX_SEATS { Err(ValueError::ListTooLong) } else { Ok(list) }
    }

    fn write(&self) -> RuleValue {
        RuleValue::List(self.clone())
    }
}

impl Value for [Points; 6] {
    fn read(text: &str) -> Result<Self, ValueError> {
        Vec::read(text)?.try_into().map_err(|_| ValueError::NotSixValues)
    }

    fn write(&self) -> RuleValue {
        RuleValue::List(self.to_vec())
    }
}

impl Value for Alike {
    fn read(text: &str) -> Result<Self, ValueError> {
        let word = text.trim().to_lowercase();
        let times = word.strip_prefix(['x', '×']).or_else(|| word.strip_suffix(['x', '×']));
        if matches!(word.as_str(), "off" | "no" | "false" | "0") {
            Ok(Self::Off)
        } else if matches!(word.as_str(), "double" | "doubling") {
            Ok(Self::Double)
        } else if let Some(times) = times {
            Points::read(times).map(Self::Times)
        } else if word.starts_with('+') {
            Points::read(&word).map(Self::Plus)
        } else if word.contains(|c: char| c.is_ascii_digit()) {
            Points::read(&word).map(Self::Fixed)
        } else {
            Err(ValueError::NotOneOf {
                text: text.into(),
                choices: "points, more than the triple as in +100, a multiple such as x2, double or off",
            })
        }
    }

    fn write(&self) -> RuleValue {
        match *self {
            Self::Off => RuleValue::Word("off".into()),
            Self::Fixed(points) => points.write(),
            Self::Times(times) => RuleValue::Word(format!("x{times}")),
            Self::Plus(points) => RuleValue::Word(format!("+{points}")),
            Self::Double => RuleValue::Word("double".into()),
        }
    }

    fn choices(&self) -> &'static [&'static str] {
        &["off", "x2", "x3", "x4", "x5", "x10", "double"]
    }
}

impl Value for FullHouse {
    fn read(text: &str) -> Result<Self, ValueError> {
        let points = Points::read(text)?;
        Ok(if text.trim().starts_with('+') { Self::Plus(points) } else { Self::Fixed(points) })
    }

    fn write(&self) -> RuleValue {
        match *self {
            Self::Fixed(points) => points.write(),
            Self::Plus(points) => Alike::Plus(points).write(),
        }
    }
}

macro_rules! words {
    ($type:ty, $choices:literal, $($word:literal => $variant:ident),*) => {
        impl Value for $type {
            fn read(text: &str) -> Result<Self, ValueError> {
                match text.trim().to_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(ValueError::NotOneOf { text: text.into(), choices: $choices }),
                }
            }

            fn write(&self) -> RuleValue {
                RuleValue::Word(match self { $(Self::$variant => $word),* }.into())
            }

            fn choices(&self) -> &'static [&'static str] {
                &[$($word),*]
            }
        }
    };
}

words!(DiceCount, "set or turn", "set" => Set, "turn" => Turn);
words!(Shortfall, "gain, lose or forgiven", "gain" => Gain, "lose" => Lose, "forgiven" => Forgiven);
