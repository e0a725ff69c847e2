//! The daily game, its first try and its streak.

use crate::formats::FIXTURES;
use crate::support::{ANY_TURN, Home};

#[test]
fn a_day_has_its_own_dice_no_hints_and_one_try_that_counts() {
    let home = Home::new();
    let day = "daily --player Ann --date 2026-12-25";
    home.type_in(day, "roll\nhint\n").says(&["nothing to a streak", "hints are off"]);
    home.run("hint").refuses("no hints until it is over");
    home.type_in("--resume", "hint\n").says(&["hints are off"]);
    let line = "Farkle daily 2026-12-25: lost 1,700 to 3,300, grade E ✗✓✗✗✓ ✗✗✗✗✓ ✗✗✗✗✗ ✗";
    home.type_in(day, &ANY_TURN.repeat(100)).says(&[line]);
    let [first] = &home.files("data/farkle/games")[..] else { panic!("the first try goes on") };
    let fixture = home.record(&format!("{FIXTURES}/format-6/daily.farkle"));
    assert_eq!(home.record(first.to_str().unwrap()).steps(), fixture.steps());

    let again = home.type_in(day, &"pass\nroll\n".repeat(100));
    again.says(&["This try does not count", "(not the first try)"]);
    assert!(again.out.trim_end().ends_with(line));
    home.run("stats").says(&["Ann: won 0 of 1", "on known dice: 1 game"]);
    let other = home.type_in("daily --player Ann --date 2026-12-26", &ANY_TURN.repeat(100));
    assert!(!other.says(&["Farkle daily 2026-12-26: "]).out.contains("1,700 to 3,300"));
    home.run("daily --date 2026-02-30").refuses("date");
}

#[test]
fn each_person_has_a_first_try() {
    let home = Home::new();
    let daily = |name: &str, typed: &str| {
        home.type_in(&format!("daily --date 2026-12-25 --player {name}"), typed)
    };
    daily("Ann", "roll\n").says(&["Ann rolls"]);
    assert!(!daily("Bo", "roll\n").says(&["nothing to a streak"]).out.contains("Ann"));
    for name in ["ANN", "Bo"] {
        let said = daily(name, &ANY_TURN.repeat(100));
        assert!(!said.says(&["Farkle daily 2026-12-25"]).out.contains("not the first try"));
    }
    assert_eq!(home.files("data/farkle/games").len(), 2);
    daily("Cy", "forfeit\nyes\n").says(&["nothing to a streak", "forfeited at 0 to 0"]);
}

#[test]
fn a_try_whose_last_line_is_cut_short_resumes() {
    let day = "daily --player Ann --date 2026-12-25";
    for (typed, lost) in [("roll\n", 4), ("", 9)] {
        let home = Home::new();
        home.type_in(day, typed).says(&[]);
        let whole = home.read(&home.first_game());
        home.write(&home.first_game(), &whole[..whole.len() - lost]);
        let said = home.type_in(day, &ANY_TURN.repeat(100));
        assert!(!said.says(&["lost 1,700 to 3,300"]).out.contains("not the first try"));
        assert_eq!(home.run("games").out.matches(".farkle").count(), 1);
    }
}

#[test]
fn a_daily_game_from_before_duplicate_dice_goes_on_with_the_dice_that_it_had() {
    let home = Home::new();
    let fixture = format!("{FIXTURES}/format-1/daily.farkle");
    let whole = home.read(&fixture);
    home.write("data/farkle/games/old", &whole[..whole.find("stay\n").unwrap() + "stay\n".len()]);
    home.type_in("--resume data/farkle/games/old", &ANY_TURN.repeat(100))
        .says(&["lost 500 to 3,150"]);
    assert_eq!(home.record("data/farkle/games/old").steps(), home.record(&fixture).steps());
    home.run("replay data/farkle/games/old --verify").says(&["Verified"]);
}

