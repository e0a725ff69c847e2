//! Renaming a person, in their saved games and in the choices of last time.

use crate::app::Usual;
use crate::files::FileError;
use crate::league::{PlayerId, Role};
use crate::store::{Folders, Ledger, Rename, Renames};
use crate::text::{self, NameError, is_same, quote};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RenameError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("nobody called {} has played here", quote(.0))]
    Unknown(String),
    #[error("{0} has that name already")]
    Unchanged(String),
    #[error("there is no rename to undo")]
    NothingToUndo,
}

/// Renames a person in all their saved games. If `new` has played too, the two become one, and the flag
/// is true. The person has the first of the `roles` in which someone of that name has played.
pub(crate) fn rename(
    folders: &Folders,
    old: &str,
    roles: &[Role],
    new: &str,
) -> Result<(Rename, bool), RenameError> {
    let old = text::clean(old);
    let new = text::name(new)?;
    let ledger = Ledger::counted(folders)?;
    let stats = ledger.stats();
    let known = |role: &Role| stats.players.get_key_value(&PlayerId::new(&old, *role));
    let Some((who, _)) = roles.iter().find_map(known) else {
        return Err(RenameError::Unknown(old));
    };
    if who.name == new {
        return Err(RenameError::Unchanged(new));
    }
    let is_merge =
        !is_same(&old, &new) && stats.players.contains_key(&PlayerId::new(&new, who.role));

    let theirs =
        ledger.games.iter().filter(|(_, game)| game.seats.iter().any(|part| part.who == *who));
    let rename = Rename::new(who, new, theirs.map(|(path, _)| path.as_path()));
    Renames::push(folders, rename.clone())?;
    if rename.role == Role::Local {
        Usual::rename(folders, &rename.from, &rename.to);
    }
    Ok((rename, is_merge))
}

/// Takes back the last rename, and returns it.
pub(crate) fn undo(folders: &Folders) -> Result<Rename, RenameError> {
    let rename = Renames::pop(folders)?.ok_or(RenameError::NothingToUndo)?;
    if rename.role == Role::Local {
        // After a merge, the remembered name may be that of the person who had it all along.
        let stats = Ledger::counted(folders)?.stats();
        if !stats.players.contains_key(&PlayerId::new(&rename.to, rename.role)) {
            Usual::rename(folders, &rename.to, &rename.from);
        }
    }
    Ok(rename)
}
