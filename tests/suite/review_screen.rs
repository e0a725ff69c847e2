//! The review and practice on the full screen, and the key that steps through the keeps.

use crate::support::pty::{Pty, builder};
use crate::support::{FARKLE, Home};

/// Ann stays when she should keep one die, then finds that move, and then wins.
const GAME: &str = "farkle 1\nplayer Ann\nbot todd Todd\nscores 4000 5000\nin yes yes\n\
    roll 115234\nstay\nroll 444236\nstay\nroll 155234\nkeep 1\nroll 11123\nstay\nroll 444236\nstay\n\
    roll 111111\nstay\n";

#[test]
fn the_arrows_move_from_mark_to_mark_and_enter_steps_from_the_one_on_show() {
    let home = Home::new();
    home.write("game", GAME);
    let mut review = Pty::farkle(&home, "review game");
    review.shows("keep one, roll five");
    let screen = review.settled("Played:");
    for words in
        ["You beat Todd", "keep fewer dice, and roll more", "Well played: round 2", "✗", "✓"]
    {
        assert!(screen.contains(words), "{words}:\n{screen}");
    }
    assert!(!screen.contains("dice decided") && !screen.contains('↓'), "{screen}");
    review.send("\x1b[C");
    review.shows("Obvious");
    review.send("\r");
    review.shows("move 5 of");
}

#[test]
fn in_the_smallest_window_an_arrow_brings_the_dice_into_view() {
    let home = Home::new();
    home.write("game", GAME);
    let mut review = Pty::spawn(builder(&home, FARKLE, &["review", "game"]), (40, 16));
    review.shows("You beat Todd");
    review.send("\x1b[C");
    review.shows("Obvious");
}

#[test]
fn enter_steps_through_a_review_in_the_line_mode() {
    let home = Home::new();
    home.write("game", GAME);
    let mut review = Pty::farkle(&home, "review game --plain");
    review.shows("Press Enter to step");
    review.send("\r");
    review.shows("Kept too many dice");
}

#[test]
fn the_felt_shows_the_key_for_a_single_die_and_the_move_is_still_graded() {
    for window in [(40, 16), (80, 24)] {
        let home = Home::new();
        home.write("game", "farkle 1\nplayer Ann\nplayer Bo\nseed 1\nroll 115234\n");
        let mut game = Pty::spawn(builder(&home, FARKLE, &["--resume", "game"]), window);
        game.shows(" k  keep ");
        game.send("k");
        game.shows("Roll 5");
        game.send("rq");
        assert_eq!(game.exit_code(), 0);
        let ann = &home.run("review game --json").json()["players"][0];
        assert!(ann["decisions"] == 1 && ann["assisted"] == 0, "{ann}");
    }
}

#[test]
fn practice_draws_the_dice_that_were_kept_and_its_heading_gives_nothing_away() {
    let home = Home::new();
    let mut practice = Pty::farkle(&home, "practice --seed 1");
    practice.shows("which dice to keep");
    practice.send("kr");
    assert_eq!(practice.settled("Right!").matches(" keep  ").count(), 1, "{}", practice.screen());
}

#[test]
fn the_felt_asks_for_as_much_to_get_in_as_the_rules_do() {
    let home = Home::new();
    home.write("game", "farkle 1\nrule min_stay 600\nplayer Ann\nplayer Bo\n");
    Pty::farkle(&home, "--resume game").shows("It takes 600 to get in");
}
