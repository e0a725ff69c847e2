//! TOML that people typed, flattened to keys and text, with the line of each.

use std::fs::File;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::FileError;
use crate::text::{self, clean, fit, quote};

const MAX_BYTES: u64 = 64 << 10;
const MAX_NESTING: usize = 8;
/// The straight quotes, and then the curly ones.
const QUOTES: [char; 6] = ['"', '\'', '\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}'];

/// One `key = value`.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// In lower case with underscores, after its table's name and a dot if it is in one.
    pub key: String,
    /// The value as text, or each item of a list.
    pub items: Vec<String>,
    pub line: usize,
}

impl Entry {
    pub fn text(&self) -> String {
        self.items.join(" ")
    }
}

/// Whether lines that are not TOML, but have one meaning, are taken.
#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    Strict,
    /// Not for a file with lists of words, where `Ann, Bo` might be one or two.
    Loose,
}

pub(crate) struct TomlFile {
    name: String,
    /// In the order of the file.
    pub entries: Vec<Entry>,
}

impl TomlFile {
    pub fn open(path: &Path, spelling: Spelling) -> Result<Self, String> {
        let read = File::open(path).and_then(|file| text::read_bounded(&file, MAX_BYTES));
        let bytes = read.map_err(FileError::at(path))?;
        Self::parse(
            &text::path(path),
            &bytes.ok_or_else(|| FileError::new(path, "this file is over the limit of 64 KiB"))?,
            spelling,
        )
    }

    pub fn parse(name: &str, bytes: &[u8], spelling: Spelling) -> Result<Self, String> {
        let mut file = Self { name: name.to_owned(), entries: Vec::new() };
        let source = text::decode(bytes).map_err(|(line, reason)| file.fault(line, &reason))?;
        // Old Macs end lines with a bare CR, and text pasted from a web page has no-break spaces.
        let source = source
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\u{a0}', " ");
        if let Some(line) = too_deep(&source) {
            return Err(file.fault(line, "this is nested too deeply"));
        }
        let source = match spelling {
            Spelling::Loose if DeTable::parse(&source).is_err() => {
                source.split('\n').map(tightened).collect::<Vec<_>>().join("\n")
            }
            _ => source,
        };
        let line_at =
            |offset: usize| source.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
        let table = DeTable::parse(&source).map_err(|error| {
            let line = line_at(error.span().map_or(0, |span| span.start));
            let content = source.lines().nth(line - 1).unwrap_or_default().trim();
            file.fault(
                line,
                &format!(
                    "{}: {}{}",
                    quote(content),
                    fit(&clean(error.message()), 100),
                    advice(content)
                ),
            )
        })?;
        file.flatten("", table.get_ref(), &line_at)?;
        file.entries.sort_by_key(|entry| entry.line);
        let mut seen = std::collections::HashSet::new();
        match file.entries.iter().find(|entry| !seen.insert(&entry.key)) {
            Some(twice) => {
                Err(file.fault(twice.line, &format!("{} is given twice", quote(&twice.key))))
            }
            None => Ok(file),
        }
    }

    /// A message that names the file and a line.
    pub fn fault(&self, line: usize, reason: &str) -> String {
        format!("{}: line {line}: {reason}", self.name)
    }

    fn flatten(
        &mut self,
        prefix: &str,
        table: &DeTable,
        line_at: &impl Fn(usize) -> usize,
    ) -> Result<(), String> {
        for (key, value) in table {
            let (line, key) =
                (line_at(key.span().start), format!("{prefix}{}", normal_key(key.get_ref())));
            let items = match value.get_ref() {
                DeValue::Table(inner) if prefix.is_empty() => {
                    self.flatten(&format!("{key}."), inner, line_at)?;
                    continue;
                }
                DeValue::Array(items) => items.iter().map(|item| scalar(item.get_ref())).collect(),
                other => scalar(other).map(|item| vec![item]),
            };
            let items = items.ok_or_else(|| {
                self.fault(line, &format!("{} takes a plain value or a list of them", quote(&key)))
            })?;
            self.entries.push(Entry { key, items, line });
        }
        Ok(())
    }
}

