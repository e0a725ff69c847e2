//! Bots that are other programs.

use crate::support::{Home, eventually, pty::Pty, signal};

/// Whether the process whose id is in a file is still running, and not merely waiting to be reaped.
fn is_running(home: &Home, file: &str) -> bool {
    let id = home.read(file);
    match std::fs::read_to_string(format!("/proc/{}/stat", id.trim())) {
        Ok(stat) => !stat.contains(") Z "),
        Err(_) => {
            home.program("sh").args(["-c", &format!("kill -0 {id}")]).status().unwrap().success()
        }
    }
}

#[test]
fn the_documented_python_bot_plays() {
    let home = Home::new();
    let source = include_str!("../../examples/bot.py");
    assert!(include_str!("../../docs/bots.md").contains(source));
    if home.program("python3").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must have python3");
        return eprintln!("skipped: there is no python3");
    }
    home.write("bot.py", source);
    let ran = home.run(
        "arena 'exec:python3 bot.py' steady --games 100 --seed 1 --gods --bot-timeout 60 --json",
    );
    assert!(ran.json()["wins"][0].as_u64().unwrap() > 25 && ran.err.is_empty(), "{}", ran.err);
}

#[test]
fn a_bot_that_stops_answering_forfeits_and_leaves_nothing_running() {
    // On a busy machine the time can run out before the child begins. That try shows nothing.
    eventually("a bot whose child begins", || {
        let home = Home::new();
        home.run(
            "--ai 'exec:sleep 600 >&- & echo $! >child; sleep 600' --ai steady --bot-timeout 0.5",
        )
        .says(&["Bot must forfeit", "gave no answer in 0.5 s", "Steady wins, as the last"]);
        let began = home.read("child").ends_with('\n');
        if began {
            eventually("the bot's child ending", || !is_running(&home, "child"));
        }
        began
    });
}

#[test]
fn a_faulty_bot_forfeits_with_the_reason_and_leaves_nothing_running() {
    let faults = [
        ("exec >&-; echo oops >&2; kill $!", "exited without answering, saying: oops"),
        ("yes", "flooded its output"),
        ("cat /dev/zero", "flooded its output"),
        ("read x; echo hello; wait", "`hello` is not a move in JSON"),
        (r#"read x; echo "{\"move\":\"stay\"}"; wait"#, "illegal move: nothing has been thrown"),
    ];
    for (script, reason) in faults {
        let home = Home::new();
        let ran = home.run(&format!(
            "--ai 'exec:sleep 600 >&- & echo $! >child; {script}' --ai steady --bot-timeout 600"
        ));
        ran.says(&["Bot must forfeit", reason, "Steady wins, as the last"]);
        assert!(home.read("child").ends_with('\n'), "the bot's child never began");
        eventually("the bot's child ending", || !is_running(&home, "child"));
    }
}

#[test]
fn your_move_is_drawn_and_q_works_while_a_bot_thinks_and_even_a_kill_ends_the_bot() {
    for leave in ["q", "KILL"] {
        let home = Home::new();
        home.write("game", "farkle 1\nplayer Ann\nbot exec Bot\nroll 111234\n");
        let mut game = Pty::farkle(
            &home,
            "--resume game --bot-timeout 600 --ai 'exec:echo $$ >bot; sleep 600'",
        );
        game.shows("Stay");
        game.send("s");
        game.shows("Ann banks 1,000");
        eventually("the bot starting", || home.read("bot").ends_with('\n'));
        assert!(is_running(&home, "bot"));
        if leave == "q" {
            game.send("q");
        } else {
            signal(game.id(), leave);
        }
        assert_eq!(game.exit_code() == 0, leave == "q");
        eventually("the bot ending", || !is_running(&home, "bot"));
    }
}

#[test]
fn a_record_never_runs_a_command() {
    let home = Home::new();
    home.run("--player Ann --ai 'exec:touch ran' --record game").says(&["--ai exec:COMMAND"]);
    assert!(!home.read("game").contains("touch"));
    home.run("--resume game").refuses("give its command again");
    home.write("game", "farkle 1\nbot exec:touch${IFS}ran Bot\nplayer Ann\n");
    home.run("--resume game").refuses("give its command again");
    home.run("replay game").says(&[]);
    assert!(!home.path("ran").exists());
}

#[test]
fn a_bot_is_offered_a_pot_to_carry_on_and_can_take_it() {
    let home = Home::new();
    home.write("ours.toml", "base = bare\npiggyback = yes\ntarget = 2000");
    home.write(
        "bot.sh",
        r#"while read -r question; do case $question in
            *'"carry":{"held":['*) echo '{"move":"carry"}';;
            *'"move":"stay"'*) echo '{"move":"stay"}';;
            *) echo '{"move":"roll"}';;
        esac; done"#,
    );
    let ran = home.run("arena 'exec:sh bot.sh' timid --rules ours --games 1 --seed 1 --bot-timeout 60 --records games");
    assert!(
        ran.says(&[]).err.is_empty() && home.read("games/game-000001.farkle").contains("\ncarry ")
    );
}

#[test]
fn a_bots_time_does_not_run_while_the_game_is_stopped() {
    let home = Home::new();
    let wait = "while [ ! -e go ]; do sleep 0.05; done";
    home.write(
        "bot",
        format!(
            "read question; touch asked; {wait}; echo '{{\"move\": \"roll\"}}'; read question\n"
        ),
    );
    let game = home
        .command("--ai 'exec:sh bot' --ai timid --bot-timeout 2 --seed 1 --record game")
        .spawn()
        .unwrap();
    eventually("the question", || home.path("asked").exists());
    crate::support::signal(game.id(), "STOP");
    std::thread::sleep(std::time::Duration::from_millis(2200));
    crate::support::signal(game.id(), "CONT");
    home.write("go", "");
    game.wait_with_output().unwrap();
    assert!(!home.record("game").steps()[0].throw.is_empty());
}
