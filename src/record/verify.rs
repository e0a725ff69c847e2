//! Checking a record's dice against its seed.

use super::Record;
use crate::gods::seeded_table;
use crate::text::count;

impl Record {
    /// Throws every die again from the seed. Gives what was proved, or the first thing that is wrong.
    pub(crate) fn verify(&self) -> Result<String, String> {
        let header = &self.header;
        let seed = header.seed.ok_or(match header.hash {
            Some(_) => "the seed has not been revealed, so there is nothing to check yet",
            None => "this record has no seed to check against",
        })?;
        if header.hash.as_ref().is_some_and(|hash| *hash != seed.hash()) {
            return Err("the seed does not match the hash that was shown at the start".into());
        }
        if header.manual {
            return Err("this game was played with real dice, which no seed can vouch for".into());
        }
        if header.hash.is_some() && self.given() > 0 {
            return Err("a hosted game has no `given` moves, which no seed can vouch for".into());
        }
        let mut table = seeded_table(self.history.view_at(self.given()), &seed);
        let mut throws = 0;
        for step in &self.steps()[self.given()..] {
            let (round, name) = (table.game().round(), header.name(table.game().seat()));
            let due = table.play(step.decision()).map_err(|refused| refused.to_string())?;
            throws += usize::from(!step.throw.is_empty());
            if due != *step {
                let verdict =
                    due.verdict.map(|verdict| format!(", {}", verdict.word())).unwrap_or_default();
                return Err(format!(
                    "throw {throws}, by {name} in round {round}, is {}, but the seed gives {}{verdict}",
                    step.throw, due.throw
                ));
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
