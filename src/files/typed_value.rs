//! A TOML value as people type it: `5000` and `"5,000"`, or `true` and `"on"`, mean the same.

use std::fmt::Display;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "this takes a plain value or a list of them")]
pub(crate) enum TypedValue {
    One(Scalar),
    List(Vec<Scalar>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub(crate) enum Scalar {
    Text(String),
    Switch(bool),
    /// One written in hex, octal or binary. Other numbers arrive as text.
    Whole(i64),
}

impl TypedValue {
    /// Each item as text. A single value is a list of one.
    pub fn items(&self) -> Vec<String> {
        let scalars = match self {
            Self::One(scalar) => std::slice::from_ref(scalar),
            Self::List(scalars) => scalars,
        };
        let text = |scalar: &Scalar| match scalar {
            Scalar::Text(text) => text.clone(),
            Scalar::Switch(switch) => switch.to_string(),
            Scalar::Whole(number) => number.to_string(),
        };
        scalars.iter().map(text).collect()
    }

    /// The value as text, with spaces between the items of a list.
    pub fn text(&self) -> String {
        self.items().join(" ")
    }

    /// For `deserialize_with`: reads an optional field with a parser of text.
    pub fn parse<'de, D: Deserializer<'de>, T, E: Display>(
        deserializer: D,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, D::Error> {
        parse(&Self::deserialize(deserializer)?.text()).map(Some).map_err(D::Error::custom)
    }
}
