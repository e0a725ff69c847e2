//! The real binary in a pseudo-terminal.

use crate::support::pty::{self, Pty, builder};
use crate::support::{FARKLE, Home, eventually, signal};

const IN: &str = "farkle 1\nseed 1\nplayer Ann\nplayer Bo\nscores 1000 2000\nin yes yes\n";

fn resumed(home: &Home, moves: &str, flags: &str) -> Pty {
    home.write("game", format!("{IN}{moves}"));
    let game = Pty::farkle(home, &format!("--resume game {flags}"));
    game.shows("save and quit");
    game
}

/// Plays a person's seat as far as the game's end.
fn play_out(game: &mut Pty) {
    eventually("a winner", || {
        game.send("psr");
        game.screen().contains("a rematch")
    });
}

#[test]
fn one_enter_starts_a_newcomers_game_and_rematches_are_a_series() {
    let home = Home::new();
    let mut game = Pty::farkle(&home, "");
    game.shows("Player 1 against Steady");
    game.send("\r");
    game.shows("Player 1's turn");
    play_out(&mut game);
    game.send("v");
    game.shows("Your play");
    game.send("qa");
    game.shows("series: ");
    let files = home.files("data/farkle/games");
    assert!(files.len() == 2 && home.read(files[1].to_str().unwrap()).contains("first 2\n"));
}

#[test]
fn home_asks_a_name_once_and_knows_the_record_and_the_next_opponent() {
    let home = Home::new();
    let mut game = Pty::farkle(&home, "");
    game.shows("Your name");
    game.send("nn\x01A\r");
    game.shows("Ann's turn");
    game.send("q");
    assert_eq!(game.exit_code(), 0);
    for (file, first, second) in [
        ("a", "player Ann", "bot steady Steady"),
        ("b", "bot steady Steady", "player Ann"),
        ("c", "date 2026-01-01\nplayer Ann", "bot steady Steady"),
    ] {
        home.write(
            &format!("data/farkle/games/{file}"),
            format!("farkle 1\n{first}\n{second}\nroll 111111\nstay\n"),
        );
    }

    let mut game = Pty::farkle(&home, "");
    game.shows("Against Steady: won 2, lost 1");
    assert!(!game.screen().contains("Your name"));
    game.click("take on Sharp");
    game.shows("Ann's turn");
    game.shows("Sharp");
    home.run("--player Bo").says(&["Bo and Todd play"]);
}

#[test]
fn everything_is_reached_from_home_by_touch_in_the_smallest_window() {
    let home = Home::new();
    home.write("data/farkle/games/a", "farkle 1\nplayer Ann\nplayer Bo\nroll 111111\nstay\n");
    let mut game = Pty::spawn(builder(&home, FARKLE, &[]), (40, 16));
    let way = [
        ("Scores", "The league"),
        ("The league", "Ann"),
        ("Ann", "1 of 1 game"),
        ("Esc back", "The league"),
        ("Esc back", "New game"),
        ("Scores", "Saved games"),
        ("Saved games", "no date"),
        ("no date", "Won by Ann"),
        ("Replay", "move 0 of 2"),
        ("Esc close", "no date"),
        ("no date", "Won by Ann"),
        ("Review", "Ann beat Bo"),
        ("Esc back", "no date"),
        ("Esc back", "New game"),
        ("Learn", "The card"),
        ("The card", "keep only one die"),
        ("Esc back", "New game"),
        ("Learn", "The card"),
        ("Practice", "or fewer dice?"),
        ("Esc menu", "Go on"),
        ("Home", "New game"),
        ("Learn", "The card"),
        ("The lesson", "The goal"),
        ("Esc menu", "Go on"),
        ("Home", "New game"),
        ("Learn", "The card"),
        ("The rules", "Scoring"),
        ("Esc back", "New game"),
        ("Options", "Voices"),
        ("Esc back", "New game"),
        ("New game", "Who plays"),
        ("Enter go on", "Enter start"),
        ("Enter start", "'s turn"),
    ];
    for (words, then) in way {
        game.click(words);
        game.shows(then);
    }
    game.click("Roll 6");
    eventually("the roll", || home.read(&home.first_game()).contains("roll"));
}

