//! The settings by name, as records and rules files spell them.

use super::{Alike, DiceCount, MAX_POINTS, MAX_SEATS, Points, Settings, Shortfall};
use crate::text::{commas, parse_number, parse_score, parse_switch, quote, suggestion};

/// A setting's value in writing.
#[derive(Debug, PartialEq)]
pub(crate) enum Written {
    Number(i64),
    Switch(bool),
    Word(String),
    List(Vec<Points>),
}

/// One named setting.
pub(crate) struct Field {
    pub key: &'static str,
    pub about: &'static str,
    pub get: fn(&Settings) -> Written,
    /// Takes the value as text, with spaces between the items of a list.
    pub set: fn(&mut Settings, &str) -> Result<(), String>,
}

macro_rules! fields {
    ($($key:ident: $about:literal,)*) => {
        /// Every setting, in the order in which files list them.
        pub(crate) const FIELDS: &[Field] = &[$(Field {
            key: stringify!($key),
            about: $about,
            get: |settings| settings.$key.write(),
            set: |settings, text| Value::read(text).map(|value| settings.$key = value),
        }),*];
    };
}

fields! {
    target: "The banked score that ends the game.",
    last_round: "true: once someone reaches the target, each other player has one turn to beat it.",
    exact_finish: "true: the target must be hit exactly, and no keep may pass it.",
    head_start: "Starting scores in seat order, such as [0, 200]. They put nobody in.",
    dice: "How many dice are thrown: 5 or 6.",
    opening: "The least pot for a player's first stay, which puts them in.",
    min_stay: "The least pot for every stay.",
    dice_to_stay: "The held dice that a stay needs, from 0 to 6.",
    dice_count: "\"set\": that count starts again after hot dice. \"turn\": it is needed once a turn.",
    keep_all: "true: all dice that score must be kept.",
    hot_dice_must_roll: "true: with every die held, staying is refused.",
    one: "A single 1. Here and below, 0 means that it does not score.",
    five: "A single 5.",
    triples: "Three of a kind in one throw, for the faces 1 to 6.",
    four_of_a_kind: "In one throw: points, \"x2\" (times the triple), \"double\" (for each extra die) or \"off\".",
    five_of_a_kind: "In one throw, written like four_of_a_kind.",
    six_of_a_kind: "In one throw, written like four_of_a_kind.",
    six_across_throws: "Six alike over several throws, in place of their score; written like four_of_a_kind.",
    run: "A run, 1 to 6.",
    run_across_throws: "false: a run counts only in one throw.",
    low_run: "1 to 5 in one throw.",
    high_run: "2 to 6 in one throw.",
    three_pairs: "Three different pairs in one throw.",
    two_triples: "Two different triples in one throw.",
    four_and_pair: "Four of a kind and a pair in one throw.",
    full_house: "A triple and a pair in one throw.",
    no_score: "A throw of all the dice in which nothing scores. It is hot dice.",
    bonus: "The first bonus of a turn for going on with hot dice.",
    bonus_growth: "How many times larger each further bonus is.",
    penalty: "The cost of a farkle with all the dice.",
    shortfall: "What a player cannot pay of it, the others \"gain\" or \"lose\", or it is \"forgiven\".",
    shortfall_share: "How much of a shortfall is dealt to a player at a time.",
    three_farkles: "The cost of a third farkle in a row.",
    lowest_score: "0 or less: how far a penalty can take a score.",
    piggyback: "true: after a stay the next player may carry on with its pot and dice.",
    steal: "true: a farkled pot is offered to the next player.",
    reset: "true: all scores become 0 when every other player fails to steal.",
    reset_leaves_in: "true: players who were in stay in after a reset.",
}

/// The settings that differ from Todd's.
pub(crate) fn changed(settings: &Settings) -> impl Iterator<Item = (&'static str, Written)> {
    let (original, values) =
        (Settings::default(), FIELDS.iter().map(|field| (field, (field.get)(settings))));
    values
        .filter(move |(field, value)| *value != (field.get)(&original))
        .map(|(field, value)| (field.key, value))
}

/// The one spelling of a key that people write in any case, with `-` or `_`.
pub(crate) fn normal_key(key: &str) -> String {
    key.trim().to_lowercase().replace(['-', ' '], "_")
}

