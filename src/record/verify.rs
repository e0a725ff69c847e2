//! Checking a record's dice against its seed.

use super::Record;
use crate::gods::seeded_table;
use crate::rules::Dice;
use crate::table::{Step, TableError};
use crate::text::count;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum VerifyError {
    #[error("the seed has not been revealed, so there is nothing to check yet")]
    SeedHidden,
    #[error("this record has no seed to check against")]
    NoSeed,
    #[error("the seed does not match the hash that was shown at the start")]
    WrongHash,
    #[error("this game was played with real dice, which no seed can vouch for")]
    RealDice,
    #[error("a hosted game has no `given` moves, which no seed can vouch for")]
    GivenMoves,
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(
        "throw {number}, by {name} in round {round}, is {recorded}, but the seed gives {}{}",
        due.throw,
        due.verdict.map(|verdict| format!(", {}", verdict.word())).unwrap_or_default()
    )]
    WrongThrow { number: usize, name: String, round: u64, recorded: Dice, due: Step },
}

impl Record {
    /// Throws every die again from the seed, and says in a few sentences what that proved.
    pub(crate) fn verify(&self) -> Result<String, VerifyError> {
        let header = &self.header;
        let missing =
            if header.hash.is_some() { VerifyError::SeedHidden } else { VerifyError::NoSeed };
        let seed = header.seed.ok_or(missing)?;
        if header.hash.as_ref().is_some_and(|hash| *hash != seed.hash()) {
            return Err(VerifyError::WrongHash);
        }
        if header.dice.is_real() {
            return Err(VerifyError::RealDice);
        }
        if header.hash.is_some() && self.given() > 0 {
            return Err(VerifyError::GivenMoves);
        }
        let mut table = seeded_table(self.history.view_at(self.given()), &seed);
        let mut throws = 0;
        for (index, step) in self.steps().iter().enumerate().skip(self.given()) {
            if step.is_seat_change() || step.is_early_end() {
                table.replay(*step, drop)?;
                continue;
            }
            let round = table.game().round();
            let seat = table.game().seat();
            let due = table.play(step.decision())?;
            throws += usize::from(!step.throw.is_empty());
            if due != *step {
                let name = header.as_of(index).name(seat).into();
                let recorded = step.throw;
                return Err(VerifyError::WrongThrow { number: throws, name, round, recorded, due });
            }
        }
        let after = if self.given() > 0 { " after the given moves" } else { "" };
        let throws =
            count(throws, &format!("throw{after} follows"), &format!("throws{after} follow"));
        Ok(match &header.hash {
            Some(hash) => format!(
                "Verified: all {throws} from the seed, and the seed matches the hash\n{hash}\nCheck that this is the hash that you were shown at the start."
            ),
            None => format!(
                "Verified: all {throws} from the seed. The record has no hash, so this does not show when the seed was chosen."
            ),
        })
    }
}
