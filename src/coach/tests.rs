use super::{Cause, Factor, GradedMove, Habit, Origin, Performance, Practice, Review};
use crate::ai::{Advisor, Kind};
use crate::app::words;
use crate::record::Record;
use crate::rules::{Game, Move, Rules, Seat};
use crate::table::{Seed, Table, View};

fn played(kinds: &[Kind], target: u64, seed: u64) -> Record {
    let game = Game::new(Rules::default().with_target(target).unwrap(), kinds.len()).unwrap();
    let mut table = Table::new(game, Seed::from(seed));
    let mut record = Record::begin(table.view(), &vec!["P"; kinds.len()]).unwrap();
    let mut players: Vec<_> = kinds.iter().map(|kind| kind.player()).collect();
    table.run_watched(&mut players, 10_000, |_, step, _| record.push(step).unwrap());
    record
}

fn review(record: &Record) -> Review {
    Review::without_praise(record, &mut Advisor::new())
}

/// The grade of a record's last move, and the view before it.
fn last_move(text: &str) -> (View, GradedMove) {
    let record = Record::parse(text.as_bytes()).unwrap();
    let view = record.history.view_at(record.steps().len() - 1);
    let decision = record.steps().last().unwrap().decision();
    let graded = GradedMove::of(&mut Advisor::impatient(), &view, decision).unwrap();
    (view, graded)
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
            "Five dice farkle 8% of the time, and four dice 14%, which matters more than the extra 50.",
        ),
        (
            "3000 3000",
            "roll 222146\nstay",
            KeptTooMany,
            "300 is too little to stay on: you could keep just a 1, and five dice farkle 8% of the time.",
        ),
        (
            "3000 3000",
            "roll 111234\nkeep 1\nroll 12346",
            PushedTooFar,
            "A sure 1,000 is worth more than 100 with five dice to throw.",
        ),
        (
            "6500 9500",
            "roll 666234\nstay",
            StayedTooSoon,
            "A rival is only 500 from the end, so you may not get another turn, and staying leaves you 2,900 short.",
        ),
        (
            "6000 3000",
            "roll 111234\nroll 123",
            PushedTooFar,
            "1,000 is too much to risk: three dice farkle 28% of the time, and then it can be stolen.",
        ),
        (
            "3000 3000",
            "roll 122356\nkeep 5\nroll 12346",
            KeptTooFew,
            "The better dice score 50 more, with as many left to throw.",
        ),
        ("9000 3000", "roll 111234\nroll 123", PushedTooFar, "Staying wins the game."),
        (
            "8000 1000",
            &format!("{offer}\nsteal 1"),
            StoleWhenAhead,
            "You are 7,000 ahead, so 350 is not worth the risk of a reset: one die farkles 67% of the time.",
        ),
        (
            "1000 8000",
            &format!("{offer}\npass"),
            PassedUp,
            "You are 7,000 behind, so even a miss helps you, since it resets the scores.",
        ),
        (
            "3000 3000",
            "rule reset off\nfirst 2\nroll 222156\nroll 3\nsteal 1",
            StoleAtLongOdds,
            "350 is too little to risk your own turn for: one die farkles 67% of the time.",
        ),
        (
            "3000 3000",
            "gods on\ngods blessed\nroll 122346\npray cursed\nroll 12346",
            PrayedAtTheWrongTime,
            "Save the prayer: you are blessed already, and it would not lower the risk.",
        ),
        (
            "3000 3000",
            "gods on\ngods cursed\nroll 111555\nroll 123346",
            PrayedAtTheWrongTime,
            "Pray, to be rid of the curse: the risk of a farkle falls from 5% to 2%.",
        ),
        (
            "3000 3000",
            "gods on\ngods fickle\npray blessed\nroll 122346",
            PrayedAtTheWrongTime,
            "Save the prayer for a riskier throw: this one farkles only 3% of the time.",
        ),
    ];
    let mut said = Vec::new();
    for (scores, moves, ..) in cases {
        let text = format!("farkle 1\nplayer A\nplayer B\nscores {scores}\nin yes yes\n{moves}");
        let (view, graded) = last_move(&text);
        said.push((graded.habit, words::reason(&view, &graded)));
    }
    assert_eq!(said, cases.map(|(.., habit, reason)| (habit, reason.to_owned())));
}

