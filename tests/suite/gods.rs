//! The Farkle Gods: in the library, in records of every release, and through the commands.

use farkle::ai::Kind;
use farkle::gods::{Spell, Verdict};
use farkle::record::Record;
use farkle::rules::{Game, Move, Rules, Seat, SeatChange};
use farkle::table::{Decision, Played, Seed, Table, TableError, View};
use serde_json::json;

use crate::formats::fixture;
use crate::support::{ANY_TURN, Home};

const TWO: &str =
    "farkle 1\ngods on\ngods fickle\nplayer Ann\nplayer Bo\nscores 3000 3000\nin yes yes\n";

fn parse(moves: &str) -> Result<Record, String> {
    Record::parse(format!("{TWO}{moves}").as_bytes()).map_err(|error| error.to_string())
}

/// Each step of a game between some AIs, with the table before it.
fn game(kinds: &[Kind], seed: u64) -> Vec<(View, Played)> {
    let mut table =
        Table::with_gods(Game::new(Rules::default(), kinds.len()).unwrap(), Seed::from(seed));
    let mut players: Vec<_> = kinds.iter().map(|kind| kind.player()).collect();
    std::iter::from_fn(|| Some((table.view().clone(), table.step(&mut players)?))).collect()
}

#[test]
fn seeded_verdicts_fall_at_the_stated_chances() {
    // By the spell before the throw, or last a prayer: how often each verdict fell, and was expected to.
    let mut seen = [[0.0; 3]; 4];
    let mut stated = [[0.0; 3]; 4];
    for (view, played) in (0..1500).flat_map(|seed| game(&[Kind::Greedy, Kind::Steady], seed)) {
        let omen = view.omen().unwrap();
        let step = played.step;
        if step.throw.is_empty() {
            continue;
        }
        let is_heard = step.verdict.is_some() && omen.prayers_left() > 0;
        let row = if is_heard { 3 } else { omen.spell().map_or(0, |spell| spell as usize + 1) };
        seen[row][step.spell().map_or(Verdict::Ignored, Verdict::from) as usize] += 1.0;
        for verdict in [Verdict::Blessed, Verdict::Ignored, Verdict::Cursed] {
            let chance = if is_heard { omen.chance(verdict) } else { omen.chance_unasked(verdict) };
            stated[row][verdict as usize] += chance;
        }
    }
    for (seen, stated) in seen.as_flattened().iter().zip(stated.as_flattened()) {
        assert!(f64::abs(seen - stated) <= 4.0 * f64::sqrt(*stated), "{seen} and {stated}");
    }
    assert!(seen.iter().all(|row| row[0] > 1000.0));
}

#[test]
fn a_spell_ends_with_its_turn_or_its_steal_or_a_throw_left_alone() {
    let spell = |moves: &str| parse(moves).unwrap().view().omen().unwrap().spell();
    assert_eq!(spell("gods blessed\nroll 111234"), Some(Spell::Blessed));
    assert_eq!(spell("gods blessed\nroll 111555\npray cursed\nroll 122346"), Some(Spell::Cursed));
    for over in [
        "stay",
        "roll 123",
        "gods blessed\nroll 234",
        "roll 234\npray blessed\nsteal 123",
        "forfeit",
    ] {
        assert_eq!(spell(&format!("gods blessed\nroll 111234\n{over}")), None, "{over}");
    }
}

#[test]
fn a_fourth_prayer_is_ignored_and_the_throw_is_the_one_without_it() {
    let three = "pray blessed\nroll 122346\npray blessed\nroll 12346\npray blessed\nroll 1346\n";
    let mut unasked = 0;
    for seed in 0..50 {
        let record = parse(&format!("{three}seed {seed}")).unwrap();
        let roll = Move::Roll(record.game().all_that_score());
        let [plain, prayed] = [false, true]
            .map(|pray| record.resume().unwrap().play(Decision::new(roll, pray)).unwrap());
        assert_eq!((prayed.throw, prayed.unasked), (plain.throw, plain.unasked));
        assert_eq!((prayed.verdict, plain.verdict), (Some(Verdict::Ignored), None));
        unasked += usize::from(prayed.unasked.is_some());
    }
    assert!(unasked > 0);
    assert!(parse(&format!("{three}pray ignored\ngods cursed\nroll 346")).is_ok());
}

