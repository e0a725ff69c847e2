//! Who counts as one person.

use crate::support::Home;

/// A game that the second of two players wins.
fn save(home: &Home, file: &str, header: &str, [loser, winner]: [&str; 2]) {
    let record = format!("farkle 1\n{header}\nplayer {loser}\nplayer {winner}\nforfeit\n");
    home.write(&format!("data/farkle/games/{file}"), record);
}

#[test]
fn names_that_differ_only_in_case_or_composition_are_one_person() {
    let home = Home::new();
    save(&home, "1", "", ["Zo\u{eb}", "Ann"]);
    save(&home, "2", "", ["ann", "Zoe\u{308}"]);
    save(&home, "3", "", ["ZO\u{cb}", "ANN"]);
    save(&home, "4", "", ["ann", "Ann"]);
    save(&home, "5", "", ["Zoe", "Strau\u{df}"]);
    save(&home, "6", "", ["Zoe", "STRAUSS"]);
    home.run("stats").says(&[
        "- Ann: won 3 of 4",
        "- Zo\u{eb}: won 1 of 3",
        "- Strau\u{df}: won 2 of 2",
        "- Ann against Zo\u{eb}: won 2, lost 1",
    ]);
    assert!(home.read("data/farkle/games/3").contains("ANN"));
    home.run("--player Zo\u{eb} --player zoe\u{308}").says(&["Zo\u{eb} and zoe\u{308} 2 play"]);
}

#[test]
fn the_guests_of_an_older_hosted_game_are_not_the_people_who_play_here() {
    let home = Home::new();
    let hash = format!("hash {}", "7".repeat(64));
    save(&home, "1", "", ["Bo", "Ann"]);
    save(&home, "2", &hash, ["Bo", "Ann"]);
    save(&home, "3Z-guests.farkle", &hash.replace('7', "8"), ["Bo", "Ann"]);
    home.run("stats").says(&[
        "- Ann: won 1 of 1",
        "- Ann (guest): won 2 of 2",
        "- Bo: won 0 of 2",
        "- Bo (guest): won 0 of 1",
    ]);
}

#[cfg(all(unix, feature = "net"))]
#[test]
fn a_hosted_game_says_who_its_guests_were() {
    use std::io::Write;
    let home = Home::new();
    let mut server = crate::support::ssh::Server::start(&home, "--player Bo --player Cy");
    let ann = server.guest("Ann\n");
    server.out.hears("Ann sits down");
    server.child.stdin.as_mut().unwrap().write_all(b"start\nf\nyes\nf\nyes\n").unwrap();
    ann.hears("Final scores");
    home.run("stats").says(&["- Ann (guest): won 1 of 1", "- Cy: won 0 of 1"]);
}
