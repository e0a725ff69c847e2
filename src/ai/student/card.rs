//! The card of rules of thumb: its numbers, and how they choose a move. `words::study_card` prints it.

use crate::rules::{Game, Move, Points, Settings};

/// A number of points or of dice that nothing reaches.
pub(crate) const NEVER: Points = Points::MAX;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct StudyCard {
    /// From a throw of `single_dice` or more, one die is kept, unless all that score make a pot of
    /// `single_until` or are hot dice.
    pub single_dice: Points,
    pub single_until: Points,
    /// The pot to stay on.
    pub stay: Points,
    /// For a player who is `behind` or more behind, `pot_behind` takes the place of both those pots.
    pub behind: Points,
    pub pot_behind: Points,
    /// The pot from which hot dice are banked.
    pub stay_hot: Points,
    /// With a rival this near to the target, only a pot that reaches it is banked.
    pub threat: Points,
    /// The fewest dice to steal with when behind, and when less than `ahead` ahead.
    pub steal_behind: Points,
    pub steal_ahead: Points,
    pub ahead: Points,
    /// A pot of `carry_pot` or more is carried on with `carry_dice` or more.
    pub carry_pot: Points,
    pub carry_dice: Points,
}

/// Every kind of move that the card can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CardMove {
    /// Roll on with all that score, begin a turn, or pass an offer.
    Plain,
    RollSingle,
    Stay,
    /// Steal, or carry on.
    Take,
}

/// All that the card looks at in a game.
pub(super) struct CardPosition {
    /// The move of each [`CardMove`], where it is legal.
    pub moves: [Option<Move>; 4],
    /// The pot with all that score, or the pot to carry on.
    pot: Points,
    /// The dice of the throw, or those that taking the pot would throw.
    dice: Points,
    is_hot: bool,
    can_win: bool,
    needed: Points,
    lead: i64,
    rival_needs: Points,
}

impl CardPosition {
    pub fn of(game: &Game) -> Self {
        let all = game.all_that_score();
        let legal = |mv: Move| game.check(mv).is_ok().then_some(mv);
        let singles =
            game.moves().into_iter().filter(|mv| matches!(mv, Move::Roll(keep) if keep.len() == 1));
        let single = singles.max_by_key(|mv| game.pot_after(mv.keep()).unwrap_or(0));
        let single = single.filter(|_| !game.rules().settings().keep_all);
        let take = legal(Move::Steal).or(legal(Move::Carry));
        let winning_stay = game.winning_stay();
        let stay = winning_stay.or(legal(Move::Stay(all)));
        let pot = game.carry().map_or(game.pot_after(all).unwrap_or(0), |(pot, _)| pot);
        Self {
            moves: [legal(Move::Pass).or(legal(Move::Roll(all))), single, stay, take],
            pot,
            dice: take.and_then(|take| game.check(take).ok()).unwrap_or(game.free()) as Points,
            is_hot: game.makes_hot_dice(all),
            can_win: winning_stay.is_some(),
            needed: game.points_needed(),
            lead: game.lead(),
            rival_needs: game.rival_needs(),
        }
    }
}

impl StudyCard {
    /// The card that a fit starts from.
    pub(super) fn rough(&Settings { target, dice, .. }: &Settings) -> Self {
        Self {
            single_dice: dice as Points,
            single_until: 300,
            stay: 300,
            behind: target / 10,
            pot_behind: 500,
            stay_hot: NEVER,
            threat: 0,
            steal_behind: 1,
            steal_ahead: 4,
            ahead: target / 5,
            carry_pot: 500,
            carry_dice: 3,
        }
    }

    pub(super) fn choose(&self, game: &Game) -> Move {
        let position = CardPosition::of(game);
        position.moves[self.kind_of_move(&position) as usize].unwrap_or(Move::Forfeit)
    }

    pub(super) fn kind_of_move(&self, position: &CardPosition) -> CardMove {
        let [plain, single, stay, take] = position.moves;
        let takes = match take {
            Some(Move::Steal) => self.steals(position),
            Some(Move::Carry) => position.pot >= self.carry_pot && position.dice >= self.carry_dice,
            _ => false,
        };
        if takes {
            return CardMove::Take;
        }
        let beats_threat =
            stay.is_some() && self.is_threatened(position) && position.pot >= position.needed;
        if position.can_win || plain.is_none() || beats_threat {
            CardMove::Stay
        } else if single.is_some() && self.keeps_single(position) {
            CardMove::RollSingle
        } else if stay.is_some() && position.pot >= self.pot_to_stay_on(position) {
            CardMove::Stay
        } else {
            CardMove::Plain
        }
    }

    /// Whether the card has a sentence about keeping a single die.
    pub fn has_single(&self) -> bool {
        self.single_dice != NEVER && self.single_until > 0
    }

    fn is_threatened(&self, position: &CardPosition) -> bool {
        position.rival_needs <= self.threat
    }

    fn is_behind(&self, position: &CardPosition) -> bool {
        position.lead < 0 && position.lead.unsigned_abs() >= self.behind
    }

    fn keeps_single(&self, position: &CardPosition) -> bool {
        let until = if self.is_behind(position) { self.pot_behind } else { self.single_until };
        self.has_single()
            && position.dice >= self.single_dice
            && position.pot < until
            && !position.is_hot
    }

    fn pot_to_stay_on(&self, position: &CardPosition) -> Points {
        if self.is_threatened(position) {
            NEVER
        } else if position.is_hot {
            self.stay_hot
        } else if self.is_behind(position) {
            self.pot_behind
        } else {
            self.stay
        }
    }

    fn steals(&self, position: &CardPosition) -> bool {
        match Points::try_from(position.lead) {
            Err(_) => position.dice >= self.steal_behind,
            Ok(lead) => lead < self.ahead && position.dice >= self.steal_ahead,
        }
    }
}
