//! Keys in, screens out.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::*;
use crate::ai::Terms;
use crate::console::{Console, Input, Message};
use crate::record::Record;
use crate::session::{Live, Speed};
use crate::solver::Patience;
use crate::tui::{Look, Theme};

const TWO: &str = "farkle 1\nseed 1\nplayer Ann\nplayer Momo\nscores 3850 6200\nin yes yes\n";

#[derive(Clone)]
struct Glass(Arc<Mutex<vt100::Parser>>);

impl Write for Glass {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// The screen and the record after some keys, all sent at once, at a table of people.
fn after(record: &str, keys: &str, size: (u16, u16), ascii: bool, tutor: bool) -> (String, Record) {
    let record = Record::parse(record.as_bytes()).unwrap();
    let seats = record.header.seats.len();
    let live = Live::new(record, Speed::Instant);
    let session = Session::start(
        live,
        vec![None; seats],
        Terms { patience: Patience::Never, timeout: Duration::ZERO },
    );
    let glass = Glass(Arc::new(Mutex::new(vt100::Parser::new(
        size.1.try_into().unwrap(),
        size.0.try_into().unwrap(),
        0,
    ))));
    let (console, inbox) =
        Console::remote(Box::new(glass.clone()), crate::console::Reading::keys());
    let mut screen =
        Screen::new(console, size, Look { theme: Theme::Auto, ascii, keys: Default::default() });
    let key = |key| match key {
        '\t' => Input::Tab,
        '\n' => Input::Enter,
        '→' => Input::Right,
        key => Input::Char(key),
    };
    inbox.send(Message::Inputs(keys.chars().map(key).collect())).unwrap();
    let viewer = Viewer::local(tutor);
    let mut table = Table::new(&session, &viewer);
    while let Event::Input(input) = screen.next(Some(Duration::ZERO)) {
        table.input(&mut screen, input);
    }
    screen.draw(|canvas| _ = table.paint(canvas));
    session.close();
    let rows: Vec<String> = glass
        .0
        .lock()
        .unwrap()
        .screen()
        .rows(0, size.0)
        .map(|row| row.trim_end().to_owned())
        .collect();
    (rows.join("\n"), session.lock().record().clone())
}

fn small(moves: &str, keys: &str) -> String {
    after(&format!("{TWO}{moves}"), keys, (80, 24), false, false).0
}

#[test]
fn the_table_at_each_size() {
    let record = format!("{TWO}roll 123346\nroll 44426\n");
    insta::assert_snapshot!("small", after(&record, "", (80, 24), false, false).0);
    insta::assert_snapshot!("large", after(&record, "", (160, 50), false, false).0);
}

#[test]
fn whatever_loses_a_player_is_explained() {
    let cases = [
        ("roll 152234\n", "", &["held 2, need 3", "2 3 4 6 would complete a run"][..]),
        ("roll 152234\n", "3", &["That 2 does not score, so it cannot be kept."]),
        ("roll 444423\n", "6", &["A further 4 adds nothing"]),
        ("roll 122346\nroll 12234\nroll 1234\n", "", &["╰ 100 ╯", "Pot 200 + 100 (a 1) = 300"]),
        (
            "roll 152234\nroll 2346\n",
            "",
            &["1,000 replaces 150", "bank 1,000", "1,100 at risk, 3% to lose it + 1,000 more"],
        ),
        ("roll 223346\n", "", &["Ann FARKLED OUT! -1,000", "Ann's last throw", "Momo's turn"]),
        (
            "roll 111234\nroll 223\n",
            "r",
            &["A pot is on offer", "Fail, and ALL scores become 0", "72% to bank 1,000+"],
        ),
        (
            "roll 111234\nroll 223\nsteal 346\n",
            "",
            &["RESET!", "The scores were: Ann 3,850, Momo 6,200."],
        ),
        ("roll 111111\n", "", &["stay to WIN"]),
        ("roll 111111\n", "s", &["Ann WINS!", "13,850", "a rematch"]),
        (
            "roll 155234\n",
            "h",
            &["Chance of winning (exact):", "keep 1 and roll 5 dice", "Pot 100 (a 1)"],
        ),
    ];
    for (moves, keys, expected) in cases {
        let screen = small(moves, keys);
        assert!(expected.iter().all(|words| screen.contains(words)), "{expected:?}\n{screen}");
    }
}

#[test]
fn a_triple_is_chosen_whole_and_singles_one_by_one() {
    assert!(small("roll 144423\n", "3").contains("Pot 100 (a 1)"));
    assert!(small("roll 111523\n", "→ ").contains("Pot 250 (two 1s, a 5)"));
    assert!(small("roll 122346\n", "1r").contains("At least one die that scores must be kept"));
}

#[test]
fn keys_after_the_turn_are_dropped_and_no_hurried_key_answers_an_offer() {
    let steps = |moves: &str, keys| {
        after(&format!("{TWO}{moves}"), keys, (80, 24), false, false).1.steps().len()
    };
    assert_eq!(steps("roll 111234\n", "srrr"), 2);
    assert_eq!(steps("roll 111234\nroll 223\n", "rsi\n "), 2);
    assert_eq!(steps("", "fn"), 0);
    assert_eq!(steps("", "fy"), 1);
}

#[test]
fn the_tutor_stops_a_costly_move_and_lets_a_good_one_by() {
    let play = |keys| after(&format!("{TWO}roll 111123\nroll 56\n"), keys, (80, 24), false, true);
    let (screen, record) = play("rr");
    assert!(
        screen.contains("Tutor: if you keep a 5, roll one die") && record.steps().len() == 2,
        "{screen}"
    );
    assert_eq!(play("s").1.steps().len(), 3);
}

#[test]
fn keys_typed_ahead_do_not_answer_the_tutor() {
    let (screen, record) =
        after(&format!("{TWO}roll 111123\nroll 56\n"), "ry", (80, 24), false, true);
    assert!(screen.contains("Tutor:") && record.steps().len() == 2, "{screen}");
}

#[test]
fn real_dice_take_their_digits_and_one_key_and_can_be_taken_back() {
    let play = |keys| after(&format!("{TWO}dice manual\n"), keys, (80, 24), false, false);
    assert_eq!(play("122346r44426s").1.game().scorepad().scores(), [4350, 6200]);
    assert!(play("1227").0.contains("No die shows 7"));
    assert_eq!(play("122346r44426uu").1.steps().len(), 0);
}

#[test]
fn every_screen_draws_at_every_size_with_any_seats() {
    for seats in [2, 7, 15, 32] {
        let names: String =
            (0..seats).map(|seat| format!("player {seat}{}\n", "桃é".repeat(seat))).collect();
        let (scores, marks) = (" 999950".repeat(seats), " yes".repeat(seats));
        let record = format!(
            "farkle 1\nrule target 1000000\ngods on\n{names}scores{scores}\nin{marks}\nroll 152234\n"
        );
        for size in [
            (1, 1),
            (79, 24),
            (80, 23),
            (80, 24),
            (81, 60),
            (107, 25),
            (131, 36),
            (132, 36),
            (250, 24),
            (999, 300),
        ] {
            for keys in ["", "?", "l", "\t", "f", "h", "i"] {
                let (screen, _) = after(&record, keys, size, true, false);
                assert!(screen.is_ascii(), "{screen}");
                assert_eq!(
                    screen.contains("too small"),
                    size.0 > 1 && (size.0 < 80 || size.1 < 24)
                );
                if keys == "\t" && size == (80, 24) {
                    assert_eq!(screen.matches("999,950").count(), seats, "{screen}");
                }
            }
        }
    }
}
