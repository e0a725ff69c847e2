//! The house rules by name, as records and rules files spell them.

use super::values::Value;
pub(crate) use super::values::{RuleValue, ValueError};
use crate::files::normal_key;
use crate::rules::Settings;
use crate::text::{did_you_mean, nearest, quote};

/// The groups in which the house-rules screen lists the house rules, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Common,
    Game,
    Staying,
    Alike,
    Combinations,
    HotDice,
    Penalties,
    Steals,
}

impl Group {
    pub fn name(self) -> &'static str {
        match self {
            Self::Common => "Most often changed",
            Self::Game => "The start and the end",
            Self::Staying => "Keeping and staying",
            Self::Alike => "Single dice, and dice alike",
            Self::Combinations => "Other combinations",
            Self::HotDice => "Hot dice",
            Self::Penalties => "Penalties",
            Self::Steals => "Steals and resets",
        }
    }
}

/// One named house rule.
pub(crate) struct RuleField {
    pub key: &'static str,
    pub group: Group,
    /// What it means, with an example.
    pub about: &'static str,
    /// The house rule's usual values. Empty for a plain number or a list.
    pub choices: fn(&Settings) -> &'static [&'static str],
    pub get: fn(&Settings) -> RuleValue,
    /// Takes the value as text, with spaces between the items of a list.
    pub set: fn(&mut Settings, &str) -> Result<(), ValueError>,
}

macro_rules! fields {
    ($($key:ident in $group:ident: $about:literal,)*) => {
        /// Every house rule, in the order in which files list them.
        pub(crate) const FIELDS: &[RuleField] = &[$(RuleField {
            key: stringify!($key),
            group: Group::$group,
            about: $about,
            choices: |settings| settings.$key.choices(),
            get: |settings| settings.$key.write(),
            set: |settings, text| {
                settings.$key = Value::read(text)?;
                Ok(())
            },
        }),*];

        // This names every field, so one of `Settings` that is not listed does not compile.
        const _: fn(Settings) -> Settings = |settings| Settings { $($key: settings.$key),* };
    };
}

fields! {
    target in Common: "The banked score that ends the game: 5000 makes a short one.",
    last_round in Common: "Once Ann reaches the target, each other player has one turn to beat her.",
    equal_turns in Game: "Once Ann reaches the target, the round is played to its last seat, and the highest wins.",
    last_round_repeats in Game: "When Bo beats Ann in a last round, everyone else gets another turn.",
    exact_finish in Game: "The target must be hit exactly: with 50 to go, a 1 cannot be kept. No last round.",
    head_start in Game: "Starting scores in seat order: 0 200 gives the second seat 200, though not in.",
    dice in Game: "How many dice are thrown, 5 or 6: with 5 there are no three pairs.",
    opening in Common: "The least pot for a first stay, which puts a player in: with 500, 450 must roll on.",
    min_stay in Staying: "The least pot for every stay: with 300, a pot of 250 must roll on.",
    dice_to_stay in Staying: "The held dice that a stay needs: with 3, a 1 and a 5 must roll on.",
    dice_count in Staying: "With set, those dice are needed again after hot dice. With turn, once is enough.",
    keep_all in Staying: "All that score must be kept: from a 1 and a 5, both.",
    hot_dice_must_roll in HotDice: "With every die held there is no staying: 1 1 1 5 5 5 must roll on.",
    one in Alike: "A single 1, as in 1 2 2 3 4 6. Any combination worth 0 does not score.",
    five in Alike: "A single 5, as in 2 2 3 4 5 6.",
    triples in Alike: "Three alike in one throw, by face from 1 to 6: 4 4 4 is the fourth.",
    four_of_a_kind in Common: "4 4 4 4 in one throw: points, +100 or x2 (on the triple), double (for each die) or off.",
    five_of_a_kind in Alike: "4 4 4 4 4 in one throw: points, +200 or x3 (on the triple), double (for each die) or off.",
    six_of_a_kind in Alike: "Six 4s in one throw: points, +300 or x4 (on the triple), double (for each die) or off.",
    six_across_throws in Alike: "4 4 4 and then 4 4 4, in place of their score: points, x5, double or off.",
    run in Common: "A run, or straight: 1 2 3 4 5 6.",
    run_across_throws in Combinations: "A run may take several throws: 1 5 held, and then 2 3 4 6.",
    low_run in Combinations: "1 2 3 4 5 in one throw. A spare 1 or 5 adds.",
    high_run in Combinations: "2 3 4 5 6 in one throw. A spare 1 or 5 adds.",
    three_pairs in Common: "Three different pairs in one throw: 2 2 3 3 6 6.",
    two_triples in Combinations: "Two different triples in one throw: 2 2 2 6 6 6.",
    four_and_pair in Combinations: "Four alike and a pair in one throw: 2 2 2 2 6 6.",
    full_house in Combinations: "A triple and a pair in one throw: 2 2 2 6 6. Points, or +250 on the triple. A spare 1 or 5 adds.",
    no_score in Combinations: "A throw of all the dice with nothing in it, such as 2 2 3 4 6 6. It is hot dice.",
    bonus in HotDice: "For going on with hot dice: with 100, a pot of 1,000 becomes 1,100.",
    bonus_growth in HotDice: "How many times larger each further bonus is: with 2, it is 100, 200, 400.",
    penalty in Penalties: "The cost of a farkle with all the dice, such as 2 2 3 4 6 6.",
    shortfall in Penalties: "If Ann is 400 short of a penalty, the others gain it, or lose it, or it is forgiven.",
    shortfall_share in Penalties: "How much of a shortfall is dealt at a time: with 50, two seats get 200 each of 400.",
    three_farkles in Penalties: "The cost of a third farkle in a row: with 500, a score of 800 becomes 300.",
    lowest_score in Penalties: "How far a penalty can take a score, 0 or less: with -2500, 200 can become -300.",
    piggyback in Steals: "After Ann stays on 400 with three dice left, Bo may throw those, starting from 400.",
    steal in Steals: "When Ann farkles 400, Bo may throw her dice once, and banks it if anything scores.",
    reset in Steals: "When everyone else fails to steal Ann's farkle, all scores become 0.",
    reset_leaves_in in Steals: "After a reset Ann is still in, and needs no opening pot again.",
}

