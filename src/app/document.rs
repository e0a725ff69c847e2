//! Text with a structure, which each front end sets out in its own way.

use super::cells::width;
use crate::rules::{Dice, Seat};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Document(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Heading(String),
    Paragraph(String),
    /// One item of a list.
    Item(String),
    /// A line that is set in under the part before it.
    Detail(String),
    /// Labels, each with its text beside it.
    Terms(Vec<(String, String)>),
    /// Rows of a label and then figures. `in_words` is for the line mode and for a narrow window.
    Table {
        rows: Vec<Vec<String>>,
        in_words: Vec<Part>,
    },
    /// `in_words` is for wherever a chart cannot be drawn.
    Chart {
        chart: Chart,
        in_words: Vec<Part>,
    },
    /// Sentences, with a grade beside them in large letters.
    Graded {
        sentences: Vec<String>,
        grade: Option<&'static str>,
    },
    Comparison(Comparison),
    /// A blank line, where there is a screen to show one.
    Gap,
}

/// Lines over time, such as the seats' fortunes over a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chart {
    pub title: String,
    /// What time is counted in, such as "round", and that number for each point from left to right.
    pub step_name: &'static str,
    pub steps: Vec<u64>,
    /// Labels for evenly spaced heights, from the bottom to the top.
    pub scale: Vec<String>,
    /// The points that follow a reset.
    pub resets: Vec<usize>,
    pub lines: Vec<ChartLine>,
    /// Marks on the first line.
    pub marks: Vec<ChartMark>,
}

/// A mistake, or a move that was well played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ChartMark {
    pub point: usize,
    pub is_good: bool,
    pub is_chosen: bool,
}

/// Two moves in one position, to be drawn as dice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub heading: String,
    /// The dice that were put aside before the throw, the throw, and how many dice are yet to be thrown.
    pub held: Dice,
    pub throw: Dice,
    pub unthrown: usize,
    pub moves: [ComparedMove; 2],
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ComparedMove {
    /// Which move it is, in a word, and the chance of winning after it.
    pub label: &'static str,
    pub chance: String,
    pub keep: Dice,
    /// What it does, in a few words.
    pub caption: String,
    pub is_better: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChartLine {
    /// The seat whose colour it has.
    pub seat: Seat,
    pub name: String,
    /// Its value at the last point, in words.
    pub now: String,
    /// Its height at each point, from 0 to 1. `None` before the seat joined.
    pub heights: Vec<Option<f32>>,
}

impl ComparedMove {
    /// "Better 52%: keep one, roll five".
    pub fn in_one_line(&self) -> String {
        format!("{} {}: {}", self.label, self.chance, self.caption)
    }
}

/// The cells between two columns, and before a part that is set in.
pub(crate) const GUTTER: usize = 2;

/// The widest cell in each column of a table.
pub(crate) fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest =
        |at| rows.iter().filter_map(|row| row.get(at)).map(|cell: &String| width(cell)).max();
    (0..columns).filter_map(widest).collect()
}

impl Document {
    pub fn push(&mut self, part: Part) {
        self.0.push(part);
    }

    /// Adds a heading and its parts, unless there are none.
    pub fn section(&mut self, heading: &str, parts: impl IntoIterator<Item = Part>) {
        let mut parts = parts.into_iter().peekable();
        if parts.peek().is_some() {
            self.push(Part::Heading(heading.into()));
        }
        self.0.extend(parts);
    }

    /// As lines to be read aloud, with no table and no chart.
    pub fn spoken(&self) -> Vec<String> {
        lines(&self.0, false)
    }

    /// As lines to be printed, with its tables.
    pub fn printed(&self) -> Vec<String> {
        lines(&self.0, true)
    }
}

impl Extend<Part> for Document {
    fn extend<T: IntoIterator<Item = Part>>(&mut self, parts: T) {
        self.0.extend(parts);
    }
}

impl FromIterator<Part> for Document {
    fn from_iter<T: IntoIterator<Item = Part>>(parts: T) -> Self {
        Self(parts.into_iter().collect())
    }
}

fn lines(parts: &[Part], has_tables: bool) -> Vec<String> {
    let pad = |text: &str, cells: usize| " ".repeat(cells - width(text));
    let mut said = Vec::new();
    for part in parts {
        match part {
            Part::Heading(text) if said.is_empty() => said.push(text.clone()),
            Part::Heading(text) => said.extend([String::new(), text.clone()]),
            Part::Paragraph(text) => said.push(text.clone()),
            Part::Item(text) => said.push(format!("- {text}")),
            Part::Detail(text) => said.push(format!("  {text}")),
            Part::Terms(terms) => {
                let cells = terms.iter().map(|term| width(&term.0)).max().unwrap_or(0) + GUTTER;
                for (label, text) in terms {
                    said.push(format!("  {label}{}{text}", pad(label, cells)));
                }
            }
            Part::Table { rows, .. } if has_tables => {
                let widths = column_widths(rows);
                let cell = |(at, text): (usize, &String)| match at {
                    0 => format!("  {text}{}", pad(text, widths[0])),
                    _ => pad(text, widths[at] + GUTTER) + text,
                };
                said.extend(rows.iter().map(|row| row.iter().enumerate().map(cell).collect()));
            }
            Part::Table { in_words, .. } | Part::Chart { in_words, .. } => {
                let has_heading =
                    !said.is_empty() && matches!(in_words[..], [Part::Heading(_), ..]);
                if has_heading {
                    said.push(String::new());
                }
                said.extend(lines(in_words, has_tables));
            }
            Part::Graded { sentences, .. } => said.extend(sentences.iter().cloned()),
            Part::Comparison(Comparison { heading, moves, reason, .. }) => {
                said.push(heading.clone());
                said.extend(moves.iter().map(ComparedMove::in_one_line));
                said.push(reason.clone());
            }
            Part::Gap => {}
        }
    }
    said
}