#[test]
fn the_setup_takes_names_and_remembers_them_and_home_offers_the_game() {
    let home = Home::new();
    let mut game = Pty::farkle(&home, "--gods");
    game.click("New game");
    game.shows("bless and curse");
    game.send("Ann q\r桃x子\x1b[D\x7f\r");
    game.shows("Steady gives up its seat");
    game.click("Add an AI");
    game.click("Seat 3, AI");
    game.send("\x1b[C\t\t\t\x1b[C\t\t\t25000\r");
    game.shows("Warning: resets");
    game.send("\r");
    game.shows("桃子's turn");
    game.send("rq");
    assert_eq!(game.exit_code(), 0);

    let mut game = Pty::farkle(&home, "");
    game.shows("Ann q, 桃子 and Sharp");
    game.shows("First to 25,000, no last round, no Gods");
    game.send("\r");
    game.shows("the Gods are watching");
}

#[test]
fn enter_after_a_name_asks_for_the_next_and_only_those_named_play() {
    let home = Home::new();
    home.write("data/farkle/games/a", "farkle 1\nplayer Granny\nplayer Bo\nroll 111111\nstay\n");
    home.write("data/farkle/last.toml", "names = ['Bo']\nais = ['steady']");
    let mut game = Pty::farkle(&home, "");
    game.shows("Bo against Steady");
    game.settled("New game");
    game.send("cAnn\rgr");
    game.shows("Tab Granny");
    game.send("\t\rbo\r");
    game.shows("Bo is playing already");
    game.send("\x15Cy\r");
    game.shows("Seat 4");
    // Cy moves up two places, and then Ann, who is now below, is taken away.
    game.send("\x1b[A<<\x1b[B\x1b[3~\r");
    game.shows("'s turn");
    let last = home
        .files("data/farkle/games")
        .into_iter()
        .find(|file| file.extension().is_some())
        .unwrap();
    assert_eq!(
        home.record(last.to_str().unwrap()).names().collect::<Vec<_>>(),
        ["Bo", "Cy", "Granny"]
    );
}

#[test]
fn the_arrows_pick_an_ai_at_home() {
    let home = Home::new();
    home.write("data/farkle/last.toml", "names = ['Ann']\nais = ['steady']");
    let mut game = Pty::farkle(&home, "");
    game.send("\x1b[C");
    game.shows("Ann against Sharp    steady  [sharp]  student  todd");
    game.send("\r");
    game.shows("Ann's turn");
    game.shows("Sharp");
}

#[test]
fn settings_changed_in_the_menu_are_remembered_but_not_for_a_pipe() {
    let home = Home::new();
    home.write("data/farkle/settings.toml", "speed = 'slow'");
    let mut game = resumed(&home, "roll 111134\n", "");
    for words in ["Esc menu", "Speed", "Bell", "Tutor", "Go on", "Roll 2"] {
        game.click(words);
    }
    game.shows("Tutor: this is");
    game.send("q");
    assert_eq!(game.exit_code(), 0);
    assert!(!home.type_in("--resume game", "roll\n").says(&[]).out.contains("Tutor"));

    // At the instant speed the AI's turn is over at once, and the bell tells of it.
    let mut game = Pty::farkle(&home, "--player Ann --ai steady --seed 88");
    game.shows("Ann's turn");
    game.send("rs");
    game.until("the bell", |seen| seen.bytes.contains(&7));
    game.click("Esc menu");
    game.shows("instant");
}

