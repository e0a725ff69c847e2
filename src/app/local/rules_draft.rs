//! House rules that a person is editing, which need not be valid until they are used or saved.

use std::collections::HashMap;

use crate::files::FileError;
use crate::house::fields::{FIELDS, RuleField, RuleValue, ValueError};
use crate::rules::{Alike, BadRules, MAX_POINTS, Points, Rules, Settings};
use crate::store::saved_rules::{self, LoadError, RulesNameError};

pub(crate) struct RulesDraft {
    /// The rules that the draft starts from, with their name.
    base: (String, Rules),
    /// The text typed for each house rule, by the house rule's key. It is kept when the base changes.
    changes: HashMap<&'static str, String>,
}

/// Why a draft is not a valid set of rules. The message names house rules as the screen does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.to_string().replace('`', "").replace('_', " "))]
pub(crate) struct BadDraft(BadRules);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("there are rules called {0}")]
    Taken(String),
    #[error(transparent)]
    Name(#[from] RulesNameError),
    #[error(transparent)]
    Rules(#[from] BadDraft),
    #[error(transparent)]
    File(#[from] FileError),
}

impl RulesDraft {
    pub fn new(name: &str, rules: Rules) -> Self {
        Self { base: (name.into(), rules), changes: HashMap::new() }
    }

    pub fn base(&self) -> &str {
        &self.base.0
    }

    pub fn start_from(&mut self, name: &str) -> Result<(), LoadError> {
        self.base = saved_rules::load(name)?;
        Ok(())
    }

    fn settings(&self) -> Settings {
        let mut settings = self.base.1.settings().clone();
        for field in FIELDS {
            if let Some(text) = self.changes.get(field.key) {
                // `set` stores only text that parses, so the result can be ignored.
                _ = (field.set)(&mut settings, text);
            }
        }
        self.follow_four_of_a_kind(&mut settings);
        settings
    }

    /// When four of a kind is changed, five and six go on from it, unless they have values of their own.
    fn follow_four_of_a_kind(&self, settings: &mut Settings) {
        let base = self.base.1.settings();
        let todds = Settings::default();
        let four = settings.four_of_a_kind;
        if four == base.four_of_a_kind || four == Alike::Off {
            return;
        }
        for (key, extra, rule, usual) in [
            ("five_of_a_kind", 1, &mut settings.five_of_a_kind, todds.five_of_a_kind),
            ("six_of_a_kind", 2, &mut settings.six_of_a_kind, todds.six_of_a_kind),
        ] {
            let followed = *rule == usual || *rule == with_more_dice(base.four_of_a_kind, extra);
            if followed && !self.changes.contains_key(key) {
                *rule = with_more_dice(four, extra);
            }
        }
    }

    pub fn value(&self, field: &RuleField) -> RuleValue {
        (field.get)(&self.settings())
    }

    pub fn is_changed(&self, field: &RuleField) -> bool {
        self.value(field) != (field.get)(self.base.1.settings())
    }

    pub fn set(&mut self, field: &RuleField, text: &str) -> Result<(), ValueError> {
        let mut trial = Settings::default();
        (field.set)(&mut trial, text)?;
        // In a plain number, `+500` might be meant as 500 more. `parse_number` refuses it.
        if text.trim().starts_with('+') && !matches!((field.get)(&trial), RuleValue::Word(_)) {
            crate::text::parse_number(text)?;
        }
        self.changes.insert(field.key, text.into());
        Ok(())
    }

    /// The values before and after a house rule's own. A list has none.
    pub fn steps(&self, field: &RuleField) -> Option<[String; 2]> {
        let value = self.value(field);
        let choices = (field.choices)(&self.settings());
        let size = match field.key {
            "dice" | "dice_to_stay" | "bonus_growth" => 1,
            "target" | "lowest_score" => 500,
            _ => 50,
        };
        if !choices.is_empty() {
            return crate::app::Field::choice(value.to_string(), choices).steps;
        }
        let RuleValue::Number(number) = value else { return None };
        // At either end of its range a number stays as it is.
        let stepped = |step: i64| {
            let text = (number + step).to_string();
            let is_in_range = (field.set)(&mut Settings::default(), &text).is_ok();
            if is_in_range { text } else { number.to_string() }
        };
        Some([stepped(-size), stepped(size)])
    }

    /// The rules as they stand, or why they are not valid.
    pub fn rules(&self) -> Result<Rules, BadDraft> {
        Rules::new(self.settings()).map_err(BadDraft)
    }

    /// Saves the rules under a name. Unless `sure` is true, the only saved rules that this will overwrite
    /// are the ones that the draft started from.
    pub fn save(&self, name: &str, sure: bool) -> Result<(String, Rules), SaveError> {
        let rules = self.rules()?;
        let name = saved_rules::saved_name(name)?;
        if !sure && name != self.base.0 && saved_rules::is_saved(&name) {
            return Err(SaveError::Taken(name));
        }
        saved_rules::save(&name, &rules)?;
        Ok((name, rules))
    }
}

/// The usual worth of `extra` dice more than four alike: x2, x3, x4, or 1,000, 2,000, 3,000.
fn with_more_dice(four: Alike, extra: Points) -> Alike {
    match four {
        Alike::Off | Alike::Double => four,
        Alike::Times(times) => Alike::Times(times + extra),
        Alike::Fixed(points) => Alike::Fixed((points * (extra + 1)).min(MAX_POINTS)),
        Alike::Plus(points) => Alike::Plus((points * (extra + 1)).min(MAX_POINTS)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::house::fields::find;

    #[test]
    fn five_and_six_of_a_kind_follow_four_until_they_are_set() {
        let mut draft = RulesDraft::new("original", Rules::default());
        let mut set = |key, value| {
            draft.set(find(key).unwrap(), value).unwrap();
            ["five_of_a_kind", "six_of_a_kind"]
                .map(|key| draft.value(find(key).unwrap()).to_string())
        };
        assert_eq!(set("four_of_a_kind", "double"), ["double", "double"]);
        assert_eq!(set("four_of_a_kind", "x2"), ["x3", "x4"]);
        assert_eq!(set("four_of_a_kind", "off"), ["off", "x10"]);
        assert_eq!(set("six_of_a_kind", "5000"), ["off", "5000"]);
        assert_eq!(set("four_of_a_kind", "1000"), ["2000", "5000"]);
    }
}
