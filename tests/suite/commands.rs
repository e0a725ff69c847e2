use std::path::Path;

use farkle::rules::Seat;

use crate::support::{ANY_TURN, FARKLE, Home, finish};

#[test]
fn a_bad_flag_gets_one_message_with_its_cause() {
    let home = Home::new();
    let faults = [
        ("--target 0", "a target is from 1 to 1,000,000"),
        ("--target -5", "negative"),
        ("--ai tod", "did you mean `todd`?"),
        ("--ai '\x1b[2J'", "there is no AI"),
        ("--player ' '", "at least one visible character"),
        (&format!("--player {}", "é".repeat(82)), "at most 81 characters"),
        (&"--ai steady ".repeat(33), "2 to 32 seats, not 33"),
        ("--rules clasic", "did you mean `classic`?"),
        ("--rules none.toml", "none.toml: no such file"),
        ("--scores 10000 0", "below the target"),
        ("--resume", "no unfinished game"),
        ("--record nowhere/game", "no such file"),
        ("score 1 7", "no die shows 7"),
        ("arena todd", "2 to 32 seats"),
        ("solve --target 20050", "up to 20,000"),
    ];
    for (args, reason) in faults {
        home.run(args).refuses(reason);
    }
    assert!(home.files("data/farkle/games").is_empty());
}

#[test]
fn score_settles_an_argument() {
    let home = Home::new();
    home.run("score 1 1 1 5 2 3").says(&[
        "scores 1,050",
        "1,000  three 1s",
        "50  a 5",
        "2 3, which cannot be kept",
    ]);
    home.run("score 2346 --held 15").says(&["1,000 replaces the 150"]);
    home.run("score 223344").says(&["a farkle", "costs 1,000"]);
    let boxed = [
        ("223344", "1,500"),
        ("222444", "2,500"),
        ("222244", "1,500"),
        ("111234", "300"),
        ("33333", "2,000"),
        ("666666", "3,000"),
        ("654321", "1,500"),
    ];
    for (faces, points) in boxed {
        home.run(&format!("score {faces} --rules classic")).says(&[&format!("scores {points}.")]);
    }
    home.run("score 222222 --rules bare").says(&["scores 400."]);
}

#[test]
fn rules_are_explained_printed_played_and_recorded() {
    let home = Home::new();
    home.run("rules").says(&["(Ruling)", "ALL scores"]);
    assert!(
        !home.run("rules classic").says(&["three pairs", "one more turn"]).out.contains("Stealing")
    );
    home.write(
        "ours.toml",
        home.run("rules bare --toml")
            .out
            .replace("five = 50", "five = 55")
            .replace("head_start = []", "head_start = [0, 200]"),
    );
    home.run("--ai todd --ai sharp --rules ours.toml --record game")
        .says(&["house rules", " wins with "]);
    assert!(
        home.read("game").contains("rule five 55\n")
            && home.record("game").game().winner().is_some()
    );
    home.write("big.toml", "#".repeat(70_000));
    home.run("rules big.toml").refuses("64 KiB");
}

#[test]
fn hints_are_exact_for_two_and_a_damaged_cache_is_rebuilt() {
    let home = Home::new();
    let hint = |text: &str| {
        home.write("game", format!("farkle 1\nplayer A\nplayer B\n{text}"));
        let hint = home.run("hint game --json").json();
        (
            (hint["win"].as_f64().unwrap() * 1e4).round(),
            hint["exact"] == true,
            hint["moves"][0]["move"].as_str().unwrap().to_owned(),
        )
    };
    assert_eq!(hint("scores 1700 7250\nin yes yes"), (859.0, true, "roll".into()));
    assert_eq!(hint("scores 9000 0\nroll 111234"), (10_000.0, true, "stay".into()));
    assert!(
        !hint("player C").1
            && !hint("gods on").1
            && !hint("rule target 30000").1
            && !hint("rule one 101").1
    );
    assert!(home.files("cache/farkle").is_empty());

    let first = hint("rule target 2000");
    let cache = home.files("cache/farkle").pop().unwrap();
    let whole = std::fs::read(&cache).unwrap();
    std::fs::write(&cache, [&whole[..100], &vec![0; whole.len() - 100]].concat()).unwrap();
    assert_eq!(hint("rule target 2000"), first);
    assert!(std::fs::read(&cache).unwrap() == whole);
    let solved =
        home.run("solve --target 2000 --json").json()["first_player_wins"].as_f64().unwrap();
    assert!((solved - 0.55645).abs() < 5e-5 && (first.0 / 1e4 - solved).abs() < 1e-4);
}