#[test]
fn prayers_go_with_the_seat_and_no_reset_gives_them_back() {
    let record =
        parse("pray blessed\nroll 111234\nroll 234\npray cursed\nsteal 234\nseed 1").unwrap();
    assert_eq!(record.game().scorepad().scores(), [0, 0]);
    let mut table = record.resume().unwrap();
    table.change_seats(SeatChange::Replace { seat: Seat::SECOND, is_ai: true }).unwrap();
    table.change_seats(SeatChange::Join { after: None, score: 0, is_ai: true }).unwrap();
    assert_eq!([0, 1, 2].map(|seat| table.view().prayers_left(Seat::new(seat))), [2, 2, 3]);

    let mut plain = Table::new(record.game().clone(), Seed::from(0));
    assert_eq!(
        plain.play(Decision::new(record.game().moves()[0], true)),
        Err(TableError::NoPrayers)
    );
}

#[test]
fn a_record_of_what_the_gods_cannot_do_is_refused() {
    let three = "pray blessed\nroll 122346\npray blessed\nroll 12346\npray blessed\nroll 1346\n";
    for (moves, reason) in [
        (format!("{three}pray blessed\nroll 146"), "first three prayers"),
        ("pray ignored\nroll 122346".into(), "first three prayers"),
        ("pray blessed\ngods cursed\nroll 122346".into(), "first three prayers"),
        ("roll 111234\ngods blessed\nstay".into(), "is followed by `roll`"),
        ("gods blessed\ngods cursed".into(), "is followed by `roll`"),
        ("roll 111234\ngods fickle".into(), "given twice"),
        ("gods angry".into(), "goes on with `on`"),
    ] {
        assert!(parse(&moves).unwrap_err().contains(reason), "{moves}");
    }
    for line in ["gods blessed", "gods fickle"] {
        let error = Record::parse(format!("farkle 1\nplayer A\nplayer B\n{line}\n").as_bytes())
            .unwrap_err();
        assert_eq!(error.to_string(), "line 4: the Gods are not at this table");
    }
}

#[test]
fn a_typed_record_with_a_spell_has_the_present_gods_from_its_start() {
    let text =
        "farkle 1\ngods on\nplayer A\nplayer B\npray blessed\nroll 122346\nGods Cursed\nroll 12346";
    let omen = Record::parse(text.as_bytes()).unwrap().view().omen().unwrap();
    assert_eq!((omen.prayers_left(), omen.spell()), (2, Some(Spell::Cursed)));
}

#[test]
fn a_game_reads_back_and_verifies_and_a_changed_spell_does_not() {
    let home = Home::new();
    let flags = "--player Ann --ai greedy --ai todd --gods --seed 5 --record game";
    home.type_in(flags, &"gods\nstay\ninvoke\n".repeat(400)).says(&["wins", "The Gods: favoured "]);
    let text = home.read("game");
    for line in ["gods fickle", "gods blessed", "gods cursed", "pray blessed", "pray ignored"] {
        assert!(text.lines().any(|written| written == line), "{line}");
    }
    assert_eq!(home.record("game").to_string(), text);
    home.run("replay game --verify").says(&["Verified"]);
    home.write("changed", text.replacen("gods blessed", "gods cursed", 1));
    home.run("replay changed --verify").refuses("cursed, but the seed gives");
}

#[test]
fn a_game_of_the_old_gods_opens_whole_and_goes_on_under_the_new() {
    let home = Home::new();
    let old = fixture("format-6/old-gods.farkle");
    home.write("game", &old);
    let position = home.position("game");
    assert!(old.matches("pray ").count() > 20);
    assert_eq!([&position["prayers"], &position["spell"]], [&json!([3, 3]), &json!(null)]);
    assert_eq!(home.record("game").to_string(), old);
    home.run("replay game --verify").says(&["Verified"]);
    let review = home.run("review game --json").json().to_string();
    assert!(review.contains("habit") && !review.contains("prayed") && !review.contains("\"pray\""));

    home.type_in("--resume game", &"gods\nstay\ninvoke\n".repeat(400)).says(&["wins"]);
    let text = home.read("game");
    let new = text.strip_prefix(&old).unwrap().strip_prefix("gods fickle\n").unwrap();
    assert_eq!(new.matches("pray blessed").count() + new.matches("pray cursed").count(), 6);
    assert_eq!(home.record("game").to_string(), text);
    home.run("replay game --verify").says(&["Verified"]);
}