#[test]
fn an_ais_ordinary_turn_is_one_beat_and_at_slow_shows_its_keep_and_its_choice_too() {
    assert_eq!(stages_of_a_turn("normal"), ["Steady's turn", "Steady banks"]);
    assert_eq!(
        stages_of_a_turn("slow"),
        ["Steady's turn", "keep    keep", "▸  Stay", "Steady banks"]
    );
}

fn stages_of_a_turn(speed: &str) -> Vec<&'static str> {
    let home = Home::new();
    let flags = format!("--player Ann --ai steady --first steady --seed 88 --speed {speed}");
    let game = Pty::farkle(&home, &flags);
    game.shows("Ann's turn");
    let mut terminal = vt100::Parser::default();
    let mut stages = Vec::new();
    for frame in game.text().split_inclusive(pty::END_OF_FRAME) {
        terminal.process(frame.as_bytes());
        let screen = terminal.screen().contents();
        stages.extend(
            ["Steady banks", "▸  Stay", "keep    keep", "Steady's turn"]
                .into_iter()
                .find(|words| screen.contains(words)),
        );
    }
    stages.dedup();
    stages
}

#[test]
fn every_way_out_restores_the_terminal() {
    for way in ["q", "\x03", "\x1c", "TERM", "HUP", "INT"] {
        let home = Home::new();
        let mut game = resumed(&home, "", "");
        assert!(
            !game.modes().contains("ICANON")
                && game.look(|seen| seen.terminal.screen().alternate_screen())
        );
        if way.len() == 1 {
            game.send(way);
        } else {
            signal(game.id(), way);
        }
        game.is_restored();
        assert_eq!(game.exit_code(), 0, "{way:?}");
        game.hears("farkle --resume game");
    }
}

#[test]
fn quitting_clears_the_table_from_a_terminal_with_no_alternate_screen() {
    let home = Home::new();
    let mut game = resumed(&home, "", "");
    game.send("q");
    game.hears("farkle --resume game");
    let without_switches = game.text().replace("\x1b[?1049h", "").replace("\x1b[?1049l", "");
    let mut terminal = vt100::Parser::default();
    terminal.process(without_switches.as_bytes());
    assert_eq!(terminal.screen().contents(), game.screen());
}

/// A shell with job control, at which a command has brought up the table.
fn shell(home: &Home, command: &str) -> Pty {
    home.write("game", IN);
    let mut shell = Pty::spawn(builder(home, "bash", &["--norc", "--noediting", "-ib"]), (80, 24));
    shell.send(&format!("{}\n", command.replace("GAME", &format!("\"{FARKLE}\" --resume game"))));
    shell.shows("Ann's turn");
    shell
}

#[test]
fn one_ctrl_z_stops_the_job_with_any_wrapper_and_fg_brings_the_table_back() {
    for command in ["GAME", "sh -c 'GAME; true'"] {
        let home = Home::new();
        let mut shell = shell(&home, command);
        shell.send("\x1a");
        shell.hears("Stopped");
        shell.is_restored();
        shell.send("fg\n");
        shell.shows("Ann's turn");
        shell.send("r");
        eventually("the roll", || home.record("game").steps().len() == 1);
    }
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_continue_the_game() {
    let home = Home::new();
    let mut game = resumed(&home, "", "");
    game.send("\x1ar");
    eventually("the roll", || home.record("game").steps().len() == 1);
}

/// Like tini, a script under `set -m` gives the game the terminal and never continues it.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_z_does_nothing_under_a_parent_that_is_no_interactive_shell() {
    let home = Home::new();
    home.write("game", IN);
    let script = format!("set -m; \"{FARKLE}\" --resume game; sleep 100");
    let mut game = Pty::spawn(builder(&home, "bash", &["-c", &script]), (80, 24));
    game.shows("save and quit");
    game.send("\x1ar");
    eventually("the roll", || home.record("game").steps().len() == 1);
}

