use super::Kind;
use crate::rules::{Game, Rules, Seat};
use crate::table::{Seed, Table};

#[test]
fn the_ladder_is_in_the_order_of_measured_strength() {
    let wins = |kind: Kind| {
        let against = |other: Kind| {
            let mut players = [kind, other].map(Kind::player);
            let won = |seed: &u64| {
                players.reverse();
                let game = Game::new(Rules::default(), 2).unwrap();
                Table::new(game, Seed::from(*seed)).run(&mut players, 100_000)
                    == Some(Seat::new(1 - *seed as usize % 2))
            };
            (0..600).filter(won).count()
        };
        against(Kind::Steady) + against(Kind::Todd)
    };
    let measured: Vec<usize> = Kind::BY_STRENGTH.iter().copied().map(wins).collect();
    assert!(
        measured.is_sorted() && Kind::ALL.iter().all(|kind| Kind::BY_STRENGTH.contains(kind)),
        "{measured:?}"
    );
    assert_eq!(
        [Kind::Steady, Kind::Sharp, Kind::Student, Kind::Todd].map(Kind::next),
        [Some(Kind::Sharp), Some(Kind::Student), Some(Kind::Todd), None]
    );
}
