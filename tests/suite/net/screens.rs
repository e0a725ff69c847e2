//! A snapshot of each screen that a guest sees, in three sizes of window.

use super::*;
use crate::support::pty::at_each_size;

/// Puts a `#` for each character of a secret, even where it is wrapped over lines or cut short.
fn mask(screen: &str, secret: &str) -> String {
    let mut cells: Vec<char> = screen.chars().collect();
    let secret: Vec<char> = secret.chars().collect();
    let places: Vec<usize> = (0..cells.len()).filter(|at| cells[*at].is_ascii_graphic()).collect();
    for start in 0..places.len() {
        let same = places[start..].iter().zip(&secret).take_while(|(at, c)| cells[**at] == **c);
        let same: Vec<usize> = same.map(|(at, _)| *at).collect();
        if same.len() >= 5 {
            for at in same {
                cells[at] = '#';
            }
        }
    }
    cells.into_iter().collect()
}

#[test]
fn the_way_from_the_door_to_a_game() {
    let shots = at_each_size(|(columns, rows)| {
        let home = Home::new();
        let server = Server::start(&home, "--headless --speed instant --code family");
        let ann = Guest::join(server.port, &server.code, Some((columns.into(), rows.into())));
        let mut shots = Vec::new();
        let mut shoot = |name, keys: &str, words| {
            ann.send(keys);
            shots.push((name, ann.settled(words)));
        };
        shoot("welcome", "", "Your name?");
        shoot("lobby", "Ann\r", "No table");
        shoot("new_table", &single_keys("o"), "Ann (you");
        shoot("choosing_the_game", &single_keys("r"), "The Gods");
        let bo = server.guest("Bo\njoin 1\nsay hello\n");
        bo.hears("<Bo> hello");
        shoot("waiting_room", "\x1b", "<Bo> hello");
        shoot("hosted_table", &single_keys("s"), "Roll");
        shoot("chat", "good luck", "good luck");
        ann.send("\r");
        bo.hears("<Ann> good luck");
        shoot("leaving_question", "q", "Yes, leave");

        let table: serde_json::Value =
            serde_json::from_str(&home.read("data/farkle/host/tables/1.json")).unwrap();
        let code = table["members"][0]["code"].as_str().unwrap().to_owned();
        let secrets = [
            code,
            server.port.to_string(),
            server.out.hears("Host key: SHA256:"),
            server.out.hears("Or ECDSA: SHA256:"),
        ];
        let masked = |shot: String| secrets.iter().fold(shot, |shot, secret| mask(&shot, secret));
        shots.into_iter().map(|(name, shot)| (name, masked(shot))).collect()
    });
    for (name, shot) in shots {
        insta::assert_snapshot!(name, shot, name);
    }
}
