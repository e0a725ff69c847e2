//! Checking a record's dice against its seed.

use super::Record;
use crate::gods::OldGods;
use crate::table::{DiceSource, Step, Table, TableError};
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
        "throw {number}, by {name} in round {round}, is {}, but the seed gives {}",
        throw_words(recorded),
        throw_words(due)
    )]
    WrongThrow { number: usize, name: String, round: u64, recorded: Step, due: Step },
}

/// "1 2 3, blessed".
fn throw_words(step: &Step) -> String {
    match step.spell() {
        Some(spell) => format!("{}, {}", step.throw, spell.word()),
        None => step.throw.to_string(),
    }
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
        let given = &self.steps()[..self.given()];
        let given_prayers = given.iter().filter(|step| step.verdict.is_some()).count();
        let mut old_gods = OldGods::new(&seed, given_prayers as u64);
        let mut dice = self.dice(&seed);
        let mut throws = 0;
        for (index, (view, recorded)) in (self.given()..).zip(self.history.walk(self.given())) {
            if recorded.throw.is_empty() {
                continue;
            }
            throws += 1;
            let round = view.game().round();
            let seat = view.game().seat();
            let is_under_old_gods = recorded.is_under_old_gods;
            let source: &mut dyn DiceSource =
                if is_under_old_gods { &mut old_gods } else { &mut *dice };
            let due = Table::resume(view, source).play(recorded.decision())?;
            if recorded != (Step { is_under_old_gods, ..due }) {
                let name = header.as_of(index).name(seat).into();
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