#[test]
fn a_stopped_game_can_be_killed_or_continued() {
    let home = Home::new();
    let mut shell = shell(&home, "sh -c 'echo $$ >id; exec GAME'");
    signal(home.read("id").trim().parse().unwrap(), "STOP");
    shell.hears("Stopped");
    eventually("cooked mode", || shell.modes().contains("ICANON"));
    shell.send("fg\n");
    eventually("raw mode", || !shell.modes().contains("ICANON"));
    shell.send("\x1a");
    shell.until("a second stop", |seen| {
        String::from_utf8_lossy(&seen.bytes).matches("Stopped").count() > 1
    });
    shell.send("kill %1\n");
    shell.hears("Saved. To go on");
}

#[test]
fn a_paste_at_the_table_is_ignored() {
    let home = Home::new();
    let mut game = resumed(&home, "roll 111523\n", "");
    assert!(game.text().contains("\x1b[?2004h"));
    game.send("\x1b[200~verify\x1b[201~s");
    game.shows("Ann banks 1,050");
    assert_eq!(home.record("game").steps().len(), 2);
}

#[test]
fn a_terminal_that_vanishes_without_a_signal_ends_the_game() {
    let home = Home::new();
    let pair = portable_pty::native_pty_system().openpty(pty::size((80, 24))).unwrap();
    let mut command = builder(&home, FARKLE, &["--player", "Ann"]);
    command.set_controlling_tty(false);
    let mut child = pair.slave.spawn_command(command).unwrap();
    let mut reader = pair.master.try_clone_reader().unwrap();
    let mut seen = Vec::new();
    while !String::from_utf8_lossy(&seen).contains("quit") {
        let mut buffer = [0; 4096];
        let read = std::io::Read::read(&mut reader, &mut buffer).unwrap();
        seen.extend(&buffer[..read]);
    }
    drop((reader, pair));
    eventually("the exit", || child.try_wait().unwrap().is_some());
    assert!(child.wait().unwrap().success());
}

#[test]
fn three_choices_and_a_stay_in_one_write_during_an_animation_all_count() {
    let home = Home::new();
    // With this seed the next throw is 1 1 1 5 and two that do not score.
    home.write("game", IN.replace("seed 1", "seed 88"));
    let mut game = Pty::farkle(&home, "--resume game --speed slow");
    game.shows("Ann's turn");
    game.send("r141s");
    game.shows("Ann banks 1,000");
}

#[test]
fn none_of_a_flood_of_keys_is_lost_and_modifiers_are_not_keys() {
    let home = Home::new();
    let mut game = resumed(&home, "roll 111523\n", "");
    game.send(&format!("\x12\x13{}\x1b14s", "1".repeat(1500)));
    game.shows("Ann banks 1,000");
}

#[test]
fn the_mouse_chooses_dice_and_moves() {
    let home = Home::new();
    let mut game = resumed(&home, "roll 111523\n", "");
    game.click("4 keep");
    game.click("Stay");
    game.shows("Ann banks 1,000");
}

#[test]
fn any_resize_is_survived() {
    let home = Home::new();
    let mut game = resumed(&home, "roll 111523\n", "");
    for (window, words) in [
        ((39, 16), "needs 40x16"),
        ((160, 50), "The race"),
        ((3, 1), "Too"),
        ((1000, 500), "The race"),
        ((40, 16), "pot 1,050"),
        ((30, 9), "Too small"),
    ] {
        game.resize(window);
        game.shows(words);
    }
    // No key plays at a table that cannot be seen, but one goes on in the line mode.
    game.send("r\r");
    game.hears("Ann: stay (s) or roll (r)?");
    game.send("sx\x7ftay\r");
    game.hears("banks 1,050");
    game.send("quit\r");
    game.is_restored();
    assert_eq!(game.exit_code(), 0);
}

