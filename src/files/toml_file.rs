//! Reading TOML that people typed. Keys may be in any case, and errors name the file and the line.

use std::error::Error;
use std::fs::File;
use std::ops::Range;
use std::path::Path;
use std::thread;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue, Deserializer, ValueDeserializer};

use super::{FileError, TypedValue, loose_toml, normal_key};
use crate::text::{self, clean, quote, shortened};

const MAX_BYTES: u64 = 64 << 10;
/// The most characters that are shown of the parser's message.
const MAX_MESSAGE: usize = 200;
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
    #[error("this file is over the limit of {} KiB", MAX_BYTES >> 10)]
    TooLarge,
    #[error("{}: {}{}", quote(line), shown(error), loose_toml::advice(line))]
    Syntax { line: String, error: toml::de::Error },
    #[error("{} is given twice", quote(.0))]
    GivenTwice(String),
    #[error("the comma in {} makes two numbers of it: write {}, or put a space after the comma", .0, .0.replace(',', ""))]
    Thousands(String),
    #[error("{} takes a plain value or a list of them", quote(.0))]
    NotPlain(String),
    #[error("{}", shown(.0))]
    Value(toml::de::Error),
}

/// A parser's message can quote the file, so it is cleaned and kept short.
fn shown(error: &toml::de::Error) -> String {
    shortened(&clean(error.message()), MAX_MESSAGE)
}

/// A parsed TOML file. Its keys are [normalised](normal_key), and its empty tables are dropped.
pub(crate) struct TomlFile<'a> {
    path: &'a Path,
    source: &'a str,
    table: DeTable<'a>,
}

impl TomlFile<'_> {
    /// Parses the file at `path`, and returns what `read` makes of it.
    pub fn open<T: Send>(
        path: &Path,
        spelling: Spelling,
        read: impl FnOnce(&TomlFile) -> Result<T, FileError> + Send,
    ) -> Result<T, FileError> {
        let bytes = File::open(path).and_then(|file| text::read_bounded(&file, MAX_BYTES));
        let bytes = bytes.map_err(FileError::at(path))?;
        let bytes = bytes.ok_or_else(|| FileError::new(path, TomlError::TooLarge))?;
        Self::parse(path, &bytes, spelling, read)
    }

    /// As [`Self::open`], for bytes that have been read already. `path` only names them in errors.
    pub fn parse<T: Send>(
        path: &Path,
        bytes: &[u8],
        spelling: Spelling,
        read: impl FnOnce(&TomlFile) -> Result<T, FileError> + Send,
    ) -> Result<T, FileError> {
        let text =
            text::decode(bytes).map_err(|error| FileError::at_line(path, error.line, error))?;
        let parse = || {
            let source = strict_source(&text, spelling);
            let mut file = TomlFile { path, source: &source, table: DeTable::new() };
            let table = DeTable::parse(&source).map_err(|error| file.syntax_error(error))?;
            file.table = file.normalised(table.into_inner())?;
            read(&file)
        };
        thread::scope(|scope| {
            let roomy = thread::Builder::new().stack_size(STACK_BYTES);
            let parser = roomy.spawn_scoped(scope, parse).map_err(FileError::at(path))?;
            parser.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

impl<'a> TomlFile<'a> {
    /// The whole file as a `T`.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        let whole = Spanned::new(0..self.source.len(), self.table.clone());
        T::deserialize(Deserializer::from(whole)).map_err(|error| {
            FileError::at_line(
                self.path,
                self.line_at(error.span().unwrap_or(0..0)),
                TomlError::Value(error),
            )
        })
    }

    /// The top-level keys, in the order of the file.
    pub fn keys(&self) -> impl Iterator<Item = &Spanned<DeString<'a>>> {
        self.table.keys().sorted_by_key(|key| key.span().start)
    }

    /// The value of one of [`Self::keys`].
    pub fn value(&self, key: &Spanned<DeString<'a>>) -> Result<TypedValue, FileError> {
        TypedValue::deserialize(ValueDeserializer::from(self.table[key].clone()))
            .map_err(|_| self.error_at(key, TomlError::NotPlain(key.get_ref().to_string())))
    }

    /// An error that points to the line from which `item` was read.
    pub fn error_at<T>(
        &self,
        item: &Spanned<T>,
        cause: impl Error + Send + Sync + 'static,
    ) -> FileError {
        FileError::at_line(self.path, self.line_at(item.span()), cause)
    }

    fn line_at(&self, span: Range<usize>) -> usize {
        self.source.bytes().take(span.start).filter(|byte| *byte == b'\n').count() + 1
    }

    fn syntax_error(&self, error: toml::de::Error) -> FileError {
        let number = self.line_at(error.span().unwrap_or(0..0));
        let line = self.source.lines().nth(number - 1).unwrap_or_default().trim().into();
        FileError::at_line(self.path, number, TomlError::Syntax { line, error })
    }

    /// Refuses `[0, 1,500]`, in which TOML sees three numbers and its writer saw two.
    fn check_commas(&self, items: &[Spanned<DeValue>]) -> Result<(), FileError> {
        for (item, next) in items.iter().tuple_windows() {
            let both = &self.source[item.span().start..next.span().end];
            if loose_toml::is_in_thousands(both) {
                return Err(self.error_at(item, TomlError::Thousands(both.into())));
            }
        }
        Ok(())
    }

    fn normalised(&self, table: DeTable<'a>) -> Result<DeTable<'a>, FileError> {
        let mut normalised = DeTable::new();
        for (key, mut value) in table.into_iter().sorted_by_key(|(key, _)| key.span().start) {
            match value.get_mut() {
                DeValue::Table(inner) if inner.is_empty() => continue,
                DeValue::Table(inner) => *inner = self.normalised(std::mem::take(inner))?,
                DeValue::Array(items) => {
                    self.check_commas(items)?;
                    for item in items.iter_mut() {
                        keep_spelling(item.get_mut());
                    }
                }
                scalar => keep_spelling(scalar),
            }
            let normal = normal_key(key.get_ref());
            if normalised.insert(Spanned::new(key.span(), normal.clone().into()), value).is_some() {
                return Err(self.error_at(&key, TomlError::GivenTwice(normal)));
            }
        }
        Ok(normalised)
    }
}

/// A file's text as the parser needs it, with the same lines.
fn strict_source(text: &str, spelling: Spelling) -> String {
    // Old Macs end lines with a bare CR, and text pasted from a web page has no-break spaces.
    let source = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    match spelling {
        Spelling::Loose if DeTable::parse(&source).is_err() => {
            source.split('\n').map(loose_toml::to_strict_toml).join("\n")
        }
        _ => source,
    }
}

/// Turns a decimal number into its text. As numbers, `+100` would lose its plus, and `10.000` would be 10.
fn keep_spelling(value: &mut DeValue) {
    let text = match value {
        DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
        DeValue::Float(number) => number.as_str(),
        _ => return,
    };
    *value = DeValue::String(text.to_owned().into());
}
