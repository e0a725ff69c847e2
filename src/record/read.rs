//! Reading a record, as the program writes it or as people type it.

use super::game_record::{Assist, Record, Unfinished};
use super::{Daily, Header, Occupant};
use crate::gods::Verdict;
use crate::house::fields;
use crate::rules::{Dice, MAX_SEATS, Move, Refusal, Rules, Score, Seat, SeatSet, Settings};
use crate::table::{Seed, Step};
use crate::text::{self, clean, parse_positive, parse_score, parse_switch, quote, suggestion};

const MAX_LINE: usize = 4 << 10;
const HEADER_WORDS: [&str; 14] = [
    "farkle", "rule", "player", "bot", "first", "scores", "in", "gods", "dice", "hash", "date",
    "given", "daily", "guests",
];
const MOVE_WORDS: [&str; 13] = [
    "roll", "stay", "keep", "steal", "pass", "carry", "write", "correct", "pray", "forfeit",
    "undo", "hint", "tutor",
];

/// A line that cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct BadRecord {
    line: usize,
    reason: String,
}

impl BadRecord {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl Record {
    /// Reads a record's bytes, in UTF-8 or in UTF-16 with a byte order mark, and plays it through.
    pub fn parse(bytes: &[u8]) -> Result<Self, BadRecord> {
        let text = text::decode(bytes).map_err(|(line, reason)| BadRecord { line, reason })?;
        let mut reader = Reader::default();
        let mut last = 1;
        for (line, content) in (1..).zip(text::lines(&text)) {
            last = line;
            reader.line(
                line,
                content.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']),
            )?;
        }
        reader.finish(last)
    }
}

#[derive(Default)]
struct Reader {
    versioned: bool,
    settings: Settings,
    seats: Vec<Occupant>,
    scores: Option<Vec<Score>>,
    marked_in: Option<Vec<bool>>,
    first: Seat,
    gods: bool,
    manual: bool,
    seed: Option<Seed>,
    hash: Option<String>,
    guests: Option<SeatSet>,
    date: Option<String>,
    given: usize,
    daily: Option<Daily>,
    ended: Option<String>,
    /// Where each rule and header word stood, to place a fault found when the header is complete.
    places: Vec<(&'static str, usize)>,
    record: Option<Record>,
}

impl Reader {
    fn line(&mut self, line: usize, content: &str) -> Result<(), BadRecord> {
        let at = |reason: String| BadRecord { line, reason };
        if content.len() > MAX_LINE {
            return Err(at("a line holds at most 4 KiB, and this one is longer".into()));
        }
        let (word, rest) = first_word(content);
        if word.is_empty() || word.starts_with('#') {
            return Ok(());
        }
        let known = || MOVE_WORDS.into_iter().chain(HEADER_WORDS).chain(["seed", "ended"]);
        match known().find(|known| known.eq_ignore_ascii_case(word)) {
            Some("farkle") if !self.versioned => self.version(rest).map_err(at),
            _ if !self.versioned => {
                Err(at("this is not a Farkle record: one begins with `farkle 1`".into()))
            }
            None => Err(at(format!(
                "{} is no word of a record{}",
                quote(word),
                suggestion(word, known())
            ))),
            Some("seed") if self.seed.is_some() => Err(at("the seed is given twice".into())),
            Some("seed") => {
                rest.parse().map(|seed| self.seed = Some(seed)).map_err(|bad| at(format!("{bad}")))
            }
            Some("ended") if self.ended.is_some() => Err(at("`ended` is given twice".into())),
            Some("ended") => {
                text::parse_date(first_word(rest).0).map_err(at)?;
                self.ended = Some(text::fit(&clean(rest), 40));
                Ok(())
            }
            Some(word) if MOVE_WORDS.contains(&word) => {
                let record = match self.record {
                    Some(ref mut record) => record,
                    None => {
                        let record = self.begin(line)?;
                        self.record.insert(record)
                    }
                };
                play(record, line, word, rest).map_err(at)
            }
            Some(word) if self.record.is_some() => {
                Err(at(format!("`{word}` belongs before the first move")))
            }
            Some(word) => self.header(line, word, rest).map_err(at),
        }
    }