#[test]
fn perfect_play_gives_up_nothing_and_luck_averages_out() {
    let mut luck = 0.0;
    let mut performances = [Performance::default(), Performance::default()];
    for seed in 0..400 {
        let found = review(&played(&[Kind::Todd, Kind::Steady], 10_000, seed));
        assert!(found.exact && found.mistakes.iter().all(|mistake| mistake.seat == Seat::SECOND));
        luck += found.seat_reviews[0].due_to(Cause::Dice) / 400.0;
        for (sum, more) in performances.iter_mut().zip(&found.performances) {
            sum.add(more);
        }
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

#[test]
fn the_factor_is_what_makes_the_difference() {
    for (start, moves, factor) in [
        ("scores 3000 3000", "roll 111234\nroll 123", Factor::Turn),
        ("scores 500 5000", "roll 444236\nstay", Factor::Gap),
        ("scores 9000 9900", "roll 666234\nstay", Factor::EndIsNear),
        ("scores 9000 9900", "roll 222555\nstay", Factor::EndIsNear),
        (
            "rule last_round on\nscores 9500 9000\nfirst 1",
            "roll 111234\nstay\nroll 666234\nstay",
            Factor::LastRound,
        ),
    ] {
        let text = format!("farkle 1\nplayer A\nplayer B\n{start}\nin yes yes\n{moves}");
        let (view, graded) = last_move(&text);
        assert!(graded.cost() > 0.0, "{start}");
        assert_eq!(Factor::of(&view, &graded), factor, "{start}");
    }
}

#[test]
fn the_estimate_all_but_never_calls_the_best_move_a_mistake() {
    let estimating = std::sync::Arc::new(crate::solver::Engine::estimating(&Rules::default()));
    let mut exact = Advisor::new();
    let mut estimate = Advisor::impatient().using(estimating);
    let mut mistakes = 0;
    let mut best_moves = 0;
    for seed in 0..100 {
        let record = played(&[Kind::Steady, Kind::Todd], 10_000, seed);
        // The estimate sees that `steady` is weak, so what is best against it is not what the solution says.
        let found = Review::without_praise(&record, &mut estimate).mistakes;
        for mistake in found.iter().filter(|mistake| mistake.seat == Seat::FIRST) {
            assert!(mistake.graded.cost() >= 0.01, "a whole percentage must show the cost");
            let advice = exact.advise(&record.history.view_at(mistake.step));
            mistakes += 1;
            best_moves += usize::from(advice.loss(mistake.graded.played.decision.mv) == 0.0);
        }
    }
    assert!(mistakes > 200 && best_moves * 100 <= mistakes, "{best_moves} of {mistakes}");
}

fn practice(habit: Habit) -> Practice {
    let habits = [habit].into_iter();
    let own = std::iter::empty();
    Practice::new("Ann", Rules::default(), habits, own, None, Seed::from(1), Advisor::impatient())
}

#[test]
fn practice_sets_fresh_positions_with_the_answer_on_both_sides_until_the_habit_is_mended() {
    use Habit::*;
    for habit in [
        KeptTooMany,
        KeptTooFew,
        StayedTooSoon,
        PushedTooFar,
        StoleWhenAhead,
        StoleAtLongOdds,
        PassedUp,
        PrayedAtTheWrongTime,
    ] {
        let mut practice = practice(habit);
        let mut advisor = Advisor::new();
        let mut games = Vec::new();
        let mut leans = Vec::new();
        while practice.mended.is_empty() {
            let (in_hand, problem) = practice.next().unwrap();
            let view = problem.record.view().clone();
            assert!(
                in_hand == habit && problem.origin == Origin::Fresh && !games.contains(view.game()),
                "{habit:?}"
            );
            let best = advisor.advise(&view).moves[0].decision;
            leans.push(habit.leans_to(view.game(), best));
            games.push(view.game().clone());
            practice
                .answered(problem, &GradedMove::of(&mut advisor, &view, best).unwrap())
                .unwrap();
        }
        assert!(
            leans.len() == 6 && leans.contains(&true) && leans.contains(&false),
            "{habit:?}: {leans:?}"
        );
        assert_ne!(practice.next().unwrap().0.dilemma(), habit.dilemma());
    }
}

#[test]
fn someone_who_always_gives_one_answer_is_asked_again_and_never_mended() {
    let mut practice = practice(Habit::PassedUp);
    let mut advisor = Advisor::new();
    let mut repeats = 0;
    for _ in 0..30 {
        let (_, problem) = practice.next().unwrap();
        repeats += usize::from(problem.was_missed);
        let graded =
            GradedMove::of(&mut advisor, problem.record.view(), Move::Steal.into()).unwrap();
        practice.answered(problem, &graded).unwrap();
    }
    assert!(practice.mended.is_empty() && repeats > 0 && practice.right > 0);
}

#[test]
fn under_an_exact_finish_a_smaller_keep_is_explained_by_what_it_leaves() {
    let text = "farkle 1\nrule dice 5\nrule target 5000\nrule exact_finish yes\nplayer A\nplayer B\n\
        scores 4650 4500\nin yes yes\nroll 15234\n";
    let record = Record::parse(text.as_bytes()).unwrap();
    let [best, played] = [("5", 0.6), ("1", 0.5)].map(|(keep, win)| crate::solver::Ranked {
        decision: Move::Roll(keep.parse().unwrap()).into(),
        win,
    });
    let graded = GradedMove { played, best, habit: Habit::KeptTooMany, exact: false };
    let reason = words::reason(record.view(), &graded);
    assert!(reason.contains("exactly 300 to go, which is easier to hit than 250"), "{reason}");
}
