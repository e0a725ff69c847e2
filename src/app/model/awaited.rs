//! Who or what a game is waiting for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awaited {
    Viewer,
    AnotherPerson,
    Ai,
    /// An AI is to move, once the rules are solved.
    Solver,
    /// Someone must sit in or join.
    SecondPlayer,
    /// The game is over.
    Nobody,
}

impl Awaited {
    pub fn is_ai(self) -> bool {
        matches!(self, Self::Ai | Self::Solver)
    }
}