/// Other common names for some rules, used to suggest the right key. Only the first is unambiguous,
/// so only the first is accepted as a key.
const SYNONYMS: [(&str, &str); 31] = [
    ("straight", "run"),
    ("sequence", "run"),
    ("large_straight", "high_run"),
    ("high_straight", "high_run"),
    ("small_straight", "low_run"),
    ("low_straight", "low_run"),
    ("short_straight", "low_run"),
    ("goal", "target"),
    ("winning_score", "target"),
    ("points_to_win", "target"),
    ("play_to", "target"),
    ("final_round", "last_round"),
    ("handicap", "head_start"),
    ("entry", "opening"),
    ("on_the_board", "opening"),
    ("get_in", "opening"),
    ("threshold", "opening"),
    ("minimum", "min_stay"),
    ("min_bank", "min_stay"),
    ("three_of_a_kind", "triples"),
    ("two_triplets", "two_triples"),
    ("3_pairs", "three_pairs"),
    ("4_of_a_kind", "four_of_a_kind"),
    ("hot_dice", "hot_dice_must_roll"),
    ("farkle_penalty", "three_farkles"),
    ("three_zilches", "three_farkles"),
    ("negative_scores", "lowest_score"),
    ("high_stakes", "piggyback"),
    ("amish", "piggyback"),
    ("nothing", "no_score"),
    ("number_of_dice", "dice"),
];

/// The house rules that differ from Todd's.
pub(crate) fn changed(settings: &Settings) -> impl Iterator<Item = (&'static str, RuleValue)> {
    let original = Settings::default();
    let values = FIELDS.iter().map(|field| (field, (field.get)(settings)));
    values
        .filter(move |(field, value)| *value != (field.get)(&original))
        .map(|(field, value)| (field.key, value))
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no rule called {}{}", quote(key), did_you_mean(*near))]
pub(crate) struct UnknownRule {
    key: String,
    near: Option<&'static str>,
}

/// The house rule called `key`.
pub(crate) fn find(key: &str) -> Result<&'static RuleField, UnknownRule> {
    let normal = normal_key(key);
    let (synonym, its_key) = SYNONYMS[0];
    let meant = if normal == synonym { its_key } else { &normal };
    if let Some(field) = FIELDS.iter().find(|field| field.key == meant) {
        return Ok(field);
    }
    let synonyms = SYNONYMS.iter().map(|(synonym, _)| *synonym);
    let keys = FIELDS.iter().map(|field| field.key).chain(["base"]);
    let near = nearest(&normal, synonyms.chain(keys)).map(key_of).filter(|near| *near != normal);
    Err(UnknownRule { key: key.into(), near })
}

/// The key that a synonym stands for. Any other word stands for itself.
fn key_of(word: &'static str) -> &'static str {
    SYNONYMS.iter().find(|(synonym, _)| *synonym == word).map_or(word, |(_, key)| key)
}
