//! Who may do what at a table. Every command that not everyone has is checked here.

/// What a person is at a table. Whoever plays at this keyboard alone is its host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    Host,
    /// Someone who runs the table because its host has been away too long.
    StandIn,
    Guest,
    /// Someone with no seat in the game.
    #[default]
    Watcher,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Right {
    /// Chat, nudge, ask for a rematch, and look at anything.
    Talk,
    /// Let someone back into their seat by name, while the host is not there to do it.
    LetBackIn,
    /// Choose the game, its AIs and its pace, start it, let newcomers in, and call a rematch.
    RunTable,
    /// With real dice: write anyone's turn, reset, and undo or change an entry.
    KeepScore,
    /// Undo or change an entry of a game that another person has won.
    RewriteAnothersWin,
    ForfeitForAnother,
    /// Seat, rename, rest or replace a player.
    ChangePeople,
    RemovePerson,
    EndGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Denied {
    #[error("only the table's host can do that")]
    HostOnly,
    #[error("only the table's host can do that, and not someone who stands in for them")]
    OnlyStandingIn,
}

impl Role {
    /// A stand-in keeps the game going, and can never take a person's seat, game or wins from them.
    pub fn may(self, right: Right) -> bool {
        match right {
            Right::Talk => true,
            Right::LetBackIn => self != Self::Watcher,
            Right::RunTable | Right::KeepScore => matches!(self, Self::Host | Self::StandIn),
            Right::RewriteAnothersWin
            | Right::ForfeitForAnother
            | Right::ChangePeople
            | Right::RemovePerson
            | Right::EndGame => self == Self::Host,
        }
    }

    pub fn check(self, right: Right) -> Result<(), Denied> {
        if self.may(right) {
            Ok(())
        } else if self == Self::StandIn {
            Err(Denied::OnlyStandingIn)
        } else {
            Err(Denied::HostOnly)
        }
    }
}
