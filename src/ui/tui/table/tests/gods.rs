//! The Gods on the felt.

use super::*;
use crate::gods::Intervention;
use crate::record::Record;
use crate::rules::Move;

/// A game in which Ann has kept 400, and her roll of three dice would be as `wanted`.
fn game_where(wanted: impl Fn(&Intervention) -> bool) -> String {
    let text = |seed| {
        format!(
            "farkle 1\ngods on\ngods fickle\nplayer Ann\nplayer Momo\nscores 900 900\nin yes yes\nseed {seed}\nroll 444236\n"
        )
    };
    let fits = |text: &String| {
        let record = Record::parse(text.as_bytes()).unwrap();
        let step = record
            .resume()
            .unwrap()
            .play(Move::Roll(record.game().all_that_score()).into())
            .unwrap();
        Intervention::of(record.view(), step, record.header.seed.as_ref())
            .is_some_and(|act| wanted(&act))
    };
    (0..).map(text).find(fits).unwrap()
}

fn is_spared(act: &Intervention) -> bool {
    act.overturned().is_some() && act.gain.is_some_and(|gain| gain <= 100)
}

#[test]
fn a_farkle_lands_and_then_turns_over_and_the_spell_stays_on_the_felt() {
    for size in SIZES {
        let mut table = TestTable::sized(&game_where(is_spared), size);
        table.shows(&["28% to farkle", "Pray", "3 left"]);
        table.keys("r").wait(300).shows(&["The better of two throws stands"]);
        table.wait(700).shows(&["Ann is BLESSED", "Nothing scores...", "any key go on"]);
        table.wait(600).shows(&["The farkle turns into"]);
        table.wait(5000).shows(&["Ann is BLESSED", "32% to farkle,", "44%", "✧", "\""]);
        table.keys("s").wait(5000).hides("✧");
    }
}

#[test]
fn a_score_lands_and_is_snatched_away() {
    let game = game_where(|act| act.overturned().is_some() && act.gain.is_none());
    let mut table = TestTable::sized(&game, SIZES[1]);
    table.keys("r").wait(1000).shows(&["Ann is CURSED", "It scores...", "╲"]);
    table.hides("farkled");
    table.wait(600).shows(&["The Gods take the "]);
    table.wait(600).shows(&["Ann farkled", "set aside ["]);
}

#[test]
fn a_key_pressed_at_a_throw_that_did_not_stand_makes_no_move() {
    let mut table = TestTable::sized(&game_where(is_spared), SIZES[1]);
    table.keys("r").wait(1000).keys("r").wait(10).shows(&["32% to farkle"]);
    assert_eq!(table.session.lock().steps(), 2);
}

#[test]
fn a_prayer_takes_a_mark_from_beside_its_players_name() {
    let mut table = TestTable::new("gods on\n");
    table.shows(&["Ann ✦✦✦"]).keys("i").wait(5000).shows(&["Ann ✦✦·", "Momo ✦✦✦", "2 left"]);
}