#[test]
fn a_solution_that_fails_its_check_is_an_estimate_with_a_reason_and_is_not_cached() {
    let home = Home::new();
    let rare = [
        "target 1000",
        "one 0",
        "five 0",
        "triples 0 0 0 0 0 0",
        "run 0",
        "six_of_a_kind 1000",
        "penalty 0",
    ];
    home.write(
        "rare.toml",
        "target = 1000\none = 0\nfive = 0\ntriples = [0,0,0,0,0,0]\nrun = 0\nsix_of_a_kind = 1000\npenalty = 0",
    );
    home.write("game", format!("farkle 1\nrule {}\nplayer A\nplayer B", rare.join("\nrule ")));
    home.run("solve --rules rare.toml").says(&["Not solved: games under these rules last over"]);
    assert_eq!(home.run("solve --rules rare.toml --json").json()["exact"], false);
    assert_eq!(home.run("hint game --json").json()["exact"], false);
    home.run("solve --rules rare.toml --output table").refuses("no solution to write");
    assert!(home.files("cache/farkle").is_empty());
}

#[test]
fn a_pipe_is_told_of_a_wait_and_estimate_skips_it() {
    let home = Home::new();
    home.write("game", "farkle 1\nrule target 20000\nplayer A\nplayer B");
    assert_eq!(home.run("hint game --json --estimate").json()["exact"], false);
    home.run("arena todd steady --target 20000 --games 1 --estimate").says(&["1 game"]);
    home.type_in("--seed 1 --target 20000 --first todd --estimate", "").says(&["Todd "]);
    assert!(home.files("cache/farkle").is_empty());
    home.run("--seed 1 --target 1500 --first todd").says(&["Todd is solving these rules"]);
    assert!(!home.run("--seed 1 --target 1500 --first todd").says(&[]).out.contains("solving"));
}

#[test]
fn saved_games_are_listed_counted_and_reviewed() {
    let home = Home::new();
    home.run("stats").says(&["no saved games"]);
    let start = "farkle 1\nrule target 2000\nplayer Ann\nbot todd Todd\nroll 555234\nstay\nroll 555234\nstay\n";
    home.write("data/farkle/games/a.farkle", format!("{start}roll 111234\nroll 223\nsteal 555\n"));
    home.write(
        "data/farkle/games/b.farkle",
        format!("{start}roll 666234\nstay\nroll 222346\nroll 334\nsteal 234\n"),
    );
    home.write("data/farkle/games/c.farkle", format!("{start}stay\n"));
    let stats = home.run("stats");
    stats.says(&[
        "2 saved games, 1 finished.",
        "Todd (AI): won 1 of 1 (100%), best turn 500, stole 1 of 1, farkled into 1 reset.",
        "Ann: won 0 of 1 (0%), best turn 600, stole 0 of 1, farkled into 0 resets.",
        "Ann against Todd (AI): won 0, lost 1.",
        "People, in 30 dice: 10.0%, 23.3%, 20.0%, 16.7%, 20.0%, 10.0%.",
    ]);
    assert!(stats.err.contains("c.farkle: line 9"));
    home.run("games").says(&["won by Todd", "farkle review", "unfinished", "farkle --resume"]);
    home.run("review data/farkle/games/a.farkle").says(&[
        "Chances over the game",
        "Luck",
        "Better",
        "keep three 1s, stay",
    ]);
}

