use super::{Cause, Habit, Performance, Review};
use crate::ai::{Advisor, Kind};
use crate::record::Record;
use crate::rules::{Game, Rules, Seat};
use crate::table::{Seed, Table};
use crate::words;

fn played(kinds: &[Kind], target: u64, seed: u64) -> Record {
    let game = Game::new(Rules::default().with_target(target).unwrap(), kinds.len()).unwrap();
    let mut table = Table::new(game, Seed::from(seed));
    let mut record = Record::begin(table.view(), &vec!["P"; kinds.len()]).unwrap();
    let mut players: Vec<_> = kinds.iter().map(|kind| kind.player()).collect();
    table.run_watched(&mut players, 10_000, |_, step, _| record.push(step).unwrap());
    record
}

fn review(record: &Record) -> Review {
    Review::new(record, &mut Advisor::new())
}

#[test]
fn each_habit_is_named_with_a_reason_from_its_position() {
    use Habit::*;
    let offer = "first 2\nroll 222156\nroll 3";
    let cases = [
        (
            "3000 3000",
            "roll 153346\nroll 1234",
            KeptTooMany,
            "100 and five dice (8% to farkle) beats 150 and four dice (14% to farkle).",
        ),
        (
            "3000 3000",
            "roll 222146\nstay",
            KeptTooMany,
            "100 and five dice (8% to farkle) beats banking 300.",
        ),
        (
            "3000 3000",
            "roll 111234\nkeep 1\nroll 12346",
            KeptTooFew,
            "Banking 1,000 beats 100 and five dice (8% to farkle).",
        ),
        (
            "500 9500",
            "roll 666234\nstay",
            StayedTooSoon,
            "Rolling is 28% to lose 600, but adds 131 on average if it scores, with a rival 500 from the end.",
        ),
        (
            "6000 3000",
            "roll 111234\nroll 123",
            PushedTooFar,
            "Rolling is 28% to lose 1,000 and offer a steal, and adds only 139 on average if it scores, when 3,000 ahead.",
        ),
        ("9000 3000", "roll 111234\nroll 123", PushedTooFar, "Staying wins the game."),
        (
            "8000 1000",
            &format!("{offer}\nsteal 1"),
            StoleWhenAhead,
            "The steal is 33% to take 400, or up to 450, and failing resets the scores, when 7,000 ahead.",
        ),
        (
            "1000 8000",
            &format!("{offer}\npass"),
            PassedUp,
            "The steal is 33% to take 400, or up to 450, and failing resets the scores, when 7,000 behind.",
        ),
        (
            "3000 3000",
            "rule reset off\nfirst 2\nroll 222156\nroll 3\nsteal 1",
            StoleAtLongOdds,
            "The steal is 33% to take 400, or up to 450, and failing costs the turn.",
        ),
        (
            "3000 3000",
            "gods on\npray cursed\nroll 122346\npray cursed\nroll 12346",
            PrayedAtTheWrongTime,
            "A prayer now is 25% to be blessed, and 50% to be cursed.",
        ),
    ];
    for (scores, moves, habit, reason) in cases {
        let text = format!("farkle 1\nplayer A\nplayer B\nscores {scores}\nin yes yes\n{moves}");
        let record = Record::parse(text.as_bytes()).unwrap();
        let view = record.history.view_at(record.steps().len() - 1);
        let decision = record.steps().last().unwrap().decision();
        let graded = super::GradedMove::of(&mut Advisor::impatient(), &view, decision).unwrap();
        assert_eq!((graded.habit, words::reason(&view, &graded).as_str()), (habit, reason));
    }
}

#[test]
fn perfect_play_gives_up_nothing_and_luck_averages_out() {
    let (mut luck, mut performances) = (0.0, [Performance::default(), Performance::default()]);
    for seed in 0..400 {
        let found = review(&played(&[Kind::Todd, Kind::Steady], 10_000, seed));
        assert!(found.exact && found.mistakes.iter().all(|mistake| mistake.seat == Seat::SECOND));
        luck += found.seat_reviews[0].due_to(Cause::Dice) / 400.0;
        (0..2).for_each(|seat| performances[seat].add(&found.performances[seat]));
    }
    // Todd wins a quarter more than its start, and none of that may be put down to the dice.
    assert!(luck.abs() < 0.06, "{luck}");
    assert_eq!(
        performances.each_ref().map(|performance| performance.grade().unwrap().letter()),
        ["A+", "C"]
    );
    assert_eq!(performances[1].habits()[0].0, Habit::KeptTooMany);
}

#[test]
fn whoever_gave_up_least_ranks_best_at_a_table_of_four() {
    for seed in 0..12 {
        let found =
            review(&played(&[Kind::Greedy, Kind::Todd, Kind::Timid, Kind::Steady], 10_000, seed));
        let rates: Vec<_> =
            found.ranking().iter().map(|seat| found.performances[*seat].rate()).collect();
        assert!(found.ranking()[0] == 1 && rates.len() == 4 && rates.is_sorted(), "{rates:?}");
    }
}

#[test]
fn the_dice_the_play_or_a_forfeit_can_decide_a_game() {
    let decided = |moves: &str| {
        let text = format!("farkle 1\nplayer A\nplayer B\nscores 9000 9900\nin yes yes\n{moves}");
        review(&Record::parse(text.as_bytes()).unwrap()).decided_by()
    };
    assert_eq!(decided("roll 111234\nstay"), Some(Cause::Dice));
    assert_eq!(
        decided("roll 111234\nkeep 1\nroll 22346\npass\nroll 222346\nstay"),
        Some(Cause::Play)
    );
    assert_eq!(decided("roll 111234\nforfeit"), Some(Cause::Unseen));
    assert_eq!(decided("roll 111234"), None);
}
