//! What holds under any rules, in any window, whatever is done at the keyboard.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::app::Input;
use crate::record::{DiceMode, Header, Occupant};
use crate::rules::arbitrary::{runner, wild_rules};
use crate::rules::{Move, Rules};

#[derive(Clone, Debug)]
enum UserInput {
    /// Characters that arrive together.
    Type(String),
    Paste(String),
    Press(Input),
    Resize(u16, u16),
}

fn size() -> impl Strategy<Value = (u16, u16)> {
    prop_oneof![8 => (40..100u16, 16..30u16), 1 => (2..260u16, 2..90u16)]
}

/// Something done, after a pause of so many milliseconds.
fn user_input() -> impl Strategy<Value = (u64, UserInput)> {
    use Input::*;
    let text = |most: usize| {
        let letters: Vec<char> = "rrssfyyntpighuwe 1234560-к桃\u{301}".chars().collect();
        vec(select(letters), 1..most).prop_map(String::from_iter)
    };
    let keys = [Enter, Esc, Tab, Backspace, Up, Down, Left, Right, Home, End, PageUp, WheelDown];
    let input = prop_oneof![
        16 => select(&["r", "r", "s", "t", "p", "i", "1", "5", "152346", "35"]).prop_map(|key| UserInput::Type(key.into())),
        3 => select(&["f", "y", "l", "?", "v", "m", "h", "j", "o", "u", "500\r"]).prop_map(|key| UserInput::Type(key.into())),
        3 => text(6).prop_map(UserInput::Type),
        2 => text(30).prop_map(|text| UserInput::Paste(text + "\r")),
        6 => select(keys.to_vec()).prop_map(UserInput::Press),
        3 => (0..80u16, 0..24u16).prop_map(|(x, y)| UserInput::Press(Click(x, y))),
        1 => size().prop_map(|(columns, rows)| UserInput::Resize(columns, rows)),
    ];
    (select(&[0, 100, 700, 1500, 5000]), input)
}

fn table(rules: Rules, seats: usize, seed: u64) -> LiveGame {
    let people = (0..seats).map(|seat| Occupant::person("桃é".repeat(seat) + "P")).collect();
    let gods = seed % 3 == 1;
    let dice = DiceMode::by_seed(seed);
    let header = Header { gods, dice, seed: Some(seed.into()), ..Header::new(rules, people) };
    LiveGame::new(Record::new(header).unwrap())
}

#[test]
fn nothing_panics_and_a_forfeit_is_always_a_yes_by_itself_to_the_question() {
    let forfeits = std::cell::Cell::new(0);
    let play = |((rules, seats, seed), size, inputs): ((_, _, u64), _, Vec<(u64, UserInput)>)| {
        let locale = if seed % 5 == 0 { "C" } else { "C.UTF-8" };
        let mut table = TestTable::at(table(rules, seats, seed), size, &[("LANG", locale)]);
        let mut quiet = u64::MAX / 2;
        for (pause, input) in inputs {
            let asked = table.wait(pause).frame().0.contains("Yes, forfeit");
            let steps = table.steps();
            quiet += pause;
            let is_yes = match &input {
                UserInput::Type(keys) => std::mem::take(&mut quiet) >= 500 && keys.starts_with('y'),
                other => matches!(other, UserInput::Press(Input::Click(..))),
            };
            match &input {
                UserInput::Type(keys) => table.keys(keys),
                UserInput::Paste(text) => table.keys(&format!("\x1b[200~{text}\x1b[201~")),
                UserInput::Press(key) => table.send(Message::Inputs(vec![*key])),
                UserInput::Resize(columns, rows) => table.send(Message::Resize(*columns, *rows)),
            };
            let live = table.session.lock();
            let played = live.record().steps().get(steps..).unwrap_or_default();
            let is_text = matches!(input, UserInput::Paste(_)) && !live.header().dice.is_real();
            prop_assert!(!is_text || played.is_empty(), "{input:?}");
            if played.iter().any(|step| step.mv == Move::Forfeit) {
                prop_assert!(asked && is_yes, "{input:?}");
                forfeits.update(|count| count + 1);
            }
        }
        Ok(())
    };
    let games = (wild_rules(), prop_oneof![2..5usize, 2..=32usize], any::<u64>());
    runner(60).run(&(games, size(), vec(user_input(), 200)), play).unwrap();
    assert!(forfeits.get() > 0);
}