    fn version(&mut self, version: &str) -> Result<(), String> {
        self.versioned = true;
        match parse_positive(version) {
            Ok(1) => Ok(()),
            Ok(later @ 2..) => {
                Err(format!("this record is in format {later}, which needs a newer farkle"))
            }
            _ => Err("the first line must be `farkle 1`".into()),
        }
    }

    fn header(&mut self, line: usize, mut word: &'static str, rest: &str) -> Result<(), String> {
        let items = || rest.split_whitespace().map(|item| item.trim_end_matches(','));
        match word {
            "rule" => {
                let (key, value) = first_word(rest);
                let field = fields::find(key)?;
                word = field.key;
                (field.set)(&mut self.settings, value)
                    .map_err(|reason| format!("rule {word}: {reason}"))?;
            }
            "player" | "bot" if self.seats.len() == MAX_SEATS => {
                return Err(Refusal::SeatSet(MAX_SEATS + 1).to_string());
            }
            "player" => self.seats.push(Occupant::person(text::stored_name(rest)?)),
            "bot" => {
                let (kind, name) = first_word(rest);
                let name = text::stored_name(name)
                    .map_err(|reason| format!("a bot has a kind and a name; {reason}"))?;
                self.seats.push(Occupant {
                    name,
                    bot: Some(text::stored_name(kind)?.to_ascii_lowercase()),
                });
            }
            "scores" => self.scores = Some(items().map(parse_score).collect::<Result<_, _>>()?),
            "in" => {
                self.marked_in = Some(
                    rest.replace(',', " ")
                        .split_whitespace()
                        .map(parse_switch)
                        .collect::<Result<_, _>>()?,
                )
            }
            "first" => self.first = seat_number(rest)?,
            "guests" if rest.eq_ignore_ascii_case("none") => self.guests = Some(SeatSet::NONE),
            "guests" => self.guests = Some(items().map(seat_number).collect::<Result<_, _>>()?),
            "gods" => self.gods = parse_switch(rest)?,
            // Told apart from the rule called `dice`.
            "dice" if rest.eq_ignore_ascii_case("manual") => {
                (word, self.manual) = ("dice manual", true)
            }
            "dice" => return Err("the only `dice` line is `dice manual`".into()),
            "hash" if rest.len() == 64 && rest.bytes().all(|b| b.is_ascii_hexdigit()) => {
                self.hash = Some(rest.to_ascii_lowercase());
            }
            "hash" => return Err("a hash is 64 hex digits".into()),
            "date" => self.date = Some(text::fit(&clean(rest), 40)),
            "given" => self.given = usize::try_from(parse_positive(rest)?).unwrap_or(usize::MAX),
            "daily" => {
                let (date, more) = first_word(rest);
                if !more.is_empty() && !more.eq_ignore_ascii_case("again") {
                    return Err("only `again` may follow a daily game's date".into());
                }
                self.daily = Some(Daily { date: text::parse_date(date)?, again: !more.is_empty() });
            }
            _ => return Err("a record has one `farkle` line".into()),
        }
        if !matches!(word, "player" | "bot") && self.place(&[word]).is_some() {
            return Err(format!("`{word}` is given twice"));
        }
        self.places.push((word, line));
        Ok(())
    }

    fn place(&self, words: &[&str]) -> Option<usize> {
        words
            .iter()
            .find_map(|word| self.places.iter().find(|place| place.0 == *word))
            .map(|place| place.1)
    }

    /// Checks the header as a whole, when `line` ends it.
    fn begin(&mut self, line: usize) -> Result<Record, BadRecord> {
        let rules = Rules::new(self.settings.clone()).map_err(|bad| BadRecord {
            line: self.place(&bad.keys).unwrap_or(line),
            reason: bad.to_string(),
        })?;
        let seats = self.seats.len();
        let suspects: &[&str] = match (&self.scores, &self.marked_in) {
            _ if self.gods && self.manual => &["gods"],
            _ if seats < 2 => &[],
            _ if self.first.index() >= seats => &["first"],
            (scores, Some(marks))
                if marks.len() != seats && scores.as_ref().is_none_or(|s| s.len() == seats) =>
            {
                &["in"]
            }
            _ => &["scores"],
        };
        let header = Header {
            scores: self.scores.take(),
            marked_in: self.marked_in.take(),
            first: self.first,
            gods: self.gods,
            manual: self.manual,
            hash: self.hash.take(),
            guests: self.guests,
            date: self.date.take(),
            given: self.given,
            daily: self.daily,
            ..Header::new(rules, std::mem::take(&mut self.seats))
        };
        Record::new(header)
            .map_err(|reason| BadRecord { line: self.place(suspects).unwrap_or(line), reason })
    }

