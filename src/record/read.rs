//! Reading a record, as the program writes it or as people type it.

use super::error::LineFault;
use super::game_record::{Assist, Record, Unfinished};
use super::limits::{MAX_DATE, MAX_LINE, MAX_SERIES};
use super::notation::{FICKLE_GODS, MOVE_WORDS, PEOPLE_WORDS, first_word, known_words};
use super::read_people::{self, seat_number};
use super::{
    BadRecord, Change, Correction, Daily, DiceMode, GameId, Header, Occupant, PeopleError,
    StartError, Written, parse_score_by_hand,
};
use crate::gods::{Spell, Verdict};
use crate::house::fields;
use crate::rules::{
    Amendment, Dice, Entry, MAX_SEATS, Move, Refusal, Rules, Score, Seat, SeatSet, Settings,
};
use crate::table::{Seed, Step};
use crate::text::{self, clean, parse_positive, parse_score, parse_switch};

impl Record {
    /// Reads a record's bytes, in UTF-8 or in UTF-16 with a byte order mark, and plays it through.
    pub fn parse(bytes: &[u8]) -> Result<Self, BadRecord> {
        let text = text::decode(bytes)
            .map_err(|error| BadRecord { line: error.line, fault: error.into() })?;
        let mut reader =
            RecordParser { is_fickle: begins_fickle(&text), ..RecordParser::default() };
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

/// What a line that begins with `gods` says, unless it is the header's `gods on` or `gods off`.
enum GodsLine {
    /// The present Gods begin here.
    Fickle,
    Unasked(Spell),
}

impl GodsLine {
    fn of(word: &str, rest: &str) -> Option<Self> {
        if !word.eq_ignore_ascii_case("gods") {
            None
        } else if rest.eq_ignore_ascii_case("fickle") {
            Some(Self::Fickle)
        } else {
            let mut spells = Spell::ALL.into_iter();
            spells.find(|spell| spell.word().eq_ignore_ascii_case(rest)).map(Self::Unasked)
        }
    }
}

/// Whether a record has a spell with no `gods fickle` line before it, as one that is typed may. The old
/// Gods cast none, so such a game has the present Gods from its start.
fn begins_fickle(text: &str) -> bool {
    let first = text::lines(text).map(first_word).find_map(|(word, rest)| GodsLine::of(word, rest));
    matches!(first, Some(GodsLine::Unasked(_)))
}

#[derive(Default)]
struct RecordParser {
    versioned: bool,
    id: Option<GameId>,
    follows: Option<GameId>,
    settings: Settings,
    seats: Vec<Occupant>,
    series: Vec<String>,
    scores: Option<Vec<Score>>,
    marked_in: Option<Vec<bool>>,
    first: Seat,
    gods: bool,
    /// Whether the present Gods have the game from its first move.
    is_fickle: bool,
    dice: DiceMode,
    seed: Option<Seed>,
    hash: Option<String>,
    guests: Option<SeatSet>,
    date: Option<String>,
    given: usize,
    daily: Option<Daily>,
    is_duplicate: bool,
    ended: Option<String>,
    /// The line of each rule and header keyword, so that an error found once the header is complete
    /// can name it.
    places: Vec<(&'static str, usize)>,
    record: Option<Record>,
}

impl RecordParser {
    fn line(&mut self, line: usize, content: &str) -> Result<(), BadRecord> {
        let at = |fault| BadRecord { line, fault };
        let Some((word, rest)) = self.split(content).map_err(at)? else { return Ok(()) };
        match GodsLine::of(word, rest) {
            Some(GodsLine::Fickle) => return self.begin_fickle_gods(line).map_err(at),
            Some(GodsLine::Unasked(spell)) => {
                return cast(self.record(line)?, line, spell).map_err(at);
            }
            None => {}
        }
        match word {
            "farkle" if !self.versioned => self.version(rest).map_err(at),
            "seed" | "ended" => self.anywhere(word, rest).map_err(at),
            _ if MOVE_WORDS.contains(&word) || PEOPLE_WORDS.contains(&word) => {
                play(self.record(line)?, line, word, rest).map_err(at)
            }
            "gods" if parse_switch(rest).is_err() => Err(at(LineFault::Gods)),
            _ if self.record.is_some() => Err(at(LineFault::AfterMoves(word))),
            _ => self.header(line, word, rest).map_err(at),
        }
    }

    /// The record, for a move on this line. The first move ends the header.
    fn record(&mut self, line: usize) -> Result<&mut Record, BadRecord> {
        match self.record {
            Some(ref mut record) => Ok(record),
            None => {
                let record = self.begin(line)?;
                Ok(self.record.insert(record))
            }
        }
    }

    /// Reads `gods fickle`, which may stand in the header or between two moves.
    fn begin_fickle_gods(&mut self, line: usize) -> Result<(), LineFault> {
        if self.line_of(&[FICKLE_GODS]).is_some() {
            return Err(LineFault::GivenTwice(FICKLE_GODS));
        }
        self.places.push((FICKLE_GODS, line));
        match &mut self.record {
            None => self.is_fickle = true,
            Some(record) if !record.header.gods => return Err(LineFault::NoGods),
            Some(record) if record.unfinished.is_some() => {
                return Err(LineFault::EntryMidMove(FICKLE_GODS));
            }
            Some(record) => record.is_under_old_gods = false,
        }
        Ok(())
    }

    /// Splits a line into its keyword and the rest. `None` for a blank line or a comment.
    fn split<'a>(&self, content: &'a str) -> Result<Option<(&'static str, &'a str)>, LineFault> {
        let (word, rest) = first_word(content);
        if content.len() > MAX_LINE {
            return Err(LineFault::TooLong);
        }
        if word.is_empty() || word.starts_with('#') {
            return Ok(None);
        }
        let known = known_words().find(|known| known.eq_ignore_ascii_case(word));
        if !self.versioned && known != Some("farkle") {
            return Err(LineFault::NotARecord);
        }
        match known {
            Some(known) => Ok(Some((known, rest))),
            None => Err(LineFault::UnknownWord(word.into())),
        }
    }

    fn version(&mut self, version: &str) -> Result<(), LineFault> {
        self.versioned = true;
        match parse_positive(version) {
            Ok(1) => Ok(()),
            Ok(later @ 2..) => Err(LineFault::NewerFormat(later)),
            _ => Err(LineFault::NoFormat),
        }
    }

    /// Reads one of the lines that may stand before or after the moves.
    fn anywhere(&mut self, word: &'static str, rest: &str) -> Result<(), LineFault> {
        match word {
            // A hosted scorepad whose win was taken back reveals its seed again at the next win.
            "seed"
                if self.record.as_ref().is_some_and(|record| record.header.is_scorepad())
                    && self.seed == Some(rest.parse()?) => {}
            "seed" if self.seed.is_some() => return Err(LineFault::SecondSeed),
            "seed" => self.seed = Some(rest.parse()?),
            // A win that is taken back is followed by another end.
            _ => {
                text::parse_date(first_word(rest).0)?;
                self.ended = Some(text::shortened(&clean(rest), MAX_DATE));
            }
        }
        Ok(())
    }

    fn header(&mut self, line: usize, mut word: &'static str, rest: &str) -> Result<(), LineFault> {
        let items = || rest.split_whitespace().map(|item| item.trim_end_matches(','));
        match word {
            "rule" => {
                let (key, value) = first_word(rest);
                let field = fields::find(key)?;
                word = field.key;
                (field.set)(&mut self.settings, value)
                    .map_err(|error| LineFault::RuleValue(word, error))?;
            }
            "player" | "bot" if self.seats.len() == MAX_SEATS => {
                return Err(Refusal::Seats(MAX_SEATS + 1).into());
            }
            "player" => self.seats.push(Occupant::person(text::stored_name(rest)?)),
            "bot" => self.seats.push(read_people::bot(rest)?),
            "series" if self.series.len() == MAX_SERIES => {
                return Err(PeopleError::LongSeries.into());
            }
            "series" => {
                self.series.push(text::stored_name(rest)?);
                return Ok(());
            }
            "scores" => self.scores = Some(items().map(parse_score).collect::<Result<_, _>>()?),
            "in" => {
                let marks = rest.replace(',', " ");
                let marks = marks.split_whitespace().map(parse_switch);
                self.marked_in = Some(marks.collect::<Result<_, _>>()?);
            }
            "id" => self.id = Some(rest.parse()?),
            "follows" => self.follows = Some(rest.parse()?),
            "first" => self.first = seat_number(rest)?,
            "guests" if rest.eq_ignore_ascii_case("none") => self.guests = Some(SeatSet::NONE),
            "guests" => self.guests = Some(items().map(seat_number).collect::<Result<_, _>>()?),
            "gods" => self.gods = parse_switch(rest)?,
            // Tracked as `dice manual`, so that it is not taken for a repeat of the rule called `dice`.
            "dice" if rest.eq_ignore_ascii_case("manual") => {
                word = "dice manual";
                self.dice = DiceMode::Manual;
            }
            "dice" if rest.eq_ignore_ascii_case("scorepad") => {
                word = "dice manual";
                self.dice = DiceMode::Scorepad;
            }
            "dice" if rest.eq_ignore_ascii_case("duplicate") => {
                word = "dice manual";
                self.is_duplicate = true;
            }
            "dice" => return Err(LineFault::Dice),
            "hash" if rest.len() == 64 && rest.bytes().all(|b| b.is_ascii_hexdigit()) => {
                self.hash = Some(rest.to_ascii_lowercase());
            }
            "hash" => return Err(LineFault::Hash),
            "date" => self.date = Some(text::shortened(&clean(rest), MAX_DATE)),
            "given" => self.given = usize::try_from(parse_positive(rest)?).unwrap_or(usize::MAX),
            "daily" => {
                let (date, more) = first_word(rest);
                if !more.is_empty() && !more.eq_ignore_ascii_case("again") {
                    return Err(LineFault::OnlyWord {
                        word: "again",
                        after: "a daily game's date",
                    });
                }
                self.daily = Some(Daily { date: text::parse_date(date)?, again: !more.is_empty() });
            }
            _ => return Err(LineFault::SecondFormat),
        }
        if !matches!(word, "player" | "bot") && self.line_of(&[word]).is_some() {
            return Err(LineFault::GivenTwice(word));
        }
        self.places.push((word, line));
        Ok(())
    }

    /// The line that gave the first of these words that was given at all.
    fn line_of(&self, words: &[&str]) -> Option<usize> {
        let place = |word: &&str| self.places.iter().find(|(given, _)| given == word);
        words.iter().find_map(place).map(|(_, line)| *line)
    }

    /// Validates the complete header, and makes the record. `line` is the line that ended the header.
    fn begin(&mut self, line: usize) -> Result<Record, BadRecord> {
        let rules = Rules::new(self.settings.clone()).map_err(|bad| BadRecord {
            line: self.line_of(bad.keys()).unwrap_or(line),
            fault: bad.into(),
        })?;
        if let Some(line) = self.line_of(&[FICKLE_GODS]).filter(|_| !self.gods) {
            return Err(BadRecord { line, fault: LineFault::NoGods });
        }
        let header = Header {
            id: self.id,
            follows: self.follows,
            seed: self.seed,
            scores: self.scores.take(),
            marked_in: self.marked_in.take(),
            first: self.first,
            gods: self.gods,
            dice: self.dice,
            hash: self.hash.take(),
            guests: self.guests,
            date: self.date.take(),
            given: self.given,
            daily: self.daily,
            is_duplicate: self.is_duplicate,
            series: std::mem::take(&mut self.series),
            ..Header::new(rules, std::mem::take(&mut self.seats))
        };
        let mut record = Record::new(header).map_err(|error| {
            let blamed: &[&str] = match error {
                StartError::GodsWithRealDice | StartError::GodsWithDuplicateDice => &["gods"],
                StartError::NoSuchFirst { .. } => &["first"],
                StartError::Marks { .. } => &["in"],
                StartError::Rules(Refusal::Seats(_)) => &[],
                _ => &["scores"],
            };
            BadRecord { line: self.line_of(blamed).unwrap_or(line), fault: error.into() }
        })?;
        if self.id.is_none() {
            record.header_id = Some(GameId::of_header(&record.header.lines()));
        }
        record.is_under_old_gods = self.gods && !self.is_fickle;
        Ok(record)
    }

    fn finish(mut self, line: usize) -> Result<Record, BadRecord> {
        if !self.versioned {
            return Err(BadRecord { line, fault: LineFault::Empty });
        }
        let mut record = match self.record.take() {
            Some(record) => record,
            None => self.begin(line)?,
        };
        record.header.seed = self.seed;
        record.header.ended = self.ended;
        Ok(record)
    }
}

/// A change with no sign is refused, since it could be meant as the cell's new points.
fn amendment(text: &str) -> Result<Amendment, LineFault> {
    let text = text.to_ascii_lowercase();
    let [seat, round, change, ref mark @ ..] = text.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err(LineFault::Amend);
    };
    if change.starts_with(|c: char| c.is_ascii_digit()) || !matches!(mark, [] | ["out" | "wiped"]) {
        return Err(LineFault::Amend);
    }
    Ok(Amendment {
        seat: seat_number(seat)?,
        round: parse_positive(round)?.try_into().map_err(|_| Refusal::NoSuchRound)?,
        change: parse_score(change)?.try_into().map_err(|_| super::EntryError::TooLarge)?,
        is_wiped: mark == ["wiped"],
        leaves_out: mark == ["out"],
    })
}

/// Reads `2 1500`, or `2 0 out` for a seat that is not in.
fn correction(text: &str) -> Result<Entry, LineFault> {
    let (seat, rest) = first_word(text);
    let (score, mark) = first_word(rest);
    let not_in = mark.eq_ignore_ascii_case("out");
    if !mark.is_empty() && !not_in {
        return Err(LineFault::OnlyWord { word: "out", after: "a corrected score" });
    }
    Ok(super::score_entry(seat_number(seat)?, parse_score(score)?, not_in)?)
}

/// Reads `2 +50`, `2 -50` or `2 = 0`. A number alone is refused, since it could mean either.
fn adjustment(text: &str) -> Result<Written, LineFault> {
    let (seat, amount) = first_word(text);
    let correction = match amount.strip_prefix('=') {
        Some(score) => Correction::To(parse_score_by_hand(score)?),
        None if amount.starts_with(|c: char| c.is_ascii_digit()) => return Err(LineFault::Adjust),
        None => Correction::By(parse_score_by_hand(amount)?),
    };
    Ok(Written::Correction(seat_number(seat)?, correction))
}

/// Notes the spell that the Gods cast unasked on the next throw.
fn cast(record: &mut Record, line: usize, spell: Spell) -> Result<(), LineFault> {
    let so_far = record.unfinished.unwrap_or(Unfinished::at(line));
    if record.game().winner().is_some() {
        return Err(Refusal::GameOver.into());
    } else if !record.header.gods {
        return Err(LineFault::NoGods);
    } else if so_far.unasked.is_some() {
        return Err(LineFault::AfterSpell);
    }
    record.unfinished = Some(Unfinished { unasked: Some(spell), ..so_far });
    Ok(())
}

/// Plays one line of a game's moves.
fn play(record: &mut Record, line: usize, word: &'static str, rest: &str) -> Result<(), LineFault> {
    let earlier = record.unfinished.take();
    let mut so_far = earlier.unwrap_or(Unfinished::at(line));
    let view = record.history.view();
    let game = record.history.game();
    let faces = || rest.parse::<Dice>();
    let keep = so_far.keep.unwrap_or_else(|| game.all_that_score());
    let (mv, throw) = match word {
        "keep" if so_far.keep.is_some() => {
            return Err(LineFault::AfterKeep);
        }
        "keep" => {
            let keep = faces()?;
            game.pot_after(keep)?;
            game.thrown().ok_or(Refusal::NothingThrown)?;
            record.unfinished = Some(Unfinished { keep: Some(keep), ..so_far });
            return Ok(());
        }
        "pray" if game.winner().is_some() => return Err(Refusal::GameOver.into()),
        "pray" if view.omen().is_none() => return Err(LineFault::NoGods),
        "pray" if so_far.verdict.is_some() => {
            return Err(LineFault::AfterPray);
        }
        "pray" => {
            let verdict =
                Verdict::ALL.into_iter().find(|verdict| verdict.word().eq_ignore_ascii_case(rest));
            so_far.verdict = Some(verdict.ok_or(LineFault::Verdict)?);
            record.unfinished = Some(so_far);
            return Ok(());
        }
        "roll" => (Move::Roll(keep), faces()?),
        "steal" => (Move::Steal, faces()?),
        "carry" => (Move::Carry, faces()?),
        "write" | "correct" | "amend" | "adjust" | "change" | "reset" | "end"
            if earlier.is_some() =>
        {
            return Err(LineFault::EntryMidMove(word));
        }
        _ if PEOPLE_WORDS.contains(&word) && earlier.is_some() => {
            return Err(LineFault::EntryMidMove(word));
        }
        _ if PEOPLE_WORDS.contains(&word) => {
            return Ok(record.change_people(&read_people::change(word, rest)?)?);
        }
        "write" => (Move::Write(super::parse_entry(rest)?), Dice::NONE),
        "adjust" => return Ok(record.write(adjustment(rest)?)?),
        "change" => {
            let words: Vec<&str> = rest.split_whitespace().collect();
            let (seat, words) = words.split_first().ok_or(LineFault::SeatNumber)?;
            *record = record.changed(Change::parse(seat_number(seat)?, words)?)?;
            return Ok(());
        }
        "reset" => {
            let owner = if rest.is_empty() { None } else { Some(seat_number(rest)?) };
            return Ok(record.write(Written::Reset(owner))?);
        }
        "amend" => (Move::Write(Entry::Amend(amendment(rest)?)), Dice::NONE),
        "correct" => (Move::Write(correction(rest)?), Dice::NONE),
        _ if !rest.is_empty() => return Err(LineFault::TakesNothing(word)),
        "undo" if earlier.is_some() => return Ok(()),
        "undo" => {
            let took_back = record.take_back();
            return if took_back { Ok(()) } else { Err(LineFault::NothingToUndo) };
        }
        "end" => return Ok(record.write(Written::End)?),
        "hint" | "tutor" => {
            record.assist(if word == "hint" { Assist::Hint } else { Assist::Tutor });
            record.unfinished = earlier;
            return Ok(());
        }
        "stay" => (Move::Stay(keep), Dice::NONE),
        "pass" => (Move::Pass, Dice::NONE),
        _ if so_far.keep.is_some() => return Err(LineFault::AfterKeep),
        _ => (Move::Forfeit, Dice::NONE),
    };
    let Unfinished { verdict, unasked, .. } = so_far;
    if unasked.is_some() && throw.is_empty() {
        return Err(LineFault::AfterSpell);
    }
    let is_under_old_gods = record.is_under_old_gods;
    Ok(record.push(Step { mv, throw, verdict, unasked, is_under_old_gods })?)
}
