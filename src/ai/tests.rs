use super::Kind;
use super::review::Review;
use crate::record::Record;
use crate::rules::{Game, Rules};
use crate::solver::{Advisor, Engine, Patience};
use crate::table::{Seed, Table};

#[test]
fn a_review_blames_the_slip_and_finds_none_in_perfect_play() {
    let review = |record: &Record| {
        Review::new(
            &record.history,
            &mut Advisor::new(Engine::shared(&Rules::default()), Patience::Wait),
        )
    };
    let thrown_away = "farkle 1\nplayer A\nplayer B\nscores 9000 9900\nin yes yes\nroll 111234\nroll 234\npass\nroll 222346\nstay";
    let found = review(&Record::parse(thrown_away.as_bytes()).unwrap());
    assert!(found.exact && found.slips[0].step == 1 && found.slips[0].better.win == 1.0);
    assert!(
        found.accounts[0].skill() < -0.1
            && (found.accounts[0].luck() + found.accounts[1].luck()).abs() < 1e-5
    );

    let mut record = Record::parse(b"farkle 1\nplayer A\nplayer B").unwrap();
    let mut table = Table::new(Game::new(Rules::default(), 2).unwrap(), Seed::from(3));
    table.run_watched(&mut [Kind::Todd.player(), Kind::Todd.player()], 1000, |_, step, _| {
        record.history.push(step).unwrap()
    });
    let found = review(&record);
    assert!(
        found.slips.is_empty()
            && found
                .accounts
                .iter()
                .all(|account| account.graded > 10 && account.graded < record.steps().len() / 2)
    );
}

#[test]
fn the_ladder_is_in_the_order_of_measured_strength() {
    let wins = |kind: Kind| {
        let against = |other: Kind| {
            let mut players = [kind, other].map(Kind::player);
            let won = |seed: &u64| {
                players.reverse();
                let game = Game::new(Rules::default(), 2).unwrap();
                Table::new(game, Seed::from(*seed)).run(&mut players, 100_000)
                    == Some(1 - *seed as usize % 2)
            };
            (0..600).filter(won).count()
        };
        against(Kind::Steady) + against(Kind::Todd)
    };
    let measured = Kind::BY_STRENGTH.map(wins);
    assert!(
        measured.is_sorted() && Kind::ALL.iter().all(|kind| Kind::BY_STRENGTH.contains(kind)),
        "{measured:?}"
    );
    assert_eq!(
        [Kind::Steady, Kind::Sharp, Kind::Todd].map(Kind::next),
        [Some(Kind::Sharp), Some(Kind::Todd), None]
    );
}