#[test]
fn a_day_that_has_not_come_is_only_practice() {
    let home = Home::new();
    for _ in 0..2 {
        let said = home.type_in("daily --player Ann --date 9000-01-01", &ANY_TURN.repeat(100));
        assert!(!said.says(&["only practice", "(played early)"]).out.contains("try counts"));
    }
    home.run("stats").says(&["Ann: won 0 of 0"]);
}

#[cfg(unix)]
mod streak {
    use jiff::civil::{Date, Time};
    use jiff::tz::TimeZone;
    use jiff::{Timestamp, ToSpan};

    use super::*;
    use crate::support::FARKLE;
    use crate::support::pty::{Pty, builder};

    /// Home, in a time zone where it is so many seconds to midnight. `prepare` is given the day there.
    fn home_before_midnight(seconds: i64, prepare: impl Fn(&Home, Date)) -> (Home, Pty) {
        let home = Home::new();
        let now = Timestamp::now().to_zoned_datetime(TimeZone::UTC);
        let east = 86_400 - seconds - now.time().duration_since(Time::midnight()).as_secs();
        prepare(&home, now.date());
        let sign = if east < 0 { '+' } else { '-' };
        let size = east.abs();
        let mut command = builder(&home, FARKLE, &[]);
        command
            .env("TZ", format!("FAR{sign}{}:{:02}:{:02}", size / 3600, size / 60 % 60, size % 60));
        home.write("config/farkle/config.toml", "names = [\"Ann\"]");
        let screen = Pty::spawn(command, (80, 24));
        (home, screen)
    }

    /// Saves a first try at the game of so many days back, as begun and ended so many days back.
    fn save(home: &Home, today: Date, name: &str, back: [i64; 3], moves: &str) {
        let [day, began, ended] = back.map(|back| today - back.days());
        let header = format!("farkle 1\ndate {began} 09:00:00\ndaily {day}\nrule target 500\n");
        let text = format!("{header}player {name}\nbot todd Todd\n{moves}ended {ended} 09:05:00\n");
        home.write(&format!("data/farkle/games/{day}-{name}"), text);
    }

    const PLAYED_OUT: &str = "roll 111234\nstay\n";

    #[test]
    fn only_a_persons_own_game_played_out_on_its_day_counts() {
        for (name, back, moves) in [
            ("Ann", [3, 0, 0], PLAYED_OUT),
            ("Ann", [3, 3, 2], PLAYED_OUT),
            ("Ann", [3, 3, 3], "forfeit\n"),
            ("Bo", [3, 3, 3], PLAYED_OUT),
        ] {
            let (_home, screen) = home_before_midnight(40_000, |home, today| {
                for back in [1, 2, 4] {
                    save(home, today, "ann", [back; 3], PLAYED_OUT);
                }
                save(home, today, name, back, moves);
            });
            screen.shows("not played yet, 2 days running");
        }
    }

    #[test]
    fn a_daily_win_does_not_tick_todd_at_home() {
        let won = |home: &Home, today| save(home, today, "Ann", [0; 3], PLAYED_OUT);
        let (_home, screen) = home_before_midnight(40_000, won);
        assert!(!screen.settled("played today").contains('✓'));
    }

    #[test]
    fn the_end_of_todays_game_shows_the_streak() {
        let home = Home::new();
        let said = home.type_in("daily --player Ann", &ANY_TURN.repeat(100));
        // It may have been begun a moment before midnight.
        let header = home.read(&home.first_game());
        let day = |word: &str| header.split_once(word).unwrap().1[..10].to_owned();
        if day("\ndaily ") == day("\nended ") {
            said.says(&["this try counts", "Streak: 1 day running."]);
        }
    }

    #[test]
    fn home_turns_to_the_new_day_at_midnight() {
        let played_today = |home: &Home, today| save(home, today, "Ann", [0; 3], PLAYED_OUT);
        let (_home, screen) = home_before_midnight(40_000, played_today);
        screen.shows("played today, 1 day running");
        let (_home, screen) = home_before_midnight(3, played_today);
        screen.shows("not played yet, 1 day running");
    }
}
