//! Measuring, cutting and wrapping text in a terminal's cells.

use itertools::Itertools;
use ratatui::buffer::CellWidth;
use textwrap::WordSeparator;
use textwrap::core::{Fragment, Word};
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_segmentation::UnicodeSegmentation;

/// Text that is cut to this many cells or fewer has no room for a mark.
const MOST_UNMARKED: usize = 3;
/// The most cells for each end of a name whose middle is left out.
const NAME_END: usize = 3;

/// The cells that the text takes.
pub(crate) fn width(text: &str) -> usize {
    if is_narrow(text) { text.chars().count() } else { text.graphemes(true).map(cells_of).sum() }
}

/// Whether every character is known to take one cell: ASCII, or the symbols that the table is drawn with.
fn is_narrow(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '\0'..='\x7f' | '·' | '•' | '\u{2500}'..='\u{25fc}'))
}

/// A grapheme's width as ratatui counts it, since ratatui places the cursor.
fn cells_of(grapheme: &str) -> usize {
    if grapheme.is_ascii() { grapheme.len() } else { grapheme.cell_width().into() }
}

/// The text cut to `cells`, ending in `..` if any was lost.
pub(crate) fn fit(text: &str, cells: usize) -> String {
    if width(text) <= cells {
        return text.to_owned();
    }
    let mark = if cells > MOST_UNMARKED { ".." } else { "" };
    let mut used = mark.len();
    let kept = text.graphemes(true).take_while(|g| {
        used += cells_of(g);
        used <= cells
    });
    kept.chain([mark]).collect()
}

/// Names cut to `cells`, so that no two are alike. Those that begin alike keep their ends, or else are numbered.
pub(crate) fn distinct(names: &[&str], cells: usize) -> Vec<String> {
    let with_end = |name: &str| {
        let reversed: String = name.graphemes(true).rev().collect();
        let end: String = fit(&reversed, NAME_END.min(cells / 2)).graphemes(true).rev().collect();
        let start = fit(name, NAME_END.min(cells.saturating_sub(width(&end) + 1)));
        if width(name) <= cells { name.to_owned() } else { format!("{start}.{end}") }
    };
    let mut headings: Vec<String> = names.iter().map(|name| fit(name, cells)).collect();
    for at in repeated(&headings) {
        headings[at] = with_end(names[at]);
    }
    for at in repeated(&headings) {
        let number = (at + 1).to_string();
        headings[at] = fit(names[at], cells.saturating_sub(number.len())) + &number;
    }
    headings
}

/// The indices of the texts that stand more than once in a list.
fn repeated(texts: &[String]) -> Vec<usize> {
    texts.iter().positions(|text| texts.iter().filter(|other| *other == text).count() > 1).collect()
}

/// Breaks a paragraph into lines of at most `cells`. Later lines keep the first one's indent,
/// or hang under the text of a list item.
pub(crate) fn wrap(text: &str, cells: usize) -> Vec<String> {
    if width(text) <= cells {
        return vec![text.to_owned()];
    }
    let body = text.trim_start_matches(' ');
    let widest_margin = cells / 4;
    let indent = (text.len() - body.len()).min(widest_margin);
    let bullet = if body.starts_with("- ") { "- ".len() } else { 0 };
    let hang = (indent + bullet).min(widest_margin);
    let words = WordSeparator::AsciiSpace.find_words(body);
    let pieces: Vec<Piece> = words.flat_map(|word| Piece::of(word, cells - hang)).collect();
    let rows = wrap_first_fit(&pieces, &[(cells - indent) as f64, (cells - hang) as f64]);
    let margins = [indent].into_iter().chain(std::iter::repeat(hang));
    let line = |(row, margin): (&[Piece], usize)| {
        let text: String = row.iter().flat_map(|piece| [piece.text, piece.space]).collect();
        " ".repeat(margin) + text.trim_end_matches(' ')
    };
    rows.into_iter().zip(margins).map(line).collect()
}

/// A word, or a part of one that is too long for a line. Textwrap's own words add up the widths of single
/// characters, which is too little for an emoji such as a red heart.
#[derive(Debug)]
struct Piece<'a> {
    text: &'a str,
    space: &'a str,
}

impl<'a> Piece<'a> {
    /// A word in pieces of at most `cells`.
    fn of(word: Word<'a>, cells: usize) -> Vec<Self> {
        let mut pieces = Vec::new();
        let mut start = 0;
        let mut used = 0;
        for (at, grapheme) in word.word.grapheme_indices(true) {
            if used + cells_of(grapheme) > cells && at > start {
                pieces.push(Self { text: &word.word[start..at], space: "" });
                start = at;
                used = 0;
            }
            used += cells_of(grapheme);
        }
        pieces.push(Self { text: &word.word[start..], space: word.whitespace });
        pieces
    }
}

impl Fragment for Piece<'_> {
    fn width(&self) -> f64 {
        width(self.text) as f64
    }

    fn whitespace_width(&self) -> f64 {
        self.space.len() as f64
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use ratatui::{buffer::Buffer, layout::Rect, style::Style};

    use super::*;

    #[test]
    fn cutting_and_wrapping_count_cells() {
        assert_eq!(fit("桃子桃子", 7), "桃子..");
        let drawn = Buffer::empty(Rect::new(0, 0, 9, 1)).set_stringn(0, 0, "ｶﾞﾊﾟ", 9, Style::new());
        assert_eq!(width("ｶﾞﾊﾟ"), usize::from(drawn.0));
        assert!(('\0'..='\u{3000}').map(String::from).all(|c| !is_narrow(&c) || cells_of(&c) == 1));
        assert_eq!(wrap("- one two three", 9), ["- one two", "  three"]);
        assert_eq!(wrap("桃子桃子桃", 4), ["桃子", "桃子", "桃"]);
        assert_eq!(wrap("❤️❤️❤️ so near", 8), ["❤️❤️❤️", "so near"]);
        assert_eq!(wrap("❤️❤️❤️", 5), ["❤️❤️", "❤️"]);
    }
}