/// The setting called `key`.
pub(crate) fn find(key: &str) -> Result<&'static Field, String> {
    let normal = normal_key(key);
    FIELDS.iter().find(|field| field.key == normal).ok_or_else(|| {
        let near = suggestion(&normal, FIELDS.iter().map(|field| field.key).chain(["base"]));
        format!("there is no rule called {}{near}", quote(key))
    })
}

trait Value: Sized {
    fn read(text: &str) -> Result<Self, String>;
    fn write(&self) -> Written;
}

impl Value for Points {
    fn read(text: &str) -> Result<Self, String> {
        match parse_number(text)? {
            points @ ..=MAX_POINTS => Ok(points),
            points => {
                Err(format!("{} is over the limit of {}", commas(points), commas(MAX_POINTS)))
            }
        }
    }

    fn write(&self) -> Written {
        Written::Number(i64::try_from(*self).unwrap_or(i64::MAX))
    }
}

impl Value for usize {
    fn read(text: &str) -> Result<Self, String> {
        Points::read(text).map(|count| count as usize)
    }

    fn write(&self) -> Written {
        (*self as Points).write()
    }
}

/// What is 0 or less.
impl Value for i64 {
    fn read(text: &str) -> Result<Self, String> {
        match parse_score(text)? {
            1.. => Err(format!("it is 0 or less, as in -{}", text.trim().trim_start_matches('+'))),
            score => Points::read(&(-score).to_string()).map(|points| -(points as i64)),
        }
    }

    fn write(&self) -> Written {
        Written::Number(*self)
    }
}

impl Value for bool {
    fn read(text: &str) -> Result<Self, String> {
        parse_switch(text)
    }

    fn write(&self) -> Written {
        Written::Switch(*self)
    }
}

impl Value for Vec<Points> {
    fn read(text: &str) -> Result<Self, String> {
        let items = text.split_whitespace().map(|item| Points::read(item.trim_end_matches(',')));
        let list = items.collect::<Result<Self, _>>()?;
        if list.len() > MAX_SEATS {
            Err(format!("a list has at most {MAX_SEATS} values"))
        } else {
            Ok(list)
        }
    }

    fn write(&self) -> Written {
        Written::List(self.clone())
    }
}

impl Value for [Points; 6] {
    fn read(text: &str) -> Result<Self, String> {
        Vec::read(text)?.try_into().map_err(|_| "it takes six values, one for each face".to_owned())
    }

    fn write(&self) -> Written {
        Written::List(self.to_vec())
    }
}

impl Value for Alike {
    fn read(text: &str) -> Result<Self, String> {
        let word = text.trim().to_lowercase();
        let times = word.strip_prefix(['x', '×']).or_else(|| word.strip_suffix(['x', '×']));
        match (word.as_str(), times) {
            ("off" | "no" | "false" | "0", _) => Ok(Self::Off),
            ("double" | "doubling", _) => Ok(Self::Double),
            (_, Some(times)) => Points::read(times).map(Self::Times),
            _ if word.contains(|c: char| c.is_ascii_digit()) => {
                Points::read(&word).map(Self::Fixed)
            }
            _ => {
                Err(format!("{} is not points, a multiple such as x2, double or off", quote(text)))
            }
        }
    }

    fn write(&self) -> Written {
        match *self {
            Self::Off => Written::Word("off".into()),
            Self::Fixed(points) => points.write(),
            Self::Times(times) => Written::Word(format!("x{times}")),
            Self::Double => Written::Word("double".into()),
        }
    }
}

macro_rules! words {
    ($type:ty, $choices:literal, $($word:literal => $variant:ident),*) => {
        impl Value for $type {
            fn read(text: &str) -> Result<Self, String> {
                match text.trim().to_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(format!("{} is not {}", quote(text), $choices)),
                }
            }

            fn write(&self) -> Written {
                Written::Word(match self { $(Self::$variant => $word),* }.into())
            }
        }
    };
}

words!(DiceCount, "set or turn", "set" => Set, "turn" => Turn);
words!(Shortfall, "gain, lose or forgiven", "gain" => Gain, "lose" => Lose, "forgiven" => Forgiven);