#[test]
fn the_environment_chooses_ascii_no_colour_or_the_line_mode() {
    let home = Home::new();
    let under = |name: &str, value: &str, words: &str| {
        let mut command = builder(&home, FARKLE, &["--player", "Ann"]);
        command.env(name, value);
        let game = Pty::spawn(command, (80, 24));
        game.shows(words);
        game.text()
    };
    let usual = under("NO_COLOR", "", "save and quit");
    assert!(!usual.is_ascii() && usual.contains("38;5;"));
    for locale in ["C", "POSIX", "de_DE.ISO-8859-1", "ja_JP.eucJP"] {
        assert!(under("LC_ALL", locale, "save and quit").is_ascii(), "{locale}");
    }
    for locale in ["", "en_IN", "UTF-8", "en_US.utf8", "sr_RS.UTF-8@latin"] {
        assert!(!under("LANG", locale, "save and quit").is_ascii(), "{locale}");
    }
    let mono = under("NO_COLOR", "1", "save and quit");
    assert!(!mono.contains("38;5;") && mono.contains("\x1b[7m"));
    for (term, coloured) in [("vt100", false), ("xterm-mono", false), ("linux", true)] {
        let bytes = under("TERM", term, "save and quit");
        assert!(
            !bytes.contains("8;5;")
                && bytes.contains("\x1b[36;") == coloured
                && bytes.contains('╭'),
            "{term}"
        );
    }
    for term in ["dumb", "dumb-emacs-ansi"] {
        assert!(!under("TERM", term, "roll (r)?").contains('\x1b'));
    }
    for (theme, is_coloured) in [("dark", true), ("auto", false)] {
        home.write("config/farkle/config.toml", format!("theme = \"{theme}\"\n"));
        assert_eq!(under("NO_COLOR", "1", "save and quit").contains("38;5;"), is_coloured);
    }
}

#[test]
fn a_number_pad_that_was_left_in_keypad_mode_types_digits() {
    let home = Home::new();
    let script = format!("printf '\\033='; exec '{FARKLE}' --player Ann");
    let game = Pty::spawn(builder(&home, "sh", &["-c", &script]), (80, 24));
    game.shows("save and quit");
    assert!(!game.look(|seen| seen.terminal.screen().application_keypad()));
}

#[test]
fn ascii_drawing_leaves_names_as_they_were_typed() {
    let home = Home::new();
    let game = Pty::farkle(&home, "--ascii --player José --player 桃子");
    game.shows("José's turn");
    game.shows("桃子");
    assert!(game.settled("save and quit").replace(['é', '桃', '子'], "").is_ascii());
}

#[test]
fn the_ascii_setting_wins_over_the_locale() {
    for file in ["config/farkle/config.toml", "data/farkle/settings.toml"] {
        for (ascii, locale) in [(false, "C"), (true, "C.UTF-8")] {
            let home = Home::new();
            home.write(file, format!("ascii = {ascii}"));
            let mut command = builder(&home, FARKLE, &["--player", "Ann"]);
            command.env("LC_ALL", locale);
            let game = Pty::spawn(command, (80, 24));
            game.shows("save and quit");
            assert_eq!(game.text().is_ascii(), ascii, "{file} under {locale}");
        }
    }
}

#[test]
fn a_refusal_leaves_the_terminal_untouched() {
    let home = Home::new();
    home.write("game", "nonsense");
    let mut game = Pty::farkle(&home, "--resume game");
    game.hears("not a Farkle record");
    assert!(game.exit_code() == 1 && !game.text().contains('\x1b'));
}

#[test]
fn a_replay_steps_both_ways() {
    let home = Home::new();
    home.write("game", format!("{IN}roll 111523\nstay\nroll 223346\n"));
    let mut replay = Pty::farkle(&home, "replay game");
    replay.shows("move 0 of 3");
    for (key, words) in [
        ("\x1b[F", "Bo farkled out"),
        ("\x1b[D", "Ann banks 1,050"),
        ("\x1b[A", "move 0 of 3"),
        ("\x1b[C", "1,050 from"),
    ] {
        replay.send(key);
        replay.shows(words);
    }
}

