//! How a source of dice can treat a throw.

/// How a throw was treated, or a prayer answered.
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

    /// The spell that it casts.
    pub(crate) fn spell(self) -> Option<Spell> {
        match self {
            Self::Blessed => Some(Spell::Blessed),
            Self::Ignored => None,
            Self::Cursed => Some(Spell::Cursed),
        }
    }

    /// Its word in a record and in the bot protocol.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Blessed => "blessed",
            Self::Ignored => "ignored",
            Self::Cursed => "cursed",
        }
    }
}

/// A blessing or a curse. It is on a player until their turn ends, or until a throw is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "program", derive(clap::ValueEnum))]
pub enum Spell {
    /// Of two throws, the one that could add more to the pot stands
    Blessed,
    /// Of two throws, the other one stands
    Cursed,
}

impl Spell {
    pub(crate) const ALL: [Self; 2] = [Self::Blessed, Self::Cursed];

    pub(crate) fn word(self) -> &'static str {
        Verdict::from(self).word()
    }
}

impl From<Spell> for Verdict {
    fn from(spell: Spell) -> Self {
        match spell {
            Spell::Blessed => Self::Blessed,
            Spell::Cursed => Self::Cursed,
        }
    }
}
