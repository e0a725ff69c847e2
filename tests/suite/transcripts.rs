//! What the line mode and the commands say along their main paths, word for word.

use crate::formats::fixture;
use crate::support::{ANY_TURN, Home};

fn pin(name: &str, home: &Home, args: &str, input: &str) {
    let ran = home.type_in(args, input);
    let said = format!("{}{}exit {:?}", ran.out, ran.err, ran.code);
    let said = said.replace(home.path("").to_str().unwrap(), "~/");
    // The name of a new record is the time.
    let lines: Vec<&str> = said
        .lines()
        .filter(|line| !line.contains("--resume ~/data") && !line.contains("look back on it"))
        .collect();
    insta::assert_snapshot!(name, lines.join("\n"), &format!("farkle {args}"));
}

#[test]
fn games() {
    let home = Home::new();
    let questions = "help\nrules\nroll\nscores\npot\nodds\nhint\nkeep 1\nnonsense\nlog\n";
    let input = questions.to_owned() + &ANY_TURN.repeat(60);
    pin(
        "against_an_ai",
        &home,
        "--player Ann --ai steady --seed 1 --target 2000 --estimate",
        &input,
    );
    let prayers = "gods\nstay\ninvoke\n".repeat(12);
    pin("with_the_gods", &home, "--player Ann --player Bo --gods --seed 2", &prayers);
    let entries = "111234\nstay\nwrite 600\n122346\n22346\ntake 12346\nundo\npass\nfarkle\n\
        correct Bo +50\ncorrect Cy 5\nwrite x\nforfeit\nyes\n";
    pin("with_real_dice", &home, "--player Ann --player Bo --dice manual", entries);
}

#[test]
fn home_the_setup_and_house_rules() {
    let setup = "change\nAnn\n\nBo\nann\n\ntod\ntimid\n\nclasic\nclassic\n5000\nwooden\n\n\nquit\n";
    pin("setup", &Home::new(), "", setup);
    let house =
        "house\nbare\nthree pairs 750\ntarget x\nstrait\ndice 7\ndice 6\nsave\n\nsave gran\nquit\n";
    pin("house_rules", &Home::new(), "", house);
}

#[test]
fn the_lesson_and_practice() {
    pin("lesson", &Home::new(), "learn", &ANY_TURN.repeat(12));
    pin("practice", &Home::new(), "practice --seed 1", &ANY_TURN.repeat(3));
}

#[test]
fn the_card() {
    pin("card", &Home::new(), "card", "");
}

#[test]
fn looking_back_and_looking_up() {
    let home = Home::new();
    home.write("data/farkle/games/a.farkle", fixture("format-1/game-ended.farkle"));
    for command in ["review", "replay", "games", "stats", "rules"] {
        pin(command, &home, command, "");
    }
    pin("hint", &home, "hint --scores 6350 8100 --held 15 --throw 2226", "");
    pin("arena", &home, "arena todd steady greedy --games 200 --seed 1 --gods", "");
}

#[test]
fn what_is_wrong_with_a_file_or_a_flag() {
    let home = Home::new();
    let files = [
        ("replay f", "farkle 1\nplayer Ann\nplayer Bo\nrol 123456"),
        ("replay f", "farkle 1\nplayer Ann\nplayer Bo\nscores 1"),
        ("replay f", "farkle 1\nrule dice seven\nplayer Ann"),
        ("replay f", "farkle 1\nplayer Ann\nplayer Bo\npray blessed"),
        ("replay f --verify", "farkle 1\nseed 1\nplayer Ann\nplayer Bo\nroll 111111"),
        ("--resume f", "farkle 1\nplayer Ann\nbot exec Bot"),
        ("rules ./f", "\npenalti = 5"),
        ("rules ./f", "base = 'clasic'"),
        ("rules ./f", "opening = 50000\nrun = 0\ndice_to_stay = 9"),
        ("rules ./f", "triples = [[1]]"),
        ("--config f", "\nsped = 'fast'"),
        ("--config f", "\nspeed = 'quick'"),
        ("--config f", "\nspeed = fast"),
        ("--config f", "bell = 'maybe'"),
        ("--config f", "bell = true\nBell = false"),
        ("--config f", "ais = ['tod']"),
        ("--config f", "target = 0"),
        ("--config f", "keys = 'j'"),
        ("--config f", "[keys]\nroll = 's'"),
        ("--config f", "[keys]\nrol = 'j'"),
        ("--first Cy", ""),
        ("--scores 1 x", ""),
        ("--gods --dice manual", ""),
        ("--target 100 --rules five-dice --scores 500 0", ""),
        ("score 7", ""),
        ("hint --held 2", ""),
    ];
    let errors = files.map(|(args, file)| {
        home.write("f", file);
        format!("{args} {file:?}\n{}", home.run(args).err)
    });
    insta::assert_snapshot!("errors", errors.join("\n"));
}
