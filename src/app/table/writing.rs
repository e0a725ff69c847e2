//! Writing on the scorepad by hand: a turn, or a change to an earlier cell.

use super::{ActionError, Controller, Outcome};
use crate::record::{parse_cell, parse_turn};
use crate::rules::{Entry, Move, Points, Refusal, Seat};
use crate::table::TableError;
use crate::text::parse_number;
use crate::words::Question;

/// The cell of a seat in a round.
pub(crate) type Cell = (Seat, u64);

impl Controller {
    /// Writes down the turn that `text` gives.
    pub fn write_down(&mut self, text: &str) -> Result<Outcome, ActionError> {
        self.check_turn()?;
        let (is_scorepad, entry) = (self.session.lock().header().is_scorepad(), parse_turn(text));
        if !is_scorepad && !matches!(entry, Ok(Entry::Stole(_))) {
            self.view().check(Move::Write(Entry::Farkle).into())?;
        }
        let entry = entry?;
        if entry == Entry::Reset {
            self.viewer.may_rewrite()?;
        }
        // The scorepad has no word for passing on an AI's farkle: any entry but a steal does so.
        if let Ok(passed) = self.view().game().after(Move::Pass)
            && !matches!(entry, Entry::Stole(_))
        {
            passed.check(Move::Write(entry))?;
            self.play(Move::Pass.into(), None)?;
            self.check_turn()?;
        }
        let points =
            if let Entry::Banked(points) | Entry::Stole(points) = entry { points } else { 0 };
        self.write_unless_odd(entry, if is_scorepad { points } else { 0 })
    }

    /// Changes an earlier cell to the points in `text`. With no `cell`, the text begins with a name and a round.
    pub fn amend(&mut self, cell: Option<Cell>, text: &str) -> Result<Outcome, ActionError> {
        self.viewer.may_rewrite()?;
        if self.session.lock().game().winner().is_some() {
            return Err(ActionError::AmendAfterEnd);
        }
        self.check_turn()?;
        let ((seat, round), text) =
            cell.map_or_else(|| self.named_cell(text), |cell| Ok((cell, text)))?;
        let points = parse_cell(text)?;
        let amendment = self.session.lock().record().history.amendment(seat, round, points);
        match amendment.ok_or(ActionError::BlankCell)? {
            amendment if amendment.change == 0 => Ok(Outcome::Played),
            amendment => self.write_unless_odd(Entry::Amend(amendment), points.unsigned_abs()),
        }
    }

    /// Splits `Bo 3 450`, or `Bo round 3 to 450`, into the cell and its points.
    fn named_cell<'a>(&self, text: &'a str) -> Result<(Cell, &'a str), ActionError> {
        let is_link =
            |word: &str| ["round", "to"].iter().any(|link| link.eq_ignore_ascii_case(word));
        let words: Vec<&str> = text.split_whitespace().filter(|word| !is_link(word)).collect();
        let [ref name @ .., round, points] = words[..] else { return Err(ActionError::WhichCell) };
        let seat = self.session.lock().header().seat_called(&name.join(" "));
        Ok((seat.zip(parse_number(round).ok()).ok_or(ActionError::WhichCell)?, points))
    }

    /// Asks first if no dice make `points`. A script is not asked, since it would not expect the question.
    fn write_unless_odd(&mut self, entry: Entry, points: Points) -> Result<Outcome, ActionError> {
        let decision = Move::Write(entry).into();
        match self.view().check(decision) {
            Err(TableError::Rules(Refusal::NotIn { pot, need }))
                if self.session.lock().header().is_scorepad() =>
            {
                return Err(ActionError::ShortOfOpening { pot, need });
            }
            checked => checked?,
        };
        match self.attended && !points.is_multiple_of(self.view().game().rules().settings().step())
        {
            true => Ok(self.ask(Question::OddPoints(points), decision, None)),
            false => self.play(decision, None),
        }
    }
}