/// The one spelling of a key that people write in any case, with `-`, `_` or spaces.
pub(crate) fn normal_key(key: &str) -> String {
    key.split_whitespace().collect::<Vec<_>>().join("_").to_lowercase().replace('-', "_")
}

fn scalar(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Boolean(switch) => Some(switch.to_string()),
        // The plus is kept, since `four_of_a_kind = +100` is not `four_of_a_kind = 100`.
        DeValue::Integer(number) if number.as_str().starts_with('+') => {
            Some(number.as_str().to_owned())
        }
        DeValue::Integer(number) => Some(
            i128::from_str_radix(number.as_str(), number.radix())
                .map_or(number.as_str().to_owned(), |n| n.to_string()),
        ),
        DeValue::Float(number) => Some(number.as_str().to_owned()),
        _ => None,
    }
}

/// A line such as `three pairs: 1,500` as TOML. Any other is left as it is.
fn tightened(line: &str) -> String {
    let is_key = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || " \t_-".contains(c));
    let Some((key, value)) = line.split_once(['=', ':']).filter(|(key, _)| is_key(key)) else {
        return line.into();
    };
    let (key, value) = (normal_key(key), value.trim());
    let is_comment = |rest: &str| rest.trim().is_empty() || rest.trim().starts_with('#');
    let quoted = value.strip_prefix(QUOTES).and_then(|rest| {
        let mut ends = rest.match_indices(QUOTES);
        ends.find(|(at, quote)| is_comment(&rest[at + quote.len()..])).map(|(at, _)| &rest[..at])
    });
    let (as_typed, bare) =
        (format!("{key} = {value}"), value.split('#').next().unwrap_or_default().trim());
    match quoted {
        _ if DeTable::parse(&as_typed).is_ok() => as_typed,
        None if bare.is_empty() || bare.starts_with(QUOTES) || bare.contains(['[', '{']) => {
            as_typed.replace(&QUOTES[2..], "\"")
        }
        // JSON's strings are TOML's too.
        text => format!("{key} = {}", serde_json::Value::from(text.unwrap_or(bare))),
    }
}

/// How to mend the commonest slips, which TOML's own message does not say.
fn advice(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if line.contains(&QUOTES[2..]) {
        "; use straight quotes"
    } else if value.starts_with(|c: char| c.is_alphanumeric()) {
        "; put the value in quotes"
    } else {
        ""
    }
}

/// The first line at which brackets or dotted keys nest so deeply that parsing could overflow the
/// stack. The parser's own limits on the two multiply.
fn too_deep(source: &str) -> Option<usize> {
    let (mut depth, mut dots, mut line) = (0usize, 0, 1);
    let mut rest = source;
    while let Some(c) = rest.chars().next() {
        let mut taken = c.len_utf8();
        match c {
            '#' => taken = rest.find('\n').unwrap_or(rest.len()),
            '"' | '\'' => taken = string_length(rest),
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            '.' => dots += 1,
            '=' | ',' | '\n' => dots = 0,
            _ => {}
        }
        if depth.max(dots) > MAX_NESTING {
            return Some(line);
        }
        line += rest[..taken].matches('\n').count();
        rest = &rest[taken..];
    }
    None
}

/// The bytes in the TOML string that begins `text`. One left open ends with its line.
fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let fence = if bytes.starts_with(&[bytes[0]; 3]) { 3 } else { 1 };
    let mut at = fence;
    while at < bytes.len() && !(fence == 1 && bytes[at] == b'\n') {
        if bytes[at..].starts_with(&bytes[..fence]) {
            let extra = if fence == 3 {
                bytes[at + 3..].iter().take(2).take_while(|b| **b == bytes[0]).count()
            } else {
                0
            };
            return at + fence + extra;
        }
        let escape = bytes[0] == b'"'
            && bytes[at] == b'\\'
            && matches!(bytes.get(at + 1), Some(b'"' | b'\\'));
        at += if escape { 2 } else { 1 };
    }
    at
}