#[test]
fn flags_win_over_the_config_and_its_faults_are_placed() {
    let home = Home::new();
    home.write("config/farkle/config.toml", "Names = ['Ann']\nrules = 'BARE'\ntarget = '1,000'\n");
    home.type_in("--ai timid", &ANY_TURN.repeat(200)).says(&[
        "Ann and Timid play",
        "bare rules: first to 1,000",
        "wins",
    ]);
    home.run("--player Bo --rules original").says(&["Bo and Todd play", "Farkle: first to 10,000"]);
    for (text, reason) in [
        ("\nsped = 'fast'", "line 2: there is no setting called `sped`; did you mean `speed`?"),
        ("[keys]\nroll = 's'", "line 2: `s` cannot be the key for both"),
    ] {
        home.write("config/farkle/config.toml", text);
        home.run("--seed 1").refuses(&format!("config.toml: {reason}"));
    }
}

#[test]
fn anyone_can_throw_first_and_rounds_count_from_them() {
    let home = Home::new();
    let starter = |flags: &str| {
        let home = Home::new();
        home.run(&format!("--player Ann --player Bo --player Cy --record game {flags}")).says(&[]);
        home.record("game").game().seat()
    };
    assert_eq!(["", "--first bo", "--first Cy"].map(starter), [0, 1, 2].map(Seat::new));
    let drawn = || {
        (1..=12).map(|seed| starter(&format!("--first random --seed {seed}"))).collect::<Vec<_>>()
    };
    assert!(drawn() == drawn() && (0..3).all(|seat| drawn().contains(&Seat::new(seat))));
    home.run("--player Ann --first Bo").refuses("give Ann or Todd, or random");

    home.run("--player Ann --first todd --seed 1 --record game").says(&[]);
    let record = home.record("game");
    assert!(record.names().eq(["Ann", "Todd"]) && !record.steps().is_empty());
    assert_eq!((record.game().seat(), record.game().round()), (Seat::FIRST, 1));
    home.run("replay game --verify").says(&["Verified"]);
}

#[test]
fn each_line_of_a_rules_file_reads_as_it_does_alone() {
    let home = Home::new();
    for (name, value) in [
        ("Gran’s.toml", "\"Gran’s.toml\""),
        ("Gran’s.toml", "“Gran’s.toml” # hers"),
        ("Gran’s.toml", "Gran’s.toml"),
        ("Gran's.toml", "Gran's.toml"),
        ("no #1.toml", "'no #1.toml'"),
    ] {
        home.write(name, "base = 'bare'\ntarget = 3000");
        home.write("ours.toml", format!("base = {value}\nsteal = yes"));
        home.run("rules ours").says(&["first to 3,000", "Stealing"]);
    }
}

#[test]
fn the_table_is_told_if_the_configs_first_player_is_not_at_it() {
    let home = Home::new();
    home.write("config/farkle/config.toml", "first = 'Nobody'");
    home.run("--player Ann").says(&["Nobody was to throw first, but is not playing. Ann begins."]);
    assert!(
        !home.run("--player Ann --player nobody").says(&["nobody: roll"]).out.contains("was to")
    );
}

#[test]
fn a_full_house_can_add_to_its_triple() {
    let home = Home::new();
    for (value, points) in [("\"+250\"", "650"), ("+250", "650"), ("750", "750")] {
        home.write("r.toml", format!("base = \"bare\"\nfull_house = {value}\n"));
        home.run("score 444332 --rules r.toml").says(&[points]);
        home.play("--player Ann --rules r.toml", "");
        assert!(
            home.read("game").contains(&format!("rule full_house {}\n", value.trim_matches('"')))
        );
    }
}

#[test]
fn a_comma_in_a_lists_thousands_is_named() {
    let home = Home::new();
    for list in ["[0, 1,500]", "[1,500]", "[0, 1,000]"] {
        home.write("r.toml", format!("head_start = {list}\n"));
        home.run("rules --rules r.toml").refuses("comma");
    }
    home.write("r.toml", "head_start = [0,100,500]\n");
    home.run("rules --rules r.toml").says(&[]);
}

#[test]
fn a_time_zone_that_cannot_be_read_is_not_passed_over() {
    let home = Home::new();
    let warning = |zone| crate::support::finish(home.command("score 1").env("TZ", zone), "").err;
    assert!(warning("HST10HDT").contains("dates are in UTC"));
    assert_eq!(warning("HST10"), "");
}

