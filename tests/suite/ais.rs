use farkle::ai::Kind;
use farkle::record::Record;
use farkle::rules::{Game, Move, Rules};
use farkle::table::{Seed, Table};

use crate::support::Home;

#[test]
fn ten_thousand_games_at_each_size_all_end() {
    let kinds = [Kind::Timid, Kind::Greedy, Kind::Steady, Kind::Sharp];
    for (seats, table) in [2, 3, 6]
        .into_iter()
        .flat_map(|seats| [(seats, Table::new as fn(_, _) -> _), (seats, Table::with_gods)])
    {
        let mut players = [kinds, kinds].concat().into_iter().map(Kind::player).collect::<Vec<_>>();
        let start = Game::new(Rules::default(), seats).unwrap();
        for seed in 0..10_000 {
            players.swap(seed % 8, seed / 8 % 8);
            let mut table = table(start.clone(), Seed::from(seed as u64));
            let winner = table.run(&mut players, 100_000).unwrap();
            assert!(table.game().scorepad().scores()[winner] >= 10_000);
        }
    }
}

fn choice(kind: Kind, scores: &str, moves: &str) -> Move {
    let marks = " yes".repeat(scores.split(' ').count());
    let players = "player P\n".repeat(scores.split(' ').count());
    let record =
        Record::parse(format!("farkle 1\n{players}scores {scores}\nin{marks}\n{moves}").as_bytes())
            .unwrap();
    kind.player().decide(Table::new(record.game().clone(), Seed::from(0)).view()).mv
}

#[test]
fn each_character_shows() {
    let stay = |keep: &str| Move::Stay(keep.parse().unwrap());
    let roll = |keep: &str| Move::Roll(keep.parse().unwrap());
    let offer = "roll 222156\nroll 3";
    let cases = [
        (Kind::Steady, "0 0", "roll 333246", stay("333")),
        (Kind::Steady, "0 0", "roll 222546", roll("2225")),
        (Kind::Steady, "0 0", "roll 123456", roll("123456")),
        (Kind::Steady, "9000 0", "roll 123456", stay("123456")),
        (Kind::Steady, "500 450", offer, Move::Steal),
        (Kind::Steady, "500 500", offer, Move::Pass),
        (Kind::Timid, "0 0", "roll 222346", stay("222")),
        (Kind::Timid, "5000 0", offer, Move::Pass),
        (Kind::Greedy, "0 0", "roll 666234", roll("666")),
        (Kind::Greedy, "0 9000", offer, Move::Steal),
        (Kind::Sharp, "2000 0", "roll 122246", roll("1")),
        (Kind::Sharp, "2000 0", "roll 666234", stay("666")),
        // Far behind, a failed steal is a reset, and that is what todd is after.
        (Kind::Todd, "9000 500", offer, Move::Steal),
        (Kind::Todd, "500 9000", offer, Move::Pass),
        (Kind::Todd, "9500 9500 500", "roll 222156\nroll 3\nsteal 4", Move::Steal),
    ];
    for (kind, scores, moves, expected) in cases {
        assert_eq!(choice(kind, scores, moves), expected, "{kind} on {scores} after {moves:?}");
    }
}

#[test]
fn todd_wins_well_over_its_share() {
    let home = Home::new();
    for (table, least) in [
        ("steady", 0.72),
        ("steady steady", 0.5),
        ("sharp", 0.6),
        ("sharp sharp", 0.37),
        ("steady --target 25000", 0.65),
    ] {
        let wins =
            home.run(&format!("arena todd {table} --games 1000 --seed 1 --json")).json()["wins"][0]
                .as_f64()
                .unwrap();
        assert!(wins / 1000.0 > least, "{table}: {wins}");
    }
}

#[test]
fn the_arena_repeats_on_any_threads_and_rotates_the_seats() {
    let home = Home::new();
    let run = |threads: &str, more: &str| {
        let mut command = home
            .command(&format!("arena todd greedy sharp --gods --games 90 --seed 4 --json {more}"));
        crate::support::finish(command.env("RAYON_NUM_THREADS", threads), "").json()
    };
    let result = run("1", "--records games");
    assert_eq!(result, run("5", ""));
    let mut wins = [0; 3];
    for (number, path) in home.files("games").iter().enumerate() {
        let record = home.record(path.to_str().unwrap());
        assert_eq!(record.names().next(), Some(["Todd", "Greedy", "Sharp"][number % 3]));
        wins[(record.game().winner().unwrap().index() + number) % 3] += 1;
    }
    assert_eq!(
        (result["wins"].clone(), result["games"].as_u64()),
        (serde_json::json!(wins), Some(90))
    );
    home.run("replay games/game-000002.farkle --verify").says(&["Verified"]);
    home.run("arena steady steady --games 1 --records games").refuses("file exists");
}

#[test]
fn games_of_ais_alone_stop_at_the_cap() {
    let home = Home::new();
    assert_eq!(
        home.run("arena greedy greedy --target 1000000 --games 2 --seed 1 --json").json()["unfinished"],
        2
    );
    home.run("--ai greedy --ai greedy --target 1000000 --seed 1")
        .says(&["Warning: resets", "at most 100,000 turns"]);
}

#[test]
fn every_ai_finishes_games_under_every_preset_and_todd_beats_a_table_of_rules_of_thumb() {
    let home = Home::new();
    for rules in ["classic", "bare", "zilch", "facebook", "kingdom-come", "five-dice"] {
        let result = home
            .run(&format!(
                "arena todd steady greedy timid --rules {rules} --games 400 --seed 1 --json"
            ))
            .json();
        assert!(
            result["unfinished"] == 0 && result["wins"][0].as_u64() > Some(110),
            "{rules}: {result}"
        );
    }
}

#[test]
fn the_card_fits_a_screen_and_student_scores_what_it_says() {
    let home = Home::new();
    let said = |rules: &str| {
        let card = home.run(&format!("card {rules}")).out;
        assert!(card.lines().count() < 24 && card.lines().all(|line| line.len() < 80), "{card}");
        card
    };
    let card = said("");
    let (sentences, _) = card.split_once("The AI student").unwrap();
    let numbered = sentences.lines().filter(|line| line.get(1..3) == Some(". "));
    assert_eq!(numbered.count(), 5, "{card}");
    let claimed: f64 = card.split_once("and wins ").unwrap().1[..2].parse().unwrap();
    let won =
        home.run("arena student todd --games 10000 --seed 1 --json").json()["wins"][0].as_f64();
    let won = won.unwrap() / 100.0;
    assert!(claimed >= 42.0 && (won - claimed).abs() < 2.0, "{claimed}% claimed, {won}% won");

    home.write("ours.toml", "base = 'bare'\ntarget = 2000\npiggyback = true\nkeep_all = true");
    let other = said("--rules ours.toml");
    assert!(card.contains("always try to steal") && !card.contains("arry"));
    assert!(
        other.contains("1. Keep all the dice that score")
            && other.contains("arry")
            && !other.contains("teal"),
        "{other}"
    );
}