#[test]
fn a_person_resumes_the_last_game_with_a_move_and_a_script_the_very_last() {
    let home = Home::new();
    home.type_in("--player Ann --seed 88", "roll\n").says(&[]);
    home.run("--player Bo").says(&[]);
    home.run("--resume").says(&["Bo and Todd play"]);
    Pty::farkle(&home, "--resume").shows("Ann's turn");
}

#[test]
fn every_wait_on_the_solver_is_told_and_enter_skips_it() {
    let home = Home::new();
    home.write("game", "farkle 1\nrule target 20000\nplayer A\nplayer B\nroll 111234\nstay");
    let game = "--player Ann --seed 1 --target 20000 --first todd --speed instant";
    for (args, told, after) in [
        (game.to_owned(), "Enter skip the wait", "Ann's turn"),
        (format!("{game} --plain"), "Todd is solving these rules", "Ann: "),
        ("hint game".into(), "Press Enter", "an estimate):"),
        ("review game".into(), "Press Enter", "to win, estimated"),
    ] {
        let mut farkle = Pty::farkle(&home, &args);
        farkle.shows(told);
        farkle.send("\r");
        farkle.shows(after);
    }
}

#[test]
fn a_turn_is_written_down_and_a_score_corrected_at_the_table() {
    let home = Home::new();
    let mut game = Pty::farkle(
        &home,
        "--player Ann --ai timid --dice manual --seed 88 --speed instant --record game",
    );
    game.click("Write");
    game.send("300\r");
    game.shows("300 of 500 to get in");
    game.send("0\r");
    game.shows("banked 3,000, and is in (written down)");
    game.shows("round 2");
    game.send("e");
    game.shows("Name and true score:");
    game.send("ann 2500\r");
    game.shows("Ann's 3,000 is corrected to 2,500");
    game.send("u");
    eventually("the undo", || home.read("game").ends_with("correct 1 2500\nundo\n"));
}

#[test]
fn with_real_dice_one_entry_may_follow_another_at_once() {
    let home = Home::new();
    let mut game = Pty::farkle(&home, "--player Ann --player Bo --dice manual --record game");
    game.shows("Write");
    game.send("w 1000\rw 1500\r\rw200\r");
    game.shows("Ann banks 200");
    game.send("666234s111234s");
    eventually("five turns", || home.read("game").matches("stay").count() == 2);
    assert_eq!(home.record("game").game().scorepad().scores(), [2200, 2100]);
}

#[test]
fn house_rules_are_made_on_a_screen_reached_from_the_setup() {
    let home = Home::new();
    let mut game = Pty::farkle(&home, "");
    game.click("New game");
    game.click("House rules");
    game.shows("Most often changed");
    game.send("\x1b[C\x1b[B3000\r\x1b[B");
    game.shows("each other player has one turn to beat her");
    game.send(" \x1b");
    game.shows("Drop these changes?");
    game.send("n\r\r");
    game.shows("Give these rules a name");
    game.send("Gran\r");
    game.shows("--rules gran plays them too");
    game.shows("New game");
    game.send("\x1b[A\r");
    game.shows("house rules: first to 3,000, no last round");
    home.run("rules gran").says(&["first to 3,000, no last round", "three pairs"]);
    assert!(home.read("data/farkle/last.toml").contains("rules = \"gran\""));
}

#[test]
fn the_config_wins_over_a_later_change_in_the_menu_and_the_menu_says_so() {
    let home = Home::new();
    home.write("config/farkle/config.toml", "names = ['Ann']\nvoices = false");
    for _ in 0..2 {
        let mut game = Pty::farkle(&home, "--plain");
        game.send("options\n1\noptions\n2\nquit\n");
        game.hears("1: Voices off, the config sets this at each start.");
        game.hears("Voices on.");
        assert_eq!(game.exit_code(), 0);
    }
    assert_eq!(home.read("data/farkle/settings.toml"), "voices = true\nbell = false\n");
}