    fn finish(mut self, line: usize) -> Result<Record, BadRecord> {
        if !self.versioned {
            return Err(BadRecord {
                line,
                reason: "this is empty, and a record begins with `farkle 1`".into(),
            });
        }
        let mut record = self.record.take().map_or_else(|| self.begin(line), Ok)?;
        (record.header.seed, record.header.ended) = (self.seed, self.ended);
        Ok(record)
    }
}

/// A seat, which a record counts from 1.
fn seat_number(text: &str) -> Result<Seat, String> {
    Seat::from_number(parse_positive(text)?)
        .ok_or_else(|| format!("seats are numbered from 1 to {MAX_SEATS}"))
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Plays one line of a game's moves.
fn play(record: &mut Record, line: usize, word: &str, rest: &str) -> Result<(), String> {
    let earlier = record.unfinished.take();
    let mut so_far = earlier.unwrap_or(Unfinished { line, keep: None, verdict: None });
    let (view, game) = (record.history.view(), record.history.game());
    let faces = || rest.parse::<Dice>().map_err(|refusal| refusal.to_string());
    let keep = so_far.keep.unwrap_or_else(|| game.all_that_score());
    let (mv, throw) = match word {
        "keep" if so_far.keep.is_some() => {
            return Err("a `keep` is followed by `roll` or `stay`".into());
        }
        "keep" => {
            let keep = faces()?;
            game.pot_after(keep).map_err(|refusal| refusal.to_string())?;
            game.thrown().ok_or_else(|| Refusal::NothingThrown.to_string())?;
            record.unfinished = Some(Unfinished { keep: Some(keep), ..so_far });
            return Ok(());
        }
        "pray" if game.winner().is_some() => return Err(Refusal::GameOver.to_string()),
        "pray" if view.omen().is_none() => return Err("the Gods are not at this table".into()),
        "pray" if so_far.verdict.is_some() => {
            return Err("a `pray` is followed by `roll`, `steal` or `carry`".into());
        }
        "pray" => {
            let verdict =
                Verdict::ALL.into_iter().find(|verdict| verdict.word().eq_ignore_ascii_case(rest));
            so_far.verdict = Some(verdict.ok_or("a prayer is blessed, ignored or cursed")?);
            record.unfinished = Some(so_far);
            return Ok(());
        }
        "roll" => (Move::Roll(keep), faces()?),
        "steal" => (Move::Steal, faces()?),
        "carry" => (Move::Carry, faces()?),
        "write" | "correct" if earlier.is_some() => {
            return Err(format!("`{word}` follows no `keep` or `pray`"));
        }
        "write" => (Move::Write(super::parse_turn(rest)?), Dice::NONE),
        "correct" => {
            let (seat, rest) = first_word(rest);
            let (score, mark) = first_word(rest);
            if !mark.is_empty() && !mark.eq_ignore_ascii_case("out") {
                return Err("only `out` may follow a corrected score".into());
            }
            let seat = seat_number(seat)?;
            (
                Move::Write(super::score_entry(seat, parse_score(score)?, !mark.is_empty())?),
                Dice::NONE,
            )
        }
        _ if !rest.is_empty() => return Err(format!("`{word}` takes nothing after it")),
        "undo" if earlier.is_some() => return Ok(()),
        "undo" => {
            let len = record.history.len().checked_sub(1).ok_or("there is nothing to take back")?;
            record.truncate(len);
            return Ok(());
        }
        "hint" | "tutor" => {
            record.assist(if word == "hint" { Assist::Hint } else { Assist::Tutor });
            record.unfinished = earlier;
            return Ok(());
        }
        "stay" => (Move::Stay(keep), Dice::NONE),
        "pass" => (Move::Pass, Dice::NONE),
        _ if so_far.keep.is_some() => return Err("a `keep` is followed by `roll` or `stay`".into()),
        _ => (Move::Forfeit, Dice::NONE),
    };
    record
        .history
        .push(Step { mv, throw, verdict: so_far.verdict })
        .map_err(|refused| refused.to_string())
}