#[test]
fn flags_that_hold_everywhere_work_before_or_after_any_command() {
    let home = Home::new();
    home.write("ours.toml", "target = 4000");
    let flags = "--plain --ascii --theme mono --speed fast --estimate --config ours.toml";
    for (command, words) in
        [("learn", "The goal"), ("rules", "4,000"), ("people undo --help", "Usage")]
    {
        for line in [
            format!("{flags} {command}"),
            format!("{command} {flags}"),
            format!("{flags} {command} {flags}"),
        ] {
            home.run(&line).says(&[words]);
        }
    }
    home.run("--plain --plain --player Ann").says(&["Ann and Todd play"]);
}

#[test]
fn a_commands_help_shows_only_the_flags_that_matter_to_it() {
    let help = |command: &str| Home::new().run(&format!("{command} --help")).says(&[]).out.clone();
    assert!(["--theme", "--plain", "--config"].iter().all(|flag| help("review").contains(flag)));
    assert!(help("score").contains("--config") && !help("score").contains("--estimate"));
    for command in ["man", "games", "people rename"] {
        assert!(
            !["--plain", "--config", "--speed"].iter().any(|flag| help(command).contains(flag))
        );
    }
}

#[test]
fn a_slip_on_the_command_line_is_told_how_to_put_it_right() {
    let home = Home::new();
    for (line, words) in [
        ("--player Ann Bo", "--player Ann --player Bo"),
        ("games --add --player Ann Bo --scores 1 2", "--player Ann --player Bo"),
        ("--gods learn", "does not go with `learn`"),
        ("--target 500 card", "put --target after `card`"),
        ("arena mine.py steady", "exec:"),
        ("hint --held 15 --scores 1200 900 2226", "--throw 2226"),
    ] {
        let ran = home.run(line);
        assert!(ran.code != Some(0) && ran.err.contains(words), "{line}: {}", ran.err);
    }
    let after_scores = home.run("hint --scores 1200 900 122455");
    assert_eq!(
        after_scores.says(&["1 2 2 4 5 5"]).out,
        home.run("hint 122455 --scores 1200 900").out
    );
    home.run("hint --held 15 --scores 1200 900 02226").says(&["2,226"]);
}

#[test]
fn the_man_page_has_every_command() {
    let words = [".TH FARKLE 6", ".SS arena", "\\-\\-records", "Examples:", ".SS people undo"];
    Home::new().run("man").says(&words);
}

/// What bash offers for the last word of a line, once it has read the script.
fn completed(home: &Home, line: &str) -> String {
    let script = r#"PATH=$1:$PATH
        eval "$(farkle completions bash)"
        COMP_WORDS=(farkle $2)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        function=$(complete -p farkle | sed 's/.*-F \([^ ]*\).*/\1/')
        "$function" farkle "${COMP_WORDS[COMP_CWORD]}"
        echo "${COMPREPLY[*]}""#;
    let folder = Path::new(FARKLE).parent().unwrap();
    let mut bash = home.program("bash");
    finish(bash.args(["-c", script, "bash"]).arg(folder).arg(line), "").says(&[]).out.trim().into()
}

#[test]
fn completions_offer_the_commands_the_ais_the_presets_and_rules_files() {
    let home = Home::new();
    home.write("kitchen.toml", "");
    for (line, offered) in [
        ("are", "arena"),
        ("--res", "--resume"),
        ("--player Ann --ai sk", "skeptic"),
        ("arena todd st", "steady student"),
        ("--rules ki", "kingdom-come kitchen.toml"),
        ("--plain rules cl", "classic"),
        ("hint --rules z", "zilch"),
        ("replay ki", "kitchen.toml"),
    ] {
        assert_eq!(completed(&home, line), offered, "{line}");
    }
    for shell in ["zsh", "fish", "elvish", "powershell"] {
        home.run(&format!("completions {shell}")).says(&["FARKLE_COMPLETE"]);
    }
}
