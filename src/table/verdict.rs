//! How a prayer is answered.

/// The answer to a prayer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The throw was made in the player's favour.
    Blessed,
    /// The throw was a plain one.
    Ignored,
    /// The throw was made against the player.
    Cursed,
}

impl Verdict {
    pub(crate) const ALL: [Self; 3] = [Self::Blessed, Self::Ignored, Self::Cursed];

    /// Its word in a record and in the bot protocol.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Blessed => "blessed",
            Self::Ignored => "ignored",
            Self::Cursed => "cursed",
        }
    }
}
