//! Renaming and merging people, and leaving them out of the league.

use crate::app::{Usual, words};
use crate::files::FileError;
use crate::league::{PlayerId, Role, Stats};
use crate::record::GameId;
use crate::store::{Folders, Ledger, LineUp, Rename, Renames};
use crate::table::NoRandomness;
use crate::text::{self, NameError, quote};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RenameError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Random(#[from] NoRandomness),
    #[error("nobody called {} has played here", quote(.0))]
    Unknown(String),
    #[error("{0} has that name already")]
    Unchanged(String),
    #[error("{one} and {other} cannot be one person, since both played in {game}")]
    SatTogether { one: String, other: String, game: String },
    #[error("there is no rename to undo")]
    NothingToUndo,
}

/// A typed name, without any "(guest)" after it, and whether it had that.
fn split_role(typed: &str) -> (String, bool) {
    let typed = text::clean(typed);
    let mark = words::league::GUEST;
    let start = typed.len().saturating_sub(mark.len());
    match typed.split_at_checked(start) {
        Some((name, end)) if end.eq_ignore_ascii_case(mark) => (name.trim().into(), true),
        _ => (typed, false),
    }
}

fn known(stats: &Stats, name: &str, role: Role) -> Option<PlayerId> {
    stats.players.get_key_value(&PlayerId::new(name, role)).map(|(who, _)| who.clone())
}

/// The person who is meant by a name as the league shows it. A guest needs no "(guest)", unless someone
/// who plays here has that name.
fn find(stats: &Stats, typed: &str) -> Result<PlayerId, RenameError> {
    let (name, is_guest) = split_role(typed);
    let here = known(stats, &name, Role::Local).filter(|_| !is_guest);
    let literally = || known(stats, &text::clean(typed), Role::Local);
    let found = here.or_else(|| known(stats, &name, Role::Guest)).or_else(literally);
    found.ok_or_else(|| RenameError::Unknown(text::clean(typed)))
}

/// Who a person becomes under a typed name. A guest becomes someone who plays here by taking that person's
/// name, or by dropping "(guest)" from their own.
fn target(stats: &Stats, who: &PlayerId, typed: &str) -> Result<PlayerId, RenameError> {
    let (name, is_guest) = split_role(typed);
    let name = text::name(&name)?;
    let other_guest = known(stats, &name, Role::Guest).filter(|guest| guest != who);
    let is_here = known(stats, &name, Role::Local).is_some() || name == who.name;
    let role = match who.role {
        _ if is_guest => Role::Guest,
        Role::Guest if other_guest.is_none() && is_here => Role::Local,
        role => role,
    };
    Ok(PlayerId::new(&name, role))
}

/// Renames a person in all their games so far, even deleted ones. If `new` has played too, the two become one.
pub(crate) fn rename(folders: &Folders, old: &str, new: &str) -> Result<Rename, RenameError> {
    Renames::change(folders, |renames| {
        let ledger = Ledger::counted(folders)?;
        let stats = ledger.stats();
        let from = find(&stats, old)?;
        let to = target(&stats, &from, new)?;
        if from == to && from.name == to.name {
            return Err(RenameError::Unchanged(words::league::name(&to)));
        }
        let is_merge = from != to && stats.players.contains_key(&to);
        let mut games = ledger.games.iter();
        if is_merge
            && let Some(shared) =
                games.find(|game| game.summary.has_player(&from) && game.summary.has_player(&to))
        {
            return Err(RenameError::SatTogether {
                one: words::league::name(&from),
                other: words::league::name(&to),
                game: words::saved_game::mention(shared),
            });
        }
        let games = ledger.games.iter().chain(&ledger.deleted).rev();
        let theirs: Vec<GameId> =
            games.filter(|game| game.summary.has_player(&from)).map(|game| game.id).collect();
        let mut rename = Rename::new(GameId::random()?.to_string(), from, to, is_merge);
        rename.line_ups = rename_at_home(folders, &rename.from, &rename.to);
        Ok(renames.push(rename, theirs))
    })
}

/// Renames someone among the people of last time. Returns each line-up that this has changed.
pub(super) fn rename_at_home(folders: &Folders, from: &PlayerId, to: &PlayerId) -> Vec<LineUp> {
    let mut line_ups = Vec::new();
    Usual::change_people(folders, |setup| {
        let before = setup.people();
        let is_there = from.role == Role::Local && setup.has_person(&from.name);
        if is_there {
            setup.rename_person(&from.name, &to.name);
            line_ups.push(LineUp { before, after: setup.people() });
        }
        is_there
    });
    line_ups
}

/// Takes back the last rename, and returns it.
pub(crate) fn undo(folders: &Folders) -> Result<Rename, RenameError> {
    let rename =
        Renames::change(folders, |renames| renames.pop().ok_or(RenameError::NothingToUndo))?;
    let mut line_ups = rename.line_ups.clone();
    // After a merge, the remembered name may be that of the person who had it all along.
    let has_gone = !Ledger::counted(folders)?.stats().players.contains_key(&rename.to);
    Usual::change_people(folders, |setup| {
        if let Some(at) = line_ups.iter().position(|line_up| line_up.after == setup.people()) {
            setup.set_people(line_ups.remove(at).before);
        } else if has_gone && rename.from.role == Role::Local && setup.has_person(&rename.to.name) {
            setup.rename_person(&rename.to.name, &rename.from.name);
        } else {
            return false;
        }
        true
    });
    Ok(rename)
}

/// Leaves someone out of the league, or brings them back. Returns who that is.
pub(crate) fn set_left_out(
    folders: &Folders,
    name: &str,
    is_left_out: bool,
) -> Result<PlayerId, RenameError> {
    Renames::change(folders, |renames| {
        let who = find(&Ledger::counted(folders)?.stats(), name)?;
        renames.set_left_out(&who, is_left_out);
        Ok(who)
    })
}
