//! Reading TOML that people typed. Keys may be in any case, and errors name the file and the line.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::thread;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{FileError, loose_toml};
use crate::text::{self, clean, fit, quote};

const MAX_BYTES: u64 = 64 << 10;
/// The stack size of the parsing thread. The parser limits nested tables and dotted keys separately, so a
/// small file can nest 6,400 deep, which overflows an ordinary stack. Only the pages that are touched cost
/// memory.
const STACK_BYTES: usize = 64 << 20;

/// Whether to accept lines that are not valid TOML but whose meaning is clear.
#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    Strict,
    /// Accepts them. Unsuitable for a file with lists of words, where `Ann, Bo` might be one item or two.
    Loose,
}

#[derive(Debug, thiserror::Error)]
enum TomlError {
    #[error("this file is over the limit of 64 KiB")]
    TooLarge,
    #[error("{}: {}{}", quote(line), shown(error), loose_toml::advice(line))]
    Syntax { line: String, error: toml::de::Error },
    #[error("{} is given twice", quote(.0))]
    GivenTwice(String),
    #[error("{}", shown(.0))]
    Value(toml::de::Error),
}

/// A parser's message can quote the file, so it is cleaned and kept short.
fn shown(error: &toml::de::Error) -> String {
    fit(&clean(error.message()), 200)
}

/// The text of a TOML file.
pub(crate) struct TomlFile<'a> {
    path: &'a Path,
    source: String,
    spelling: Spelling,
}

impl<'a> TomlFile<'a> {
    pub fn open(path: &'a Path, spelling: Spelling) -> Result<Self, FileError> {
        let read = File::open(path).and_then(|file| text::read_bounded(&file, MAX_BYTES));
        let bytes = read.map_err(FileError::at(path))?;
        Self::new(path, &bytes.ok_or_else(|| FileError::new(path, TomlError::TooLarge))?, spelling)
    }

    /// From bytes that have been read already. `path` only names them in errors.
    pub fn new(path: &'a Path, bytes: &[u8], spelling: Spelling) -> Result<Self, FileError> {
        let source =
            text::decode(bytes).map_err(|error| FileError::at_line(path, error.line, error))?;
        // Old Macs end lines with a bare CR, and text pasted from a web page has no-break spaces.
        let source =
            source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { path, source: source.replace('\u{a0}', " "), spelling })
    }

    /// Reads the file as a `T`, with each key in its [normal](normal_key) spelling.
    pub fn read<T: DeserializeOwned + Send>(&mut self) -> Result<T, FileError> {
        let path = self.path;
        thread::scope(|scope| {
            let roomy = thread::Builder::new().stack_size(STACK_BYTES);
            let parser = roomy.spawn_scoped(scope, || self.parse()).map_err(FileError::at(path))?;
            parser.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// An error that points to the line from which `item` was read.
    pub fn error_at<T>(
        &self,
        item: &Spanned<T>,
        cause: impl Into<Box<dyn Error + Send + Sync>>,
    ) -> FileError {
        FileError::at_line(self.path, self.line_at(item.span().start), cause)
    }

    /// The source text from which `item` was read.
    pub fn text_of<T>(&self, item: &Spanned<T>) -> &str {
        self.source.get(item.span()).unwrap_or_default()
    }

    fn line_at(&self, offset: usize) -> usize {
        self.source.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
    }

    fn parse<T: DeserializeOwned>(&mut self) -> Result<T, FileError> {
        if matches!(self.spelling, Spelling::Loose) && DeTable::parse(&self.source).is_err() {
            self.source = self.source.split('\n').map(loose_toml::tightened).join("\n");
        }
        let line_of =
            |error: &toml::de::Error| self.line_at(error.span().map_or(0, |span| span.start));
        let mut table = DeTable::parse(&self.source).map_err(|error| {
            let number = line_of(&error);
            let line = self.source.lines().nth(number - 1).unwrap_or_default().trim().into();
            FileError::at_line(self.path, number, TomlError::Syntax { line, error })
        })?;
        self.normalise_keys(table.get_mut())?;
        T::deserialize(Deserializer::from(table)).map_err(|error| {
            FileError::at_line(self.path, line_of(&error), TomlError::Value(error))
        })
    }

    /// Normalises the spelling of every key, and drops empty tables.
    fn normalise_keys(&self, table: &mut DeTable) -> Result<(), FileError> {
        for (key, mut value) in
            std::mem::take(table).into_iter().sorted_by_key(|(key, _)| key.span().start)
        {
            match value.get_mut() {
                DeValue::Table(inner) if inner.is_empty() => continue,
                DeValue::Table(inner) => self.normalise_keys(inner)?,
                _ => {}
            }
            let normal = normal_key(key.get_ref());
            if table.insert(Spanned::new(key.span(), normal.clone().into()), value).is_some() {
                return Err(self.error_at(&key, TomlError::GivenTwice(normal)));
            }
        }
        Ok(())
    }
}

/// Normalises a key to lower case with underscores. People write keys in any case, with `-`, `_` or spaces.
pub(crate) fn normal_key(key: &str) -> String {
    key.split_whitespace().join("_").to_lowercase().replace('-', "_")
}