#[test]
fn a_hosted_game_of_the_old_gods_is_still_proved() {
    let home = Home::new();
    let game = fixture("format-1/hosted-ended.farkle");
    home.write("game", &game);
    home.run("replay game --verify").says(&["the seed matches the hash"]);
    home.write("changed", game.replacen("pray cursed", "pray ignored", 1));
    home.run("replay changed --verify").refuses("but the seed gives");
}

#[test]
fn each_ai_prays_in_character() {
    let prayers = |kind| {
        let steps = (0..20).flat_map(|seed| game(&[kind, Kind::Steady], seed));
        let own =
            steps.filter(|(_, played)| played.seat == Seat::FIRST && played.step.verdict.is_some());
        own.map(|(view, played)| (view.omen().unwrap(), played.step)).collect::<Vec<_>>()
    };
    for kind in Kind::ALL {
        let prayers = prayers(*kind);
        assert_eq!(prayers.is_empty(), *kind == Kind::Skeptic, "{kind}");
        let begs = prayers.iter().any(|(omen, _)| omen.prayers_left() == 0);
        assert_eq!(begs, *kind == Kind::Greedy, "{kind}");
    }
    assert!(prayers(Kind::Steady).iter().all(|(_, step)| step.mv == Move::Steal));
    assert!(prayers(Kind::Timid).iter().all(|(omen, _)| omen.spell() == Some(Spell::Cursed)));
}

#[test]
fn a_hint_weighs_the_spell_and_says_why_to_pray_or_not() {
    let home = Home::new();
    let hint = |flags: &str| {
        home.run(&format!("hint --scores 3000 3000 --held 444 {flags} --json")).json()
    };
    let best = |flags| hint(flags)["moves"][0]["move"].clone();
    assert_eq!(
        [best("--spell blessed --prayers 0"), best("--spell cursed --prayers 0")],
        ["roll", "stay"]
    );
    let win = |flags| hint(flags)["win"].as_f64().unwrap();
    assert!(
        win("--prayers 3 0") > win("--prayers 1 0") && win("--prayers 1 0") > win("--prayers 1 3")
    );
    home.run("hint --scores 3000 3000 --held 222 --spell blessed").says(&[
        "blessed, with 3 prayers left",
        "18% of the time under the blessing",
        "Save the prayer",
    ]);
    home.run("hint --scores 9000 9500 --held 666 --gods").says(&["praying", "Pray now"]);
    home.run("hint --spell cursed").refuses("a turn begins with no spell");
    home.run("hint --prayers 1 2 3").refuses("more numbers than the 2 seats");
}

#[test]
fn a_reviews_luck_includes_the_gods_and_names_them_when_they_decide() {
    let home = Home::new();
    home.run("arena skeptic skeptic --gods --target 2000 --games 40 --seed 1 --records games")
        .says(&[]);
    let mut decided = 0;
    for file in home.files("games") {
        let review = home.run(&format!("review '{}' --json", file.display())).json();
        let winner = &review["players"][review["winner"].as_u64().unwrap() as usize];
        let [start, end, luck, play, gods] =
            ["start", "end", "luck", "play", "gods"].map(|key| winner[key].as_f64().unwrap());
        assert!((start + luck + play - end).abs() < 1e-3);
        assert_eq!(review["decided_by"] == "gods", luck > play && gods > luck - gods);
        if review["decided_by"] == "gods" {
            home.run(&format!("review '{}'", file.display())).says(&["The Gods decided it"]);
            decided += 1;
        }
    }
    assert!(decided > 0);
}

#[test]
fn the_line_mode_tells_each_spell_and_the_rules_explain_them() {
    let home = Home::new();
    home.type_in("--player Ann --ai skeptic --gods --seed 3", &ANY_TURN.repeat(300)).says(&[
        "Ann is blessed. \"",
        "Ann is cursed. \"",
        "without the Gods",
        "Skeptic was blessed",
        "The Gods set aside ",
    ]);
    home.run("rules --gods").says(&["The Farkle Gods", "three times in a game"]);
    assert!(!home.run("rules").says(&[]).out.contains("Gods"));
}