#[test]
fn the_mouse_is_left_off_in_gnu_screen_which_would_hold_back_esc() {
    for (term, variable, has_mouse) in [
        ("screen.xterm-256color", "OTHER", false),
        ("xterm-256color", "STY", false),
        ("screen", "TMUX", true),
        ("xterm", "OTHER", true),
    ] {
        let home = Home::new();
        let mut command = builder(&home, FARKLE, &["--player", "Ann"]);
        command.env("TERM", term);
        command.env(variable, "1");
        let game = Pty::spawn(command, (80, 24));
        game.shows("save and quit");
        assert_eq!(game.text().contains("\x1b[?1000h"), has_mouse, "{term} with {variable}");
    }
}

#[test]
fn a_signal_puts_the_title_back_in_the_line_mode() {
    for way in ["\x03", "TERM"] {
        let home = Home::new();
        home.write("config/farkle/config.toml", "bell = true");
        let mut game = Pty::farkle(&home, "--player Ann --plain");
        game.shows("roll (r)?");
        game.until("the title saved", |seen| seen.bytes.windows(5).any(|part| part == b"22;2t"));
        if way.len() == 1 {
            game.send(way);
        } else {
            signal(game.id(), way);
        }
        game.until("the title put back", |seen| seen.bytes.ends_with(b"\x1b[23;2t"));
        assert_ne!(game.exit_code(), 0);
    }
}

#[test]
fn a_damaged_settings_file_is_named_and_not_replaced() {
    let home = Home::new();
    let damaged = "theme = 'dark'\nspeed = 'quick'\n";
    home.write("config/farkle/config.toml", "names = ['Ann']");
    home.write("data/farkle/settings.toml", damaged);
    let mut game = Pty::farkle(&home, "--plain");
    game.send("options\n1\n");
    assert!(game.hears("cannot be remembered").contains("settings.toml"));
    assert_eq!(home.read("data/farkle/settings.toml"), damaged);
}

#[test]
fn a_practice_verdict_is_shown_whole() {
    let said = Home::new().type_in("practice --seed 1", "roll\n").out;
    let verdict: Vec<&str> =
        said.lines().skip_while(|line| !line.starts_with("Wrong")).take(4).collect();
    assert_eq!(verdict.len(), 4, "{said}");
    for size in [(40, 16), (80, 24)] {
        let home = Home::new();
        let mut game = Pty::spawn(builder(&home, FARKLE, &["practice", "--seed", "1"]), size);
        game.shows("dice?");
        game.send("r");
        let screen = game.settled("Wrong");
        let mut shown = screen.split_whitespace();
        for word in verdict.iter().flat_map(|line| line.split_whitespace()) {
            assert!(
                shown.any(|other| other == word.trim_end_matches(':')),
                "no {word} in:\n{screen}"
            );
        }
    }
}

#[test]
fn a_score_from_paper_moves_with_its_seat() {
    let home = Home::new();
    home.write("data/farkle/last.toml", "names = ['Ann', 'Bo']\nais = []\ndice = 'manual'");
    let mut game = Pty::farkle(&home, "");
    game.send("c");
    game.click("Scores so far");
    game.send("1500 0\r\x1b[H>\r");
    game.shows("Bo's turn");
    assert_eq!(home.record(&home.first_game()).game().scorepad().scores(), [0, 1500]);
}

#[test]
fn a_config_whose_stay_is_y_is_not_told_that_y_stays_when_it_rolls() {
    let home = Home::new();
    home.write("config/farkle/config.toml", "[keys]\nstay = 'y'");
    home.write(
        "game",
        "farkle 1\nplayer Ann\nplayer Bo\nseed 1\nscores 9500 0\nin yes no\nroll 111234\n",
    );
    let mut game = Pty::farkle(&home, "--resume game");
    game.shows("stay to WIN");
    game.send("r");
    game.shows("Yes, roll");
    assert!(!game.screen().contains("Stay, and win"), "{}", game.screen());
}
