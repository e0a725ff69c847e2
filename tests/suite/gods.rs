use std::collections::HashMap;

use farkle::ai::Kind;
use farkle::gods::Verdict;
use farkle::record::Record;
use farkle::rules::{Game, Move, Rules};
use farkle::table::{Decision, Seed, Table, TableError};

#[test]
fn a_game_in_which_nobody_prays_is_unchanged() {
    for seed in (0..200).map(Seed::from) {
        let [plain, watched] = [Table::new, Table::with_gods].map(|table| {
            let mut table = table(Game::new(Rules::default(), 3).unwrap(), seed);
            table.run(&mut [Kind::Steady; 3].map(Kind::player), 10_000).unwrap();
            table.game().clone()
        });
        assert_eq!(plain, watched);
    }
}

#[test]
fn a_prayer_on_a_steal_has_each_moods_odds() {
    let offered = Record::parse(
        b"farkle 1\nplayer A\nplayer B\nscores 500 500\nin yes yes\nroll 111523\nroll 23",
    )
    .unwrap();
    let pray = Decision::new(Move::Steal, true);
    let mut counts = HashMap::<String, [f64; 2]>::new();
    assert_eq!(
        Table::new(offered.game().clone(), Seed::from(0)).play(pray),
        Err(TableError::NoPrayers)
    );
    for seed in (0..30_000).map(Seed::from) {
        let mut table = Table::with_gods(offered.game().clone(), seed);
        let verdict = table.play(pray).unwrap().verdict.unwrap();
        let scores = table.game().scorepad().scores();
        assert!(scores == [0, 0] || scores[1] >= 1600);
        counts.entry(format!("{verdict:?}")).or_default()[usize::from(scores == [0, 0])] += 1.0;
    }
    let plain: f64 = 4.0 / 9.0;
    for (verdict, fails) in [
        (Verdict::Blessed, plain * plain),
        (Verdict::Ignored, plain),
        (Verdict::Cursed, 1.0 - (1.0 - plain).powi(2)),
    ] {
        let [stolen, failed] = counts[&format!("{verdict:?}")];
        assert!(
            (stolen + failed - 10_000.0).abs() < 300.0
                && (failed / (stolen + failed) - fails).abs() < 0.02,
            "{counts:?}"
        );
    }
}
